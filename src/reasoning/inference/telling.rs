//! Makes a lesson of the steps: each with a name, its clues, and the words of its rules.

use std::collections::BTreeSet;

use super::Solving;
use super::course::{self, Inference, Justification};
use super::figure::Unknown;
use super::network::RuleNetwork;
use super::pad::Pad;
use super::phrasing::{Phrasing, some_of};
use super::proof::Appeal;
use crate::budget::{Budget, Stop};
use crate::model::{Direction, Route, Rules};
use crate::reasoning::{Grade, Lesson, LessonFact, LessonStep};
use crate::rules::{Halt, Instance, Literal};
use crate::words;

/// A step that rests on more earlier facts does not repeat them.
const MOST_GIVENS: usize = 2;
const LONGEST_CHAIN: usize = 12;

/// For rules that it suits, and one of their routes. `words` has those of each rule.
pub fn lesson(
    rules: &Rules,
    route: &Route,
    words: &[String],
    is_unique: bool,
    budget: &Budget,
) -> Result<Option<Lesson>, Stop> {
    let network = RuleNetwork::new(rules, budget)?;
    let Some(mut solving) = Solving::new(&network, route, budget)? else { return Ok(None) };
    let course = course::of(&mut solving, is_unique)?;
    let shaded = rules.shaded(route, budget).map_err(Halt::stop)?;
    let say = Phrasing { figure: &network.figure, words, truths: &solving.truths, shaded: &shaded, given: Vec::new() };
    let mut teller = Teller { pad: &solving.pad, say };
    let steps = teller.gathered(course.steps);
    teller.say.given = steps.iter().take_while(|it| teller.is_opening(it)).flat_map(|it| it.facts.clone()).collect();
    let steps = steps.iter().map(|step| teller.step(step)).collect();
    let ending = if course.is_solved { Lesson::SOLVED } else { Lesson::SEVERAL };
    Ok(Some(Lesson { rules: rules.clone(), steps, ending, shaded, stuck: course.stuck }))
}

fn capitalised(sentence: &str) -> String {
    let (first, rest) = sentence.split_at(sentence.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

struct Teller<'a> {
    pad: &'a Pad<'a>,
    say: Phrasing<'a>,
}

impl Teller<'_> {
    /// One use of a rule for each thing that a step's rules are used at.
    fn clues(&self, step: &Inference) -> Vec<Instance> {
        let mut clues = Vec::from_iter(step.proof.rules.iter().copied());
        let seat = |it: &Instance| (it.cell, self.say.cell_of(*it));
        clues.sort_by_key(seat);
        clues.dedup_by_key(|it| seat(it));
        clues
    }

    /// Whether it only says that the line passes, misses or encloses the clue itself, which anyone sees at once.
    fn is_opening(&self, step: &Inference) -> bool {
        let figure = self.say.figure;
        let is_own = |place| {
            step.proof
                .rules
                .iter()
                .any(|&it| self.say.cell_of(it).is_some_and(|it| figure.grid.place_of_cell(it) == place))
        };
        matches!(step.why, Justification::OneClue)
            && step.proof.givens.is_empty()
            && step.facts.iter().all(|&fact| match figure.unknown(fact) {
                Some(Unknown::Visit(place)) => !figure.grid.is_of_corners() && is_own(place),
                Some(Unknown::Face(place)) => is_own(place),
                _ => false,
            })
    }

    /// Makes one step of all the openings by the same rules, and of those that follow each other at one clue.
    fn gathered(&self, steps: Vec<Inference>) -> Vec<Inference> {
        let (mut openings, mut others): (Vec<_>, Vec<_>) = steps.into_iter().partition(|step| self.is_opening(step));
        let rules = |step: &Inference| Vec::from_iter(step.proof.rules.iter().map(|it| it.rule));
        let absorb = |next: &mut Inference, step: &mut Inference, is_alike: bool| {
            if is_alike {
                step.proof.givens.extend(next.proof.givens.iter().filter(|given| !step.facts.contains(given)));
                step.proof.rules.append(&mut next.proof.rules);
                step.facts.append(&mut next.facts);
            }
            is_alike
        };
        openings.sort_by_cached_key(|step| (rules(step), step.facts[0]));
        openings.dedup_by(|next, step| absorb(next, step, rules(next).first() == rules(step).first()));
        others.dedup_by(|next, step| {
            let seat = |step: &Inference| self.clues(step).first().map(|&it| (it.cell, self.say.cell_of(it)));
            let goes_on = match next.why {
                Justification::OneClue => seat(next) == seat(step),
                Justification::Plain(Appeal::FewWays(vertex)) => {
                    !self.say.figure.grid.is_of_corners() && seat(step).is_some_and(|seat| seat.1 == Some(vertex))
                }
                _ => false,
            };
            let is_alike = goes_on && matches!(step.why, Justification::OneClue);
            absorb(next, step, is_alike)
        });
        openings.into_iter().chain(others).collect()
    }

    fn step(&self, step: &Inference) -> LessonStep {
        let (figure, clues) = (self.say.figure, self.clues(step));
        let (name, sentences, mut about) = self.argument(step, &clues);
        let rules = BTreeSet::from_iter(step.proof.rules.iter().map(|it| it.rule));
        let quoted: String = rules.into_iter().map(|rule| format!(" “{}”", self.say.words[rule])).collect();
        let clues = Vec::from_iter(clues.iter().filter_map(|it| it.cell));
        for &cell in &clues {
            match figure.grid.is_of_corners() {
                true => about.extend(
                    [Direction::Up, Direction::Down]
                        .iter()
                        .flat_map(|it| figure.grid.corners_of_side(cell, it.offset())),
                ),
                false => about.push(cell),
            }
        }
        about.extend(
            step.facts.iter().chain(step.proof.chain.iter().map(|it| &it.0)).flat_map(|&it| figure.vertices_of(it)),
        );
        let about = BTreeSet::from_iter(about).into_iter().filter(|&it| it != figure.outside()).collect();
        let findings = step.facts.iter().flat_map(|&fact| self.with_crosses(fact)).filter_map(|it| self.finding(it));
        LessonStep { name, words: capitalised(&sentences) + &quoted, clues, about, findings: findings.collect() }
    }

    /// A place that is missed, and not shaded, shows that by the links which it loses.
    fn with_crosses(&self, fact: Literal) -> Vec<Literal> {
        let (figure, position) = (self.say.figure, |it: Literal| self.pad.origins[it.variable()].0);
        let mut facts = vec![fact];
        if let Some(Unknown::Visit(place)) = figure.unknown(fact)
            && fact.is_negated()
            && !self.say.is_shaded(place)
            && (figure.grid.is_of_corners() || figure.grid.clue(place) == Default::default())
        {
            facts.extend(figure.links_at(place).map(|link| !link.2).filter(|&it| position(it) > position(fact)));
        }
        facts
    }

    fn finding(&self, fact: Literal) -> Option<LessonFact> {
        let (figure, holds) = (self.say.figure, !fact.is_negated());
        Some(match figure.unknown(fact)? {
            Unknown::Link(link) => match figure.links[link].0 {
                [end, outside] if outside == figure.outside() => LessonFact::End(end, holds),
                link => LessonFact::Link(link, holds),
            },
            Unknown::Visit(place) => LessonFact::Visit(place, holds),
            Unknown::Face(place) => LessonFact::Inside(place, holds),
        })
    }

    /// The step's name, its sentences, and what it is about besides its clues and facts.
    fn argument(&self, step: &Inference, clues: &[Instance]) -> (&'static str, String, Vec<usize>) {
        let (say, facts) = (&self.say, self.say.facts(&step.facts, None));
        match &step.why {
            Justification::OneClue => ("one clue", self.by_clue(step, clues), Vec::new()),
            &Justification::Plain(Appeal::FewWays(vertex)) => {
                let (name, cause) = self.few_ways(vertex, step);
                (name, format!("{cause}, so {}.", say.facts_at(&step.facts, vertex)), vec![vertex])
            }
            &Justification::Sides(link) => self.by_sides(link, &facts),
            Justification::Plain(trouble) | Justification::Refuted(trouble) => {
                let (outcome, about) = self.trouble(trouble);
                let name = match (step.grade, trouble, clues.len()) {
                    (Grade::Guesswork, ..) => "long what-if",
                    (Grade::Hard, ..) => "what if",
                    (Grade::Easy, _, 1..) => "one clue",
                    (_, Appeal::Closing(_), _) => "no early loop",
                    (_, Appeal::Mismatch(_), _) => "numbers apart",
                    (.., 2..) => "clues together",
                    _ => "look ahead",
                };
                let opposite = Vec::from_iter(step.facts.iter().map(|&fact| !fact));
                let supposed = say.facts(&opposite[..1], None);
                let sentences = match step.proof.chain.is_empty() && step.facts.len() == 1 {
                    true => format!("if {supposed}, {outcome}. So {facts}."),
                    false if step.proof.chain.is_empty() => format!("{facts}, or {outcome}."),
                    false => format!("suppose that {supposed}. {} But then {outcome}. So {facts}.", self.chain(step)),
                };
                (name, sentences, about)
            }
            Justification::Area(area) => {
                let places = Vec::from_iter(area.vertices.iter().copied().filter(|&it| it != say.figure.outside()));
                let (name, cause) = match (area.has_way_out, area.loose_ends) {
                    (false, _) => ("cut off", "no way in".into()),
                    (_, 0) => ("one way out", "only one way in or out, and the line needs two".into()),
                    (_, ends) => (
                        "one way out",
                        format!("{} and one way out. Ends join in twos", words::count(ends, "loose end")),
                    ),
                };
                let place = if places.is_empty() {
                    "at the line’s ends".into()
                } else {
                    format!("among {}", say.area(&places))
                };
                let verb = if area.loose_ends > 1 { "are" } else { "is" };
                (name, format!("{place} there {verb} {cause}, so {facts}."), places)
            }
            Justification::Search => {
                (Lesson::TRIAL, format!("no short argument is left. Trying every way shows that {facts}."), Vec::new())
            }
        }
    }

    fn by_sides(&self, link: usize, facts: &str) -> (&'static str, String, Vec<usize>) {
        let (say, figure) = (&self.say, self.say.figure);
        let faces = figure.faces_beside(link);
        let ways = faces.map(|face| self.pad.way_to_face(face));
        let origin = |way: &Vec<Option<usize>>| way[way.len() - 1].map_or("the edge".into(), |it| say.face(it, &[]));
        let mut origins = Vec::from_iter(ways.iter().filter(|way| way.len() > 1).map(origin));
        origins.dedup();
        let counting = match origins.is_empty() {
            true => String::new(),
            false => format!("going by the lines crossed from {}, ", origins.join(" and from ")),
        };
        let sides = say.sides_of(link, faces.map(|face| face.map(|it| (it, self.pad.holds(figure.faces[it])))));
        let width = figure.grid.width();
        let corners = faces.into_iter().flatten().filter(|_| figure.grid.is_of_corners());
        let about = corners.flat_map(|face| [face, face + 1, face + width, face + width + 1]).collect();
        ("inside and outside", format!("{counting}{sides}, so {facts}."), about)
    }

    fn by_clue(&self, step: &Inference, clues: &[Instance]) -> String {
        let (say, givens) = (&self.say, Vec::from_iter(step.proof.givens.iter().copied()));
        let &[clue] = clues else {
            return format!("{}.", say.facts(&step.facts, None));
        };
        let (name, cell, grid) = (say.clue(clue), say.cell_of(clue), say.figure.grid);
        let is_own_visit = |fact: &Literal| cell.is_some_and(|cell| *fact == say.figure.visited[cell]);
        let others = Vec::from_iter(
            step.facts.iter().copied().filter(|it| !is_own_visit(it) && !self.goes_without_saying(*it, step)),
        );
        let facts = say.facts(if others.is_empty() { &step.facts } else { &others }, cell);
        let givens = Vec::from_iter(givens.into_iter().filter(|given| !is_own_visit(given)));
        let (height, width) = grid.size_in_cells();
        let edges = |cell: usize| {
            usize::from([0, height - 1].contains(&(cell / width)))
                + usize::from([0, width - 1].contains(&(cell % width)))
        };
        match (givens.len(), cell.filter(|_| !others.is_empty() && self.is_by_edge(step, clue)).map_or(0, edges)) {
            (0, 1) => format!("{name} is on the edge, so {facts}."),
            (0, 2) => format!("{name} is in a corner, so {facts}."),
            (0, _) if let Some(rest) = facts.strip_prefix("it ") => format!("{name} {rest}."),
            (0, _) if let Some(rest) = facts.strip_suffix(" it") => format!("{rest} {name}."),
            (0, _) => format!("for {name}, {facts}."),
            (..=MOST_GIVENS, _) => format!("for {name}: {}, so {facts}.", say.facts(&givens, cell)),
            _ => format!("for {name}, given what is known so far, {facts}."),
        }
    }

    /// Whether the lines that the step draws show it: that a place is passed, or has no room for another link.
    fn goes_without_saying(&self, fact: Literal, step: &Inference) -> bool {
        let figure = self.say.figure;
        let lines = |vertex: usize| figure.links_at(vertex).map(|link| link.2);
        let is_drawn = |link: &Literal| step.facts.contains(link) || step.proof.givens.contains(link);
        figure.vertices_of(fact).iter().any(|&vertex| match figure.unknown(fact) {
            Some(Unknown::Link(_)) => fact.is_negated() && lines(vertex).filter(is_drawn).count() == 2,
            Some(Unknown::Visit(_)) => lines(vertex).any(|link| is_drawn(&link)),
            _ => false,
        })
    }

    /// Whether the grid's edge may be the reason. A clue that only crosses links out, or counts along a ray, needs none.
    fn is_by_edge(&self, step: &Inference, clue: Instance) -> bool {
        let figure = self.say.figure;
        step.facts.iter().any(|&it| figure.is_line(it))
            && clue.cell.is_some_and(|it| figure.grid.clue(it).arrow.is_none())
    }

    fn few_ways(&self, vertex: usize, step: &Inference) -> (&'static str, String) {
        let (figure, place) = (self.say.figure, self.say.number(vertex));
        let ways = figure.links_at(vertex).count();
        match step.facts.iter().filter(|fact| !fact.is_negated()).count() {
            _ if vertex == figure.outside() => ("last end", "the line can end nowhere else".into()),
            0 => ("dead end", format!("{place} has fewer than two ways left")),
            1 => ("one way on", format!("{place} has only one way on")),
            _ => (
                if ways == 2 { "corner" } else { "two ways" },
                format!("{place} must be passed, and has only two ways"),
            ),
        }
    }

    /// A sentence for each appeal on the way to trouble.
    fn chain(&self, step: &Inference) -> String {
        let links = Vec::from_iter(step.proof.chain.chunk_by(|one, other| {
            one.1 == other.1 || matches!((&one.1, &other.1), (Appeal::FewWays(_), Appeal::FewWays(_)))
        }));
        let sentence = |same: &&[(Literal, Appeal)]| {
            let facts = Vec::from_iter(same.iter().map(|it| it.0));
            match same[0].1 {
                Appeal::Rule(clue) => {
                    format!("for {}, {}", self.say.clue(clue), self.say.facts(&facts, self.say.cell_of(clue)))
                }
                Appeal::Closing(_) => format!("to keep to one line, {}", self.say.facts(&facts, None)),
                _ => self.say.facts(&facts, None),
            }
        };
        let mut told = Vec::from_iter(links.iter().take(LONGEST_CHAIN).map(sentence));
        if links.len() > LONGEST_CHAIN {
            let clues = self.clues(step).into_iter().map(|clue| self.say.clue(clue)).collect();
            let by =
                if step.proof.rules.is_empty() { String::new() } else { format!(", by {}", some_of(clues, "and")) };
            told.push(format!("and so on for {}{by}", words::count(links.len() - LONGEST_CHAIN, "more step")));
        }
        format!("Then {}.", told.join("; "))
    }

    /// What goes wrong, and where.
    fn trouble(&self, trouble: &Appeal) -> (String, Vec<usize>) {
        let (say, outside) = (&self.say, self.say.figure.outside());
        match *trouble {
            Appeal::FewWays(vertex) if vertex == outside => ("the line has nowhere to end".into(), Vec::new()),
            Appeal::Branch(vertex) if vertex == outside => ("the line has the wrong ends".into(), Vec::new()),
            Appeal::FewWays(vertex) => (format!("the line is stuck at {}", say.number(vertex)), vec![vertex]),
            Appeal::Branch(vertex) => (format!("too many lines meet at {}", say.number(vertex)), vec![vertex]),
            Appeal::Missed(vertex) => (format!("the line both passes and misses {}", say.place(vertex)), vec![vertex]),
            Appeal::Faces => ("inside meets outside with no line between".into(), Vec::new()),
            Appeal::Rule(clue) if clue.cell.is_none() => ("the rule is broken".into(), Vec::new()),
            Appeal::Rule(clue) => (format!("the rule is broken for {}", say.clue(clue)), Vec::new()),
            Appeal::Closing(ref line) if line.contains(&outside) => {
                ("the line is finished too soon".into(), line.clone())
            }
            Appeal::Closing(ref line) => ("a loop closes too soon".into(), line.clone()),
            Appeal::Mismatch([one, other]) => {
                (format!("a line joins {} to {}", say.number(one), say.number(other)), vec![one, other])
            }
            Appeal::Parted(place) => (format!("{} cannot reach its twin", say.number(place)), vec![place]),
        }
    }
}
