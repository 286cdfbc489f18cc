//! Asks a model for routes within ranges of times. A question that was stopped goes on with all that was learnt.
//!
//! Three tactics take turns, and share their clauses.

use std::ops::RangeInclusive;

use enum_map::{Enum, EnumMap};

use super::carried::has_order;
use super::linear::Bounding;
use super::model::Model;
use super::nearby::Nearby;
use super::shortcuts;
use super::timing::Timing;
use crate::budget::{Budget, EXTRA, Stop};
use crate::model::{Route, Rules};
use crate::rules::Literal;

pub const ANY_TIME: RangeInclusive<u64> = 0..=u64::MAX;

/// The quick tactic has so many steps before the others are set up.
const HEAD_START: u64 = EXTRA / 4;
/// For a time on a weighted graph, the guided tactic has so many steps for each of another's.
const UNGUIDED_PRICE: u64 = 12;
const LEAST_TURN: u64 = EXTRA / 8;
/// A turn is longer by the tactic's steps so far, over this. The next tactic undoes its decisions, so a dive to a route
/// must fit in one turn.
const TURN_DIVISOR: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum Tactic {
    /// Clause learning alone.
    Quick,
    /// The same, with the linear relaxation at every decision.
    Guided,
    /// Changes to a small part of a known route.
    Local,
}

pub struct Searcher<'a> {
    pub model: Model<'a>,
    timing: Option<Timing>,
    bounding: Option<Option<Bounding<'a>>>,
    /// The ranges that are assumed, each inside the one before, so that what was learnt under one serves the next.
    windows: Vec<(RangeInclusive<u64>, Literal)>,
    /// The last route that was ruled out, and the literal that does so.
    excluded: Option<(Route, Literal)>,
    taut: Option<Literal>,
    pub has_tried_short_cuts: bool,
    pub spent: EnumMap<Tactic, u64>,
}

impl<'a> Searcher<'a> {
    pub fn new(rules: &'a Rules, budget: &'a Budget) -> Result<Self, Stop> {
        let model = Model::new(rules, budget)?;
        Ok(Self {
            model,
            timing: None,
            bounding: None,
            windows: Vec::new(),
            excluded: None,
            taut: None,
            has_tried_short_cuts: false,
            spent: EnumMap::from_fn(|tactic| if tactic == Tactic::Quick { 0 } else { HEAD_START }),
        })
    }

    pub fn timed(&mut self) -> Result<(&mut Model<'a>, &mut Timing), Stop> {
        let timing = self.timing.take().map_or_else(|| self.model.timing(), Ok)?;
        Ok((&mut self.model, self.timing.insert(timing)))
    }

    /// For times outside which it has been proved that there is no route.
    pub fn keep_to(&mut self, times: RangeInclusive<u64>) {
        self.timing.iter_mut().for_each(|timing| timing.bounds = timing.possible(&times));
    }

    /// See [`shortcuts::taut`].
    pub fn taut(&mut self) -> Result<Literal, Stop> {
        let taut = self.taut.map_or_else(|| shortcuts::taut(&mut self.model.drawing), Ok)?;
        Ok(*self.taut.insert(taut))
    }

    /// The assumptions for a route in these times that does not count as `besides`.
    pub fn assume(&mut self, times: RangeInclusive<u64>, besides: Option<&Route>) -> Result<Vec<Literal>, Stop> {
        let holds = |outer: &RangeInclusive<u64>| outer.start() <= times.start() && times.end() <= outer.end();
        while let Some((_, stale)) = self.windows.pop_if(|window| !holds(&window.0)) {
            self.model.drawing.formula.retire(stale);
        }
        if *self.windows.last().map_or(&ANY_TIME, |window| &window.0) != times {
            let (model, timing) = self.timed()?;
            let literal = timing.within(&times, &mut model.drawing);
            self.windows.push((times, literal));
        }
        if let Some((_, stale)) = self.excluded.take_if(|it| Some(&it.0) != besides) {
            self.model.drawing.formula.retire(stale);
        }
        if let (None, Some(route)) = (&self.excluded, besides) {
            self.excluded = Some((route.clone(), self.model.other_than(route)));
        }
        Ok(self.windows.iter().map(|it| it.1).chain(self.excluded.as_ref().map(|it| it.1)).collect())
    }

    /// A route in these times that does not count as `besides`.
    pub fn solve_within(&mut self, times: RangeInclusive<u64>, besides: Option<&Route>) -> Result<Option<Route>, Stop> {
        let assumptions = self.assume(times, besides)?;
        self.solve(&assumptions)
    }

    /// The assumptions begin with those that [`Self::assume`] last gave.
    pub fn solve(&mut self, assumptions: &[Literal]) -> Result<Option<Route>, Stop> {
        // The relaxation knows little of an author's rules, so it can help them only with the time or with numbers.
        let rules = self.model.drawing.rules;
        if (rules.conditions.is_some() && !has_order(rules) || rules.has_pairs()) && self.windows.is_empty() {
            return self.model.solve(assumptions);
        }
        self.approach(assumptions, None)
    }

    /// The same, but it may instead give a route whose time is nearer to the goal than that of the one `nearby`.
    pub fn approach(
        &mut self,
        assumptions: &[Literal],
        mut nearby: Option<&mut Nearby>,
    ) -> Result<Option<Route>, Stop> {
        let budget = self.model.drawing.formula.budget;
        loop {
            let is_fit = |&(tactic, _): &(Tactic, &u64)| match tactic {
                Tactic::Quick => true,
                Tactic::Guided => !matches!(self.bounding, Some(None)),
                Tactic::Local => nearby.is_some(),
            };
            let (tactic, &spent) = self.spent.iter().filter(is_fit).min_by_key(|it| it.1).expect("one always fits");
            let (began, mut lacks_memory) = (budget.spent(), false);
            let turn = || {
                let outcome = match (tactic, &mut nearby) {
                    (Tactic::Local, Some(nearby)) => {
                        self.timed().and_then(|(model, timing)| nearby.improve(model, timing).map(Some))
                    }
                    (Tactic::Guided, _) => self.solve_guided(assumptions),
                    _ => self.model.solve(assumptions),
                };
                outcome.inspect_err(|&stop| lacks_memory = stop == Stop::Memory)
            };
            let outcome = budget.within(LEAST_TURN + spent / TURN_DIVISOR, turn);
            // One of the dearer tactics keeps the turn while it succeeds. Clauses know little of an edge's seconds.
            let price = match tactic {
                Tactic::Guided | Tactic::Local if matches!(outcome, Ok(Some(_))) => 0,
                Tactic::Quick | Tactic::Local if self.has_weighted_edges() && !self.windows.is_empty() => {
                    UNGUIDED_PRICE
                }
                _ => 1,
            };
            self.spent[tactic] += price * (budget.spent() - began);
            if nearby.is_none() {
                self.spent[Tactic::Local] = self.spent[Tactic::Local].max(spent);
            }
            match outcome? {
                Some(answer) => return Ok(answer),
                None if lacks_memory && tactic == Tactic::Guided => self.bounding = Some(None),
                None if lacks_memory => return Err(Stop::Memory),
                None => {}
            }
        }
    }

    fn has_weighted_edges(&self) -> bool {
        self.model.drawing.rules.graph().is_some() && self.model.drawing.rules.is_weighted()
    }

    pub fn solve_guided(&mut self, assumptions: &[Literal]) -> Result<Option<Route>, Stop> {
        if self.bounding.is_none() {
            let (model, timing) = self.timed()?;
            self.bounding = Some(Some(model.bounding(timing)?));
        }
        let (Some(Some(bounding)), Some(timing)) = (&mut self.bounding, &self.timing) else { return Err(Stop::Memory) };
        let (times, guard) = self.windows.last().cloned().unwrap_or((ANY_TIME, Literal::TRUE));
        let (times, all) = (timing.possible(&times), timing.possible(&ANY_TIME));
        let sign = if times.start() == all.start() { 1 } else { -i8::from(times.end() == all.end()) };
        bounding.aim(times, guard, sign);
        self.model.drawing.formula.solve_guided(assumptions, Some(bounding))?.then(|| self.model.route()).transpose()
    }
}
