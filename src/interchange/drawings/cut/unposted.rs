//! Lines whose frame has no posts to show how large a cell is. Each size is tried against all the walls and marks.

use super::OR_CHARACTERS;
use super::canvas::{CONTINUED, Canvas};
use super::cutter::Cutter;
use super::lattice::{Lattice, MEND};
use super::pen::Pen;
use crate::interchange::drawings::sheet::Sheet;
use crate::interchange::{Hints, Unreadable, unclear};
use crate::words;

/// The columns from one post to the next. Walls that fit a pitch also fit its half, so the usual ones go widest first.
const PITCHES_ACROSS: [usize; 11] = [6, 5, 4, 3, 2, 7, 8, 9, 10, 11, 12];
const PITCHES_DOWN: [usize; 3] = [2, 3, 4];
/// From this pitch on, blocks would not leave every mark in the middle of a cell by chance.
const TELLING_PITCH: usize = 4;

#[derive(Clone, Copy)]
struct Pitch {
    across: usize,
    down: usize,
}

pub struct Unposted<'a> {
    canvas: &'a Canvas<'a>,
    pen: Pen,
    hints: &'a Hints,
    /// The column of the frame's right side.
    right: usize,
    /// How many straight lines are inside the frame.
    inner_lines: usize,
}

impl<'a> Unposted<'a> {
    pub fn new(canvas: &'a Canvas<'a>, pen: Pen, hints: &'a Hints) -> Self {
        let bottom = canvas.height() - 1;
        let lengths = (0..=bottom).filter(|&y| Pen::is_down(canvas.at(canvas.length(y).saturating_sub(1), y)));
        let right = words::commonest(lengths.map(|y| canvas.length(y)).chain([canvas.width()])).saturating_sub(1);
        let starts_line = |&(x, y): &(usize, usize)| {
            Pen::is_across(canvas.at(x, y)) && (x == 1 || !Pen::is_across(canvas.at(x - 1, y)))
                || Pen::is_down(canvas.at(x, y)) && (y == 1 || !Pen::is_down(canvas.at(x, y - 1)))
        };
        let inner_lines = (1..bottom).flat_map(|y| (1..right).map(move |x| (x, y))).filter(starts_line).count();
        Self { canvas, pen, hints, right, inner_lines }
    }

    /// `None` unless it fits so well that it cannot be blocks, or a flag says that it is lines.
    pub fn read(&self) -> Option<Result<Sheet, Unreadable>> {
        let is_chosen = self.hints.cut.is_some() || self.hints.columns.is_some();
        if let Some((_, sheet)) = self.readings().find(|&(pitch, _)| self.is_evident(pitch)) {
            return Some(Ok(sheet));
        } else if !is_chosen || self.inner_lines == 0 && self.hints.columns.is_none() {
            return None;
        }
        let mut sheets: Vec<Sheet> = self.readings().map(|(_, sheet)| sheet).collect();
        sheets.dedup_by_key(|sheet| sheet.width());
        if sheets.len() > 1 {
            let message =
                format!("this drawing could be {} cells wide", words::list(sheets.iter().map(Sheet::width), "or"));
            return Some(Err(unclear(self.canvas.lines[0].span, message, "say which with `--columns`")));
        }
        sheets.pop().map(Ok)
    }

    /// Why it is not read as blocks either: it fits as lines too, or would but for a slip.
    pub fn doubt(&self) -> Option<Unreadable> {
        let is_telling = |pitch: Pitch| self.inner_lines * (pitch.across - 1) >= TELLING_PITCH;
        if self.inner_lines > 0 && self.readings().next().is_some() {
            let help = "pass `--cells lines` if they stand between the cells, or `--cells characters` if each of their \
                        characters is a cell";
            return Some(unclear(self.canvas.lines[0].span, "these lines could be thin walls, or blocks", help));
        }
        let bottom = self.canvas.height() - 1;
        // A drawing that has lost a line may be in step with only its bottom.
        let mut trials = self.pitches().flat_map(|pitch| [(pitch, 0), (pitch, bottom % pitch.down)]);
        trials.find_map(|(pitch, top)| {
            let is_shown = self.is_shown_by_frame(pitch);
            let slips: Vec<usize> = self.slips(pitch, top).take(2).collect();
            let is_near = slips.len() < 2 && self.inner_lines > 1 && is_telling(pitch) && bottom > pitch.down + 1;
            let is_sure = is_shown || pitch.across > 2 && self.inner_lines > TELLING_PITCH;
            let help = if is_sure { MEND.into() } else { format!("{MEND}; or {OR_CHARACTERS}") };
            let span = self.canvas.lines[slips.first().copied().unwrap_or(0)].span;
            (is_shown || is_near)
                .then(|| unclear(span, "this line does not keep to the posts that the others do", help))
        })
    }

    fn pitches(&self) -> impl Iterator<Item = Pitch> {
        let fits = |across: &usize| {
            let columns = self.right / across;
            self.right.is_multiple_of(*across) && self.hints.columns.map_or(columns > 1, |given| given == columns)
        };
        PITCHES_ACROSS.into_iter().filter(fits).flat_map(|across| PITCHES_DOWN.map(|down| Pitch { across, down }))
    }

    /// Each way to read it with no slip.
    fn readings(&self) -> impl Iterator<Item = (Pitch, Sheet)> {
        let bottom = self.canvas.height() - 1;
        let fits = move |pitch: &Pitch| {
            let fewest_rows = if self.is_shown_by_frame(*pitch) { 1 } else { 2 };
            bottom.is_multiple_of(pitch.down)
                && bottom / pitch.down >= fewest_rows
                && self.slips(*pitch, 0).next().is_none()
        };
        self.pitches().filter(fits).filter_map(move |pitch| {
            let xs = (0..=self.right).step_by(pitch.across).collect();
            let lattice = Lattice { xs, ys: (0..=bottom).step_by(pitch.down).collect() };
            Some((pitch, Cutter { canvas: self.canvas, pen: self.pen, lattice }.read().ok()?))
        })
    }

    fn is_mark(&self, character: char) -> bool {
        !self.pen.may_be_at_a_post(character) && character != CONTINUED
    }

    fn is_evident(&self, pitch: Pitch) -> bool {
        let is_middle = |at: usize, pitch: usize| (2 * (at % pitch)).abs_diff(pitch) <= 1;
        let bottom = self.canvas.height() - 1;
        let are_marks_centred = (1..bottom).all(|y| {
            let mut marks = (1..self.right).filter(|&x| self.is_mark(self.canvas.at(x, y)));
            marks.all(|x| is_middle(x, pitch.across) && is_middle(y, pitch.down))
        });
        let fewest_lines = if pitch.across < TELLING_PITCH { 2 } else { 1 };
        self.is_shown_by_frame(pitch) || pitch.across > 2 && self.inner_lines >= fewest_lines && are_marks_centred
    }

    /// Whether the top or the bottom is broken at every post and nowhere else, as `|---|---|` is.
    fn is_shown_by_frame(&self, pitch: Pitch) -> bool {
        let is_broken =
            |y: usize| (1..self.right).all(|x| Pen::is_across(self.canvas.at(x, y)) != x.is_multiple_of(pitch.across));
        self.right > pitch.across && [0, self.canvas.height() - 1].into_iter().any(is_broken)
    }

    /// The lines with a wall or a mark out of place, if the first row of posts is line `top`.
    fn slips(&self, pitch: Pitch, top: usize) -> impl Iterator<Item = usize> {
        let (canvas, bottom) = (self.canvas, self.canvas.height() - 1);
        (0..=bottom).filter(move |&y| {
            let (is_of_posts, is_inner) = (y % pitch.down == top, (1..bottom).contains(&y));
            let is_astray = |x: usize| match canvas.at(x, y) {
                it if Pen::is_across(it) => !is_of_posts,
                it if self.pen.is_line(it) => !x.is_multiple_of(pitch.across),
                it => is_inner && self.is_mark(it) && (is_of_posts || x.is_multiple_of(pitch.across)),
            };
            let is_partial = |left: usize| {
                let strokes = (left + 1..left + pitch.across).filter(|&x| Pen::is_across(canvas.at(x, y))).count();
                (1..pitch.across - 1).contains(&strokes)
            };
            canvas.length(y) > self.right + 1
                || (1..self.right).any(is_astray)
                || (0..self.right).step_by(pitch.across).any(is_partial)
        })
    }
}
