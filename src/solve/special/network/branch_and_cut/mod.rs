//! Branch and cut, for the longest route in a network that is too wide to decompose.
//!
//! Letting edges be fractional gives a linear programme whose optimum bounds every route. Cuts tighten it, branching
//! splits it, and each branch ends when its bound falls short or what is left is narrow enough to decompose.
//!
//! It finds the shortest route through required vertices in the same way. Every time and bound here is then a
//! [score](Goal::score), and the longer of two routes is the one that scores more.

mod cuts;

use fastrand::Rng;

use self::cuts::Separator;
use super::decomposition::{self, JoinPlan};
use super::goal::Goal;
use super::graph::{Fixing, Network, START};
use crate::budget::{Budget, Hold, Stop};
use crate::graph::linear::Programme;

/// What the scout earns for each edge that it keeps, in units. It is small beside what a longer route gains.
const SCOUT_REWARDS: [f32; 3] = [0.012, 0.025, 0.05];
/// The rounds of cuts and steps that the scout gets each time.
const SCOUT_ROUNDS: usize = 3;

#[derive(Clone)]
struct Branch {
    choices: Vec<Fixing>,
    programme: Programme,
    /// No route in this branch is longer.
    bound: f64,
    /// How many more rounds of cuts may fail to lower the bound.
    patience: usize,
}

/// A search that can be left and taken up again, for the same or a greater time.
pub struct BranchAndCut<'a> {
    /// The branches still to be searched, depth first. The last is the branch at hand.
    open: Vec<Branch>,
    /// Closed branches hold no route of this time or more, but those already returned.
    floor: u64,
    /// The programme again, with a small reward for keeping each edge of the best route. Its optimum differs from
    /// that route only where it pays to, and is fractional only where there is a real conflict rather than a tie.
    scout: Option<Programme>,
    goal: Goal,
    unit: f64,
    hold: Hold<'a>,
}

/// The memory for each term of a programme's rows, with the working copies that solving it and finding cuts make.
const BYTES_PER_TERM: usize = 100;

fn renew_cuts(programme: &mut Programme, network: &Network, budget: &Budget) -> Result<(), Stop> {
    programme.drop_idle_rows();
    let cuts = Separator::violated(network, &programme.values, budget)?;
    programme.add(cuts);
    Ok(())
}

impl<'a> BranchAndCut<'a> {
    /// `unit` is the scale of the lengths: about that of a typical edge before corridors are contracted. The bounds are
    /// true for any unit, but with one far too small they fall so slowly that the search never gets to branch.
    ///
    /// Every later call must be given this same network.
    pub fn new(goal: Goal, network: &Network, unit: u64, budget: &'a Budget) -> Result<Self, Stop> {
        let unit = unit.max(1) as f64;
        let hold = budget.hold(BYTES_PER_TERM * (2 * network.edges.len() + 5 * network.vertices()))?;
        // Every route visits the start, so that vertex carries the constant part of the score.
        let constant = goal.score(0, Goal::ceiling(network)) as f64;
        let visits = (0..network.vertices()).map(|vertex| if vertex == START { constant } else { 0.0 });
        let gains = network.edges.iter().map(|edge| goal.sign() * edge.length as f64).chain(visits);
        let programme = Programme::new(gains.collect(), unit, cuts::degree_rows(network));
        let root = Branch { choices: network.choices(), programme, bound: f64::INFINITY, patience: 3 };
        Ok(Self { open: vec![root], floor: 0, scout: None, goal, unit, hold })
    }

    /// Whether what it has ruled out so far is also ruled out for `time`.
    pub fn suits(&self, time: u64) -> bool {
        time >= self.floor
    }

    /// No route is longer than this, but those that [`Self::split`] has returned.
    pub fn bound(&self) -> u64 {
        self.open.iter().map(|branch| branch.bound as u64).fold(self.floor.saturating_sub(1), u64::max)
    }

    /// Declares the memory that its cuts and branches have come to.
    pub fn declare(&mut self) -> Result<(), Stop> {
        let bytes = |last: &Branch| BYTES_PER_TERM * last.programme.size() + 25 * self.open.len() * last.choices.len();
        self.hold.grow_to(self.open.last().map_or(0, bytes))
    }

    /// How much the branch at hand uses each edge, from 0 to 1.
    pub fn values(&self) -> Option<&[f32]> {
        self.open.last().map(|branch| &branch.programme.values[..])
    }

    /// One round of steps, deductions and cuts, in the search for a route of at least `time`.
    /// Returns whether the branch at hand has had all the rounds that help.
    pub fn tighten(&mut self, network: &Network, time: u64, budget: &Budget) -> Result<bool, Stop> {
        self.floor = self.floor.max(time);
        let (Some(branch), time) = (self.open.last_mut(), time as f64) else { return Ok(false) };
        if branch.bound < time || !network.propagate(&mut branch.choices) {
            self.open.pop();
            return Ok(false);
        }
        branch.programme.improve(&branch.choices, budget)?;
        let (bound, reduced) = branch.programme.bound(&branch.choices);
        if bound < time {
            self.open.pop();
            return Ok(false);
        }
        // Reduced-cost fixing settles each variable whose other value would bring the bound below the time.
        for (choice, gain) in branch.choices.iter_mut().zip(reduced) {
            if *choice == Fixing::Open && bound - gain.abs() < time {
                *choice = if gain > 0.0 { Fixing::In } else { Fixing::Out };
            }
        }
        if branch.bound - bound < 0.05 * (bound - time).clamp(0.2 * self.unit, 4.0 * self.unit) {
            branch.patience = branch.patience.saturating_sub(1);
        }
        branch.bound = branch.bound.min(bound);
        renew_cuts(&mut branch.programme, network, budget)?;
        Ok(branch.patience == 0)
    }

    /// How much an optimum near the given route uses each edge, in the branch at hand.
    pub fn scout(
        &mut self,
        network: &Network,
        is_on_route: &[bool],
        random: &mut Rng,
        budget: &Budget,
    ) -> Result<&[f32], Stop> {
        let Some(branch) = self.open.last() else { return Ok(&[]) };
        let scout = self.scout.get_or_insert_with(|| branch.programme.clone());
        let reward = SCOUT_REWARDS[random.usize(..SCOUT_REWARDS.len())];
        for ((gain, edge), &is_used) in scout.gains.iter_mut().zip(&network.edges).zip(is_on_route) {
            *gain = (self.goal.sign() * edge.length as f64 / self.unit) as f32
                + reward * (0.5 + random.f32()) * if is_used { 1.0 } else { -1.0 };
        }
        for _ in 0..SCOUT_ROUNDS {
            renew_cuts(scout, network, budget)?;
            scout.improve(&branch.choices, budget)?;
        }
        Ok(&scout.values)
    }

    /// Splits the branch at hand in two, or if a decomposition now costs at most `allowance`, closes it and
    /// returns its longest route.
    pub fn split(
        &mut self,
        network: &Network,
        allowance: u64,
        random: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Vec<usize>>, Stop> {
        let Some(branch) = self.open.last_mut() else { return Ok(None) };
        let Some(rest) = network.reduce(branch.choices.clone(), budget)? else {
            self.open.pop();
            return Ok(None);
        };
        let mut plan = JoinPlan::new(&rest.network, budget)?;
        if plan.steps() / 300 < allowance {
            plan.refine(allowance.min(plan.steps()) / 4, random, budget)?;
        }
        let values = self.scout.as_ref().map_or(&branch.programme.values, |scout| &scout.values);
        let Some(variable) = branch.most_contested(network, self.unit, values).filter(|_| plan.steps() > allowance)
        else {
            let edges = decomposition::best(self.goal, &rest.network, &plan, budget)?;
            self.open.pop();
            return Ok(edges.map(|edges| rest.expand(&edges)));
        };
        let is_likely = values[variable] + branch.programme.values[variable] > 1.0;
        branch.patience = 1;
        let mut first = branch.clone();
        (first.choices[variable], branch.choices[variable]) =
            if is_likely { (Fixing::In, Fixing::Out) } else { (Fixing::Out, Fixing::In) };
        self.open.push(first);
        Ok(None)
    }
}

impl Branch {
    /// The open variable that is most fractional both here and for the scout, favouring corridors and cut borders.
    fn most_contested(&self, network: &Network, unit: f64, scouted: &[f32]) -> Option<usize> {
        let pressure = self.programme.pressure();
        let doubt = |value: f32| value.min(1.0 - value) + 0.02;
        let score = |variable: usize| {
            let size =
                network.edges.get(variable).map_or(1.0, |edge| (edge.length as f64 / unit).clamp(1.0, 4.0) as f32);
            doubt(scouted[variable]) * doubt(self.programme.values[variable]) * (1.0 + pressure[variable]) * size
        };
        let open = (0..self.choices.len()).filter(|&variable| self.choices[variable] == Fixing::Open);
        open.max_by(|&a, &b| score(a).total_cmp(&score(b)))
    }
}
