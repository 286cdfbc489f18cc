//! Counts routes across an open grid by sweeping a frontier over it a cell at a time, which is the transfer-matrix
//! method, also known as frontier-based search.
//!
//! A frontier's value is one long number. When times matter it is a row of them, one for each tally of cells of the
//! start's colour: a route alternates colours, so that tally fixes its time.

mod columns;
mod half;
mod step;
mod sums;
mod table;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use self::half::EMPTY;
use self::step::CellCrossing;
use self::sums::Limb;
use self::table::FrontierMatrix;
use crate::budget::{Budget, Stop};
use crate::model::Pos;
use crate::solve::count_table;
use crate::solve::special::lattice::terrain::{Terrain, Tile};

/// The widest maze whose frontier fits two halves. Each open column nearly triples the frontiers.
const WIDEST: usize = 2 * (half::POSITIONS - 1);

#[derive(Clone, Copy, PartialEq)]
struct SweptCell {
    tile: Tile,
    is_start: bool,
    /// Whether it is open and of the start's colour.
    is_light: bool,
}

impl SweptCell {
    /// How many frontiers one can become here. A piece leaves either way, and a door may be passed by as well.
    fn most_outcomes(self) -> u128 {
        match self.tile {
            Tile::Shut => 1,
            Tile::Open => 2,
            Tile::Door => 3,
        }
    }
}

/// What the place of a term in a value counts. Counting whichever has the smaller range needs the fewest terms.
#[derive(Clone, Copy, PartialEq)]
enum Tallied {
    Nothing,
    LightUsed,
    LightSkipped,
}

/// How many open cells of the start's colour a route of this time uses.
fn light_cells(time: u64) -> usize {
    time.div_ceil(2) as usize
}

pub struct Sweep {
    width: usize,
    squares: Vec<SweptCell>,
    parity: usize,
    tallied: Tallied,
    terms: usize,
}

impl Sweep {
    /// Returns `None` if the maze is too wide both ways. All of its doors must have one colour.
    pub fn new(terrain: &Terrain, times: Option<RangeInclusive<u64>>) -> Option<Self> {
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
                SweptCell {
                    tile,
                    is_start: cell == terrain.start,
                    is_light: tile == Tile::Open && terrain.colour(cell) == 0,
                }
            };
            (0..length).flat_map(|along| (0..width).map(move |across| (along, across))).map(square).collect::<Vec<_>>()
        };
        let ways = [(false, false), (false, true), (true, false), (true, true)].into_iter();
        let ways = ways.filter(|&(turned, _)| sides[usize::from(!turned)] == width);
        let (parity, light) = (terrain.colour(terrain.cells(Tile::Door).next()?), terrain.cells_by_colour()[0]);
        let (tallied, terms) =
            match times.map(|times| (light_cells(*times.end()), light.saturating_sub(light_cells(*times.start())))) {
                None => (Tallied::Nothing, 1),
                Some((used, skipped)) if used < skipped => (Tallied::LightUsed, used + 1),
                Some((_, skipped)) => (Tallied::LightSkipped, skipped + 1),
            };
        ways.map(|way| Self { width: width as usize, squares: lay_out(way), parity, tallied, terms })
            .min_by_key(Self::steps)
    }

    /// An estimate of the work, from how many links cross the frontier at each cell and how many ends lie behind it.
    pub fn steps(&self) -> u64 {
        let (mut crossing, mut steps) = (vec![false; self.width], 0.0);
        let (mut has_start, mut has_door) = (false, false);
        for (index, square) in self.squares.iter().enumerate() {
            let is_interior = (1..self.width - 1).contains(&(index % self.width)) && index > self.width;
            (has_start, has_door) = (has_start || square.is_start, has_door || square.tile == Tile::Door);
            crossing[index % self.width] = square.tile != Tile::Shut && self.is_usable(index + self.width);
            let links = crossing.iter().filter(|&&crosses| crosses).count() as i32;
            let placings =
                [1.0, if is_interior { 3.0 } else { 2.0 }, 8.0][usize::from(has_start) + usize::from(has_door)];
            let frontiers = 2.6f64.powi(links) / 2.0 * placings;
            steps += frontiers * (1 + self.terms) as f64 / 3.0 + 100.0 * frontiers.sqrt();
        }
        steps as u64
    }

    /// The same for [`Self::longest`], whose entries are bytes.
    pub fn steps_for_longest(&self) -> u64 {
        self.steps() / 12
    }

    fn is_usable(&self, index: usize) -> bool {
        self.squares.get(index).is_some_and(|square| square.tile != Tile::Shut)
    }

    /// The routes of each time that the terms cover. If times do not matter, all the routes, under any time.
    pub fn count(&self, budget: &Budget) -> Result<BTreeMap<u64, BigUint>, Stop> {
        let mut counts = BTreeMap::new();
        // A term that falls off the end belongs to times that were not asked for.
        let shifts = [Tallied::LightSkipped, Tallied::LightUsed].map(|tallied| self.tallied == tallied);
        self.run(FrontierMatrix::new(1, self.terms, budget)?, shifts, |terms, light, is_shifted| {
            self.record(terms, light, is_shifted, &mut counts)
        })?;
        Ok(counts)
    }

    /// The time of the longest route, if that is at least `least_time`. Only each frontier's best is
    /// kept, in a byte, so this reaches wider mazes than a count does.
    pub fn longest(&self, least_time: u64, budget: &Budget) -> Result<Option<u64>, Stop> {
        let all_light = self.squares.iter().filter(|square| square.is_light).count();
        let credit = u8::try_from((all_light + 1).saturating_sub(light_cells(least_time))).map_err(|_| Stop::Memory)?;
        let mut longest = None;
        self.run(FrontierMatrix::new(credit, 1, budget)?, [true, false], |terms, light, _| {
            let used = Some(terms[0][0]).filter(|&left| left > 0).map(|left| light - usize::from(credit - left));
            longest = longest.max(used.map(|used| (2 * used - self.parity) as u64));
        })?;
        Ok(longest.filter(|&time| time >= least_time))
    }

    /// `shifts` apply to the light cells. `finish` is shown each entry of whole routes, with the light cells passed, and
    /// whether the last has still to shift it.
    fn run<L: Limb>(
        &self,
        mut table: FrontierMatrix<'_, L>,
        shifts: [bool; 2],
        mut finish: impl FnMut(Vec<Vec<L>>, usize, bool),
    ) -> Result<(), Stop> {
        let (width, middle) = (self.width, self.width / 2);
        let (mut light, mut has_start) = (0, false);
        for (index, &square) in self.squares.iter().enumerate() {
            let column = index % width;
            let spread = |cells| self.squares[index..][..cells].iter().map(|square| square.most_outcomes()).product();
            // The link between two cells of a row changes halves in the middle, and there is none at either edge.
            if column == 0 {
                table.transpose(|half| (half >> 2, EMPTY), |half, _| half << 2, spread(middle))?;
            }
            if column == middle {
                let split = |half| (half::with(half, middle, EMPTY), half::symbol(half, middle));
                table.transpose(
                    split,
                    |half, link| half::with(half, width - middle, half::mirrored(link)),
                    spread(width - middle),
                )?;
            }
            if square.tile == Tile::Shut {
                continue;
            }
            light += usize::from(square.is_light);
            let (down, right) = (self.is_usable(index + width), column + 1 < width && self.is_usable(index + 1));
            let (at, exits) =
                if column < middle { (column, [down, right]) } else { (width - 1 - column, [right, down]) };
            let shifts = shifts.map(|shifts| shifts && square.is_light);
            let step =
                CellCrossing { at, exits, is_start: square.is_start, is_door: square.tile == Tile::Door, has_start };
            table.cross(&step, shifts)?.into_iter().for_each(|terms| finish(terms, light, shifts[1]));
            has_start |= square.is_start;
        }
        Ok(())
    }

    /// Adds up routes that end at the cell which brings the light cells passed to `light`.
    fn record(&self, terms: Vec<Vec<u64>>, light: usize, is_shifted: bool, counts: &mut BTreeMap<u64, BigUint>) {
        let all_light = self.squares.iter().filter(|square| square.is_light).count();
        for (term, count) in
            terms.iter().map(|term| count_table::number(term)).enumerate().filter(|(_, count)| *count != BigUint::ZERO)
        {
            let (used, tally) = match self.tallied {
                Tallied::Nothing => (all_light, 0),
                Tallied::LightUsed => (term + usize::from(is_shifted), term + usize::from(is_shifted)),
                Tallied::LightSkipped => (light - term, all_light - light + term),
            };
            if tally < self.terms {
                *counts.entry((2 * used - self.parity) as u64).or_default() += count;
            }
        }
    }
}
