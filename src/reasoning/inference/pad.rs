//! What is known so far, and why. It is unit propagation, but what is worth a step waits to be taken.

use super::figure::Unknown;
use super::lines::DrawnLines;
use super::network::{Neighbourhood, Premise, RuleNetwork};
use crate::budget::{Budget, Stop};
use crate::graph::unmetered_flood;
use crate::rules::Literal;

/// Why something is so, or cannot be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// It is supposed, or a step has its own argument for it.
    Given,
    Inequality(u32),
    /// This link closes a loop, or would.
    Closing(usize),
    /// This link joins numbers that do not belong together, or would.
    Mismatch(usize),
    /// This one of a pair cannot reach the other.
    Parted(usize),
}

#[derive(Clone, Copy)]
pub struct Cause {
    pub basis: Basis,
    /// How many facts there were.
    pub seen: u32,
}

/// How much a person looks at.
#[derive(Clone, Copy, PartialEq)]
pub enum Sight {
    /// The neighbourhood of [`Pad::focus`].
    Focused,
    /// Each premise, but not whether the line is one.
    Local,
    Whole,
}

pub struct Pad<'a> {
    pub network: &'a RuleNetwork<'a>,
    /// By the code of a literal.
    is_true: Vec<bool>,
    pub facts: Vec<Literal>,
    /// By variable, where it is among the facts, and why.
    pub origins: Vec<(u32, Cause)>,
    /// What follows from the facts in one step.
    pub waiting: Vec<(Literal, Cause)>,
    taking: Vec<(Literal, Cause)>,
    /// How many facts have been followed up.
    followed: usize,
    /// A clock that counts every fact ever noted; by variable, when it was; and by inequality, when it was last revised.
    clock: u64,
    noted: Vec<u64>,
    revised: Vec<u64>,
    pub lines: DrawnLines,
    visits: u32,
    pub sight: Sight,
    /// By premise, the last focus that it was in.
    focuses: Vec<u32>,
    focus: u32,
    work: usize,
    pub budget: &'a Budget,
}

impl<'a> Pad<'a> {
    /// `None` if the rules are seen to have no solution.
    pub fn new(network: &'a RuleNetwork<'a>, budget: &'a Budget) -> Option<Self> {
        let (figure, given) = (&network.figure, Cause { basis: Basis::Given, seen: 0 });
        let mut pad = Self {
            network,
            is_true: vec![false; 2 * network.variables],
            facts: Vec::with_capacity(network.variables),
            origins: vec![(0, given); network.variables],
            waiting: Vec::new(),
            taking: Vec::new(),
            followed: 0,
            clock: 0,
            noted: vec![0; network.variables],
            revised: vec![0; network.inequalities.len()],
            lines: DrawnLines::new(figure),
            visits: figure.visited.iter().filter(|&&it| it == Literal::TRUE).count() as u32,
            sight: Sight::Local,
            focuses: vec![0; network.premises.len()],
            focus: 0,
            work: 0,
            budget,
        };
        pad.is_true[Literal::TRUE.code()] = true;
        (0..network.inequalities.len() as u32).rev().try_for_each(|number| pad.revise(number)).ok()?;
        (0..figure.outside()).filter(|_| !figure.grid.numbered().is_empty()).for_each(|it| pad.look_from(it));
        pad.follow_up().ok()?;
        Some(pad)
    }

    #[inline]
    pub fn holds(&self, literal: Literal) -> bool {
        self.is_true[literal.code()]
    }

    #[inline]
    pub fn is_open(&self, literal: Literal) -> bool {
        !self.holds(literal) && !self.holds(!literal)
    }

    pub fn has_line(&self) -> bool {
        self.network.figure.links.iter().any(|link| self.holds(link.1))
    }

    pub fn focus(&mut self, neighbourhood: &Neighbourhood) {
        self.focus += 1;
        neighbourhood.premises.iter().for_each(|&premise| self.focuses[premise as usize] = self.focus);
    }

    pub fn pay(&mut self) -> Result<(), Stop> {
        self.budget.spend(std::mem::take(&mut self.work))
    }

    fn cause(&self, basis: Basis) -> Cause {
        Cause { basis, seen: self.facts.len() as u32 }
    }

    #[inline]
    pub fn note(&mut self, literal: Literal, cause: Cause) {
        if self.is_open(literal) {
            self.is_true[literal.code()] = true;
            self.origins[literal.variable()] = (self.facts.len() as u32, cause);
            self.visits += u32::from(self.is_a_visit(literal));
            self.clock += 1;
            self.noted[literal.variable()] = self.clock;
            self.facts.push(literal);
        }
    }

    pub fn give(&mut self, literal: Literal) {
        self.note(literal, self.cause(Basis::Given));
    }

    #[inline]
    fn is_a_visit(&self, literal: Literal) -> bool {
        !literal.is_negated() && matches!(self.network.figure.unknown(literal), Some(Unknown::Visit(_)))
    }

    /// Whether it takes a step to see that this follows.
    #[inline]
    pub fn is_spoken(&self, literal: Literal, inequality: u32) -> bool {
        let inequality = &self.network.inequalities[inequality as usize];
        match self.network.figure.unknown(literal) {
            None => false,
            Some(Unknown::Face(_)) => self.network.premises[inequality.premise as usize] != Premise::Faces,
            Some(_) => !inequality.is_silent,
        }
    }

    #[inline]
    fn revise(&mut self, number: u32) -> Result<(), Cause> {
        let inequality = &self.network.inequalities[number as usize];
        if self.sight == Sight::Focused && self.focuses[inequality.premise as usize] != self.focus {
            return Ok(());
        }
        let (terms, cause) = (self.network.terms(inequality), self.cause(Basis::Inequality(number)));
        self.work += 2 + terms.len();
        self.revised[number as usize] = self.clock;
        let slack = inequality.spare - terms.iter().map(|term| term.1 * i32::from(self.holds(!term.0))).sum::<i32>();
        if slack < 0 {
            return Err(cause);
        }
        for &(literal, weight) in terms {
            if weight > slack && self.is_open(literal) {
                if self.is_spoken(literal, number) {
                    self.waiting.push((literal, cause))
                } else {
                    self.note(literal, cause)
                }
            }
        }
        Ok(())
    }

    /// Notes all that needs no step.
    pub fn follow_up(&mut self) -> Result<(), Cause> {
        let network = self.network;
        while let Some(&fact) = self.facts.get(self.followed) {
            self.followed += 1;
            for &number in network.uses.of((!fact).code()) {
                if self.revised[number as usize] < self.noted[fact.variable()] {
                    self.revise(number)?;
                }
            }
            if let Some(Unknown::Link(link)) = network.figure.unknown(fact)
                && !fact.is_negated()
                && self.sight != Sight::Focused
            {
                self.draw(link)?;
            }
        }
        Ok(())
    }

    /// Whether the line must still pass something that is not on the one which ends here.
    #[inline]
    fn leaves_out(&self, end: usize) -> bool {
        self.network.figure.rules.has_pairs() || self.visits > self.lines.tip(end).size
    }

    fn draw(&mut self, link: usize) -> Result<(), Cause> {
        let figure = &self.network.figure;
        let (ends, closing) = (figure.links[link].0, self.cause(Basis::Closing(link)));
        self.work += 20;
        if self.lines.mismatches(ends) {
            return Err(self.cause(Basis::Mismatch(link)));
        } else if !self.lines.closes(ends) {
            self.lines.join(ends, self.followed - 1).into_iter().for_each(|end| self.look_from(end));
        } else if self.sight == Sight::Whole && self.leaves_out(ends[0]) {
            return Err(closing);
        } else if self.sight == Sight::Whole {
            self.work += figure.visited.len();
            let others =
                Vec::from_iter(figure.visited.iter().filter(|&&it| self.is_open(it)).map(|&it| (!it, closing)));
            self.waiting.extend(others);
        }
        Ok(())
    }

    /// Finds the links from the end of a line that would join the wrong line, or close this one too soon.
    #[inline]
    fn look_from(&mut self, end: usize) {
        for (link, other, literal) in self.network.figure.links_at(end) {
            if !self.is_open(literal) {
            } else if self.lines.mismatches([end, other]) {
                self.waiting.push((!literal, self.cause(Basis::Mismatch(link))));
            } else if self.sight == Sight::Whole && self.lines.closes([end, other]) && self.leaves_out(end) {
                self.waiting.push((!literal, self.cause(Basis::Closing(link))));
            }
        }
    }

    /// Takes every step that is waiting, and lets what follows from them wait.
    pub fn take_round(&mut self) -> Result<(), Cause> {
        std::mem::swap(&mut self.waiting, &mut self.taking);
        while let Some((literal, cause)) = self.taking.pop() {
            self.note(literal, cause);
        }
        self.follow_up()
    }

    /// Shows `judge` the trouble that a supposition meets within so many rounds, if it does. Nothing may be waiting.
    #[inline]
    pub fn suppose<T>(&mut self, literal: Literal, rounds: usize, judge: impl FnOnce(&Self, Cause) -> T) -> Option<T> {
        let known = self.facts.len();
        self.give(literal);
        let mut outcome = self.follow_up();
        for _ in 0..rounds {
            if outcome.is_err() || self.waiting.is_empty() {
                break;
            }
            outcome = self.take_round();
        }
        let judged = outcome.err().or_else(|| self.parted_pair(known)).map(|trouble| judge(self, trouble));
        self.work += 10 + 2 * (self.facts.len() - known);
        for index in known..self.facts.len() {
            self.is_true[self.facts[index].code()] = false;
            self.visits -= u32::from(self.is_a_visit(self.facts[index]));
        }
        self.facts.truncate(known);
        self.waiting.clear();
        self.lines.undo_from(known);
        self.followed = known;
        judged
    }

    fn parted_pair(&mut self, known: usize) -> Option<Cause> {
        let figure = &self.network.figure;
        let is_link = |&fact: &Literal| matches!(figure.unknown(fact), Some(Unknown::Link(_)));
        if self.sight != Sight::Whole || !figure.rules.has_pairs() || !self.facts[known..].iter().any(is_link) {
            return None;
        }
        self.work += 8 * figure.outside();
        self.find_parted().map(|place| self.cause(Basis::Parted(place)))
    }

    /// One of a pair whose two lines have no way left to each other.
    fn find_parted(&self) -> Option<usize> {
        let figure = &self.network.figure;
        let is_free = |vertex: usize| self.lines.tip(vertex).rank.is_none();
        let onward = |end: usize| figure.links_at(end).filter(|link| self.is_open(link.2)).map(|link| link.1);
        let (mut areas, mut found) = (vec![None; figure.outside()], Vec::new());
        for pair in figure.grid.numbered().chunks_exact(2) {
            let [one, other] = [pair[0], pair[1]].map(|place| self.lines.tip(place).far_end as usize);
            if one == pair[1] || onward(one).any(|next| next == other) {
                continue;
            }
            for root in onward(one).filter(|&it| is_free(it)) {
                found.clear();
                found.extend(areas[root].is_none().then_some(root));
                areas[root].get_or_insert(root);
                let spread = |at: usize, found: &mut Vec<usize>| {
                    for (_, next, link) in figure.links_at(at) {
                        if areas[next].is_none() && !self.holds(!link) && is_free(next) {
                            areas[next] = Some(root);
                            found.push(next);
                        }
                    }
                };
                unmetered_flood(&mut found, spread);
            }
            if !onward(one).any(|from| is_free(from) && onward(other).any(|to| areas[to] == areas[from])) {
                return Some(pair[0]);
            }
        }
        None
    }
}
