//! The steps in an order that a person can follow: the easiest first, near the last, and none that leads nowhere.

use std::collections::BTreeSet;

use super::areas::{self, OpenArea};
use super::figure::Unknown;
use super::pad::{Cause, Pad, Sight};
use super::proof::{Appeal, Proof};
use super::{GLANCE, SHORT, Solving};
use crate::budget::Stop;
use crate::model::Place;
use crate::reasoning::Grade;
use crate::rules::Literal;

pub enum Justification {
    /// It follows at once.
    Plain(Appeal),
    /// One clue leaves no choice.
    OneClue,
    /// This link has the loop's inside on one side, or on both or neither.
    Sides(usize),
    /// The opposite leads by the proof's chain to this trouble.
    Refuted(Appeal),
    Area(OpenArea),
    /// Nothing short shows it, but the puzzle has no other solution.
    Search,
}

pub struct Inference {
    pub why: Justification,
    pub grade: Grade,
    pub facts: Vec<Literal>,
    pub proof: Proof,
}

pub struct Course {
    pub steps: Vec<Inference>,
    /// The places that were still open when the steps up to `hard` first ran out.
    pub stuck: Vec<Place>,
    pub is_solved: bool,
}

/// It goes on past `hard` only if the puzzle has no other solution.
pub fn of(solving: &mut Solving<'_>, is_unique: bool) -> Result<Course, Stop> {
    solving.know_neighbourhoods();
    let (mut steps, mut stuck, mut leads) = (Vec::new(), None, Vec::new());
    let mut near = 0;
    while !solving.is_solved() {
        // To see what is inside takes a count of lines, so that waits until no clue has more to tell.
        let mut waiting = std::mem::take(&mut solving.pad.waiting);
        waiting.retain(|it| solving.pad.is_open(it.0));
        let mut by_sides = Vec::from_iter(waiting.extract_if(.., |it| solving.pad.is_by_faces(it.1)));
        let mut step = solving.waiting_step(&mut waiting);
        if step.is_none() {
            step = solving.one_clue(&mut near)?;
        }
        if step.is_none() {
            step = by_sides.pop().and_then(|(fact, cause)| solving.sides_step(fact, cause));
        }
        if step.is_none() {
            step = solving.wider_step(&mut leads)?;
        }
        if step.is_none() {
            stuck.get_or_insert_with(|| solving.doubts().places);
            step = is_unique.then(|| solving.guess()).transpose()?;
        }
        let Some(step) = step else { break };
        solving.pad.waiting = [by_sides, waiting].concat();
        step.facts.iter().for_each(|&fact| solving.pad.give(fact));
        assert!(solving.pad.follow_up().is_ok(), "each step is true of the solution");
        solving.pad.budget.spend(2 * solving.figure().links.len())?;
        steps.push(step);
    }
    let is_solved = solving.is_solved();
    Ok(Course {
        steps: if is_solved { useful(steps, &solving.pad) } else { steps },
        stuck: stuck.unwrap_or_default(),
        is_solved,
    })
}

/// The steps that draw a line, and those that these rest on.
fn useful(mut steps: Vec<Inference>, pad: &Pad<'_>) -> Vec<Inference> {
    let mut is_needed = vec![false; pad.network.variables];
    steps.reverse();
    steps.retain(|step| {
        let is_useful = step.facts.iter().any(|fact| pad.network.figure.is_line(*fact) || is_needed[fact.variable()]);
        let mut needed = Vec::from_iter(step.proof.givens.iter().copied().filter(|_| is_useful));
        while let Some(fact) = needed.pop() {
            if !std::mem::replace(&mut is_needed[fact.variable()], true) {
                needed.extend(pad.antecedents(pad.origins[fact.variable()].1));
            }
        }
        is_useful
    });
    steps.reverse();
    steps
}

fn refutation(pad: &Pad<'_>, truth: Literal, trouble: Cause, grade: Grade) -> Inference {
    let mut proof = pad.prove(trouble, pad.origins[truth.variable()].0 as usize);
    let mut appeal = pad.appeal(trouble).expect("trouble has a cause");
    // A line that comes to a dead end is stuck there, which is plainer than that it both passes and misses the place.
    if let Appeal::Missed(vertex) = appeal
        && let dead_end = (!pad.network.figure.visited[vertex], Appeal::FewWays(vertex))
        && let Some(nth) = proof.chain.iter().position(|it| *it == dead_end)
        && proof.chain[nth + 1..]
            .iter()
            .all(|it| !pad.antecedents(pad.origins[it.0.variable()].1).contains(&dead_end.0))
    {
        appeal = proof.chain.remove(nth).1;
    }
    Inference { why: Justification::Refuted(appeal), grade, facts: vec![truth], proof }
}

impl Solving<'_> {
    /// The latest that is waiting, since that is beside the last step, with all that waits for the same reason.
    fn waiting_step(&self, waiting: &mut Vec<(Literal, Cause)>) -> Option<Inference> {
        let pad = &self.pad;
        let appeal = pad.appeal(waiting.last()?.1)?;
        let (mut facts, mut proof) = (BTreeSet::new(), Proof::default());
        for (fact, cause) in waiting.extract_if(.., |it| pad.appeal(it.1).as_ref() == Some(&appeal)) {
            if facts.insert(fact) {
                let Proof { rules, givens, .. } = pad.prove(cause, pad.facts.len());
                proof.rules.extend(rules);
                proof.givens.extend(givens);
            }
        }
        let why = if let Appeal::Rule(_) = appeal { Justification::OneClue } else { Justification::Plain(appeal) };
        Some(Inference { why, grade: Grade::Easy, facts: facts.into_iter().collect(), proof })
    }

    fn sides_step(&self, fact: Literal, cause: Cause) -> Option<Inference> {
        let Unknown::Link(link) = self.figure().unknown(fact)? else { return None };
        let proof = self.pad.prove(cause, self.pad.facts.len());
        Some(Inference { why: Justification::Sides(link), grade: Grade::Easy, facts: vec![fact], proof })
    }

    /// It looks at the neighbourhoods in turn, from the one that told the last.
    fn one_clue(&mut self, near: &mut usize) -> Result<Option<Inference>, Stop> {
        let count = self.neighbourhoods.len();
        self.pad.budget.spend(20 * count)?;
        for nth in (*near..count).chain(0..*near) {
            let found = self.look_into(nth, |pad, truth, trouble| refutation(pad, truth, trouble, Grade::Easy));
            self.pad.pay()?;
            if let Some(mut step) = found {
                *near = nth;
                if step.proof.chain.is_empty() && matches!(step.why, Justification::Refuted(Appeal::Rule(_))) {
                    step.why = Justification::OneClue;
                }
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// With the fewest rounds that will do, since more only add what the trouble does not need.
    fn refute(&mut self, truth: Literal, most: usize, grade: Grade) -> Option<Inference> {
        self.pad.sight = Sight::Whole;
        let is_refuted = self.pad.is_open(truth) && self.pad.suppose(!truth, most, |_, _| ()).is_some();
        let judge = |pad: &Pad<'_>, trouble| refutation(pad, truth, trouble, grade);
        let rounds = (0..most.min(SHORT)).chain([most]).take_while(|_| is_refuted);
        let found = rounds.into_iter().find_map(|rounds| self.pad.suppose(!truth, rounds, judge));
        self.pad.sight = Sight::Local;
        found
    }

    /// Every refutation within so many rounds, the shortest last.
    fn refutations(&mut self, rounds: usize, grade: Grade) -> Result<Vec<Inference>, Stop> {
        let mut found = Vec::new();
        for truth in self.candidates().into_iter().rev() {
            found.extend(self.refute(truth, rounds, grade));
            self.pad.pay()?;
        }
        let rank = |step: &Inference| usize::from(self.figure().rank_of(step.facts[0]).unwrap_or_default());
        found.sort_by_key(|step| std::cmp::Reverse(step.proof.chain.len() + step.proof.rules.len() + rank(step)));
        Ok(found)
    }

    /// `leads` keeps what the last look over the whole grid found, and has not been used yet.
    fn wider_step(&mut self, leads: &mut Vec<Literal>) -> Result<Option<Inference>, Stop> {
        if !leads.iter().any(|&lead| self.pad.is_open(lead)) {
            *leads = self.refutations(GLANCE, Grade::Medium)?.iter().map(|step| step.facts[0]).collect();
        }
        while let Some(lead) = leads.pop() {
            if let Some(step) = self.refute(lead, GLANCE, Grade::Medium) {
                return Ok(Some(step));
            }
        }
        self.pad.budget.spend(40 * self.figure().outside())?;
        let Some(area) = areas::all(&self.pad).into_iter().min_by_key(|area| area.vertices.len()) else {
            return Ok(self.refutations(SHORT, Grade::Hard)?.pop());
        };
        let (figure, pad) = (self.figure(), &self.pad);
        let links = area.vertices.iter().flat_map(|&vertex| figure.links_at(vertex)).map(|link| link.2);
        let givens = links.filter(|&link| !pad.is_open(link)).map(|link| link.negated_if(!pad.holds(link))).collect();
        let (facts, proof) = (area.facts.clone(), Proof { givens, ..Proof::default() });
        Ok(Some(Inference { why: Justification::Area(area), grade: Grade::Medium, facts, proof }))
    }

    /// A long what-if if there is one, and otherwise one of the solution's links where a line ends.
    fn guess(&mut self) -> Result<Inference, Stop> {
        if let Some(step) = self.refutations(usize::MAX, Grade::Guesswork)?.pop() {
            return Ok(step);
        }
        let (figure, pad) = (self.figure(), &self.pad);
        let is_at_a_line = |&link: &Literal| {
            figure.vertices_of(link).iter().any(|&end| figure.links_at(end).any(|other| pad.holds(other.2)))
        };
        let link = self.undrawn().find(is_at_a_line).or_else(|| self.undrawn().next());
        let (facts, proof) = (Vec::from_iter(link), Proof::default());
        Ok(Inference { why: Justification::Search, grade: Grade::Guesswork, facts, proof })
    }
}
