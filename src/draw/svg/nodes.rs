//! The size of a graph's nodes, and where they stand on the page.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::shapes::Point;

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

pub(super) struct Page {
    pub points: Vec<Point>,
    pub width: usize,
    pub height: usize,
}

impl Page {
    /// Scales a layout so that there is `gap` between two nodes that are one unit apart, and `border` at each side.
    pub fn new(mut points: Vec<Point>, names: &[Cow<'_, str>], gap: f64, border: f64) -> Self {
        let widest = names.iter().map(|name| radius(name)).fold(0.0, f64::max);
        let (scale, margin) = (2.0 * widest + gap, [widest + border, 44.0]);
        let least = [0, 1].map(|axis| points.iter().map(|point| point[axis]).fold(f64::MAX, f64::min));
        for point in &mut points {
            *point = [0, 1].map(|axis| ((point[axis] - least[axis]) * scale + margin[axis]).round());
        }
        let [width, height] =
            [0, 1].map(|axis| (points.iter().map(|point| point[axis]).fold(0.0, f64::max) + margin[axis]) as usize);
        Self { points, width, height }
    }
}
