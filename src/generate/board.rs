//! New boards. Each has one knight, so that a judge's format can state it, for as long as that can meet the request.

use std::collections::BTreeSet;

use fastrand::Rng;
use num_bigint::BigUint;

use super::request::{Request, WantedAnswer};
use crate::budget::{Budget, Stop};
use crate::interchange::judges::codevs;
use crate::kinds::board::{Board, grid_of};
use crate::model::Pos;

/// The side of NOIP 2002's largest board.
const JUDGES_SIDE: usize = 21;
/// With this many tries for each cell, a lone knight has almost surely stood on every one.
const TRIES_PER_CELL: usize = 10;

pub fn attempt(
    request: &Request,
    serial: usize,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<String>>, Stop> {
    let (height, width) = request.size;
    let goal = Pos::new(height - 1, width - 1);
    let is_one_knights_turn = height.max(width) <= JUDGES_SIDE && serial < TRIES_PER_CELL * height * width;
    let count = if request.unique && !is_one_knights_turn { random.usize(1..=(height + width).div_ceil(3)) } else { 1 };
    // The judge's knight is on neither end. To shut a very narrow board, it may then have to attack from outside.
    let margin = if height.min(width) < 3 && request.answer == Some(WantedAnswer::No) { 2 } else { 0 };
    let knights: BTreeSet<Pos> =
        (0..count).map(|_| Pos::new(random.usize(..height + margin), random.usize(..width + margin))).collect();
    if knights.contains(&Pos::default()) || knights.contains(&goal) {
        return Ok(None);
    }
    let board = Board::Open { goal, knights: knights.into_iter().collect() };
    let routes = board.count(grid_of(&board.rules()), budget)?;
    let expected = match u8::try_from(&routes) {
        Ok(0) => "no".into(),
        Ok(1) => "unique".into(),
        _ => format!("{routes} routes"),
    };
    let is_wanted = (routes == BigUint::ZERO) == (request.answer == Some(WantedAnswer::No))
        && (!request.unique || expected == "unique")
        && request.bits.is_none_or(|bits| routes.bits() > bits);
    Ok(is_wanted.then(|| codevs::statements(&board).into_iter().chain([format!("expect {expected}")]).collect()))
}
