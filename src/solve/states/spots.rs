//! A spot is a place and, under `turns`, a heading. Spots are numbered densely, so they need no hashing.

use super::space::{Hop, STEPS_PER_MOVE, Space, StateId};
use crate::budget::{Budget, Stop};
use crate::model::{Direction, End, NoPast, Place, Rules, State};

#[derive(Clone, Copy)]
pub struct Spots<'a> {
    pub rules: &'a Rules,
    per_place: usize,
}

impl<'a> Spots<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, per_place: if rules.turns.is_some() { Direction::ALL.len() + 1 } else { 1 } }
    }

    /// Each spot is a place, and has the place's number.
    pub fn without_headings(rules: &'a Rules) -> Self {
        Self { rules, per_place: 1 }
    }

    /// One more than the others: the start before any move, where a route that must come back may not stop.
    pub fn unmoved(self) -> StateId {
        (self.rules.places() * self.per_place) as StateId
    }

    #[inline]
    pub fn of(self, state: State) -> StateId {
        let heading = state.heading.filter(|_| self.per_place > 1).map_or(0, |heading| heading as usize + 1);
        (state.at * self.per_place + heading) as StateId
    }

    pub fn of_beginning(self, state: State) -> StateId {
        if self.rules.end == End::Start { self.unmoved() } else { self.of(state) }
    }

    #[inline]
    pub fn place(self, spot: StateId) -> Place {
        match self.per_place {
            _ if spot == self.unmoved() => self.rules.fixed_start().expect("a route that comes back has a fixed start"),
            1 => spot as Place,
            per_place => spot as usize / per_place,
        }
    }

    /// A walker there who carries nothing.
    #[inline]
    pub fn state(self, spot: StateId) -> State {
        let at = self.place(spot);
        let heading = (spot as usize % self.per_place).checked_sub(1).map(|index| Direction::ALL[index]);
        State { at, heading, is_over: self.rules.is_door(at), ..State::default() }
    }

    /// Whether a route may stop there once it has visited all that it must.
    #[inline]
    pub fn is_end(self, spot: StateId) -> bool {
        let is_there = match self.rules.end {
            End::Anywhere => true,
            End::Start => spot != self.unmoved() && self.rules.fixed_start() == Some(self.place(spot)),
            End::Doors(_) => self.rules.is_door(self.place(spot)),
        };
        is_there && !self.rules.refuses_end(self.place(spot))
    }

    /// Each move from a state, as a hop to a spot.
    #[inline]
    pub fn hops(self, state: State, hops: &mut Vec<Hop>, budget: &Budget) -> Result<(), Stop> {
        hops.clear();
        let mut work = self.rules.moves_from(state.at).count();
        for step in self.rules.steps(state, &NoPast) {
            work += step.entered().size_hint().0 - 1;
            hops.push(Hop { to: self.of(step.state), seconds: step.seconds });
        }
        budget.spend(STEPS_PER_MOVE * (work + 1))
    }
}

/// The states of a maze in which nothing is required and no key opens anything: just its spots.
pub struct SpotSpace<'a> {
    pub spots: Spots<'a>,
    pub budget: &'a Budget,
}

impl Space for SpotSpace<'_> {
    fn sources(&mut self) -> Result<Vec<StateId>, Stop> {
        let sources: Vec<StateId> = self.spots.rules.beginnings().map(|it| self.spots.of_beginning(it.state)).collect();
        self.budget.spend(STEPS_PER_MOVE * sources.len())?;
        Ok(sources)
    }

    fn hops(&mut self, from: StateId, hops: &mut Vec<Hop>) -> Result<(), Stop> {
        self.spots.hops(self.spots.state(from), hops, self.budget)
    }

    fn is_goal(&self, node: StateId) -> bool {
        self.spots.is_end(node)
    }

    fn place(&self, node: StateId) -> Place {
        self.spots.place(node)
    }
}
