//! The questions that can be asked about a lattice, each passed to the routes of the right parity.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::improve::alternatives::Alternatives;
use super::plain_grid::PlainGrid;
use super::routes::DoorRoutes;
use super::terrain::{CellPath, Terrain, Tile, time_of};
use crate::budget::{Bounds, Budget, Stop};
use crate::model::Direction;

fn parity(time: u64) -> usize {
    (time % 2) as usize
}

/// Answers questions about one maze, and remembers what each taught it.
///
/// Routes of even and of odd time end on doors of different colours, so they are two separate problems.
pub struct Engine<'a> {
    lattice: PlainGrid<'a>,
    budget: &'a Budget,
    terrain: Terrain,
    /// The shortest route of even time and of odd time. `by_parity` is in the same order.
    shortest: [Option<CellPath>; 2],
    by_parity: [Option<Box<DoorRoutes<'a>>>; 2],
}

impl<'a> Engine<'a> {
    pub fn new(lattice: PlainGrid<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        let terrain = Terrain::new(lattice);
        let mut shortest = [None, None];
        for (parity, path) in shortest.iter_mut().enumerate() {
            if terrain.cells(Tile::Door).any(|door| terrain.colour(door) == parity) {
                *path = terrain.with_doors_of(parity).shortest(budget)?;
            }
        }
        Ok(Self { lattice, budget, terrain, shortest, by_parity: [None, None] })
    }

    fn routes(&mut self, parity: usize) -> Result<Option<&mut DoorRoutes<'a>>, Stop> {
        if let (None, Some(shortest)) = (&self.by_parity[parity], &self.shortest[parity]) {
            self.by_parity[parity] =
                Some(DoorRoutes::new(self.terrain.with_doors_of(parity), shortest.clone(), self.budget)?.into());
        }
        Ok(self.by_parity[parity].as_deref_mut())
    }

    fn ask_both<T>(&mut self, mut ask: impl FnMut(&mut DoorRoutes<'a>) -> Result<T, Stop>) -> Result<Vec<T>, Stop> {
        let mut answers = Vec::new();
        for parity in 0..2 {
            answers.extend(self.routes(parity)?.map(&mut ask).transpose()?);
        }
        Ok(answers)
    }

    pub fn shortest(&self) -> Option<Vec<Direction>> {
        self.shortest.iter().flatten().min_by_key(|path| path.len()).map(|path| self.terrain.route(path))
    }

    fn least(&self) -> Option<u64> {
        self.shortest.iter().flatten().map(|path| time_of(path)).min()
    }

    /// A time that no route exceeds. Before any other question, this is what counting colours shows.
    pub fn most(&mut self) -> Result<u64, Stop> {
        Ok(self.ask_both(|routes| Ok(routes.most()))?.into_iter().max().unwrap_or(0))
    }

    /// A route of exactly this time, or `None` once it is proved that there is none.
    pub fn find(&mut self, time: u64) -> Result<Option<Vec<Direction>>, Stop> {
        let path = match &self.shortest[parity(time)] {
            Some(shortest) if time_of(shortest) == time => Some(shortest.clone()),
            Some(shortest) if time_of(shortest) < time => {
                self.routes(parity(time))?.map_or(Ok(None), |routes| routes.exact(time))?
            }
            _ => None,
        };
        assert!(path.as_ref().is_none_or(|path| time_of(path) == time), "the engine built a route of the wrong time");
        Ok(path.map(|path| self.terrain.route(&path)))
    }

    /// Whether some route takes a time of the same parity.
    pub fn has_parity_of(&self, time: u64) -> bool {
        self.shortest[parity(time)].is_some()
    }

    pub fn longest(&mut self) -> Result<Option<Vec<Direction>>, Stop> {
        let mut best: Option<CellPath> = None;
        for parity in 0..2 {
            if let Some(routes) = self.routes(parity)?
                && best.as_ref().is_none_or(|best| time_of(best) < routes.most())
            {
                best = best.into_iter().chain([routes.longest()?]).max_by_key(Vec::len);
            }
        }
        Ok(best.map(|path| self.terrain.route(&path)))
    }

    /// The longest route found so far, and how far that may be from the longest.
    pub fn progress(&self) -> Option<(Vec<Direction>, Bounds)> {
        let known = self.shortest.iter().zip(&self.by_parity).filter_map(|(shortest, routes)| match routes {
            Some(routes) => Some((routes.best(), routes.most())),
            None => Some((shortest.as_ref()?, self.lattice.full_time())),
        });
        let most = known.clone().map(|(_, most)| most).max()?;
        let best = self.terrain.route(known.map(|(best, _)| best).max_by_key(|best| best.len())?);
        let bounds = Bounds { best: best.len() as u64, most };
        Some((best, bounds))
    }

    /// The greatest time before `time` that works.
    pub fn before(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        let Some(least) = self.least() else { return Ok(None) };
        let most = self.most()?.min(time.saturating_sub(1));
        self.first_of((least..=most).rev())
    }

    /// The least time after `time` that works.
    pub fn after(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        match self.least() {
            Some(least) if least <= time => {
                let most = self.most()?;
                self.first_of(time.saturating_add(1)..=most)
            }
            least => Ok(least),
        }
    }

    fn first_of(&mut self, times: impl Iterator<Item = u64>) -> Result<Option<u64>, Stop> {
        for time in times {
            if self.find(time)?.is_some() {
                return Ok(Some(time));
            }
        }
        Ok(None)
    }

    /// Every time that works, ascending.
    pub fn times(&mut self) -> Result<Vec<u64>, Stop> {
        let mut times = self.ask_both(DoorRoutes::times)?.concat();
        times.sort_unstable();
        Ok(times)
    }

    /// The number of routes of one time, or of any.
    pub fn count(&mut self, time: Option<u64>) -> Result<BigUint, Stop> {
        Ok(match time {
            Some(time) => {
                self.routes(parity(time))?.map(|routes| routes.count(Some(time))).transpose()?.unwrap_or_default()
            }
            None => self.ask_both(|routes| routes.count(None))?.into_iter().sum(),
        })
    }

    /// The number of routes of each time that works.
    pub fn counts(&mut self) -> Result<BTreeMap<u64, BigUint>, Stop> {
        Ok(self.ask_both(DoorRoutes::counts)?.into_iter().flatten().collect())
    }

    /// A route other than `route`: of the same time, or of any.
    pub fn another(&mut self, route: &[Direction], same_time: bool) -> Result<Option<Vec<Direction>>, Stop> {
        let path = self.terrain.path(route);
        let other = if same_time {
            self.routes(route.len() % 2)?.map_or(Ok(None), |routes| routes.another(&path))?
        } else {
            let alternatives = Alternatives::of(&self.terrain, &path, self.budget)?;
            alternatives.all.first().map(|&alternative| alternatives.path(alternative))
        };
        assert!(other.as_ref().is_none_or(|other| *other != path && (!same_time || other.len() == path.len())));
        Ok(other.map(|other| self.terrain.route(&other)))
    }
}
