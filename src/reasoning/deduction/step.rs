//! One step of reasoning, as data. A vertex is a place, or the one beyond the last, which both ends of a route join.

use crate::model::Place;

/// From the easiest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// Corners, cells with two ways left, and what the next number allows.
    Forced,
    /// No early loop, and nothing stranded.
    Whole,
    Colours,
    WhatIf,
}

/// Each says whether the thing is so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    Link(usize, bool),
    Number(Place, usize, bool),
}

impl Conclusion {
    pub fn denied(self) -> Self {
        match self {
            Conclusion::Link(link, is_so) => Conclusion::Link(link, !is_so),
            Conclusion::Number(place, number, is_so) => Conclusion::Number(place, number, !is_so),
        }
    }
}

/// What no solution can have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contradiction {
    /// A vertex with fewer than two links left.
    DeadEnd(usize),
    /// The vertices of a line that closes before it has them all.
    EarlyLoop(Vec<usize>),
    /// Two vertices that would follow each other, against `numbers order`.
    OutOfOrder([usize; 2]),
    /// Places with at most one way in.
    Stranded(Vec<Place>),
    /// A place that no number can fall on.
    Unreached(Place),
    /// A number that has no place, or cannot be joined to those beside it.
    CutOff(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// The vertex has only two links left, of which `drawn` were known.
    Forced {
        vertex: usize,
        drawn: usize,
        is_end: bool,
    },
    /// The number must touch this one, which is placed, and only one cell will do.
    Beside(usize),
    OnlyPlace,
    OnlyNumber,
    /// The opposite leads by these steps, if any, to trouble.
    Refuted {
        steps: Vec<Deduction>,
        trouble: Contradiction,
        is_what_if: bool,
    },
    /// How many dark and light cells there are, which settles the colour of an end.
    ColourOfEnds([usize; 2]),
    /// A region with one open link to the rest, and how many links its dark and its light cells lack.
    ColoursInRegion(Vec<Place>, [usize; 2]),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    pub why: Argument,
    pub facts: Vec<Conclusion>,
}

impl Deduction {
    pub(super) fn refuting(supposed: Conclusion, trouble: Contradiction) -> Self {
        Self {
            why: Argument::Refuted { steps: Vec::new(), trouble, is_what_if: false },
            facts: vec![supposed.denied()],
        }
    }

    pub fn tier(&self) -> Tier {
        match &self.why {
            Argument::Refuted { is_what_if: true, .. } => Tier::WhatIf,
            Argument::Forced { .. }
            | Argument::Beside(_)
            | Argument::Refuted { trouble: Contradiction::OutOfOrder(_), .. } => Tier::Forced,
            Argument::OnlyPlace | Argument::OnlyNumber | Argument::Refuted { .. } => Tier::Whole,
            Argument::ColourOfEnds(_) | Argument::ColoursInRegion(..) => Tier::Colours,
        }
    }
}
