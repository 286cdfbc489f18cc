//! Solves a route that visits everything as a person would: by named steps, always the easiest that is to hand.
//!
//! `map` states the puzzle. `notes` tracks each cell's remaining links; those deductions are too small to be steps.
//! `plain`, `supposing` and `colours` find the steps. None of them guesses, so each is true of every solution.

mod candidates;
mod colours;
mod map;
mod notes;
mod plain;
mod step;
mod supposing;
#[cfg(test)]
mod tests;

pub use self::step::{Argument, Conclusion, Contradiction, Deduction, Tier};

use self::map::Map;
use self::notes::Notes;
use crate::budget::{Budget, Stop};
use crate::model::{Place, Rules};

/// How far the steps go.
pub struct Reasoning {
    pub steps: Vec<Deduction>,
    /// The places that still have a choice. With none, the puzzle is solved and has no other solution.
    pub unsettled: Vec<Place>,
    links: Vec<[Place; 2]>,
    outside: Place,
}

impl Reasoning {
    /// With no step harder than `hardest`. `None` if the steps do not suit these rules, or show that there is no route.
    pub fn of(rules: &Rules, hardest: Tier, budget: &Budget) -> Result<Option<Self>, Stop> {
        let Some(map) = Map::of(rules, budget)? else { return Ok(None) };
        let Ok(mut notes) = Notes::new(&map) else { return Ok(None) };
        let mut steps = Vec::new();
        while let Some(step) = next_step(&mut notes, hardest, budget)? {
            if notes.learn_all(&step.facts).is_err() {
                return Ok(None);
            }
            steps.push(step);
        }
        let unsettled = notes.unsettled().collect();
        Ok(Some(Self { steps, unsettled, links: map.links.clone(), outside: map.outside }))
    }

    pub fn is_solved(&self) -> bool {
        self.unsettled.is_empty()
    }

    pub fn hardest(&self) -> Tier {
        self.steps.iter().map(Deduction::tier).max().unwrap_or(Tier::Forced)
    }

    /// The places that a link joins. With no second, it is an end of the route.
    pub fn link(&self, link: usize) -> (Place, Option<Place>) {
        let [one, other] = self.links[link];
        (one, self.place(other))
    }

    /// `None` for the vertex that stands for the route's ends.
    pub fn place(&self, vertex: usize) -> Option<Place> {
        (vertex != self.outside).then_some(vertex)
    }
}

fn next_step(notes: &mut Notes<'_>, hardest: Tier, budget: &Budget) -> Result<Option<Deduction>, Stop> {
    budget.spend(notes.map.size())?;
    let step = plain::step(notes, hardest);
    if step.is_some() || hardest == Tier::Forced || notes.unsettled().next().is_none() {
        return Ok(step);
    }
    let step =
        supposing::stranding(notes, budget)?.or_else(|| colours::step(notes).filter(|_| hardest >= Tier::Colours));
    if step.is_none() && hardest == Tier::WhatIf { supposing::what_if(notes, budget) } else { Ok(step) }
}
