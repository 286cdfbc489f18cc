//! Two stretches of a route cannot cross. So where four numbers stand round the border, or round one block of walls, the
//! ends of two stretches cannot alternate. Clauses would need exponential time to learn that.

use rustc_hash::FxHashMap;

use super::drawing::OpenDrawing;
use crate::budget::Stop;
use crate::model::{Direction, Place};
use crate::rules::Literal;

/// With more, there are too many pairs of stretches to try.
const MOST_STOPS_IN_PAIRS: usize = 32;

/// For numbers that come in order. Whether that shows that there is no route.
pub fn must_cross(drawing: &OpenDrawing<'_>) -> Result<bool, Stop> {
    let rules = drawing.rules;
    if !drawing.links.are_sides() {
        return Ok(false);
    }
    let mut stops = rules.stops_in_order();
    stops.extend(stops.first().copied().filter(|_| rules.is_loop()));
    stops.dedup();
    if alternate(&[&stops], &[], drawing)? {
        return Ok(true);
    }
    // To two stretches between neighbouring stops, every other stop is a wall.
    for (nth, one) in stops.windows(2).enumerate().filter(|_| stops.len() <= MOST_STOPS_IN_PAIRS) {
        for other in stops.windows(2).skip(nth + 2) {
            let walls = Vec::from_iter(stops.iter().copied().filter(|it| !one.contains(it) && !other.contains(it)));
            if alternate(&[one, other], &walls, drawing)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Each stretch passes its stops in order. Looks at each face that touches one of them.
fn alternate(stretches: &[&[Place]], walls: &[Place], drawing: &OpenDrawing<'_>) -> Result<bool, Stop> {
    for &stop in stretches.iter().copied().flatten() {
        for way in Direction::ALL {
            let ranks = face(stop, way, walls, drawing)?;
            let mut chords = Vec::new();
            for stretch in stretches {
                let on_face = Vec::from_iter(stretch.iter().filter_map(|stop| ranks.get(stop).copied()));
                chords.extend(on_face.windows(2).map(|ends| [ends[0].min(ends[1]), ends[0].max(ends[1])]));
            }
            drawing.formula.budget.spend(5 * stretches[0].len() + chords.len().pow(2))?;
            if chords
                .iter()
                .any(|one| chords.iter().any(|other| one[0] < other[0] && other[0] < one[1] && one[1] < other[1]))
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Follows the wall on one hand until it is back. Gives how soon it first came to each place.
fn face(
    start: Place,
    way: Direction,
    walls: &[Place],
    drawing: &OpenDrawing<'_>,
) -> Result<FxHashMap<Place, usize>, Stop> {
    let grid = drawing.grid();
    let beyond = |place: Place, way: Direction| {
        let next = grid.index(grid.pos(place).step(way)).filter(|next| !walls.contains(next));
        next.filter(|_| drawing.links.side(place, way) != Literal::FALSE)
    };
    let (mut ranks, mut at, mut heading) = (FxHashMap::default(), start, way);
    while let Some(next) = beyond(at, heading) {
        drawing.formula.budget.spend(30)?;
        let rank = ranks.len();
        ranks.entry(at).or_insert(rank);
        let mut ways = (1..=4).map(|turns| Direction::ALL[(heading.opposite() as usize + turns) % 4]);
        (at, heading) = (next, ways.find(|&way| beyond(next, way).is_some()).expect("it can go back"));
        if (at, heading) == (start, way) {
            break;
        }
    }
    Ok(ranks)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;
    use crate::model::{Cell, End, Numbers, Rules, Start};
    use crate::solve::constraints::model::Model;
    use crate::solve::mixtures::drawn;

    #[test]
    fn routes_that_must_cross_do_not_exist() {
        let (mut random, mut refuted) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..600 {
            let mut cells =
                Vec::from_iter("123456"[..random.usize(3..=6)].chars().chain("##".chars()).chain(['.'; 25]).take(25));
            random.shuffle(&mut cells);
            let mut rules = Rules {
                numbers: Some(Numbers::Order),
                ..drawn(&Vec::from_iter(cells.chunks(5).map(String::from_iter)))
            };
            let floor = Vec::from_iter((0..25).filter(|&place| rules.cell(place) == Cell::Floor));
            rules.start = if random.bool() { Start::At(floor[3]) } else { Start::Anywhere };
            rules.end = random.choice([End::Start, End::Anywhere, End::Doors(vec![floor[9]])]).unwrap();
            let budget = Budget::unlimited();
            let mut model = Model::new(&rules, &budget).unwrap();
            if must_cross(&model.drawing).unwrap() {
                assert_eq!(model.solve(&[]), Ok(None), "{rules:?}");
                refuted += 1;
            }
        }
        assert!(refuted > 100, "{refuted}");
    }
}
