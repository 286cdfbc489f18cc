//! Chooses the puzzles to print, and draws one as an SVG or many as a book.

use std::path::Path;

use super::FileReport;
use super::book::{Book, Entry, Printed};
use crate::analysis::{Matches, Selection};
use crate::settings::BookSettings;
use crate::words;

const MOST_CELLS: usize = 1 << 20;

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

/// Every selected puzzle in `reports` that has an answer. With `solution`, pictures show it; a book's key always does.
pub fn render(
    reports: &[FileReport],
    selection: &Selection,
    settings: &BookSettings,
    path: &Path,
    solution: bool,
) -> Result<Printed, String> {
    let mut matches = Matches::of(selection);
    reports.iter().for_each(|report| matches.see(&report.analysis));
    matches.check()?;
    let chosen = reports.iter().flat_map(|report| {
        let taken = report.answered().filter(|&(place, _)| selection.takes(&report.analysis, place));
        taken.filter_map(|(place, answer)| Entry::new(report, place, answer))
    });
    let mut chosen: Vec<Entry<'_>> = chosen.collect();
    // Asking it only of the puzzles that cannot be done would give them away.
    if chosen.iter().any(Entry::is_a_trick) {
        chosen.iter_mut().for_each(Entry::allow_for_a_trick);
    }
    if chosen.iter().any(|entry| entry.cells() > MOST_CELLS) {
        return Err(format!("a grid of more than {} is too large to draw", words::count(MOST_CELLS, "cell")));
    }
    match (Medium::of(path)?, &chosen[..]) {
        (_, []) => Err("there is no puzzle to draw".into()),
        (Medium::Picture, [only]) => {
            let faults = Vec::from_iter(only.fault().map(|fault| format!("{} {fault}", only.source())));
            Ok(Printed { text: only.to_svg(solution), pages: 1, faults })
        }
        (Medium::Picture, _) => {
            let remedy = if selection.name.is_some() {
                "give only the file that has the one you want"
            } else {
                "pick one with `--puzzle NAME`"
            };
            Err(format!("an SVG holds one puzzle, not {}; {remedy}, or write .html", chosen.len()))
        }
        (Medium::Book, _) => Ok(Book::new(chosen, settings, path).print(solution)),
    }
}
