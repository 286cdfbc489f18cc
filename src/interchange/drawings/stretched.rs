//! Knows a maze of blocks that is drawn larger than it is. Read as it stands, each corridor would be several.

use super::sheet::{CellSheet, SheetForm};
use crate::interchange::{Hints, Unreadable, unclear};
use crate::model::{Cell, Grid};

const WIDEST_CELL: usize = 12;

pub fn refuse(grid: &Grid, sheet: &CellSheet, hints: &Hints) -> Result<(), Unreadable> {
    let (height, width) = (grid.height(), grid.width());
    let is_wall = |row: usize, column: usize| grid.cells()[row * width + column] == Cell::Wall;
    let is_framed = 2 * (0..height).filter(|&row| is_wall(row, 0) && is_wall(row, width - 1)).count() > height;
    if hints.cut.is_some()
        || hints.numbers.is_some()
        || !matches!(sheet.form, SheetForm::Characters | SheetForm::Pairs)
        || !is_framed
    {
        return Ok(());
    }
    // The columns and the rows whose walls differ from those of the one before.
    let across: Vec<usize> = (1..width).filter(|&x| (0..height).any(|y| is_wall(y, x) != is_wall(y, x - 1))).collect();
    let down: Vec<usize> = (1..height).filter(|&y| (0..width).any(|x| is_wall(y, x) != is_wall(y - 1, x))).collect();
    let are_all_wide = |step: usize| across.len() > 1 && across.iter().chain([&width]).all(|x| x % step == 0);
    let are_walls_thin = |changes: &[usize], side: usize, step: usize| {
        changes.len() > 4 && side % step == 1 && changes.iter().all(|at| at % step < 2)
    };
    let has_wide_corridors = (3..=WIDEST_CELL).any(|step| are_walls_thin(&across, width, step))
        && (2..=WIDEST_CELL).any(|step| are_walls_thin(&down, height, step));
    if !has_wide_corridors && !(2..=WIDEST_CELL).any(are_all_wide) {
        return Ok(());
    }
    let flag = if sheet.form == SheetForm::Pairs { "pairs" } else { "characters" };
    let help = format!(
        "draw it with one character to a cell; or pass `--cells {flag}` if its corridors are several cells wide"
    );
    Err(unclear(
        sheet.rows[0].span,
        "this drawing seems stretched: its walls keep to even steps, so a cell could be several characters",
        help,
    ))
}
