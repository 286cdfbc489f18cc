//! Scenes as SVG. Shape carries every meaning, so a picture reads in black and white; its two colours are a blue and
//! an orange that colour-blind readers tell apart.

mod arranging;
mod cells;
mod clues;
mod edges;
mod graph;
mod grid;
mod labels;
mod layers;
mod layout;
mod lettering;
mod links;
mod nodes;
mod page;
mod positions;
mod print;
mod route;
mod shapes;
mod stages;
mod steady;
mod things;
mod traces;
mod untangling;

use maud::{Markup, PreEscaped, html};

pub use self::lettering::Label;
use self::lettering::{Lettering, Written};
pub use self::positions::CELL;
pub use self::print::{Allotment, Print};
use self::shapes::Point;
pub use self::steady::NodeLayout;
use super::Scene;
use crate::words;

const BLUE: &str = "#0072b2";
const ORANGE: &str = "#d55e00";
const INK: &str = "#222";
const PAPER: &str = "#fff";
const GREYED: &str = "#d9d9d9";
/// For a route that has numbers written over it.
const PALE_BLUE: &str = "#b5daf0";
/// Beneath the part of a route where another differs.
const PALE_ORANGE: &str = "#f7c59b";

/// The blank border around a picture.
const MARGIN: usize = 8;

/// What a picture must keep to, in its own units. By default, nothing.
#[derive(Clone, Copy, Default)]
struct Format<'a> {
    /// For a graph or stages to fill.
    room: Option<Point>,
    /// Where a graph's nodes must stand.
    layout: Option<&'a NodeLayout>,
}

/// A scene's shapes, without a border.
pub struct Drawing {
    pub width: usize,
    pub height: usize,
    shapes: Markup,
    /// The centre of each node of a graph, and half its width.
    pub nodes: Vec<(Point, f64)>,
    /// No node or label of a graph lies on another, or on an edge.
    is_clear: bool,
}

impl Drawing {
    pub fn of(scene: &Scene) -> Self {
        Self::in_format(scene, Format::default(), Lettering::new(0.0, &Written::default()))
    }

    /// The `layout` is that of a scene with the same nodes.
    pub fn laid_out(scene: &Scene, layout: &NodeLayout) -> Self {
        Self::in_format(
            scene,
            Format { layout: Some(layout), ..Format::default() },
            Lettering::new(0.0, &Written::default()),
        )
    }

    fn in_format(scene: &Scene, format: Format<'_>, lettering: Lettering<'_>) -> Self {
        match scene {
            Scene::Grid(scene) => grid::draw(scene, lettering),
            Scene::Stages(stages) => stages::draw(stages, format, lettering),
            Scene::Edges(scene) => edges::draw(scene, format, lettering),
            Scene::Graph(scene) => graph::draw(scene, format, lettering),
        }
    }

    /// Without half a cell on every side, which puts the outermost corners of a grid of corners on its edges.
    pub fn cropped(self) -> Self {
        let shapes = html! { g transform={ "translate(-" (CELL / 2) " -" (CELL / 2) ")" } { (self.shapes) } };
        Self { width: self.width - CELL, height: self.height - CELL, shapes, ..self }
    }

    /// One element, for a page to put in an SVG of its own.
    pub fn into_group(self) -> Markup {
        defuse(html! { g font-family="sans-serif" text-anchor="middle" fill=(INK) { (self.shapes) } })
    }
}

/// Replaces every control character, line breaks too. Escaping leaves them in, and XML forbids most of them. Marks
/// that guide the setting of text are kept as references, which do nothing to a terminal that shows the file.
pub fn defuse(markup: Markup) -> Markup {
    let mut safe = String::with_capacity(markup.0.len());
    for character in markup.0.chars() {
        match words::is_typographic_mark(character) {
            true => safe += &format!("&#x{:X};", character as u32),
            false => safe.push(words::visible(character)),
        }
    }
    PreEscaped(safe)
}
