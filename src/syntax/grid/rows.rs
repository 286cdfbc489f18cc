//! Plain and spaced grids: a line for each row of cells.

use super::reader::Reader;
use super::surplus::remove_floor;
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::model::{Cell, MAX_SIDE};
use crate::source::{Span, is_blank};
use crate::syntax::drawing::{Drawing, Joining, Layout, items};
use crate::syntax::legend::is_invisible;
use crate::words;

/// How a row is laid out.
#[derive(Default)]
struct Shape {
    marks: usize,
    /// The characters that carry on a cell.
    further: usize,
    blanks: usize,
    /// Two cells touch somewhere.
    packed: bool,
}

impl Shape {
    fn of(row: &str, joining: Joining) -> Self {
        let (mut shape, mut previous) = (Shape::default(), ' ');
        for character in row.chars().filter(|&character| !is_invisible(character)) {
            let is_mark = !is_blank(character);
            *(if is_mark { &mut shape.marks } else { &mut shape.blanks }) += if character == '…' { 3 } else { 1 };
            if joining.joins(previous, character) {
                shape.further += 1;
            } else {
                shape.packed |= is_mark && !is_blank(previous);
            }
            previous = character;
        }
        // A row without blanks has a cell for each character, since a grid of one column is never spaced.
        shape.packed |= shape.blanks == 0 && shape.marks > 1;
        shape
    }

    fn is_spaced(&self) -> bool {
        self.blanks > 0 && !self.packed
    }

    /// How many cells it has, if blanks are none.
    fn cells(&self, spaced: bool) -> usize {
        self.marks - if spaced && self.blanks > 0 { self.further } else { 0 }
    }
}

/// Reads `rows`, as wide as `declared` or else as most of them.
pub fn read(rows: Vec<Span>, declared: Option<usize>, mut reader: Reader<'_>) -> Drawing {
    let (text, joining) = (reader.text, reader.legend.joining());
    let shapes: Vec<Shape> = rows.iter().take(MAX_SIDE).map(|&row| Shape::of(&text[row], joining)).collect();
    let spaced_rows = shapes.iter().filter(|shape| shape.is_spaced()).count();
    let spaced = spaced_rows > shapes.iter().filter(|it| it.packed).count()
        || spaced_rows > 0 && shapes.iter().all(|shape| shape.blanks > 0);
    if let Some(diagnostic) = check_size(text, &rows, &shapes, joining, spaced) {
        reader.out.push(diagnostic);
        return Drawing { rows, ..Drawing::default() };
    }
    // In a packed grid a blank most likely stands for floor, unless the row is spaced out from end to end.
    // In a spaced one, a row where some cells touch has no sure length.
    let lengths = shapes
        .iter()
        .filter(|shape| !(spaced && shape.packed && shape.blanks > 0))
        .map(|shape| shape.cells(spaced) + if spaced || shape.is_spaced() { 0 } else { shape.blanks });
    let width = declared.unwrap_or_else(|| words::commonest(lengths.filter(|&length| length > 0)));
    let model = shapes.iter().position(|shape| shape.cells(spaced) == width).map(|index| rows[index]);
    let grid = Rectangle { text, width, spaced, joining, model };
    rows.iter().zip(&shapes).for_each(|(&row, shape)| grid.row(row, shape, &mut reader));
    reader.finish(rows, width, if spaced { Layout::Spaced } else { Layout::Plain })
}

fn check_size(text: &str, rows: &[Span], shapes: &[Shape], joining: Joining, spaced: bool) -> Option<Diagnostic> {
    Some(match shapes.iter().position(|shape| shape.cells(spaced) > MAX_SIDE) {
        Some(index) => {
            let past =
                items(rows[index], text, joining.only_if(spaced)).filter(|&(_, first)| !is_blank(first)).nth(MAX_SIDE);
            too_large(past.map_or(rows[index], |(span, _)| span), Some(shapes[index].cells(spaced)))
        }
        None => too_large(*rows.get(MAX_SIDE)?, None),
    })
}

/// For a grid of this `width` or, with none, of too many rows.
pub fn too_large(span: Span, width: Option<usize>) -> Diagnostic {
    let size = match width {
        Some(width) => format!("{} wide", words::count(width, "cell")),
        None => format!("more than {} tall", words::count(MAX_SIDE, "row")),
    };
    let diagnostic = Diagnostic::new(Code::TooLarge, span, format!("this grid is {size}"));
    diagnostic.label("the limit is passed here").help("a grid has at most 4,096 cells a side")
}

/// What every row should be like.
struct Rectangle<'a> {
    text: &'a str,
    width: usize,
    spaced: bool,
    joining: Joining,
    /// A row of the right length.
    model: Option<Span>,
}

impl Rectangle<'_> {
    /// What would be the row's cells, and its blanks.
    fn items(&self, row: Span, shape: &Shape) -> impl Iterator<Item = (Span, char)> {
        items(row, self.text, self.joining.only_if(self.spaced && shape.blanks > 0))
    }

    fn row(&self, row: Span, shape: &Shape, reader: &mut Reader<'_>) {
        if !self.spaced && row.range().len() == self.width && reader.bare_row(row) {
            return;
        }
        let cells = shape.cells(self.spaced);
        let odd_spacing = if self.spaced { shape.packed } else { shape.is_spaced() } && cells == self.width;
        let blanks_are_cells = !self.spaced && !odd_spacing;
        let length = cells + if blanks_are_cells { shape.blanks } else { 0 };
        let (mut valid, mut has_bad_cell) = (0, false);
        for (span, first) in self.items(row, shape).filter(|&(_, first)| blanks_are_cells || !is_blank(first)) {
            let is_cell = reader.cell(span, first, length > self.width || is_invisible(first));
            (valid, has_bad_cell) = (valid + usize::from(is_cell), has_bad_cell || !is_cell);
        }
        if shape.marks == 0 || reader.legend.is_unsure {
            // Only invisible characters make it a row at all, or it is not known which characters are cells.
        } else if odd_spacing {
            reader.out.push_with(Code::UnknownCell, || self.odd_spacing(row, shape));
        } else if !has_bad_cell && let Some(crowd) = self.crowd(row, shape) {
            reader.lose_cells();
            reader.out.push_with(Code::UnknownCell, || {
                Diagnostic::new(Code::UnknownCell, crowd, format!("{} is not a cell", words::quote(&self.text[crowd])))
                    .label("several cells in the place of one")
                    .help("keep one of them")
            });
        } else if length != self.width && !(has_bad_cell && length > self.width && valid <= self.width) {
            if length < self.width {
                reader.lose_cells();
            }
            let wall = reader.legend.symbol(Cell::Wall).unwrap_or('#');
            reader.out.push_with(Code::RaggedRow, || self.ragged(row, shape, length, wall));
        }
        reader.sound &= !odd_spacing && length == self.width;
    }

    /// The first cells that touch, in a spaced row that would be the right length if those were one. Floor among them
    /// was only displaced, which makes a ragged row.
    fn crowd(&self, row: Span, shape: &Shape) -> Option<Span> {
        let groups = || items(row, self.text, Joining::Anything).filter(|it| !is_blank(it.1)).map(|it| it.0);
        if !self.spaced || !shape.packed || groups().count() != self.width {
            return None;
        }
        let crowd = groups().find(|&group| items(group, self.text, self.joining).nth(1).is_some());
        crowd.filter(|&crowd| !self.text[crowd].contains('.'))
    }

    fn odd_spacing(&self, row: Span, shape: &Shape) -> Diagnostic {
        let cells: Vec<&str> =
            self.items(row, shape).filter(|&(_, it)| !is_blank(it)).map(|(span, _)| &self.text[span]).collect();
        let blank = row.chars(self.text).find(|&(_, character)| is_blank(character)).map(|(span, _)| span);
        let (span, message, gap) = match blank {
            Some(blank) if !self.spaced => (blank, "this row is spaced out, but the others are not", ""),
            _ => (row, "the other rows are spaced out, but this one is not", " "),
        };
        Diagnostic::new(Code::UnknownCell, span, message)
            .help("put blanks between all the cells of a grid, or between none")
            .fix([Fix::replace(
                "Space this row like the others",
                row,
                cells.join(gap).replace('…', &["."; 3].join(gap)),
            )])
    }

    fn ragged(&self, row: Span, shape: &Shape, length: usize, wall: char) -> Diagnostic {
        let message = format!("this row has {}, but the grid is {} wide", words::count(length, "cell"), self.width);
        let mut diagnostic = Diagnostic::new(Code::RaggedRow, row, message);
        if let Some(model) = self.model {
            diagnostic = diagnostic.also(model, words::count(self.width, "cell"));
        }
        let difference = words::count(length.abs_diff(self.width), "cell");
        let indent =
            |row: Span| self.text[..row.start()].chars().rev().take_while(|it| matches!(it, ' ' | '\t')).count();
        let shaping = if self.model.is_some_and(|model| indent(model).cmp(&indent(row)) == length.cmp(&self.width)) {
            format!("; indentation makes no cells, so fill out any other shape than a rectangle with `{wall}`")
        } else {
            String::new()
        };
        if length < self.width {
            let pad = |symbol: char, name: &str| {
                let padding = format!("{}{symbol}", if self.spaced { " " } else { "" }).repeat(self.width - length);
                Fix::replace(format!("Pad the row with {name}"), Span::at(row.end()), padding)
            };
            let diagnostic =
                diagnostic.label(format!("{difference} short")).help(format!("add {difference} to it{shaping}"));
            diagnostic.fix([pad(Cell::Floor.symbol(), "floor"), pad(wall, "walls")])
        } else {
            let last = self.items(row, shape).filter(|&(_, it)| !is_blank(it)).nth(self.width.saturating_sub(1));
            let tail = last.map(|(last, _)| Span::new(last.end(), row.end()));
            let is_bare =
                |tail: &Span| tail.non_blanks(self.text).all(|(_, cell)| cell == '.' || cell == wall || cell == '#');
            let cut = tail.filter(is_bare).map(|tail| Fix::replace("Cut the row short", tail, ""));
            // In a spaced row, floor that touches another cell is what that cell was typed in place of.
            let is_touched = |floor: &Span| {
                self.text[row.start()..floor.start()].ends_with(|it| !is_blank(it))
                    || self.text[floor.end()..row.end()].starts_with(|it| !is_blank(it))
            };
            let mut floors = row.chars(self.text).filter(|&(_, cell)| self.spaced && cell == '.').map(|(span, _)| span);
            let touched = floors.find(is_touched);
            let (near, title) = match touched {
                Some(floor) => (floor.start(), "Remove the floor that was displaced"),
                None => (row.end(), "Remove the row's last floor"),
            };
            // Where all that touches is one cell, the row would be no shorter without such floor.
            let thinned = remove_floor(row, length - self.width, near, self.text)
                .filter(|_| touched.is_none() || self.joining != Joining::Anything)
                .map(|edits| Fix::new(title, edits));
            let is_all_floor = tail.is_some_and(|tail| tail.non_blanks(self.text).all(|(_, cell)| cell == '.'));
            let numbers = match self.joining.only_if(!self.spaced && shape.further > 0) {
                Joining::Nothing => "",
                Joining::Digits => "; a number of several digits needs blanks between all the cells",
                Joining::Anything => "; a cell of several characters needs blanks between all the cells",
            };
            diagnostic
                .label(format!("{difference} too long"))
                .help(format!("take {difference} out of it{numbers}{shaping}"))
                .fix(thinned.filter(|_| !is_all_floor).into_iter().chain(cut))
        }
    }
}
