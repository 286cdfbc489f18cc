//! CodeVS 1010's format: `n m x y`, for the goal `(n, m)` and the knight `(x, y)`.

use super::scanner::Scanner;
use super::stated::{JudgeInput, Unstated};
use crate::budget::{Budget, Stop};
use crate::interchange::Malformed;
use crate::interchange::write;
use crate::kinds::board::{Board, grid_of};
use crate::model::Pos;
use crate::source::Spanned;

pub fn judge(board: &Board, budget: &Budget) -> Result<String, Stop> {
    Ok(board.count(grid_of(&board.rules()), budget)?.to_string())
}

pub fn read(scanner: &mut Scanner<'_>) -> Result<Board, Malformed> {
    let (row, column) = (scanner.field("the goal's row", false)?, scanner.field("the goal's column", false)?);
    let goal = Spanned { value: Pos { row: row.value, column: column.value }, span: row.span.to(column.span) };
    let (row, column) = (scanner.field("the knight's row", true)?, scanner.field("the knight's column", true)?);
    Board::open(goal, vec![Pos { row: row.value, column: column.value }]).map_err(|diagnostic| (*diagnostic).into())
}

pub fn write(board: &Board) -> Result<JudgeInput, Unstated> {
    let (height, width) = board.dimensions();
    let goal = Pos::new(height - 1, width - 1);
    let knights = match board {
        Board::Open { knights, .. } => knights.clone(),
        Board::Drawn(rules) => grid_of(rules).knights().collect(),
    };
    // The format must have a knight, so a board with none gets one too far away to matter.
    let out_of_reach = Pos { row: goal.row.min(goal.column).saturating_add(3), column: 0 };
    let out_of_reach = if goal.row <= goal.column { out_of_reach } else { Pos { row: 0, column: out_of_reach.row } };
    let features = board.features();
    let mut candidates = knights.iter().copied().take(100).chain([out_of_reach]);
    let knight = candidates.find(|&knight| {
        board.thin_walls().is_empty() && Board::Open { goal, knights: vec![knight] }.features() == features
    });
    let knight = knight.ok_or("the format has one knight, no walls, and the start and goal in opposite corners")?;
    let numbers = [goal.row, goal.column, knight.row, knight.column];
    let farthest = goal.row.max(goal.column);
    let rules = [
        (goal.row.min(goal.column) >= 1, "the goal's coordinates start at 1"),
        (!(16..=20).contains(&farthest), "the goal's coordinates stop at 15 on CodeVS, though NOIP 2002 allows 20"),
        (farthest <= 20, "the goal's coordinates stop at 15 on CodeVS, and at 20 in NOIP 2002"),
        ([knight.row, knight.column].iter().all(|it| (0..=20).contains(it)), "the knight's coordinates are 0 to 20"),
        (knight != Pos::default(), "the knight is never on the start"),
        (knight != goal, "the knight is never on the goal"),
    ];
    Ok(JudgeInput::new(numbers.map(|number| number.to_string()).join(" ") + "\n", rules))
}

pub fn statements(board: &Board) -> Vec<String> {
    match board {
        Board::Open { goal, knights } => [format!("goal {goal}")]
            .into_iter()
            .chain(knights.iter().map(|knight| format!("knight {knight}")))
            .collect(),
        Board::Drawn(rules) => write::grid(grid_of(rules)).collect(),
    }
}
