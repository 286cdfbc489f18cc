//! What every kind of puzzle can do.

use std::any::Any;
use std::sync::Arc;

use num_bigint::BigUint;

use super::answer::{Answer, Asks};
use super::brief::Brief;
use super::grade::Rating;
use super::lesson::Lesson;
use super::playtest::{Attempt, Playtest};
use super::record;
use super::site::Site;
use super::study::{Remedies, Study};
use crate::budget::{Budget, Stop};
use crate::diagnostic::{Diagnostics, Fix};
use crate::draw::Scene;
use crate::model::Player;
use crate::settings::Settings;
use crate::source::Span;
use crate::syntax::Statement;

/// A puzzle's meaning, with no trace of where or how it was written. Only it knows the evidence in its answers.
pub trait Puzzle: Any + Send + Sync {
    /// Bytes that are equal exactly when two puzzles must get the same answer.
    fn meaning(&self) -> Vec<u8>;

    /// Bytes that are equal exactly when one puzzle would be a duplicate of the other in a collection.
    fn canonical(&self) -> Vec<u8>;

    /// Call it through [`super::solve`].
    fn solve(&self, asks: Asks, budget: &Budget) -> Answer;

    /// The diagnostics that need the answer.
    fn review(&self, answer: &Answer, site: Site<'_>, settings: &Settings, out: &mut Diagnostics);

    fn brief(&self) -> Brief;

    /// What an answer key says beside the picture of a solution, in the words of its [`Brief`]. It may be nothing.
    fn key(&self, answer: &Answer) -> String;

    /// A small puzzle under the same rules, which has a solution.
    fn example(&self, budget: &Budget) -> Option<Box<dyn Puzzle>>;

    /// `None` if it has no solution, or if its grade needed a solve that was not asked for or ran out.
    fn rating(&self, answer: &Answer) -> Option<Rating>;

    /// The steps that solve it, if they were asked for and suit it.
    fn lesson<'a>(&self, _answer: &'a Answer) -> Option<&'a Lesson> {
        None
    }

    /// The answer in words.
    fn summary(&self, answer: &Answer, asks: Asks) -> Option<Summary>;

    /// What a solve that ran out had found by then, in a few words.
    fn progress(&self, _answer: &Answer) -> Option<String> {
        None
    }

    /// The answer as data: the keys that are this kind's own.
    fn record(&self, answer: &Answer, asks: Asks) -> Option<record::Puzzle>;

    /// Edits that write the answer into the puzzle. The first pins it with the most exact `expect` that it meets.
    fn assists(&self, answer: &Answer, site: Site<'_>) -> Option<Vec<Fix>>;

    /// What is known about the thing at `offset` in one of its statements, in Markdown.
    fn describe(
        &self,
        statement: &Statement,
        offset: usize,
        site: Site<'_>,
        answer: Option<&Answer>,
    ) -> Option<(Span, String)>;

    /// Rows and columns of cells, for a puzzle that has them.
    fn size(&self) -> Option<(usize, usize)>;

    fn scene(&self, answer: Option<&Answer>) -> Scene;

    /// How many solutions it has, if the solve came to know.
    fn count<'a>(&self, _answer: &'a Answer) -> Option<&'a BigUint> {
        None
    }

    /// The values of `time` that are known to work, each with its number of solutions if that is known.
    fn times<'a>(&self, _answer: &'a Answer) -> Vec<(u64, Option<&'a BigUint>)> {
        Vec::new()
    }

    /// Calls `report` each time that it knows more.
    fn study(&self, _budget: &Budget, _report: &dyn Fn(&Study)) -> Result<(), Stop> {
        Ok(())
    }

    /// `None` unless it has several solutions. It tries harder than a diagnostic can wait for.
    fn remedies(self: Arc<Self>, _budget: &Budget) -> Result<Option<Remedies>, Stop> {
        Ok(None)
    }

    /// `None` if it cannot be played. In a game, the attempts are the moves of this `side`.
    fn play(&self, _attempts: &[Attempt], _side: Player, _site: Site<'_>, _budget: &Budget) -> Option<Playtest> {
        None
    }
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

#[derive(Default)]
pub struct Summary {
    /// For a hint beside the puzzle.
    pub gist: String,
    /// A sentence to follow the verdict, unless that is unknown.
    pub account: Option<String>,
    /// The solution spelled out and cut short, for where there may be no picture.
    pub solution: Option<String>,
    /// A line for each figure that was asked for.
    pub figures: Vec<String>,
}

impl Summary {
    /// What follows the verdict on its line.
    pub fn after_verdict(&self) -> String {
        let solution = self.solution.as_ref().map(|solution| format!(": {solution}")).unwrap_or_default();
        self.account.as_ref().map(|account| format!(" · {account}{solution}")).unwrap_or_default()
    }
}
