//! Backtracking on a maze of any size. It is slow but complete, and it needs memory only for the route.

use std::ops::{ControlFlow, RangeInclusive};

use crate::budget::{Budget, Stop};
use crate::solve::special::lattice::terrain::{CellPath, Terrain, Tile, colour_bound};

/// Shows `visit` every route whose time is in `times`, until it breaks.
pub fn each_route(
    terrain: &Terrain,
    times: RangeInclusive<u64>,
    budget: &Budget,
    mut visit: impl FnMut(&CellPath) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let _hold = budget.hold(terrain.tiles.len() * 11)?;
    let to_door = terrain.distances_to_door(budget)?;
    // The cells behind the walker are shut in this copy.
    let mut rest = terrain.clone();
    let (mut path, mut tried) = (vec![terrain.start as u32], vec![0u8]);
    rest.tiles[terrain.start] = Tile::Shut;
    while let (Some(&head), Some(turn)) = (path.last(), tried.last_mut()) {
        budget.spend(3)?;
        let Some(&next) = terrain.neighbours(head as usize).get(usize::from(*turn)) else {
            rest.tiles[head as usize] = Tile::Open;
            path.pop();
            tried.pop();
            continue;
        };
        *turn += 1;
        let time = path.len() as u64;
        if rest.tiles[next] == Tile::Door && times.contains(&time) {
            path.push(next as u32);
            if visit(&path).is_break() {
                return Ok(());
            }
            path.pop();
        } else if rest.tiles[next] == Tile::Open
            && time + u64::from(to_door[next]) <= *times.end()
            && (!may_divide(&rest, next) || time + room_from(&rest, next, budget)? >= *times.start().max(&(time + 1)))
        {
            rest.tiles[next] = Tile::Shut;
            path.push(next as u32);
            tried.push(0);
        }
    }
    Ok(())
}

/// Whether shutting `cell` could split the open cells around it, which is when a fresh bound is worth its cost.
fn may_divide(rest: &Terrain, cell: usize) -> bool {
    let sides = rest.neighbours(cell);
    let is_open = |cell: usize| rest.tiles[cell] == Tile::Open;
    let joined = |side: usize| {
        let (a, b) = (sides[side], sides[(side + 1) % 4]);
        is_open(a) && is_open(b) && is_open(a + b - cell)
    };
    let ways = sides.iter().filter(|&&side| rest.tiles[side] != Tile::Shut).count();
    ways > 1 + (0..4).filter(|&side| joined(side)).count()
}

/// The most moves that a route from `cell` can still make; 0 if it reaches no door.
fn room_from(rest: &Terrain, cell: usize, budget: &Budget) -> Result<u64, Stop> {
    budget.spend(rest.tiles.len())?;
    let core = Terrain { start: cell, ..rest.clone() }.core(budget)?;
    Ok(core.cells(Tile::Door).next().map_or(0, |door| colour_bound(core.cells_by_colour(), core.colour(door))))
}

/// The first route of exactly `time` that is not `except`.
pub fn find(
    terrain: &Terrain,
    time: u64,
    except: Option<&CellPath>,
    budget: &Budget,
) -> Result<Option<CellPath>, Stop> {
    let mut found = None;
    each_route(terrain, time..=time, budget, |path| {
        found = (Some(path) != except).then(|| path.clone());
        if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(found)
}
