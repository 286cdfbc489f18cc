//! Backtracking on a maze of up to 64 cells, held in one machine word.

use crate::budget::{Budget, Stop};
use crate::model::Pos;
use crate::solve::special::lattice::terrain::{CellPath, Terrain, Tile};

pub struct Bitboard {
    corner: Pos,
    width: u32,
    /// The cells that have a neighbour to their left, and to their right.
    inner: [u64; 2],
    start: u64,
    open: u64,
    doors: u64,
    /// The cells of the start's colour.
    light: u64,
}

impl Bitboard {
    pub fn new(terrain: &Terrain) -> Option<Self> {
        let (corner, last) = terrain.extent();
        let (height, width) = (last.row - corner.row + 1, last.column - corner.column + 1);
        if height * width > 64 || width == 64 {
            return None;
        }
        let mut board = Self { corner, width: width as u32, inner: [0, 0], start: 0, open: 0, doors: 0, light: 0 };
        for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
            let cell = terrain.cell_at(Pos { row: corner.row + row, column: corner.column + column });
            let bit = |holds: bool| u64::from(holds) << (row * width + column);
            board.inner = [board.inner[0] | bit(column > 0), board.inner[1] | bit(column + 1 < width)];
            board.start |= bit(cell == terrain.start);
            board.open |= bit(terrain.tiles[cell] == Tile::Open);
            board.doors |= bit(terrain.tiles[cell] == Tile::Door);
            board.light |= bit(terrain.colour(cell) == 0);
        }
        Some(board)
    }

    fn shifts(&self, cells: u64) -> [u64; 4] {
        [cells << self.width, (cells & self.inner[1]) << 1, cells >> self.width, (cells & self.inner[0]) >> 1]
    }

    fn around(&self, cells: u64) -> u64 {
        self.shifts(cells).into_iter().fold(0, |all, shifted| all | shifted)
    }

    /// The cells with at least two neighbours among `cells`.
    fn between(&self, cells: u64) -> u64 {
        let [a, b, c, d] = self.shifts(cells);
        (a & b) | (c & d) | ((a | b) & (c | d))
    }

    /// A route of exactly `time` moves, which has the parity of the doors.
    pub fn find(&self, terrain: &Terrain, time: u64, budget: &Budget) -> Result<Option<CellPath>, Stop> {
        let mut trail = Vec::new();
        if !self.extend(self.start, self.open & !self.start, time as u32, &mut trail, budget)? {
            return Ok(None);
        }
        let cell = |bit: &u64| {
            let (row, column) = (bit.trailing_zeros() / self.width, bit.trailing_zeros() % self.width);
            terrain
                .cell_at(Pos { row: self.corner.row + i64::from(row), column: self.corner.column + i64::from(column) })
        };
        Ok(Some(trail.iter().rev().map(|bit| cell(bit) as u32).collect()))
    }

    /// Whether `left` moves through `free` lead from `head` to a door. On success `trail` holds them, door first.
    /// Recursion is at most 64 deep.
    fn extend(&self, head: u64, mut free: u64, left: u32, trail: &mut Vec<u64>, budget: &Budget) -> Result<bool, Stop> {
        budget.spend(16)?;
        let moves = self.around(head);
        if left <= 1 {
            let door = moves & self.doors;
            if door != 0 && left == 1 {
                trail.extend([door & door.wrapping_neg(), head]);
            }
            return Ok(!trail.is_empty());
        }
        // A route passes through a cell, so a dead end is of no use, nor is what then becomes one.
        while let through = free & self.between(free | head | self.doors)
            && through != free
        {
            free = through;
        }
        // Of the rest, only cells within `left - 1` moves of a door can be used.
        let mut near = self.around(self.doors) & free;
        for _ in 2..left {
            let wider = near | (self.around(near) & free);
            if wider == near {
                break;
            }
            near = wider;
        }
        let own_colour = if head & self.light != 0 { self.light } else { !self.light };
        if (near & !own_colour).count_ones() < left / 2 || (near & own_colour).count_ones() < (left - 1) / 2 {
            return Ok(false);
        }
        // Cells with the fewest ways on go first, which keeps the free cells in one piece.
        let (options, roomy) = (moves & near, self.between(near));
        for mut group in [options & !roomy, options & roomy] {
            while group != 0 {
                let next = group & group.wrapping_neg();
                group ^= next;
                if self.extend(next, near ^ next, left - 1, trail, budget)? {
                    trail.push(head);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
