//! A route's time as a weighted sum of literals, and what can be said of it without a search.

use std::ops::RangeInclusive;

use super::directions::Arcs;
use super::drawing::OpenDrawing;
use super::links;
use super::steps::Tail;
use crate::budget::{Budget, Stop};
use crate::graph::{UNREACHED, fewest_moves};
use crate::model::{Numbers, Place, Rules};
use crate::rules::{Literal, Sum};
use crate::solve::states::RelaxedGraph;

/// A longer chain of parities would propagate too late to help.
const MOST_IN_A_PARITY: usize = 64;

pub struct Timing {
    /// The seconds that each literal adds.
    pub weights: Vec<(Literal, i64)>,
    /// The same sum, with what is sure taken out of it.
    time: Sum,
    /// Whether it is odd, where few literals decide that.
    is_odd: Option<Literal>,
    /// Literals, each with seconds that no route beats if it holds.
    detours: Vec<(Literal, u64)>,
    /// No route's time is outside these.
    pub bounds: RangeInclusive<u64>,
}

/// What a move takes if it ends there. A portal and its twin take one second between them.
fn seconds(rules: &Rules, place: Place) -> i64 {
    let written = rules.number_as(Numbers::Seconds, place);
    written.map_or(rules.twin(place).is_none_or(|twin| place < twin).into(), i64::from)
}

impl Timing {
    /// `halts` are the ways for a move to end on ice.
    pub fn new(
        drawing: &mut OpenDrawing<'_>,
        arcs: Option<&Arcs>,
        halts: &[(Place, Literal)],
        tail: Option<&Tail>,
    ) -> Result<Self, Stop> {
        let (rules, places) = (drawing.rules, 0..drawing.visited.len());
        drawing.formula.budget.spend(50 * (places.len() + drawing.links.all().len()))?;
        let (mut weights, mut time, mut is_odd) = (Vec::new(), Sum::default(), None);
        if rules.graph().is_some() && rules.is_weighted() {
            let crossings = links::crossings(rules, false, drawing.formula.budget)?.into_iter();
            let undirected = || crossings.map(|it| (it, drawing.links.between([it.from, it.to]))).collect();
            let moves = arcs.map_or_else(undirected, |arcs| arcs.all().to_vec());
            weights.extend(moves.into_iter().map(|(crossing, literal)| (literal, i64::from(crossing.seconds))));
        } else if rules.has_ice() {
            let firm = places.filter(|&place| !links::slides(rules, place));
            weights.extend(firm.flat_map(|it| {
                [(drawing.visited[it], 1), (drawing.begins[it], -1)]
                    .map(|(literal, sign)| (literal, sign * seconds(rules, it)))
            }));
            weights.extend(halts.iter().map(|&(place, halts)| (halts, seconds(rules, place))));
        } else {
            // Each visit has a first second, but for that of a place where a path begins.
            let extra = |place| {
                [
                    (drawing.visited[place], seconds(rules, place) - 1),
                    (drawing.begins[place], 1 - seconds(rules, place)),
                ]
            };
            weights.extend(places.flat_map(extra).filter(|weight| weight.0 != Literal::FALSE && weight.1 != 0));
            is_odd = parity(drawing, &weights);
            let paths =
                if rules.has_pairs() { drawing.grid().numbered().len() / 2 } else { usize::from(!rules.is_loop()) };
            weights.push((Literal::TRUE, -(paths as i64)));
            time = count_by_layers(drawing)?;
        }
        weights.iter().for_each(|&(literal, weight)| time.add_if(literal, weight.into()));
        if !(rules.has_ice() || rules.graph().is_some() && rules.is_weighted()) {
            weights.extend(drawing.visited.iter().map(|&visited| (visited, 1)));
        }
        weights.retain(|weight| weight.0 != Literal::FALSE);
        let (detours, least) = detours(drawing)?;
        let mut detours = Vec::from_iter(drawing.visited.iter().copied().zip(detours));
        if let Some(Tail { last, time: before, is_late }) = tail {
            let moves = distances(drawing, &[*last])?;
            detours.extend(is_late.iter().zip(moves).map(|(&is_late, moves)| (is_late, before + u64::from(moves))));
        }
        let least = least.max(least_by_numbers(rules, drawing.formula.budget)?);
        let open =
            weights.iter().map(|&(literal, weight)| if literal == Literal::TRUE { weight } else { weight.max(0) });
        let most = (open.sum::<i64>().max(0) as u64).min(most_by_colours(drawing));
        Ok(Self { weights, time, is_odd, detours, bounds: least..=most })
    }

    pub fn of_model(&self, is_true: impl Fn(Literal) -> bool) -> u64 {
        self.weights.iter().filter(|weight| is_true(weight.0)).map(|weight| weight.1).sum::<i64>() as u64
    }

    /// Those of these times that are not yet known to be impossible.
    pub fn possible(&self, times: &RangeInclusive<u64>) -> RangeInclusive<u64> {
        let (least, most) = (*times.start().max(self.bounds.start()), *times.end().min(self.bounds.end()));
        let is_wrong =
            |time: u64| self.is_odd.and_then(Literal::constant).is_some_and(|is_odd| (time % 2 == 1) != is_odd);
        least.saturating_add(is_wrong(least).into())..=most.saturating_sub(is_wrong(most).into())
    }

    /// A literal that holds the time to this range.
    pub fn within(&self, times: &RangeInclusive<u64>, drawing: &mut OpenDrawing<'_>) -> Literal {
        let (least, most) = self.possible(times).into_inner();
        if least > most {
            return Literal::FALSE;
        }
        let (formula, time) = (&mut drawing.formula, &self.time);
        let holds = formula.guard();
        let mut demands =
            vec![formula.circuit.at_least(time, least.into()), !formula.circuit.at_least(time, i128::from(most) + 1)];
        demands.extend(self.is_odd.filter(|_| least == most).map(|is_odd| is_odd.negated_if(least % 2 == 0)));
        demands.extend(self.detours.iter().filter(|it| it.1 > most).map(|it| !it.0));
        demands.into_iter().for_each(|demand| formula.demand(&[!holds, demand]));
        holds
    }
}

fn is_dark(drawing: &OpenDrawing<'_>, place: Place) -> bool {
    drawing.rules.grid().is_some_and(|grid| grid.is_dark(place))
}

/// The links that do not change colour on a chessboard.
fn level_links(drawing: &OpenDrawing<'_>) -> impl Iterator<Item = Literal> {
    drawing.links.all().iter().filter(|it| is_dark(drawing, it.0[0]) == is_dark(drawing, it.0[1])).map(|it| it.1)
}

/// Whether the links and these extra seconds come to an odd number. The colours of the ends tell that of most links.
fn parity(drawing: &mut OpenDrawing<'_>, extra: &[(Literal, i64)]) -> Option<Literal> {
    let mut odd = Vec::from_iter(level_links(drawing).chain(extra.iter().filter(|it| it.1 % 2 != 0).map(|it| it.0)));
    (odd.iter().filter(|it| it.constant().is_none()).count() <= MOST_IN_A_PARITY).then_some(())?;
    let dark = Vec::from_iter((0..drawing.visited.len()).filter(|&place| is_dark(drawing, place)));
    odd.extend(dark.iter().map(|&place| Literal::from(drawing.is_paired(place))));
    let circuit = &mut drawing.formula.circuit;
    odd.extend([&drawing.begins, &drawing.finishes].map(|ends| circuit.any(dark.iter().map(|&place| ends[place]))));
    Some(odd.into_iter().fold(Literal::FALSE, |so_far, literal| circuit.differ(so_far, literal)))
}

/// A path that takes the two colours in turn has at most one place to spare.
fn most_by_colours(drawing: &OpenDrawing<'_>) -> u64 {
    if drawing.rules.is_weighted() || level_links(drawing).next().is_some() {
        return u64::MAX;
    }
    let open = (0..drawing.visited.len()).filter(|&place| drawing.rules.is_open(place));
    let (dark, light): (Vec<Place>, Vec<Place>) = open.partition(|&place| is_dark(drawing, place));
    2 * dark.len().min(light.len()) as u64
}

/// The fewest links from any of `sources` to each place.
fn distances(drawing: &OpenDrawing<'_>, sources: &[Place]) -> Result<Vec<u32>, Stop> {
    let near = |place| drawing.links.at(place).map(|link| link.0);
    fewest_moves(drawing.visited.len(), sources.iter().copied(), drawing.formula.budget, |_| 10, near)
}

/// For each place, the fewest moves of a route that visits it; and the fewest of any route.
fn detours(drawing: &OpenDrawing<'_>) -> Result<(Vec<u64>, u64), Stop> {
    let (rules, places) = (drawing.rules, drawing.visited.len());
    let mut detours = vec![0; places];
    if rules.has_ice() || rules.has_portals() {
        return Ok((detours, 0));
    }
    let numbered = rules.numbered();
    let mut least = if rules.is_loop() { 3 } else { 0 };
    if rules.has_pairs() {
        for pair in numbered.chunks(2) {
            least += u64::from(distances(drawing, &pair[..1])?[pair[1]]);
        }
        return Ok((detours, least));
    }
    let start = rules.fixed_start();
    let ends = [start.as_slice(), if rules.is_loop() { start.as_slice() } else { rules.doors() }];
    for sources in ends.into_iter().filter(|sources| !sources.is_empty()) {
        detours.iter_mut().zip(distances(drawing, sources)?).for_each(|(detour, moves)| *detour += u64::from(moves));
    }
    if let Some(&last) = numbered.last().filter(|_| rules.numbers == Some(Numbers::Steps)) {
        let rest = if rules.doors().is_empty() { 0 } else { distances(drawing, rules.doors())?[last] };
        least = u64::from(drawing.grid().label(last)).saturating_sub(1) + u64::from(rest);
    }
    let sure = (0..places).filter(|&place| drawing.visited[place] == Literal::TRUE).map(|place| detours[place]);
    least = sure.chain(detours.iter().copied().min()).fold(least, u64::max).min(UNREACHED.into());
    Ok((detours, least))
}

/// With `numbers order`, the least time of each stretch from one number to the next that passes no other.
fn least_by_numbers(rules: &Rules, budget: &Budget) -> Result<u64, Stop> {
    let Some(grid) = rules.numbered_grid(Numbers::Order).filter(|_| !rules.visit.all) else { return Ok(0) };
    let (links, mut least) = (RelaxedGraph::of(rules, budget)?, 0u64);
    let stops = Vec::from_iter(rules.fixed_start().into_iter().chain(grid.numbered().iter().copied()));
    for (nth, &stop) in stops.iter().enumerate() {
        let distances = links.distances_up_to([stop], |place| grid.number(place).is_some(), budget)?;
        let next = stops.get(nth + 1).map_or(rules.doors(), std::slice::from_ref);
        least = least.saturating_add(next.iter().map(|&place| distances[place]).min().unwrap_or(0));
    }
    Ok(least.min(UNREACHED.into()))
}

/// How many places are visited. A route crosses each layer of a breadth-first search between two places that it is sure
/// to visit, and a loop does so twice. Only what is more than that is left open, which a solver could not learn by
/// clauses.
fn count_by_layers(drawing: &mut OpenDrawing<'_>) -> Result<Sum, Stop> {
    let (area, mut count) = (drawing.visited.len(), Sum::default());
    drawing.formula.forget_model();
    let sure = Vec::from_iter((0..area).filter(|&place| drawing.formula.is_true(drawing.visited[place])));
    let origin = drawing.rules.fixed_start().or(sure.first().copied()).filter(|_| !drawing.rules.has_pairs());
    let layers = distances(drawing, origin.as_slice())?;
    let nearest_door = drawing.rules.doors().iter().map(|&door| layers[door]).min();
    let depths = sure.iter().map(|&place| layers[place]).chain(nearest_door);
    let depth = depths.filter(|&layer| layer != UNREACHED).max().unwrap_or(0) as usize;
    let crossings = if drawing.rules.is_loop() { 2 } else { 1 };
    // For each layer, whether one and whether two of its places so far are visited.
    let mut so_far = vec![[Literal::FALSE; 2]; depth];
    for (&visited, &layer) in drawing.visited.iter().zip(&layers) {
        let circuit = &mut drawing.formula.circuit;
        let Some(seen) = so_far.get_mut(layer as usize).filter(|_| layer > 0) else {
            count.add_if(visited, 1);
            continue;
        };
        count.add_if(circuit.and(visited, seen[crossings - 1]), 1);
        let is_second = circuit.and(visited, seen[0]);
        *seen = [circuit.or(seen[0], visited), circuit.or(seen[1], is_second)];
    }
    for seen in so_far.iter().skip(1) {
        drawing.formula.clause([seen[crossings - 1]]);
        count.add_if(Literal::TRUE, crossings as i128);
    }
    Ok(count)
}
