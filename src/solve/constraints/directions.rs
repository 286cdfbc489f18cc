//! Which way the route takes each link, where that matters, and the rule of `turns`.

use super::drawing::OpenDrawing;
use super::formula::Inequality;
use super::links::{self, Crossing};
use crate::budget::Stop;
use crate::graph::Adjacency;
use crate::model::{Cell, Direction, Numbers, Place, Rules};
use crate::rules::Literal;

pub fn matter(rules: &Rules) -> bool {
    rules.numbers == Some(Numbers::Steps)
        || rules.numbers == Some(Numbers::Order) && rules.is_loop()
        || rules.turns.is_some()
        || !links::are_two_way(rules)
        || rules.has_ice()
        || rules.has_cell(|cell| cell == Cell::Lock)
}

/// Where a loop's numbers are counted from.
pub fn loop_start(rules: &Rules) -> Option<Place> {
    rules.fixed_start().or(rules.ordered().first().copied()).filter(|_| rules.is_loop())
}

/// A stretch of the route, if it is walked: from one of some places to another, through none that is barred. The
/// outside is the place after the last.
#[derive(Clone)]
pub struct RouteStretch {
    pub from: Vec<Place>,
    pub to: Place,
    pub barred: Vec<Place>,
    pub is_walked: Literal,
}

/// Each crossing, and whether the route makes it.
pub struct Arcs {
    all: Vec<(Crossing, Literal)>,
    leaving: Adjacency,
    entering: Adjacency,
    /// Some of the clauses about them, which are worth a row in a linear programme once it breaks them.
    pub tightening: Vec<Inequality>,
}

impl Arcs {
    pub fn new(crossings: &[Crossing], drawing: &mut OpenDrawing<'_>) -> Result<Self, Stop> {
        let OpenDrawing { rules, formula, links, .. } = drawing;
        let all = Vec::from_iter(crossings.iter().map(|&crossing| (crossing, formula.input())));
        let mut halves = vec![[Literal::FALSE; 2]; links.all().len()];
        for &(Crossing { from, to, .. }, arc) in &all {
            formula.budget.spend(20)?;
            links.number([from, to]).into_iter().for_each(|link| halves[link][usize::from(from < to)] = arc);
        }
        for (&(_, link), halves) in links.all().iter().zip(halves) {
            formula.one_of(&halves, link);
            formula.account()?;
        }
        let by = |end: fn(&Crossing) -> Place| {
            Adjacency::from_pairs(rules.places(), all.iter().zip(0..).map(|(arc, number)| (end(&arc.0), number)))
        };
        let mut arcs = Self { leaving: by(|it| it.from), entering: by(|it| it.to), all, tightening: Vec::new() };
        for place in 0..drawing.visited.len() {
            for ways in arcs.ways(place, drawing) {
                drawing.formula.one_of(&ways, drawing.visited[place]);
            }
            arcs.keep_turns(place, drawing);
            drawing.formula.account()?;
        }
        Ok(arcs)
    }

    pub fn all(&self) -> &[(Crossing, Literal)] {
        &self.all
    }

    pub fn leaving(&self, place: Place) -> impl Iterator<Item = (Crossing, Literal)> + Clone {
        self.leaving.of(place).iter().map(|&number| self.all[number as usize])
    }

    pub fn entering(&self, place: Place) -> impl Iterator<Item = (Crossing, Literal)> + Clone {
        self.entering.of(place).iter().map(|&number| self.all[number as usize])
    }

    pub fn between(&self, [from, to]: [Place; 2]) -> Literal {
        self.leaving(from).find(|arc| arc.0.to == to).map_or(Literal::FALSE, |arc| arc.1)
    }

    /// The ways into a place and the ways out of it. A visit takes one of each.
    pub fn ways(&self, place: Place, drawing: &OpenDrawing<'_>) -> [Vec<Literal>; 2] {
        [
            self.entering(place).map(|arc| arc.1).chain([drawing.begins[place]]).collect(),
            self.leaving(place).map(|arc| arc.1).chain([drawing.finishes[place]]).collect(),
        ]
    }

    /// One of these holds.
    pub fn tighten(&mut self, literals: Vec<Literal>, drawing: &mut OpenDrawing<'_>) {
        drawing.formula.clause(literals.iter().copied());
        self.tightening.push(Inequality::clause(literals));
    }

    /// A walker keeps its heading through a portal, and a slide is no turn.
    fn keep_turns(&mut self, place: Place, drawing: &mut OpenDrawing<'_>) {
        let Some(allowed) = &drawing.rules.turns else { return };
        let (exit, is_ice) = (drawing.rules.twin(place).unwrap_or(place), links::slides(drawing.rules, place));
        let headed = |arc: (Crossing, Literal)| Some((arc.0.heading?, arc.1));
        let ins = Vec::from_iter(self.entering(place).filter_map(headed));
        let outs = Vec::from_iter(self.leaving(exit).filter_map(headed));
        let fits = |before: Direction, after| allowed.contains(&before.turn_to(after)) || is_ice && before == after;
        for &(heading, arc) in &ins {
            let onward = outs.iter().filter(|out| fits(heading, out.0)).map(|out| out.1);
            self.tighten(onward.chain([!arc, drawing.finishes[exit]]).collect(), drawing);
            outs.iter().filter(|out| !fits(heading, out.0)).for_each(|out| drawing.formula.clause([!arc, !out.1]));
        }
        for &(heading, arc) in &outs {
            let sources = ins.iter().filter(|it| fits(it.0, heading)).map(|it| it.1);
            self.tighten(sources.chain([!arc, drawing.begins[place]]).collect(), drawing);
        }
    }
}
