//! Chooses the puzzles to print, and gathers what `book` needs to lay them out.

use std::path::Path;

use super::FileReport;
use super::book::{Book, Entry, Section};
use crate::analysis::{Analysis, Matches, Selection};
use crate::kinds::{self, Answer, Asks, Descriptor, Puzzle, Verdict};
use crate::syntax::{Block, Keyword};
use crate::words;

const MOST_CELLS: usize = 1 << 20;
/// A grid with a longer side than this gets a page to itself.
const LONGEST_SHARED_SIDE: usize = 18;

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

struct Chosen<'a> {
    analysis: &'a Analysis,
    place: usize,
    puzzle: &'a dyn Puzzle,
    answer: &'a Answer,
}

impl Chosen<'_> {
    fn block(&self) -> &Block {
        &self.analysis.tree.blocks[self.place]
    }

    fn result(&self) -> String {
        let Some(account) = self.puzzle.summary(self.answer, Asks::default()).and_then(|summary| summary.account)
        else {
            return "Not decided.".into();
        };
        let (first, rest) = account.split_at(account.ceil_char_boundary(1));
        if self.answer.verdict == Verdict::No {
            format!("No {}: {account}.", kinds::descriptor(self.block().kind).solution)
        } else {
            format!("{}{rest}.", first.to_uppercase())
        }
    }

    /// It leaves out an author who is the `books_author` too.
    fn entry(&self, books_author: Option<&String>) -> Entry {
        Entry {
            name: self.block().name.map(|_| words::clip(&self.analysis.name(self.place), 60).into_owned()),
            noun: self.block().kind.noun,
            question: self.puzzle.own_rules().into_iter().chain([self.puzzle.question()]).collect::<Vec<_>>().join(" "),
            result: self.result(),
            unsolved: self.puzzle.scene(None),
            solved: self.puzzle.scene(Some(self.answer)),
            is_large: self.puzzle.size().is_some_and(|(height, width)| height.max(width) > LONGEST_SHARED_SIDE),
            author: self.analysis.author(self.place).filter(|author| Some(author) != books_author),
            notes: self.analysis.remarks(Some(self.place), Keyword::Note),
        }
    }
}

/// Every selected puzzle in `reports` that has an answer. With `solution`, pictures show it; a book's key always does.
pub fn render(reports: &[FileReport], selection: &Selection, path: &Path, solution: bool) -> Result<String, String> {
    let mut matches = Matches::of(selection);
    reports.iter().for_each(|report| matches.see(&report.analysis));
    matches.check()?;
    let chosen = reports.iter().flat_map(|report @ FileReport { analysis, .. }| {
        report.answered().filter(|&(place, _)| selection.takes(analysis, place)).filter_map(|(place, answer)| {
            Some(Chosen { analysis, place, puzzle: analysis.puzzles[place].as_deref()?, answer })
        })
    });
    let chosen: Vec<Chosen<'_>> = chosen.collect();
    if chosen.iter().any(|it| it.puzzle.size().is_some_and(|(height, width)| height * width > MOST_CELLS)) {
        return Err(format!("a grid of more than {} is too large to draw", words::count(MOST_CELLS, "cell")));
    }
    match (Medium::of(path)?, &chosen[..]) {
        (_, []) => Err("there is no puzzle to draw".into()),
        (Medium::Picture, [only]) => Ok(only.entry(None).to_svg(solution)),
        (Medium::Picture, _) => {
            let remedy = if selection.name.is_some() {
                "give only the file that has the one you want"
            } else {
                "pick one with `--puzzle NAME`"
            };
            Err(format!("an SVG holds one puzzle, not {}; {remedy}, or write .html", chosen.len()))
        }
        (Medium::Book, _) => Ok(book(&chosen, path).to_html(solution)),
    }
}

fn book(chosen: &[Chosen<'_>], path: &Path) -> Book {
    let section = |kind: &&Descriptor| {
        let mut of_kind = chosen
            .iter()
            .filter(|it| it.block().kind.name == kind.syntax.name && it.puzzle.own_rules().is_none())
            .peekable();
        of_kind.peek()?;
        let rules = (kind.rules)(of_kind.any(|it| it.puzzle.scene(None).has_knights()));
        Some(Section { heading: kind.heading.into(), rules })
    };
    let files = || chosen.chunk_by(|a, b| std::ptr::eq(a.analysis, b.analysis)).map(|file| file[0].analysis);
    let said = |keyword| files().flat_map(move |file| file.remarks(None, keyword));
    let file_name = || path.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ");
    // One file's author is not credited with another file's puzzles.
    let author = said(Keyword::Author).next();
    let author = author.filter(|author| files().all(|file| file.remarks(None, Keyword::Author).contains(author)));
    Book {
        title: said(Keyword::Title).next().unwrap_or_else(file_name),
        notes: said(Keyword::Note).collect(),
        sections: kinds::ALL.iter().filter_map(section).collect(),
        entries: chosen.iter().map(|it| it.entry(author.as_ref())).collect(),
        author,
    }
}
