//! Closes the gap between the longest route found and the bound on all routes, from both sides in turn.

use super::scheduler::{Method, PlanTurn, Standing};
use super::{DETOUR_REACH, Portfolio};
use crate::budget::{Bounds, Stop};
use crate::solve::special::lattice::count::sweep::Sweep;
use crate::solve::special::lattice::flow_bound::flow_bound;
use crate::solve::special::lattice::grid_network::GridNetwork;
use crate::solve::special::lattice::improve::alternatives::Alternatives;
use crate::solve::special::lattice::improve::{absorb, detours};
use crate::solve::special::lattice::terrain::{CellPath, TIME_STRIDE};
use crate::solve::special::network::BranchAndCut;
use crate::solve::special::network::decomposition::tally::Heaviest;

/// Absorbing is random, so it is given up only when it has gained nothing this many times.
const FILL_FAILURES: usize = 2;
/// A turn of wandering tries this many spare cells, which repays setting up its cover.
const WANDER_TRIES: usize = 40;
/// A window's price is only an estimate, so it is cut off at this many times its steps, plus the grace below.
const WINDOW_OVERRUN: u64 = 40;
/// This covers building and planning a window, which its price leaves out.
const WINDOW_GRACE_STEPS: u64 = 10_000_000;
/// One leap in this many starts from a fresh route, to get away from the best one altogether.
const FRESH_LEAP_ODDS: u8 = 4;
/// A leap ends after this many alternatives in a row that gain nothing.
const LEAP_FAILURES: usize = 3;
/// Absorbing adds few cells, so a leap gets it only if it has come within this many tenths of the best route.
const PROMISING_TENTHS: usize = 9;
/// Mending gets the scout's steps divided by this, so that its windows grow with the programme.
const MENDING_DIVISOR: u64 = 4;
/// Mending plans several windows before it solves one, so it is cut off only at this many times its steps.
const MENDING_OVERRUN: u64 = 30;
/// A decomposition closes a branch for good, so it may cost this many times what mending does.
const CLOSING_FACTOR: u64 = 2;
/// A sweep's price is only an estimate, so it is cut off at this many times that.
const SWEEP_OVERRUN: u64 = 4;

impl Portfolio<'_> {
    pub fn longest(&mut self) -> Result<CellPath, Stop> {
        self.close_gap(None)?;
        Ok(self.best.clone())
    }

    /// Keeps a route that is no shorter than the best. Accepting ties lets the search drift along a plateau.
    fn offer(&mut self, path: CellPath) {
        if path.len() > self.best.len() {
            self.scheduler.note_gain();
        }
        if path.len() >= self.best.len() {
            self.best = path;
        }
        self.budget.report(Bounds { best: self.best.len() - 1, most: self.most });
    }

    fn is_settled(&self, time: Option<usize>) -> bool {
        self.best.len() > time.unwrap_or(self.most) || self.most < time.unwrap_or(0)
    }

    /// Works until there is a route of at least `time` or a proof that there is none; with no time, until the longest
    /// is known.
    pub(super) fn close_gap(&mut self, time: Option<usize>) -> Result<(), Stop> {
        if !self.is_settled(time) {
            self.offer(detours::grow(
                &self.terrain,
                &self.best,
                time.unwrap_or(usize::MAX),
                DETOUR_REACH,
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
    fn fill(&mut self, time: Option<usize>) -> Result<(), Stop> {
        let (mut gain, mut failures) = (usize::MAX, 0);
        while !self.is_settled(time) && failures < FILL_FAILURES {
            if !self.has_flow_bound && (gain < usize::MAX || time.is_some()) {
                self.lower_most(flow_bound(&self.terrain, &self.best, self.budget)?)?;
                self.has_flow_bound = true;
                continue;
            }
            let filled = absorb::fill(&self.terrain, &self.best, &mut self.random, self.budget)?;
            let path = detours::grow(&self.terrain, &filled, usize::MAX, DETOUR_REACH, self.budget)?;
            gain = path.len().saturating_sub(self.best.len());
            failures += usize::from(gain == 0);
            self.offer(path);
        }
        Ok(())
    }

    /// Gives a little work to whichever method the scheduler names.
    fn take_turn(&mut self, time: Option<usize>, is_roomy: bool) -> Result<(), Stop> {
        if self.sweep_price.is_none() {
            self.sweep_price =
                Some(Sweep::new(&self.terrain, None).map_or(u64::MAX, |sweep| sweep.steps_for_longest()));
        }
        if let Some(price) = self.sweep_price.filter(|&price| self.scheduler.wants_sweep(price)) {
            return self.sweep(price);
        }
        let has_network =
            self.scheduler.wants_network(self.terrain.tiles.len() as u64, is_roomy) && self.planned()?.is_some();
        if let Some(planned) = self.planned.as_ref().filter(|_| has_network) {
            match self.scheduler.plan_turn(planned.price(), planned.effort(), planned.is_worth_refining()) {
                PlanTurn::Follow => return self.decompose(),
                PlanTurn::Refine => return self.refine_plan(),
                PlanTurn::Wait => {}
            }
        }
        let can_branch = has_network && !self.is_too_big_to_branch;
        let standing = Standing { best: self.best.len() - 1, most: self.most, is_roomy, can_branch };
        let (method, budget, began) = (self.scheduler.next_method(standing), self.budget, self.budget.spent());
        match method {
            Method::BranchAndCut => {
                if budget.within(u64::MAX, || self.branch(time))?.is_none() {
                    (self.branch_and_cut, self.is_too_big_to_branch) = (None, true);
                }
            }
            Method::Leap => self.leap(is_roomy)?,
            Method::Wander => self.wander(time.unwrap_or(self.most))?,
            Method::Window => self.window()?,
        }
        self.scheduler.charge(method, budget.spent() - began);
        Ok(())
    }

    fn wander(&mut self, time: usize) -> Result<(), Stop> {
        let mut path = self.best.clone();
        absorb::wander(&self.terrain, &mut path, time, WANDER_TRIES, &mut self.random, self.budget)?;
        self.offer(path);
        Ok(())
    }

    /// Learns the longest time, though not its route. It is tried only once.
    fn sweep(&mut self, price: u64) -> Result<(), Stop> {
        self.sweep_price = Some(u64::MAX);
        let Some(sweep) = Sweep::new(&self.terrain, None) else { return Ok(()) };
        let longer = || sweep.longest(self.best.len() + 1, self.budget);
        match self.budget.within(price.saturating_mul(SWEEP_OVERRUN), longer)? {
            Some(longest) => self.lower_most(longest.unwrap_or(0)),
            None => Ok(()),
        }
    }

    fn decompose(&mut self) -> Result<(), Stop> {
        let Some(planned) = &mut self.planned else { return Ok(()) };
        let longest = planned.decompose((), |tables, grid_network| {
            tables.total().map(|&Heaviest(length)| Ok(grid_network.path(&tables.route(length)?, &[]))).transpose()
        })?;
        if let Some(path) = longest.flatten() {
            self.most = path.len() - 1;
            self.offer(path);
        }
        Ok(())
    }

    fn window(&mut self) -> Result<(), Stop> {
        let (terrain, budget) = (&self.terrain, self.budget);
        let steps = self.scheduler.window_steps(self.best.len() as u64);
        let lengthen = || self.windows.lengthen(terrain, &self.best, steps, &mut self.random, budget);
        match budget.within(WINDOW_OVERRUN * steps + WINDOW_GRACE_STEPS, lengthen)?.flatten() {
            Some(path) if path.len() > self.best.len() => {
                self.offer(detours::grow(terrain, &path, usize::MAX, DETOUR_REACH, budget)?)
            }
            path => self.offer(path.unwrap_or_default()),
        }
        Ok(())
    }

    /// Tries a different way through the maze altogether, which no window could find, and fills it out.
    fn leap(&mut self, is_roomy: bool) -> Result<(), Stop> {
        let (terrain, budget) = (&self.terrain, self.budget);
        let mut path = if self.random.u8(..FRESH_LEAP_ODDS) == 0 {
            self.windows.sketch(terrain, &mut self.random, budget)?
        } else {
            self.best.clone()
        };
        let mut failures = 0;
        while failures < LEAP_FAILURES {
            let alternatives = Alternatives::of(terrain, &path, budget)?;
            let departures: Vec<_> = alternatives
                .all
                .iter()
                .copied()
                .filter(|&alternative| alternatives.uses_free_cells(alternative))
                .collect();
            let Some(&alternative) = self.random.choice(&departures) else { break };
            let departed = alternatives.path(alternative);
            drop(alternatives);
            match detours::grow(terrain, &departed, usize::MAX, DETOUR_REACH, budget)? {
                longer if longer.len() > path.len() => (path, failures) = (longer, 0),
                _ => failures += 1,
            }
        }
        if is_roomy && path != self.best && 10 * path.len() > PROMISING_TENTHS * self.best.len() {
            let filled = absorb::fill(terrain, &path, &mut self.random, budget)?;
            self.offer(filled);
        }
        self.offer(path);
        Ok(())
    }

    /// Takes a turn of branch and cut. When cuts stop helping, it tries to mend the best route where the programme
    /// disagrees with it, and branches only if that gains nothing.
    fn branch(&mut self, time: Option<usize>) -> Result<(), Stop> {
        let mut longer = self.best.len() + 1;
        while longer < self.most && !self.keeps_rhythm(longer)? {
            longer += TIME_STRIDE;
        }
        let (Some(planned), terrain, budget) = (&self.planned, &self.terrain, self.budget) else { return Ok(()) };
        let (grid_network, network, time) = (planned.source(), planned.source().network(), time.unwrap_or(longer));
        self.branch_and_cut.take_if(|search| !search.suits(time));
        let search = match &mut self.branch_and_cut {
            Some(search) => search,
            none => none.insert(Box::new(BranchAndCut::new(network, GridNetwork::UNIT, budget)?)),
        };
        search.declare()?;
        terrain.check_room(budget)?;
        let mut found = None;
        if search.tighten(network, time, budget)? {
            let began = budget.spent();
            self.windows.follow(
                terrain,
                grid_network,
                search.scout(network, &grid_network.edges_on(terrain, &self.best), &mut self.random, budget)?,
            );
            let steps = (budget.spent() - began) / MENDING_DIVISOR;
            found = budget
                .within(MENDING_OVERRUN * steps, || {
                    self.windows.mend(terrain, &self.best, steps, &mut self.random, budget)
                })?
                .flatten();
            if found.as_ref().is_none_or(|found| found.len() <= self.best.len()) {
                let longest = search
                    .split(network, CLOSING_FACTOR * steps, &mut self.random, budget)?
                    .map(|edges| grid_network.path(&edges, &[]));
                found = found.into_iter().chain(longest).max_by_key(Vec::len);
            }
        } else if let Some(values) = search.values() {
            self.windows.follow(terrain, grid_network, values);
        }
        let bound = search.bound();
        self.offer(found.unwrap_or_default());
        self.lower_most(bound)
    }
}
