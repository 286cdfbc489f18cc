//! What follows for a whole area, from the lines that end in it.

use super::figure::Figure;
use super::pad::Pad;
use crate::graph::{DepthFirstTree, Subtree, Unmetered};
use crate::rules::Literal;

/// Some vertices that links which are still open join to each other, and to the rest by one link at most.
pub struct OpenArea {
    pub vertices: Vec<usize>,
    pub loose_ends: usize,
    pub has_way_out: bool,
    pub facts: Vec<Literal>,
}

/// Loose ends pair up, so the one way out of an area is used just if it has an odd number. No line gets into an area
/// that has no loose end and no way out.
pub fn all(pad: &Pad<'_>) -> Vec<OpenArea> {
    let figure: &Figure<'_> = &pad.network.figure;
    let is_loose = |&&vertex: &&usize| {
        (figure.links_at(vertex).filter(|link| pad.holds(link.2)).count() == 1) != figure.is_paired(vertex)
    };
    let arcs = |vertex: usize, skipped: usize| figure.links_at(vertex).skip(skipped).map(|link| (link.0, link.1));
    let is_open = |link: usize, _| pad.is_open(figure.links[link].1);
    let (mut tree, mut areas) = (DepthFirstTree::new(figure.outside() + 1), Vec::new());
    let has_line = figure.rules.has_pairs() || pad.has_line();
    for root in (0..=figure.outside()).rev() {
        if tree.has(root) {
            continue;
        }
        tree.add_root(root);
        let (mut whole, mut bridges) = (vec![root], Vec::<Subtree<usize>>::new());
        while let Ok(Some(part)) = tree.next_subtree(Unmetered, 0, arcs, is_open) {
            bridges.extend(tree.hangs_by_bridge(&part, arcs, is_open).then_some(part));
            whole.push(part.top);
        }
        for part in bridges {
            // Either side tells the same, and the smaller is easier to see.
            let is_smaller = 2 * part.size() <= whole.len();
            let vertices = Vec::from_iter(whole.iter().copied().filter(|&it| tree.is_in(&part, it) == is_smaller));
            let loose_ends = vertices.iter().filter(is_loose).count();
            let facts = vec![figure.links[part.edge].1.negated_if(loose_ends % 2 == 0)];
            areas.push(OpenArea { vertices, loose_ends, has_way_out: true, facts });
        }
        if has_line && whole.len() > 1 && !whole.iter().any(|it| is_loose(&it)) {
            let facts = whole.iter().map(|&it| !figure.visited[it]).filter(|&it| pad.is_open(it)).collect();
            areas.push(OpenArea { vertices: whole, loose_ends: 0, has_way_out: false, facts });
        }
    }
    areas.retain(|area| !area.facts.is_empty());
    areas
}
