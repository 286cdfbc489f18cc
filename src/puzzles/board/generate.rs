//! New boards. Each has one knight where that can meet the wish, so that a judge's format can state it.

use fastrand::Rng;
use num_bigint::BigUint;

use super::{Board, codevs};
use crate::budget::{Budget, Stop};
use crate::grid::Pos;
use crate::puzzles::wish::{Outcome, Wish};

pub fn attempt(wish: &Wish, random: &mut Rng, budget: &Budget) -> Result<Option<Vec<String>>, Stop> {
    let (height, width) = wish.size;
    let count = if wish.unique { random.usize(1..=(height + width).div_ceil(3)) } else { 1 };
    let knights = (0..count)
        .map(|_| Pos::new(random.usize(..height), random.usize(..width)))
        .collect::<std::collections::BTreeSet<_>>();
    let board = Board::Open { goal: Pos::new(height - 1, width - 1), knights: knights.into_iter().collect() };
    let routes = board.count(&board.grid(), budget)?;
    let expected = match u8::try_from(&routes) {
        Ok(0) => "no".into(),
        Ok(1) => "unique".into(),
        _ => format!("{routes} routes"),
    };
    let is_wanted = (routes == BigUint::ZERO) == (wish.answer == Some(Outcome::No))
        && (!wish.unique || expected == "unique")
        && wish.bits.is_none_or(|bits| routes.bits() > bits);
    Ok(is_wanted.then(|| codevs::statements(&board).into_iter().chain([format!("expect {expected}")]).collect()))
}
