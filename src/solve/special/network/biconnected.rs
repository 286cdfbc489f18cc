//! The vertices that a path can use: the biconnected component of an imaginary edge from the sink to the start.

use super::graph::{Fixing, Network, SINK, START};
use crate::budget::{Budget, Stop};
use crate::graph::DepthFirstTree;

impl Network {
    /// Rules out every vertex that no path can use under `choices`, by Hopcroft and Tarjan's low points. Returns false
    /// if one of them is required.
    pub fn keep_core(&self, choices: &mut [Fixing], budget: &Budget) -> Result<bool, Stop> {
        let _hold = budget.hold((DepthFirstTree::<u32>::BYTES_PER_NODE + 1) * self.vertices())?;
        let (edges, vertices) = choices.split_at_mut(self.edges.len());
        let (mut tree, mut is_pruned) = (DepthFirstTree::new(self.vertices()), vec![false; self.vertices()]);
        tree.set_outside(START);
        tree.add_root(SINK);
        let arcs = |vertex, skipped| self.arcs_after(vertex, skipped).map(|(edge, to)| (edge as u32, to));
        while let Some(subtree) =
            tree.next_subtree(budget, 3, arcs, |edge, to| edges[edge as usize] != Fixing::Out && !is_pruned[to])?
        {
            if subtree.hangs_by_parent {
                tree.prune(&subtree, |vertex| is_pruned[vertex] = true);
            }
        }
        let mut outside = (SINK + 1..self.vertices()).filter(|&vertex| !tree.has(vertex));
        Ok(outside.all(|vertex| std::mem::replace(&mut vertices[vertex], Fixing::Out) != Fixing::In))
    }
}
