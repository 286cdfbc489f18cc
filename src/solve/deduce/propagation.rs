//! The rules of one vertex, applied until none changes anything (arc consistency).

use super::labels;
use super::partial::{EITHER_WAY, Interruption, Partial, UNUSED};
use super::problem::{Dart, ORIGIN, way};

pub fn propagate(partial: &mut Partial<'_>) -> Result<(), Interruption> {
    let counter = partial.problem.counter.as_ref();
    loop {
        while let Some(vertex) = partial.dequeue() {
            let revised = revise(partial, vertex);
            partial.settle(vertex);
            revised?;
        }
        partial.hold_trail()?;
        let mark = partial.mark();
        if let Some(counter) = counter.filter(|counter| counter.counts_steps) {
            labels::give_each_step_one_vertex(partial, counter)?;
        }
        if partial.mark() == mark {
            return Ok(());
        }
    }
}

fn revise(partial: &mut Partial<'_>, vertex: usize) -> Result<(), Interruption> {
    let problem = partial.problem;
    loop {
        partial.budget.spend(4 + problem.darts(vertex).len())?;
        if let Some(counter) = &problem.counter
            && vertex != ORIGIN
        {
            labels::revise(partial, counter, vertex)?;
        }
        let mark = partial.mark();
        revise_edges(partial, vertex)?;
        if partial.mark() == mark {
            return Ok(());
        }
    }
}

/// A vertex is entered by one edge and left by another.
fn revise_edges(partial: &mut Partial<'_>, vertex: usize) -> Result<(), Interruption> {
    let darts = partial.problem.darts(vertex);
    let (mut open, mut exits, mut entries) = (0, 0, 0);
    let (mut must_leave, mut must_enter) = (false, false);
    for &dart in darts {
        let (ways, out, back) = (partial.ways(dart as Dart / 2), way(dart as Dart), way(dart as Dart ^ 1));
        open += u32::from(ways != UNUSED);
        exits += u32::from(ways & out != 0);
        entries += u32::from(ways & back != 0);
        must_leave |= ways == out;
        must_enter |= ways == back;
    }
    if open < 2 || exits == 0 || entries == 0 {
        return Err(Interruption::Contradiction(vertex));
    }
    let is_full = partial.degree(vertex) == 2;
    if !is_full && open > 2 && exits > 1 && entries > 1 && !must_leave && !must_enter {
        return Ok(());
    }
    for &dart in darts {
        let (edge, out, back) = (dart as Dart / 2, way(dart as Dart), way(dart as Dart ^ 1));
        let ways = partial.ways(edge);
        if ways == UNUSED {
            continue;
        }
        let mut allowed = match (is_full && ways > UNUSED, open) {
            (true, _) => UNUSED,
            (false, 2) => EITHER_WAY,
            (false, _) => EITHER_WAY | UNUSED,
        };
        for (way, options, is_settled) in [(out, exits, must_leave), (back, entries, must_enter)] {
            if ways & way != 0 && options == 1 {
                allowed &= way;
            } else if is_settled && ways != way {
                allowed &= !way;
            }
        }
        partial.restrict(edge, allowed)?;
    }
    Ok(())
}
