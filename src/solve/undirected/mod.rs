//! Mazes whose routes are simple paths in an undirected graph: thin walls, leaps, weights, named edges, places to
//! visit, free ends and loops.
//!
//! `simple_paths` splits the routes into cases by their ends, and `part` compiles each case to a network. `routes`
//! answers what it can about one network in linear time, and leaves the rest to `portfolio`. `method` adds up the
//! cases. `tolls` spares a large grid its network, for questions about the shortest time.

mod improve;
mod method;
mod part;
mod portfolio;
mod routes;
mod simple_paths;
#[cfg(test)]
mod tests;
mod tolls;
mod turn;

pub use self::method::Undirected;
pub use self::simple_paths::SimplePaths;
