//! Loops, fills and mazes through every cell: open floor gains walls where its route is in doubt, until none is.

use fastrand::Rng;

use super::paths::{self, visiting_all};
use super::request::{Genre, Request};
use super::thinning::{is_too_common, thin};
use crate::budget::{Budget, Stop};
use crate::interchange::write;
use crate::model::{Cell, End, Grid, Moves, Place, Route, Rules, Start};
use crate::reasoning::{Grade, Reasoning, Tier};
use crate::solve::Solver;

/// The walls that are thought of at each turn, and those of them that are put to the solver.
const IDEAS: usize = 40;
const TRIES: usize = 8;
/// On more cells than this, walls that settle little would take too many turns.
const MOST_CELLS_AT_RANDOM: usize = 200;
/// Were the best idea taken from the start, every easy puzzle would begin in one of a few ways.
const FIRST_WALLS_AT_RANDOM: usize = 4;
/// For each cell, in asking whether some walls leave a route. Other walls will do if that is slow to learn.
const STEPS_PER_CELL: u64 = 5_000;
/// An easy puzzle takes the best of many ideas for each wall, so those with fewer than this come again and again.
const PLENTY_OF_WALLS_IN_A_LOOP: usize = 10;
const PLENTY_OF_WALLS_IN_A_FILL: usize = 7;

pub fn attempt(request: &Request, random: &mut Rng, budget: &Budget) -> Result<Option<Vec<String>>, Stop> {
    let Some(like) = request.genre.rules() else { return Ok(None) };
    let start =
        like.fixed_start().map_or(Start::Anywhere, |_| Start::At(random.usize(..request.size.0 * request.size.1)));
    let end = like.end.clone();
    let Some(rules) = unique(request.size, (start, end), Some(request.aim()), random, budget)? else { return Ok(None) };
    let walls = rules.grid().map_or(0, |grid| grid.places_of(Cell::Wall).count());
    let plenty = if request.genre == Genre::Loop { PLENTY_OF_WALLS_IN_A_LOOP } else { PLENTY_OF_WALLS_IN_A_FILL };
    if request.aim() == Grade::Easy && is_too_common(walls, plenty, random) {
        return Ok(None);
    }
    Ok(rules.grid().map(|grid| write::grid(grid).collect()))
}

/// Rules with one route, which needs no step harder than `grade` allows. At least two thirds of the grid is open.
pub fn unique(
    size: (usize, usize),
    (start, end): (Start, End),
    grade: Option<Grade>,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Option<Rules>, Stop> {
    let floor = paths::floor(size);
    let mut open = visiting_all(floor.clone(), Moves::Sides, start, end);
    let ends = [(open.fixed_start(), Cell::Start), (open.doors().first().copied(), Cell::Door)];
    open = open.with_grid(|grid| {
        ends.into_iter().for_each(|(end, cell)| end.into_iter().for_each(|end| grid.set(end, cell, 0)))
    });
    // The colours of the cells may need one wall to come out even.
    let first_wall = Some(random.usize(..floor.area())).filter(|&wall| open.cell(wall) == Cell::Floor && random.bool());
    let mut builder = Builder { open, floor, walls: Vec::from_iter(first_wall), grade, random, budget };
    let Some(mut route) = builder.route(&builder.walls)? else { return Ok(None) };
    while let doubtful @ [_, ..] = &builder.doubtful(&builder.walls, &route)?[..] {
        match builder.add_walls(doubtful, &route)? {
            Some(shorter) if 3 * builder.walls.len() < builder.floor.area() => route = shorter,
            _ => return Ok(None),
        }
    }
    // Only a free end lets one wall go alone. Otherwise the colours would not come out even.
    if builder.open.end == End::Anywhere {
        let mut walls = builder.walls.clone();
        thin(&mut walls, |walls| {
            builder.route(walls)?.map_or(Ok(false), |route| Ok(builder.doubtful(walls, &route)?.is_empty()))
        })?;
        builder.walls = walls;
    }
    Ok(Some(builder.rules(&builder.walls)))
}

struct Builder<'a> {
    open: Rules,
    floor: Grid,
    walls: Vec<Place>,
    grade: Option<Grade>,
    random: &'a mut Rng,
    budget: &'a Budget,
}

impl Builder<'_> {
    fn rules(&self, walls: &[Place]) -> Rules {
        self.open.with_grid(|grid| walls.iter().for_each(|&wall| grid.set(wall, Cell::Wall, 0)))
    }

    fn route(&self, walls: &[Place]) -> Result<Option<Route>, Stop> {
        let (rules, steps) = (self.rules(walls), STEPS_PER_CELL * self.floor.area().max(100) as u64);
        Ok(self.budget.within(steps, || Solver::new(&rules, self.budget)?.any())?.flatten())
    }

    /// The cells where a second route differs or, with none, those that the grade's steps leave open.
    fn doubtful(&self, walls: &[Place], route: &Route) -> Result<Vec<Place>, Stop> {
        let (rules, tier) = (self.rules(walls), self.grade.map(Grade::hardest_tier));
        if tier != Some(Tier::Forced)
            && let Some(rival) = Solver::new(&rules, self.budget)?.another(route, false)?
        {
            let [own, others] = [route, &rival].map(|route| self.neighbours_on(route));
            return Ok((0..own.len()).filter(|&place| own[place] != others[place]).collect());
        }
        let reasoning = tier.map(|tier| Reasoning::of(&rules, tier, self.budget)).transpose()?;
        Ok(reasoning.flatten().map(|it| it.unsettled).unwrap_or_default())
    }

    /// For each cell, a bit for each side by which the route passes.
    fn neighbours_on(&self, route: &Route) -> Vec<u8> {
        let mut sides = vec![0; self.floor.area()];
        for (one, other) in route.places().zip(route.places().skip(1)) {
            let is_down = u8::from(one.abs_diff(other) > 1);
            sides[one.min(other)] |= 1 << is_down;
            sides[one.max(other)] |= 4 << is_down;
        }
        sides
    }

    fn distance(&self, one: Place, other: Place) -> u64 {
        let [one, other] = [one, other].map(|place| self.floor.pos(place));
        one.row.abs_diff(other.row) + one.column.abs_diff(other.column)
    }

    /// The walls with one more of each colour, or perhaps just one if the end is free.
    fn idea(&mut self, free: &[Place]) -> Option<Vec<Place>> {
        let first = *self.random.choice(free)?;
        let mut walls = [&self.walls[..], &[first]].concat();
        if self.open.end != End::Anywhere || self.random.bool() {
            let near = free.iter().filter(|&&place| [1, 3, 5].contains(&self.distance(first, place)));
            let near: Vec<Place> = near.copied().collect();
            walls.push(self.random.choice(near)?);
        }
        Some(walls)
    }

    /// Returns a route that the new walls leave. If no idea leaves one, a bend of the old route is walled off.
    fn add_walls(&mut self, doubtful: &[Place], route: &Route) -> Result<Option<Route>, Stop> {
        let free: Vec<Place> = doubtful.iter().copied().filter(|&place| self.open.cell(place) == Cell::Floor).collect();
        let is_greedy = self.grade == Some(Grade::Easy) && self.walls.len() >= FIRST_WALLS_AT_RANDOM
            || self.floor.area() > MOST_CELLS_AT_RANDOM;
        let mut ideas = Vec::new();
        for _ in 0..if is_greedy { IDEAS } else { TRIES } {
            let Some(walls) = self.idea(&free) else { continue };
            let forced = Reasoning::of(&self.rules(&walls), Tier::Forced, self.budget)?;
            ideas.extend(forced.map(|forced| (if is_greedy { forced.unsettled.len() } else { 0 }, walls)));
        }
        ideas.sort_by_key(|&(unsettled, _)| unsettled);
        for (_, walls) in ideas.into_iter().take(TRIES) {
            if let Some(route) = self.route(&walls)? {
                self.walls = walls;
                return Ok(Some(route));
            }
        }
        let path: Vec<Place> = route.places().collect();
        let is_bend =
            |bend: &&[Place]| self.distance(bend[0], bend[3]) == 1 && bend[1..3].iter().any(|it| free.contains(it));
        let bends: Vec<&[Place]> = path.windows(4).filter(is_bend).collect();
        let Some(bend) = self.random.choice(bends) else { return Ok(None) };
        self.walls.extend(&bend[1..3]);
        Ok(self.rules(&self.walls).follow(path.iter().copied().filter(|place| !bend[1..3].contains(place))).ok())
    }
}
