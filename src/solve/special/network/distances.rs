//! Distances in a network, and the acyclic graph of all its shortest paths.

use num_bigint::BigUint;

use super::graph::{Network, Path, SINK, START};
use super::question::first_or_stray;
use crate::budget::{Budget, Hold, Stop};
use crate::graph::{Dijkstra, NEVER, count_shortest_paths};

/// Taking a vertex off the heap costs about as much as looking at five edges.
const STEPS_PER_VERTEX: usize = 15;
const STEPS_PER_EDGE: usize = 3;

/// How far each vertex is from a source, by ways that pass through neither end.
pub struct Distances<'a> {
    lengths: Vec<u64>,
    /// The most [demands](Network::demands) that a shortest way to each vertex meets.
    met: Vec<u32>,
    _hold: Hold<'a>,
}

impl<'a> Distances<'a> {
    pub fn all(network: &Network, source: usize, budget: &'a Budget) -> Result<Self, Stop> {
        Self::from(network, source, false, budget)
    }

    /// It is `u64::MAX` for a vertex that cannot be reached.
    pub fn to(&self, vertex: usize) -> u64 {
        self.lengths[vertex]
    }

    fn from(network: &Network, source: usize, stops_at_an_end: bool, budget: &'a Budget) -> Result<Self, Stop> {
        let bytes = network.vertices() * size_of::<u32>();
        let mut _hold = budget.hold(bytes + network.vertices() * size_of::<u64>())?;
        let (mut search, mut met) = (Dijkstra::new(network.vertices()), vec![0; network.vertices()]);
        search.offer(source, 0);
        while let Some((vertex, length)) = search.next_node(budget, STEPS_PER_VERTEX)? {
            let is_an_end = vertex <= SINK && vertex != source;
            if is_an_end && stops_at_an_end {
                break;
            } else if is_an_end {
                continue;
            }
            for (edge, next) in network.arcs(vertex) {
                budget.spend(STEPS_PER_EDGE)?;
                let further = length + network.edges[edge].length;
                if search.offer(next, further) {
                    met[next] = 0;
                }
                if further == search.distances()[next] {
                    met[next] = met[next].max(met[vertex] + network.demands_met(edge, next) as u32);
                }
            }
            _hold.grow_to(bytes + search.bytes())?;
        }
        Ok(Self { lengths: search.take_distances(), met, _hold })
    }
}

/// Of the shortest paths from the start to the sink, those that meet most demands. Lengths are positive, so every
/// shortest walk is a simple path. Each call must be given the network that it was made from.
pub struct ShortestPaths<'a> {
    distances: Distances<'a>,
    /// Whether they meet every demand. If not, every route is longer.
    pub are_routes: bool,
}

impl<'a> ShortestPaths<'a> {
    /// `None` if the sink cannot be reached.
    pub fn of(network: &Network, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        let distances = Distances::from(network, START, true, budget)?;
        let are_routes = distances.met[SINK] as usize == network.demands();
        Ok((distances.lengths[SINK] != NEVER).then_some(Self { distances, are_routes }))
    }

    pub fn length(&self) -> u64 {
        self.distances.to(SINK)
    }

    /// Each edge by which one of the paths can come to `vertex`, and the vertex that it comes from.
    fn arrivals(&self, network: &Network, vertex: usize) -> impl Iterator<Item = (usize, usize)> {
        let Distances { lengths, met, .. } = &self.distances;
        network.arcs(vertex).filter(move |&(edge, from)| {
            lengths[from].checked_add(network.edges[edge].length) == Some(lengths[vertex])
                && met[from] + network.demands_met(edge, vertex) as u32 == met[vertex]
        })
    }

    pub fn first(&self, network: &Network, budget: &Budget) -> Result<Path, Stop> {
        Ok(self.trace(network, false, budget)?.0)
    }

    /// A path other than the first.
    pub fn second(&self, network: &Network, budget: &Budget) -> Result<Option<Path>, Stop> {
        let (path, is_still_to_stray) = self.trace(network, true, budget)?;
        Ok((!is_still_to_stray).then_some(path))
    }

    /// Walks back by the first arrival at each vertex except, if it is to `stray`, at the first that has a second.
    fn trace(&self, network: &Network, mut stray: bool, budget: &Budget) -> Result<(Path, bool), Stop> {
        let (mut path, mut at) = (Path::new(), SINK);
        while at != START {
            budget.spend(STEPS_PER_VERTEX)?;
            let (edge, from) = first_or_stray(self.arrivals(network, at), &mut stray);
            path.push(edge);
            at = from;
        }
        path.reverse();
        Ok((path, stray))
    }

    pub fn count(&self, network: &Network, budget: &Budget) -> Result<BigUint, Stop> {
        let before = |vertex: usize| self.arrivals(network, vertex).map(|(_, from)| from);
        count_shortest_paths(&self.distances.lengths, [SINK], budget, before)
    }
}
