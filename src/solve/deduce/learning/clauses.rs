//! The clauses that say that every vertex lies on one cycle. That it is the same one is left to `connection`.

use batsat::Lit;

use super::formula::{Branching, Cnf};
use crate::budget::Stop;
use crate::solve::deduce::partial::{EITHER_WAY, Partial};
use crate::solve::deduce::problem::Dart;

/// At a vertex with more open edges than a king has moves, only its darts say that it takes two.
const MOST_EDGES_TO_COUNT: usize = 8;

/// The literals that spell a cycle.
pub struct Literals {
    /// See [`Cnf::never`].
    pub never: Lit,
    pub edges: Vec<Lit>,
    /// Where direction does not matter, each is its edge's.
    pub darts: Vec<Lit>,
}

pub fn state(formula: &mut Cnf<'_, '_>, partial: &Partial<'_>) -> Result<Literals, Stop> {
    let problem = partial.problem;
    let edge = |edge| formula.literal(Branching::Guessed, partial.is_open(edge), partial.is_taken(edge));
    let edges: Vec<Lit> = (0..problem.edges()).map(edge).collect::<Result<_, _>>()?;
    let mut needs_darts =
        !problem.is_reversible || problem.counter.is_some() || problem.ways.iter().any(|&ways| ways != EITHER_WAY);
    for vertex in 0..problem.vertices() {
        let around = problem.darts(vertex).iter().map(|&dart| edges[dart as Dart / 2]);
        let open: Vec<Lit> = around.filter(|&edge| edge != formula.never).collect();
        if open.len() <= MOST_EDGES_TO_COUNT {
            formula.exactly_two(&open)?;
        } else {
            needs_darts = true;
        }
    }
    let darts =
        if needs_darts { darts(formula, partial, &edges)? } else { edges.iter().flat_map(|&it| [it; 2]).collect() };
    Ok(Literals { never: formula.never, edges, darts })
}

/// A taken edge goes one way, and each vertex is entered once and left once.
fn darts(formula: &mut Cnf<'_, '_>, partial: &Partial<'_>, edges: &[Lit]) -> Result<Vec<Lit>, Stop> {
    let mut darts = Vec::new();
    for (edge, &taken) in edges.iter().enumerate() {
        darts.extend(match (partial.allows(2 * edge), partial.allows(2 * edge + 1)) {
            (true, true) => {
                let [forth, back] = [formula.variable(Branching::Guessed)?, formula.variable(Branching::Guessed)?];
                formula.exactly_one([!taken, forth, back])?;
                [forth, back]
            }
            (true, false) => [taken, formula.never],
            (false, _) => [formula.never, taken],
        });
    }
    for leaving in (0..partial.problem.vertices()).map(|vertex| partial.problem.darts(vertex)) {
        formula.exactly_one(leaving.iter().map(|&dart| darts[dart as Dart]))?;
        formula.exactly_one(leaving.iter().map(|&dart| darts[dart as Dart ^ 1]))?;
    }
    Ok(darts)
}
