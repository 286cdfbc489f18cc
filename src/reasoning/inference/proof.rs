//! Follows a fact, or some trouble, back to what it rests on.

use std::collections::BTreeSet;

use super::figure::Unknown;
use super::network::Premise;
use super::pad::{Basis, Cause, Pad};
use crate::model::Place;
use crate::rules::{Instance, Literal};

/// What is appealed to, as a reader is told it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Appeal {
    /// A vertex has too few ways left, or just enough.
    FewWays(usize),
    /// A vertex would have too many links.
    Branch(usize),
    /// A vertex would have a link, and not be visited.
    Missed(usize),
    Faces,
    Rule(Instance),
    /// The vertices of the loop.
    Closing(Vec<usize>),
    /// The two vertices whose numbers do not belong together.
    Mismatch([usize; 2]),
    Parted(usize),
}

#[derive(Default)]
pub struct Proof {
    /// What follows from a supposition on the way to trouble, in order.
    pub chain: Vec<(Literal, Appeal)>,
    pub rules: BTreeSet<Instance>,
    /// The earlier facts that it uses.
    pub givens: BTreeSet<Literal>,
}

impl Pad<'_> {
    fn held_then(&self, literal: Literal, cause: Cause) -> bool {
        self.holds(literal) && self.origins[literal.variable()].0 < cause.seen
    }

    /// The vertices of the line that leads from here, other than by one link, each with the link that it is reached by.
    fn line_from(&self, end: usize, avoided: usize, cause: Cause) -> Vec<(usize, Literal)> {
        let figure = &self.network.figure;
        let onward = |&(came_by, at, _): &(usize, usize, Literal)| {
            figure.links_at(at).find(|link| ![came_by, avoided].contains(&link.0) && self.held_then(link.2, cause))
        };
        let line = std::iter::successors(Some((avoided, end, Literal::TRUE)), onward);
        line.take(figure.visited.len()).map(|(_, at, link)| (at, link)).collect()
    }

    /// The facts that a cause needs.
    pub fn antecedents(&self, cause: Cause) -> Vec<Literal> {
        let (network, figure) = (self.network, &self.network.figure);
        let line = |link: usize, side: usize| self.line_from(figure.links[link].0[side], link, cause);
        let own = |link: usize| Some(figure.links[link].1).filter(|&it| self.held_then(it, cause));
        let mut needed = match cause.basis {
            Basis::Given => Vec::new(),
            Basis::Inequality(number) => {
                let terms = network.terms(&network.inequalities[number as usize]).iter();
                terms.map(|term| !term.0).filter(|&it| self.held_then(it, cause)).collect()
            }
            Basis::Closing(link) => {
                let line = line(link, 0);
                let on_loop = BTreeSet::from_iter(line.iter().map(|it| it.0));
                let others = figure.visited.iter().enumerate().filter(|it| !on_loop.contains(&it.0)).map(|it| *it.1);
                let witness =
                    others.filter(|&it| self.held_then(it, cause)).min_by_key(|it| self.origins[it.variable()].0);
                line.into_iter().map(|it| it.1).chain(own(link)).chain(witness).collect()
            }
            Basis::Mismatch(link) => {
                line(link, 0).into_iter().chain(line(link, 1)).map(|it| it.1).chain(own(link)).collect()
            }
            Basis::Parted(_) => {
                let is_link = |&fact: &Literal| matches!(figure.unknown(fact), Some(Unknown::Link(_)));
                self.facts[..cause.seen as usize].iter().copied().filter(is_link).collect()
            }
        };
        needed.retain(|it| it.constant().is_none());
        needed
    }

    pub fn is_by_faces(&self, cause: Cause) -> bool {
        let premise = |number: u32| self.network.premises[self.network.inequalities[number as usize].premise as usize];
        matches!(cause.basis, Basis::Inequality(number) if premise(number) == Premise::Faces)
    }

    /// The faces by which a face came to be known, from itself to one that a step has told of, or to the grid's edge.
    pub fn way_to_face(&self, face: Option<Place>) -> Vec<Option<Place>> {
        let figure = &self.network.figure;
        let as_face = |fact| if let Unknown::Face(place) = figure.unknown(fact)? { Some(place) } else { None };
        let back = |&face: &Option<Place>| {
            let cause = self.origins[figure.faces[face?].variable()].1;
            self.is_by_faces(cause).then(|| self.antecedents(cause).into_iter().find_map(as_face))
        };
        std::iter::successors(Some(face), back).collect()
    }

    /// `None` for what is given.
    pub fn appeal(&self, cause: Cause) -> Option<Appeal> {
        let (network, figure) = (self.network, &self.network.figure);
        Some(match cause.basis {
            Basis::Given => return None,
            Basis::Inequality(number) => {
                let inequality = &network.inequalities[number as usize];
                match network.premises[inequality.premise as usize] {
                    Premise::Ways(vertex)
                        if inequality.is_silent
                            && network.terms(inequality).iter().any(|it| it.0 == figure.visited[vertex]) =>
                    {
                        Appeal::Missed(vertex)
                    }
                    Premise::Ways(vertex) if inequality.is_silent => Appeal::Branch(vertex),
                    Premise::Ways(vertex) => Appeal::FewWays(vertex),
                    Premise::Faces => Appeal::Faces,
                    Premise::Rule(instance) => Appeal::Rule(instance),
                }
            }
            Basis::Closing(link) => Appeal::Closing(
                self.line_from(figure.links[link].0[0], link, cause).into_iter().map(|it| it.0).collect(),
            ),
            Basis::Mismatch(link) => Appeal::Mismatch(figure.links[link].0.map(|end| {
                let is_ranked = |&it: &usize| it == figure.outside() || figure.grid.number(it).is_some();
                let mut line = self.line_from(end, link, cause).into_iter().map(|it| it.0);
                line.find(is_ranked).unwrap_or(end)
            })),
            Basis::Parted(place) => Appeal::Parted(place),
        })
    }

    /// For a cause that may rest on a supposition, which came after so many facts.
    pub fn prove(&self, cause: Cause, known: usize) -> Proof {
        let (mut proof, mut causes, mut seen) = (Proof::default(), vec![cause], BTreeSet::new());
        while let Some(cause) = causes.pop() {
            if let Basis::Inequality(_) = cause.basis
                && let Some(Appeal::Rule(instance)) = self.appeal(cause)
            {
                proof.rules.insert(instance);
            }
            for fact in self.antecedents(cause).into_iter().filter(|&fact| seen.insert(fact)) {
                let (position, origin) = self.origins[fact.variable()];
                if (position as usize) < known && self.network.figure.unknown(fact).is_some() {
                    proof.givens.insert(fact);
                    continue;
                }
                causes.push(origin);
                if !matches!(origin.basis, Basis::Inequality(number) if !self.is_spoken(fact, number)) {
                    proof.chain.extend(self.appeal(origin).map(|appeal| (fact, appeal)));
                }
            }
        }
        proof.chain.sort_by_key(|it| self.origins[it.0.variable()].0);
        proof
    }
}
