//! Takes away the clues that a puzzle can do without.

use fastrand::Rng;

use crate::budget::Stop;

/// Tries the clues from the front, and goes round until no one of those that are left can go.
pub fn thin<T>(clues: &mut Vec<T>, mut are_enough: impl FnMut(&[T]) -> Result<bool, Stop>) -> Result<(), Stop> {
    let mut needed = 0;
    while needed < clues.len() {
        let clue = clues.remove(0);
        if are_enough(clues)? {
            needed = 0;
        } else {
            clues.push(clue);
            needed += 1;
        }
    }
    Ok(())
}

/// A small grid has only so many puzzles with fewer clues than `plenty`, and tries keep arriving at the same ones. So
/// most of those are passed over, but never all, since a tiny grid has no others.
pub fn is_too_common(clues: usize, plenty: usize, random: &mut Rng) -> bool {
    clues < plenty && random.u8(..24) != 0
}
