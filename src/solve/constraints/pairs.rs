//! Numberlink: a colour that each link carries, and the taut solutions to which every solution can be pulled.
//!
//! A solution is pulled tighter by joining two of a path's cells directly, or through one unused cell between them, or
//! by moving a corner down into an unused cell. Each makes it shorter or lower, so this ends, and each leaves a cell
//! unused. So there is a solution only if there is a taut one, and any other solution near it differs beside an unused cell.

use super::drawing::OpenDrawing;
use crate::budget::Stop;
use crate::model::{Direction, Place};
use crate::rules::Literal;

/// For each place, the bits of the number of its pair.
pub struct Colours(Vec<Vec<Literal>>);

impl Colours {
    pub fn new(drawing: &mut OpenDrawing<'_>) -> Result<Self, Stop> {
        let pairs = drawing.grid.numbered().len() / 2;
        let bits = pairs.next_power_of_two().ilog2();
        let mut colours = vec![Vec::new(); drawing.grid.area()];
        for (nth, &place) in drawing.grid.numbered().iter().enumerate() {
            colours[place] = (0..bits).map(|bit| ((nth / 2) >> bit & 1 == 1).into()).collect();
        }
        for (place, colour) in colours.iter_mut().enumerate().filter(|it| it.1.is_empty()) {
            colour.extend((0..bits).map(|_| drawing.formula.input()));
            colour.iter().for_each(|&bit| drawing.formula.clause([drawing.visited[place], !bit]));
        }
        for ([one, other], link) in Vec::from_iter(drawing.all_links()) {
            for (&own, &others) in colours[one].iter().zip(&colours[other]) {
                drawing.formula.clause([!link, !own, others]);
                drawing.formula.clause([!link, own, !others]);
            }
            drawing.formula.account()?;
        }
        Ok(Self(colours))
    }

    /// The two places are on different paths, or not both on one, unless `excuse` holds.
    fn keep_apart(&self, [one, other]: [Place; 2], excuse: Literal, drawing: &mut OpenDrawing<'_>) {
        let mut clause = vec![excuse, !drawing.visited[one], !drawing.visited[other]];
        clause.extend(
            self.0[one].iter().zip(&self.0[other]).map(|(&own, &others)| drawing.formula.circuit.differ(own, others)),
        );
        drawing.formula.clause(clause);
    }

    /// Only for pairs with no other rule, since pulling a path tight could break one.
    pub fn keep_taut(&self, drawing: &mut OpenDrawing<'_>) -> Result<(), Stop> {
        for (ends, link) in Vec::from_iter(drawing.all_links()) {
            self.keep_apart(ends, link, drawing);
            drawing.formula.account()?;
        }
        for place in 0..drawing.grid.area() {
            let links = Vec::from_iter(drawing.links_at(place));
            for (nth, &(way, one, first)) in links.iter().enumerate() {
                for &(other_way, other, second) in &links[..nth] {
                    if way == other_way.opposite() {
                        self.keep_apart([one, other], drawing.visited[place], drawing);
                    } else {
                        keep_corner([(way, one, first), (other_way, other, second)], drawing);
                    }
                }
            }
            drawing.formula.account()?;
        }
        Ok(())
    }
}

/// The cell inside a corner is not on the corner's path, so it can lead only outwards, as another such corner.
fn keep_corner(
    [(way, one, first), (other_way, other, second)]: [(Direction, Place, Literal); 2],
    drawing: &mut OpenDrawing<'_>,
) {
    let Some((_, inner, from_one)) = drawing.links_at(one).find(|it| it.0 == other_way) else { return };
    let from_other = drawing.link(other, way);
    if from_other == Literal::FALSE {
        return;
    }
    drawing.formula.clause([!first, !second, !from_one]);
    drawing.formula.clause([!first, !second, !from_other]);
    if [way, other_way].contains(&Direction::Down) {
        drawing.formula.clause([!first, !second, drawing.visited[inner]]);
    }
}
