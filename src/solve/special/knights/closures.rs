//! Counts the largest placements of knights that leave each other alone.
//!
//! A knight on one cell of a matched pair sends the knight of each pair that it attacks to that pair's other cell. So
//! these are the closures of a directed graph, counted by branching, with separate pieces multiplied and remembered.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::board::{CellIndex, PaddedBoard};
use super::matching::Largest;
use crate::budget::{Budget, Hold, Stop};
use crate::graph::uniform_flood;

const NONE: u32 = u32::MAX;
/// Branching goes no deeper, for the sake of the stack.
const DEEPEST: usize = 800;

struct ClosureCounter<'a> {
    board: &'a PaddedBoard,
    pairs: &'a [[CellIndex; 2]],
    pair_at: Vec<u32>,
    /// The pairs that are still to be decided.
    is_open: Vec<bool>,
    known: FxHashMap<Vec<u32>, BigUint>,
    bytes: usize,
    hold: Hold<'a>,
    budget: &'a Budget,
}

pub fn count(board: &PaddedBoard, largest: &Largest, budget: &Budget) -> Result<BigUint, Stop> {
    let (pairs, bytes) = (&largest.pairs[..], 12 * board.len());
    let (hold, mut pair_at) = (budget.hold(bytes)?, vec![NONE; board.len()]);
    pairs.iter().zip(0..).for_each(|(cells, pair)| cells.iter().for_each(|&spot| pair_at[spot] = pair));
    let (is_open, known) = (vec![true; pairs.len()], FxHashMap::default());
    ClosureCounter { board, pairs, pair_at, is_open, known, bytes, hold, budget }
        .product(&Vec::from_iter(0..pairs.len() as u32), 0)
}

impl ClosureCounter<'_> {
    /// Closes `first`, and every open pair that knights on cells of these colours lead to from it.
    fn close_from(&mut self, first: u32, colours: &[usize]) -> Result<Vec<u32>, Stop> {
        let mut closed = vec![first];
        self.is_open[first as usize] = false;
        uniform_flood(&mut closed, self.budget, 20, |pair, closed| {
            for spot in colours.iter().flat_map(|&colour| self.board.attacks(self.pairs[pair as usize][colour])) {
                let other = self.pair_at[spot];
                if other != NONE && std::mem::take(&mut self.is_open[other as usize]) {
                    closed.push(other);
                }
            }
        })?;
        Ok(closed)
    }

    fn reopen(&mut self, pairs: &[u32]) {
        pairs.iter().for_each(|&pair| self.is_open[pair as usize] = true);
    }

    /// The ways to decide those of these pairs that are open.
    fn product(&mut self, pairs: &[u32], depth: usize) -> Result<BigUint, Stop> {
        let mut pieces = Vec::new();
        for &pair in pairs {
            if self.is_open[pair as usize] {
                pieces.push(self.close_from(pair, &[0, 1])?);
            }
        }
        let mut product = BigUint::from(1u8);
        for mut piece in pieces {
            self.reopen(&piece);
            piece.sort_unstable();
            self.budget.spend(10 * piece.len() + product.bits() as usize / 64)?;
            product *= self.piece(piece, depth)?;
        }
        Ok(product)
    }

    fn piece(&mut self, piece: Vec<u32>, depth: usize) -> Result<BigUint, Stop> {
        if let Some(count) = self.known.get(&piece) {
            return Ok(count.clone());
        } else if depth == DEEPEST {
            return Err(Stop::Memory);
        }
        self.bytes += 120 + 4 * piece.capacity();
        self.hold.grow_to(self.bytes)?;
        let mut count = BigUint::ZERO;
        for colour in 0..2 {
            // Deciding the middle row first soon cuts the piece in two.
            let decided = self.close_from(piece[piece.len() / 2], &[colour])?;
            count += self.product(&piece, depth + 1)?;
            self.reopen(&decided);
        }
        self.known.insert(piece, count.clone());
        Ok(count)
    }
}
