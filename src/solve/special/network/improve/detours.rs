//! Lengthens a route in linear time, by swapping single edges for longer ways through free vertices.

use crate::budget::{Budget, Stop};
use crate::graph::unmetered_search;
use crate::solve::special::network::{Network, Path, START};

/// How many free vertices a detour may search. This is enough to go round a small wall, and keeps growth linear.
const REACH: usize = 40;

/// A vertex that the search for a detour has come to.
#[derive(Clone, Copy)]
struct DetourStep {
    vertex: usize,
    length: u64,
    /// The edge that it came by, and the place in the queue of the vertex before.
    arrival: Option<(usize, usize)>,
}

/// A route that is no shorter than `path`, and as near to `most` as detours take it without passing that.
pub fn grow(network: &Network, path: &[usize], most: u64, budget: &Budget) -> Result<Path, Stop> {
    budget.spend(network.vertices() / 16 + 4 * path.len())?;
    let mut is_taken = vec![false; network.vertices()];
    network.along(path).for_each(|vertex| is_taken[vertex] = true);
    let mut spare = most.saturating_sub(network.length(path));
    let (mut grown, mut ahead) = (Path::new(), Vec::from_iter(path.iter().rev().copied()));
    let (mut at, mut queue) = (START, Vec::new());
    while let Some(edge) = ahead.pop() {
        let old = network.edges[edge];
        let mut last_edge = None;
        if spare > 0 && !old.forced {
            let lengths = old.length + 1..=old.length.saturating_add(spare);
            last_edge = search(network, [at, old.other(at)], |it| lengths.contains(&it), &mut is_taken, &mut queue);
            budget.spend(queue.iter().map(|it| 4 + 2 * network.at(it.vertex).count()).sum())?;
        }
        let Some((last, place)) = last_edge else {
            grown.push(edge);
            at = old.other(at);
            continue;
        };
        spare -= queue[place].length + network.edges[last].length - old.length;
        for (edge, place) in std::iter::successors(last_edge, |&(_, place)| queue[place].arrival) {
            is_taken[queue[place].vertex] = true;
            ahead.push(edge);
        }
    }
    Ok(grown)
}

/// Searches breadth first for a way of a suitable length. Returns its last edge, and where in `queue` that leaves from.
fn search(
    network: &Network,
    [from, to]: [usize; 2],
    suits: impl Fn(u64) -> bool,
    is_taken: &mut [bool],
    queue: &mut Vec<DetourStep>,
) -> Option<(usize, usize)> {
    queue.clear();
    queue.push(DetourStep { vertex: from, length: 0, arrival: None });
    let mut done = 0;
    let found = unmetered_search(queue, |DetourStep { vertex, length, .. }, queue| {
        let mut found = None;
        for (edge, next) in network.arcs(vertex) {
            let length = length + network.edges[edge].length;
            if next == to && suits(length) {
                found = Some((edge, done));
            } else if !is_taken[next] && queue.len() < REACH {
                is_taken[next] = true;
                queue.push(DetourStep { vertex: next, length, arrival: Some((edge, done)) });
            }
        }
        done += 1;
        found
    });
    queue[1..].iter().for_each(|reached| is_taken[reached.vertex] = false);
    found
}
