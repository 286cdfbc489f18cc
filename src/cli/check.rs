//! `maze check`.

use std::sync::Arc;

use super::arguments::{Check, Output};
use super::batch::Batch;
use super::{Failure, Outcome, Status, rewriting};
use crate::analysis::Analysis;
use crate::diagnostic::{self, Diagnostic};
use crate::host::console::Console;
use crate::host::files::Input;
use crate::puzzles::Asks;
use crate::report::data::Report;
use crate::report::{FileReport, Tally, text};
use crate::source::Source;
use crate::words;

/// One fix can uncover the next, and a line takes one removal a pass.
const MOST_PASSES: usize = 100;

struct Checked {
    report: FileReport,
    /// The file as it was read, if it was fixed.
    original: Option<Arc<Analysis>>,
    fixes: usize,
}

pub fn run(arguments: &Check, console: Console) -> Outcome {
    let batch = Batch::find(&arguments.paths.paths, &arguments.limits, console)?;
    let is_filter = arguments.fix && batch.inputs.iter().any(|input| input.path.is_none());
    let (mut checked, mut is_changed) = (Vec::new(), false);
    let status = batch.each(
        |input, source| check(&batch, input, source, arguments),
        |file| {
            let (path, source) = (&file.report.path, &file.report.analysis.source);
            if let Some(original) = file.original.as_ref().filter(|_| arguments.diff) {
                is_changed = true;
                console.print(rewriting::diff(path, original.source.text(), source.text(), console.canvas()))?;
            } else if is_filter && path == Input::STANDARD {
                console
                    .print(file.original.as_ref().map_or(source, |original| &original.source).encode(source.text()))?;
            }
            checked.push(file);
            Ok(())
        },
    )?;
    let fixes: usize = checked.iter().map(|file| file.fixes).sum();
    if arguments.diff {
        console.eprint(&format!("`--fix` would make {}\n", words::count(fixes, "change")));
        return Ok(status.max(if is_changed { Status::BadInput } else { Status::Done }));
    }
    let reports: Vec<FileReport> = checked.into_iter().map(|file| file.report).collect();
    let tally = print(&reports, arguments, fixes, console.to_standard_error(is_filter))?;
    Ok(status.max(if tally.errors + tally.warnings > 0 { Status::BadInput } else { Status::Done }))
}

fn check(batch: &Batch, input: &Input, source: Source, arguments: &Check) -> Result<Checked, String> {
    let original = Arc::new(Analysis::new(source));
    let (mut analysis, mut fixes) = (original.clone(), 0);
    let mut mend = |analysis: &Analysis, diagnostics: &[Diagnostic]| {
        let edits = diagnostic::safe_edits(&analysis.source, diagnostics);
        fixes += edits.len();
        (!edits.is_empty())
            .then(|| Arc::new(Analysis::new(Source::verbatim(diagnostic::apply(analysis.source.text(), edits)))))
    };
    for _ in (0..MOST_PASSES).filter(|_| arguments.fix || arguments.diff) {
        // Most fixes need no answer, so solving waits until those are made.
        let mut mended = mend(&analysis, &batch.unsolved(input, &analysis));
        if mended.is_none() {
            let report = batch.solve(input, analysis.clone(), Asks::default(), None);
            mended = mend(&analysis, &report.diagnostics);
            if mended.is_none() {
                return finish(input, report, original, fixes, arguments);
            }
        }
        analysis = mended.unwrap_or(analysis);
    }
    finish(input, batch.solve(input, analysis, Asks::default(), None), original, fixes, arguments)
}

fn finish(
    input: &Input,
    report: FileReport,
    original: Arc<Analysis>,
    fixes: usize,
    arguments: &Check,
) -> Result<Checked, String> {
    if arguments.fix {
        rewriting::save(input, &original.source, report.analysis.source.text())?;
    }
    Ok(Checked { report, original: (fixes > 0).then_some(original), fixes })
}

fn print(reports: &[FileReport], arguments: &Check, fixes: usize, console: Console) -> Result<Tally, Failure> {
    let (mut tally, canvas) = (Tally::default(), console.canvas());
    reports.iter().for_each(|report| tally += Tally::of(report));
    if arguments.output_format == Output::Json {
        let mut data = Report::new();
        reports.iter().for_each(|report| data.add(report));
        console.print(data.to_json_line())?;
        return Ok(tally);
    }
    for report in reports {
        console.print(text::diagnostics(&report.diagnostics, &report.path, &report.analysis.source, canvas))?;
    }
    let fixable = reports
        .iter()
        .flat_map(|report| &report.diagnostics)
        .filter(|found| found.fixes.iter().any(|fix| fix.safe))
        .count();
    if fixes > 0 {
        console.print(format!("made {}\n", words::count(fixes, "safe change")))?;
    } else if fixable > 0 && !arguments.fix {
        console.print(format!("`--fix` can mend {} of these\n", words::number(fixable)))?;
    }
    if tally.files > 0 {
        console.print(text::summary(&tally, canvas))?;
    }
    Ok(tally)
}
