//! Finds a route of an exact length, a second route, or the lengths that routes have.

use super::extremes::{Objective, window_steps};
use super::{Funds, Portfolio, Surcharge, trace};
use crate::budget::Stop;
use crate::solve::special::network::decomposition::tally::{Exists, Lengths};
use crate::solve::special::network::improve::detours;
use crate::solve::special::network::improve::windows::WindowJob;
use crate::solve::special::network::question::{Edges, Settled, Wanted};
use crate::solve::special::network::{Goal, Path};

/// Adding two sets of lengths shifts one by each member of the other, 64 bits at a time, and even at the top of the
/// plan each spans only about a quarter of the range. So the cost is the range squared, over this.
const RANGE_DIVISOR: u64 = 64 * 4 * 4;

impl Portfolio<'_> {
    pub fn exact(&mut self, length: u64, is_wanted: Wanted<'_>, allowance: u64) -> Settled<Option<Edges>> {
        let found = self.find(length, is_wanted, allowance)?;
        Ok(found.map(|path| {
            let edges = path.as_ref().map(|path| self.reduced.expand(path));
            path.into_iter().for_each(|path| self.aim_from(path));
            edges
        }))
    }

    fn aim_from(&mut self, path: Path) {
        self.offer(&path);
        self.aimed = Some(path);
    }

    /// Local changes find most routes. The bounds or a decomposition prove that there is none.
    fn find(&mut self, length: u64, is_wanted: Wanted<'_>, allowance: u64) -> Settled<Option<Path>> {
        let (reduced, budget) = (self.reduced.clone(), self.budget);
        let network = &reduced.network;
        let is_answer = |path: &Path| network.length(path) == length && is_wanted(&reduced.expand(path));
        if !self.may_have(length) {
            return Ok(Some(None));
        }
        let below = self.known().filter(|path| network.length(path) <= length).max_by_key(|path| network.length(path));
        let grown = below.map(|path| detours::grow(network, path, length, budget)).transpose()?;
        if let Some(path) = self.known().chain(&grown).find(|path| is_answer(path)) {
            return Ok(Some(Some(path.clone())));
        }
        grown.iter().for_each(|path| self.offer(path));
        let is_wanted_near = |edges: &[usize]| is_wanted(&reduced.expand(edges));
        if let Some(outcome) =
            self.ask_near(length, allowance, |near| near.exact(length, &is_wanted_near, allowance))?
        {
            return Ok(outcome.map(|found| found.map(|edges| network.in_order(&edges))));
        }
        for goal in [Goal::Longest, Goal::Shortest] {
            let score = self.score(goal, length);
            if !self.climb(Objective { goal, needed: score, enough: score }, allowance)? {
                return Ok(None);
            } else if !self.may_have(length) {
                return Ok(Some(None));
            }
            // The tables of the best routes are smaller than those of every length, and suit any weights.
            if self.record(goal).bound == score
                && let Some(found) = self.decompose_best(goal, is_wanted, allowance)?
            {
                return Ok(Some(found));
            }
        }
        if let Some(found) = self.decompose_lengths(Some((length, is_wanted)), Funds::of(allowance))? {
            return Ok(Some(found));
        }
        // A route that is stuck stays stuck, so now and then the search starts again from another.
        let mut random = self.random.fork();
        let starts: Vec<&Path> = self.known().chain(&grown).collect();
        let nearest = starts.iter().min_by_key(|path| network.length(path).abs_diff(length));
        let start = if random.bool() { nearest } else { random.choice(&starts) };
        let Some(start) = start.map(|&path| path.clone()) else { return Ok(None) };
        let path = self.steer(start, length, is_answer, allowance)?;
        if is_answer(&path) {
            return Ok(Some(Some(path)));
        }
        self.aim_from(path);
        Ok(None)
    }

    /// Changes a route by detours and windows until it is an answer of `length`, or the allowance is spent.
    pub fn steer(
        &mut self,
        mut path: Path,
        length: u64,
        is_answer: impl Fn(&Path) -> bool,
        allowance: u64,
    ) -> Result<Path, Stop> {
        let (reduced, budget, began) = (self.reduced.clone(), self.budget, self.budget.spent());
        let network = &reduced.network;
        while let spent = budget.spent() - began
            && spent < allowance
            && !is_answer(&path)
        {
            let job = WindowJob {
                network,
                path: &path,
                guide: &[],
                specialist: self.specialist.as_deref(),
                steps: window_steps(&path, spent),
                budget,
            };
            if let Some(nearer) = self.windows.aim(job, length, &mut self.random)? {
                path = detours::grow(network, &nearer, length, budget)?;
            }
        }
        Ok(path)
    }

    /// Every length that a route has, if those are known.
    pub fn known_lengths(&self) -> Option<&[u64]> {
        self.lengths.as_deref()
    }

    /// Learns every length by decomposition, and gives a wanted route of the one that is sought.
    pub fn decompose_lengths(&mut self, sought: Option<(u64, Wanted<'_>)>, funds: Funds) -> Settled<Option<Path>> {
        match self.reduced.network.has_stride(2) {
            true => self.tabulate::<2>(sought, funds),
            false => self.tabulate::<1>(sought, funds),
        }
    }

    fn tabulate<const STRIDE: usize>(
        &mut self,
        sought: Option<(u64, Wanted<'_>)>,
        funds: Funds,
    ) -> Settled<Option<Path>> {
        let (reduced, budget) = (self.reduced.clone(), self.budget);
        let range = self.limit(Goal::Longest).saturating_sub(self.limit(Goal::Shortest)) / STRIDE as u64;
        let surcharge = Surcharge { factor: 1, steps: range.saturating_mul(range) / RANGE_DIVISOR };
        let tabulated = self.decompose::<Lengths<STRIDE>, _>((), surcharge, funds, |tables| {
            budget.spend(range as usize)?;
            let lengths = Vec::from_iter(tables.total().into_iter().flat_map(Lengths::iter));
            let found = match sought.filter(|(length, _)| lengths.binary_search(length).is_ok()) {
                Some((length, is_wanted)) => trace(tables, length, &reduced, is_wanted)?,
                None => None,
            };
            Ok((lengths, found))
        })?;
        Ok(tabulated.map(|(lengths, found)| {
            self.lower_bound(Goal::Longest, lengths.last().copied().unwrap_or(0));
            self.lower_bound(Goal::Shortest, lengths.first().map_or(0, |&least| self.score(Goal::Shortest, least)));
            self.lengths = Some(lengths);
            found
        }))
    }

    /// A wanted route of any length.
    pub fn rival(&mut self, is_wanted: Wanted<'_>, allowance: u64) -> Settled<Option<Edges>> {
        let reduced = self.reduced.clone();
        let decomposed = self.decompose::<Exists, _>((), Surcharge::NONE, Funds::of(allowance), |tables| {
            tables.total().map_or(Ok(None), |_| trace(tables, 0, &reduced, is_wanted))
        })?;
        if let Some(found) = decomposed {
            return Ok(Some(found.map(|path| reduced.expand(&path))));
        }
        for goal in [Goal::Longest, Goal::Shortest] {
            let enough = self.best_score(goal).unwrap_or(0) + 1;
            self.climb(Objective { goal, needed: 0, enough }, allowance)?;
            if let Some(edges) = self.known().map(|path| reduced.expand(path)).find(|edges| is_wanted(edges)) {
                return Ok(Some(Some(edges)));
            }
        }
        let most = self.limit(Goal::Longest);
        if most <= self.limit(Goal::Shortest) { self.exact(most, is_wanted, allowance) } else { Ok(None) }
    }

    /// Whether a route has this length.
    pub(super) fn has(&mut self, length: u64, allowance: u64) -> Settled<bool> {
        self.budget.spend(20)?;
        if !self.verdicts.contains_key(&length) {
            let Some(found) = self.exact(length, &|_| true, allowance)? else { return Ok(None) };
            self.verdicts.insert(length, found.is_some());
        }
        Ok(self.verdicts.get(&length).copied())
    }

    /// Every length that a route has, ascending. Without a decomposition, each is solved by itself.
    pub fn lengths(&mut self, allowance: u64) -> Settled<Vec<u64>> {
        if self.lengths.is_none() && self.decompose_lengths(None, Funds::of(allowance))?.is_none() {
            for goal in [Goal::Longest, Goal::Shortest] {
                if !self.climb(Objective::best(goal), allowance)? {
                    return Ok(None);
                }
            }
            let (end, mut lengths) = (self.budget.spent().saturating_add(allowance), Vec::new());
            for length in (self.limit(Goal::Shortest)..=self.limit(Goal::Longest)).step_by(self.period as usize) {
                match self.has(length, allowance)? {
                    Some(has) if self.budget.spent() < end && self.lengths.is_none() => {
                        lengths.extend(has.then_some(length))
                    }
                    _ => return Ok(self.lengths.clone()),
                }
            }
            self.lengths = Some(lengths);
        }
        Ok(self.lengths.clone())
    }

    /// The best length for `goal` that is no better than `limit`.
    pub fn best_up_to(&mut self, goal: Goal, limit: u64, allowance: u64) -> Settled<Option<u64>> {
        let mut score = self.round_down(goal, self.score(goal, limit).min(self.record(goal).bound));
        if self.lengths.is_none() && !self.climb(Objective { goal, needed: 0, enough: score }, allowance)? {
            return Ok(None);
        }
        score = score.min(self.record(goal).bound);
        let end = self.budget.spent().saturating_add(allowance);
        while self.lengths.is_none() {
            let length = self.score(goal, score);
            if score == 0 || self.score(goal.opposite(), length) > self.record(goal.opposite()).bound {
                return Ok(Some(None));
            }
            match self.has(length, allowance)? {
                Some(true) => return Ok(Some(Some(length))),
                Some(false) if self.budget.spent() < end => score = score.saturating_sub(self.period),
                _ if self.decompose_lengths(None, Funds::of(allowance))?.is_none() => return Ok(None),
                _ => {}
            }
        }
        let within = self.lengths.iter().flatten().copied().filter(|&length| self.score(goal, length) <= score);
        Ok(Some(within.max_by_key(|&length| self.score(goal, length))))
    }
}
