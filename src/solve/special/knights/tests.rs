//! Each question, and each method alone, against trying every subset of the cells.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use num_bigint::BigUint;

use super::board::{CellIndex, PaddedBoard};
use super::search::CoverSearch;
use super::sweep::{PlacementSweep, Placements};
use super::{KnightRule, Placement, Placer, formulas};
use crate::budget::{Budget, Stop};
use crate::model::{Cell, Grid, Pos};

const APART: KnightRule = KnightRule { apart: true, cover: false };
const COVER: KnightRule = KnightRule { apart: false, cover: true };
const BOTH: KnightRule = KnightRule { apart: true, cover: true };

struct KnightsCase {
    grid: Grid,
    rule: KnightRule,
    /// Every placement, by its number of knights.
    all: BTreeMap<usize, BTreeSet<Placement>>,
}

fn every_placement(grid: &Grid, rule: KnightRule) -> BTreeMap<usize, BTreeSet<Placement>> {
    let cells: Vec<Pos> =
        (0..grid.area()).map(|it| grid.pos(it)).filter(|&it| grid.cell(it) != Some(Cell::Wall)).collect();
    let mask = |is_in: &dyn Fn(Pos) -> bool| {
        (0..cells.len()).filter(|&it| is_in(cells[it])).fold(0u32, |all, it| all | 1 << it)
    };
    let attacks: Vec<u32> =
        cells.iter().map(|a| mask(&|b| a.row.abs_diff(b.row) * a.column.abs_diff(b.column) == 2)).collect();
    let (given, everything) = (mask(&|pos| grid.cell(pos) == Some(Cell::Knight)), mask(&|_| true));
    let mut all = BTreeMap::<_, BTreeSet<_>>::new();
    for chosen in (0..=everything).filter(|chosen| chosen & given == given) {
        let knights = || (0..cells.len()).filter(|it| chosen >> it & 1 == 1);
        let attacked = knights().fold(0, |all, it| all | attacks[it]);
        if !(rule.apart && attacked & chosen != 0 || rule.cover && attacked | chosen != everything) {
            all.entry(knights().count()).or_default().insert(knights().map(|it| cells[it]).collect());
        }
    }
    all
}

fn random_grid(random: &mut Rng, (height, width): (usize, usize), holes: u8) -> Grid {
    let cell = |roll| {
        if roll < holes {
            Cell::Wall
        } else if roll >= 96 {
            Cell::Knight
        } else {
            Cell::Floor
        }
    };
    Grid::new(width, (0..height * width).map(|_| cell(random.u8(..100))).collect(), Vec::new())
}

fn cases(number: usize) -> impl Iterator<Item = KnightsCase> {
    let mut random = Rng::with_seed(14);
    let case = move || {
        let size =
            *random.choice(&[(1, 3), (2, 6), (3, 3), (3, 4), (4, 3), (3, 5), (4, 4), (5, 4), (4, 6), (7, 3)]).unwrap();
        let (holes, rule) = (random.u8(..50), *random.choice(&[APART, COVER, BOTH]).unwrap());
        let grid = random_grid(&mut random, size, holes);
        let is_small = grid.area() - grid.places_of(Cell::Wall).count() <= if rule.apart { 16 } else { 13 };
        is_small.then(|| KnightsCase { all: every_placement(&grid, rule), grid, rule })
    };
    std::iter::repeat_with(case).flatten().filter(|case| !case.all.is_empty()).take(number)
}

/// The board of a grid, and how many knights are given.
fn region_of(grid: &Grid, rule: KnightRule) -> (PaddedBoard, usize) {
    let mut board = PaddedBoard::blank(Pos::default(), (grid.height(), grid.width()), rule.apart);
    for pos in (0..grid.area()).map(|it| grid.pos(it)).filter(|&it| grid.cell(it) != Some(Cell::Wall)) {
        let spot = board.spot(pos);
        (board.is_free[spot], board.is_needed[spot]) = (true, rule.cover);
    }
    grid.knights().for_each(|knight| board.place(board.spot(knight)));
    (board, grid.knights().count())
}

impl KnightsCase {
    fn has(&self, placement: &Placement) -> bool {
        self.all.get(&placement.len()).is_some_and(|all| all.contains(placement))
    }

    fn number(&self, knights: usize) -> usize {
        self.all.get(&knights).map_or(0, BTreeSet::len)
    }

    fn assert_rival(&self, one: &Placement, other: Option<Placement>, number: usize) {
        assert!(self.has(one), "{:?}", self.grid);
        assert_eq!(other.is_some(), number > 1, "{:?} {:?}", self.grid, self.rule);
        assert!(other.is_none_or(|other| other != *one && self.has(&other)), "{:?}", self.grid);
    }
}

#[test]
fn every_question_is_answered_as_brute_force_answers_it() -> Result<(), Stop> {
    let budget = Budget::unlimited();
    for case in cases(400) {
        let placer = || Placer::new(&case.grid, case.rule, &budget);
        let (any, total) = (placer()?.any()?, case.all.values().map(BTreeSet::len).sum::<usize>());
        assert_eq!(placer()?.count(None)?, total.into());
        let extremes = [placer()?.fewest()?, placer()?.most()?];
        assert_eq!(
            [extremes[0].len(), extremes[1].len()],
            [case.all.keys().min(), case.all.keys().max()].map(|it| *it.unwrap())
        );
        for placement in extremes.iter().chain([&any]) {
            case.assert_rival(placement, placer()?.another(placement, false)?, total);
        }
        for knights in 0..extremes[1].len() + 3 {
            let mut placer = placer()?;
            let Some(found) = placer.exactly(knights)? else {
                assert_eq!(case.number(knights), 0, "{:?}", case.grid);
                assert_eq!(placer.nearest_below(knights)?, case.all.range(..knights).next_back().map(|it| *it.0));
                assert_eq!(placer.nearest_above(knights)?, case.all.range(knights..).next().map(|it| *it.0));
                continue;
            };
            let other = placer.another(&found, true)?;
            assert!(other.iter().chain([&found]).all(|it| it.len() == knights));
            case.assert_rival(&found, other, case.number(knights));
            assert_eq!(placer.count(Some(&found))?, case.number(knights).into(), "{knights} on {:?}", case.grid);
        }
        let given = case.grid.knights().count();
        assert!(given + placer()?.lonely_cells()?.len() <= extremes[0].len());
    }
    Ok(())
}

fn count_by_search(board: &PaddedBoard, knights: usize, budget: &Budget) -> Result<BigUint, Stop> {
    let (mut search, mut count) = (CoverSearch::new(board, budget)?, BigUint::ZERO);
    loop {
        // Short turns show that it can be stopped anywhere.
        match budget.within(20 * board.len() as u64, || search.next(knights..=knights))? {
            Some(Some(leaf)) => count += formulas::binomial(leaf.spare, knights - leaf.knights.len(), budget)?,
            Some(None) => return Ok(count),
            None => {}
        }
    }
}

#[test]
fn the_sweep_and_the_search_each_count_alone() -> Result<(), Stop> {
    let budget = Budget::unlimited();
    for case in cases(300) {
        let (board, given) = region_of(&case.grid, case.rule);
        let sweep = PlacementSweep::new(&board, &budget)?;
        let [least, most] = [case.all.keys().min(), case.all.keys().max()].map(|it| it.unwrap() - given);
        assert_eq!(sweep.count(Placements::Fewest, &budget)?, case.number(given + least).into());
        for knights in least..=most {
            let (wanted, number) = (Placements::Exactly { knights, least, most }, case.number(given + knights));
            assert_eq!(sweep.count(wanted, &budget)?, number.into());
            let whole = |added: Vec<CellIndex>| {
                BTreeSet::from_iter(board.positions(added).into_iter().chain(case.grid.knights()))
            };
            let samples: BTreeSet<Placement> =
                sweep.samples(wanted, &budget)?.into_iter().map(|it| Vec::from_iter(whole(it))).collect();
            assert_eq!(samples.iter().filter(|it| case.has(it) && it.len() == given + knights).count(), number.min(2));
            if case.rule.cover {
                assert_eq!(count_by_search(&board, knights, &budget)?, number.into(), "{:?}", case.grid);
            }
        }
    }
    Ok(())
}

#[test]
fn the_other_methods_agree_with_the_sweep_on_larger_boards() -> Result<(), Stop> {
    let (budget, mut random) = (Budget::unlimited(), Rng::with_seed(15));
    for round in 0..90 {
        let (rule, holes) = ([APART, COVER, BOTH][round % 3], random.u8(10..45));
        let grid = random_grid(&mut random, if rule.cover { (9, 4) } else { (14, 7) }, holes);
        if grid.knights().any(|a| grid.knights().any(|b| a.knight_reach()[1..].contains(&b))) {
            continue;
        }
        let ((board, given), mut placer) = (region_of(&grid, rule), Placer::new(&grid, rule, &budget)?);
        let (sweep, cells) = (PlacementSweep::new(&board, &budget)?, board.free().count());
        let swept =
            |knights: usize| sweep.count(Placements::Exactly { knights, least: 0, most: cells + knights }, &budget);
        let best = if rule.cover { placer.fewest()? } else { placer.most()? };
        let added = best.len() - given;
        assert_eq!(placer.count(Some(&best))?, swept(added)?, "{grid:?}");
        assert_eq!(swept(if rule.cover { added - 1 } else { added + 1 })?, BigUint::ZERO, "{grid:?}");
        if rule.cover {
            assert_eq!(count_by_search(&board, added + 1, &budget)?, swept(added + 1)?, "{grid:?}");
        }
    }
    Ok(())
}

fn open(side: usize) -> Grid {
    Grid::new(side, vec![Cell::Floor; side * side], Vec::new())
}

#[test]
fn open_boards_have_their_published_figures() -> Result<(), Stop> {
    let budget = Budget::unlimited();
    // OEIS A006075 and A103315.
    for (side, knights, placements) in [(5, 5, 47u32), (6, 8, 127), (7, 10, 10), (8, 12, 2), (10, 16, 4)] {
        let mut placer = Placer::new(&open(side), COVER, &budget)?;
        let fewest = placer.fewest()?;
        assert_eq!((fewest.len(), placer.count(Some(&fewest))?), (knights, placements.into()));
    }
    // OEIS A141243.
    assert_eq!(Placer::new(&open(8), APART, &budget)?.count(None)?, 101_693_175_442u64.into());
    assert_eq!(Placer::new(&open(8), COVER, &budget)?.lonely_cells()?.len(), 12);
    Ok(())
}

#[test]
fn states_of_several_words_count_as_the_formula_does() -> Result<(), Stop> {
    let budget = Budget::unlimited();
    let (board, _) = region_of(&open(34), APART);
    let sweep = PlacementSweep::new(&board, &budget)?;
    assert!(sweep.width() > 64);
    let swept = sweep.count(Placements::Exactly { knights: 2, least: 0, most: 600 }, &budget)?;
    assert_eq!(Some(swept), formulas::few_apart(&board, 2, &budget)?);
    Ok(())
}
