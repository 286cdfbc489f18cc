//! What a network's source may know that the network does not.

use fastrand::Rng;

use super::graph::Path;
use crate::budget::Stop;

/// Methods that a grid lends to the portfolio, in its search for long routes. Their paths and vertices are those of the
/// reduced network.
pub trait Specialist {
    /// The row and column of a vertex other than the sink.
    fn position(&self, vertex: usize) -> [i64; 2];

    /// False only if no route has this length.
    fn may_have(&self, length: u64) -> bool;

    /// A different way through altogether. `guide` says how much a fractional solution uses each edge, and may be empty.
    fn leap(&self, best: &Path, guide: &[f32], random: &mut Rng) -> Result<Path, Stop>;

    /// Whether [`Self::wander`] is worth a share of the steps.
    fn can_wander(&self) -> bool;

    /// A route that is no shorter than `best`, by small changes that end once it is as long as `enough`.
    fn wander(&self, best: &Path, enough: u64, random: &mut Rng) -> Result<Path, Stop>;

    /// Fails unless there is memory left for these methods.
    fn check_room(&self) -> Result<(), Stop>;
}
