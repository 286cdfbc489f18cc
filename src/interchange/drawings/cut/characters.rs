//! A character to a cell, where a blank may be floor or only padding.

use unicode_segmentation::UnicodeSegmentation;

use crate::interchange::drawings::line::DrawnLine;
use crate::interchange::drawings::meaning::has_marked_floor;
use crate::interchange::drawings::sheet::{CellSheet, SheetCell, SheetForm, SheetRow};
use crate::interchange::{Hints, Unreadable, unclear};
use crate::source::{Span, is_blank};
use crate::words;

/// Each character as a reader sees one, with its offset in the line.
pub fn graphemes(text: &str) -> Box<dyn Iterator<Item = (usize, &str)> + '_> {
    // A large drawing is ASCII, and is cut several times as fast by bytes.
    if text.is_ascii() {
        Box::new((0..text.len()).map(|at| (at, &text[at..=at])))
    } else {
        Box::new(text.grapheme_indices(true))
    }
}

fn leading(row: &SheetRow) -> usize {
    row.spots.iter().take_while(|spot| spot.is_blank()).count()
}

/// The cells up to its last mark.
fn filled(row: &SheetRow) -> usize {
    row.spots.iter().rposition(|spot| !spot.is_blank()).map_or(0, |last| last + 1)
}

pub fn as_they_are(lines: &[DrawnLine<'_>], form: SheetForm) -> Result<CellSheet, Unreadable> {
    let mut sheet = CellSheet::new(form);
    for line in lines {
        sheet.push(line.span, graphemes(&line.text).map(|(at, cell)| (line.offset(at), cell)))?;
    }
    Ok(sheet)
}

pub fn cut(lines: &[DrawnLine<'_>], form: SheetForm, hints: &Hints) -> Result<CellSheet, Unreadable> {
    let (mut sheet, blanks_are_floor) = (as_they_are(lines, form)?, hints.has_blank_floor() && form != SheetForm::Map);
    let marked = sheet.rows.iter().filter(|row| filled(row) > 0).map(|row| &row.spots[leading(row)..filled(row)]);
    let has_inner_blanks = marked.flatten().any(|spot| spot.is_blank());
    if !blanks_are_floor && !has_inner_blanks && form != SheetForm::Halves && has_marked_floor(&sheet, hints) {
        sheet.rows.retain(|row| filled(row) > 0);
        for row in &mut sheet.rows {
            row.spots.truncate(filled(row));
            row.spots.drain(..leading(row));
        }
        return Ok(sheet);
    }
    let indent = if blanks_are_floor {
        0
    } else {
        sheet.rows.iter().filter(|row| filled(row) > 0).map(leading).min().unwrap_or(0)
    };
    for line in lines {
        let text = line.text.trim_end_matches(is_blank);
        if let Some((at, _)) = graphemes(text).skip(indent).find(|&(_, cell)| cell == "\t") {
            return Err(unclear(
                line.part(at..at + 1),
                "a tab could be any number of cells",
                "replace each tab with the blanks that it stands for",
            ));
        }
    }
    sheet.rows.iter_mut().for_each(|row| _ = row.spots.drain(..indent.min(row.spots.len())));
    let width =
        sheet.rows.iter().map(|row| if blanks_are_floor { row.spots.len() } else { filled(row) }).max().unwrap_or(0);
    if !blanks_are_floor {
        check_lengths(&sheet, width)?;
        let margins = [indent > 0, sheet.rows.iter().all(|row| row.spots.len() > width)];
        check_margins(&sheet, margins, width, "pass `--floor ' '`")?;
    }
    sheet.pad(width);
    Ok(sheet)
}

/// Blames a row that is longer than most, or else one that is short.
fn check_lengths(sheet: &CellSheet, widest: usize) -> Result<(), Unreadable> {
    let Some(short) = sheet.rows.iter().position(|row| row.spots.len() < widest) else { return Ok(()) };
    let usual = words::commonest(sheet.rows.iter().map(filled));
    let long = sheet.rows.iter().position(|row| filled(row) > usual).filter(|_| sheet.rows[short].spots.len() >= usual);
    let odd = long.unwrap_or(short);
    // Padding is offered only where blanks are floor, and the rows that it would pad do not end on a solid wall.
    let is_solid = |row: &SheetRow| {
        row.spots.len() > 2 && row.spots.iter().all(|it| !it.is_blank() && it.mark == row.spots[0].mark)
    };
    let may_pad = !sheet.rows.iter().any(|row| row.spots.len() < widest && is_solid(row));
    let help = match may_pad {
        true => "if rows have lost blanks at their ends, pass `--floor ' '` to pad them",
        false => "a drawing is a rectangle, with no notes in or under it",
    };
    Err(sheet.ragged(odd, [filled(&sheet.rows[odd]), if long.is_some() { usual } else { widest }], help))
}

/// Blanks down a whole side are padding if a frame shuts them out. Otherwise they may be floor.
pub fn check_margins(
    sheet: &CellSheet,
    [left, right]: [bool; 2],
    width: usize,
    or_floor: &str,
) -> Result<(), Unreadable> {
    let sides = [(left, 0), (right, width.saturating_sub(1))].into_iter().filter(|side| side.0);
    let mut border =
        sides.flat_map(|(_, column)| sheet.rows.iter().filter_map(move |row| row.spots.get(column).copied()));
    let is_open = |&spot: &SheetCell| {
        spot.is_blank() || sheet.mark(spot).starts_with(char::is_alphabetic) && sheet.mark(spot) != "X"
    };
    // One wall is no frame, which has four corners.
    let has_open_corner =
        |row: &SheetRow| [0, width.saturating_sub(1)].iter().any(|&x| row.spots.get(x).is_none_or(is_open));
    let is_unframed = [sheet.rows.first(), sheet.rows.last()].into_iter().flatten().any(has_open_corner);
    let Some(gap) = border.find(|spot| is_unframed || is_open(spot)) else { return Ok(()) };
    let help = format!("remove them if they are padding, or {or_floor} if they are floor");
    Err(unclear(
        Span::at(gap.offset as usize),
        "the blanks down this side of the drawing could be padding or floor",
        help,
    ))
}
