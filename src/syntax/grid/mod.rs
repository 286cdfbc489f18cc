//! Reads the rows of a grid into cells, in whichever of the three layouts they have.

mod frame;
mod lined;
mod mending;
mod reader;
mod rows;
mod strangers;
mod surplus;

use self::reader::Reader;
pub use self::surplus::remove_displaced_floor;
use super::drawing::Drawing;
use super::legend::{self, Legend};
use super::strays;
use super::tree::{Block, Value};
use crate::diagnostic::Diagnostics;
use crate::model::Cell;
use crate::source::Span;

/// Gives each of a block's grids its drawing. `unread` has the rows of each, with its place among the statements.
pub fn read_into(block: &mut Block, unread: Vec<(usize, Vec<Span>)>, text: &str, out: &mut Diagnostics) {
    if block.lacks_genre {
        return;
    }
    let legend = Legend::of(block, text, out);
    block.broken |= legend.is_unsure;
    for (place, mut rows) in unread {
        // Among clues, letters after a wall may well be a cell.
        for row in rows.iter_mut().filter(|_| !legend.has_clues()) {
            if let Some(mark) = legend::mistaken_comment(text, *row) {
                out.push(strays::comment_in_row(text, mark));
                (*row, block.broken) = (Span::new(row.start(), mark.start()).trim(text), true);
            }
        }
        let statement = &mut block.statements[place];
        let reader = Reader::new(text, &legend, statement.word, &rows, out);
        let is_lined = rows.first().is_some_and(|&first| text[first].starts_with('+'));
        let drawing = if is_lined { lined::read(rows, reader) } else { rows::read(rows, None, reader) };
        block.broken |= drawing.cells.is_none();
        if let Value::Grid(slot) = &mut statement.value {
            **slot = drawing;
        }
    }
}

/// Reads rows of basic cells that should be `width` wide. What the whole grid lacks is reported at `owner`.
pub fn read_rows(text: &str, rows: Vec<Span>, width: usize, owner: Span, out: &mut Diagnostics) -> Drawing {
    let legend = Legend::taking(Cell::BASIC);
    let reader = Reader::new(text, &legend, owner, &rows, out);
    rows::read(rows, Some(width), reader)
}
