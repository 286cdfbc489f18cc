//! Large-neighbourhood search: solves one window of the network exactly while the rest of the route stays as it is.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::{Budget, Stop};
use crate::graph::unmetered_search;
use crate::solve::special::network::decomposition::tally::Lengths;
use crate::solve::special::network::decomposition::{self, JoinPlan, Tables};
use crate::solve::special::network::{Goal, Network, NetworkEdge, Path, Reduced, SINK, START, Specialist};

/// The first window has this many vertices, which is cheap to decompose on a grid.
const FIRST_SIZE: usize = 24;
/// A window of fewer vertices seldom holds a second route.
const LEAST_SIZE: usize = 4;
/// A window's price is only an estimate, so it is cut off at this many times its steps.
const OVERRUN: u64 = 50;
/// A unit of length outweighs the favour and noise on all the edges of a window.
const LENGTH_WEIGHT: u64 = 1 << 22;
/// What an edge earns for agreeing with the guide.
const FAVOUR: f32 = 255.0;
/// One of these bounds the noise on each edge, which makes the search drift when it cannot climb.
const NOISES: [u64; 3] = [32, 128, 512];
/// Mending frees the edges on which the guide and the route differ by more than one of these.
const DISAGREEMENTS: [f32; 4] = [0.04, 0.1, 0.2, 0.4];
/// A ring of vertices multiplies a window's price, so one is added only below its steps divided by this.
const WIDENING_DIVISOR: u64 = 8;
/// On a grid, a window is as many times taller or wider as one of these. An oblong holds more for the same price.
const SHAPES: [[i64; 2]; 6] = [[1, 1], [1, 1], [1, 2], [2, 1], [1, 4], [4, 1]];

/// What an edge of a window stands for.
enum WindowEdge {
    NetworkEdge(usize),
    /// Places on the route that the window was opened on.
    Kept(Range<usize>),
}

/// The routes that differ from one route only among some vertices.
struct OpenWindow {
    stretches: Vec<WindowEdge>,
    reduced: Reduced,
    plan: JoinPlan,
    /// How much longer a route is than its edges in the window.
    hidden: u64,
}

/// A route to change, and what a change may cost.
#[derive(Clone, Copy)]
pub struct WindowJob<'a> {
    pub network: &'a Network,
    pub path: &'a [usize],
    /// How much a fractional solution uses each edge. It may be empty.
    pub guide: &'a [f32],
    pub specialist: Option<&'a dyn Specialist>,
    pub steps: u64,
    pub budget: &'a Budget,
}

impl WindowJob<'_> {
    fn any_vertex(self, random: &mut Rng) -> usize {
        self.network.along(self.path).nth(random.usize(..self.path.len())).unwrap_or(START)
    }
}

impl OpenWindow {
    fn open(job: WindowJob<'_>, vertices: &[usize], random: &mut Rng) -> Result<Self, Stop> {
        let WindowJob { network, path, steps, budget, .. } = job;
        budget.spend(4 * path.len() + 60 * vertices.len())?;
        let members = Vec::from_iter([START, SINK].into_iter().chain(vertices.iter().copied().filter(|&it| it > SINK)));
        let numbers: FxHashMap<usize, usize> = members.iter().copied().zip(0..).collect();
        let (mut edges, mut stretches) = (Vec::new(), Vec::new());
        for (number, &vertex) in members.iter().enumerate().filter(|&(number, _)| number != SINK) {
            for edge in network.at(vertex) {
                let other = numbers.get(&network.edges[edge].other(vertex));
                if let Some(&other) = other.filter(|&&other| other > number || other == SINK) {
                    edges.push(NetworkEdge { ends: [number, other], ..network.edges[edge] });
                    stretches.push(WindowEdge::NetworkEdge(edge));
                }
            }
        }
        let (mut last, mut hidden) = ((0, START), 0);
        for (place, &number) in network.along(path).enumerate().filter_map(|(at, it)| Some((at, numbers.get(&it)?))) {
            if place > last.0 + 1 {
                // Only its parity is kept, so that a long route does not overflow a table of lengths.
                let whole = network.length(&path[last.0..place]);
                let length = 2 - whole % 2;
                hidden += whole - length;
                edges.push(NetworkEdge { ends: [last.1, number], length, forced: true });
                stretches.push(WindowEdge::Kept(last.0..place));
            }
            last = (place, number);
        }
        let inside = Network::new(members.iter().map(|&vertex| network.required[vertex]).collect(), edges);
        let reduced = inside.reduce(inside.choices(), budget)?.expect("a window is opened around a route");
        let mut plan = JoinPlan::new(&reduced.network, budget)?;
        plan.refine(plan.steps().min(steps) / 3, random, budget)?;
        Ok(Self { stretches, reduced, plan, hidden })
    }

    /// The route that is made of these edges of the window.
    fn path(&self, WindowJob { network, path, .. }: WindowJob<'_>, edges: &[usize]) -> Path {
        let stretches = self.reduced.expand(edges).into_iter().flat_map(|edge| match &self.stretches[edge] {
            WindowEdge::NetworkEdge(edge) => std::slice::from_ref(edge),
            WindowEdge::Kept(places) => &path[places.clone()],
        });
        network.in_order(&Vec::from_iter(stretches.copied()))
    }

    /// The best route for `goal`. The guide and noise break ties.
    fn best(&self, job: WindowJob<'_>, goal: Goal, random: &mut Rng) -> Result<Option<Path>, Stop> {
        let (network, noise) = (&self.reduced.network, NOISES[random.usize(..NOISES.len())]);
        let favour = |edge: usize| match self.stretches[edge] {
            WindowEdge::NetworkEdge(edge) => {
                job.guide.get(edge).map_or(0.0, |&it| if goal == Goal::Longest { it } else { 1.0 - it })
            }
            WindowEdge::Kept(_) => 0.0,
        };
        let weigh = |(number, edge): (usize, &NetworkEdge)| {
            let favour = (FAVOUR * self.reduced.chain(number).map(favour).sum::<f32>()) as u64;
            edge.length.saturating_mul(LENGTH_WEIGHT).saturating_add(favour + random.u64(..noise))
        };
        let weights = network.edges.iter().enumerate().map(weigh).collect();
        let edges = decomposition::best_by_weight(goal, network, &self.plan, weights, job.budget)?;
        Ok(edges.map(|edges| self.path(job, &edges)))
    }

    /// The route nearest to `length`, and not the old one if there is a choice.
    fn nearest<const STRIDE: usize>(
        &self,
        job: WindowJob<'_>,
        length: u64,
        random: &mut Rng,
    ) -> Result<Option<Path>, Stop> {
        let tables = Tables::<Lengths<STRIDE>>::fill(&self.reduced.network, &self.plan, (), job.budget)?;
        job.budget.spend(Goal::ceiling(&self.reduced.network) as usize)?;
        let lengths = tables.total().into_iter().flat_map(Lengths::iter);
        let miss = |&inside: &u64| ((inside + self.hidden).abs_diff(length), random.u8(..));
        let Some(inside) = lengths.min_by_key(miss) else { return Ok(None) };
        match self.path(job, &tables.route(inside)?) {
            same if same == job.path => Ok(tables.second_route(inside)?.map(|edges| self.path(job, &edges))),
            other => Ok(Some(other)),
        }
    }
}

/// Sizes windows so that each costs about what it is allowed.
pub struct Windows {
    size: usize,
}

impl Windows {
    pub fn new() -> Self {
        Self { size: FIRST_SIZE }
    }

    /// The best route for `goal` that differs from the job's only in one window.
    pub fn improve(&mut self, job: WindowJob<'_>, goal: Goal, random: &mut Rng) -> Result<Option<Path>, Stop> {
        self.solve(job.any_vertex(random), job, random, |window, random| window.best(job, goal, random))
    }

    /// The longest, for a window round `centre`.
    pub fn lengthen_around(
        &mut self,
        centre: usize,
        job: WindowJob<'_>,
        random: &mut Rng,
    ) -> Result<Option<Path>, Stop> {
        self.solve(centre, job, random, |window, random| window.best(job, Goal::Longest, random))
    }

    /// The route nearest to `length` that differs from the job's only in one window.
    pub fn aim(&mut self, job: WindowJob<'_>, length: u64, random: &mut Rng) -> Result<Option<Path>, Stop> {
        self.solve(job.any_vertex(random), job, random, |window, random| match window.reduced.network.has_stride(2) {
            true => window.nearest::<2>(job, length, random),
            false => window.nearest::<1>(job, length, random),
        })
    }

    fn solve(
        &mut self,
        centre: usize,
        job: WindowJob<'_>,
        random: &mut Rng,
        read: impl FnOnce(&OpenWindow, &mut Rng) -> Result<Option<Path>, Stop>,
    ) -> Result<Option<Path>, Stop> {
        let WindowJob { network, steps, budget, .. } = job;
        let vertices = match job.specialist {
            Some(grid) => oblong(network, grid, centre, self.size, SHAPES[random.usize(..SHAPES.len())]),
            None => surroundings(network, vec![centre], self.size),
        };
        let (window, began) = (OpenWindow::open(job, &vertices, random)?, budget.spent());
        let is_affordable = window.plan.steps() <= steps.saturating_mul(4);
        let found =
            if is_affordable { budget.within(steps.saturating_mul(OVERRUN), || read(&window, random))? } else { None };
        if found.is_none() || budget.spent() - began > steps {
            self.size = LEAST_SIZE.max(self.size - self.size.div_ceil(16));
        } else if vertices.len() >= self.size {
            self.size += self.size.div_ceil(16);
        }
        Ok(found.flatten())
    }
}

/// The best route for `goal` that differs from the job's only around the edges where it and the guide disagree, with
/// as wide a margin as the steps pay for. This is relaxation-induced neighbourhood search (RINS).
pub fn mend(job: WindowJob<'_>, goal: Goal, random: &mut Rng) -> Result<Option<Path>, Stop> {
    let WindowJob { network, path, guide, specialist, steps, budget } = job;
    budget.spend(20 * network.edges.len())?;
    let (threshold, mut is_doubtful) =
        (DISAGREEMENTS[random.usize(..DISAGREEMENTS.len())], vec![false; network.vertices()]);
    for ((edge, is_used), &value) in network.edges.iter().zip(network.marks(path)).zip(guide) {
        edge.ends.into_iter().for_each(|end| is_doubtful[end] |= (value - f32::from(is_used)).abs() > threshold);
    }
    let doubtful: Vec<usize> = (SINK + 1..network.vertices()).filter(|&vertex| is_doubtful[vertex]).collect();
    let Some(&centre) = random.choice(&doubtful) else { return Ok(None) };
    let mut vertices = surroundings(network, vec![centre], usize::MAX);
    vertices.retain(|&vertex| is_doubtful[vertex]);
    if let Some(grid) = specialist {
        let ([row, column], position) = (grid.position(centre), |vertex| grid.position(vertex));
        vertices.sort_by_key(|&vertex| (position(vertex)[0] - row).pow(2) + (position(vertex)[1] - column).pow(2));
    }
    let mut window = OpenWindow::open(job, &vertices, random)?;
    while window.plan.steps() > steps && !vertices.is_empty() {
        vertices.truncate(vertices.len() * 2 / 3);
        window = OpenWindow::open(job, &vertices, random)?;
    }
    while window.plan.steps() <= steps / WIDENING_DIVISOR {
        let size = vertices.len();
        vertices = surroundings(network, vertices, size + size.div_ceil(2));
        match OpenWindow::open(job, &vertices, random)? {
            wider if vertices.len() > size && wider.plan.steps() <= steps => window = wider,
            _ => break,
        }
    }
    Ok(budget.within(steps.saturating_mul(OVERRUN), || window.best(job, goal, random))?.flatten())
}

/// These vertices, and then the nearest others until there are about `size`. The sink may be next to any, so it is
/// no way through.
fn surroundings(network: &Network, mut vertices: Vec<usize>, size: usize) -> Vec<usize> {
    let mut seen = FxHashSet::from_iter(vertices.iter().copied().chain([SINK]));
    unmetered_search(&mut vertices, |vertex, vertices| {
        let fresh = network.arcs(vertex).map(|(_, next)| next).filter(|&next| seen.insert(next));
        vertices.extend(fresh.take(size.saturating_sub(vertices.len())));
        (vertices.len() >= size).then_some(())
    });
    vertices
}

/// About `size` vertices that are joined to `centre`, and fill an oblong round it as far as they can. With
/// [`surroundings`] in its place, the longest routes of mazes of 64×64 and 96×96 took 1.4 to 1.9 times as long.
fn oblong(network: &Network, grid: &dyn Specialist, centre: usize, size: usize, [tall, wide]: [i64; 2]) -> Vec<usize> {
    let middle = grid.position(centre);
    let remoteness = |vertex: usize| {
        let [row, column] = grid.position(vertex);
        ((row - middle[0]).abs() * wide).max((column - middle[1]).abs() * tall)
    };
    let (mut vertices, mut seen) = (Vec::with_capacity(size), FxHashSet::from_iter([centre, SINK]));
    // Remoteness is no sum along a path, so this is not Dijkstra's algorithm.
    let mut waiting = BinaryHeap::from([Reverse((0, centre))]);
    while let Some(Reverse((_, vertex))) = waiting.pop().filter(|_| vertices.len() < size) {
        vertices.push(vertex);
        let fresh = network.arcs(vertex).map(|(_, next)| next).filter(|&next| seen.insert(next));
        waiting.extend(fresh.map(|next| Reverse((remoteness(next), next))));
    }
    vertices.sort_unstable();
    vertices
}
