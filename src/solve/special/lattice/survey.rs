//! Facts about a maze that are for its designer: which cells matter, and how hard it is for a person.

use super::plain_grid::PlainGrid;
use super::terrain::{Terrain, Tile};
use crate::budget::{Budget, Stop};
use crate::model::{Direction, Pos};

/// For each cell, row by row, whether some route of any length uses it. Returns `None` if there is no route.
pub fn usable_cells(lattice: PlainGrid<'_>) -> Option<Vec<bool>> {
    let (terrain, budget) = (Terrain::new(lattice), Budget::unlimited());
    terrain.shortest(&budget).ok()??;
    let core = terrain.core(&budget).ok()?;
    let places = (0..lattice.height()).flat_map(|row| (0..lattice.width()).map(move |column| Pos::new(row, column)));
    Some(places.map(|pos| core.tiles[core.cell_at(pos)] != Tile::Shut).collect())
}

/// The wrong turns along `route` that two simple rules do not rule out: a door must still be near enough, and enough
/// cells must be left that are not in dead ends.
pub fn wrong_turns(lattice: PlainGrid<'_>, route: &[Direction], budget: &Budget) -> Result<usize, Stop> {
    let mut rest = Terrain::new(lattice);
    let (path, mut turns) = (rest.path(route), 0);
    for (step, left) in path.windows(2).zip((0..route.len()).rev()) {
        rest.tiles[step[0] as usize] = Tile::Shut;
        for other in rest.neighbours(step[0] as usize) {
            if other != step[1] as usize && rest.tiles[other] == Tile::Open {
                budget.spend(rest.tiles.len())?;
                let onward = Terrain { start: other, ..rest.clone() };
                let is_near = onward.shortest(budget)?.is_some_and(|path| path.len() - 1 <= left);
                turns += usize::from(is_near && onward.core(budget)?.cells(Tile::Open).count() >= left);
            }
        }
    }
    Ok(turns)
}
