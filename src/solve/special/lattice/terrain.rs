//! A lattice as its methods see it: a walled border, one index a cell, and only the cells that a route can use.

use std::collections::VecDeque;

pub use super::plain_grid::Tile;

use super::plain_grid::PlainGrid;
use crate::budget::{Budget, Stop};
use crate::graph::{DepthFirstTree, uniform_flood};
use crate::model::{Direction, Pos};

/// The cells of a route, from the start to a door.
pub type CellPath = Vec<u32>;

/// The seconds that a route takes.
pub fn time_of(path: &[u32]) -> u64 {
    path.len() as u64 - 1
}

/// Every move changes colour, so the times of routes to doors of one colour go in steps of two.
pub const TIME_STRIDE: u64 = 2;

/// The distance to a cell that cannot be reached. It also stands for no cell at all.
pub const FAR: u32 = u32::MAX;

/// A judge has thousands of small mazes, for which a list of this length never has to grow.
const FIRST_ROOM: usize = 48;

#[derive(Clone, Debug)]
pub struct Terrain {
    /// What a move down adds to an index. It is odd, so that an index's parity is its chessboard colour.
    pub row_step: usize,
    pub tiles: Vec<Tile>,
    pub start: usize,
}

impl Terrain {
    pub fn new(lattice: PlainGrid<'_>) -> Self {
        let (width, row_step, start) = (lattice.width(), (lattice.width() + 1) | 1, lattice.start());
        let mut tiles = vec![Tile::Shut; (lattice.height() + 2) * row_step];
        for (row, line) in tiles.chunks_mut(row_step).skip(1).take(lattice.height()).enumerate() {
            for (column, tile) in line[..width].iter_mut().enumerate() {
                *tile = lattice.tile(row, column);
            }
        }
        Self { row_step, tiles, start: (start.row as usize + 1) * row_step + start.column as usize }
    }

    pub fn pos(&self, cell: usize) -> Pos {
        Pos::new(cell / self.row_step - 1, cell % self.row_step)
    }

    /// The cells below, to the right, above and to the left. Opposite sides are two apart.
    pub fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell + self.row_step, cell + 1, cell - self.row_step, cell - 1]
    }

    pub fn cells(&self, wanted: Tile) -> impl Iterator<Item = usize> {
        self.tiles.iter().enumerate().filter(move |&(_, &tile)| tile == wanted).map(|(cell, _)| cell)
    }

    /// The start's colour is 0, so this is also the parity of any time at which a route is here.
    pub fn colour(&self, cell: usize) -> usize {
        (cell ^ self.start) & 1
    }

    /// How many open cells have each colour.
    pub fn cells_by_colour(&self) -> [usize; 2] {
        let mut counts = [0, 0];
        for (cell, &tile) in self.tiles.iter().enumerate() {
            counts[self.colour(cell)] += usize::from(tile == Tile::Open);
        }
        counts
    }

    /// The least top left and bottom right positions that hold every usable cell.
    pub fn extent(&self) -> (Pos, Pos) {
        let (mut least, mut most) = (self.pos(self.start), self.pos(self.start));
        for (row, line) in self.tiles.chunks(self.row_step).skip(1).enumerate() {
            let usable = |&tile: &Tile| tile != Tile::Shut;
            if let Some((first, last)) = line.iter().position(usable).zip(line.iter().rposition(usable)) {
                least = Pos { row: least.row.min(row as i64), column: least.column.min(first as i64) };
                most = Pos { row: most.row.max(row as i64), column: most.column.max(last as i64) };
            }
        }
        (least, most)
    }

    pub fn cell_at(&self, pos: Pos) -> usize {
        (pos.row as usize + 1) * self.row_step + pos.column as usize
    }

    pub fn route(&self, path: &[u32]) -> Vec<Direction> {
        let direction = |step: &[u32]| match (step[1] as usize, self.neighbours(step[0] as usize)) {
            (to, [down, ..]) if to == down => Direction::Down,
            (to, [_, right, ..]) if to == right => Direction::Right,
            (to, [.., up, _]) if to == up => Direction::Up,
            (to, [.., left]) if to == left => Direction::Left,
            _ => panic!("a path moves a cell at a time"),
        };
        path.windows(2).map(direction).collect()
    }

    pub fn path(&self, route: &[Direction]) -> CellPath {
        self.pos(self.start).trail(route).map(|pos| self.cell_at(pos) as u32).collect()
    }

    /// The moves from the nearest of `sources` to each cell, by breadth-first search.
    /// Doors are reached but not passed.
    pub fn distances(&self, sources: impl Iterator<Item = usize>, budget: &Budget) -> Result<Vec<u32>, Stop> {
        let mut distances = vec![FAR; self.tiles.len()];
        let mut queue = VecDeque::with_capacity(FIRST_ROOM);
        queue.extend(sources.map(|cell| cell as u32));
        queue.iter().for_each(|&cell| distances[cell as usize] = 0);
        uniform_flood(&mut queue, budget, 3, |cell: u32, queue| {
            for next in self.neighbours(cell as usize) {
                if self.tiles[next] != Tile::Shut && distances[next] == FAR {
                    distances[next] = distances[cell as usize] + 1;
                    if self.tiles[next] == Tile::Open {
                        queue.push_back(next as u32);
                    }
                }
            }
        })?;
        Ok(distances)
    }

    pub fn distances_to_door(&self, budget: &Budget) -> Result<Vec<u32>, Stop> {
        self.distances(self.cells(Tile::Door), budget)
    }

    pub fn shortest(&self, budget: &Budget) -> Result<Option<CellPath>, Stop> {
        let _hold = budget.hold(self.tiles.len() * 4)?;
        let distances = self.distances_to_door(budget)?;
        let closer = |&cell: &usize| {
            let left = distances[cell].checked_sub(1)?;
            self.neighbours(cell).into_iter().find(|&next| distances[next] == left)
        };
        let path = std::iter::successors(Some(self.start), closer).map(|cell| cell as u32);
        Ok((distances[self.start] != FAR).then(|| {
            let mut cells = Vec::with_capacity(distances[self.start] as usize + 1);
            cells.extend(path);
            cells
        }))
    }

    /// A copy with only the doors at which a route arrives after a time of this parity.
    pub fn with_doors_of(&self, parity: usize) -> Self {
        let kept = |(cell, &tile): (usize, &Tile)| {
            if (tile == Tile::Door) & (self.colour(cell) != parity) { Tile::Shut } else { tile }
        };
        Self { tiles: self.tiles.iter().enumerate().map(kept).collect(), ..*self }
    }

    /// A copy without the cells that are too far out of the way for a route of `time`.
    pub fn within(&self, time: u64, budget: &Budget) -> Result<Self, Stop> {
        let _hold = budget.hold(self.tiles.len() * 9)?;
        let (there, back) = (self.distances([self.start].into_iter(), budget)?, self.distances_to_door(budget)?);
        let mut near = self.clone();
        self.cells(Tile::Open)
            .filter(|&cell| u64::from(there[cell]) + u64::from(back[cell]) > time)
            .for_each(|cell| near.tiles[cell] = Tile::Shut);
        Ok(near)
    }

    /// Fails unless there is memory left for the methods that work cell by cell. What is kept between turns, and can
    /// be done without, must not crowd those out.
    pub fn check_room(&self, budget: &Budget) -> Result<(), Stop> {
        budget.hold(self.tiles.len() * 48).map(drop)
    }

    /// Whether much of it is rooms or open ground, as opposed to corridors.
    pub fn is_roomy(&self) -> bool {
        let is_square = |&cell: &usize| {
            [1, self.row_step, self.row_step + 1].iter().all(|step| self.tiles.get(cell + step) == Some(&Tile::Open))
        };
        8 * self.cells(Tile::Open).filter(is_square).count() > self.cells(Tile::Open).count()
    }

    /// Keeps only the cells that lie on some route, by Tarjan's method for biconnected components.
    ///
    /// Join every door to the start by an imaginary edge: a cell is on a route exactly when it is on a cycle through
    /// that edge. A depth-first search drops each subtree that no edge leaves for a door or for an earlier cell.
    pub fn core(mut self, budget: &Budget) -> Result<Self, Stop> {
        let _hold = budget.hold(self.tiles.len() * (DepthFirstTree::<()>::BYTES_PER_NODE + 1))?;
        let mut tree = DepthFirstTree::new(self.tiles.len());
        self.cells(Tile::Door).for_each(|door| tree.set_outside(door));
        tree.add_root(self.start);
        let offsets = self.neighbours(self.row_step).map(|cell| cell.wrapping_sub(self.row_step));
        let arcs = |cell: usize, skipped| offsets[skipped..].iter().map(move |&offset| ((), cell.wrapping_add(offset)));
        while let Some(subtree) = tree.next_subtree(budget, 2, arcs, |(), to| self.tiles[to] != Tile::Shut)? {
            if subtree.hangs_by_parent {
                tree.prune(&subtree, |cell| self.tiles[cell] = Tile::Shut);
            }
        }
        for cell in 0..self.tiles.len() {
            let stays = match self.tiles[cell] {
                Tile::Shut => continue,
                Tile::Open => tree.has(cell),
                Tile::Door => self.neighbours(cell).into_iter().any(|near| tree.has(near)),
            };
            if !stays {
                self.tiles[cell] = Tile::Shut;
            }
        }
        Ok(self)
    }
}

/// The most moves that so many open cells of each colour allow, with the given parity: a route's cells
/// alternate in colour.
pub fn colour_bound([own, other]: [usize; 2], parity: usize) -> u64 {
    let most = (2 * own).min(2 * other + 1);
    most.saturating_sub((most ^ parity) & 1) as u64
}
