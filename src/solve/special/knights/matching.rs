//! The most knights that leave each other alone. A leap changes colour, so by König's theorem they are as many as the
//! free cells less a maximum matching.

use super::board::{CellIndex, PaddedBoard};
use crate::budget::{Budget, Stop};
use crate::graph::Matching;

/// What all the largest placements have in common: the Dulmage–Mendelsohn decomposition.
pub struct Largest {
    /// Each of these has a knight in all of them.
    pub certain: Vec<CellIndex>,
    /// Each pair of these has one knight, on either of its cells. The first of a pair is of the even colour.
    pub pairs: Vec<[CellIndex; 2]>,
}

impl Largest {
    /// The placement that takes one colour wherever there is a choice. There is no other if the two are the same.
    pub fn preferring(&self, colour: usize) -> Vec<CellIndex> {
        self.certain.iter().copied().chain(self.pairs.iter().map(|pair| pair[colour])).collect()
    }
}

fn matching<'a>(board: &PaddedBoard, budget: &'a Budget) -> Result<Matching<'a>, Stop> {
    Matching::maximum(&board.is_free, budget, |spot| board.free_among(board.attacks(spot)))
}

pub fn most_knights(board: &PaddedBoard, budget: &Budget) -> Result<usize, Stop> {
    let matching = matching(board, budget)?;
    Ok(board.free().filter(|&spot| matching.mate(spot).is_none_or(|mate| mate > spot)).count())
}

pub fn largest(board: &PaddedBoard, budget: &Budget) -> Result<Largest, Stop> {
    let (mut matching, mut certain, mut is_settled) = (matching(board, budget)?, Vec::new(), vec![false; board.len()]);
    for colour in 0..2 {
        matching.grow_forest(colour, &board.is_free, budget, |spot| board.free_among(board.attacks(spot)))?;
        for spot in board.free().filter(|&spot| matching.is_in_forest(spot)) {
            is_settled[spot] = true;
            certain.extend((spot % 2 == colour).then_some(spot));
        }
    }
    let open = board.free().filter(|&spot| spot % 2 == 0 && !is_settled[spot]);
    Ok(Largest { certain, pairs: open.filter_map(|spot| Some([spot, matching.mate(spot)?])).collect() })
}
