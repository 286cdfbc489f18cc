//! The specialists: methods for one shape of puzzle, each far quicker there than a general engine.
//!
//! `network` works on any weighted graph. `lattice` needs a plain four-way grid, and builds on `network`.
//! `undirected` brings to `network` every other maze whose routes are simple paths in an undirected graph.

pub mod chase;
pub mod knights;
pub mod lattice;
mod network;
pub mod pawn;
pub mod tours;
pub mod trails;
pub mod undirected;
