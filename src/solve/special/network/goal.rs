//! The longest route and the shortest as one problem: the route that scores most.

use super::graph::Network;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Longest,
    Shortest,
}

impl Goal {
    /// A length that every route falls short of.
    pub fn ceiling(network: &Network) -> u64 {
        network.edges.iter().map(|edge| edge.length).sum::<u64>() + 1
    }

    /// The length itself, or how far it falls short of the ceiling. The score of a score is the length again.
    pub fn score(self, length: u64, ceiling: u64) -> u64 {
        match self {
            Goal::Longest => length,
            Goal::Shortest => ceiling.saturating_sub(length),
        }
    }

    /// What a unit of length adds to the score.
    pub fn sign(self) -> f64 {
        match self {
            Goal::Longest => 1.0,
            Goal::Shortest => -1.0,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Goal::Longest => Goal::Shortest,
            Goal::Shortest => Goal::Longest,
        }
    }
}
