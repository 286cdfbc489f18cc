//! The methods that a plain grid lends to the portfolio of its network.

use std::rc::Rc;

use fastrand::Rng;

use super::grid_network::GridNetwork;
use super::improve::{absorb, leap};
use super::length_residues::LengthResidues;
use super::terrain::Terrain;
use crate::budget::{Budget, Stop};
use crate::solve::special::network::{Path, Specialist};

pub struct GridMethods<'a> {
    pub terrain: Rc<Terrain>,
    pub network: GridNetwork<'a>,
    pub residues: LengthResidues,
    pub is_roomy: bool,
    pub budget: &'a Budget,
}

impl Specialist for GridMethods<'_> {
    fn position(&self, vertex: usize) -> [i64; 2] {
        let pos = self.terrain.pos(self.network.cell(vertex));
        [pos.row, pos.column]
    }

    fn may_have(&self, length: u64) -> bool {
        self.residues.allows(length)
    }

    fn leap(&self, best: &Path, guide: &[f32], random: &mut Rng) -> Result<Path, Stop> {
        let favour = |cells| self.network.edge(cells).and_then(|edge| guide.get(edge)).copied().unwrap_or(0.0);
        let cells =
            leap::leap(&self.terrain, &self.network.cell_path(best), self.is_roomy, favour, random, self.budget)?;
        Ok(self.network.path(&cells))
    }

    fn can_wander(&self) -> bool {
        self.is_roomy
    }

    fn wander(&self, best: &Path, enough: u64, random: &mut Rng) -> Result<Path, Stop> {
        let mut cells = self.network.cell_path(best);
        absorb::wander(&self.terrain, &mut cells, enough, random, self.budget)?;
        Ok(self.network.path(&cells))
    }

    fn check_room(&self) -> Result<(), Stop> {
        self.terrain.check_room(self.budget)
    }
}
