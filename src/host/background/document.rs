//! One version of a file, with the answers that it has so far.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::job::{Job, Question, Solved};
use crate::analysis::{Analysis, Answers};
use crate::budget::Cancel;
use crate::diagnostic::Diagnostic;
use crate::kinds::{Answer, Asks};
use crate::report::FileReport;
use crate::settings::Settings;

pub struct Document {
    pub analysis: Arc<Analysis>,
    pub settings: Arc<Settings>,
    asks: Asks,
    /// Each puzzle's question, in the file's order. A puzzle with an error has none.
    questions: Vec<Option<Arc<Question>>>,
    slots: FxHashMap<Arc<Question>, Slot>,
    /// How many slots still wait for an answer.
    solving: usize,
}

/// The place for one question's answer.
struct Slot {
    answer: Option<Arc<Answer>>,
    _solve: CancelOnDrop,
    /// The earlier version of the file did not ask this question.
    is_new: bool,
}

/// A slot that no later version takes over is dropped, and this then stops its solve.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Document {
    /// Takes over the answers and running solves of the `earlier` version that still apply, and lists the work left.
    pub fn new(
        analysis: Arc<Analysis>,
        settings: Arc<Settings>,
        asks: Asks,
        earlier: Option<Document>,
    ) -> (Self, Vec<Job>) {
        let asks = asks.under(&settings);
        let mut inherited = earlier.map(|earlier| earlier.slots).unwrap_or_default();
        let (mut slots, mut jobs) = (FxHashMap::default(), Vec::new());
        let questions = (0..analysis.puzzles.len()).map(|place| {
            let question = Arc::new(Question { meaning: analysis.meaning(place)?, asks, timeout: settings.timeout });
            slots.entry(question.clone()).or_insert_with(|| match inherited.remove(&question) {
                Some(slot) => Slot { is_new: false, ..slot },
                None => {
                    let cancel = Cancel::default();
                    jobs.push(Job {
                        question: question.clone(),
                        analysis: analysis.clone(),
                        place,
                        cancel: cancel.clone(),
                        is_answered: false,
                    });
                    Slot { answer: None, _solve: CancelOnDrop(cancel), is_new: true }
                }
            });
            Some(question)
        });
        let questions = questions.collect();
        let solving = slots.values().filter(|slot| slot.answer.is_none()).count();
        (Self { analysis, settings, asks, questions, slots, solving }, jobs)
    }

    /// Keeps the answer if this version of the file was waiting for it or for its details, and says whether it was.
    pub fn accept<Id>(&mut self, solved: Solved<Id>) -> bool {
        let Solved { question, answer, adds_details, .. } = solved;
        let Some(slot) = self.slots.get_mut(&question) else { return false };
        match &slot.answer {
            None => self.solving -= 1,
            // A second solve that ran out must not cost the first one's findings.
            Some(first) if adds_details && answer.verdict == first.verdict && answer.undecided.is_none() => {}
            Some(_) => return false,
        }
        slot.answer = Some(Arc::new(answer));
        true
    }

    /// How many puzzles have no answer yet.
    pub fn solving(&self) -> usize {
        self.solving
    }

    /// For each puzzle, whether the earlier version had none that meant the same.
    pub fn changes(&self) -> Vec<bool> {
        self.questions
            .iter()
            .map(|question| question.as_ref().is_none_or(|question| self.slots[question].is_new))
            .collect()
    }

    /// The answer to the puzzle at this place in the file, or `None` while it is being solved.
    pub fn answer(&self, puzzle: usize) -> Option<Arc<Answer>> {
        match &self.questions[puzzle] {
            None => Some(Answer::invalid()),
            Some(question) => self.slots[question].answer.clone(),
        }
    }

    fn answers(&self) -> Answers {
        (0..self.questions.len()).map(|puzzle| self.answer(puzzle)).collect()
    }

    pub fn report(&self, path: &str) -> FileReport {
        FileReport::new(path, self.analysis.clone(), self.asks, self.answers(), &self.settings)
    }

    /// With the puzzles that its collection has twice.
    pub fn diagnostics(&self, duplicates: &[Diagnostic]) -> Vec<Diagnostic> {
        self.analysis.diagnostics(&self.answers(), &self.settings, duplicates.into())
    }
}
