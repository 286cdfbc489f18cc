//! A page names cells and nodes by what the author sees. This finds them in a scene, and in the text.

use super::messages::Spot;
use crate::draw::Scene;
use crate::kinds::Site;
use crate::model::{Grid, Place, Pos};
use crate::source::Span;
use crate::syntax::{Keyword, unquote};

impl Spot {
    pub fn of(place: Place, scene: &Scene) -> Self {
        match scene.grid().map(|grid| grid.pos(place)) {
            Some(pos) => Self::at(pos),
            None => Spot::Node(scene.names()[place].clone()),
        }
    }

    fn at(pos: Pos) -> Self {
        Spot::Cell([pos.row as u16, pos.column as u16])
    }

    /// The cell that is written there. Among corners, that is not the place with the same row and column.
    pub fn cell(&self, grid: &Grid) -> Result<Pos, &'static str> {
        let Spot::Cell([row, column]) = *self else { return Err("there is no such cell") };
        Some(Pos::new(row.into(), column.into())).filter(|&pos| has_cell(grid, pos)).ok_or("there is no such cell")
    }

    pub fn place(&self, scene: &Scene) -> Result<Place, &'static str> {
        match self {
            Spot::Cell([row, column]) => {
                let pos = Pos::new((*row).into(), (*column).into());
                scene.grid().and_then(|grid| grid.index(pos)).ok_or("there is no such cell")
            }
            Spot::Node(name) => scene.names().iter().position(|it| it == name).ok_or("there is no such node"),
        }
    }
}

fn has_cell(grid: &Grid, Pos { row, column }: Pos) -> bool {
    let (height, width) = grid.size_in_cells();
    (0..height as i64).contains(&row) && (0..width as i64).contains(&column)
}

/// Those that are written within `span`. A thin wall stands for the cells on both sides.
pub fn within(span: Span, scene: &Scene, site: Site<'_>) -> Vec<Spot> {
    let (text, mut spots, mut cells) = (site.source.text(), Vec::new(), Vec::new());
    let overlaps = |other: Span| span.start() < other.end() && other.start() < span.end();
    for statement in site.block.statements.iter().filter(|it| overlaps(it.span) && it.keyword != Keyword::Moves) {
        let listed = statement.positions().iter().filter(|_| !scene.grid().is_some_and(Grid::is_of_corners));
        cells.extend(listed.filter(|it| overlaps(it.span)).map(|it| it.value));
        let links = statement.edges(text).filter(|&(_, link)| link == span).flat_map(|(ends, _)| ends);
        let named = statement.nodes().iter().copied().filter(|&name| overlaps(name)).chain(links);
        spots.extend(named.map(|name| Spot::Node(unquote(&text[name]).into())).filter(|it| it.place(scene).is_ok()));
    }
    if let Some(drawing) = site.block.drawing() {
        for (line, _) in drawing.rows.iter().enumerate().filter(|&(_, &row)| overlaps(row)) {
            for row in drawing.row_on(line).into_iter() {
                let written = drawing.spans_in(row, text).into_iter().enumerate().filter(|it| overlaps(it.1));
                cells.extend(written.map(|(column, _)| Pos::new(row, column)));
            }
            let near = drawing
                .thin_walls
                .iter()
                .filter(|side| drawing.line_of(side.cell.row as usize) + usize::from(side.is_below) == line);
            cells
                .extend(near.filter(|&&side| drawing.span_of_side(side, text) == Some(span)).flat_map(|it| it.cells()));
        }
    }
    spots.extend(cells.into_iter().filter(|&pos| scene.grid().is_some_and(|grid| has_cell(grid, pos))).map(Spot::at));
    spots
}

/// Where a place is written. A corner stands for the cell with the same row and column.
pub fn span_of(place: Place, scene: &Scene, site: Site<'_>) -> Option<Span> {
    match scene.grid() {
        Some(grid) => site.block.drawing()?.span_of(grid.pos(place), site.source.text()),
        None => site.mentions(&scene.names()[place]).next(),
    }
}

/// The cells that are not the same in two grids of one size.
pub fn changed(old: &Scene, scene: &Scene) -> Vec<Spot> {
    let Some((old, new)) = old.grid().zip(scene.grid()) else { return Vec::new() };
    let (height, width) = new.size_in_cells();
    if old.size_in_cells() != (height, width) {
        return Vec::new();
    }
    let cells =
        (0..height * width).filter(|&cell| old.spell(cell) != new.spell(cell)).map(|cell| new.pos_of_cell(cell));
    let sides =
        old.thin_walls().chain(new.thin_walls()).filter(|&side| old.has_thin_wall(side) != new.has_thin_wall(side));
    cells.chain(sides.flat_map(|side| side.cells())).map(Spot::at).collect()
}
