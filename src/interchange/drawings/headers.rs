//! Finds a header row and an index column, which only number a table's columns and rows.

use rustc_hash::FxHashSet;

use super::meaning::{is_no_floor, is_usual_end};
use super::sheet::{CellSheet, SheetCell, SheetForm};
use crate::interchange::spelling::normal;
use crate::interchange::{EndMark, Headers, Hints, Unreadable, unclear};
use crate::model::Numbers;

#[derive(Clone, Copy, PartialEq)]
enum OuterLine {
    Cells,
    Labels,
    Either,
}

pub fn remove(sheet: &mut CellSheet, hints: &Hints) -> Result<(), Unreadable> {
    let (has_row, has_column) = match hints.headers {
        Some(headers) => {
            (matches!(headers, Headers::Row | Headers::Both), matches!(headers, Headers::Column | Headers::Both))
        }
        None if sheet.rows.len() < 2 || sheet.form == SheetForm::Map || sheet.form.has_thin_walls() => return Ok(()),
        None => find(sheet, hints)?,
    };
    if sheet.form.has_thin_walls() && (has_row || has_column) {
        return Err(unclear(sheet.rows[0].span, "a drawing in lines has no headers", "leave out `--headers`"));
    }
    if has_row {
        sheet.rows.drain(..sheet.rows.len().min(1));
        sheet.passed_over.push("a header row");
    }
    if has_column {
        sheet.rows.iter_mut().for_each(|row| _ = row.spots.drain(..row.spots.len().min(1)));
        sheet.passed_over.push("an index column");
    }
    Ok(())
}

fn find(sheet: &CellSheet, hints: &Hints) -> Result<(bool, bool), Unreadable> {
    let (top, body) = (&sheet.rows[0].spots[..], &sheet.rows[1..]);
    if matches!(sheet.form, SheetForm::Characters | SheetForm::Pairs) {
        return refuse_rulers(sheet, hints).map(|()| (false, false));
    }
    let side: Vec<SheetCell> = sheet.rows.iter().filter_map(|row| row.spots.first().copied()).collect();
    // Over an index column, the header may have a corner or leave it out.
    let over_cells = &top[(top.len() + 1).saturating_sub(body[0].spots.len()).min(top.len())..];
    if counts(sheet, over_cells) && counts(sheet, side.get(1..).unwrap_or_default()) {
        let corner = (over_cells.len() < top.len()).then(|| sheet.mark(top[0]));
        let is_end = corner.is_some_and(|it| is_usual_end(it) || hints.written_ends().any(|end| end == it));
        let is_long = over_cells.len().min(body.len()) >= 3;
        let is_cell = |corner: &str| corner.parse::<u32>().is_ok() || is_no_floor(corner, hints) || corner == ".";
        if !corner.is_some_and(is_cell)
            || is_long && !is_end && !matches!(hints.numbers, Some(Numbers::Seconds | Numbers::Jumps))
        {
            return Ok((true, true));
        } else if is_long {
            let help = "say which with `--headers`, whose values include `none` and `both`";
            return Err(unclear(
                sheet.rows[0].span,
                "the first row and column count up, so they could be cells or only number them",
                help,
            ));
        }
    }
    let below = || body.iter().flat_map(|row| &row.spots).copied();
    let beside = || sheet.rows.iter().flat_map(|row| row.spots.iter().skip(1)).copied();
    let verdicts = [judge(sheet, top, below, hints), judge(sheet, &side, beside, hints)];
    if let Some(unsure) = verdicts.iter().position(|&verdict| verdict == OuterLine::Either) {
        let line = ["row", "column"][unsure];
        let message = format!("the first {line} counts up, so it could be cells or only number them");
        return Err(unclear(
            sheet.rows[0].span,
            message,
            format!("say which with `--headers`, whose values include `none` and `{line}`"),
        ));
    }
    Ok((verdicts[0] == OuterLine::Labels, verdicts[1] == OuterLine::Labels))
}

/// Where characters are cells, a ruler's own spacing is not known, so it is not cut off.
fn refuse_rulers(sheet: &CellSheet, hints: &Hints) -> Result<(), Unreadable> {
    let filled = |spots: &[SheetCell]| spots.iter().copied().filter(|spot| !spot.is_blank()).collect::<Vec<_>>();
    let top = filled(&sheet.rows[0].spots);
    let side: Vec<SheetCell> =
        sheet.rows.iter().filter_map(|row| row.spots.iter().copied().find(|it| !it.is_blank())).collect();
    let is_ruler = |spots: &[SheetCell]| {
        counts(sheet, spots) && spots.iter().filter(|&&it| !hints.names(sheet.mark(it))).count() > 2
    };
    if hints.numbers.is_none() && (is_ruler(&top) || is_ruler(&side[..side.len().min(9)])) {
        return Err(unclear(
            sheet.rows[0].span,
            "this drawing seems to have its rows or columns numbered",
            "remove the numbers; if they are cells, pass `--headers none`",
        ));
    }
    Ok(())
}

/// For a first row or column, given the other cells.
fn judge<I: Iterator<Item = SheetCell>>(
    sheet: &CellSheet,
    labels: &[SheetCell],
    others: impl Fn() -> I,
    hints: &Hints,
) -> OuterLine {
    let marks = || labels.iter().map(|&label| sheet.mark(label));
    let are_words = marks().all(|mark| mark.len() > 1 && mark.starts_with(char::is_alphabetic));
    let is_count = labels.len() >= 3 && counts(sheet, labels);
    if !is_count && !are_words {
        return OuterLine::Cells;
    }
    let others: FxHashSet<u32> = others().map(|spot| spot.mark).collect();
    let repeated = || labels.iter().filter(|label| others.contains(&label.mark)).map(|&label| sheet.mark(label));
    let foreign = labels.iter().filter(|&&it| !others.contains(&it.mark) && !hints.names(sheet.mark(it))).count();
    let is_start = |mark: &str| matches!(&hints.start, Some(EndMark::Text(start)) if normal(start) == mark);
    let are_numbers = marks().all(|mark| mark.parse::<u32>().is_ok());
    match hints.numbers.filter(|_| are_numbers) {
        _ if !is_count && foreign == labels.len() && marks().collect::<FxHashSet<_>>().len() == foreign => {
            OuterLine::Labels
        }
        _ if !is_count => OuterLine::Cells,
        // A start, and a number of `order` or `steps`, stands only once.
        Some(Numbers::Order | Numbers::Steps) if repeated().any(|mark| mark != "0") => OuterLine::Labels,
        Some(Numbers::Seconds | Numbers::Jumps) if labels.len() > 3 => OuterLine::Either,
        Some(_) => OuterLine::Cells,
        None if foreign >= 2 || repeated().any(is_start) => OuterLine::Labels,
        None if foreign == 1 && others.len() > 1 => OuterLine::Either,
        None => OuterLine::Cells,
    }
}

/// A label's words, and its number: `7`, `col7`, or a spreadsheet's `G`.
fn ordinal(label: &str) -> Option<(&str, u32)> {
    let words = label.trim_end_matches(|it: char| it.is_ascii_digit());
    let column = |number: u32, letter: char| Some(26 * number + letter.to_digit(36)?.checked_sub(9)?);
    match label[words.len()..].parse() {
        Ok(number) => Some((words, number)),
        Err(_) if label.len() <= 3 => Some(("A", label.chars().try_fold(0, column)?)),
        Err(_) => None,
    }
}

/// Whether they count from 0 or 1, upwards or downwards. Single digits may go round.
fn counts(sheet: &CellSheet, labels: &[SheetCell]) -> bool {
    let ordinals: Option<Vec<_>> = labels.iter().map(|&label| ordinal(sheet.mark(label))).collect();
    let Some(mut ordinals) = ordinals.filter(|ordinals| ordinals.len() >= 2) else { return false };
    if ordinals[0].1 > ordinals[1].1 {
        ordinals.reverse();
    }
    let follows = |pair: &[(&str, u32)]| {
        pair[0].0 == pair[1].0 && (pair[1].1.checked_sub(pair[0].1) == Some(1) || (pair[0].1, pair[1].1) == (9, 0))
    };
    ordinals[0].1 <= 1 && ordinals.windows(2).all(follows)
}
