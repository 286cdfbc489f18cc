//! Makes a second trail along every edge out of a first.
//!
//! Without one-way edges, a trail that no rearrangement changes is a simple path, and the only one. With no other
//! edges, all trails between two ends are joined by transpositions (Ukkonen's conjecture, proved by Pevzner).

use rustc_hash::FxHashMap;

use super::euler::{BYTES_PER_ITEM, walk};
use crate::budget::{Budget, Stop};
use crate::graph::STEPS_PER_POP;
use crate::model::{Graph, Place, Route, Rules};

/// `None` proves that there is no other, unless some edges go one way and some both.
pub fn rearranged(rules: &Rules, graph: &Graph, route: &Route, budget: &Budget) -> Result<Option<Route>, Stop> {
    let _hold = budget.hold((rules.places() + 2 * graph.edges().len()) * BYTES_PER_ITEM)?;
    budget.spend(4 * STEPS_PER_POP * graph.edges().len())?;
    let key = |a: u32, b: u32, is_one_way| if is_one_way { (a, b, true) } else { (a.min(b), a.max(b), false) };
    let numbers: FxHashMap<_, u32> =
        graph.edges().iter().map(|it| key(it.from, it.to, it.is_one_way)).zip(0..).collect();
    let number = |from: Place, to: Place| {
        [false, true].into_iter().find_map(|is_one_way| numbers.get(&key(from as u32, to as u32, is_one_way)).copied())
    };
    let nodes: Vec<Place> = route.places().collect();
    let reversed = || Some(route.places().rev().collect());
    let rotated = || (route.start() == route.end()).then(|| [&nodes[1..], &nodes[1..2]].concat());
    let is_two_way = |from, to| number(from, to).is_some_and(|edge| !graph.edges()[edge as usize].is_one_way);
    let (reflected, transposed) =
        (|| reflected(&nodes, rules.places(), is_two_way), || transposed(&nodes, rules.places()));
    let candidates: [&dyn Fn() -> Option<Vec<Place>>; 4] = [&reflected, &transposed, &rotated, &reversed];
    for other in candidates.into_iter().filter_map(|candidate| candidate()).filter(|other| *other != nodes) {
        if let Some(edges) = other.windows(2).map(|pair| number(pair[0], pair[1])).collect::<Option<Vec<u32>>>()
            && let Some(rival) = walk(rules, other[0], &edges, budget)?
        {
            return Ok(Some(rival));
        }
    }
    Ok(None)
}

/// Each position of a trail at a node that it has been at before, after the latest such position.
fn returns(nodes: &[Place], places: usize) -> impl Iterator<Item = (Option<usize>, usize)> {
    let mut latest = vec![None; places];
    nodes.iter().enumerate().map(move |(position, &node)| (latest[node].replace(position), position))
}

/// Walks a closed part that has only two-way edges backwards.
fn reflected(nodes: &[Place], places: usize, is_two_way: impl Fn(Place, Place) -> bool) -> Option<Vec<Place>> {
    let mut two_way_since = 0;
    let (first, last) = returns(nodes, places).skip(1).find_map(|(earlier, position)| {
        two_way_since = if is_two_way(nodes[position - 1], nodes[position]) { two_way_since } else { position };
        Some((earlier.filter(|&earlier| earlier >= two_way_since)?, position))
    })?;
    let mut other = nodes.to_vec();
    other[first..=last].reverse();
    Some(other)
}

/// Where a trail is at `a`, `b`, `a` and `b` in turn, swaps its two ways from `a` to `b`. The two nodes may be one.
fn transposed(nodes: &[Place], places: usize) -> Option<Vec<Place>> {
    // For each position, a closed part that holds it and does not begin there; and the positions that have none.
    let (mut enclosing, mut open) = (vec![None; nodes.len()], Vec::new());
    for (earlier, position) in returns(nodes, places) {
        open.push(position);
        let Some(b) = earlier else { continue };
        if let Some((a, a_again)) = enclosing[b] {
            let parts = [0..a, a_again..position, b..a_again, a..b, position..nodes.len()];
            return Some(parts.map(|part| &nodes[part]).concat());
        }
        while let Some(inner) = open.pop_if(|inner| *inner > b) {
            enclosing[inner] = Some((b, position));
        }
    }
    None
}
