//! Chooses the puzzles to print, and draws one as an SVG or many as a book.

use std::path::Path;

use super::FileReport;
use super::book::{Book, Edition, Entry, Printed};
use crate::analysis::{Matches, Selection};
use crate::budget::MemoryPool;
use crate::words;

const MOST_CELLS: usize = 1 << 20;
/// For its scenes and its markup, without and with the solution.
const BYTES_TO_DRAW_A_CELL: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Picture,
    Book,
}

impl Medium {
    pub fn of(path: &Path) -> Result<Self, String> {
        match path.extension().map(|extension| extension.to_ascii_lowercase()).as_ref().and_then(|it| it.to_str()) {
            Some("svg") => Ok(Medium::Picture),
            Some("html" | "htm") => Ok(Medium::Book),
            _ => Err(format!("{} must end in .svg, for one puzzle, or .html, for a book", path.display())),
        }
    }
}

/// Every selected puzzle in `reports` that has an answer and can be drawn.
pub fn render(
    reports: &[FileReport],
    selection: &Selection,
    edition: Edition<'_>,
    pool: &MemoryPool,
) -> Result<Printed, String> {
    let mut matches = Matches::of(selection);
    reports.iter().for_each(|report| matches.see(&report.analysis));
    matches.check()?;
    let (mut chosen, mut left_out, mut all_cells) = (Vec::new(), Vec::new(), 0);
    for report in reports {
        for (place, answer) in report.answered().filter(|&(place, _)| selection.takes(&report.analysis, place)) {
            let Some(entry) = Entry::new(report, place, answer) else {
                left_out.push(format!("{} has an error, and is left out", report.describe(place)));
                continue;
            };
            all_cells += entry.cells();
            if entry.cells() > MOST_CELLS {
                return Err(format!("a grid of more than {} is too large to draw", words::count(MOST_CELLS, "cell")));
            } else if !pool.could_hold(all_cells * BYTES_TO_DRAW_A_CELL) {
                return Err(
                    "these puzzles are too large to draw in the memory allowed; allow more with `--memory`".into()
                );
            }
            chosen.push(entry);
        }
    }
    // Asking it only of the puzzles that cannot be done would give them away.
    if chosen.iter().any(Entry::is_a_trick) {
        chosen.iter_mut().for_each(Entry::allow_for_a_trick);
    }
    match (Medium::of(edition.path)?, &chosen[..]) {
        (_, []) => Err("there is no puzzle to draw".into()),
        (Medium::Picture, [only]) => {
            let faults = only.fault().map(|fault| format!("{} {fault}", only.source())).into_iter().chain(left_out);
            Ok(Printed { text: only.to_svg(edition), puzzles: 1, pages: 1, faults: faults.collect() })
        }
        (Medium::Picture, _) => {
            let remedy = if selection.name.is_some() {
                "give only the file that has the one you want"
            } else {
                "pick one with `--puzzle NAME`"
            };
            Err(format!("an SVG holds one puzzle, not {}; {remedy}, or write .html", chosen.len()))
        }
        (Medium::Book, _) => Ok(Book::new(chosen, edition.settings, edition.path).print(edition, left_out)),
    }
}
