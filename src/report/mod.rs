//! Results as text or data. Builds strings; never writes them anywhere.

pub mod ci;
pub mod data;
mod excerpt;
pub mod fancy;
pub mod listing;
pub mod text;

use std::sync::Arc;

use num_bigint::BigUint;

use crate::analysis::{Analysis, Answers, Collection, Selection};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::kinds::{Answer, Asks};
use crate::settings::Settings;
use crate::words;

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
    /// It is a `maze.toml`, or what users found in a file of genres, and does not count among the files.
    pub is_settings: bool,
}

impl FileReport {
    pub fn new(path: &str, analysis: Arc<Analysis>, asks: Asks, answers: Answers, settings: &Settings) -> Self {
        let mut report = Self { path: path.into(), analysis, asks, answers, ..Self::default() };
        report.diagnose(settings, Vec::new());
        report
    }

    /// A mistake in a file of genres belongs to the report of that file.
    fn diagnose(&mut self, settings: &Settings, duplicates: Vec<Diagnostic>) {
        self.diagnostics = self.analysis.diagnostics(&self.answers, settings, duplicates);
        self.diagnostics.retain(|found| found.elsewhere.is_none());
    }

    pub fn of_settings(path: String, analysis: Arc<Analysis>) -> Self {
        let diagnostics = analysis.cheap_diagnostics(&Settings::default());
        Self { path, analysis, diagnostics, is_settings: true, ..Self::default() }
    }

    /// Adds its puzzles to a collection, by their canonical `forms`, and reports those that are there already.
    pub fn join(&mut self, collection: &mut Collection, forms: Vec<Option<Vec<u8>>>, settings: &Settings) {
        let duplicates = collection.add(&self.path, &self.analysis, forms);
        if !duplicates.is_empty() {
            self.diagnose(settings, duplicates);
        }
    }

    /// The same, for only the puzzles that a selection takes.
    pub fn join_selected(&mut self, collection: &mut Collection, selection: &Selection, settings: &Settings) {
        let analysis = self.analysis.clone();
        let form = |place| Some(selection.takes(&analysis, place).then(|| analysis.puzzle(place))??.canonical());
        self.join(collection, (0..analysis.puzzles.len()).map(form).collect(), settings);
        self.diagnostics.retain(|diagnostic| selection.concerns(&analysis, diagnostic));
    }

    /// A puzzle's name, and where it is written.
    pub fn describe(&self, place: usize) -> String {
        format!("{} ({}:{})", words::quote(&self.analysis.name(place)), self.path, self.analysis.line(place))
    }

    /// The codes for which `check` would fail a puzzle.
    pub fn failures(&self, place: usize) -> impl Iterator<Item = Code> {
        let span = self.analysis.tree.blocks[place].span;
        let before = |offset: usize| self.diagnostics.partition_point(|found| found.span().start() < offset);
        let within = &self.diagnostics[before(span.start())..before(span.end())];
        within.iter().filter(|found| found.severity != Severity::Advice).map(|found| found.code)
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
