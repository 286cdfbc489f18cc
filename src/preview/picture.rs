//! A scene as the page draws it: its shapes, and where its places are.

use serde::Serialize;

use crate::draw::Scene;
use crate::draw::svg::{CELL, Drawing, NodeLayout};
use crate::model::Grid;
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
    /// The text of each. Corners have none.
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
    /// Among corners, its spots are the cells that are written. In play they are the corners themselves.
    pub fn of(scene: &Scene, layout: &NodeLayout) -> Self {
        let is_of_corners = scene.grid().is_some_and(Grid::is_of_corners);
        let drawing = Drawing::laid_out(scene, layout);
        let drawing = if is_of_corners && !scene.is_being_walked() { drawing.cropped() } else { drawing };
        let grid = scene.grid().map(|grid| {
            if is_of_corners && scene.is_being_walked() {
                return Cells { rows: grid.height(), columns: grid.width(), side: CELL, cells: Vec::new() };
            }
            let (rows, columns) = grid.size_in_cells();
            Cells { rows, columns, side: CELL, cells: (0..rows * columns).map(|cell| grid.spell(cell)).collect() }
        });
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
            grid,
            nodes: scene.names().iter().zip(&drawing.nodes).map(node).collect(),
            shapes: drawing.into_group().into_string(),
        }
    }
}
