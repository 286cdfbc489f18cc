//! Reads the walls and the cells of a drawing in lines, once it is known where its posts stand.

use std::ops::Range;

use super::pen::Pen;
use super::posts::Posts;
use super::ruled::once;
use super::screen::ScreenText;
use super::walls::Walls;
use crate::interchange::drawings::sheet::{CellSheet, SheetForm};
use crate::interchange::{Unreadable, unclear};
use crate::model::{Pos, Side};

/// For the help of a refusal. To read its characters as cells would give another maze, so that is not offered.
pub const MEND: &str = "walls are `-` and `|` from post to post, with nothing outside the frame; mark an end in its cell \
                        or its gap, or give its cell with `--start` or `--door`";

pub struct Cutter<'a> {
    pub screen: &'a ScreenText<'a>,
    pub pen: Pen,
    pub posts: &'a Posts,
}

/// What is written in a cell or in a gap of the frame, and its offset.
type CellText<'a> = Option<(usize, &'a str)>;

impl<'a> Cutter<'a> {
    fn misfit<T>(&self, x: usize, y: usize, message: &str) -> Result<T, Unreadable> {
        Err(unclear(self.screen.span(x, y), message, MEND))
    }

    pub fn read(&self) -> Result<CellSheet, Unreadable> {
        let Posts { xs, ys } = self.posts;
        let (height, width) = (ys.len() - 1, xs.len() - 1);
        let (mut sheet, mut walls) = (CellSheet::new(SheetForm::Lines), Walls::new(height, width));
        for y in 0..self.screen.height() {
            let is_stray_post =
                |x: &usize| ys.binary_search(&y).is_ok() && !self.pen.may_be_at_a_post(self.screen.at(*x, y));
            if self.screen.length(y) > xs[width] + 1 {
                return self.misfit(self.screen.length(y) - 1, y, "this is outside the frame");
            } else if let Some(x) = xs.iter().copied().find(is_stray_post) {
                return self.misfit(x, y, "this stands where a post should be");
            }
        }
        for row in 0..height {
            let mut cells = Vec::new();
            for column in 0..width {
                let (cell, [left, right], [top, bottom]) =
                    (Pos::new(row, column), [xs[column], xs[column + 1]], [ys[row], ys[row + 1]]);
                let mut written = self.inside(left + 1..right, top + 1..bottom)?;
                let sides = [
                    (Side { cell: cell.offset((-1, 0)), is_below: true }, row == 0, row == 0),
                    (Side { cell: cell.offset((0, -1)), is_below: false }, column == 0, column == 0),
                    (Side { cell, is_below: true }, true, row + 1 == height),
                    (Side { cell, is_below: false }, true, column + 1 == width),
                ];
                for (side, _, is_frame) in sides.into_iter().filter(|side| side.1) {
                    let (x, y) = (
                        xs[(side.cell.column + i64::from(!side.is_below)) as usize],
                        ys[(side.cell.row + i64::from(side.is_below)) as usize],
                    );
                    let (is_there, mark) =
                        if side.is_below { self.across(x..right, y)? } else { self.down(x, y..bottom)? };
                    // An end may be marked in the gap beside its cell.
                    if mark.is_some() && (!is_frame || written.is_some()) {
                        return self.misfit(
                            x + usize::from(side.is_below),
                            y + usize::from(!side.is_below),
                            "this stands where a wall or a blank should be",
                        );
                    }
                    written = written.or(mark);
                    walls.set(side, is_there);
                }
                cells.push(written.unwrap_or((self.screen.written(left..left, top + 1).0, "")));
            }
            sheet.push(self.screen.lines[ys[row]].span, cells)?;
        }
        walls.finish(&mut sheet, self.screen.lines)?;
        Ok(sheet)
    }

    /// Whether there is a wall from the post at the start of `posts` to the one at its end.
    fn across(&self, posts: Range<usize>, y: usize) -> Result<(bool, CellText<'a>), Unreadable> {
        let between = || (posts.start + 1..posts.end).map(|x| self.screen.at(x, y));
        let (drawn, open) =
            (between().filter(|&it| Pen::is_across(it)).count(), between().filter(|&it| self.pen.is_open(it)).count());
        // A wall may stop short of its posts only if the frame's walls do.
        let is_as_frame = |frame: usize| {
            between()
                .zip(posts.start + 1..)
                .all(|(it, x)| Pen::is_across(it) == Pen::is_across(self.screen.at(x, frame)))
        };
        let is_centred = between().zip(between().rev()).all(|(one, other)| one == other)
            && (open == 0 || is_as_frame(0) || is_as_frame(self.screen.height() - 1));
        match posts.len() - 1 {
            0 => self.by_arms([(posts.start, y), (posts.end, y)], Pen::RIGHT),
            length if open == length => Ok((false, None)),
            length
                if drawn + open == length
                    && is_centred
                    && Pen::is_across(self.screen.at(posts.start.midpoint(posts.end), y)) =>
            {
                Ok((true, None))
            }
            _ if between().any(|it| self.pen.is_line(it)) => {
                self.misfit(posts.start + 1, y, "this side is neither a wall nor open")
            }
            _ => Ok((false, self.inside(posts.start + 1..posts.end, y..y + 1)?)),
        }
    }

    fn down(&self, x: usize, posts: Range<usize>) -> Result<(bool, CellText<'a>), Unreadable> {
        let between = || (posts.start + 1..posts.end).map(|y| self.screen.at(x, y));
        match posts.len() - 1 {
            0 => self.by_arms([(x, posts.start), (x, posts.end)], Pen::DOWN),
            _ if between().all(Pen::is_down) => Ok((true, None)),
            _ if between().all(|it| self.pen.is_open(it)) => Ok((false, None)),
            _ if between().any(|it| self.pen.is_line(it)) => {
                self.misfit(x, posts.start + 1, "this side is neither a wall nor open")
            }
            _ => Ok((false, self.inside(x..x + 1, posts.start + 1..posts.end)?)),
        }
    }

    /// Where two posts touch, only their own arms show the wall between them.
    fn by_arms(&self, posts: [(usize, usize); 2], arm: u8) -> Result<(bool, CellText<'a>), Unreadable> {
        let [one, other] = posts.map(|(x, y)| Pen::arms(self.screen.at(x, y)));
        match [one & arm != 0, other & Pen::opposite(arm) != 0] {
            [one, other] if one == other => Ok((one, None)),
            _ => self.misfit(posts[1].0, posts[1].1, "this wall is drawn from only one of its ends"),
        }
    }

    /// The one thing that is written in a rectangle. A character that fills a cell, such as `###`, counts once.
    fn inside(&self, columns: Range<usize>, rows: Range<usize>) -> Result<CellText<'a>, Unreadable> {
        let mut found: CellText<'a> = None;
        for y in rows {
            let (offset, text) = self.screen.written(columns.clone(), y);
            let text = once(text);
            let x = columns.clone().find(|&x| self.screen.at(x, y) != ' ').unwrap_or(columns.start);
            if text.contains(|it| Pen::arms(it) != 0 || it == '+') {
                return self.misfit(x, y, "this line is not between two posts");
            } else if text.contains(' ') || !text.is_empty() && found.is_some_and(|(_, other)| other != text) {
                return self.misfit(x, y, "this cell has two things in it");
            }
            found = found.or((!text.is_empty()).then_some((offset, text)));
        }
        Ok(found)
    }
}
