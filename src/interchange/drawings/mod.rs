//! Reads a maze that was drawn for another tool, for `import` and for a drawing pasted into a file.
//!
//! It first settles how the text is cut into cells (`page`, `cut`), and only then what the cells mean (`meaning`). A
//! cut must account for every line. Where two readings remain it refuses, and names the flag that chooses.

mod brackets;
mod cut;
mod delimiter;
mod ends;
mod fence;
mod headers;
mod line;
mod margins;
mod meaning;
mod moving_ai;
mod page;
mod prefix;
mod reading;
mod sheet;
mod size;
mod sokoban;
mod strays;
mod stretched;
#[cfg(test)]
mod tests;
mod titles;

pub(super) use self::moving_ai::{LENGTHS, POSITIONS};
pub use self::reading::Reading;
use crate::interchange::{Hints, Unreadable, unclear};
use crate::source::Span;

/// Reads the part of `text` that is `within`.
pub fn read(text: &str, within: Span, hints: &Hints) -> Result<Reading, Unreadable> {
    let page = page::DrawingText::of(text, within, hints)?;
    sokoban::refuse(&page, hints)?;
    let mut sheet = cut::cut(&page, hints)?;
    margins::settle(&mut sheet, &page, hints)?;
    if !page.has_lost_header_row {
        headers::remove(&mut sheet, hints)?;
    }
    sheet.check_shape()?;
    page.check_size(&sheet)?;
    if let Some(columns) = hints.columns.filter(|&columns| columns != sheet.width()) {
        let message = format!("read as {}, this is {} cells wide, not {columns}", sheet.form.phrase(), sheet.width());
        return Err(unclear(sheet.rows[0].span, message, "correct `--columns`, or give the form with `--cells`"));
    }
    let reading = meaning::interpret(&sheet, &page, hints)?;
    stretched::refuse(&reading.grid, &sheet, hints)?;
    Ok(reading)
}

/// Whether it is written as a list in a program.
pub fn is_list(text: &str, within: Span) -> bool {
    page::DrawingText::of(text, within, &Hints::default()).is_ok_and(|page| cut::is_list(&page.lines))
}

/// Whether it can be cut into cells, and not as a plain or spaced `.maze` grid is, whatever the cells may mean.
pub fn is_cut_otherwise(text: &str, within: Span) -> bool {
    let hints = Hints::default();
    let sheet = page::DrawingText::of(text, within, &hints).and_then(|page| cut::cut(&page, &hints));
    sheet.is_ok_and(|sheet| {
        !sheet.form.is_plain() || sheet.marks.iter().any(|mark| unicode_width::UnicodeWidthStr::width(&mark[..]) > 1)
    })
}
