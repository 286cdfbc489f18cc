//! How an analysis keeps its puzzles, in memory that is in proportion to the text.
//!
//! A short line such as `size 4096x4096` asks for millions of cells. Such a puzzle is not kept, but built again from
//! its block whenever it is needed.

use std::sync::Arc;

use super::Analysis;
use crate::budget::Budget;
use crate::diagnostic::Diagnostics;
use crate::kinds::{self, Answer, Asks, Puzzle};
use crate::syntax::{Block, Keyword};

/// A puzzle is kept if it has at most this many cells for each byte of its text.
const CELLS_PER_BYTE: usize = 16;
/// What a built puzzle takes, for each cell.
const BYTES_PER_CELL: usize = 2;

pub struct Stored {
    /// `None` if it is built on demand.
    kept: Option<Arc<dyn Puzzle>>,
    /// 0 if it has no grid.
    pub cells: usize,
}

impl Stored {
    pub fn new(puzzle: Arc<dyn Puzzle>, block: &Block) -> Self {
        let cells = puzzle.size().map_or(0, |(height, width)| height * width);
        Self { kept: (cells <= CELLS_PER_BYTE * block.span.range().len()).then_some(puzzle), cells }
    }
}

impl Analysis {
    /// `None` if it is too broken to solve, or not there. It may be vast, so hold no more than one at a time.
    pub fn puzzle(&self, place: usize) -> Option<Arc<dyn Puzzle>> {
        let kept = self.puzzles.get(place)?.as_ref()?.kept.clone();
        kept.or_else(|| kinds::lower(self.site(place), &mut Diagnostics::default()))
    }

    /// Bytes that are equal only if two puzzles must get the same answer.
    pub fn meaning(&self, place: usize) -> Option<Vec<u8>> {
        let (block, text) = (&self.tree.blocks[place], self.source.text());
        Some(match &self.puzzles[place].as_ref()?.kept {
            Some(puzzle) => puzzle.meaning(),
            None => {
                let statements =
                    block.in_force().filter(|it| it.keyword == Keyword::Allow || !it.keyword.may_stand_alone());
                let lines = statements
                    .flat_map(|it| [it.keyword.name(), &text[it.word], it.value_text(text)])
                    .chain([block.kind.name]);
                lines.collect::<Vec<_>>().join("\n").into()
            }
        })
    }

    /// `None` if it is too broken to solve.
    pub fn solve(&self, place: usize, asks: Asks, budget: &Budget) -> Option<Answer> {
        let stored = self.puzzles[place].as_ref()?;
        let bytes = if stored.kept.is_some() { 0 } else { BYTES_PER_CELL * stored.cells };
        Some(kinds::solve_built(budget, || match budget.hold(bytes) {
            Ok(_built) => self.puzzle(place).expect("it was built once").solve(asks, budget),
            Err(stop) => Answer::unknown(stop),
        }))
    }
}
