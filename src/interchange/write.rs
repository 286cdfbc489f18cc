//! Writes puzzles as `.maze` text, already in the formatter's layout.

use crate::model::{Cell, Grid};
use crate::syntax::{self, Kind};

pub fn block(kind: &Kind, name: Option<&str>, statements: impl IntoIterator<Item = String>) -> String {
    let name = name.map(|name| format!(" {}", syntax::spell_title(name))).unwrap_or_default();
    let body: String = statements.into_iter().map(|line| format!("  {line}\n")).collect();
    format!("{}{name} {{\n{body}}}\n", kind.name)
}

/// Each row, with the cell at each index given by `cell`.
pub fn rows(grid: &Grid, cell: impl Fn(usize) -> Cell) -> impl Iterator<Item = String> {
    (0..grid.height())
        .map(move |row| (0..grid.width()).map(|column| cell(row * grid.width() + column).symbol()).collect())
}

pub fn grid(grid: &Grid) -> impl Iterator<Item = String> {
    grid_of(syntax::rows_of(grid))
}

pub fn grid_of(rows: Vec<String>) -> impl Iterator<Item = String> {
    ["grid {".into()].into_iter().chain(rows.into_iter().map(|row| format!("  {row}"))).chain(["}".into()])
}
