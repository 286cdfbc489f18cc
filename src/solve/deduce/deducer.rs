//! Answers what it can about a route that visits everything, and declines the rest.

use std::collections::BTreeMap;

use fastrand::Rng;
use num_bigint::BigUint;

use super::problem::Problem;
use super::traversal::Traversal;
use super::{closure, counting, guessing, obstruction, rotations};
use crate::budget::{Budget, Stop};
use crate::model::{Route, Rules};
use crate::solve::method::Method;
use crate::solve::special::tours::TourCounter;

/// With this many edges for each vertex, as on nearly open ground, cycles abound and rotations are likely to find one.
const ROOMY: f64 = 1.75;
/// With more vertices than this, guessing edge after edge costs more than rotations do.
const MOST_VERTICES_TO_GUESS: usize = 2500;
/// Rotations may keep finding the one route that there is, and only a search can show that.
const MOST_REPEATS: usize = 3;

pub struct Deducer<'a> {
    /// `None` if an obstruction shows that there is no route.
    problem: Option<Problem<'a>>,
    /// No two count as one.
    found: Vec<Route>,
    has_found_all: bool,
    has_guessed: bool,
    sweep: Option<TourCounter<'a>>,
    random: Rng,
    budget: &'a Budget,
}

impl<'a> Deducer<'a> {
    /// `None` unless routes visit everything once, it has something to say of them, and its tables fit in memory.
    pub fn of(rules: &'a Rules, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        let compile = || {
            let Some(traversal) = Traversal::of(rules, budget)? else { return Ok(None) };
            let is_obstructed = obstruction::find(&traversal, budget)?.is_some();
            let problem = if is_obstructed { None } else { Problem::of(&traversal, budget)? };
            Ok((is_obstructed || problem.is_some()).then(|| Self {
                problem,
                found: Vec::new(),
                has_found_all: is_obstructed,
                has_guessed: false,
                sweep: None,
                random: Rng::with_seed(0),
                budget,
            }))
        };
        budget.within(u64::MAX, compile).map(Option::flatten)
    }

    fn route(&mut self, besides: Option<&Route>) -> Result<Option<Route>, Stop> {
        let Some(problem) = &self.problem else { return Ok(None) };
        let besides = besides.map(|route| problem.rules.drawing_of(route));
        let is_wanted = |route: &Route| besides.as_ref().is_none_or(|it| *it != problem.rules.drawing_of(route));
        let is_roomy = problem.is_symmetric && problem.edges() as f64 >= ROOMY * problem.vertices() as f64;
        if !is_roomy && problem.vertices() <= MOST_VERTICES_TO_GUESS && !std::mem::replace(&mut self.has_guessed, true)
        {
            let (cycles, are_all) = guessing::few_cycles(problem, self.budget)?;
            for cycle in cycles {
                self.found.push(problem.route(&cycle, self.budget)?);
            }
            self.has_found_all = are_all;
            if !self.has_found_all && !self.found.iter().any(is_wanted) {
                // The general engine is likelier than rotations to end it, so it gives up the rest of this turn.
                return Err(Stop::Steps);
            }
        }
        if self.has_found_all || self.found.iter().any(is_wanted) {
            return Ok(self.found.iter().find(|route| is_wanted(route)).cloned());
        }
        let Some(partial) = closure::deduced(problem, self.budget)? else { return Ok(None) };
        if let Some(cycle) = partial.only_cycle() {
            (self.found, self.has_found_all) = (vec![problem.route(&cycle, self.budget)?], true);
            return Ok(self.found.first().cloned().filter(is_wanted));
        }
        for _ in (0..MOST_REPEATS).filter(|_| problem.is_symmetric) {
            let route = problem.route(&rotations::find(&partial, &mut self.random)?, self.budget)?;
            self.budget.spend(20 * problem.vertices())?;
            if is_wanted(&route) {
                self.found.push(route.clone());
                return Ok(Some(route));
            }
        }
        Err(Stop::NoMethod)
    }

    /// A route, if any other would take the same time.
    fn typical(&mut self) -> Result<Option<Route>, Stop> {
        self.any()
            .and_then(|route| if route.is_none() || self.any_is_shortest() { Ok(route) } else { Err(Stop::NoMethod) })
    }
}

impl Method for Deducer<'_> {
    fn any(&mut self) -> Result<Option<Route>, Stop> {
        self.route(None)
    }

    fn any_is_shortest(&self) -> bool {
        self.problem.as_ref().is_none_or(|problem| !problem.rules.is_weighted())
    }

    fn shortest(&mut self) -> Result<Option<Route>, Stop> {
        self.typical()
    }

    fn longest(&mut self) -> Result<Option<Route>, Stop> {
        self.typical()
    }

    fn find(&mut self, time: u64) -> Result<Option<Route>, Stop> {
        Ok(self.typical()?.filter(|route| route.seconds() == time))
    }

    fn another(&mut self, route: &Route, same_time: bool) -> Result<Option<Route>, Stop> {
        if same_time && !self.any_is_shortest() { Err(Stop::NoMethod) } else { self.route(Some(route)) }
    }

    fn count(&mut self, time: Option<u64>) -> Result<BigUint, Stop> {
        match (time.map(|time| self.find(time)).transpose()?, &self.problem) {
            (Some(None), _) | (_, None) => Ok(BigUint::ZERO),
            _ if self.has_found_all => Ok(self.found.len().into()),
            (_, Some(problem)) => counting::count(problem, &mut self.sweep, self.budget),
        }
    }

    fn counts(&mut self) -> Result<BTreeMap<u64, BigUint>, Stop> {
        self.typical()?.into_iter().map(|route| Ok((route.seconds(), self.count(None)?))).collect()
    }

    fn times(&mut self) -> Result<Vec<u64>, Stop> {
        Ok(self.typical()?.iter().map(Route::seconds).collect())
    }

    fn most(&mut self) -> Result<Option<u64>, Stop> {
        Ok(self.found.first().filter(|_| self.any_is_shortest()).map(Route::seconds))
    }
}
