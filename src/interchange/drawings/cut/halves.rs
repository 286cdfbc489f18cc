//! Half blocks, where each of `█`, `▀`, `▄` and a blank is two cells, one above the other.

use super::characters;
use crate::interchange::drawings::line::DrawnLine;
use crate::interchange::drawings::sheet::{CellSheet, SheetForm, SheetRow};
use crate::interchange::spelling::BLANK;
use crate::interchange::{Hints, Unreadable, unclear};
use crate::source::is_blank;

const FULL: &str = "█";
const HALVES: &str = "█▀▄";
/// These also split a character from side to side.
const QUARTERS: &str = "▌▐▖▗▘▙▚▛▜▝▞▟";

/// `None` unless it has several kinds of block, since one kind alone is a mark like any other.
pub fn cut(lines: &[DrawnLine<'_>], hints: &Hints) -> Option<Result<CellSheet, Unreadable>> {
    let is_wall = |block: char| !hints.written_ends().any(|end| end.contains(block));
    let is_drawn =
        |&block: &char| is_wall(block) && lines.iter().any(|it| !it.text.is_ascii() && it.text.contains(block));
    HALVES.chars().chain(QUARTERS.chars()).filter(is_drawn).nth(1)?;
    Some(check_characters(lines).and_then(|()| read(lines, hints)))
}

fn check_characters(lines: &[DrawnLine<'_>]) -> Result<(), Unreadable> {
    for line in lines {
        if let Some((at, odd)) = line.text.char_indices().find(|&(_, it)| !HALVES.contains(it) && !is_blank(it)) {
            let (message, help) = match QUARTERS.contains(odd) {
                true => (
                    "blocks that are split from side to side are not read",
                    "draw it with `█`, `▀` and `▄`, or with a character to a cell",
                ),
                false => (
                    "among half blocks each character is two cells, so this could be in either",
                    "make it a blank; give an end's cell as `--start ROW,COLUMN` or `--door ROW,COLUMN`, with two rows to a line",
                ),
            };
            return Err(unclear(line.part(at..at + odd.len_utf8()), message, help));
        }
    }
    Ok(())
}

fn read(lines: &[DrawnLine<'_>], hints: &Hints) -> Result<CellSheet, Unreadable> {
    let whole = characters::cut(lines, SheetForm::Halves, hints)?;
    let mut sheet = CellSheet::new(SheetForm::Halves);
    for row in &whole.rows {
        for half in ["▀", "▄"] {
            let mark = |written: &str| if written == FULL || written == half { FULL } else { BLANK };
            sheet.push(row.span, row.spots.iter().map(|&spot| (spot.offset as usize, mark(whole.mark(spot)))))?;
        }
    }
    let last = sheet.rows.len() - 1;
    let has_spare_bottom = is_spare(&sheet.rows[last], &sheet.rows[last - 1], hints)?;
    let has_spare_top = is_spare(&sheet.rows[0], &sheet.rows[1], hints)?;
    sheet.rows.truncate(last + usize::from(!has_spare_bottom));
    sheet.rows.drain(..usize::from(has_spare_top));
    sheet.passed_over.extend((has_spare_top || has_spare_bottom).then_some("the half line outside the frame"));
    Ok(sheet)
}

/// An odd number of rows leaves half a line over. As floor, it would join the gaps in the frame from outside.
fn is_spare(outer: &SheetRow, inner: &SheetRow, hints: &Hints) -> Result<bool, Unreadable> {
    let blocks = |row: &SheetRow| row.spots.iter().filter(|spot| !spot.is_blank()).count();
    let is_frame = 2 * blocks(inner) > inner.spots.len();
    match blocks(outer) {
        0 if is_frame => Ok(true),
        0 if !hints.has_blank_floor() => {
            let help = "fill it with blocks if it is padding, or pass `--floor ' '` if it is floor";
            Err(unclear(outer.span, "the empty half of this line could be padding or floor", help))
        }
        1 if is_frame && blocks(inner) > 4 => {
            Err(unclear(outer.span, "one block of this line sticks out of the frame", "draw it as its neighbours are"))
        }
        _ => Ok(false),
    }
}
