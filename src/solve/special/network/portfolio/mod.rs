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
use super::question::{Edges, Settled, Wanted};
use crate::budget::{Budget, Hold, Stop};
use crate::solve::special::network::decomposition::Tables;
use crate::solve::special::network::decomposition::tally::{Semiring, Traceable};
use crate::solve::special::network::{
    BranchAndCut, Choice, Goal, Network, Path, PlannedNetwork, Reduced, SINK, ShortestPaths, TourBound,
};

/// Random choices are seeded, so that every run makes the same ones.
const SEED: u64 = 1013;
/// A reduced edge has its chain, its place in the lists of adjacency, and a share of the routes that are kept.
const BYTES_PER_EDGE: usize = 160;
/// A first plan costs more than this for each edge, so a smaller allowance does not start on it.
const PLANNING_STEPS_PER_EDGE: u64 = 100;
/// Planning gets the allowance divided by this, since the plan may never be followed.
const PLANNING_DIVISOR: u64 = 3;
/// Refining stops once it has cost this fraction of following the plan, since it could then save little.
const REFINING_DIVISOR: u64 = 6;
/// A decomposition is sure to settle the question, so it may cost this many allowances.
const DECOMPOSITION_FACTOR: u64 = 4;

/// The search for the route that [scores](Goal::score) most for one goal.
#[derive(Default)]
struct Summit<'a> {
    /// The best route so far, after its score.
    best: Option<(usize, Path)>,
    /// No route scores more.
    bound: usize,
    /// Whether any question has needed this goal.
    is_sought: bool,
    branch_and_cut: Option<BranchAndCut<'a>>,
    is_too_big_to_branch: bool,
    /// How much the linear programme last used each edge.
    guide: Vec<f32>,
    /// The steps that each method has spent.
    branching_steps: u64,
    leap_steps: u64,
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
    unit: usize,
    ceiling: usize,
    /// Every route's length differs from `sample_length` by a multiple of `period`.
    period: usize,
    sample_length: usize,
    longest: Summit<'a>,
    shortest: Summit<'a>,
    /// The route that was last brought towards an exact length.
    aimed: Option<Path>,
    /// For some lengths, whether a route has it.
    verdicts: BTreeMap<usize, bool>,
    /// Every length that a route has, once those are known.
    lengths: Option<Vec<usize>>,
    planned: Option<PlannedNetwork<'a, Rc<Reduced>>>,
    is_too_big_to_plan: bool,
    tour_bound: Option<TourBound<'a>>,
    /// A length, and the portfolio of only the edges that a route of that length can reach.
    near: Option<(usize, Box<Portfolio<'a>>)>,
    may_narrow: bool,
    windows: Windows,
    random: Rng,
    _hold: Hold<'a>,
}

impl AsRef<Network> for Rc<Reduced> {
    fn as_ref(&self) -> &Network {
        &self.network
    }
}

impl<'a> Portfolio<'a> {
    /// `None` if it is plain that there is no route.
    pub fn new(network: &Network, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        // The edge of a free end is no move, and says nothing of the scale.
        let moves = network.edges.iter().filter(|edge| !edge.ends.contains(&SINK));
        let unit = moves.clone().map(|edge| edge.length).sum::<usize>() / moves.count().max(1);
        Self::under(network, network.choices(), unit, budget)
    }

    fn under(
        source: &Network,
        mut choices: Vec<Choice>,
        unit: usize,
        budget: &'a Budget,
    ) -> Result<Option<Self>, Stop> {
        budget.spend(10 * source.vertices())?;
        if !(source.keep_core(&mut choices, budget)? && source.propagate(&mut choices)) {
            return Ok(None);
        }
        let live = choices[..source.edges.len()].iter().filter(|&&choice| choice != Choice::Out).count();
        let (_hold, most) = (budget.hold(BYTES_PER_EDGE * live)?, source.length_bound(&choices, budget)?);
        let Some(reduced) = source.reduce(choices, budget)?.map(Rc::new) else { return Ok(None) };
        let network = &reduced.network;
        let Some(direct) = ShortestPaths::of(network, budget)? else { return Ok(None) };
        let most = most.min(network.length_bound(&network.choices(), budget)?);
        let mut portfolio = Self {
            budget,
            reduced: reduced.clone(),
            unit,
            ceiling: Goal::ceiling(network),
            period: network.period(),
            sample_length: direct.length(),
            longest: Summit { bound: usize::MAX, ..Summit::default() },
            shortest: Summit { bound: usize::MAX, ..Summit::default() },
            aimed: None,
            verdicts: BTreeMap::new(),
            lengths: None,
            planned: None,
            is_too_big_to_plan: false,
            tour_bound: None,
            near: None,
            may_narrow: true,
            windows: Windows::new(),
            random: Rng::with_seed(SEED),
            _hold,
        };
        let least = direct.length() + usize::from(!direct.are_routes);
        portfolio.lower_bound(Goal::Longest, most.min(portfolio.ceiling - 1));
        portfolio.lower_bound(Goal::Shortest, portfolio.score(Goal::Shortest, least));
        if direct.are_routes {
            portfolio.offer(&direct.first(network, budget)?);
        }
        Ok(Some(portfolio))
    }

    fn summit(&self, goal: Goal) -> &Summit<'a> {
        if goal == Goal::Longest { &self.longest } else { &self.shortest }
    }

    fn summit_mut(&mut self, goal: Goal) -> &mut Summit<'a> {
        if goal == Goal::Longest { &mut self.longest } else { &mut self.shortest }
    }

    fn score(&self, goal: Goal, length: usize) -> usize {
        goal.score(length, self.ceiling)
    }

    /// A length that no route is better than.
    pub fn limit(&self, goal: Goal) -> usize {
        self.score(goal, self.summit(goal).bound)
    }

    /// The longest route found, once a question has needed a long one.
    pub fn progress(&self) -> Option<Edges> {
        self.best_so_far(Goal::Longest).filter(|_| self.longest.is_sought)
    }

    fn best_so_far(&self, goal: Goal) -> Option<Edges> {
        self.summit(goal).best.as_ref().map(|(_, path)| self.reduced.expand(path))
    }

    /// The greatest score up to this one that the period allows, or else zero, which no route has.
    fn round_down(&self, goal: Goal, score: usize) -> usize {
        let residue = self.score(goal, self.sample_length) % self.period;
        score.checked_sub(residue).map_or(0, |above| score - above % self.period)
    }

    /// Records a proof that no route scores more than `bound`.
    fn lower_bound(&mut self, goal: Goal, bound: usize) {
        self.summit_mut(goal).bound = self.round_down(goal, bound.min(self.summit(goal).bound));
    }

    /// Records a route. It replaces a best one that it ties with, which lets the search drift along a plateau.
    fn offer(&mut self, path: &Path) {
        let length = self.reduced.network.length(path);
        self.verdicts.insert(length, true);
        for goal in [Goal::Longest, Goal::Shortest] {
            let (score, summit) = (self.score(goal, length), self.summit_mut(goal));
            let best = summit.best.as_ref().map_or(0, |&(best, _)| best);
            if score > best {
                summit.window_steps_at_last_gain = summit.window_steps;
            }
            if score >= best {
                summit.best = Some((score, path.clone()));
            }
        }
    }

    /// The routes that are at hand.
    fn known(&self) -> impl Iterator<Item = &Path> {
        self.aimed.iter().chain([&self.shortest, &self.longest].into_iter().flat_map(|it| &it.best).map(|it| &it.1))
    }

    /// False only if no route has this length.
    fn may_have(&self, length: usize) -> bool {
        (self.limit(Goal::Shortest)..=self.limit(Goal::Longest)).contains(&length)
            && length.abs_diff(self.sample_length).is_multiple_of(self.period)
            && self.verdicts.get(&length) != Some(&false)
            && self.lengths.as_ref().is_none_or(|lengths| lengths.binary_search(&length).is_ok())
    }

    /// Improves the plan with a share of the allowance and, if following it is affordable, reads its tables.
    fn decompose<T: Semiring, R>(
        &mut self,
        rules: T::Rules,
        Surcharge { factor, steps }: Surcharge,
        allowance: u64,
        read: impl FnOnce(&Tables<'_, T>) -> Result<R, Stop>,
    ) -> Settled<R> {
        let (budget, edges) = (self.budget, self.reduced.network.edges.len() as u64);
        if self.planned.is_none() && !self.is_too_big_to_plan && allowance >= PLANNING_STEPS_PER_EDGE * edges {
            self.planned = budget.within(u64::MAX, || PlannedNetwork::new(0, budget, || Ok(self.reduced.clone())))?;
            self.is_too_big_to_plan = self.planned.is_none();
        }
        let Some(planned) = &mut self.planned else { return Ok(None) };
        let price = |planned: &PlannedNetwork<'_, _>| planned.price().saturating_mul(factor);
        while planned.effort() < allowance / PLANNING_DIVISOR
            && (planned.is_worth_refining()
                || price(planned) < u64::MAX && planned.effort() < price(planned) / REFINING_DIVISOR)
        {
            planned.refine(&mut self.random)?;
        }
        // The price of a plan that is too wide is the greatest there is, and no allowance pays it.
        if price(planned).saturating_add(steps) >= allowance.saturating_mul(DECOMPOSITION_FACTOR) {
            return Ok(None);
        }
        planned.decompose(rules, |tables, _| read(tables))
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
