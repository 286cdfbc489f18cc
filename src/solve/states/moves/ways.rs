//! Reads routes off the labels of a search: the first, a second, and how many there are.

use std::collections::VecDeque;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::labels::{Labels, LastMove};
use super::world::World;
use crate::budget::{Budget, Stop};
use crate::graph::{Adjacency, STEPS_PER_POP, bytes_of_count, uniform_flood};
use crate::model::{Fault, Instruction, Misstep, Move, Place, Revisit, Route};
use crate::rules::Halt;

/// Each label from a start on, with the move that led to it.
pub type Way = Vec<(u32, LastMove)>;

/// What a search has for one time.
pub enum FoundWay {
    Nothing,
    /// A way that enters a place again, where the rules forbid that.
    Revisit,
    Route(Route),
}

impl FoundWay {
    pub fn route(self) -> Option<Route> {
        if let FoundWay::Route(route) = self { Some(route) } else { None }
    }
}

impl Labels {
    /// The first way that was found to a label.
    pub fn way_to(&self, label: u32) -> Way {
        let with_last_move = |label: u32| (label, self.all[label as usize].last_move);
        let mut way =
            Vec::from_iter(std::iter::successors(Some(with_last_move(label)), |it| it.1.from().map(with_last_move)));
        way.reverse();
        way
    }

    /// Another way to one of `goals` than the first way to the first, if one is known yet.
    pub fn second_way(&self, goals: &[u32], budget: &Budget) -> Result<Option<Way>, Stop> {
        if let Some(&goal) = goals.get(1) {
            return Ok(Some(self.way_to(goal)));
        }
        let first = self.way_to(goals[0]);
        budget.spend(4 * (first.len() + self.joins.len()))?;
        let places: FxHashMap<u32, usize> = first.iter().zip(0..).map(|(stop, place)| (stop.0, place)).collect();
        Ok(self.joins.iter().find_map(|&(label, last_move)| {
            let rest = &first[places.get(&label)? + 1..];
            Some([&self.way_to(last_move.from()?), &[(label, last_move)][..], rest].concat())
        }))
    }

    /// The ways to all of `goals`, added up backwards in topological order. There is none if they can go round.
    pub fn count_ways(&self, goals: &[u32], budget: &Budget) -> Result<BigUint, Stop> {
        let bytes = self.all.len() * 2 * size_of::<u32>() + size_of_val(&self.joins[..]);
        let mut memory = budget.hold(bytes)?;
        budget.spend(self.all.len() + 4 * self.joins.len())?;
        let joins = self.joins.iter().filter_map(|&(label, last_move)| Some((label as usize, last_move.from()?)));
        let joins = Adjacency::from_pairs(self.all.len(), joins);
        let before = |label: u32| {
            self.all[label as usize].last_move.from().into_iter().chain(joins.of(label as usize).iter().copied())
        };
        // For each label on a way, how many moves lead on from it; and one more for a goal.
        let mut onward = vec![0u32; self.all.len()];
        goals.iter().for_each(|&goal| onward[goal as usize] = 1);
        uniform_flood(&mut VecDeque::from_iter(goals.iter().copied()), budget, STEPS_PER_POP, |label, found| {
            for from in before(label) {
                onward[from as usize] += 1;
                found.extend((onward[from as usize] == 1).then_some(from));
            }
        })?;
        let (mut front, mut ready) = (FxHashMap::<u32, BigUint>::default(), VecDeque::new());
        let mut pass_back =
            |label: u32, ways: &BigUint, front: &mut FxHashMap<u32, BigUint>, ready: &mut VecDeque<u32>| {
                *front.entry(label).or_default() += ways;
                onward[label as usize] -= 1;
                ready.extend((onward[label as usize] == 0).then_some(label));
            };
        goals.iter().for_each(|&goal| pass_back(goal, &1u8.into(), &mut front, &mut ready));
        let (mut total, mut digits) = (BigUint::ZERO, 0);
        while let Some(label) = ready.pop_front() {
            let ways = front.remove(&label).unwrap_or_default();
            digits = ways.iter_u64_digits().len().max(digits);
            budget.spend(before(label).count() * (STEPS_PER_POP + digits))?;
            memory.grow_to(bytes + front.len() * bytes_of_count(digits))?;
            before(label).for_each(|from| pass_back(from, &ways, &mut front, &mut ready));
            if self.all[label as usize].last_move == LastMove::START {
                total += ways;
            }
        }
        if front.is_empty() { Ok(total) } else { Err(Stop::FreeRounds) }
    }
}

impl World<'_> {
    /// The start of a way, and its moves.
    pub fn instructions(&self, labels: &Labels, way: &Way) -> (Place, Vec<Instruction>) {
        let place = |label: u32| self.ground.place(labels.all[label as usize].footing);
        let instruction = |&(label, last_move): &(u32, LastMove)| match last_move.is_wait() {
            true => Instruction::Make(Move::Wait),
            false => Instruction::Reach(place(label)),
        };
        (place(way[0].0), way[1..].iter().map(instruction).collect())
    }

    pub fn replay(&mut self, labels: &Labels, way: &Way) -> Result<FoundWay, Stop> {
        let (start, moves) = self.instructions(labels, way);
        match self.journey.replay(start, moves) {
            Ok(route) => Ok(FoundWay::Route(route)),
            Err(Misstep { fault: Fault::Halted(Halt::Stop(stop)), .. }) => Err(stop),
            Err(Misstep { fault, .. }) => {
                assert!(self.rules.revisit != Revisit::Anything, "a way through states breaks a rule: {fault:?}");
                Ok(FoundWay::Revisit)
            }
        }
    }
}
