//! Graphs that were written for other tools. Each becomes a `graph` or, given a start, a `maze` of edges.

pub mod dot;
mod header;
pub mod list;
mod listing;
mod record;

pub use self::listing::Listing;
