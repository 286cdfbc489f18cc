//! Closes the gap between the best route found and the bound on all routes, for the longest or for the shortest.

use super::{Funds, Portfolio, Surcharge, trace};
use crate::budget::Stop;
use crate::solve::special::network::decomposition::tally::Extreme;
use crate::solve::special::network::improve::windows::{self, WindowJob};
use crate::solve::special::network::improve::{detours, herding, insertion};
use crate::solve::special::network::question::{Edges, Settled, Wanted};
use crate::solve::special::network::{BranchAndCut, Ears, Goal, Path};

/// Branch and cut alone can lower the bound, so it gets this many steps for each that windows get.
const BRANCHING_SHARE: u64 = 3;
/// A specialist's leaps and wandering take more of the steps, so beside one it gets this many.
const BRANCHING_SHARE_BESIDE_SPECIALIST: u64 = 4;
/// One round of it costs about this much for each edge, so local search has that long to itself first.
const BRANCHING_STEPS_PER_EDGE: u64 = 1000;
/// Leaps help only while the way through the maze is wrong, so they get the windows' steps divided by this.
const LEAP_DIVISOR: u64 = 3;
/// Wandering helps only in open ground, so it gets the windows' steps divided by this.
const WANDERING_DIVISOR: u64 = 3;
/// A specialist's leaps get as much as windows while the route is a thirtieth or more short of the bound. Nearer than
/// that, the way through the maze is probably right, and their share falls in proportion.
const LEAP_SHORTFALL_FACTOR: f64 = 30.0;
/// A window gets at least this many steps, since a smaller one holds few routes.
const LEAST_WINDOW_STEPS: u64 = 30_000;
/// A window walks the whole route, so it gets this much more for each edge of it, lest that cost dominate.
const WINDOW_STEPS_PER_EDGE: u64 = 8;
/// Windows widen while they gain nothing, but slowly enough that at least this many are tried at about each size.
const WINDOWS_PER_SIZE: u64 = 20;
/// A long route has more places to try, so one more window is tried for every so many of its edges.
const EDGES_PER_WINDOW: u64 = 8;
/// Mending gets the scout's steps divided by this, so that its windows grow with the programme.
const MENDING_DIVISOR: u64 = 4;
/// Where mending fails, herding gets this many times its steps.
const HERDING_FACTOR: u64 = 3;
/// A decomposition closes a branch for good, so it may cost this many times what mending does.
const CLOSING_FACTOR: u64 = 2;
/// Every route scores at least this much.
const ANY_SCORE: u64 = 1;

/// The scores that a climb cares about.
#[derive(Clone, Copy)]
pub(super) struct Objective {
    pub goal: Goal,
    /// Routes that score less do not matter.
    pub needed: u64,
    /// A route that scores this much ends the climb.
    pub enough: u64,
}

impl Objective {
    pub fn best(goal: Goal) -> Self {
        Self { goal, needed: 0, enough: u64::MAX }
    }
}

/// The steps that a window on `path` may cost, after so many that gained nothing.
pub(super) fn window_steps(path: &Path, fruitless: u64) -> u64 {
    let edges = path.len() as u64;
    LEAST_WINDOW_STEPS + WINDOW_STEPS_PER_EDGE * edges + fruitless / (WINDOWS_PER_SIZE + edges / EDGES_PER_WINDOW)
}

impl Portfolio<'_> {
    pub fn any(&mut self, allowance: u64) -> Settled<Option<Edges>> {
        let is_settled = self.climb(Objective { enough: ANY_SCORE, ..Objective::best(Goal::Shortest) }, allowance)?;
        Ok(is_settled.then(|| self.best_so_far(Goal::Shortest)))
    }

    /// The best route for `goal`. If none is as good as the length `needed`, it may give any route or none.
    pub fn best(&mut self, goal: Goal, needed: Option<u64>, allowance: u64) -> Settled<Option<Edges>> {
        let needed = needed.map_or(0, |length| self.score(goal, length));
        Ok(self.climb(Objective { needed, ..Objective::best(goal) }, allowance)?.then(|| self.best_so_far(goal)))
    }

    /// Works for about `allowance` towards a route of at least `length` or, with none, towards the longest.
    pub fn lengthen(&mut self, length: Option<u64>, allowance: u64) -> Result<(), Stop> {
        let aim = Objective { goal: Goal::Longest, needed: length.unwrap_or(0), enough: length.unwrap_or(u64::MAX) };
        self.climb(aim, allowance).map(drop)
    }

    pub(super) fn best_score(&self, goal: Goal) -> Option<u64> {
        self.record(goal).best.as_ref().map(|&(score, _)| score)
    }

    /// The least score that would be news.
    fn target(&self, Objective { goal, needed, .. }: Objective) -> u64 {
        let worst = self.score(goal, self.limit(goal.opposite())).max(ANY_SCORE);
        let mut target = needed.max(self.best_score(goal).map_or(worst, |best| best + self.period));
        while target < self.record(goal).bound && !self.suits_specialist(goal, target) {
            target += 1;
        }
        target
    }

    fn is_settled(&self, aim: Objective) -> bool {
        self.best_score(aim.goal).is_some_and(|best| best >= aim.enough)
            || self.record(aim.goal).bound < self.target(aim)
    }

    /// Returns whether a route scores enough, or else none is both better than the best and as good as is needed.
    pub(super) fn climb(&mut self, aim: Objective, allowance: u64) -> Result<bool, Stop> {
        self.record_mut(aim.goal).is_sought = true;
        if !self.is_settled(aim) {
            self.decompose_best(aim.goal, &|_| true, allowance)?;
        }
        if let Some((_, best)) =
            self.longest.best.as_ref().filter(|_| aim.goal == Goal::Longest && !self.is_settled(aim))
        {
            self.offer(&detours::grow(&self.reduced.network, best, u64::MAX, self.budget)?);
        }
        // Where any route will do, the bound is of no use.
        if aim.goal == Goal::Shortest && aim.enough > ANY_SCORE && self.may_narrow && !self.is_settled(aim) {
            self.deepen(allowance)?;
        }
        let end = self.budget.spent().saturating_add(allowance);
        while !self.is_settled(aim) && self.budget.spent() < end {
            self.take_turn(aim)?;
        }
        Ok(self.is_settled(aim))
    }

    /// Settles the goal by decomposition, and gives a wanted route among the best.
    pub(super) fn decompose_best(
        &mut self,
        goal: Goal,
        is_wanted: Wanted<'_>,
        allowance: u64,
    ) -> Settled<Option<Path>> {
        // Following a plan may cost as much again as finding it did, which at most doubles the cost of the question.
        let (reduced, Funds { planning: [planning, _], following }) = (self.reduced.clone(), Funds::of(allowance));
        let effort = self.planned.as_ref().map_or(0, |planned| planned.effort());
        let funds = Funds { planning: [planning, following], following: following.saturating_add(effort) };
        let found = match goal {
            Goal::Longest => self.decompose((), Surcharge::NONE, funds, |tables| {
                tables.total().map(|&Extreme::<true>(it)| Ok((it, trace(tables, it, &reduced, is_wanted)?))).transpose()
            })?,
            Goal::Shortest => self.decompose((), Surcharge::NONE, funds, |tables| {
                tables
                    .total()
                    .map(|&Extreme::<false>(it)| Ok((it, trace(tables, it, &reduced, is_wanted)?)))
                    .transpose()
            })?,
        };
        Ok(found.map(|best| {
            self.lower_bound(goal, best.as_ref().map_or(0, |&(length, _)| self.score(goal, length)));
            best.and_then(|(_, path)| path).inspect(|path| self.offer(path))
        }))
    }

    /// Gives a little work to the first method that is behind its share. A turn counts for one step more than it took,
    /// so that a method with nothing to do still gives way.
    fn take_turn(&mut self, aim: Objective) -> Result<(), Stop> {
        let (goal, budget, record) = (aim.goal, self.budget, self.record(aim.goal));
        let began = budget.spent();
        budget.spend(1)?;
        // Until there is a route to open windows on, leaps set the pace.
        let pace = if record.best.is_some() { record.window_steps } else { record.leap_steps };
        if !record.is_too_big_to_branch && self.is_branching_behind(record.branching_steps, pace) {
            let has_room = budget.within(u64::MAX, || self.branch(aim))?.is_some();
            let record = self.record_mut(goal);
            record.is_too_big_to_branch = !has_room;
            record.branch_and_cut.take_if(|_| !has_room);
            record.branching_steps += budget.spent() - began;
        } else if record.best.is_none() || (record.leap_steps as f64) < self.leap_share() * pace as f64 {
            self.leap(goal)?;
            self.record_mut(goal).leap_steps += budget.spent() - began;
        } else if let (Some(grid), Some((_, best))) = (&self.specialist, &self.longest.best)
            && grid.can_wander()
            && WANDERING_DIVISOR * record.wandering_steps < pace
        {
            let wandered = grid.wander(best, aim.enough.min(self.longest.bound), &mut self.random)?;
            self.offer(&wandered);
            self.record_mut(goal).wandering_steps += budget.spent() - began;
        } else {
            self.window(goal)?;
            self.record_mut(goal).window_steps += budget.spent() - began;
        }
        Ok(())
    }

    /// Whether branch and cut has `spent` less than its share. Beside a specialist it makes up for its late start, or
    /// else a proof that a time is too long for a plain maze would take a fifth more steps.
    fn is_branching_behind(&self, spent: u64, pace: u64) -> bool {
        let delay = BRANCHING_STEPS_PER_EDGE * self.reduced.network.edges.len() as u64;
        match self.specialist {
            Some(_) => spent.max(delay) < BRANCHING_SHARE_BESIDE_SPECIALIST * pace,
            None => spent + delay < BRANCHING_SHARE * pace,
        }
    }

    /// The steps that leaps get for each that windows get.
    fn leap_share(&self) -> f64 {
        let (best, most) = (self.best_score(Goal::Longest).unwrap_or(0) as f64, self.longest.bound as f64);
        match self.specialist {
            Some(_) => (LEAP_SHORTFALL_FACTOR * (most - best) / most).min(1.0),
            None => 1.0 / LEAP_DIVISOR as f64,
        }
    }

    fn window(&mut self, goal: Goal) -> Result<(), Stop> {
        let record = if goal == Goal::Longest { &self.longest } else { &self.shortest };
        let Some((best, path)) = &record.best else { return Ok(()) };
        let steps = window_steps(path, record.window_steps - record.window_steps_at_last_gain);
        let (network, budget) = (&self.reduced.network, self.budget);
        let specialist = self.specialist.as_deref();
        let job = WindowJob { network, path, guide: &record.guide, specialist, steps, budget };
        let Some(mut path) = self.windows.improve(job, goal, &mut self.random)? else { return Ok(()) };
        if goal == Goal::Longest && network.length(&path) > *best {
            path = detours::grow(network, &path, u64::MAX, budget)?;
        }
        self.offer(&path);
        Ok(())
    }

    /// Tries a different way through the network altogether, which no window could find.
    fn leap(&mut self, goal: Goal) -> Result<(), Stop> {
        let (network, budget) = (&self.reduced.network, self.budget);
        let found = match (goal, &self.longest.best, &self.specialist) {
            (Goal::Longest, Some((_, best)), Some(grid)) => {
                Some(grid.leap(best, &self.longest.guide, &mut self.random)?)
            }
            (Goal::Longest, Some((_, best)), None) => {
                let ears = Ears::of(network, best, budget)?;
                let departed = self.random.choice(ears.harmless()).map(|ear| ears.path(ear));
                departed.map(|path| detours::grow(network, &path, u64::MAX, budget)).transpose()?
            }
            _ => insertion::build(network, &self.shortest.guide, &mut self.random, budget)?,
        };
        found.iter().for_each(|path| self.offer(path));
        Ok(())
    }

    /// Takes a turn of branch and cut. When cuts stop helping, it tries to mend the best route where the programme
    /// disagrees with it, and branches only if that gains nothing.
    pub(super) fn branch(&mut self, aim: Objective) -> Result<(), Stop> {
        let (goal, target, ceiling) = (aim.goal, self.target(aim), self.ceiling);
        let (network, budget, random) = (&self.reduced.network, self.budget, &mut self.random);
        let record = if goal == Goal::Longest { &mut self.longest } else { &mut self.shortest };
        record.branch_and_cut.take_if(|search| !search.suits(target));
        let search = match &mut record.branch_and_cut {
            Some(search) => search,
            none => none.insert(BranchAndCut::new(goal, network, self.unit, budget)?),
        };
        search.declare()?;
        let specialist = self.specialist.as_deref();
        specialist.map_or(Ok(()), |specialist| specialist.check_room())?;
        let (mut found, began) = (Vec::new(), budget.spent());
        let is_tight = search.tighten(network, target, budget)?;
        record.guide = search.values().unwrap_or_default().to_vec();
        if is_tight {
            let mut steps = budget.spent() - began;
            if let Some((_, path)) = &record.best {
                record.guide = search.scout(network, &network.marks(path), random, budget)?.to_vec();
                steps = (budget.spent() - began) / MENDING_DIVISOR;
                let job = WindowJob { network, path, guide: &record.guide, specialist, steps, budget };
                found.extend(windows::mend(job, goal, random)?);
                if goal == Goal::Longest && found.iter().all(|it| network.length(it) <= network.length(path)) {
                    let job = WindowJob { steps: HERDING_FACTOR * steps, ..job };
                    found.push(herding::herd(job, self.unit.max(1), &mut self.herding_windows, random)?);
                }
            }
            let best = record.best.as_ref().map_or(0, |&(best, _)| best);
            if found.iter().all(|path| goal.score(network.length(path), ceiling) <= best) {
                let closed = search.split(network, CLOSING_FACTOR * steps, random, budget)?;
                found.extend(closed.map(|edges| network.in_order(&edges)));
            }
        }
        // The bound leaves out the routes that closed a branch, so they are recorded before anything can stop.
        let bound = search.bound();
        found.iter().for_each(|path| self.offer(path));
        self.lower_bound(goal, bound.max(self.best_score(goal).unwrap_or(0)));
        Ok(())
    }
}
