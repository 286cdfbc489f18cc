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
pub enum Fact {
    Link(usize, bool),
    Number(Place, usize, bool),
}

impl Fact {
    pub fn denied(self) -> Self {
        match self {
            Fact::Link(link, is_so) => Fact::Link(link, !is_so),
            Fact::Number(place, number, is_so) => Fact::Number(place, number, !is_so),
        }
    }
}

/// What no solution can have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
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
pub enum Why {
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
        steps: Vec<Step>,
        trouble: Trouble,
        is_what_if: bool,
    },
    /// How many dark and light cells there are, which settles the colour of an end.
    ColourOfEnds([usize; 2]),
    /// A region with one open link to the rest, and how many links its dark and its light cells lack.
    ColoursInRegion(Vec<Place>, [usize; 2]),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub why: Why,
    pub facts: Vec<Fact>,
}

impl Step {
    pub(super) fn refuting(supposed: Fact, trouble: Trouble) -> Self {
        Self { why: Why::Refuted { steps: Vec::new(), trouble, is_what_if: false }, facts: vec![supposed.denied()] }
    }

    pub fn tier(&self) -> Tier {
        match &self.why {
            Why::Refuted { is_what_if: true, .. } => Tier::WhatIf,
            Why::Forced { .. } | Why::Beside(_) | Why::Refuted { trouble: Trouble::OutOfOrder(_), .. } => Tier::Forced,
            Why::OnlyPlace | Why::OnlyNumber | Why::Refuted { .. } => Tier::Whole,
            Why::ColourOfEnds(_) | Why::ColoursInRegion(..) => Tier::Colours,
        }
    }
}
