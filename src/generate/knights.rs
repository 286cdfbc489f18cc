//! Knight placements: a board with holes, and as few given knights as leave one answer at the grade.

use fastrand::Rng;

use super::request::Request;
use super::thinning::{is_too_common, thin};
use crate::budget::{Budget, Stop};
use crate::interchange::write;
use crate::kinds::knights;
use crate::model::{Cell, Grid, Place};
use crate::solve::knights::{KnightRule, Placement, Placer};

const FEWEST_TO_PLACE: usize = 2;
const PLENTY_OF_CLUES: usize = 6;

pub fn attempt(request: &Request, random: &mut Rng, budget: &Budget) -> Result<Option<Vec<String>>, Stop> {
    let (floor, cover) = (Grid::floor(request.size), random.bool());
    let rule = KnightRule { apart: !cover, cover };
    let board = |clues: &[(Place, Cell)]| {
        let mut cells = floor.cells().to_vec();
        clues.iter().for_each(|&(place, cell)| cells[place] = cell);
        Grid::new(floor.width(), cells, Vec::new())
    };
    let best = |placer: &mut Placer<'_>| if cover { placer.fewest() } else { placer.most() };
    let percent = random.u8(10..30);
    let mut clues: Vec<(Place, Cell)> =
        (0..floor.area()).filter(|_| random.u8(..100) < percent).map(|place| (place, Cell::Wall)).collect();
    let placement: Placement = best(&mut Placer::new(&board(&clues), rule, budget)?)?;
    let to_place = |clues: &[(Place, Cell)]| placement.len() - clues.iter().filter(|it| it.1 == Cell::Knight).count();
    random.shuffle(&mut clues);
    // The knights come first, so that the holes are what makes it unique where they can be.
    let mut given: Vec<_> = placement.iter().filter_map(|&pos| Some((floor.index(pos)?, Cell::Knight))).collect();
    random.shuffle(&mut given);
    clues.splice(..0, given);
    thin(&mut clues, |clues| {
        if knights::rate(rule, &placement, to_place(clues)).grade > request.aim() {
            return Ok(false);
        }
        let mut placer = Placer::new(&board(clues), rule, budget)?;
        Ok(best(&mut placer)? == placement && placer.another(&placement, true)?.is_none())
    })?;
    let statements = if cover {
        ["rule cover", "place fewest", "expect unique"]
    } else {
        ["rule apart", "place most", "expect unique"]
    };
    Ok((to_place(&clues) >= FEWEST_TO_PLACE && !is_too_common(clues.len(), PLENTY_OF_CLUES, random))
        .then(|| statements.map(String::from).into_iter().chain(write::grid(&board(&clues))).collect()))
}
