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
    pub genres: &'static [Genre],
    /// Whether [`Puzzle::remedies`] can make one unique.
    pub has_remedies: bool,
    /// What makes one a duplicate of another.
    pub sameness: &'static str,
}

/// A well-known mixture of a kind's rules, which an editor offers as a start.
pub struct Genre {
    pub name: &'static str,
    pub help: &'static str,
    /// The statements of a small, sound puzzle, without their indentation.
    pub statements: &'static str,
}
