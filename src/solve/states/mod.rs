//! Routes with revisits, as paths through states: a place, a heading, the keys held and what is still to be visited.
//!
//! Two walkers in one state have the same future, so a search that has met every state has met every route.

mod endless;
mod estimate;
mod inventory;
mod legs;
pub mod moves;
mod paths;
mod pattern;
mod penalties;
mod reach;
mod relaxed_graph;
mod space;
mod spots;
#[cfg(test)]
mod tests;
mod timeline;

use std::collections::BTreeMap;

use num_bigint::BigUint;

pub use self::endless::Endless;
pub use self::relaxed_graph::RelaxedGraph;
pub use self::space::STEPS_PER_MOVE;
pub use self::spots::Spots;
use super::method::Method;
use crate::budget::{Budget, Stop};
use crate::model::{Features, Revisit, Route, Rules};

/// A question with no finite answer, as for the longest route, ends with [`Stop::EndlessRoutes`].
pub struct States<'a> {
    rules: &'a Rules,
    budget: &'a Budget,
    endless: Endless<'a>,
    /// On large, bare ground the general engine finds the shortest routes up to three times as fast. Elsewhere, legs and
    /// spots that need no hashing are quicker, and so is a timeline for a later time.
    general: Option<Box<dyn Method + 'a>>,
    is_large_and_bare: bool,
}

impl<'a> States<'a> {
    /// `None` unless routes are endless.
    pub fn of(rules: &'a Rules, budget: &'a Budget) -> Option<Self> {
        (rules.revisit == Revisit::Anything && rules.keeps_to(Features::STEPWISE)).then(|| Self {
            rules,
            budget,
            endless: Endless::new(rules, budget),
            general: None,
            is_large_and_bare: moves::is_large_and_bare(rules),
        })
    }

    /// The general engine, if it is the one to ask about routes of this time.
    fn general(&mut self, time: u64) -> Result<Option<&mut (dyn Method + 'a)>, Stop> {
        if !self.is_large_and_bare {
            return Ok(None);
        }
        let general = self.general.take().map_or_else(|| moves::engine(self.rules, self.budget), Ok)?;
        let general = self.general.insert(general).as_mut();
        Ok((time == 0 || general.shortest()?.is_none_or(|shortest| time <= shortest.seconds())).then_some(general))
    }

    fn route(&mut self, time: u64, is_second: bool) -> Result<Option<Route>, Stop> {
        let stops = self.endless.route(time, is_second)?;
        stops.map(|stops| self.rules.follow_found(stops, self.budget)).transpose()
    }
}

impl Method for States<'_> {
    fn shortest(&mut self) -> Result<Option<Route>, Stop> {
        match self.general(0)? {
            Some(general) => general.shortest(),
            None => self.endless.least_time()?.map_or(Ok(None), |time| self.find(time)),
        }
    }

    fn longest(&mut self) -> Result<Option<Route>, Stop> {
        Err(Stop::EndlessRoutes)
    }

    fn find(&mut self, time: u64) -> Result<Option<Route>, Stop> {
        match self.general(time)? {
            Some(general) => general.find(time),
            None => self.route(time, false),
        }
    }

    fn another(&mut self, route: &Route, same_time: bool) -> Result<Option<Route>, Stop> {
        if let Some(general) = self.general(route.seconds())? {
            return general.another(route, same_time);
        }
        match self.find(route.seconds())? {
            _ if !same_time => Err(Stop::EndlessRoutes),
            Some(first) if first == *route => self.route(route.seconds(), true),
            first => Ok(first),
        }
    }

    fn count(&mut self, time: Option<u64>) -> Result<BigUint, Stop> {
        let seconds = time.ok_or(Stop::EndlessRoutes)?;
        match self.general(seconds)? {
            Some(general) => general.count(time),
            None => self.endless.count(seconds),
        }
    }

    fn counts(&mut self) -> Result<BTreeMap<u64, BigUint>, Stop> {
        Err(Stop::EndlessRoutes)
    }

    fn before(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        self.endless.before(time)
    }

    fn after(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        self.endless.after(time)
    }
}
