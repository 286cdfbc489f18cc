//! The evidence that a maze is a plain four-way grid, and the lattice methods' only view of the model.

use crate::model::{Cell, End, Grid, Ground, Moves, Pos, Revisit, Rules, Start, Visit};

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
pub struct Lattice<'a> {
    grid: &'a Grid,
    start: Pos,
}

impl<'a> Lattice<'a> {
    /// `None` unless these are the rules above, perhaps with `visit all`. The pattern names every field, so a new
    /// rule must be judged here.
    pub fn of(Rules { ground, start, end, moves, turns, revisit, numbers, visit, closed }: &'a Rules) -> Option<Self> {
        let (Ground::Grid(grid), Start::At(start), End::Doors(doors)) = (ground, *start, end) else { return None };
        let is_plain = (moves, turns, *revisit, numbers) == (&Moves::Sides, &None, Revisit::Nothing, &None)
            && *visit == Visit { all: visit.all, ..Visit::default() }
            && closed.is_none()
            && !grid.has_thin_walls()
            && !grid.has_cell(|cell| !cell.is_basic())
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
    pub fn full_time(self) -> usize {
        self.grid.full_time()
    }
}
