//! Finds a route of an exact time, a second such route, or every time that works.
//!
//! Methods take turns in rounds, and the allowance that they share out doubles with each round.

use super::counting::NearCounter;
use super::{DoorRoutes, OnNetwork};
use crate::budget::Stop;
use crate::solve::race::FIRST_ALLOWANCE;
use crate::solve::special::lattice::improve::detours;
use crate::solve::special::lattice::search::backtracking;
use crate::solve::special::lattice::search::bitboard::Bitboard;
use crate::solve::special::lattice::terrain::{CellPath, TIME_STRIDE, time_of};
use crate::solve::special::network::{Funds, Path};

/// A bitboard search gets about what it costs to set up a decomposition of so small a maze.
const BITBOARD_STEPS: u64 = 40_000;
/// A route of this many times the shortest can reach most cells, so narrowing the maze is not tried for it.
const NARROWING_RATIO: u64 = 3;

/// Backtracking seldom wins, so it gets only the allowance divided by this.
const BACKTRACKING_DIVISOR: u64 = 4;
/// A decomposition settles every time at once, so it may cost this many allowances.
const DECOMPOSITION_FACTOR: u64 = 4;
/// Planning gets a decomposition's steps divided by this, since the plan may never be followed.
const PLANNING_DIVISOR: u64 = 8;
/// Building the network costs more than this for each cell, so a smaller allowance does not start on it.
const NETWORK_STEPS_PER_CELL: u64 = 20;
/// A decomposition this cheap gives every time sooner than finding the longest route would.
const QUICK_DECOMPOSITION_STEPS: u64 = 2_000_000;

impl DoorRoutes<'_> {
    /// A route of exactly `time`, which must have this portfolio's parity and be no less than its shortest.
    pub fn exact(&mut self, time: u64) -> Result<Option<CellPath>, Stop> {
        if time > self.most || self.times.as_ref().is_some_and(|times| times.binary_search(&time).is_err()) {
            return Ok(None);
        }
        if let Some(board) = Bitboard::new(&self.terrain)
            && let Some(found) = self.budget.within(BITBOARD_STEPS, || board.find(&self.terrain, time, self.budget))?
        {
            return Ok(found);
        }
        let grown = detours::grow(&self.terrain, &self.shortest, time, detours::REACH, self.budget)?;
        if time_of(&grown) == time {
            return Ok(Some(grown));
        } else if grown.len() > self.best.len() {
            self.best = grown;
        }
        if !self.residues()?.allows(time) {
            return Ok(None);
        } else if time < NARROWING_RATIO * self.least()
            && let Some(mut near) = self.narrowed(time)?
        {
            return near.exact(time);
        }
        self.close_gap(Some(time))?;
        if time > self.most { Ok(None) } else { self.reach_exactly(time, None) }
    }

    /// A route of the same time as `path`, but not it.
    pub fn another(&mut self, path: &CellPath) -> Result<Option<CellPath>, Stop> {
        if let Some(other) = detours::turn_a_corner(&self.terrain, path) {
            return Ok(Some(other));
        }
        let time = time_of(path);
        match self.narrowed(time)? {
            Some(mut near) => near.another(path),
            None => self.reach_exactly(time, Some(path)),
        }
    }

    /// A route of exactly `time` other than `except`, starting from that or from the best, which is no shorter.
    /// Local changes find most; a count, a decomposition or backtracking proves that there is none.
    fn reach_exactly(&mut self, time: u64, except: Option<&CellPath>) -> Result<Option<CellPath>, Stop> {
        let is_wanted = |path: &CellPath| time_of(path) == time && Some(path) != except;
        let (budget, mut path) = (self.budget, except.unwrap_or(&self.best).clone());
        let (mut allowance, mut counter) = (FIRST_ALLOWANCE, NearCounter::Unbuilt);
        loop {
            path = self.nudge(path, time)?;
            if is_wanted(&path) {
                return Ok(Some(path));
            }
            let backtrack = || backtracking::find(&self.terrain, time, except, budget);
            if let Some(found) = budget.within(allowance / BACKTRACKING_DIVISOR, backtrack)? {
                return Ok(found);
            }
            if let Some(count) = self.count_near(&mut counter, time, allowance)?
                && count <= u8::from(except.is_some()).into()
            {
                return Ok(None);
            }
            if let Some(found) = self.decompose_lengths(DECOMPOSITION_FACTOR * allowance, time, except)? {
                return Ok(found);
            }
            if let Some(OnNetwork { grid, portfolio }) = self.network()? {
                let (network, refused) = (&grid.network, except.map(|except| grid.network.path(except)));
                let is_answer = |path: &Path| network.network().length(path) == time && Some(path) != refused.as_ref();
                path = network.cell_path(&portfolio.steer(network.path(&path), time, is_answer, allowance)?);
            }
            allowance = allowance.saturating_mul(2);
        }
    }

    /// Brings a route as near to `time` as short cuts and detours can.
    fn nudge(&self, mut path: CellPath, time: u64) -> Result<CellPath, Stop> {
        // Long short cuts go first, leaving the small ones for the last few moves.
        for most_saving in [u64::MAX, 2] {
            if time_of(&path) > time {
                path = detours::shrink(&self.terrain, &path, time, most_saving, self.budget)?;
            }
        }
        if time_of(&path) < time {
            detours::grow(&self.terrain, &path, time, detours::REACH, self.budget)
        } else {
            Ok(path)
        }
    }

    /// Learns every time that works, and looks up a route of `time`. Returns `None` if that costs more than
    /// `steps`.
    fn decompose_lengths(
        &mut self,
        steps: u64,
        time: u64,
        except: Option<&CellPath>,
    ) -> Result<Option<Option<CellPath>>, Stop> {
        if steps < NETWORK_STEPS_PER_CELL * self.terrain.tiles.len() as u64 {
            return Ok(None);
        }
        let Some(OnNetwork { grid, portfolio }) = self.network()? else { return Ok(None) };
        let refused = except.map(|except| grid.network.reduced.expand(&grid.network.path(except))).map(sorted);
        let is_wanted = |edges: &[usize]| refused.as_ref().is_none_or(|refused| *refused != sorted(edges.to_vec()));
        let funds = Funds { planning: [steps / PLANNING_DIVISOR; 2], following: steps };
        let Some(found) = portfolio.decompose_lengths(Some((time, &is_wanted)), funds)? else { return Ok(None) };
        let found = found.map(|path| grid.network.cell_path(&path));
        let times = portfolio.known_lengths().unwrap_or_default().to_vec();
        self.most = times.last().copied().unwrap_or(self.most);
        self.times = Some(times);
        Ok(Some(found))
    }

    /// Every time that works, ascending.
    pub fn times(&mut self) -> Result<Vec<u64>, Stop> {
        if self.times.is_none() && self.decompose_lengths(QUICK_DECOMPOSITION_STEPS, 0, None)?.is_none() {
            self.close_gap(None)?;
        }
        // A route that can shrink or grow two moves at a time vouches for every time on the way.
        let (least, mut times) = (self.least(), Vec::new());
        let mut time = least;
        let mut sure_from = time_of(&detours::shrink(&self.terrain, &self.best, least, 2, self.budget)?);
        while self.times.is_none() && time < sure_from {
            let reached = match self.exact(time)? {
                Some(path) => time_of(&detours::grow(&self.terrain, &path, sure_from - 2, 0, self.budget)?),
                None => time - 1,
            };
            times.extend((time..=reached).step_by(TIME_STRIDE as usize));
            time = reached.max(time) + 2;
        }
        sure_from = sure_from.max(time);
        times.extend((sure_from..=self.most).step_by(TIME_STRIDE as usize));
        Ok(self.times.get_or_insert(times).clone())
    }
}

fn sorted(mut edges: Vec<usize>) -> Vec<usize> {
    edges.sort_unstable();
    edges
}
