//! Lengthens and shortens a route by small local changes, in linear time.
//!
//! The network has detours too. These work on the cells, so most questions never build a network: an exact time in a
//! maze of 1000×1000 takes 0.06 s and 35 MB here, and 1.1 s and 214 MB by way of its network.

use crate::budget::{Budget, Stop};
use crate::graph::unmetered_search;
use crate::solve::special::lattice::terrain::{CellPath, FAR, Terrain, Tile, time_of};

/// How many free cells a detour may search. This is enough to go round a small wall, and keeps growth linear.
pub const REACH: usize = 60;
/// How far ahead on the route a detour may rejoin it.
const LOOKAHEAD: usize = 12;

/// Adds detours through free cells until `path` takes `time`, or none fits.
///
/// With a `reach` of 0 each detour adds exactly two moves, so every time on the way works too. Otherwise a search of
/// up to that many cells looks for longer ones, round walls.
pub fn grow(terrain: &Terrain, path: &[u32], time: u64, reach: usize, budget: &Budget) -> Result<CellPath, Stop> {
    let _hold = budget.hold(terrain.tiles.len() * 16)?;
    budget.spend(terrain.tiles.len() / 8)?;
    let mut chain = Chain { terrain, next: vec![FAR; terrain.tiles.len()], length: time_of(path), waiting: Vec::new() };
    path.windows(2).for_each(|step| chain.next[step[0] as usize] = step[1]);
    let mut is_seen = vec![false; if reach > 0 { terrain.tiles.len() } else { 0 }];
    for reach in [0, reach].into_iter().take(1 + usize::from(reach > 0)) {
        chain.waiting = chain.from(terrain.start).collect();
        chain.waiting.reverse();
        while let Some(from) = chain.waiting.pop().map(|from| from as usize).filter(|_| chain.length + 2 <= time) {
            budget.spend(4)?;
            if chain.next[from] != FAR && !chain.push_aside(from) && reach > 0 {
                budget.spend(6 * chain.go_round(from, time - chain.length, reach, &mut is_seen))?;
            }
        }
    }
    Ok(chain.from(terrain.start).collect())
}

/// A route as a linked list.
struct Chain<'a> {
    terrain: &'a Terrain,
    next: Vec<u32>,
    length: u64,
    /// The cells whose step may yet become a detour.
    waiting: Vec<u32>,
}

impl Chain<'_> {
    fn from(&self, cell: usize) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(cell as u32), |&cell| Some(self.next[cell as usize]).filter(|&next| next != FAR))
    }

    fn is_free(&self, cell: usize) -> bool {
        self.terrain.tiles[cell] == Tile::Open && self.next[cell] == FAR
    }

    /// Moves the step from `from` sideways into two free cells, if there are two beside it.
    fn push_aside(&mut self, from: usize) -> bool {
        let to = self.next[from] as usize;
        let across = if from.abs_diff(to) == 1 { self.terrain.row_step } else { 1 };
        let beside = [[from + across, to + across], [from - across, to - across]];
        let Some([a, b]) = beside.into_iter().find(|&[a, b]| self.is_free(a) && self.is_free(b)) else { return false };
        (self.next[from], self.next[a], self.next[b]) = (a as u32, b as u32, to as u32);
        self.length += 2;
        // The tip goes first, so that detours run straight and pack side by side.
        self.waiting.extend([b, from, a].map(|cell| cell as u32));
        true
    }

    /// Replaces the next few steps with a longer way through free cells. Returns how many cells it searched.
    fn go_round(&mut self, from: usize, most_gain: u64, reach: usize, is_seen: &mut [bool]) -> usize {
        if !self.terrain.neighbours(from).into_iter().any(|near| self.is_free(near)) {
            return 0;
        }
        let ahead: Vec<u32> = self.from(from).take(LOOKAHEAD).collect();
        // Each cell with the place of the one before it, and its distance.
        let (mut tree, mut done, mut rejoin) = (vec![(from, 0, 0)], 0, None);
        unmetered_search(&mut tree, |(cell, _, distance): (usize, usize, usize), tree| {
            for near in self.terrain.neighbours(cell) {
                if !self.is_free(near) {
                    let skipped = ahead.iter().position(|&it| it as usize == near);
                    let skipped = skipped.filter(|&skipped| {
                        0 < skipped && skipped <= distance && (distance + 1 - skipped) as u64 <= most_gain
                    });
                    rejoin = rejoin.or(skipped.map(|skipped| (done, skipped)));
                } else if !std::mem::replace(&mut is_seen[near], true) {
                    tree.push((near, done, distance + 1));
                }
            }
            done += 1;
            (done == reach || rejoin.is_some()).then_some(())
        });
        tree.iter().for_each(|&(cell, ..)| is_seen[cell] = false);
        if let Some((last, skipped)) = rejoin {
            ahead[1..skipped].iter().for_each(|&cell| self.next[cell as usize] = FAR);
            self.length += (tree[last].2 + 1 - skipped) as u64;
            let mut to = ahead[skipped];
            for place in std::iter::successors(Some(last), |&place| (place > 0).then(|| tree[place].1)) {
                self.next[tree[place].0] = std::mem::replace(&mut to, tree[place].0 as u32);
                self.waiting.push(to);
            }
        }
        tree.len()
    }
}

/// Takes short cuts where `path` touches itself, each saving at most `most_saving` moves, but goes no lower
/// than `time`.
pub fn shrink(terrain: &Terrain, path: &[u32], time: u64, most_saving: u64, budget: &Budget) -> Result<CellPath, Stop> {
    let _hold = budget.hold(terrain.tiles.len() * 8)?;
    budget.spend(terrain.tiles.len() / 8)?;
    let (mut surplus, mut kept) = (time_of(path) - time, CellPath::with_capacity(path.len()));
    let mut places = vec![FAR; terrain.tiles.len()];
    for &cell in path {
        budget.spend(3)?;
        let earlier = || terrain.neighbours(cell as usize).into_iter().map(|near| (near, places[near] as usize));
        while let Some(saving) = earlier()
            .filter(|&(near, place)| kept.get(place) == Some(&(near as u32)))
            .map(|(_, place)| kept.len() - 1 - place)
            .find(|&saving| 0 < saving && saving as u64 <= surplus.min(most_saving))
        {
            kept.truncate(kept.len() - saving);
            surplus -= saving as u64;
        }
        places[cell as usize] = kept.len() as u32;
        kept.push(cell);
    }
    Ok(kept)
}

/// A route of the same time that takes one bend by its other corner, if any bend has that free.
pub fn turn_a_corner(terrain: &Terrain, path: &[u32]) -> Option<CellPath> {
    let mut is_used = vec![false; terrain.tiles.len()];
    path.iter().for_each(|&cell| is_used[cell as usize] = true);
    let corners = path.windows(3).map(|bend| (bend[0] + bend[2] - bend[1]) as usize);
    let (place, corner) =
        corners.enumerate().find(|&(_, corner)| terrain.tiles[corner] == Tile::Open && !is_used[corner])?;
    let mut other = path.to_vec();
    other[place + 1] = corner as u32;
    Some(other)
}
