//! The steps at which posts could stand in a drawing in lines, whether or not they are drawn.

use super::pen::Pen;
use super::screen::ScreenText;
use crate::words;

/// The columns of a drawing's posts, and their lines. There are at least two of each.
pub struct Posts {
    pub xs: Vec<usize>,
    pub ys: Vec<usize>,
}

pub struct LineDrawing<'a> {
    pub screen: &'a ScreenText<'a>,
    pub pen: Pen,
    /// The column of the frame's right side, and the line of its bottom.
    pub right: usize,
    pub bottom: usize,
    /// The column and the line of each thing that is written inside the frame.
    pub marks: Vec<[usize; 2]>,
    /// How many straight lines are inside the frame.
    pub inner_lines: usize,
}

impl<'a> LineDrawing<'a> {
    pub fn new(screen: &'a ScreenText<'a>, pen: Pen) -> Self {
        let (bottom, last) = (screen.height() - 1, |y: usize| screen.length(y).saturating_sub(1));
        let right = words::commonest(
            (0..=bottom)
                .filter(|&y| pen.is_line(screen.at(last(y), y)) && !Pen::is_across(screen.at(last(y), y)))
                .map(last)
                .chain([0]),
        );
        let right = right.max(last(0).min(last(bottom)));
        let inside = || (1..bottom).flat_map(|y| (1..right).map(move |x| [x, y]));
        let is_mark = |&[x, y]: &[usize; 2]| pen.is_mark(screen.at(x, y));
        let starts_line = |&[x, y]: &[usize; 2]| {
            Pen::is_across(screen.at(x, y)) && (x == 1 || !Pen::is_across(screen.at(x - 1, y)))
                || Pen::is_down(screen.at(x, y)) && (y == 1 || !Pen::is_down(screen.at(x, y - 1)))
        };
        let (marks, inner_lines) = (inside().filter(is_mark).collect(), inside().filter(starts_line).count());
        Self { screen, pen, right, bottom, marks, inner_lines }
    }

    /// The columns of the posts that are drawn in a line, other than at its ends.
    pub fn inner_posts(&self, y: usize) -> impl Iterator<Item = usize> {
        (1..self.right).filter(move |&x| {
            self.pen.is_post(self.screen.at(x, y))
                || Some(self.screen.at(x, y)) == self.pen.post && y.is_multiple_of(self.bottom)
        })
    }

    /// Whether the top or the bottom is broken at these steps and nowhere else, as `|---|---|` is.
    pub fn shows(&self, step: usize) -> bool {
        let is_broken = |y| (1..self.right).all(|x| Pen::is_across(self.screen.at(x, y)) != x.is_multiple_of(step));
        self.right > step && [0, self.bottom].into_iter().any(is_broken)
    }

    pub fn shows_any(&self) -> bool {
        (2..self.right).any(|step| self.right.is_multiple_of(step) && self.shows(step))
    }

    /// Whether each mark is in the middle of its cell, across (axis 0) or down (axis 1).
    pub fn is_centred(&self, axis: usize, step: usize) -> bool {
        self.marks.iter().all(|mark| (2 * (mark[axis] % step)).abs_diff(step) <= 1)
    }

    /// Whether a line has a wall or a mark out of place, if posts are so many columns apart.
    pub fn strays_across(&self, y: usize, step: usize) -> bool {
        let at = |x: usize| self.screen.at(x, y);
        let is_upright = |x: usize| self.pen.is_line(at(x)) && !Pen::is_across(at(x));
        let is_partial = |left: usize| {
            (1..step.saturating_sub(1)).contains(&(left + 1..left + step).filter(|&x| Pen::is_across(at(x))).count())
        };
        let is_inner = (1..self.bottom).contains(&y);
        self.screen.length(y) > self.right + 1
            || (1..self.right)
                .any(|x| if x.is_multiple_of(step) { is_inner && self.is_mark(x, y) } else { is_upright(x) })
            || (0..self.right).step_by(step).any(is_partial)
    }

    /// The same, given whether it is a line of posts or of cells.
    pub fn strays_down(&self, y: usize, is_of_posts: bool) -> bool {
        let is_level = |it: char| self.pen.is_line(it) && !Pen::is_down(it);
        match is_of_posts {
            true => (1..self.bottom).contains(&y) && (1..self.right).any(|x| self.is_mark(x, y)),
            false => self.screen.row(y).any(is_level),
        }
    }

    fn is_mark(&self, x: usize, y: usize) -> bool {
        self.pen.is_mark(self.screen.at(x, y))
    }
}
