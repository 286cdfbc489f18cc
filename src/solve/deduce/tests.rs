//! The method alone, against the oracle on small mixtures and against `Search` on larger puzzles that have a route.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use num_bigint::BigUint;

use super::explorer::EdgeSearch;
use super::layout::Traversal;
use super::learning::ClauseSearch;
use super::lookahead::Lookahead;
use super::partial::Partial;
use super::problem::{Dart, Problem};
use super::rotations::Ties;
use super::{Deduction, obstruction, planted, rotations};
use crate::budget::{Budget, Stop};
use crate::model::{Cell, Edge, End, Graph, Grid, Ground, Moves, Numbers, Route, Rules, Start};
use crate::solve::method::Method;
use crate::solve::mixtures::{self, Oracle};
use crate::solve::search::Search;

/// Steps for `Search`, or for a full listing, on one planted puzzle. Those that need more are skipped.
const ALLOWANCE: u64 = 1_000_000;

fn planted(seed: u64) -> Rules {
    let random = &mut Rng::with_seed(seed).fork();
    match random.u8(..3) {
        0 => planted::on_graph(random.u32(6..11), random),
        _ => planted::on_grid(random.usize(3..6), random.usize(4..7), random.u8(10..40), random).0,
    }
}

fn problem<'a>(rules: &'a Rules, budget: &'a Budget) -> Problem<'a> {
    Problem::of(&Traversal::of(rules, budget).unwrap().unwrap(), budget).unwrap().unwrap()
}

fn listing(mut explorer: EdgeSearch, problem: &Problem<'_>, budget: &Budget) -> Option<Vec<Route>> {
    routes_of(|| explorer.next_cycle(problem, budget), problem, budget)
}

fn learnt_listing(problem: &Problem<'_>, budget: &Budget) -> Option<Vec<Route>> {
    let mut partial = Partial::new(problem, budget).unwrap();
    partial.enqueue_all();
    if Lookahead::new(problem.vertices()).deduce(&mut partial).is_err() {
        return Some(Vec::new());
    }
    let mut learner = ClauseSearch::new(&partial, budget).unwrap();
    routes_of(|| learner.next_cycle(problem), problem, budget)
}

/// Every route that a search gives, asked for on short allowances so that it is often stopped and goes on again.
fn routes_of(
    mut next_cycle: impl FnMut() -> Result<Option<Vec<Dart>>, Stop>,
    problem: &Problem<'_>,
    budget: &Budget,
) -> Option<Vec<Route>> {
    let (mut routes, mut turn, began) = (Vec::new(), 50, budget.spent());
    while budget.spent() - began < 4 * ALLOWANCE {
        match budget.within(turn, &mut next_cycle).unwrap() {
            None => turn += turn / 2,
            Some(None) => return Some(routes),
            Some(Some(cycle)) => {
                routes.push(problem.route(&cycle));
                assert_eq!(problem.seconds(&cycle), routes[routes.len() - 1].seconds());
            }
        }
    }
    None
}

fn by_time(routes: &[Route]) -> BTreeMap<u64, BigUint> {
    let mut counts = BTreeMap::<u64, BigUint>::new();
    routes.iter().for_each(|route| *counts.entry(route.seconds()).or_default() += 1u8);
    counts
}

fn open_board(height: usize, width: usize, moves: Moves, start: Start, end: End) -> Rules {
    let grid = Grid::new(width, vec![Cell::Floor; height * width], Vec::new());
    let mut rules = Rules { moves, ..Rules::new(Ground::Grid(grid), start, end) };
    rules.visit.all = true;
    rules
}

#[test]
fn it_agrees_with_the_oracle_on_any_mixture() {
    let checked = (0..4000).filter(|&seed| {
        let (mut rules, budget) = (mixtures::rules(seed), Budget::unlimited());
        rules.visit.all = true;
        let is_small = rules.places() <= 12 || rules.moves.offsets().len() <= 4;
        is_small && Deduction::of(&rules, &budget).unwrap().is_some_and(|mut it| mixtures::check(&rules, &mut it))
    });
    assert!(checked.count() > 1000);
}

#[test]
fn it_agrees_with_the_oracle_on_weighted_graphs() {
    let checked = (0..60).filter(|&seed| {
        let (rules, budget) = (planted::on_graph(8, &mut Rng::with_seed(seed).fork()), Budget::unlimited());
        mixtures::check(&rules, &mut Deduction::of(&rules, &budget).unwrap().unwrap())
    });
    assert!(checked.count() > 50);
}

#[test]
fn every_deduction_keeps_the_routes_that_search_finds() {
    let mut solvable = 0;
    for seed in 0..400 {
        let (rules, budget) = (planted(seed), Budget::unlimited());
        let Some(counts) = budget.within(ALLOWANCE, || Search::new(&rules, &budget).counts()).unwrap() else {
            continue;
        };
        assert!(counts.is_empty() || obstruction(&rules, &budget) == Ok(None), "{rules:?}");
        solvable += usize::from(!counts.is_empty());
        let problem = problem(&rules, &budget);
        let explorer = || EdgeSearch::new(&problem, &budget).unwrap();
        for explorer in [explorer(), explorer().always_probing()] {
            assert!(listing(explorer, &problem, &budget).is_none_or(|it| by_time(&it) == counts), "{rules:?}");
        }
        assert!(learnt_listing(&problem, &budget).is_none_or(|it| by_time(&it) == counts), "{rules:?}");
        if let Some(mut routes) = listing(explorer().with_restarts(), &problem, &budget) {
            let mut drawings = BTreeSet::new();
            routes.retain(|route| drawings.insert(rules.drawing_of(route)));
            assert_eq!(by_time(&routes), counts, "{rules:?}");
        }
    }
    assert!(solvable > 200, "{solvable}");
}

#[test]
fn learning_lists_the_oracles_routes() {
    let mut solvable = 0;
    for seed in 0..4000 {
        let (mut rules, budget) = (mixtures::rules(seed), Budget::unlimited());
        rules.visit.all = true;
        if (rules.places() <= 12 || rules.moves.offsets().len() <= 4)
            && let Some(layout) = Traversal::of(&rules, &budget).unwrap()
            && let Some(problem) = Problem::of(&layout, &budget).unwrap()
            && let Some(routes) = learnt_listing(&problem, &budget)
            && let Some(expected) = Oracle::new(&rules).routes_by_time()
        {
            assert_eq!(
                by_time(&routes),
                expected.into_iter().map(|(time, it)| (time, it.into())).collect(),
                "{rules:?}"
            );
            solvable += usize::from(!routes.is_empty());
        }
    }
    assert!(solvable > 100, "{solvable}");
}

#[test]
fn learning_lists_what_exploring_does_where_there_are_many_conflicts() {
    let mut compared = 0;
    for seed in 0..40 {
        let (rules, budget) = (planted::on_grid(7, 8, 20, &mut Rng::with_seed(seed).fork()).0, Budget::unlimited());
        let problem = problem(&rules, &budget);
        let drawings = |routes: Vec<Route>| {
            let mut drawings: Vec<_> = routes.iter().map(|route| rules.drawing_of(route)).collect();
            drawings.sort_unstable();
            drawings
        };
        if let Some(explored) = listing(EdgeSearch::new(&problem, &budget).unwrap(), &problem, &budget)
            && let Some(learnt) = learnt_listing(&problem, &budget)
        {
            assert_eq!(drawings(learnt), drawings(explored), "{rules:?}");
            compared += 1;
        }
    }
    assert!(compared > 20, "{compared}");
}

#[test]
fn a_planted_route_survives_where_labels_take_several_words() {
    let mut long = 0;
    for seed in 0..120 {
        let (rules, path) = planted::on_grid(12, 13, 65, &mut Rng::with_seed(seed).fork());
        let (Ok(route), budget) = (rules.follow(path), Budget::unlimited()) else { continue };
        let problem = problem(&rules, &budget);
        if problem.counter.as_ref().is_some_and(|counter| counter.last > 64)
            && let Some(routes) =
                listing(EdgeSearch::new(&problem, &budget).unwrap().always_probing(), &problem, &budget)
        {
            assert!(routes.iter().any(|it| rules.drawing_of(it) == rules.drawing_of(&route)), "{rules:?}");
            long += 1;
        }
    }
    assert!(long > 15, "{long}");
}

#[test]
fn rotations_give_only_routes_whatever_the_ends() {
    let found = (0..600).filter(|&seed| {
        let (rules, budget) = (planted(seed), Budget::unlimited());
        let problem = problem(&rules, &budget);
        let mut partial = Partial::new(&problem, &budget).unwrap();
        partial.enqueue_all();
        let applies =
            rotations::applies_to(&problem) && Lookahead::new(problem.vertices()).deduce(&mut partial).is_ok();
        let ties = if seed % 2 == 0 { Ties::Outward } else { Ties::AtRandom };
        let cycle = applies.then(|| rotations::attempt(&partial, ties, &mut Rng::with_seed(seed)).unwrap()).flatten();
        // Making the route replays it.
        cycle.inspect(|cycle| assert_eq!(problem.route(cycle).seconds(), problem.seconds(cycle))).is_some()
    });
    assert!(found.count() > 200);
}

#[test]
fn closed_tours_exist_as_schwenks_theorem_says() {
    for (height, width) in (2..=9).flat_map(|height| (height..=14).map(move |width| (height, width))) {
        let rules = open_board(height, width, Moves::knight(), Start::Anywhere, End::Start);
        let exists = height * width % 2 == 0 && ![2, 4].contains(&height) && !(height == 3 && width <= 8);
        let budget = Budget::unlimited();
        let tour = budget.within(ALLOWANCE, || Deduction::of(&rules, &budget)?.unwrap().any()).unwrap();
        assert_eq!(tour.map(|it| it.is_some()), Some(exists), "{height}x{width}");
    }
}

#[test]
fn large_boards_take_little_work_for_each_cell() {
    const STEPS_PER_CELL: u64 = 3000;
    let ends = [(Start::Anywhere, End::Start), (Start::At(4157), End::Anywhere), (Start::At(0), End::Doors(vec![99]))];
    for (moves, (start, end)) in [Moves::knight(), Moves::Sides].iter().flat_map(|it| ends.clone().map(|end| (it, end)))
    {
        let (rules, budget) = (open_board(100, 100, moves.clone(), start, end), Budget::unlimited());
        let tour = budget.within(STEPS_PER_CELL * 100 * 100, || Deduction::of(&rules, &budget)?.unwrap().any());
        assert!(matches!(tour, Ok(Some(Some(_)))), "{moves:?} from {start:?}");
    }
}

#[test]
fn long_narrow_boards_have_open_tours_where_the_colours_allow() {
    let random = &mut Rng::with_seed(0);
    for height in (3..=5).cycle().take(150) {
        let width = random.usize(60..=100);
        let (row, column) = (random.usize(..height), random.usize(..width));
        let rules = open_board(height, width, Moves::knight(), Start::At(row * width + column), End::Anywhere);
        // On four rows a tour must begin in an outer one.
        let exists = if height == 4 { row % 3 == 0 } else { width.is_multiple_of(2) || (row + column) % 2 == 0 };
        let budget = Budget::unlimited();
        let tour = budget.within(5 * ALLOWANCE, || Deduction::of(&rules, &budget)?.unwrap().any()).unwrap();
        assert_eq!(tour.map(|it| it.is_some()), Some(exists), "{height}x{width} from {row},{column}");
    }
}

#[test]
fn counts_are_the_published_ones() {
    // These are terms of OEIS A003763, A120443 and A165134, the last halved since a reverse is the same route.
    let cases = [
        (6, Moves::Sides, End::Start, 1072u32),
        (5, Moves::Sides, End::Anywhere, 4324),
        (5, Moves::knight(), End::Anywhere, 864),
    ];
    for (side, moves, end, count) in cases {
        let (rules, budget) = (open_board(side, side, moves, Start::Anywhere, end), Budget::unlimited());
        assert_eq!(Deduction::of(&rules, &budget).unwrap().unwrap().count(None), Ok(count.into()));
    }
}

#[test]
fn the_shortest_tour_of_a_convex_polygon_is_its_outline() {
    const CORNERS: u32 = 24;
    // The corners are named out of order, and a chord is longer the more corners it skips.
    let apart = |a: u32, b: u32| (7 * (a - b) % CORNERS).min(CORNERS - 7 * (a - b) % CORNERS);
    let edge = |from, to| Edge { from, to, seconds: apart(from, to) * (CORNERS - apart(from, to)), is_one_way: false };
    let edges = (0..CORNERS).flat_map(|from| (0..from).map(move |to| edge(from, to))).collect();
    let graph = Graph::new((0..CORNERS).map(|node| format!("n{node}")).collect(), edges);
    let (mut rules, budget) = (Rules::new(Ground::Graph(graph), Start::Anywhere, End::Start), Budget::unlimited());
    rules.visit.all = true;
    let tour = budget.within(20 * ALLOWANCE, || Deduction::of(&rules, &budget)?.unwrap().shortest()).unwrap();
    assert_eq!(tour.flatten().map(|it| it.seconds()), Some((CORNERS * (CORNERS - 1)).into()));
}

#[test]
fn a_first_number_alone_is_only_a_start() {
    let board = open_board(60, 60, Moves::knight(), Start::Anywhere, End::Anywhere);
    let rules = Rules { numbers: Some(Numbers::Steps), ..board.with_grid(|grid| grid.set(70, Cell::Number, 1)) };
    let budget = Budget::unlimited();
    let tour = budget.within(10 * ALLOWANCE, || Deduction::of(&rules, &budget)?.unwrap().any()).unwrap();
    assert_eq!(tour.flatten().map(|it| it.start()), Some(70));
}
