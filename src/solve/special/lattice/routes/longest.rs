//! Closes the gap between the longest route found and the bound on all routes, from both sides in turn.

use super::{DoorRoutes, OnNetwork};
use crate::budget::{Bounds, Stop};
use crate::solve::special::lattice::count::sweep::Sweep;
use crate::solve::special::lattice::flow_bound::flow_bound;
use crate::solve::special::lattice::improve::{absorb, detours, leap};
use crate::solve::special::lattice::terrain::{CellPath, TIME_STRIDE, time_of};
use crate::solve::special::network::Goal;

/// Absorbing is random, so it is given up only when it has gained nothing this many times.
const FILL_FAILURES: usize = 2;
/// The portfolio's first turn is under a millisecond. Each later one is longer by its steps so far, over the divisor.
const FIRST_TURN: u64 = 75_000;
const GROWTH_DIVISOR: u64 = 4;
/// The network of an open maze with more cells than this takes long to build and is seldom of use.
const HUGE_CELLS: u64 = 100_000;
/// In such a maze, local methods get this many steps for each cell before the network is built.
const LOCAL_STEPS_PER_CELL: u64 = 200;
/// A sweep settles the bound for good, so it may cost this many times what the other methods have had.
const SWEEP_SHARE: u64 = 4;
/// However cheap it is, a decomposition that also gives the route is likely to come sooner than this.
const LEAST_STEPS_BEFORE_A_SWEEP: u64 = 5_000_000;
/// A sweep's price is only an estimate, so it is cut off at this many times that.
const SWEEP_OVERRUN: u64 = 4;

impl DoorRoutes<'_> {
    pub fn longest(&mut self) -> Result<CellPath, Stop> {
        self.close_gap(None)?;
        Ok(self.best.clone())
    }

    /// Keeps a route that is no shorter than the best. Accepting ties lets the search drift along a plateau.
    fn offer(&mut self, path: CellPath) {
        if path.len() >= self.best.len() {
            self.best = path;
        }
        self.budget.report(Bounds { best: time_of(&self.best), most: self.most });
    }

    fn is_settled(&self, time: Option<u64>) -> bool {
        time_of(&self.best) >= time.unwrap_or(self.most) || self.most < time.unwrap_or(0)
    }

    /// Works until there is a route of at least `time` or a proof that there is none; with no time, until the longest
    /// is known.
    pub(super) fn close_gap(&mut self, time: Option<u64>) -> Result<(), Stop> {
        if !self.is_settled(time) {
            self.offer(detours::grow(
                &self.terrain,
                &self.best,
                time.unwrap_or(u64::MAX),
                detours::REACH,
                self.budget,
            )?);
        }
        let is_roomy = self.terrain.is_roomy();
        if is_roomy && !self.is_settled(time) && !self.has_flow_bound {
            self.fill(time)?;
        }
        while !self.is_settled(time) {
            self.take_turn(time, is_roomy)?;
        }
        Ok(())
    }

    /// Tries the methods that run in about linear time, and settle most open mazes.
    fn fill(&mut self, time: Option<u64>) -> Result<(), Stop> {
        let (mut gain, mut failures) = (usize::MAX, 0);
        while !self.is_settled(time) && failures < FILL_FAILURES {
            if !self.has_flow_bound && (gain < usize::MAX || time.is_some()) {
                self.lower_most(flow_bound(&self.terrain, &self.best, self.budget)?)?;
                self.has_flow_bound = true;
                continue;
            }
            let filled = absorb::fill(&self.terrain, &self.best, &mut self.random, self.budget)?;
            let path = detours::grow(&self.terrain, &filled, u64::MAX, detours::REACH, self.budget)?;
            gain = path.len().saturating_sub(self.best.len());
            failures += usize::from(gain == 0);
            self.offer(path);
        }
        Ok(())
    }

    /// Gives a turn to the sweep or to the portfolio. Without a network, it goes to the methods that the grid would lend.
    fn take_turn(&mut self, time: Option<u64>, is_roomy: bool) -> Result<(), Stop> {
        if self.sweep_price.is_none() {
            self.sweep_price =
                Some(Sweep::new(&self.terrain, None).map_or(u64::MAX, |sweep| sweep.steps_for_longest()));
        }
        let (budget, cells, spent) = (self.budget, self.terrain.tiles.len() as u64, self.lengthening_steps);
        // A sweep gives no route, so the other methods first have a fair try.
        if let Some(price) =
            self.sweep_price.filter(|price| LEAST_STEPS_BEFORE_A_SWEEP.max(price / SWEEP_SHARE) <= spent)
        {
            return self.sweep(price);
        }
        let wants_network = !is_roomy || cells <= HUGE_CELLS || spent >= LOCAL_STEPS_PER_CELL * cells;
        let has_network = wants_network && self.network()?.is_some();
        let began = budget.spent();
        if let Some(OnNetwork { grid, portfolio }) = self.network.as_deref_mut().filter(|_| has_network) {
            portfolio.offer(&grid.network.path(&self.best));
            let outcome = portfolio.lengthen(time, FIRST_TURN + spent / GROWTH_DIVISOR);
            // What it found before a stop is still the best that is known.
            let best = portfolio.best_path(Goal::Longest).map(|path| grid.network.cell_path(path));
            self.most = self.most.min(portfolio.limit(Goal::Longest));
            self.offer(best.unwrap_or_default());
            outcome?;
        } else {
            let mut path = self.best.clone();
            absorb::wander(&self.terrain, &mut path, time.unwrap_or(self.most), &mut self.random, budget)?;
            self.offer(path);
            let path = leap::leap(&self.terrain, &self.best, is_roomy, |_| 0.0, &mut self.random, budget)?;
            self.offer(path);
        }
        self.lengthening_steps += budget.spent() - began;
        Ok(())
    }

    /// Learns the longest time, though not its route. It is tried only once.
    fn sweep(&mut self, price: u64) -> Result<(), Stop> {
        self.sweep_price = Some(u64::MAX);
        let Some(sweep) = Sweep::new(&self.terrain, None) else { return Ok(()) };
        let longer = || sweep.longest(time_of(&self.best) + TIME_STRIDE, self.budget);
        match self.budget.within(price.saturating_mul(SWEEP_OVERRUN), longer)? {
            Some(longest) => self.lower_most(longest.unwrap_or(0)),
            None => Ok(()),
        }
    }
}
