//! Cells parted by commas, semicolons or tabs, as a spreadsheet saves them.

use crate::interchange::drawings::hints::Hints;
use crate::interchange::drawings::line::Line;
use crate::interchange::drawings::page::Page;
use crate::interchange::drawings::sheet::{Form, Row, Sheet, too_large};
use crate::interchange::drawings::{Refusal, delimiter, unclear};
use crate::model::MAX_SIDE;

/// `None` unless most lines have one of the three.
pub fn cut(page: &Page<'_>, hints: &Hints) -> Option<Result<Sheet, Refusal>> {
    let delimiter = delimiter::of(&page.lines, hints)?;
    let lines = page.with_blank_rows(|line| line.text.contains(delimiter));
    Some(read(&lines, delimiter as u8, hints).and_then(|sheet| match sheet.rows.first() {
        Some(top) if !page.titles.is_empty() && hints.headers.is_none() && top.spots.iter().all(|it| it.is_blank()) => {
            let help = "pass `--headers row` if it only sets the title apart, or `--headers none` if it is floor";
            Err(unclear(top.span, "this empty row could belong to the title, or be floor", help))
        }
        _ => Ok(sheet),
    }))
}

fn read(lines: &[Line<'_>], delimiter: u8, hints: &Hints) -> Result<Sheet, Refusal> {
    let mut sheet = Sheet::new(Form::Table(delimiter));
    let mut format = csv::ReaderBuilder::new();
    format.delimiter(delimiter).has_headers(false).flexible(true);
    for line in lines.iter().filter(|line| !line.is_blank() || line.text.contains(char::from(delimiter))) {
        if line.text.matches(char::from(delimiter)).count() > 2 * MAX_SIDE {
            return Err(too_large(line.span));
        }
        // A cell's place is only for pointing at it, so a delimiter within quotes may put it a little out.
        let mut starts = std::iter::once(0).chain(line.text.match_indices(char::from(delimiter)).map(|(at, _)| at + 1));
        let record = format.from_reader(line.text.as_bytes()).into_records().flatten().next().unwrap_or_default();
        sheet.push(line.span, record.iter().map(|cell| (line.offset(starts.next().unwrap_or(0)), unquoted(cell))))?;
    }
    trim_margins(&mut sheet);
    if hints.has_blank_floor() {
        sheet.pad(sheet.rows.iter().map(|row| row.spots.len()).max().unwrap_or(0));
    }
    Ok(sheet)
}

/// People put a blank before a quote, and programs use single ones, neither of which CSV has.
fn unquoted(cell: &str) -> &str {
    ['"', '\''].iter().find_map(|&quote| cell.trim().strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(cell)
}

/// Where floor is not an empty cell, empty rows and columns around the rest are only the spreadsheet's margins.
fn trim_margins(sheet: &mut Sheet) {
    let extent = |row: &Row| {
        Some(row.spots.iter().position(|it| !it.is_blank())?..row.spots.iter().rposition(|it| !it.is_blank())? + 1)
    };
    let extents: Vec<_> = sheet.rows.iter().map(extent).collect();
    let Some((first, last)) = extents.iter().position(Option::is_some).zip(extents.iter().rposition(Option::is_some))
    else {
        return;
    };
    let Some(columns) = extents[first].clone() else { return };
    let is_full = |row: usize| {
        extents[row].as_ref() == Some(&columns)
            && sheet.rows[row].spots[columns.clone()].iter().all(|it| !it.is_blank())
    };
    let has_margin =
        first > 0 || last + 1 < sheet.rows.len() || sheet.rows.iter().any(|row| row.spots.len() > columns.len());
    let has_other_floor = sheet.find(".").or(sheet.find("0")).is_some();
    if has_margin && has_other_floor && (first..=last).all(is_full) {
        sheet.rows.truncate(last + 1);
        sheet.rows.drain(..first);
        sheet.rows.iter_mut().for_each(|row| row.spots = row.spots[columns.clone()].to_vec());
        sheet.passed_over.push("empty margins");
    }
}
