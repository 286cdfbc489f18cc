//! A scene as the page draws it: its shapes, and where its places are, in the picture and in the text.

use serde::Serialize;

use crate::draw::Scene;
use crate::draw::svg::{CELL, Drawing};
use crate::kinds::Site;
use crate::model::Place;
use crate::source::Span;
use crate::syntax::{Keyword, Statement, unquote};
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
    pub fn of(scene: &Scene) -> Self {
        let drawing = Drawing::of(scene);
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

    fn index(&self, row: i64, column: i64) -> Option<Place> {
        let grid = self.grid.as_ref()?;
        let is_inside = (0..grid.rows as i64).contains(&row) && (0..grid.columns as i64).contains(&column);
        is_inside.then(|| row as usize * grid.columns + column as usize)
    }

    /// The places that are written within `span`. A thin wall stands for the cells on both sides.
    pub fn places_in(&self, span: Span, site: Site<'_>) -> Vec<Place> {
        let (text, mut places) = (site.source.text(), Vec::new());
        let overlaps = |other: Span| span.start() < other.end() && other.start() < span.end();
        for statement in site.block.statements.iter().filter(|it| overlaps(it.span) && it.keyword != Keyword::Moves) {
            let listed = statement.positions().iter().filter(|it| overlaps(it.span));
            places.extend(listed.filter_map(|it| self.index(it.value.row, it.value.column)));
            let links = statement.edges(text).filter(|&(_, link)| link == span).flat_map(|(ends, _)| ends);
            let named = statement.nodes().iter().copied().filter(|&name| overlaps(name)).chain(links);
            places.extend(named.filter_map(|name| self.nodes.iter().position(|it| it.name == unquote(&text[name]))));
        }
        let Some(drawing) = site.block.drawing() else { return places };
        for (line, _) in drawing.rows.iter().enumerate().filter(|&(_, &row)| overlaps(row)) {
            let cells = drawing.row_on(line).into_iter().flat_map(|row| {
                drawing.spans_in(row, text).into_iter().zip(0..).map(move |(cell, column)| (cell, row, column))
            });
            places.extend(
                cells.filter(|it| overlaps(it.0)).filter_map(|(_, row, column)| self.index(row as i64, column)),
            );
            let near = drawing
                .thin_walls
                .iter()
                .filter(|side| drawing.line_of(side.cell.row as usize) + usize::from(side.is_below) == line);
            let walls = near.filter(|&&side| drawing.span_of_side(side, text) == Some(span));
            places.extend(walls.flat_map(|side| side.cells()).filter_map(|pos| self.index(pos.row, pos.column)));
        }
        places
    }
}

/// Where a place is written.
pub fn span_of(place: Place, scene: &Scene, site: Site<'_>) -> Option<Span> {
    match scene.grid() {
        Some(grid) => {
            site.block.drawing().filter(|_| place < grid.area())?.span_of(grid.pos(place), site.source.text())
        }
        None => {
            let mut mentions = site.block.statements.iter().filter(|it| it.brings_nodes()).flat_map(Statement::names);
            mentions
                .find(|&&span| scene.names().get(place).is_some_and(|name| *name == unquote(site.text(span))))
                .copied()
        }
    }
}

/// The cells that are not the same in two grids of one size.
pub fn changed_cells(old: &Scene, new: &Scene) -> Vec<Place> {
    let Some((old, new)) = old.grid().zip(new.grid()) else { return Vec::new() };
    if (old.height(), old.width()) != (new.height(), new.width()) {
        return Vec::new();
    }
    let cells = (0..new.area()).filter(|&place| old.spell(place) != new.spell(place));
    let sides =
        old.thin_walls().chain(new.thin_walls()).filter(|&side| old.has_thin_wall(side) != new.has_thin_wall(side));
    cells.chain(sides.flat_map(|side| side.cells()).filter_map(|pos| new.index(pos))).collect()
}
