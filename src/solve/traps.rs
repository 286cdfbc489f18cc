//! Finds a move after which a player who may wander can never finish.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Stop};
use crate::graph::{Unmetered, breadth_first, reachable};
use crate::model::{End, Features, NoPast, Place, Rules, State, Step};

/// A state, and a bit for each required place that has been visited.
type Progression = (State, u128);

/// The places before and after the earliest such move, where routes are endless. Entering a door too soon is the
/// player's own choice to stop, and no trap.
pub fn trap(rules: &Rules, budget: &Budget) -> Result<Option<[Place; 2]>, Stop> {
    const BYTES_FOR_ONE: usize = 200;
    if !rules.keeps_to(Features::STEPWISE) {
        return Err(Stop::NoMethod);
    }
    let required: Vec<Place> = rules.required().collect();
    if required.len() >= u128::BITS as usize {
        return Err(Stop::Memory);
    }
    let after = |visited: u128, step: Step| {
        let bits = step.entered().filter_map(|place| required.binary_search(&place).ok());
        (step.state, bits.fold(visited, |visited, bit| visited | 1 << bit))
    };
    let mut positions: Vec<Progression> = rules.beginnings().map(|step| after(0, step)).collect();
    let mut numbers: FxHashMap<Progression, usize> = positions.iter().copied().zip(0..).collect();
    let (mut sources, mut hold) = (vec![Vec::new(); positions.len()], budget.hold(0)?);
    let mut next = 0;
    let steps = |(state, _): Progression| 30 * rules.moves_from(state.at).count();
    let lack_of_memory = breadth_first(&mut positions, budget, steps, |(state, visited), positions| {
        for position in rules.steps(state, &NoPast).map(|step| after(visited, step)) {
            let number = *numbers.entry(position).or_insert(positions.len());
            if number == positions.len() {
                positions.push(position);
                sources.push(Vec::new());
            }
            sources[number].push(next);
        }
        next += 1;
        hold.grow_to(BYTES_FOR_ONE * positions.len()).err()
    })?;
    lack_of_memory.map_or(Ok(()), Err)?;
    let is_finished = |&(state, visited): &Progression| {
        let is_there = state.is_over
            || rules.end == End::Anywhere
            || rules.end == End::Start && rules.fixed_start() == Some(state.at);
        is_there && !rules.refuses_end(state.at) && visited.count_ones() as usize == required.len()
    };
    let has_finished: Vec<bool> = positions.iter().map(is_finished).collect();
    let finishes = (0..positions.len()).filter(|&number| has_finished[number]);
    let Ok(can_finish) =
        reachable(positions.len(), finishes, Unmetered, |_| 0, |number| sources[number].iter().copied());
    // A player who has finished plays no more.
    let is_playing =
        |source: usize| can_finish[source] && (!has_finished[source] || rules.end == End::Start && source == 0);
    let mut lost = (0..positions.len()).filter(|&number| !can_finish[number] && !positions[number].0.is_over);
    Ok(lost.find_map(|number| {
        let source = *sources[number].iter().find(|&&source| is_playing(source))?;
        Some([source, number].map(|number| positions[number].0.at))
    }))
}
