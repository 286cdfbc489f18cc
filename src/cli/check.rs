//! `maze check`.

use std::sync::Arc;

use clap::Args;

use super::arguments::{CheckOutput, Limits, Paths};
use super::batch::Batch;
use super::printer::{Detail, Printer};
use super::{Outcome, Status, difference};
use crate::analysis::{Analysis, Collection, Selection};
use crate::diagnostic::{self, Code, Diagnostic, Severity};
use crate::host::console::Console;
use crate::host::files::Input;
use crate::host::saving;
use crate::kinds::Asks;
use crate::report::FileReport;
use crate::settings::Overrides;
use crate::source::Source;
use crate::words;

/// One fix can uncover the next, and a line takes one removal a pass.
const MOST_PASSES: usize = 100;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    paths: Paths,
    /// Make the fixes that cannot change what the author meant
    #[arg(long)]
    fix: bool,
    /// Write nothing; show what --fix would change, and fail if that is anything
    #[arg(long, conflicts_with_all = ["fix", "output_format"])]
    diff: bool,
    /// How to print the results
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    output_format: CheckOutput,
    /// Run only these lints: codes, or `warning`, `advice` or `all`. Errors are always reported
    #[arg(long, value_name = "CODES", value_delimiter = ',', value_parser = codes)]
    select: Vec<Codes>,
    /// Run these lints as well
    #[arg(long, value_name = "CODES", value_delimiter = ',', value_parser = codes)]
    extend_select: Vec<Codes>,
    /// Do not run these lints
    #[arg(long, value_name = "CODES", value_delimiter = ',', value_parser = lints)]
    ignore: Vec<Codes>,
    /// Show how many there are of each code, instead of each one
    #[arg(long)]
    statistics: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Check {
    fn overrides(&self) -> Overrides {
        let [select, extend, ignore] = [&self.select, &self.extend_select, &self.ignore]
            .map(|groups| groups.iter().flat_map(|group| group.0.clone()).collect());
        Overrides { select, extend, ignore, ..self.limits.overrides() }
    }
}

/// A code, or a group of them.
#[derive(Clone)]
struct Codes(Vec<Code>);

fn codes(name: &str) -> Result<Codes, String> {
    let group = |wanted: &[Severity]| {
        Codes(Code::ALL.iter().copied().filter(|code| wanted.contains(&code.severity())).collect())
    };
    Ok(match name.trim().to_lowercase().as_str() {
        "all" => group(&[Severity::Advice, Severity::Warning]),
        "advice" => group(&[Severity::Advice]),
        "warning" | "warnings" => group(&[Severity::Warning]),
        name => Codes(vec![Code::parse(name)?]),
    })
}

fn lints(name: &str) -> Result<Codes, String> {
    let codes = codes(name)?;
    if codes.0.iter().all(|code| code.is_lint()) { Ok(codes) } else { Err("an error cannot be ignored".into()) }
}

struct Checked {
    report: FileReport,
    /// The file as it was read.
    original: Arc<Analysis>,
    fixes: usize,
}

pub fn run(arguments: &Check, console: Console) -> Outcome {
    let batch = Batch::find(&arguments.paths, &arguments.limits, arguments.overrides(), console)?;
    let is_filter = arguments.fix && batch.is_piped();
    if is_filter {
        batch.pass_on_excluded_text()?;
    }
    let detail = if arguments.statistics { Detail::Statistics } else { Detail::Diagnostics };
    let mut printer = Printer::new(console.diverted(is_filter), arguments.output_format, detail);
    let (mut collection, mut made, mut fixable) = (Collection::default(), 0, 0);
    if arguments.fix {
        made += fix_genres(&batch, arguments);
    }
    let work = |input: &Input, source| {
        let (file, settings) = (check(&batch, input, source, arguments)?, batch.settings(input));
        // Even where the lint is off, a puzzle can be the original of one in a file where it is on.
        let forms = if arguments.diff { Vec::new() } else { file.report.analysis.canonical_forms() };
        Ok((file, settings, forms))
    };
    let status = batch.each(work, |input, (Checked { mut report, original, fixes }, settings, forms)| {
        let (old, new) = (&original.source, &report.analysis.source);
        made += fixes;
        if arguments.diff {
            return Ok(console.print(difference::diff(&report.path, old, new, console.canvas()))?);
        } else if is_filter && input.path.is_none() {
            console.print(new.bytes())?;
        }
        report.join(&mut collection, forms, &settings);
        fixable += report.diagnostics.iter().filter(|found| found.fixes.iter().any(|fix| fix.safe)).count();
        Ok(printer.add(input, &report)?)
    })?;
    if arguments.diff {
        console.eprint(&format!("`--fix` would make {}\n", words::count(made, "change")));
        return Ok(status.max(batch.complain_of_settings()).max(if made > 0 {
            Status::BadInput
        } else {
            Status::Done
        }));
    }
    let remark = match (made, fixable) {
        (1.., _) => format!("made {}\n", words::count(made, "safe change")),
        (0, 1..) if !arguments.fix => format!("`--fix` can mend {} of these\n", words::number(fixable)),
        _ => String::new(),
    };
    let (tally, settings) = batch.close(printer, &remark)?;
    Ok(status.max(settings).max(if tally.errors + tally.warnings > 0 { Status::BadInput } else { Status::Done }))
}

/// Files of genres are mended first, so that their users are judged by the new text. Returns the number of fixes.
fn fix_genres(batch: &Batch, arguments: &Check) -> usize {
    let listed =
        batch.inputs.iter().filter(|input| input.path.is_some() && batch.configs.genres.is_listed(&input.real));
    // A failure comes again in the file's own turn, which reports it.
    let fixed = listed.filter_map(|input| {
        let checked = check(batch, input, input.read().ok()?, arguments).ok().filter(|it| it.fixes > 0)?;
        batch.configs.genres.revise(&input.real, &checked.report.analysis.source);
        Some(checked.fixes)
    });
    fixed.sum()
}

fn check(batch: &Batch, input: &Input, source: Source, arguments: &Check) -> Result<Checked, String> {
    let (original, settings) = (batch.analyse(input, source, &Selection::default()), batch.settings(input));
    let (mut analysis, mut fixes) = (original.clone(), 0);
    let mut passes_left = if arguments.fix || arguments.diff { MOST_PASSES } else { 0 };
    let report = loop {
        let mend = |diagnostics: &[Diagnostic]| {
            let edits = diagnostic::safe_edits(&analysis.source, diagnostics);
            (!edits.is_empty()).then(|| (edits.len(), diagnostic::apply(analysis.source.text(), edits)))
        };
        // Most fixes need no answer, so solving waits until those are made.
        let early = (passes_left > 0).then(|| mend(&analysis.cheap_diagnostics(&settings))).flatten();
        let (made, text) = match early {
            Some(mended) => mended,
            None => {
                let report = batch.solve(input, analysis.clone(), Asks::default(), &Selection::default());
                let Some(mended) = (passes_left > 0).then(|| mend(&report.diagnostics)).flatten() else { break report };
                mended
            }
        };
        analysis = batch.analyse(input, saving::revise(input, &original.source, text)?, &Selection::default());
        (fixes, passes_left) = (fixes + made, passes_left - 1);
    };
    if arguments.fix {
        saving::save(input, &original.source, &analysis.source)?;
    }
    Ok(Checked { report, original, fixes })
}
