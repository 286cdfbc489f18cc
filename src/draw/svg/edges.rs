//! A maze of edges, from the back to the front: the route, the edges, their seconds, the route's numbers, the nodes.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::labels::{LabelPlacer, half_size};
use super::lettering::Lettering;
use super::nodes::{self, ovals};
use super::page::Page;
use super::shapes::{Point, Ray, length, listed, pointer, star, through};
use super::{Drawing, Format, GREYED, INK, ORANGE, PALE_BLUE, PAPER, links};
use crate::draw::scene::{EdgeScene, Overlay};
use crate::model::{Edge, Place};

pub(super) fn draw(scene: &EdgeScene, format: Format<'_>, lettering: Lettering<'_>) -> Drawing {
    let (graph, overlay, is_weighted) = (&scene.graph, &scene.overlay, scene.is_weighted());
    let names = graph.names();
    let page = Page::in_format(&neighbours(scene), names, if is_weighted { 42.0 } else { 32.0 }, format);
    let (points, ovals) = (&page.points, ovals(&page.points, names));
    let mut labels = LabelPlacer::new(&page, &ovals);
    let one_way: BTreeSet<_> = graph.edges().iter().filter(|it| it.is_one_way).map(|it| (it.from, it.to)).collect();
    let line = |edge: &Edge| Line::new(edge, one_way.contains(&(edge.to, edge.from)), points, names);
    let lines: Vec<Line> = graph.edges().iter().map(line).collect();
    // For each edge and each way along it, the moves that take it.
    let mut moves = BTreeMap::<(usize, bool), Vec<usize>>::new();
    for (index, edge) in scene.route_edges().enumerate() {
        let is_backwards = graph.edges()[edge].from as Place != overlay.route[index].place;
        moves.entry((edge, is_backwards)).or_default().push(index + 1);
    }
    for &(edge, is_backwards) in moves.keys().filter(|_| format.room.is_none()) {
        labels.reserve(lines[edge].setting_out(is_backwards).origin, [8.0; 2]);
    }
    let remarks: Vec<Markup> =
        (0..names.len()).map(|place| remarks(overlay, place, ovals[place], &mut labels, lettering)).collect();
    let heads = graph.edges().iter().zip(&lines).filter(|(edge, _)| edge.is_one_way);
    let shaft = |(edge, line): (&Edge, &Line)| line.path(if edge.is_one_way { 8.0 } else { 0.0 });
    let shapes = html! {
        path d=(moves.keys().map(|&(edge, _)| lines[edge].path(0.0)).collect::<String>())
            stroke=(PALE_BLUE) stroke-width="12" stroke-linecap="round" {}
        (links::differences(overlay, |place| points[place]))
        (links::shared(overlay, 10, |place| points[place]))
        path d=(graph.edges().iter().zip(&lines).map(shaft).collect::<String>()) stroke=(INK) stroke-width="2" {}
        (links::pencilled(overlay, |place| points[place]))
        path d=(heads.map(|(_, line)| line.ray.moved(line.span, 0.0).arrowhead(13.0)).collect::<String>()) {}
        @for (edge, line) in graph.edges().iter().zip(&lines).filter(|_| is_weighted) { (seconds(edge.seconds, line, &mut labels, lettering)) }
        @for (&(edge, is_backwards), numbers) in &moves {
            (pointer(&listed(numbers.iter().copied()), lines[edge].setting_out(is_backwards), 8.0, lettering))
        }
        @for (place, name) in names.iter().enumerate() {
            (node(overlay, place, name, points[place], lettering))
            (remarks[place])
        }
    };
    let [width, height] = page.size.map(|side| side as usize);
    Drawing { width, height, shapes, nodes: ovals, is_clear: page.is_clear && labels.are_clear }
}

pub(super) fn neighbours(scene: &EdgeScene) -> Vec<Vec<u16>> {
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
    fn new(edge: &Edge, has_opposite: bool, points: &[Point], names: &[String]) -> Self {
        let (from, to) = (edge.from as Place, edge.to as Place);
        let (ray, aside) = (Ray::new(points[from], points[to]), if has_opposite { 8.0 } else { 0.0 });
        let rim = |node: Place| nodes::reach(&names[node], ray.along) - aside / 4.0;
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

fn seconds(seconds: u32, line: &Line, labels: &mut LabelPlacer, lettering: Lettering<'_>) -> Markup {
    let text = format!("{seconds}s");
    let half = half_size(text.len(), 13.0);
    let clear = 1.5 + half[0] * line.ray.along[1].abs() + half[1] * line.ray.along[0].abs();
    let spots = [0.5, 0.58, 0.42, 0.66, 0.34, 0.74, 0.26, 0.82, 0.18]
        .into_iter()
        .flat_map(|share| [clear, -clear].map(|aside| line.ray.at(line.span * share, aside)));
    let [x, y] = labels.place(half, spots);
    html! {
        text x=(x) y=(y + 5.0) font-size=(lettering.size(13.0)) stroke=(PAPER) stroke-width="3" paint-order="stroke" { (text) }
    }
}

/// An oval with the node's name. The start is dark, and a door has two rims.
fn node(overlay: &Overlay, place: Place, name: &str, at: Point, lettering: Lettering<'_>) -> Markup {
    let (is_start, is_door) = (overlay.start == Some(place), overlay.is_door(place));
    let (fill, ink) = match (is_start, overlay.is_greyed(place)) {
        (true, _) => (INK, PAPER),
        (false, true) => (GREYED, INK),
        (false, false) => (PAPER, INK),
    };
    html! {
        @if overlay.is_blamed(place) {
            g fill="none" stroke=(ORANGE) stroke-width="5" stroke-dasharray="7 3" { (nodes::rim(name, at, 5.0)) }
        }
        g fill=(fill) stroke=(INK) stroke-width="2" { (nodes::rim(name, at, 0.0)) }
        @if is_door { g fill="none" stroke=(INK) { (nodes::rim(name, at, -3.5)) } }
        (nodes::name(name, at, ink, lettering))
    }
}

/// Beside a node, whether it is the start or a door, and a star if it must be visited.
fn remarks(
    overlay: &Overlay,
    place: Place,
    oval: (Point, f64),
    labels: &mut LabelPlacer,
    lettering: Lettering<'_>,
) -> Markup {
    let label = if overlay.start == Some(place) { Some("start") } else { overlay.is_door(place).then_some("door") };
    html! {
        @if let Some(label) = label {
            @let [x, y] = labels.place_round(oval, half_size(label.len(), 14.0));
            text x=(x) y=(y + 5.0) font-size=(lettering.size(14.0)) font-weight="bold" { (label) }
        }
        @if overlay.is_listed(place) { path d=(star(labels.place_round(oval, [10.0; 2]), 10.0)) {} }
    }
}
