//! A maze of edges: its route as a chain of nodes, or else a list of its edges.

use anstyle::Style;

use super::wrapping::{Phrase, wrap};
use super::{BLAMED, Canvas, FAINT, ROUTE};
use crate::draw::scene::EdgeScene;
use crate::model::Place;
use crate::words;

/// A longer list shows no more than the puzzle's text does.
const MOST_LISTED: usize = 40;

pub(super) fn draw(scene: &EdgeScene, canvas: Canvas) -> Option<Vec<String>> {
    if scene.overlay.route.is_empty() { list(scene, canvas) } else { chain(scene, 0, canvas) }
}

/// The route, less its first `skipped` moves. It is cut short if it is too long.
pub(super) fn chain(scene: &EdgeScene, skipped: usize, canvas: Canvas) -> Option<Vec<String>> {
    let (overlay, is_weighted) = (&scene.overlay, scene.is_weighted());
    let mut edges = scene.route_edges().skip(skipped);
    let phrases = (skipped..overlay.route.len()).map(|index| {
        let link = match (index > skipped).then(|| edges.next()).flatten() {
            Some(edge) => {
                let seconds = is_weighted.then_some(scene.graph.edges()[edge].seconds);
                let glyphs = if overlay.differs(index) { ["━", "▶"] } else { ["─", "→"] };
                link(glyphs, seconds) + " "
            }
            None if skipped > 0 => format!("… after {}, ", words::count(skipped, "move")),
            None => String::new(),
        };
        node(Phrase::default().then(canvas, ROUTE, &link), scene, overlay.route[index].place, canvas)
    });
    wrap(phrases, canvas, |left| format!("… and {}", words::count(left, "more move")))
}

fn link([line, head]: [&str; 2], seconds: Option<u32>) -> String {
    format!("{line}{}{head}", seconds.map(|seconds| format!("{seconds}s{line}")).unwrap_or_default())
}

/// Adds a node's name, and the marks that a cell would have.
fn node(mut phrase: Phrase, scene: &EdgeScene, place: Place, canvas: Canvas) -> Phrase {
    let overlay = &scene.overlay;
    let style = if overlay.is_blamed(place) { BLAMED.bold() } else { Style::new() };
    phrase = phrase.then(canvas, style, &words::printable(&words::clip(&scene.graph.names()[place], 20)));
    let suffixes = [
        (overlay.route.is_empty() && overlay.start == Some(place), "(S)", FAINT),
        (overlay.route.is_empty() && overlay.is_door(place), "(D)", FAINT),
        (overlay.is_listed(place), "*", Style::new()),
        (overlay.is_greyed(place), "░", FAINT),
        (overlay.is_blamed(place), "!", style),
    ];
    suffixes.into_iter().filter(|&(holds, ..)| holds).fold(phrase, |it, (_, text, style)| it.then(canvas, style, text))
}

/// Each edge, and each node that has none, in columns.
fn list(scene: &EdgeScene, canvas: Canvas) -> Option<Vec<String>> {
    const GAP: usize = 4;
    let (graph, is_weighted) = (&scene.graph, scene.is_weighted());
    if graph.edges().len().max(graph.names().len()) > MOST_LISTED {
        return None;
    }
    let named = |place: Place| node(Phrase::default(), scene, place, canvas);
    let edges = graph.edges().iter().map(|edge| {
        let link = link(["─", if edge.is_one_way { "→" } else { "─" }], is_weighted.then_some(edge.seconds));
        node(named(edge.from as Place).then(canvas, FAINT, &format!(" {link} ")), scene, edge.to as Place, canvas)
    });
    let is_alone = |&place: &Place| graph.edges().iter().all(|edge| ![edge.from, edge.to].contains(&(place as u32)));
    let items: Vec<Phrase> = edges.chain((0..graph.names().len()).filter(is_alone).map(named)).collect();
    let widest = items.iter().map(|item| item.width).max().filter(|&widest| widest <= canvas.columns)?;
    let line = |row: &[Phrase]| {
        let padded = row.iter().map(|item| format!("{}{}", item.text, " ".repeat(widest + GAP - item.width)));
        padded.collect::<String>().trim_end().to_owned()
    };
    let lines: Vec<String> = items.chunks((canvas.columns + GAP) / (widest + GAP)).map(line).collect();
    (lines.len() <= canvas.rows).then_some(lines)
}
