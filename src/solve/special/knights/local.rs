//! Finds covers by local search, and proves nothing.

use fastrand::Rng;

use super::board::{CellIndex, PaddedBoard};
use crate::budget::{Budget, Hold, Stop};

/// Of more knights than this, only a sample is weighed for removal.
const SAMPLE: usize = 50;
/// What placing or removing one knight costs.
const STEPS: usize = 50;

/// Spots in no order, with quick removal.
struct SpotSet {
    spots: Vec<u32>,
    places: Vec<u32>,
}

impl SpotSet {
    const ABSENT: u32 = u32::MAX;

    fn new(length: usize) -> Self {
        Self { spots: Vec::new(), places: vec![Self::ABSENT; length] }
    }

    fn has(&self, spot: CellIndex) -> bool {
        self.places[spot] != Self::ABSENT
    }

    fn set(&mut self, spot: CellIndex, is_in: bool) {
        if is_in {
            self.places[spot] = self.spots.len() as u32;
            return self.spots.push(spot as u32);
        }
        let place = self.places[spot];
        self.places[self.spots[self.spots.len() - 1] as CellIndex] = place;
        self.spots.swap_remove(place as usize);
        self.places[spot] = Self::ABSENT;
    }

    fn any(&self, random: &mut Rng) -> Option<CellIndex> {
        random.choice(&self.spots).map(|&spot| spot as CellIndex)
    }
}

/// Knights that keep apart where they must, but may leave cells uncovered.
pub struct LocalSearch<'a> {
    board: &'a PaddedBoard,
    knights: SpotSet,
    uncovered: SpotSet,
    /// For each needed cell, the knights that cover it.
    covers: Vec<u8>,
    /// A cell grows heavier while it stays uncovered.
    weights: Vec<i64>,
    /// The weight that a knight here would newly cover or, if there is one, covers alone.
    scores: Vec<i64>,
    /// When each cell last gained or lost a knight.
    changes: Vec<u64>,
    clock: u64,
    last_placed: Option<CellIndex>,
    random: Rng,
    budget: &'a Budget,
    _hold: Hold<'a>,
}

impl<'a> LocalSearch<'a> {
    /// A cover that has these knights, and others that are chosen greedily.
    pub fn new(board: &'a PaddedBoard, knights: &[CellIndex], seed: u64, budget: &'a Budget) -> Result<Self, Stop> {
        let (_hold, length) = (budget.hold(45 * board.len())?, board.len());
        let mut draft = Self {
            board,
            knights: SpotSet::new(length),
            uncovered: SpotSet::new(length),
            covers: vec![0; length],
            weights: vec![1; length],
            scores: vec![0; length],
            changes: vec![0; length],
            clock: 0,
            last_placed: None,
            random: Rng::with_seed(seed),
            budget,
            _hold,
        };
        for cell in board.needed() {
            budget.spend(8)?;
            draft.uncovered.set(cell, true);
            board.reach(cell).into_iter().for_each(|spot| draft.scores[spot] += 1);
        }
        for &knight in knights {
            budget.spend(STEPS)?;
            draft.toggle(knight);
        }
        for cell in board.needed() {
            if draft.uncovered.has(cell) {
                budget.spend(STEPS)?;
                let options = board.free_among(board.reach(cell)).filter(|&spot| draft.rivals(spot).next().is_none());
                draft.toggle(options.max_by_key(|&spot| draft.scores[spot]).expect("a needed cell can be covered"));
            }
        }
        Ok(draft)
    }

    pub fn knights(&self) -> Vec<CellIndex> {
        self.knights.spots.iter().map(|&spot| spot as CellIndex).collect()
    }

    /// The knights that would have to go for one to stand here.
    fn rivals(&self, spot: CellIndex) -> impl Iterator<Item = CellIndex> + use<> {
        let attacks =
            self.board.keeps_apart.then(|| self.board.attacks(spot).map(|it| self.knights.has(it).then_some(it)));
        attacks.into_iter().flatten().flatten()
    }

    /// Places a knight here, or removes the one that is.
    fn toggle(&mut self, knight: CellIndex) {
        let (board, is_placed) = (self.board, !self.knights.has(knight));
        self.knights.set(knight, is_placed);
        self.clock += 1;
        self.changes[knight] = self.clock;
        for cell in board.reach(knight).into_iter().filter(|&cell| board.is_needed[cell]) {
            let others = self.covers[cell] - u8::from(!is_placed);
            self.covers[cell] = others + u8::from(is_placed);
            let change = if is_placed { -self.weights[cell] } else { self.weights[cell] };
            let mut around = board.reach(cell).into_iter().filter(|&spot| spot != knight);
            if others == 0 {
                self.uncovered.set(cell, !is_placed);
                around.for_each(|spot| self.scores[spot] += change);
            } else if others == 1
                && let Some(other) = around.find(|&spot| self.knights.has(spot))
            {
                self.scores[other] += change;
            }
        }
    }

    fn remove_least_useful(&mut self) -> Option<CellIndex> {
        let (all, random) = (&self.knights.spots, &mut self.random);
        let sample =
            (0..all.len().min(SAMPLE)).map(|nth| all[if all.len() > SAMPLE { random.usize(..all.len()) } else { nth }]);
        let rank = |&spot: &CellIndex| (Some(spot) == self.last_placed, self.scores[spot], self.changes[spot]);
        sample.map(|spot| spot as CellIndex).min_by_key(rank).inspect(|&knight| self.toggle(knight))
    }

    /// Goes on to its next cover with at most `most` knights, which is 1 or more: row-weighting local search. If there
    /// is none, only the budget ends it.
    pub fn next_cover(&mut self, most: usize) -> Result<Vec<CellIndex>, Stop> {
        let (board, mut removed) = (self.board, None);
        loop {
            self.budget.spend(3 * STEPS + 4 * self.uncovered.spots.len())?;
            if self.knights.spots.len() >= most || self.uncovered.spots.is_empty() {
                removed = self.remove_least_useful();
            }
            if let Some(cell) = self.uncovered.any(&mut self.random).filter(|_| self.knights.spots.len() < most) {
                let gain =
                    |spot: CellIndex| self.scores[spot] - self.rivals(spot).map(|it| self.scores[it]).sum::<i64>();
                let rank =
                    |&spot: &CellIndex| (Some(spot) != removed, gain(spot), std::cmp::Reverse(self.changes[spot]));
                let knight =
                    board.free_among(board.reach(cell)).max_by_key(rank).expect("a needed cell can be covered");
                self.rivals(knight).chain([knight]).for_each(|spot| self.toggle(spot));
                self.last_placed = Some(knight);
                for &cell in &self.uncovered.spots {
                    self.weights[cell as CellIndex] += 1;
                    board.reach(cell as CellIndex).into_iter().for_each(|spot| self.scores[spot] += 1);
                }
            }
            if self.uncovered.spots.is_empty() && self.knights.spots.len() <= most {
                return Ok(self.knights());
            }
        }
    }

    /// Under both rules, where every cover is full: goes on to another with exactly `wanted` knights, by forcing a
    /// knight in and filling the gaps that this leaves. If there is none, only the budget ends it.
    pub fn wander_to(&mut self, wanted: usize) -> Result<Vec<CellIndex>, Stop> {
        let board = self.board;
        loop {
            self.budget.spend(2)?;
            let knight = self.random.usize(..board.len());
            if !board.is_free[knight] || self.knights.has(knight) {
                continue;
            }
            self.budget.spend(10 * STEPS)?;
            let distance = self.knights.spots.len().abs_diff(wanted);
            let mut changed: Vec<CellIndex> = self.rivals(knight).chain([knight]).collect();
            changed.iter().for_each(|&spot| self.toggle(spot));
            while let Some(gap) = self.uncovered.any(&mut self.random) {
                self.toggle(gap);
                changed.push(gap);
            }
            let now = self.knights.spots.len().abs_diff(wanted);
            if now == 0 {
                return Ok(self.knights());
            }
            // A move away from the number is kept with a chance that falls eightfold for each knight.
            if 3 * now.saturating_sub(distance) > self.random.u64(..).leading_zeros() as usize {
                changed.iter().rev().for_each(|&spot| self.toggle(spot));
            }
        }
    }
}
