//! Drives the gaps in a route together, where one window can close them.
//!
//! On open ground a route gains only where two unvisited vertices meet. Windows move such a gap at no cost, but left to
//! chance it takes the square of the distance to arrive, and one window over the whole way is too wide to solve. So a
//! row of small windows passes it along, each breaking ties in favour of the routes that leave it nearer the other.

use fastrand::Rng;

use super::windows::{WindowJob, Windows};
use crate::budget::Stop;
use crate::graph::{Dijkstra, STEPS_PER_POP};
use crate::solve::special::network::{NetworkEdge, Path, SINK};

/// The guide differs from the route where it is this far from it.
const DISAGREEMENT: f32 = 0.15;
/// The guide knows where a gap can pass, so any other edge counts as this much longer.
const DETOUR: u64 = 4;
/// A gap that comes one edge nearer earns this much favour, which outweighs a window's noise.
const PULL: f32 = 4.0;
/// The favour stops growing at this distance, so that it never outweighs a unit of length.
const FARTHEST: u64 = 1000;
/// This pays for a window some ten edges across, so that the next, this many edges on, still holds the gap.
const WINDOW_STEPS: u64 = 400_000;
const STRIDE: usize = 3;
/// A gap is given up once this many windows in a row have failed to move it.
const MOST_FAILURES: usize = 2;

/// A route that is longer than the job's, or as long. The guide has a value for each edge and then for each vertex.
/// `unit` is the length of an edge that holds no corridor.
pub fn herd(job: WindowJob<'_>, unit: u64, windows: &mut Windows, random: &mut Rng) -> Result<Path, Stop> {
    let WindowJob { network, guide, steps, budget, .. } = job;
    let (end, length) = (budget.spent().saturating_add(steps), network.length(job.path));
    budget.spend(10 * network.edges.len())?;
    let is_used = network.marks(job.path);
    let is_disputed = |edge: usize| (guide[edge] - f32::from(is_used[edge])).abs() > DISAGREEMENT;
    let (gaps, mut path) = (gaps(job, &is_used, unit), job.path.to_vec());
    while gaps.len() > 1 && budget.spent() < end {
        let [source, target] = [(); 2].map(|()| gaps[random.usize(..gaps.len())]);
        let mut search = Dijkstra::new(network.vertices());
        search.offer(target, 0);
        while let Some((vertex, distance)) = search.next_node(budget, STEPS_PER_POP)? {
            for (edge, next) in network.arcs(vertex).filter(|&(_, next)| next != SINK) {
                search.offer(next, distance + if is_disputed(edge) { 1 } else { DETOUR });
            }
        }
        let distance = |vertex: usize| search.distances()[vertex];
        // A route that covers the ground far from the target leaves its gaps near it.
        let favour = |edge: &NetworkEdge| {
            let ends = edge.ends.map(|end| distance(if end == SINK { edge.other(end) } else { end }).min(FARTHEST));
            PULL * (edge.length as f32 / unit as f32) * (ends[0] + ends[1]) as f32
        };
        let pull = Vec::from_iter(network.edges.iter().map(favour));
        let total = |path: &Path| path.iter().map(|&edge| f64::from(pull[edge])).sum::<f64>();
        let nearer = |&vertex: &usize| {
            let next = network.arcs(vertex).map(|(_, next)| next).min_by_key(|&next| distance(next));
            next.filter(|&next| distance(next) < distance(vertex))
        };
        let mut failures = 0;
        for centre in std::iter::successors(Some(source), nearer).step_by(STRIDE).chain([target]) {
            let job = WindowJob { path: &path, guide: &pull, steps: WINDOW_STEPS.min(steps), ..job };
            let Some(moved) = windows.lengthen_around(centre, job, random)? else { continue };
            if network.length(&moved) > length {
                return Ok(moved);
            } else if network.length(&moved) == length && total(&moved) > total(&path) {
                (path, failures) = (moved, 0);
            } else {
                failures += 1;
            }
            if failures == MOST_FAILURES {
                break;
            }
        }
    }
    Ok(path)
}

/// The vertices that the guide visits and the route does not, and an end of each such corridor.
fn gaps(WindowJob { network, guide, .. }: WindowJob<'_>, is_used: &[bool], unit: u64) -> Vec<usize> {
    let edges = network.edges.len();
    let is_missed = |&vertex: &usize| guide[edges + vertex] > DISAGREEMENT && !network.at(vertex).any(|it| is_used[it]);
    let is_skipped = |&edge: &usize| guide[edge] > DISAGREEMENT && !is_used[edge] && network.edges[edge].length > unit;
    let ends = (0..edges).filter(is_skipped).map(|edge| network.edges[edge].ends).map(|[one, other]| one.max(other));
    (0..network.vertices()).filter(is_missed).chain(ends).filter(|&vertex| vertex != SINK).collect()
}
