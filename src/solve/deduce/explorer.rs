//! A depth-first search that gives each cycle in turn, and can go on from where it stopped.

use std::ops::RangeInclusive;

use super::bound::Bound;
use super::lookahead::Lookahead;
use super::partial::{Assumption, EITHER_WAY, Facts, Interruption, Partial};
use super::problem::{Dart, ORIGIN, Problem, way};
use super::propagation::propagate;
use crate::budget::{Budget, Stop};

/// Probing pays only where guesses go wrong, so it begins after this many contradictions with no cycle between them.
const FAILURES_BEFORE_PROBING: usize = 16;

#[derive(Clone, Copy)]
enum NextAction {
    Begin,
    /// Goes on from a state with nothing left to propagate.
    Resume,
    Assume(Assumption),
    Backtrack,
}

pub struct EdgeSearch {
    facts: Facts,
    lookahead: Lookahead,
    /// For the most time, and for the least.
    bounds: [Bound; 2],
    /// For each choice that stands, the mark before it and its opposite, which is still to be tried.
    alternatives: Vec<(usize, Assumption)>,
    task: NextAction,
    /// Contradictions since the last cycle, or with restarts in all.
    failures: usize,
    /// How many of those it takes to begin probing.
    patience: usize,
    /// If cycles may be given twice, the contradictions after which it starts again from the root.
    restart_at: Option<usize>,
}

impl EdgeSearch {
    /// It gives each cycle once.
    pub fn new(problem: &Problem<'_>, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            facts: Partial::new(problem, budget)?.pause(),
            lookahead: Lookahead::new(problem.vertices()),
            bounds: [Bound::new(1), Bound::new(-1)],
            alternatives: Vec::new(),
            task: NextAction::Begin,
            failures: 0,
            patience: FAILURES_BEFORE_PROBING,
            restart_at: None,
        })
    }

    /// It is not held to its early guesses, and so may give a cycle more than once.
    pub fn with_restarts(self) -> Self {
        Self { restart_at: Some(FAILURES_BEFORE_PROBING), ..self }
    }

    /// Small puzzles would otherwise never put probing to the test.
    #[cfg(test)]
    pub fn always_probing(self) -> Self {
        Self { patience: 0, ..self }
    }

    /// From now on it gives only cycles of these times, which must be among those that it was last given.
    pub fn keep_within(&mut self, times: RangeInclusive<u64>) {
        let signed = |time: u64| i64::try_from(time).unwrap_or(i64::MAX);
        self.bounds[0].limit = (*times.end() < u64::MAX).then(|| signed(*times.end()));
        self.bounds[1].limit = (*times.start() > 0).then(|| -signed(*times.start()));
    }

    /// The next cycle. `None` is a proof that it has given them all.
    pub fn next_cycle(&mut self, problem: &Problem<'_>, budget: &Budget) -> Result<Option<Vec<Dart>>, Stop> {
        let mut partial = Partial::resume(problem, budget, &mut self.facts)?;
        let cycle = self.advance(&mut partial).map(|is_found| is_found.then(|| partial.cycle()));
        self.facts = partial.pause();
        cycle
    }

    fn advance(&mut self, partial: &mut Partial<'_>) -> Result<bool, Stop> {
        loop {
            if let NextAction::Backtrack = self.task {
                let Some((mark, choice)) = self.alternatives.pop() else { return Ok(false) };
                partial.undo(mark);
                self.task = NextAction::Assume(choice);
                self.restart_if_due(partial);
            }
            let mark = partial.mark();
            match self.expand(partial) {
                Ok(Some(choice)) => {
                    self.alternatives.push((partial.mark(), choice.opposite()));
                    self.task = NextAction::Assume(choice);
                }
                Ok(None) => {
                    (self.task, self.failures) = (NextAction::Backtrack, self.restart_at.map_or(0, |_| self.failures));
                    return Ok(true);
                }
                Err(Interruption::Contradiction(vertex)) => {
                    if let NextAction::Assume(choice) = self.task {
                        self.lookahead.blame(partial, choice, vertex);
                    }
                    (self.task, self.failures) = (NextAction::Backtrack, self.failures + 1);
                }
                Err(Interruption::Stop(stop)) => {
                    partial.undo(mark);
                    return Err(stop);
                }
            }
        }
    }

    /// Each run is longer than the last, so one of them finishes.
    fn restart_if_due(&mut self, partial: &mut Partial<'_>) {
        if let Some(&(root, _)) = self.alternatives.first()
            && self.restart_at.is_some_and(|due| self.failures >= due)
        {
            partial.undo(root);
            self.alternatives.clear();
            (self.task, self.restart_at) = (NextAction::Resume, Some(self.failures * 2));
        }
    }

    /// Does the task and all that follows from it. Gives what to try next, or `None` at a cycle.
    fn expand(&mut self, partial: &mut Partial<'_>) -> Result<Option<Assumption>, Interruption> {
        match self.task {
            NextAction::Begin => partial.enqueue_all(),
            NextAction::Assume(choice) => partial.assume(choice)?,
            NextAction::Resume | NextAction::Backtrack => {}
        }
        propagate(partial)?;
        let mut choice = None;
        for bound in self.bounds.iter_mut().filter(|bound| bound.limit.is_some()) {
            bound.narrow(partial)?;
            propagate(partial)?;
        }
        for bound in &mut self.bounds {
            choice = choice.or(bound.ascend(partial)?);
        }
        if choice.is_none() && self.failures >= self.patience {
            choice = self.lookahead.probe(partial, self.alternatives.is_empty())?;
        }
        if choice.is_none() {
            choice = self.tightest_choice(partial)?;
        }
        let is_over = |bound: &Bound| bound.is_exceeded_by(|| partial.problem.seconds(&partial.cycle()));
        if choice.is_none() && self.bounds.iter().any(is_over) {
            return Err(Interruption::Contradiction(ORIGIN));
        }
        Ok(choice)
    }

    /// An edge at the vertex that has the fewest to spare, or last of all which way round the cycle goes.
    fn tightest_choice(&self, partial: &Partial<'_>) -> Result<Option<Assumption>, Stop> {
        let problem = partial.problem;
        let darts = |vertex| problem.darts(vertex).iter().map(|&dart| dart as Dart);
        if partial.missing() == 0 {
            let two_way = darts(ORIGIN).find(|dart| !problem.is_reversible && partial.ways(dart / 2) == EITHER_WAY);
            return Ok(two_way.map(|dart| Assumption::edge(dart / 2, way(dart))));
        }
        let undecided = |vertex| darts(vertex).filter(|dart| partial.is_undecided(dart / 2));
        partial.budget.spend(problem.vertices() + 4 * partial.missing())?;
        let unfinished = (0..problem.vertices()).filter(|&vertex| partial.degree(vertex) < 2);
        let vertex = unfinished.min_by_key(|&vertex| undecided(vertex).count());
        let sign = if self.bounds[0].limit.is_none() && self.bounds[1].limit.is_some() { -1 } else { 1 };
        let dart = vertex.and_then(|vertex| undecided(vertex).min_by_key(|&dart| sign * problem.costs[dart]));
        Ok(dart.map(|dart| Assumption::edge(dart / 2, EITHER_WAY)))
    }
}
