//! The columns in which cells stand when blanks part them, so that a blank cell can be told from those blanks.

use super::characters::graphemes;
use super::ruled::once;
use super::screen::{CONTINUED, ScreenText};
use crate::interchange::drawings::sheet::{CellSheet, SheetForm};
use crate::interchange::{Hints, Unreadable, unclear};
use crate::words;

/// So many marks side by side are a wall, which would not have holes at even steps.
const SHORTEST_WALL: usize = 3;
/// Where one blank parts the cells, fewer marks than this could all be in even columns by chance.
const FEWEST_MARKS: usize = 8;

#[derive(Clone, Copy)]
pub struct CellSpacing<'a> {
    screen: &'a ScreenText<'a>,
    cell_width: usize,
    /// The columns from one cell to the next.
    pitch: usize,
}

impl<'a> CellSpacing<'a> {
    /// Each spacing that it may have for cells of one character, the likeliest first. There is at least one.
    pub fn all(screen: &'a ScreenText<'a>, hints: &Hints) -> Vec<Self> {
        let cell_width = 1 + usize::from((0..screen.height()).any(|y| screen.row(y).any(|it| it == CONTINUED)));
        let near: Vec<Self> = Self::nearly_kept(screen, cell_width).collect();
        let kept = || near.iter().copied().filter(|it| it.strays().is_empty());
        let given = kept().find(|it| Some(it.columns()) == hints.columns);
        // A slip halfway between two cells must not halve them all.
        let framed = near.iter().copied().find(|it| it.solid_sides() >= 2 - it.strays().len());
        match given.or(framed) {
            Some(spacing) => vec![spacing],
            None if kept().next().is_some() => kept().collect(),
            None => {
                let narrowest = Self { screen, cell_width, pitch: cell_width + 1 };
                vec![near.iter().copied().find(Self::has_wall).unwrap_or(narrowest)]
            }
        }
    }

    /// For a frame such as `## ## ##`, in which a character is repeated to fill each cell.
    pub fn of_filled_cells(screen: &'a ScreenText<'a>) -> Option<Self> {
        [0, screen.height() - 1].into_iter().find_map(|y| {
            let cell_width = screen.row(y).take_while(|&it| it == screen.at(0, y) && it != ' ').count();
            let is_framed = |it: &Self| it.solid_sides() > 0 && it.unfilled_lines() <= usize::from(screen.height() > 3);
            (cell_width > 1).then(|| Self::nearly_kept(screen, cell_width).find(is_framed)).flatten()
        })
    }

    /// Those from which at most one line strays.
    fn nearly_kept(screen: &'a ScreenText<'a>, cell_width: usize) -> impl Iterator<Item = Self> {
        let spacings = (cell_width + 1..screen.width()).map(move |pitch| Self { screen, cell_width, pitch });
        spacings.filter(|it| it.strays().len() < 2)
    }

    fn columns(&self) -> usize {
        self.screen.width().div_ceil(self.pitch)
    }

    fn cell(&self, column: usize, y: usize) -> (usize, &'a str) {
        self.screen.written(self.pitch * column..self.pitch * column + self.cell_width, y)
    }

    fn marks(&self, y: usize) -> Vec<&'a str> {
        (0..self.screen.length(y).div_ceil(self.pitch)).map(|column| self.cell(column, y).1).collect()
    }

    fn stray(&self, y: usize) -> Option<usize> {
        self.screen.row(y).enumerate().position(|(x, it)| it != ' ' && x % self.pitch >= self.cell_width)
    }

    /// Where something stands between two cells, in the first two lines that have such a thing.
    pub fn strays(&self) -> Vec<(usize, usize)> {
        (0..self.screen.height()).filter_map(|y| Some((self.stray(y)?, y))).take(2).collect()
    }

    /// How many lines have something between two cells, or two things in one.
    fn unfilled_lines(&self) -> usize {
        let is_mixed = |mark: &&str| graphemes(once(mark)).nth(1).is_some();
        (0..self.screen.height()).filter(|&y| self.stray(y).is_some() || self.marks(y).iter().any(is_mixed)).count()
    }

    /// Whether it has a wall, and too many marks for all to keep to its steps by chance.
    pub fn is_evident(&self) -> bool {
        let marks = (0..self.screen.height()).flat_map(|y| self.marks(y)).filter(|mark| !mark.is_empty());
        self.has_wall() && marks.take(FEWEST_MARKS).count() * (self.pitch - self.cell_width) >= FEWEST_MARKS
    }

    fn has_wall(&self) -> bool {
        let is_wall = |marks: &[&str]| marks.iter().all(|mark| !mark.is_empty());
        (0..self.screen.height()).any(|y| self.stray(y).is_none() && self.marks(y).windows(SHORTEST_WALL).any(is_wall))
    }

    /// How many of the top and the bottom are one mark throughout, but for a gap or an end.
    fn solid_sides(&self) -> usize {
        let is_solid = |&y: &usize| {
            let marks = self.marks(y);
            let count = |wall: &&str| marks.iter().filter(|&mark| mark == wall && !mark.is_empty()).count();
            let walls = marks.iter().take(2).map(count).max().unwrap_or(0);
            self.stray(y).is_none() && walls >= SHORTEST_WALL && walls + 1 >= marks.len()
        };
        [0, self.screen.height() - 1].iter().filter(|y| is_solid(y)).count()
    }

    pub fn refuse_choice(all: &[Self]) -> Unreadable {
        let message =
            format!("this drawing could be {} cells wide", words::list(all.iter().rev().map(Self::columns), "or"));
        unclear(all[0].screen.lines[0].span, message, "say which with `--columns`")
    }

    pub fn read(&self, hints: &Hints) -> Result<CellSheet, Unreadable> {
        let (mut sheet, width) = (CellSheet::new(SheetForm::Spaced), self.columns());
        for (y, line) in self.screen.lines.iter().enumerate() {
            // Blanks at the end of a line are cells only as far as the drawing goes.

            let drawn = self.screen.padded_length(y).div_ceil(self.pitch);
            let cells = if hints.has_blank_floor() { width } else { width.min(drawn) };
            sheet.push(line.span, (0..cells).map(|column| self.cell(column, y)).map(|(at, mark)| (at, once(mark))))?;
        }
        match sheet.rows.iter().position(|row| row.spots.len() < width) {
            Some(short) => Err(sheet.ragged(
                short,
                [sheet.rows[short].spots.len(), width],
                "if rows have lost blanks at their ends, pass `--floor ' '` to pad them",
            )),
            None => Ok(sheet),
        }
    }
}
