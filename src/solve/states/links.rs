//! A maze relaxed to a directed graph: every lock is open, every number in turn, and a slide may stop or turn anywhere.
//!
//! Each route of the maze, cell by cell, is a walk along links that takes no longer. So what the links cannot reach
//! no route can, and their distances are lower bounds. A link into a portal leads to its twin.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::space::{NEVER, Node};
use super::spots::Spots;
use crate::budget::{Budget, Hold, Stop};
use crate::model::{Cell, End, Moves, Numbers, Rules};

/// The budget's steps for taking the least from a large heap.
pub const STEPS_PER_POP: usize = 20;

#[derive(Clone, Copy, Default)]
pub struct Link {
    pub to: Node,
    /// Zero into a cell that a slide may pass over.
    pub seconds: u32,
}

pub struct Links<'a> {
    /// Where the links of each node begin, and then where the last end.
    firsts: Vec<usize>,
    links: Vec<Link>,
    _hold: Hold<'a>,
}

impl<'a> Links<'a> {
    /// Between places. On a graph, the links from a node that is no door match `Graph::leaving` one for one.
    pub fn of(rules: &Rules, budget: &'a Budget) -> Result<Self, Stop> {
        let mut relaxed = Cow::Borrowed(rules);
        if rules.has_ice() {
            let ice: Vec<_> = rules.grid().into_iter().flat_map(|grid| grid.places_of(Cell::Ice)).collect();
            let thawed = rules.with_grid(|grid| ice.into_iter().for_each(|place| grid.set(place, Cell::Floor, 0)));
            let moves = if rules.moves == Moves::Slides { Moves::Sides } else { rules.moves.clone() };
            relaxed = Cow::Owned(Rules { moves, ..thawed });
        }
        if rules.numbers == Some(Numbers::Steps) {
            relaxed.to_mut().numbers = None;
        }
        let slides = |place| rules.moves == Moves::Slides || rules.cell(place) == Cell::Ice;
        Self::between(Spots::without_headings(&relaxed), |to| slides(to as usize), budget)
    }

    /// Between spots, so that `turns` is kept. `None` if there is no such rule, or it cannot be kept.
    pub fn with_headings(rules: &Rules, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        let is_kept = rules.turns.is_some() && !rules.has_ice() && rules.numbers != Some(Numbers::Steps);
        is_kept.then(|| Self::between(Spots::new(rules), |_| false, budget)).transpose()
    }

    fn between(spots: Spots<'_>, is_free: impl Fn(Node) -> bool, budget: &'a Budget) -> Result<Self, Stop> {
        let nodes = spots.unmoved() as usize;
        let mut hold = budget.hold(nodes * size_of::<usize>())?;
        let (mut firsts, mut links, mut hops) = (Vec::with_capacity(nodes + 1), Vec::new(), Vec::new());
        for spot in 0..spots.unmoved() {
            firsts.push(links.len());
            if spots.rules.is_open(spots.place(spot)) {
                spots.hops(spots.privileged(spot), &mut hops, budget)?;
                let seconds = |to, seconds| if is_free(to) { 0 } else { seconds as u32 };
                links.extend(hops.iter().map(|hop| Link { to: hop.to, seconds: seconds(hop.to, hop.seconds) }));
                hold.grow_to(nodes * size_of::<usize>() + links.len() * size_of::<Link>())?;
            }
        }
        firsts.push(links.len());
        Ok(Self { firsts, links, _hold: hold })
    }

    pub fn nodes(&self) -> usize {
        self.firsts.len() - 1
    }

    #[inline]
    pub fn leaving(&self, node: usize) -> &[Link] {
        &self.links[self.firsts[node]..self.firsts[node + 1]]
    }

    /// Each link, with the node that it leaves.
    pub fn all(&self) -> impl Iterator<Item = (usize, Link)> {
        (0..self.nodes()).flat_map(|from| self.leaving(from).iter().map(move |&link| (from, link)))
    }

    /// The budget's steps for one pass over them.
    pub fn size(&self) -> usize {
        self.firsts.len() + self.links.len()
    }

    pub fn reversed(&self, budget: &'a Budget) -> Result<Self, Stop> {
        let hold = budget.hold(size_of_val(&self.firsts[..]) + size_of_val(&self.links[..]))?;
        budget.spend(2 * self.size())?;
        let (mut firsts, mut links) = (vec![0; self.firsts.len()], vec![Link::default(); self.links.len()]);
        self.links.iter().for_each(|link| firsts[link.to as usize] += 1);
        (1..firsts.len()).for_each(|node| firsts[node] += firsts[node - 1]);
        for (from, link) in self.all() {
            firsts[link.to as usize] -= 1;
            links[firsts[link.to as usize]] = Link { to: from as Node, ..link };
        }
        Ok(Self { firsts, links, _hold: hold })
    }

    /// From the nearest of `sources` to each node, by Dijkstra's method. The caller holds the table's memory.
    pub fn distances(&self, sources: impl IntoIterator<Item = usize>, budget: &Budget) -> Result<Vec<u64>, Stop> {
        self.distances_up_to(sources, |_| false, budget)
    }

    /// The same, by ways that go on from no barrier but a source.
    pub fn distances_up_to(
        &self,
        sources: impl IntoIterator<Item = usize>,
        is_barrier: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Vec<u64>, Stop> {
        let (mut distances, mut queue) = (vec![NEVER; self.nodes()], BinaryHeap::new());
        budget.spend(self.nodes())?;
        for source in sources {
            distances[source] = 0;
            queue.push(Reverse((0, source)));
        }
        while let Some(Reverse((distance, node))) = queue.pop() {
            let links = if distance == distances[node] { self.leaving(node) } else { &[] };
            budget.spend(STEPS_PER_POP + links.len())?;
            for link in links {
                let (to, further) = (link.to as usize, distance + u64::from(link.seconds));
                if further < distances[to] {
                    distances[to] = further;
                    queue.extend((!is_barrier(to)).then_some(Reverse((further, to))));
                }
            }
        }
        Ok(distances)
    }

    /// On links that are [`Self::reversed`]: from each of `spots` to the nearest where a route may end.
    pub fn distances_to_end(&self, spots: Spots<'_>, budget: &Budget) -> Result<Vec<u64>, Stop> {
        match (&spots.rules.end, spots.rules.fixed_start()) {
            (End::Anywhere, _) | (End::Start, None) => Ok(vec![0; self.nodes()]),
            _ => self.distances((0..self.nodes()).filter(|&spot| spots.is_end(spot as Node)), budget),
        }
    }
}
