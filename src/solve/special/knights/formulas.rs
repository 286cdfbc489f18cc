//! Counts that have a closed form.

use num_bigint::BigUint;

use super::board::PaddedBoard;
use crate::budget::{Budget, Stop};

pub fn binomial(all: usize, chosen: usize, budget: &Budget) -> Result<BigUint, Stop> {
    let Some(others) = all.checked_sub(chosen) else { return Ok(BigUint::ZERO) };
    let mut ways = BigUint::from(1u8);
    for taken in 0..chosen.min(others) {
        budget.spend(10 + ways.bits() as usize / 16)?;
        ways = ways * (all - taken) / (taken + 1);
    }
    Ok(ways)
}

/// The placements of up to three knights that leave each other alone, by inclusion and exclusion. No three cells all
/// attack each other, since a leap changes colour.
pub fn few_apart(board: &PaddedBoard, knights: usize, budget: &Budget) -> Result<Option<BigUint>, Stop> {
    if knights > 3 {
        return Ok(None);
    }
    let (mut cells, mut attacks, mut forks) = (0usize, 0, 0);
    for spot in board.free() {
        budget.spend(5)?;
        let attacked = board.free_among(board.attacks(spot)).count();
        (cells, attacks, forks) = (cells + 1, attacks + attacked, forks + attacked * attacked.saturating_sub(1) / 2);
    }
    let (all, pairs) = (binomial(cells, knights, budget)?, BigUint::from(attacks / 2));
    Ok(Some(match knights {
        2 => all - pairs,
        3 => all + forks - pairs * cells.saturating_sub(2),
        _ => all,
    }))
}
