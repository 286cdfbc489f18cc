//! Sweeps each case in whichever order proves best, and adds up their counts.

use num_bigint::BigUint;

use super::ends::{EndCase, cases};
use super::frontier::{FINISH, START};
use super::graph::{Neighbours, TourGraph};
use super::layer::FrontierLayer;
use super::order::good_orders;
use super::plan::{Stage, Stages};
use super::sweep::StageSweep;
use crate::budget::{Budget, Hold, Stop};

/// More ways to end at one vertex could add more rows into one than a table of counts has room for.
const MOST_WAYS_TO_END: usize = 16;

/// For each vertex and each move, in the lists of neighbours, the orders and the plan.
const BYTES_PER_ITEM: usize = 96;

/// The budget's steps for planning a stage.
const STEPS_PER_STAGE: usize = 200;

pub struct TourCounter<'a> {
    budget: &'a Budget,
    neighbours: Neighbours,
    is_directed: bool,
    pub(super) orders: Vec<Vec<usize>>,
    /// Those still to be counted. The last is being swept.
    cases: Vec<EndCase>,
    trials: Vec<Trial<'a>>,
    total: BigUint,
    _hold: Hold<'a>,
}

/// The sweep of one case in one order.
struct Trial<'a> {
    plan: Stages,
    /// `None` once every vertex is swept.
    stage: Option<Stage>,
    layer: FrontierLayer<'a>,
    /// In all its layers so far.
    frontiers: usize,
}

impl Trial<'_> {
    /// The frontiers in all its layers, if they grow no more.
    fn projected_frontiers(&self) -> usize {
        self.frontiers + self.layer.frontiers.len() * self.plan.stages_left()
    }
}

impl<'a> TourCounter<'a> {
    pub fn new(graph: &TourGraph, budget: &'a Budget) -> Result<Self, Stop> {
        let _hold = budget.hold((graph.vertices + graph.arcs.len()) * BYTES_PER_ITEM)?;
        budget.spend(8 * (graph.vertices + graph.arcs.len()))?;
        if graph.ends.iter().flat_map(|it| it.starts.iter().chain(&it.finishes)).any(|&ways| ways > MOST_WAYS_TO_END) {
            return Err(Stop::Memory);
        }
        let neighbours = graph.neighbours();
        let is_directed = neighbours.iter().flatten().any(|near| near.is_source != near.is_target);
        let cases = cases(graph.ends.as_ref(), &neighbours, !is_directed);
        let orders = good_orders(&neighbours, &graph.suggested_orders, budget)?;
        Ok(Self { budget, neighbours, is_directed, orders, cases, trials: Vec::new(), total: BigUint::ZERO, _hold })
    }

    /// A graph that is too wide to sweep ends as one too large to hold. After any other [`Stop`], it goes on from the
    /// last vertex that it finished.
    pub fn count(&mut self) -> Result<BigUint, Stop> {
        while let Some(case) = self.cases.last() {
            if self.trials.is_empty() {
                let trial = |order: &Vec<usize>| {
                    let mut plan = Stages::new(order.clone(), &self.neighbours, case);
                    let stage = plan.next_stage(&self.neighbours, case);
                    Ok(Trial { plan, stage, layer: FrontierLayer::first(self.budget)?, frontiers: 0 })
                };
                self.trials = self.orders.iter().map(trial).collect::<Result<_, _>>()?;
            }
            // Guesses at an order's cost can be ten times out, so the one that is doing best takes the next stage.
            let best = self.trials.iter_mut().enumerate().min_by_key(|(_, trial)| trial.projected_frontiers());
            let (index, trial) = best.ok_or(Stop::Memory)?;
            let Some(stage) = trial.stage.as_ref().filter(|_| !trial.layer.frontiers.is_empty()) else {
                // With every vertex swept, the only frontier is that of a whole tour.
                if !trial.layer.frontiers.is_empty() {
                    self.total += trial.layer.counts.number(0, 0) << u8::from(case.is_doubled);
                }
                self.trials.clear();
                self.cases.pop();
                continue;
            };
            self.budget.spend(STEPS_PER_STAGE + stage.shortages.len())?;
            let ends = if case.ends.is_some() { START | FINISH } else { 0 };
            let sweep = StageSweep { stage, is_directed: self.is_directed, ends, starts_first: case.starts_first };
            match sweep.next_layer(&trial.layer, self.budget) {
                Ok(layer) => {
                    trial.frontiers += layer.frontiers.len();
                    (trial.layer, trial.stage) = (layer, trial.plan.next_stage(&self.neighbours, case));
                }
                Err(Stop::Memory) if self.trials.len() > 1 => {
                    let best = self.trials.swap_remove(index);
                    self.trials = vec![best];
                }
                Err(stop) => return Err(stop),
            }
        }
        Ok(self.total.clone())
    }
}
