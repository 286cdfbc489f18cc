//! Random routes through every cell of open floor.

use fastrand::Rng;

use crate::budget::{Budget, Stop};
use crate::model::{End, Grid, Ground, Moves, Place, Rules, Start, Visit};
use crate::solve::Solver;

/// The turns for each cell, after which nothing shows of the route that they began with.
const TURNS_PER_CELL: usize = 12;

pub fn visiting_all(grid: Grid, moves: Moves, start: Start, end: End) -> Rules {
    let visit = Visit { all: true, ..Visit::default() };
    Rules { moves, visit, ..Rules::new(Ground::Grid(grid), start, end) }
}

pub fn neighbours(grid: &Grid, moves: &Moves, place: Place) -> impl Iterator<Item = Place> + Clone {
    moves.offsets().iter().filter_map(move |&offset| grid.index(grid.pos(place).offset(offset)))
}

/// `None` if the moves cannot visit every cell.
pub fn through_all(grid: &Grid, moves: &Moves, random: &mut Rng, budget: &Budget) -> Result<Option<Vec<Place>>, Stop> {
    let rules = visiting_all(grid.clone(), moves.clone(), Start::Anywhere, End::Anywhere);
    let Some(route) = Solver::new(&rules, budget)?.any()? else { return Ok(None) };
    let mut path: Vec<Place> = route.places().collect();
    for _ in 0..TURNS_PER_CELL * path.len() {
        if random.u8(..4) == 0 {
            path.reverse();
        }
        turn_end(&mut path, grid, moves, random, budget)?;
    }
    Ok(Some(path))
}

/// The "backbite" move: the last cell joins one of its neighbours, and the cell after that becomes the last.
pub fn turn_end(path: &mut [Place], grid: &Grid, moves: &Moves, random: &mut Rng, budget: &Budget) -> Result<(), Stop> {
    let joined = random.choice(Vec::from_iter(neighbours(grid, moves, path[path.len() - 1])));
    if let Some(index) = path.iter().position(|&place| Some(place) == joined) {
        path[index + 1..].reverse();
    }
    budget.spend(20 + path.len() / 4)
}
