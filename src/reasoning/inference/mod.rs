//! Solves any puzzle about a drawing as a person would, from its rules alone.
//!
//! `figure` names what may be found out, `network` states the rules about that, and `pad` holds what is known. Nearly
//! every step supposes one thing, and follows it for a few rounds into trouble (failed-literal probing). A grade is how
//! much of the grid may be looked at meanwhile, and for how many rounds. More facts never make a step harder, so what
//! a grade can settle does not depend on the order of its steps. This file settles that as fast as it can, and
//! `course` puts the steps in an order that a person can follow.

mod areas;
mod course;
mod figure;
mod lines;
mod network;
mod pad;
mod phrasing;
mod proof;
mod telling;

pub use self::telling::lesson;

use self::figure::Figure;
use self::network::{Neighbourhood, RuleNetwork};
use self::pad::{Cause, Pad, Sight};
use super::grade::Grade;
use crate::budget::{Budget, Stop};
use crate::model::{End, Place, Route, Rules};
use crate::rules::Literal;

/// How many rounds of plain steps follow a supposition, at a glance and in a short what-if.
const GLANCE: usize = 2;
const SHORT: usize = 5;

pub fn suits(rules: &Rules) -> bool {
    Figure::suits(rules)
}

/// How far the steps of one grade get.
pub struct Doubts {
    /// The places that still have a choice. With none, the puzzle is solved and has no other solution.
    pub places: Vec<Place>,
    /// How many links are still open.
    pub links: usize,
    /// How many suppositions it took to get so far.
    pub suppositions: usize,
}

/// For rules that it [`suits`], and one of their routes.
pub fn doubts(rules: &Rules, route: &Route, grade: Grade, budget: &Budget) -> Result<Doubts, Stop> {
    let network = RuleNetwork::new(rules, budget)?;
    let Some(mut solving) = Solving::new(&network, route, budget)? else {
        return Ok(Doubts {
            places: (0..rules.places()).collect(),
            links: network.figure.links.len(),
            suppositions: 0,
        });
    };
    solving.settle(grade)?;
    Ok(solving.doubts())
}

/// The least grade whose steps solve it.
pub fn grade(rules: &Rules, route: &Route, budget: &Budget) -> Result<Grade, Stop> {
    let network = RuleNetwork::new(rules, budget)?;
    let Some(mut solving) = Solving::new(&network, route, budget)? else { return Ok(Grade::Guesswork) };
    for grade in [Grade::Easy, Grade::Medium, Grade::Hard] {
        solving.settle(grade)?;
        if solving.is_solved() {
            return Ok(grade);
        }
    }
    Ok(Grade::Guesswork)
}

struct Solving<'a> {
    pad: Pad<'a>,
    /// For each unknown, what is so in one solution. Only its opposite can lead to trouble, so only that is supposed.
    truths: Vec<Literal>,
    /// Each with how many of its unknowns were open when it last had nothing to tell.
    neighbourhoods: Vec<(Neighbourhood, usize)>,
    /// How many have met trouble.
    suppositions: usize,
}

impl<'a> Solving<'a> {
    /// `None` if a route of no moves is a solution, since that has no line to reason about.
    fn new(network: &'a RuleNetwork<'a>, route: &Route, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        let rules = network.figure.rules;
        for beginning in rules.beginnings().take_while(|_| rules.end == End::Anywhere) {
            budget.spend(rules.places())?;
            if rules.retrace(&Route::standing_still(beginning.state.at), budget)?.is_some() {
                return Ok(None);
            }
        }
        let pad = Pad::new(network, budget).expect("the rules have a solution");
        Ok(Some(Self { pad, truths: network.figure.truths(route), neighbourhoods: Vec::new(), suppositions: 0 }))
    }

    fn figure(&self) -> &'a Figure<'a> {
        &self.pad.network.figure
    }

    fn undrawn(&self) -> impl Iterator<Item = Literal> {
        let links = self.figure().links.iter().map(|link| link.1);
        links.filter(|&link| self.truths[link.variable()] == link && !self.pad.holds(link))
    }

    fn is_solved(&self) -> bool {
        self.undrawn().next().is_none()
    }

    fn doubts(&self) -> Doubts {
        let (figure, is_solved) = (self.figure(), self.is_solved());
        let open = figure.links.iter().filter(|link| !is_solved && self.pad.is_open(link.1));
        let mut places = Vec::from_iter(open.clone().flat_map(|link| link.0).filter(|&it| it != figure.outside()));
        places.sort_unstable();
        places.dedup();
        Doubts { places, links: open.count(), suppositions: self.suppositions }
    }

    /// The truths that are worth supposing false.
    fn candidates(&self) -> Vec<Literal> {
        let is_worthy = |&truth: &Literal| self.pad.is_open(truth) && self.figure().rank_of(truth).is_some();
        self.truths.iter().copied().filter(is_worthy).collect()
    }

    /// Each one's unknowns become their truths, in the order that they are to be tried.
    fn know_neighbourhoods(&mut self) {
        if !self.neighbourhoods.is_empty() {
            return;
        }
        let figure = self.figure();
        for mut neighbourhood in self.pad.network.neighbourhoods() {
            neighbourhood.unknowns.iter_mut().for_each(|it| *it = self.truths[it.variable()]);
            neighbourhood.unknowns.sort_by_key(|&truth| figure.rank_of(truth));
            self.neighbourhoods.push((neighbourhood, usize::MAX));
        }
    }

    /// Shows `judge` the first truth that one neighbourhood proves, and the trouble that its opposite meets.
    fn look_into<T>(&mut self, nth: usize, judge: impl Fn(&Pad<'_>, Literal, Cause) -> T) -> Option<T> {
        let (figure, Self { pad, neighbourhoods, .. }) = (self.figure(), self);
        let (neighbourhood, open_before) = &mut neighbourhoods[nth];
        let open = neighbourhood.unknowns.iter().filter(|&&it| pad.is_open(it)).count();
        if open == *open_before {
            return None;
        }
        pad.focus(neighbourhood);
        let sight = std::mem::replace(&mut pad.sight, Sight::Focused);
        let found =
            neighbourhood.unknowns.iter().copied().filter(|&it| figure.rank_of(it).is_some()).find_map(|truth| {
                pad.is_open(truth).then(|| pad.suppose(!truth, GLANCE, |pad, trouble| judge(pad, truth, trouble)))?
            });
        pad.sight = sight;
        *open_before = if found.is_some() { usize::MAX } else { open };
        found
    }

    /// Learns these, and takes every plain step that follows.
    fn learn(&mut self, facts: &[Literal]) -> Result<(), Stop> {
        facts.iter().for_each(|&fact| self.pad.give(fact));
        loop {
            assert!(self.pad.take_round().is_ok(), "each step is true of the solution");
            if self.pad.waiting.is_empty() {
                return self.pad.pay();
            }
        }
    }

    /// Takes every step that is no harder than the grade.
    fn settle(&mut self, grade: Grade) -> Result<(), Stop> {
        self.pad.sight = if grade == Grade::Easy { Sight::Local } else { Sight::Whole };
        self.learn(&[])?;
        while !self.is_solved() {
            let known = self.pad.facts.len();
            match grade {
                Grade::Easy => self.sweep_neighbourhoods()?,
                _ => self.sweep(GLANCE)?,
            }
            if self.pad.facts.len() == known && grade > Grade::Easy {
                self.pad.budget.spend(40 * self.figure().outside())?;
                self.learn(&Vec::from_iter(areas::all(&self.pad).into_iter().flat_map(|area| area.facts)))?;
            }
            if self.pad.facts.len() == known && grade > Grade::Medium {
                self.sweep(SHORT)?;
            }
            if self.pad.facts.len() == known {
                break;
            }
        }
        Ok(())
    }

    fn sweep_neighbourhoods(&mut self) -> Result<(), Stop> {
        self.know_neighbourhoods();
        for nth in 0..self.neighbourhoods.len() {
            while let Some(truth) = self.look_into(nth, |_, truth, _| truth) {
                self.suppositions += 1;
                self.learn(&[truth])?;
            }
            self.pad.pay()?;
        }
        Ok(())
    }

    fn sweep(&mut self, rounds: usize) -> Result<(), Stop> {
        for truth in self.candidates() {
            if self.pad.is_open(truth) && self.pad.suppose(!truth, rounds, |_, _| ()).is_some() {
                self.suppositions += 1;
                self.learn(&[truth])?;
            }
            self.pad.pay()?;
        }
        Ok(())
    }
}
