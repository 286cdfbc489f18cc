//! Routes that visit everything once: Zip, Hidato, loops, fills, tours and Hamiltonian paths.
//!
//! `problem` states the rules as a Hamiltonian cycle. `explorer` decides its edges one by one, in a `partial`, and
//! draws what follows: by the rules of one vertex (`propagation`, `labels`), and when guesses go wrong by those of the
//! whole graph (`cuts`, `degree_flow`) and by probing (`lookahead`). `bound` prunes by time. `finder` has it take turns
//! with `learning`, which is quicker where clues are few, and `rotations`, which finds a cycle quickly where there are
//! many. `obstruction` gives the reasons for a `no` that a person can see.

mod bound;
mod components;
mod counting;
mod cuts;
mod deduction;
mod degree_flow;
mod explorer;
mod finder;
mod labels;
mod layout;
mod learning;
mod lookahead;
mod obstruction;
mod partial;
#[cfg(test)]
mod planted;
mod problem;
mod propagation;
mod rotations;
#[cfg(test)]
mod tests;

pub use self::deduction::Deduction;
pub use self::obstruction::{Obstruction, obstruction};
