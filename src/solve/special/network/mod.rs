//! Simple paths from [`START`] to [`SINK`] in any undirected graph whose edges have positive lengths.
//!
//! `routes` answers what it can in linear time, and `portfolio` has the other methods take turns at the rest.
//!
//! Parallel edges, loops, forced edges and required vertices are all allowed. A method that needs more says so:
//!
//! - A tally by length has a stride in its type. A stride of 1 suits every network, and a greater one is checked.
//! - A decomposition that would be too wide, or whose lengths lie too far apart, declines with `Stop::Memory`.
//! - Branch and cut is told the scale of the lengths, which affects its speed but never its bound's truth.

mod biconnected;
mod bounds;
mod branch_and_cut;
pub mod decomposition;
mod distances;
mod ears;
mod goal;
mod graph;
mod improve;
mod levels;
mod planned_network;
mod portfolio;
mod question;
mod reduction;
mod routes;
mod specialist;
#[cfg(test)]
mod tests;
mod tour_bound;

pub use self::branch_and_cut::BranchAndCut;
pub use self::distances::ShortestPaths;
pub use self::ears::Ears;
pub use self::goal::Goal;
pub use self::graph::{Fixing, Network, NetworkEdge, Path, SINK, START};
pub use self::levels::Levels;
pub use self::portfolio::{Funds, Portfolio};
pub use self::question::{Edges, Settled, Wanted};
pub use self::reduction::Reduced;
pub use self::routes::NetworkRoutes;
pub use self::specialist::Specialist;
pub use self::tour_bound::TourBound;
