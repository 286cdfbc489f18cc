//! What every kind of puzzle can do.

use super::authoring::Authoring;
use super::instruction::Instruction;
use super::presentation::Presentation;
use std::any::Any;

use super::answer::{Answer, Asks};
use super::site::Site;
use crate::budget::Budget;
use crate::diagnostic::Diagnostics;
use crate::settings::Settings;

/// A puzzle's meaning, with no trace of where or how it was written. Only it knows the evidence in its answers.
pub trait Puzzle: Presentation + Instruction + Authoring + Any + Send + Sync {
    /// Bytes that are equal exactly when two puzzles must get the same answer.
    fn meaning(&self) -> Vec<u8>;

    /// Bytes that are equal exactly when one puzzle would be a duplicate of the other in a collection.
    fn canonical(&self) -> Vec<u8>;

    /// Call it through [`super::solve`].
    fn solve(&self, asks: Asks, budget: &Budget) -> Answer;

    /// The diagnostics that need the answer.
    fn review(&self, answer: &Answer, site: Site<'_>, settings: &Settings, out: &mut Diagnostics);

    /// A small puzzle under the same rules, which has a solution.
    fn example(&self, budget: &Budget) -> Option<Box<dyn Puzzle>>;
}

impl dyn Puzzle {
    /// For code that serves one kind, such as a judge's format.
    pub fn as_kind<P: Puzzle>(&self) -> Option<&P> {
        (self as &dyn Any).downcast_ref()
    }

    /// In a few words: `yes · 3 routes`, `no · parity`, `cat wins in 12`.
    pub fn gist(&self, answer: &Answer) -> String {
        self.summary(answer, Asks::default()).map_or(answer.verdict.name().into(), |summary| summary.gist)
    }
}
