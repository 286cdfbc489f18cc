//! A game's graph, from the back to the front: its edges, the players' moves, and its nodes.

use maud::{Markup, html};

use super::labels::{LabelPlacer, half_size};
use super::lettering::Lettering;
use super::nodes::{self, ovals, radius};
use super::page::Page;
use super::shapes::{Point, length, through};
use super::{BLUE, Drawing, Format, INK, ORANGE, PAPER};
use crate::draw::GraphScene;
use crate::model::Player;
use crate::words;

const MOST_NUMBERED_MOVES: usize = 24;

pub(super) fn draw(scene: &GraphScene, format: Format<'_>, lettering: Lettering<'_>) -> Drawing {
    let names = &scene.game.names;
    let page = Page::in_format(&scene.game.neighbours, names, 30.0, format);
    let (points, ovals) = (&page.points, ovals(&page.points, names));
    let mut labels = LabelPlacer::new(&page, &ovals);
    let lines: String = page.edges.iter().map(|edge| through(&edge.map(|end| points[end]))).collect();
    let shapes = html! {
        path d=(lines) stroke="#777" stroke-width="2" {}
        @for arrow in moves(scene, points, lettering) { (arrow) }
        @for (index, name) in names.iter().enumerate() { (node(scene, index, name, points[index], &mut labels, lettering)) }
    };
    let [width, height] = page.size.map(|side| side as usize);
    Drawing { width, height, shapes, nodes: ovals, is_clear: page.is_clear && labels.are_clear }
}

/// An arrow for each move, numbered by ply.
fn moves(scene: &GraphScene, points: &[Point], lettering: Lettering<'_>) -> Vec<Markup> {
    let (mut arrows, mut drawn) = (Vec::new(), Vec::new());
    for player in [Player::Mouse, Player::Cat] {
        let trail: Vec<usize> = scene.trail(player).take(MOST_NUMBERED_MOVES / 2 + 1).collect();
        for (turn, pair) in trail.windows(2).enumerate().filter(|(_, pair)| pair[0] != pair[1]) {
            let ends = [pair[0], pair[1]];
            let repeats = drawn.iter().filter(|&&earlier| earlier == ends).count();
            let ply = 2 * turn + 1 + usize::from(player != scene.game.first);
            arrows.push(arrow(player, ply, ends.map(|end| points[end]), repeats, lettering));
            drawn.push(ends);
        }
    }
    arrows
}

/// An arrow stands beside its edge, and further out for each repeat of its move. The cat's is dashed.
fn arrow(player: Player, ply: usize, [from, to]: [Point; 2], repeats: usize, lettering: Lettering<'_>) -> Markup {
    let (colour, dashes) = match player {
        Player::Mouse => (BLUE, "none"),
        Player::Cat => (ORANGE, "6 4"),
    };
    let (span, side) = (length(from, to).max(1.0), 11.0 + 15.0 * repeats as f64);
    let along = [0, 1].map(|axis| (to[axis] - from[axis]) / span);
    // Distances are measured from the middle of the edge.
    let at = |forward: f64, aside: f64| {
        [
            (from[0] + to[0]) / 2.0 + along[0] * forward - along[1] * aside,
            (from[1] + to[1]) / 2.0 + along[1] * forward + along[0] * aside,
        ]
        .map(f64::round)
    };
    let shaft = through(&[at(-26.0, side), at(16.0, side)]);
    let head = through(&[at(24.0, side), at(13.0, side - 5.0), at(13.0, side + 5.0)]) + "z";
    let [x, y] = at(-6.0, side);
    html! {
        path d=(shaft) stroke=(colour) stroke-width="2.5" stroke-dasharray=(dashes) {}
        path d=(head) fill=(colour) {}
        circle cx=(x) cy=(y) r="8" fill=(PAPER) stroke=(colour) {}
        text x=(x) y=(y + 4.0) font-size=(lettering.size(11.0)) { (ply) }
    }
}

/// An oval with the node's name, with a label if it is a hole or a player starts there.
fn node(
    scene: &GraphScene,
    index: usize,
    name: &str,
    [x, y]: Point,
    labels: &mut LabelPlacer,
    lettering: Lettering<'_>,
) -> Markup {
    let (fill, ink) = if scene.game.is_hole[index] { (INK, PAPER) } else { (PAPER, INK) };
    let roles =
        [(scene.game.is_hole[index], "hole"), (index == scene.game.mouse, "mouse"), (index == scene.game.cat, "cat")];
    let label = words::list(words::those(roles), "and");
    let rim = if index == scene.game.mouse {
        BLUE
    } else if index == scene.game.cat {
        ORANGE
    } else {
        INK
    };
    let thickness = if label.is_empty() { 1.5 } else { 4.0 };
    html! {
        g fill=(fill) stroke=(rim) stroke-width=(thickness) { (nodes::rim(name, [x, y], 0.0)) }
        (nodes::name(name, [x, y], ink, lettering))
        @if !label.is_empty() {
            @let [x, y] = labels.place_round(([x, y], radius(name)), half_size(label.len(), 14.0));
            text x=(x) y=(y + 5.0) font-size=(lettering.size(14.0)) font-weight="bold"
                stroke=(PAPER) stroke-width="4" paint-order="stroke" { (label) }
        }
    }
}
