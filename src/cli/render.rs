//! `maze render`.

use super::arguments::Render;
use super::batch::Batch;
use super::solve::status_of;
use super::{Outcome, Status};
use crate::analysis::{Analysis, Matches};
use crate::host::console::Console;
use crate::host::rewrite;
use crate::kinds::Asks;
use crate::report::Tally;
use crate::report::pages::{self, Medium};
use crate::words;

pub fn run(arguments: &Render, console: Console) -> Outcome {
    let is_book = Medium::of(&arguments.output)? == Medium::Book;
    let batch = Batch::find(&arguments.paths, &arguments.limits, arguments.limits.overrides(), console)?;
    let selection = &arguments.pick.selection();
    let (mut reports, mut tally, mut matches) = (Vec::new(), Tally::default(), Matches::of(selection));
    let status = batch.each(
        |input, source| {
            Ok(batch.solve(input, Analysis::new(source).into(), Asks { grade: is_book, ..Asks::default() }, selection))
        },
        |_, report| {
            matches.see(&report.analysis);
            tally += Tally::of(&report);
            console.complain(&report.diagnostics, &report.path, &report.analysis.source);
            reports.push(report);
            Ok(())
        },
    )?;
    matches.check()?;
    let status = status.max(batch.complain_of_settings()).max(status_of(&tally));
    if status > Status::Undecided {
        console.note(format!("{} is not written", arguments.output.display()));
    } else {
        let settings = batch.inputs.first().map(|input| batch.settings(input)).unwrap_or_default();
        let printed = pages::render(&reports, selection, &settings.book, &arguments.output, arguments.solution)?;
        rewrite::publish(&arguments.output, &printed.text)?;
        if is_book {
            let (puzzles, pages) = (words::count(tally.puzzles, "puzzle"), words::count(printed.pages, "page"));
            let caveat = if printed.faults.is_empty() { "" } else { ", but it is not ready to hand out" };
            console.note(format!("{} has {puzzles} on {pages}{caveat}", arguments.output.display()));
        }
        printed.faults.iter().for_each(|fault| console.note(fault));
    }
    Ok(status)
}
