//! Tries a different way through the maze altogether, which no window could find, and fills it out.

use fastrand::Rng;

use super::alternatives::Alternatives;
use super::{absorb, detours};
use crate::budget::{Budget, Stop};
use crate::solve::special::lattice::terrain::{CellPath, FAR, Terrain, Tile};

/// One leap in this many starts from a fresh route, to get away from the best one altogether.
const FRESH_ODDS: u8 = 4;
/// A leap ends after this many alternatives in a row that gain nothing.
const MOST_FAILURES: usize = 3;
/// Absorbing adds few cells, so a leap gets it only if it has come within this many tenths of the best route.
const PROMISING_TENTHS: usize = 9;

/// `favour` says how much a fractional solution uses the link between two cells, from 0 to 1.
pub fn leap(
    terrain: &Terrain,
    best: &[u32],
    is_roomy: bool,
    favour: impl Fn([usize; 2]) -> f32,
    random: &mut Rng,
    budget: &Budget,
) -> Result<CellPath, Stop> {
    let mut path = if random.u8(..FRESH_ODDS) == 0 { sketch(terrain, favour, random, budget)? } else { best.to_vec() };
    let mut failures = 0;
    while failures < MOST_FAILURES {
        let alternatives = Alternatives::of(terrain, &path, budget)?;
        let departures =
            Vec::from_iter(alternatives.all.iter().copied().filter(|&it| alternatives.uses_free_cells(it)));
        let Some(&alternative) = random.choice(&departures) else { break };
        let departed = alternatives.path(alternative);
        drop(alternatives);
        match detours::grow(terrain, &departed, u64::MAX, detours::REACH, budget)? {
            longer if longer.len() > path.len() => (path, failures) = (longer, 0),
            _ => failures += 1,
        }
    }
    if is_roomy && path != best && 10 * path.len() > PROMISING_TENTHS * best.len() {
        let filled = absorb::fill(terrain, &path, random, budget)?;
        path = if filled.len() > path.len() { filled } else { path };
    }
    Ok(path)
}

/// The deepest way to a door in a depth-first search that prefers the links in favour.
pub fn sketch(
    terrain: &Terrain,
    favour: impl Fn([usize; 2]) -> f32,
    random: &mut Rng,
    budget: &Budget,
) -> Result<CellPath, Stop> {
    let _hold = budget.hold(terrain.tiles.len() * 16)?;
    let mut parents = vec![FAR; terrain.tiles.len()];
    let (mut stack, mut deepest) = (vec![terrain.start], (0, 0, 0));
    parents[terrain.start] = terrain.start as u32;
    while let Some(&cell) = stack.last() {
        budget.spend(10)?;
        let near = terrain.neighbours(cell);
        if let Some(door) = near.into_iter().find(|&near| terrain.tiles[near] == Tile::Door) {
            deepest = deepest.max((stack.len(), cell, door));
        }
        let fresh = near.into_iter().filter(|&near| terrain.tiles[near] == Tile::Open && parents[near] == FAR);
        match fresh.max_by_key(|&near| (255.0 * favour([cell, near])) as u16 + random.u16(..60)) {
            Some(next) => {
                parents[next] = cell as u32;
                stack.push(next);
            }
            None => drop(stack.pop()),
        }
    }
    let (depth, last, door) = deepest;
    let back = std::iter::successors(Some(last as u32), |&cell| Some(parents[cell as usize])).take(depth);
    let mut path: CellPath = [door as u32].into_iter().chain(back).collect();
    path.reverse();
    Ok(path)
}
