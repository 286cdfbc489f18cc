//! The size of a graph's nodes.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::shapes::Point;

pub(super) const LONGEST_NAME: usize = 30;
/// Half the height of a node.
pub(super) const HALF_HEIGHT: f64 = 17.0;

/// Half the width of a node that holds this name.
pub(super) fn radius(name: &str) -> f64 {
    (name.width() as f64 * 4.2 + 8.0).max(HALF_HEIGHT)
}

/// The centre of each node, and half its width.
pub(super) fn ovals(points: &[Point], names: &[Cow<'_, str>]) -> Vec<(Point, f64)> {
    points.iter().zip(names).map(|(&point, name)| (point, radius(name))).collect()
}
