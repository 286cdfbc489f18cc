//! The questions about a board's placements, each sent to the method that suits its rules.

use num_bigint::BigUint;

use super::board::{CellIndex, PaddedBoard};
use super::covers::Covers;
use super::fewest::{self, CoverBounds};
use super::matching::{self, Largest};
use super::sweep::{PlacementSweep, Placements};
use super::{closures, formulas, packing};
use crate::budget::{Budget, Hold, Stop};
use crate::model::{Cell, Grid, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KnightRule {
    /// No knight attacks another.
    pub apart: bool,
    /// Every cell but a hole has a knight, or is attacked.
    pub cover: bool,
}

/// Knights in reading order, the given ones among them.
pub type Placement = Vec<Pos>;

/// Each answer is exact: `None` and zero are proofs, and anything short of one is a [`Stop`]. A number of knights
/// includes the given ones. There is always some placement.
pub struct Placer<'a> {
    board: PaddedBoard,
    rule: KnightRule,
    given: Vec<Pos>,
    largest: Option<Largest>,
    /// Of the knights to add, under `cover`.
    progress: Option<CoverBounds>,
    budget: &'a Budget,
    _hold: Hold<'a>,
}

impl<'a> Placer<'a> {
    /// The grid's walls are holes, and its knights are given. Under `apart`, those must not attack each other.
    pub fn new(grid: &Grid, rule: KnightRule, budget: &'a Budget) -> Result<Self, Stop> {
        let _hold = budget.hold(40 * grid.area())?;
        let mut board = PaddedBoard::blank(Pos::default(), (grid.height(), grid.width()), rule.apart);
        for (row, cells) in grid.cells().chunks(grid.width()).enumerate() {
            budget.spend(cells.len())?;
            for (spot, &cell) in (board.spot(Pos::new(row, 0))..).zip(cells) {
                (board.is_free[spot], board.is_needed[spot]) = (cell != Cell::Wall, cell != Cell::Wall && rule.cover);
            }
        }
        let given: Vec<Pos> = grid.find(Cell::Knight).collect();
        given.iter().for_each(|&knight| board.place(board.spot(knight)));
        Ok(Self { board, rule, given, largest: None, progress: None, budget, _hold })
    }

    fn with(&self, added: Vec<CellIndex>) -> Result<Placement, Stop> {
        self.budget.spend(added.len())?;
        let mut knights = self.board.positions(added);
        knights.extend(&self.given);
        // They come as a few sorted runs, which this sort merges.
        knights.sort();
        self.budget.spend(4 * knights.len()).map(|()| knights)
    }

    /// A placement's knights that are not given, ascending.
    fn added(&self, placement: &[Pos]) -> Vec<CellIndex> {
        placement.iter().map(|&pos| self.board.spot(pos)).filter(|&spot| self.board.is_free[spot]).collect()
    }

    fn largest(&mut self) -> Result<&Largest, Stop> {
        if self.largest.is_none() {
            self.largest = Some(matching::largest(&self.board, self.budget)?);
        }
        Ok(self.largest.as_ref().expect("it was just found"))
    }

    fn most_added(&mut self) -> Result<Vec<CellIndex>, Stop> {
        Ok(if self.rule.apart { self.largest()?.preferring(0) } else { self.board.free().collect() })
    }

    /// The smallest cover found, once it is known whether `enough` added knights can do; or else the smallest of all.
    fn small_cover(&mut self, enough: Option<usize>) -> Result<Vec<CellIndex>, Stop> {
        let is_settled = |CoverBounds { best, least }: &CoverBounds| {
            best.len() == *least || enough.is_some_and(|enough| !(*least..best.len()).contains(&enough))
        };
        if self.rule.cover && self.progress.is_none() {
            let best = self.board.positions(self.board.fill(0, self.budget)?);
            self.progress = Some(CoverBounds { best, least: self.board.needed().count().div_ceil(9) });
        }
        if let Some(progress) = self.progress.as_mut().filter(|progress| !is_settled(progress)) {
            fewest::narrow(&self.board, enough, progress, self.budget)?;
        }
        Ok(self.progress.iter().flat_map(|it| &it.best).map(|&pos| self.board.spot(pos)).collect())
    }

    /// The knights in the placement that has most.
    pub fn most_knights(&mut self) -> Result<usize, Stop> {
        let added = if self.rule.apart {
            self.largest().map(|it| it.certain.len() + it.pairs.len())?
        } else {
            self.board.free().count()
        };
        Ok(self.given.len() + added)
    }

    /// Under `cover`, the knights in the smallest placement found so far, and a number that none has fewer than.
    pub fn progress(&self) -> Option<(usize, usize)> {
        self.progress
            .as_ref()
            .map(|CoverBounds { best, least }| (self.given.len() + best.len(), self.given.len() + least))
    }

    pub fn any(&mut self) -> Result<Placement, Stop> {
        self.with(self.board.fill(0, self.budget)?)
    }

    pub fn most(&mut self) -> Result<Placement, Stop> {
        self.most_added().and_then(|added| self.with(added))
    }

    pub fn fewest(&mut self) -> Result<Placement, Stop> {
        self.small_cover(None).and_then(|added| self.with(added))
    }

    pub fn exactly(&mut self, knights: usize) -> Result<Option<Placement>, Stop> {
        let Some(wanted) = knights.checked_sub(self.given.len()) else { return Ok(None) };
        // The quick way to a placement settles most numbers, even on a board too large for a matching.
        let mut few =
            if self.rule.cover { self.small_cover(Some(wanted))? } else { self.board.fill(0, self.budget)? };
        let added = if few.len() >= wanted {
            (few.len() == wanted || !self.rule.cover).then(|| few[..wanted].to_vec())
        } else if knights > self.most_knights()? {
            None
        } else if !self.rule.cover || knights == self.most_knights()? {
            Some(self.most_added()?[..wanted].to_vec())
        } else if self.rule.apart {
            let most = self.most_added()?;
            self.covers(wanted)?.find(None, &most)?
        } else {
            few.sort_unstable();
            let others = self.board.free().filter(|spot| few.binary_search(spot).is_err());
            Some(few.iter().copied().chain(others).take(wanted).collect())
        };
        added.map(|added| self.with(added)).transpose()
    }

    fn covers(&mut self, knights: usize) -> Result<Covers<'_>, Stop> {
        let (most, least) = (self.most_added()?.len(), self.progress.as_ref().map_or(0, |progress| progress.least));
        Ok(Covers { board: &self.board, knights, least, most, budget: self.budget })
    }

    /// Whether a cover of this many added knights, which there is, has none to spare.
    fn is_fewest(&mut self, added: usize) -> Result<bool, Stop> {
        Ok(added == 0 || self.small_cover(Some(added - 1))?.len() >= added)
    }

    /// Shows `visit` each part of the board that has knights of this smallest cover, with those knights, until it
    /// returns something.
    fn each_part<T>(
        &self,
        smallest: &[CellIndex],
        mut visit: impl FnMut(Covers<'_>, Vec<CellIndex>) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        for spots in self.board.parts(self.budget)?.lists() {
            let part = self.board.cut_out(spots, self.budget)?;
            let own = spots.iter().map(|&spot| spot as CellIndex).filter(|spot| smallest.binary_search(spot).is_ok());
            let mut own: Vec<CellIndex> = own.map(|spot| part.spot(self.board.pos(spot))).collect();
            own.sort_unstable();
            let covers =
                Covers { board: &part, knights: own.len(), least: own.len(), most: spots.len(), budget: self.budget };
            if !own.is_empty()
                && let Some(found) = visit(covers, own)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// A placement that is not this one: of the same number, or of any.
    pub fn another(&mut self, placement: &[Pos], same_number: bool) -> Result<Option<Placement>, Stop> {
        self.budget.spend(10 * placement.len())?;
        let added = self.added(placement);
        let other = if same_number { self.another_of_its_number(&added)? } else { self.any_other(&added)? };
        other.map(|other| self.with(other)).transpose()
    }

    fn any_other(&self, added: &[CellIndex]) -> Result<Option<Vec<CellIndex>>, Stop> {
        let board = &self.board;
        // Both are in ascending order, so the first difference is a free cell with no knight.
        let mut knights = added.iter();
        if let Some(empty) = board.free().find(|spot| knights.next() != Some(spot)) {
            return Ok(Some(if self.rule.apart { board.fill(empty, self.budget)? } else { board.free().collect() }));
        }
        // Every free cell has a knight, so another placement does without one.
        let is_spare =
            |&knight: &CellIndex| !board.is_needed[knight] || board.free_among(board.attacks(knight)).next().is_some();
        Ok(board.free().find(is_spare).map(|spare| board.free().filter(|&spot| spot != spare).collect()))
    }

    fn another_of_its_number(&mut self, added: &[CellIndex]) -> Result<Option<Vec<CellIndex>>, Stop> {
        let is_other = |other: &Vec<CellIndex>| other.iter().any(|spot| added.binary_search(spot).is_err());
        let (mut most, number) = (self.most_added()?, added.len());
        if number == 0 || number == most.len() {
            let largest = self.largest.iter().flat_map(|largest| [0, 1].map(|colour| largest.preferring(colour)));
            return Ok(largest.filter(|_| number > 0).find(is_other));
        } else if !self.rule.cover {
            return Ok(most.windows(number).map(<[CellIndex]>::to_vec).find(is_other));
        } else if self.is_fewest(number)? {
            return self.each_part(added, |part, own| {
                let Some(other) = part.find(Some(&own), &own)? else { return Ok(None) };
                let spot = |&spot: &CellIndex| self.board.spot(part.board.pos(spot));
                let replaced: Vec<CellIndex> = own.iter().map(spot).collect();
                let kept = added.iter().copied().filter(|knight| replaced.binary_search(knight).is_err());
                Ok(Some(kept.chain(other.iter().map(spot)).collect()))
            });
        } else if self.rule.apart {
            return self.covers(number)?.find(Some(added), added);
        }
        // A smaller cover can be made up to the number in more than one way.
        let mut cover = self.small_cover(Some(number - 1))?;
        cover.sort_unstable();
        most.retain(|spot| cover.binary_search(spot).is_err());
        Ok(most.windows(number - cover.len()).map(|more| [&cover, more].concat()).find(is_other))
    }

    /// The placements with as many knights as this one, or with any number.
    pub fn count(&mut self, like: Option<&[Pos]>) -> Result<BigUint, Stop> {
        let budget = self.budget;
        let Some(added) = like.map(|placement| self.added(placement)) else {
            return PlacementSweep::new(&self.board, budget)?.count(Placements::All, budget);
        };
        let (knights, most) = (added.len(), self.most_added()?.len());
        if knights == 0 || knights == most {
            let largest = self.largest.as_ref().filter(|_| knights > 0);
            largest.map_or(Ok(1u8.into()), |largest| closures::count(&self.board, largest, budget))
        } else if !self.rule.cover {
            let by_sweep = || {
                PlacementSweep::new(&self.board, budget)?.count(Placements::Exactly { knights, least: 0, most }, budget)
            };
            formulas::few_apart(&self.board, knights, budget)?.map_or_else(by_sweep, Ok)
        } else if self.is_fewest(knights)? {
            let mut product = BigUint::from(1u8);
            self.each_part::<()>(&added, |part, _| {
                budget.spend(product.bits() as usize / 64)?;
                product *= part.count()?;
                Ok(None)
            })?;
            Ok(product)
        } else {
            self.covers(knights)?.count()
        }
    }

    /// For a number that no placement has: the nearest one below it that some placement does.
    pub fn nearest_below(&mut self, knights: usize) -> Result<Option<usize>, Stop> {
        let least = self.progress().map_or(self.given.len(), |(_, least)| least);
        if knights > least && knights > self.most_knights()? {
            return self.most_knights().map(Some);
        }
        self.first_that_works((least..knights).rev())
    }

    /// Likewise, the nearest above it.
    pub fn nearest_above(&mut self, knights: usize) -> Result<Option<usize>, Stop> {
        if knights < self.progress().map_or(self.given.len(), |(_, least)| least) {
            return Ok(Some(self.fewest()?.len()));
        }
        let most = self.most_knights()?;
        self.first_that_works(knights.saturating_add(1)..=most)
    }

    fn first_that_works(&mut self, numbers: impl Iterator<Item = usize>) -> Result<Option<usize>, Stop> {
        for number in numbers {
            if self.exactly(number)?.is_some() {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    /// Cells that the given knights leave uncovered, and of which no one knight can cover two.
    pub fn lonely_cells(&self) -> Result<Vec<Pos>, Stop> {
        Ok(self.board.positions(packing::lonely_cells(&self.board, self.budget)?))
    }
}
