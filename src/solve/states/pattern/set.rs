//! Sets of required places, or of members, as bits.

pub type Set = u32;

pub fn elements(set: Set) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// The positions in `listed` of the set's elements.
pub fn among(listed: &[usize], set: Set) -> Set {
    listed.iter().rev().fold(0, |high, &element| 2 * high + (set >> element & 1))
}
