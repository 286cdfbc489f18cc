//! Dijkstra's algorithm, and A*, which is the same search in the order of an estimate.
//!
//! The caller takes the next node, and offers a distance to each of its neighbours. So it decides what else to record,
//! which nodes lead nowhere, and when to stop.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use num_bigint::BigUint;

use super::meter::Meter;
use crate::budget::{Budget, Stop};

/// The distance to what cannot be reached.
pub const NEVER: u64 = u64::MAX;

/// The budget's steps for taking the least from a large heap.
pub const STEPS_PER_POP: usize = 20;

/// The nodes that wait to be expanded.
pub trait OpenList: Default {
    /// The first node, and the distance that it was queued with.
    fn pop(&mut self) -> Option<(usize, u64)>;

    fn bytes(&self) -> usize;
}

/// The nearest node comes first.
#[derive(Default)]
pub struct ByDistance {
    /// A distance and a node are one integer, so that the heap compares them without a branch.
    heap: BinaryHeap<Reverse<u128>>,
    /// Where all lengths are equal, nodes are found in order, and this takes the heap's place.
    in_order: Option<VecDeque<(usize, u64)>>,
}

impl OpenList for ByDistance {
    #[inline(always)]
    fn pop(&mut self) -> Option<(usize, u64)> {
        match &mut self.in_order {
            Some(queue) => queue.pop_front(),
            None => self.heap.pop().map(|Reverse(both)| (both as usize, (both >> u64::BITS) as u64)),
        }
    }

    fn bytes(&self) -> usize {
        self.heap.capacity() * size_of::<u128>()
    }
}

/// The least bound on a whole path comes first, and among equals the node that has come furthest.
#[derive(Default)]
pub struct ByEstimate(BinaryHeap<(Reverse<u64>, u64, u32)>);

impl OpenList for ByEstimate {
    #[inline(always)]
    fn pop(&mut self) -> Option<(usize, u64)> {
        self.0.pop().map(|(_, distance, node)| (node as usize, distance))
    }

    fn bytes(&self) -> usize {
        self.0.len() * size_of::<(u64, u64, u32)>()
    }
}

/// The least distance found so far to each node, and the nodes that wait.
#[derive(Default)]
pub struct BestFirst<A> {
    distances: Vec<u64>,
    open: A,
}

pub type Dijkstra = BestFirst<ByDistance>;

/// A node is expanded again if a shorter way to it turns up, so an estimate need only be admissible.
pub type AStar = BestFirst<ByEstimate>;

impl<A: OpenList> BestFirst<A> {
    pub fn new(nodes: usize) -> Self {
        Self { distances: vec![NEVER; nodes], open: A::default() }
    }

    /// Makes room for a node, in a graph that is discovered as it is searched.
    #[inline]
    pub fn make_room_for(&mut self, node: usize) {
        if node >= self.distances.len() {
            self.distances.resize(node + 1, NEVER);
        }
    }

    #[inline(always)]
    pub fn distances(&self) -> &[u64] {
        &self.distances
    }

    /// Leaves it with no nodes.
    pub fn take_distances(&mut self) -> Vec<u64> {
        std::mem::take(&mut self.distances)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.distances[..]) + self.open.bytes()
    }

    /// Records a way to a node without queueing it. Returns whether it is the shortest so far.
    #[inline(always)]
    pub fn lower(&mut self, node: usize, distance: u64) -> bool {
        let is_shorter = distance < self.distances[node];
        if is_shorter {
            self.distances[node] = distance;
        }
        is_shorter
    }

    /// Takes one entry off the open list. It is `None` if the node has been reached sooner since.
    #[inline(always)]
    fn pop(&mut self) -> Option<Option<(usize, u64)>> {
        self.open.pop().map(|(node, distance)| (distance == self.distances[node]).then_some((node, distance)))
    }
}

impl Dijkstra {
    /// If every length is the same, the search is breadth first and needs no heap.
    pub fn with_equal_lengths(mut self, are_equal: bool) -> Self {
        self.open.in_order = are_equal.then(VecDeque::new);
        self
    }

    /// Records a way to a node, and queues the node if that is the shortest so far. Returns whether it is.
    #[inline(always)]
    pub fn offer(&mut self, node: usize, distance: u64) -> bool {
        let is_shorter = self.lower(node, distance);
        match &mut self.open.in_order {
            _ if !is_shorter => {}
            Some(queue) => queue.push_back((node, distance)),
            None => self.open.heap.push(Reverse(u128::from(distance) << u64::BITS | node as u128)),
        }
        is_shorter
    }

    /// The nearest node that is still to be expanded, and its distance, which is final. Each entry that it takes off
    /// the open list costs `steps`.
    #[inline(always)]
    pub fn next_node<M: Meter>(&mut self, meter: M, steps: usize) -> Result<Option<(usize, u64)>, M::Error> {
        while let Some(entry) = self.pop() {
            meter.charge(steps)?;
            if entry.is_some() {
                return Ok(entry);
            }
        }
        Ok(None)
    }

    /// Makes ready for another search, given every node that the last one reached.
    pub fn reset(&mut self, reached: impl IntoIterator<Item = usize>) {
        reached.into_iter().for_each(|node| self.distances[node] = NEVER);
        self.open.heap.clear();
        self.open.in_order.iter_mut().for_each(VecDeque::clear);
    }

    /// The distance from the nearest of `sources` to each node. `arcs` gives where each arc leads, and its length.
    pub fn all<M: Meter, I: IntoIterator<Item = (usize, u64)>>(
        nodes: usize,
        sources: impl IntoIterator<Item = usize>,
        meter: M,
        steps_per_arc: usize,
        arcs: impl Fn(usize) -> I,
    ) -> Result<Vec<u64>, M::Error> {
        let mut search = Self::new(nodes);
        sources.into_iter().for_each(|source| _ = search.offer(source, 0));
        while let Some((node, distance)) = search.next_node(meter, STEPS_PER_POP)? {
            let offered = arcs(node).into_iter().map(|(to, length)| search.offer(to, distance + length));
            meter.charge(offered.fold(0, |steps, _| steps + steps_per_arc))?;
        }
        Ok(search.distances)
    }
}

impl AStar {
    /// Queues a node at its distance so far. No way from it to a goal is shorter than `estimate`.
    #[inline]
    pub fn queue(&mut self, node: usize, estimate: u64) {
        let distance = self.distances[node];
        self.open.0.push((Reverse(distance.saturating_add(estimate)), distance, node as u32));
    }

    /// A length that no path through a waiting node beats. `None` if none waits.
    #[inline]
    pub fn bound(&self) -> Option<u64> {
        self.open.0.peek().map(|&(Reverse(bound), ..)| bound)
    }

    /// Takes the entry with that bound off the open list, and gives its node and distance unless it is out of date.
    #[inline]
    pub fn take_first(&mut self, budget: &Budget) -> Result<Option<(usize, u64)>, Stop> {
        budget.spend(STEPS_PER_POP)?;
        Ok(self.pop().flatten())
    }
}

/// What a big integer of so many 64-bit digits takes, as an entry of a map.
pub fn bytes_of_count(digits: usize) -> usize {
    2 * size_of::<(u64, BigUint)>() + (digits + 2) * size_of::<u64>()
}

/// The number of shortest paths from the node at distance zero to any of `ends`. `before` lists the nodes from which
/// one can come to a node. It counts backwards in order of distance, so that only one front of big numbers is kept.
pub fn count_shortest_paths<I: Iterator<Item = usize>>(
    distances: &[u64],
    ends: impl IntoIterator<Item = usize>,
    budget: &Budget,
    before: impl Fn(usize) -> I,
) -> Result<BigUint, Stop> {
    let mut hold = budget.hold(0)?;
    let mut front = BTreeMap::from_iter(ends.into_iter().map(|end| ((distances[end], end), BigUint::from(1u8))));
    while let Some(((distance, node), ways)) = front.pop_last() {
        if distance == 0 {
            return Ok(ways);
        }
        let digits = ways.iter_u64_digits().len();
        for from in before(node) {
            budget.spend(STEPS_PER_POP + digits)?;
            *front.entry((distances[from], from)).or_default() += &ways;
        }
        hold.grow_to(front.len() * bytes_of_count(digits))?;
    }
    Ok(BigUint::ZERO)
}
