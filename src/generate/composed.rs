//! A puzzle of a stated genre, as the lines of its text.

use fastrand::Rng;

use super::request::Request;
use crate::budget::Budget;
use crate::compose::{self, Order, Recipe, Tried};
use crate::interchange::write;
use crate::model::{Cell, Place, Rules};

pub fn attempt(recipe: &Recipe, request: &Request, random: &mut Rng, budget: &Budget) -> Tried<Vec<String>> {
    let order = Order { size: request.size, grade: request.aim(), symmetry: request.symmetry };
    Ok(compose::puzzle(recipe, order, random, budget)?.map(|draft| statements(&draft.rules)))
}

/// What a genre leaves to its puzzle.
fn statements(rules: &Rules) -> Vec<String> {
    let Some(grid) = rules.grid() else { return Vec::new() };
    let ends = rules
        .fixed_start()
        .map(|it| (it, Cell::Start))
        .into_iter()
        .chain(rules.doors().iter().map(|&it| (it, Cell::Door)));
    let listed = |(place, cell): (Place, Cell)| {
        (rules.cell(place) == Cell::Floor).then(|| format!("{} {}", cell.row().name, grid.pos(place)))
    };
    let divided = grid.clues().filter(|clues| clues.borders().next().is_some());
    let regions = divided
        .map(|it| write::regions(&Vec::from_iter((0..it.height * it.width).map(|cell| it.region(cell))), it.width));
    ends.filter_map(listed).chain(regions.into_iter().flatten()).chain(write::grid(grid)).collect()
}
