//! `maze fmt`.

use super::arguments::{Fmt, Limits};
use super::batch::Batch;
use super::{Outcome, Status, rewriting};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::host::console::Console;
use crate::host::files::Input;
use crate::report::text;
use crate::source::Source;
use crate::{syntax, words};

struct Formatted {
    input: Input,
    source: Source,
    text: String,
    /// Why some of it was left as it is.
    problems: Vec<Diagnostic>,
}

pub fn run(arguments: &Fmt, console: Console) -> Outcome {
    let batch = Batch::find(&arguments.paths, &Limits::default(), Default::default(), console)?;
    let is_dry = arguments.check || arguments.diff;
    let (mut changed, mut unchanged, mut worst) = (0, 0, Status::Done);
    let format = |input: &Input, source: Source| {
        let mut out = Diagnostics::default();
        let (text, problems) = match Diagnostic::of_decoding(&source) {
            Some(flaw) => (source.text().to_owned(), vec![flaw]),
            None => (syntax::format(&source, &syntax::parse(&source, &mut out)), out.into_sorted()),
        };
        if !is_dry {
            rewriting::save(input, &source, &text)?;
        }
        Ok(Formatted { input: input.clone(), source, text, problems })
    };
    let status = batch.each(format, |Formatted { input, source, text, problems }| {
        let differs = text != source.text();
        console.eprint(&text::diagnostics(&problems, &input.shown, &source, console.error_canvas()));
        if !problems.is_empty() || (is_dry && differs) {
            worst = Status::BadInput;
        }
        match () {
            () if arguments.diff && differs => {
                console.print(rewriting::diff(&input.shown, source.text(), &text, console.canvas()))?
            }
            () if arguments.check && differs => {
                console.print(format!("would reformat {}\n", words::printable(&input.shown)))?
            }
            () if !is_dry && input.path.is_none() => return Ok(console.print(source.encode(&text))?),
            () => {}
        }
        *(if differs { &mut changed } else { &mut unchanged }) += 1;
        Ok(())
    })?;
    if changed + unchanged > 0 {
        let verb = if is_dry { "would be reformatted" } else { "reformatted" };
        console.eprint(&format!("{} {verb}, {} unchanged\n", words::count(changed, "file"), words::number(unchanged)));
    }
    Ok(status.max(worst).max(batch.complain_of_settings()))
}
