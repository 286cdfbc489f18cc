//! Dungeons. The last lock is on the way to the door, and each other one on the way to the next key. So every key is
//! needed, in one order.

use fastrand::Rng;

use super::pencil;
use super::request::Request;
use crate::budget::{Budget, Stop};
use crate::interchange::write;
use crate::model::{Cell, Place};
use crate::reasoning::{Choices, Grade};

/// Without `d`, which would take the door's letter.
const LETTERS: &str = "abcef";

pub fn attempt(request: &Request, random: &mut Rng, budget: &Budget) -> Result<Option<Vec<String>>, Stop> {
    let letters = &LETTERS[..match request.aim() {
        Grade::Easy => random.usize(1..=2),
        Grade::Medium => random.usize(2..=3),
        _ => random.usize(3..=5),
    }];
    let most = request.difficulty.map_or(usize::MAX, |grade| Choices::points_of(grade).end);
    let Some(tree) = pencil::tree(request, 0..most, random, budget)? else { return Ok(None) };
    let Some(mut grid) = tree.rules().grid().cloned() else { return Ok(None) };
    let (mut goal, mut dead_ends) = (tree.door, tree.dead_ends());
    for letter in letters.chars().rev() {
        let way: Vec<Place> = tree.way_back(goal).collect();
        let Some(&lock) = random.choice(&way[1..way.len().div_ceil(2)]) else { return Ok(None) };
        budget.spend(way.len() * dead_ends.len())?;
        dead_ends.retain(|&end| !tree.way_back(end).any(|place| place == lock));
        // Of a few, the one that is furthest off the way, so that a key is not picked up in passing.
        let mut is_on_way = vec![false; grid.area()];
        way.iter().for_each(|&place| is_on_way[place] = true);
        let detour = |&end: &Place| tree.way_back(end).take_while(|&place| !is_on_way[place]).count();
        let Some(key) = random.choose_multiple(dead_ends.iter().copied(), 4).into_iter().max_by_key(detour) else {
            return Ok(None);
        };
        grid.set(lock, Cell::Lock, letter.into());
        grid.set(key, Cell::Key, letter.into());
        goal = key;
    }
    let statements = [format!("keys {letters}")];
    Ok(Some(statements.into_iter().chain(write::grid(&grid)).collect()))
}
