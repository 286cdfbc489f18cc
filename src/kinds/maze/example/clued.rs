//! Gives a worked example an author's rules, with clues, regions and pairs like those of their puzzle.

use fastrand::Rng;

use crate::budget::{Budget, Stop};
use crate::kinds::maze::{Maze, Time};
use crate::model::{Cell, Clue, Clues, Direction, Grid, Ground, Route, Rules};
use crate::solve::Solver;

const MOST_CLUES: usize = 9;
/// How many clues are tried, for one that tells two solutions apart.
const GUESSES: usize = 60;

/// The `plain` example under the rules of the puzzle that it is `like`, with a few clues at random.
pub fn scattered(like: &Rules, plain: Rules, random: &mut Rng) -> Rules {
    let (Some(model), Some(grid)) = (like.grid(), plain.grid()) else { return plain };
    let mut grid = grid.clone();
    if like.has_pairs() {
        grid = paired(grid, random);
    }
    if let Some(theirs) = model.clues() {
        let margin = usize::from(model.is_of_corners());
        let mut clues = Clues::new((grid.height() - margin, grid.width() - margin), theirs.marks.clone(), []);
        if theirs.borders().next().is_some() {
            divide(&mut clues, random);
        }
        if model.is_of_corners() {
            grid = Grid::of_corners(clues);
        } else {
            grid.set_clues(clues);
        }
        for _ in 0..random.usize(..MOST_CLUES) {
            add_clue(model, &mut grid, random);
        }
    }
    let conditions = like.conditions.clone();
    if like.has_pairs() {
        Rules { conditions, visit: plain.visit, ..Rules::paired(grid) }
    } else {
        Rules { conditions, ground: Ground::Grid(grid), ..plain }
    }
}

/// Adds clues that keep the longer of two solutions and spoil the other, while there are two and it finds one.
pub fn narrowed(
    like: &Rules,
    mut rules: Rules,
    time: Option<Time>,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Rules, Stop> {
    while let Some(model) = like.grid().filter(|_| like.conditions.is_some() && count_clues(&rules) < MOST_CLUES) {
        let maze = Maze::new(rules.clone(), time);
        let mut solver = Solver::new(&maze.rules, budget)?;
        let Some(route) = maze.find(&mut solver)? else { break };
        let Some(rival) = solver.another(&route, maze.has_one_time())? else { break };
        let [kept, spoiled] = if route.seconds() < rival.seconds() { [rival, route] } else { [route, rival] };
        let holds = |rules: &Rules, route: &Route| matches!(rules.broken_condition(Some(route), budget), Ok(None));
        let mut guesses = (0..GUESSES).map(|_| rules.with_grid(|grid| add_clue(model, grid, random)));
        let Some(narrower) = guesses.find(|it| holds(it, &kept) && !holds(it, &spoiled)) else { break };
        rules = narrower;
    }
    Ok(rules)
}

fn count_clues(rules: &Rules) -> usize {
    rules.grid().and_then(Grid::clues).map_or(0, |clues| clues.all().count())
}

/// How many sorts of clue it shows, whatever their numbers and arrows.
pub fn sorts_of_clue(rules: &Rules) -> usize {
    let clues = rules.grid().and_then(Grid::clues).into_iter().flat_map(Clues::all);
    let sorts = clues.map(|(_, clue)| (clue.marks, clue.number.is_some_and(|number| number > 0)));
    std::collections::BTreeSet::from_iter(sorts).len()
}

/// Copies one of the `model`'s clues to a free cell, with a number small enough for the example.
fn add_clue(model: &Grid, grid: &mut Grid, random: &mut Rng) {
    let Some(theirs) = model.clues() else { return };
    let Some((from, mut clue)) = theirs.all().nth(random.usize(..theirs.all().count().max(1))) else { return };
    let (height, width) = grid.size_in_cells();
    let cell = random.usize(..height * width);
    let is_on_wall = |grid: &Grid, cell: usize| grid.cells()[grid.place_of_cell(cell)] == Cell::Wall;
    let is_bare = matches!(grid.cells()[grid.place_of_cell(cell)], Cell::Floor | Cell::Wall);
    clue.number = clue.number.map(|number| if number as usize > width { random.u32(1..=width as u32) } else { number });
    let points_at_a_cell = |way: &Direction| grid.index(grid.pos_of_cell(cell).step(*way)).is_some();
    clue.arrow =
        clue.arrow.and_then(|_| random.choice(Vec::from_iter(Direction::ALL.into_iter().filter(points_at_a_cell))));
    if is_bare && is_on_wall(grid, cell) == is_on_wall(model, from) && grid.clue(cell) == Clue::default() {
        grid.clues_mut().set(cell, clue);
    }
}

/// Each cell goes to the nearest of a few that are picked at random.
fn divide(clues: &mut Clues, random: &mut Rng) {
    let (width, area) = (clues.width, clues.height * clues.width);
    let seeds = Vec::from_iter((0..random.usize(3..6)).map(|_| random.usize(..area)));
    let distance =
        |one: usize, other: usize| (one / width).abs_diff(other / width) + (one % width).abs_diff(other % width);
    clues.divide(&Vec::from_iter((0..area).map(|cell| seeds.iter().min_by_key(|&&seed| distance(seed, cell)))));
}

/// Its ends become the first of the pairs.
fn paired(mut grid: Grid, random: &mut Rng) -> Grid {
    let mut free = Vec::from_iter(grid.places_of(Cell::Floor));
    random.shuffle(&mut free);
    let ends = Vec::from_iter(grid.places_of(Cell::Start).chain(grid.places_of(Cell::Door)).chain(free).take(8));
    for (pair, number) in ends.chunks_exact(2).zip(1..) {
        pair.iter().for_each(|&place| grid.set(place, Cell::Number, number));
    }
    grid
}
