//! The general engine for routes without revisits under an author's rules. It knows no genre.
//!
//! `drawing`, `directions` and `pairs` state what a route is, the author's rules unfold into the same `formula`, and
//! `sat` solves it. What it learns from one question stays for the next.

mod blame;
mod directions;
mod drawing;
mod formula;
mod model;
mod pairs;
mod relaxing;
mod sat;
mod timing;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

pub use self::blame::{Clash, clash, miscalculation};
use self::model::Model;
use self::relaxing::relaxed_answer;
use self::timing::Timing;
use super::method::{Choose, Method};
use crate::budget::{Budget, EXTRA, Stop};
use crate::model::{Feature, Features, Grid, Place, Route, Rules};
use crate::rules::Literal;

const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[DrawingConditions, EndConditions, Pairs, ThinWalls, MissingLink, FreeStart, FreeEnd, Return])
        .and(&[Turns, Order, Steps, Weights, VisitAll, VisitSome, Arrows, Keys, Locks])
};

/// The grid, if the engine understands the rules.
fn ground(rules: &Rules) -> Option<&Grid> {
    rules.grid().filter(|_| rules.keeps_to(SUPPORTED))
}

pub struct Constraints<'a> {
    rules: &'a Rules,
    grid: &'a Grid,
    choose: Choose,
    budget: &'a Budget,
    model: Option<Model<'a>>,
    /// For pairs with no other rule, the model that has only taut solutions.
    taut: Option<Model<'a>>,
    timing: Option<Timing>,
    /// A first route and a second, of any time, once each is known.
    first: Option<Option<Route>>,
    second: Option<Option<Route>>,
}

impl<'a> Constraints<'a> {
    pub fn of(rules: &'a Rules, choose: Choose, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        let Some(grid) = ground(rules) else { return Ok(None) };
        let (mut model, mut taut) = (Some(Model::new(rules, grid, budget)?), None);
        if rules.has_pairs()
            && rules.keeps_to(Features::of(&[Feature::Pairs, Feature::ThinWalls, Feature::MissingLink]))
        {
            taut = model.take();
            taut.iter_mut().try_for_each(Model::keep_taut)?;
        }
        Ok(Some(Self { rules, grid, choose, budget, model, taut, timing: None, first: None, second: None }))
    }

    fn model(&mut self) -> Result<&mut Model<'a>, Stop> {
        let model = self.model.take().map_or_else(|| Model::new(self.rules, self.grid, self.budget), Ok)?;
        Ok(self.model.insert(model))
    }

    fn timed(&mut self) -> Result<(&mut Model<'a>, &Timing), Stop> {
        let timing = self.timing.take().map_or_else(|| Timing::new(&mut self.model()?.drawing), Ok)?;
        Ok((self.model.as_mut().expect("the timing is of a model"), self.timing.insert(timing)))
    }

    fn within(&mut self, times: RangeInclusive<u64>) -> Result<Literal, Stop> {
        self.timed().map(|(model, timing)| timing.within(times, &mut model.drawing))
    }

    /// A route besides the first. Most puzzles have none, and then no question needs to count seconds.
    fn second(&mut self) -> Result<Option<Route>, Stop> {
        if self.second.is_none() {
            self.second = Some(self.any()?.map(|first| self.rival(&first)).transpose()?.flatten());
        }
        Ok(self.second.clone().flatten())
    }

    fn besides(&mut self, route: Option<&Route>) -> Result<Option<Route>, Stop> {
        let choose = self.choose;
        self.model()?.solve_besides(route, choose)
    }

    fn rival(&mut self, first: &Route) -> Result<Option<Route>, Stop> {
        let Some(taut) = &mut self.taut else { return self.besides(Some(first)) };
        let differs = taut.other_than(first);
        if let Some(rival) = taut.solve(&[differs])? {
            return Ok(Some(rival));
        }
        let solution = self.rules.solution(first);
        let mut is_unused = Vec::from_iter((0..self.grid.area()).map(|place| self.rules.is_open(place)));
        solution.walks.iter().flatten().for_each(|&place| is_unused[place] = false);
        if !is_unused.contains(&true) {
            return Ok(None);
        }
        // Any other solution can be pulled to this one, so one that is a single pull away is enough to look for.
        let drawing = &self.model()?.drawing;
        let is_hemmed_in =
            |link: &[Place; 2]| link.iter().flat_map(|&it| drawing.links_at(it)).all(|it| !is_unused[it.1]);
        let mut assumptions = Vec::from_iter(solution.links().filter(is_hemmed_in).map(|link| drawing.between(link)));
        let model = self.model()?;
        assumptions.push(model.other_than(first));
        model.solve(&assumptions)
    }

    /// A route of this time, or of any, that does not count as `besides`.
    fn route(&mut self, time: Option<u64>, besides: Option<&Route>) -> Result<Option<Route>, Stop> {
        let Self { rules, choose, budget, .. } = *self;
        let drawn = besides.map(|route| rules.drawing_of(route));
        let suits =
            |route: &Route| time.is_none_or(|time| time == route.seconds()) && drawn != Some(rules.drawing_of(route));
        for known in [Self::any, Self::second] {
            let route = known(self)?;
            if route.as_ref().is_none_or(suits) {
                return Ok(route);
            }
        }
        let mut assumptions = Vec::from_iter(time.map(|time| self.within(time..=time)).transpose()?);
        let model = self.model()?;
        assumptions.extend(besides.map(|route| model.other_than(route)));
        let relaxed = match (besides, time) {
            (Some(route), _) => Some(Some(route.clone())),
            (None, Some(time)) => relaxed_answer(rules, choose, budget, |method| method.find(time))?,
            (None, None) => None,
        };
        match relaxed {
            Some(Some(route)) => model.solve_near(&route, &assumptions),
            Some(None) => Ok(None),
            None => model.solve(&assumptions),
        }
    }

    /// Asks for more and more, in strides that double until one fails.
    fn extreme(&mut self, is_longest: bool) -> Result<Option<Route>, Stop> {
        let (Some(mut best), Some(_)) = (self.any()?, self.second()?) else { return self.any() };
        let bounds = &self.timed()?.1.bounds;
        let (mut limit, mut stride) = (if is_longest { *bounds.end() } else { *bounds.start() }, 1);
        let ask = |method: &mut dyn Method| if is_longest { method.longest() } else { method.shortest() };
        if let Some(ideal) = relaxed_answer(self.rules, self.choose, self.budget, ask)?.flatten() {
            limit = ideal.seconds();
            let (holds, budget) = (self.within(limit..=limit)?, self.budget);
            let model = self.model()?;
            best = budget.within(4 * EXTRA, || model.solve_near(&ideal, &[holds]))?.flatten().unwrap_or(best);
        }
        while best.seconds() != limit {
            stride = stride.min(best.seconds().abs_diff(limit));
            let goal = if is_longest { best.seconds() + stride } else { best.seconds() - stride };
            let holds = self.within(goal.min(limit)..=goal.max(limit))?;
            let model = self.model()?;
            match model.solve(&[holds])? {
                Some(better) => (best, stride) = (better, 2 * stride),
                None => (limit, stride) = (if is_longest { goal - 1 } else { goal + 1 }, 1),
            }
            model.drawing.formula.clause([!holds]);
        }
        Ok(Some(best))
    }

    fn tally(&mut self, time: Option<u64>) -> Result<BTreeMap<u64, BigUint>, Stop> {
        let mut counts = BTreeMap::<u64, u64>::new();
        if self.second()?.is_none() {
            counts.extend(self.route(time, None)?.map(|only| (only.seconds(), 1)));
        } else {
            let holds = time.map(|time| self.within(time..=time)).transpose()?;
            let (model, timing) = self.timed()?;
            let telling = model.telling();
            model.drawing.formula.each_model(holds.as_slice(), &telling, |sat| {
                *counts.entry(timing.of_model(|literal| sat.is_true(literal))).or_default() += 1;
            })?;
        }
        Ok(counts.into_iter().map(|(time, count)| (time, count.into())).collect())
    }
}

/// Most setters fill the grid, and such a solution is far quicker to find. That is only a guess, so it takes turns with
/// the search for any.
fn filling_first(model: &mut Model<'_>, budget: &Budget) -> Result<Option<Route>, Stop> {
    let open = model.drawing.visited.iter().copied().filter(|&visited| visited != Literal::FALSE);
    let is_filled = model.drawing.formula.circuit.all(open);
    for allowance in (0..u64::BITS / 2).map(|doublings| EXTRA << doublings) {
        match budget.within(allowance, || model.solve(&[is_filled]))? {
            Some(None) => break,
            Some(route) => return Ok(route),
            None => {}
        }
        if let Some(route) = budget.within(allowance / 4, || model.solve(&[]))? {
            return Ok(route);
        }
    }
    model.solve(&[])
}

impl Method for Constraints<'_> {
    fn any(&mut self) -> Result<Option<Route>, Stop> {
        if self.first.is_none() {
            self.first = Some(match &mut self.taut {
                Some(taut) => filling_first(taut, self.budget)?,
                None => self.besides(None)?,
            });
        }
        Ok(self.first.clone().flatten())
    }

    fn any_is_shortest(&self) -> bool {
        false
    }

    fn shortest(&mut self) -> Result<Option<Route>, Stop> {
        self.extreme(false)
    }

    fn longest(&mut self) -> Result<Option<Route>, Stop> {
        self.extreme(true)
    }

    fn find(&mut self, time: u64) -> Result<Option<Route>, Stop> {
        self.route(Some(time), None)
    }

    fn another(&mut self, route: &Route, same_time: bool) -> Result<Option<Route>, Stop> {
        self.route(same_time.then_some(route.seconds()), Some(route))
    }

    fn count(&mut self, time: Option<u64>) -> Result<BigUint, Stop> {
        Ok(self.tally(time)?.into_values().sum())
    }

    fn counts(&mut self) -> Result<BTreeMap<u64, BigUint>, Stop> {
        self.tally(None)
    }

    /// Each route that is found splits the range of times that it was asked for.
    fn times(&mut self) -> Result<Vec<u64>, Stop> {
        if self.second()?.is_none() {
            return Ok(self.any()?.iter().map(Route::seconds).collect());
        }
        let (mut times, mut ranges) = (Vec::new(), vec![self.timed()?.1.bounds.clone()]);
        while let Some(range) = ranges.pop() {
            let holds = self.within(range.clone())?;
            let model = self.model()?;
            if let Some(time) = model.solve(&[holds])?.map(|route| route.seconds()) {
                ranges.extend(time.checked_sub(1).map(|before| *range.start()..=before));
                ranges.push(time + 1..=*range.end());
                times.push(time);
            }
            model.drawing.formula.clause([!holds]);
        }
        times.sort_unstable();
        Ok(times)
    }

    fn avoiding(&mut self, link: [Place; 2], time: Option<u64>) -> Result<Option<Route>, Stop> {
        let mut assumptions = Vec::from_iter(time.map(|time| self.within(time..=time)).transpose()?);
        let model = self.model()?;
        assumptions.push(!model.drawing.between(link));
        model.solve(&assumptions)
    }
}
