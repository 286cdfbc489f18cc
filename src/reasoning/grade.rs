//! How hard a puzzle is for a person, by a heuristic.

use clap::ValueEnum;

use super::deduction::Tier;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Grade {
    Easy,
    Medium,
    Hard,
    /// It has one solution, but the named steps do not reach it.
    #[value(skip)]
    Guesswork,
}

impl Grade {
    /// For a measure that is `medium` from the first of these, and `hard` from the second.
    pub fn by(measure: usize, [medium, hard]: [usize; 2]) -> Self {
        match measure {
            _ if measure < medium => Grade::Easy,
            _ if measure < hard => Grade::Medium,
            _ => Grade::Hard,
        }
    }

    pub fn needing(tier: Tier) -> Self {
        match tier {
            Tier::Forced => Grade::Easy,
            Tier::Whole => Grade::Medium,
            Tier::Colours | Tier::WhatIf => Grade::Hard,
        }
    }

    pub fn hardest_tier(self) -> Tier {
        match self {
            Grade::Easy => Tier::Forced,
            Grade::Medium => Tier::Whole,
            Grade::Hard | Grade::Guesswork => Tier::WhatIf,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Grade::Easy => "easy",
            Grade::Medium => "medium",
            Grade::Hard => "hard",
            Grade::Guesswork => "guesswork",
        }
    }
}

#[derive(Clone)]
pub struct Rating {
    pub grade: Grade,
    /// To follow the grade and a colon.
    pub reason: String,
    /// It is known to have more than one solution.
    pub has_others: bool,
    /// The tempting wrong turns, if they decided the grade.
    pub wrong_turns: Option<usize>,
}

impl Rating {
    pub fn new(grade: Grade, reason: impl Into<String>) -> Self {
        Self { grade, reason: reason.into(), has_others: false, wrong_turns: None }
    }

    /// For a puzzle with more than one solution, which is then no harder than `most`.
    pub fn with_others(self, most: Grade) -> Self {
        let capped = if self.grade > most { Self::new(most, "it has more than one solution") } else { self };
        Self { has_others: true, ..capped }
    }
}
