//! Empty lines in a drawing, and empty rows and columns around a table. Each may be floor, or no part of the maze.

use std::ops::Range;

use super::meaning::has_marked_floor;
use super::page::DrawingText;
use super::sheet::{CellSheet, SheetCell, SheetForm};
use super::strays::is_jumble;
use crate::interchange::{EndMark, Headers, Hints, Unreadable, unclear};
use crate::model::Numbers;

const OR_FLOOR: &str = "or pass `--floor ' '` if it is floor";

pub fn settle(sheet: &mut CellSheet, page: &DrawingText<'_>, hints: &Hints) -> Result<(), Unreadable> {
    settle_empty_lines(sheet, page, hints)?;
    if matches!(sheet.form, SheetForm::Table(_)) && !hints.has_blank_floor() {
        settle_table(sheet, page, hints)
    } else {
        Ok(())
    }
}

/// A line that was not cut into a row is no floor if floor has a mark. Two drawings would then show two starts.
fn settle_empty_lines(sheet: &mut CellSheet, page: &DrawingText<'_>, hints: &Hints) -> Result<(), Unreadable> {
    let is_row = |span| sheet.rows.binary_search_by_key(&span, |row| row.span).is_ok();
    let may_lose_lines = !sheet.form.has_thin_walls() && !super::cut::is_list(&page.lines);
    let Some(line) = page.lines.iter().find(|line| may_lose_lines && line.is_blank() && !is_row(line.span)) else {
        return Ok(());
    };
    let has_empty_cells = sheet.spots().any(SheetCell::is_blank);
    if has_empty_cells && !matches!(sheet.form, SheetForm::Ruled | SheetForm::Boxed)
        || !has_marked_floor(sheet, hints) && !has_empty_cells
    {
        return Err(unclear(
            line.span,
            "this blank line could be an empty row of floor",
            format!("remove it, {OR_FLOOR}"),
        ));
    } else if matches!(hints.start, Some(EndMark::At(_))) && !page.has_size() && !page.is_map {
        let help = "remove the blank line; if it parts two drawings, import one at a time";
        return Err(unclear(line.span, "a second drawing could start after this blank line", help));
    }
    sheet.passed_over.push("empty lines");
    Ok(())
}

fn span_of(length: usize, is_filled: impl Fn(usize) -> bool) -> Range<usize> {
    (0..length).find(|&at| is_filled(at)).unwrap_or(0)
        ..(0..length).rfind(|&at| is_filled(at)).map_or(0, |last| last + 1)
}

fn settle_table(sheet: &mut CellSheet, page: &DrawingText<'_>, hints: &Hints) -> Result<(), Unreadable> {
    let (height, width) = (sheet.rows.len(), sheet.widest());
    let mark = |row: usize, column: usize| sheet.rows[row].spots.get(column).map_or(0, |spot| spot.mark);
    let mut rows = span_of(height, |row| (0..width).any(|column| mark(row, column) != 0));
    let mut columns = span_of(width, |column| (0..height).any(|row| mark(row, column) != 0));
    // What a flag accounts for is no margin.
    if hints.headers.is_some() {
        rows.start = if rows.start == 1 { 0 } else { rows.start };
        columns.start = if hints.headers == Some(Headers::Row) { columns.start } else { 0 };
    }
    if hints.columns == Some(width) {
        columns = 0..width;
    }
    let is_last_step = hints.numbers == Some(Numbers::Steps) && sheet.find(&(height * width).to_string()).is_some();
    if rows.is_empty()
        || (rows.len(), columns.len()) == (height, width)
        || is_last_step
        || page.has_size() && page.check_size(sheet).is_ok()
    {
        return Ok(());
    }
    // Floor is not meant where it has a mark of its own, or where a wall would shut it out.
    let is_full = rows.clone().all(|row| columns.clone().all(|column| mark(row, column) != 0));
    let has_other_floor = is_full && (sheet.find(".").or(sheet.find("0")).is_some() || !hints.floor.is_empty());
    let has_positions = hints.ends().any(|end| matches!(end, EndMark::At(_)));
    let is_wall = |marks: Vec<u32>| {
        marks.len() > 2 && marks.iter().all(|&it| it == marks[0]) && hints.numbers.is_none() && !has_positions
    };
    let row_is_open = |row: usize| !is_wall(columns.clone().map(|column| mark(row, column)).collect());
    let column_is_open = |column: usize| !is_wall(rows.clone().map(|row| mark(row, column)).collect());
    let stated_width = hints.columns.filter(|&given| (columns.end..width).contains(&given));
    let refuse = |row: usize, message: &str, help: String| Err(unclear(sheet.rows[row].span, message, help));
    let empty_row = "this empty row could be a margin, or floor";
    match () {
        () if has_other_floor => {}
        () if sheet.rows.iter().any(|row| row.spots.len() < width) || sheet.marks.iter().any(|it| is_jumble(it)) => {
            return Ok(());
        }
        () if rows.start > 0 && row_is_open(rows.start) => {
            return refuse(0, empty_row, format!("remove it, {OR_FLOOR}"));
        }
        () if rows.end < height && row_is_open(rows.end - 1) => {
            return refuse(rows.end, empty_row, format!("remove it, {OR_FLOOR}"));
        }
        () if columns.start > 0 && column_is_open(columns.start) => {
            return refuse(
                0,
                "the empty column at the left could be a margin, or floor",
                format!("remove it, {OR_FLOOR}"),
            );
        }
        () if columns.end < width && stated_width.is_none() && column_is_open(columns.end - 1) => {
            let help = format!("pass `--columns {}` if a comma or tab only ends each line, {OR_FLOOR}", columns.end);
            return refuse(
                0,
                "every row ends in a separator, so the empty column at the right could be floor, or nothing",
                help,
            );
        }
        () => {}
    }
    sheet.rows.truncate(rows.end);
    sheet.rows.drain(..rows.start);
    for row in &mut sheet.rows {
        row.spots.truncate(stated_width.unwrap_or(columns.end));
        row.spots.drain(..columns.start.min(row.spots.len()));
    }
    sheet.passed_over.push("empty margins");
    Ok(())
}
