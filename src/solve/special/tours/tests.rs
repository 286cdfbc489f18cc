//! The sweep against a count that tries every order of the vertices.

use num_bigint::BigUint;

use super::{PathEnds, TourCounter, TourGraph};
use crate::budget::{Budget, Stop};

fn random_graph(seed: u64) -> TourGraph {
    let mut random = fastrand::Rng::with_seed(seed);
    let (vertices, density, is_bipartite) = (random.usize(3..10), random.u8(3..10), random.bool());
    let one_way_share = [0, 0, 1, 6][random.usize(..4)];
    let mut arcs = Vec::new();
    for (a, b) in (0..vertices).flat_map(|a| (0..a).map(move |b| (a, b))) {
        if random.u8(..10) < density && !(is_bipartite && a % 2 == b % 2) {
            let both = if random.bool() { [(a, b), (b, a)] } else { [(b, a), (a, b)] };
            arcs.extend(&both[..if random.u8(..10) < one_way_share { 1 } else { 2 }]);
        }
    }
    let mut ways = || {
        let (kind, only) = (random.u8(..3), random.usize(..vertices));
        Vec::from_iter((0..vertices).map(|vertex| [1, usize::from(vertex == only), random.usize(..3)][kind as usize]))
    };
    let (starts, finishes) = (ways(), ways());
    let ends = match random.u8(..4) {
        0 => None,
        1 => Some(PathEnds { finishes: starts.clone(), starts }),
        _ => Some(PathEnds { starts, finishes }),
    };
    TourGraph { vertices, arcs, ends, suggested_orders: vec![Vec::from_iter(0..vertices)] }
}

fn completions(graph: &TourGraph, at: usize, visited: u32) -> usize {
    if visited.count_ones() as usize == graph.vertices {
        return graph.ends.as_ref().map_or_else(|| graph.arcs.contains(&(at, 0)).into(), |ends| ends.finishes[at]);
    }
    let onward = graph.arcs.iter().filter(|&&(from, to)| from == at && visited >> to & 1 == 0);
    onward.map(|&(_, to)| completions(graph, to, visited | 1 << to)).sum()
}

fn brute_force(graph: &TourGraph) -> usize {
    let starts = graph.ends.as_ref().map_or(&[1][..], |ends| &ends.starts);
    starts.iter().enumerate().map(|(start, ways)| ways * completions(graph, start, 1 << start)).sum()
}

fn symmetric(vertices: usize, is_edge: impl Fn(usize, usize) -> bool) -> TourGraph {
    let pairs = (0..vertices).flat_map(|a| (0..vertices).map(move |b| (a, b)));
    let arcs = pairs.filter(|&(a, b)| a != b && is_edge(a, b)).collect();
    TourGraph { vertices, arcs, ends: None, suggested_orders: Vec::new() }
}

fn count(graph: &TourGraph) -> Result<BigUint, Stop> {
    TourCounter::new(graph, &Budget::unlimited())?.count()
}

#[test]
fn agrees_with_brute_force() {
    let with_tours = (0..3000).map(random_graph).filter(|graph| {
        let tours = brute_force(graph);
        assert_eq!(count(graph), Ok(tours.into()), "{graph:?}");
        tours > 0
    });
    assert!(with_tours.count() > 1000);
}

#[test]
fn a_count_that_is_stopped_goes_on_to_the_same_number() {
    for graph in (0..200).map(random_graph) {
        let budget = Budget::unlimited();
        let mut counter = TourCounter::new(&graph, &budget).unwrap();
        let tours = (1..).find_map(|turn| budget.within(50 * turn, || counter.count()).unwrap());
        assert_eq!(tours, count(&graph).ok(), "{graph:?}");
    }
}

/// A grid of three rows and 2n columns has 2^(n - 1) cycles, each with two directions.
#[test]
fn counts_outgrow_a_word() {
    let strip = symmetric(3 * 300, |a, b| (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3) == 1);
    assert_eq!(count(&strip), Ok(BigUint::from(1u8) << 150));
}

/// A wheel's cycle leaves out one edge of the rim. Its hub is swept first here, so the rim fills every slot.
#[test]
fn every_slot_can_be_used() {
    let rim = super::frontier::SLOTS - 1;
    let wheel = symmetric(rim + 1, |a, b| a.max(b) == rim || a.abs_diff(b) == 1 || a.abs_diff(b) == rim - 1);
    let budget = Budget::unlimited();
    let mut counter = TourCounter::new(&wheel, &budget).unwrap();
    counter.orders = vec![(0..=rim).rev().collect()];
    assert_eq!(counter.count(), Ok((2 * rim).into()));
}

#[test]
fn a_graph_that_is_too_wide_is_declined() {
    assert_eq!(count(&symmetric(30, |_, _| true)), Err(Stop::Memory));
}
