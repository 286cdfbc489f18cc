use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use fastrand::Rng;
use num_bigint::BigUint;
use proptest::prelude::*;

use super::count::near_shortest;
use super::count::sweep::Sweep;
use super::flow_bound::flow_bound;
use super::grid_network::GridNetwork;
use super::improve::{absorb, alternatives, detours, leap};
use super::length_residues::LengthResidues;
use super::search::backtracking;
use super::search::bitboard::Bitboard;
use super::terrain::{self, CellPath, TIME_STRIDE, Terrain, Tile, time_of};
use super::{Engine, PlainGrid};
use crate::budget::{Budget, Cancel, MemoryPool};
use crate::model::{Direction, Grid, Moves, Pos, Rules};
use crate::solve::brute::{self, seeded};
use crate::solve::special::network::decomposition::tally::{Count, Counts, Lengths, Margins};
use crate::solve::special::network::decomposition::{self, JoinPlan, Tables};
use crate::solve::special::network::{BranchAndCut, Goal, Levels};
use crate::solve::{Reason, Solver};

/// One parity of a maze, with the true number of routes at each time.
struct ParityCase {
    grid: Grid,
    terrain: Terrain,
    parity: usize,
    counts: BTreeMap<u64, u64>,
}

impl ParityCase {
    fn all(rows: &[String]) -> Vec<ParityCase> {
        let grid = Grid::from_rows(rows);
        let all = brute::counts(&grid);
        let case = |parity| {
            let counts: BTreeMap<_, _> =
                all.clone().into_iter().filter(|(time, _)| time % 2 == parity as u64).collect();
            counts.first_key_value()?;
            let terrain = Terrain::new(PlainGrid::new(&grid)).with_doors_of(parity).core(&Budget::unlimited()).unwrap();
            Some(ParityCase { grid: grid.clone(), terrain, parity, counts })
        };
        (0..2).filter_map(case).collect()
    }

    fn times(&self) -> impl Iterator<Item = u64> {
        (self.parity as u64..self.grid.area() as u64 + 2).step_by(2)
    }

    fn longest(&self) -> u64 {
        *self.counts.keys().last().unwrap()
    }

    fn shortest(&self) -> CellPath {
        self.terrain.shortest(&Budget::unlimited()).unwrap().unwrap()
    }

    fn big_counts(&self) -> BTreeMap<u64, BigUint> {
        self.counts.iter().map(|(&time, &count)| (time, count.into())).collect()
    }

    fn assert_legal(&self, path: &CellPath) {
        Rules::drawn(self.grid.clone(), Moves::Sides).replay(&self.terrain.route(path)).unwrap();
    }

    fn assert_decides(&self, mut find: impl FnMut(u64) -> Option<CellPath>) {
        for time in self.times() {
            let path = find(time);
            assert_eq!(path.as_ref().map(|path| time_of(path)), self.counts.contains_key(&time).then_some(time));
            path.inspect(|path| self.assert_legal(path));
        }
    }
}

/// The longest time by branching alone, with no help from a decomposition until nothing is left open.
fn branch_and_cut(terrain: &Terrain) -> u64 {
    let (budget, random) = (&Budget::unlimited(), &mut Rng::with_seed(1));
    let grid_network = GridNetwork::new(terrain, budget).unwrap();
    let (network, mut search, mut best) =
        (grid_network.network(), BranchAndCut::new(Goal::Longest, grid_network.network(), 1, budget).unwrap(), 0);
    while search.bound() > best {
        if search.tighten(network, best + 1, budget).unwrap() {
            let found = search.split(network, 0, random, budget).unwrap();
            best = best.max(found.map_or(0, |edges| network.length(&edges)));
        }
    }
    best
}

fn turned(rows: &[String]) -> Vec<String> {
    (0..rows[0].len()).map(|column| rows.iter().rev().map(|row| row.as_bytes()[column] as char).collect()).collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn methods_agree_beyond_brute_force(rows in brute::rows(7, 10)) {
        let (grid, budget) = (Grid::from_rows(&rows), &Budget::unlimited());
        let mut swept = BTreeMap::new();
        for parity in 0..2 {
            let terrain = Terrain::new(PlainGrid::new(&grid)).with_doors_of(parity);
            let Some(shortest) = terrain.shortest(budget).unwrap() else { continue };
            let terrain = terrain.core(budget).unwrap();
            let counts = Sweep::new(&terrain, Some(0..=grid.area() as u64)).unwrap().count(budget).unwrap();
            let longest = *counts.keys().last().unwrap();
            let grid_network = GridNetwork::new(&terrain, budget).unwrap();
            let mut plan = JoinPlan::new(grid_network.network(), budget).unwrap();
            plan.refine(1_000_000, &mut Rng::with_seed(1), budget).unwrap();
            let all = Tables::<Count>::fill(grid_network.network(), &plan, (), budget).unwrap();
            assert_eq!(all.total().unwrap().to_big(), counts.values().sum());
            assert_eq!(branch_and_cut(&terrain), longest);
            assert!(flow_bound(&terrain, &shortest, budget).unwrap() >= longest);
            assert_eq!(Sweep::new(&terrain, None).unwrap().longest(0, budget), Ok(Some(longest)));
            let time = time_of(&shortest) + 10;
            let mut levels = Levels::new(grid_network.network(), time, budget).unwrap();
            assert!(levels.count().unwrap().iter().eq(counts.range(..=time)));
            swept.extend(counts);
        }
        let mut engine = Engine::new(PlainGrid::new(&grid), budget).unwrap();
        for time in 0..grid.area() as u64 {
            let route = Engine::new(PlainGrid::new(&grid), budget).unwrap().find(time).unwrap();
            assert_eq!(route.is_some(), swept.contains_key(&time));
            if let Some(route) = route {
                assert_eq!(engine.another(&route, true).unwrap().is_some(), swept[&time] > 1u8.into());
            }
        }
        assert_eq!(Engine::new(PlainGrid::new(&grid), budget).unwrap().times().unwrap(), swept.keys().copied().collect::<Vec<_>>());
    }

    #[test]
    fn turning_or_mirroring_changes_no_answer(rows in brute::rows(11, 17)) {
        let answers = |rows: &[String]| {
            let (grid, budget) = (Grid::from_rows(rows), Budget::unlimited());
            let mut engine = Engine::new(PlainGrid::new(&grid), &budget).unwrap();
            let near_shortest = engine.shortest().map(|route| engine.count(Some(route.len() as u64 + 2)).unwrap());
            (engine.longest().unwrap().map(|route| route.len() as u64), engine.times().unwrap(), near_shortest)
        };
        let mirrored: Vec<String> = rows.iter().rev().cloned().collect();
        let original = answers(&rows);
        assert_eq!(original.0.as_ref(), original.1.last());
        assert_eq!(answers(&turned(&rows)), original);
        assert_eq!(answers(&mirrored), original);
    }
}

fn open_square(side: usize) -> Grid {
    let cells = format!("S{}D", ".".repeat(side * side - 2));
    Grid::from_rows(&(0..side).map(|row| &cells[row * side..][..side]).collect::<Vec<_>>())
}

#[test]
fn counts_past_64_bits_match_the_published_value() {
    let (grid, budget) = (open_square(11), Budget::unlimited());
    let count = Engine::new(PlainGrid::new(&grid), &budget).unwrap().count(None).unwrap();
    // OEIS A007764.
    assert_eq!(count.to_string(), "1568758030464750013214100");
}

#[test]
fn counts_near_the_shortest_pass_several_limbs() {
    let (grid, budget) = (open_square(60), Budget::unlimited());
    let terrain = Terrain::new(PlainGrid::new(&grid));
    let grid_network = GridNetwork::new(&terrain, &budget).unwrap();
    let mut levels = Levels::new(grid_network.network(), 120, &budget).unwrap();
    assert_eq!(levels.count().unwrap()[&120], near_shortest::count(&terrain, 120, &budget).unwrap());
}

/// Streets that are `block` cells apart, with a few cells changed, and with its ends anywhere on them.
fn streets(random: &mut Rng) -> Vec<String> {
    let block = random.usize(2..=4);
    let (height, width) = (block * random.usize(1..=3) + 1, block * random.usize(2..=3) + 1);
    let is_street = |cell: usize| (cell / width).is_multiple_of(block) || (cell % width).is_multiple_of(block);
    let mut cells: Vec<char> = (0..height * width).map(|cell| if is_street(cell) { '.' } else { 'X' }).collect();
    let mut spots: Vec<usize> = (0..cells.len()).filter(|&cell| is_street(cell)).collect();
    random.shuffle(&mut spots);
    cells[random.usize(..height * width)] = if random.u8(..4) == 0 { '.' } else { 'X' };
    spots.iter().zip(["SD", "SDX", "SDD"][random.usize(..3)].chars()).for_each(|(&spot, mark)| cells[spot] = mark);
    cells.chunks(width).map(|row| row.iter().collect()).collect()
}

#[test]
fn residues_rule_out_only_times_that_cannot_be() {
    let (mut random, budget, mut ruled_out) = (Rng::with_seed(15), Budget::unlimited(), 0);
    for case in (0..200).flat_map(|_| ParityCase::all(&streets(&mut random))) {
        let residues = LengthResidues::of(&case.terrain, &budget).unwrap();
        assert!(case.counts.keys().all(|&time| residues.allows(time)), "{:?}", case.grid);
        ruled_out += usize::from(!residues.allows(case.longest() + 2));
        let engine = || Engine::new(PlainGrid::new(&case.grid), &budget).unwrap();
        let times = engine().times().unwrap();
        assert!(times.iter().filter(|&time| time % 2 == case.parity as u64).eq(case.counts.keys()), "{:?}", case.grid);
        for time in case.times().take(case.longest() as usize / 2 + 3) {
            assert_eq!(engine().count(Some(time)).unwrap(), case.big_counts().remove(&time).unwrap_or_default());
        }
    }
    assert!(ruled_out > 50, "{ruled_out}");
}

#[test]
fn a_long_route_needs_no_deep_stack() {
    let solve = || {
        let (grid, budget) = (open_square(301), Budget::unlimited());
        Engine::new(PlainGrid::new(&grid), &budget)
            .unwrap()
            .find(grid.full_time() as u64)
            .unwrap()
            .map(|route| route.len())
    };
    assert_eq!(
        std::thread::Builder::new().stack_size(128 << 10).spawn(solve).unwrap().join().unwrap(),
        Some(301 * 301 - 1)
    );
}

#[test]
fn too_little_memory_is_never_a_count() {
    // There is no clock, and the steps are ample, so only the lack of memory can keep the count back.
    let count = |pool: MemoryPool, steps: u64| {
        let (grid, budget) = (open_square(13), Budget::new(Duration::MAX, &pool, &Cancel::default()));
        let count = budget.within(steps, || Engine::new(PlainGrid::new(&grid), &budget)?.count(None)).unwrap();
        (count.map(|count| count.to_string()), budget.spent())
    };
    let (with_room, steps) = count(MemoryPool::default(), u64::MAX);
    // OEIS A007764.
    assert_eq!(with_room.as_deref(), Some("64528039343270018963357185158482118"));
    assert_eq!(count(MemoryPool::new(1 << 20), 2 * steps).0, None);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_core_is_the_cells_on_some_route(rows in brute::rows(1, 5)) {
        for case in ParityCase::all(&rows) {
            let routes = brute::routes(&case.grid, &Direction::ALL);
            let routes = routes.iter().filter(|route| route.len() % 2 == case.parity);
            let used: BTreeSet<Pos> = routes.flat_map(|route| PlainGrid::new(&case.grid).start().trail(route)).collect();
            let kept = case.terrain.cells(Tile::Open).chain(case.terrain.cells(Tile::Door));
            assert_eq!(kept.map(|cell| case.terrain.pos(cell)).collect::<BTreeSet<_>>(), used);
        }
    }

    #[test]
    fn the_bitboard_decides_every_time(rows in brute::rows(1, 5)) {
        for case in ParityCase::all(&rows) {
            let board = Bitboard::new(&case.terrain).unwrap();
            case.assert_decides(|time| board.find(&case.terrain, time, &Budget::unlimited()).unwrap());
        }
    }

    #[test]
    fn backtracking_decides_every_time(rows in brute::rows(1, 5)) {
        for case in ParityCase::all(&rows) {
            case.assert_decides(|time| backtracking::find(&case.terrain, time, None, &Budget::unlimited()).unwrap());
        }
    }

    #[test]
    fn the_decomposition_decides_and_counts_every_time(rows in brute::rows(1, 5), seed: u64) {
        for case in ParityCase::all(&rows) {
            let budget = &Budget::unlimited();
            let grid_network = GridNetwork::new(&case.terrain, budget).unwrap();
            let (network, mut plan) = (grid_network.network(), JoinPlan::new(grid_network.network(), budget).unwrap());
            plan.refine(20_000, &mut Rng::with_seed(seed), budget).unwrap();
            let longest = decomposition::best(Goal::Longest, network, &plan, budget).unwrap().unwrap();
            assert_eq!(network.length(&longest), case.longest());

            let tables = Tables::<Lengths<{ TIME_STRIDE as usize }>>::fill(network, &plan, (), budget).unwrap();
            let route = |time: u64| {
                let edges = tables.total().unwrap().contains(time).then(|| tables.route(time).unwrap());
                edges.map(|edges| grid_network.cell_path(&network.in_order(&edges)))
            };
            case.assert_decides(route);
            for (&time, &count) in &case.counts {
                let second = tables.second_route(time).unwrap().map(|edges| grid_network.cell_path(&network.in_order(&edges)));
                assert_eq!(second.as_ref().map(|path| time_of(path)), (count > 1).then_some(time));
                assert_ne!(second.inspect(|path| case.assert_legal(path)), route(time));

                let above_least = time - time_of(&case.shortest());
                let margins = Margins { above_least, below_most: case.longest() - time };
                let counts = Tables::<Counts<{ TIME_STRIDE as usize }>>::fill(network, &plan, margins, budget).unwrap();
                let counted = counts.total().unwrap().iter().find(|&(length, _)| length == time);
                assert_eq!(counted.unwrap().1.to_big(), count.into());
            }
            let all = Tables::<Count>::fill(network, &plan, (), budget).unwrap();
            assert_eq!(all.total().unwrap().to_big(), case.counts.values().sum::<u64>().into());
        }
    }

    #[test]
    fn the_sweep_counts_every_time(rows in brute::rows(1, 5)) {
        for case in ParityCase::all(&rows) {
            let sweep = |times| Sweep::new(&case.terrain, times).unwrap().count(&Budget::unlimited()).unwrap();
            assert_eq!(sweep(None).into_values().sum::<BigUint>(), case.counts.values().sum::<u64>().into());
            assert_eq!(sweep(Some(0..=case.longest())), case.big_counts());
            for time in case.times() {
                let longest = Sweep::new(&case.terrain, None).unwrap().longest(time, &Budget::unlimited()).unwrap();
                assert_eq!(longest, Some(case.longest()).filter(|&longest| longest >= time));
                assert_eq!(sweep(Some(time..=time)).get(&time), case.big_counts().get(&time));
            }
        }
    }

    #[test]
    fn near_shortest_routes_are_counted_as_walks(rows in brute::rows(1, 5)) {
        for case in ParityCase::all(&rows) {
            for time in [0, near_shortest::MOST_SLACK].map(|slack| time_of(&case.shortest()) + slack) {
                let count = near_shortest::count(&case.terrain, time, &Budget::unlimited()).unwrap();
                assert_eq!(count, case.big_counts().remove(&time).unwrap_or_default());
            }
        }
    }

    #[test]
    fn built_routes_are_legal_and_bounds_are_true(rows in brute::rows(1, 5), seed: u64) {
        for case in ParityCase::all(&rows) {
            let (terrain, budget, random) = (&case.terrain, &Budget::unlimited(), &mut Rng::with_seed(seed));
            let shortest = case.shortest();
            let grid_network = GridNetwork::new(terrain, budget).unwrap();
            let grown = detours::grow(terrain, &shortest, u64::MAX, 20, budget).unwrap();
            let mut wandered = shortest.clone();
            absorb::wander(terrain, &mut wandered, u64::MAX, random, budget).unwrap();
            let shrunk = detours::shrink(terrain, &grown, time_of(&shortest), u64::MAX, budget).unwrap();
            let filled = absorb::fill(terrain, &shortest, random, budget).unwrap();
            let sketched = leap::sketch(terrain, |_| 0.0, random, budget).unwrap();
            let leapt = leap::leap(terrain, &grown, true, |_| 0.5, random, budget).unwrap();
            let alternatives = alternatives::Alternatives::of(terrain, &grown, budget).unwrap();
            let others = alternatives.all.iter().map(|&alternative| alternatives.path(alternative));
            for path in others.chain([wandered, shrunk, filled, sketched, leapt]) {
                case.assert_legal(&path);
                assert_eq!(grid_network.cell_path(&grid_network.path(&path)), path);
                let bound = flow_bound(terrain, &path, budget).unwrap();
                assert!(case.longest() <= bound);
                assert!(bound <= terrain::colour_bound(terrain.cells_by_colour(), case.parity));
                assert_eq!(bound, flow_bound(terrain, &shortest, budget).unwrap());
            }
        }
    }

    #[test]
    fn branch_and_cut_finds_the_longest(rows in brute::rows(1, 5)) {
        for case in ParityCase::all(&rows) {
            assert_eq!(branch_and_cut(&case.terrain), case.longest());
        }
    }

    #[test]
    fn the_engine_agrees_with_brute_force(rows in brute::rows(1, 5)) {
        let (grid, budget) = (Grid::from_rows(&rows), Budget::unlimited());
        let counts = brute::counts(&grid);
        let rules = Rules::drawn(grid.clone(), Moves::Sides);
        let fresh = || Solver::new(&rules, &budget).unwrap();
        let total: u64 = counts.values().sum();
        assert_eq!(fresh().shortest().unwrap().map(|route| route.seconds()), counts.keys().next().copied());
        assert_eq!(fresh().longest().unwrap().map(|route| route.seconds()), counts.keys().last().copied());
        assert_eq!(fresh().times().unwrap(), counts.keys().copied().collect::<Vec<_>>());
        assert_eq!(fresh().count(None).unwrap(), total.into());
        assert_eq!(fresh().counts().unwrap(), counts.iter().map(|(&time, &count)| (time, count.into())).collect());
        let mut engine = fresh();
        for time in 0..grid.area() as u64 + 2 {
            let count = counts.get(&time).copied().unwrap_or(0);
            assert_eq!(engine.count(Some(time)).unwrap(), count.into());
            assert_eq!(engine.before(time).unwrap(), counts.keys().copied().rfind(|&other| other < time));
            assert_eq!(engine.after(time).unwrap(), counts.keys().copied().find(|&other| other > time));
            let route = engine.find(time).unwrap();
            assert_eq!(route.is_some(), count > 0);
            if let Some(route) = route {
                assert_eq!(engine.another(&route, true).unwrap().is_some(), count > 1);
                assert_eq!(engine.another(&route, false).unwrap().is_some(), total > 1);
                continue;
            }
            match engine.reason(time).unwrap_or(Reason::WalledOff) {
                reason if counts.is_empty() => assert_eq!(reason, Reason::WalledOff),
                reason if counts.keys().all(|&other| other > time) => assert_eq!(reason.name(), "too-far"),
                reason if counts.keys().all(|&other| other % 2 != time % 2) => assert_eq!(reason.name(), "parity"),
                Reason::TooLong { most } => assert!(most < time && counts.keys().all(|&other| other <= most)),
                reason => assert_eq!(reason, Reason::Exhausted),
            }
        }
    }
}
