//! A route plus disjoint loops (a 2-matching), reshaped along alternating paths, which add and drop links in turn.
//!
//! Such a path changes the degree of only its two ends, so it can carry a spare cell across the whole maze.

use fastrand::Rng;

use crate::budget::{Budget, Hold, Stop};
use crate::graph::AugmentingPaths;
use crate::solve::special::lattice::terrain::{CellPath, Terrain, Tile};

pub struct Cover<'a> {
    pub terrain: &'a Terrain,
    pub budget: &'a Budget,
    /// For each cell, a bit for each neighbour that it is linked to.
    links: Vec<u8>,
    /// The door in use.
    door: usize,
    /// Each link changed since [`Self::commit`].
    journal: Vec<[u32; 2]>,
    /// An arc of these paths is named by the cell that it leaves.
    paths: AugmentingPaths,
    _hold: Hold<'a>,
}

impl<'a> Cover<'a> {
    pub fn new(terrain: &'a Terrain, path: &[u32], budget: &'a Budget) -> Result<Self, Stop> {
        let cells = terrain.tiles.len();
        let _hold = budget.hold(cells * 20)?;
        budget.spend(cells / 4 + 2 * path.len())?;
        let door = path[path.len() - 1] as usize;
        let (links, paths) = (vec![0; cells], AugmentingPaths::new(cells));
        let mut cover = Self { terrain, budget, links, door, journal: Vec::new(), paths, _hold };
        path.windows(2).for_each(|step| cover.switch(step[0] as usize, step[1] as usize));
        Ok(cover)
    }

    pub fn degree(&self, cell: usize) -> usize {
        self.links[cell].count_ones() as usize
    }

    /// How many more links an open cell could take.
    pub fn room(&self, cell: usize) -> usize {
        if self.terrain.tiles[cell] != Tile::Open || cell == self.terrain.start { 0 } else { 2 - self.degree(cell) }
    }

    pub fn is_linked(&self, cell: usize, side: usize) -> bool {
        self.links[cell] >> side & 1 == 1
    }

    fn switch(&mut self, a: usize, b: usize) {
        if let Some(side) = self.terrain.neighbours(a).iter().position(|&near| near == b) {
            self.links[a] ^= 1 << side;
            self.links[b] ^= 1 << (side ^ 2);
        }
    }

    pub fn toggle(&mut self, a: usize, b: usize) {
        self.switch(a, b);
        self.journal.push([a as u32, b as u32]);
    }

    pub fn commit(&mut self) {
        self.journal.clear();
    }

    /// A point that [`Self::undo`] can go back to.
    pub fn mark(&self) -> (usize, usize) {
        (self.journal.len(), self.door)
    }

    pub fn undo(&mut self, (changes, door): (usize, usize)) {
        while let Some([a, b]) = (self.journal.len() > changes).then(|| self.journal.pop()).flatten() {
            self.switch(a as usize, b as usize);
        }
        self.door = door;
    }

    /// Forgets what earlier searches reached. Skipping this after a failed search keeps later ones out of its dead end.
    pub fn new_search(&mut self) {
        self.paths.forget();
    }

    /// Looks breadth first for an alternating path from `from`, starting with an added link, and flips it.
    ///
    /// It ends at the first cell that `is_end` accepts: by an added link at the other colour, by a dropped one at
    /// `from`'s own. `turn` varies which of equally short paths is found.
    pub fn reroute(
        &mut self,
        from: usize,
        turn: usize,
        most_cells: usize,
        mut is_end: impl FnMut(&Self, usize) -> bool,
    ) -> Result<Option<usize>, Stop> {
        let (mut paths, mut expanded) = (std::mem::take(&mut self.paths), 0);
        let found = paths.search(
            from,
            self.budget,
            |_| 9,
            |cell, paths, queue| {
                for side in (0..4).map(|side| (side + turn + (turn >> 2 & 1) * 2 * side) & 3) {
                    let mut via = self.terrain.neighbours(cell)[side];
                    if self.is_linked(cell, side) || self.terrain.tiles[via] == Tile::Shut || !paths.reach(via, cell) {
                        continue;
                    }
                    if is_end(self, via) {
                        return Some(Some(via));
                    }
                    // Taking up another door gives up the one in use.
                    if self.terrain.tiles[via] == Tile::Door && via != self.door {
                        if !paths.reach(self.door, via) {
                            continue;
                        }
                        via = self.door;
                    }
                    for (side, next) in self.terrain.neighbours(via).into_iter().enumerate() {
                        if self.is_linked(via, side) && paths.reach(next, via) {
                            if is_end(self, next) {
                                return Some(Some(next));
                            }
                            queue.push(next as u32);
                        }
                    }
                }
                expanded += 1;
                (expanded == most_cells).then_some(None)
            },
        );
        self.paths = paths;
        Ok(found?.flatten().map(|end| self.flip(end)))
    }

    fn flip(&mut self, end: usize) -> usize {
        let mut cell = end;
        while let Some(from) = self.paths.arrival(cell) {
            if cell == self.door && self.terrain.tiles[from] == Tile::Door {
                self.door = from;
            } else {
                self.toggle(cell, from);
            }
            cell = from;
        }
        end
    }

    /// The cells linked in a line from `first`, to a door or round a loop.
    pub fn strand(&self, first: usize) -> impl Iterator<Item = usize> {
        let (mut at, mut back) = (Some(first), 0);
        std::iter::from_fn(move || {
            let cell = at?;
            let side = (self.links[cell] & !back).trailing_zeros() as usize;
            at = self.terrain.neighbours(cell).get(side).copied().filter(|&next| next != first);
            back = 1 << ((side ^ 2) & 3);
            Some(cell)
        })
    }

    pub fn path(&self) -> CellPath {
        self.strand(self.terrain.start).map(|cell| cell as u32).collect()
    }

    /// Gives the spare cell `from` two links, by two alternating paths to one cell that `is_end` accepts.
    /// That cell is either another spare, which joins too, or one that becomes spare in its place.
    pub fn take_in(
        &mut self,
        from: usize,
        most_cells: usize,
        random: &mut Rng,
        is_end: impl FnMut(&Self, usize) -> bool,
    ) -> Result<Option<usize>, Stop> {
        let before = self.mark();
        let Some(end) = self.reroute(from, random.usize(..8), most_cells, is_end)? else { return Ok(None) };
        self.new_search();
        let second =
            self.reroute(from, random.usize(..8), most_cells.min(4 * self.paths.queued().len() + 200), |_, cell| {
                cell == end
            })?;
        self.new_search();
        if second.is_none() {
            self.undo(before);
        }
        Ok(second)
    }
}
