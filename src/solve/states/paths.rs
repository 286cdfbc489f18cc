//! Shortest paths through a space by A*, which is Dijkstra's method where there is no estimate.
//!
//! After a `Stop` the search is in no state to go on.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::space::{Hop, Space, StateId};
use crate::budget::{Budget, Hold, Stop};
use crate::graph::{AStar, NEVER, STEPS_PER_POP, bytes_of_count};
use crate::model::Place;

const NO_NODE: StateId = StateId::MAX;

#[derive(Clone, Copy)]
struct Parents {
    parent: StateId,
    /// Another node from which it is reached as early.
    rival: StateId,
}

pub struct StateSearch<'a> {
    pub space: Box<dyn Space + 'a>,
    budget: &'a Budget,
    arrivals: Vec<Parents>,
    search: AStar,
    /// Each node with the time at which it was expanded. An entry is stale if the node was reached earlier since.
    expanded: Vec<(StateId, u64)>,
    /// The first two that were reached at the shortest time.
    goals: Vec<StateId>,
    hops: Vec<Hop>,
    hold: Hold<'a>,
}

impl<'a> StateSearch<'a> {
    pub fn new(space: Box<dyn Space + 'a>, budget: &'a Budget) -> Result<Self, Stop> {
        let (arrivals, search, expanded, goals, hops) = Default::default();
        let mut paths = Self { space, budget, arrivals, search, expanded, goals, hops, hold: budget.hold(0)? };
        for source in paths.space.sources()? {
            budget.spend(STEPS_PER_POP)?;
            paths.offer(source, 0, NO_NODE)?;
        }
        Ok(paths)
    }

    /// Exact for each node of a route that is no longer than the time explored.
    pub fn earliest(&self, node: StateId) -> u64 {
        self.search.distances().get(node as usize).copied().unwrap_or(NEVER)
    }

    pub fn parent(&self, node: StateId) -> StateId {
        self.arrivals[node as usize].parent
    }

    pub fn expanded(&self) -> impl Iterator<Item = StateId> {
        self.expanded.iter().filter(|&&(node, seconds)| self.earliest(node) == seconds).map(|&(node, _)| node)
    }

    pub fn is_exhausted(&self) -> bool {
        self.search.bound().is_none()
    }

    fn hold_for(&mut self, nodes: usize) -> Result<(), Stop> {
        let unseen = (nodes - self.arrivals.len()) * size_of::<u64>();
        self.hold.grow_to(nodes * size_of::<Parents>() + size_of_val(&self.expanded[..]) + self.search.bytes() + unseen)
    }

    #[inline]
    fn offer(&mut self, node: StateId, seconds: u64, parent: StateId) -> Result<(), Stop> {
        if node as usize >= self.arrivals.len() {
            self.hold_for(node as usize + 1)?;
            self.budget.spend(node as usize + 1 - self.arrivals.len())?;
            self.arrivals.resize(node as usize + 1, Parents { parent: NO_NODE, rival: NO_NODE });
            self.search.make_room_for(node as usize);
        }
        if self.search.lower(node as usize, seconds) {
            self.arrivals[node as usize] = Parents { parent, rival: NO_NODE };
            let estimate = self.space.estimate(node)?;
            if estimate != NEVER {
                self.search.queue(node as usize, estimate);
            }
        } else if seconds == self.earliest(node) && parent != self.parent(node) {
            self.arrivals[node as usize].rival = parent;
        }
        Ok(())
    }

    /// Takes one node off the queue. False if none is left that a route of at most `horizon` seconds could pass.
    fn advance(&mut self, horizon: u64) -> Result<bool, Stop> {
        let Some(bound) = self.search.bound().filter(|&bound| bound <= horizon) else { return Ok(false) };
        let Some((node, seconds)) = self.search.take_first(self.budget)? else { return Ok(true) };
        let node = node as StateId;
        if self.space.has_sharpened() {
            let estimate = self.space.estimate(node)?;
            if seconds.saturating_add(estimate) > bound {
                self.search.queue(node as usize, estimate);
                return Ok(true);
            }
        }
        self.expanded.push((node, seconds));
        self.hold_for(self.arrivals.len())?;
        if self.goals.len() < 2
            && self.space.is_goal(node)
            && self.goals.first().is_none_or(|&first| self.earliest(first) == seconds)
        {
            self.goals.push(node);
        }
        self.space.hops(node, &mut self.hops)?;
        for index in 0..self.hops.len() {
            let hop = self.hops[index];
            self.offer(hop.to, seconds + hop.seconds, node)?;
        }
        Ok(true)
    }

    /// Expands every node of every route of at most `horizon` seconds.
    pub fn explore(&mut self, horizon: u64) -> Result<(), Stop> {
        while self.advance(horizon)? {}
        Ok(())
    }

    pub fn least_time(&mut self) -> Result<Option<u64>, Stop> {
        while self.goals.is_empty() && self.advance(NEVER)? {}
        Ok(self.goals.first().map(|&goal| self.earliest(goal)))
    }

    /// The start of a shortest route, then where each move ends.
    pub fn shortest(&mut self) -> Result<Option<Vec<Place>>, Stop> {
        self.least_time()?.map(|_| self.stops(&self.lineage(self.goals[0]))).transpose()
    }

    /// A shortest route that is not [`Self::shortest`].
    pub fn second(&mut self) -> Result<Option<Vec<Place>>, Stop> {
        let Some(time) = self.least_time()? else { return Ok(None) };
        let first = self.lineage(self.goals[0]);
        for (index, pair) in first.windows(2).enumerate() {
            if let Some(other) = self.space.other_stops(pair[0], pair[1])? {
                let (head, tail) = (self.stops(&first[..=index])?, self.stops(&first[index + 1..])?);
                return Ok(Some([&head, &other, &tail[1..]].concat()));
            }
        }
        // There may be too many shortest routes to explore, so it looks for a second as it goes.
        let mut is_explored = false;
        loop {
            if let Some(&goal) = self.goals.get(1) {
                return self.stops(&self.lineage(goal)).map(Some);
            } else if let Some(join) = first.iter().position(|&it| self.arrivals[it as usize].rival != NO_NODE) {
                let head = self.lineage(self.arrivals[first[join] as usize].rival);
                return self.stops(&[&head, &first[join..]].concat()).map(Some);
            } else if is_explored {
                return Ok(None);
            }
            for _ in &first {
                is_explored = !self.advance(time)?;
            }
        }
    }

    /// How many routes are shortest: a sum over the hops that lose no time, in the order of their times.
    pub fn count(&mut self) -> Result<BigUint, Stop> {
        let Some(time) = self.least_time()? else { return Ok(BigUint::ZERO) };
        self.explore(time)?;
        let (mut hold, mut digits) = (self.budget.hold(size_of_val(&self.expanded[..]))?, 0);
        let mut order: Vec<_> = self.expanded().map(|it| (self.earliest(it), it)).filter(|it| it.0 <= time).collect();
        self.budget.spend(order.len() * STEPS_PER_POP)?;
        order.sort_unstable();
        let (mut waiting, mut total) = (FxHashMap::<StateId, BigUint>::default(), BigUint::ZERO);
        for &(seconds, node) in &order {
            let Some(ways) = waiting.remove(&node).or_else(|| (seconds == 0).then(|| 1u8.into())) else { continue };
            digits = ways.iter_u64_digits().len().max(digits);
            hold.grow_to(size_of_val(&order[..]) + waiting.len() * bytes_of_count(digits))?;
            if self.space.is_goal(node) {
                total += ways;
                continue;
            }
            self.space.hops(node, &mut self.hops)?;
            self.budget.spend(self.hops.len() * (STEPS_PER_POP + digits))?;
            for hop in &self.hops {
                if seconds + hop.seconds == self.earliest(hop.to) && self.earliest(hop.to) <= time {
                    match self.space.ways(node, hop.to)? {
                        Some(factor) => *waiting.entry(hop.to).or_default() += factor * &ways,
                        None => *waiting.entry(hop.to).or_default() += &ways,
                    }
                }
            }
        }
        Ok(total)
    }

    /// From a source to `node`.
    fn lineage(&self, node: StateId) -> Vec<StateId> {
        let parent = |&node: &StateId| Some(self.parent(node)).filter(|&parent| parent != NO_NODE);
        let mut nodes: Vec<StateId> = std::iter::successors(Some(node), parent).collect();
        nodes.reverse();
        nodes
    }

    fn stops(&mut self, nodes: &[StateId]) -> Result<Vec<Place>, Stop> {
        let mut stops = vec![self.space.place(nodes[0])];
        for pair in nodes.windows(2) {
            self.budget.spend(STEPS_PER_POP)?;
            stops.extend(self.space.stops(pair[0], pair[1])?);
        }
        Ok(stops)
    }
}
