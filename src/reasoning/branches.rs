//! The wrong ways that lead off a route, and how far each can be followed.

use rustc_hash::FxHashSet;

use crate::budget::{Budget, Stop};
use crate::model::{NoPast, Route, Rules, State, Walk};

const BYTES_FOR_A_STATE: usize = 96;

/// For each wrong move that leads somewhere new, the most moves that can be made before there is nothing new. A place
/// is in the first branch that reaches it. Keys open locks, but do not make a place new.
pub fn wrong_branches(rules: &Rules, route: &Route, budget: &Budget) -> Result<Vec<usize>, Stop> {
    let spot = |state: State| (state.at, state.heading);
    let beginning = rules.begin(route.start()).expect("a route has a start");
    let mut hold = budget.hold(BYTES_FOR_A_STATE * route.places().len())?;
    let steps = std::iter::once(beginning).chain(rules.steps_of(route).map(|(_, step)| step));
    let stops: Vec<State> = steps.map(|step| step.state).collect();
    let mut seen: FxHashSet<_> = stops.iter().copied().map(spot).collect();
    let mut depths = Vec::new();
    for &stop in &stops {
        let wrong: Vec<State> =
            rules.steps(stop, &NoPast).map(|it| it.state).filter(|&it| seen.insert(spot(it))).collect();
        for first in wrong {
            let (mut front, mut depth) = (vec![first], 0);
            while !front.is_empty() {
                budget.spend(10 * front.iter().map(|state| rules.moves_from(state.at).count()).sum::<usize>())?;
                hold.grow_to(BYTES_FOR_A_STATE * seen.len())?;
                let onward = front.iter().flat_map(|&state| rules.steps(state, &NoPast)).map(|step| step.state);
                (front, depth) = (onward.filter(|&state| seen.insert(spot(state))).collect(), depth + 1);
            }
            depths.push(depth);
        }
    }
    Ok(depths)
}

/// The legal moves that a route passes by, for one that must use up its ground and so has no branches.
pub fn open_choices(rules: &Rules, route: &Route, budget: &Budget) -> Result<usize, Stop> {
    let (mut walk, mut choices) = (Walk::new(rules), 0);
    walk.take(rules.begin(route.start()).expect("a route has a start"));
    for (_, step) in rules.steps_of(route) {
        budget.spend(10 * rules.moves_from(walk.state().at).count())?;
        choices += rules.steps(walk.state(), &walk).count() - 1;
        walk.take(step);
    }
    Ok(choices)
}
