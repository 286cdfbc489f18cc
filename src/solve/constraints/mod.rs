//! The general engine for routes without revisits: any moves, any cells, and an author's rules. It knows no genre.
//!
//! `drawing` states that the `links` form one route. `directions`, `carried`, `steps`, `ice` and `pairs` add the rules of
//! moving, the author's rules unfold into the same `formula`, and `sat` solves it, with `linear` as a guide. What it
//! learns from one question stays for the next.

mod blame;
mod carried;
mod climbing;
mod directions;
mod drawing;
mod formula;
mod ice;
mod linear;
mod links;
mod model;
mod nearby;
mod numbering;
mod pairs;
mod planarity;
mod relaxing;
mod rerouting;
mod rows;
mod sat;
mod searcher;
mod shortcuts;
mod steps;
#[cfg(test)]
mod tests;
mod timing;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

pub use self::blame::{Clash, clash, miscalculation};
use self::climbing::Climb;
use self::model::Model;
use self::nearby::Nearby;
use self::numbering::StepNumbering;
use self::relaxing::{guessing_first, relaxed_answer};
pub use self::rerouting::Rerouter;
use self::searcher::{ANY_TIME, Searcher};
use super::method::{Choose, Method};
use super::race::{race, race_with_shares};
use crate::budget::{Bounds, Budget, EXTRA, Stop};
use crate::model::{Feature, Features, Grid, Place, Route, Rules};
use crate::rules::Literal;

/// What it takes with or without an author's rules.
const ALWAYS: Features = {
    use Feature::*;
    Features::of(&[ThinWalls, MissingLink, FreeStart, FreeEnd, Return, Turns, Order, Steps, Weights])
        .and(&[VisitAll, VisitSome, Arrows, Keys, Locks])
};
const AUTHORED: Features = ALWAYS.and(&[Feature::DrawingConditions, Feature::EndConditions, Feature::Pairs]);
const UNAUTHORED: Features = {
    use Feature::*;
    ALWAYS.and(&[Graph, OneWayEdges, Ice, PawnMoves, Leaps, Jumps, Portals, RefusedEnds])
};

/// The grid, if the engine can unfold an author's rules on it.
fn drawn_grid(rules: &Rules) -> Option<&Grid> {
    rules.grid().filter(|_| rules.keeps_to(AUTHORED))
}

pub struct Constraints<'a> {
    rules: &'a Rules,
    choose: Choose,
    budget: &'a Budget,
    searcher: Option<Searcher<'a>>,
    /// For pairs with no other rule, the model that has only taut solutions.
    taut: Option<Model<'a>>,
    numbering: Option<Option<StepNumbering<'a>>>,
    climb: Option<Climb>,
    /// The route that has come nearest to an exact time.
    nearest: Option<Nearby>,
    /// A first route and a second, of any time, once each is known.
    first: Option<Option<Route>>,
    second: Option<Option<Route>>,
    /// The first route came from the caller, who expects that there are many.
    has_draft: bool,
}

impl<'a> Constraints<'a> {
    fn new(rules: &'a Rules, choose: Choose, budget: &'a Budget) -> Self {
        Self {
            rules,
            choose,
            budget,
            searcher: None,
            taut: None,
            numbering: None,
            climb: None,
            nearest: None,
            first: None,
            second: None,
            has_draft: false,
        }
    }

    /// For the rules of moving alone. Nothing is worked out until a question needs it.
    pub fn of(rules: &'a Rules, choose: Choose, budget: &'a Budget) -> Option<Self> {
        // A route that may be read from either end, or from anywhere on a loop, has no one end to refuse.
        let has_clear_end = rules.refused_ends.is_empty() || !rules.is_loop() && !rules.counts_reverses_once();
        (rules.keeps_to(UNAUTHORED) && has_clear_end).then(|| Self::new(rules, choose, budget))
    }

    /// For an author's rules, which are unfolded at once, so that a faulty one shows.
    pub fn authored(rules: &'a Rules, choose: Choose, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        let Some(mut engine) = drawn_grid(rules).map(|_| Self::new(rules, choose, budget)) else { return Ok(None) };
        if rules.has_pairs()
            && rules.keeps_to(Features::of(&[Feature::Pairs, Feature::ThinWalls, Feature::MissingLink]))
        {
            engine.taut.insert(Model::new(rules, budget)?).keep_taut()?;
        } else {
            engine.searcher()?;
        }
        Ok(Some(engine))
    }

    /// For a caller that knows of a good route.
    pub fn starting_from(self, route: Option<Route>) -> Self {
        Self { has_draft: route.is_some(), first: route.map(Some), ..self }
    }

    fn searcher(&mut self) -> Result<&mut Searcher<'a>, Stop> {
        let searcher = self.searcher.take().map_or_else(|| Searcher::new(self.rules, self.budget), Ok)?;
        Ok(self.searcher.insert(searcher))
    }

    /// A route besides the first. Most puzzles have none, and then no question needs to count seconds.
    fn second(&mut self) -> Result<Option<Route>, Stop> {
        if self.second.is_none() {
            self.second = Some(self.any()?.map(|first| self.rival(&first)).transpose()?.flatten());
        }
        Ok(self.second.clone().flatten())
    }

    /// Any route, or any but the first. A Hidato with too few clues may be easier with links, so the two take turns.
    fn besides(&mut self, route: Option<&Route>) -> Result<Option<Route>, Stop> {
        let Self { rules, choose, budget, .. } = *self;
        let mut numbering = self.numbering.take().map_or_else(|| StepNumbering::of(rules, budget), Ok)?;
        let mut by_links = || self.searcher()?.solve_besides(route, choose);
        let found = match &mut numbering {
            Some(numbering) => race(vec![&mut || numbering.solve(route), &mut by_links], 2 * EXTRA, budget),
            None => by_links(),
        };
        self.numbering = Some(numbering);
        found
    }

    fn rival(&mut self, first: &Route) -> Result<Option<Route>, Stop> {
        let Some(taut) = &mut self.taut else { return self.besides(Some(first)) };
        let differs = taut.other_than(first);
        if let Some(rival) = taut.solve(&[differs])? {
            return Ok(Some(rival));
        }
        let solution = self.rules.solution(first);
        let mut is_unused = Vec::from_iter((0..self.rules.places()).map(|place| self.rules.is_open(place)));
        solution.walks.iter().flatten().for_each(|&place| is_unused[place] = false);
        if !is_unused.contains(&true) {
            return Ok(None);
        }
        // Any other solution can be pulled to this one, so one that is a single pull away is enough to look for.
        let drawing = &self.searcher()?.model.drawing;
        let is_hemmed_in =
            |link: &[Place; 2]| link.iter().flat_map(|&it| drawing.links.at(it)).all(|it| !is_unused[it.0]);
        let mut assumptions =
            Vec::from_iter(solution.links().filter(is_hemmed_in).map(|link| drawing.links.between(link)));
        let model = &mut self.searcher()?.model;
        assumptions.push(model.other_than(first));
        model.solve(&assumptions)
    }

    /// A route in these times that does not count as `besides`.
    fn route(&mut self, times: RangeInclusive<u64>, besides: Option<&Route>) -> Result<Option<Route>, Stop> {
        let Self { rules, choose, budget, .. } = *self;
        let drawn = besides.map(|route| rules.drawing_of(route));
        let suits = |route: &Route| times.contains(&route.seconds()) && drawn != Some(rules.drawing_of(route));
        // A first route may be far harder to find than the proof that none takes so little time.
        if times != ANY_TIME && self.first.is_none() {
            let engine = RefCell::new(&mut *self);
            let mut in_time = || engine.borrow_mut().searcher()?.solve_within(times.clone(), besides).map(Some);
            let mut first = || engine.borrow_mut().any().map(|_| None);
            if let Some(answer) = race_with_shares(vec![(&mut first, EXTRA), (&mut in_time, EXTRA / 2)], budget)? {
                return Ok(answer);
            }
        }
        for known in [Self::any, Self::second] {
            let route = known(self)?;
            if route.as_ref().is_none_or(suits) {
                return Ok(route);
            } else if self.any_is_shortest() && route.is_some_and(|route| !times.contains(&route.seconds())) {
                return Ok(None);
            }
        }
        if let Some(best) = self.climb.as_ref().map(|climb| &climb.best.route).filter(|best| suits(best)) {
            return Ok(Some(best.clone()));
        }
        let relaxed = match besides {
            Some(route) => Some(Some(route.clone())),
            None if times.start() != times.end() => None,
            None => relaxed_answer(rules, choose, budget, |method| method.find(*times.start()))?,
        };
        let searcher = self.searcher()?;
        let assumptions = searcher.assume(times.clone(), besides)?;
        match relaxed {
            Some(Some(route)) => searcher.solve_near(&route, &assumptions),
            Some(None) => Ok(None),
            None => self.approach(times, &assumptions),
        }
    }

    /// Searches for a route in these times, and by turns brings the first route nearer to them.
    fn approach(&mut self, times: RangeInclusive<u64>, assumptions: &[Literal]) -> Result<Option<Route>, Stop> {
        let (Some(Some(first)), Some(searcher)) = (&self.first, &mut self.searcher) else {
            unreachable!("it has a route")
        };
        let goal = first.seconds().clamp(*times.start(), *times.end());
        self.nearest.take_if(|nearest| nearest.goal != goal);
        let nearest = self.nearest.get_or_insert_with(|| Nearby::new(first.clone(), goal));
        while !times.contains(&nearest.route.seconds()) {
            let Some(route) = searcher.approach(assumptions, Some(nearest))? else { return Ok(None) };
            nearest.route = route;
        }
        Ok(Some(nearest.route.clone()))
    }

    /// Every route of this time, or of any. `None` if there are more than `most`.
    pub fn list(&mut self, time: Option<u64>, most: usize) -> Result<Option<Vec<Route>>, Stop> {
        let searcher = self.searcher()?;
        let (mut assumptions, mut routes) = (searcher.assume(only(time), None)?, Vec::new());
        while let Some(route) = searcher.solve(&assumptions)? {
            if routes.len() == most {
                return Ok(None);
            }
            assumptions.push(searcher.model.other_than(&route));
            routes.push(route);
        }
        Ok(Some(routes))
    }

    fn tally(&mut self, times: RangeInclusive<u64>) -> Result<BTreeMap<u64, BigUint>, Stop> {
        let mut counts = BTreeMap::<u64, u64>::new();
        let Some(first) = self.route(times.clone(), None)? else { return Ok(BTreeMap::new()) };
        if self.route(times.clone(), Some(&first))?.is_none() {
            counts.insert(first.seconds(), 1);
        } else {
            let searcher = self.searcher()?;
            let assumptions = searcher.assume(times, None)?;
            let (model, timing) = searcher.timed()?;
            let telling = model.telling();
            model.drawing.formula.each_model(&assumptions, &telling, |sat| {
                *counts.entry(timing.of_model(|literal| sat.is_true(literal))).or_default() += 1;
            })?;
        }
        Ok(counts.into_iter().map(|(time, count)| (time, count.into())).collect())
    }
}

fn only(time: Option<u64>) -> RangeInclusive<u64> {
    time.map_or(ANY_TIME, |time| time..=time)
}

/// Most setters fill the grid, and such a solution is far quicker to find.
fn filling_first(model: &mut Model<'_>, budget: &Budget) -> Result<Option<Route>, Stop> {
    let open = model.drawing.visited.iter().copied().filter(|&visited| visited != Literal::FALSE);
    let is_filled = model.drawing.formula.circuit.all(open);
    guessing_first(is_filled, budget, |guess| model.solve(guess))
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

    /// It is so where every route takes the same time.
    fn any_is_shortest(&self) -> bool {
        self.rules.visit.all && !self.rules.is_weighted() && !self.rules.has_ice()
    }

    fn shortest(&mut self) -> Result<Option<Route>, Stop> {
        self.extreme(ANY_TIME, false)
    }

    fn longest(&mut self) -> Result<Option<Route>, Stop> {
        self.extreme(ANY_TIME, true)
    }

    fn find(&mut self, time: u64) -> Result<Option<Route>, Stop> {
        self.route(time..=time, None)
    }

    fn another(&mut self, route: &Route, same_time: bool) -> Result<Option<Route>, Stop> {
        self.route(only(same_time.then_some(route.seconds())), Some(route))
    }

    fn count(&mut self, time: Option<u64>) -> Result<BigUint, Stop> {
        Ok(self.tally(only(time))?.into_values().sum())
    }

    fn counts(&mut self) -> Result<BTreeMap<u64, BigUint>, Stop> {
        self.tally(ANY_TIME)
    }

    /// Each route that is found splits the range of times that it was asked for.
    fn times(&mut self) -> Result<Vec<u64>, Stop> {
        if self.any_is_shortest() || self.second()?.is_none() {
            return Ok(self.any()?.iter().map(Route::seconds).collect());
        }
        let searcher = self.searcher()?;
        let (mut times, mut ranges) = (Vec::new(), vec![searcher.timed()?.1.bounds.clone()]);
        while let Some(range) = ranges.pop() {
            if let Some(time) = searcher.solve_within(range.clone(), None)?.map(|route| route.seconds()) {
                ranges.extend(time.checked_sub(1).map(|before| *range.start()..=before));
                ranges.push(time + 1..=*range.end());
                times.push(time);
            }
        }
        times.sort_unstable();
        Ok(times)
    }

    fn before(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        let Some(most) = time.checked_sub(1) else { return Ok(None) };
        Ok(self.extreme(0..=most, true)?.map(|route| route.seconds()))
    }

    fn after(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        let Some(least) = time.checked_add(1) else { return Ok(None) };
        Ok(self.extreme(least..=u64::MAX, false)?.map(|route| route.seconds()))
    }

    fn avoiding(&mut self, link: [Place; 2], time: Option<u64>) -> Result<Option<Route>, Stop> {
        let searcher = self.searcher()?;
        let mut assumptions = searcher.assume(only(time), None)?;
        assumptions.push(!searcher.model.drawing.links.between(link));
        searcher.solve(&assumptions)
    }

    fn most(&mut self) -> Result<Option<u64>, Stop> {
        Ok(self.first.as_ref().and_then(Option::as_ref).filter(|_| self.any_is_shortest()).map(Route::seconds))
    }

    fn progress(&self) -> Option<(Route, Bounds)> {
        let Climb { best, limit, .. } = self.climb.as_ref().filter(|climb| climb.question == (ANY_TIME, true))?;
        Some((best.route.clone(), Bounds { best: best.route.seconds(), most: *limit }))
    }
}
