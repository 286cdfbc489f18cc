//! An upper bound on every route's time, from a maximum bipartite 2-matching found by augmenting paths.

use super::improve::cover::Cover;
use super::terrain::{Terrain, Tile};
use crate::budget::{Budget, Stop};

/// The flow bound: the most links that can be chosen with at most two at a cell, and one at the start and the doors.
///
/// Every route is such a choice, so none is longer. The grid is bipartite, so this is a maximum flow.
pub fn flow_bound(terrain: &Terrain, path: &[u32], budget: &Budget) -> Result<u64, Stop> {
    let mut cover = Cover::new(terrain, path, budget)?;
    let (mut links, parity) = (path.len() - 1, (path.len() - 1) % 2);
    cover.new_search();
    // Paths begin on the colour that doors are not, so that they meet a door by an added link and can trade it for
    // another.
    let sources = || terrain.cells(Tile::Open).filter(|&cell| terrain.colour(cell) != parity);
    let mut reach = 64;
    loop {
        // A failed search's cells stay marked for the whole pass. That may hide a path that a flip has opened, so
        // only a pass with no flip and no limit proves that there is none.
        let before = links;
        for cell in sources() {
            if cover.room(cell) > 0 {
                let is_end = |cover: &Cover<'_>, end: usize| terrain.colour(end) == parity && cover.room(end) > 0;
                links += usize::from(cover.reroute(cell, 0, reach, is_end)?.is_some());
                cover.commit();
            }
        }
        if links == before && reach == usize::MAX {
            return Ok((links - (links ^ parity) % 2) as u64);
        }
        reach = usize::MAX;
        budget.spend(terrain.tiles.len() / 2)?;
        cover.new_search();
    }
}
