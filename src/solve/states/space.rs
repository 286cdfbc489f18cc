//! What the algorithms for endless routes see of a maze: numbered states, and the hops between them.

use num_bigint::BigUint;

use crate::budget::Stop;
use crate::model::Place;

pub type StateId = u32;

/// The budget's steps for one call of `Rules::step`.
pub const STEPS_PER_MOVE: usize = 8;

#[derive(Clone, Copy)]
pub struct Hop {
    pub to: StateId,
    /// At least 1.
    pub seconds: u64,
}

/// A hop is one move, or else stands for all the shortest ways between its two states.
pub trait Space {
    fn sources(&mut self) -> Result<Vec<StateId>, Stop>;

    /// Replaces what `hops` holds. No two lead to the same node.
    fn hops(&mut self, from: StateId, hops: &mut Vec<Hop>) -> Result<(), Stop>;

    fn is_goal(&self, node: StateId) -> bool;

    fn place(&self, node: StateId) -> Place;

    /// Seconds that no way from here to a goal beats, or `NEVER`.
    fn estimate(&mut self, _node: StateId) -> Result<u64, Stop> {
        Ok(0)
    }

    /// Whether an estimate may now be higher than when it was first given.
    fn has_sharpened(&self) -> bool {
        false
    }

    /// How many ways a hop stands for. `None` is one.
    fn ways(&mut self, _from: StateId, _to: StateId) -> Result<Option<BigUint>, Stop> {
        Ok(None)
    }

    /// Where each move of a hop ends.
    fn stops(&mut self, _from: StateId, to: StateId) -> Result<Vec<Place>, Stop> {
        Ok(vec![self.place(to)])
    }

    /// The same for a second way, if the hop stands for several.
    fn other_stops(&mut self, _from: StateId, _to: StateId) -> Result<Option<Vec<Place>>, Stop> {
        Ok(None)
    }
}
