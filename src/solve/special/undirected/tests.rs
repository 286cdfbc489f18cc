//! The whole method: against the oracle on small mazes, and against the lattice and published counts on larger ones.

use fastrand::Rng;
use num_bigint::BigUint;

use super::tolls::TollGrid;
use super::{SimplePaths, Undirected};
use crate::budget::{Budget, Stop};
use crate::model::{
    Cell, Edge, End, Graph, Grid, Ground, Moves, Numbers, Pos, Revisit, Route, Rules, Side, Start, Visit,
};
use crate::solve::method::Method;
use crate::solve::{Solver, is_plain, mixtures};

fn method<'a>(rules: &'a Rules, budget: &'a Budget) -> Undirected<'a> {
    Undirected::new(SimplePaths::of(rules).unwrap(), budget)
}

fn time(route: Result<Option<Route>, Stop>) -> Option<u64> {
    route.unwrap().map(|route| route.seconds())
}

/// Open floor, from the top left corner to the bottom right.
fn open(side: usize) -> Rules {
    let grid = Grid::new(side, vec![Cell::Floor; side * side], Vec::new());
    Rules::new(Ground::Grid(grid), Start::At(0), End::Doors(vec![side * side - 1]))
}

/// A pencil maze: a random spanning tree, with `gaps` more thin walls taken out.
fn pencil(side: usize, gaps: usize, seed: u64) -> Rules {
    let random = &mut Rng::with_seed(seed);
    open(side).with_grid(|grid| {
        let sides = (0..side * side).flat_map(|at| [false, true].map(|is_below| Side { cell: grid.pos(at), is_below }));
        let mut sides: Vec<Side> = sides.filter(|side| grid.index(side.cells()[1]).is_some()).collect();
        random.shuffle(&mut sides);
        let (mut parents, mut gaps) = (Vec::from_iter(0..side * side), 0..gaps);
        for side in sides {
            let [a, b] = side.cells().map(|pos| {
                let mut at = grid.index(pos).unwrap();
                while parents[at] != at {
                    (parents[at], at) = (parents[parents[at]], parents[at]);
                }
                at
            });
            parents[a] = b;
            grid.set_thin_wall(side, a == b && gaps.next().is_none());
        }
    })
}

/// A mixture with the rules that this method declines taken out.
fn simplified(seed: u64) -> Rules {
    let mut rules = mixtures::rules(seed).with_grid(|grid| {
        let is_other = |cell: Cell| cell.arrow().is_some() || matches!(cell, Cell::Ice | Cell::Key | Cell::Lock);
        let others: Vec<usize> = (0..grid.area()).filter(|&place| is_other(grid.cells()[place])).collect();
        others.into_iter().for_each(|place| grid.set(place, Cell::Floor, 0));
    });
    rules.visit.edges = false;
    Rules { turns: None, revisit: Revisit::Nothing, numbers: rules.numbers.map(|_| Numbers::Seconds), ..rules }
}

/// Whether the general search had a turn. `None` if the method declines these rules, or the oracle cannot check them.
fn check(rules: &Rules) -> Option<bool> {
    let budget = Budget::unlimited();
    let mut method = Undirected::new(SimplePaths::of(rules)?, &budget);
    mixtures::check(rules, &mut method).then(|| method.has_searched())
}

#[test]
fn tolls_agree_with_the_oracle() {
    let checked = (0..4000).map(simplified).filter(|rules| {
        let (paths, budget) =
            (SimplePaths::of(rules).filter(|paths| TollGrid::of(paths).is_some()), Budget::unlimited());
        paths.is_some_and(|paths| mixtures::check(rules, &mut Undirected::with_tolls_from(0, paths, &budget)))
    });
    assert!(checked.count() > 200);
}

#[test]
fn a_grid_large_enough_for_tolls_uses_no_missing_link() {
    let checked = (0..600).filter_map(|seed| mixtures::without_a_link(&simplified(seed))).filter(|rules| {
        let (paths, budget) = (SimplePaths::of(rules), Budget::unlimited());
        paths.is_some_and(|paths| mixtures::check(rules, &mut Undirected::with_tolls_from(0, paths, &budget)))
    });
    assert!(checked.count() > 50);
}

#[test]
fn it_agrees_with_the_oracle_on_the_mixtures_that_it_takes() {
    assert!((0..2000).filter_map(|seed| check(&mixtures::rules(seed))).count() > 300);
}

#[test]
fn the_networks_alone_agree_with_the_oracle() {
    let alone = (2000..3200).filter(|&seed| check(&simplified(seed)) == Some(false));
    assert!(alone.count() > 700);
}

#[test]
fn weights_with_a_common_divisor_or_far_apart_agree_with_the_oracle() {
    let (mut checked, mut searched) = (0, 0);
    for seed in 0..600 {
        let mut rules = simplified(seed);
        let weigh = |seconds: u32| seconds * 100_000_000 - seed as u32 % 2;
        match &mut rules.ground {
            Ground::Graph(graph) => {
                let edges = graph.edges().iter().map(|&edge| Edge { seconds: weigh(edge.seconds), ..edge });
                *graph = Graph::new(graph.names().to_vec(), edges.collect());
            }
            Ground::Grid(grid) if rules.numbers.is_some() && grid.area() < 10 => {
                grid.numbered().to_vec().into_iter().for_each(|it| grid.set(it, Cell::Number, weigh(grid.label(it))));
            }
            Ground::Grid(_) => continue,
        }
        let Some(has_searched) = check(&rules) else { continue };
        (checked, searched) = (checked + 1, searched + usize::from(has_searched));
    }
    assert!(checked > 100 && searched > 10, "{checked}, {searched}");
}

/// A plain maze, and the same with one thin wall beside a wall.
fn plain_and_lined(side: usize, wall_percent: u8, seed: u64) -> [Rules; 2] {
    let random = &mut Rng::with_seed(seed);
    let cell = |_| if random.u8(..100) < wall_percent { Cell::Wall } else { Cell::Floor };
    let mut cells: Vec<Cell> = (0..side * side).map(cell).collect();
    cells[random.usize(side..side * side)] = if seed.is_multiple_of(3) { Cell::Door } else { Cell::Floor };
    (cells[0], cells[side + 1], cells[side * (side - 1) - 2]) = (Cell::Wall, Cell::Start, Cell::Door);
    let plain = Rules::drawn(Grid::new(side, cells, Vec::new()), Moves::Sides);
    let lined = plain.with_grid(|grid| grid.set_thin_wall(Side { cell: Pos::new(0, 0), is_below: true }, true));
    assert!(is_plain(&plain) && !is_plain(&lined));
    [plain, lined]
}

#[test]
fn an_idle_thin_wall_changes_no_answer() {
    for seed in 0..16 {
        let ([plain, lined], budget) = (plain_and_lined(11, 24, seed), &Budget::unlimited());
        let (mut lattice, mut method) = (Solver::new(&plain, budget).unwrap(), method(&lined, budget));
        assert_eq!(time(method.longest()), time(lattice.longest()));
        for wanted in (10..100).step_by(9) {
            assert_eq!(time(method.find(wanted)), time(lattice.find(wanted)));
            assert_eq!(method.count(Some(wanted)), lattice.count(Some(wanted)));
            assert_eq!((method.before(wanted), method.after(wanted)), (lattice.before(wanted), lattice.after(wanted)));
        }
        assert_eq!((method.times(), method.counts()), (lattice.times(), lattice.counts()));
    }
}

#[test]
fn an_idle_thin_wall_changes_no_time_in_a_maze_too_wide_to_decompose() {
    for seed in 1..3 {
        let ([plain, lined], budget) = (plain_and_lined(22, 8, seed), &Budget::unlimited());
        assert_eq!(method(&lined, budget).times(), Solver::new(&plain, budget).unwrap().times());
    }
}

#[test]
fn loops_and_paths_on_open_floor_have_their_published_counts() {
    let count = |rules: Rules| method(&rules, &Budget::unlimited()).count(None).unwrap();
    // These are terms of OEIS A140517, A003763 and A007764.
    let anywhere = Rules { start: Start::Anywhere, end: End::Start, ..open(6) };
    assert_eq!(count(anywhere.clone()), BigUint::from(1_222_363u32));
    let visit = Visit { all: true, ..Default::default() };
    assert_eq!(count(Rules { visit, ..anywhere }), BigUint::from(1072u32));
    assert_eq!(count(open(7)), BigUint::from(575_780_564u32));
}

#[test]
fn a_pencil_maze_is_proved_unique_in_linear_steps() {
    const SIDE: usize = 150;
    let (rules, budget) = (pencil(SIDE, 0, 1), &Budget::unlimited());
    let mut method = method(&rules, budget);
    let route = method.any().unwrap().unwrap();
    assert_eq!((method.another(&route, false), method.another(&route, true)), (Ok(None), Ok(None)));
    assert_eq!((method.count(None), method.longest()), (Ok(1u8.into()), Ok(Some(route))));
    assert!(budget.spent() < (200 * SIDE * SIDE) as u64, "{}", budget.spent());
}

#[test]
fn stars_on_wide_open_floor_have_their_shortest_route() {
    const SIDE: usize = 40;
    let corners = [SIDE - 1, SIDE * (SIDE - 1)];
    let rules = open(SIDE).with_grid(|grid| corners.into_iter().for_each(|corner| grid.set(corner, Cell::Star, 0)));
    let budget = &Budget::unlimited();
    let mut method = method(&rules, budget);
    // It goes along the top, back across the middle, and along the bottom.
    assert_eq!(time(method.shortest()), Some(4 * (SIDE as u64 - 1)));
    assert!(method.progress().is_none() && budget.spent() < 20_000_000, "{}", budget.spent());
}

#[test]
fn a_question_can_be_asked_again_after_a_stop() {
    let (rules, budget) = (pencil(14, 70, 1), &Budget::unlimited());
    let (mut whole, mut stopped) = (method(&rules, budget), method(&rules, budget));
    let mut allowances = (1..).map(|round| 300 * round * round);
    let longest = allowances.find_map(|steps| budget.within(steps, || stopped.longest()).unwrap()).unwrap();
    assert_eq!(longest.map(|route| route.seconds()), time(whole.longest()));
    let (route, bounds) = stopped.progress().unwrap();
    assert_eq!((bounds.best, bounds.most), (route.seconds(), route.seconds()));
    let counts = allowances.find_map(|steps| budget.within(steps, || stopped.counts()).unwrap());
    assert_eq!(counts, whole.counts().ok());
}
