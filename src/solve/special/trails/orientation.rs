//! Gives each two-way edge of a mixed graph a direction, so that a trail can leave each node as often as it enters.
//!
//! To turn round a path of such edges moves surplus from its first node to its last. So this is a maximum flow with
//! unit capacities, found by Dinic's method.

use crate::budget::{Budget, Stop};
use crate::graph::{UnitNetwork, maximum_flow};
use crate::model::{Graph, Place};

struct Directions<'a> {
    graph: &'a Graph,
    /// For each edge, the node that it leaves.
    tails: Vec<u32>,
}

/// For each edge, the node that a trail from `start` to `end` leaves by it. `None` if no directions balance. The nodes
/// of odd degree are those two, or there are none and the two are one.
pub fn orient(graph: &Graph, start: Place, end: Place, budget: &Budget) -> Result<Option<Vec<u32>>, Stop> {
    // A surplus is how many more edges leave a node than should.
    let (edges, mut surplus) = (graph.edges(), vec![0i64; graph.names().len()]);
    budget.spend(4 * edges.len())?;
    surplus[start] -= 1;
    surplus[end] += 1;
    let mut tails = vec![0; edges.len()];
    // One-way edges go first, so that a greedy choice for the others leaves the flow little to do.
    for is_one_way in [true, false] {
        for (edge, tail) in edges.iter().zip(&mut tails).filter(|(edge, _)| edge.is_one_way == is_one_way) {
            let is_turned = !is_one_way && surplus[edge.from as usize] > surplus[edge.to as usize];
            let (from, to) = if is_turned { (edge.to, edge.from) } else { (edge.from, edge.to) };
            *tail = from;
            surplus[from as usize] += 1;
            surplus[to as usize] -= 1;
        }
    }
    // Turning an edge round changes the surplus at each of its ends by two.
    surplus.iter_mut().for_each(|edges| *edges /= 2);
    let mut orientation = Directions { graph, tails };
    maximum_flow(&mut orientation, &mut surplus, budget)?;
    Ok(surplus.iter().all(|&edges| edges == 0).then_some(orientation.tails))
}

impl UnitNetwork for Directions<'_> {
    fn arcs(&self, node: Place) -> &[u32] {
        self.graph.leaving(node)
    }

    fn head(&self, node: Place, number: u32) -> Option<Place> {
        let edge = self.graph.edges()[number as usize];
        edge.beyond(node).filter(|_| !edge.is_one_way && self.tails[number as usize] as Place == node)
    }

    fn send(&mut self, number: u32, head: Place) {
        self.tails[number as usize] = head as u32;
    }
}
