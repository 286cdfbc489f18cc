//! A maze of edges, from the back to the front: the route, the edges, their seconds, the route's numbers, the nodes.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::nodes::{HALF_HEIGHT, Page, ovals, radius};
use super::shapes::{Point, Ray, length, listed, pointer, star, through};
use super::untangling::untangled;
use super::{Drawing, INK, ORANGE, PALE_BLUE, PAPER, SHADE, links};
use crate::draw::scene::{EdgeScene, Marks};
use crate::model::{Edge, Place};
use crate::words;

pub(super) fn draw(scene: &EdgeScene) -> Drawing {
    let (graph, marks, is_weighted) = (&scene.graph, &scene.marks, scene.is_weighted());
    let names: Vec<_> = graph.names().iter().map(|name| words::clip(name, 14)).collect();
    let neighbours = neighbours(scene);
    let Page { points, width, height } = Page::new(untangled(&neighbours), &names, 84.0, 52.0);
    let one_way: BTreeSet<_> = graph.edges().iter().filter(|it| it.is_one_way).map(|it| (it.from, it.to)).collect();
    let line = |edge: &Edge| Line::new(edge, one_way.contains(&(edge.to, edge.from)), &points, &names);
    let lines: Vec<Line> = graph.edges().iter().map(line).collect();
    // For each edge and each way along it, the moves that take it.
    let mut moves = BTreeMap::<(usize, bool), Vec<usize>>::new();
    for (index, edge) in scene.route_edges().enumerate() {
        let is_backwards = graph.edges()[edge].from as Place != marks.route[index].place;
        moves.entry((edge, is_backwards)).or_default().push(index + 1);
    }
    let heads = graph.edges().iter().zip(&lines).filter(|(edge, _)| edge.is_one_way);
    let shaft = |(edge, line): (&Edge, &Line)| line.path(if edge.is_one_way { 8.0 } else { 0.0 });
    let shapes = html! {
        path d=(moves.keys().map(|&(edge, _)| lines[edge].path(0.0)).collect::<String>())
            stroke=(PALE_BLUE) stroke-width="12" stroke-linecap="round" {}
        (links::differences(marks, |place| points[place]))
        (links::shared(marks, 10, |place| points[place]))
        path d=(graph.edges().iter().zip(&lines).map(shaft).collect::<String>()) stroke=(INK) stroke-width="2" {}
        path d=(heads.map(|(_, line)| line.ray.moved(line.span, 0.0).arrowhead(13.0)).collect::<String>()) {}
        @for (edge, line) in graph.edges().iter().zip(&lines).filter(|_| is_weighted) { (seconds(edge.seconds, line)) }
        @for (&(edge, is_backwards), numbers) in &moves {
            (pointer(&listed(numbers.iter().copied()), lines[edge].setting_out(is_backwards), 8.0))
        }
        @for (place, name) in names.iter().enumerate() {
            (node(marks, place, name, points[place]))
            (remarks(marks, place, name, || clearing(&points, place, &neighbours[place])))
        }
    };
    Drawing { width, height, shapes, nodes: ovals(&points, &names) }
}

fn neighbours(scene: &EdgeScene) -> Vec<Vec<u16>> {
    let mut neighbours = vec![Vec::new(); scene.graph.names().len()];
    for edge in scene.graph.edges() {
        neighbours[edge.from as Place].push(edge.to as u16);
        neighbours[edge.to as Place].push(edge.from as u16);
    }
    for near in &mut neighbours {
        near.sort_unstable();
        near.dedup();
    }
    neighbours
}

/// An edge, from the rim of one node to the rim of the other.
struct Line {
    ray: Ray,
    span: f64,
}

impl Line {
    /// If another edge comes back, each keeps to its right.
    fn new(edge: &Edge, has_opposite: bool, points: &[Point], names: &[Cow<'_, str>]) -> Self {
        let (from, to) = (edge.from as Place, edge.to as Place);
        let (ray, aside) = (Ray::new(points[from], points[to]), if has_opposite { 8.0 } else { 0.0 });
        let rim = |node: Place| {
            let reach = 1.0 / (ray.along[0] / radius(&names[node])).hypot(ray.along[1] / HALF_HEIGHT).max(0.001);
            reach - aside / 4.0
        };
        Self { ray: ray.moved(rim(from), aside), span: length(points[from], points[to]) - rim(from) - rim(to) }
    }

    /// It stops `short` of its end, so as not to blunt an arrowhead.
    fn path(&self, short: f64) -> String {
        through(&[self.ray.origin, self.ray.at(self.span - short, 0.0)])
    }

    /// A point near where a move along it begins, clear of the middle where edges tend to cross.
    fn setting_out(&self, is_backwards: bool) -> Ray {
        let ends = [self.ray.origin, self.ray.at(self.span, 0.0)];
        let ray = if is_backwards { Ray::new(ends[1], ends[0]) } else { self.ray };
        ray.moved(self.span * 0.27, 0.0)
    }
}

fn seconds(seconds: u32, line: &Line) -> Markup {
    let text = format!("{seconds}s");
    let clear = 13.0 + 3.6 * (text.len() - 1) as f64 * line.ray.along[1].abs();
    let [x, y] = line.ray.at(line.span * 0.56, clear);
    html! {
        text x=(x) y=(y.round() + 5.0) font-size="13" stroke=(PAPER) stroke-width="3" paint-order="stroke" { (text) }
    }
}

/// An oval with the node's name. The start is dark, and a door has two rims.
fn node(marks: &Marks, place: Place, name: &str, [x, y]: Point) -> Markup {
    let (is_start, is_door, reach) = (marks.start == Some(place), marks.is_door(place), radius(name).round());
    let (fill, ink) = match (is_start, marks.is_shaded(place)) {
        (true, _) => (INK, PAPER),
        (false, true) => (SHADE, INK),
        (false, false) => (PAPER, INK),
    };
    html! {
        @if marks.is_blamed(place) {
            ellipse cx=(x) cy=(y) rx=(reach + 5.0) ry=(HALF_HEIGHT + 5.0)
                fill="none" stroke=(ORANGE) stroke-width="5" stroke-dasharray="7 3" {}
        }
        ellipse cx=(x) cy=(y) rx=(reach) ry=(HALF_HEIGHT) fill=(fill) stroke=(INK) stroke-width="2" {}
        @if is_door { ellipse cx=(x) cy=(y) rx=(reach - 3.5) ry=(HALF_HEIGHT - 3.5) fill="none" stroke=(INK) {} }
        text x=(x) y=(y + 5.0) font-size="14" fill=(ink) { (name) }
    }
}

/// The way from a node that is furthest from its edges.
fn clearing(points: &[Point], place: Place, neighbours: &[u16]) -> Ray {
    let origin = points[place];
    let crowding = |&[right, down]: &Point| {
        let edges = neighbours.iter().map(|&next| Ray::new(origin, points[usize::from(next)]).along);
        edges.map(|along| ((along[0] * right + along[1] * down) * 100.0) as i32).max().unwrap_or(0).max(0)
    };
    let ways = [[0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1], [-1, 0], [1, 0]];
    let ways = ways.map(|way: [i8; 2]| Ray::new([0.0; 2], way.map(f64::from)).along);
    Ray { origin, along: ways.into_iter().min_by_key(crowding).unwrap_or_default() }
}

/// Beside a node, whether it is the start or a door, and a star if it must be visited.
fn remarks(marks: &Marks, place: Place, name: &str, clearing: impl Fn() -> Ray) -> Markup {
    let label = if marks.start == Some(place) { Some("start") } else { marks.is_door(place).then_some("door") };
    if label.is_none() && !marks.is_listed(place) {
        return Markup::default();
    }
    let Ray { origin, along } = clearing();
    let reach = [radius(name) + if label.is_some() { 26.0 } else { 13.0 }, HALF_HEIGHT + 14.0];
    let [x, y] = [0, 1].map(|axis| (origin[axis] + along[axis] * reach[axis]).round());
    let free_spot = match label {
        None => [x, y],
        Some(_) if along[1] == 0.0 => [x, y - 20.0],
        Some(_) => [x + 28.0_f64.copysign(along[0]), y],
    };
    html! {
        g stroke=(PAPER) stroke-width="4" paint-order="stroke" {
            @if let Some(label) = label { text x=(x) y=(y + 5.0) font-size="14" font-weight="bold" { (label) } }
            @if marks.is_listed(place) { path d=(star(free_spot, 10.0)) {} }
        }
    }
}
