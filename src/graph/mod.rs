//! The standard algorithms on graphs, each written once. They know nothing of puzzles.
//!
//! A node is a number, and a graph is a closure that lists a node's neighbours, so a caller never copies its own
//! tables to use them. Whatever may run long charges a [`Meter`] as it goes.

mod adjacency;
mod bits;
mod breadth_first;
mod buckets;
mod cut_vertices;
mod flow;
pub mod linear;
mod matching;
mod meter;
mod numbering;
mod shortest_paths;
mod spanning_tree;
mod strong_components;
#[cfg(test)]
mod tests;

pub use self::adjacency::Adjacency;
pub use self::bits::{ones, ones_of_words};
pub use self::breadth_first::{
    UNREACHED, breadth_first, fewest_moves, flood, reachable, two_colouring, uniform_flood, unmetered_flood,
    unmetered_search,
};
pub use self::buckets::Buckets;
pub use self::cut_vertices::{DepthFirstTree, Subtree};
pub use self::flow::{AugmentingPaths, UnitNetwork, maximum_flow};
pub use self::matching::Matching;
pub use self::meter::Unmetered;
pub use self::numbering::Numbering;
pub use self::shortest_paths::{AStar, Dijkstra, NEVER, STEPS_PER_POP, bytes_of_count, count_shortest_paths};
pub use self::spanning_tree::{Ascent, Prim};
pub use self::strong_components::StrongComponents;
