//! The moves that the language's own rules allow, before an author's lines run.
//!
//! A footing is all that those rules know of a walker: its place, heading and keys, and what it has yet to visit.

use std::ops::Range;
use std::rc::Rc;

use fixedbitset::FixedBitSet;

use crate::budget::{Budget, Hold, Stop};
use crate::graph::{NEVER, Numbering, UNREACHED};
use crate::model::{End, Feature, Features, Grid, Move, NoPast, Numbers, Place, Rules, State, Step};
use crate::rules::{COMPASS, Machine, Motion};
use crate::solve::states::estimate::{Estimates, Remainder};
use crate::solve::states::reach::may_have_route;
use crate::solve::states::relaxed_graph::RelaxedGraph;
use crate::solve::states::space::STEPS_PER_MOVE;

/// On a grid no larger, footings are listed. So many are listed at once, and the rest as they are met.
const MOST_LISTED_AT_ONCE: usize = 4096;

const BARE: Features = {
    use Feature::*;
    Features::of(&[ThinWalls, Weights, FreeStart, FreeEnd, Endless, Mechanics, Waits, DrawingConditions, EndConditions])
};

pub fn is_large_and_bare(rules: &Rules) -> bool {
    rules.places() > MOST_LISTED_AT_ONCE && rules.keeps_to(BARE)
}

#[derive(Clone, Copy)]
pub struct MoveEdge {
    pub to: u32,
    pub motion: Motion,
    pub is_wait: bool,
}

pub enum GroundMoves<'a> {
    Bare(Bare<'a>),
    Listed(Box<Listed<'a>>),
}

/// A large grid with nothing on it but walls and seconds. A footing is a cell, and its moves are the ways that are open.
pub struct Bare<'a> {
    rules: &'a Rules,
    /// If its numbers are seconds.
    timed: Option<&'a Grid>,
    exits: Rc<[u8]>,
    strides: [u32; 4],
    /// The fewest moves to a door, if there are doors.
    to_door: Option<Rc<Vec<u32>>>,
}

pub struct Listed<'a> {
    rules: &'a Rules,
    budget: &'a Budget,
    required: Vec<Place>,
    /// `None` if there is no route.
    estimates: Option<Estimates<'a>>,
    /// Each set of required places that are missing, and its number.
    missing: Vec<(FixedBitSet, Option<Remainder>)>,
    missing_numbers: Numbering,
    footings: Vec<Footing>,
    numbers: Numbering,
    edges: Vec<MoveEdge>,
    memory: Hold<'a>,
}

struct Footing {
    state: State,
    missing: u32,
    is_end: bool,
    distance: u64,
    edges: Option<Range<u32>>,
}

impl<'a> GroundMoves<'a> {
    /// A distance is in seconds, unless the lines have costs: then it is in moves.
    pub fn new(rules: &'a Rules, machine: &mut Machine<'_>, budget: &'a Budget) -> Result<Self, Stop> {
        let bare = is_large_and_bare(rules).then(|| Self::bare(rules, machine)).transpose()?.flatten();
        bare.map_or_else(|| Self::listed(rules, budget), Ok)
    }

    pub fn bare(rules: &'a Rules, machine: &mut Machine<'_>) -> Result<Option<Self>, Stop> {
        let Some(grid) = rules.grid().filter(|_| rules.keeps_to(BARE)) else { return Ok(None) };
        let (to_door, exits) = machine.map(rules.doors())?;
        let strides = COMPASS.map(|(down, right)| (down * grid.width() as i64 + right) as u32);
        let timed = rules.numbered_grid(Numbers::Seconds);
        let to_door = (rules.end != End::Anywhere).then_some(to_door);
        Ok(Some(GroundMoves::Bare(Bare { rules, timed, exits, strides, to_door })))
    }

    fn listed(rules: &'a Rules, budget: &'a Budget) -> Result<Self, Stop> {
        let is_retimed = rules.numbers == Some(Numbers::Seconds) && rules.has_costs();
        let untimed = is_retimed.then(|| Rules { numbers: None, ..rules.clone() });
        let measured = untimed.as_ref().unwrap_or(rules);
        let links = RelaxedGraph::of(measured, budget)?;
        let estimates =
            may_have_route(measured, &links, budget)?.then(|| Estimates::new(measured, &links, budget)).transpose()?;
        let (missing, missing_numbers, footings, numbers, edges) = Default::default();
        let (required, memory) = (rules.required().collect(), budget.hold(0)?);
        let mut listed =
            Listed { rules, budget, required, estimates, missing, missing_numbers, footings, numbers, edges, memory };
        listed.number_of_missing((0..listed.required.len()).collect())?;
        for step in rules.beginnings().take(MOST_LISTED_AT_ONCE) {
            listed.after(0, step, true)?;
        }
        let mut next = 0;
        while next < listed.footings.len() && listed.footings.len() < MOST_LISTED_AT_ONCE {
            listed.edges_of(next as u32)?;
            next += 1;
        }
        Ok(GroundMoves::Listed(listed.into()))
    }

    /// How many footings are numbered so far.
    pub fn footings(&self) -> usize {
        match self {
            GroundMoves::Bare(bare) => bare.exits.len(),
            GroundMoves::Listed(listed) => listed.footings.len(),
        }
    }

    /// Whether it is small, and all its footings and their moves are known.
    pub fn is_whole(&self) -> bool {
        matches!(self, GroundMoves::Listed(listed) if listed.footings.len() <= MOST_LISTED_AT_ONCE && listed.footings.iter().all(|it| it.edges.is_some()))
    }

    pub fn beginning(&mut self, step: Step) -> Result<u32, Stop> {
        match self {
            GroundMoves::Bare(_) => Ok(step.state.at as u32),
            GroundMoves::Listed(listed) => listed.after(0, step, true),
        }
    }

    /// Replaces what `edges` holds.
    #[inline(always)]
    pub fn edges(&mut self, footing: u32, edges: &mut Vec<MoveEdge>) -> Result<(), Stop> {
        edges.clear();
        match self {
            GroundMoves::Bare(bare) => bare.edges(footing, edges),
            GroundMoves::Listed(listed) => edges.extend_from_slice(listed.edges_of(footing)?),
        }
        Ok(())
    }

    #[inline]
    pub fn place(&self, footing: u32) -> Place {
        match self {
            GroundMoves::Bare(_) => footing as Place,
            GroundMoves::Listed(listed) => listed.footings[footing as usize].state.at,
        }
    }

    /// Whether a route may stop there, if the author's rules agree.
    #[inline]
    pub fn is_end(&self, footing: u32) -> bool {
        match self {
            GroundMoves::Bare(_) => self.distance(footing) == 0,
            GroundMoves::Listed(listed) => listed.footings[footing as usize].is_end,
        }
    }

    /// No end is nearer than this, which may be `NEVER`.
    #[inline(always)]
    pub fn distance(&self, footing: u32) -> u64 {
        match self {
            GroundMoves::Bare(bare) => match bare.to_door.as_ref().map_or(0, |moves| moves[footing as usize]) {
                UNREACHED => NEVER,
                moves => moves.into(),
            },
            GroundMoves::Listed(listed) => listed.footings[footing as usize].distance,
        }
    }
}

impl Bare<'_> {
    #[inline(always)]
    fn edges(&self, from: u32, edges: &mut Vec<MoveEdge>) {
        if self.to_door.as_ref().is_some_and(|moves| moves[from as usize] == 0) {
            return;
        }
        for direction in crate::graph::ones(self.exits[from as usize].into()) {
            let to = from.wrapping_add(self.strides[direction]);
            let seconds = self.timed.and_then(|grid| grid.number(to as Place)).unwrap_or(1);
            let motion = Motion { from, to, direction: direction as u8, seconds };
            edges.push(MoveEdge { to, motion, is_wait: false });
        }
        if self.rules.may_wait {
            let motion = Motion { from, to: from, direction: COMPASS.len() as u8, seconds: 1 };
            edges.push(MoveEdge { to: from, motion, is_wait: true });
        }
    }
}

impl Listed<'_> {
    fn number_of_missing(&mut self, missing: FixedBitSet) -> Result<u32, Stop> {
        let number = self.missing_numbers.number(&Vec::from_iter(missing.as_slice().iter().map(|&it| it as i64)));
        self.budget.spend(20 + missing.as_slice().len())?;
        if number as usize == self.missing.len() {
            let remainder = self
                .estimates
                .as_ref()
                .map(|it| it.remainder(&Vec::from_iter(missing.ones()), self.budget))
                .transpose()?;
            self.missing.push((missing, remainder));
        }
        Ok(number)
    }

    /// The footing after a step of a walker who had these places to visit. A route that comes back must move last.
    fn after(&mut self, mut missing: u32, step: Step, is_at_rest: bool) -> Result<u32, Stop> {
        let (rules, state) = (self.rules, step.state);
        self.budget.spend(STEPS_PER_MOVE * (4 + step.length()))?;
        let bits = Vec::from_iter(step.entered().filter_map(|place| self.required.binary_search(&place).ok()));
        if bits.iter().any(|&bit| self.missing[missing as usize].0.contains(bit)) {
            let mut fewer = self.missing[missing as usize].0.clone();
            bits.into_iter().for_each(|bit| fewer.remove(bit));
            missing = self.number_of_missing(fewer)?;
        }
        let is_there = match rules.end {
            End::Anywhere => true,
            End::Start => !is_at_rest && rules.fixed_start() == Some(state.at),
            End::Doors(_) => state.is_over,
        };
        let State { at, home: _, heading, keys, numbers_passed, entered, is_over: _ } = state;
        let parts =
            [at as u32, heading.map_or(0, |it| it as u32 + 1), keys, numbers_passed, entered, missing, is_there.into()];
        let number = self.numbers.number(&parts.map(i64::from));
        if number as usize == self.footings.len() {
            let (places, remainder) = &self.missing[missing as usize];
            let distance =
                self.estimates.as_ref().zip(*remainder).map_or(NEVER, |(it, remainder)| it.at(at, places, remainder));
            self.footings.push(Footing {
                state,
                missing,
                is_end: is_there && places.is_clear(),
                distance,
                edges: None,
            });
            let numbered = self.numbers.bytes() + 4 * self.missing_numbers.bytes();
            self.memory.grow_to(numbered + size_of_val(&self.footings[..]) + size_of_val(&self.edges[..]))?;
            self.budget.spend(self.estimates.as_ref().map_or(0, Estimates::cost))?;
        }
        Ok(number)
    }

    #[inline(always)]
    fn edges_of(&mut self, footing: u32) -> Result<&[MoveEdge], Stop> {
        let range = self.footings[footing as usize].edges.clone().map_or_else(|| self.list_edges(footing), Ok)?;
        Ok(&self.edges[range.start as usize..range.end as usize])
    }

    fn list_edges(&mut self, footing: u32) -> Result<Range<u32>, Stop> {
        let (rules, first, &Footing { state, missing, .. }) =
            (self.rules, self.edges.len(), &self.footings[footing as usize]);
        for next in rules.moves_or_wait(state.at) {
            if let Ok(step) = rules.step(state, next, &NoPast) {
                let (to, is_wait) = (self.after(missing, step, step.is_wait())?, next == Move::Wait);
                self.edges.push(MoveEdge { to, motion: rules.motion(state.at, next, step), is_wait });
            }
        }
        let range = first as u32..u32::try_from(self.edges.len()).map_err(|_| Stop::Memory)?;
        Ok(self.footings[footing as usize].edges.insert(range).clone())
    }
}
