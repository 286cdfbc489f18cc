//! Fills a pattern's table by dynamic programming over the sets of missing members, the subsets of each before it.
//!
//! It decides for one member after another whether it is missing. The locks of one that is not are opened by a step of
//! the Floyd–Warshall algorithm, so sets share the work of finding the distances that their locks allow.

use std::borrow::Cow;

use super::members::{PatternPlaces, locks_of};
use super::set::{PlaceSet, elements};
use crate::budget::{Budget, Stop};
use crate::model::{Cell, Rules};
use crate::solve::states::relaxed_graph::RelaxedGraph;

/// Times are cut down to this, so that the sum of two fits. That can only lower a bound.
pub const FAR: u32 = u32::MAX / 2;

pub fn fill(
    rules: &Rules,
    links: &RelaxedGraph<'_>,
    members: &PatternPlaces,
    to_end: &[u64],
    budget: &Budget,
) -> Result<Vec<u32>, Stop> {
    let (size, cut) = (members.places.len(), |time: u64| time.min(FAR.into()) as u32);
    let (mut places, mut first_locks) = (members.places.clone(), vec![size]);
    for &member in &members.places {
        places.extend(locks_of(rules, member));
        first_locks.push(places.len());
    }
    let is_shut = |place| rules.cell(place) == Cell::Lock && places[size..].contains(&place);
    let mut legs = LegTimes { side: places.len(), times: vec![0; places.len() * places.len()] };
    for (from, &origin) in places.iter().enumerate() {
        let distances = links.distances_up_to([origin], is_shut, budget)?;
        places.iter().enumerate().for_each(|(to, &place)| legs.times[to * legs.side + from] = cut(distances[place]));
    }
    let endings = members.places.iter().map(|&place| cut(to_end[place])).collect();
    let (rests, onward) = (vec![0; size << size], vec![0; size]);
    let mut filler = Filler { earlier: &members.earlier, first_locks, endings, rests, onward, budget };
    filler.decide(size, 0, &legs)?;
    Ok(filler.rests)
}

/// The times between the members, and then the locks that are shut.
#[derive(Clone)]
struct LegTimes {
    side: usize,
    times: Vec<u32>,
}

impl LegTimes {
    /// From each place.
    fn to(&self, place: usize) -> &[u32] {
        &self.times[place * self.side..][..self.side]
    }

    /// Lets ways pass through this lock. It and those after it are left out.
    fn opening(&self, lock: usize) -> Self {
        let mut times = Vec::with_capacity(lock * lock);
        for row in (0..lock).map(|place| self.to(place)) {
            times.extend(row[..lock].iter().zip(self.to(lock)).map(|(&direct, &there)| direct.min(there + row[lock])));
        }
        Self { side: lock, times }
    }
}

struct Filler<'a> {
    earlier: &'a [PlaceSet],
    /// Where each member's locks begin in a square, and then where the last end.
    first_locks: Vec<usize>,
    endings: Vec<u32>,
    rests: Vec<u32>,
    /// For the set in hand, the time that is left at each member.
    onward: Vec<u32>,
    budget: &'a Budget,
}

impl Filler<'_> {
    /// Fills in every set that is `missing` and some of the first `undecided` members.
    fn decide(&mut self, undecided: usize, missing: PlaceSet, legs: &LegTimes) -> Result<(), Stop> {
        let size = self.earlier.len();
        self.budget.spend(size)?;
        // No walker has entered a place and still misses one that comes before it.
        if (undecided..size).any(|member| missing >> member & 1 == 0 && self.earlier[member] & missing != 0) {
            return Ok(());
        }
        let Some(member) = undecided.checked_sub(1) else {
            self.fill_set(missing, legs);
            return Ok(());
        };
        let mut opened = Cow::Borrowed(legs);
        for lock in (self.first_locks[member]..self.first_locks[undecided]).rev() {
            self.budget.spend(lock * lock / 8)?;
            opened = Cow::Owned(opened.opening(lock));
        }
        self.decide(member, missing, &opened)?;
        self.decide(member, missing | 1 << member, legs)
    }

    fn fill_set(&mut self, missing: PlaceSet, legs: &LegTimes) {
        let size = self.earlier.len();
        if missing == 0 {
            self.onward.copy_from_slice(&self.endings)
        } else {
            self.onward.fill(FAR)
        }
        for next in elements(missing).filter(|&next| self.earlier[next] & missing == 0) {
            let rest = self.rests[missing as usize * size + next];
            self.onward.iter_mut().zip(legs.to(next)).for_each(|(time, leg)| *time = (leg + rest).min(*time));
        }
        for entered in elements(!missing & ((1 << size) - 1)) {
            self.rests[(missing as usize | 1 << entered) * size + entered] = self.onward[entered];
        }
    }
}
