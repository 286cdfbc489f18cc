//! Mazes whose routes are simple paths in an undirected graph: thin walls, leaps, weights, named edges, places to
//! visit, free ends and loops.
//!
//! `simple_paths` splits the routes into cases by their ends, and `case_network` compiles each case to a network.
//! `method` puts each question to those networks, and adds up the cases. `tolls` spares a large grid its network, for
//! questions about the shortest time.

mod case_network;
mod method;
mod simple_paths;
#[cfg(test)]
mod tests;
mod tolls;

pub use self::method::Undirected;
pub use self::simple_paths::SimplePaths;
