//! The clauses that carry the walker's counter along the cycle.

use batsat::Lit;

use super::clauses::Literals;
use super::formula::{Branching, Cnf};
use crate::budget::Stop;
use crate::solve::deduce::partial::Partial;
use crate::solve::deduce::problem::{Counter, Dart, ORIGIN};

pub fn state(formula: &mut Cnf<'_, '_>, partial: &Partial<'_>, literals: &Literals) -> Result<(), Stop> {
    match &partial.problem.counter {
        None => Ok(()),
        Some(counter) if counter.counts_steps => steps(formula, partial, counter, literals),
        Some(counter) => order(formula, partial, counter, literals),
    }
}

/// A variable for each step that may fall on each vertex. The darts alone keep a vertex from having two steps, and a
/// step from having two vertices. Clauses that said so as well were slower.
fn steps(formula: &mut Cnf<'_, '_>, partial: &Partial<'_>, counter: &Counter, literals: &Literals) -> Result<(), Stop> {
    let (problem, never) = (partial.problem, formula.never);
    let mut rows: Vec<Vec<(usize, Lit)>> = Vec::new();
    let mut spots = vec![Vec::new(); counter.last + 1];
    for vertex in 0..problem.vertices() {
        let is_known = partial.label_count(vertex) == 1;
        let row =
            partial.labels_of(vertex).map(|step| Ok((step, formula.literal(Branching::Derived, true, is_known)?)));
        rows.push(row.collect::<Result<_, Stop>>()?);
        rows[vertex].iter().for_each(|&(step, literal)| spots[step].push(literal));
        formula.any_of(rows[vertex].iter().map(|&(_, literal)| literal))?;
    }
    spots.into_iter().try_for_each(|spots| formula.any_of(spots))?;
    // The origin is both before the first step and after the last.
    let has = |vertex: usize, step: usize| {
        let index = rows[vertex].binary_search_by_key(&(step % (counter.last + 1)), |&(step, _)| step);
        index.map_or(never, |index| rows[vertex][index].1)
    };
    let mut ways = Vec::new();
    for (vertex, row) in rows.iter().enumerate().skip(1) {
        for &(step, here) in row {
            for (reversal, adjacent) in [(0, step + 1), (1, step + counter.last)] {
                let darts = problem.darts(vertex).iter().map(|&dart| dart as Dart);
                ways.clear();
                ways.extend(darts.map(|dart| (literals.darts[dart ^ reversal], has(problem.head(dart), adjacent))));
                ways.iter().try_for_each(|&(dart, there)| formula.any_of([!here, !dart, there]))?;
                // These two follow from the others, but propagate before any dart is chosen (support clauses).
                ways.retain(|&(dart, there)| dart != never && there != never);
                formula.any_of(ways.iter().map(|&(dart, _)| dart).chain([!here]))?;
                formula.any_of(ways.iter().map(|&(_, there)| there).chain([!here]))?;
            }
        }
    }
    Ok(())
}

/// Each vertex spells in Gray code how many numbers have been passed. A variable for each value was half as quick.
fn order(formula: &mut Cnf<'_, '_>, partial: &Partial<'_>, counter: &Counter, literals: &Literals) -> Result<(), Stop> {
    let problem = partial.problem;
    let mut on_arrival = vec![None; problem.vertices()];
    counter.given.iter().for_each(|&(vertex, label)| on_arrival[vertex] = Some(label - 1));
    on_arrival[ORIGIN] = Some(counter.last);
    for place in 0..=counter.last.ilog2() {
        let bit_of = |label: usize| (label ^ label >> 1) >> place & 1 == 1;
        let mut bits = Vec::new();
        for vertex in 0..problem.vertices() {
            partial.budget.spend(partial.label_count(vertex) as usize)?;
            let values = || partial.labels_of(vertex).map(bit_of);
            bits.push(formula.literal(Branching::Derived, values().any(|bit| bit), values().all(|bit| bit))?);
        }
        for (dart, &is_walked) in literals.darts.iter().enumerate() {
            let (from, to) = (problem.head(dart ^ 1), problem.head(dart));
            if on_arrival[from].is_none() && on_arrival[to].is_none() {
                // Direction does not matter here, and the reverse dart gives the converse.
                formula.any_of([!literals.edges[dart / 2], !bits[from], bits[to]])?;
            } else {
                let needed = on_arrival[to].map_or(bits[to], |label| formula.constant(bit_of(label)));
                formula.any_of([!is_walked, !bits[from], needed])?;
                formula.any_of([!is_walked, bits[from], !needed])?;
            }
        }
    }
    Ok(())
}
