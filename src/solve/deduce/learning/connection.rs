//! The rule that would take too many clauses: the edges that are left have no cut vertex. It is the SAT solver's
//! theory, and gives it a cut's clause only when that is broken (lazy subtour elimination).

use batsat::{Lit, Theory, TheoryArg, lbool};

use super::clauses::Literals;
use crate::graph::{DepthFirstTree, Subtree, Unmetered};
use crate::solve::deduce::problem::{Dart, ORIGIN, Problem};

pub struct Connection<'a> {
    problem: &'a Problem<'a>,
    literals: &'a Literals,
    levels: usize,
    tree: DepthFirstTree<u32>,
}

impl<'a> Connection<'a> {
    pub fn new(problem: &'a Problem<'a>, literals: &'a Literals) -> Self {
        Self { problem, literals, levels: 0, tree: DepthFirstTree::default() }
    }

    /// Zero where steps are counted, since their clauses already allow only one cycle.
    pub fn steps_per_check(problem: &Problem<'_>) -> usize {
        if problem.counter.as_ref().is_some_and(|counter| counter.counts_steps) { 0 } else { 2 * problem.edges() }
    }

    /// A part that its parent cuts off from the rest.
    fn cut_off(&mut self, is_open: impl Fn(Lit) -> bool) -> Option<Subtree<u32>> {
        let Self { problem, literals, tree, .. } = self;
        tree.reset(problem.vertices());
        tree.add_root(ORIGIN);
        let arcs = |vertex, skipped| problem.edges_at(vertex, skipped);
        while let Ok(Some(subtree)) =
            tree.next_subtree(Unmetered, 0, arcs, |edge, _| is_open(literals.edges[edge as usize]))
        {
            if subtree.hangs_by_parent && subtree.size() + 1 < problem.vertices() {
                return Some(subtree);
            }
        }
        None
    }
}

impl Theory for Connection<'_> {
    fn final_check(&mut self, solver: &mut TheoryArg<'_>) {
        let is_open = |edge: Lit| solver.value(edge.var()) ^ !edge.sign() != lbool::FALSE;
        let Some(part) = self.cut_off(is_open) else { return };
        let darts = self.tree.nodes_of(&part).flat_map(|vertex| self.problem.darts(vertex));
        let is_way_out = |to: usize| to != part.parent && !self.tree.is_in(&part, to);
        let ways_out = darts.map(|&dart| dart as Dart).filter(|&dart| is_way_out(self.problem.head(dart)));
        // The solver would assert a clause of one literal even if it were false at the root, so each gets one more.
        let clause: Vec<Lit> =
            ways_out.map(|dart| self.literals.edges[dart / 2]).chain([self.literals.never]).collect();
        solver.raise_conflict(&clause, false);
    }

    fn partial_check(&mut self, solver: &mut TheoryArg<'_>) {
        if Self::steps_per_check(self.problem) > 0 {
            self.final_check(solver);
        }
    }

    fn create_level(&mut self) {
        self.levels += 1;
    }

    fn pop_levels(&mut self, levels: usize) {
        self.levels -= levels;
    }

    fn n_levels(&self) -> usize {
        self.levels
    }

    fn explain_propagation(&mut self, _: Lit) -> &[Lit] {
        unreachable!("it only raises conflicts")
    }
}
