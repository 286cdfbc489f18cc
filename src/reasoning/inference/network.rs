//! A puzzle as inequalities over literals, each of which knows the premise that it comes from.
//!
//! Each use of a rule has its own copy of its gates. So all that passes from one clue to another is a fact about the
//! drawing, which a step can state.

use std::ops::Range;

use super::figure::{Figure, Unknown};
use crate::budget::{Budget, Hold, Stop};
use crate::graph::Adjacency;
use crate::model::{Direction, Rules};
use crate::rules::{Gate, Halt, Instance, Literal};

const BYTES_FOR_A_PLACE: usize = 1200;
const BYTES_FOR_A_TERM: usize = 48;

/// What an inequality says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Premise {
    /// A vertex has two links or none.
    Ways(usize),
    /// A link is where inside meets outside.
    Faces,
    Rule(Instance),
}

/// A weighted sum of literals, from which at most `spare` may be missing.
pub struct Inequality {
    pub terms: Range<u32>,
    pub spare: i32,
    /// Its place in [`RuleNetwork::premises`], where those of the vertices come first.
    pub premise: u32,
    /// What follows from it is too plain to be a step.
    pub is_silent: bool,
}

/// The rules at one cell, or of one region, with the vertices that they look at.
pub struct Neighbourhood {
    pub premises: Vec<u32>,
    pub unknowns: Vec<Literal>,
}

pub struct RuleNetwork<'a> {
    pub figure: Figure<'a>,
    pub premises: Vec<Premise>,
    pub inequalities: Vec<Inequality>,
    terms: Vec<(Literal, i32)>,
    /// By the code of a literal, the inequalities that it is in.
    pub uses: Adjacency,
    pub variables: usize,
    /// For each use of a rule, its premise and the unknowns that it reads.
    readings: Vec<(u32, Vec<Literal>)>,
    memory: Hold<'a>,
}

/// For one use of a rule: by the circuit's variable, the premise that last copied it, and its copy.
struct Copies {
    of: Vec<(u32, Literal)>,
    /// By the code of a literal, the premise that last said what follows from it.
    defined: Vec<u32>,
    undefined: Vec<Literal>,
    read: Vec<Literal>,
}

impl<'a> RuleNetwork<'a> {
    /// For rules that [`Figure::suits`].
    pub fn new(rules: &'a Rules, budget: &'a Budget) -> Result<Self, Stop> {
        let grid = rules.grid().expect("a drawing is on a grid");
        let memory = budget.hold(BYTES_FOR_A_PLACE * grid.area())?;
        budget.spend(100 * grid.area())?;
        let mut figure = Figure::new(rules, grid);
        let demands = rules.conditions.as_ref().map(|it| it.unfold(rules, &mut figure, budget));
        let demands = demands.transpose().map_err(Halt::stop)?.unwrap_or_default();
        let (variables, gates) = (figure.variables(), figure.circuit.variables());
        let (premises, inequalities, terms, uses, readings) = Default::default();
        let mut network = Self { figure, premises, inequalities, terms, uses, variables, readings, memory };
        (0..=grid.area()).for_each(|vertex| network.keep_ways(vertex));
        network.keep_faces();
        let (undefined, read) = Default::default();
        let mut copies = Copies { of: vec![(0, Literal::TRUE); gates], defined: vec![0; 2 * gates], undefined, read };
        for (instance, demand) in demands {
            let before = network.terms.len();
            network.keep_rule(instance, demand, &mut copies);
            budget.spend(8 * (network.terms.len() - before))?;
            network.memory.grow_to(BYTES_FOR_A_PLACE * grid.area() + BYTES_FOR_A_TERM * network.terms.len())?;
        }
        let numbered = network.inequalities.iter().zip(0..);
        let uses = numbered.flat_map(|(it, number)| network.terms(it).iter().map(move |term| (term.0.code(), number)));
        network.uses = Adjacency::from_pairs(2 * network.variables, uses);
        Ok(network)
    }

    #[inline]
    pub fn terms(&self, inequality: &Inequality) -> &[(Literal, i32)] {
        &self.terms[inequality.terms.start as usize..inequality.terms.end as usize]
    }

    /// It belongs to the latest premise. One whose weights are too great is left out, which only loses steps.
    fn at_least(&mut self, bound: i128, terms: impl IntoIterator<Item = (Literal, i128)>, is_silent: bool) {
        let (first, mut spare, mut sure) = (self.terms.len(), -bound, 0);
        for (literal, weight) in terms.into_iter().filter(|term| term.0 != Literal::FALSE) {
            let weight = weight.min(bound);
            spare += weight;
            if literal == Literal::TRUE { sure += weight } else { self.terms.push((literal, weight as i32)) }
        }
        if sure >= bound || spare + bound > i32::MAX.into() {
            return self.terms.truncate(first);
        }
        let (terms, premise) = (first as u32..self.terms.len() as u32, self.premises.len() as u32 - 1);
        self.inequalities.push(Inequality { terms, spare: spare.max(-1) as i32, premise, is_silent });
    }

    fn clause(&mut self, literals: impl IntoIterator<Item = Literal>, is_silent: bool) {
        self.at_least(1, literals.into_iter().map(|literal| (literal, 1)), is_silent);
    }

    fn keep_ways(&mut self, vertex: usize) {
        self.premises.push(Premise::Ways(vertex));
        let (figure, rules) = (&self.figure, self.figure.rules);
        let (visited, wanted) = (figure.visited[vertex], if figure.is_paired(vertex) { 1 } else { 2 });
        let links = Vec::from_iter(figure.links_at(vertex).map(|link| link.2));
        let stub = figure.stubs.get(vertex).copied().filter(|&stub| stub != Literal::FALSE);
        links.iter().for_each(|&link| self.clause([!link, visited], true));
        self.at_least(links.len() as i128 - wanted, links.iter().map(|&link| (!link, 1)), true);
        self.at_least(wanted, links.iter().map(|&link| (link, 1)).chain([(!visited, wanted)]), false);
        if let Some(stub) = stub.filter(|_| rules.fixed_start() == Some(vertex) || rules.is_door(vertex)) {
            self.clause([!visited, stub], true);
        }
        if vertex == self.figure.outside() && self.figure.visited[vertex] == Literal::TRUE {
            let doors = Vec::from_iter(rules.doors().iter().map(|&door| self.figure.stubs[door]));
            self.at_least(doors.len().min(1) as i128, doors.iter().map(|&door| (door, 1)), true);
            self.at_least(doors.len() as i128 - 1, doors.iter().map(|&door| (!door, 1)), true);
        }
    }

    fn keep_faces(&mut self) {
        self.premises.push(Premise::Faces);
        let width = self.figure.grid.width();
        for place in 0..if self.figure.speaks_of_inside { self.figure.faces.len() } else { 0 } {
            let own = self.figure.faces[place];
            for (way, stride, is_there) in
                [(Direction::Down, 1, place % width > 0), (Direction::Right, width, place >= width)]
            {
                let beyond = if is_there { self.figure.faces[place - stride] } else { Literal::FALSE };
                let link = self.figure.side(place, way);
                for clause in [[!own, beyond, link], [own, !beyond, link], [own, beyond, !link], [!own, !beyond, !link]]
                {
                    self.clause(clause, false);
                }
            }
        }
    }

    /// It says only what follows from each gate being as the rule wants it (Plaisted and Greenbaum's encoding).
    fn keep_rule(&mut self, instance: Instance, demand: Literal, copies: &mut Copies) {
        self.premises.push(Premise::Rule(instance));
        let own = self.copy(demand, copies);
        self.clause([own], false);
        while let Some(literal) = copies.undefined.pop() {
            let unless = !self.copy(literal, copies);
            let mut copy = |network: &mut Self, part: Literal| network.copy(part, copies);
            match self.figure.circuit.gate(literal).clone() {
                Gate::Input => {}
                Gate::And(parts) if literal.is_negated() => {
                    let parts = Vec::from_iter(parts.iter().map(|&part| copy(self, !part)));
                    self.clause(parts.into_iter().chain([unless]), false);
                }
                Gate::And(parts) => {
                    for &part in parts.iter() {
                        let part = copy(self, part);
                        self.clause([unless, part], false);
                    }
                }
                Gate::Differ([one, other]) => {
                    let other = other.negated_if(literal.is_negated());
                    for parts in [[one, other], [!one, !other]] {
                        let [one, other] = parts.map(|part| copy(self, part));
                        self.clause([unless, one, other], false);
                    }
                }
                Gate::AtLeast(addends, bound) => {
                    let total: i128 = addends.iter().map(|it| it.weight).sum();
                    let bound = if literal.is_negated() { total - bound + 1 } else { bound };
                    let term = |it: &crate::rules::Addend| {
                        (copy(self, it.literal.negated_if(literal.is_negated())), it.weight)
                    };
                    let terms = Vec::from_iter(addends.iter().map(term));
                    self.at_least(bound, terms.into_iter().chain([(unless, bound)]), false);
                }
            }
        }
        self.readings.push((self.premises.len() as u32 - 1, std::mem::take(&mut copies.read)));
    }

    fn copy(&mut self, literal: Literal, copies: &mut Copies) -> Literal {
        let (premise, variable) = (self.premises.len() as u32, literal.variable());
        let is_gate = variable >= self.figure.variables();
        if copies.of[variable].0 != premise {
            copies.of[variable] = (premise, Literal::of_variable(if is_gate { self.variables } else { variable }));
            self.variables += usize::from(is_gate);
            copies.read.extend((!is_gate && variable > 0).then_some(Literal::of_variable(variable)));
        }
        if is_gate && std::mem::replace(&mut copies.defined[literal.code()], premise) != premise {
            copies.undefined.push(literal);
        }
        copies.of[variable].1.negated_if(literal.is_negated())
    }

    /// A vertex is in one if the rules ask whether it is visited, or about two of its links.
    pub fn neighbourhoods(&self) -> Vec<Neighbourhood> {
        let conditions = self.figure.rules.conditions.as_ref();
        let seat = |reading: &&(u32, Vec<Literal>)| match self.premises[reading.0 as usize] {
            Premise::Rule(it) if conditions.is_some_and(|all| all.is_about_cell(it.rule)) => (it.cell, 0),
            _ => (None, reading.0),
        };
        let mut readings = Vec::from_iter(&self.readings);
        readings.sort_by_key(seat);
        let neighbourhood = |readings: &[&(u32, Vec<Literal>)]| {
            let mut unknowns = Vec::from_iter(readings.iter().flat_map(|it| &it.1).copied());
            unknowns.sort_unstable();
            unknowns.dedup();
            let ends = unknowns.iter().filter_map(|&it| match self.figure.unknown(it)? {
                Unknown::Link(link) => Some(self.figure.links[link].0),
                Unknown::Visit(place) => Some([place; 2]),
                Unknown::Face(_) => None,
            });
            let mut ends = Vec::from_iter(ends.flatten().filter(|&end| end != self.figure.outside()));
            ends.sort_unstable();
            let vertices = ends.chunk_by(usize::eq).filter(|same| same.len() > 1).map(|same| same[0]);
            unknowns.extend(vertices.clone().flat_map(|vertex| self.figure.links_at(vertex)).map(|link| link.2));
            unknowns.extend(vertices.clone().map(|it| self.figure.visited[it]).filter(|it| it.constant().is_none()));
            unknowns.sort_unstable();
            unknowns.dedup();
            Neighbourhood {
                premises: readings.iter().map(|it| it.0).chain(vertices.map(|it| it as u32)).collect(),
                unknowns,
            }
        };
        readings.chunk_by(|one, other| seat(one) == seat(other)).map(neighbourhood).collect()
    }
}
