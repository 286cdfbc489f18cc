//! CodeVS 1010's format: `n m x y`, for the goal `(n, m)` and the knight `(x, y)`.

use super::Board;
use crate::budget::{Budget, Stop};
use crate::grid::Pos;
use crate::puzzles::judge::{Malformed, Scanner};
use crate::source::Spanned;

pub fn judge(board: &Board, budget: &Budget) -> Result<String, Stop> {
    Ok(board.count(&board.grid(), budget)?.to_string())
}

pub fn read(scanner: &mut Scanner<'_>) -> Result<Board, Malformed> {
    let (row, column) = (scanner.field("the goal's row", false)?, scanner.field("the goal's column", false)?);
    let goal = Spanned { value: Pos { row: row.value, column: column.value }, span: row.span.to(column.span) };
    let (row, column) = (scanner.field("the knight's row", true)?, scanner.field("the knight's column", true)?);
    Board::open(goal, vec![Pos { row: row.value, column: column.value }]).map_err(|diagnostic| (*diagnostic).into())
}
