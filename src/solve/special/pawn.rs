//! Counts a pawn's routes in one row of memory, and finds samples of them.

use num_bigint::BigUint;

use crate::budget::{Budget, Stop};
use crate::model::{Cell, Direction, Grid, Pos, Route, Rules};

pub fn routes(grid: &Grid, budget: &Budget) -> Result<BigUint, Stop> {
    let mut total = BigUint::ZERO;
    each_cell(grid, budget, |index, ways| {
        if grid.effective(index) == Cell::Door {
            total += ways;
        }
    })?;
    Ok(total)
}

/// Shows `visit` the number of ways into each cell: those from above plus those from the left.
pub fn each_cell(grid: &Grid, budget: &Budget, mut visit: impl FnMut(usize, &BigUint)) -> Result<(), Stop> {
    // Shifted by one, so that the first column has a zero to its left.
    let mut row = vec![BigUint::ZERO; grid.width() + 1];
    let is_lined = grid.has_thin_walls();
    for (index, pos) in
        (0..grid.height()).flat_map(|row| (0..grid.width()).map(move |column| Pos::new(row, column))).enumerate()
    {
        let (left, here) = row[pos.column as usize..].split_at_mut(1);
        let (ways, cell) = (&mut here[0], grid.effective(index));
        match cell {
            Cell::Start => *ways = 1u8.into(),
            Cell::Floor | Cell::Door if is_lined && grid.parts(pos.step(Direction::Left), pos) => {}
            Cell::Floor | Cell::Door => *ways += &left[0],
            _ => *ways = BigUint::ZERO,
        }
        budget.spend(3 + ways.bits() as usize / 256)?;
        visit(index, ways);
        if cell == Cell::Door {
            *ways = BigUint::ZERO;
        }
        // The cell on the left has now been used by this one, and is kept only for the cell below it.
        if is_lined && grid.parts(pos.step(Direction::Left), pos.offset((1, -1))) {
            left[0] = BigUint::ZERO;
        }
        if is_lined && pos.column as usize + 1 == grid.width() && grid.parts(pos, pos.step(Direction::Down)) {
            *ways = BigUint::ZERO;
        }
    }
    Ok(())
}

/// The route that keeps lowest and the one that keeps farthest right. They are the same only if it is the only one.
pub fn outermost_routes(rules: &Rules, grid: &Grid, budget: &Budget) -> Result<[Option<Route>; 2], Stop> {
    let mut leads_to_door = vec![false; grid.area()];
    let leads = |leads_to_door: &[bool], from: Pos, direction| {
        let to = from.step(direction);
        grid.index(to).is_some_and(|index| leads_to_door[index]) && !grid.parts(from, to)
    };
    let backwards =
        (0..grid.height()).rev().flat_map(|row| (0..grid.width()).rev().map(move |column| Pos::new(row, column)));
    for (index, pos) in (0..grid.area()).rev().zip(backwards) {
        budget.spend(1)?;
        leads_to_door[index] = match grid.effective(index) {
            Cell::Door => true,
            Cell::Floor | Cell::Start => Direction::PAWN.into_iter().any(|way| leads(&leads_to_door, pos, way)),
            _ => false,
        };
    }
    Ok([[Direction::Down, Direction::Right], [Direction::Right, Direction::Down]].map(|preferred| {
        let (mut at, mut route) = (grid.pos(rules.fixed_start().filter(|&start| leads_to_door[start])?), Vec::new());
        while grid.cell(at) != Some(Cell::Door) {
            let direction = preferred.into_iter().find(|&direction| leads(&leads_to_door, at, direction))?;
            route.push(direction);
            at = at.step(direction);
        }
        Some(rules.replay(&route).expect("the pawn keeps the rules"))
    }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solve::brute;

    proptest! {
        #![proptest_config(brute::seeded(1000))]

        #[test]
        fn agrees_with_brute_force(rows in brute::rows(1, 7), seed: u64) {
            let (mut grid, budget, mut random) = (Grid::from_rows(&rows), Budget::unlimited(), fastrand::Rng::with_seed(seed));
            for _ in 0..random.usize(..6) {
                let cell = grid.pos(random.usize(..grid.area()));
                grid.set_thin_wall(crate::model::Side { cell, is_below: random.bool() }, true);
            }
            let all = brute::routes(&grid, &Direction::PAWN);
            assert_eq!(routes(&grid, &budget).unwrap(), all.len().into());
            let rules = Rules::drawn(grid.clone(), crate::model::Moves::Pawn);
            let outermost = [all.first(), all.last()].map(|moves| rules.replay(moves?).ok());
            assert_eq!(outermost_routes(&rules, &grid, &budget).unwrap(), outermost);
        }
    }
}
