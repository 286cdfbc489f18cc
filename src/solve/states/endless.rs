//! Answers each question about endless routes from the shortest paths, or else from a timeline.

use num_bigint::BigUint;

use super::inventory::{InventorySpace, useful_keys};
use super::legs::Legs;
use super::paths::StateSearch;
use super::space::{STEPS_PER_MOVE, Space};
use super::spots::{SpotSpace, Spots};
use super::timeline::Timeline;
use crate::budget::{Budget, Stop};
use crate::model::{Place, Rules};

/// The routes that a maze has, or would have, with `revisit yes`: it tells `Rules::step` of no past. A route is given
/// as its start, then where each move ends. The maze is no loop without revisits, and has no `numbers steps`.
pub struct Endless<'a> {
    rules: &'a Rules,
    budget: &'a Budget,
    /// Each of these is taken out while it is worked on, so that a `Stop` leaves nothing half done behind.
    shortest: Option<StateSearch<'a>>,
    exact: Option<(StateSearch<'a>, Timeline<'a>)>,
    least_time: Option<Option<u64>>,
}

impl<'a> Endless<'a> {
    pub fn new(rules: &'a Rules, budget: &'a Budget) -> Self {
        Self { rules, budget, shortest: None, exact: None, least_time: None }
    }

    fn paths(&self, by_legs: bool) -> Result<StateSearch<'a>, Stop> {
        let (rules, budget) = (self.rules, self.budget);
        budget.spend(rules.places())?;
        let space: Box<dyn Space> = if useful_keys(rules) == 0 && rules.required().next().is_none() {
            Box::new(SpotSpace { spots: Spots::new(rules), budget })
        } else {
            Box::new(InventorySpace::new(rules, if by_legs { Legs::of(rules, budget)? } else { None }, budget)?)
        };
        StateSearch::new(space, budget)
    }

    fn at_shortest<T>(&mut self, work: impl FnOnce(&mut StateSearch<'a>) -> Result<T, Stop>) -> Result<T, Stop> {
        let mut paths = self.shortest.take().map_or_else(|| self.paths(true), Ok)?;
        let result = work(&mut paths)?;
        self.shortest = Some(paths);
        Ok(result)
    }

    pub(super) fn up_to<T>(
        &mut self,
        horizon: u64,
        work: impl FnOnce(&mut StateSearch<'a>, &Timeline<'a>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        self.shortest = None;
        let (paths, timeline) = self.exact.take().unzip();
        let timeline = timeline.filter(|it| it.is_whole || it.horizon >= horizon);
        let mut paths = paths.map_or_else(|| self.paths(false), Ok)?;
        let timeline = timeline.map_or_else(|| Timeline::new(&mut paths, horizon, self.budget), Ok)?;
        let result = work(&mut paths, &timeline)?;
        self.exact = Some((paths, timeline));
        Ok(result)
    }

    pub fn least_time(&mut self) -> Result<Option<u64>, Stop> {
        let time = self.least_time.map_or_else(|| self.at_shortest(StateSearch::least_time), Ok)?;
        Ok(*self.least_time.insert(time))
    }

    /// The first route of this time, or a second. The caller's replay is paid for.
    pub fn route(&mut self, time: u64, is_second: bool) -> Result<Option<Vec<Place>>, Stop> {
        let stops = match self.least_time()?.filter(|&least| least <= time) {
            None => None,
            Some(least) if least < time => self.up_to(time, |paths, it| it.route(paths, time, is_second))?,
            Some(_) => self.at_shortest(if is_second { StateSearch::second } else { StateSearch::shortest })?,
        };
        self.budget.spend(stops.as_ref().map_or(0, |stops| 2 * STEPS_PER_MOVE * stops.len()))?;
        Ok(stops)
    }

    pub fn count(&mut self, time: u64) -> Result<BigUint, Stop> {
        match self.least_time()?.filter(|&least| least <= time) {
            None => Ok(BigUint::ZERO),
            Some(least) if least < time => self.up_to(time, |paths, timeline| timeline.count(paths, time)),
            Some(_) => self.at_shortest(StateSearch::count),
        }
    }

    pub fn before(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        match self.least_time()?.filter(|&least| least < time) {
            Some(least) if least < time - 1 => self.up_to(time - 1, |_, timeline| Ok(timeline.at_most(time - 1))),
            least => Ok(least),
        }
    }

    /// It doubles the distance to the horizon until a time turns up, or the timeline is whole.
    pub fn after(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        let least = self.least_time()?;
        if least.is_none_or(|least| least > time) {
            return Ok(least);
        }
        let next = time.checked_add(1).ok_or(Stop::Memory)?;
        for horizon in (1..=u64::BITS).map(|power| time.saturating_add(2u64.saturating_pow(power))) {
            let (found, is_whole) = self.up_to(horizon, |_, it| Ok((it.at_least(next), it.is_whole)))?;
            if is_whole || found.is_some_and(|found| found <= horizon.into()) {
                return found.map(|found| u64::try_from(found).map_err(|_| Stop::Memory)).transpose();
            }
        }
        Err(Stop::Memory)
    }
}
