//! What is left to decide on a board, once the given knights stand on it.

use crate::budget::{Budget, Stop};
use crate::graph::{Adjacency, uniform_flood};
use crate::model::Pos;

/// A cell's index in a board's arrays, or its *spot*. They have a margin, so a leap is one addition and never leaves
/// them.
pub type CellIndex = usize;

/// The arrays' length is a multiple of this, so that sums can take so many cells at once.
pub const LANES: usize = 8;

#[derive(Clone)]
pub struct PaddedBoard {
    corner: Pos,
    height: usize,
    width: usize,
    /// It is odd, so that a spot's parity is its colour.
    stride: usize,
    /// A knight may be put here.
    pub is_free: Vec<bool>,
    /// It must still get a knight, or be attacked. Each such cell is in reach of a free one.
    pub is_needed: Vec<bool>,
    pub keeps_apart: bool,
}

impl PaddedBoard {
    /// With no cell free or needed.
    pub fn blank(corner: Pos, (height, width): (usize, usize), keeps_apart: bool) -> Self {
        let stride = (width + 2) | 1;
        let none = vec![false; ((height + 4) * stride + 4).next_multiple_of(LANES)];
        Self { corner, height, width, stride, is_free: none.clone(), is_needed: none, keeps_apart }
    }

    pub fn len(&self) -> usize {
        self.is_free.len()
    }

    /// The spots before the first cell. There are at least as many after the last.
    pub fn margin(&self) -> usize {
        2 * self.stride + 2
    }

    pub fn spot(&self, pos: Pos) -> CellIndex {
        self.margin() + (pos.row - self.corner.row) as usize * self.stride + (pos.column - self.corner.column) as usize
    }

    pub fn pos(&self, spot: CellIndex) -> Pos {
        let index = spot - self.margin();
        self.corner.offset(((index / self.stride) as i64, (index % self.stride) as i64))
    }

    pub fn positions(&self, spots: impl IntoIterator<Item = CellIndex>) -> Vec<Pos> {
        spots.into_iter().map(|spot| self.pos(spot)).collect()
    }

    /// In ascending order.
    #[inline]
    pub fn attacks(&self, spot: CellIndex) -> [CellIndex; 8] {
        let (up, down, row) = (spot - self.stride, spot + self.stride, self.stride);
        [up - row - 1, up - row + 1, up - 2, up + 2, down - 2, down + 2, down + row - 1, down + row + 1]
    }

    /// The cells that a knight here covers, which are also those from which this one can be covered.
    #[inline]
    pub fn reach(&self, spot: CellIndex) -> [CellIndex; 9] {
        let [a, b, c, d, e, f, g, h] = self.attacks(spot);
        [spot, a, b, c, d, e, f, g, h]
    }

    pub fn free(&self) -> impl Iterator<Item = CellIndex> {
        (0..self.len()).filter(|&spot| self.is_free[spot])
    }

    pub fn needed(&self) -> impl Iterator<Item = CellIndex> {
        (0..self.len()).filter(|&spot| self.is_needed[spot])
    }

    pub fn free_among<const N: usize>(&self, spots: [CellIndex; N]) -> impl Iterator<Item = CellIndex> {
        spots.into_iter().filter(|&spot| self.is_free[spot])
    }

    pub fn place(&mut self, knight: CellIndex) {
        for spot in self.reach(knight) {
            self.is_needed[spot] = false;
            self.is_free[spot] &= spot != knight && !self.keeps_apart;
        }
    }

    /// Whether a knight at `from` would matter to the cell `to`, which it attacks.
    fn bears_on(&self, from: CellIndex, to: CellIndex) -> bool {
        self.is_free[from] && (self.is_needed[to] || self.keeps_apart && self.is_free[to])
    }

    /// The cells that are free or needed, grouped so that no rule joins one group to another.
    pub fn parts(&self, budget: &Budget) -> Result<Adjacency, Stop> {
        let (mut is_seen, mut part, mut parts) = (vec![false; self.len()], Vec::new(), Adjacency::default());
        for first in (0..self.len()).filter(|&spot| self.is_free[spot] || self.is_needed[spot]) {
            if std::mem::replace(&mut is_seen[first], true) {
                continue;
            }
            part.push(first as u32);
            uniform_flood(&mut part, budget, 10, |spot: u32, part| {
                let is_joined = |other: CellIndex| {
                    self.bears_on(spot as CellIndex, other) || self.bears_on(other, spot as CellIndex)
                };
                for other in self.attacks(spot as CellIndex) {
                    if !is_seen[other] && is_joined(other) {
                        is_seen[other] = true;
                        part.push(other as u32);
                    }
                }
            })?;
            parts.push(part.drain(..));
        }
        Ok(parts)
    }

    /// The top left corner and the size of the least rectangle around these spots.
    pub fn bounds(&self, spots: &[u32]) -> (Pos, (usize, usize)) {
        let (mut first, mut last) = (self.corner.offset((self.height as i64, self.width as i64)), self.corner);
        for Pos { row, column } in spots.iter().map(|&spot| self.pos(spot as CellIndex)) {
            first = Pos { row: first.row.min(row), column: first.column.min(column) };
            last = Pos { row: last.row.max(row), column: last.column.max(column) };
        }
        (first, ((last.row - first.row + 1) as usize, (last.column - first.column + 1) as usize))
    }

    /// One of its parts, as a board of its own.
    pub fn cut_out(&self, spots: &[u32], budget: &Budget) -> Result<Self, Stop> {
        let (corner, size) = self.bounds(spots);
        budget.spend(50 + 10 * spots.len() + size.0 * size.1 / 8)?;
        let mut part = Self::blank(corner, size, self.keeps_apart);
        for spot in spots.iter().map(|&spot| spot as CellIndex) {
            let own = part.spot(self.pos(spot));
            (part.is_free[own], part.is_needed[own]) = (self.is_free[spot], self.is_needed[spot]);
        }
        Ok(part)
    }

    /// Knights that leave each other alone and cover all that is needed, taken in order from `first` on. It suits
    /// only a board whose needed cells are all free.
    pub fn fill(&self, first: CellIndex, budget: &Budget) -> Result<Vec<CellIndex>, Stop> {
        let (mut rest, mut knights) = (self.clone(), Vec::new());
        for spot in (first..self.len()).chain(0..first) {
            budget.spend(2)?;
            if rest.is_needed[spot] || self.keeps_apart && rest.is_free[spot] {
                rest.place(spot);
                knights.push(spot);
            }
        }
        Ok(knights)
    }
}
