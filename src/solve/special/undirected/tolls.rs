//! Shortest routes found on a grid's own cells, since a large network takes longer to build than to search.
//!
//! A move costs the toll of the cell that it enters. So Dijkstra's algorithm first reaches a cell at its earliest.

use num_bigint::BigUint;

use super::simple_paths::SimplePaths;
use crate::budget::{Budget, Hold, Stop};
use crate::graph::{Dijkstra, NEVER, STEPS_PER_POP, count_shortest_paths};
use crate::model::{Feature, Features, Grid, Numbers, Place, Route, Rules};

/// It reads the cells and asks nothing of `Rules::step`, so it takes less than a network does.
const SUPPORTED: Features = Features::of(&[Feature::ThinWalls, Feature::Leaps, Feature::Weights]);

/// A maze of simple paths on a grid, from one start to a door, with nothing to visit.
#[derive(Clone, Copy)]
pub struct TollGrid<'a> {
    rules: &'a Rules,
    grid: &'a Grid,
    start: Place,
}

impl<'a> TollGrid<'a> {
    pub fn of(&SimplePaths { rules, .. }: &SimplePaths<'a>) -> Option<Self> {
        let (grid, start) = (rules.grid()?, rules.fixed_start().filter(|&start| rules.begin(start).is_ok())?);
        (rules.keeps_to(SUPPORTED) && !rules.doors().is_empty() && !rules.is_door(start)).then_some(Self {
            rules,
            grid,
            start,
        })
    }

    #[inline]
    fn toll(self, place: Place) -> u64 {
        self.rules.number_as(Numbers::Seconds, place).map_or(1, u64::from)
    }

    /// The cells a move away, open or not.
    #[inline]
    fn around(self, place: Place) -> impl Iterator<Item = Place> {
        let from = self.grid.pos(place);
        let targets = self.rules.moves.offsets().iter().map(move |&offset| from.offset(offset));
        targets.filter_map(move |to| self.grid.index(to).filter(|_| !self.grid.parts(from, to)))
    }

    fn steps_per_cell(self) -> usize {
        STEPS_PER_POP + self.rules.moves.offsets().len()
    }
}

pub struct Arrivals<'a> {
    maze: TollGrid<'a>,
    budget: &'a Budget,
    /// The least time to each cell that a shortest route can use.
    seconds: Vec<u64>,
    /// `None` if there is no route.
    pub least_time: Option<u64>,
    _hold: Hold<'a>,
}

impl<'a> Arrivals<'a> {
    pub fn new(maze: TollGrid<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        let mut _hold = budget.hold(maze.grid.area() * size_of::<u64>())?;
        budget.spend(maze.grid.area())?;
        let (mut search, mut least_time) = (Dijkstra::new(maze.grid.area()), None);
        search.offer(maze.start, 0);
        while let Some((place, time)) = search.next_node(budget, maze.steps_per_cell())? {
            if maze.rules.is_door(place) {
                least_time = Some(time);
                break;
            }
            for next in maze.around(place) {
                if search.distances()[next] == NEVER && maze.rules.is_open(next) {
                    search.offer(next, time + maze.toll(next));
                }
            }
            _hold.grow_to(search.bytes())?;
        }
        Ok(Self { maze, budget, seconds: search.take_distances(), least_time, _hold })
    }

    fn nearest_doors(&self) -> impl Iterator<Item = Place> {
        self.maze.rules.doors().iter().copied().filter(|&door| Some(self.seconds[door]) == self.least_time)
    }

    /// The cells from which a shortest route comes to one that is not the start. No door is reached so early.
    fn before(&self, place: Place) -> impl Iterator<Item = Place> {
        let time = self.seconds[place] - self.maze.toll(place);
        self.maze.around(place).filter(move |&from| self.seconds[from] == time)
    }

    /// A shortest route that is not `except`.
    pub fn route(&self, except: Option<&Route>) -> Result<Option<Route>, Stop> {
        match self.trace(false)? {
            Some(first) if Some(&first) == except => self.trace(true),
            first => Ok(first),
        }
    }

    /// Walks back by the first option each time except, if it is to `stray`, the first time that there is a second.
    fn trace(&self, mut stray: bool) -> Result<Option<Route>, Stop> {
        let (mut options, mut places) = (Vec::from_iter(self.nearest_doors()), Vec::new());
        while let Some(&place) = options.get(1).filter(|_| std::mem::take(&mut stray)).or(options.first()) {
            self.budget.spend(self.maze.steps_per_cell())?;
            places.push(place);
            options.clear();
            if place != self.maze.start {
                options.extend(self.before(place));
            }
        }
        let route = || self.maze.rules.follow_found(places.iter().rev().copied(), self.budget);
        (!stray && !places.is_empty()).then(route).transpose()
    }

    pub fn count(&self) -> Result<BigUint, Stop> {
        count_shortest_paths(&self.seconds, self.nearest_doors(), self.budget, |place| self.before(place))
    }
}
