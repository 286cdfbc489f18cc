use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::bitboard::Bitboard;
use super::brute::{self, seeded};
use super::*;

/// One parity of a maze, with the true number of routes at each time.
struct Case {
    grid: Grid,
    terrain: Terrain,
    parity: usize,
    counts: BTreeMap<usize, u64>,
}

impl Case {
    fn all(rows: &[String]) -> Vec<Case> {
        let grid = Grid::from_rows(rows);
        let all = brute::counts(&grid);
        let case = |parity| {
            let counts: BTreeMap<_, _> = all.clone().into_iter().filter(|(time, _)| time % 2 == parity).collect();
            counts.first_key_value()?;
            let terrain = Terrain::new(&grid).with_doors_of(parity).core(&Budget::unlimited()).unwrap();
            Some(Case { grid: grid.clone(), terrain, parity, counts })
        };
        (0..2).filter_map(case).collect()
    }

    fn times(&self) -> impl Iterator<Item = usize> {
        (self.parity..self.grid.area() + 2).step_by(2)
    }

    fn assert_legal(&self, path: &Path) {
        assert_eq!(self.grid.replay(&self.terrain.route(path), &Move::ALL), Ok(()));
    }

    fn assert_decides(&self, mut find: impl FnMut(usize) -> Option<Path>) {
        for time in self.times() {
            let path = find(time);
            assert_eq!(path.as_ref().map(|path| path.len() - 1), self.counts.contains_key(&time).then_some(time));
            path.inspect(|path| self.assert_legal(path));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_core_is_the_cells_on_some_route(rows in brute::rows(1, 5)) {
        for case in Case::all(&rows) {
            let routes = brute::routes(&case.grid, &Move::ALL);
            let routes = routes.iter().filter(|route| route.len() % 2 == case.parity);
            let used: BTreeSet<Pos> = routes.flat_map(|route| case.grid.start().trail(route)).collect();
            let kept = case.terrain.cells(Tile::Open).chain(case.terrain.cells(Tile::Door));
            assert_eq!(kept.map(|cell| case.terrain.pos(cell)).collect::<BTreeSet<_>>(), used);
        }
    }

    #[test]
    fn the_bitboard_decides_every_time(rows in brute::rows(1, 5)) {
        for case in Case::all(&rows) {
            let board = Bitboard::new(&case.terrain).unwrap();
            case.assert_decides(|time| board.find(&case.terrain, time, &Budget::unlimited()).unwrap());
        }
    }

    #[test]
    fn the_walk_decides_every_time(rows in brute::rows(1, 5)) {
        for case in Case::all(&rows) {
            case.assert_decides(|time| walk::find(&case.terrain, time, None, &Budget::unlimited()).unwrap());
        }
    }

    #[test]
    fn the_engine_agrees_with_brute_force(rows in brute::rows(1, 5)) {
        let (grid, budget) = (Grid::from_rows(&rows), Budget::unlimited());
        let counts = brute::counts(&grid);
        let fresh = || Engine::new(&grid, &budget).unwrap();
        let total: u64 = counts.values().sum();
        assert_eq!(fresh().shortest().map(|route| route.len()), counts.keys().next().copied());
        assert_eq!(fresh().longest().unwrap().map(|route| route.len()), counts.keys().last().copied());
        assert_eq!(fresh().times().unwrap(), counts.keys().copied().collect::<Vec<_>>());
        assert_eq!(fresh().count(None).unwrap(), total.into());
        assert_eq!(fresh().counts().unwrap(), counts.iter().map(|(&time, &count)| (time, count.into())).collect());
        let mut engine = fresh();
        for time in 0..grid.area() + 2 {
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
            match engine.reason(time) {
                reason if counts.is_empty() => assert_eq!(reason, Reason::WalledOff),
                reason if counts.keys().all(|&other| other > time) => assert_eq!(reason.name(), "too-far"),
                reason if counts.keys().all(|&other| other % 2 != time % 2) => assert_eq!(reason.name(), "parity"),
                Reason::TooLong { most } => assert!(most < time && counts.keys().all(|&other| other <= most)),
                reason => assert_eq!(reason, Reason::Exhausted),
            }
        }
    }
}
