//! The rule that would take too many clauses: the edges that are left have no cut vertex. It is the SAT solver's
//! theory, and gives it a cut's clause only when that is broken (lazy subtour elimination).

use batsat::{Lit, Theory, TheoryArg, lbool};

use super::clauses::Literals;
use crate::solve::deduce::problem::{Dart, ORIGIN, Problem};

const UNSEEN: u32 = u32::MAX;

struct Frame {
    vertex: usize,
    next: usize,
    /// The least rank that its subtree has an edge to.
    low: u32,
}

pub struct Connection<'a> {
    problem: &'a Problem<'a>,
    literals: &'a Literals,
    levels: usize,
    ranks: Vec<u32>,
    preorder: Vec<u32>,
    stack: Vec<Frame>,
}

impl<'a> Connection<'a> {
    pub fn new(problem: &'a Problem<'a>, literals: &'a Literals) -> Self {
        let (ranks, preorder, stack) = Default::default();
        Self { problem, literals, levels: 0, ranks, preorder, stack }
    }

    /// Zero where steps are counted, since their clauses already allow only one cycle.
    pub fn steps_per_check(problem: &Problem<'_>) -> usize {
        if problem.counter.as_ref().is_some_and(|counter| counter.counts_steps) { 0 } else { 2 * problem.edges() }
    }

    /// A vertex that cuts off a part, by Tarjan's search, and the rank from which the preorder is that part.
    fn neck(&mut self, is_open: impl Fn(Lit) -> bool) -> Option<(usize, u32)> {
        let Self { problem, literals, ranks, preorder, stack, .. } = self;
        ranks.clear();
        ranks.resize(problem.vertices(), UNSEEN);
        ranks[ORIGIN] = 0;
        preorder.clear();
        preorder.push(ORIGIN as u32);
        stack.clear();
        let mut top = Frame { vertex: ORIGIN, next: 0, low: 0 };
        loop {
            while let Some(&dart) = problem.darts(top.vertex).get(top.next) {
                top.next += 1;
                let to = problem.head(dart as Dart);
                if ranks[to] < top.low && is_open(literals.edges[dart as Dart / 2]) {
                    top.low = ranks[to];
                } else if ranks[to] == UNSEEN && is_open(literals.edges[dart as Dart / 2]) {
                    ranks[to] = preorder.len() as u32;
                    preorder.push(to as u32);
                    stack.push(std::mem::replace(&mut top, Frame { vertex: to, next: 0, low: ranks[to] }));
                }
            }
            let parent = stack.pop()?;
            let first = ranks[top.vertex];
            if top.low >= ranks[parent.vertex] && preorder.len() - first as usize + 1 < problem.vertices() {
                return Some((parent.vertex, first));
            }
            top = Frame { low: parent.low.min(top.low), ..parent };
        }
    }
}

impl Theory for Connection<'_> {
    fn final_check(&mut self, solver: &mut TheoryArg<'_>) {
        let is_open = |edge: Lit| solver.value(edge.var()) ^ !edge.sign() != lbool::FALSE;
        let Some((neck, first)) = self.neck(is_open) else { return };
        let darts = self.preorder[first as usize..].iter().flat_map(|&vertex| self.problem.darts(vertex as usize));
        let is_way_out = |to: usize| to != neck && !(first..UNSEEN).contains(&self.ranks[to]);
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
