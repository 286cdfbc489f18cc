//! The routes to doors of one colour, and the choice of method for each question about them.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::bitboard::Bitboard;
use super::terrain::{Path, Terrain, colour_bound};
use super::walk;
use crate::budget::{Budget, Stop};

pub struct Portfolio<'a> {
    budget: &'a Budget,
    terrain: Terrain,
    pub shortest: Path,
    /// The longest route found so far.
    pub best: Path,
    /// No route takes longer.
    pub most: usize,
}

impl<'a> Portfolio<'a> {
    pub fn new(terrain: Terrain, shortest: Path, budget: &'a Budget) -> Result<Self, Stop> {
        let terrain = terrain.core(budget)?;
        let most = colour_bound(terrain.census(), (shortest.len() - 1) % 2);
        Ok(Self { budget, terrain, best: shortest.clone(), shortest, most })
    }

    pub fn exact(&mut self, time: usize) -> Result<Option<Path>, Stop> {
        if time > self.most {
            return Ok(None);
        }
        match Bitboard::new(&self.terrain) {
            Some(board) => board.find(&self.terrain, time, self.budget),
            None => walk::find(&self.terrain, time, None, self.budget),
        }
    }

    pub fn longest(&mut self) -> Result<Path, Stop> {
        while self.most >= self.best.len() {
            match self.exact(self.most)? {
                Some(path) => self.best = path,
                None => self.most -= 2,
            }
        }
        Ok(self.best.clone())
    }

    pub fn times(&mut self) -> Result<Vec<usize>, Stop> {
        let mut times = Vec::new();
        for time in (self.shortest.len() - 1..=self.most).step_by(2) {
            times.extend(self.exact(time)?.map(|_| time));
        }
        Ok(times)
    }

    pub fn another(&mut self, path: &Path) -> Result<Option<Path>, Stop> {
        walk::find(&self.terrain, path.len() - 1, Some(path), self.budget)
    }

    pub fn count(&mut self, time: Option<usize>) -> Result<BigUint, Stop> {
        Ok(self
            .counts()?
            .into_iter()
            .filter(|&(at, _)| time.is_none_or(|time| time == at))
            .map(|(_, count)| count)
            .sum())
    }

    pub fn counts(&mut self) -> Result<BTreeMap<usize, BigUint>, Stop> {
        let mut counts = BTreeMap::<usize, BigUint>::new();
        walk::each_route(&self.terrain, 0..=self.most, self.budget, |path| {
            *counts.entry(path.len() - 1).or_default() += 1u8;
            ControlFlow::Continue(())
        })?;
        Ok(counts)
    }
}
