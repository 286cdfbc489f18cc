//! Finds routes of any time, by turns of the two exact searches and of rotations, and remembers them.

use fastrand::Rng;

use super::explorer::EdgeSearch;
use super::learning::ClauseSearch;
use super::lookahead::Lookahead;
use super::partial::{Interruption, Partial};
use super::problem::{Dart, Problem};
use super::rotations;
use crate::budget::{Budget, Stop};
use crate::model::Route;

/// The first round's steps for each edge and each share. Each round doubles it.
const FIRST_ROUND_PER_EDGE: u64 = 600;

/// Where there are numbers, the learner usually ends whatever the explorer's first turn did not.
const LEARNING_SHARES: u64 = 8;

/// With this many edges for each vertex, as on nearly open ground, cycles abound and rotations are likely to find one.
const ROOMY: f64 = 1.75;
const ROTATING_SHARES: u64 = 6;

/// Guessing edge after edge costs the square of the vertices, so with more than this rotations have the first turn.
const MOST_VERTICES_TO_SEARCH_FIRST: usize = 400;

#[derive(Clone, Copy, PartialEq)]
enum Contender {
    /// It costs nothing to set up, so it is quickest where few guesses are needed.
    Exploring,
    Rotating,
    Learning,
}

impl Contender {
    fn shares(self, problem: &Problem<'_>) -> u64 {
        match self {
            Contender::Learning if problem.counter.is_some() => LEARNING_SHARES,
            Contender::Rotating if problem.edges() as f64 >= ROOMY * problem.vertices() as f64 => ROTATING_SHARES,
            _ => 1,
        }
    }
}

pub struct CycleFinder<'a> {
    budget: &'a Budget,
    explorer: EdgeSearch,
    /// It is made on its first turn.
    learner: Option<ClauseSearch<'a>>,
    random: Rng,
    /// The turns of a round, and whose it is. One that finds a cycle is the first to look for the next.
    round: Vec<Contender>,
    next: usize,
    steps_per_share: u64,
    /// No two count as one.
    found: Vec<Route>,
}

impl<'a> CycleFinder<'a> {
    pub fn new(problem: &Problem<'_>, budget: &'a Budget) -> Result<Self, Stop> {
        let round = match (rotations::applies_to(problem), problem.vertices() <= MOST_VERTICES_TO_SEARCH_FIRST) {
            (false, _) => vec![Contender::Exploring, Contender::Learning],
            (true, true) => vec![Contender::Exploring, Contender::Rotating, Contender::Learning],
            (true, false) => vec![Contender::Rotating, Contender::Exploring, Contender::Learning],
        };
        Ok(Self {
            budget,
            explorer: EdgeSearch::new(problem, budget)?.with_restarts(),
            learner: None,
            random: Rng::with_seed(0),
            round,
            next: 0,
            steps_per_share: FIRST_ROUND_PER_EDGE * (problem.edges() as u64 + 1),
            found: Vec::new(),
        })
    }

    /// A route that does not count as `besides`. `None` is a proof.
    pub fn route(&mut self, problem: &Problem<'_>, besides: Option<&Route>) -> Result<Option<Route>, Stop> {
        let rules = problem.rules;
        let besides = besides.map(|route| rules.drawing_of(route));
        let is_wanted = |route: &Route| besides.as_ref().is_none_or(|drawing| *drawing != rules.drawing_of(route));
        loop {
            if let Some(route) = self.found.iter().find(|route| is_wanted(route)) {
                return Ok(Some(route.clone()));
            }
            let Some(cycle) = self.next_cycle(problem)? else { return Ok(None) };
            // It is kept before any step is spent, since the search will not give it again.
            let route = problem.route(&cycle);
            if self.found.iter().all(|known| rules.drawing_of(known) != rules.drawing_of(&route)) {
                self.found.push(route);
            } else if self.round[self.next] == Contender::Rotating {
                // Rotations may keep finding the one route there is, and only a search can show that.
                self.round.remove(self.next);
            }
            self.budget.spend(20 * cycle.len())?;
        }
    }

    /// It may be one that was given before.
    fn next_cycle(&mut self, problem: &Problem<'_>) -> Result<Option<Vec<Dart>>, Stop> {
        let budget = self.budget;
        loop {
            if self.next == self.round.len() {
                (self.next, self.steps_per_share) = (0, self.steps_per_share.saturating_mul(2));
            }
            let turn = self.round[self.next];
            let steps = self.steps_per_share.saturating_mul(turn.shares(problem));
            let outcome = budget.within(steps, || match self.take_turn(problem, turn) {
                Err(Stop::Memory) => Ok(Err(Stop::Memory)),
                outcome => outcome.map(Ok),
            })?;
            match outcome {
                None => self.next += 1,
                Some(Ok(cycle)) => return Ok(cycle),
                // More steps would not mend a lack of memory. The explorer needs least, so it is the last to give up.
                Some(Err(stop)) if self.round == [Contender::Exploring] => return Err(stop),
                Some(Err(_)) => {
                    let leaver = if self.round.contains(&Contender::Learning) {
                        Contender::Learning
                    } else {
                        Contender::Rotating
                    };
                    self.round.retain(|&other| other != leaver);
                    (self.learner, self.next) = (None, 0);
                }
            }
        }
    }

    /// Goes on until it has a cycle or a proof that there is no other, or is stopped.
    fn take_turn(&mut self, problem: &Problem<'_>, turn: Contender) -> Result<Option<Vec<Dart>>, Stop> {
        let budget = self.budget;
        match turn {
            Contender::Exploring => self.explorer.next_cycle(problem, budget),
            Contender::Rotating => {
                let Some(partial) = root(problem, budget, Lookahead::deduce)? else { return Ok(None) };
                rotations::find(&partial, &mut self.random).map(Some)
            }
            Contender::Learning => {
                if self.learner.is_none() {
                    let probe =
                        |lookahead: &mut Lookahead, partial: &mut Partial<'_>| lookahead.probe(partial, true).map(drop);
                    let Some(partial) = root(problem, budget, probe)? else { return Ok(None) };
                    self.learner = Some(ClauseSearch::new(&partial, budget)?);
                }
                self.learner.as_mut().expect("it was just made").next_cycle(problem)
            }
        }
    }
}

/// What `deduce` shows of every cycle. `None` if it shows that there is none.
fn root<'a>(
    problem: &'a Problem<'a>,
    budget: &'a Budget,
    deduce: impl FnOnce(&mut Lookahead, &mut Partial<'_>) -> Result<(), Interruption>,
) -> Result<Option<Partial<'a>>, Stop> {
    let mut partial = Partial::new(problem, budget)?;
    partial.enqueue_all();
    match deduce(&mut Lookahead::new(problem.vertices()), &mut partial) {
        Ok(()) => Ok(Some(partial)),
        Err(Interruption::Contradiction(_)) => Ok(None),
        Err(Interruption::Stop(stop)) => Err(stop),
    }
}
