//! Builds long routes in open ground: takes spare cells into a cover, then joins its loops to the route, which
//! is known as cycle patching.

use fastrand::Rng;

use super::cover::Cover;
use crate::budget::{Budget, Stop};
use crate::solve::special::lattice::terrain::{CellPath, Terrain, Tile, time_of};

/// A turn of wandering tries this many spare cells, which repays setting up its cover.
const WANDERING_TRIES: usize = 40;

/// Takes in every pair of spare cells that it can, all at once. Loops that will not join are lost, so the result may
/// be shorter than `path`.
pub fn fill(terrain: &Terrain, path: &[u32], random: &mut Rng, budget: &Budget) -> Result<CellPath, Stop> {
    let mut cover = Cover::new(terrain, path, budget)?;
    let colour = random.usize(..2);
    cover.new_search();
    for reach in [100, usize::MAX] {
        for cell in terrain.cells(Tile::Open).filter(|&cell| terrain.colour(cell) == colour) {
            if cover.room(cell) == 2 {
                cover.take_in(cell, reach, random, |cover, end| cover.room(end) == 2)?;
                cover.commit();
            }
        }
        cover.new_search();
    }
    let cells: Vec<u32> = terrain.cells(Tile::Open).map(|cell| cell as u32).collect();
    Loops::new(terrain).join(&mut cover, &cells, random)?;
    Ok(cover.path())
}

/// Local search, one spare cell at a time, keeping only changes that leave a single route no shorter than before.
/// Moving a spare cell gains nothing, but lets it meet one of the other colour.
pub fn wander(
    terrain: &Terrain,
    path: &mut CellPath,
    time: u64,
    random: &mut Rng,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut cover = Cover::new(terrain, path, budget)?;
    let cells: Vec<u32> = terrain.cells(Tile::Open).map(|cell| cell as u32).collect();
    let mut spare: Vec<usize> = terrain.cells(Tile::Open).filter(|&cell| cover.room(cell) == 2).collect();
    let mut loops = Loops::new(terrain);
    for _ in 0..WANDERING_TRIES {
        if spare.is_empty() || time_of(path) >= time {
            break;
        }
        let (from, before) = (spare[random.usize(..spare.len())], cover.mark());
        // A spare cell of the other colour is taken if one is met before this many of its own.
        let mut patience = 1usize << random.usize(..11);
        patience = random.usize(..patience);
        cover.new_search();
        let is_end = |cover: &Cover<'_>, end: usize| match terrain.colour(end) == terrain.colour(from) {
            true if cover.degree(end) == 2 => patience.checked_sub(1).map(|less| patience = less).is_none(),
            _ => cover.room(end) == 2,
        };
        let Some(end) = cover.take_in(from, usize::MAX, random, is_end)? else { continue };
        let gain = if cover.degree(end) == 2 { 2 } else { 0 };
        budget.spend(path.len())?;
        if cover.strand(terrain.start).count() == path.len() + gain || loops.join(&mut cover, &cells, random)? {
            cover.commit();
            *path = cover.path();
            spare.push(end);
            spare.retain(|&cell| cover.room(cell) == 2);
        } else {
            cover.undo(before);
        }
    }
    Ok(())
}

/// Records which loop each cell is on. The route counts as loop 1.
struct Loops {
    labels: Vec<u32>,
    /// The parent of each label in a union-find forest.
    parents: Vec<u32>,
    /// The cells that are not on the route.
    loose: Vec<u32>,
}

impl Loops {
    /// Labelling costs the whole maze, so only a small one gets this many tries for each loop.
    const TRIES: usize = 4;
    const MOST_CELLS_TO_RELABEL: usize = 40_000;

    fn new(terrain: &Terrain) -> Self {
        Self { labels: vec![0; terrain.tiles.len()], parents: Vec::new(), loose: Vec::new() }
    }

    fn root(&mut self, cell: usize) -> u32 {
        let mut label = self.labels[cell];
        while self.parents[label as usize] != label {
            self.parents[label as usize] = self.parents[self.parents[label as usize] as usize];
            label = self.parents[label as usize];
        }
        label
    }

    /// Returns how many loops there are besides the route.
    fn label(&mut self, cover: &Cover<'_>, cells: &[u32]) -> Result<usize, Stop> {
        self.labels.fill(0);
        self.parents = vec![0];
        self.loose.clear();
        for first in [cover.terrain.start].into_iter().chain(cells.iter().map(|&cell| cell as usize)) {
            if self.labels[first] == 0 && cover.degree(first) > 0 {
                let label = self.parents.len() as u32;
                self.parents.push(label);
                for cell in cover.strand(first) {
                    cover.budget.spend(2)?;
                    self.labels[cell] = label;
                    self.loose.extend((label > 1).then_some(cell as u32));
                }
            }
        }
        Ok(self.parents.len() - 2)
    }

    /// Where two loops run side by side across a unit square, swapping the square's sides makes them one.
    fn join_across_squares(&mut self, cover: &mut Cover<'_>, cells: &[u32]) -> Result<usize, Stop> {
        let mut left = self.label(cover, cells)?;
        for place in 0..self.loose.len() {
            cover.budget.spend(6)?;
            let a = self.loose[place] as usize;
            for (along, across) in [(0, 1), (0, 3), (1, 0), (1, 2)] {
                let (b, c) = (cover.terrain.neighbours(a)[along], cover.terrain.neighbours(a)[across]);
                if cover.is_linked(a, along) && cover.is_linked(c, along) && self.root(a) != self.root(c) {
                    let (d, roots) = (b + c - a, [self.root(a), self.root(c)]);
                    [(a, b), (c, d), (a, c), (b, d)].into_iter().for_each(|(from, to)| cover.toggle(from, to));
                    self.parents[roots[0].max(roots[1]) as usize] = roots[0].min(roots[1]);
                    left -= 1;
                }
            }
            if left == 0 {
                break;
            }
        }
        Ok(left)
    }

    /// Returns whether every loop was joined to the route.
    fn join(&mut self, cover: &mut Cover<'_>, cells: &[u32], random: &mut Rng) -> Result<bool, Stop> {
        let mut left = self.join_across_squares(cover, cells)?;
        let tries = if cells.len() <= Self::MOST_CELLS_TO_RELABEL { Self::TRIES * left } else { 0 };
        for _ in 0..tries {
            // A longer alternating cycle, through a link of some loop.
            let mut loose = std::mem::take(&mut self.loose);
            loose.retain(|&cell| self.root(cell as usize) != 1);
            self.loose = loose;
            let Some(from) = random.choice(&self.loose).map(|&cell| cell as usize) else { break };
            let sides = (0..4).filter(|&side| cover.is_linked(from, side));
            let Some(to) = sides.cycle().nth(random.usize(..2)).map(|side| cover.terrain.neighbours(from)[side]) else {
                break;
            };
            let before = cover.mark();
            cover.new_search();
            if cover.reroute(from, random.usize(..8), 300, |_, cell| cell == to)?.is_none() {
                continue;
            }
            cover.toggle(from, to);
            match self.join_across_squares(cover, cells)? {
                fewer if fewer <= left => left = fewer,
                _ => {
                    cover.undo(before);
                    self.label(cover, cells)?;
                }
            }
        }
        Ok(left == 0)
    }
}
