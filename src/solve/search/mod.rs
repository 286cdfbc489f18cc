//! The last resort, for any rules under which routes have an end: a relaxation, then backtracking by `Rules::step`.
//!
//! It prunes only by what holds of every route under every rule, so a search that ends without one is a proof.

mod backtracking;
mod corridors;
mod explorer;
mod memo;
mod precomputed;
mod relaxation;
mod remaining;
mod seek;
mod tally;
#[cfg(test)]
mod tests;
mod time_range;

use std::collections::BTreeMap;

use num_bigint::BigUint;

use self::backtracking::Backtracking;
use self::relaxation::Relaxation;
use self::time_range::{TimeRange, UNBOUNDED};
use super::method::Method;
use crate::budget::{Bounds, Budget, EXTRA, Stop};
use crate::model::{Route, Rules};

/// Nothing is worked out until a question needs it.
pub struct Search<'a> {
    rules: &'a Rules,
    budget: &'a Budget,
    relaxation: Option<Option<Relaxation<'a>>>,
    backtracking: Option<Backtracking<'a>>,
    shortest: Option<Option<Route>>,
    counts: Option<BTreeMap<u64, BigUint>>,
    any_is_shortest: bool,
}

impl<'a> Search<'a> {
    pub fn new(rules: &'a Rules, budget: &'a Budget) -> Self {
        Self {
            rules,
            budget,
            relaxation: None,
            backtracking: None,
            shortest: None,
            counts: None,
            any_is_shortest: false,
        }
    }

    fn relaxation(&mut self) -> Result<Option<&mut Relaxation<'a>>, Stop> {
        let relaxation = self.relaxation.take().map_or_else(|| Relaxation::of(self.rules, self.budget), Ok)?;
        Ok(self.relaxation.insert(relaxation).as_mut())
    }

    fn backtracking(&mut self) -> Result<&mut Backtracking<'a>, Stop> {
        let backtracking = self.backtracking.take().map_or_else(|| Backtracking::new(self.rules, self.budget), Ok)?;
        Ok(self.backtracking.insert(backtracking))
    }

    /// A time that no route beats. `None` if there is no route.
    fn least(&mut self) -> Result<Option<u64>, Stop> {
        match &self.shortest {
            Some(shortest) => Ok(shortest.as_ref().map(Route::seconds)),
            None => Ok(self.relaxation()?.map_or(Some(0), |relaxation| relaxation.least_time)),
        }
    }

    /// A route in `window` that does not count as `other`.
    fn first(&mut self, window: TimeRange, other: Option<&Route>) -> Result<Option<Route>, Stop> {
        if self.least()?.is_none_or(|least| least > window.most) {
            return Ok(None);
        }
        if let Some(relaxation) = self.relaxation()?
            && let Some(time) = relaxation.least_time.filter(|&time| window.contains(time))
            && let Some(answer) = relaxation.route(other)?
            && (answer.is_some() || time == window.most)
        {
            return Ok(answer);
        }
        self.backtracking()?.first(window, other)
    }

    /// The shortest route, if the relaxation has it.
    fn relaxed_route(&mut self) -> Result<Option<Route>, Stop> {
        Ok(self.relaxation()?.map(|relaxation| relaxation.route(None)).transpose()?.flatten().flatten())
    }
}

impl Method for Search<'_> {
    fn any(&mut self) -> Result<Option<Route>, Stop> {
        if let Some(route) = self.relaxed_route()? {
            self.shortest = Some(Some(route));
        }
        let shortest = self.budget.within(EXTRA, || self.shortest())?;
        self.any_is_shortest = shortest.is_some();
        shortest.map_or_else(|| self.first(TimeRange::ALL, None), Ok)
    }

    /// It is known once [`Self::any`] has answered.
    fn any_is_shortest(&self) -> bool {
        self.any_is_shortest
    }

    fn shortest(&mut self) -> Result<Option<Route>, Stop> {
        if let Some(known) = &self.shortest {
            return Ok(known.clone());
        }
        let shortest = match (self.relaxed_route()?, self.least()?) {
            (None, Some(least)) => self.backtracking()?.shortest(least)?,
            (route, _) => route,
        };
        Ok(self.shortest.insert(shortest).clone())
    }

    fn longest(&mut self) -> Result<Option<Route>, Stop> {
        self.least()?.map_or(Ok(None), |_| self.backtracking()?.longest())
    }

    fn find(&mut self, time: u64) -> Result<Option<Route>, Stop> {
        self.first(TimeRange::exactly(time), None)
    }

    fn another(&mut self, route: &Route, same_time: bool) -> Result<Option<Route>, Stop> {
        self.first(if same_time { TimeRange::exactly(route.seconds()) } else { TimeRange::ALL }, Some(route))
    }

    fn count(&mut self, time: Option<u64>) -> Result<BigUint, Stop> {
        let Some(time) = time else { return Ok(self.counts()?.into_values().sum()) };
        if self.least()?.is_none_or(|least| least > time) {
            return Ok(BigUint::ZERO);
        } else if let Some(counts) = &self.counts {
            return Ok(counts.get(&time).cloned().unwrap_or_default());
        }
        let relaxation = self.relaxation()?.filter(|relaxation| relaxation.least_time == Some(time));
        match relaxation.map(Relaxation::count).transpose()?.flatten() {
            Some(count) => Ok(count),
            None => Ok(self.backtracking()?.counts(Some(time))?.into_values().sum()),
        }
    }

    fn counts(&mut self) -> Result<BTreeMap<u64, BigUint>, Stop> {
        if self.counts.is_none() && self.least()?.is_some() {
            self.counts = Some(self.backtracking()?.counts(None)?);
        }
        Ok(self.counts.clone().unwrap_or_default())
    }

    fn before(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        let Some(most) = time.checked_sub(1) else { return Ok(None) };
        let found = self.first(TimeRange { least: 0, most: most.min(UNBOUNDED) }, None)?;
        found.map(|route| self.backtracking()?.nearest(route.seconds(), most.min(UNBOUNDED))).transpose()
    }

    fn after(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        let Some(least) = time.checked_add(1) else { return Ok(None) };
        let found = self.first(TimeRange { least, most: UNBOUNDED }, None)?;
        found.map(|route| self.backtracking()?.nearest(route.seconds(), least)).transpose()
    }

    fn most(&mut self) -> Result<Option<u64>, Stop> {
        self.backtracking()?.most().map(Some)
    }

    fn progress(&self) -> Option<(Route, Bounds)> {
        self.backtracking.as_ref()?.progress()
    }
}
