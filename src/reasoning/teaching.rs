//! Puts the steps of reasoning into words.

use super::deduction::{Argument, Conclusion, Contradiction, Deduction, Reasoning, Tier};
use super::lesson::{Lesson, LessonFact, LessonStep};
use crate::budget::{Budget, Stop};
use crate::model::{Ground, Place, Rules};
use crate::words;

const MOST_NAMED: usize = 6;

/// `None` for a maze that such steps do not suit.
pub fn lesson(rules: &Rules, is_unique: bool, budget: &Budget) -> Result<Option<Lesson>, Stop> {
    let Some(reasoning) = Reasoning::of(rules, Tier::WhatIf, budget)? else { return Ok(None) };
    let teacher = Teacher { rules, reasoning: &reasoning };
    let steps = reasoning.steps.iter().map(|step| teacher.step(step)).collect();
    let ending = match reasoning.is_solved() {
        true => Lesson::SOLVED,
        false if is_unique => "No further step follows. The rest needs a guess, or more than a short what-if.",
        false => Lesson::SEVERAL,
    };
    Ok(Some(Lesson { steps, ending, rules: rules.clone(), shaded: Vec::new(), stuck: reasoning.unsettled }))
}

struct Teacher<'a> {
    rules: &'a Rules,
    reasoning: &'a Reasoning,
}

impl Teacher<'_> {
    fn step(&self, step: &Deduction) -> LessonStep {
        let findings: Vec<LessonFact> = step.facts.iter().map(|&fact| self.finding(fact)).collect();
        let (name, cause, mut about) = self.argument(step);
        if about.is_empty() {
            about.extend(findings[0].places());
        }
        LessonStep {
            name,
            words: format!("{cause}, so {}.", self.conclusion(step)),
            clues: Vec::new(),
            about,
            findings,
        }
    }

    fn finding(&self, fact: Conclusion) -> LessonFact {
        match fact {
            Conclusion::Number(place, number, is_so) => LessonFact::Number(place, number, is_so),
            Conclusion::Link(link, is_so) => match self.reasoning.link(link) {
                (one, Some(other)) => LessonFact::Link([one, other], is_so),
                (end, None) => LessonFact::End(end, is_so),
            },
        }
    }

    fn noun(&self) -> &'static str {
        if self.rules.graph().is_some() { "room" } else { "square" }
    }

    fn name(&self, place: Place) -> String {
        match &self.rules.ground {
            Ground::Grid(grid) => grid.pos(place).to_string(),
            Ground::Graph(graph) => words::quote(&graph.names()[place]),
        }
    }

    fn places(&self, vertices: &[usize]) -> Vec<Place> {
        vertices.iter().filter_map(|&vertex| self.reasoning.place(vertex)).collect()
    }

    fn region(&self, places: &[Place]) -> String {
        match places {
            [first, ..] if places.len() > MOST_NAMED => {
                format!("the {} round {}", words::count(places.len(), self.noun()), self.name(*first))
            }
            _ => words::list(places.iter().map(|&place| self.name(place)), "and"),
        }
    }

    fn statement(&self, fact: Conclusion) -> String {
        match self.finding(fact) {
            LessonFact::Link([one, other], is_so) => {
                format!("{} {} {}", self.name(one), if is_so { "joins" } else { "does not join" }, self.name(other))
            }
            LessonFact::End(place, is_so) => {
                format!("{} is {}an end", self.name(place), if is_so { "" } else { "not " })
            }
            LessonFact::Number(place, number, is_so) => {
                format!("{} is {}{number}", self.name(place), if is_so { "" } else { "not " })
            }
            LessonFact::Visit(..) | LessonFact::Inside(..) => unreachable!("every place is visited"),
        }
    }

    fn conclusion(&self, step: &Deduction) -> String {
        match (&step.why, self.finding(step.facts[0])) {
            (Argument::ColourOfEnds(_), LessonFact::End(place, _)) => {
                format!("the line does not end on the colour of {}", self.name(place))
            }
            _ => words::list(step.facts.iter().map(|&fact| self.statement(fact)), "and"),
        }
    }

    /// The step's name, its cause as a clause, and the places that this is about where they are not what it settles.
    fn argument(&self, step: &Deduction) -> (&'static str, String, Vec<Place>) {
        let (noun, first) = (self.noun(), step.facts[0]);
        let (place, number) = if let Conclusion::Number(place, number, _) = first { (place, number) } else { (0, 0) };
        match &step.why {
            &Argument::Forced { vertex, drawn, is_end } => self.forced(vertex, drawn, is_end),
            Argument::Beside(written) => (
                "next number",
                format!("{number} must be one move from {written}, and only one {noun} fits"),
                Vec::new(),
            ),
            Argument::OnlyPlace => {
                ("only square", format!("counting from the written numbers, only one {noun} fits {number}"), Vec::new())
            }
            Argument::OnlyNumber => {
                ("only number", format!("only {number} can reach {}", self.name(place)), Vec::new())
            }
            Argument::Refuted { steps, trouble, is_what_if } => {
                let (name, outcome, about) = self.trouble(trouble);
                let chain: String = steps.iter().map(|step| format!(", then {}", self.conclusion(step))).collect();
                let and = if steps.is_empty() { "" } else { "and " };
                let cause = format!("if {}{chain}, {and}{outcome}", self.statement(first.denied()));
                (if *is_what_if { "what if" } else { name }, cause, about)
            }
            Argument::ColourOfEnds([dark, light]) => {
                let cause = format!(
                    "as on a chessboard, the line changes colour at each move, and there are {dark} dark squares and {light} light"
                );
                ("colour count", cause, Vec::new())
            }
            Argument::ColoursInRegion(region, [dark, light]) => {
                let cause = format!(
                    "as on a chessboard, each line joins dark to light. Among {}, the dark squares lack {} and the light ones {light}, and there is one way out",
                    self.region(region),
                    words::count(*dark, "line")
                );
                ("colour count", cause, region.clone())
            }
        }
    }

    fn forced(&self, vertex: usize, drawn: usize, is_end: bool) -> (&'static str, String, Vec<Place>) {
        let Some(place) = self.reasoning.place(vertex) else {
            return ("last end", "the line can end nowhere else".into(), Vec::new());
        };
        let is_corner = self.rules.grid().is_some_and(|grid| {
            let (row, column) = (place / grid.width(), place % grid.width());
            [0, grid.height() - 1].contains(&row) && [0, grid.width() - 1].contains(&column)
        });
        let (name, cause) = match drawn {
            0 => (if is_corner { "corner" } else { "two ways" }, "has only two choices left"),
            _ if is_end => ("one way on", "is an end with only one way left"),
            _ => ("one way on", "has only one way on"),
        };
        (name, format!("{} {cause}", self.name(place)), vec![place])
    }

    /// The name of the step that avoids it, what happens, and where.
    fn trouble(&self, trouble: &Contradiction) -> (&'static str, String, Vec<Place>) {
        const STRANDING: &str = "no stranding";
        match trouble {
            &Contradiction::DeadEnd(vertex) => match self.reasoning.place(vertex) {
                Some(place) => (STRANDING, format!("the line cannot get through {}", self.name(place)), vec![place]),
                None => (STRANDING, "the line has nowhere to end".into(), Vec::new()),
            },
            Contradiction::EarlyLoop(line) => {
                let places = self.places(line);
                let what = if places.len() < line.len() { "the line is finished" } else { "a loop closes" };
                ("no early loop", format!("{what} with {}s left out", self.noun()), places)
            }
            Contradiction::OutOfOrder(pair) => {
                let places = self.places(pair);
                let label = |&place: &Place| match self.rules.grid().and_then(|grid| grid.number(place)) {
                    Some(number) => number.to_string(),
                    None => if self.rules.is_door(place) { "the door" } else { "the start" }.into(),
                };
                let mut labels =
                    places.iter().map(label).chain(["an end of the line".into()]).take(2).collect::<Vec<_>>();
                labels.sort_by_key(|label| (label.len(), label.clone()));
                ("number order", format!("{} come one after the other", words::list(labels, "and")), places)
            }
            Contradiction::Stranded(region) => {
                (STRANDING, format!("the line cannot both enter and leave {}", self.region(region)), region.clone())
            }
            &Contradiction::Unreached(place) => {
                (STRANDING, format!("no number fits {}", self.name(place)), vec![place])
            }
            Contradiction::CutOff(number) => {
                (STRANDING, format!("{number} is cut off from a number next to it"), Vec::new())
            }
        }
    }
}
