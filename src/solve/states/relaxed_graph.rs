//! A maze relaxed to a directed graph: every lock is open, every number in turn, and a slide may stop or turn anywhere.
//!
//! Each route of the maze, cell by cell, is a walk along links that takes no longer. So what the links cannot reach
//! no route can, and their distances are lower bounds. A link into a portal leads to its twin.

use std::borrow::Cow;

use super::space::StateId;
use super::spots::Spots;
use crate::budget::{Budget, Hold, Stop};
use crate::graph::{Adjacency, Dijkstra, STEPS_PER_POP};
use crate::model::{Cell, End, Moves, Numbers, Rules};

#[derive(Clone, Copy, Default)]
pub struct RelaxedMove {
    pub to: StateId,
    /// Zero into a cell that a slide may pass over.
    pub seconds: u32,
}

pub struct RelaxedGraph<'a> {
    lists: Adjacency<RelaxedMove>,
    /// Whether every link takes one second.
    is_unweighted: bool,
    _hold: Hold<'a>,
}

impl<'a> RelaxedGraph<'a> {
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

    fn between(spots: Spots<'_>, is_free: impl Fn(StateId) -> bool, budget: &'a Budget) -> Result<Self, Stop> {
        let nodes = spots.unmoved() as usize;
        let mut hold = budget.hold(nodes * size_of::<u32>())?;
        let (mut lists, mut hops) = (Adjacency::default(), Vec::new());
        for spot in 0..spots.unmoved() {
            hops.clear();
            if spots.rules.is_open(spots.place(spot)) {
                spots.hops(spots.state(spot).privileged(), &mut hops, budget)?;
            }
            u32::try_from(lists.total() + hops.len()).map_err(|_| Stop::Memory)?;
            let seconds = |to, seconds| if is_free(to) { 0 } else { seconds as u32 };
            lists.push(hops.iter().map(|hop| RelaxedMove { to: hop.to, seconds: seconds(hop.to, hop.seconds) }));
            hold.grow_to(lists.bytes())?;
        }
        let is_unweighted = lists.pairs().all(|(_, link)| link.seconds == 1);
        Ok(Self { lists, is_unweighted, _hold: hold })
    }

    pub fn nodes(&self) -> usize {
        self.lists.nodes()
    }

    #[inline]
    pub fn leaving(&self, node: usize) -> &[RelaxedMove] {
        self.lists.of(node)
    }

    /// Each link, with the node that it leaves.
    pub fn all(&self) -> impl Iterator<Item = (usize, RelaxedMove)> + Clone {
        self.lists.pairs()
    }

    /// The budget's steps for one pass over them.
    pub fn size(&self) -> usize {
        1 + self.nodes() + self.lists.total()
    }

    pub fn reversed(&self, budget: &'a Budget) -> Result<Self, Stop> {
        let hold = budget.hold(self.lists.bytes())?;
        budget.spend(2 * self.size())?;
        let turned = self.all().map(|(from, link)| (link.to as usize, RelaxedMove { to: from as StateId, ..link }));
        Ok(Self { lists: Adjacency::from_pairs(self.nodes(), turned), is_unweighted: self.is_unweighted, _hold: hold })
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
        let mut search = Dijkstra::new(self.nodes()).with_equal_lengths(self.is_unweighted);
        budget.spend(self.nodes())?;
        sources.into_iter().for_each(|source| _ = search.offer(source, 0));
        while let Some((node, distance)) = search.next_node(budget, STEPS_PER_POP)? {
            budget.spend(self.leaving(node).len())?;
            for link in self.leaving(node) {
                let (to, further) = (link.to as usize, distance + u64::from(link.seconds));
                if further < search.distances()[to] {
                    if is_barrier(to) {
                        search.lower(to, further)
                    } else {
                        search.offer(to, further)
                    };
                }
            }
        }
        Ok(search.take_distances())
    }

    /// On links that are [`Self::reversed`]: from each of `spots` to the nearest where a route may end.
    pub fn distances_to_end(&self, spots: Spots<'_>, budget: &Budget) -> Result<Vec<u64>, Stop> {
        match (&spots.rules.end, spots.rules.fixed_start()) {
            (End::Anywhere, _) | (End::Start, None) => Ok(vec![0; self.nodes()]),
            _ => self.distances((0..self.nodes()).filter(|&spot| spots.is_end(spot as StateId)), budget),
        }
    }
}
