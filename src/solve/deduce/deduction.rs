//! Answers a method's questions about a route that visits everything.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::counting;
use super::explorer::EdgeSearch;
use super::finder::CycleFinder;
use super::layout::Traversal;
use super::obstruction;
use super::problem::Problem;
use crate::budget::{Budget, Stop};
use crate::model::{Route, Rules};
use crate::solve::method::Method;

const ANY_TIME: RangeInclusive<u64> = 0..=u64::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Extreme {
    Shortest,
    Longest,
}

pub struct Deduction<'a> {
    problem: Problem<'a>,
    budget: &'a Budget,
    /// `None` if an obstruction shows that there is no route.
    finder: Option<CycleFinder<'a>>,
    /// The time of every route, where they cannot differ.
    only_time: Option<u64>,
    /// For each goal, its route once that is proved.
    optima: [Option<Route>; 2],
    counts: Option<BTreeMap<u64, BigUint>>,
}

impl<'a> Deduction<'a> {
    /// `None` unless the rules ask for a Hamiltonian path or cycle of some graph, and its tables fit in memory.
    pub fn of(rules: &'a Rules, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        if !Problem::can_state(rules) {
            return Ok(None);
        }
        budget.within(u64::MAX, || Self::compile(rules, budget)).map(Option::flatten)
    }

    fn compile(rules: &'a Rules, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        let Some(layout) = Traversal::of(rules, budget)? else { return Ok(None) };
        let Some(problem) = Problem::of(&layout, budget)? else { return Ok(None) };
        let is_obstructed = obstruction::find(&layout, budget)?.is_some();
        let finder = (!is_obstructed).then(|| CycleFinder::new(&problem, budget)).transpose()?;
        Ok(Some(Self { only_time: problem.only_time(), problem, budget, finder, optima: [None, None], counts: None }))
    }

    fn of_any_time(&mut self, besides: Option<&Route>) -> Result<Option<Route>, Stop> {
        self.finder.as_mut().map_or(Ok(None), |finder| finder.route(&self.problem, besides))
    }

    fn of_time(&mut self, time: u64, besides: Option<&Route>) -> Result<Option<Route>, Stop> {
        if self.only_time.is_some_and(|only| only != time) {
            return Ok(None);
        }
        let first = self.of_any_time(besides)?;
        if first.as_ref().is_none_or(|route| route.seconds() == time) {
            return Ok(first);
        }
        let drawing = besides.map(|route| self.problem.rules.drawing_of(route));
        let is_wanted = |route: &Route| drawing != Some(self.problem.rules.drawing_of(route));
        if let Some(known) = self.optima.iter().flatten().find(|route| route.seconds() == time && is_wanted(route)) {
            return Ok(Some(known.clone()));
        }
        let mut explorer = self.explorer(time..=time)?;
        while let Some(cycle) = explorer.next_cycle(&self.problem, self.budget)? {
            if let Some(route) = Some(self.problem.route(&cycle)).filter(is_wanted) {
                return Ok(Some(route));
            }
        }
        Ok(None)
    }

    fn explorer(&self, times: RangeInclusive<u64>) -> Result<EdgeSearch, Stop> {
        let mut explorer = EdgeSearch::new(&self.problem, self.budget)?;
        explorer.keep_within(times);
        Ok(explorer)
    }

    /// Branch and bound: each route found narrows the times to those that beat it.
    fn best_within(&mut self, times: RangeInclusive<u64>, goal: Extreme) -> Result<Option<Route>, Stop> {
        if self.only_time.is_some_and(|only| !times.contains(&only)) {
            return Ok(None);
        }
        let Some(first) = self.any()? else { return Ok(None) };
        if self.only_time.is_some() {
            return Ok(Some(first));
        }
        let mut best = times.contains(&first.seconds()).then_some(first);
        let mut explorer = self.explorer(times.clone())?;
        loop {
            match (best.as_ref().map(Route::seconds), goal) {
                (None, _) => {}
                // Every move takes a second, so no time is zero.
                (Some(time), Extreme::Shortest) => explorer.keep_within(*times.start()..=time - 1),
                (Some(time), Extreme::Longest) => explorer.keep_within(time + 1..=*times.end()),
            }
            let Some(cycle) = explorer.next_cycle(&self.problem, self.budget)? else { return Ok(best) };
            best = Some(self.problem.route(&cycle));
        }
    }

    fn optimum(&mut self, goal: Extreme) -> Result<Option<Route>, Stop> {
        if self.optima[goal as usize].is_none() {
            self.optima[goal as usize] = self.best_within(ANY_TIME, goal)?;
        }
        Ok(self.optima[goal as usize].clone())
    }

    /// Whether there are routes to count, and no numbers that only listing would keep.
    fn may_sweep(&mut self) -> Result<bool, Stop> {
        Ok(self.problem.counter.is_none() && self.any()?.is_some())
    }

    /// Counts by finding every route.
    fn tally(&mut self, times: RangeInclusive<u64>) -> Result<BTreeMap<u64, BigUint>, Stop> {
        let mut counts = BTreeMap::<u64, u64>::new();
        if self.any()?.is_some() {
            let (mut explorer, mut memory) = (self.explorer(times)?, self.budget.hold(0)?);
            while let Some(cycle) = explorer.next_cycle(&self.problem, self.budget)? {
                self.budget.spend(4 * cycle.len())?;
                *counts.entry(self.problem.seconds(&cycle)).or_default() += 1;
                memory.grow_to(counts.len() * 4 * size_of::<(u64, BigUint)>())?;
            }
        }
        Ok(counts.into_iter().map(|(time, count)| (time, count.into())).collect())
    }
}

impl Method for Deduction<'_> {
    fn any(&mut self) -> Result<Option<Route>, Stop> {
        self.of_any_time(None)
    }

    fn any_is_shortest(&self) -> bool {
        self.only_time.is_some()
    }

    fn shortest(&mut self) -> Result<Option<Route>, Stop> {
        self.optimum(Extreme::Shortest)
    }

    fn longest(&mut self) -> Result<Option<Route>, Stop> {
        self.optimum(Extreme::Longest)
    }

    fn find(&mut self, time: u64) -> Result<Option<Route>, Stop> {
        self.of_time(time, None)
    }

    fn another(&mut self, route: &Route, same_time: bool) -> Result<Option<Route>, Stop> {
        if same_time { self.of_time(route.seconds(), Some(route)) } else { self.of_any_time(Some(route)) }
    }

    fn count(&mut self, time: Option<u64>) -> Result<BigUint, Stop> {
        let counts = match (time, self.only_time) {
            (Some(time), Some(only)) if time != only => BTreeMap::new(),
            (Some(time), None) if self.counts.is_none() => self.tally(time..=time)?,
            (None, None) if self.counts.is_none() && self.may_sweep()? => {
                return counting::count(&self.problem, self.budget);
            }
            _ => self.counts()?,
        };
        Ok(counts.into_iter().filter(|&(other, _)| time.is_none_or(|time| time == other)).map(|(_, count)| count).sum())
    }

    fn counts(&mut self) -> Result<BTreeMap<u64, BigUint>, Stop> {
        let counts = match (self.counts.take(), self.only_time) {
            (Some(counts), _) => counts,
            (None, Some(time)) if self.may_sweep()? => {
                BTreeMap::from([(time, counting::count(&self.problem, self.budget)?)])
            }
            (None, _) => self.tally(ANY_TIME)?,
        };
        Ok(self.counts.insert(counts).clone())
    }

    fn times(&mut self) -> Result<Vec<u64>, Stop> {
        match self.only_time {
            Some(_) => Ok(self.any()?.iter().map(Route::seconds).collect()),
            None => Ok(self.counts()?.into_keys().collect()),
        }
    }

    fn before(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        let Some(most) = time.checked_sub(1) else { return Ok(None) };
        Ok(self.best_within(0..=most, Extreme::Longest)?.map(|route| route.seconds()))
    }

    fn after(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        let Some(least) = time.checked_add(1) else { return Ok(None) };
        Ok(self.best_within(least..=u64::MAX, Extreme::Shortest)?.map(|route| route.seconds()))
    }

    fn most(&mut self) -> Result<Option<u64>, Stop> {
        Ok(self.only_time.or(self.optima[Extreme::Longest as usize].as_ref().map(Route::seconds)))
    }
}
