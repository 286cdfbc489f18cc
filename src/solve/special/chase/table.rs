//! What is known of the positions in which one player is to move, in squares of bits.
//!
//! Numbers are bit-sliced: each of their bits has a square or a word of its own, so one operation serves 64 positions.

use super::newly_settled::{BITS, NewlySettled, PositionWord, side};
use crate::budget::{Budget, Hold, Stop};
use crate::model::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Won {
    pub winner: Player,
    pub plies: usize,
}

/// A node that the mover can come from, and where its counter lies within a stripe of counters.
#[derive(Clone, Copy)]
struct Predecessor {
    node: u16,
    digits: u16,
    counter: u32,
}

pub struct MoverTable<'a> {
    side: usize,
    /// Moves are reversible, so a node's origins are its moves. Those of node `n` begin at `firsts[n]`.
    origins: Vec<Predecessor>,
    firsts: Vec<usize>,
    /// Each counts a position's moves that are known to lose. It starts so high that the last of them overflows it.
    counters: Vec<u64>,
    counters_per_stripe: usize,
    settled: Vec<u64>,
    cat_wins: Vec<u64>,
    /// A square for each binary digit, the least first.
    plies: Vec<Vec<u64>>,
    hold: Hold<'a>,
}

impl<'a> MoverTable<'a> {
    /// `moves` has those of each node in turn.
    pub fn new(moves: impl Iterator<Item: Iterator<Item = usize>>, budget: &'a Budget) -> Result<Self, Stop> {
        let (mut targets, mut firsts, mut nodes, mut stripe) = (Vec::new(), vec![0], Vec::new(), Vec::new());
        for (node, moves) in moves.enumerate() {
            targets.extend(moves);
            firsts.push(targets.len());
            let degree = targets.len() - firsts[node];
            let digits = degree.next_power_of_two().ilog2();
            nodes.push(Predecessor { node: node as u16, digits: digits as u16, counter: stripe.len() as u32 });
            stripe.extend((0..digits).map(|digit| if degree.wrapping_neg() >> digit & 1 == 1 { u64::MAX } else { 0 }));
        }
        let (side, origins) = (side(nodes.len()), Vec::from_iter(targets.iter().map(|&node| nodes[node])));
        let words = (stripe.len() + 2 * side) * (side / BITS);
        let hold = budget.hold(words * size_of::<u64>())?;
        budget.spend(words + 2 * origins.len())?;
        let (counters, counters_per_stripe) = (stripe.repeat(side / BITS), stripe.len());
        let (settled, cat_wins) = (vec![0; side * side / BITS], vec![0; side * side / BITS]);
        Ok(Self { side, origins, firsts, counters, counters_per_stripe, settled, cat_wins, plies: Vec::new(), hold })
    }

    /// A position's word in a square, and its bit there.
    fn place(&self, at: usize, other: usize) -> (usize, u64) {
        (other / BITS * self.side + at, 1 << (other % BITS))
    }

    pub fn settle(&mut self, at: usize, other: usize, settled: &mut NewlySettled<'_>) {
        let (index, bit) = self.place(at, other);
        self.settled[index] |= bit;
        settled.add(index, bit);
    }

    /// Settles what it can among the positions with a move to one of `arrivals`, whose rows are where the mover
    /// arrives. Returns the steps taken.
    pub fn step_back(&mut self, arrivals: &[PositionWord], mover_wins: bool, settled: &mut NewlySettled<'_>) -> usize {
        let mut steps = 0;
        for &PositionWord { stripe, row, bits } in arrivals {
            let (stripe, row) = (stripe as usize, row as usize);
            let origins = &self.origins[self.firsts[row]..self.firsts[row + 1]];
            steps += 4 + origins.len();
            for origin in origins {
                let index = stripe * self.side + usize::from(origin.node);
                let mut decided = bits & !self.settled[index];
                if decided != 0 && !mover_wins {
                    let first = stripe * self.counters_per_stripe + origin.counter as usize;
                    decided = count(&mut self.counters[first..][..origin.digits.into()], decided);
                }
                if decided != 0 {
                    self.settled[index] |= decided;
                    settled.add(index, decided);
                }
            }
        }
        steps
    }

    /// Gives an outcome to the positions that have just been settled.
    pub fn record(&mut self, settled: &NewlySettled<'_>, won: Won, budget: &Budget) -> Result<(), Stop> {
        while won.plies >> self.plies.len() != 0 {
            self.hold
                .grow_to((self.counters.len() + (self.plies.len() + 3) * self.settled.len()) * size_of::<u64>())?;
            self.plies.push(vec![0; self.settled.len()]);
        }
        let digits = self.plies.iter_mut().enumerate().filter(|(digit, _)| won.plies >> digit & 1 == 1);
        let squares = digits.map(|(_, square)| square).chain((won.winner == Player::Cat).then_some(&mut self.cat_wins));
        budget.spend(4 + squares.map(|square| settled.copy_into(square)).sum::<usize>())
    }

    /// `None` if it is not settled.
    pub fn outcome(&self, at: usize, other: usize) -> Option<Won> {
        let (index, bit) = self.place(at, other);
        let is_in = |square: &[u64]| square[index] & bit != 0;
        is_in(&self.settled).then(|| Won {
            winner: if is_in(&self.cat_wins) { Player::Cat } else { Player::Mouse },
            plies: self.plies.iter().rev().fold(0, |high, square| 2 * high + usize::from(is_in(square))),
        })
    }
}

/// Adds one to the counters of these positions, and returns those that overflow.
#[inline(always)]
fn count(digits: &mut [u64], mut carries: u64) -> u64 {
    // A test after every digit would be mispredicted too often to pay.
    let (runs, rest) = digits.as_chunks_mut::<4>();
    let add = |carries: u64, digit: &mut u64| std::mem::replace(digit, *digit ^ carries) & carries;
    for run in runs {
        carries = run.iter_mut().fold(carries, add);
        if carries == 0 {
            return 0;
        }
    }
    rest.iter_mut().fold(carries, add)
}
