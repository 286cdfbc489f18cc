//! All of a puzzle's rules as one formula, with the way from a model to a route and back.

use super::carried::Carried;
use super::directions::{self, Arcs};
use super::drawing::OpenDrawing;
use super::linear::Bounding;
use super::pairs::Colours;
use super::steps::{Steps, Tail};
use super::timing::Timing;
use super::{ice, links, rows};
use crate::budget::{Budget, Stop};
use crate::model::{Numbers, Place, Route, Rules};
use crate::rules::{Halt, Instance, Literal};

pub struct Model<'a> {
    pub drawing: OpenDrawing<'a>,
    arcs: Option<Arcs>,
    tail: Option<Tail>,
    carried: Carried,
    colours: Option<Colours>,
    pub halts: ice::Halts,
}

impl<'a> Model<'a> {
    /// The author's rules are left out, and given back as a literal for each place where one applies.
    pub fn unbound(rules: &'a Rules, budget: &'a Budget) -> Result<(Self, Vec<(Instance, Literal)>), Halt> {
        let is_directed = directions::matter(rules);
        let mut crossings = links::crossings(rules, is_directed, budget)?;
        let stepped = rules.numbered_grid(Numbers::Steps);
        let steps = stepped.map(|grid| Steps::new(rules, grid, &mut crossings, budget)).transpose()?;
        let mut drawing = OpenDrawing::new(rules, &crossings, is_directed, budget)?;
        let mut arcs = is_directed.then(|| Arcs::new(&crossings, &mut drawing)).transpose()?;
        let tail = steps.zip(arcs.as_ref()).map(|(steps, arcs)| steps.keep(arcs, &mut drawing)).transpose()?.flatten();
        let carried = Carried::new(arcs.as_ref(), &mut drawing)?;
        let on_ice = arcs.as_mut().filter(|_| rules.has_ice());
        let halts = on_ice.map(|arcs| ice::keep(arcs, &carried, &mut drawing)).transpose()?.unwrap_or_default();
        let colours = rules.has_pairs().then(|| Colours::new(&mut drawing)).transpose()?;
        let demands = rules.conditions.as_ref().map(|it| it.unfold(rules, &mut drawing, budget)).transpose()?;
        Ok((Self { drawing, arcs, tail, carried, colours, halts }, demands.unwrap_or_default()))
    }

    pub fn new(rules: &'a Rules, budget: &'a Budget) -> Result<Self, Stop> {
        let (mut model, mut demands) = Self::unbound(rules, budget).map_err(Halt::stop)?;
        // What is known outright shortens every later clause.
        demands.sort_by_key(|demand| demand.1.variable());
        for (_, literal) in demands {
            model.drawing.formula.demand(&[literal]);
            model.drawing.formula.account()?;
        }
        Ok(model)
    }

    /// See [`Colours::keep_taut`].
    pub fn keep_taut(&mut self) -> Result<(), Stop> {
        self.colours.as_ref().map_or(Ok(()), |colours| colours.keep_taut(&mut self.drawing))
    }

    pub fn timing(&mut self) -> Result<Timing, Stop> {
        Timing::new(&mut self.drawing, self.arcs.as_ref(), &self.halts.all, self.tail.as_ref())
    }

    /// The linear relaxation.
    pub fn bounding(&self, timing: &Timing) -> Result<Bounding<'a>, Stop> {
        rows::bounding(&self.drawing, self.arcs.as_ref(), &self.carried.stretches, timing)
    }

    /// The literals that tell one solution from another.
    pub fn telling(&self) -> Vec<Literal> {
        let mut telling = match &self.arcs {
            Some(arcs) => Vec::from_iter(arcs.all().iter().map(|arc| arc.1)),
            None => Vec::from_iter(self.drawing.links.all().iter().map(|link| link.1)),
        };
        telling.extend(self.drawing.begins.iter().chain(&self.drawing.finishes));
        telling.retain(|literal| literal.constant().is_none());
        telling
    }

    /// A literal that rules out this route, and all that count as it.
    pub fn other_than(&mut self, route: &Route) -> Literal {
        let (drawing, rules) = (&self.drawing, self.drawing.rules);
        let solution = rules.solution(route);
        let literal = |pair| self.arcs.as_ref().map_or_else(|| drawing.links.between(pair), |arcs| arcs.between(pair));
        let moves = solution.walks.iter().flat_map(|walk| walk.windows(2));
        let mut parts = Vec::from_iter(moves.map(|pair| literal([pair[0], pair[1]])));
        if !rules.is_loop() && !rules.has_pairs() {
            let mut ends = [route.start(), route.end()];
            if rules.counts_reverses_once() {
                ends.sort_unstable();
            }
            parts.extend([drawing.begins[ends[0]], drawing.finishes[ends[1]]]);
        }
        let differs = self.drawing.formula.guard();
        self.drawing.formula.clause(parts.into_iter().map(|part| !part).chain([!differs]));
        differs
    }

    /// A route for which these hold.
    pub fn solve(&mut self, assumptions: &[Literal]) -> Result<Option<Route>, Stop> {
        self.drawing.formula.solve(assumptions)?.then(|| self.route()).transpose()
    }

    /// The route of the last model. It has been replayed, and held against the author's rules by the evaluator.
    pub fn route(&self) -> Result<Route, Stop> {
        let (rules, budget) = (self.drawing.rules, self.drawing.formula.budget);
        budget.spend(30 * rules.places())?;
        let route = self.walked();
        assert_eq!(
            rules.broken_condition(Some(&route), budget).map_err(Halt::stop)?,
            None,
            "a model keeps the author's rules"
        );
        Ok(route)
    }

    /// The same, whether or not it keeps the author's rules.
    pub fn walked(&self) -> Route {
        self.drawing.rules.follow(self.stops()).expect("a model keeps the rules of moving")
    }

    /// The start, then where each move ends.
    fn stops(&self) -> Vec<Place> {
        let OpenDrawing { rules, formula, visited, begins, links, .. } = &self.drawing;
        let first_of = |literals: &[Literal]| literals.iter().position(|&literal| formula.is_true(literal));
        let start =
            rules.fixed_start().or(directions::loop_start(rules)).or_else(|| first_of(begins).or(first_of(visited)));
        let halts =
            rustc_hash::FxHashSet::from_iter(self.halts.all.iter().filter(|it| formula.is_true(it.1)).map(|it| it.0));
        let mut landings = rules.numbered().iter().copied().step_by(2).skip(1);
        let (mut stops, mut came_from, mut standing) = (Vec::from_iter(start), None, start);
        while let Some(at) = standing {
            let next = match &self.arcs {
                Some(arcs) => arcs.leaving(at).find(|arc| formula.is_true(arc.1)).map(|arc| arc.0.to),
                None => links.at(at).find(|link| formula.is_true(link.1) && Some(link.0) != came_from).map(|it| it.0),
            };
            let Some(next) = next else { break };
            let landing = if self.drawing.is_paired(next) { landings.next() } else { rules.twin(next) };
            came_from = Some(landing.map_or(at, |_| next)).filter(|_| landing.is_none() || !rules.has_pairs());
            let arrival = landing.unwrap_or(next);
            stops.extend((!links::slides(rules, arrival) || halts.contains(&arrival)).then_some(arrival));
            standing = Some(arrival).filter(|_| Some(arrival) != start);
        }
        stops
    }
}
