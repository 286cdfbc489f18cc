//! Turns cells into a network and back: a whole maze, or a window in which a route is free to change.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::terrain::{CellPath, Terrain, Tile};
use crate::budget::{Budget, Stop};
use crate::solve::special::network::{Network, NetworkEdge, Reduced, SINK, START};

/// The cells along an edge, from its first end to its second.
enum Stretch {
    Step([u32; 2]),
    /// Places on the route that the window was opened on.
    Kept(Range<usize>),
}

/// The network of some cells, with what is needed to turn its edges back into cells.
pub struct GridNetwork {
    /// The network before reduction, which has a vertex for each cell and a stretch for each edge.
    cells: Network,
    stretches: Vec<Stretch>,
    reduced: Reduced,
}

impl AsRef<Network> for GridNetwork {
    fn as_ref(&self) -> &Network {
        self.network()
    }
}

impl GridNetwork {
    /// The most bytes that it takes for each open cell.
    pub const BYTES_PER_CELL: usize = 400;
    /// Each move takes one second, which is the scale of the network's lengths.
    pub const UNIT: usize = 1;

    /// The network of every open cell. The terrain must have a route.
    pub fn whole(terrain: &Terrain, budget: &Budget) -> Result<Self, Stop> {
        let cells: Vec<usize> = terrain.cells(Tile::Open).collect();
        Self::window(terrain, &cells, &[], budget)
    }

    /// Frees the open cells in `window`. Each stretch of `path` outside it becomes one forced edge.
    pub fn window(terrain: &Terrain, window: &[usize], path: &[u32], budget: &Budget) -> Result<Self, Stop> {
        let others = window.iter().copied().filter(|&cell| cell != terrain.start);
        let mut vertices = FxHashMap::with_capacity_and_hasher(window.len(), Default::default());
        for (cell, vertex) in others.zip(SINK + 1..) {
            budget.spend(10)?;
            vertices.insert(cell, vertex);
        }
        let required = vec![false; vertices.len() + 2];
        if window.contains(&terrain.start) {
            vertices.insert(terrain.start, START);
        }
        let (mut edges, mut stretches) = (Vec::new(), Vec::new());
        for &cell in window {
            budget.spend(30)?;
            for next in terrain.neighbours(cell) {
                let end = if terrain.tiles[next] == Tile::Door {
                    Some(&SINK)
                } else {
                    vertices.get(&next).filter(|_| next > cell)
                };
                if let Some(&end) = end {
                    edges.push(NetworkEdge { ends: [vertices[&cell], end], length: 1, forced: false });
                    stretches.push(Stretch::Step([cell as u32, next as u32]));
                }
            }
        }
        // The last vertex met on the path, its place, and whether it is in the window.
        let mut last = (START, 0, vertices.contains_key(&terrain.start));
        for (place, &cell) in path.iter().enumerate().skip(1) {
            budget.spend(2)?;
            let is_door = place + 1 == path.len();
            if let Some(&vertex) = if is_door { Some(&SINK) } else { vertices.get(&(cell as usize)) } {
                if place > last.1 + 1 || !last.2 {
                    edges.push(NetworkEdge { ends: [last.0, vertex], length: place - last.1, forced: true });
                    stretches.push(Stretch::Kept(last.1..place + 1));
                }
                last = (vertex, place, true);
            }
        }
        let cells = Network::new(required, edges);
        let reduced = cells.reduce(cells.choices(), budget)?.expect("a window is opened around a route");
        Ok(Self { cells, stretches, reduced })
    }

    pub fn network(&self) -> &Network {
        &self.reduced.network
    }

    /// The cells of the route made of these edges of [`Self::network`]. `old` is what the window was opened on.
    pub fn path(&self, edges: &[usize], old: &[u32]) -> CellPath {
        let mut is_ahead = vec![false; self.cells.edges.len()];
        self.reduced.expand(edges).into_iter().for_each(|edge| is_ahead[edge] = true);
        let (mut path, mut at) = (CellPath::new(), START);
        while let Some(edge) = self.cells.at(at).find(|&edge| is_ahead[edge]) {
            let cells = match &self.stretches[edge] {
                Stretch::Step(cells) => cells,
                Stretch::Kept(places) => &old[places.clone()],
            };
            path.pop();
            if self.cells.edges[edge].ends[0] == at {
                path.extend(cells)
            } else {
                path.extend(cells.iter().rev())
            }
            (is_ahead[edge], at) = (false, self.cells.edges[edge].other(at));
        }
        path
    }

    /// For each edge of a whole maze's network, whether `path` uses it.
    pub fn edges_on(&self, terrain: &Terrain, path: &[u32]) -> Vec<bool> {
        let mut next = vec![usize::MAX; terrain.tiles.len()];
        path.windows(2).for_each(|step| next[step[0] as usize] = step[1] as usize);
        (0..self.network().edges.len())
            .map(|edge| self.steps(edge).any(|[a, b]| next[a] == b || next[b] == a))
            .collect()
    }

    /// Each pair of neighbouring cells along an edge of [`Self::network`].
    pub fn steps(&self, edge: usize) -> impl Iterator<Item = [usize; 2]> {
        self.reduced.chain(edge).filter_map(|edge| match self.stretches[edge] {
            Stretch::Step(cells) => Some(cells.map(|cell| cell as usize)),
            Stretch::Kept(_) => None,
        })
    }
}
