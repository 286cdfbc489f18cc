//! A route's time as a sum over the places that it visits, and what can be said of it without a search.

use std::ops::RangeInclusive;

use super::drawing::OpenDrawing;
use crate::budget::Stop;
use crate::graph::{UNREACHED, fewest_moves};
use crate::model::{Numbers, Place};
use crate::rules::{Literal, Sum};

pub struct Timing {
    /// The seconds that each literal adds.
    weights: Vec<(Literal, i128)>,
    /// The same sum, with what is sure taken out of it.
    time: Sum,
    /// Whether the number of moves is odd, where that is the time.
    is_odd: Option<Literal>,
    /// For each place, the fewest moves of a route that visits it, where it has one start or doors.
    detours: Vec<u64>,
    /// No route's time is outside these.
    pub bounds: RangeInclusive<u64>,
}

impl Timing {
    pub fn new(drawing: &mut OpenDrawing<'_>) -> Result<Self, Stop> {
        let (rules, grid) = (drawing.rules, drawing.grid);
        let seconds =
            |place: Place| grid.number(place).filter(|_| rules.numbers == Some(Numbers::Seconds)).map_or(1, i128::from);
        let is_dark = |place: &Place| (place / grid.width() + place % grid.width()) % 2 == 1;
        let visits = Vec::from_iter((0..grid.area()).map(|place| (drawing.visited[place], seconds(place))));
        let paired = if rules.has_pairs() { grid.numbered() } else { &[] };
        // No move leads to the place where a path begins.
        let mut beginnings = Vec::new();
        if rules.is_weighted() {
            beginnings.extend((0..grid.area()).map(|place| (drawing.begins[place], -seconds(place))));
        } else if !rules.is_loop() {
            beginnings.push((Literal::TRUE, -(paired.len() as i128 / 2).max(1)));
        }

        let circuit = &mut drawing.formula.circuit;
        let mut on_dark = |ends: &[Literal]| circuit.any((0..grid.area()).filter(is_dark).map(|place| ends[place]));
        let (begins_dark, finishes_dark) = (on_dark(&drawing.begins), on_dark(&drawing.finishes));
        let is_odd = circuit
            .differ(begins_dark, finishes_dark)
            .negated_if(paired.iter().filter(|it| is_dark(it)).count() % 2 == 1);

        let distances = |sources: &[Place]| {
            let near = |place| drawing.links_at(place).map(|link| link.1);
            fewest_moves(grid.area(), sources.iter().copied(), drawing.formula.budget, |_| 10, near)
        };
        let (mut detours, mut least) = (vec![0; grid.area()], if rules.is_loop() { 4 } else { 0 });
        for pair in paired.chunks(2) {
            least += u64::from(distances(&pair[..1])?[pair[1]]);
        }
        let start = rules.fixed_start();
        let ends = [start.as_slice(), if rules.is_loop() { start.as_slice() } else { rules.doors() }];
        for sources in ends.into_iter().filter(|sources| paired.is_empty() && !sources.is_empty()) {
            detours.iter_mut().zip(distances(sources)?).for_each(|(detour, moves)| *detour += u64::from(moves));
        }
        let sure = (0..grid.area()).filter(|&place| drawing.visited[place] == Literal::TRUE);
        least = sure
            .map(|place| detours[place])
            .chain(detours.iter().copied().min())
            .fold(least, u64::max)
            .min(UNREACHED.into());

        // Each path takes the two colours in turn, so it has at most one place to spare.
        let open = Vec::from_iter((0..grid.area()).filter(|&place| rules.is_open(place)));
        let dark = open.iter().filter(|place| is_dark(place)).count();
        let most = match rules.is_weighted() {
            true => open.iter().map(|&place| seconds(place) as u64).sum(),
            false => 2 * dark.min(open.len() - dark) as u64,
        };
        let mut time = count_by_layers(drawing)?;
        // The count has the first second of each visit.
        visits.iter().for_each(|&(visited, seconds)| time.add_if(visited, seconds - 1));
        beginnings.iter().for_each(|&(begins, seconds)| time.add_if(begins, seconds));
        let weights = visits.into_iter().chain(beginnings).filter(|weight| weight.0 != Literal::FALSE).collect();
        Ok(Self { weights, time, is_odd: (!rules.is_weighted()).then_some(is_odd), detours, bounds: least..=most })
    }

    pub fn of_model(&self, is_true: impl Fn(Literal) -> bool) -> u64 {
        self.weights.iter().filter(|weight| is_true(weight.0)).map(|weight| weight.1).sum::<i128>() as u64
    }

    /// A literal that holds the time to this range.
    pub fn within(&self, times: RangeInclusive<u64>, drawing: &mut OpenDrawing<'_>) -> Literal {
        let (mut least, mut most) = (*times.start().max(self.bounds.start()), *times.end().min(self.bounds.end()));
        if let Some(is_odd) = self.is_odd.and_then(Literal::constant) {
            least += u64::from((least % 2 == 1) != is_odd);
            most = most.saturating_sub(u64::from((most % 2 == 1) != is_odd));
        }
        if least > most {
            return Literal::FALSE;
        }
        let (formula, time) = (&mut drawing.formula, &self.time);
        let holds = formula.input();
        let mut demands =
            vec![formula.circuit.at_least(time, least.into()), !formula.circuit.at_least(time, i128::from(most) + 1)];
        demands.extend(self.is_odd.filter(|_| least == most).map(|is_odd| is_odd.negated_if(least % 2 == 0)));
        demands.extend(self.detours.iter().zip(&drawing.visited).filter(|it| *it.0 > most).map(|it| !*it.1));
        demands.into_iter().for_each(|demand| formula.demand(&[!holds, demand]));
        holds
    }
}

/// How many places are visited. A route crosses each layer of a breadth-first search between two places that it is sure
/// to visit, and a loop does so twice. Only what is more than that is left open, which a solver could not learn by clauses.
fn count_by_layers(drawing: &mut OpenDrawing<'_>) -> Result<Sum, Stop> {
    let (area, mut count) = (drawing.grid.area(), Sum::default());
    drawing.formula.forget_model();
    let sure = Vec::from_iter((0..area).filter(|&place| drawing.formula.is_true(drawing.visited[place])));
    let origin = drawing.rules.fixed_start().or(sure.first().copied()).filter(|_| !drawing.rules.has_pairs());
    let near = |place| drawing.links_at(place).map(|link| link.1);
    let layers = fewest_moves(area, origin, drawing.formula.budget, |_| 10, near)?;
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
