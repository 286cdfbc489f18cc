//! Dynamic programming over a tree decomposition: for each cluster, a tally for each way that a route can cross it.
//!
//! The tally decides what is learnt: the longest route, every length, or the number of routes.

mod pieces;
mod plan;
pub mod tally;

use rustc_hash::FxHashMap;

pub use self::plan::JoinPlan;

use self::pieces::{COMPLETE, END, HAS_DOOR, Join, Pattern};
use self::tally::{Semiring, Traceable};
use super::goal::Goal;
use super::graph::{Network, SINK, START};
use super::question::first_or_stray;
use crate::budget::{Budget, Hold, Stop};

/// The ways that routes can cross one cluster, each with its tally.
struct ClusterTable<T> {
    patterns: Vec<Pattern>,
    tallies: Vec<T>,
}

impl<T: Semiring> ClusterTable<T> {
    fn empty() -> Self {
        Self { patterns: Vec::new(), tallies: Vec::new() }
    }

    fn bytes(&self) -> usize {
        self.patterns.capacity() * (size_of::<Pattern>() + size_of::<T>())
            + self.tallies.iter().map(T::heap_bytes).sum::<usize>()
    }
}

/// One way to use a vertex.
struct VertexUse {
    pattern: Pattern,
    weight: u64,
    /// The used edges that are counted here rather than at their other end.
    edges: [Option<usize>; 2],
}

/// The table of each cluster in a plan.
pub struct Tables<'a, T> {
    network: &'a Network,
    plan: &'a JoinPlan,
    weights: Vec<u64>,
    tables: Vec<ClusterTable<T>>,
    budget: &'a Budget,
    _hold: Hold<'a>,
}

fn lengths_of(network: &Network) -> Vec<u64> {
    network.edges.iter().map(|edge| edge.length).collect()
}

impl<'a, T: Semiring> Tables<'a, T> {
    /// Tallies the routes by length, following a plan that was made for this network.
    ///
    /// Declines with [`Stop::Memory`] if the plan does not [fit](JoinPlan::fits), or the tally cannot hold the lengths.
    ///
    /// # Panics
    ///
    /// Panics unless the network [has](Network::has_stride) the tally's stride.
    pub fn fill(
        network: &'a Network,
        plan: &'a JoinPlan,
        cutoffs: T::Cutoffs,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        assert!(
            T::STRIDE == 1 || network.has_stride(T::STRIDE as u64),
            "the network's lengths lack the tally's stride"
        );
        Self::fill_by_weight(network, plan, lengths_of(network).into_iter().map(T::weight).collect(), cutoffs, budget)
    }

    fn fill_by_weight(
        network: &'a Network,
        plan: &'a JoinPlan,
        weights: Vec<u64>,
        cutoffs: T::Cutoffs,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        if !plan.fits() {
            return Err(Stop::Memory);
        }
        let total = weights.iter().try_fold(0u64, |total, &weight| total.checked_add(weight));
        T::check_range(total.ok_or(Stop::Memory)?, cutoffs, budget)?;
        let tables = plan.clusters.iter().map(|_| ClusterTable::empty()).collect();
        let mut filled = Self { network, plan, weights, tables, budget, _hold: budget.hold(0)? };
        let (mut numbers, mut bytes) = (FxHashMap::<Pattern, u32>::default(), 0);
        for cluster in plan.bottom_up() {
            let table = match plan.clusters[cluster].parts {
                None => filled.single(cluster, cutoffs)?,
                Some(parts) => filled.joined(cluster, parts, cutoffs, &mut numbers)?,
            };
            bytes += table.bytes();
            filled.tables[cluster] = table;
            for part in plan.clusters[cluster].parts.into_iter().flatten().filter(|_| !T::IS_TRACED) {
                bytes -= std::mem::replace(&mut filled.tables[part], ClusterTable::empty()).bytes();
            }
            filled._hold.grow_to(bytes)?;
        }
        Ok(filled)
    }

    fn uses(&self, vertex: usize) -> Vec<VertexUse> {
        let network = self.network;
        let legs: Vec<usize> = self.plan.clusters[vertex].legs().collect();
        let forced = network.at(vertex).filter(|&edge| network.edges[edge].forced).count();
        let use_of = |edges: [Option<usize>; 2]| {
            let used = || edges.into_iter().flatten().map(|edge| &network.edges[edge]);
            let doors = used().filter(|edge| edge.ends.contains(&SINK)).count();
            let [a, b] =
                edges.map(|edge| edge.and_then(|edge| legs.binary_search(&edge).ok()).map_or(END, pieces::leg));
            let is_counted_here =
                |&edge: &usize| network.edges[edge].other(vertex) == SINK || network.edges[edge].other(vertex) > vertex;
            let edges = edges.map(|edge| edge.filter(is_counted_here));
            (doors < 2 && used().filter(|edge| edge.forced).count() == forced).then(|| VertexUse {
                pattern: pieces::piece(a, b) | if doors == 1 { HAS_DOOR } else { 0 },
                weight: edges.into_iter().flatten().map(|edge| self.weights[edge]).sum(),
                edges,
            })
        };
        let mut uses = Vec::new();
        if forced == 0 && !network.required[vertex] {
            uses.push(VertexUse { pattern: 0, weight: 0, edges: [None; 2] });
        }
        for (place, first) in network.at(vertex).enumerate() {
            match vertex {
                START => uses.extend(use_of([Some(first), None])),
                _ => {
                    uses.extend(network.at(vertex).take(place).filter_map(|second| use_of([Some(first), Some(second)])))
                }
            }
        }
        uses
    }

    /// The table of a cluster that is one vertex.
    fn single(&self, vertex: usize, cutoffs: T::Cutoffs) -> Result<ClusterTable<T>, Stop> {
        let mut table = ClusterTable::<T>::empty();
        for VertexUse { pattern, weight, .. } in self.uses(vertex) {
            match table.patterns.iter().position(|&known| known == pattern) {
                Some(number) => {
                    table.tallies[number].add(T::of(weight), cutoffs);
                    // Edges of very different lengths can make even this table large.
                    self.budget.hold(table.bytes())?;
                }
                None => {
                    table.patterns.push(pattern);
                    table.tallies.push(T::of(weight));
                }
            }
        }
        Ok(table)
    }

    fn join(&self, cluster: usize, parts: [usize; 2]) -> Join {
        let [first, second, joined] =
            [parts[0], parts[1], cluster].map(|it| self.plan.clusters[it].legs().collect::<Vec<_>>());
        Join::new([&first, &second], &joined)
    }

    /// The table of a cluster, from the tables of its two parts.
    fn joined(
        &self,
        cluster: usize,
        parts: [usize; 2],
        cutoffs: T::Cutoffs,
        numbers: &mut FxHashMap<Pattern, u32>,
    ) -> Result<ClusterTable<T>, Stop> {
        let ([first, second], mut table) = (parts.map(|part| &self.tables[part]), ClusterTable::<T>::empty());
        let inputs = first.patterns.len() + second.patterns.len();
        let mut working = self.budget.hold(inputs * Join::BYTES_PER_PATTERN)?;
        // Clearing a map costs its capacity, so a large one is not kept for small joins.
        if numbers.capacity() > 64 * inputs {
            *numbers = FxHashMap::default()
        } else {
            numbers.clear()
        }
        let mut heap_bytes = 0;
        self.join(cluster, parts).each_pair(
            [&first.patterns, &second.patterns],
            None,
            self.budget,
            |a, b, pattern| {
                let product = first.tallies[a].times(&second.tallies[b], cutoffs, self.budget)?;
                let number = *numbers.entry(pattern).or_insert(table.patterns.len() as u32) as usize;
                if let Some(tally) = table.tallies.get_mut(number) {
                    heap_bytes -= tally.heap_bytes();
                    tally.add(product, cutoffs);
                    heap_bytes += tally.heap_bytes();
                } else {
                    heap_bytes += product.heap_bytes();
                    table.patterns.push(pattern);
                    table.tallies.push(product);
                }
                // This allows for the map, the two lists, and room for each to double.
                working.grow_to(
                    inputs * Join::BYTES_PER_PATTERN + table.patterns.len() * (140 + 2 * size_of::<T>()) + heap_bytes,
                )
            },
        )?;
        table.patterns.shrink_to_fit();
        table.tallies.shrink_to_fit();
        Ok(table)
    }

    /// The tally of all whole routes, if there is one.
    pub fn total(&self) -> Option<&T> {
        let root = &self.tables[self.plan.root];
        root.patterns.iter().position(|&pattern| pattern == COMPLETE).map(|number| &root.tallies[number])
    }
}

impl<T: Traceable> Tables<'_, T> {
    /// The edges of a route whose weight is one that [`Self::total`] holds.
    pub fn route(&self, weight: u64) -> Result<Vec<usize>, Stop> {
        Ok(self.trace(weight, false)?.0)
    }

    /// Another such route. Each decision in a trace leads to different edges, so if none has a second option the
    /// route is unique.
    pub fn second_route(&self, weight: u64) -> Result<Option<Vec<usize>>, Stop> {
        let (edges, still_to_stray) = self.trace(weight, true)?;
        Ok((!still_to_stray).then_some(edges))
    }

    /// Takes the first option at every cluster, except, if it is to `stray`, at the first that has a second.
    fn trace(&self, weight: u64, mut stray: bool) -> Result<(Vec<usize>, bool), Stop> {
        let (mut edges, mut waiting) = (Vec::new(), vec![(self.plan.root, COMPLETE, weight)]);
        while let Some((cluster, pattern, weight)) = waiting.pop() {
            let Some(parts) = self.plan.clusters[cluster].parts else {
                let options = self.uses(cluster).into_iter().filter(|it| (it.pattern, it.weight) == (pattern, weight));
                edges.extend(first_or_stray(options, &mut stray).edges.into_iter().flatten());
                continue;
            };
            let ([first, second], mut options) = (parts.map(|part| &self.tables[part]), Vec::new());
            self.join(cluster, parts).each_pair(
                [&first.patterns, &second.patterns],
                Some(pattern),
                self.budget,
                |a, b, _| {
                    let shares = first.tallies[a].shares(&second.tallies[b], weight);
                    options.extend(shares.take(2 - options.len()).map(|share| (a, b, share)));
                    Ok(())
                },
            )?;
            let (a, b, share) = first_or_stray(options.into_iter(), &mut stray);
            waiting.extend([(parts[0], first.patterns[a], share), (parts[1], second.patterns[b], weight - share)]);
        }
        Ok((edges, stray))
    }
}

/// The edges of the best route for `goal`, if there is any route.
pub fn best(goal: Goal, network: &Network, plan: &JoinPlan, budget: &Budget) -> Result<Option<Vec<usize>>, Stop> {
    best_by_weight(goal, network, plan, lengths_of(network), budget)
}

/// The same, with a weight for each edge in place of its length.
pub fn best_by_weight(
    goal: Goal,
    network: &Network,
    plan: &JoinPlan,
    weights: Vec<u64>,
    budget: &Budget,
) -> Result<Option<Vec<usize>>, Stop> {
    match goal {
        Goal::Longest => Tables::<tally::Heaviest>::fill_by_weight(network, plan, weights, (), budget)?.best_route(),
        Goal::Shortest => Tables::<tally::Lightest>::fill_by_weight(network, plan, weights, (), budget)?.best_route(),
    }
}

impl<const IS_GREATEST: bool> Tables<'_, tally::Extreme<IS_GREATEST>> {
    pub(super) fn best_route(&self) -> Result<Option<Vec<usize>>, Stop> {
        self.total().map(|best| self.route(best.0)).transpose()
    }
}
