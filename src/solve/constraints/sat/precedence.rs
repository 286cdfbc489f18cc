//! Keeps one vertex before another along a directed path, wherever a literal says so.

use super::trail::Trail;
use crate::rules::Literal;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct PathVertex {
    /// The arc that leaves it, where that leads, and where the arc that enters it comes from.
    arc: Literal,
    next: u32,
    previous: u32,
    /// The first and the last vertex of its chain of arcs, and how far along that it is.
    ends: [u32; 2],
    rank: u32,
}

const ALONE: PathVertex = PathVertex { arc: Literal::FALSE, next: NONE, previous: NONE, ends: [NONE; 2], rank: 0 };

#[derive(Default)]
pub struct Precedences {
    arcs: Vec<([u32; 2], Literal)>,
    /// For each vertex, whether the path begins there, and whether it ends there.
    ends: Vec<[Literal; 2]>,
    /// The earlier vertex, the later, and whether they must be so. Then both are on the path.
    demands: Vec<([u32; 2], Literal)>,
    vertices: Vec<PathVertex>,
}

impl Precedences {
    pub fn new(arcs: Vec<([u32; 2], Literal)>, ends: Vec<[Literal; 2]>, demands: Vec<([u32; 2], Literal)>) -> Self {
        Self { arcs, vertices: vec![ALONE; ends.len()], ends, demands }
    }

    /// The steps of one look.
    pub fn cost(&self) -> usize {
        if self.demands.is_empty() { 0 } else { self.arcs.len() + self.demands.len() + 2 * self.ends.len() }
    }

    /// For when all else is propagated, so that the arcs form chains. Gives a demand that they break as a conflict.
    pub fn find_broken(&mut self, trail: &Trail, conflict: &mut Vec<Literal>) -> bool {
        if !self.demands.iter().any(|demand| trail.is_true(demand.1)) {
            return false;
        }
        self.follow_chains(trail);
        for &([earlier, later], demand) in self.demands.iter().filter(|demand| trail.is_true(demand.1)) {
            let (one, other) = (self.vertices[earlier as usize], self.vertices[later as usize]);
            let (begins, finishes) = (self.ends[other.ends[0] as usize][0], self.ends[one.ends[1] as usize][1]);
            let (mut at, last, end) = match one.ends == other.ends {
                true if other.rank < one.rank => (later, earlier, Literal::TRUE),
                false if trail.is_true(begins) => (other.ends[0], later, begins),
                false if trail.is_true(finishes) => (earlier, one.ends[1], finishes),
                _ => continue,
            };
            conflict.clear();
            conflict.extend([!demand, !end]);
            while at != last {
                conflict.push(!self.vertices[at as usize].arc);
                at = self.vertices[at as usize].next;
            }
            return true;
        }
        false
    }

    fn follow_chains(&mut self, trail: &Trail) {
        let vertices = &mut self.vertices;
        vertices.fill(ALONE);
        for &([from, to], arc) in self.arcs.iter().filter(|arc| trail.is_true(arc.1)) {
            (vertices[from as usize].arc, vertices[from as usize].next) = (arc, to);
            vertices[to as usize].previous = from;
        }
        let mut chain = Vec::new();
        for first in 0..vertices.len() as u32 {
            if vertices[first as usize].previous == NONE {
                let next = |&at: &u32| Some(vertices[at as usize].next).filter(|&next| next != NONE);
                chain.clear();
                chain.extend(std::iter::successors(Some(first), next));
                for (&at, rank) in chain.iter().zip(0..) {
                    (vertices[at as usize].ends, vertices[at as usize].rank) = ([first, chain[chain.len() - 1]], rank);
                }
            }
        }
    }
}
