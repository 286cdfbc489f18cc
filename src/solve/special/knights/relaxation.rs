//! Covering with fractions of knights: a linear programme, solved roughly by primal-dual steps (PDHG).
//!
//! Its dual gives each needed cell a price. Whatever the prices are, a cover has at least as many knights as they add
//! up to, less what any free cell reaches above 1. So rough prices can weaken a proof, but not falsify it.
//!
//! `graph::linear` takes the same kind of step on any sparse matrix. Here the matrix is one stencil, which the compiler
//! applies to several cells at once: on a board of 14×14, a step on sparse rows takes four times as long.

use super::board::{CellIndex, LANES, PaddedBoard};

/// How far a step moves the shares, and the prices, at the root. Their product is as large as converges on any board.
pub const SAFE_STEPS: [f32; 2] = [0.83, 0.0186];
/// Below the root fewer cells are in play, and longer steps halve the search.
pub const BOLD_STEPS: [f32; 2] = [1.07, 0.024];
/// Rounding in the sums of nine prices costs far less than this part of their total.
const ROUNDING: f64 = 2e-5;

/// Every array is of floats, with no branches in its loops, so that the compiler takes several cells at once.
#[derive(Clone)]
pub struct FractionalCover {
    /// How much of a knight each cell has.
    pub shares: Vec<f32>,
    pub prices: Vec<f32>,
    /// 1 or 0.
    pub free: Vec<f32>,
    pub needed: Vec<f32>,
}

/// Gives each cell the sum of `values` over its reach.
pub fn spread(board: &PaddedBoard, values: &[f32], sums: &mut [f32]) {
    let (first, length) = (board.margin(), values.len() - 2 * board.margin());
    let [a, b, c, d, e, f, g, h, i] = board.reach(first);
    let (sums, from) = (&mut sums[first..first + length], |start: CellIndex| &values[start..start + length]);
    let (a, b, c, d, e, f, g, h, i) = (from(a), from(b), from(c), from(d), from(e), from(f), from(g), from(h), from(i));
    for at in 0..length {
        sums[at] = ((a[at] + b[at]) + (c[at] + d[at])) + ((e[at] + f[at]) + (g[at] + h[at])) + i[at];
    }
}

/// Unlike `f32::max`, this is one instruction.
#[inline(always)]
fn positive(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

fn total(values: &[f32], weights: &[f32], term: impl Fn(f32) -> f32) -> f64 {
    let mut sums = [0.0; LANES];
    for (values, weights) in values.chunks_exact(LANES).zip(weights.chunks_exact(LANES)) {
        (0..LANES).for_each(|lane| sums[lane] += f64::from(term(values[lane]) * weights[lane]));
    }
    sums.iter().sum()
}

impl FractionalCover {
    pub fn new(board: &PaddedBoard) -> Self {
        let floats = |flags: &[bool]| flags.iter().map(|&flag| f32::from(flag)).collect();
        let zeros = vec![0.0; board.len()];
        Self { shares: zeros.clone(), prices: zeros, free: floats(&board.is_free), needed: floats(&board.is_needed) }
    }

    pub fn place(&mut self, board: &PaddedBoard, knight: CellIndex) {
        for spot in board.reach(knight) {
            (self.needed[spot], self.prices[spot]) = (0.0, 0.0);
            if spot == knight || board.keeps_apart {
                self.free[spot] = 0.0;
            }
        }
    }

    pub fn step(&mut self, board: &PaddedBoard, [share_step, price_step]: [f32; 2], [sums, ahead]: &mut [Vec<f32>; 2]) {
        spread(board, &self.prices, sums);
        for (((share, ahead), worth), &free) in self.shares.iter_mut().zip(&mut *ahead).zip(&*sums).zip(&self.free) {
            let moved = positive(*share + share_step * (worth - 1.0));
            let moved = if moved < free { moved } else { free };
            (*ahead, *share) = (2.0 * moved - *share, moved);
        }
        spread(board, ahead, sums);
        for ((price, covered), needed) in self.prices.iter_mut().zip(&*sums).zip(&self.needed) {
            *price = positive(*price + price_step * (1.0 - covered)) * needed;
        }
    }

    /// No cover of the needed cells has fewer knights than this. Leaves in `worths` the prices that each cell reaches:
    /// a knight on one worth less than 1 raises the bound by the difference, as does having none on one worth more.
    pub fn bound(&self, board: &PaddedBoard, worths: &mut [f32]) -> f64 {
        spread(board, &self.prices, worths);
        let prices = total(&self.prices, &self.needed, |price| price);
        prices - ROUNDING * (prices + 1.0) - total(worths, &self.free, |worth| positive(worth - 1.0))
    }
}
