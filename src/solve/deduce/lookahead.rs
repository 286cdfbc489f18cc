//! The costlier deductions that can be made at one node of the search, and the choice of what to try next.

use std::cmp::Reverse;

use super::cuts::Cuts;
use super::degree_flow::DegreeFlow;
use super::labels::LabelReach;
use super::partial::{Assumption, EITHER_WAY, Interruption, Partial};
use super::propagation::propagate;
use crate::budget::Stop;

/// Each contradiction counts this much more than the one before, so that recent ones lead (as in VSIDS).
const BLAME_GROWTH: f32 = 1.02;

/// Blame is scaled down at this, well before a score could overflow.
const MOST_BLAME: f32 = 1e20;

/// Below the root only this many choices are probed, the most blamed. On sparse puzzles 10 and 100 were both slower.
const PROBES_PER_NODE: usize = 30;

/// A vertex and a step are worth probing if either has at most this many of the other left.
const FEW_OPTIONS: u32 = 3;

/// In measuring what a choice decides, a taken edge is worth this many other changes more.
const WORTH_OF_AN_EDGE: usize = 4;

pub struct Lookahead {
    cuts: Cuts,
    factor: DegreeFlow,
    reach: LabelReach,
    /// For each vertex, how much it has had to do with contradictions.
    blame: Vec<f32>,
    blame_unit: f32,
}

impl Lookahead {
    pub fn new(vertices: usize) -> Self {
        let (cuts, factor, reach) = Default::default();
        Self { cuts, factor, reach, blame: vec![0.0; vertices], blame_unit: 1.0 }
    }

    /// Propagates, and applies the rules that look at the whole graph, until none changes anything.
    pub fn deduce(&mut self, partial: &mut Partial<'_>) -> Result<(), Interruption> {
        let order = partial.problem.counter.as_ref().filter(|counter| !counter.counts_steps);
        loop {
            propagate(partial)?;
            let mark = partial.mark();
            if let Some(counter) = order {
                self.reach.narrow(partial, counter)?;
            }
            if partial.mark() == mark {
                self.cuts.narrow(partial)?;
            }
            if partial.mark() == mark {
                self.factor.narrow(partial)?;
            }
            if partial.mark() == mark {
                return Ok(());
            }
        }
    }

    /// Notes that a choice led to a contradiction, which showed at `vertex`.
    pub fn blame(&mut self, partial: &Partial<'_>, choice: Assumption, vertex: usize) {
        for vertex in vertices_of(partial, choice).into_iter().chain([vertex]) {
            self.blame[vertex] += self.blame_unit;
        }
        self.blame_unit *= BLAME_GROWTH;
        if self.blame_unit > MOST_BLAME {
            self.blame.iter_mut().for_each(|blame| *blame /= MOST_BLAME);
            self.blame_unit /= MOST_BLAME;
        }
    }

    fn blame_of(&self, partial: &Partial<'_>, choice: Assumption) -> f32 {
        vertices_of(partial, choice).into_iter().map(|vertex| self.blame[vertex]).sum()
    }

    /// Tries each likely choice both ways, and keeps the opposite of any that fails (failed-literal probing). Gives one
    /// that decides much either way where contradictions are common, the milder way first, if any is left.
    pub fn probe(&mut self, partial: &mut Partial<'_>, is_root: bool) -> Result<Option<Assumption>, Interruption> {
        loop {
            self.deduce(partial)?;
            let (mark, mut best) = (partial.mark(), None::<(f32, Assumption)>);
            let mut choices = candidates(partial)?;
            if !is_root && choices.len() > PROBES_PER_NODE {
                partial.budget.spend(8 * choices.len())?;
                // Floats that are not negative sort as their bits do.
                choices.sort_by_cached_key(|&choice| Reverse(self.blame_of(partial, choice).to_bits()));
                choices.truncate(PROBES_PER_NODE);
            }
            for choice in choices {
                if is_undecided(partial, choice)
                    && let Some(so) = self.consequences(partial, choice)?
                    && let Some(not_so) = self.consequences(partial, choice.opposite())?
                {
                    let score = (so * not_so).sqrt() * (self.blame_unit + self.blame_of(partial, choice));
                    if best.is_none_or(|(most, _)| score > most) {
                        best = Some((score, if so < not_so { choice } else { choice.opposite() }));
                    }
                }
            }
            if partial.mark() == mark {
                return Ok(best.map(|(_, choice)| choice));
            }
        }
    }

    /// How much a choice decides. If it fails there is no measure, and its opposite is kept.
    fn consequences(&mut self, partial: &mut Partial<'_>, choice: Assumption) -> Result<Option<f32>, Interruption> {
        let (mark, missing) = (partial.mark(), partial.missing());
        let outcome = partial.assume(choice).and_then(|()| propagate(partial));
        let decided = partial.mark() - mark + WORTH_OF_AN_EDGE * (missing - partial.missing());
        partial.undo(mark);
        match outcome {
            Ok(()) => Ok(Some(decided as f32)),
            Err(Interruption::Stop(stop)) => Err(Interruption::Stop(stop)),
            Err(Interruption::Contradiction(vertex)) => {
                self.blame(partial, choice, vertex);
                partial.assume(choice.opposite())?;
                propagate(partial).map(|()| None)
            }
        }
    }
}

fn vertices_of(partial: &Partial<'_>, choice: Assumption) -> [usize; 2] {
    match choice {
        Assumption::Edge { edge, .. } => [0, 1].map(|side| partial.problem.head(2 * edge as usize + side)),
        Assumption::Label { vertex, .. } => [vertex as usize; 2],
    }
}

/// For one of the [`candidates`], which an earlier probe may have settled.
fn is_undecided(partial: &Partial<'_>, choice: Assumption) -> bool {
    match choice {
        Assumption::Edge { edge, .. } => partial.is_undecided(edge as usize),
        Assumption::Label { vertex, label, .. } => {
            partial.has_label(vertex as usize, label as usize) && partial.label_count(vertex as usize) > 1
        }
    }
}

/// Putting a step on a vertex says more than taking an edge does, so edges serve only where no step is nearly placed.
fn candidates(partial: &Partial<'_>) -> Result<Vec<Assumption>, Stop> {
    let problem = partial.problem;
    partial.budget.spend(2 * problem.edges())?;
    let mut choices = Vec::new();
    if problem.counter.as_ref().is_some_and(|counter| counter.counts_steps) {
        let unplaced = || (0..problem.vertices()).filter(|&vertex| partial.label_count(vertex) > 1);
        let mut spots = vec![0; problem.vertices()];
        for vertex in unplaced() {
            partial.budget.spend(2 * partial.label_count(vertex) as usize)?;
            partial.labels_of(vertex).for_each(|step| spots[step] += 1);
        }
        for vertex in unplaced() {
            let has_few = partial.label_count(vertex) <= FEW_OPTIONS;
            let steps = partial.labels_of(vertex).filter(|&step| has_few || spots[step] <= FEW_OPTIONS);
            choices.extend(steps.map(|step| Assumption::Label {
                vertex: vertex as u32,
                label: step as u32,
                is_so: true,
            }));
        }
    }
    if choices.is_empty() {
        let undecided = (0..problem.edges()).filter(|&edge| partial.is_undecided(edge));
        choices.extend(undecided.map(|edge| Assumption::edge(edge, EITHER_WAY)));
    }
    Ok(choices)
}
