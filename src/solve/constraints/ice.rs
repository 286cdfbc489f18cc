//! On ice the route goes straight on, unless the next cell cannot be entered. That may be because it has been already.

use super::carried::Carried;
use super::directions::Arcs;
use super::drawing::OpenDrawing;
use super::formula::Inequality;
use super::links;
use super::sat::Precedences;
use crate::budget::Stop;
use crate::model::Place;
use crate::rules::Literal;

#[derive(Default)]
pub struct Halts {
    /// Each way into a place with ice, with whether a move comes that way and ends there.
    pub all: Vec<(Place, Literal)>,
    /// An assumption that no slide is stopped by the route's own trail.
    pub are_by_walls: Option<Literal>,
}

pub fn keep(arcs: &mut Arcs, carried: &Carried, drawing: &mut OpenDrawing<'_>) -> Result<Halts, Stop> {
    let (rules, mut halts, mut demands) = (drawing.rules, Vec::new(), Vec::new());
    let are_by_walls = drawing.formula.guard();
    for (entry, enters) in arcs.all().to_vec().into_iter().filter(|arc| links::slides(rules, arc.0.to)) {
        let place = entry.to;
        let Some(next) = entry.heading.and_then(|way| links::crossing(rules, place, way.into())).map(|it| it.to) else {
            halts.push((place, enters));
            continue;
        };
        let (goes_on, halts_here, is_used) =
            (arcs.between([place, next]), drawing.formula.input(), drawing.formula.input());
        let refusals = carried.refusals([place, next], drawing);
        arcs.tighten(vec![!enters, goes_on, halts_here], drawing);
        arcs.tighten(vec![!halts_here, enters], drawing);
        if refusals.is_empty() {
            // The next cell was left for some other, so neither of the arcs between the two is taken.
            let ways = [halts_here, goes_on, arcs.between([next, place])].map(|it| (it, -1));
            arcs.tightening.push(Inequality::at_least([&ways[..], &[(drawing.visited[next], 1)]].concat(), 0));
        }
        drawing.formula.clause([!halts_here, !goes_on]);
        drawing.formula.clause(refusals.into_iter().chain([!halts_here, is_used]));
        for so in [halts_here, drawing.visited[next], !drawing.finishes[next]] {
            drawing.formula.clause([!is_used, so]);
        }
        drawing.formula.clause([!is_used, !are_by_walls]);
        demands.push(([next as u32, place as u32], is_used));
        halts.push((place, halts_here));
        drawing.formula.account()?;
    }
    let all = arcs.all().iter().map(|(crossing, arc)| ([crossing.from as u32, crossing.to as u32], *arc)).collect();
    let ends = drawing.begins.iter().zip(&drawing.finishes).map(|(&begins, &finishes)| [begins, finishes]).collect();
    drawing.formula.set_precedences(Precedences::new(all, ends, demands));
    Ok(Halts { all: halts, are_by_walls: Some(are_by_walls) })
}
