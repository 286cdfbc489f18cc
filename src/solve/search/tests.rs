use std::collections::BTreeMap;

use fastrand::Rng;
use num_bigint::BigUint;

use super::Search;
use super::backtracking::Backtracking;
use super::corridors::Corridors;
use crate::budget::{Budget, EXTRA, Stop};
use crate::model::{Cell, End, Moves, Numbers, Revisit, Route, Rules, Start, Turn, Walk};
use crate::solve::method::Method;
use crate::solve::mixtures::{self, drawn, joined, square};

/// Asks within an allowance, so that a search that has lost its edge fails rather than hangs.
fn ask<T>(rules: &Rules, question: impl FnOnce(&mut Search<'_>) -> Result<T, Stop>) -> T {
    let budget = Budget::unlimited();
    budget.within(8 * EXTRA, || question(&mut Search::new(rules, &budget))).unwrap().expect("it is decided")
}

fn time(route: Option<Route>) -> Option<u64> {
    route.as_ref().map(Route::seconds)
}

#[test]
fn the_search_agrees_with_the_oracle() {
    let finite = (7000..9500).map(mixtures::rules).filter(|rules| rules.revisit != Revisit::Anything);
    assert!(finite.filter(|it| mixtures::check(it, &mut Search::new(it, &Budget::unlimited()))).count() > 1200);
}

/// Every walk, with no pruning and no memory.
fn enumerate(rules: &Rules, walk: &mut Walk<'_>, counts: &mut BTreeMap<u64, BigUint>) {
    if walk.may_stop() {
        *counts.entry(walk.seconds()).or_default() += 1u8;
    }
    for step in Vec::from_iter(rules.steps(walk.state(), walk)) {
        let undo = walk.take(step);
        enumerate(rules, walk, counts);
        walk.undo(undo);
    }
}

#[test]
fn pruning_and_contraction_lose_no_route_of_larger_mazes() {
    let mut contracted = 0;
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let marks = random.choice(["######>v<^", "#####2345*", "##~~~~~*", "###aAbB~", "####*>"]).unwrap();
        let marks: Vec<char> = marks.chars().chain(['.'; 20]).collect();
        let mut rules = square(5, |row, column| match (seed % 4, row, column) {
            (0, 1, 3) | (0, 3, 1) => '@',
            _ => marks[random.usize(..marks.len())],
        });
        rules.numbers = Some(Numbers::Seconds);
        rules.turns = (seed % 7 == 0).then(|| vec![Turn::Straight, Turn::Right]);
        let (budget, mut walk, mut counts) = (Budget::unlimited(), Walk::new(&rules), BTreeMap::new());
        walk.take(rules.begin(0).unwrap());
        enumerate(&rules, &mut walk, &mut counts);
        contracted += usize::from(Corridors::of(&rules, &budget).unwrap().is_some() && !counts.is_empty());
        let mut search = Backtracking::new(&rules, &budget).unwrap();
        assert_eq!(search.counts(None).unwrap(), counts, "{rules:?}");
        assert_eq!(time(search.shortest(0).unwrap()), counts.keys().next().copied(), "{rules:?}");
        assert_eq!(time(search.longest().unwrap()), counts.keys().last().copied(), "{rules:?}");
        for (&wanted, count) in counts.iter().step_by(5) {
            assert_eq!(ask(&rules, |search| search.count(Some(wanted))), *count, "{rules:?}");
            let rival = ask(&rules, |search| search.find(wanted).and_then(|it| search.another(&it.unwrap(), true)));
            assert_eq!(time(rival), (*count > 1u8.into()).then_some(wanted), "{rules:?}");
        }
    }
    assert!(contracted > 5, "{contracted}");
}

#[test]
fn a_portal_that_only_a_revisit_gets_past_leaves_no_route() {
    assert_eq!(ask(&drawn(&["S@D", "###", ".@."]), |search| search.shortest()), None);
}

/// OEIS A007764.
#[test]
fn routes_across_open_floor_are_counted_without_being_listed() {
    assert_eq!(ask(&square(6, |_, _| '.'), |search| search.count(None)), 1_262_816u32.into());
}

#[test]
fn shortest_routes_among_arrows_are_counted_on_a_large_grid() {
    let rules = square(150, |row, _| if row % 2 == 1 && row < 149 { 'v' } else { '.' });
    // The 149 moves to the right are shared out among the 76 rows of floor.
    let binomial = (1..=75u32).fold(BigUint::from(1u8), |product, k| product * (149 + k) / k);
    assert_eq!(ask(&rules, |search| search.count(Some(298))), binomial);
}

#[test]
fn the_longest_way_through_one_way_streets_takes_the_slow_ones() {
    let mut rules = square(141, |row, column| match (row % 14, column % 14) {
        (0, 1) => '>',
        (1, 0) => 'v',
        (0, 7) if row == column - 7 => '9',
        (0, _) | (_, 0) => '.',
        _ => '#',
    });
    rules.numbers = Some(Numbers::Seconds);
    assert_eq!(time(ask(&rules, |search| search.longest())), Some(280 + 10 * 8));
}

#[test]
fn a_stopped_search_for_the_longest_tells_how_far_it_got() {
    let (rules, budget) =
        (square(20, |row, column| if (row * 7 + column * 3) % 11 == 5 { '#' } else { '.' }), Budget::unlimited());
    let mut search = Search::new(&rules, &budget);
    assert_eq!(budget.within(EXTRA / 4, || search.longest()), Ok(None));
    let (route, bounds) = search.progress().unwrap();
    assert!(route.seconds() == bounds.best && (200..bounds.most).contains(&bounds.best), "{bounds:?}");
}

#[test]
fn times_that_cannot_be_are_refused_at_once() {
    let rules = square(60, |_, _| '.').with_grid(|grid| grid.set(70, Cell::ArrowDown, 0));
    for wanted in [117, 501, 3600, 1 << 63, u64::MAX] {
        assert_eq!(ask(&rules, |search| search.find(wanted)), None);
    }
    assert_eq!(time(ask(&rules, |search| search.find(1000))), Some(1000));
}

#[test]
fn a_knight_tours_the_chessboard() {
    let mut rules = Rules { moves: Moves::knight(), end: End::Anywhere, ..square(8, |_, _| '.') };
    rules.visit.all = true;
    assert_eq!(time(ask(&rules, |search| search.any())), Some(63));
}

#[test]
fn the_shortest_closed_trail_goes_round_the_ring() {
    let ring = joined((0..500).map(|node| (node, (node + 1) % 500, false)));
    let rules = Rules { revisit: Revisit::Places, start: Start::At(7), end: End::Start, ..ring };
    assert_eq!(time(ask(&rules, |search| search.shortest())), Some(500));
}
