//! What passes between a document and the threads: a puzzle to solve, and its answer.

use std::sync::Arc;
use std::time::Duration;

use crate::analysis::Analysis;
use crate::budget::{Budget, Cancel};
use crate::kinds::{Answer, Asks};

/// All that an answer depends on. Puzzles with equal questions share one answer, within a file and across edits.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Question {
    pub meaning: Vec<u8>,
    pub asks: Asks,
    pub timeout: Duration,
}

/// A puzzle that is waiting to be solved.
pub struct Job {
    pub(super) question: Arc<Question>,
    pub(super) analysis: Arc<Analysis>,
    pub(super) place: usize,
    /// The document sets this when it no longer wants the answer.
    pub(super) cancel: Cancel,
    /// Its answer has been sent, without the details that were slow to find.
    pub(super) is_answered: bool,
}

impl Job {
    pub fn solve<Id>(&self, id: Id, budget: &Budget) -> Option<Solved<Id>> {
        self.solve_by(id, |analysis, place, asks| analysis.solve(place, asks, budget))
    }

    /// Answers the job with `solve`, which gives `None` where it has no answer to keep.
    pub fn solve_by<Id>(
        &self,
        id: Id,
        solve: impl FnOnce(&Analysis, usize, Asks) -> Option<Answer>,
    ) -> Option<Solved<Id>> {
        let answer = solve(&self.analysis, self.place, self.question.asks)?;
        Some(Solved { id, question: self.question.clone(), answer, adds_details: self.is_answered })
    }
}

/// A finished job, on its way back to its document.
pub struct Solved<Id> {
    /// The caller's name for the file that the job came from.
    pub id: Id,
    pub(super) question: Arc<Question>,
    pub(super) answer: Answer,
    pub(super) adds_details: bool,
}
