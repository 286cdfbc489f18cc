//! What is found out about a board's placements.

use num_bigint::BigUint;

use crate::kinds::Verdict;
use crate::kinds::routes::expectation;
use crate::model::Pos;
use crate::solve::knights::Placement;

#[derive(Default)]
pub struct Evidence {
    pub placement: Option<Placement>,
    /// A second placement, where one was looked for and found.
    pub rival: Option<Placement>,
    /// The placements that meet `place`, whoever asked.
    pub count: Option<BigUint>,
    pub reason: Option<Impossibility>,
    /// The nearest numbers of knights that work, below and above one that does not.
    pub nearest: [Option<usize>; 2],
    /// Knights that would leave only `placement`, if they were given.
    pub clues: Vec<Pos>,
    /// Where the answer is unknown: the knights in the smallest cover found, and a number that none has fewer than.
    pub progress: Option<(usize, usize)>,
}

/// Why there is no placement.
pub enum Impossibility {
    /// The first few pairs of given knights that attack each other.
    Attacking(Vec<[Pos; 2]>),
    /// `place` asks for fewer knights than are given.
    BelowGiven {
        given: usize,
    },
    /// Too few to cover the board. If there are any `lonely` cells, no knight can cover two of them, and they outnumber
    /// the `spare` knights that may be added.
    TooFew {
        lonely: Vec<Pos>,
        spare: usize,
    },
    TooMany {
        most: usize,
    },
    /// Under both rules, a number can be missing between two that work.
    Exhausted,
}

impl Impossibility {
    pub fn name(&self) -> &'static str {
        match self {
            Impossibility::Attacking(_) => "attacking",
            Impossibility::BelowGiven { .. } | Impossibility::TooFew { .. } => "too-few",
            Impossibility::TooMany { .. } => "too-many",
            Impossibility::Exhausted => "exhausted",
        }
    }
}

impl Evidence {
    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let lonely = if let Some(Impossibility::TooFew { lonely, .. }) = &self.reason { Some(lonely) } else { None };
        self.placement.iter().chain(&self.rival).chain(lonely).map(|cells| size_of_val(&cells[..])).sum()
    }

    pub fn verdict(&self) -> Verdict {
        match (&self.placement, &self.reason) {
            (Some(_), _) => Verdict::Yes,
            (_, Some(_)) => Verdict::No,
            _ => Verdict::Unknown,
        }
    }

    /// The most exact `expect` about its placements that it is known to meet.
    pub fn expectation(&self) -> Option<String> {
        expectation(self.verdict(), self.count.as_ref(), "placement")
    }
}
