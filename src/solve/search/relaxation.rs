//! The same maze with revisits allowed. It has every route of the maze, and shortest paths solve it.

use num_bigint::BigUint;

use crate::budget::{Budget, EXTRA, Stop};
use crate::model::{Cell, End, Feature, Features, Route, Rules};
use crate::solve::states::Endless;

/// Enough for a few searches of the whole maze.
const STEPS_PER_PLACE: u64 = 2000;

pub struct Relaxation<'a> {
    rules: &'a Rules,
    budget: &'a Budget,
    endless: Endless<'a>,
    /// No shortest route has a revisit, since to cut out what lies between the two visits would make it shorter.
    is_exact: bool,
    /// `None` if no route at all exists.
    pub least_time: Option<u64>,
}

/// Not ice: a cell entered before stops a slide, so there a route without revisits may be none with them.
const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[Graph, OneWayEdges, ThinWalls, MissingLink, FreeStart, FreeEnd, Return, RefusedEnds, PawnMoves])
        .and(&[Leaps, Turns, Trail, Endless, Order, Weights, Jumps, VisitSome, Arrows, Keys, Locks, Portals])
};

impl<'a> Relaxation<'a> {
    /// `None` where it would be false, tell nothing, or cost too much.
    pub fn of(rules: &'a Rules, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        if !rules.keeps_to(SUPPORTED) || rules.is_loop() {
            return Ok(None);
        }
        // A way through a portal and back leaves the walker on the other side of it, so that cannot be cut out.
        let is_exact = (rules.turns.is_none() && rules.end != End::Start && rules.required().next().is_none())
            && !rules.has_cell(|cell| matches!(cell, Cell::Lock | Cell::Portal));
        let mut relaxation = Self { rules, budget, endless: Endless::new(rules, budget), is_exact, least_time: None };
        Ok(relaxation.attempt(Endless::least_time)?.map(|least_time| Self { least_time, ..relaxation }))
    }

    fn attempt<T>(&mut self, work: impl FnOnce(&mut Endless<'a>) -> Result<T, Stop>) -> Result<Option<T>, Stop> {
        let allowance = if self.is_exact { u64::MAX } else { 2 * EXTRA + STEPS_PER_PLACE * self.rules.places() as u64 };
        self.budget.within(allowance, || work(&mut self.endless))
    }

    /// What it can prove about a route of its least time that is not `other`: that there is one, or that there is none.
    pub fn route(&mut self, other: Option<&Route>) -> Result<Option<Option<Route>>, Stop> {
        let Some(time) = self.least_time else { return Ok(Some(None)) };
        for is_second in [false, true] {
            let Some(stops) = self.attempt(|endless| endless.route(time, is_second))? else { return Ok(None) };
            let Some(stops) = stops else { return Ok(Some(None)) };
            let is_new =
                |route: &Route| other.is_none_or(|it| self.rules.drawing_of(it) != self.rules.drawing_of(route));
            if let Some(route) = self.rules.follow(stops).ok().filter(is_new) {
                return Ok(Some(Some(route)));
            }
        }
        Ok(None)
    }

    /// How many routes take its least time, if it can tell.
    pub fn count(&mut self) -> Result<Option<BigUint>, Stop> {
        match self.least_time {
            Some(time) if self.is_exact => self.attempt(|endless| endless.count(time)),
            _ => Ok(None),
        }
    }
}
