//! Large-neighbourhood search: solves one window of the maze exactly while the rest of the route stays as it is.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::budget::{Budget, Stop};
use crate::solve::special::lattice::grid_network::GridNetwork;
use crate::solve::special::lattice::terrain::{CellPath, FAR, TIME_STRIDE, Terrain, Tile};
use crate::solve::special::network::NetworkEdge;
use crate::solve::special::network::decomposition::tally::Lengths;
use crate::solve::special::network::decomposition::{self, JoinPlan, Tables};

/// No window grows past this many cells, however cheap it is to decompose.
const MOST_CELLS: usize = 20_000;

/// Sizes windows so that each costs about what it is allowed.
pub struct Windows {
    cells: usize,
    /// How much each [`link`] is favoured. It is empty if there is no guide.
    guide: Vec<u8>,
}

impl Windows {
    pub fn new() -> Self {
        Self { cells: 40, guide: Vec::new() }
    }

    /// Takes as its guide how much a fractional solution uses each edge of `whole`.
    pub fn follow(&mut self, terrain: &Terrain, whole: &GridNetwork, values: &[f32]) {
        self.guide.resize(2 * terrain.tiles.len(), 0);
        for (edge, value) in values.iter().enumerate().take(whole.network().edges.len()) {
            whole.steps(edge).for_each(|step| self.guide[link(step)] = (value * 255.0) as u8);
        }
    }

    /// A route that keeps close to the guide: the deepest way to a door in a depth-first search that it steers.
    pub fn sketch(&self, terrain: &Terrain, random: &mut Rng, budget: &Budget) -> Result<CellPath, Stop> {
        let _hold = budget.hold(terrain.tiles.len() * 16)?;
        let mut parents = vec![FAR; terrain.tiles.len()];
        let (mut stack, mut deepest) = (vec![terrain.start], (0, 0, 0));
        parents[terrain.start] = terrain.start as u32;
        while let Some(&cell) = stack.last() {
            budget.spend(10)?;
            let near = terrain.neighbours(cell);
            if let Some(door) = near.into_iter().find(|&near| terrain.tiles[near] == Tile::Door) {
                deepest = deepest.max((stack.len(), cell, door));
            }
            let fresh = near.into_iter().filter(|&near| terrain.tiles[near] == Tile::Open && parents[near] == FAR);
            match fresh.max_by_key(|&near| {
                self.guide.get(link([cell, near])).map_or(0, |&it| u16::from(it)) + random.u16(..60)
            }) {
                Some(next) => {
                    parents[next] = cell as u32;
                    stack.push(next);
                }
                None => drop(stack.pop()),
            }
        }
        let (depth, last, door) = deepest;
        let back = std::iter::successors(Some(last as u32), |&cell| Some(parents[cell as usize])).take(depth);
        let mut path: CellPath = [door as u32].into_iter().chain(back).collect();
        path.reverse();
        Ok(path)
    }

    /// The longest route that differs from `path` only in one window, which costs about `steps`.
    ///
    /// The guide and noise pick among the longest, so that the search drifts when it cannot climb.
    pub fn lengthen(
        &mut self,
        terrain: &Terrain,
        path: &[u32],
        steps: u64,
        random: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<CellPath>, Stop> {
        let Some((grid_network, plan)) = self.open(terrain, path, steps, random, budget)? else { return Ok(None) };
        self.heaviest(&grid_network, &plan, path, random, budget)
    }

    /// The longest route that differs from `path` only around the cells where it and the guide disagree, with as wide
    /// a margin as `steps` pays for.
    pub fn mend(
        &self,
        terrain: &Terrain,
        path: &[u32],
        steps: u64,
        random: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<CellPath>, Stop> {
        budget.spend(4 * terrain.tiles.len())?;
        let mut disagreement = self.guide.clone();
        path.windows(2).for_each(|step| disagreement[link([step[0] as usize, step[1] as usize])] ^= u8::MAX);
        let doubt =
            |cell: usize| terrain.neighbours(cell).into_iter().map(|near| disagreement[link([cell, near])]).max();
        let threshold = Some([10, 25, 50, 100][random.usize(..4)]);
        let mut window: Vec<usize> = terrain.cells(Tile::Open).filter(|&cell| doubt(cell) > threshold).collect();
        let (mut affordable, mut may_widen) = (None, true);
        while !window.is_empty() {
            let (grid_network, plan) = planned(terrain, &window, path, steps, random, budget)?;
            let price = plan.steps();
            if price <= steps {
                affordable = Some((grid_network, plan));
            }
            if affordable.is_none() {
                // The window is too wide, so only the part nearest to one of its cells is kept.
                let centre = terrain.pos(window[random.usize(..window.len())]);
                window.sort_by_key(|&cell| {
                    (terrain.pos(cell).row - centre.row).pow(2) + (terrain.pos(cell).column - centre.column).pow(2)
                });
                window.truncate(window.len() * 2 / 3);
                window.sort_unstable();
                may_widen = false;
                continue;
            }
            let cells = window.len();
            window = window
                .iter()
                .flat_map(|&cell| terrain.neighbours(cell).into_iter().chain([cell]))
                .filter(|&cell| terrain.tiles[cell] == Tile::Open)
                .collect();
            window.sort_unstable();
            window.dedup();
            if !may_widen || price > steps / 8 || window.len() == cells {
                break;
            }
        }
        affordable.map_or(Ok(None), |(grid_network, plan)| self.heaviest(&grid_network, &plan, path, random, budget))
    }

    fn heaviest(
        &self,
        grid_network: &GridNetwork,
        plan: &JoinPlan,
        path: &[u32],
        random: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<CellPath>, Stop> {
        let noise = [32, 128, 512][random.usize(..3)];
        let weigh = |(number, edge): (usize, &NetworkEdge)| {
            let favour: u64 =
                grid_network.steps(number).filter_map(|step| self.guide.get(link(step))).map(|&it| u64::from(it)).sum();
            // Length outweighs any amount of favour and noise.
            ((edge.length as u64) << 34) + favour + random.u64(..noise)
        };
        let weights = grid_network.network().edges.iter().enumerate().map(weigh).collect();
        Ok(decomposition::heaviest(grid_network.network(), plan, weights, budget)?
            .map(|edges| grid_network.path(&edges, path)))
    }

    /// Of the routes that differ from `path` only in one window, the nearest to `time`. It is not `path` itself if
    /// there is a choice.
    pub fn aim(
        &mut self,
        terrain: &Terrain,
        path: &[u32],
        time: usize,
        steps: u64,
        random: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<CellPath>, Stop> {
        let Some((grid_network, plan)) = self.open(terrain, path, steps, random, budget)? else { return Ok(None) };
        let tables = Tables::<Lengths<TIME_STRIDE>>::fill(grid_network.network(), &plan, (), budget)?;
        let lengths = tables.total().into_iter().flat_map(Lengths::iter);
        let Some(length) = lengths.min_by_key(|&length| (length.abs_diff(time as u64), random.u8(..))) else {
            return Ok(None);
        };
        match grid_network.path(&tables.route(length)?, path) {
            same if same == path => Ok(tables.second_route(length)?.map(|edges| grid_network.path(&edges, path))),
            other => Ok(Some(other)),
        }
    }

    /// Chooses and plans a window on `path`. Returns `None` if it is too dear to solve.
    fn open(
        &mut self,
        terrain: &Terrain,
        path: &[u32],
        steps: u64,
        random: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<(GridNetwork, JoinPlan)>, Stop> {
        budget.spend(path.len() + 60 * self.cells)?;
        let window = self.choose(terrain, path[random.usize(..path.len() - 1)] as usize, random);
        let (grid_network, plan) = planned(terrain, &window, path, steps, random, budget)?;
        if plan.steps() > steps {
            self.cells -= self.cells / 16;
        } else if window.len() == self.cells {
            self.cells = (self.cells + self.cells / 16 + 1).min(MOST_CELLS);
        }
        Ok((plan.steps() <= 4 * steps).then_some((grid_network, plan)))
    }

    /// The open cells around `centre`: a square, or an oblong lying either way.
    fn choose(&self, terrain: &Terrain, centre: usize, random: &mut Rng) -> Vec<usize> {
        let (middle, [tall, wide]) =
            (terrain.pos(centre), [[1, 1], [1, 1], [1, 2], [2, 1], [1, 4], [4, 1]][random.usize(..6)]);
        let remoteness = |cell: usize| {
            let pos = terrain.pos(cell);
            ((pos.row - middle.row).abs() * wide).max((pos.column - middle.column).abs() * tall)
        };
        let (mut window, mut seen) = (Vec::with_capacity(self.cells), FxHashSet::from_iter([centre]));
        let mut waiting = std::collections::BinaryHeap::from([std::cmp::Reverse((0, centre))]);
        while let Some(std::cmp::Reverse((_, cell))) = waiting.pop().filter(|_| window.len() < self.cells) {
            window.push(cell);
            let fresh = terrain
                .neighbours(cell)
                .into_iter()
                .filter(|&next| terrain.tiles[next] == Tile::Open && seen.insert(next));
            waiting.extend(fresh.map(|next| std::cmp::Reverse((remoteness(next), next))));
        }
        window.sort_unstable();
        window
    }
}

/// A window and its plan, refined for a third of what following it may cost.
fn planned(
    terrain: &Terrain,
    window: &[usize],
    path: &[u32],
    steps: u64,
    random: &mut Rng,
    budget: &Budget,
) -> Result<(GridNetwork, JoinPlan), Stop> {
    let grid_network = GridNetwork::window(terrain, window, path, budget)?;
    let mut plan = JoinPlan::new(grid_network.network(), budget)?;
    plan.refine(plan.steps().min(steps) / 3, random, budget)?;
    Ok((grid_network, plan))
}

/// A number for the link between two neighbouring cells.
fn link([a, b]: [usize; 2]) -> usize {
    2 * a.min(b) + usize::from(a.abs_diff(b) == 1)
}
