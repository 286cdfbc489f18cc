//! Picks the method that a maze's rules allow. A route can be made only by replaying it, so every one keeps the rules.

use std::ops::{Deref, DerefMut};

use super::alternation::Alternation;
use super::constraints::{self, Clash, Constraints};
use super::covering::Covering;
use super::deduce::Deducer;
use super::ending::{self, Ending};
use super::method::{Method, NoRoutes};
use super::search::Search;
use super::special::lattice::{self, PlainGrid, PlainMaze};
use super::special::trails::Trails;
use super::special::undirected::{SimplePaths, Undirected};
use super::states::{States, moves};
use crate::budget::{Budget, EXTRA, Stop};
use crate::model::{Feature, Features, Moves, Numbers, Place, Route, Rules};
use crate::rules::Halt;

/// Why no route takes a given time: the first of these that holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    WalledOff,
    TooFar { shortest: Route },
    Parity { door: Place },
    TooLong { most: u64 },
    Exhausted,
}

impl Reason {
    pub fn name(&self) -> &'static str {
        match self {
            Reason::WalledOff => "walled-off",
            Reason::TooFar { .. } => "too-far",
            Reason::Parity { .. } => "parity",
            Reason::TooLong { .. } => "too-long",
            Reason::Exhausted => "exhausted",
        }
    }
}

/// It answers the questions of [`Method`], and remembers what each taught it.
pub struct Solver<'a> {
    method: Box<dyn Method + 'a>,
    budget: &'a Budget,
}

impl<'a> Solver<'a> {
    pub fn new(rules: &'a Rules, budget: &'a Budget) -> Result<Self, Stop> {
        Ok(Self { method: method(rules, budget)?, budget })
    }

    /// For a time at which `find` found nothing. `None` if there is no route of any time.
    pub fn reason(&mut self, time: u64) -> Option<Reason> {
        let Some(shortest) = self.budget.extra(4 * EXTRA, || self.method.shortest()) else {
            return Some(Reason::Exhausted);
        };
        let shortest = shortest?;
        Some(if time < shortest.seconds() {
            Reason::TooFar { shortest }
        } else if self.has_wrong_parity(time) {
            Reason::Parity { door: shortest.end() }
        } else {
            let most = self.most().ok().flatten().filter(|&most| most < time);
            most.map_or(Reason::Exhausted, |most| Reason::TooLong { most })
        })
    }
}

/// An author's rules go to the general engine. Otherwise it is the first that takes them, from the one that assumes most.
pub(super) fn method<'a>(rules: &'a Rules, budget: &'a Budget) -> Result<Box<dyn Method + 'a>, Stop> {
    let is_authored = rules.has_pairs() || rules.has_drawing_conditions() || rules.has_end_conditions();
    let authored = is_authored.then(|| Constraints::authored(rules, method, budget)).transpose()?.flatten();
    Ok(if let Some(constraints) = authored {
        Box::new(constraints)
    } else if rules.broken_condition(None, budget).map_err(Halt::stop)?.is_some() {
        Box::new(NoRoutes)
    } else if let Some(method) = moves::method(rules, budget)? {
        method
    } else if is_authored && rules.keeps_to(Features::STEPWISE.and(&[Feature::EndConditions])) {
        Box::new(Ending::new(rules, ending::refusals(rules, budget).map_err(Halt::stop)?, method, budget))
    } else if let Some(lattice) = PlainGrid::of(rules) {
        Box::new(PlainMaze::new(rules, lattice, budget)?)
    } else if let Some(states) = States::of(rules, budget) {
        match Covering::of(rules, method, budget) {
            Some(covering) => {
                // So few places fit the pattern database, which seldom needs more than this.
                let first_turn = if rules.required().nth(32).is_none() { 4 * EXTRA } else { EXTRA / 4 };
                Box::new(Alternation::new(states, covering, [first_turn, 16 * EXTRA], budget))
            }
            None => Box::new(states),
        }
    } else if let Some(trails) = Trails::of(rules, budget) {
        Box::new(trails)
    } else if let Some(engine) = Constraints::of(rules, method, budget) {
        beside_engine(engine, rules, budget)?
    } else if rules.keeps_to(Features::STEPWISE) {
        Box::new(Search::new(rules, budget))
    } else {
        return Err(Stop::NoMethod);
    })
}

/// The general engine takes turns with the specialist that suits the rules, unless the maze is too large to be worth
/// stating as clauses. A first turn is enough for all that the specialist does in linear time.
fn beside_engine<'a>(
    engine: Constraints<'a>,
    rules: &'a Rules,
    budget: &'a Budget,
) -> Result<Box<dyn Method + 'a>, Stop> {
    const MOST_PLACES_BESIDE_NETWORKS: usize = 50 * 50;
    const MOST_PLACES_BESIDE_SEARCH: usize = 200 * 200;
    let first_turn = EXTRA / 8 + 4000 * rules.places() as u64;
    Ok(if let Some(deducer) = Deducer::of(rules, budget)? {
        Box::new(Alternation::new(deducer, engine, [3 * first_turn; 2], budget))
    } else if rules.visit.all && matches!(rules.numbers, Some(Numbers::Order | Numbers::Steps)) && !rules.has_ice() {
        Box::new(engine)
    } else if let Some(paths) = SimplePaths::of(rules) {
        match Undirected::new(paths, budget) {
            networks if rules.places() > MOST_PLACES_BESIDE_NETWORKS => Box::new(networks),
            networks => Box::new(Alternation::new(networks, engine, [EXTRA + first_turn; 2], budget)),
        }
    } else if rules.places() > MOST_PLACES_BESIDE_SEARCH {
        Box::new(Search::new(rules, budget))
    } else {
        // Where a walker has few ways on, backtracking wins as often as the engine. It begins afresh at each turn. It
        // seldom wins where the route must keep out of its own way for long.
        let own_turn = if rules.turns.is_some() || rules.moves == Moves::Slides {
            8 * first_turn
        } else if rules.visit.all || rules.numbers == Some(Numbers::Order) {
            first_turn / 4
        } else {
            first_turn
        };
        Box::new(Alternation::new(Search::new(rules, budget), engine, [own_turn, 3 * first_turn], budget))
    })
}

/// `first`, and every other route: of the same time, or of any. `None` if there are more than `most`, or if there are
/// several that cannot be listed.
pub fn all_routes(
    rules: &Rules,
    first: &Route,
    same_time: bool,
    most: usize,
    budget: &Budget,
) -> Result<Option<Vec<Route>>, Stop> {
    let (mut solver, time) = (Solver::new(rules, budget)?, same_time.then_some(first.seconds()));
    if solver.another(first, same_time)?.is_none() {
        return Ok(Some(vec![first.clone()]));
    } else if budget.extra(EXTRA / 8, || solver.count(time)).is_some_and(|count| count > most.into()) {
        return Ok(None);
    }
    let engine = match Constraints::of(rules, method, budget) {
        None => Constraints::authored(rules, method, budget)?,
        engine => engine,
    };
    engine.map_or(Ok(None), |mut engine| engine.list(time, most))
}

impl<'a> Deref for Solver<'a> {
    type Target = dyn Method + 'a;

    fn deref(&self) -> &Self::Target {
        self.method.as_ref()
    }
}

impl DerefMut for Solver<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.method.as_mut()
    }
}

/// For rules that have no route: the clues that cannot all hold. `None` if the author's rules are not to blame.
pub fn clash(rules: &Rules, budget: &Budget) -> Result<Option<Clash>, Stop> {
    constraints::clash(rules, method, budget)
}

/// For each cell of a plain maze, whether some route of any length uses it. `None` if there is no route.
pub fn usable_places(rules: &Rules) -> Option<Vec<bool>> {
    lattice::usable_cells(PlainGrid::of(rules)?)
}

/// A measure of how hard `route` is for a person to find, which only a plain maze has.
pub fn wrong_turns(rules: &Rules, route: &Route, budget: &Budget) -> Result<Option<usize>, Stop> {
    PlainGrid::of(rules).map(|lattice| lattice::wrong_turns(lattice, &rules.directions_of(route), budget)).transpose()
}

/// Whether these are the rules of a plain four-way grid, on which a route that visits every cell has one known time.
pub fn is_plain(rules: &Rules) -> bool {
    PlainGrid::of(rules).is_some()
}
