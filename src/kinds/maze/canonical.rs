//! The form that a maze shares with its duplicates.

use super::Maze;
use crate::kinds::fingerprint::bytes_of;
use crate::kinds::places::least_orientation;
use crate::model::{Edge, Features, Graph, Ground, Place, Rules, Visit};

pub fn form(maze: &Maze) -> Vec<u8> {
    // Of any other rule it is not known how it turns, so only the very same puzzle is a duplicate.
    if !maze.rules.keeps_to(Features::STEPWISE) {
        return bytes_of(&("maze", maze.time, &maze.rules));
    }
    let rules @ Rules { ground, end, moves, revisit, numbers, visit, .. } = &maze.rules;
    let Visit { all, keys, edges, places: _ } = visit;
    let fixed = ("maze", maze.time, std::mem::discriminant(end), moves, revisit, numbers, [all, keys, edges]);
    match ground {
        Ground::Grid(grid) => bytes_of(&(fixed, least_orientation(rules, grid))),
        Ground::Graph(graph) => bytes_of(&(fixed, "edges", by_names(rules, graph))),
    }
}

/// The same, in whatever order its edges were written.
fn by_names<'a>(rules: &Rules, graph: &'a Graph) -> impl std::hash::Hash + use<'a> {
    let mut names: Vec<&String> = graph.names().iter().collect();
    names.sort_unstable();
    let ranks: Vec<u32> =
        graph.names().iter().map(|name| names.partition_point(|&other| other < name) as u32).collect();
    let renumbered = |edge: &Edge| {
        let (from, to) = (ranks[edge.from as usize], ranks[edge.to as usize]);
        if edge.is_one_way {
            Edge { from, to, ..*edge }
        } else {
            Edge { from: from.min(to), to: from.max(to), ..*edge }
        }
    };
    let mut edges: Vec<Edge> = graph.edges().iter().map(renumbered).collect();
    edges.sort_unstable();
    let sorted = |places: &[Place]| places.iter().map(|&place| ranks[place]).collect::<std::collections::BTreeSet<_>>();
    (names, edges, [rules.fixed_start().as_slice(), rules.doors(), &rules.visit.places].map(sorted))
}
