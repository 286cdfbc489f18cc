//! The places that matter, called landmarks, and the shortest ways between them, called legs.
//!
//! Without ice, nothing that a walker carries changes, or changes its moves, between two landmarks. So a shortest
//! route is made of legs, and a search need not look at the cells between.

use std::rc::Rc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::paths::StateSearch;
use super::space::{Hop, Space, StateId};
use super::spots::Spots;
use crate::budget::{Budget, Hold, Stop};
use crate::graph::{NEVER, bytes_of_count};
use crate::model::{Cell, End, Move, NoPast, Place, Rules, State};

/// Each landmark costs a search of the maze, and may have a leg to every other.
const MOST_LANDMARKS: usize = 1024;

/// It is taken by making its last move, which `Rules::step` may refuse.
#[derive(Clone, Copy)]
pub struct Leg {
    pub seconds_before: u64,
    pub spot_before: StateId,
    pub last_move: Move,
}

pub struct Legs<'a> {
    spots: Spots<'a>,
    budget: &'a Budget,
    is_landmark: Vec<bool>,
    leaving: FxHashMap<StateId, Rc<[Leg]>>,
    ways: FxHashMap<(StateId, StateId), BigUint>,
    stops: FxHashMap<(StateId, StateId), Vec<Place>>,
    bytes: usize,
    hold: Hold<'a>,
}

impl<'a> Legs<'a> {
    /// `None` where legs would not serve, or would save nothing.
    pub fn of(rules: &'a Rules, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        if rules.has_ice() || rules.visit.all || !rules.refused_ends.is_empty() {
            return Ok(None);
        }
        budget.spend(4 * rules.places())?;
        let is_landmark = |place| {
            matches!(rules.cell(place), Cell::Key | Cell::Lock)
                || rules.is_required(place)
                || rules.is_door(place)
                || rules.end == End::Start && rules.fixed_start() == Some(place)
                || rules.twin(place).is_some_and(|twin| rules.is_required(twin))
        };
        let (bytes, hold) = (rules.places(), budget.hold(rules.places())?);
        let is_landmark: Vec<bool> = (0..rules.places()).map(is_landmark).collect();
        let are_few = is_landmark.iter().filter(|&&it| it).count() <= MOST_LANDMARKS;
        // Such a route is shortest before it has moved, and so need not end at a landmark.
        let ends_at_once = rules.end == End::Anywhere && rules.required().next().is_none();
        let (spots, (leaving, ways, stops)) = (Spots::new(rules), Default::default());
        Ok((are_few && !ends_at_once).then_some(Self { spots, budget, is_landmark, leaving, ways, stops, bytes, hold }))
    }

    /// False if every route from this beginning is beaten by the one that begins a move later.
    pub fn may_begin_shortest(&self, state: State) -> bool {
        let rules = self.spots.rules;
        rules.fixed_start().is_some()
            || self.is_landmark[state.at]
            || rules.steps(state, &NoPast).any(|step| rules.begin(step.state.at).is_err())
    }

    fn search(&self, origin: StateId, target: Option<StateId>) -> Result<StateSearch<'_>, Stop> {
        let (spots, budget) = (self.spots, self.budget);
        StateSearch::new(Box::new(Between { spots, budget, is_landmark: &self.is_landmark, origin, target }), budget)
    }

    fn note(&mut self, bytes: usize) -> Result<(), Stop> {
        self.bytes += bytes;
        self.hold.grow_to(self.bytes)
    }

    pub fn leaving(&mut self, origin: StateId) -> Result<Rc<[Leg]>, Stop> {
        if let Some(legs) = self.leaving.get(&origin) {
            return Ok(legs.clone());
        }
        let (spots, mut paths) = (self.spots, self.search(origin, None)?);
        paths.explore(NEVER)?;
        let leg = |end: StateId| {
            let parent = paths.parent(end);
            let spot_before = if parent == SET_OUT { origin } else { parent - 1 };
            let before = spots.state(spot_before).privileged();
            let arrives =
                |&it: &Move| spots.rules.step(before, it, &NoPast).is_ok_and(|it| spots.of(it.state) == end - 1);
            let last_move = spots.rules.moves_from(before.at).find(arrives).expect("a hop is a move");
            Leg { seconds_before: paths.earliest(parent), spot_before, last_move }
        };
        let ends = paths.expanded().filter(|&node| node != SET_OUT && self.is_landmark[spots.place(node - 1)]);
        let legs: Rc<[Leg]> = ends.map(leg).collect();
        drop(paths);
        self.note(size_of_val(&legs[..]))?;
        self.leaving.insert(origin, legs.clone());
        Ok(legs)
    }

    pub fn ways(&mut self, from: StateId, to: StateId) -> Result<BigUint, Stop> {
        if let Some(ways) = self.ways.get(&(from, to)) {
            return Ok(ways.clone());
        }
        let ways = self.search(from, Some(to))?.count()?;
        self.note(bytes_of_count(ways.iter_u64_digits().len()))?;
        Ok(self.ways.entry((from, to)).or_insert(ways).clone())
    }

    pub fn stops(&mut self, from: StateId, to: StateId) -> Result<Vec<Place>, Stop> {
        if let Some(stops) = self.stops.get(&(from, to)) {
            return Ok(stops.clone());
        }
        let stops = self.search(from, Some(to))?.shortest()?.expect("a leg has a way").split_off(1);
        self.note(size_of_val(&stops[..]))?;
        Ok(self.stops.entry((from, to)).or_insert(stops).clone())
    }

    pub fn other_stops(&self, from: StateId, to: StateId) -> Result<Option<Vec<Place>>, Stop> {
        Ok(self.search(from, Some(to))?.second()?.map(|mut stops| stops.split_off(1)))
    }
}

/// The origin has a node of its own, since a leg may come back to it. Any other node is one more than its spot.
const SET_OUT: StateId = 0;

/// The ways from one spot that stop at the first landmark.
struct Between<'a> {
    spots: Spots<'a>,
    budget: &'a Budget,
    is_landmark: &'a [bool],
    origin: StateId,
    target: Option<StateId>,
}

impl Between<'_> {
    fn spot(&self, node: StateId) -> StateId {
        node.checked_sub(1).unwrap_or(self.origin)
    }
}

impl Space for Between<'_> {
    fn sources(&mut self) -> Result<Vec<StateId>, Stop> {
        Ok(vec![SET_OUT])
    }

    fn hops(&mut self, from: StateId, hops: &mut Vec<Hop>) -> Result<(), Stop> {
        hops.clear();
        if from == SET_OUT || !self.is_landmark[self.place(from)] {
            self.spots.hops(self.spots.state(self.spot(from)).privileged(), hops, self.budget)?;
            hops.iter_mut().for_each(|hop| hop.to += 1);
        }
        Ok(())
    }

    fn is_goal(&self, node: StateId) -> bool {
        node != SET_OUT && self.target == Some(self.spot(node))
    }

    fn place(&self, node: StateId) -> Place {
        self.spots.place(self.spot(node))
    }
}
