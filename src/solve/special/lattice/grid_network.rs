//! Turns cells into a network, and routes from the one form into the other.

use std::rc::Rc;

use super::terrain::{CellPath, FAR, Terrain, Tile};
use crate::budget::{Budget, Hold, Stop};
use crate::solve::special::network::{Network, NetworkEdge, Path, Reduced, SINK, START};

/// The most that it takes for each open cell, with the network that it is reduced from.
const BYTES_PER_CELL: usize = 260;

pub struct GridNetwork<'a> {
    pub reduced: Rc<Reduced>,
    /// The cell of each vertex, and the two of each edge, before reduction.
    cells: Vec<u32>,
    steps: Vec<[u32; 2]>,
    /// For each [`link`], the reduced edge that it is a part of, or `FAR`.
    edges: Vec<u32>,
    _hold: Hold<'a>,
}

/// A number for the link between two neighbouring cells.
fn link([one, other]: [usize; 2]) -> usize {
    2 * one.min(other) + usize::from(one.abs_diff(other) == 1)
}

impl<'a> GridNetwork<'a> {
    /// The terrain must have a route.
    pub fn new(terrain: &Terrain, budget: &'a Budget) -> Result<Self, Stop> {
        let _hold = budget.hold(terrain.cells(Tile::Open).count() * BYTES_PER_CELL + terrain.tiles.len() * 12)?;
        let (mut cells, mut vertices) = (vec![terrain.start as u32, FAR], vec![SINK as u32; terrain.tiles.len()]);
        vertices[terrain.start] = START as u32;
        for cell in terrain.cells(Tile::Open).filter(|&cell| cell != terrain.start) {
            vertices[cell] = cells.len() as u32;
            cells.push(cell as u32);
        }
        let mut steps = Vec::new();
        for cell in terrain.cells(Tile::Open) {
            budget.spend(20)?;
            let is_new =
                |&next: &usize| terrain.tiles[next] == Tile::Door || terrain.tiles[next] == Tile::Open && next > cell;
            steps.extend(terrain.neighbours(cell).into_iter().filter(is_new).map(|next| [cell as u32, next as u32]));
        }
        let ends = steps.iter().map(|step| step.map(|cell| vertices[cell as usize] as usize));
        let edges = ends.map(|ends| NetworkEdge { ends, length: 1, forced: false }).collect();
        let whole = Network::new(vec![false; cells.len()], edges);
        let reduced = Rc::new(whole.reduce(whole.choices(), budget)?.expect("the terrain has a route"));
        let mut edges = vec![FAR; 2 * terrain.tiles.len()];
        for edge in 0..reduced.network.edges.len() {
            reduced.chain(edge).for_each(|step| edges[link(steps[step].map(|cell| cell as usize))] = edge as u32);
        }
        Ok(Self { reduced, cells, steps, edges, _hold })
    }

    pub fn network(&self) -> &Network {
        &self.reduced.network
    }

    /// The cell of a vertex other than the sink.
    pub fn cell(&self, vertex: usize) -> usize {
        self.cells[self.reduced.junctions[vertex]] as usize
    }

    /// The edge that joins two neighbouring cells, unless no route can.
    pub fn edge(&self, cells: [usize; 2]) -> Option<usize> {
        Some(self.edges[link(cells)]).filter(|&edge| edge != FAR).map(|edge| edge as usize)
    }

    pub fn path(&self, cells: &[u32]) -> Path {
        let edge = |step: &[u32]| self.edge([step[0] as usize, step[1] as usize]).expect("reduction loses no route");
        let mut path: Path = cells.windows(2).map(edge).collect();
        path.dedup();
        path
    }

    pub fn cell_path(&self, path: &[usize]) -> CellPath {
        let mut cells = vec![self.cells[START]];
        for (&edge, from) in path.iter().zip(self.network().along(path)) {
            let advance = |step: usize| cells.push(self.steps[step][0] ^ self.steps[step][1] ^ cells[cells.len() - 1]);
            match self.network().edges[edge].ends[0] == from {
                true => self.reduced.chain(edge).for_each(advance),
                false => self.reduced.chain(edge).rev().for_each(advance),
            }
        }
        cells
    }
}
