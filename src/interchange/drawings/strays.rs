//! Finds what was cut into cells and is no part of the maze, so that it is never taken for floor.

use rustc_hash::FxHashSet;

use super::sheet::{CellSheet, SheetCell, SheetRow};
use crate::model::Cell;

fn outer_rows(sheet: &CellSheet) -> impl Iterator<Item = (usize, &SheetRow)> {
    let last = sheet.rows.len().saturating_sub(1);
    sheet.rows.iter().enumerate().filter(move |&(number, _)| last > 0 && (number == 0 || number == last))
}

/// A mark among the `suspects` that shows a first or last row or column to be labels, and which of the two that is.
pub fn label(sheet: &CellSheet, suspects: &[bool], meanings: &[Option<Cell>]) -> Option<(SheetCell, &'static str)> {
    suspects.contains(&true).then_some(())?;
    let row = |row: usize| sheet.rows[row].spots.clone();
    let column = |column: usize| sheet.rows.iter().map(|row| row.spots[column]).collect();
    let in_rows = outer_label(sheet.rows.len(), &row, suspects, meanings).map(|spot| (spot, "row"));
    in_rows.or_else(|| outer_label(sheet.width(), &column, suspects, meanings).map(|spot| (spot, "column")))
}

/// Labels are marks that the maze itself does not have: three in an outer line, or fewer in one beyond all the walls.
fn outer_label(
    count: usize,
    line: &dyn Fn(usize) -> Vec<SheetCell>,
    suspects: &[bool],
    meanings: &[Option<Cell>],
) -> Option<SheetCell> {
    let has_wall = |&nth: &usize| line(nth).iter().any(|spot| meanings[spot.mark as usize] == Some(Cell::Wall));
    let walled = (0..count).find(has_wall).zip((0..count).rfind(has_wall));
    [0, count - 1].into_iter().find_map(|outer| {
        let (spots, is_beyond) = (line(outer), !has_wall(&outer));
        let (first, last) = walled.filter(|_| is_beyond).unwrap_or((0, count - 1));
        let mut is_within = vec![false; meanings.len()];
        (first..=last).filter(|&nth| nth != outer).flat_map(line).for_each(|spot| is_within[spot.mark as usize] = true);
        let is_own = |spot: &&SheetCell| suspects[spot.mark as usize] && !is_within[spot.mark as usize];
        let own: FxHashSet<u32> = spots.iter().filter(is_own).map(|spot| spot.mark).collect();
        let is_all_own = spots.iter().all(|spot| spot.is_blank() || is_own(&spot));
        let is_floor = |mark: usize| is_within[mark] && matches!(meanings[mark], None | Some(Cell::Floor));
        let has_floor = (0..meanings.len()).any(is_floor);
        let are_labels = own.len() > 2 && count > 2 || is_beyond && has_floor && (own.len() > 1 || is_all_own);
        spots.iter().find(is_own).copied().filter(|_| are_labels)
    })
}

fn is_punctuation(character: char) -> bool {
    character.is_ascii_punctuation() && character != '.' || matches!(character, '─'..='╿')
}

/// Whether a mark is several things, such as `0;` or `S.#`, as comes of cutting in the wrong places.
pub fn is_jumble(mark: &str) -> bool {
    let is_name =
        mark.starts_with(char::is_alphabetic) && mark.chars().all(|it| it.is_alphanumeric() || "_- ".contains(it));
    mark.contains(|it: char| it.is_ascii_punctuation() || it == ' ')
        && mark.is_ascii()
        && !mark.chars().all(|it| mark.starts_with(it))
        && mark.parse::<f64>().is_err()
        && !is_name
}

/// Those of the `unexplained` marks that are punctuation, and only fill whole columns or a first or last row.
pub fn scaffolding(sheet: &CellSheet, unexplained: &[SheetCell]) -> Vec<SheetCell> {
    let mut is_suspect = vec![false; sheet.marks.len()];
    let suspects = || unexplained.iter().copied().filter(|&spot| sheet.mark(spot).chars().all(is_punctuation));
    suspects().for_each(|spot| is_suspect[spot.mark as usize] = true);
    if sheet.rows.len() < 2 || suspects().next().is_none() {
        return Vec::new();
    }
    let is_rule = |row: &SheetRow| row.spots.iter().all(|spot| is_suspect[spot.mark as usize] || spot.is_blank());
    let rules: Vec<usize> = outer_rows(sheet).filter(|it| is_rule(it.1)).map(|it| it.0).collect();
    let is_filled = |column: usize| sheet.rows.iter().all(|row| is_suspect[row.spots[column].mark as usize]);
    let is_filled: Vec<bool> = (0..sheet.width()).map(is_filled).collect();
    for (_, row) in sheet.rows.iter().enumerate().filter(|(number, _)| !rules.contains(number)) {
        let loose = row.spots.iter().zip(&is_filled).filter(|(_, is_filled)| !**is_filled);
        loose.for_each(|(spot, _)| is_suspect[spot.mark as usize] = false);
    }
    suspects().filter(|spot| is_suspect[spot.mark as usize]).collect()
}
