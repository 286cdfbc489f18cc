//! A reason that a person can check for needing so many knights: cells of which no knight can cover two.

use super::board::{CellIndex, PaddedBoard};
use crate::budget::{Budget, Stop};

/// As many as a greedy choice finds, from those that are hardest to cover.
pub fn lonely_cells(board: &PaddedBoard, budget: &Budget) -> Result<Vec<CellIndex>, Stop> {
    let options = |cell: CellIndex| board.free_among(board.reach(cell));
    let (mut is_taken, mut cells) = (vec![false; board.len()], Vec::new());
    for number in 1..=9 {
        for cell in board.needed() {
            budget.spend(8)?;
            if options(cell).count() == number && !options(cell).any(|spot| is_taken[spot]) {
                options(cell).for_each(|spot| is_taken[spot] = true);
                cells.push(cell);
            }
        }
    }
    Ok(cells)
}
