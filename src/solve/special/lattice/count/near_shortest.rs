//! Counts the routes at most two moves longer than the shortest, in a maze of any width.
//!
//! A walk that enters a cell twice without doubling straight back holds a loop of at least four moves. Without the loop
//! it would beat the shortest route, so counting walks that never double back counts exactly the routes.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::budget::{Budget, Stop};
use crate::solve::special::lattice::terrain::{Terrain, Tile};

pub const MOST_SLACK: u64 = 2;

pub fn count(terrain: &Terrain, time: u64, budget: &Budget) -> Result<BigUint, Stop> {
    let mut hold = budget.hold(terrain.tiles.len() * 4)?;
    let to_door = terrain.distances_to_door(budget)?;
    // The walks so far, by their last two cells.
    let mut walks = FxHashMap::from_iter([((terrain.start, terrain.start), BigUint::from(1u8))]);
    for left in (0..time).rev() {
        let mut longer = FxHashMap::<_, BigUint>::default();
        for (&(before, cell), ways) in &walks {
            budget.spend(60 + ways.bits() as usize / 64)?;
            let wanted = if left == 0 { Tile::Door } else { Tile::Open };
            for next in terrain.neighbours(cell) {
                if next != before && terrain.tiles[next] == wanted && u64::from(to_door[next]) <= left {
                    *longer.entry((cell, next)).or_default() += ways;
                }
            }
        }
        walks = longer;
        hold.grow_to(
            terrain.tiles.len() * 4 + walks.values().map(|ways| 200 + ways.bits() as usize / 4).sum::<usize>(),
        )?;
    }
    Ok(walks.into_values().sum())
}
