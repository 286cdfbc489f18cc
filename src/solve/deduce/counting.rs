//! Counts the routes of every time together. A frontier sweep, which does not mind how many there are, races against
//! listing them, which does not mind how wide the graph is.

use std::cell::Cell;

use num_bigint::BigUint;

use super::explorer::EdgeSearch;
use super::problem::{ORIGIN, Problem};
use crate::budget::{Budget, Stop};
use crate::solve::race::race;
use crate::solve::special::tours::{PathEnds, TourCounter, TourGraph};

/// Some milliseconds, in which listing counts nearly any puzzle that was made to be solved by hand.
const FIRST_ALLOWANCE: u64 = 1 << 20;

/// After its first turn listing seldom wins, so while the sweep is in the race it gets the steps so far over this.
const LISTING_DIVISOR: u64 = 8;

/// The problem has no counter, which the sweep would not keep.
pub fn count(problem: &Problem<'_>, budget: &Budget) -> Result<BigUint, Stop> {
    let (began, is_sweeping) = (budget.spent(), Cell::new(true));
    let (mut explorer, mut listed) = (EdgeSearch::new(problem, budget)?, 0u64);
    let mut list = || {
        let share = FIRST_ALLOWANCE.max((budget.spent() - began) / LISTING_DIVISOR);
        let mut to_the_end = || {
            while let Some(cycle) = explorer.next_cycle(problem, budget)? {
                listed += 1;
                budget.spend(4 * cycle.len())?;
            }
            Ok(BigUint::from(listed))
        };
        if is_sweeping.get() { budget.within(share, to_the_end)?.ok_or(Stop::Steps) } else { to_the_end() }
    };
    let mut counter = None;
    let mut sweep =
        || sweep_on(problem, &mut counter, budget).inspect_err(|&stop| is_sweeping.set(stop != Stop::Memory));
    race(vec![&mut list, &mut sweep], FIRST_ALLOWANCE, budget)
}

/// Goes on from where `paused` was stopped. A sweep that has run out of memory gives it all back.
fn sweep_on<'a>(
    problem: &Problem<'_>,
    paused: &mut Option<TourCounter<'a>>,
    budget: &'a Budget,
) -> Result<BigUint, Stop> {
    let mut counter = paused.take().map_or_else(|| TourCounter::new(&graph(problem, budget)?, budget), Ok)?;
    let directed = counter.count();
    *paused = (directed != Err(Stop::Memory)).then_some(counter);
    Ok(directed? >> u8::from(problem.is_reversible))
}

/// The hub is no vertex of it: its edges say where a path may begin and end.
fn graph(problem: &Problem<'_>, budget: &Budget) -> Result<TourGraph, Stop> {
    budget.spend(8 * (problem.vertices() + problem.edges()))?;
    let first = usize::from(problem.is_hub(ORIGIN));
    let vertices = problem.vertices() - first;
    let (mut arcs, mut ends) = (Vec::new(), PathEnds { starts: vec![0; vertices], finishes: vec![0; vertices] });
    for dart in (0..2 * problem.edges()).filter(|&dart| problem.is_move(dart)) {
        match (problem.head(dart ^ 1), problem.head(dart)) {
            (from, to) if problem.is_hub(from) => ends.starts[to - first] += 1,
            (from, to) if problem.is_hub(to) => ends.finishes[from - first] += 1,
            (from, to) => arcs.push((from - first, to - first)),
        }
    }
    let sorted_by = |key: fn((i64, i64)) -> (i64, i64)| {
        let mut order = Vec::from_iter(0..vertices);
        order.sort_by_key(|&vertex| key(problem.offset_from_middle(vertex + first)));
        order
    };
    let suggested_orders = vec![sorted_by(|(row, column)| (row, column)), sorted_by(|(row, column)| (column, row))];
    Ok(TourGraph { vertices, arcs, ends: problem.is_hub(ORIGIN).then_some(ends), suggested_orders })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{End, Moves, Revisit, Rules, Start};
    use crate::solve::deduce::layout::Traversal;
    use crate::solve::mixtures::{self, Oracle, drawn};

    /// `None` if the sweep does not take these rules.
    fn ask(rules: &Rules, question: fn(&Problem<'_>, &Budget) -> Result<BigUint, Stop>) -> Option<BigUint> {
        let budget = Budget::unlimited();
        let layout = Problem::can_state(rules).then(|| Traversal::of(rules, &budget).unwrap())??;
        let problem = Problem::of(&layout, &budget).unwrap().filter(|problem| problem.counter.is_none())?;
        Some(question(&problem, &budget).unwrap())
    }

    #[test]
    fn the_sweep_alone_agrees_with_the_oracle() {
        let with_routes = (0..20_000).map(mixtures::rules).filter_map(|mut rules| {
            rules.visit.all = true;
            (rules.revisit == Revisit::Nothing).then_some(())?;
            let swept = ask(&rules, |problem, budget| sweep_on(problem, &mut None, budget))?;
            let routes: u128 = Oracle::new(&rules).routes_by_time()?.values().sum();
            assert_eq!(swept, routes.into(), "{rules:?}");
            (routes > 0).then_some(())
        });
        assert!(with_routes.count() > 500);
    }

    /// The counts are from OEIS A003763, A120443 and A079137.
    #[test]
    fn the_race_gives_published_counts() {
        for (height, width, moves, end, published) in [
            (10, 10, Moves::Sides, End::Start, 467_260_456_608u64),
            (9, 9, Moves::Sides, End::Anywhere, 745_416_341_496),
            (4, 10, Moves::knight(), End::Anywhere, 1_213_112),
        ] {
            let mut rules = Rules { moves, start: Start::Anywhere, end, ..drawn(&vec![".".repeat(width); height]) };
            rules.visit.all = true;
            assert_eq!(ask(&rules, count), Some(published.into()));
        }
    }
}
