//! The routes of a network's reduced core, and what has been learnt about them. Methods take turns by counted steps,
//! so that a question costs a small multiple of what its best method needs.
//!
//! A [`Path`] here is in the reduced network. The [`Edges`] that it gives out are those of the network it was made from.

mod counting;
mod exact;
mod extremes;
mod narrowing;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::rc::Rc;

use fastrand::Rng;

use super::improve::windows::Windows;
use super::planned_network::PlannedNetwork;
use super::question::{Edges, Settled, Wanted};
use crate::budget::{Budget, Hold, Stop};
use crate::solve::special::network::decomposition::Tables;
use crate::solve::special::network::decomposition::tally::{Semiring, Traceable};
use crate::solve::special::network::{
    BranchAndCut, Fixing, Goal, Network, Path, Reduced, SINK, ShortestPaths, Specialist, TourBound,
};

/// Random choices are seeded, so that every run makes the same ones.
const SEED: u64 = 1013;
/// A reduced edge has its chain, its place in the lists of adjacency, and a share of the routes that are kept.
const BYTES_PER_EDGE: usize = 160;
/// A first plan is made only if a decomposition may cost this much for each edge, since a smaller one is rare.
const FIRST_PLAN_STEPS_PER_EDGE: u64 = 400;
/// Planning gets the allowance divided by this, since the plan may never be followed.
const PLANNING_DIVISOR: u64 = 3;
/// A decomposition is sure to settle the question, so it may cost this many allowances.
const DECOMPOSITION_FACTOR: u64 = 4;
/// A plan whose price is within this factor of the effort behind it may soon be affordable.
const NEARLY_AFFORDABLE: u64 = 30;

/// What a decomposition may cost, in steps.
#[derive(Clone, Copy)]
pub struct Funds {
    /// For all the planning so far, and for that if the plan is nearly affordable.
    pub planning: [u64; 2],
    pub following: u64,
}

impl Funds {
    fn of(allowance: u64) -> Self {
        Self { planning: [allowance / PLANNING_DIVISOR; 2], following: allowance.saturating_mul(DECOMPOSITION_FACTOR) }
    }
}

/// The search for the route that [scores](Goal::score) most for one goal.
#[derive(Default)]
struct BestKnown<'a> {
    /// The best route so far, after its score.
    best: Option<(u64, Path)>,
    /// No route scores more.
    bound: u64,
    /// Whether any question has needed this goal.
    is_sought: bool,
    branch_and_cut: Option<BranchAndCut<'a>>,
    is_too_big_to_branch: bool,
    /// How much the linear programme last used each edge.
    guide: Vec<f32>,
    /// The steps that each method has spent.
    branching_steps: u64,
    leap_steps: u64,
    wandering_steps: u64,
    window_steps: u64,
    window_steps_at_last_gain: u64,
}

/// How much dearer a tally is than the plan's price says.
#[derive(Clone, Copy)]
struct Surcharge {
    factor: u64,
    steps: u64,
}

impl Surcharge {
    const NONE: Self = Self { factor: 1, steps: 0 };
}

pub struct Portfolio<'a> {
    budget: &'a Budget,
    reduced: Rc<Reduced>,
    /// The length of a typical edge before corridors were contracted.
    unit: u64,
    ceiling: u64,
    /// Every route's length differs from `sample_length` by a multiple of `period`.
    period: u64,
    sample_length: u64,
    longest: BestKnown<'a>,
    shortest: BestKnown<'a>,
    /// The route that was last brought towards an exact length.
    aimed: Option<Path>,
    /// For some lengths, whether a route has it.
    verdicts: BTreeMap<u64, bool>,
    /// Every length that a route has, once those are known.
    lengths: Option<Vec<u64>>,
    planned: Option<PlannedNetwork<'a>>,
    is_too_big_to_plan: bool,
    tour_bound: Option<TourBound<'a>>,
    /// A length, and the portfolio of only the edges that a route of that length can reach.
    near: Option<(u64, Box<Portfolio<'a>>)>,
    may_narrow: bool,
    specialist: Option<Rc<dyn Specialist + 'a>>,
    windows: Windows,
    /// These stay small while the others grow.
    herding_windows: Windows,
    random: Rng,
    _hold: Hold<'a>,
}

impl<'a> Portfolio<'a> {
    /// `None` if it is plain that there is no route.
    pub fn new(network: &Network, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        // The edge of a free end is no move, and says nothing of the scale.
        let moves = network.edges.iter().filter(|edge| !edge.ends.contains(&SINK));
        let unit = moves.clone().map(|edge| edge.length).sum::<u64>() / moves.count().max(1) as u64;
        Self::under(network, network.choices(), unit, budget)
    }

    fn under(source: &Network, mut choices: Vec<Fixing>, unit: u64, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        budget.spend(10 * source.vertices())?;
        if !(source.keep_core(&mut choices, budget)? && source.propagate(&mut choices)) {
            return Ok(None);
        }
        let live = choices[..source.edges.len()].iter().filter(|&&choice| choice != Fixing::Out).count();
        let (_hold, most) = (budget.hold(BYTES_PER_EDGE * live)?, source.length_bound(&choices, budget)?);
        let Some(reduced) = source.reduce(choices, budget)?.map(Rc::new) else { return Ok(None) };
        let network = &reduced.network;
        let Some(direct) = ShortestPaths::of(network, budget)? else { return Ok(None) };
        let mut portfolio = Self::blank(reduced.clone(), unit, direct.length(), most, _hold, budget)?;
        let least = direct.length() + u64::from(!direct.are_routes);
        portfolio.lower_bound(Goal::Shortest, portfolio.score(Goal::Shortest, least));
        if direct.are_routes {
            portfolio.offer(&direct.first(network, budget)?);
        }
        Ok(Some(portfolio))
    }

    /// For a source that has reduced its own network of unit lengths, and found a shortest route.
    pub fn with_specialist(
        reduced: Rc<Reduced>,
        specialist: Rc<dyn Specialist + 'a>,
        shortest: &Path,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let (least, hold) =
            (reduced.network.length(shortest), budget.hold(BYTES_PER_EDGE * reduced.network.edges.len())?);
        let mut portfolio = Self::blank(reduced, 1, least, u64::MAX, hold, budget)?;
        (portfolio.specialist, portfolio.may_narrow) = (Some(specialist), false);
        portfolio.lower_bound(Goal::Shortest, portfolio.score(Goal::Shortest, least));
        portfolio.offer(shortest);
        Ok(portfolio)
    }

    /// It knows no route yet, and only that none is longer than `most`.
    fn blank(
        reduced: Rc<Reduced>,
        unit: u64,
        sample_length: u64,
        most: u64,
        _hold: Hold<'a>,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let network = &reduced.network;
        let most = most.min(network.length_bound(&network.choices(), budget)?);
        let mut portfolio = Self {
            budget,
            reduced: reduced.clone(),
            unit,
            ceiling: Goal::ceiling(network),
            period: network.period(),
            sample_length,
            longest: BestKnown { bound: u64::MAX, ..BestKnown::default() },
            shortest: BestKnown { bound: u64::MAX, ..BestKnown::default() },
            aimed: None,
            verdicts: BTreeMap::new(),
            lengths: None,
            planned: None,
            is_too_big_to_plan: false,
            tour_bound: None,
            near: None,
            may_narrow: true,
            specialist: None,
            windows: Windows::new(),
            herding_windows: Windows::new(),
            random: Rng::with_seed(SEED),
            _hold,
        };
        portfolio.lower_bound(Goal::Longest, most.min(portfolio.ceiling - 1));
        Ok(portfolio)
    }

    fn record(&self, goal: Goal) -> &BestKnown<'a> {
        if goal == Goal::Longest { &self.longest } else { &self.shortest }
    }

    fn record_mut(&mut self, goal: Goal) -> &mut BestKnown<'a> {
        if goal == Goal::Longest { &mut self.longest } else { &mut self.shortest }
    }

    fn score(&self, goal: Goal, length: u64) -> u64 {
        goal.score(length, self.ceiling)
    }

    /// A length that no route is better than.
    pub fn limit(&self, goal: Goal) -> u64 {
        self.score(goal, self.record(goal).bound)
    }

    /// The longest route found, once a question has needed a long one.
    pub fn progress(&self) -> Option<Edges> {
        self.best_so_far(Goal::Longest).filter(|_| self.longest.is_sought)
    }

    /// The best route found for `goal`.
    pub fn best_path(&self, goal: Goal) -> Option<&Path> {
        self.record(goal).best.as_ref().map(|(_, path)| path)
    }

    fn best_so_far(&self, goal: Goal) -> Option<Edges> {
        self.best_path(goal).map(|path| self.reduced.expand(path))
    }

    /// The greatest score up to this one that the period allows, or else zero, which no route has.
    fn round_down(&self, goal: Goal, score: u64) -> u64 {
        let residue = self.score(goal, self.sample_length) % self.period;
        let first = score.checked_sub(residue).map(|above| score - above % self.period);
        let mut scores = std::iter::successors(first, |score| score.checked_sub(self.period));
        scores.find(|&score| self.suits_specialist(goal, score)).unwrap_or(0)
    }

    fn suits_specialist(&self, goal: Goal, score: u64) -> bool {
        self.specialist.as_ref().is_none_or(|specialist| specialist.may_have(self.score(goal, score)))
    }

    /// Records a proof that no route scores more than `bound`.
    pub fn lower_bound(&mut self, goal: Goal, bound: u64) {
        self.record_mut(goal).bound = self.round_down(goal, bound.min(self.record(goal).bound));
    }

    /// Records a route. It replaces a best one that it ties with, which lets the search drift along a plateau.
    pub fn offer(&mut self, path: &Path) {
        let length = self.reduced.network.length(path);
        self.verdicts.insert(length, true);
        for goal in [Goal::Longest, Goal::Shortest] {
            let (score, record) = (self.score(goal, length), self.record_mut(goal));
            let best = record.best.as_ref().map_or(0, |&(best, _)| best);
            if score > best {
                record.window_steps_at_last_gain = record.window_steps;
            }
            if score >= best {
                record.best = Some((score, path.clone()));
            }
        }
    }

    /// The routes that are at hand.
    fn known(&self) -> impl Iterator<Item = &Path> {
        self.aimed.iter().chain([&self.shortest, &self.longest].into_iter().flat_map(|it| &it.best).map(|it| &it.1))
    }

    /// False only if no route has this length.
    fn may_have(&self, length: u64) -> bool {
        (self.limit(Goal::Shortest)..=self.limit(Goal::Longest)).contains(&length)
            && length.abs_diff(self.sample_length).is_multiple_of(self.period)
            && self.verdicts.get(&length) != Some(&false)
            && self.lengths.as_ref().is_none_or(|lengths| lengths.binary_search(&length).is_ok())
    }

    /// Improves the plan as far as the funds go and, if following it is affordable, reads its tables.
    fn decompose<T: Semiring, R>(
        &mut self,
        cutoffs: T::Cutoffs,
        Surcharge { factor, steps }: Surcharge,
        funds: Funds,
        read: impl FnOnce(&Tables<'_, T>) -> Result<R, Stop>,
    ) -> Settled<R> {
        let (budget, edges) = (self.budget, self.reduced.network.edges.len() as u64);
        if self.planned.is_none() && !self.is_too_big_to_plan && funds.following >= FIRST_PLAN_STEPS_PER_EDGE * edges {
            self.planned = budget.within(u64::MAX, || PlannedNetwork::new(self.reduced.clone(), budget))?;
            self.is_too_big_to_plan = self.planned.is_none();
        }
        let Some(planned) = &mut self.planned else { return Ok(None) };
        loop {
            let (price, effort) = (planned.price().saturating_mul(factor).saturating_add(steps), planned.effort());
            let is_near = price > funds.following && price / NEARLY_AFFORDABLE < effort;
            if planned.is_worth_refining(factor) && effort < funds.planning[usize::from(is_near)] {
                planned.refine(&mut self.random)?;
            } else {
                // The price of a plan that is too wide is the greatest there is, and no funds pay it.
                return if price < funds.following { planned.decompose(cutoffs, read) } else { Ok(None) };
            }
        }
    }
}

/// A wanted route of a weight that the tables' total holds.
fn trace<T: Traceable>(
    tables: &Tables<'_, T>,
    weight: u64,
    reduced: &Reduced,
    is_wanted: Wanted<'_>,
) -> Result<Option<Path>, Stop> {
    let first = tables.route(weight)?;
    let edges = if is_wanted(&reduced.expand(&first)) { Some(first) } else { tables.second_route(weight)? };
    Ok(edges.map(|edges| reduced.network.in_order(&edges)))
}
