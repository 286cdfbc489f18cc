//! All that the rest of the program knows of a kind of puzzle.

use std::sync::Arc;

use super::puzzle::Puzzle;
use super::site::Site;
use crate::diagnostic::Diagnostics;
use crate::syntax::Kind;

pub struct Descriptor {
    /// Its name and its statements.
    pub syntax: Kind,
    pub lower: fn(Site<'_>, &mut Diagnostics) -> Option<Arc<dyn Puzzle>>,
    /// What one of its solutions is called.
    pub solution: &'static str,
    /// For an editor, before there is a puzzle to tell its own rules.
    pub help: &'static str,
    /// The statements that an editor offers for a new one, with `${2:placeholders}`.
    pub snippet: &'static str,
    pub genres: fn() -> Vec<&'static Genre>,
    /// Whether [`Puzzle::remedies`] can make one unique.
    pub has_remedies: bool,
    /// What makes one a duplicate of another.
    pub sameness: &'static str,
}

/// A built-in genre.
pub struct Genre {
    pub name: &'static str,
    /// Its `genre` block.
    pub source: &'static str,
    /// Over a chapter.
    pub heading: String,
    pub help: String,
    /// The lines of a small, sound puzzle, which an editor offers as a start.
    pub statements: String,
}

impl Descriptor {
    /// The small puzzle of one of its genres.
    pub fn sample(&self, genre: &Genre) -> String {
        format!("{} {{\n{}}}\n", self.syntax.name, genre.statements)
    }
}
