//! Routes that visit everything once: what can be said of them far more quickly than the general engine would.
//!
//! `obstruction` gives the reasons for a `no` that a person can see. `problem` states the rules as a Hamiltonian cycle,
//! and `closure` works out the edges that every cycle takes or leaves, by `partial`, `cuts` and `degree_flow`. From there
//! `guessing` settles an easy puzzle, `rotations` finds a cycle where there are many, and `counting` sweeps for their
//! number.

mod closure;

mod counting;
mod cuts;
mod deducer;
mod degree_flow;
mod guessing;
mod obstruction;
mod partial;
mod problem;
mod rotations;
#[cfg(test)]
mod tests;
mod traversal;

pub use self::deducer::Deducer;
pub use self::obstruction::{Obstruction, obstruction};
