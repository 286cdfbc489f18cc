//! A scene as the page draws it: its shapes, and where its places are.

use serde::Serialize;

use crate::draw::Scene;
use crate::draw::svg::{CELL, Drawing, Layout};
use crate::words;

/// Past these, a picture is slow to draw and too fine to click.
pub const MOST_CELLS: usize = 256 * 256;
pub const MOST_NODES: usize = 400;

#[derive(Clone, Serialize)]
pub struct Picture {
    /// Markup, in which every name is escaped.
    shapes: String,
    width: usize,
    height: usize,
    grid: Option<Cells>,
    nodes: Vec<Node>,
}

#[derive(Clone, Serialize)]
struct Cells {
    rows: usize,
    columns: usize,
    side: usize,
    /// The text of each.
    cells: Vec<String>,
}

#[derive(Clone, Serialize)]
struct Node {
    name: String,
    label: String,
    x: f64,
    y: f64,
    radius: f64,
}

impl Picture {
    pub fn of(scene: &Scene, layout: &Layout) -> Self {
        let drawing = Drawing::laid_out(scene, layout);
        let node = |(name, &([x, y], radius)): (&String, &([f64; 2], f64))| Node {
            name: name.clone(),
            label: words::printable(name),
            x,
            y,
            radius,
        };
        Self {
            width: drawing.width,
            height: drawing.height,
            grid: scene.grid().map(|grid| Cells {
                rows: grid.height(),
                columns: grid.width(),
                side: CELL,
                cells: (0..grid.area()).map(|place| grid.spell(place)).collect(),
            }),
            nodes: scene.names().iter().zip(&drawing.nodes).map(node).collect(),
            shapes: drawing.into_group().into_string(),
        }
    }
}
