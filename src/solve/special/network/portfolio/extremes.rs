//! Closes the gap between the best route found and the bound on all routes, for the longest or for the shortest.

use super::{Portfolio, Surcharge, trace};
use crate::budget::Stop;
use crate::solve::special::network::decomposition::tally::{Heaviest, Lightest};
use crate::solve::special::network::improve::windows::{self, WindowJob};
use crate::solve::special::network::improve::{detours, insertion};
use crate::solve::special::network::question::{Edges, Settled, Wanted};
use crate::solve::special::network::{BranchAndCut, Ears, Goal, Path};

/// Branch and cut alone can lower the bound, so it gets this many steps for each that windows get.
const BRANCHING_SHARE: u64 = 3;
/// One round of it costs about this much for each edge, so local search has that long to itself first.
const BRANCHING_STEPS_PER_EDGE: u64 = 1000;
/// Leaps help only while the way through the maze is wrong, so they get the windows' steps divided by this.
const LEAP_DIVISOR: u64 = 3;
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
/// A decomposition closes a branch for good, so it may cost this many times what mending does.
const CLOSING_FACTOR: u64 = 2;
/// Every route scores at least this much.
const ANY_SCORE: usize = 1;

/// The scores that a climb cares about.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub goal: Goal,
    /// Routes that score less do not matter.
    pub needed: usize,
    /// A route that scores this much ends the climb.
    pub enough: usize,
}

impl Aim {
    pub fn best(goal: Goal) -> Self {
        Self { goal, needed: 0, enough: usize::MAX }
    }
}

/// The steps that a window on `path` may cost, after so many that gained nothing.
pub(super) fn window_steps(path: &Path, fruitless: u64) -> u64 {
    let edges = path.len() as u64;
    LEAST_WINDOW_STEPS + WINDOW_STEPS_PER_EDGE * edges + fruitless / (WINDOWS_PER_SIZE + edges / EDGES_PER_WINDOW)
}

impl Portfolio<'_> {
    pub fn any(&mut self, allowance: u64) -> Settled<Option<Edges>> {
        let is_settled = self.climb(Aim { enough: ANY_SCORE, ..Aim::best(Goal::Shortest) }, allowance)?;
        Ok(is_settled.then(|| self.best_so_far(Goal::Shortest)))
    }

    /// The best route for `goal`. If none is as good as the length `needed`, it may give any route or none.
    pub fn best(&mut self, goal: Goal, needed: Option<usize>, allowance: u64) -> Settled<Option<Edges>> {
        let needed = needed.map_or(0, |length| self.score(goal, length));
        Ok(self.climb(Aim { needed, ..Aim::best(goal) }, allowance)?.then(|| self.best_so_far(goal)))
    }

    pub(super) fn best_score(&self, goal: Goal) -> Option<usize> {
        self.summit(goal).best.as_ref().map(|&(score, _)| score)
    }

    /// The least score that would be news.
    fn target(&self, Aim { goal, needed, .. }: Aim) -> usize {
        let worst = self.score(goal, self.limit(goal.opposite())).max(ANY_SCORE);
        needed.max(self.best_score(goal).map_or(worst, |best| best + self.period))
    }

    fn is_settled(&self, aim: Aim) -> bool {
        self.best_score(aim.goal).is_some_and(|best| best >= aim.enough)
            || self.summit(aim.goal).bound < self.target(aim)
    }

    /// Returns whether a route scores enough, or else none is both better than the best and as good as is needed.
    pub(super) fn climb(&mut self, aim: Aim, allowance: u64) -> Result<bool, Stop> {
        self.summit_mut(aim.goal).is_sought = true;
        if !self.is_settled(aim) {
            self.decompose_best(aim.goal, &|_| true, allowance)?;
        }
        if let Some((_, best)) =
            self.longest.best.as_ref().filter(|_| aim.goal == Goal::Longest && !self.is_settled(aim))
        {
            self.offer(&detours::grow(&self.reduced.network, best, usize::MAX, self.budget)?);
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
        let reduced = self.reduced.clone();
        let found = match goal {
            Goal::Longest => self.decompose((), Surcharge::NONE, allowance, |tables| {
                tables.total().map(|&Heaviest(it)| Ok((it, trace(tables, it, &reduced, is_wanted)?))).transpose()
            })?,
            Goal::Shortest => self.decompose((), Surcharge::NONE, allowance, |tables| {
                tables.total().map(|&Lightest(it)| Ok((it, trace(tables, it, &reduced, is_wanted)?))).transpose()
            })?,
        };
        Ok(found.map(|best| {
            self.lower_bound(goal, best.as_ref().map_or(0, |&(length, _)| self.score(goal, length as usize)));
            best.and_then(|(_, path)| path).inspect(|path| self.offer(path))
        }))
    }

    /// Gives a little work to the first method that is behind its share. A turn counts for one step more than it took,
    /// so that a method with nothing to do still gives way.
    fn take_turn(&mut self, aim: Aim) -> Result<(), Stop> {
        let (goal, budget, summit) = (aim.goal, self.budget, self.summit(aim.goal));
        let (began, edges) = (budget.spent(), self.reduced.network.edges.len() as u64);
        budget.spend(1)?;
        // Until there is a route to open windows on, leaps set the pace.
        let pace = if summit.best.is_some() { summit.window_steps } else { summit.leap_steps };
        if !summit.is_too_big_to_branch
            && summit.branching_steps + BRANCHING_STEPS_PER_EDGE * edges < BRANCHING_SHARE * pace
        {
            let has_room = budget.within(u64::MAX, || self.branch(aim))?.is_some();
            let summit = self.summit_mut(goal);
            summit.is_too_big_to_branch = !has_room;
            summit.branch_and_cut.take_if(|_| !has_room);
            summit.branching_steps += budget.spent() - began;
        } else if summit.best.is_none() || LEAP_DIVISOR * summit.leap_steps < pace {
            self.leap(goal)?;
            self.summit_mut(goal).leap_steps += budget.spent() - began;
        } else {
            self.window(goal)?;
            self.summit_mut(goal).window_steps += budget.spent() - began;
        }
        Ok(())
    }

    fn window(&mut self, goal: Goal) -> Result<(), Stop> {
        let summit = if goal == Goal::Longest { &self.longest } else { &self.shortest };
        let Some((best, path)) = &summit.best else { return Ok(()) };
        let steps = window_steps(path, summit.window_steps - summit.window_steps_at_last_gain);
        let (network, budget) = (&self.reduced.network, self.budget);
        let task = WindowJob { network, path, guide: &summit.guide, steps, budget };
        let Some(mut path) = self.windows.improve(task, goal, &mut self.random)? else { return Ok(()) };
        if goal == Goal::Longest && network.length(&path) > *best {
            path = detours::grow(network, &path, usize::MAX, budget)?;
        }
        self.offer(&path);
        Ok(())
    }

    /// Tries a different way through the network altogether, which no window could find.
    fn leap(&mut self, goal: Goal) -> Result<(), Stop> {
        let (network, budget) = (&self.reduced.network, self.budget);
        let found = match (goal, &self.longest.best) {
            (Goal::Longest, Some((_, best))) => {
                let ears = Ears::of(network, best, budget)?;
                let departed = self.random.choice(ears.harmless()).map(|ear| ears.path(ear));
                departed.map(|path| detours::grow(network, &path, usize::MAX, budget)).transpose()?
            }
            _ => insertion::build(network, &self.shortest.guide, &mut self.random, budget)?,
        };
        found.iter().for_each(|path| self.offer(path));
        Ok(())
    }

    /// Takes a turn of branch and cut. When cuts stop helping, it tries to mend the best route where the programme
    /// disagrees with it, and branches only if that gains nothing.
    pub(super) fn branch(&mut self, aim: Aim) -> Result<(), Stop> {
        let (goal, target, ceiling) = (aim.goal, self.target(aim), self.ceiling);
        let (network, budget, random) = (&self.reduced.network, self.budget, &mut self.random);
        let summit = if goal == Goal::Longest { &mut self.longest } else { &mut self.shortest };
        summit.branch_and_cut.take_if(|search| !search.suits(target));
        let search = match &mut summit.branch_and_cut {
            Some(search) => search,
            none => none.insert(BranchAndCut::towards(goal, network, self.unit, budget)?),
        };
        search.declare()?;
        let (mut found, began) = (Vec::new(), budget.spent());
        let is_tight = search.tighten(network, target, budget)?;
        summit.guide = search.values().unwrap_or_default().to_vec();
        if is_tight {
            let mut steps = budget.spent() - began;
            if let Some((_, path)) = &summit.best {
                summit.guide = search.scout(network, &network.marks(path), random, budget)?.to_vec();
                steps = (budget.spent() - began) / MENDING_DIVISOR;
                found.extend(windows::mend(
                    WindowJob { network, path, guide: &summit.guide, steps, budget },
                    goal,
                    random,
                )?);
            }
            let best = summit.best.as_ref().map_or(0, |&(best, _)| best);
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
