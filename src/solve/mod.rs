//! The solvers. They know models, never text. `docs/solvers.md` explains their methods.
//!
//! `network` works on any weighted graph. `lattice` needs a plain four-way grid, and builds on `network`.
//! `undirected` brings to `network` every other maze whose routes are simple paths in an undirected graph.

#[cfg(test)]
pub mod brute;
pub mod chase;
mod deduce;
pub mod knights;
mod lattice;
mod ledger;
mod method;
#[cfg(test)]
pub mod mixtures;
mod network;
pub mod pawn;
#[cfg(test)]
mod pinned;
mod race;
mod search;
mod solver;
mod states;
mod tours;
mod trails;
mod traps;
mod undirected;

pub use self::deduce::{Obstruction, obstruction};
pub use self::solver::{Reason, Solver, is_plain, usable_places, wrong_turns};
pub use self::traps::trap;
