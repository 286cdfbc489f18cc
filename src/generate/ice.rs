//! Ice caves: rocks come and go until the one shortest way is as hard as the grade asks.

use fastrand::Rng;

use super::paths;
use super::request::Request;
use super::thinning::thin;
use crate::budget::{Budget, Stop};
use crate::interchange::write;
use crate::model::{Cell, Moves, Place, Revisit, Route, Rules};
use crate::reasoning::Choices;
use crate::solve::Solver;

const MOST_CHANGES: usize = 2000;
/// With fewer, the way is seen at a glance.
const FEWEST_MOVES: usize = 4;

pub fn attempt(request: &Request, random: &mut Rng, budget: &Budget) -> Result<Option<Vec<String>>, Stop> {
    let (floor, wanted) = (paths::floor(request.size), Choices::points_of(request.aim()));
    let ends = [random.usize(..floor.width()), floor.area() - 1 - random.usize(..floor.width())];
    let cave = |rocks: &[Place]| {
        let mut grid = floor.clone();
        rocks.iter().for_each(|&rock| grid.set(rock, Cell::Wall, 0));
        ends.into_iter().zip([Cell::Start, Cell::Door]).for_each(|(end, cell)| grid.set(end, cell, 0));
        Rules { revisit: Revisit::Anything, ..Rules::drawn(grid, Moves::Slides) }
    };
    // How far a cave is from what is wanted, and its route, if it has just one.
    let judge = |rocks: &[Place]| -> Result<Option<(usize, Route)>, Stop> {
        budget.spend(20 * floor.area())?;
        let rules = cave(rocks);
        let mut solver = Solver::new(&rules, budget)?;
        let Some(route) = solver.shortest()? else { return Ok(None) };
        let miss = Choices::of(&rules, &route, budget)?.miss(&wanted);
        let too_short = FEWEST_MOVES.saturating_sub(route.seconds() as usize);
        Ok(solver.another(&route, true)?.is_none().then_some((miss + too_short, route)))
    };
    let mut rocks: Vec<Place> = (0..floor.area()).filter(|_| random.u8(..100) < 15).collect();
    let Some((mut miss, mut route)) = judge(&rocks)? else { return Ok(None) };
    for _ in 0..MOST_CHANGES {
        if miss == 0 {
            break;
        }
        let mut moved = rocks.clone();
        if !moved.is_empty() && (random.bool() || 4 * moved.len() > floor.area()) {
            moved.swap_remove(random.usize(..moved.len()));
        }
        moved.extend(random.bool().then(|| random.usize(..floor.area())));
        if let Some(better) = judge(&moved)?.filter(|&(then, _)| then <= miss) {
            (rocks, (miss, route)) = (moved, better);
        }
    }
    random.shuffle(&mut rocks);
    thin(&mut rocks, |rocks| Ok(judge(rocks)?.is_some_and(|(then, other)| then <= miss && other == route)))?;
    Ok(cave(&rocks).grid().map(|grid| write::grid(grid).collect()))
}
