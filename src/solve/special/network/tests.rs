//! Each method alone against brute force, on random weighted graphs that are mostly not bipartite.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use fastrand::Rng;
use num_bigint::BigUint;

use super::decomposition::tally::{Count, Counts, Heaviest, Lengths, Margins};
use super::decomposition::{self, JoinPlan, Tables};
use super::planned_network::PlannedNetwork;
use super::{BranchAndCut, Goal, Levels, Network, NetworkEdge, SINK, START};
use crate::budget::{Budget, Stop};

const CASES: u64 = 400;
const BILLION: u64 = 1_000_000_000;

/// A network, with the sorted edges of its every route by length.
struct NetworkCase {
    network: Network,
    routes: BTreeMap<u64, BTreeSet<Vec<usize>>>,
}

impl NetworkCase {
    /// Parallel edges, loops, forced edges, required vertices and separate parts all occur.
    fn random(seed: u64, mut length: impl FnMut(&mut Rng, [usize; 2]) -> u64) -> Self {
        let random = &mut Rng::with_seed(seed);
        let vertices = random.usize(2..=10);
        let edge = |_| {
            let ends = [random.usize(..vertices), random.usize(..vertices)];
            NetworkEdge { ends, length: length(random, ends), forced: ends[0] != ends[1] && random.u8(..40) == 0 }
        };
        let edges = (0..vertices * (3 + seed as usize % 4) / 2).map(edge).collect();
        let required = (0..vertices).map(|_| random.u8(..12) == 0).collect();
        let mut case = Self { network: Network::new(required, edges), routes: BTreeMap::new() };
        case.enumerate(START, &mut vec![START], &mut Vec::new());
        case
    }

    /// Reads only the list of edges, so that it shares no code with what it checks.
    fn enumerate(&mut self, at: usize, visited: &mut Vec<usize>, used: &mut Vec<usize>) {
        let Network { edges, required, .. } = &self.network;
        if at == SINK {
            if (0..edges.len()).all(|edge| !edges[edge].forced || used.contains(&edge))
                && (0..required.len()).all(|vertex| !required[vertex] || visited.contains(&vertex))
            {
                let length = used.iter().map(|&edge| edges[edge].length).sum();
                self.routes.entry(length).or_default().insert(sorted(used.clone()));
            }
            return;
        }
        for number in 0..edges.len() {
            let [a, b] = self.network.edges[number].ends;
            let next = if a == at { b } else { a };
            if (a == at || b == at) && !visited.contains(&next) {
                visited.push(next);
                used.push(number);
                self.enumerate(next, visited, used);
                visited.pop();
                used.pop();
            }
        }
    }

    fn longest(&self) -> Option<u64> {
        self.routes.keys().last().copied()
    }

    fn total(&self) -> BigUint {
        self.routes.values().map(BTreeSet::len).sum::<usize>().into()
    }

    /// The length of these edges, which must be a route.
    fn length_of(&self, edges: Vec<usize>) -> u64 {
        let length = self.network.length(&edges);
        assert!(self.routes.get(&length).is_some_and(|routes| routes.contains(&sorted(edges))));
        length
    }

    fn check_every_length<const STRIDE: usize>(&self) {
        let (network, budget) = (&self.network, &Budget::unlimited());
        let mut plan = JoinPlan::new(network, budget).unwrap();
        plan.refine(5_000, &mut Rng::with_seed(1), budget).unwrap();
        let tables = Tables::<Lengths<STRIDE>>::fill(network, &plan, (), budget).unwrap();
        let lengths = tables.total().into_iter().flat_map(Lengths::iter);
        assert_eq!(lengths.collect::<Vec<_>>(), self.routes.keys().copied().collect::<Vec<_>>());
        for (&length, routes) in &self.routes {
            let first = sorted(tables.route(length).unwrap());
            let second = tables.second_route(length).unwrap().map(sorted);
            assert!(routes.contains(&first));
            assert_eq!(second.is_some(), routes.len() > 1);
            assert!(second.is_none_or(|second| second != first && routes.contains(&second)));
            assert_eq!(self.count::<STRIDE>(&plan, length), Ok(routes.len().into()));
        }
    }

    /// Counts the routes of a length that occurs, with the narrowest margins that hold it.
    fn count<const STRIDE: usize>(&self, plan: &JoinPlan, length: u64) -> Result<BigUint, Stop> {
        let (least, most) = (self.routes.keys().next().unwrap(), self.longest().unwrap());
        let margins = Margins { above_least: length - least, below_most: most - length };
        let budget = Budget::unlimited();
        let tables = Tables::<Counts<STRIDE>>::fill(&self.network, plan, margins, &budget)?;
        Ok(tables.total().unwrap().iter().find(|&(found, _)| found == length).unwrap().1.to_big())
    }
}

fn sorted(mut edges: Vec<usize>) -> Vec<usize> {
    edges.sort_unstable();
    edges
}

/// Cases of every scale, each with its unit. Lengths just under a billion differ by less than an `f32` can tell.
fn cases_of_every_scale() -> impl Iterator<Item = (NetworkCase, u64)> {
    let ranges = [1..=1, 1..=9, 1..=BILLION, BILLION - 20..=BILLION];
    (0..CASES).flat_map(move |seed| {
        ranges.clone().map(|range| (NetworkCase::random(seed, |random, _| random.u64(range.clone())), range.end() / 2))
    })
}

#[test]
fn every_length_is_found_and_counted_on_any_graph() {
    let mut with_both_parities = 0;
    for seed in 0..CASES {
        let most = [1, 6, 150][seed as usize % 3];
        let case = NetworkCase::random(seed, |random, _| random.u64(1..=most));
        case.check_every_length::<1>();
        with_both_parities += u64::from([0, 1].iter().all(|&odd| case.routes.keys().any(|length| length % 2 == odd)));
    }
    assert!(with_both_parities > CASES / 3);
}

#[test]
fn a_wider_stride_gives_the_same_where_the_network_has_it() {
    for seed in 0..CASES / 4 {
        let bipartite =
            |random: &mut Rng, [a, b]: [usize; 2]| 2 * random.u64(1..5) - (a / 2 + b / 2 + a + b) as u64 % 2;
        NetworkCase::random(seed, bipartite).check_every_length::<2>();
        NetworkCase::random(seed, |random, ends| 3 * bipartite(random, ends)).check_every_length::<6>();
        NetworkCase::random(seed, |random, _| 3 * random.u64(1..5)).check_every_length::<3>();
    }
}

#[test]
fn a_stride_that_is_accepted_holds_between_all_routes() {
    for seed in 0..CASES {
        let case = NetworkCase::random(seed, |random, _| random.u64(1..=2) * (1 + seed % 3));
        for stride in (1..=6).filter(|&stride| case.network.has_stride(stride)) {
            assert!(case.routes.keys().all(|length| length % stride == case.longest().unwrap() % stride));
        }
    }
}

fn network_of(vertices: usize, edges: impl IntoIterator<Item = ([usize; 2], u64)>) -> Network {
    let edges = edges.into_iter().map(|(ends, length)| NetworkEdge { ends, length, forced: false });
    Network::new(vec![false; vertices], edges.collect())
}

#[test]
#[should_panic(expected = "lack the tally's stride")]
fn a_triangle_is_refused_a_stride_of_two() {
    let (network, budget) = (network_of(3, [([START, SINK], 1), ([START, 2], 1), ([2, SINK], 1)]), Budget::unlimited());
    let _ = Tables::<Lengths<2>>::fill(&network, &JoinPlan::new(&network, &budget).unwrap(), (), &budget);
}

#[test]
fn the_longest_and_the_total_are_exact_at_every_scale() {
    let budget = &Budget::unlimited();
    for (case, _) in cases_of_every_scale() {
        let Some(reduced) = case.network.reduce(case.network.choices(), budget).unwrap().map(Rc::new) else { continue };
        let mut planned = PlannedNetwork::new(reduced.clone(), budget).unwrap();
        let longest = planned.decompose((), |tables: &Tables<'_, Heaviest>| tables.best_route());
        assert_eq!(longest.unwrap().unwrap().map(|edges| case.length_of(reduced.expand(&edges))), case.longest());
        let total = planned.decompose((), |tables| Ok(tables.total().map(Count::to_big).unwrap_or_default()));
        assert_eq!(total, Ok(Some(case.total())));
    }
}

#[test]
fn reduction_loses_no_route() {
    let budget = &Budget::unlimited();
    for (case, _) in cases_of_every_scale() {
        let Some(reduced) = case.network.reduce(case.network.choices(), budget).unwrap() else {
            assert!(case.routes.is_empty());
            continue;
        };
        let plan = JoinPlan::new(&reduced.network, budget).unwrap();
        let longest = decomposition::best(Goal::Longest, &reduced.network, &plan, budget).unwrap();
        assert_eq!(longest.map(|edges| case.length_of(reduced.expand(&edges))), case.longest());
        let tables = Tables::<Count>::fill(&reduced.network, &plan, (), budget).unwrap();
        assert_eq!(tables.total().map(Count::to_big).unwrap_or_default(), case.total());
    }
}

/// Gives branch and cut some rounds, checking its bound after each. Returns whether it proved the longest.
fn branch_and_cut(case: &NetworkCase, unit: u64, least_time: u64, rounds: usize) -> bool {
    let (network, budget, random) = (&case.network, &Budget::unlimited(), &mut Rng::with_seed(1));
    let (mut search, mut best) = (BranchAndCut::new(Goal::Longest, network, unit, budget).unwrap(), 0);
    (0..rounds).any(|_| {
        if search.tighten(network, least_time.max(best + 1), budget).unwrap() {
            let found = search.split(network, 0, random, budget).unwrap();
            best = best.max(found.map_or(0, |edges| case.length_of(edges)));
        }
        assert!(search.bound().max(best) >= case.longest().unwrap_or(0));
        search.bound() <= best
    })
}

#[test]
fn branch_and_cut_never_bounds_below_the_longest_and_reaches_it() {
    for (case, unit) in cases_of_every_scale() {
        // Aiming at the longest from the first leaves no slack to hide a bound that is slightly too low.
        let longest = case.longest().unwrap_or(0);
        assert!(branch_and_cut(&case, unit, 1, 10_000));
        assert!(branch_and_cut(&case, unit, longest, 10_000));
        // With the wrong unit it need not finish, but its bounds must still be true.
        branch_and_cut(&case, 1, longest, 20);
    }
}

#[test]
fn tallies_by_length_decline_lengths_that_lie_too_far_apart() {
    let (network, budget) = (network_of(2, [([START, SINK], 1), ([START, SINK], BILLION)]), &Budget::unlimited());
    let plan = JoinPlan::new(&network, budget).unwrap();
    assert_eq!(Tables::<Lengths<1>>::fill(&network, &plan, (), budget).err(), Some(Stop::Memory));
    let margins = Margins { above_least: u64::MAX, below_most: u64::MAX };
    assert_eq!(Tables::<Counts<1>>::fill(&network, &plan, margins, budget).err(), Some(Stop::Memory));
}

#[test]
fn the_shortest_and_longest_routes_are_counted_at_every_scale() {
    for (case, _) in cases_of_every_scale() {
        let plan = JoinPlan::new(&case.network, &Budget::unlimited()).unwrap();
        for (&length, routes) in case.routes.first_key_value().into_iter().chain(case.routes.last_key_value()) {
            assert_eq!(case.count::<1>(&plan, length), Ok(routes.len().into()));
        }
    }
}

#[test]
fn a_cluster_may_have_25_legs_and_no_more() {
    let budget = &Budget::unlimited();
    for (legs, expected) in [(25, Ok(BigUint::from(25u8))), (26, Err(Stop::Memory))] {
        let network = network_of(3, (1..=legs).map(|length| ([START, 2], length)).chain([([2, SINK], 1)]));
        let plan = JoinPlan::new(&network, budget).unwrap();
        let tables = Tables::<Count>::fill(&network, &plan, (), budget);
        assert_eq!(tables.map(|tables| tables.total().unwrap().to_big()), expected);
    }
}

#[test]
fn levels_count_every_length_up_to_any_slack() {
    for seed in 0..2 * CASES {
        let scale = [1, 1, 3, BILLION][seed as usize % 4];
        let case = NetworkCase::random(seed, |random, _| scale * random.u64(1..=1 + seed % 3));
        for longest in (0..14).map(|length| length * scale) {
            let budget = Budget::unlimited();
            let mut levels = Levels::new(&case.network, longest, &budget).unwrap();
            // Short turns show that it can be stopped anywhere.
            let counts =
                std::iter::repeat_with(|| budget.within(300, || levels.count().cloned()).unwrap()).flatten().next();
            let wanted = case.routes.range(..=longest).map(|(&length, routes)| (length, routes.len().into()));
            assert_eq!(counts, Some(wanted.collect()), "{:?} to {longest}", case.network);
        }
    }
}
