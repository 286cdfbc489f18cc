//! Finds each label of a graph a spot that is clear of the edges, the nodes and the other labels.

use std::f64::consts::TAU;

use super::nodes::HALF_HEIGHT;
use super::page::Page;
use super::shapes::Point;

/// Past this many edges, looking is slow and finds nothing, so each label takes its first spot.
const MOST_EDGES: usize = 300;

/// A rectangle: its centre, and half its size.
type Patch = (Point, Point);

pub(super) struct LabelPlacer {
    lines: Vec<[Point; 2]>,
    taken: Vec<Patch>,
    size: Point,
    pub are_clear: bool,
}

/// Half the size of so many letters, a little generously, since no font is measured.
pub(super) fn half_size(letters: usize, font: f64) -> Point {
    [letters as f64 * font * 0.35 + 2.0, font * 0.6]
}

impl LabelPlacer {
    pub fn new(page: &Page, ovals: &[(Point, f64)]) -> Self {
        let lines = page.edges.iter().map(|edge| edge.map(|end| page.points[end])).collect();
        // The corners of an oval's rectangle are empty.
        let taken = ovals.iter().map(|&(centre, radius)| (centre, [radius - 2.0, HALF_HEIGHT - 2.0])).collect();
        Self { lines, taken, size: page.size, are_clear: true }
    }

    pub fn reserve(&mut self, centre: Point, half: Point) {
        self.taken.push((centre, half));
    }

    /// The first of the least crowded `spots`.
    pub fn place(&mut self, half: Point, spots: impl Iterator<Item = Point>) -> Point {
        let spots = spots.take(if self.lines.len() > MOST_EDGES { 1 } else { usize::MAX });
        let rated =
            spots.map(|spot| ((self.clashes((spot, half)), self.lines_near((spot, half))), spot.map(f64::round)));
        let ((clashes, _), spot) = rated.min_by_key(|&(crowding, _)| crowding).unwrap_or_default();
        self.are_clear &= clashes == 0;
        self.reserve(spot, half);
        spot
    }

    /// Near a node: above it if that is clear.
    pub fn place_round(&mut self, (centre, radius): (Point, f64), half: Point) -> Point {
        const TURNS: [i8; 16] = [0, 8, 1, -1, 7, -7, 2, -2, 6, -6, 4, -4, 3, -3, 5, -5];
        let spot = move |gap: f64, turn: i8| {
            let (sine, cosine) = (TAU * f64::from(turn) / 16.0).sin_cos();
            [centre[0] + sine * (radius + half[0] + gap), centre[1] - cosine * (HALF_HEIGHT + half[1] + gap)]
        };
        self.place(half, [4.0, 13.0].into_iter().flat_map(|gap| TURNS.map(|turn| spot(gap, turn))))
    }

    /// A label near several edges might be taken for another's.
    fn lines_near(&self, (centre, half): Patch) -> usize {
        let lines = || self.lines.iter().take(MOST_EDGES);
        let within = |reach: f64| lines().filter(|&&line| meets(line, (centre, half.map(|side| side + reach)))).count();
        within(5.0) + within(10.0) + within(16.0)
    }

    fn clashes(&self, patch @ (centre, half): Patch) -> usize {
        if self.lines.len() > MOST_EDGES {
            return 1;
        }
        // A picture has a margin, which a label may use.
        let is_outside =
            |axis: usize| centre[axis] - half[axis] < -7.0 || centre[axis] + half[axis] > self.size[axis] + 7.0;
        let overlaps = |(other, its_half): &&Patch| {
            (0..2).all(|axis| (centre[axis] - other[axis]).abs() < half[axis] + its_half[axis])
        };
        self.lines.iter().filter(|&&line| meets(line, patch)).count()
            + 2 * self.taken.iter().filter(overlaps).count()
            + 4 * usize::from((0..2).any(is_outside))
    }
}

/// By the separating-axis test.
fn meets([from, to]: [Point; 2], (centre, half): Patch) -> bool {
    let reach = [0, 1].map(|axis| (to[axis] - from[axis]) / 2.0);
    let apart = [0, 1].map(|axis| from[axis] + reach[axis] - centre[axis]);
    (0..2).all(|axis| apart[axis].abs() <= half[axis] + reach[axis].abs())
        && (reach[0] * apart[1] - reach[1] * apart[0]).abs() <= half[0] * reach[1].abs() + half[1] * reach[0].abs()
}
