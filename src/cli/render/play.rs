//! `maze render --play`, once the puzzles are solved and checked.

use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Render;
use crate::cli::batch::Batch;
use crate::cli::{Outcome, Status};
use crate::host::publication;
use crate::publish::Medium;
use crate::publish::play::{Contents, Entry};
use crate::report::FileReport;
use crate::settings::BookSettings;
use crate::words;

pub fn check_name(path: &Path) -> Result<(), String> {
    let is_page = Medium::of(path) == Ok(Medium::Html);
    if is_page { Ok(()) } else { Err(format!("{} must end in .html, since `--play` writes a page", path.display())) }
}

/// It writes nothing unless the status is `Done`.
pub fn write(arguments: &Render, reports: &[FileReport], settings: &BookSettings, batch: &Batch) -> Outcome {
    let (console, path, selection) = (batch.console, &arguments.output, arguments.pick.selection());
    let inputs = FxHashMap::from_iter(batch.inputs.iter().map(|input| (&input.shown, input)));
    let all = reports.iter().flat_map(|report| report.answered().map(move |(place, answer)| (report, place, answer)));
    let chosen = Vec::from_iter(all.filter(|&(report, place, _)| selection.takes(&report.analysis, place)));
    let made = chosen.par_iter().with_max_len(1).map(|&(report, place, answer)| {
        Entry::new(report, place, answer, &batch.budget(&batch.settings(inputs[&report.path])))
    });
    let (mut entries, mut status) = (Vec::new(), Status::Done);
    for (made, &(report, place, _)) in made.collect::<Vec<_>>().into_iter().zip(&chosen) {
        match made {
            Ok(entry) => entries.push(entry),
            Err(refusal) if arguments.draft => {
                console.note(format!("{} is left out: {}", report.describe(place), refusal.reason()));
            }
            Err(refusal) => {
                console.error(format!("{} cannot be played: {}", report.describe(place), refusal.reason()));
                status = status.max(if refusal.is_for_now() { Status::Undecided } else { Status::BadInput });
            }
        }
    }
    if status != Status::Done {
        return Ok(status);
    } else if entries.is_empty() {
        return Err("there is no puzzle to play".to_owned().into());
    }
    let count = words::count(entries.len(), "puzzle");
    let page = Contents::new(entries, settings, path).page(arguments.draft);
    publication::write(path, page.as_bytes(), &Vec::from_iter(&batch.inputs))?;
    console.note(format!("{} has {count} to play, in {} kB", path.display(), words::number(page.len().div_ceil(1000))));
    Ok(Status::Done)
}
