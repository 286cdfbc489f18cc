//! What is asked of a puzzle, and the answer with its evidence as data. Holds no spans, so it survives edits.

use std::any::Any;
use std::sync::{Arc, LazyLock};

use serde::Serialize;

use crate::budget::{Budget, Kept, Stop};
use crate::diagnostic::Code;
use crate::settings::Settings;

/// What is wanted besides the verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Asks {
    pub count: bool,
    pub times: bool,
    pub difficulty: bool,
    /// The grade, if it is not slow to find. It is not reported.
    pub grade: bool,
    pub steps: bool,
    /// Whatever else is quick to find, for an editor to show.
    pub details: bool,
    /// The count, if it is quick to find.
    pub quick_count: bool,
    /// A second route, if one is quick to find.
    pub rival: bool,
    /// Whether a puzzle of a genre that should have one solution has.
    pub uniqueness: bool,
    /// For the advice of the same names, as far as each is quick to find.
    pub spare_clues: bool,
    pub idle_keys: bool,
    pub traps: bool,
}

impl Asks {
    /// With what the lints that are on need too.
    pub fn under(self, settings: &Settings) -> Self {
        let [rival, spare_clues, idle_keys, traps] =
            [Code::ManyRoutes, Code::SpareClue, Code::IdleKey, Code::Trap].map(|code| settings.is_on(code));
        Self { rival, uniqueness: settings.is_on(Code::NotUnique), spare_clues, idle_keys, traps, ..self }
    }
}

/// The outcome of a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// A maze or board has a route, or knights have a placement.
    Yes,
    /// It is proved that there is none.
    No,
    /// The mouse can force a win.
    Mouse,
    /// The cat can force a win.
    Cat,
    /// Neither player can force a win.
    Draw,
    /// Time or memory ran out, or the solver failed.
    #[default]
    Unknown,
    /// The puzzle is too broken to solve.
    Invalid,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Verdict::Yes => "yes",
            Verdict::No => "no",
            Verdict::Mouse => "mouse",
            Verdict::Cat => "cat",
            Verdict::Draw => "draw",
            Verdict::Unknown => "unknown",
            Verdict::Invalid => "invalid",
        }
    }
}

pub struct Answer {
    pub verdict: Verdict,
    /// Of a type that the puzzle's kind chooses; or the [`crate::budget::Bug`] that ended its solve.
    evidence: Box<dyn Any + Send + Sync>,
    pub undecided: Option<Undecided>,
    _memory: Kept,
}

impl Answer {
    pub fn new(verdict: Verdict, evidence: impl Any + Send + Sync, undecided: Option<Undecided>) -> Self {
        Self { verdict, evidence: Box::new(evidence), undecided, _memory: Kept::default() }
    }

    /// Counts the `bytes` of its evidence against the memory allowed, since a short text can have a vast answer.
    pub fn kept(self, bytes: usize, budget: &Budget) -> Self {
        budget.keep(bytes).map_or_else(Self::unknown, |memory| Self { _memory: memory, ..self })
    }

    /// For a solve that stopped with nothing to show.
    pub fn unknown(stop: Stop) -> Self {
        Self::new(Verdict::Unknown, (), Some(Undecided { questions: vec![Question::Answer], stop }))
    }

    /// One for every broken puzzle, since a file can hold millions.
    pub fn invalid() -> Arc<Self> {
        static INVALID: LazyLock<Arc<Answer>> = LazyLock::new(|| Arc::new(Answer::new(Verdict::Invalid, (), None)));
        INVALID.clone()
    }

    pub fn evidence<E: Any>(&self) -> Option<&E> {
        self.evidence.downcast_ref()
    }

    pub fn is_open(&self, question: Question) -> bool {
        self.undecided.as_ref().is_some_and(|undecided| undecided.questions.contains(&question))
    }
}

#[derive(Clone, Debug)]
pub struct Undecided {
    pub questions: Vec<Question>,
    pub stop: Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Answer,
    Expect,
    Unique,
    Count,
    Times,
    Counts,
    Difficulty,
    Steps,
    /// Which doors no route reaches.
    Doors,
}

impl Question {
    /// As JSON names it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// As a sentence names it, for a kind whose solutions are called this.
    pub fn subject(self, solution: &str) -> String {
        self.words().1.replace("{}", solution)
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Question::Answer => ("answer", "the answer"),
            Question::Expect => ("expect", "whether `expect` holds"),
            Question::Unique => ("unique", "whether there is only one {}"),
            Question::Count => ("count", "the number of {}s"),
            Question::Times => ("times", "the times that work"),
            Question::Counts => ("counts", "the number of {}s at each time"),
            Question::Difficulty => ("difficulty", "the difficulty"),
            Question::Steps => ("steps", "the steps that solve it"),
            Question::Doors => ("doors", "which doors can be reached"),
        }
    }

    /// The result's value. If there is none, notes in `undecided` that this question stays open.
    pub fn settle<T>(self, result: Result<T, Stop>, undecided: &mut Option<Undecided>) -> Option<T> {
        let leave_open = |&stop: &Stop| {
            let open = &mut undecided.get_or_insert(Undecided { questions: Vec::new(), stop }).questions;
            open.extend((!open.contains(&self)).then_some(self));
        };
        result.inspect_err(leave_open).ok()
    }
}
