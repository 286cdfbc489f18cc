//! Ways that leave a path and come back to it further on. Graph theory calls such a way an ear.

use super::graph::{Network, Path};
use crate::budget::{Budget, Hold, Stop};
use crate::graph::flood;

const NONE: u32 = u32::MAX;

/// The ears that one breadth-first search from the whole path finds. There is another path exactly when there is one
/// of these, though a route may need an ear that is not among them.
pub struct Ears<'a> {
    network: &'a Network,
    path: &'a [usize],
    /// The place on the path that each vertex was reached from, and the edge that it was reached by.
    origins: Vec<u32>,
    arrivals: Vec<u32>,
    /// The edge in the middle of each ear, where the searches from two places met.
    middles: Vec<u32>,
    _hold: Hold<'a>,
}

impl<'a> Ears<'a> {
    pub fn of(network: &'a Network, path: &'a [usize], budget: &'a Budget) -> Result<Self, Stop> {
        let _hold = budget.hold(size_of::<u32>() * (4 * network.vertices() + 2 * network.edges.len()))?;
        let (mut origins, mut arrivals) = (vec![NONE; network.vertices()], vec![NONE; network.vertices()]);
        let mut queue: Vec<u32> = network.along(path).map(|vertex| vertex as u32).collect();
        queue.iter().zip(0..).for_each(|(&vertex, place)| origins[vertex as usize] = place);
        let mut middles = Vec::new();
        let steps = |vertex: u32| 4 * network.at(vertex as usize).count();
        flood(&mut queue, budget, steps, |vertex, queue| {
            let origin = origins[vertex as usize];
            for (edge, next) in network.arcs(vertex as usize) {
                if origins[next] == NONE {
                    (origins[next], arrivals[next]) = (origin, edge as u32);
                    queue.push(next as u32);
                } else if origins[next] > origin && path[origin as usize] != edge {
                    middles.push(edge as u32);
                }
            }
        })?;
        Ok(Self { network, path, origins, arrivals, middles, _hold })
    }

    /// Whether the path is the only one from the start to the sink.
    pub fn is_empty(&self) -> bool {
        self.middles.is_empty()
    }

    /// The two ends of an ear's middle edge, in the order that a path meets them.
    fn ends(&self, ear: usize) -> [usize; 2] {
        let mut ends = self.network.edges[ear].ends;
        ends.sort_by_key(|&end| self.origins[end]);
        ends
    }

    /// The ears that skip no forced edge and no required vertex.
    pub fn harmless(&self) -> Vec<usize> {
        let (network, mut met) = (self.network, vec![0]);
        let vertices: Vec<usize> = network.along(self.path).collect();
        for (place, &edge) in self.path.iter().enumerate() {
            met.push(met[place] + network.demands_met(edge, vertices[place + 1]));
        }
        let is_harmless = |&ear: &usize| {
            let [leaves, rejoins] = self.ends(ear).map(|end| self.origins[end] as usize);
            met[leaves] == met[rejoins - 1] && !network.edges[self.path[rejoins - 1]].forced
        };
        self.middles.iter().map(|&ear| ear as usize).filter(is_harmless).collect()
    }

    /// The path that takes this ear.
    pub fn path(&self, ear: usize) -> Path {
        let back = |mut at: usize| {
            std::iter::from_fn(move || {
                let edge = Some(self.arrivals[at]).filter(|&edge| edge != NONE)? as usize;
                at = self.network.edges[edge].other(at);
                Some(edge)
            })
        };
        let [from, to] = self.ends(ear);
        let mut path: Path = back(from).chain(self.path[..self.origins[from] as usize].iter().rev().copied()).collect();
        path.reverse();
        path.push(ear);
        path.extend(back(to).chain(self.path[self.origins[to] as usize..].iter().copied()));
        path
    }
}
