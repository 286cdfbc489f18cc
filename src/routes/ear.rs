//! Ways that leave a route and come back to it, or go on to a door of their own.

use super::terrain::{FAR, Path, Terrain, Tile};
use crate::budget::{Budget, Stop};

/// A route of any length that is not `path`, in linear time. There is one exactly when `path` has an ear.
pub fn other_route(terrain: &Terrain, path: &[u32], budget: &Budget) -> Result<Option<Path>, Stop> {
    let _hold = budget.hold(terrain.tiles.len() * 12)?;
    // Flood outwards from the whole path at once; `origin` is the place on it that a cell was reached from.
    let (mut origin, mut parent) = (vec![FAR; terrain.tiles.len()], vec![FAR; terrain.tiles.len()]);
    let mut queue = path[..path.len() - 1].to_vec();
    queue.iter().enumerate().for_each(|(place, &cell)| origin[cell as usize] = place as u32);
    let mut done = 0;
    while let Some(&cell) = queue.get(done) {
        budget.spend(4)?;
        done += 1;
        let place = origin[cell as usize] as usize;
        let is_step = |next: usize| {
            parent[cell as usize] == FAR
                && (path[place + 1] == next as u32 || place > 0 && path[place - 1] == next as u32)
        };
        let back =
            |cell: u32| std::iter::successors(Some(cell), |&cell| Some(parent[cell as usize]).filter(|&up| up != FAR));
        let joins =
            |&next: &usize| terrain.tiles[next] == Tile::Door || (origin[next] != FAR && origin[next] as usize > place);
        if let Some(next) = terrain.neighbours(cell as usize).into_iter().filter(joins).find(|&next| !is_step(next)) {
            let mut other: Path = back(cell).chain(path[..place].iter().rev().copied()).collect();
            other.reverse();
            other.extend(back(next as u32));
            if terrain.tiles[next] != Tile::Door {
                other.extend(&path[origin[next] as usize + 1..]);
            }
            return Ok(Some(other));
        }
        for next in terrain.neighbours(cell as usize) {
            if terrain.tiles[next] == Tile::Open && origin[next] == FAR {
                (origin[next], parent[next]) = (place as u32, cell);
                queue.push(next as u32);
            }
        }
    }
    Ok(None)
}
