//! What the walker carries along the route: its keys, and how many numbers it has passed.

use super::directions::{Arcs, RouteStretch, loop_start};
use super::drawing::OpenDrawing;
use crate::budget::Stop;
use crate::graph::ones;
use crate::model::{Cell, Numbers, Place, Rules};
use crate::rules::Literal;

#[derive(Default)]
pub struct Carried {
    /// For each letter that has a lock: its bit, and for each place whether its key is held on leaving there.
    keys: Vec<(u32, Vec<Literal>)>,
    /// With `numbers order`, the bits of how many have been passed on leaving each place, in Gray code.
    passed: Vec<Vec<Literal>>,
    pub stretches: Vec<RouteStretch>,
}

/// Whether the numbers must be passed from the least to the greatest.
pub fn has_order(rules: &Rules) -> bool {
    matches!(rules.numbers, Some(Numbers::Order | Numbers::Steps))
}

fn gray_bit(count: usize, bit: usize) -> bool {
    (count ^ count >> 1) >> bit & 1 == 1
}

impl Carried {
    pub fn new(arcs: Option<&Arcs>, drawing: &mut OpenDrawing<'_>) -> Result<Self, Stop> {
        let (rules, mut carried) = (drawing.rules, Self::default());
        let Some(grid) = rules.grid() else { return Ok(carried) };
        for letter in ones(grid.key_bits(Cell::Lock).into()) {
            carried.keep_locks(1 << letter, arcs, drawing)?;
        }
        match rules.numbers {
            Some(Numbers::Order) => carried.keep_order(arcs, drawing)?,
            Some(Numbers::Steps) => {}
            _ => return Ok(carried),
        }
        let outside = (!rules.is_loop()).then_some(grid.area());
        let stops = Vec::from_iter(grid.numbered().iter().copied().chain(outside));
        for (&from, &to) in stops.iter().zip(stops.iter().cycle().skip(1)).filter(|it| it.0 != it.1) {
            drawing.formula.budget.spend(stops.len())?;
            let barred = stops.iter().copied().filter(|&it| it != from && it != to).collect();
            carried.stretches.push(RouteStretch { from: vec![from], to, barred, is_walked: Literal::TRUE });
        }
        Ok(carried)
    }

    /// One of these holds just if what the walker carries on leaving `from` keeps it out of `to`.
    pub fn refusals(&self, [from, to]: [Place; 2], drawing: &OpenDrawing<'_>) -> Vec<Literal> {
        let grid = drawing.grid();
        match grid.cells()[to] {
            Cell::Lock => self.keys.iter().filter(|it| it.0 == grid.key_bit(to)).map(|it| !it.1[from]).collect(),
            Cell::Number => {
                let turn = grid.numbered().partition_point(|&it| grid.label(it) < grid.label(to));
                self.passed.iter().enumerate().map(|(bit, bits)| bits[from].negated_if(gray_bit(turn, bit))).collect()
            }
            _ => Vec::new(),
        }
    }

    fn keep_locks(&mut self, letter: u32, arcs: Option<&Arcs>, drawing: &mut OpenDrawing<'_>) -> Result<(), Stop> {
        let grid = drawing.grid();
        let [keys, locks] = [Cell::Key, Cell::Lock]
            .map(|cell| Vec::from_iter(grid.places_of(cell).filter(|&it| grid.key_bit(it) == letter)));
        let is_key = |place: Place| keys.binary_search(&place).is_ok();
        let held = carry(|place| is_key(place).then_some([None, Some(true)]), arcs, drawing)?;
        for &lock in &locks {
            drawing.formula.clause([!drawing.visited[lock], held[lock]]);
            drawing.formula.clause(keys.iter().map(|&key| drawing.visited[key]).chain([!drawing.visited[lock]]));
            self.stretches.push(RouteStretch {
                from: keys.clone(),
                to: lock,
                barred: vec![grid.area()],
                is_walked: drawing.visited[lock],
            });
        }
        if let [key] = keys[..] {
            self.stretches.push(RouteStretch {
                from: vec![grid.area()],
                to: key,
                barred: locks,
                is_walked: drawing.visited[key],
            });
        }
        self.keys.push((letter, held));
        Ok(())
    }

    fn keep_order(&mut self, arcs: Option<&Arcs>, drawing: &mut OpenDrawing<'_>) -> Result<(), Stop> {
        let (numbered, mut turns) = (drawing.grid().numbered(), vec![None; drawing.visited.len()]);
        numbered.iter().enumerate().for_each(|(turn, &place)| turns[place] = Some(turn));
        let home = loop_start(drawing.rules);
        if home.is_some_and(|home| turns[home].is_some_and(|turn| turn > 0)) {
            drawing.formula.clause([]);
        }
        for &([one, other], link) in drawing.links.all() {
            let skips = turns[one].zip(turns[other]).is_some_and(|(one, other)| one.abs_diff(other) > 1);
            drawing.formula.clause([!link, (!skips || home.is_some()).into()]);
        }
        for bit in 0..(numbered.len() + 1).next_power_of_two().ilog2() as usize {
            let given = |place: Place| {
                let counts = match turns[place] {
                    turn if home == Some(place) => [numbered.len(), usize::from(turn.is_some())],
                    turn => [turn?, turn? + 1],
                };
                Some(counts.map(|count| Some(gray_bit(count, bit))))
            };
            let bits = carry(given, arcs, drawing)?;
            for (place, &own) in bits.iter().enumerate() {
                drawing.formula.clause([!drawing.finishes[place], own.negated_if(!gray_bit(numbered.len(), bit))]);
            }
            for (turn, &place) in numbered.iter().enumerate().filter(|_| arcs.is_none()) {
                let [before, after] = [turn, turn + 1].map(|count| Literal::from(gray_bit(count, bit)));
                let mut ways = vec![(drawing.begins[place], before), (drawing.finishes[place], after)];
                ways.extend(drawing.links.at(place).map(|(other, link)| match turns[other] {
                    None => (link, bits[other]),
                    Some(next) if next == turn + 1 => (link, after),
                    Some(_) => (link, before),
                }));
                keep_change(&ways, [before, after], drawing)?;
            }
            self.passed.push(bits);
        }
        Ok(())
    }
}

/// At a number, without directions: each way is a link, and the bit that it carries. One that is taken carries what
/// the bit is before the number, and the other what it is after.
fn keep_change(
    ways: &[(Literal, Literal)],
    [before, after]: [Literal; 2],
    drawing: &mut OpenDrawing<'_>,
) -> Result<(), Stop> {
    for (nth, &(link, bit)) in ways.iter().enumerate() {
        if before == after {
            drawing.formula.clause([!link, bit.negated_if(before == Literal::FALSE)]);
            continue;
        }
        for &(other_link, other_bit) in &ways[..nth] {
            drawing.formula.clause([!link, !other_link, bit, other_bit]);
            drawing.formula.clause([!link, !other_link, !bit, !other_bit]);
        }
    }
    drawing.formula.account()
}

/// A truth that is false at the beginning and changes only at some places, for which `given` says what it must be on
/// arriving and what it is on leaving. Returns what it is on leaving each place.
fn carry(
    given: impl Fn(Place) -> Option<[Option<bool>; 2]>,
    arcs: Option<&Arcs>,
    drawing: &mut OpenDrawing<'_>,
) -> Result<Vec<Literal>, Stop> {
    let OpenDrawing { formula, links, begins, .. } = drawing;
    let given = Vec::from_iter((0..begins.len()).map(given));
    let leaving =
        Vec::from_iter(given.iter().map(|it| it.and_then(|it| it[1]).map_or_else(|| formula.input(), Literal::from)));
    for (place, &own) in leaving.iter().enumerate() {
        let Some(arriving) = given[place].map_or(Some(own), |it| it[0].map(Literal::from)) else { continue };
        formula.clause([!begins[place], !arriving]);
        // Between two places that change nothing, it does not matter which way the link is taken.
        let is_plain = |other: Place| given[place].is_none() && given[other].is_none();
        links
            .at(place)
            .filter(|it| is_plain(it.0))
            .for_each(|(other, link)| formula.clause([!link, !own, leaving[other]]));
        for (crossing, arc) in arcs.iter().flat_map(|arcs| arcs.entering(place)).filter(|it| !is_plain(it.0.from)) {
            formula.clause([!arc, !arriving, leaving[crossing.from]]);
            formula.clause([!arc, arriving, !leaving[crossing.from]]);
        }
        formula.account()?;
    }
    Ok(leaving)
}
