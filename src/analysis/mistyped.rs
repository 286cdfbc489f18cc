//! Finds a node that is named once, and is one slip away from another.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::source::Span;
use crate::syntax::{self, Block, unquote};
use crate::words;

/// Shorter names, such as `a1` and `b1`, are alike on purpose.
const SHORTEST: usize = 4;
/// Each suspect is held against every node, so past this many pairs the rest go unjudged.
const MOST_PAIRS: usize = 100_000;

struct Node<'a> {
    name: Cow<'a, str>,
    first: Span,
    mentions: usize,
}

pub fn nodes(block: &Block, text: &str, out: &mut Diagnostics) {
    let (mut numbers, mut nodes) = (FxHashMap::default(), Vec::new());
    for span in block.graph_lines().flat_map(|it| it.nodes()) {
        numbers.entry(unquote(&text[*span])).or_insert_with_key(|name| {
            nodes.push(Node { name: name.clone(), first: *span, mentions: 0 });
            nodes.len() - 1
        });
    }
    for number in block.nodes().filter_map(|span| numbers.get(&unquote(&text[span]))) {
        nodes[*number].mentions += 1;
    }
    let suspects = nodes.iter().filter(|node| node.mentions == 1).take(MOST_PAIRS / nodes.len().max(1));
    for suspect in suspects {
        // Of two that are each named once, the later is blamed.
        let others = nodes.iter().filter(|other| other.mentions > 1 || other.first < suspect.first);
        if let Some(meant) = others.filter(|other| is_slip(&suspect.name, &other.name)).max_by_key(|it| it.mentions) {
            let message = format!("the node {} is named only here", words::quote(&suspect.name));
            let diagnostic = Diagnostic::new(Code::MistypedNode, suspect.first, message);
            out.push(diagnostic.also(meant.first, "one letter away").suggest(&syntax::spell_node(&meant.name)));
        }
    }
}

/// Names in a series, such as `room1` and `room2` or `wing_a` and `wing_b`, are no slips. Case has a lint of its own.
fn is_slip(name: &str, other: &str) -> bool {
    let stem = |name: &str| {
        let name = name.replace(|it: char| it.is_numeric(), "");
        let is_tagged = name.chars().rev().nth(1).is_some_and(|before| !before.is_alphabetic());
        name.trim_end_matches(|it: char| it.is_uppercase() || is_tagged && it.is_alphabetic()).to_lowercase()
    };
    (SHORTEST..64).contains(&other.chars().count())
        && name.len().abs_diff(other.len()) <= 4
        && strsim::osa_distance(name, other) == 1
        && stem(name) != stem(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_series_of_names_is_no_slip() {
        for (name, other) in [("kitchn", "kitchen"), ("cellra", "cellar"), ("hal", "hall"), ("Hell", "Hall")] {
            assert!(is_slip(name, other), "{name}");
        }
        let series =
            [("room1", "room2"), ("room", "room2"), ("wing_a", "wing_b"), ("wingA", "wingB"), ("1000", "1001")];
        for (name, other) in series.into_iter().chain([("cat", "bat"), ("hall", "Hall"), ("hall", "hall")]) {
            assert!(!is_slip(name, other), "{name}");
        }
    }
}
