//! Rules about moves where no place may be entered twice. The quickest way with revisits is tried first, since it often
//! has none.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::backtracking::{Next, RouteLister};
use super::revisiting::Revisiting;
use super::search::RuleFault;
use super::ways::FoundWay;
use super::world::World;
use crate::budget::{EXTRA, Stop};
use crate::graph::NEVER;
use crate::model::{Numbers, Route};
use crate::solve::method::{Method, Stoppage};

pub struct WithoutRevisits<'a> {
    relaxed: Revisiting<'a>,
    backtracking: Option<RouteLister<'a>>,
    /// A time that no route beats, or `None` if there is no route.
    least: Option<Option<u64>>,
    /// That time is the relaxation's own.
    is_relaxed: bool,
    any_is_shortest: bool,
    fault: Option<RuleFault>,
}

impl<'a> WithoutRevisits<'a> {
    pub fn new(world: World<'a>) -> Self {
        Self {
            relaxed: Revisiting::new(world),
            backtracking: None,
            least: None,
            is_relaxed: false,
            any_is_shortest: false,
            fault: None,
        }
    }

    fn least(&mut self) -> Result<Option<u64>, Stop> {
        let World { rules, budget, ref foresight, .. } = self.relaxed.world;
        // A place that has been entered stops a slide, and steps are counted without end.
        let can_relax = foresight.is_faultless && !rules.has_ice() && rules.numbers != Some(Numbers::Steps);
        if self.least.is_none() {
            let allowance = EXTRA + 400 * rules.places() as u64;
            let least =
                can_relax.then(|| budget.within(allowance, || self.relaxed.least_time())).transpose()?.flatten();
            (self.least, self.is_relaxed) = (Some(least.unwrap_or(Some(0))), least.is_some());
        }
        Ok(self.least.flatten())
    }

    /// A route of the least time that is not `other`, or a proof that there is none. `Revisit` leaves both open.
    fn relaxed_route(&mut self, other: Option<&Route>) -> Result<FoundWay, Stop> {
        let Some(least) = self.least()?.filter(|_| self.is_relaxed) else { return Ok(FoundWay::Revisit) };
        let World { rules, budget, .. } = self.relaxed.world;
        Ok(match budget.within(EXTRA + 400 * rules.places() as u64, || self.relaxed.way(least, other))? {
            Some(FoundWay::Route(_)) if rules.mechanics().is_some_and(|it| it.is_about_drawing()) => FoundWay::Revisit,
            found => found.unwrap_or(FoundWay::Revisit),
        })
    }

    fn with_backtracking<T>(
        &mut self,
        work: impl FnOnce(&RouteLister<'a>, &mut World<'a>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let backtracking = self.backtracking.take().map_or_else(|| RouteLister::new(&self.relaxed.world), Ok)?;
        work(self.backtracking.insert(backtracking), &mut self.relaxed.world)
    }

    fn each_route(&mut self, times: RangeInclusive<u64>, visit: &mut dyn FnMut(Route) -> Next) -> Result<(), Stop> {
        match self.least()? {
            Some(least) if least <= *times.end() => {
                self.with_backtracking(|it, world| it.each_route(world, times, visit))
            }
            _ => Ok(()),
        }
    }

    fn first(&mut self, times: RangeInclusive<u64>, other: Option<&Route>) -> Result<Option<Route>, Stop> {
        if let Some(least) = self.least()?.filter(|least| times.contains(least)) {
            match self.relaxed_route(other)? {
                FoundWay::Route(route) => return Ok(Some(route)),
                FoundWay::Nothing if least == *times.end() => return Ok(None),
                FoundWay::Nothing | FoundWay::Revisit => {}
            }
        }
        let mut found = None;
        self.each_route(times.clone(), &mut |route| {
            found = Some(route).filter(|route| Some(route) != other);
            if found.is_some() { Next::Stop } else { Next::Seek(times.clone()) }
        })?;
        Ok(found)
    }

    /// The last route that is found, where each must be better than the one before.
    fn best(&mut self, better: impl Fn(u64) -> Option<RangeInclusive<u64>>) -> Result<Option<Route>, Stop> {
        let mut best = None;
        self.each_route(0..=NEVER, &mut |route| better(best.insert(route).seconds()).map_or(Next::Stop, Next::Seek))?;
        Ok(best)
    }

    /// The answer, unless a legal route meets a fault before its time.
    fn checked(&mut self, answer: Option<Route>) -> Result<Option<Route>, Stop> {
        if !self.relaxed.world.foresight.is_faultless {
            let before = answer.as_ref().map_or(NEVER, Route::seconds);
            self.fault = self.with_backtracking(|it, world| it.first_fault(world, before))?;
        }
        self.fault.map_or(Ok(answer), |_| Err(Stop::FaultyRule))
    }

    fn counts_within(&mut self, times: RangeInclusive<u64>) -> Result<BTreeMap<u64, BigUint>, Stop> {
        let mut counts = BTreeMap::<u64, BigUint>::new();
        self.each_route(times.clone(), &mut |route| {
            *counts.entry(route.seconds()).or_default() += 1u8;
            Next::Seek(times.clone())
        })?;
        Ok(counts)
    }
}

impl Method for WithoutRevisits<'_> {
    fn any(&mut self) -> Result<Option<Route>, Stop> {
        let World { budget, ref foresight, .. } = self.relaxed.world;
        // Whether a fault is an error depends on the answer's time, which must not be left to chance.
        let allowance = if foresight.is_faultless { EXTRA } else { u64::MAX };
        let shortest = match self.relaxed_route(None)?.route() {
            None => budget.within(allowance, || self.shortest())?,
            route => Some(route),
        };
        self.any_is_shortest = shortest.is_some();
        shortest.map_or_else(|| self.first(0..=NEVER, None).and_then(|route| self.checked(route)), Ok)
    }

    /// It is known once [`Self::any`] has answered.
    fn any_is_shortest(&self) -> bool {
        self.any_is_shortest
    }

    fn shortest(&mut self) -> Result<Option<Route>, Stop> {
        let least = self.least()?.unwrap_or(0);
        let shortest = match self.relaxed_route(None)?.route() {
            None => self.best(|time| (time > least).then(|| 0..=time - 1))?,
            route => route,
        };
        self.checked(shortest)
    }

    fn longest(&mut self) -> Result<Option<Route>, Stop> {
        let longest = self.best(|time| Some(time + 1..=NEVER))?;
        self.checked(longest)
    }

    fn find(&mut self, time: u64) -> Result<Option<Route>, Stop> {
        let route = self.first(time..=time, None)?;
        self.checked(route)
    }

    fn another(&mut self, route: &Route, same_time: bool) -> Result<Option<Route>, Stop> {
        self.first(if same_time { route.seconds()..=route.seconds() } else { 0..=NEVER }, Some(route))
    }

    fn count(&mut self, time: Option<u64>) -> Result<BigUint, Stop> {
        Ok(self.counts_within(time.map_or(0..=NEVER, |time| time..=time))?.into_values().sum())
    }

    fn counts(&mut self) -> Result<BTreeMap<u64, BigUint>, Stop> {
        self.counts_within(0..=NEVER)
    }

    fn fault(&self) -> Option<RuleFault> {
        self.fault
    }

    fn stoppage(&mut self) -> Option<Stoppage> {
        self.relaxed.stoppage()
    }
}
