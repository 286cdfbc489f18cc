//! A layout for a graph that is solved by eye: nodes keep apart, and edges do not cross if they need not.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::f64::consts::TAU;

use super::layout::layout;
use super::shapes::{Point, length};
use crate::graph::unmetered_flood;

pub(super) type Ends = [usize; 2];

/// Looking for a flat drawing is slow past this.
const MOST_EDGES: usize = 90;
/// A square with its diagonals is plainer to see than the same graph laid flat.
const HARMLESS_CROSSINGS: usize = 2;
/// How far apart nodes should be, where an edge is about one unit long.
const CLEARANCE: f64 = 0.75;
/// How far a picture may be enlarged to give that.
const MOST_GROWTH: f64 = 2.5;

pub(super) fn edges_of(neighbours: &[Vec<u16>]) -> impl Iterator<Item = Ends> {
    let ends = neighbours.iter().enumerate().flat_map(|(a, near)| near.iter().map(move |&b| [a, usize::from(b)]));
    ends.filter(|[a, b]| a < b)
}

/// A picture is tried at many sizes in a row, so the last layout is kept.
pub(super) fn untangled(neighbours: &[Vec<u16>]) -> Vec<Point> {
    thread_local!(static LAST: RefCell<(Vec<Vec<u16>>, Vec<Point>)> = RefCell::default());
    LAST.with_borrow_mut(|last| {
        if last.0 != neighbours {
            *last = (neighbours.into(), untangle(neighbours));
        }
        last.1.clone()
    })
}

fn untangle(neighbours: &[Vec<u16>]) -> Vec<Point> {
    let edges: Vec<Ends> = edges_of(neighbours).take(MOST_EDGES + 1).collect();
    let mut points = layout(neighbours);
    if edges.len().max(neighbours.len()) > MOST_EDGES {
        return points;
    }
    if crossings(&points, &edges) > HARMLESS_CROSSINGS {
        points = flattest(neighbours, &edges).unwrap_or(points);
    }
    let growth = (CLEARANCE / clearance(&points, &edges)).clamp(1.0, MOST_GROWTH);
    points.iter().map(|point| point.map(|value| value * growth)).collect()
}

/// The roomiest drawing without crossings that has a short cycle as its outline, if any is roomy enough.
fn flattest(neighbours: &[Vec<u16>], edges: &[Ends]) -> Option<Vec<Point>> {
    let outlines = edges.iter().filter_map(|&edge| shortest_cycle(neighbours, edge));
    let drawings =
        outlines.flat_map(|outline| [1.0, 0.6, 0.4, 0.25].map(|slack| stretched(neighbours, &outline, slack)));
    let flat = drawings.filter(|points| crossings(points, edges) == 0);
    // Rounding makes drawings that are alike tie, so that every machine picks the same one.
    let best = flat.max_by_key(|points| (clearance(points, edges) * 1000.0).round() as u64);
    best.filter(|points| clearance(points, edges) * MOST_GROWTH >= CLEARANCE)
}

fn shortest_cycle(neighbours: &[Vec<u16>], [first, last]: Ends) -> Option<Vec<usize>> {
    let (mut came_from, mut queue) = (vec![None; neighbours.len()], VecDeque::from([first]));
    unmetered_flood(&mut queue, |node, queue| {
        for next in neighbours[node].iter().map(|&next| usize::from(next)) {
            if next != first && [node, next] != [first, last] && came_from[next].is_none() {
                came_from[next] = Some(node);
                queue.push_back(next);
            }
        }
    });
    came_from[last].map(|_| std::iter::successors(Some(last), |&node| came_from[node]).collect())
}

/// Tutte's drawing: the outline is pinned to a circle, and each other node rests where its edges pull it.
/// An edge's pull is multiplied by `slack` for each step inwards, so that the middle is not crowded.
fn stretched(neighbours: &[Vec<u16>], outline: &[usize], slack: f64) -> Vec<Point> {
    let (mut points, mut depths) = (vec![[0.0; 2]; neighbours.len()], vec![neighbours.len(); neighbours.len()]);
    let radius = (neighbours.len() as f64).sqrt() * 0.5;
    for (index, &node) in outline.iter().enumerate() {
        let (sine, cosine) = (TAU * index as f64 / outline.len() as f64).sin_cos();
        (points[node], depths[node]) = ([radius * sine, -radius * cosine], 0);
    }
    let inner = Vec::from_iter((0..neighbours.len()).filter(|it| !outline.contains(it) && !neighbours[*it].is_empty()));
    let pulls = Vec::from_iter((0..=neighbours.len()).map(|depth| slack.powi(depth as i32)));
    for _ in 0..100 {
        for &node in &inner {
            let near = || neighbours[node].iter().map(|&next| usize::from(next));
            depths[node] = near().map(|next| depths[next] + 1).fold(depths[node], usize::min);
            let (mut total, mut across, mut down) = (0.0, 0.0, 0.0);
            for next in near() {
                let (pull, [x, y]) = (pulls[depths[next].min(depths[node])], points[next]);
                (total, across, down) = (total + pull, across + pull * x, down + pull * y);
            }
            points[node] = [across / total, down / total];
        }
    }
    points
}

/// Twice the area of a triangle, signed by the way round that it goes.
fn area(a: Point, b: Point, c: Point) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

pub(super) fn cross(points: &[Point], one: Ends, other: Ends) -> bool {
    let parts = |[a, b]: Ends, [c, d]: Ends| {
        area(points[a], points[b], points[c]) * area(points[a], points[b], points[d]) < -1e-12
    };
    parts(one, other) && parts(other, one)
}

pub(super) fn crossings(points: &[Point], edges: &[Ends]) -> usize {
    let pairs =
        edges.iter().enumerate().flat_map(|(index, &one)| edges[..index].iter().map(move |&other| (one, other)));
    pairs.filter(|&(one, other)| cross(points, one, other)).count()
}

/// The least distance between two nodes, or twice that from a node to an edge that passes it.
fn clearance(points: &[Point], edges: &[Ends]) -> f64 {
    let apart = points.iter().enumerate().flat_map(|(index, &a)| points[..index].iter().map(move |&b| length(a, b)));
    let from_edges = edges.iter().flat_map(|&[a, b]| {
        let (from, to, span) = (points[a], points[b], length(points[a], points[b]));
        let others = points.iter().enumerate().filter(move |&(node, _)| node != a && node != b);
        let beside = others.filter(move |&(_, &point)| length(from, point).max(length(to, point)) < span);
        beside.map(move |(_, &point)| 2.0 * area(from, to, point).abs() / span)
    });
    apart.chain(from_edges).fold(f64::MAX, f64::min)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dodecahedron_is_laid_flat_with_room_between_its_corners() {
        let rings = (0..10).flat_map(|at| [[at, (at + 1) % 10], [at, 10 + at], [10 + at, 10 + (at + 2) % 10]]);
        let (edges, mut neighbours) = (Vec::from_iter(rings), vec![Vec::new(); 20]);
        for &[a, b] in &edges {
            neighbours[a].push(b as u16);
            neighbours[b].push(a as u16);
        }
        let points = untangled(&neighbours);
        assert_eq!(crossings(&points, &edges), 0);
        assert!(clearance(&points, &edges) > 0.99 * CLEARANCE);
    }
}
