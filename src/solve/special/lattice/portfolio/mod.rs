//! The routes to doors of one colour, and the choice of method for each question about them.
//!
//! Where the structure does not settle the choice, methods take turns, so that a maze costs a small multiple of what
//! its best method needs.

mod counting;
mod exact;
mod longest;
mod scheduler;

use fastrand::Rng;

use self::scheduler::Scheduler;
use super::grid_network::GridNetwork;
use super::improve::windows::Windows;
use super::length_residues::LengthResidues;
use super::terrain::{CellPath, TIME_STRIDE, Terrain, Tile, colour_bound};
use crate::budget::{Budget, Stop};
use crate::solve::special::network::{BranchAndCut, PlannedNetwork};

/// How many free cells a detour may search. This is enough to go round a small wall, and keeps growth linear.
const DETOUR_REACH: usize = 60;
/// Random choices are seeded, so that every run makes the same ones.
const SEED: u64 = 1010;

type PlannedMaze<'a> = PlannedNetwork<'a, GridNetwork>;

pub struct Portfolio<'a> {
    budget: &'a Budget,
    /// It holds only the cells that some route uses.
    terrain: Terrain,
    shortest: CellPath,
    best: CellPath,
    most: usize,
    /// Every time that works, once those are known.
    times: Option<Vec<usize>>,
    rhythm: Option<LengthResidues>,
    random: Rng,
    planned: Option<Box<PlannedMaze<'a>>>,
    is_too_big_for_network: bool,
    windows: Windows,
    branch_and_cut: Option<Box<BranchAndCut<'a>>>,
    is_too_big_to_branch: bool,
    has_flow_bound: bool,
    /// What a sweep for the longest time should cost, once that has been worked out.
    sweep_price: Option<u64>,
    scheduler: Scheduler,
}

impl<'a> Portfolio<'a> {
    /// All the doors of `terrain` must have one colour.
    pub fn new(terrain: Terrain, shortest: CellPath, budget: &'a Budget) -> Result<Self, Stop> {
        let terrain = terrain.core(budget)?;
        Ok(Self {
            budget,
            most: colour_bound(terrain.cells_by_colour(), (shortest.len() - 1) % 2),
            terrain,
            best: shortest.clone(),
            shortest,
            times: None,
            rhythm: None,
            random: Rng::with_seed(SEED),
            planned: None,
            is_too_big_for_network: false,
            windows: Windows::new(),
            branch_and_cut: None,
            is_too_big_to_branch: false,
            has_flow_bound: false,
            sweep_price: None,
            scheduler: Scheduler::default(),
        })
    }

    /// The longest route found so far.
    pub fn best(&self) -> &CellPath {
        &self.best
    }

    /// A time that no route exceeds.
    pub fn most(&self) -> usize {
        self.most
    }

    /// The time of the shortest route.
    fn least(&self) -> usize {
        self.shortest.len() - 1
    }

    /// False if the lengths of the maze's corridors rule this time out.
    fn keeps_rhythm(&mut self, time: usize) -> Result<bool, Stop> {
        if self.rhythm.is_none() {
            self.rhythm = self.budget.within(u64::MAX, || LengthResidues::of(&self.terrain, self.budget))?;
        }
        Ok(self.rhythm.is_none_or(|rhythm| rhythm.allows(time)))
    }

    /// Takes a bound on every route's time, and rounds it down to one that a route could have.
    fn lower_most(&mut self, bound: usize) -> Result<(), Stop> {
        let best = self.best.len() - 1;
        self.most = self.most.min(bound).max(best);
        self.most -= (self.most - best) % TIME_STRIDE;
        while self.most > best && !self.keeps_rhythm(self.most)? {
            self.most -= TIME_STRIDE;
        }
        Ok(())
    }

    /// The whole maze as a network, which is made when first needed. Returns `None` if there is no memory for it.
    fn planned(&mut self) -> Result<Option<&mut PlannedMaze<'a>>, Stop> {
        if self.planned.is_none() && !self.is_too_big_for_network {
            let (terrain, budget) = (&self.terrain, self.budget);
            let bytes = terrain.cells(Tile::Open).count() * GridNetwork::BYTES_PER_CELL;
            self.planned = budget.within(u64::MAX, || {
                let planned = PlannedNetwork::new(bytes, budget, || GridNetwork::whole(terrain, budget))?;
                terrain.check_room(budget).map(|()| Box::new(planned))
            })?;
            self.is_too_big_for_network = self.planned.is_none();
        }
        Ok(self.planned.as_deref_mut())
    }

    fn refine_plan(&mut self) -> Result<(), Stop> {
        self.planned.as_mut().map_or(Ok(()), |planned| planned.refine(&mut self.random))
    }

    /// Refines the plan for as long as that is worthwhile and has cost less than `effort` steps.
    fn refine_plan_up_to(&mut self, effort: u64) -> Result<(), Stop> {
        while self.planned()?.is_some_and(|planned| planned.is_worth_refining() && planned.effort() < effort) {
            self.refine_plan()?;
        }
        Ok(())
    }

    /// The same problem on only the cells that a route of `time` can reach. Starting afresh loses what has been
    /// learnt, so this returns `None` unless more than a quarter of the cells go.
    fn narrowed(&self, time: usize) -> Result<Option<Self>, Stop> {
        let cells = |terrain: &Terrain| terrain.cells_by_colour().iter().sum::<usize>();
        let near = self.terrain.within(time, self.budget)?;
        (4 * cells(&near) < 3 * cells(&self.terrain))
            .then(|| Self::new(near, self.shortest.clone(), self.budget))
            .transpose()
    }
}
