//! How the cells of a sheet lie to each other, with cells and directions as the numbers that rules work on.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::sheet::{COMPASS, Offset, Sheet};
use super::vocabulary::Word;
use crate::budget::{Budget, Stop};
use crate::graph::fewest_moves;

pub const NO_DIRECTION: i64 = 4;
pub const NOWHERE: i64 = -1;
pub const FAR: u32 = 1_000_000_000;
/// Tables of distances are remembered up to so many entries in all, and always the last.
const MOST_DISTANCES: usize = 1 << 21;

/// Cells or directions, ascending.
pub type Set = Rc<[i64]>;

/// For each cell, the fewest open steps to some others.
pub type DistanceTable = Rc<Vec<u32>>;

/// A sheet's geometry, for cells that may be `nowhere`. It remembers what is slow to work out.
pub struct Plane<'a> {
    pub sheet: &'a dyn Sheet,
    height: i64,
    width: i64,
    cells: Option<Set>,
    regions: FxHashMap<usize, Set>,
    marked: FxHashMap<usize, Set>,
    exits: OnceCell<Rc<[u8]>>,
    distances: FxHashMap<Set, DistanceTable>,
    /// Of those, the last that was asked for.
    last_distances: Option<(Set, DistanceTable)>,
}

impl<'a> Plane<'a> {
    /// For its tables.
    pub const BYTES_FOR_A_CELL: usize = 32;

    pub fn new(sheet: &'a dyn Sheet) -> Self {
        let (height, width) = sheet.size();
        Self {
            sheet,
            height: height as i64,
            width: width as i64,
            cells: None,
            regions: FxHashMap::default(),
            marked: FxHashMap::default(),
            exits: OnceCell::new(),
            distances: FxHashMap::default(),
            last_distances: None,
        }
    }

    pub fn area(&self) -> usize {
        (self.height * self.width) as usize
    }

    pub fn at(&self, row: i64, column: i64) -> i64 {
        let is_on_grid = (0..self.height).contains(&row) && (0..self.width).contains(&column);
        if is_on_grid { row * self.width + column } else { NOWHERE }
    }

    pub fn position(&self, cell: i64) -> (i64, i64) {
        // A grid's cells are few enough for the quicker, narrow division.
        let row = i64::from(cell as u32 / self.width as u32);
        if cell == NOWHERE { (-1, -1) } else { (row, cell - row * self.width) }
    }

    fn offset(&self, cell: i64, (down, right): Offset) -> i64 {
        let (row, column) = self.position(cell);
        if cell == NOWHERE { NOWHERE } else { self.at(row + down, column + right) }
    }

    pub fn next(&self, cell: i64, direction: i64) -> i64 {
        COMPASS.get(direction as usize).map_or(cell, |&offset| self.offset(cell, offset))
    }

    /// The cell and the other that is next to it that way, if both are on the grid.
    pub fn pair(&self, cell: i64, direction: i64) -> Option<[usize; 2]> {
        let next = self.next(cell, direction);
        (next != NOWHERE && next != cell).then_some([cell as usize, next as usize])
    }

    /// Each pair along a straight line, the nearest first.
    pub fn pairs_along(&self, cell: i64, direction: i64) -> impl Iterator<Item = [usize; 2]> {
        std::iter::successors(self.pair(cell, direction), move |&[_, next]| self.pair(next as i64, direction))
    }

    /// See [`Sheet::exits`].
    pub fn exits(&self) -> &Rc<[u8]> {
        self.exits.get_or_init(|| self.sheet.exits().into())
    }

    /// What a step in each direction adds to a cell's number.
    pub fn strides(&self) -> [i64; 4] {
        COMPASS.map(|(down, right)| down * self.width + right)
    }

    pub fn is_open(&self, cell: i64, direction: i64) -> bool {
        self.exits().get(cell as usize).is_some_and(|exits| exits >> direction & 1 == 1)
    }

    pub fn marked(&mut self, mark: usize, budget: &Budget) -> Result<Set, Stop> {
        if !self.marked.contains_key(&mark) {
            budget.spend(self.area() / 16)?;
            self.marked.insert(mark, self.sheet.cells_with(mark).into_iter().map(|cell| cell as i64).collect());
        }
        Ok(self.marked[&mark].clone())
    }

    /// Ascending.
    pub fn near(&self, cell: i64, takes_corners: bool) -> impl Iterator<Item = i64> {
        const RING: [Offset; 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
        let offsets = RING.into_iter().filter(move |&(down, right)| takes_corners || down * right == 0);
        offsets.map(move |offset| self.offset(cell, offset)).filter(|&near| near != NOWHERE)
    }

    pub fn cells(&mut self) -> Set {
        self.cells.get_or_insert_with(|| (0..self.height * self.width).collect()).clone()
    }

    pub fn region(&mut self, cell: i64) -> Set {
        if self.regions.is_empty() {
            let mut members = FxHashMap::<usize, Vec<i64>>::default();
            (0..self.area()).for_each(|cell| members.entry(self.sheet.region(cell)).or_default().push(cell as i64));
            self.regions = members.into_iter().map(|(first, cells)| (first, cells.into())).collect();
        }
        if cell == NOWHERE { Set::default() } else { self.regions[&self.sheet.region(cell as usize)].clone() }
    }

    pub fn distance(&mut self, cell: i64, sources: &Set, budget: &Budget) -> Result<i64, Stop> {
        Ok(distance_in(&self.distances(sources, budget)?, cell))
    }

    /// The fewest open steps between each cell and one of `sources`.
    pub fn distances(&mut self, sources: &Set, budget: &Budget) -> Result<DistanceTable, Stop> {
        if let Some((_, distances)) = self.last_distances.as_ref().filter(|(known, _)| known == sources) {
            return Ok(distances.clone());
        }
        budget.spend(sources.len())?;
        if !self.distances.contains_key(sources) {
            let floors =
                sources.iter().filter_map(|&cell| usize::try_from(cell).ok()).filter(|&it| !self.sheet.is_wall(it));
            let (exits, strides) = (self.exits(), self.strides());
            // A way that is shut leads back to the cell itself, which saves a branch that could not be predicted.
            let open = |from: usize| {
                [0, 1, 2, 3].map(|way| (from as i64 + strides[way] * i64::from(exits[from] >> way & 1)) as usize)
            };
            budget.spend(self.area() / 4)?;
            let distances = fewest_moves(self.area(), floors, budget, |_| 3, open)?;
            if self.distances.len() * (self.area() + 2 * sources.len()) > MOST_DISTANCES {
                self.distances.clear();
            }
            self.distances.insert(sources.clone(), distances.into());
        }
        Ok(self.last_distances.insert((sources.clone(), self.distances[sources].clone())).1.clone())
    }
}

/// A cell's entry in one of [`Plane::distances`], as the value of `distance`.
#[inline]
pub fn distance_in(distances: &[u32], cell: i64) -> i64 {
    distances.get(cell as usize).map_or(FAR, |&moves| moves.min(FAR)).into()
}

/// The direction that `back`, `left` or `right` makes of another.
#[inline]
pub fn turned(word: Word, direction: i64) -> i64 {
    let quarters = match word {
        Word::ToRight => 1,
        Word::Back => 2,
        _ => 3,
    };
    if direction == NO_DIRECTION { NO_DIRECTION } else { (direction + quarters) % 4 }
}
