//! Mends a row that is too long by taking floor out of it, since any other cell was put there on purpose.

use crate::diagnostic::{Edit, Fix};
use crate::source::{Span, is_blank};
use crate::syntax::drawing::Drawing;

/// Takes out so many floor cells: those that follow `near`, and then those before it. `None` if there are too few.
pub(super) fn remove_floor(row: Span, surplus: usize, near: usize, text: &str) -> Option<Vec<Edit>> {
    let floors = row.chars(text).filter(|&(_, cell)| cell == '.').map(|(span, _)| span);
    let (before, after): (Vec<Span>, Vec<Span>) = floors.partition(|floor| floor.start() < near);
    let mut chosen: Vec<Span> = after.into_iter().chain(before.into_iter().rev()).take(surplus).collect();
    chosen.sort_unstable();
    let mut edits = Vec::<Edit>::new();
    for &floor in &chosen {
        // In a spaced row, a cell that stands alone takes one of its gaps with it.
        let (left, right) = (Span::new(row.start(), floor.start()), Span::new(floor.end(), row.end()));
        let is_alone = !text[left].ends_with(|it| !is_blank(it)) && !text[right].starts_with(|it| !is_blank(it));
        let is_first = edits.last().map_or(row.start(), |edit| edit.span.end()) == floor.start();
        let span = match is_alone {
            false => floor,
            true if is_first => Span::new(floor.start(), right.trim(text).start()),
            true => Span::new(left.trim(text).end(), floor.end()),
        };
        edits.push(Edit::new(span, ""));
    }
    (chosen.len() == surplus && surplus > 0).then_some(edits)
}

/// For a row that is too long, where a cell has been typed just before `offset`.
pub fn remove_displaced_floor(drawing: &Drawing, offset: usize, text: &str) -> Option<Fix> {
    let line = drawing.rows.iter().position(|row| row.touches(offset))?;
    let (row, number) = (drawing.rows[line], drawing.row_on(line)?);
    let edits = if drawing.is_lined() {
        // Only floor that the typed cell touches is sure to be in its bay.
        let is_edge = |it: char| is_blank(it) || it == '|';
        let start = row.start() + text[row.start()..offset].trim_end_matches(|it| !is_edge(it)).len();
        let word = Span::new(start, text[offset..row.end()].find(is_edge).map_or(row.end(), |end| offset + end));
        remove_floor(word, 1, offset, text).filter(|_| word.range().len() > 1)?
    } else {
        remove_floor(row, drawing.spans_in(number, text).len().checked_sub(drawing.width)?, offset, text)?
    };
    Some(Fix::new("Remove the floor that was displaced", edits))
}
