//! Edits that change a grid's cells and thin walls. They are minimal where the change fits the layout; otherwise the
//! rows are laid out afresh, and their comments stay.

use std::collections::BTreeSet;

use super::drawing::{Drawing, Layout};
use crate::diagnostic::Edit;
use crate::model::{Cell, Grid, Pos, Side};
use crate::source::{Source, Span, is_blank};

/// New text for some cells, and thin walls to put up or take down.
#[derive(Default)]
pub struct Redrawing {
    pub cells: Vec<(Pos, String)>,
    pub sides: Vec<(Side, bool)>,
}

/// A grid's rows as the formatter lays them out, in the simplest form that holds them.
pub fn rows_of(grid: &Grid) -> Vec<String> {
    let rows = (0..grid.height()).map(|row| row * grid.width()..(row + 1) * grid.width());
    if !grid.has_thin_walls() && !grid.has_cell(|cell: Cell| cell.row().symbols.is_empty()) {
        return rows.map(|row| grid.cells()[row].iter().map(|cell| cell.symbol()).collect()).collect();
    }
    let table = rows.map(|row| row.map(|place| grid.spell(place)).collect()).collect();
    Redrawing::default().lines(table, &Drawing { thin_walls: grid.thin_walls().collect(), ..Drawing::default() })
}

impl Redrawing {
    pub fn of_drawing(&self, drawing: &Drawing, source: &Source) -> Vec<Edit> {
        let text = source.text();
        self.in_place(drawing, text).unwrap_or_else(|| {
            let height = if drawing.is_lined() { drawing.rows.len() / 2 } else { drawing.rows.len() };
            let row = |row| {
                drawing.spans_in(row, text).into_iter().map(|span| text[span].trim_matches(is_blank).into()).collect()
            };
            let lines = self.lines((0..height).map(row).collect(), drawing);
            if lines.len() == drawing.rows.len() {
                // A spaced row may start with the blanks that pad its first number.
                let indent = drawing
                    .rows
                    .iter()
                    .map(|row| source.indent_at(row.start()))
                    .min_by_key(|it| it.len())
                    .unwrap_or("");
                let whole = |row: &Span| Span::new(source.line(source.line_of(row.start())).start(), row.end());
                return drawing
                    .rows
                    .iter()
                    .zip(lines)
                    .map(|(row, line)| Edit::new(whole(row), format!("{indent}{line}")))
                    .collect();
            }
            // Each row gains a row of posts above it, and the last one below it too.
            let gap = format!("{}{}", source.line_ending(), source.indent_at(drawing.rows[0].start()));
            let whole = |row: &Span| Span::new(source.line(source.line_of(row.start())).start(), row.end());
            let rows = drawing.rows.iter().zip(lines.chunks(2));
            let rows = rows.map(|(row, pair)| {
                Edit::new(whole(row), format!("{}{}", &gap[source.line_ending().len()..], pair.join(&gap)))
            });
            let end = source.line(source.line_of(drawing.rows[height - 1].start())).end();
            rows.chain([Edit::new(Span::at(end), format!("{gap}{}", lines[2 * height]))]).collect()
        })
    }

    /// A `grid` in place of the `statement` that gives open floor of this size.
    pub fn of_size(&self, (height, width): (usize, usize), statement: Span, source: &Source) -> Vec<Edit> {
        let gap = format!("{}{}", source.line_ending(), source.indent_at(statement.start()));
        let lines = self.lines(vec![vec![".".into(); width]; height], &Drawing::default());
        let rows: String = lines.iter().map(|line| format!("{gap}  {line}")).collect();
        vec![Edit::new(statement, format!("grid {{{rows}{gap}}}"))]
    }

    fn in_place(&self, drawing: &Drawing, text: &str) -> Option<Vec<Edit>> {
        let cell = |(pos, new): &(Pos, String)| {
            let (span, length) = (drawing.span_of(*pos, text)?, new.chars().count());
            let old = text[span].chars().count();
            (length <= old).then(|| Edit::new(span, format!("{new:>old$}")))
        };
        let side = |&(side, is_there): &(Side, bool)| {
            let span = drawing.span_of_side(side, text)?;
            let mark = if !is_there {
                " "
            } else if side.is_below {
                "-"
            } else {
                "|"
            };
            Some(Edit::new(span, mark.repeat(text[span].chars().count())))
        };
        self.cells.iter().map(cell).chain(self.sides.iter().map(side)).collect()
    }

    /// The changed grid, in the simplest layout that holds it and is no simpler than `old`.
    fn lines(&self, mut table: Vec<Vec<String>>, old: &Drawing) -> Vec<String> {
        self.cells.iter().for_each(|(pos, new)| table[pos.row as usize][pos.column as usize] = new.clone());
        let mut walls: BTreeSet<Side> = old.thin_walls.iter().copied().collect();
        self.sides
            .iter()
            .for_each(|&(side, is_there)| _ = if is_there { walls.insert(side) } else { walls.remove(&side) });
        let (height, width) = (table.len(), table[0].len());
        let widest = table.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(1);
        // One column is never spaced, so only lines can hold its long numbers.
        if !old.is_lined() && walls.is_empty() && (width > 1 || widest == 1) {
            let gap = if widest > 1 || old.layout == Layout::Spaced { " " } else { "" };
            let line =
                |row: &Vec<String>| row.iter().map(|cell| format!("{cell:>widest$}")).collect::<Vec<_>>().join(gap);
            return table.iter().map(line).collect();
        }
        let bay = if (widest..).contains(&old.bay_width()) { old.bay_width() } else { widest + 2 };
        let has_wall =
            |row: usize, column: usize, is_below| walls.contains(&Side { cell: Pos::new(row, column), is_below });
        let posts = |row: usize| {
            let side = |column| if row == 0 || row == height || has_wall(row - 1, column, true) { "-" } else { " " };
            (0..width).map(|column| format!("+{}", side(column).repeat(bay))).collect::<String>() + "+"
        };
        let cells = |row: usize| {
            let side = |column| if column + 1 == width || has_wall(row, column, false) { '|' } else { ' ' };
            (0..width)
                .fold("|".to_owned(), |line, column| format!("{line}{:^bay$}{}", table[row][column], side(column)))
        };
        (0..height).flat_map(|row| [posts(row), cells(row)]).chain([posts(height)]).collect()
    }
}
