//! A network with the best plan found so far for decomposing it, and what following that plan should cost.

use std::rc::Rc;

use fastrand::Rng;

use super::decomposition::tally::Semiring;
use super::decomposition::{JoinPlan, Tables};
use super::reduction::Reduced;
use crate::budget::{Budget, Hold, Stop};

/// Refining stops once it has cost this fraction of following the plan, since it could then save little.
const REFINING_DIVISOR: u64 = 6;
/// Annealing seldom gains more than a factor of 10,000, so a plan that costs more than this stays out of reach.
const HOPELESS_COST: f64 = 1e16;
/// A shorter run of annealing cools too fast to gain anything.
const LEAST_REFINING_STEPS: u64 = 50_000;
/// A decomposition may cost this many times its price. One that is cut off has its price raised as much.
const OVERRUN: u64 = 8;
/// Every decomposition gets this many steps more, because the price leaves out the fixed cost of each join.
const GRACE_STEPS: u64 = 4_000_000;
/// This keeps the arithmetic on prices from overflowing.
const MOST_DISTRUST: u64 = 1 << 40;

pub struct PlannedNetwork<'a> {
    reduced: Rc<Reduced>,
    plan: JoinPlan,
    /// The plan's steps and cost are kept, since they are asked for at every turn.
    plan_steps: u64,
    plan_cost: f64,
    effort: u64,
    /// A factor on the price, raised each time that following the plan has cost more than it promised.
    distrust: u64,
    budget: &'a Budget,
    _hold: Hold<'a>,
}

impl<'a> PlannedNetwork<'a> {
    pub fn new(reduced: Rc<Reduced>, budget: &'a Budget) -> Result<Self, Stop> {
        let began = budget.spent();
        let plan = JoinPlan::new(&reduced.network, budget)?;
        let _hold = budget.hold(plan.bytes())?;
        let (plan_steps, plan_cost, effort) = (plan.steps(), plan.cost(), budget.spent() - began);
        Ok(Self { reduced, plan, plan_steps, plan_cost, effort, distrust: 1, budget, _hold })
    }

    /// The steps that have been spent on finding the plan.
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// The steps that a decomposition is expected to take, or `u64::MAX` if the plan is too wide to follow.
    pub fn price(&self) -> u64 {
        self.plan_steps.saturating_mul(self.distrust)
    }

    /// Whether a better plan might repay the search for it, for a tally that costs `factor` times the price.
    pub fn is_worth_refining(&self, factor: u64) -> bool {
        self.effort.saturating_mul(REFINING_DIVISOR) < self.plan_steps.saturating_mul(factor)
            && self.plan_cost < HOPELESS_COST
    }

    /// Doubles the effort spent on the plan.
    pub fn refine(&mut self, random: &mut Rng) -> Result<(), Stop> {
        let steps = self.effort.max(LEAST_REFINING_STEPS);
        self.effort += steps;
        // Without the memory for a second plan, the first stands.
        self.budget.within(u64::MAX, || self.plan.refine(steps, random, self.budget))?;
        (self.plan_steps, self.plan_cost) = (self.plan.steps(), self.plan.cost());
        Ok(())
    }

    /// Fills the tables and reads them. Returns `None` if [`Tables::fill`] declines or takes far longer than expected.
    pub fn decompose<T: Semiring, R>(
        &mut self,
        cutoffs: T::Cutoffs,
        read: impl FnOnce(&Tables<'_, T>) -> Result<R, Stop>,
    ) -> Result<Option<R>, Stop> {
        let (network, budget) = (&self.reduced.network, self.budget);
        let allowance = self.price().saturating_mul(OVERRUN).saturating_add(GRACE_STEPS * self.distrust);
        let result = budget.within(allowance, || read(&Tables::fill(network, &self.plan, cutoffs, budget)?))?;
        if result.is_none() {
            self.distrust = (self.distrust * OVERRUN).min(MOST_DISTRUST);
        }
        Ok(result)
    }
}
