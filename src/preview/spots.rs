//! A page names cells and nodes by what the author sees. This finds them in a scene, and in the text.

use super::messages::Spot;
use crate::draw::Scene;
use crate::kinds::Site;
use crate::model::{Place, Pos};
use crate::source::Span;
use crate::syntax::{Keyword, Statement, unquote};

impl Spot {
    pub fn of(place: Place, scene: &Scene) -> Self {
        match scene.grid().map(|grid| grid.pos(place)) {
            Some(pos) => Spot::Cell([pos.row as u16, pos.column as u16]),
            None => Spot::Node(scene.names()[place].clone()),
        }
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

/// Those that are written within `span`. A thin wall stands for the cells on both sides.
pub fn within(span: Span, scene: &Scene, site: Site<'_>) -> Vec<Spot> {
    let (text, mut spots, mut cells) = (site.source.text(), Vec::new(), Vec::new());
    let overlaps = |other: Span| span.start() < other.end() && other.start() < span.end();
    for statement in site.block.statements.iter().filter(|it| overlaps(it.span) && it.keyword != Keyword::Moves) {
        cells.extend(statement.positions().iter().filter(|it| overlaps(it.span)).map(|it| it.value));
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
    spots.extend(cells.into_iter().filter_map(|pos| Some(Spot::of(scene.grid()?.index(pos)?, scene))));
    spots
}

/// Where a place is written.
pub fn span_of(place: Place, scene: &Scene, site: Site<'_>) -> Option<Span> {
    match scene.grid() {
        Some(grid) => site.block.drawing()?.span_of(grid.pos(place), site.source.text()),
        None => {
            let mut mentions = site.block.statements.iter().filter(|it| it.brings_nodes()).flat_map(Statement::names);
            mentions.find(|&&span| scene.names()[place] == unquote(site.text(span))).copied()
        }
    }
}

/// The cells that are not the same in two grids of one size.
pub fn changed(old: &Scene, scene: &Scene) -> Vec<Spot> {
    let Some((old, new)) = old.grid().zip(scene.grid()) else { return Vec::new() };
    if (old.height(), old.width()) != (new.height(), new.width()) {
        return Vec::new();
    }
    let cells = (0..new.area()).filter(|&place| old.spell(place) != new.spell(place));
    let sides =
        old.thin_walls().chain(new.thin_walls()).filter(|&side| old.has_thin_wall(side) != new.has_thin_wall(side));
    let places = cells.chain(sides.flat_map(|side| side.cells()).filter_map(|pos| new.index(pos)));
    places.map(|place| Spot::of(place, scene)).collect()
}
