//! Bounds on the cost of the cycles that are still possible, for branch and bound.

use super::partial::{Assumption, EITHER_WAY, Interruption, Partial};
use super::problem::{Dart, ORIGIN, Problem, way};
use crate::graph::{Ascent, Prim, Unmetered};

/// Penalties are whole numbers of this fraction of a second, so that every bound is exact.
const SCALE: i64 = 256;

/// A tree costs the square of the vertices, and past this many a proof by branching is out of reach anyway.
const MOST_VERTICES_FOR_TREES: usize = 300;

/// Rounds of ascent at one node. The penalties carry over to the next, which needs much the same.
const ROUNDS: usize = 24;

/// Keeps the cost of a cycle, times `sign`, at or under a limit.
pub struct Bound {
    sign: i64,
    pub limit: Option<i64>,
    penalties: Vec<i64>,
}

impl Bound {
    pub fn new(sign: i64) -> Self {
        Self { sign, limit: None, penalties: Vec::new() }
    }

    pub fn is_exceeded_by(&self, seconds: impl FnOnce() -> u64) -> bool {
        self.limit.is_some_and(|limit| self.sign * seconds() as i64 > limit)
    }

    /// Each vertex is left once and entered once, so the least cost of each can be set aside (Little's reduction).
    /// A dart whose remaining cost does not fit under the limit is dropped.
    pub fn narrow(&self, partial: &mut Partial<'_>) -> Result<(), Interruption> {
        let (problem, Some(limit)) = (partial.problem, self.limit) else { return Ok(()) };
        partial.budget.spend(8 * problem.edges())?;
        let least = |flip: Dart, cost: &dyn Fn(Dart) -> i64| -> Vec<i64> {
            let darts = |vertex| problem.darts(vertex).iter().map(|&dart| dart as Dart ^ flip);
            let at = |vertex| darts(vertex).filter(|&dart| partial.allows(dart)).map(cost).min().unwrap_or(0);
            (0..problem.vertices()).map(at).collect()
        };
        let leaving = least(0, &|dart| self.sign * problem.costs[dart]);
        let reduced = |dart: Dart| self.sign * problem.costs[dart] - leaving[problem.head(dart ^ 1)];
        let entering = least(1, &reduced);
        let slack = limit.saturating_sub(leaving.iter().chain(&entering).sum());
        if slack < 0 {
            return Err(Interruption::Contradiction(ORIGIN));
        }
        let too_dear = (0..2 * problem.edges()).filter(|&dart| reduced(dart) - entering[problem.head(dart)] > slack);
        too_dear.into_iter().try_for_each(|dart| partial.restrict(dart / 2, !way(dart)))
    }

    /// Held and Karp's bound: the lightest 1-tree, with penalties on degrees that subgradient ascent improves. Gives an
    /// edge of the last tree that is worth branching on.
    pub fn ascend(&mut self, partial: &Partial<'_>) -> Result<Option<Assumption>, Interruption> {
        let (problem, vertices) = (partial.problem, partial.problem.vertices());
        let is_worthwhile = problem.rules.graph().is_some() && vertices <= MOST_VERTICES_FOR_TREES;
        let Some(limit) = self.limit.filter(|_| is_worthwhile) else { return Ok(None) };
        // No cycle costs more than this either way, and with penalties under it no sum overflows.
        let span = SCALE * vertices as i64 * problem.costs.iter().map(|cost| cost.abs()).max().unwrap_or(0);
        let limit = limit.saturating_mul(SCALE).clamp(-span - 1, span);
        self.penalties.resize(vertices, 0);
        let (mut ascent, mut damping, mut choice) = (Ascent::new(self.penalties.clone()), 1, None);
        for _ in 0..ROUNDS {
            partial.budget.spend(vertices * vertices + 8 * problem.edges())?;
            let tree = self.lightest_tree(partial).ok_or(Interruption::Contradiction(ORIGIN))?;
            let weight: i64 = tree.iter().map(|&dart| self.weight(problem, dart)).sum();
            let bound = weight - 2 * self.penalties.iter().sum::<i64>();
            if bound > limit {
                return Err(Interruption::Contradiction(ORIGIN));
            }
            tree.iter().flat_map(|&dart| [dart, dart ^ 1]).for_each(|dart| ascent.excess[problem.head(dart)] += 1);
            if ascent.record(bound) {
                let crowding =
                    |dart: Dart| ascent.excess[problem.head(dart)].max(ascent.excess[problem.head(dart ^ 1)]);
                let undecided = tree.iter().copied().filter(|dart| partial.is_undecided(dart / 2));
                let dart = undecided.max_by_key(|&dart| (crowding(dart), -self.weight(problem, dart)));
                choice = dart.map(|dart| Assumption::edge(dart / 2, EITHER_WAY));
            } else {
                damping += 1 + damping / 2;
            }
            let norm: i64 = ascent.excess.iter().map(|it| it * it).sum();
            let Some(stride) = (limit + SCALE - bound).checked_div(norm * damping) else { break };
            ascent.step(stride, span);
            self.penalties.clone_from(&ascent.penalties);
        }
        self.penalties = ascent.best_penalties();
        Ok(choice)
    }

    fn weight(&self, problem: &Problem<'_>, dart: Dart) -> i64 {
        let penalties = self.penalties[problem.head(dart)] + self.penalties[problem.head(dart ^ 1)];
        SCALE * self.sign * problem.costs[dart] + penalties
    }

    /// A dart out of the origin, one into it, and a spanning tree of the rest by Prim's method, with every taken edge
    /// among them. Each edge of the tree is given by its lighter dart.
    fn lightest_tree(&self, partial: &Partial<'_>) -> Option<Vec<Dart>> {
        const NO_LINK: (bool, i64, Dart) = (true, i64::MAX, Dart::MAX);
        let problem = partial.problem;
        let key = |dart: Dart| match partial.allows(dart) {
            true => (!partial.is_taken(dart / 2), self.weight(problem, dart), dart),
            false => NO_LINK,
        };
        let lightest_two = |flip: Dart| {
            let keys = problem.darts(ORIGIN).iter().map(|&dart| key(dart as Dart ^ flip));
            let two = keys.fold([NO_LINK; 2], |[first, second], key| [first.min(key), second.min(first.max(key))]);
            two.into_iter().filter(|&key| key != NO_LINK)
        };
        let pairs = lightest_two(0).flat_map(|out| lightest_two(1).map(move |back| (out, back)));
        let pairs = pairs.filter(|(out, back)| out.2 / 2 != back.2 / 2);
        let (out, back) = pairs.min_by_key(|(out, back)| (u8::from(out.0) + u8::from(back.0), out.1 + back.1))?;
        let mut tree = vec![out.2, back.2];
        let mut links = vec![NO_LINK; problem.vertices()];
        let Ok(mut prim) = Prim::new(1, 2..problem.vertices(), NO_LINK, Unmetered);
        for _ in 2..problem.vertices() {
            for dart in problem.darts(prim.newest()).iter().map(|&dart| dart as Dart) {
                links[problem.head(dart)] = links[problem.head(dart)].min(key(dart)).min(key(dart ^ 1));
            }
            let (_, (.., dart)) = prim.grow(|vertex| links[vertex]).filter(|&(_, link)| link != NO_LINK)?;
            tree.push(dart);
        }
        Some(tree)
    }
}
