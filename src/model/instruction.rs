//! How the moves of a route are given, and which step each of them means.

use super::route::{Place, Route};
use super::rules::{Ground, Numbers, Rules};
use super::step::{Fault, Move, Step};
use super::walk::Walk;

/// One move of a route that is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    Make(Move),
    /// The move that ends here, which is not a wait.
    Reach(Place),
}

/// The first rule that a route breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misstep {
    /// How many moves were made, the bad one included.
    pub moves: usize,
    /// Where the walker stood before it.
    pub from: Place,
    pub fault: Fault,
    /// For one of the author's rules, the values that it saw, in words.
    pub values: String,
}

impl Misstep {
    pub fn new(moves: usize, from: Place, fault: Fault) -> Self {
        Self { moves, from, fault, values: String::new() }
    }
}

impl Route {
    /// Its moves, for a replay under other rules.
    pub fn instructions(&self) -> impl Iterator<Item = Instruction> {
        let instruction = |(number, place)| {
            if self.waits_at(number) { Instruction::Make(Move::Wait) } else { Instruction::Reach(place) }
        };
        self.places().enumerate().skip(1).map(instruction)
    }
}

impl Rules {
    /// What two places in a row mean in a path.
    pub fn instruction(&self, from: Place, to: Place) -> Instruction {
        if from == to && self.may_wait { Instruction::Make(Move::Wait) } else { Instruction::Reach(to) }
    }

    #[inline]
    pub(super) fn step_for(&self, walk: &Walk<'_>, instruction: Instruction) -> Result<(Move, Step), Fault> {
        match instruction {
            Instruction::Make(next) => Ok((next, walk.step(next)?)),
            Instruction::Reach(to) => self.step_to(walk, to),
        }
    }

    /// The one move that ends at `to`. If there is none, the fault is that of the move which heads there.
    pub fn step_to(&self, walk: &Walk<'_>, to: Place) -> Result<(Move, Step), Fault> {
        let from = walk.state().at;
        let ending_there = |next| {
            walk.step(next).and_then(|it| if it.state.at == to { Ok((next, it)) } else { Err(Fault::NoSuchMove) })
        };
        match &self.ground {
            _ if walk.state().is_over => Err(Fault::PastEnd),
            Ground::Grid(grid) => {
                let (here, there) = (grid.pos(from), grid.pos(to));
                let (down, right) = (there.row - here.row, there.column - here.column);
                let jump = self.number_as(Numbers::Jumps, from).map_or(1, i64::from);
                let heading =
                    if self.has_letters() { (down.signum(), right.signum()) } else { (down / jump, right / jump) };
                // Through a portal, a move ends somewhere that it did not head for.
                let by_portal = || self.moves_from(from).find_map(|next| ending_there(next).ok());
                ending_there(Move::By(heading)).or_else(|fault| by_portal().ok_or(fault))
            }
            Ground::Graph(graph) => {
                let leads = |at: Place, to: Place| {
                    graph.leaving(at).iter().find(|&&it| graph.edges()[it as usize].beyond(at) == Some(to))
                };
                ending_there(Move::Along(*leads(from, to).or_else(|| leads(to, from)).ok_or(Fault::NoSuchMove)?))
            }
        }
    }
}
