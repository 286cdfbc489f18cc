//! States a route as a linear programme: the rows that it always has, and those that are added once they are broken.

use super::directions::{Arcs, RouteStretch};
use super::drawing::OpenDrawing;
use super::formula::Inequality;
use super::linear::{Bounding, Connections, OpenEdge};
use super::links;
use super::timing::Timing;
use crate::budget::Stop;
use crate::model::{Numbers, Place, Rules};
use crate::rules::Literal;

/// Where few links have a direction of their own, a programme without directions is nearly as tight, and half the size.
fn needs_directions(rules: &Rules) -> bool {
    rules.graph().is_some() || rules.turns.is_some() || rules.has_ice() || rules.numbers == Some(Numbers::Jumps)
}

pub fn bounding<'a>(
    drawing: &OpenDrawing<'a>,
    all_arcs: Option<&Arcs>,
    stretches: &[RouteStretch],
    timing: &Timing,
) -> Result<Bounding<'a>, Stop> {
    let (rules, outside, (visited, links)) = (drawing.rules, drawing.visited.len(), drawing.closed());
    drawing.formula.budget.spend(200 * links.len())?;
    let arcs = all_arcs.filter(|_| needs_directions(rules));
    let taken = |[one, other]: [Place; 2]| match arcs {
        Some(arcs) => [arcs.between([one, other]), arcs.between([other, one])],
        None => [drawing.links.between([one, other]), Literal::FALSE],
    };
    let (inner, closing) = links.split_at(drawing.links.all().len());
    let mut edges = Vec::from_iter(inner.iter().map(|&(ends, _)| (ends, taken(ends))));
    edges.extend(closing.iter().map(|&(ends, link)| (ends, [link, Literal::FALSE])));

    let (mut rows, mut moves, mut spare) = (Vec::new(), Vec::new(), drawing.shape_rows(taken));
    if let Some(arcs) = arcs {
        let ways = |place| arcs.ways(place, drawing).map(|ways| Inequality::count(ways, 1, visited[place]));
        rows.extend((0..outside).flat_map(ways));
        moves.extend(arcs.all().iter().map(|(crossing, arc)| ([crossing.from, crossing.to], *arc)));
        let stubs = |place| [([outside, place], drawing.begins[place]), ([place, outside], drawing.finishes[place])];
        moves.extend((0..outside).flat_map(stubs).filter(|stub| stub.1 != Literal::FALSE));
        spare.extend_from_slice(&arcs.tightening);
    } else {
        rows.extend(drawing.degrees());
        moves.extend(links.iter().flat_map(|&([one, other], link)| [([one, other], link), ([other, one], link)]));
        spare.extend(all_arcs.into_iter().flat_map(|arcs| one_way_rows(arcs, drawing)));
    }
    for (portal, twin) in (0..outside).filter_map(|place| Some((place, rules.twin(place)?))) {
        rows.push(Inequality::count(taken([portal, twin]), 1, visited[portal]));
    }
    if !rules.is_loop() && !rules.has_pairs() {
        rows.extend([&drawing.begins, &drawing.finishes].map(|it| Inequality::count(it.clone(), 1, Literal::TRUE)));
        spare.extend(rules.doors().iter().map(|&door| Inequality::clause([!visited[door], drawing.finishes[door]])));
    }
    rows.retain(|row| row.terms.iter().any(|term| term.0.constant().is_none()));
    spare.extend(edges.iter().flat_map(|edge| visits_at_ends(edge, &visited)));
    let connections = Connections::new(visited, moves, edges, if arcs.is_some() { 1 } else { 2 }, stretches.to_vec());
    Bounding::new(&timing.weights, rows, spare, connections, drawing.formula.budget)
}

/// An edge is taken no more than either of its ends is visited.
fn visits_at_ends(&(ends, [forth, back]): &OpenEdge, visited: &[Literal]) -> impl Iterator<Item = Inequality> {
    let optional = ends.map(|end| visited[end]).into_iter().filter(|visited| visited.constant().is_none());
    optional.map(move |visited| Inequality::at_least(vec![(visited, 1), (forth, -1), (back, -1)], 0))
}

/// A visit takes a link by which it can enter, and one by which it can leave.
fn one_way_rows(arcs: &Arcs, drawing: &OpenDrawing<'_>) -> Vec<Inequality> {
    let (mut rows, link) = (Vec::new(), |(it, _): (links::Crossing, Literal)| drawing.links.between([it.from, it.to]));
    for (place, &visited) in drawing.visited.iter().enumerate() {
        let ins = Vec::from_iter(arcs.entering(place).map(link).chain([drawing.begins[place], !visited]));
        let outs = Vec::from_iter(arcs.leaving(place).map(link).chain([drawing.finishes[place], !visited]));
        let lacks_a_link = |ways: &Vec<Literal>| ways.len() < drawing.links.at(place).count() + 2;
        rows.extend([ins, outs].into_iter().filter(lacks_a_link).map(Inequality::clause));
    }
    rows
}
