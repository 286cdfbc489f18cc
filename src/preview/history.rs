//! The page's own edits of one file, for Undo. Each puzzle has its own, so no undo changes what is not on show.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::analysis::Analysis;
use crate::diagnostic::Edit;
use crate::source::Span;

#[derive(Default)]
pub struct History(Vec<Entry>);

struct Entry {
    /// `None` for an edit that reached outside its puzzle.
    puzzle: Option<u64>,
    /// Of the text that it left: the puzzle's, or else the file's.
    digest: u64,
    /// It counts from the start of that text.
    undo: Edit,
}

/// A way to take an edit back.
pub struct Undo {
    number: usize,
    pub edit: Edit,
}

impl History {
    pub fn record(&mut self, puzzle: u64, place: usize, old: &Analysis, new: &Analysis) {
        let is_within = outside(old, place).is_some() && outside(old, place) == outside(new, place);
        let [old, new] = [old, new].map(|it| if is_within { it.text_of(place) } else { it.source.text() });
        let entry = |undo| Entry { puzzle: is_within.then_some(puzzle), digest: digest(new), undo };
        self.0.extend(Edit::least(new, Span::new(0, new.len()), old).map(entry));
    }

    /// It passes over any later edits that were undone in the editor.
    pub fn undo(&self, puzzle: u64, place: usize, now: &Analysis) -> Result<Undo, &'static str> {
        let (text, span) = (now.source.text(), now.tree.blocks.get(place).map(|block| block.span));
        let (of_file, of_puzzle) = (digest(text), span.map(|span| digest(&text[span])));
        let start = |entry: &Entry| match entry.puzzle {
            None => (entry.digest == of_file).then_some(0),
            Some(own) => span.filter(|_| own == puzzle && Some(entry.digest) == of_puzzle).map(Span::start),
        };
        match self.0.iter().enumerate().rev().find_map(|(number, entry)| Some((number, &entry.undo, start(entry)?))) {
            Some((number, Edit { span, text }, start)) => {
                Ok(Undo { number, edit: Edit::new(Span::new(start + span.start(), start + span.end()), text) })
            }
            None if self.0.iter().any(|entry| entry.puzzle == Some(puzzle)) => {
                Err("this puzzle has been edited elsewhere since; undo that in your editor first")
            }
            None => Err("this page has no edit of this puzzle to undo"),
        }
    }

    /// Call it once the undo has been made.
    pub fn forget(&mut self, undo: &Undo) {
        let puzzle = self.0[undo.number].puzzle;
        self.0.extract_if(undo.number.., |entry| entry.puzzle == puzzle).for_each(drop);
    }
}

/// The text before a puzzle, and after it.
fn outside(analysis: &Analysis, place: usize) -> Option<[&str; 2]> {
    let (text, span) = (analysis.source.text(), analysis.tree.blocks.get(place)?.span);
    Some([&text[..span.start()], &text[span.end()..]])
}

pub fn digest(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
