//! The sides of a drawing in lines: its thin walls, and the gaps in its frame.

use crate::interchange::drawings::line::DrawnLine;
use crate::interchange::drawings::sheet::CellSheet;
use crate::interchange::{Unreadable, unclear};
use crate::model::{Pos, Side};

pub struct Walls {
    height: i64,
    width: i64,
    inner: Vec<Side>,
    gaps: Vec<Pos>,
}

impl Walls {
    pub fn new(height: usize, width: usize) -> Self {
        Self { height: height as i64, width: width as i64, inner: Vec::new(), gaps: Vec::new() }
    }

    /// One of the side's two cells may be outside.
    pub fn set(&mut self, side: Side, is_there: bool) {
        let is_inside = |pos: &Pos| (0..self.height).contains(&pos.row) && (0..self.width).contains(&pos.column);
        match side.cells().map(|cell| Some(cell).filter(is_inside)) {
            [Some(_), Some(_)] => self.inner.extend(is_there.then_some(side)),
            [one, other] => self.gaps.extend(one.or(other).filter(|_| !is_there)),
        }
    }

    pub fn finish(mut self, sheet: &mut CellSheet, lines: &[DrawnLine<'_>]) -> Result<(), Unreadable> {
        // A drawing that has lost its last lines has no bottom.
        if self.gaps.len() as i64 > (self.height + self.width) / 2 + 2 {
            let span = lines[lines.len() - 1].span;
            return Err(unclear(
                span,
                "much of this drawing's frame is missing",
                "it may be cut short; a frame has only a few gaps",
            ));
        }
        self.gaps.sort_unstable();
        (sheet.thin_walls, sheet.gaps) = (self.inner, self.gaps);
        Ok(())
    }
}
