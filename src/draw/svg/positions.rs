//! Where a grid's places are on the page.

use super::shapes::Point;
use crate::draw::GridScene;
use crate::model::Place;

/// The side of a cell. The symbols are drawn for this size.
pub const CELL: usize = 40;

/// The top left of a cell.
pub(super) fn corner(scene: &GridScene, place: Place) -> (usize, usize) {
    (place % scene.width * CELL, place / scene.width * CELL)
}

pub(super) fn centre(scene: &GridScene, place: Place) -> Point {
    let (x, y) = corner(scene, place);
    [x, y].map(|edge| (edge + CELL / 2) as f64)
}
