//! A cycle through every vertex leaves no cut vertex, and takes both edges of any cut that has only two.

use super::partial::{EITHER_WAY, Interruption, Partial};
use super::problem::ORIGIN;
use crate::graph::{DepthFirstTree, Unmetered};

/// The edges that leave a subtree of the search.
#[derive(Clone, Copy, Default)]
struct Border {
    count: i32,
    /// The exclusive or of their numbers, which gives the second edge of two from the first.
    edges: u32,
}

pub fn narrow(partial: &mut Partial<'_>) -> Result<(), Interruption> {
    let problem = partial.problem;
    partial.budget.spend(4 * (problem.vertices() + problem.edges()))?;
    let (mut tree, mut forced) = (DepthFirstTree::new(problem.vertices()), Vec::new());
    let mut borders = vec![Border::default(); problem.vertices()];
    tree.add_root(ORIGIN);
    let (arcs, is_open) = (|at, skipped| problem.edges_at(at, skipped), |edge, _| partial.is_open(edge as usize));
    while let Ok(Some(subtree)) = tree.next_subtree(Unmetered, 0, arcs, is_open) {
        // An edge inside the subtree is met at both its ends, and cancels out.
        let mut border = borders[subtree.top];
        for (edge, to) in arcs(subtree.top, 0).filter(|&(edge, to)| is_open(edge, to)) {
            border.count += if tree.is_before(to, subtree.top) { 1 } else { -1 };
            border.edges ^= edge;
        }
        let is_cut_off = match subtree.parent {
            ORIGIN => subtree.end < problem.vertices() || border.count == 1,
            _ => subtree.hangs_by_parent,
        };
        if is_cut_off {
            return Err(Interruption::Contradiction);
        } else if border.count == 2 {
            forced.extend([subtree.edge, subtree.edge ^ border.edges].map(|edge| edge as usize));
        }
        borders[subtree.parent].count += border.count;
        borders[subtree.parent].edges ^= border.edges;
    }
    forced.iter().try_for_each(|&edge| partial.restrict(edge, EITHER_WAY))
}
