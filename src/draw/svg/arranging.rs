//! Moves the nodes of a graph that lie on each other, or on an edge that is not their own.

use super::nodes::HALF_HEIGHT;
use super::shapes::{Point, length};
use super::untangling::{Ends, cross, crossings};

/// Past this many nodes and edges together, moving them is slow and seldom helps.
const MOST_PARTS: usize = 200;
const ROUNDS: usize = 16;
const TRIES_FOR_A_NODE: usize = 24;
/// From rim to rim, and from a rim to an edge.
const NODES_APART: f64 = 20.0;
const EDGE_APART: f64 = 6.0;
/// A crossing is as bad as this much overlap.
const CROSSING: f64 = 40.0;

pub(super) struct Arrangement<'a> {
    pub points: Vec<Point>,
    /// Half the width of each node.
    pub radii: &'a [f64],
    pub edges: &'a [Ends],
    /// The least length that shows of an edge, for what is written on it.
    pub least_edge: f64,
}

impl Arrangement<'_> {
    /// Each node stays within its `bounds`, which are its least point and its greatest. Returns whether all are clear,
    /// with no more crossings than before.
    pub fn clear(&mut self, bounds: impl Fn(usize) -> [Point; 2]) -> bool {
        let (nodes, mut random) = (self.points.len(), fastrand::Rng::with_seed(1));
        if nodes + self.edges.len() > MOST_PARTS {
            return false;
        }
        let crossings_before = crossings(&self.points, self.edges);
        for _ in 0..ROUNDS {
            let crowded: Vec<usize> = (0..nodes).filter(|&node| self.overlap(node) > 0.0).collect();
            if crowded.is_empty() {
                break;
            }
            for node in crowded {
                let ([least, most], mut best) = (bounds(node), (self.cost(node), self.points[node]));
                for _ in 0..TRIES_FOR_A_NODE {
                    let reach = 8.0 + random.f64().powi(3) * length(least, most) / 2.0;
                    let moved = |axis: usize| best.1[axis] + reach * (2.0 * random.f64() - 1.0);
                    let point = [0, 1].map(moved);
                    self.points[node] = [0, 1].map(|axis| point[axis].min(most[axis]).max(least[axis]).round());
                    best = Some((self.cost(node), self.points[node])).filter(|new| new.0 < best.0).unwrap_or(best);
                }
                self.points[node] = best.1;
            }
        }
        (0..nodes).all(|node| self.overlap(node) == 0.0) && crossings(&self.points, self.edges) <= crossings_before
    }

    /// A node lies within [`HALF_HEIGHT`] of this level line.
    fn spine(&self, node: usize) -> [Point; 2] {
        let ([x, y], reach) = (self.points[node], self.radii[node] - HALF_HEIGHT);
        [[x - reach, y], [x + reach, y]]
    }

    fn between(&self, [one, other]: Ends) -> f64 {
        let [across, down] = [0, 1].map(|axis| (self.points[one][axis] - self.points[other][axis]).abs());
        (across + 2.0 * HALF_HEIGHT - self.radii[one] - self.radii[other]).max(0.0).hypot(down) - 2.0 * HALF_HEIGHT
    }

    fn overlap_with_edge(&self, node: usize, edge: Ends) -> f64 {
        let (line @ [from, to], spine @ [left, right]) = (edge.map(|end| self.points[end]), self.spine(node));
        let reach = HALF_HEIGHT + EDGE_APART;
        let is_far = |axis: usize| {
            from[axis].max(to[axis]) < left[axis] - reach || from[axis].min(to[axis]) > right[axis] + reach
        };
        if edge.contains(&node) || is_far(0) || is_far(1) {
            return 0.0;
        } else if cross(&[from, to, left, right], [0, 1], [2, 3]) {
            return reach;
        }
        let distances =
            [(left, line), (right, line), (from, spine), (to, spine)].map(|(point, line)| distance(point, line));
        (reach - distances.into_iter().fold(reach, f64::min)).max(0.0)
    }

    fn own_edges(&self, node: usize) -> impl Iterator<Item = Ends> {
        self.edges.iter().copied().filter(move |edge| edge.contains(&node))
    }

    /// How far a node and its edges are from being clear of the others.
    fn overlap(&self, node: usize) -> f64 {
        let others = || (0..self.points.len()).filter(move |&other| other != node);
        let of_nodes = others().map(|other| NODES_APART - self.between([node, other]));
        let of_lengths = self.own_edges(node).map(|edge| self.least_edge - self.between(edge));
        let on_others = self.edges.iter().map(|&edge| self.overlap_with_edge(node, edge));
        let on_own =
            self.own_edges(node).flat_map(|edge| others().map(move |other| self.overlap_with_edge(other, edge)));
        of_nodes.chain(of_lengths).chain(on_others).chain(on_own).map(|overlap| overlap.max(0.0)).sum()
    }

    /// Whether the edge passes through the node, and so would seem to end there.
    pub fn hides(&self, node: usize, edge: Ends) -> bool {
        self.overlap_with_edge(node, edge) > EDGE_APART
    }

    /// From a node's rim to the nearest other.
    pub fn nearest(&self, node: usize) -> f64 {
        let others = (0..self.points.len()).filter(|&other| other != node);
        others.map(|other| self.between([node, other])).fold(f64::MAX, f64::min)
    }

    pub fn cost(&self, node: usize) -> f64 {
        let crossed =
            self.own_edges(node).flat_map(|own| self.edges.iter().filter(move |&&it| cross(&self.points, own, it)));
        self.overlap(node) + CROSSING * crossed.count() as f64
    }
}

fn distance(point: Point, [from, to]: [Point; 2]) -> f64 {
    let along = (0..2).map(|axis| (point[axis] - from[axis]) * (to[axis] - from[axis])).sum::<f64>();
    let share = (along / length(from, to).powi(2).max(1.0)).clamp(0.0, 1.0);
    length(point, [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_nodes_are_moved_off_each_other_and_off_an_edge_that_only_clips_one() {
        let points = vec![[200.0, 100.0], [320.0, 125.0], [110.0, 20.0], [110.0, 300.0]];
        let mut graph = Arrangement { points, radii: &[110.0, 110.0, 17.0, 17.0], edges: &[[2, 3]], least_edge: 30.0 };
        assert!(graph.between([0, 1]) < 0.0 && graph.overlap_with_edge(0, [2, 3]) > 0.0);
        assert!(graph.clear(|_| [[0.0; 2], [500.0; 2]]));
        assert!(graph.between([0, 1]) >= NODES_APART);
    }
}
