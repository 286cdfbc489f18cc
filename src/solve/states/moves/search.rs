//! A* over footings and kept values. No mechanic is known here: only what [`Foresight`] has proved of the lines.
//!
//! After a `Stop` the search is in no state to go on.

use std::collections::{BTreeMap, BTreeSet};

use super::ground::MoveEdge;
use super::labels::{Label, Labels, LastMove, NONE};
use super::world::World;
use crate::budget::{Hold, Stop};
use crate::graph::{Buckets, NEVER, Numbering};
use crate::rules::{Foresight, Halt, Instance, Miscalculation, Refusal};

/// The budget's steps for taking a label, and for each move besides its lines.
const STEPS_FOR_A_LABEL: usize = 8;
const STEPS_FOR_A_MOVE: usize = 3;
/// Memory is declared once for so many labels.
const LABELS_BETWEEN_CHECKS: usize = 256;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct SearchMode {
    /// It keeps every way that may be as quick as the best, for a second route or a count.
    pub keeps_ties: bool,
    /// The time is part of the key, so it finds the routes of every time in turn.
    pub is_timed: bool,
}

pub type RuleFault = (Instance, Miscalculation);

pub struct LabelSearch<'a> {
    pub mode: SearchMode,
    pub labels: Labels,
    keys: Numbering,
    /// For each key, seconds that it needs wherever the walker stands.
    key_bounds: Vec<u64>,
    /// Each resource's place among the kept values, and the bits that make less of it the better.
    resources: Vec<(usize, i64)>,
    /// The places of the other kept values.
    keyed: Vec<usize>,
    /// All that is kept is resources that only dwindle. So a move may be seen to be of no use before its lines are run.
    only_dwindles: bool,
    queue: Buckets,
    /// Among equals, the newest label comes first.
    pub is_diving: bool,
    /// By their time, the labels at which a route ends.
    pub goals: BTreeMap<u64, Vec<u32>>,
    /// The first fault that was met, and the least time of an answer for which it is an error.
    pub fault: Option<(u64, RuleFault)>,
    /// The label that is nearest to an end, and how near.
    pub nearest: Option<(u64, u32)>,
    /// The same among those from which a move was refused.
    pub nearest_refused: Option<(u64, u32)>,
    /// The rules that have refused a move or an end.
    pub refusers: BTreeSet<usize>,
    last_refuser: usize,
    next_check: usize,
    memory: Hold<'a>,
    scratch: Scratch,
}

#[derive(Default)]
struct Scratch {
    /// The kept values of the label in hand.
    kept: Vec<i64>,
    key: Vec<i64>,
    resources: Vec<i64>,
    edges: Vec<MoveEdge>,
}

impl<'a> LabelSearch<'a> {
    pub fn new(world: &mut World<'a>, mode: SearchMode) -> Result<Self, Stop> {
        let Foresight { resources, .. } = &world.foresight;
        // Where the time is in the key, labels at a slot all tie.
        let resources = resources.iter().filter(|it| !(mode.is_timed && (mode.keeps_ties || it.saves_time)));
        let resources = Vec::from_iter(resources.map(|it| (it.kept, -i64::from(it.is_more_better))));
        let kept = vec![0; world.journey.machine().kept().len()];
        let (keys, key_bounds, queue, goals, fault, nearest, refusers) = Default::default();
        let dwindling = world.foresight.resources.iter().filter(|it| it.only_dwindles).count();
        let mut search = Self {
            mode,
            only_dwindles: world.foresight.is_faultless && !mode.is_timed && dwindling == kept.len(),
            is_diving: false,
            labels: Labels::new(world.ground.footings(), resources.len(), mode.keeps_ties),
            keyed: (0..kept.len()).filter(|&place| resources.iter().all(|it| it.0 != place)).collect(),
            scratch: Scratch { kept, resources: vec![0; resources.len()], ..Scratch::default() },
            memory: world.budget.hold(0)?,
            keys,
            key_bounds,
            resources,
            queue,
            goals,
            fault,
            nearest,
            refusers,
            nearest_refused: None,
            last_refuser: usize::MAX,
            next_check: 0,
        };
        for step in world.rules.beginnings() {
            world.budget.spend(STEPS_FOR_A_LABEL + world.journey.machine().steps)?;
            search.make_room(world)?;
            let footing = world.ground.beginning(step)?;
            match world.journey.machine().start(step.state.at) {
                Ok(()) => search
                    .offer(world, Label { time: 0, footing, key: NONE, last_move: LastMove::START, older: NONE })?,
                Err(refusal) => search.note(refusal, None)?,
            }
        }
        Ok(search)
    }

    /// A fault before the start, at `None`, comes before any answer.
    #[inline(always)]
    fn note(&mut self, refusal: Refusal, time: Option<u64>) -> Result<(), Stop> {
        match refusal {
            Refusal::Rule(rule) if rule == self.last_refuser => {}
            Refusal::Rule(rule) => {
                self.last_refuser = rule;
                self.refusers.insert(rule);
            }
            Refusal::Halt(Halt::Fault(instance, fault)) => {
                _ = self.fault.get_or_insert((time.map_or(0, |it| it + 1), (instance, fault)))
            }
            Refusal::Halt(Halt::Stop(stop)) => return Err(stop),
        }
        Ok(())
    }

    #[inline(always)]
    fn make_room(&mut self, world: &mut World<'a>) -> Result<(), Stop> {
        if self.labels.all.len() < self.next_check {
            return Ok(());
        } else if self.labels.all.len() > LastMove::MOST_LABELS {
            return Err(Stop::Memory);
        }
        self.next_check = self.labels.all.len() + LABELS_BETWEEN_CHECKS;
        world.sharpen(self.labels.all.len())?;
        self.memory
            .grow_to(self.labels.bytes() + self.keys.bytes() + size_of_val(&self.key_bounds[..]) + self.queue.bytes())
    }

    /// For the kept values that the machine has just left. `label` has the key of the label before it.
    #[inline(always)]
    fn offer(&mut self, world: &mut World<'a>, mut label: Label) -> Result<(), Stop> {
        let mut bound = world.bound(label.footing);
        let (before, after) = (&self.scratch.kept, world.journey.machine().kept());
        for (value, &(kept, flip)) in self.scratch.resources.iter_mut().zip(&self.resources) {
            *value = after[kept] ^ flip;
        }
        if bound != NEVER
            && (label.key == NONE || self.mode.is_timed || self.keyed.iter().any(|&kept| before[kept] != after[kept]))
        {
            (label.key, bound) = self.key_after(world, label).map(|(key, more)| (key, bound.max(more)))?;
        }
        if bound == NEVER {
            return Ok(());
        }
        for (kept, fold) in &world.foresight.folds {
            for (value, &(_, flip)) in
                self.scratch.resources.iter_mut().zip(&self.resources).filter(|it| it.1.0 == *kept)
            {
                *value = fold.of(*value ^ flip) ^ flip;
            }
        }
        if let Some(number) = self.labels.offer(label, &self.scratch.resources) {
            self.queue.push(label.time.saturating_add(bound.max(self.key_bounds[label.key as usize])), number);
        }
        Ok(())
    }

    /// The key of the machine's kept values, and the seconds that those need from this footing.
    fn key_after(&mut self, world: &mut World<'a>, label: Label) -> Result<(u32, u64), Stop> {
        let (machine, Scratch { kept: before, key, .. }) = (&*world.journey.machine(), &mut self.scratch);
        let (mut anywhere, mut here) = (0, 0);
        for patterns in &world.patterns {
            let before = (label.key != NONE).then(|| machine.members(before[patterns.kept]));
            let bounds = patterns.bounds(machine.members(machine.kept()[patterns.kept]), before, label.footing)?;
            (anywhere, here) = (anywhere.max(bounds.anywhere), here.max(bounds.here));
        }
        if here == NEVER {
            return Ok((NONE, NEVER));
        }
        let folds = &world.foresight.folds;
        let folded = |&kept: &usize| {
            folds.iter().filter(|it| it.0 == kept).fold(machine.kept()[kept], |value, it| it.1.of(value))
        };
        key.clear();
        key.extend(self.keyed.iter().map(folded).chain(self.mode.is_timed.then_some(label.time as i64)));
        let number = self.keys.number(key);
        world.budget.spend(4 + key.len())?;
        if number as usize == self.key_bounds.len() {
            // A key's row may be long, so it is declared with the next label.
            self.next_check = self.next_check.saturating_sub(world.ground.footings() / 1024);
            world.budget.spend(self.labels.add_key() / 8)?;
            self.key_bounds.push(anywhere);
        }
        Ok((number, here))
    }

    /// Expands labels while a route of at most `most` seconds could pass one, and until `is_done` says so after a new
    /// goal or fault.
    pub fn run(&mut self, world: &mut World<'a>, most: u64, is_done: impl Fn(&Self) -> bool) -> Result<(), Stop> {
        self.run_for(world, most, usize::MAX, &is_done).map(drop)
    }

    /// The same for at most so many labels. Returns whether it took fewer.
    pub fn run_for(
        &mut self,
        world: &mut World<'a>,
        most: u64,
        labels: usize,
        is_done: &dyn Fn(&Self) -> bool,
    ) -> Result<bool, Stop> {
        let (mut edges, steps) =
            (std::mem::take(&mut self.scratch.edges), STEPS_FOR_A_MOVE + world.journey.machine().steps);
        let mut left = labels;
        while left > 0
            && let Some((_, number)) =
                self.is_diving.then(|| self.queue.pop_newest(most)).flatten().or_else(|| self.queue.pop_within(most))
        {
            left -= 1;
            let label = self.labels.all[number as usize];
            if label.time == NEVER {
                continue;
            }
            self.labels.settle(number);
            self.make_room(world)?;
            let (kept, key) = (&mut self.scratch.kept, self.keys.list(label.key));
            self.keyed.iter().zip(key).for_each(|(&place, &value)| kept[place] = value);
            self.resources
                .iter()
                .zip(self.labels.resources(number))
                .for_each(|(&(place, flip), value)| kept[place] = value ^ flip);
            let distance = world.ground.distance(label.footing);
            if self.nearest.is_none_or(|nearest| distance < nearest.0) {
                self.nearest = Some((distance, number));
            }
            let had_fault = self.fault.is_some();
            let is_goal =
                distance == 0 && self.key_bounds[label.key as usize] == 0 && self.try_to_end(world, number)?;
            world.ground.edges(label.footing, &mut edges)?;
            world.budget.spend(STEPS_FOR_A_LABEL + steps * edges.len())?;
            for &MoveEdge { to, motion, is_wait } in &edges {
                if self.only_dwindles && self.labels.outdoes(number, to, world.foresight.least_cost) {
                    continue;
                }
                match world.journey.machine().make(&self.scratch.kept, motion) {
                    Ok(seconds) => {
                        let (time, last_move) = (label.time + seconds, LastMove::new(number, is_wait));
                        self.offer(world, Label { time, footing: to, last_move, ..label })?
                    }
                    Err(refusal) => {
                        self.nearest_refused =
                            self.nearest_refused.filter(|it| it.0 <= distance).or(Some((distance, number)));
                        self.note(refusal, Some(label.time))?
                    }
                }
            }
            if (is_goal || had_fault != self.fault.is_some()) && is_done(self) {
                break;
            }
        }
        self.scratch.edges = edges;
        Ok(left > 0)
    }

    fn try_to_end(&mut self, world: &mut World<'a>, number: u32) -> Result<bool, Stop> {
        let Label { time, footing, .. } = self.labels.all[number as usize];
        if !world.ground.is_end(footing) {
            return Ok(false);
        }
        let ending = world.journey.machine().end(&self.scratch.kept, world.ground.place(footing));
        match ending {
            Ok(()) => self.goals.entry(time).or_default().push(number),
            Err(refusal) => self.note(refusal, Some(time))?,
        }
        Ok(ending.is_ok())
    }
}
