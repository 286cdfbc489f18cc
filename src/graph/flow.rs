//! Flows. [`AugmentingPaths`] mends a flow one path at a time, and [`maximum_flow`] finds a large one from nothing.

use super::breadth_first::{UNREACHED, breadth_first, fewest_moves};
use super::meter::Meter;
use crate::budget::{Budget, Stop};

/// The arrival at a search's source.
const NO_ARC: u32 = u32::MAX;

/// Edmonds and Karp's search for the shortest path that has room for more flow. The caller keeps the flow itself.
///
/// A node is marked with the number of the search that reached it, so a search costs only as much as it looks at.
#[derive(Default)]
pub struct AugmentingPaths {
    /// For each node, the last search that reached it and the arc by which it did.
    arrivals: Vec<(u32, u32)>,
    search: u32,
    queue: Vec<u32>,
}

impl AugmentingPaths {
    pub fn new(nodes: usize) -> Self {
        Self { arrivals: vec![(0, NO_ARC); nodes], search: 1, queue: Vec::new() }
    }

    /// Forgets what earlier searches reached. Skipping this after a failed search keeps the next out of its dead end.
    #[inline]
    pub fn forget(&mut self) {
        if self.search == u32::MAX {
            *self = Self::new(self.arrivals.len());
        }
        self.search += 1;
    }

    /// Searches from `source` until `expand` gives a result. That should [`Self::reach`] each node to which an arc has
    /// room, and queue those that are new.
    #[inline(always)]
    pub fn search<M: Meter, T>(
        &mut self,
        source: usize,
        meter: M,
        steps: impl Fn(usize) -> usize,
        mut expand: impl FnMut(usize, &mut Self, &mut Vec<u32>) -> Option<T>,
    ) -> Result<Option<T>, M::Error> {
        let mut queue = std::mem::take(&mut self.queue);
        queue.clear();
        queue.push(source as u32);
        self.arrivals[source] = (self.search, NO_ARC);
        let steps = |node: u32| steps(node as usize);
        let result = breadth_first(&mut queue, meter, steps, |node, queue| expand(node as usize, self, queue));
        self.queue = queue;
        result
    }

    /// Records the arc by which a node is reached, unless it has been already. Returns whether it is new.
    #[inline(always)]
    pub fn reach(&mut self, node: usize, arc: usize) -> bool {
        let is_new = self.arrivals[node].0 != self.search;
        if is_new {
            self.arrivals[node] = (self.search, arc as u32);
        }
        is_new
    }

    /// The nodes that the last search queued. If it failed, they are one side of a minimum cut.
    pub fn queued(&self) -> &[u32] {
        &self.queue
    }

    /// The arc by which a node was reached. `None` for the source.
    #[inline]
    pub fn arrival(&self, node: usize) -> Option<usize> {
        Some(self.arrivals[node].1).filter(|&arc| arc != NO_ARC).map(|arc| arc as usize)
    }

    /// The path to `end`, backwards: each arc and the node that it leaves, which `tail(arc, head)` works out.
    #[inline]
    pub fn path_to(&self, end: usize, tail: impl Fn(usize, usize) -> usize) -> impl Iterator<Item = (usize, usize)> {
        let mut at = end;
        std::iter::from_fn(move || {
            let arc = self.arrival(at)?;
            at = tail(arc, at);
            Some((arc, at))
        })
    }
}

/// A directed graph in which each arc can carry one unit, and turns round when it does.
pub trait UnitNetwork {
    /// Every arc that may ever leave a node.
    fn arcs(&self, node: usize) -> &[u32];

    /// Where an arc leads, if it now leaves this node.
    fn head(&self, node: usize, arc: u32) -> Option<usize>;

    /// Sends a unit along an arc to `head`.
    fn send(&mut self, arc: u32, head: usize);
}

/// Sends as many units as it can from the nodes with a positive `surplus` to those with a negative one, by Dinic's
/// method. Unlike a search for each unit, it looks at an arc only once for all the paths of one length.
pub fn maximum_flow(network: &mut impl UnitNetwork, surplus: &mut [i64], budget: &Budget) -> Result<(), Stop> {
    while surplus.iter().any(|&units| units > 0) && send_blocking_flow(network, surplus, budget)? {}
    Ok(())
}

/// Returns whether it sent anything.
fn send_blocking_flow(network: &mut impl UnitNetwork, surplus: &mut [i64], budget: &Budget) -> Result<bool, Stop> {
    budget.spend(2 * surplus.len())?;
    let (nodes, view) = (surplus.len(), &*network);
    let heads = |node: usize| view.arcs(node).iter().filter_map(move |&arc| view.head(node, arc));
    let sources = (0..nodes).filter(|&node| surplus[node] > 0);
    let levels = fewest_moves(nodes, sources, budget, |node| 4 * view.arcs(node).len(), heads)?;
    let (mut tried, mut path, mut has_sent) = (vec![0; nodes], Vec::<(u32, usize)>::new(), false);
    for source in (0..nodes).filter(|&node| levels[node] != UNREACHED) {
        while surplus[source] > 0 {
            budget.spend(4)?;
            let node = path.last().map_or(source, |&(_, head)| head);
            if surplus[node] < 0 {
                path.drain(..).for_each(|(arc, head)| network.send(arc, head));
                surplus[source] -= 1;
                surplus[node] += 1;
                has_sent = true;
            } else if let Some(&arc) = network.arcs(node).get(tried[node]) {
                tried[node] += 1;
                let head = network.head(node, arc).filter(|&head| levels[head] == levels[node] + 1);
                path.extend(head.map(|head| (arc, head)));
            } else if path.pop().is_none() {
                break;
            }
        }
    }
    Ok(has_sent)
}
