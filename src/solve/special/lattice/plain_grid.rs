//! The evidence that a maze is a plain four-way grid, and the lattice methods' only view of the model.

use crate::model::{Cell, Feature, Features, Grid, Pos, Rules};

/// What a cell is to a walker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Shut,
    Open,
    Door,
}

/// A maze in which every move takes one second and goes to any of the four neighbouring cells that is not shut.
/// A route begins at the one start, enters no cell twice, and ends at the first door that it enters.
#[derive(Clone, Copy)]
pub struct PlainGrid<'a> {
    grid: &'a Grid,
    start: Pos,
}

impl<'a> PlainGrid<'a> {
    /// `None` unless these are the rules above, perhaps with `visit all`.
    pub fn of(rules: &'a Rules) -> Option<Self> {
        let (grid, start, doors) = (rules.grid()?, rules.fixed_start()?, rules.doors());
        let is_plain = rules.keeps_to(Features::of(&[Feature::VisitAll]))
            && grid.cells()[start] == Cell::Start
            && doors.iter().all(|&door| grid.cells()[door] == Cell::Door);
        is_plain.then(|| Self { grid, start: grid.pos(start) })
    }

    #[cfg(test)]
    pub fn new(grid: &'a Grid) -> Self {
        Self { grid, start: grid.find(Cell::Start).next().unwrap() }
    }

    pub fn width(self) -> usize {
        self.grid.width()
    }

    pub fn height(self) -> usize {
        self.grid.height()
    }

    pub fn start(self) -> Pos {
        self.start
    }

    pub fn tile(self, row: usize, column: usize) -> Tile {
        match self.grid.effective(row * self.width() + column) {
            Cell::Floor | Cell::Start => Tile::Open,
            Cell::Door => Tile::Door,
            _ => Tile::Shut,
        }
    }

    /// The time of a route that visits every open cell.
    pub fn full_time(self) -> u64 {
        self.grid.full_time() as u64
    }
}
