use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::Trails;
use crate::budget::{Budget, EXTRA};
use crate::model::{End, Revisit, Rules, Start};
use crate::solve::method::Method;
use crate::solve::mixtures::{self, joined};

fn one_stroke(edges: impl IntoIterator<Item = (u32, u32, bool)>) -> Rules {
    let mut rules = Rules { revisit: Revisit::Places, ..joined(edges) };
    rules.visit.edges = true;
    rules
}

/// The edges of a random trail, a few of them perhaps turned round, so that many of these drawings have a route.
fn scribble(seed: u64) -> Rules {
    let random = &mut Rng::with_seed(seed).fork();
    let (nodes, one_way) = (random.u32(3..8), random.choice([0, 3, 6, 10]).unwrap());
    let (mut at, mut edges, mut moves) = (0, Vec::new(), FxHashSet::default());
    for _ in 0..random.usize(3..14) {
        let (to, is_one_way) = (random.u32(..nodes), random.u8(..10) < one_way);
        let (a, b) = if random.u8(..12) == 0 { (to, at) } else { (at, to) };
        if a != b && !moves.contains(&(a, b)) && (is_one_way || !moves.contains(&(b, a))) {
            moves.extend([(a, b), (b, a)].into_iter().take(if is_one_way { 1 } else { 2 }));
            edges.push((a, b, is_one_way));
            at = to;
        }
    }
    random.shuffle(&mut edges);
    let ends = [End::Anywhere, End::Start, if at == 0 { End::Start } else { End::Doors(vec![at as usize]) }];
    let end = random.choice(ends).unwrap();
    let start = if end == End::Start || random.bool() { Start::At(0) } else { Start::Anywhere };
    Rules { start, end, ..one_stroke(edges) }
}

#[test]
fn trails_agree_with_the_oracle() {
    let checked = (0..1500).map(scribble).chain((0..4000).map(mixtures::rules)).filter(|rules| {
        Trails::of(rules, &Budget::unlimited()).is_some_and(|mut trails| mixtures::check(rules, &mut trails))
    });
    assert!(checked.count() > 1400);
}

#[test]
fn the_house_of_santa_claus_has_88_drawings() {
    let house = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3), (2, 4), (3, 4)];
    let (rules, budget) = (one_stroke(house.map(|(from, to)| (from, to, false))), Budget::unlimited());
    assert_eq!(Trails::of(&rules, &budget).unwrap().count(None), Ok(88u8.into()));
}

#[test]
fn a_large_torus_of_mixed_edges_is_drawn_twice() {
    const SIDE: u32 = 150;
    let random = &mut Rng::with_seed(1);
    let onward =
        |node: u32| [node - node % SIDE + (node + 1) % SIDE, (node + SIDE) % (SIDE * SIDE)].map(|to| (node, to));
    let edges = (0..SIDE * SIDE).flat_map(onward).map(|(from, to)| match random.u8(..3) {
        0 => (to, from, false),
        kind => (from, to, kind == 1),
    });
    let (rules, budget) = (one_stroke(edges), Budget::unlimited());
    let mut trails = Trails::of(&rules, &budget).unwrap();
    let route = trails.any().unwrap().unwrap();
    assert_eq!(route.seconds(), u64::from(2 * SIDE * SIDE));
    assert!(trails.another(&route, true).unwrap().is_some_and(|rival| rival != route));
    assert!(budget.spent() < 4 * EXTRA, "{}", budget.spent());
}
