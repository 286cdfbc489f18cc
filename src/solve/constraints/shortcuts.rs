//! Where any route will do, or the shortest, it is enough to look among those that no small pull improves.
//!
//! A pull cuts off a U-turn, or moves a corner down into an unused cell. It keeps the rules if the cells that it gives up
//! or takes are bare. Each makes a route shorter or lower, so pulling ends.

use super::drawing::OpenDrawing;
use crate::budget::Stop;
use crate::model::{Cell, Direction, Feature, Features, Place};
use crate::rules::Literal;

/// Those under which a bare cell does nothing to the walker, and it does not matter how a cell is entered.
const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[ThinWalls, MissingLink, FreeStart, FreeEnd, Return, RefusedEnds])
        .and(&[Order, Weights, VisitSome, Arrows, Keys, Locks])
};

/// An assumption that leaves only such routes.
pub fn taut(drawing: &mut OpenDrawing<'_>) -> Result<Literal, Stop> {
    let OpenDrawing { rules, formula, links, visited, .. } = drawing;
    let Some(grid) = rules.grid().filter(|_| rules.keeps_to(SUPPORTED) && links.are_sides()) else {
        return Ok(Literal::TRUE);
    };
    let (guard, width) = (formula.guard(), grid.width());
    let is_bare =
        |place: Place| rules.cell(place) == Cell::Floor && !rules.is_door(place) && visited[place] != Literal::TRUE;
    for top_left in (0..grid.area()).filter(|&place| links.side(place, Direction::Right) != Literal::FALSE) {
        // Clockwise, each corner of a square and the link to the next.
        let corners = [top_left, top_left + 1, top_left + width + 1, top_left + width];
        if corners[2] >= grid.area() || corners.iter().any(|&place| rules.cell(place).arrow().is_some()) {
            continue;
        }
        let sides = [0, 1, 2, 3].map(|nth| links.between([corners[nth], corners[(nth + 1) % 4]]));
        for nth in (0..4).filter(|_| !sides.contains(&Literal::FALSE)) {
            let [own, next, opposite, _] = [0, 1, 2, 3].map(|turns| corners[(nth + turns) % 4]);
            let [after, further, last, before] = [0, 1, 2, 3].map(|turns| sides[(nth + turns) % 4]);
            if is_bare(own) && is_bare(next) {
                formula.clause([!guard, !before, !after, !further, last]);
            }
            if nth < 2 && is_bare(own) && is_bare(opposite) {
                formula.clause([!guard, !before, !after, visited[opposite]]);
            }
        }
        formula.account()?;
    }
    Ok(guard)
}
