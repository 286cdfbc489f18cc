//! Finds a cycle where there are many: Warnsdorff's rule grows a path, and Pósa's rotations move its head when it is
//! stuck. It proves nothing when it fails.

use std::collections::VecDeque;

use fastrand::Rng;

use super::partial::Partial;
use super::problem::{Dart, ORIGIN};
use crate::budget::Stop;
use crate::graph::unmetered_flood;

const OFF_PATH: u32 = u32::MAX;
const FAR: u32 = u32::MAX;

/// One rotation in this many is at random, since the nearest heads alone can lead round in a circle.
const ROTATIONS_PER_RANDOM_ONE: u32 = 4;

/// An attempt that rotates this often without growing is given up. It goes by the different heads that those rotations
/// have had, so one that is trapped in a corner ends soon.
const PATIENCE_PER_HEAD: usize = 8;
const LEAST_PATIENCE: usize = 20;

/// How to choose between neighbours that have equally few exits.
#[derive(Clone, Copy, PartialEq)]
pub enum Ties {
    /// The farthest from the middle (Roth's rule). It is best on a wide board, but fails in the same way every time.
    Outward,
    AtRandom,
}

/// Goes on until it has a cycle or is stopped. The problem is symmetric, since a rotation walks part of a path backwards.
pub fn find(partial: &Partial<'_>, random: &mut Rng) -> Result<Vec<Dart>, Stop> {
    let mut ties = Ties::Outward;
    loop {
        if let Some(cycle) = attempt(partial, ties, random)? {
            return Ok(cycle);
        }
        ties = Ties::AtRandom;
    }
}

/// One attempt, which keeps to what `partial` has decided of each edge. Nothing may be left to propagate there.
pub fn attempt(partial: &Partial<'_>, ties: Ties, random: &mut Rng) -> Result<Option<Vec<Dart>>, Stop> {
    let problem = partial.problem;
    partial.budget.spend(2 * problem.edges())?;
    let exits = |vertex| onward(partial, vertex).filter(|&dart| !problem.is_hub(problem.head(dart))).count() as u32;
    let mut path = GrowingPath {
        partial,
        vertices: Vec::new(),
        positions: vec![OFF_PATH; problem.vertices()],
        exits: (0..problem.vertices()).map(exits).collect(),
        distances: Vec::new(),
        ties,
    };
    path.begin();
    // For each vertex, the path's length when it was last the head.
    let mut lengths = vec![0; problem.vertices()];
    let (mut idle, mut heads) = (0, 0);
    while idle < LEAST_PATIENCE + PATIENCE_PER_HEAD * heads {
        partial.budget.spend(8 * problem.darts(path.head()).len())?;
        if let Some(next) = path.extension(random) {
            path.push(next);
            path.distances.clear();
            (idle, heads) = (0, 0);
        } else if path.vertices.len() == problem.vertices() && path.dart(path.head(), path.vertices[0]).is_some() {
            return Ok(path.cycle());
        } else if path.rotate(random)? {
            idle += 1;
            heads += usize::from(lengths[path.head()] < path.vertices.len());
            lengths[path.head()] = path.vertices.len();
        } else {
            break;
        }
    }
    Ok(None)
}

/// The moves from a vertex along open edges. Directions that were deduced are ignored, as a rotation reverses them.
fn onward(partial: &Partial<'_>, vertex: usize) -> impl Iterator<Item = Dart> {
    let darts = partial.problem.darts(vertex).iter().map(|&dart| dart as Dart);
    darts.filter(|&dart| partial.is_open(dart / 2) && partial.problem.is_move(dart))
}

struct GrowingPath<'a> {
    partial: &'a Partial<'a>,
    vertices: Vec<usize>,
    positions: Vec<u32>,
    /// For each vertex, its neighbours that are off the path.
    exits: Vec<u32>,
    /// For each vertex, how many moves it is from where a head could go on. Empty when that has changed.
    distances: Vec<u32>,
    ties: Ties,
}

impl GrowingPath<'_> {
    fn head(&self) -> usize {
        self.vertices[self.vertices.len() - 1]
    }

    fn dart(&self, from: usize, to: usize) -> Option<Dart> {
        let problem = self.partial.problem;
        onward(self.partial, from).find(|&dart| problem.head(dart) == to)
    }

    /// Lays the chain that leads into the origin. No rotation reverses it, since none breaks a taken edge.
    fn begin(&mut self) {
        let (partial, problem) = (self.partial, self.partial.problem);
        let mut chain = vec![ORIGIN];
        let mut last_edge = usize::MAX;
        while chain.len() < problem.vertices()
            && let Some(back) = (problem.darts(chain[chain.len() - 1]).iter().map(|&dart| dart as Dart))
                .find(|&dart| dart / 2 != last_edge && partial.is_taken(dart / 2) && partial.allows(dart ^ 1))
        {
            chain.push(problem.head(back));
            last_edge = back / 2;
        }
        chain.into_iter().rev().for_each(|vertex| self.push(vertex));
    }

    fn push(&mut self, vertex: usize) {
        let problem = self.partial.problem;
        self.positions[vertex] = self.vertices.len() as u32;
        self.vertices.push(vertex);
        for to in onward(self.partial, vertex).map(|dart| problem.head(dart)).filter(|_| !problem.is_hub(vertex)) {
            self.exits[to] = self.exits[to].saturating_sub(1);
        }
    }

    /// A taken edge, or else the neighbour with the fewest exits.
    fn extension(&self, random: &mut Rng) -> Option<usize> {
        let problem = self.partial.problem;
        let fresh = onward(self.partial, self.head()).filter(|&dart| self.positions[problem.head(dart)] == OFF_PATH);
        let best = fresh.min_by_key(|&dart| {
            let (to, (down, right)) = (problem.head(dart), problem.offset_from_middle(problem.head(dart)));
            let outwardness = if self.ties == Ties::Outward { down * down + right * right } else { 0 };
            (!self.partial.is_taken(dart / 2), self.exits[to], -outwardness, random.u32(..))
        });
        best.map(|dart| problem.head(dart))
    }

    /// Joins the head to an earlier vertex and reverses what lies after that. Returns whether it could.
    fn rotate(&mut self, random: &mut Rng) -> Result<bool, Stop> {
        if self.distances.is_empty() {
            self.measure()?;
        }
        let (partial, problem) = (self.partial, self.partial.problem);
        let is_random = random.u32(..ROTATIONS_PER_RANDOM_ONE) == 0;
        let darts = problem.darts(self.head()).iter().map(|&dart| dart as Dart);
        let pivots = darts.filter(|&dart| partial.is_undecided(dart / 2) && problem.is_move(dart ^ 1));
        let cuts = pivots.map(|dart| (self.positions[problem.head(dart)] as usize).saturating_add(1));
        let origin = self.positions[ORIGIN] as usize;
        let is_loose = |cut: usize| {
            let (pivot, next) = (self.vertices[cut - 1], self.vertices[cut]);
            let mut darts = problem.darts(next).iter().map(|&dart| dart as Dart);
            !darts.any(|dart| problem.head(dart) == pivot && partial.is_taken(dart / 2))
        };
        let cuts = cuts.filter(|&cut| origin < cut && cut + 1 < self.vertices.len() && is_loose(cut));
        let distance = |cut: usize| if is_random { 0 } else { self.distances[self.vertices[cut]] };
        let Some(cut) = cuts.min_by_key(|&cut| (distance(cut), random.u32(..))) else { return Ok(false) };
        partial.budget.spend((self.vertices.len() - cut) / 2)?;
        self.vertices[cut..].reverse();
        for position in cut..self.vertices.len() {
            self.positions[self.vertices[position]] = position as u32;
        }
        Ok(true)
    }

    /// A rotation moves the head by two edges, so only walks of odd length to a goal count.
    fn measure(&mut self) -> Result<(), Stop> {
        let (partial, problem) = (self.partial, self.partial.problem);
        partial.budget.spend(6 * problem.edges())?;
        let is_complete = self.vertices.len() == problem.vertices();
        let is_goal = |&vertex: &usize| match self.positions[vertex] {
            OFF_PATH => partial.degree(vertex) < 2,
            position => is_complete && position == 0,
        };
        let mut by_parity = [vec![FAR; problem.vertices()], vec![FAR; problem.vertices()]];
        let mut queue: VecDeque<(usize, u32)> = (0..problem.vertices()).filter(is_goal).map(|it| (it, 0)).collect();
        unmetered_flood(&mut queue, |(vertex, distance), queue| {
            let distances = &mut by_parity[(distance as usize + 1) % 2];
            for &dart in problem.darts(vertex) {
                let (dart, from) = (dart as Dart, problem.head(dart as Dart));
                let is_move = partial.is_open(dart / 2) && problem.is_move(dart ^ 1) && !problem.is_hub(from);
                if is_move && distances[from] == FAR {
                    distances[from] = distance + 1;
                    queue.push_back((from, distance + 1));
                }
            }
        });
        [_, self.distances] = by_parity;
        Ok(())
    }

    fn cycle(mut self) -> Option<Vec<Dart>> {
        self.vertices.rotate_left(self.positions[ORIGIN] as usize);
        self.vertices.push(ORIGIN);
        self.vertices.windows(2).map(|pair| self.dart(pair[0], pair[1])).collect()
    }
}
