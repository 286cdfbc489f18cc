//! Counting arguments. A cycle gives every vertex two edges, so it is a flow in the bipartite double cover of the
//! graph. An edge that no such flow uses is dropped, and one that all use is taken (Régin's filtering).
//!
//! This holds the balance of a chessboard's colours in every region, and Pósa's argument about a knight on four rows,
//! without assuming that the graph has either.

use super::partial::{EITHER_WAY, Interruption, Partial, UNUSED};
use super::problem::Dart;
use crate::graph::{AugmentingPaths, StrongComponents};

/// Vertex `v` sends from node `2v` and receives at node `2v + 1`. The flow is kept between calls, and only mended.
#[derive(Default)]
pub struct DegreeFlow {
    has_flow: Vec<bool>,
    /// How much more each node must send or receive.
    lacks: Vec<u8>,
    /// An arc of these paths is named by the dart at the node that it leaves.
    paths: Option<AugmentingPaths>,
    components: StrongComponents,
}

impl DegreeFlow {
    pub fn narrow(&mut self, partial: &mut Partial<'_>) -> Result<(), Interruption> {
        let problem = partial.problem;
        partial.budget.spend(6 * (problem.vertices() + problem.edges()))?;
        self.keep_what_fits(partial);
        for vertex in 0..problem.vertices() {
            while self.lacks[2 * vertex] > 0 {
                self.augment(partial, 2 * vertex)?;
            }
        }
        self.components.find(self.lacks.len(), |node, cursor| {
            while let Some(&dart) = problem.darts(node / 2).get(*cursor).filter(|_| partial.degree(node / 2) < 2) {
                *cursor += 1;
                if let Some(to) = residual(&self.has_flow, partial, node, dart as Dart) {
                    return Some(to);
                }
            }
            None
        });
        for dart in 0..2 * problem.edges() {
            if partial.is_undecided(dart / 2)
                && !self.components.are_joined(2 * problem.head(dart ^ 1), 2 * problem.head(dart) + 1)
            {
                partial.restrict(dart / 2, if self.has_flow[dart] { EITHER_WAY } else { UNUSED })?;
            }
        }
        Ok(())
    }

    fn keep_what_fits(&mut self, partial: &Partial<'_>) {
        let problem = partial.problem;
        self.has_flow.resize(2 * problem.edges(), false);
        self.lacks.clear();
        self.lacks.extend((0..2 * problem.vertices()).map(|node| 2 - partial.degree(node / 2)));
        for dart in 0..self.has_flow.len() {
            if self.has_flow[dart] && partial.is_undecided(dart / 2) {
                let (from, to) = (2 * problem.head(dart ^ 1), 2 * problem.head(dart) + 1);
                self.has_flow[dart] = self.lacks[from] > 0 && self.lacks[to] > 0;
                self.lacks[from] -= u8::from(self.has_flow[dart]);
                self.lacks[to] -= u8::from(self.has_flow[dart]);
            }
        }
    }

    /// Sends one more unit, by a breadth-first search for a node that lacks it.
    fn augment(&mut self, partial: &Partial<'_>, source: usize) -> Result<(), Interruption> {
        let (problem, Self { has_flow, lacks, paths, .. }) = (partial.problem, self);
        let paths = paths.get_or_insert_with(|| AugmentingPaths::new(lacks.len()));
        paths.forget();
        let steps = |node: usize| 2 + problem.darts(node / 2).len();
        let end = paths.search(source, partial.budget, steps, |node, paths, queue| {
            for dart in problem.darts(node / 2).iter().map(|&dart| dart as Dart) {
                if let Some(to) = residual(has_flow, partial, node, dart).filter(|&to| paths.reach(to, dart)) {
                    queue.push(to as u32);
                    if to & 1 == 1 && lacks[to] > 0 {
                        return Some(to);
                    }
                }
            }
            None
        })?;
        let end = end.ok_or(Interruption::Contradiction)?;
        lacks[end] -= 1;
        lacks[source] -= 1;
        for (dart, tail) in paths.path_to(end, |dart, head| 2 * problem.head(dart ^ 1) + 1 - (head & 1)) {
            has_flow[dart ^ (tail & 1)] = tail & 1 == 0;
        }
        Ok(())
    }
}

/// Where the residual graph leads from a node along one of its vertex's darts.
#[inline(always)]
fn residual(has_flow: &[bool], partial: &Partial<'_>, node: usize, dart: Dart) -> Option<usize> {
    let side = node & 1;
    let has_room = partial.is_undecided(dart / 2) && has_flow[dart ^ side] == (side == 1);
    if has_room { Some(2 * partial.problem.head(dart) + 1 - side) } else { None }
}
