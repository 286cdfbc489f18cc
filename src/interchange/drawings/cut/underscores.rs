//! Walls as `|` and `_`, where a cell's own line holds the wall below it.

use super::screen::ScreenText;
use super::walls::Walls;
use crate::interchange::drawings::line::DrawnLine;
use crate::interchange::drawings::sheet::{CellSheet, SheetForm};
use crate::interchange::{Hints, Unreadable, unclear};
use crate::model::{Pos, Side};
use crate::words;

/// The columns from one bar to the next, the widest first.
const PITCHES: [usize; 4] = [5, 4, 3, 2];
/// So many walls would not all keep to a wide pitch by chance, if the cells were narrower.
const TELLING_WALLS: usize = 7;
const MEND: &str = "each cell has `_` or blanks for its floor, and `|` or a blank at its side";

/// `None` unless it has a roof of underscores, and bars below that.
pub fn cut(lines: &[DrawnLine<'_>], hints: &Hints) -> Option<Result<CellSheet, Unreadable>> {
    let (roof, body) = lines.split_first()?;
    let is_roof = 3 * roof.text.matches('_').count() >= roof.trimmed().chars().count() && roof.text.contains('_');
    if !is_roof || 2 * body.iter().filter(|line| line.text.contains('|')).count() <= body.len() {
        return None;
    }
    let screen = ScreenText::new(lines);
    let columns = |pitch: &usize| (screen.width() - 1) / pitch;
    let fits = |pitch: &usize| {
        (screen.width() - 1).is_multiple_of(*pitch) && hints.columns.is_none_or(|given| given == columns(pitch))
    };
    let pitches: Vec<usize> = PITCHES.into_iter().filter(fits).collect();
    if let Some(&pitch) = pitches.iter().find(|&&pitch| is_evident(&screen, pitch)) {
        return Some(read(&screen, pitch));
    }
    let mut readings: Vec<_> = pitches.iter().map(|pitch| (columns(pitch), read(&screen, *pitch))).collect();
    readings.sort_by_key(|(_, reading)| reading.is_ok());
    let widths: Vec<usize> = readings.iter().filter(|it| it.1.is_ok()).map(|it| it.0).collect();
    Some(match readings.pop() {
        _ if widths.len() > 1 => {
            let message = format!("this drawing could be {} cells wide", words::list(widths, "or"));
            Err(unclear(roof.span, message, "say which with `--columns`"))
        }
        Some((_, reading)) => reading,
        None if hints.columns.is_some() => {
            Err(unclear(roof.span, "this drawing cannot have as many cells as `--columns` says", MEND))
        }
        None => Err(unclear(roof.span, "the bars of this drawing are not evenly spaced", MEND)),
    })
}

/// Whether the roof is broken at just this pitch, or many walls keep to it but for one slip.
fn is_evident(screen: &ScreenText<'_>, pitch: usize) -> bool {
    let last = screen.width() - 1;
    let is_roof_broken = last > pitch && (1..last).all(|x| (screen.at(x, 0) == '_') != x.is_multiple_of(pitch));
    let (mut kept, mut slips) = (0, 0);
    for y in 1..screen.height() {
        let has = |left: usize, wanted: char| (left + 1..left + pitch).any(|x| screen.at(x, y) == wanted);
        for left in (0..last).step_by(pitch) {
            slips += usize::from(has(left, '|') || has(left, '_') && has(left, ' '));
            kept += usize::from(left > 0 && (screen.at(left, y) == '|' || has(left, '_') != has(left - pitch, '_')));
        }
    }
    slips < 2 && (is_roof_broken || kept >= TELLING_WALLS * (1 + slips))
}

fn read(screen: &ScreenText<'_>, pitch: usize) -> Result<CellSheet, Unreadable> {
    let misfit = |x: usize, y: usize, message: &str| Err(unclear(screen.span(x, y), message, MEND));
    // Wide cells may be two lines tall, with underscores only in the second.
    let is_tall = pitch > 2
        && screen.height() % 2 == 1
        && screen.height() > 3
        && (1..screen.height()).step_by(2).all(|y| screen.row(y).all(|it| it != '_'));
    let tall = 1 + usize::from(is_tall);
    let (height, width) = ((screen.height() - 1) / tall, (screen.width() - 1) / pitch);
    if width == 0 {
        return misfit(0, 0, "this drawing has no room for a cell");
    }
    let (mut sheet, mut walls) = (CellSheet::new(SheetForm::Underscores), Walls::new(height, width));
    // The blank before the roof is easily lost in pasting.
    let shift = usize::from(screen.at(0, 0) == '_' && screen.length(0) + 2 <= screen.width());
    if let Some(x) = screen.row(0).position(|it| !"_ .,".contains(it)) {
        return misfit(x, 0, "this is not part of the roof");
    }
    for column in 0..width {
        let is_there = (1..pitch).any(|x| screen.at(column * pitch + x - shift, 0) == '_');
        walls.set(Side { cell: Pos { row: -1, column: column as i64 }, is_below: true }, is_there);
    }
    for row in 0..height {
        let (top, bottom) = (row * tall + 1, row * tall + tall);
        let mut cells = Vec::new();
        for column in 0..=width {
            let (x, cell) = (column * pitch, Pos::new(row, column));
            let is_barred = screen.at(x, bottom) == '|';
            if let Some(y) =
                (top..=bottom).find(|&y| !"|_ .,".contains(screen.at(x, y)) || (screen.at(x, y) == '|') != is_barred)
            {
                return misfit(x, y, "this stands where a side of a cell should be");
            }
            walls.set(Side { cell: cell.offset((0, -1)), is_below: false }, is_barred);
            if column == width {
                break;
            }
            let floor = || (x + 1..x + pitch).map(|x| screen.at(x, bottom));
            let (drawn, blank) = (floor().filter(|&it| it == '_').count(), floor().filter(|&it| it == ' ').count());
            let (offset, written) = (top..=bottom)
                .map(|y| screen.written(x + 1..x + pitch, y))
                .find(|it| it.1.contains(|it| it != '_'))
                .unwrap_or_else(|| screen.written(x + 1..x + 1, top));
            if drawn > 0 && blank > 0 || written.contains('|') {
                return misfit(x + 1, bottom, "the wall under this cell is only partly drawn");
            } else if drawn + blank == 0 && row + 1 < height {
                let help = "draw the `_` or the blank there, and give the cell's position with `--start` or `--door`";
                return Err(unclear(
                    screen.span(x + 1, bottom),
                    "this mark hides whether there is a wall under its cell",
                    help,
                ));
            }
            walls.set(Side { cell, is_below: true }, blank == 0);
            cells.push((offset, written.trim_matches('_')));
        }
        sheet.push(screen.lines[top].span, cells)?;
    }
    walls.finish(&mut sheet, screen.lines)?;
    Ok(sheet)
}
