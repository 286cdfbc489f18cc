//! Covers of one number of knights, counted or sampled by whichever method is the quickest.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::board::{CellIndex, PaddedBoard};
use super::fewest::NARROW;
use super::formulas::binomial;
use super::local::LocalSearch;
use super::search::CoverSearch;
use super::sweep::{PlacementSweep, Placements};
use crate::budget::{Budget, Stop};
use crate::solve::race::{Entrant, race};

/// Steps for each cell in a method's first turn.
const FIRST_TURN: u64 = 500;

/// The covers of `knights` knights. None has fewer than `least`, or more than `most`.
#[derive(Clone, Copy)]
pub struct Covers<'a> {
    pub board: &'a PaddedBoard,
    pub knights: usize,
    pub least: usize,
    pub most: usize,
    pub budget: &'a Budget,
}

impl Covers<'_> {
    fn wanted(self) -> Placements {
        Placements::Exactly { knights: self.knights, least: self.least, most: self.most }
    }

    fn race<T>(self, entrants: Vec<Entrant<'_, T>>) -> Result<T, Stop> {
        race(entrants, FIRST_TURN * self.board.len() as u64, self.budget)
    }

    /// Near the fewest knights a wide sweep has no chance, and its turns would only slow the search.
    fn suits(self, sweep: &PlacementSweep<'_>) -> bool {
        sweep.width() <= NARROW || self.knights > self.least + 1
    }

    pub fn count(self) -> Result<BigUint, Stop> {
        let Self { board, knights, budget, .. } = self;
        let (mut search, sweep) = (CoverSearch::new(board, budget)?, PlacementSweep::new(board, budget)?);
        // How many leaves had so many knights and spare cells.
        let mut leaves = FxHashMap::<(usize, usize), u64>::default();
        let mut by_search = || {
            while let Some(leaf) = search.next(knights..=knights)? {
                *leaves.entry((leaf.knights.len(), leaf.spare)).or_default() += 1;
            }
            leaves.iter().map(|(&(placed, spare), &times)| Ok(binomial(spare, knights - placed, budget)? * times)).sum()
        };
        let mut by_sweep = || sweep.count(self.wanted(), budget);
        let mut entrants: Vec<Entrant<'_, _>> = vec![&mut by_search, &mut by_sweep];
        entrants.truncate(1 + usize::from(self.suits(&sweep)));
        self.race(entrants)
    }

    /// One that is not `known`, if there is one. Local search sets out from the cover `start`. Unless knights keep
    /// apart, they must be the fewest.
    pub fn find(self, known: Option<&[CellIndex]>, start: &[CellIndex]) -> Result<Option<Vec<CellIndex>>, Stop> {
        let Self { board, knights, budget, .. } = self;
        let is_new = |cover: &mut Vec<CellIndex>| {
            cover.sort_unstable();
            cover.len() == knights && Some(&cover[..]) != known
        };
        let (mut search, sweep) = (CoverSearch::new(board, budget)?, PlacementSweep::new(board, budget)?);
        let mut by_search = || {
            while let Some(mut leaf) = search.next(knights..=knights)? {
                if is_new(&mut leaf.knights) {
                    return Ok(Some(leaf.knights));
                }
            }
            Ok(None)
        };
        let mut by_sweep =
            || Ok(sweep.samples(self.wanted(), budget)?.into_iter().find_map(|mut it| is_new(&mut it).then_some(it)));
        let mut seed = 0;
        let mut by_local_search = || {
            seed += 1;
            let mut draft = LocalSearch::new(board, start, seed, budget)?;
            // Weighting reaches the small covers, and wandering the others.
            let mut wanders = knights > self.least && seed % 2 == 1;
            loop {
                let mut cover = if wanders { draft.wander_to(knights)? } else { draft.next_cover(knights)? };
                if is_new(&mut cover) {
                    return Ok(Some(cover));
                }
                wanders |= cover.len() < knights;
            }
        };
        let mut entrants: Vec<Entrant<'_, _>> = vec![&mut by_search, &mut by_local_search, &mut by_sweep];
        entrants.truncate(2 + usize::from(self.suits(&sweep)));
        self.race(entrants)
    }
}
