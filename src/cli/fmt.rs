//! `maze fmt`.

use clap::Args;

use super::arguments::{Limits, Paths};
use super::batch::Batch;
use super::{Outcome, Status, difference};
use crate::analysis::Pointer;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::host::console::Console;
use crate::host::files::Input;
use crate::host::saving;
use crate::source::Source;
use crate::{kinds, syntax, words};

#[derive(Args)]
pub struct Fmt {
    #[command(flatten)]
    paths: Paths,
    /// Write nothing; list the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
    /// Like --check, but show the changes
    #[arg(long)]
    diff: bool,
}

struct Formatted {
    source: Source,
    /// `None` if it is as it should be, or cannot be read.
    revised: Option<Source>,
    /// Why some of it was left as it is.
    problems: Vec<Diagnostic>,
}

pub fn run(arguments: &Fmt, console: Console) -> Outcome {
    let batch = Batch::find(&arguments.paths, &Limits::default(), Default::default(), console)?;
    let is_dry = arguments.check || arguments.diff;
    if !is_dry {
        batch.pass_on_excluded_text()?;
    }
    let (mut changed, mut unchanged, mut worst) = (0, 0, Status::Done);
    let format = |input: &Input, source: Source| {
        let mut out = Diagnostics::default();
        let (text, mut problems) = match Diagnostic::of_decoding(&source) {
            Some(flaw) => (None, vec![flaw]),
            None => (
                Some(syntax::format(&source, &kinds::parse_among(&source, &batch.library(input), &mut out))),
                out.into_sorted(),
            ),
        };
        let pointers = problems.extract_if(.., |it| it.elsewhere.is_some()).filter_map(|it| it.elsewhere);
        let pointers = pointers.map(|to| Pointer { to: *to, user: None }).collect();
        batch.note_genre_faults(input, pointers, &problems);
        // Text in an encoding that was misread has no true line endings to tidy.
        let is_misread = problems.iter().any(|problem| problem.code == Code::Encoding);
        let revised =
            text.filter(|text| !is_misread && text != source.text()).map(|text| saving::revise(input, &source, text));
        let revised = revised.transpose()?;
        if let Some(revised) = revised.as_ref().filter(|_| !is_dry) {
            saving::save(input, &source, revised)?;
        }
        Ok(Formatted { source, revised, problems })
    };
    let status = batch.each(format, |input, Formatted { source, revised, problems }| {
        let (differs, new) = (revised.is_some(), revised.as_ref().unwrap_or(&source));
        console.complain(&problems, &input.shown, &source);
        if !problems.is_empty() || (is_dry && differs) {
            worst = Status::BadInput;
        }
        if arguments.diff && differs {
            console.print(difference::diff(&input.shown, &source, new, console.canvas()))?;
        } else if arguments.check && differs {
            console.print(format!("would reformat {}\n", words::printable(&input.shown)))?;
        } else if !is_dry && input.path.is_none() {
            return Ok(console.print(new.bytes())?);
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
