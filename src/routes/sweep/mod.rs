//! Counts routes across an open grid by sweeping a frontier over it a cell at a time, in flat arrays.
//!
//! A frontier's value is one long number. When times matter it is a row of them, one for each tally of cells of the
//! start's colour: a route alternates colours, so that tally fixes its time.

mod ranks;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use self::ranks::{CLOSE, EMPTY, END, Frontier, OPEN, Ranks, ends, partner};
use super::terrain::{Terrain, Tile};
use crate::budget::{Budget, Stop};
use crate::grid::Pos;

const WIDEST: usize = 19;
/// One cell adds far fewer than 2^8 values together, so a value with this many clear bits cannot overflow.
const HEADROOM: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
struct Square {
    tile: Tile,
    is_start: bool,
    /// Open, and of the start's colour.
    is_light: bool,
}

/// What the place of a term in a value counts. Counting whichever has the smaller range needs the fewest terms.
#[derive(Clone, Copy, PartialEq)]
enum Tallied {
    Nothing,
    LightUsed,
    LightSkipped,
}

pub struct Sweep {
    width: usize,
    squares: Vec<Square>,
    parity: usize,
    tallied: Tallied,
    terms: usize,
}

impl Sweep {
    /// `None` if the maze is too wide both ways. All of its doors have one colour.
    pub fn new(terrain: &Terrain, times: Option<RangeInclusive<usize>>) -> Option<Self> {
        let (corner, last) = terrain.extent();
        let sides = [last.row - corner.row + 1, last.column - corner.column + 1];
        let (length, width) = (sides[0].max(sides[1]), sides[0].min(sides[1]));
        if width as usize > WIDEST {
            return None;
        }
        let lay_out = |(turned, flipped): (bool, bool)| {
            let square = |(along, across): (i64, i64)| {
                let along = if flipped { length - 1 - along } else { along };
                let (row, column) = if turned { (across, along) } else { (along, across) };
                let cell = terrain.cell_at(Pos { row: corner.row + row, column: corner.column + column });
                let tile = terrain.tiles[cell];
                Square {
                    tile,
                    is_start: cell == terrain.start,
                    is_light: tile == Tile::Open && terrain.colour(cell) == 0,
                }
            };
            (0..length).flat_map(|along| (0..width).map(move |across| (along, across))).map(square).collect::<Vec<_>>()
        };
        let ways = [(false, false), (false, true), (true, false), (true, true)].into_iter();
        let ways = ways.filter(|&(turned, _)| sides[usize::from(!turned)] == width);
        let (parity, light) = (terrain.colour(terrain.cells(Tile::Door).next()?), terrain.census()[0]);
        let (tallied, terms) =
            match times.map(|times| (times.end().div_ceil(2), light.saturating_sub(times.start().div_ceil(2)))) {
                None => (Tallied::Nothing, 1),
                Some((used, skipped)) if used < skipped => (Tallied::LightUsed, used + 1),
                Some((_, skipped)) => (Tallied::LightSkipped, skipped + 1),
            };
        ways.map(|way| Self { width: width as usize, squares: lay_out(way), parity, tallied, terms })
            .min_by_key(Self::steps)
    }

    /// An estimate of the work, from how many links cross the frontier at each cell and how many ends lie behind it.
    pub fn steps(&self) -> u64 {
        let (mut crossing, mut frontiers) = (vec![false; self.width], 0.0);
        let (mut has_start, mut has_door) = (false, false);
        for (index, square) in self.squares.iter().enumerate() {
            let is_interior = (1..self.width - 1).contains(&(index % self.width)) && index > self.width;
            (has_start, has_door) = (has_start || square.is_start, has_door || square.tile == Tile::Door);
            crossing[index % self.width] = square.tile != Tile::Shut && self.is_usable(index + self.width);
            let links = crossing.iter().filter(|&&crosses| crosses).count() as i32;
            let placings =
                [1.0, if is_interior { 3.0 } else { 2.0 }, 8.0][usize::from(has_start) + usize::from(has_door)];
            frontiers += 2.6f64.powi(links) / 2.0 * placings;
        }
        (frontiers * (4 + self.terms / 2) as f64) as u64 + (8 << (self.width + 2))
    }

    fn is_usable(&self, index: usize) -> bool {
        self.squares.get(index).is_some_and(|square| square.tile != Tile::Shut)
    }

    /// The routes of each time that the terms cover. If times do not matter, all the routes, under any time.
    pub fn count(&self, budget: &Budget) -> Result<BTreeMap<usize, BigUint>, Stop> {
        let last = self.squares.iter().rposition(|square| square.tile != Tile::Shut).unwrap_or(0);
        let has_both_ends = self.squares[..last].iter().any(|it| it.is_start)
            && self.squares[..last].iter().any(|it| it.tile == Tile::Door);
        let ranks = Ranks::new(self.width + 1, 1 + usize::from(has_both_ends));
        let _hold = budget.hold(4 * ranks.total)?;
        let mut slots = vec![0u32; ranks.total];
        let (mut old, mut new) = (Layer { frontiers: vec![0], values: vec![1], terms: 1, limbs: 1 }, Layer::default());
        let mut layers = budget.hold(0)?;
        let all_light = self.squares.iter().filter(|square| square.is_light).count();
        let (mut light, mut has_start) = (0, false);
        let mut counts = BTreeMap::<usize, BigUint>::new();
        for (index, square) in self.squares.iter().enumerate().take(last + 1) {
            let column = index % self.width;
            if column == 0 {
                old.frontiers.iter_mut().for_each(|frontier| *frontier <<= 2);
            }
            if square.tile == Tile::Shut {
                continue;
            }
            light += usize::from(square.is_light);
            old.make_headroom(&mut new, &mut layers, budget)?;
            new.reset(self.terms.min(light + 1), old.limbs);
            let step = Step {
                column,
                down: self.is_usable(index + self.width),
                right: column + 1 < self.width && self.is_usable(index + 1),
                square: *square,
                has_start,
            };
            let shifts = [Tallied::LightSkipped, Tallied::LightUsed]
                .map(|tallied| usize::from(square.is_light && self.tallied == tallied));
            for (chunk, frontiers) in old.frontiers.chunks(1024).enumerate() {
                budget.spend(frontiers.len() * (5 + old.terms * old.limbs / 2))?;
                new.reserve(2 * frontiers.len(), old.bytes(), &mut layers)?;
                for (&frontier, value) in
                    frontiers.iter().zip(old.values[chunk * 1024 * old.stride()..].chunks(old.stride()))
                {
                    let finishes = step.successors(frontier, |next, is_used| {
                        // Terms that would fall off the end belong to times that were not asked for.
                        let shift = shifts[usize::from(is_used)];
                        if shift < new.terms {
                            new.add(next, &mut slots[ranks.of(next)], value, shift);
                        }
                    });
                    for (term, limbs) in value.chunks(old.limbs).enumerate().filter(|_| finishes) {
                        let used = match self.tallied {
                            Tallied::Nothing => all_light,
                            Tallied::LightUsed => term + shifts[1],
                            Tallied::LightSkipped => light - term,
                        };
                        let is_covered =
                            if self.tallied == Tallied::LightUsed { used } else { all_light - used } < self.terms;
                        if is_covered && limbs.iter().any(|&limb| limb != 0) {
                            let bytes: Vec<u8> = limbs.iter().flat_map(|limb| limb.to_le_bytes()).collect();
                            *counts.entry(2 * used - self.parity).or_default() += BigUint::from_bytes_le(&bytes);
                        }
                    }
                }
            }
            has_start |= square.is_start;
            std::mem::swap(&mut old, &mut new);
        }
        Ok(counts)
    }
}

/// The frontier's crossing of one cell. Before, position `column` is the link from the left and the next is the link
/// from above; after, they are the links down and to the right.
struct Step {
    column: usize,
    down: bool,
    right: bool,
    square: Square,
    has_start: bool,
}

impl Step {
    /// Shows `emit` each frontier that can follow, and whether it uses the cell. Returns whether a route ends here.
    #[inline]
    fn successors(&self, frontier: Frontier, mut emit: impl FnMut(Frontier, bool)) -> bool {
        let shift = 2 * self.column;
        let (left, above, rest) = (frontier >> shift & 3, frontier >> (shift + 2) & 3, frontier & !(15 << shift));
        let mut carry_on = |symbol: u64| {
            for (is_possible, next) in [(self.down, symbol << shift), (self.right, symbol << (shift + 2))] {
                if is_possible {
                    emit(rest | next, true);
                }
            }
        };
        // The frontier in which the far end of the piece at `at` has become `symbol`.
        let relabel = |at: usize, symbol: u64| {
            let far = 2 * partner(frontier, at);
            rest & !(3 << far) | symbol << far
        };
        if self.square.is_start || self.square.tile == Tile::Door {
            let may_use = self.square.is_start || ends(frontier) == usize::from(self.has_start);
            match (left, above) {
                (EMPTY, EMPTY) => {
                    if may_use {
                        carry_on(END);
                    }
                    if !self.square.is_start {
                        emit(rest, false);
                    }
                }
                _ if !may_use => {}
                (END, EMPTY) | (EMPTY, END) => return rest == 0,
                (_, EMPTY) => emit(relabel(self.column, END), true),
                (EMPTY, _) => emit(relabel(self.column + 1, END), true),
                _ => {}
            }
            return false;
        }
        match (left, above) {
            (EMPTY, EMPTY) => {
                emit(rest, false);
                if self.down && self.right {
                    emit(rest | (OPEN | CLOSE << 2) << shift, true);
                }
            }
            (symbol, EMPTY) | (EMPTY, symbol) => carry_on(symbol),
            (END, END) => return rest == 0,
            (OPEN, CLOSE) => {}
            (CLOSE, OPEN) => emit(rest, true),
            (OPEN, OPEN) | (END, _) => emit(relabel(self.column + 1, left), true),
            _ => emit(relabel(self.column, above), true),
        }
        false
    }
}

/// The frontiers that some partial route reaches, and their values end to end.
#[derive(Default)]
struct Layer {
    frontiers: Vec<Frontier>,
    values: Vec<u64>,
    terms: usize,
    limbs: usize,
}

impl Layer {
    fn stride(&self) -> usize {
        self.terms * self.limbs
    }

    fn bytes(&self) -> usize {
        8 * (self.frontiers.capacity() + self.values.capacity())
    }

    fn reset(&mut self, terms: usize, limbs: usize) {
        self.frontiers.clear();
        self.values.clear();
        (self.terms, self.limbs) = (terms, limbs);
    }

    /// Grows by an eighth rather than doubling, since these arrays are what limits the width.
    fn reserve(&mut self, more: usize, other_bytes: usize, hold: &mut crate::budget::Hold<'_>) -> Result<(), Stop> {
        let needed = self.frontiers.len() + more;
        if needed > self.frontiers.capacity() || needed * self.stride() > self.values.capacity() {
            let room = needed + needed / 8;
            hold.grow_to(other_bytes + self.bytes().max(8 * room * (1 + self.stride())))?;
            self.frontiers.reserve_exact(room - self.frontiers.len());
            self.values.reserve_exact(room * self.stride() - self.values.len());
        }
        Ok(())
    }

    /// Gives every term another limb if any is near overflowing.
    fn make_headroom(
        &mut self,
        spare: &mut Self,
        hold: &mut crate::budget::Hold<'_>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let tops = self.values.iter().skip(self.limbs - 1).step_by(self.limbs).fold(0, |all, top| all | top);
        if tops.leading_zeros() < HEADROOM {
            spare.reset(self.terms, self.limbs + 1);
            spare.reserve(self.frontiers.len(), self.bytes(), hold)?;
            spare.frontiers.extend(&self.frontiers);
            for term in self.values.chunks(self.limbs) {
                budget.spend(self.limbs)?;
                spare.values.extend(term.iter().chain(&[0]));
            }
            std::mem::swap(self, spare);
        }
        Ok(())
    }

    /// Adds `value`, moved up by `shift` terms. `slot` is the frontier's place here, if it has one yet, or stale.
    #[inline]
    fn add(&mut self, frontier: Frontier, slot: &mut u32, value: &[u64], shift: usize) {
        let stride = self.stride();
        if self.frontiers.get(*slot as usize) != Some(&frontier) {
            *slot = self.frontiers.len() as u32;
            self.frontiers.push(frontier);
            self.values.extend(std::iter::repeat_n(0, stride));
        }
        let mut carry = false;
        for (total, &limb) in self.values[*slot as usize * stride..][shift * self.limbs..stride].iter_mut().zip(value) {
            (*total, carry) = total.carrying_add(limb, carry);
        }
    }
}
