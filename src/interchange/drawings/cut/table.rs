//! Cells parted by commas, semicolons or tabs, as a spreadsheet saves them.

use crate::interchange::drawings::delimiter;
use crate::interchange::drawings::line::DrawnLine;
use crate::interchange::drawings::page::DrawingText;
use crate::interchange::drawings::sheet::{CellSheet, SheetForm, too_large};
use crate::interchange::{Hints, Unreadable, delimited, unclear};
use crate::model::MAX_SIDE;

/// `None` unless most lines have one of the three.
pub fn cut(page: &DrawingText<'_>, hints: &Hints) -> Option<Result<CellSheet, Unreadable>> {
    let delimiter = page.stated_delimiter.map(char::from).or_else(|| delimiter::of(&page.lines, hints))?;
    Some(read(&page.with_blank_rows(|line| line.text.contains(delimiter)), delimiter, hints))
}

fn read(lines: &[DrawnLine<'_>], delimiter: char, hints: &Hints) -> Result<CellSheet, Unreadable> {
    let mut sheet = CellSheet::new(SheetForm::Table(delimiter as u8));
    let is_row = |line: &&DrawnLine<'_>| !line.is_blank() || line.text.contains(delimiter) || hints.has_blank_floor();
    let lines: Vec<&DrawnLine<'_>> = lines.iter().filter(is_row).collect();
    if let Some(line) = lines.iter().find(|line| line.text.matches(delimiter).count() > 2 * MAX_SIDE) {
        return Err(too_large(line.span));
    }
    // The lines may have lost what stood before them, so they are joined again. The blank keeps an empty one.
    let text: String =
        lines.iter().flat_map(|line| [if line.is_blank() { " " } else { "" }, &line.text, "\n"]).collect();
    for (record, line) in delimited::records(&text, 0, delimiter as u8).zip(lines) {
        let Some((record, _)) = record.ok().filter(|(record, _)| !record.as_slice().contains('\n')) else {
            return Err(unclear(line.span, "a quote is not closed on this line", "a cell cannot hold a line break"));
        };
        // A cell's place is only for pointing at it, so a delimiter within quotes may put it a little out.
        let mut starts = std::iter::once(0).chain(line.text.match_indices(delimiter).map(|(at, _)| at + 1));
        let cells = record.iter().map(|cell| (line.offset(starts.next().unwrap_or(0)), delimited::unquoted(cell)));
        sheet.push(line.span, cells)?;
    }
    if hints.has_blank_floor() {
        sheet.pad(sheet.widest());
    }
    Ok(sheet)
}
