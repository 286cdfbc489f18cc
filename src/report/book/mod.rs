//! Puzzles laid out for print, as a self-contained HTML book. Knows no kind of puzzle.
//!
//! `chapters` sorts the puzzles and finds their rules, `pagination` deals them onto pages, and `html` writes those.

mod chapters;
mod entry;
mod html;
mod pagination;
mod sizes;

pub use self::entry::Entry;

use std::path::Path;

use crate::settings::BookSettings;

/// What to make of the puzzles.
#[derive(Clone, Copy)]
pub struct Edition<'a> {
    pub path: &'a Path,
    pub settings: &'a BookSettings,
    /// The pictures show the solution. A book's key always does.
    pub solution: bool,
    pub is_draft: bool,
}

pub struct Book<'a> {
    title: String,
    author: Option<String>,
    notes: Vec<String>,
    chapters: Vec<Chapter<'a>>,
    settings: &'a BookSettings,
}

/// One file's puzzles.
struct Chapter<'a> {
    title: String,
    author: Option<String>,
    notes: Vec<String>,
    runs: Vec<Run<'a>>,
}

/// Rules that the chapter has not given before, and the puzzles up to the next such.
struct Run<'a> {
    heading: String,
    rules: Vec<String>,
    example: Option<entry::Example>,
    entries: Vec<Entry<'a>>,
}

pub struct Printed {
    pub text: String,
    pub puzzles: usize,
    pub pages: usize,
    /// A line for each puzzle that is not fit to hand out.
    pub faults: Vec<String>,
}
