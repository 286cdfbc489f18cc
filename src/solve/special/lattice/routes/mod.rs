//! The routes to doors of one colour. Methods that work on the cells settle most questions in about linear time. Only
//! one that they leave open builds the network, whose portfolio then takes turns with the methods that need a grid.

mod counting;
mod exact;
mod longest;

use std::rc::Rc;

use fastrand::Rng;

use super::grid_methods::GridMethods;
use super::grid_network::GridNetwork;
use super::length_residues::LengthResidues;
use super::terrain::{CellPath, TIME_STRIDE, Terrain, colour_bound, time_of};
use crate::budget::{Budget, Stop};
use crate::solve::special::network::{Goal, Portfolio};

/// Random choices are seeded, so that every run makes the same ones.
const SEED: u64 = 1010;

/// The maze as a network.
struct OnNetwork<'a> {
    grid: Rc<GridMethods<'a>>,
    portfolio: Portfolio<'a>,
}

pub struct DoorRoutes<'a> {
    budget: &'a Budget,
    /// It holds only the cells that some route uses.
    terrain: Rc<Terrain>,
    shortest: CellPath,
    best: CellPath,
    most: u64,
    /// Every time that works, once those are known.
    times: Option<Vec<u64>>,
    residues: Option<LengthResidues>,
    random: Rng,
    network: Option<Box<OnNetwork<'a>>>,
    is_too_big_for_network: bool,
    has_flow_bound: bool,
    /// What a sweep for the longest time should cost, once that has been worked out.
    sweep_price: Option<u64>,
    /// The steps that have gone into turns at finding a longer route.
    lengthening_steps: u64,
}

impl<'a> DoorRoutes<'a> {
    /// All the doors of `terrain` must have one colour.
    pub fn new(terrain: Terrain, shortest: CellPath, budget: &'a Budget) -> Result<Self, Stop> {
        let terrain = Rc::new(terrain.core(budget)?);
        Ok(Self {
            budget,
            most: colour_bound(terrain.cells_by_colour(), (shortest.len() - 1) % 2),
            terrain,
            best: shortest.clone(),
            shortest,
            times: None,
            residues: None,
            random: Rng::with_seed(SEED),
            network: None,
            is_too_big_for_network: false,
            has_flow_bound: false,
            sweep_price: None,
            lengthening_steps: 0,
        })
    }

    /// The longest route found so far.
    pub fn best(&self) -> &CellPath {
        &self.best
    }

    /// A time that no route exceeds.
    pub fn most(&self) -> u64 {
        self.most
    }

    /// The time of the shortest route.
    fn least(&self) -> u64 {
        time_of(&self.shortest)
    }

    /// The times that the lengths of the maze's corridors allow.
    fn residues(&mut self) -> Result<LengthResidues, Stop> {
        if self.residues.is_none() {
            self.residues = self.budget.within(u64::MAX, || LengthResidues::of(&self.terrain, self.budget))?;
        }
        Ok(self.residues.unwrap_or(LengthResidues::ANY))
    }

    /// Takes a bound on every route's time, and rounds it down to one that a route could have.
    fn lower_most(&mut self, bound: u64) -> Result<(), Stop> {
        let best = time_of(&self.best);
        self.most = self.most.min(bound).max(best);
        self.most -= (self.most - best) % TIME_STRIDE;
        while self.most > best && !self.residues()?.allows(self.most) {
            self.most -= TIME_STRIDE;
        }
        Ok(())
    }

    /// The network, which is made when first needed, and is told of the bound. `None` if there is no memory for it.
    fn network(&mut self) -> Result<Option<&mut OnNetwork<'a>>, Stop> {
        if self.network.is_none() && !self.is_too_big_for_network {
            let (residues, terrain, budget) = (self.residues()?, self.terrain.clone(), self.budget);
            self.network = budget.within(u64::MAX, || {
                let (network, is_roomy) = (GridNetwork::new(&terrain, budget)?, terrain.is_roomy());
                let (reduced, shortest) = (network.reduced.clone(), network.path(&self.shortest));
                let grid = Rc::new(GridMethods { terrain, network, residues, is_roomy, budget });
                let portfolio = Portfolio::with_specialist(reduced, grid.clone(), &shortest, budget)?;
                self.terrain.check_room(budget).map(|()| Box::new(OnNetwork { grid, portfolio }))
            })?;
            self.is_too_big_for_network = self.network.is_none();
        }
        self.network.iter_mut().for_each(|network| network.portfolio.lower_bound(Goal::Longest, self.most));
        Ok(self.network.as_deref_mut())
    }

    /// The same problem on only the cells that a route of `time` can reach. Starting afresh loses what has been
    /// learnt, so this returns `None` unless more than a quarter of the cells go.
    fn narrowed(&self, time: u64) -> Result<Option<Self>, Stop> {
        let cells = |terrain: &Terrain| terrain.cells_by_colour().iter().sum::<usize>();
        let near = self.terrain.within(time, self.budget)?;
        (4 * cells(&near) < 3 * cells(&self.terrain))
            .then(|| Self::new(near, self.shortest.clone(), self.budget))
            .transpose()
    }
}
