//! Counts placements by sweeping over the board a cell at a time: the transfer-matrix method.
//!
//! A state has a bit for each cell near the frontier, set once the cell has a knight or is attacked. That is all that
//! either rule needs to know: two rows of bits for `apart`, and four for `cover`.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::board::{CellIndex, PaddedBoard};
use crate::budget::{Budget, Hold, Stop};
use crate::solve::count_table::CountTable;

const NONE: u32 = u32::MAX;
/// The words in the widest state. States so wide are few enough only where the knights are.
const MOST_WORDS: usize = 16;

/// Which placements are wanted.
#[derive(Clone, Copy)]
pub enum Placements {
    All,
    Fewest,
    /// Those of this many knights. No placement has fewer than `least`, or more than `most`.
    Exactly {
        knights: usize,
        least: usize,
        most: usize,
    },
}

/// How a state's placements are told apart, by a cost that is their knights or their empty cells.
///
/// One that costs far more than the cheapest with its state cannot end near the least cost of all, or swapping in that
/// cheapest would beat it. So a state needs only `terms` counts, from its least cost up.
#[derive(Clone, Copy)]
struct Costing {
    /// Of leaving a cell empty, and of putting a knight on it.
    costs: [u32; 2],
    terms: usize,
    /// `None` for the least.
    total: Option<u32>,
}

pub struct PlacementSweep<'a> {
    board: &'a PaddedBoard,
    order: Vec<u32>,
    /// For each cell that a rule watches, the last turn that matters to it, and its bit until then.
    last_turns: Vec<u32>,
    bits: Vec<u32>,
    width: usize,
    _hold: Hold<'a>,
}

/// The states before one cell is decided.
struct SweepLayer {
    least_costs: Vec<u32>,
    counts: CountTable,
    /// Where each state goes if the cell is left empty, and if it gets a knight.
    successors: Vec<[u32; 2]>,
}

impl SweepLayer {
    fn bytes(&self) -> usize {
        100 + 12 * self.least_costs.capacity() + self.counts.bytes()
    }

    fn has(&self, state: usize, cost: u32) -> bool {
        cost.checked_sub(self.least_costs[state]).is_some_and(|term| !self.counts.is_zero(state, term as usize))
    }
}

impl<'a> PlacementSweep<'a> {
    pub fn new(board: &'a PaddedBoard, budget: &'a Budget) -> Result<Self, Stop> {
        let (_hold, mut order) = (budget.hold(24 * board.len())?, Vec::new());
        for part in board.parts(budget)?.lists() {
            budget.spend(20 * part.len())?;
            let (start, (_, (height, width))) = (order.len(), board.bounds(part));
            order.extend(part.iter().filter(|&&spot| board.is_free[spot as CellIndex]));
            order[start..].sort_unstable_by_key(|&spot| {
                (if width > height { board.pos(spot as CellIndex).column } else { 0 }, spot)
            });
        }
        let mut last_turns = vec![NONE; board.len()];
        for (&knight, turn) in order.iter().zip(0..) {
            budget.spend(10)?;
            let is_watched =
                |&spot: &CellIndex| board.is_needed[spot] || board.keeps_apart && spot == knight as CellIndex;
            board.reach(knight as CellIndex).into_iter().filter(is_watched).for_each(|spot| last_turns[spot] = turn);
        }
        let mut sweep = Self { board, order, last_turns, bits: vec![NONE; board.len()], width: 0, _hold };
        sweep.assign_bits(budget)?;
        Ok(sweep)
    }

    /// The cells that a knight placed at this turn would matter to.
    fn touched(&self, turn: usize) -> impl Iterator<Item = CellIndex> + use<> {
        let is_watched = |spot: CellIndex| (turn as u32..NONE).contains(&self.last_turns[spot]).then_some(spot);
        self.board.reach(self.order[turn] as CellIndex).map(is_watched).into_iter().flatten()
    }

    fn assign_bits(&mut self, budget: &Budget) -> Result<(), Stop> {
        let mut spare = Vec::new();
        for turn in 0..self.order.len() {
            budget.spend(20)?;
            for spot in self.touched(turn) {
                if self.bits[spot] == NONE {
                    self.bits[spot] = spare.pop().unwrap_or(self.width as u32);
                    self.width = self.width.max(self.bits[spot] as usize + 1);
                }
            }
            spare.extend(
                self.touched(turn).filter(|&spot| self.last_turns[spot] == turn as u32).map(|it| self.bits[it]),
            );
        }
        Ok(())
    }

    /// The most bits that a state has.
    pub fn width(&self) -> usize {
        self.width
    }

    fn costing(&self, wanted: Placements) -> Costing {
        let (costs, terms, total) = match wanted {
            Placements::All => ([0, 0], 1, None),
            Placements::Fewest => ([0, 1], 1, None),
            Placements::Exactly { knights, least, most } if knights - least <= most - knights => {
                ([0, 1], knights - least + 1, Some(knights))
            }
            Placements::Exactly { knights, most, .. } => ([1, 0], most - knights + 1, Some(self.order.len() - knights)),
        };
        Costing { costs, terms, total: total.map(|total| total as u32) }
    }

    pub fn count(&self, wanted: Placements, budget: &Budget) -> Result<BigUint, Stop> {
        let costing = self.costing(wanted);
        let last = self.layers(costing, false, budget)?.pop().expect("there is a last layer");
        let term = last.least_costs.first().map(|&least| costing.total.unwrap_or(least) - least);
        Ok(term.map_or(BigUint::ZERO, |term| last.counts.number(0, term as usize)))
    }

    /// Two of the wanted placements, or as many as there are.
    pub fn samples(&self, wanted: Placements, budget: &Budget) -> Result<Vec<Vec<CellIndex>>, Stop> {
        let costing = self.costing(wanted);
        let layers = self.layers(costing, true, budget)?;
        let (last, layers) = layers.split_last().expect("there is a last layer");
        let total = last.least_costs.first().map(|&least| costing.total.unwrap_or(least));
        let Some(total) = total.filter(|&total| last.has(0, total)) else { return Ok(Vec::new()) };
        // The first way back and the last are the same only if there is no other.
        let trace = |takes_last: bool| {
            let (mut state, mut cost, mut knights) = (0, total, Vec::new());
            for (layer, &spot) in layers.iter().zip(&self.order).rev() {
                let mut ways =
                    (0..2 * layer.successors.len()).map(|way| (way / 2, way % 2)).filter(|&(from, choice)| {
                        layer.successors[from][choice] == state as u32
                            && cost.checked_sub(costing.costs[choice]).is_some_and(|before| layer.has(from, before))
                    });
                let (from, choice) =
                    if takes_last { ways.next_back() } else { ways.next() }.expect("a count has a source");
                knights.extend((choice == 1).then_some(spot as CellIndex));
                (state, cost) = (from, cost - costing.costs[choice]);
            }
            knights
        };
        let mut samples = vec![trace(false), trace(true)];
        samples.dedup();
        Ok(samples)
    }

    /// Every layer, or only the last. That has one state, or none if there is no placement.
    fn layers(&self, costing: Costing, keeps_all: bool, budget: &Budget) -> Result<Vec<SweepLayer>, Stop> {
        match self.width.div_ceil(64) {
            0..=1 => self.run::<1>(costing, keeps_all, budget),
            2..=4 => self.run::<4>(costing, keeps_all, budget),
            5..=MOST_WORDS => self.run::<MOST_WORDS>(costing, keeps_all, budget),
            _ => Err(Stop::Memory),
        }
    }

    fn mask<const WORDS: usize>(&self, spots: impl IntoIterator<Item = CellIndex>) -> [u64; WORDS] {
        let mut mask = [0; WORDS];
        spots.into_iter().map(|spot| self.bits[spot] as usize).for_each(|bit| mask[bit / 64] |= 1 << (bit % 64));
        mask
    }

    fn run<const WORDS: usize>(
        &self,
        costing: Costing,
        keeps_all: bool,
        budget: &Budget,
    ) -> Result<Vec<SweepLayer>, Stop> {
        let (mut hold, mut kept, mut kept_bytes) = (budget.hold(0)?, Vec::new(), 0);
        let mut layer = SweepLayer { least_costs: vec![0], counts: CountTable::one(), successors: Vec::new() };
        let (mut states, mut numbers) = (vec![[0u64; WORDS]], FxHashMap::default());
        for (turn, &spot) in self.order.iter().enumerate() {
            // The states may double, and each takes a key, a slot in a table that may double too, and a cost.
            let bytes = kept_bytes + layer.bytes() + states.len() * (64 * WORDS + 50);
            hold.grow_to(bytes)?;
            let leaving = || self.touched(turn).filter(|&cell| self.last_turns[cell] == turn as u32);
            let own: [u64; WORDS] = self.mask(self.board.keeps_apart.then_some(spot as CellIndex));
            let marks: [[u64; WORDS]; 2] = [[0; WORDS], self.mask(self.touched(turn))];
            let due: [u64; WORDS] = self.mask(leaving().filter(|&cell| self.board.is_needed[cell]));
            let left: [u64; WORDS] = self.mask(leaving());
            let (mut next_states, mut least_costs) = (Vec::with_capacity(states.len()), Vec::<u32>::new());
            numbers.clear();
            for (state, &least) in states.iter().zip(&layer.least_costs) {
                budget.spend(30 + 4 * WORDS)?;
                let is_attacked = (0..WORDS).any(|word| state[word] & own[word] != 0);
                layer.successors.push([0, 1].map(|choice| {
                    let (cost, marked) =
                        (least + costing.costs[choice], |word: usize| state[word] | marks[choice][word]);
                    if choice == 1 && is_attacked
                        || costing.total.is_some_and(|total| cost > total)
                        || (0..WORDS).any(|word| due[word] & !marked(word) != 0)
                    {
                        return NONE;
                    }
                    let next: [u64; WORDS] = std::array::from_fn(|word| marked(word) & !left[word]);
                    let number = *numbers.entry(next).or_insert_with(|| {
                        next_states.push(next);
                        least_costs.push(cost);
                        least_costs.len() as u32 - 1
                    });
                    least_costs[number as usize] = least_costs[number as usize].min(cost);
                    number
                }));
            }
            let mut counts = layer.counts.successor(costing.terms.min(turn + 2));
            hold.grow_to(bytes.saturating_add(least_costs.len().saturating_mul(counts.row_bytes())))?;
            counts.grow_to(least_costs.len());
            for (from, successors) in layer.successors.iter().enumerate() {
                budget.spend(2 + counts.row_bytes() / 16)?;
                for (&to, cost) in successors.iter().zip(costing.costs).filter(|&(&to, _)| to != NONE) {
                    let shift = layer.least_costs[from] + cost - least_costs[to as usize];
                    counts.add(to as usize, shift as usize, &layer.counts, from);
                }
            }
            let successors = Vec::with_capacity(least_costs.len());
            let done = std::mem::replace(&mut layer, SweepLayer { least_costs, counts, successors });
            if keeps_all {
                kept_bytes += done.bytes();
                kept.push(done);
            }
            states = next_states;
        }
        kept.push(layer);
        Ok(kept)
    }
}
