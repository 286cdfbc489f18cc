//! The methods that a small maze never needs, each against the decomposition on random networks.

use fastrand::Rng;

use super::Portfolio;
use super::extremes::Objective;
use crate::budget::Budget;
use crate::solve::special::network::decomposition::tally::Lengths;
use crate::solve::special::network::decomposition::{self, JoinPlan, Tables};
use crate::solve::special::network::improve::{detours, insertion};
use crate::solve::special::network::{Goal, Network, NetworkEdge, TourBound};

const CASES: u64 = 150;
/// This settles every question that can be settled on so small a network.
const ALLOWANCE: u64 = 50_000_000;

/// A network with parallel edges, forced edges and required vertices, and the lengths of its routes.
fn case(seed: u64) -> (Network, Vec<u64>) {
    let (random, budget) = (&mut Rng::with_seed(seed), &Budget::unlimited());
    let (vertices, longest_edge) = (random.usize(6..18), [1, 3, 20][seed as usize % 3]);
    let edge = |_| {
        let ends = [random.usize(..vertices), random.usize(..vertices)];
        NetworkEdge { ends, length: random.u64(1..=longest_edge), forced: ends[0] != ends[1] && random.u8(..40) == 0 }
    };
    let edges = (0..2 * vertices).map(edge).collect();
    let network = Network::new((0..vertices).map(|_| random.u8(..6) == 0).collect(), edges);
    let plan = JoinPlan::new(&network, budget).unwrap();
    let tables = Tables::<Lengths<1>>::fill(&network, &plan, (), budget).unwrap();
    let lengths = tables.total().into_iter().flat_map(Lengths::iter).collect();
    drop(tables);
    (network, lengths)
}

/// The length of these edges, which must be a route.
fn length_of(network: &Network, edges: &[usize]) -> u64 {
    let path = network.in_order(edges);
    let mut vertices: Vec<usize> = network.along(&path).collect();
    let met: usize = path.iter().zip(&vertices[1..]).map(|(&edge, &to)| network.demands_met(edge, to)).sum();
    vertices.sort_unstable();
    vertices.dedup();
    assert_eq!((met, vertices.len()), (network.demands(), path.len() + 1));
    network.length(&path)
}

/// Shows `check` each case that reduction leaves open, with a portfolio that may not decompose the whole of it.
fn each_undecomposed(mut check: impl FnMut(&Network, &[u64], &mut Portfolio<'_>)) {
    for (network, lengths) in (0..CASES).map(case) {
        match Portfolio::new(&network, &Budget::unlimited()).unwrap() {
            Some(it) => check(&network, &lengths, &mut Portfolio { is_too_big_to_plan: true, may_narrow: false, ..it }),
            None => assert_eq!(lengths, [0; 0]),
        }
    }
}

fn best_of(goal: Goal, lengths: &[u64]) -> Option<u64> {
    if goal == Goal::Longest { lengths.last().copied() } else { lengths.first().copied() }
}

#[test]
fn branch_and_cut_alone_finds_both_extremes_and_never_rules_out_a_length() {
    for goal in [Goal::Longest, Goal::Shortest] {
        each_undecomposed(|network, lengths, portfolio| {
            while !portfolio.climb(Objective::best(goal), 0).unwrap() {
                portfolio.branch(Objective::best(goal)).unwrap();
                assert!(lengths.iter().all(|&length| portfolio.may_have(length)));
            }
            assert_eq!(portfolio.best_so_far(goal).map(|edges| length_of(network, &edges)), best_of(goal, lengths));
        });
    }
}

#[test]
fn methods_that_take_turns_find_both_extremes_and_refuse_what_lies_beyond() {
    each_undecomposed(|network, lengths, portfolio| {
        for beyond in lengths.first().map(|least| least - 1).into_iter().chain(lengths.last().map(|most| most + 1)) {
            assert_eq!(portfolio.exact(beyond, &|_| true, ALLOWANCE), Ok(Some(None)));
        }
        for goal in [Goal::Longest, Goal::Shortest] {
            let best = portfolio.best(goal, None, ALLOWANCE).unwrap().unwrap();
            assert_eq!(best.map(|edges| length_of(network, &edges)), best_of(goal, lengths));
        }
    });
}

#[test]
fn whatever_is_settled_without_decomposing_is_true() {
    const SHORT_ALLOWANCE: u64 = 40_000;
    let (mut settled, random) = (0, &mut Rng::with_seed(1));
    each_undecomposed(|network, lengths, portfolio| {
        portfolio.may_narrow = random.bool();
        let mut confirm = |is_true: Option<bool>| {
            assert_ne!(is_true, Some(false), "in {network:?}");
            settled += usize::from(is_true.is_some());
        };
        for _ in 0..4 {
            let length = random.u64(..lengths.last().unwrap_or(&0) + 3);
            let (below, above) = (lengths.iter().rfind(|&&it| it <= length), lengths.iter().find(|&&it| it >= length));
            for (goal, wanted) in [(Goal::Longest, below), (Goal::Shortest, above)] {
                confirm(portfolio.best_up_to(goal, length, SHORT_ALLOWANCE).unwrap().map(|it| it.as_ref() == wanted));
            }
            let found = portfolio.exact(length, &|_| true, SHORT_ALLOWANCE).unwrap();
            let wanted = lengths.contains(&length).then_some(length);
            confirm(found.map(|found| found.map(|edges| length_of(network, &edges)) == wanted));
        }
        if let Some(Some(first)) = portfolio.any(SHORT_ALLOWANCE).unwrap() {
            let is_other = |edges: &[usize]| network.marks(edges) != network.marks(&first);
            let rival = portfolio.rival(&is_other, SHORT_ALLOWANCE).unwrap();
            confirm(rival.map(|rival| rival.map_or(lengths.len() == 1, |edges| is_other(&edges))));
        }
        confirm(portfolio.lengths(SHORT_ALLOWANCE).unwrap().map(|found| found == lengths));
    });
    assert!(settled > 600, "{settled}");
}

#[test]
fn a_tour_of_any_stops_bounds_every_route_through_each_edge() {
    let (budget, mut raised) = (&Budget::unlimited(), 0);
    for (network, lengths) in (0..CASES).map(case).filter(|(_, lengths)| !lengths.is_empty()) {
        let stops = 0..=TourBound::affordable_stops(&network, u64::MAX);
        let bounds = Vec::from_iter(stops.map(|stops| TourBound::new(&network, stops, budget).unwrap()));
        assert!(bounds.iter().all(|bound| bound.least() <= lengths[0]));
        raised += usize::from(bounds[bounds.len() - 1].least() > bounds[0].least());
        for edge in (0..network.edges.len()).filter(|&edge| !network.edges[edge].is_loop()).step_by(3) {
            let mut forced = network.clone();
            forced.edges[edge].forced = true;
            let shortest =
                decomposition::best(Goal::Shortest, &forced, &JoinPlan::new(&forced, budget).unwrap(), budget).unwrap();
            let least = shortest.map_or(u64::MAX, |edges| length_of(&forced, &edges));
            assert!(bounds.iter().all(|bound| bound.through[edge] <= least));
        }
    }
    assert!(raised > 20);
}

#[test]
fn deepening_finds_the_shortest_route() {
    let mut settled = 0;
    each_undecomposed(|network, lengths, portfolio| {
        portfolio.may_narrow = true;
        portfolio.deepen(ALLOWANCE).unwrap();
        assert!(lengths.iter().all(|&length| portfolio.may_have(length)));
        if portfolio.near.is_some() && portfolio.climb(Objective::best(Goal::Shortest), 0).unwrap() {
            let best = portfolio.best_so_far(Goal::Shortest);
            assert_eq!(best.map(|edges| length_of(network, &edges)), best_of(Goal::Shortest, lengths));
            settled += 1;
        }
    });
    assert!(settled > 20, "{settled}");
}

#[test]
fn windows_alone_reach_every_length() {
    each_undecomposed(|network, lengths, portfolio| {
        let reduced = portfolio.reduced.clone();
        portfolio.any(ALLOWANCE).unwrap();
        for &length in lengths.iter().step_by(5) {
            let start = portfolio.known().next().unwrap().clone();
            let path = portfolio.steer(start, length, |path| reduced.network.length(path) == length, ALLOWANCE);
            assert_eq!(length_of(network, &reduced.expand(&path.unwrap())), length);
        }
    });
}

#[test]
fn insertion_and_detours_make_only_routes_and_usually_find_one() {
    let (budget, random) = (&Budget::unlimited(), &mut Rng::with_seed(1));
    let (mut solvable, mut solved, mut lengthened) = (0, 0, 0);
    for (network, lengths) in (0..4 * CASES).map(case) {
        solvable += usize::from(!lengths.is_empty());
        let Some(path) = (0..5).find_map(|_| insertion::build(&network, &[], random, budget).unwrap()) else {
            continue;
        };
        let length = length_of(&network, &path);
        let grown = length_of(&network, &detours::grow(&network, &path, length + 9, budget).unwrap());
        assert!((length..=length + 9).contains(&grown));
        (solved, lengthened) = (solved + 1, lengthened + usize::from(grown > length));
    }
    assert!(10 * solved > 9 * solvable && 3 * lengthened > solved, "{solvable}, {solved}, {lengthened}");
}
