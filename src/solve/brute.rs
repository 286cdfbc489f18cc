//! The oracle for tests: random small mazes, and every route through them by plain enumeration.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::model::{Cell, Direction, Grid, Pos};

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1010), failure_persistence: None, ..ProptestConfig::default() }
}

/// Rows of up to `side` cells each way, with scattered walls, and sometimes more doors or a knight.
pub fn rows(least: usize, side: usize) -> impl Strategy<Value = Vec<String>> {
    let extras = prop::sample::select(vec!["SD", "SD", "SD", "SDD", "SDDD", "SDK"]);
    (least..=side, least.max(4)..=side, 0..35u8, extras, any::<u64>()).prop_map(
        |(height, width, walls, marks, seed)| {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut cells: Vec<char> = marks.chars().collect();
            cells.resize_with(height * width, || if random.u8(..100) < walls { 'X' } else { '.' });
            random.shuffle(&mut cells);
            cells.chunks(width).map(|row| row.iter().collect()).collect()
        },
    )
}

pub fn routes(grid: &Grid, moves: &[Direction]) -> Vec<Vec<Direction>> {
    fn walk(
        grid: &Grid,
        moves: &[Direction],
        trail: &mut Vec<Pos>,
        route: &mut Vec<Direction>,
        at: Pos,
        found: &mut Vec<Vec<Direction>>,
    ) {
        match grid.cell(at) {
            None | Some(Cell::Wall) => {}
            _ if grid.attacker(at).is_some() || trail.contains(&at) => {}
            Some(Cell::Door) => found.push(route.clone()),
            _ => {
                trail.push(at);
                for &direction in moves.iter().filter(|&&direction| !grid.parts(at, at.step(direction))) {
                    route.push(direction);
                    walk(grid, moves, trail, route, at.step(direction), found);
                    route.pop();
                }
                trail.pop();
            }
        }
    }
    let mut found = Vec::new();
    walk(grid, moves, &mut Vec::new(), &mut Vec::new(), grid.find(Cell::Start).next().unwrap(), &mut found);
    found
}

pub fn counts(grid: &Grid) -> BTreeMap<u64, u64> {
    let mut counts = BTreeMap::new();
    routes(grid, &Direction::ALL).iter().for_each(|route| *counts.entry(route.len() as u64).or_default() += 1);
    counts
}
