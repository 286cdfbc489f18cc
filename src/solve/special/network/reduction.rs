//! Shrinks a network without losing a route: constraint propagation on degrees, then contraction of corridors.

use super::graph::{Fixing, Network, NetworkEdge, SINK};
use crate::budget::{Budget, Stop};
use crate::graph::Adjacency;

/// A smaller network whose edges are chains of another's.
pub struct Reduced {
    pub network: Network,
    /// For each edge, those that make it up, in order from its first end.
    chains: Adjacency,
    /// For each vertex, its number in the original network.
    pub junctions: Vec<usize>,
}

impl Reduced {
    /// The edges of the original network that make up this one.
    pub fn chain(&self, edge: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.chains.of(edge).iter().map(|&edge| edge as usize)
    }

    /// These edges, as edges of the original network.
    pub fn expand(&self, edges: &[usize]) -> Vec<usize> {
        edges.iter().flat_map(|&edge| self.chain(edge)).collect()
    }
}

impl Network {
    /// Adds what follows from a route's using two edges of a vertex or none. Returns false on a contradiction.
    pub fn propagate(&self, choices: &mut [Fixing]) -> bool {
        let (edges, vertices) = choices.split_at_mut(self.edges.len());
        let mut waiting: Vec<usize> = (0..self.vertices()).collect();
        while let Some(vertex) = waiting.pop() {
            let count = |wanted| self.at(vertex).filter(|&edge| edges[edge] == wanted).count();
            let (used, open, needed) = (count(Fixing::In), count(Fixing::Open), Self::degree_on_route(vertex));
            let must_visit = used > 0 || vertices[vertex] == Fixing::In;
            let cannot_visit = used > needed || used + open < needed || vertices[vertex] == Fixing::Out;
            let rest = match (must_visit, cannot_visit) {
                (true, true) => return false,
                (false, false) => continue,
                (true, false) if used < needed && used + open > needed => Fixing::Open,
                (true, false) if used < needed => Fixing::In,
                _ => Fixing::Out,
            };
            vertices[vertex] = if must_visit { Fixing::In } else { Fixing::Out };
            for edge in self.at(vertex).filter(|_| rest != Fixing::Open) {
                if edges[edge] == Fixing::Open {
                    edges[edge] = rest;
                    waiting.push(self.edges[edge].other(vertex));
                }
            }
        }
        true
    }

    /// The network under `choices`, without dead ends and with each corridor as one edge. `None` means that it
    /// has no route, but a network that is returned may have none either.
    pub fn reduce(&self, mut choices: Vec<Fixing>, budget: &Budget) -> Result<Option<Reduced>, Stop> {
        budget.spend(10 * self.vertices())?;
        if !self.propagate(&mut choices) {
            return Ok(None);
        }
        let (edges, vertices) = choices.split_at(self.edges.len());
        let live = |vertex: usize| self.at(vertex).filter(|&edge| edges[edge] != Fixing::Out);
        let junctions: Vec<usize> =
            (0..self.vertices()).filter(|&vertex| vertex <= SINK || live(vertex).count() > 2).collect();
        let mut numbers = vec![usize::MAX; self.vertices()];
        junctions.iter().enumerate().for_each(|(number, &vertex)| numbers[vertex] = number);

        let (mut kept, mut chains) = (Vec::new(), Adjacency::default());
        let (mut seen, mut is_kept) = (vec![false; edges.len()], vec![false; edges.len()]);
        for (&from, first) in junctions.iter().flat_map(|from| live(*from).map(move |edge| (from, edge))) {
            budget.spend(12)?;
            if seen[first] {
                continue;
            }
            let (mut chain, mut edge, mut to) = (vec![first as u32], first, self.edges[first].other(from));
            while numbers[to] == usize::MAX {
                edge = live(to).find(|&next| next != edge).expect("propagation leaves no dead end");
                chain.push(edge as u32);
                to = self.edges[edge].other(to);
            }
            chain.iter().for_each(|&edge| (seen[edge as usize], is_kept[edge as usize]) = (true, to != from));
            if to != from {
                let length = chain.iter().map(|&edge| self.edges[edge as usize].length).sum();
                kept.push(NetworkEdge {
                    ends: [numbers[from], numbers[to]],
                    length,
                    forced: edges[first] == Fixing::In,
                });
                chains.push(chain);
            }
        }
        // What was left out is a closed loop, which no route can use.
        let is_possible = edges.iter().zip(is_kept).all(|(&choice, is_kept)| is_kept || choice != Fixing::In);
        let required = junctions.iter().map(|&vertex| vertices[vertex] == Fixing::In).collect();
        Ok(is_possible.then(|| Reduced { network: Network::new(required, kept), chains, junctions }))
    }
}
