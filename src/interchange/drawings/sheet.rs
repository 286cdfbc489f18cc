//! A text cut into cells, before anything is known of what they mean.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic};
use crate::interchange::spelling::{BLANK, normal};
use crate::interchange::{Unreadable, unclear};
use crate::model::{MAX_SIDE, Place, Pos, Side};
use crate::source::Span;
use crate::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetForm {
    Characters,
    Map,
    Pairs,
    Halves,
    Spaced,
    /// With what parts the cells.
    Table(u8),
    Ruled,
    Boxed,
    List,
    Lines,
    Underscores,
}

impl SheetForm {
    pub fn phrase(self) -> &'static str {
        match self {
            SheetForm::Characters => "a character to a cell",
            SheetForm::Map => "a Moving AI map",
            SheetForm::Pairs => "two characters to a cell",
            SheetForm::Halves => "half blocks, two rows to a line",
            SheetForm::Spaced => "cells parted by blanks",
            SheetForm::Table(b',') => "cells parted by commas",
            SheetForm::Table(b';') => "cells parted by semicolons",
            SheetForm::Table(_) => "cells parted by tabs",
            SheetForm::Ruled => "cells parted by bars",
            SheetForm::Boxed => "cells in brackets",
            SheetForm::List => "a list of lists",
            SheetForm::Lines => "walls drawn as lines",
            SheetForm::Underscores => "walls drawn as underscores and bars",
        }
    }

    pub fn is_plain(self) -> bool {
        matches!(self, SheetForm::Characters | SheetForm::Spaced)
    }

    pub fn has_thin_walls(self) -> bool {
        matches!(self, SheetForm::Lines | SheetForm::Underscores)
    }
}

/// One cell: its place among the sheet's marks, and its offset in the text.
#[derive(Clone, Copy)]
pub struct SheetCell {
    pub mark: u32,
    pub offset: u32,
}

impl SheetCell {
    pub fn is_blank(self) -> bool {
        self.mark == 0
    }
}

pub struct SheetRow {
    pub spots: Vec<SheetCell>,
    pub span: Span,
}

pub struct CellSheet {
    pub form: SheetForm,
    pub rows: Vec<SheetRow>,
    /// Each different thing that is written in a cell.
    pub marks: Vec<String>,
    numbers: FxHashMap<String, u32>,
    /// The same for the marks of one ASCII character, which spares a large drawing its hashing.
    ascii: [Option<u32>; 128],
    pub thin_walls: Vec<Side>,
    /// The cells beside which the frame of thin walls is open, in reading order.
    pub gaps: Vec<Pos>,
    /// What was set aside, such as `a header row`.
    pub passed_over: Vec<&'static str>,
}

pub fn too_large(span: Span) -> Unreadable {
    Diagnostic::new(Code::TooLarge, span, "this drawing is more than 4,096 cells a side").into()
}

impl CellSheet {
    pub fn new(form: SheetForm) -> Self {
        let (rows, marks, numbers, thin_walls, gaps, passed_over) = Default::default();
        let mut sheet = Self { form, rows, marks, numbers, ascii: [None; 128], thin_walls, gaps, passed_over };
        sheet.spot(BLANK, 0);
        sheet
    }

    #[inline]
    pub fn spot(&mut self, written: &str, offset: usize) -> SheetCell {
        let byte = if let &[byte] = written.as_bytes() { Some(usize::from(byte)) } else { None };
        let mark = byte.and_then(|byte| self.ascii[byte]).unwrap_or_else(|| self.number(&normal(written)));
        byte.into_iter().for_each(|byte| self.ascii[byte] = Some(mark));
        SheetCell { mark, offset: offset as u32 }
    }

    fn number(&mut self, mark: &str) -> u32 {
        self.find(mark).unwrap_or_else(|| {
            self.numbers.insert(mark.into(), self.marks.len() as u32);
            self.marks.push(mark.into());
            self.marks.len() as u32 - 1
        })
    }

    pub fn find(&self, mark: &str) -> Option<u32> {
        self.numbers.get(mark).copied()
    }

    pub fn mark(&self, spot: SheetCell) -> &str {
        &self.marks[spot.mark as usize]
    }

    /// Adds a row of what is written in each cell, with its offset.
    pub fn push<'a>(
        &mut self,
        span: Span,
        cells: impl IntoIterator<Item = (usize, &'a str)>,
    ) -> Result<(), Unreadable> {
        // Blanks and headers may still come off a row, so it is refused here only if it is far too long.
        let cells = cells.into_iter().take(2 * MAX_SIDE + 1);
        let spots: Vec<SheetCell> = cells.map(|(offset, written)| self.spot(written, offset)).collect();
        if spots.len() > 2 * MAX_SIDE || self.rows.len() > 2 * MAX_SIDE {
            return Err(too_large(span));
        }
        self.rows.push(SheetRow { spots, span });
        Ok(())
    }

    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, |row| row.spots.len())
    }

    pub fn at(&self, place: Place) -> SheetCell {
        self.rows[place / self.width()].spots[place % self.width()]
    }

    pub fn widest(&self) -> usize {
        self.rows.iter().map(|row| row.spots.len()).max().unwrap_or(0)
    }

    pub fn spots(&self) -> impl Iterator<Item = SheetCell> {
        self.rows.iter().flat_map(|row| &row.spots).copied()
    }

    /// Gives short rows blank cells at their ends.
    pub fn pad(&mut self, width: usize) {
        self.rows
            .iter_mut()
            .for_each(|row| row.spots.resize(width, SheetCell { mark: 0, offset: row.span.end() as u32 }));
    }

    pub fn ragged(&self, row: usize, [length, width]: [usize; 2], help: &str) -> Unreadable {
        let message = format!("this row has {}, but the drawing is {width} wide", words::count(length, "cell"));
        let label = format!("read as {}", self.form.phrase());
        Diagnostic::new(Code::RaggedRow, self.rows[row].span, message).label(label).help(help).into()
    }

    pub fn check_shape(&self) -> Result<(), Unreadable> {
        let width = words::commonest(self.rows.iter().map(|row| row.spots.len()));
        let span = self.rows.first().map_or(Span::at(0), |row| row.span);
        match self.rows.iter().position(|row| row.spots.len() != width) {
            _ if width == 0 => Err(unclear(span, "there is no drawing here", "it has no cells")),
            Some(odd) => Err(self.ragged(
                odd,
                [self.rows[odd].spots.len(), width],
                "a drawing is a rectangle, with no notes in or under it",
            )),
            None if width.max(self.rows.len()) > MAX_SIDE => Err(too_large(span)),
            None => Ok(()),
        }
    }
}
