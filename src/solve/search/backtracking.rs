//! Puts each question to a depth-first search of the maze, or of its corridors.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::corridors::Corridors;
use super::explorer::Explorer;
use super::precomputed::Precomputed;
use super::seek::{AfterRoute, seek};
use super::tally::tally;
use super::time_range::{TimeRange, UNBOUNDED};
use crate::budget::{Bounds, Budget, Stop};
use crate::model::{Route, Rules};

pub struct Backtracking<'a> {
    rules: &'a Rules,
    budget: &'a Budget,
    corridors: Option<Corridors<'a>>,
    /// These two are of the contracted maze, if there is one.
    precomputed: Precomputed<'a>,
    longest: Option<(Route, u64)>,
}

impl<'a> Backtracking<'a> {
    pub fn new(rules: &'a Rules, budget: &'a Budget) -> Result<Self, Stop> {
        let corridors = budget.within(u64::MAX, || Corridors::of(rules, budget))?.flatten();
        let precomputed = Precomputed::new(corridors.as_ref().map_or(rules, |it| &it.contracted), budget)?;
        Ok(Self { rules, budget, corridors, precomputed, longest: None })
    }

    fn explorer(&self) -> Result<Explorer<'_>, Stop> {
        Explorer::new(self.corridors.as_ref().map_or(self.rules, |it| &it.contracted), &self.precomputed, self.budget)
    }

    fn expand(&self, route: Route) -> Route {
        self.corridors.as_ref().map(|it| it.expand(self.rules, &route)).unwrap_or(route)
    }

    fn allows(&self, window: TimeRange) -> Option<TimeRange> {
        self.precomputed.stride.fit(window.overlap(TimeRange { least: 0, most: self.precomputed.most }))
    }

    /// A route in `window` that does not count as `other`.
    pub fn first(&self, window: TimeRange, other: Option<&Route>) -> Result<Option<Route>, Stop> {
        if self.allows(window).is_none() {
            return Ok(None);
        }
        let drawing = |it| self.corridors.as_ref().map_or_else(|| self.rules.drawing_of(it), |all| all.nodes_of(it));
        let (mut explorer, unwanted, mut found) = (self.explorer()?, other.map(drawing), None);
        let rules = explorer.rules;
        seek(&mut explorer, window, |route| {
            found = Some(route).filter(|route| unwanted.as_ref().is_none_or(|it| *it != rules.drawing_of(route)));
            if found.is_some() { AfterRoute::Enough } else { AfterRoute::Unwanted }
        })?;
        Ok(found.map(|route| self.expand(route)))
    }

    /// The time that works and is nearest to `wanted`, on the side where `known` works. This is bisection.
    pub fn nearest(&self, mut known: u64, mut wanted: u64) -> Result<u64, Stop> {
        while known != wanted {
            let half = (known.abs_diff(wanted) - 1) / 2;
            let (window, short_of_it) = match known < wanted {
                true => (TimeRange { least: wanted - half, most: wanted }, wanted - half - 1),
                false => (TimeRange { least: wanted, most: wanted + half }, wanted + half + 1),
            };
            match self.first(window, None)? {
                Some(route) => known = route.seconds(),
                None => wanted = short_of_it,
            }
        }
        Ok(known)
    }

    /// No route takes less than `least`. This is iterative deepening, which doubles the slack above that.
    pub fn shortest(&self, least: u64) -> Result<Option<Route>, Stop> {
        let mut slack = 0u64;
        let mut untried = self.allows(TimeRange { least, most: UNBOUNDED });
        while let Some(TimeRange { least, .. }) = untried {
            let (mut explorer, most, mut best) = (self.explorer()?, least.saturating_add(slack).min(UNBOUNDED), None);
            // A window from zero lets one failure stand for every later arrival at the same outlook.
            seek(&mut explorer, TimeRange { least: 0, most }, |route| {
                let most = best.insert(route).seconds().checked_sub(1).filter(|&most| most >= least);
                most.map_or(AfterRoute::Enough, |most| AfterRoute::Narrow(TimeRange { least: 0, most }))
            })?;
            if best.is_some() || !explorer.was_hurried() {
                return Ok(best.map(|route| self.expand(route)));
            }
            slack = slack.saturating_mul(2).max(self.precomputed.dearest_move);
            untried = self.allows(TimeRange { least: most + 1, most: UNBOUNDED });
        }
        Ok(None)
    }

    /// After a `Stop`, it goes on from the longest that it had found.
    pub fn longest(&mut self) -> Result<Option<Route>, Stop> {
        let (most, mut best) = (self.most()?, self.longest.clone().map(|(route, _)| route));
        let beyond = |route: &Route| TimeRange { least: route.seconds() + 1, most: UNBOUNDED };
        let window = best.as_ref().map_or(TimeRange::ALL, beyond);
        let outcome = seek(&mut self.explorer()?, window, |route| {
            self.budget.report(Bounds { best: route.seconds(), most });
            let route = best.insert(route);
            if route.seconds() < most { AfterRoute::Narrow(beyond(route)) } else { AfterRoute::Enough }
        });
        self.longest = best.clone().map(|route| (route, most));
        outcome.map(|()| best.map(|route| self.expand(route)))
    }

    pub fn progress(&self) -> Option<(Route, Bounds)> {
        let (route, most) = self.longest.clone()?;
        let bounds = Bounds { best: route.seconds(), most };
        Some((self.expand(route), bounds))
    }

    /// A time that no route exceeds.
    pub fn most(&self) -> Result<u64, Stop> {
        let mut explorer = self.explorer()?;
        let mut beginnings = explorer.beginnings();
        let window = match (beginnings.next(), beginnings.next()) {
            (Some(only), None) => explorer.take(only, TimeRange::ALL).and_then(|_| explorer.look(TimeRange::ALL))?,
            _ => self.allows(TimeRange::ALL),
        };
        Ok(window.map_or(0, |window| window.most))
    }

    pub fn counts(&self, time: Option<u64>) -> Result<BTreeMap<u64, BigUint>, Stop> {
        match self.allows(time.map_or(TimeRange::ALL, TimeRange::exactly)) {
            Some(_) => tally(&mut self.explorer()?, time),
            None => Ok(BTreeMap::new()),
        }
    }
}
