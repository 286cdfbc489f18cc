//! Ways that leave a route and come back to it, or go on to a door of their own.
//!
//! Graph theory calls such a way an ear. A network has its own ears, but these need none to be built: see `detours`.

use crate::budget::{Budget, Hold, Stop};
use crate::graph::uniform_flood;
use crate::solve::special::lattice::terrain::{CellPath, FAR, Terrain, Tile};

/// Two neighbouring cells that were reached from different places on the route, the earlier first; or a cell and
/// a door.
#[derive(Clone, Copy)]
pub struct Alternative([u32; 2]);

/// The alternatives that one breadth-first search from the whole route finds. There is another route exactly when
/// there is one of these.
pub struct Alternatives<'a> {
    path: &'a [u32],
    /// The place on the path that each cell was reached from.
    origins: Vec<u32>,
    parents: Vec<u32>,
    /// The shortest come first.
    pub all: Vec<Alternative>,
    _hold: Hold<'a>,
}

impl<'a> Alternatives<'a> {
    pub fn of(terrain: &Terrain, path: &'a [u32], budget: &'a Budget) -> Result<Self, Stop> {
        let _hold = budget.hold(terrain.tiles.len() * 24)?;
        let (mut origins, mut parents, mut all) =
            (vec![FAR; terrain.tiles.len()], vec![FAR; terrain.tiles.len()], Vec::new());
        let mut queue = path[..path.len() - 1].to_vec();
        queue.iter().zip(0..).for_each(|(&cell, place)| origins[cell as usize] = place);
        uniform_flood(&mut queue, budget, 6, |cell, queue| {
            let place = origins[cell as usize];
            for next in terrain.neighbours(cell as usize) {
                match terrain.tiles[next] {
                    Tile::Open if origins[next] == FAR => {
                        (origins[next], parents[next]) = (place, cell);
                        queue.push(next as u32);
                    }
                    Tile::Shut => {}
                    _ if path[place as usize] == cell && path[place as usize + 1] == next as u32 => {}
                    // A door's origin is `FAR`, so it counts as later than any cell.
                    _ if origins[next] > place => all.push(Alternative([cell, next as u32])),
                    _ => {}
                }
            }
        })?;
        Ok(Self { path, origins, parents, all, _hold })
    }

    /// Whether it passes through free cells, rather than only skipping some of the route.
    pub fn uses_free_cells(&self, Alternative(cells): Alternative) -> bool {
        cells.iter().any(|&cell| self.parents[cell as usize] != FAR)
    }

    /// The route that takes this alternative.
    pub fn path(&self, Alternative([from, to]): Alternative) -> CellPath {
        let back =
            |cell| std::iter::successors(Some(cell), |&cell| Some(self.parents[cell as usize]).filter(|&up| up != FAR));
        let (leaves, rejoins) = (self.origins[from as usize] as usize, self.origins[to as usize] as usize);
        let mut path: CellPath = back(from).chain(self.path[..leaves].iter().rev().copied()).collect();
        path.reverse();
        path.extend(back(to).chain(self.path.iter().copied().skip(rejoins).skip(1)));
        path
    }
}
