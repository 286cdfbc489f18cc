//! Its answers against the oracle on small mixtures, and against the general engine on larger puzzles.

use fastrand::Rng;

use super::Deducer;
use crate::budget::{Budget, Stop};
use crate::model::{Cell, End, Grid, Ground, Moves, Numbers, Route, Rules, Start};
use crate::solve::Solver;
use crate::solve::constraints::Constraints;
use crate::solve::method::Method;
use crate::solve::mixtures::{self, Oracle, planted};

/// Steps for one small puzzle.
const ALLOWANCE: u64 = 1_000_000;

fn open_board(height: usize, width: usize, moves: Moves, start: Start, end: End) -> Rules {
    let grid = Grid::new(width, vec![Cell::Floor; height * width], Vec::new());
    let mut rules = Rules { moves, ..Rules::new(Ground::Grid(grid), start, end) };
    rules.visit.all = true;
    rules
}

/// Holds all that it is willing to say against the true count. Returns whether it found a route.
fn agrees(rules: &Rules, count: impl FnOnce() -> Option<u128>) -> Option<()> {
    let budget = Budget::unlimited();
    let (mut deduction, count) = (Deducer::of(rules, &budget).unwrap()?, count()?);
    assert_eq!(deduction.count(None), Ok(count.into()), "{rules:?}");
    let mut route = |question: &dyn Fn(&mut Deducer<'_>) -> Result<Option<Route>, Stop>| {
        (0..2).find_map(|_| budget.extra(ALLOWANCE / 10, || question(&mut deduction)))
    };
    let first = route(&|it| it.any())?;
    assert_eq!(first.is_some(), count > 0, "{rules:?}");
    let first = first?;
    let second = route(&|it| it.another(&first, false));
    assert!(second.iter().all(|second| second.is_some() == (count > 1)), "{rules:?}");
    assert!(second.flatten().is_none_or(|it| rules.drawing_of(&it) != rules.drawing_of(&first)), "{rules:?}");
    Some(())
}

#[test]
fn it_agrees_with_the_oracle_on_any_mixture() {
    let solved = (0..12_000).map(mixtures::rules).filter_map(|mut rules| {
        rules.visit.all = true;
        agrees(&rules, || Some(Oracle::new(&rules).routes_by_time()?.values().sum()))
    });
    assert!(solved.count() > 250);
}

#[test]
fn it_agrees_with_the_general_engine_on_larger_puzzles() {
    let solved = (0..400).map(planted::rules).filter_map(|rules| {
        let budget = Budget::unlimited();
        let mut engine = Constraints::of(&rules, crate::solve::solver::method, &budget)?;
        agrees(&rules, || budget.extra(ALLOWANCE, || engine.count(None))?.try_into().ok())
    });
    assert!(solved.count() > 100);
}

#[test]
fn closed_tours_exist_as_schwenks_theorem_says() {
    for (height, width) in (2..=9).flat_map(|height| (height..=14).map(move |width| (height, width))) {
        let rules = open_board(height, width, Moves::knight(), Start::Anywhere, End::Start);
        let exists = height * width % 2 == 0 && ![2, 4].contains(&height) && !(height == 3 && width <= 8);
        let budget = Budget::unlimited();
        let tour = budget.within(ALLOWANCE, || Solver::new(&rules, &budget)?.any()).unwrap();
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
        let tour = budget.within(STEPS_PER_CELL * 100 * 100, || Solver::new(&rules, &budget)?.any());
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
        let tour = budget.within(5 * ALLOWANCE, || Solver::new(&rules, &budget)?.any()).unwrap();
        assert_eq!(tour.map(|it| it.is_some()), Some(exists), "{height}x{width} from {row},{column}");
    }
}

#[test]
fn counts_are_the_published_ones() {
    // These are terms of OEIS A003763, A120443 and A165134, the last halved since a reverse is the same route.
    let cases = [
        (6, Moves::Sides, End::Start, 1072u64),
        (5, Moves::Sides, End::Anywhere, 4324),
        (5, Moves::knight(), End::Anywhere, 864),
        (10, Moves::Sides, End::Start, 467_260_456_608),
        (9, Moves::Sides, End::Anywhere, 745_416_341_496),
    ];
    for (side, moves, end, count) in cases {
        let (rules, budget) = (open_board(side, side, moves, Start::Anywhere, end), Budget::unlimited());
        assert_eq!(Deducer::of(&rules, &budget).unwrap().unwrap().count(None), Ok(count.into()));
    }
}

#[test]
fn a_first_number_alone_is_only_a_start() {
    let board = open_board(60, 60, Moves::knight(), Start::Anywhere, End::Anywhere);
    let rules = Rules { numbers: Some(Numbers::Steps), ..board.with_grid(|grid| grid.set(70, Cell::Number, 1)) };
    let budget = Budget::unlimited();
    let tour = budget.within(10 * ALLOWANCE, || Solver::new(&rules, &budget)?.any()).unwrap();
    assert_eq!(tour.flatten().map(|it| it.start()), Some(70));
}
