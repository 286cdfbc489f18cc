//! Counts the Hamiltonian cycles or paths of a graph without listing them, by a frontier dynamic programme.
//!
//! `order` arranges the vertices so that few are half done at any time, and `plan` gives each of those a slot. A
//! `frontier` says how the chains chosen so far join the slots. `sweep` takes one vertex at a time, and keeps in a
//! `layer` how many ways lead to each frontier. `ends` says where a path may begin and end, and `counter`
//! runs the sweeps.

mod counter;
mod ends;
mod frontier;
mod graph;
mod layer;
mod order;
mod plan;
mod sweep;
#[cfg(test)]
mod tests;

pub use self::counter::TourCounter;
pub use self::graph::{PathEnds, TourGraph};
