//! Help from easier rules, which other solvers take: a route of theirs may keep the true rules, or nearly. Where the
//! rules are only without the author's, and have no route, there is none.

use super::carried::has_order;
use super::planarity;
use super::searcher::{ANY_TIME, Searcher};
use crate::budget::{Budget, EXTRA, Stop};
use crate::model::{Cell, Moves, Numbers, Place, Revisit, Route, Rules, Visit};
use crate::rules::{Halt, Literal};
use crate::solve::method::{Choose, Method};
use crate::solve::race::race;

/// An allowance for help grows by this much with the size of the maze.
const STEPS_FOR_A_PLACE: u64 = 5000;

/// The rules without the author's and, for pairs, with nothing to visit. `None` if that changes nothing.
fn relaxed(rules: &Rules) -> Option<Rules> {
    let visit = if rules.has_pairs() { Visit::default() } else { rules.visit.clone() };
    (rules.conditions.is_some() || visit != rules.visit).then(|| Rules { conditions: None, visit, ..rules.clone() })
}

/// What the relaxed rules answer, if they do so soon.
pub fn relaxed_answer(
    rules: &Rules,
    choose: Choose,
    budget: &Budget,
    ask: impl FnOnce(&mut dyn Method) -> Result<Option<Route>, Stop>,
) -> Result<Option<Option<Route>>, Stop> {
    relaxed(rules).map_or(Ok(None), |rules| budget.within(2 * EXTRA, || ask(&mut *choose(&rules, budget)?)))
}

/// An assumption may make a route far quicker to find. It is only a guess, so it takes turns with the search for any.
pub fn guessing_first(
    guess: Literal,
    budget: &Budget,
    mut solve: impl FnMut(&[Literal]) -> Result<Option<Route>, Stop>,
) -> Result<Option<Route>, Stop> {
    for allowance in (0..u64::BITS / 2).map(|doublings| EXTRA << doublings) {
        match budget.within(allowance, || solve(&[guess]))? {
            Some(None) => break,
            Some(route) => return Ok(route),
            None => {}
        }
        if let Some(route) = budget.within(allowance / 4, || solve(&[]))? {
            return Ok(route);
        }
    }
    solve(&[])
}

/// Rules that are far easier, and whose routes are likely to keep these in most places. It proves nothing.
fn loosened(rules: &Rules) -> Option<Rules> {
    if rules.conditions.is_some() || rules.has_pairs() || rules.numbers == Some(Numbers::Steps) {
        None
    } else if !rules.visit.all {
        (!rules.is_loop()).then(|| Rules { revisit: Revisit::Anything, ..rules.clone() })
    } else {
        let is_special = |cell: Cell| cell.arrow().is_some() || matches!(cell, Cell::Ice | Cell::Lock | Cell::Portal);
        let special = Vec::from_iter((0..rules.places()).filter(|&place| is_special(rules.cell(place))));
        let ordered = rules.ordered().len();
        let is_few = (1..=rules.places() / 8).contains(&(special.len() + ordered));
        let bare = || Rules {
            numbers: rules.numbers.filter(|_| ordered == 0),
            ..rules.with_grid(|grid| special.iter().for_each(|&place| grid.set(place, Cell::Floor, 0)))
        };
        (is_few && rules.turns.is_none() && rules.moves != Moves::Slides).then(bare)
    }
}

impl Searcher<'_> {
    /// The same as [`Self::solve`], but it begins from a route.
    pub fn solve_near(&mut self, route: &Route, assumptions: &[Literal]) -> Result<Option<Route>, Stop> {
        let repaired = self.repair(self.model.drawing.rules.solution(route).links(), assumptions)?;
        repaired.map_or_else(|| self.solve(assumptions), Ok)
    }

    /// The answer, if it comes soon from keeping a drawing and letting go only of the links that are in the way.
    fn repair(
        &mut self,
        links: impl Iterator<Item = [Place; 2]>,
        assumptions: &[Literal],
    ) -> Result<Option<Option<Route>>, Stop> {
        let mut kept = Vec::from_iter(links.map(|it| self.model.drawing.links.between(it)));
        kept.retain(|&link| link != Literal::FALSE);
        self.model.drawing.formula.budget.within(4 * EXTRA + STEPS_FOR_A_PLACE * kept.len() as u64, || {
            loop {
                if let Some(found) = self.model.solve(&[assumptions, &kept].concat())? {
                    return Ok(Some(found));
                }
                let (core, before) = (rustc_hash::FxHashSet::from_iter(self.model.drawing.formula.core()), kept.len());
                kept.retain(|link| !core.contains(link));
                if kept.len() == before {
                    return Ok(None);
                }
            }
        })
    }

    /// Short cuts to any route, or to a proof that there is none. Most puzzles are over before the first would be.
    fn try_short_cuts(&mut self, assumptions: &[Literal], choose: Choose) -> Result<Option<Option<Route>>, Stop> {
        let (rules, budget) = (self.model.drawing.rules, self.model.drawing.formula.budget);
        if let Some(answer) = budget.within(EXTRA / 8, || self.model.solve(assumptions))? {
            return Ok(Some(answer));
        } else if has_order(rules) && planarity::must_cross(&self.model.drawing)? {
            return Ok(Some(None));
        }
        // The colours are counted beforehand unless there are portals. The linear programme sees them at once.
        if rules.visit.all
            && rules.has_portals()
            && let Some(answer) = budget.within(EXTRA / 4, || self.solve_guided(assumptions))?
        {
            return Ok(Some(answer));
        }
        let Some(loose) = loosened(rules) else { return Ok(None) };
        match budget.within(EXTRA + STEPS_FOR_A_PLACE * rules.places() as u64, || choose(&loose, budget)?.any())? {
            Some(Some(route)) => self.repair(loose.solution(&route).links(), &[]),
            _ => Ok(None),
        }
    }

    /// Any route, or any but one. Pairs alone are far quicker to solve than pairs with more rules, and often leave
    /// only one route, so that search takes turns with this one.
    pub fn solve_besides(&mut self, besides: Option<&Route>, choose: Choose) -> Result<Option<Route>, Stop> {
        let (rules, budget) = (self.model.drawing.rules, self.model.drawing.formula.budget);
        let mut assumptions = self.assume(ANY_TIME, besides)?;
        assumptions.extend(besides.is_none().then(|| self.taut()).transpose()?);
        if besides.is_none() && !self.has_tried_short_cuts {
            let answer = self.try_short_cuts(&assumptions, choose)?;
            self.has_tried_short_cuts = true;
            if let Some(answer) = answer {
                return Ok(answer);
            }
        }
        // The order of visits matters only where a route stops its own slides, so one that never does is easier to find.
        if let Some(are_by_walls) = self.model.halts.are_by_walls {
            return guessing_first(are_by_walls, budget, |guess| self.solve(&[&assumptions, guess].concat()));
        }
        let Some(pairs) = rules.has_pairs().then(|| relaxed(rules)).flatten() else { return self.solve(&assumptions) };
        let mut solver = choose(&pairs, budget)?;
        let mut by_pairs = || {
            let found = if let Some(route) = besides { solver.another(route, false)? } else { solver.any()? };
            let Some(found) = found else { return Ok(None) };
            let route = rules.follow(found.places()).map_err(|_| Stop::NoMethod)?;
            let broken = rules.broken_condition(Some(&route), budget).map_err(Halt::stop)?;
            if broken.is_none() { Ok(Some(route)) } else { Err(Stop::NoMethod) }
        };
        race(vec![&mut by_pairs, &mut || self.solve(&assumptions)], EXTRA, budget)
    }
}
