//! Puts each question to the network of every case, and combines their answers.
//!
//! It works in rounds whose allowance doubles. The general search gets a share of each, for the networks that are
//! too dense to decompose or whose lengths lie too far apart to tabulate.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow::{self, Break, Continue};

use num_bigint::BigUint;

use super::case_network::CaseNetwork;
use super::simple_paths::{RouteEnds, SimplePaths};
use super::tolls::{Arrivals, TollGrid};
use crate::budget::{Bounds, Budget, Stop};
use crate::model::{Moves, Place, Route, Rules};
use crate::solve::method::Method;
use crate::solve::race::{FIRST_ALLOWANCE, doubling};
use crate::solve::search::Search;
use crate::solve::special::network::{Edges, Goal, NetworkRoutes, Settled, Wanted};

/// The first round's allowance is larger by this much for each place, lest the work that every round repeats should
/// dominate.
const FIRST_STEPS_PER_PLACE: u64 = 10;

/// The general search seldom wins, so it gets only the networks' steps divided by this.
const SEARCH_DIVISOR: u64 = 4;
/// A smaller grid's network takes a few milliseconds to build, and serves every question.
const LEAST_PLACES_FOR_TOLLS: usize = 1 << 14;

/// A case, once a question has needed it.
struct CompiledCase<'a> {
    part: CaseNetwork<'a>,
    routes: NetworkRoutes<'a>,
}

pub struct Undirected<'a> {
    rules: &'a Rules,
    budget: &'a Budget,
    cases: Vec<(RouteEnds, Option<CompiledCase<'a>>)>,
    search: Option<Search<'a>>,
    /// A large grid, and its shortest routes once a question has needed them.
    tolls: Option<(TollGrid<'a>, Option<Arrivals<'a>>)>,
}

impl<'a> Undirected<'a> {
    pub fn new(paths: SimplePaths<'a>, budget: &'a Budget) -> Self {
        Self::with_tolls_from(LEAST_PLACES_FOR_TOLLS, paths, budget)
    }

    pub(super) fn with_tolls_from(places: usize, paths: SimplePaths<'a>, budget: &'a Budget) -> Self {
        let tolls = (paths.rules.places() >= places).then(|| TollGrid::of(&paths)).flatten().map(|grid| (grid, None));
        let cases = paths.cases.into_iter().map(|ends| (ends, None)).collect();
        Self { rules: paths.rules, budget, cases, search: None, tolls }
    }

    fn arrivals(&mut self) -> Result<Option<&Arrivals<'a>>, Stop> {
        match &mut self.tolls {
            None => Ok(None),
            Some((_, Some(arrivals))) => Ok(Some(arrivals)),
            Some((grid, none)) => Ok(Some(none.insert(Arrivals::new(*grid, self.budget)?))),
        }
    }

    /// Whether the general search has had a turn.
    #[cfg(test)]
    pub fn has_searched(&self) -> bool {
        self.search.is_some()
    }

    /// Gives `answer` to each case in turn, until every one has added its share or one breaks off. If the search
    /// finishes first, its answer stands instead.
    fn settle<T>(
        &mut self,
        mut answer: T,
        mut of_case: impl FnMut(&mut T, &CaseNetwork<'a>, &mut NetworkRoutes<'a>, u64) -> Settled<ControlFlow<()>>,
        mut of_search: impl FnMut(&mut Search<'a>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let (rules, budget) = (self.rules, self.budget);
        let first_allowance = FIRST_ALLOWANCE + FIRST_STEPS_PER_PLACE * rules.places() as u64;
        let mut open: Vec<usize> = (0..self.cases.len()).collect();
        for allowance in doubling(first_allowance) {
            let began = budget.spent();
            for case in std::mem::take(&mut open) {
                let turn =
                    || self.compiled(case).and_then(|it| of_case(&mut answer, &it.part, &mut it.routes, allowance));
                // Running out of memory leaves the case open, to the other methods.
                match budget.within(u64::MAX, turn)?.flatten() {
                    Some(Break(())) => return Ok(answer),
                    Some(Continue(())) => {}
                    None => open.push(case),
                }
            }
            if open.is_empty() {
                return Ok(answer);
            }
            self.bounds().into_iter().for_each(|bounds| budget.report(bounds));
            let steps = allowance.max(budget.spent() - began) / SEARCH_DIVISOR;
            let search = self.search.get_or_insert_with(|| Search::new(rules, budget));
            if let Some(answer) = budget.within(steps, || of_search(search))? {
                return Ok(answer);
            }
        }
        Err(Stop::Memory)
    }

    fn compiled(&mut self, case: usize) -> Result<&mut CompiledCase<'a>, Stop> {
        match &mut self.cases[case] {
            (_, Some(compiled)) => Ok(compiled),
            (ends, none) => {
                let part = CaseNetwork::new(self.rules, *ends, self.budget)?;
                Ok(none.insert(CompiledCase { routes: NetworkRoutes::new(part.network.clone(), self.budget)?, part }))
            }
        }
    }

    /// The first route that any case finds, other than `except`.
    fn first(
        &mut self,
        except: Option<&Route>,
        of_case: impl Fn(&CaseNetwork<'a>, &mut NetworkRoutes<'a>, Wanted<'_>, u64) -> Settled<Option<Edges>>,
        of_search: impl FnMut(&mut Search<'a>) -> Result<Option<Route>, Stop>,
    ) -> Result<Option<Route>, Stop> {
        let (rules, budget) = (self.rules, self.budget);
        let refused = except.map(|route| rules.drawing_of(route));
        let look = |found: &mut Option<Route>, part: &CaseNetwork<'a>, routes: &mut NetworkRoutes<'a>, allowance| {
            // A route whose replay is cut short is taken as wanted, so that the next replay passes the stop on.
            let is_wanted = |edges: &[usize]| {
                refused
                    .as_ref()
                    .is_none_or(|it| part.route(edges, budget).map_or(true, |route| *it != rules.drawing_of(&route)))
            };
            let Some(edges) = of_case(part, routes, &is_wanted, allowance)? else { return Ok(None) };
            *found = edges.map(|edges| part.route(&edges, budget)).transpose()?;
            Ok(Some(if found.is_some() { Break(()) } else { Continue(()) }))
        };
        self.settle(None, look, of_search)
    }

    fn exact(&mut self, time: u64, except: Option<&Route>) -> Result<Option<Route>, Stop> {
        match self.arrivals()? {
            Some(arrivals) if arrivals.least_time == Some(time) => return arrivals.route(except),
            Some(arrivals) if arrivals.least_time.is_none_or(|least| time < least) => return Ok(None),
            _ => {}
        }
        self.first(
            except,
            |part, routes, is_wanted, allowance| {
                part.time_scale.length(time).map_or(Ok(Some(None)), |length| routes.exact(length, is_wanted, allowance))
            },
            |search| match except {
                Some(route) => search.another(route, true),
                None => search.find(time),
            },
        )
    }

    fn best(&mut self, goal: Goal) -> Result<Option<Route>, Stop> {
        let budget = self.budget;
        let improve = |best: &mut Option<Route>, part: &CaseNetwork<'a>, routes: &mut NetworkRoutes<'a>, allowance| {
            let needed = best.as_ref().map(|best| next_length(part, goal, best.seconds()));
            let Some(edges) = routes.best(goal, needed, allowance)? else { return Ok(None) };
            let found = edges.map(|edges| part.route(&edges, budget)).transpose()?;
            *best = best_of(goal, best.take().into_iter().chain(found), Route::seconds);
            let stands_still = goal == Goal::Shortest && best.as_ref().is_some_and(|best| best.seconds() == 0);
            Ok(Some(if stands_still { Break(()) } else { Continue(()) }))
        };
        self.settle(None, improve, |search| if goal == Goal::Longest { search.longest() } else { search.shortest() })
    }

    /// The best time for `goal` that is worse than `time`.
    fn neighbour(&mut self, goal: Goal, time: u64) -> Result<Option<u64>, Stop> {
        let improve = |best: &mut Option<u64>, part: &CaseNetwork<'a>, routes: &mut NetworkRoutes<'a>, allowance| {
            Ok(routes.best_up_to(goal, next_length(part, goal.opposite(), time), allowance)?.map(|length| {
                *best =
                    best_of(goal, best.take().into_iter().chain(length.map(|it| part.time_scale.time(it))), |&it| it);
                Continue(())
            }))
        };
        self.settle(
            None,
            improve,
            |search| if goal == Goal::Longest { search.before(time) } else { search.after(time) },
        )
    }

    /// The longest route that any case has found, as its time, its part and its edges.
    fn longest_so_far(&self) -> Option<(u64, &CaseNetwork<'a>, Edges)> {
        let found = self.cases.iter().filter_map(|(_, compiled)| {
            let CompiledCase { part, routes } = compiled.as_ref()?;
            routes.longest_so_far().map(|edges| (part.time_scale.time(part.network.length(&edges)), part, edges))
        });
        found.max_by_key(|&(time, ..)| time)
    }

    fn bounds(&self) -> Option<Bounds> {
        let most = self.cases.iter().try_fold(0, |most, (_, compiled)| {
            let CompiledCase { part, routes } = compiled.as_ref()?;
            Some(part.time_scale.time(routes.known_most()?).max(most))
        })?;
        Some(Bounds { best: self.longest_so_far()?.0, most })
    }
}

/// The nearest length that is better for `goal` than `time`.
fn next_length(part: &CaseNetwork<'_>, goal: Goal, time: u64) -> u64 {
    match goal {
        Goal::Longest => part.time_scale.length_within(time).saturating_add(1),
        Goal::Shortest => part.time_scale.length_under(time),
    }
}

fn best_of<T>(goal: Goal, options: impl Iterator<Item = T>, time: impl Fn(&T) -> u64) -> Option<T> {
    match goal {
        Goal::Longest => options.max_by_key(time),
        Goal::Shortest => options.min_by_key(time),
    }
}

impl Method for Undirected<'_> {
    fn any(&mut self) -> Result<Option<Route>, Stop> {
        if self.any_is_shortest() {
            return self.shortest();
        }
        self.first(None, |_, routes, _, allowance| routes.any(allowance), Search::any)
    }

    fn any_is_shortest(&self) -> bool {
        self.rules.required().next().is_none()
    }

    fn shortest(&mut self) -> Result<Option<Route>, Stop> {
        match self.arrivals()? {
            Some(arrivals) => arrivals.route(None),
            None => self.best(Goal::Shortest),
        }
    }

    fn longest(&mut self) -> Result<Option<Route>, Stop> {
        self.best(Goal::Longest)
    }

    fn find(&mut self, time: u64) -> Result<Option<Route>, Stop> {
        self.exact(time, None)
    }

    fn another(&mut self, route: &Route, same_time: bool) -> Result<Option<Route>, Stop> {
        if same_time {
            return self.exact(route.seconds(), Some(route));
        }
        self.first(
            Some(route),
            |_, routes, is_wanted, allowance| routes.rival(is_wanted, allowance),
            |search| search.another(route, false),
        )
    }

    fn count(&mut self, time: Option<u64>) -> Result<BigUint, Stop> {
        if let Some(arrivals) = self.arrivals()?.filter(|arrivals| arrivals.least_time == time) {
            return arrivals.count();
        }
        self.settle(
            BigUint::ZERO,
            |total, part, routes, allowance| {
                let count = match time.map(|time| part.time_scale.length(time)) {
                    Some(None) => Some(BigUint::ZERO),
                    length => routes.count(length.flatten(), allowance)?,
                };
                Ok(count.map(|count| *total += count).map(Continue))
            },
            |search| search.count(time),
        )
    }

    fn counts(&mut self) -> Result<BTreeMap<u64, BigUint>, Stop> {
        self.settle(
            BTreeMap::new(),
            |totals, part, routes, allowance| {
                let Some(counts) = routes.counts(allowance)? else { return Ok(None) };
                for (length, count) in counts {
                    *totals.entry(part.time_scale.time(length)).or_default() += count;
                }
                Ok(Some(Continue(())))
            },
            Search::counts,
        )
    }

    fn times(&mut self) -> Result<Vec<u64>, Stop> {
        let times = self.settle(
            BTreeSet::new(),
            |times, part, routes, allowance| {
                let Some(lengths) = routes.lengths(allowance)? else { return Ok(None) };
                times.extend(lengths.into_iter().map(|length| part.time_scale.time(length)));
                Ok(Some(Continue(())))
            },
            |search| search.times().map(BTreeSet::from_iter),
        )?;
        Ok(times.into_iter().collect())
    }

    fn before(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        self.neighbour(Goal::Longest, time)
    }

    fn after(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        self.neighbour(Goal::Shortest, time)
    }

    fn most(&mut self) -> Result<Option<u64>, Stop> {
        let mut most = None;
        for case in 0..self.cases.len() {
            let CompiledCase { part, routes } = self.compiled(case)?;
            most = most.max(Some(part.time_scale.time(routes.most()?)));
        }
        Ok(most)
    }

    fn has_wrong_parity(&self, time: u64) -> bool {
        let rules = self.rules;
        let (Some(grid), Some(start)) = (rules.grid(), rules.fixed_start()) else { return false };
        let is_odd = |door: Place| grid.is_dark(door) != grid.is_dark(start);
        let is_wrong = |&door: &Place| !rules.is_open(door) || is_odd(door) == time.is_multiple_of(2);
        (&rules.moves, rules.numbers) == (&Moves::Sides, None)
            && !rules.doors().is_empty()
            && rules.doors().iter().all(is_wrong)
    }

    fn progress(&self) -> Option<(Route, Bounds)> {
        let (grace, bounds, (_, part, edges)) = (self.budget.grace(), self.bounds()?, self.longest_so_far()?);
        Some((part.route(&edges, &grace).ok()?, bounds))
    }
}
