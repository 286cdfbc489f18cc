//! Cheap proofs that a maze has no route, by floods that pick up every key and never need to come back.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::relaxed_graph::RelaxedGraph;
use super::space::STEPS_PER_MOVE;
use super::spots::Spots;
use crate::budget::{Budget, Stop};
use crate::graph::flood;
use crate::model::{Cell, NoPast, Numbers, Place, Rules};

/// False only if a required place, or every door, is out of every walker's reach.
pub fn may_have_route(rules: &Rules, links: &RelaxedGraph<'_>, budget: &Budget) -> Result<bool, Stop> {
    let suffices = |is_reached: Vec<bool>| {
        rules.required().all(|place| is_reached[place])
            && (rules.doors().is_empty() || rules.doors().iter().any(|&door| is_reached[door]))
    };
    if !suffices(flood_with_keys(rules, links, budget)?) {
        return Ok(false);
    }
    // A lock or a number out of turn can stop a slide, so with those one walker's moves are not another's.
    let has_gates = rules.numbers == Some(Numbers::Order) || rules.has_cell(|cell| cell == Cell::Lock);
    let is_sharper = if rules.has_ice() { !has_gates } else { rules.turns.is_some() };
    Ok(!is_sharper || suffices(flood_by_moves(rules, budget)?))
}

/// A lock waits until its key has been reached, and a number of `order` until the one before has.
fn flood_with_keys(rules: &Rules, links: &RelaxedGraph<'_>, budget: &Budget) -> Result<Vec<bool>, Stop> {
    let _hold = budget.hold(rules.places() * (size_of::<Place>() + 2))?;
    let numbered = rules.ordered();
    let (mut is_met, mut is_reached) = (vec![false; rules.places()], vec![false; rules.places()]);
    let mut waiting: VecDeque<Place> = rules.beginnings().map(|step| step.state.at).collect();
    waiting.iter().for_each(|&place| is_met[place] = true);
    let (mut keys, mut locks, mut passed) = (0, FxHashMap::<u32, Vec<Place>>::default(), 0);
    let steps = |place: Place| 4 + links.leaving(place).len();
    flood(&mut waiting, budget, steps, |place, waiting| {
        match (rules.grid(), rules.cell(place)) {
            (Some(grid), Cell::Lock) if keys & grid.key_bit(place) == 0 => {
                locks.entry(grid.key_bit(place)).or_default().push(place);
                return;
            }
            (Some(grid), Cell::Key) => {
                keys |= grid.key_bit(place);
                waiting.extend(locks.remove(&grid.key_bit(place)).unwrap_or_default());
            }
            (Some(grid), Cell::Portal) => grid.twin(place).into_iter().for_each(|twin| is_reached[twin] = true),
            (_, Cell::Number) if !numbered.is_empty() => {
                if numbered.get(passed) != Some(&place) {
                    return;
                }
                passed += 1;
                waiting.extend(numbered.get(passed).filter(|&&next| is_met[next]));
            }
            _ => {}
        }
        is_reached[place] = true;
        let onward = links.leaving(place).iter().map(|link| link.to as Place);
        waiting.extend(onward.filter(|&to| !std::mem::replace(&mut is_met[to], true)));
    })?;
    Ok(is_reached)
}

/// It keeps the turns and the slides that links relax.
fn flood_by_moves(rules: &Rules, budget: &Budget) -> Result<Vec<bool>, Stop> {
    let spots = Spots::new(rules);
    let _hold = budget.hold(spots.unmoved() as usize * (size_of::<u32>() + 2))?;
    let (mut is_met, mut is_reached) = (vec![false; spots.unmoved() as usize], vec![false; rules.places()]);
    let mut waiting: VecDeque<_> = rules.beginnings().map(|step| spots.of(step.state)).collect();
    waiting.iter().for_each(|&spot| is_reached[spots.place(spot)] = true);
    // The length of a slide is known only once it is made, so each spot is charged for the one before it.
    let entered = std::cell::Cell::new(0);
    flood(
        &mut waiting,
        budget,
        |_| STEPS_PER_MOVE * entered.take(),
        |spot, waiting| {
            for step in rules.steps(spots.state(spot).privileged(), &NoPast) {
                for place in step.entered() {
                    is_reached[place] = true;
                    entered.set(entered.get() + 1);
                }
                let to = spots.of(step.state);
                waiting.extend((!std::mem::replace(&mut is_met[to as usize], true)).then_some(to));
            }
        },
    )?;
    Ok(is_reached)
}
