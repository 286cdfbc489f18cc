//! Results as text or data. Builds strings; never writes them anywhere.

pub mod book;
pub mod ci;
pub mod data;
mod excerpt;
pub mod fancy;
pub mod listing;
pub mod pages;
pub mod text;

use std::sync::Arc;

use num_bigint::BigUint;

use crate::analysis::{Analysis, Answers};
use crate::diagnostic::{Diagnostic, Severity};
use crate::kinds::{Answer, Asks};
use crate::settings::Settings;

/// All that is known about one file.
#[derive(Default)]
pub struct FileReport {
    pub path: String,
    pub analysis: Arc<Analysis>,
    pub asks: Asks,
    pub answers: Answers,
    pub diagnostics: Vec<Diagnostic>,
    /// For each puzzle, how many solutions it had before the last edit. Only the watcher knows.
    pub counts_before: Vec<Option<BigUint>>,
    /// It is a `maze.toml`, which does not count among the files.
    pub is_settings: bool,
}

impl FileReport {
    pub fn new(path: &str, analysis: Arc<Analysis>, asks: Asks, answers: Answers, settings: &Settings) -> Self {
        let diagnostics = analysis.diagnostics(&answers, settings, Vec::new());
        Self { path: path.into(), analysis, asks, answers, diagnostics, ..Self::default() }
    }

    pub fn of_settings(path: String, analysis: Arc<Analysis>) -> Self {
        let diagnostics = analysis.cheap_diagnostics(&Settings::default());
        Self { path, analysis, diagnostics, is_settings: true, ..Self::default() }
    }

    /// Each answer so far, with its puzzle's place in the file.
    pub fn answered(&self) -> impl Iterator<Item = (usize, &Answer)> {
        self.answers.iter().enumerate().filter_map(|(place, answer)| Some((place, answer.as_deref()?)))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub files: usize,
    pub puzzles: usize,
    pub undecided: usize,
    pub errors: usize,
    pub warnings: usize,
    pub advice: usize,
}

impl Tally {
    pub fn of(report: &FileReport) -> Self {
        let count = |severity| {
            let found = report.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity);
            found.map(|diagnostic| 1 + diagnostic.omitted).sum()
        };
        Self {
            files: usize::from(!report.is_settings),
            puzzles: report.answered().count(),
            undecided: report.answered().filter(|(_, answer)| answer.undecided.is_some()).count(),
            errors: count(Severity::Error),
            warnings: count(Severity::Warning),
            advice: count(Severity::Advice),
        }
    }
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.files += other.files;
        self.puzzles += other.puzzles;
        self.undecided += other.undecided;
        self.errors += other.errors;
        self.warnings += other.warnings;
        self.advice += other.advice;
    }
}
