//! `maze render`. Unless it is a draft, what it writes is fit to hand out.

mod play;

use std::path::PathBuf;

use clap::Args;

use super::arguments::{Limits, Paths, Pick};
use super::batch::Batch;
use super::{Outcome, Status};
use crate::analysis::Collection;
use crate::diagnostic::{Code, Severity};
use crate::host::console::Console;
use crate::host::publication;
use crate::kinds::Asks;
use crate::publish::{self, Edition, Medium};
use crate::report::FileReport;
use crate::words;

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    paths: Paths,
    /// The file to write: .pdf or .html for a book; .pdf, .png or .svg for one puzzle
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Show the solution in each picture; a book's answer key always does
    #[arg(long)]
    solution: bool,
    /// Write one .html page on which readers play the puzzles
    #[arg(long, conflicts_with = "solution")]
    play: bool,
    /// Write it even if a puzzle is not ready to hand out, and mark it as a draft
    #[arg(long)]
    draft: bool,
    #[command(flatten)]
    pick: Pick,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &Render, console: Console) -> Outcome {
    if arguments.play {
        play::check_name(&arguments.output)?;
    }
    let (path, is_book) = (&arguments.output, Medium::of(&arguments.output)?.has_pages());
    let batch = Batch::find(&arguments.paths, &arguments.limits, arguments.limits.overrides(), console)?;
    let (asks, selection) = (Asks { grade: is_book, ..Asks::default() }, &arguments.pick.selection());
    let (mut reports, mut collection) = (Vec::new(), Collection::default());
    let status = batch.each_report(asks, selection, |input, mut report| {
        report.join_selected(&mut collection, selection, &batch.settings(input));
        console.complain(&report.diagnostics, &report.path, &report.analysis.source);
        reports.push(report);
        Ok(())
    })?;
    let settings = batch.book_settings(&arguments.paths);
    let refuse = |status: Status| {
        let remedy = if status == Status::BadUsage { "" } else { "; `--draft` writes it anyway, marked as a draft" };
        console.note(format!("{} is not written{remedy}", path.display()));
        Ok(status)
    };
    let readiness = reports.iter().filter(|_| !arguments.draft).map(readiness).max().unwrap_or(Status::Done);
    let genres = Some(batch.complain_of_genres()).filter(|_| !arguments.draft).unwrap_or(Status::Done);
    let status = status.max(genres).max(batch.complain_of_settings()).max(readiness);
    if status != Status::Done {
        return refuse(status);
    }
    if arguments.play {
        return match play::write(arguments, &reports, &settings, &batch)? {
            Status::Done => Ok(Status::Done),
            status => refuse(status),
        };
    }
    let is_of_a_folder = arguments.paths.paths.iter().all(|path| path.is_dir());
    let edition =
        Edition { path, settings: &settings, solution: arguments.solution, is_draft: arguments.draft, is_of_a_folder };
    let printed = publish::render(&reports, selection, edition, &batch.pool)?;
    if !arguments.draft && !printed.faults.is_empty() {
        printed.faults.iter().for_each(|fault| console.error(fault));
        return refuse(Status::BadInput);
    }
    publication::write(path, &printed.bytes, &Vec::from_iter(&batch.inputs))?;
    if is_book {
        let (puzzles, pages) = (words::count(printed.puzzles, "puzzle"), words::count(printed.pages, "page"));
        let caveat = if printed.faults.is_empty() { "" } else { ", but it is not ready to hand out" };
        console.note(format!("{} has {puzzles} on {pages}{caveat}", path.display()));
    }
    printed.faults.iter().for_each(|fault| console.note(fault));
    Ok(Status::Done)
}

/// What `check` would fail is not ready. Nor is what is undecided, even where that warning is silenced.
fn readiness(report: &FileReport) -> Status {
    let failing = || report.diagnostics.iter().filter(|found| found.severity != Severity::Advice);
    if failing().any(|found| found.code != Code::Undecided) {
        Status::BadInput
    } else if failing().count() > 0 || report.answered().any(|(_, answer)| answer.undecided.is_some()) {
        Status::Undecided
    } else {
        Status::Done
    }
}
