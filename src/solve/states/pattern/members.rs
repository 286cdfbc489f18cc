//! Picks the required places that a pattern orders. Any choice gives a true bound, and a good one gives a high bound.

use std::collections::VecDeque;

use super::set::{PlaceSet, among, elements};
use crate::budget::{Budget, Stop};
use crate::graph::{NEVER, uniform_flood};
use crate::model::{Cell, Place, Rules};
use crate::solve::states::relaxed_graph::RelaxedGraph;

/// Any further locks of one key are taken to be open, since each costs a search of the maze.
const MOST_LOCKS_PER_KEY: usize = 3;

/// In choosing, forgetting that one place must come before another counts as a loss of this many seconds.
const SECONDS_PER_PRECEDENCE: u64 = 3;

pub struct PatternPlaces {
    /// The position of each among the required places.
    pub indices: Vec<usize>,
    pub places: Vec<Place>,
    /// For each, the members without which it cannot be reached.
    pub earlier: Vec<PlaceSet>,
}

impl PatternPlaces {
    /// Drops one place at a time, the one whose loss looks least.
    pub fn choose(
        rules: &Rules,
        links: &RelaxedGraph<'_>,
        toward: &[Vec<u64>],
        size: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let required = Vec::from_iter(rules.required());
        let starts = Vec::from_iter(rules.beginnings().map(|step| step.state.at));
        let (mut earlier, mut later, mut savings) = (vec![0; required.len()], Vec::new(), Vec::new());
        let direct = links.distances(starts.iter().copied(), budget)?;
        for (index, &place) in required.iter().enumerate() {
            let is_reached = reached_without(place, &starts, rules, links, budget)?;
            let others = (0..required.len()).filter(|&other| other != index && !is_reached[required[other]]);
            later.push(others.fold(0, |set: PlaceSet, other| set | 1 << other));
            elements(later[index]).for_each(|other| earlier[other] |= 1 << index);
            // A key matters too if its locks guard a short cut.
            let locks = locks_of(rules, place);
            let round = links.distances_up_to(starts.iter().copied(), |it| locks.contains(&it), budget)?;
            let detours = required.iter().filter(|&&it| round[it] != NEVER).map(|&it| round[it] - direct[it]);
            savings.push(detours.max().unwrap_or(0));
        }
        let distance = |from: usize, to: usize| toward[to][required[from]].min(u32::MAX.into());
        // Little is lost with a place that lies close by the way between two others, which inherit its precedences.
        let loss_between = |from: usize, place: usize, to: usize, kept: PlaceSet| {
            let (there, on) = (distance(from, place), distance(place, to));
            let forgotten = earlier[place] & !(earlier[from] | 1 << from) | later[place] & !(later[to] | 1 << to);
            let precedences = SECONDS_PER_PRECEDENCE * u64::from((forgotten & kept).count_ones());
            (there + on).saturating_sub(distance(from, to)) + there.min(on) / 8 + precedences + savings[place] * 3 / 4
        };
        let loss = |place: usize, kept: PlaceSet| {
            let pairs = elements(kept).flat_map(|from| elements(kept & !(1 << from)).map(move |to| (from, to)));
            pairs.map(|(from, to)| loss_between(from, place, to, kept)).min()
        };
        let mut kept = PlaceSet::MAX >> (PlaceSet::BITS as usize - required.len());
        for count in size..required.len() {
            budget.spend(2 * count.pow(3))?;
            kept ^= elements(kept).min_by_key(|&place| loss(place, kept ^ 1 << place)).map_or(0, |place| 1 << place);
        }
        let indices = Vec::from_iter(elements(kept));
        let (places, earlier) = indices.iter().map(|&index| (required[index], among(&indices, earlier[index]))).unzip();
        Ok(Self { indices, places, earlier })
    }
}

/// Locks that stay shut until this place has been entered.
pub fn locks_of(rules: &Rules, key: Place) -> Vec<Place> {
    let Some(grid) = rules.grid().filter(|_| rules.cell(key) == Cell::Key) else { return Vec::new() };
    let alike = |cell| grid.places_of(cell).filter(|&it| grid.label(it) == grid.label(key));
    alike(Cell::Lock).take(if alike(Cell::Key).count() == 1 { MOST_LOCKS_PER_KEY } else { 0 }).collect()
}

/// For each place, whether a walker who gathers every key that it can may get there before it enters `avoided`.
fn reached_without(
    avoided: Place,
    starts: &[Place],
    rules: &Rules,
    links: &RelaxedGraph<'_>,
    budget: &Budget,
) -> Result<Vec<bool>, Stop> {
    let bit = |place, cell| rules.grid().filter(|_| rules.cell(place) == cell).map_or(0, |grid| grid.key_bit(place));
    let (mut is_reached, mut waiting, mut locked, mut keys) =
        (vec![false; links.nodes()], VecDeque::from(starts.to_vec()), Vec::new(), 0);
    uniform_flood(&mut waiting, budget, 2, |place, waiting| {
        if bit(place, Cell::Lock) & !keys != 0 {
            locked.push(place);
        } else if place != avoided && !std::mem::replace(&mut is_reached[place], true) {
            waiting.extend(links.leaving(place).iter().map(|link| link.to as Place));
            if bit(place, Cell::Key) & !keys != 0 {
                keys |= bit(place, Cell::Key);
                waiting.extend(locked.drain(..));
            }
        }
    })?;
    Ok(is_reached)
}
