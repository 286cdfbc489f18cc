//! Places a graph's nodes so that distances on the page follow distances along edges.

use super::shapes::length;
use crate::graph::{UNREACHED, Unmetered, fewest_moves};

/// Past this, laying out is slow and the picture unreadable either way, so nodes go on a circle.
const MOST_NODES: usize = 400;

/// In units of one edge, by stochastic descent on the stress of each pair. The best of a few seeded tries.
pub fn layout(neighbours: &[Vec<u16>]) -> Vec<[f64; 2]> {
    let nodes = neighbours.len();
    if nodes > MOST_NODES {
        let radius = nodes as f64 / 8.0;
        let angles = (0..nodes).map(|node| std::f64::consts::TAU * node as f64 / nodes as f64);
        return angles.map(|angle| [radius * angle.cos(), radius * angle.sin()]).collect();
    }
    let distances: Vec<_> = (0..nodes).map(|node| distances(neighbours, node)).collect();
    let apart = distances.iter().flatten().flatten().fold(1.0, |most: f64, &distance| most.max(distance)) / 2.0 + 1.0;
    let mut pairs: Vec<_> = (0..nodes)
        .flat_map(|a| (0..a).map(move |b| (a, b)))
        .map(|(a, b)| (a, b, distances[a][b].unwrap_or(apart)))
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    let attempt = |_| {
        let mut points: Vec<[f64; 2]> = (0..nodes).map(|_| [random.f64(), random.f64()]).collect();
        for round in 0..60 {
            let rate = 4.0 * apart * apart * (0.01 / (apart * apart)).powf(f64::from(round) / 59.0);
            random.shuffle(&mut pairs);
            for &(a, b, wanted) in &pairs {
                let gap = length(points[a], points[b]).max(1e-6);
                let pull = (rate / (wanted * wanted)).min(1.0) * (gap - wanted) / (2.0 * gap);
                let shift = [0, 1].map(|axis| pull * (points[a][axis] - points[b][axis]));
                points[a] = [0, 1].map(|axis| points[a][axis] - shift[axis]);
                points[b] = [0, 1].map(|axis| points[b][axis] + shift[axis]);
            }
        }
        let stress: f64 =
            pairs.iter().map(|&(a, b, wanted)| (wanted / length(points[a], points[b]).max(1e-6) - 1.0).powi(2)).sum();
        (stress, points)
    };
    let best = (0..if nodes < 60 { 8 } else { 1 }).map(attempt).min_by(|a, b| a.0.total_cmp(&b.0));
    lay_flat(best.map(|(_, points)| points).unwrap_or_default())
}

fn distances(neighbours: &[Vec<u16>], from: usize) -> Vec<Option<f64>> {
    let near = |node: usize| neighbours[node].iter().map(|&next| usize::from(next));
    let Ok(moves) = fewest_moves(neighbours.len(), [from], Unmetered, |_| 0, near);
    moves.into_iter().map(|moves| (moves != UNREACHED).then_some(moves.into())).collect()
}

/// Turns the picture so that it is longest from left to right.
fn lay_flat(points: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    let mean = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64);
    let spread =
        |a: usize, b: usize| points.iter().map(|point| (point[a] - mean[a]) * (point[b] - mean[b])).sum::<f64>();
    let (sine, cosine) = ((2.0 * spread(0, 1)).atan2(spread(0, 0) - spread(1, 1)) / 2.0).sin_cos();
    points.iter().map(|[x, y]| [x * cosine + y * sine, y * cosine - x * sine]).collect()
}
