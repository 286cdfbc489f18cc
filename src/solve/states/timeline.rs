//! Routes of an exact time: for each number of seconds left, the layer of states from which a route ends just then.
//!
//! What is still to be laid out decides all later layers. Once that repeats, which Brent's method notices, the layers
//! are periodic, and every time is decided however great it is.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::paths::StateSearch;
use super::space::StateId;
use crate::budget::{Budget, Hold, Stop};
use crate::graph::{STEPS_PER_POP, bytes_of_count};
use crate::model::Place;

/// A stop of a route, while it is built and replayed.
const BYTES_PER_STOP: usize = 24;

/// An entry of [`PendingLayers`], apart from its nodes.
const BYTES_PER_PENDING_LAYER: usize = 96;

/// The layers to come, so far as earlier ones have filled them.
type PendingLayers = BTreeMap<u64, Vec<StateId>>;

#[derive(Clone, Copy)]
struct Cycle {
    first: u64,
    period: u64,
}

pub struct Timeline<'a> {
    budget: &'a Budget,
    /// It knows every route of at most this time.
    pub horizon: u64,
    /// It knows every route of any time.
    pub is_whole: bool,
    /// The seconds left, and where the layer lies in `nodes`, sorted.
    layers: Vec<(u64, std::ops::Range<usize>)>,
    nodes: Vec<StateId>,
    /// The times of the layers that hold a source.
    times: Vec<u64>,
    cycle: Option<Cycle>,
    longest_hop: u64,
    hold: Hold<'a>,
}

impl<'a> Timeline<'a> {
    /// Each hop of `paths` must be one move.
    pub fn new(paths: &mut StateSearch<'a>, horizon: u64, budget: &'a Budget) -> Result<Self, Stop> {
        paths.explore(horizon)?;
        let (layers, nodes, times, hold) = (Vec::new(), Vec::new(), Vec::new(), budget.hold(0)?);
        let mut timeline =
            Self { budget, horizon, is_whole: true, layers, nodes, times, cycle: None, longest_hop: 1, hold };
        let (mut arriving, mut hops, mut hold) = (Vec::new(), Vec::new(), budget.hold(0)?);
        let expanded: Vec<StateId> = paths.expanded().collect();
        for &from in &expanded {
            paths.space.hops(from, &mut hops)?;
            budget.spend(hops.len() * STEPS_PER_POP)?;
            arriving.extend(hops.iter().map(|hop| (hop.to, from, hop.seconds)));
            hold.grow_to(size_of_val(&arriving[..]) + expanded.len() * (size_of::<StateId>() + size_of::<usize>()))?;
        }
        arriving.sort_unstable();
        timeline.longest_hop = arriving.iter().map(|&(.., seconds)| seconds).max().unwrap_or(1);
        let goals = expanded.into_iter().filter(|&node| paths.space.is_goal(node)).collect();
        timeline.lay_out(paths, goals, &arriving)?;
        timeline.is_whole &= paths.is_exhausted();
        Ok(timeline)
    }

    /// `arriving` is each hop's end, its beginning and its seconds, sorted.
    fn lay_out(
        &mut self,
        paths: &StateSearch<'_>,
        goals: Vec<StateId>,
        arriving: &[(StateId, StateId, u64)],
    ) -> Result<(), Stop> {
        let mut firsts = Vec::new();
        for (index, &(to, ..)) in arriving.iter().enumerate() {
            firsts.resize(to as usize + 1, index);
        }
        let first = |node: StateId| firsts.get(node as usize).copied().unwrap_or(arriving.len());
        let (mut waiting, mut pending, mut earlier) =
            (goals.len(), PendingLayers::from([(0, goals)]), PendingLayers::new());
        while let Some((&left, _)) = pending.first_key_value() {
            // Layers that the horizon has thinned say nothing of later ones.
            if self.is_whole {
                self.cycle = self.cycle_between(&earlier, &pending)?;
                if self.cycle.is_some() {
                    break;
                } else if self.layers.len().is_power_of_two() {
                    self.budget.spend(waiting)?;
                    earlier = pending.clone();
                }
            }
            let mut layer = pending.remove(&left).unwrap_or_default();
            self.budget.spend((layer.len() + 4) * STEPS_PER_POP / 2)?;
            waiting -= layer.len();
            layer.sort_unstable();
            layer.dedup();
            for &(_, from, seconds) in layer.iter().flat_map(|&node| &arriving[first(node)..first(node + 1)]) {
                self.budget.spend(2)?;
                let fits = |&left: &u64| left.checked_add(paths.earliest(from)).is_some_and(|it| it <= self.horizon);
                match left.checked_add(seconds).filter(fits) {
                    Some(left) => {
                        pending.entry(left).or_default().push(from);
                        waiting += 1;
                    }
                    None => self.is_whole = false,
                }
            }
            self.times.extend(layer.iter().any(|&node| paths.earliest(node) == 0).then_some(left));
            self.layers.push((left, self.nodes.len()..self.nodes.len() + layer.len()));
            self.nodes.extend(layer);
            let laid = size_of_val(&self.nodes[..]) + size_of_val(&self.layers[..]) + size_of_val(&self.times[..]);
            // The copy in `earlier` is about as large as what is pending.
            self.hold.grow_to(laid + 2 * (waiting * size_of::<StateId>() + pending.len() * BYTES_PER_PENDING_LAYER))?;
        }
        Ok(())
    }

    fn cycle_between(&self, earlier: &PendingLayers, later: &PendingLayers) -> Result<Option<Cycle>, Stop> {
        let (Some(&first), Some(&now)) = (earlier.keys().next(), later.keys().next()) else { return Ok(None) };
        let (period, mut compared) = (now - first, 0);
        let repeats = earlier.len() == later.len()
            && earlier.iter().zip(later).all(|((&then, before), (&time, nodes))| {
                compared += 1 + nodes.len() / 8;
                time.checked_sub(then) == Some(period) && before == nodes
            });
        self.budget.spend(compared)?;
        Ok(repeats.then_some(Cycle { first, period }))
    }

    /// The time, among those laid out, that has the same layer.
    fn folded(&self, time: u64) -> u64 {
        self.cycle.filter(|it| time >= it.first).map_or(time, |it| it.first + (time - it.first) % it.period)
    }

    fn layer(&self, left: u64) -> &[StateId] {
        let index = self.layers.binary_search_by_key(&self.folded(left), |(time, _)| *time);
        index.map_or(&[], |index| &self.nodes[self.layers[index].1.clone()])
    }

    /// The times that come round again, and how often.
    fn recurring(&self) -> (&[u64], u64) {
        self.cycle
            .map_or((&[], 0), |it| (&self.times[self.times.partition_point(|&time| time < it.first)..], it.period))
    }

    /// The greatest time that works and is at most `time`.
    pub fn at_most(&self, time: u64) -> Option<u64> {
        let (folded, (recurring, period)) = (self.folded(time), self.recurring());
        let skipped = time - folded;
        if skipped == 0 || recurring.is_empty() {
            return self.times.iter().copied().rfind(|&it| it <= time);
        }
        let in_this_round = recurring.iter().rfind(|&&it| it <= folded).map(|it| it + skipped);
        in_this_round.or(recurring.last().map(|it| it + (skipped - period)))
    }

    /// The least time that works and is at least `time`, though one beyond the horizon may not be the least.
    pub fn at_least(&self, time: u64) -> Option<u128> {
        let (folded, (recurring, period)) = (self.folded(time), self.recurring());
        let in_this_round = self.times.iter().find(|&&it| it >= folded).map(|&it| u128::from(it));
        let found = in_this_round.or(recurring.first().map(|&it| u128::from(it) + u128::from(period)));
        found.map(|it| it + u128::from(time - folded))
    }

    /// The sources of the routes of this time, and memory enough for the fewest moves that one could have.
    fn set_out(&self, paths: &StateSearch<'_>, time: u64) -> Result<(Vec<StateId>, Hold<'a>), Stop> {
        let sources: Vec<StateId> =
            self.layer(time).iter().copied().filter(|&node| paths.earliest(node) == 0).collect();
        let moves = if sources.is_empty() { 0 } else { usize::try_from(time / self.longest_hop).unwrap_or(usize::MAX) };
        Ok((sources, self.budget.hold(moves.saturating_mul(BYTES_PER_STOP))?))
    }

    /// The first route of this time; or the second, which parts from it at the first choice.
    pub fn route(&self, paths: &mut StateSearch<'_>, time: u64, is_second: bool) -> Result<Option<Vec<Place>>, Stop> {
        let (sources, mut hold) = self.set_out(paths, time)?;
        let mut choices: Vec<(StateId, u64)> = sources.into_iter().map(|node| (node, time)).collect();
        let (mut stops, mut hops, mut must_part) = (Vec::new(), Vec::new(), is_second);
        while !choices.is_empty() {
            let parts = must_part && choices.len() > 1;
            let (node, left) = choices[usize::from(parts)];
            must_part &= !parts;
            stops.push(paths.space.place(node));
            hold.grow_to(stops.len() * BYTES_PER_STOP)?;
            paths.space.hops(node, &mut hops)?;
            self.budget.spend(hops.len() * STEPS_PER_POP)?;
            choices.clear();
            choices.extend(hops.iter().filter_map(|hop| Some((hop.to, self.left_after(left, hop.seconds, hop.to)?))));
        }
        Ok((!stops.is_empty() && !must_part).then_some(stops))
    }

    /// `None` unless a route can still end on time after this hop.
    fn left_after(&self, left: u64, seconds: u64, to: StateId) -> Option<u64> {
        left.checked_sub(seconds).filter(|&left| self.layer(left).binary_search(&to).is_ok())
    }

    pub fn count(&self, paths: &mut StateSearch<'_>, time: u64) -> Result<BigUint, Stop> {
        let (sources, mut hold) = self.set_out(paths, time)?;
        let (mut waiting, mut digits, mut hops) = (sources.len(), 0, Vec::new());
        let first: FxHashMap<StateId, BigUint> = sources.into_iter().map(|node| (node, 1u8.into())).collect();
        let mut pending = BTreeMap::from([(time, first)]);
        while let Some((left, layer)) = pending.pop_last() {
            if left == 0 {
                return Ok(layer.into_values().sum());
            }
            for (&node, ways) in &layer {
                paths.space.hops(node, &mut hops)?;
                digits = ways.iter_u64_digits().len().max(digits);
                self.budget.spend(hops.len() * (STEPS_PER_POP + digits))?;
                for hop in &hops {
                    if let Some(left) = self.left_after(left, hop.seconds, hop.to) {
                        let sum = pending.entry(left).or_default().entry(hop.to).or_default();
                        waiting += usize::from(*sum == BigUint::ZERO);
                        *sum += ways;
                    }
                }
                hold.grow_to(waiting * bytes_of_count(digits) + pending.len() * BYTES_PER_PENDING_LAYER)?;
            }
            waiting -= layer.len();
        }
        Ok(BigUint::ZERO)
    }
}
