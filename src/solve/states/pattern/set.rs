//! Sets of required places, or of members, as bits.

use crate::graph::ones;

pub type PlaceSet = u32;

pub fn elements(set: PlaceSet) -> impl Iterator<Item = usize> {
    ones(set.into())
}

/// The positions in `listed` of the set's elements.
pub fn among(listed: &[usize], set: PlaceSet) -> PlaceSet {
    listed.iter().rev().fold(0, |high, &element| 2 * high + (set >> element & 1))
}
