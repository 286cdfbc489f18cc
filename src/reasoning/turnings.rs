//! The wrong turns beside a route under an author's rules about moves, where a walker's state has its kept values.

use rustc_hash::FxHashSet;

use crate::budget::{Budget, Stop};
use crate::model::{Fault, Journey, Move, Route, Rules, State};
use crate::rules::Halt;

type WalkerState = (State, Vec<i64>);

fn walker_state(journey: &Journey<'_>) -> WalkerState {
    (journey.walk().state(), journey.kept().to_vec())
}

/// Whether it was made. A line that is faulty off the route only closes that way.
fn make(journey: &mut Journey<'_>, next: Move) -> Result<bool, Stop> {
    match journey.make(next) {
        Err(Fault::Halted(Halt::Stop(stop))) => Err(stop),
        made => Ok(made.is_ok()),
    }
}

/// How many moves leave the route, cannot be taken back by another, and lead on to something new for so many moves.
pub fn wrong_turns(rules: &Rules, route: &Route, length: usize, budget: &Budget) -> Result<usize, Stop> {
    let (mut journey, mut seen) = (Journey::with_machine(rules, budget)?, FxHashSet::default());
    let halted = |fault| if let Fault::Halted(halt) = fault { halt.stop() } else { unreachable!("it is a route") };
    journey.begin(route.start()).map_err(halted)?;
    seen.insert(walker_state(&journey));
    for instruction in route.instructions() {
        journey.obey(instruction).map_err(halted)?;
        seen.insert(walker_state(&journey));
    }
    let mut turns = 0;
    for _ in route.instructions() {
        journey.undo();
        for next in rules.moves_or_wait(journey.walk().state().at) {
            turns += usize::from(
                is_final(next, rules, &mut journey)? && leads_on(next, length, rules, &mut journey, &mut seen)?,
            );
        }
    }
    Ok(turns)
}

/// Whether it can be made, and no move then puts everything back.
fn is_final(next: Move, rules: &Rules, journey: &mut Journey<'_>) -> Result<bool, Stop> {
    let before = walker_state(journey);
    if !make(journey, next)? {
        return Ok(false);
    }
    let mut is_undone = false;
    for back in rules.moves_or_wait(journey.walk().state().at) {
        if !is_undone && make(journey, back)? {
            is_undone = (journey.walk().state().at, journey.kept()) == (before.0.at, &before.1);
            journey.undo();
        }
    }
    journey.undo();
    Ok(!is_undone)
}

fn leads_on(
    next: Move,
    length: usize,
    rules: &Rules,
    journey: &mut Journey<'_>,
    seen: &mut FxHashSet<WalkerState>,
) -> Result<bool, Stop> {
    if !make(journey, next)? {
        return Ok(false);
    }
    let is_new = seen.insert(walker_state(journey));
    let mut is_long = is_new && length == 1;
    for onward in rules.moves_or_wait(journey.walk().state().at).filter(|_| is_new && length > 1) {
        is_long = is_long || leads_on(onward, length - 1, rules, journey, seen)?;
    }
    journey.undo();
    Ok(is_long)
}
