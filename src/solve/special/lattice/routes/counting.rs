//! Chooses how to count routes: level by level, by decomposition, by a sweep, or failing both one at a time.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, RangeInclusive};

use num_bigint::BigUint;

use super::{DoorRoutes, OnNetwork};
use crate::budget::Stop;
use crate::solve::race::{FIRST_ALLOWANCE, doubling};
use crate::solve::special::lattice::count::near_shortest;
use crate::solve::special::lattice::count::sweep::Sweep;
use crate::solve::special::lattice::grid_network::GridNetwork;
use crate::solve::special::lattice::length_residues::LengthResidues;
use crate::solve::special::lattice::search::backtracking;
use crate::solve::special::lattice::terrain::{TIME_STRIDE, Tile, time_of};
use crate::solve::special::network::{Funds, Levels};

/// Planning and backtracking may come to nothing, so each gets only the allowance divided by this.
const SPECULATION_DIVISOR: u64 = 4;
/// Planning stops at the sweep's price divided by this, so that it costs little where the sweep wins.
const SWEEP_PLANNING_DIVISOR: u64 = 100;
/// A decomposition is likely to finish, so it may cost this many allowances.
const DECOMPOSITION_FACTOR: u64 = 16;
/// A sweep is sure to finish if it has the memory, so it may cost this many allowances.
const SWEEP_FACTOR: u64 = 256;

/// The states of a count by levels about triple with each step backwards that the time allows. Past this many, it has
/// no chance.
const MOST_STEPS_BACK: u64 = 11;
/// Short of that it is nearly always the best in a wide maze, so it first gets this much for each cell, alone.
const LEVELS_HEAD_START: u64 = 100_000;

type ByTime = BTreeMap<u64, BigUint>;

/// A count by levels, which goes on from turn to turn.
pub enum NearCounter<'a> {
    Unbuilt,
    Counting(Box<Levels<'a>>),
    /// It has given its count, or cannot.
    Spent,
}

impl<'a> DoorRoutes<'a> {
    /// A turn at counting the routes of a time that is near the shortest.
    pub(super) fn count_near(
        &self,
        counter: &mut NearCounter<'a>,
        time: u64,
        steps: u64,
    ) -> Result<Option<BigUint>, Stop> {
        let (terrain, budget) = (&self.terrain, self.budget);
        if matches!(counter, NearCounter::Unbuilt) {
            let build = || Levels::new(GridNetwork::new(terrain, budget)?.network(), time, budget);
            let is_near =
                time <= self.least() + MOST_STEPS_BACK * self.residues.map_or(TIME_STRIDE, LengthResidues::period);
            let levels = if is_near { budget.within(u64::MAX, build)? } else { None };
            *counter = levels.map_or(NearCounter::Spent, |levels| NearCounter::Counting(levels.into()));
        }
        let NearCounter::Counting(levels) = counter else { return Ok(None) };
        let mut is_out = false;
        let count = budget.within(steps, || {
            let counts = levels.count().inspect_err(|&stop| is_out = stop == Stop::Memory)?;
            Ok(counts.get(&time).cloned().unwrap_or_default())
        })?;
        if is_out || count.is_some() {
            *counter = NearCounter::Spent;
        }
        Ok(count)
    }

    /// The number of routes of one time, which has this portfolio's parity, or of any.
    pub fn count(&mut self, time: Option<u64>) -> Result<BigUint, Stop> {
        match time {
            Some(time) if time < self.least() || time > self.most => Ok(BigUint::ZERO),
            Some(time) if time <= self.least() + near_shortest::MOST_SLACK => {
                near_shortest::count(&self.terrain, time, self.budget)
            }
            Some(time) if !self.residues()?.allows(time) => Ok(BigUint::ZERO),
            Some(time) => match self.narrowed(time)? {
                Some(mut near) => near.count(Some(time)),
                None => Ok(self.tally(Some(time..=time))?.remove(&time).unwrap_or_default()),
            },
            None => Ok(self.tally(None)?.into_values().sum()),
        }
    }

    pub fn counts(&mut self) -> Result<ByTime, Stop> {
        self.tally(Some(self.least()..=self.most))
    }

    /// Counts the routes of each of `times`. With no times only the sum of the values means anything, and
    /// that is far cheaper.
    fn tally(&mut self, times: Option<RangeInclusive<u64>>) -> Result<ByTime, Stop> {
        let budget = self.budget;
        let mut sweep = Sweep::new(&self.terrain, times.clone());
        let only_time = times.as_ref().filter(|times| times.start() == times.end()).map(|times| *times.start());
        let (mut counter, cells) = (NearCounter::Unbuilt, self.terrain.cells(Tile::Open).count() as u64);
        for allowance in doubling(FIRST_ALLOWANCE) {
            let sweep_price = sweep.as_ref().map_or(u64::MAX, Sweep::steps);
            let share =
                if allowance == FIRST_ALLOWANCE { LEVELS_HEAD_START * cells } else { DECOMPOSITION_FACTOR * allowance };
            if let Some(time) = only_time
                && let Some(count) = self.count_near(&mut counter, time, share.min(sweep_price / 2))?
            {
                return Ok(ByTime::from([(time, count)]));
            }
            let planning = (allowance / SPECULATION_DIVISOR).min(sweep_price / SWEEP_PLANNING_DIVISOR);
            let funds =
                Funds { planning: [planning; 2], following: (DECOMPOSITION_FACTOR * allowance).min(sweep_price) };
            let decomposed = match (self.network()?, times.clone()) {
                (Some(OnNetwork { portfolio, .. }), Some(times)) => portfolio.tally(times, funds)?,
                (Some(OnNetwork { portfolio, .. }), None) => {
                    portfolio.total(funds)?.map(|all| ByTime::from([(0, all)]))
                }
                (None, _) => None,
            };
            if let Some(counted) = decomposed {
                return Ok(counted);
            }
            if let Some(sweep) = sweep.take_if(|_| sweep_price <= SWEEP_FACTOR * allowance)
                && let Some(counted) = budget.within(u64::MAX, || sweep.count(budget))?
            {
                return Ok(counted);
            }
            if let Some(counted) = budget.within(allowance / SPECULATION_DIVISOR, || self.enumerate(times.clone()))? {
                return Ok(counted);
            }
        }
        Err(Stop::Memory)
    }

    fn enumerate(&self, times: Option<RangeInclusive<u64>>) -> Result<ByTime, Stop> {
        let mut counts = BTreeMap::<u64, u64>::new();
        backtracking::each_route(&self.terrain, times.unwrap_or(0..=self.most), self.budget, |path| {
            *counts.entry(time_of(path)).or_default() += 1;
            ControlFlow::Continue(())
        })?;
        Ok(counts.into_iter().map(|(time, count)| (time, count.into())).collect())
    }
}
