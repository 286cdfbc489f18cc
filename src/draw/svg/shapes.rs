//! Points, lines and tags, which grids and graphs share.

use maud::{Markup, html};

use super::lettering::Lettering;
use super::{BLUE, PAPER};

pub(super) type Point = [f64; 2];

pub(super) fn length(a: Point, b: Point) -> f64 {
    // `hypot` is several times slower, and a layout does little else.
    let [across, down] = [a[0] - b[0], a[1] - b[1]];
    (across * across + down * down).sqrt()
}

/// A path of straight lines through the points.
pub(super) fn through(points: &[Point]) -> String {
    format!("M{}", points.iter().map(|[x, y]| format!("{x} {y}")).collect::<Vec<_>>().join("L"))
}

/// To a tenth, which keeps a file short and the same on every machine.
pub(super) fn rounded(value: f64) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    (value * 10.0).round() / 10.0 + 0.0
}

/// A point, and a way to face from it.
#[derive(Clone, Copy)]
pub(super) struct Ray {
    pub origin: Point,
    pub along: Point,
}

impl Ray {
    pub fn new(from: Point, to: Point) -> Self {
        let span = length(from, to).max(1e-6);
        Self { origin: from, along: [0, 1].map(|axis| (to[axis] - from[axis]) / span) }
    }

    /// `aside` is to its right.
    pub fn at(self, forward: f64, aside: f64) -> Point {
        let Self { origin: [x, y], along: [right, down] } = self;
        [x + right * forward - down * aside, y + down * forward + right * aside].map(rounded)
    }

    pub fn moved(self, forward: f64, aside: f64) -> Self {
        Self { origin: self.at(forward, aside), ..self }
    }

    /// The outline of an arrowhead whose tip is at the origin.
    pub fn arrowhead(self, size: f64) -> String {
        through(&[self.at(0.0, 0.0), self.at(-size, -size * 0.48), self.at(-size, size * 0.48)]) + "z"
    }
}

/// `2, 7`. Past a few there is no room for the rest.
pub(super) fn listed(numbers: impl ExactSizeIterator<Item = usize>) -> String {
    const MOST: usize = 4;
    let more = (numbers.len() > MOST).then(|| "…".to_owned());
    numbers.take(MOST).map(|number| number.to_string()).chain(more).collect::<Vec<_>>().join(",")
}

pub(super) fn font_of_tag(radius: f64) -> f64 {
    rounded(radius * 1.3)
}

/// A route's number, white on a rounded patch that is `radius` high on each side of its middle.
pub(super) fn tag(text: &str, [x, y]: Point, radius: f64, lettering: Lettering<'_>) -> Markup {
    let size = font_of_tag(radius);
    // A `W` is as wide as two digits.
    let digits = text.chars().count() + text.matches('W').count();
    let half_width = rounded(radius.max(digits as f64 * size * 0.33 + 0.5));
    html! {
        rect x=(rounded(x - half_width)) y=(rounded(y - radius)) width=(2.0 * half_width) height=(2.0 * radius)
            rx=(radius) fill=(BLUE) {}
        text x=(x) y=(rounded(y + size * 0.36)) font-size=(lettering.size(size)) font-weight="bold" fill=(PAPER) { (text) }
    }
}

/// A tag with a nose, which points the way; or only an arrowhead, if its text would be too small.
pub(super) fn pointer(text: &str, ray: Ray, radius: f64, lettering: Lettering<'_>) -> Markup {
    if font_of_tag(radius) < lettering.least {
        return html! { path d=(ray.moved(radius, 0.0).arrowhead(2.0 * radius)) fill=(BLUE) {} };
    }
    let nose = [ray.at(2.0 * radius, 0.0), ray.at(radius * 0.5, -radius * 0.87), ray.at(radius * 0.5, radius * 0.87)];
    html! { path d={ (through(&nose)) "z" } fill=(BLUE) {} (tag(text, ray.origin, radius, lettering)) }
}

/// The outline of a star of five points.
pub(super) fn star([x, y]: Point, radius: f64) -> String {
    let corner = |index: u8| {
        let (sine, cosine) = (f64::from(index) * std::f64::consts::PI / 5.0).sin_cos();
        let reach = if index.is_multiple_of(2) { radius } else { radius * 0.42 };
        [x + reach * sine, y - reach * cosine].map(rounded)
    };
    through(&(0..10).map(corner).collect::<Vec<_>>()) + "z"
}
