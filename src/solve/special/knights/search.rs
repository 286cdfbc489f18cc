//! Lists the covers with at most so many knights, by branch and bound on the linear relaxation.

use std::ops::RangeInclusive;

use super::board::{CellIndex, PaddedBoard};
use super::matching::most_knights;
use super::relaxation::{BOLD_STEPS, FractionalCover, SAFE_STEPS, spread};
use crate::budget::{Budget, Hold, Stop};

const STEPS_IN_A_ROUND: usize = 8;
/// A node starts from its parent's prices, so it needs far fewer rounds than the root.
const ROUNDS_AT_THE_ROOT: usize = 60;
const ROUNDS_AT_A_NODE: usize = 6;
/// With this many knights to spare, more rounds will not close a node.
const HOPELESS_SLACK: f64 = 4.0;

struct Subproblem {
    relaxation: FractionalCover,
    /// How many knights of the trail are its own.
    placed: usize,
    rounds_left: usize,
}

/// Knights that cover all that is needed. Any of `spare` more cells may have one too.
pub struct Leaf {
    pub knights: Vec<CellIndex>,
    pub spare: usize,
}

/// It can be stopped and taken up again.
pub struct CoverSearch<'a> {
    board: &'a PaddedBoard,
    stack: Vec<Subproblem>,
    trail: Vec<CellIndex>,
    scratch: [Vec<f32>; 2],
    is_at_root: bool,
    /// No cover has fewer knights.
    pub least: usize,
    hold: Hold<'a>,
    budget: &'a Budget,
}

enum Examined {
    Closed,
    Covered,
    BranchOn(CellIndex),
}

impl<'a> CoverSearch<'a> {
    pub fn new(board: &'a PaddedBoard, budget: &'a Budget) -> Result<Self, Stop> {
        let hold = budget.hold(24 * board.len())?;
        let stack =
            vec![Subproblem { relaxation: FractionalCover::new(board), placed: 0, rounds_left: ROUNDS_AT_THE_ROOT }];
        let scratch = [(); 2].map(|()| vec![0.0; board.len()]);
        Ok(Self { board, stack, trail: Vec::new(), scratch, is_at_root: true, least: 0, hold, budget })
    }

    /// Every cover with a number of knights in the range belongs to exactly one leaf. The range may narrow from one
    /// call to the next. Its start matters only where knights keep apart.
    pub fn next(&mut self, knights: RangeInclusive<usize>) -> Result<Option<Leaf>, Stop> {
        while !self.stack.is_empty() {
            self.hold.grow_to((24 + 16 * self.stack.len()) * self.board.len())?;
            let outcome = self.examine(&knights)?;
            let mut node = self.stack.pop().expect("it was examined");
            match outcome {
                Examined::Closed => {}
                Examined::Covered => {
                    let spare = node.relaxation.free.iter().filter(|&&free| free > 0.0).count();
                    return Ok(Some(Leaf { knights: self.trail.clone(), spare }));
                }
                Examined::BranchOn(knight) => {
                    let mut with = node.relaxation.clone();
                    with.place(self.board, knight);
                    self.trail.push(knight);
                    (node.relaxation.free[knight], node.rounds_left) = (0.0, ROUNDS_AT_A_NODE);
                    self.stack.push(node);
                    self.stack.push(Subproblem {
                        relaxation: with,
                        placed: self.trail.len(),
                        rounds_left: ROUNDS_AT_A_NODE,
                    });
                }
            }
        }
        Ok(None)
    }

    /// Works on the top node, which is left sound if the budget runs out.
    fn examine(&mut self, knights: &RangeInclusive<usize>) -> Result<Examined, Stop> {
        let (board, node) = (self.board, self.stack.last_mut().expect("there is a node"));
        self.trail.truncate(node.placed);
        let allowed = *knights.end() as f64 - node.placed as f64;
        let slack = loop {
            self.budget.spend(STEPS_IN_A_ROUND * board.len())?;
            let bound = node.relaxation.bound(board, &mut self.scratch[0]);
            if self.is_at_root {
                self.least = self.least.max(bound.ceil() as usize);
            }
            if bound > allowed {
                return Ok(Examined::Closed);
            } else if node.rounds_left == 0 {
                break (allowed - bound) as f32;
            }
            let steps = if self.is_at_root { SAFE_STEPS } else { BOLD_STEPS };
            (0..STEPS_IN_A_ROUND).for_each(|_| node.relaxation.step(board, steps, &mut self.scratch));
            let is_hopeless = !self.is_at_root && allowed - bound > HOPELESS_SLACK;
            node.rounds_left = if is_hopeless { 0 } else { node.rounds_left - 1 };
        };
        self.is_at_root = false;
        for (free, worth) in node.relaxation.free.iter_mut().zip(&self.scratch[0]) {
            *free = if 1.0 - worth > slack { 0.0 } else { *free };
        }
        let is_coverable = place_forced(board, &mut node.relaxation, &mut self.trail, &mut self.scratch[0]);
        node.placed = self.trail.len();
        if !is_coverable || node.placed > *knights.end() {
            return Ok(Examined::Closed);
        }
        if board.keeps_apart && node.placed < *knights.start() {
            let mut rest = board.clone();
            rest.is_free.iter_mut().zip(&node.relaxation.free).for_each(|(is_free, &free)| *is_free = free > 0.0);
            if node.placed + most_knights(&rest, self.budget)? < *knights.start() {
                return Ok(Examined::Closed);
            }
        }
        Ok(most_telling(board, &node.relaxation, &mut self.scratch).map_or(Examined::Covered, Examined::BranchOn))
    }
}

/// Places each knight that is a needed cell's only hope. Returns false if a cell has none.
fn place_forced(
    board: &PaddedBoard,
    relaxation: &mut FractionalCover,
    trail: &mut Vec<CellIndex>,
    options: &mut [f32],
) -> bool {
    loop {
        let before = trail.len();
        spread(board, &relaxation.free, options);
        for (cell, &options) in options.iter().enumerate() {
            if options <= 1.0 && relaxation.needed[cell] > 0.0 {
                let Some(knight) = board.reach(cell).into_iter().find(|&spot| relaxation.free[spot] > 0.0) else {
                    return false;
                };
                relaxation.place(board, knight);
                trail.push(knight);
            }
        }
        // Only under `apart` does a knight take options from other cells.
        if trail.len() == before || !board.keeps_apart {
            return true;
        }
    }
}

/// The cell to branch on: one that has a good half of a knight, and reaches high prices. `None` if all is covered.
fn most_telling(
    board: &PaddedBoard,
    relaxation: &FractionalCover,
    [worths, prices]: &mut [Vec<f32>; 2],
) -> Option<CellIndex> {
    /// It keeps a price or a share of zero from making every choice alike.
    const LITTLE: f32 = 0.01;
    let FractionalCover { shares, free, needed, .. } = relaxation;
    prices
        .iter_mut()
        .zip(&relaxation.prices)
        .zip(needed)
        .for_each(|((it, price), needed)| *it = (price + LITTLE) * needed);
    spread(board, prices, worths);
    let mut best = (0.0, None);
    for (spot, ((&share, free), worth)) in shares.iter().zip(free).zip(&*worths).enumerate() {
        let score = free * worth * (share + LITTLE) * (share + LITTLE).sqrt() * (1.0 + LITTLE - share);
        if score > best.0 {
            best = (score, Some(spot));
        }
    }
    best.1
}
