//! Graphs that were written for other tools. Each becomes a `graph` or, given a start, a `maze` of edges.

pub mod dot;
pub mod list;
mod listing;

pub use self::listing::Listing;
