//! New mazes: for a book, with one solution; or for a judge, with a chosen answer and reason.

use fastrand::Rng;

use super::request::{Request, WantedAnswer, Why};
use super::rooms;
use crate::budget::{Budget, Stop};
use crate::interchange::write;
use crate::model::{Cell, Grid, Moves, Place, Route, Rules};
use crate::reasoning::Grade;
use crate::solve::{self, Reason, Solver};

/// On more cells than this, longest routes are too slow to compare.
const MOST_CELLS_FOR_LONGEST: usize = 144;
/// Of the tries at a small unique maze, one in this many is through every cell. Those seldom fail.
const TRIES_FOR_ONE_FULL: usize = 8;

pub fn attempt(
    request: &Request,
    serial: usize,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<String>>, Stop> {
    let is_full =
        request.size.0 * request.size.1 > MOST_CELLS_FOR_LONGEST || (serial + 1).is_multiple_of(TRIES_FOR_ONE_FULL);
    // Only a maze with one route can be hard.
    let is_unique = request.unique || request.difficulty == Some(Grade::Hard);
    let made = match (is_unique, request.answer, request.reason) {
        (true, ..) if is_full => {
            through_every_cell(request, random, budget)?.map(|(rules, time)| (rules, time, "unique"))
        }
        (true, ..) => unique(request, random, budget)?.map(|(rules, route)| (rules, route.seconds(), "unique")),
        (_, Some(WantedAnswer::No), _) | (.., Some(_)) => {
            unsolvable(request, random, budget)?.map(|(rules, time)| (rules, time, "no"))
        }
        _ => solvable(request, random, budget)?.map(|(rules, time)| (rules, time, "yes")),
    };
    let Some((rules, time, expected)) = made else { return Ok(None) };
    Ok(Some(
        [format!("time {time}"), format!("expect {expected}")]
            .into_iter()
            .chain(write::grid(grid_of(&rules)))
            .collect(),
    ))
}

fn scattered(&Request { size: (height, width), .. }: &Request, percent: u8, random: &mut Rng) -> Rules {
    let floor = std::iter::repeat_with(|| if random.u8(..100) < percent { Cell::Wall } else { Cell::Floor });
    let mut cells: Vec<Cell> = [Cell::Start, Cell::Door].into_iter().chain(floor).take(height * width).collect();
    random.shuffle(&mut cells);
    Rules::drawn(Grid::new(width, cells, Vec::new()), Moves::Sides)
}

fn walled(rules: &Rules, walls: &[Place]) -> Rules {
    let mut cells = grid_of(rules).cells().to_vec();
    walls.iter().for_each(|&wall| cells[wall] = Cell::Wall);
    Rules::drawn(Grid::new(grid_of(rules).width(), cells, Vec::new()), Moves::Sides)
}

fn grid_of(rules: &Rules) -> &Grid {
    rules.grid().expect("a new maze is drawn")
}

fn solvable(request: &Request, random: &mut Rng, budget: &Budget) -> Result<Option<(Rules, u64)>, Stop> {
    let rules = scattered(request, random.u8(5..25), random);
    let mut solver = Solver::new(&rules, budget)?;
    let Some(least) = solver.shortest()?.map(|route| route.seconds()) else { return Ok(None) };
    let time = least + 2 * random.u64(..=(solver.most()?.unwrap_or(0) - least) / 2);
    let works = solver.find(time)?.is_some();
    drop(solver);
    Ok(works.then_some((rules, time)))
}

fn unsolvable(request: &Request, random: &mut Rng, budget: &Budget) -> Result<Option<(Rules, u64)>, Stop> {
    let rules = scattered(request, if request.reason == Some(Why::WalledOff) { 35 } else { random.u8(5..28) }, random);
    let mut solver = Solver::new(&rules, budget)?;
    let (least, bound) = (solver.shortest()?.map_or(1, |route| route.seconds()), solver.most()?.unwrap_or(0));
    let time = match request.reason {
        Some(Why::TooFar) => least.saturating_sub(2 * random.u64(1..3)).max(1),
        Some(Why::TooLong) => bound + 2,
        // The bound itself most often fails, and makes a search try everything. A gap low down is rarer.
        Some(Why::Search | Why::Exhausted) => {
            if random.u8(..4) > 0 {
                bound.max(1)
            } else {
                least + 2
            }
        }
        _ => random.u64(1..=rules.places() as u64),
    };
    let reason =
        if solver.find(time)?.is_none() { solver.reason(time).unwrap_or(Reason::WalledOff) } else { return Ok(None) };
    drop(solver);
    let is_wanted = match (request.reason, reason) {
        (Some(Why::Search), Reason::TooLong { .. } | Reason::Exhausted) => time <= bound,
        (None, _)
        | (Some(Why::WalledOff), Reason::WalledOff)
        | (Some(Why::TooFar), Reason::TooFar { .. })
        | (Some(Why::Parity), Reason::Parity { .. })
        | (Some(Why::TooLong), Reason::TooLong { .. })
        | (Some(Why::Exhausted), Reason::Exhausted) => true,
        _ => false,
    };
    Ok(is_wanted.then_some((rules, time)))
}

fn through_every_cell(request: &Request, random: &mut Rng, budget: &Budget) -> Result<Option<(Rules, u64)>, Stop> {
    let Some(grid) = rooms::unique(request, random, budget)? else { return Ok(None) };
    let (time, rules) = (grid.full_time() as u64, Rules::drawn(grid, Moves::Sides));
    let least = Solver::new(&rules, budget)?.shortest()?.map_or(time, |route| route.seconds());
    Ok((least + 2 < time).then_some((rules, time)))
}

/// Adds walls where the longest route has a rival, until it has none. Shorter routes remain, to mislead.
fn unique(request: &Request, random: &mut Rng, budget: &Budget) -> Result<Option<(Rules, Route)>, Stop> {
    let longest = |rules: &Rules| -> Result<Option<(Route, Option<Route>)>, Stop> {
        let mut solver = Solver::new(rules, budget)?;
        solver.longest()?.map(|route| Ok((route.clone(), solver.another(&route, true)?))).transpose()
    };
    let mut rules = scattered(request, if request.difficulty == Some(Grade::Easy) { 18 } else { 11 }, random);
    let Some((mut route, mut rival)) = longest(&rules)? else { return Ok(None) };
    let mut failures = 0;
    while let Some(other) = &rival {
        let steps = |route: &Route| route.places().zip(route.places().skip(1)).collect::<Vec<_>>();
        let (own, others) = (steps(&route), steps(other));
        let differing = others.iter().filter(|step| !own.contains(step)).map(|&(from, _)| from);
        let places: Vec<Place> = differing.filter(|&place| place != route.start()).collect();
        let Some(&wall) = random.choice(&places).filter(|_| failures < 12) else { return Ok(None) };
        let walled = walled(&rules, &[wall]);
        match longest(&walled)? {
            // A wall that costs the route much has shut off part of the maze.
            Some((shorter, next)) if shorter.seconds() + 2 + failures / 4 * 2 >= route.seconds() => {
                (rules, route, rival, failures) = (walled, shorter, next, 0)
            }
            _ => failures += 1,
        }
    }
    let is_used = solve::usable_places(&rules).unwrap_or_default();
    let grid = grid_of(&rules);
    let dead: Vec<Place> = grid.places_of(Cell::Floor).filter(|&place| !is_used[place]).collect();
    let rules = walled(&rules, &dead);
    let grid = grid_of(&rules);
    let choices = solve::wrong_turns(&rules, &route, budget)?.unwrap_or(0);
    let misleads = Solver::new(&rules, budget)?.times()?.len() > if grid.area() < 25 { 1 } else { 2 };
    let is_worth_solving =
        misleads && 3 * grid.full_time() >= 2 * grid.area() && choices >= (grid.area() / 12).clamp(1, 4);
    Ok(is_worth_solving.then_some((rules, route)))
}
