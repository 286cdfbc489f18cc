//! Graphs that were written for other tools. A reader fills an `EdgeList`, which becomes a `graph` or, given its ends,
//! a `maze` of edges.

mod distances;
pub mod dot;
mod edge_list;
mod header;
mod notation;
pub mod puzzle;
pub mod rows;
#[cfg(test)]
mod tests;
mod weights;

pub use self::edge_list::EdgeList;
