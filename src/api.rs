//! The library's one entry point.

use std::sync::Arc;
use std::time::Duration;

use crate::analysis::Analysis;
use crate::budget::{Budget, Cancel, MemoryPool};
use crate::kinds::{Answer, Asks};
use crate::report::FileReport;
use crate::report::data::Report;
use crate::settings::Settings;
use crate::source::Source;

/// What to work out, and within what limits. The defaults are those of `maze solve`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    file: String,
    asks: Asks,
    settings: Settings,
    pool: MemoryPool,
}

impl Options {
    /// The name that the report gives the text. Nothing is read from disk.
    pub fn file(self, name: impl Into<String>) -> Self {
        Self { file: name.into(), ..self }
    }

    /// Whether to count each maze's routes, and the placements of knights.
    pub fn count(mut self, count: bool) -> Self {
        self.asks.count = count;
        self
    }

    /// Whether to list every time that works.
    pub fn times(mut self, times: bool) -> Self {
        self.asks.times = times;
        self
    }

    /// The time allowed for each puzzle.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout = timeout;
        self
    }

    /// The bytes allowed for all solving at once with these options and their clones.
    pub fn memory(self, bytes: usize) -> Self {
        Self { pool: MemoryPool::new(bytes), ..self }
    }
}

/// Solves every puzzle in `text`, one after another on this thread. A large count also borrows idle cores.
///
/// It does not fail: what is wrong with the text is in [`Report::diagnostics`].
pub fn solve(text: &str, options: &Options) -> Report {
    let Options { file, asks, settings, pool } = options;
    let analysis = Arc::new(Analysis::new(Source::new(text)));
    let answer = |place: usize| {
        let budget = Budget::new(settings.timeout, pool, &Cancel::default());
        Some(analysis.solve(place, asks.under(settings), &budget).map_or_else(Answer::invalid, Arc::new))
    };
    let answers = (0..analysis.puzzles.len()).map(answer).collect();
    let mut report = Report::new();
    report.add(&FileReport::new(file, analysis, *asks, answers, settings));
    report
}
