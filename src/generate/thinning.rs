//! Takes away the clues that a puzzle can do without.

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
