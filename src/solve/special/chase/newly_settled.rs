//! The positions that one step settles, gathered in a square of bits so that they can be handed over transposed.
//!
//! A square has a row for the mover's node and a bit for the other's. It is stored in stripes one word wide, so that
//! 64 words in a row make a block of 64 by 64 bits.

use crate::budget::{Budget, Hold, Stop};
use crate::graph::ones;

pub const BITS: usize = u64::BITS as usize;

/// A block with more bits than this is quicker to transpose whole than bit by bit.
const MOST_SCATTERED: usize = 48;

/// The budget's steps for transposing a block whole.
const STEPS_PER_BLOCK: usize = 40;

/// Some of the positions in one word of a square.
#[derive(Clone, Copy)]
pub struct PositionWord {
    pub stripe: u32,
    pub row: u32,
    pub bits: u64,
}

/// The words in a stripe.
pub fn side(nodes: usize) -> usize {
    nodes.next_multiple_of(BITS)
}

pub struct NewlySettled<'a> {
    stripes: usize,
    words: Vec<u64>,
    /// For each block, which of its words are not zero.
    occupied: Vec<u64>,
    /// The blocks that are not empty.
    blocks: Vec<usize>,
    _hold: Hold<'a>,
}

impl<'a> NewlySettled<'a> {
    pub fn new(nodes: usize, budget: &'a Budget) -> Result<Self, Stop> {
        let stripes = side(nodes) / BITS;
        let _hold = budget.hold(stripes * side(nodes) * size_of::<u64>())?;
        let (words, occupied) = (vec![0; stripes * side(nodes)], vec![0; stripes * stripes]);
        Ok(Self { stripes, words, occupied, blocks: Vec::new(), _hold })
    }

    /// `bits` is not zero.
    #[inline(always)]
    pub fn add(&mut self, index: usize, bits: u64) {
        self.words[index] |= bits;
        let occupied = &mut self.occupied[index / BITS];
        if *occupied == 0 {
            self.blocks.push(index / BITS);
        }
        *occupied |= 1 << (index % BITS);
    }

    /// Adds these positions to another square. Returns the steps taken.
    pub fn copy_into(&self, square: &mut [u64]) -> usize {
        for &block in &self.blocks {
            let rows = self.occupied[block];
            let (first, last) = (rows.trailing_zeros() as usize, rows.ilog2() as usize);
            let span = block * BITS + first..block * BITS + last + 1;
            square[span.clone()].iter_mut().zip(&self.words[span]).for_each(|(word, bits)| *word |= bits);
        }
        4 * self.blocks.len()
    }

    /// Empties the square, and replaces what `transposed` holds. Returns the steps taken.
    pub fn hand_over(&mut self, transposed: &mut Vec<PositionWord>) -> usize {
        transposed.clear();
        let (mut turned, mut steps) = ([0; BITS], 0);
        for block in self.blocks.drain(..) {
            let (words, rows) = (&mut self.words[block * BITS..][..BITS], std::mem::take(&mut self.occupied[block]));
            let (columns, bits) =
                ones(rows).fold((0, 0), |(columns, bits), row| (columns | words[row], bits + words[row].count_ones()));
            if bits as usize > MOST_SCATTERED {
                turned.swap_with_slice(words);
                transpose(&mut turned);
            } else {
                for row in ones(rows) {
                    ones(std::mem::take(&mut words[row])).for_each(|column| turned[column] |= 1 << row);
                }
            }
            steps += 4 + STEPS_PER_BLOCK.min(bits as usize);
            let (stripe, first_row) = ((block % self.stripes) as u32, block / self.stripes * BITS);
            let word = |it: usize| PositionWord {
                stripe,
                row: (first_row + it) as u32,
                bits: std::mem::take(&mut turned[it]),
            };
            transposed.extend(ones(columns).map(word));
        }
        steps
    }
}

/// Swaps the two off-diagonal quarters of ever smaller squares.
fn transpose(block: &mut [u64; BITS]) {
    swap_quarters::<32>(block);
    swap_quarters::<16>(block);
    swap_quarters::<8>(block);
    swap_quarters::<4>(block);
    swap_quarters::<2>(block);
    swap_quarters::<1>(block);
}

#[inline(always)]
fn swap_quarters<const SIZE: usize>(block: &mut [u64; BITS]) {
    let low_columns = u64::MAX / ((1 << SIZE) + 1);
    for rows in block.chunks_exact_mut(2 * SIZE) {
        let (upper, lower) = rows.split_at_mut(SIZE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let changes = (*upper >> SIZE ^ *lower) & low_columns;
            *upper ^= changes << SIZE;
            *lower ^= changes;
        }
    }
}
