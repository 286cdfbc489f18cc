//! Why a maze has no route of any time, where its doors are not to blame: something that a person could see.

use super::{Maze, clues, visiting_all};
use crate::budget::{Budget, Stop};
use crate::diagnostic::Diagnostic;
use crate::draw::Scene;
use crate::kinds::Site;
use crate::kinds::obstacles::{Blockage, Reach};
use crate::kinds::places::name;
use crate::model::{End, Place, Rules};
use crate::solve::{self, Obstruction};
use crate::words;

const MOST_LABELS: usize = 8;

pub enum Cause {
    /// A place that must be visited.
    OutOfReach(Box<Blockage>),
    Obstruction(Obstruction),
    /// Nodes with an odd number of edges, at each of which a stroke must start or end.
    OddNodes(Vec<Place>),
}

impl Cause {
    pub fn find(maze: &Maze, reach: Option<&Reach<'_>>, budget: &Budget) -> Result<Option<Self>, Stop> {
        let full = (maze.visits_all() && !maze.asked().visit.all).then(|| visiting_all(&maze.rules));
        // What stops every route stops those that keep the author's rules too.
        let bare = maze.rules.conditions.as_ref().map(|_| Rules { conditions: None, ..maze.asked().clone() });
        let rules = bare.as_ref().or(full.as_ref()).unwrap_or(maze.asked());
        if let Some((reach, place)) =
            reach.and_then(|reach| Some((reach, rules.required().find(|&it| !reach.reaches(it))?)))
        {
            let mut blockage = reach.blockage(place, budget)?;
            clues::check_opening(maze, &mut blockage, budget)?;
            return Ok(Some(Cause::OutOfReach(blockage.into())));
        }
        Ok(odd_nodes(rules).map(Cause::OddNodes).or(solve::obstruction(rules, budget)?.map(Cause::Obstruction)))
    }

    pub fn is_about_colours(&self) -> bool {
        matches!(self, Cause::Obstruction(Obstruction::Colours { .. }))
    }

    /// Its `reason` in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Cause::OutOfReach(_) | Cause::Obstruction(Obstruction::Unreachable(_)) => "out-of-reach",
            Cause::Obstruction(Obstruction::DeadEnds { .. }) => "dead-end",
            Cause::Obstruction(Obstruction::Neck { .. }) => "neck",
            Cause::Obstruction(Obstruction::Colours { .. }) => "colours",
            Cause::Obstruction(Obstruction::TooFarApart { .. } | Obstruction::WrongColour { .. }) => "numbers-apart",
            Cause::OddNodes(_) => "odd-nodes",
        }
    }

    pub fn sentence(&self, rules: &Rules) -> String {
        let name = |place: &Place| name(rules, *place);
        // The start is the first step, whatever is written on it.
        let written = |place: &Place| rules.grid()?.number(*place).filter(|_| rules.fixed_start() != Some(*place));
        let step = |place: &Place| written(place).unwrap_or(1);
        let number = |place: &Place| written(place).map_or("the start".into(), |number| number.to_string());
        let some = |places: &[Place]| match places.len() {
            0..=4 => words::list(places.iter().map(name), "and"),
            many => format!("{} places", words::number(many)),
        };
        match self {
            Cause::OutOfReach(blockage) => {
                format!("no route reaches {}, which must be visited", name(&blockage.target))
            }
            Cause::Obstruction(Obstruction::Unreachable(place)) => {
                format!("no route reaches {}, which must be visited", name(place))
            }
            Cause::Obstruction(Obstruction::DeadEnds { places, allowed }) => {
                let are = if places.len() == 1 { "is a dead end" } else { "are dead ends" };
                let but = match allowed {
                    0 => "but the route cannot end there".into(),
                    _ => format!("but the route has only {}", words::count(allowed, "free end")),
                };
                format!("{} {are}, {but}", some(places))
            }
            Cause::Obstruction(Obstruction::Neck { place, behind }) => {
                let behind = words::count(behind.len(), if rules.graph().is_some() { "node" } else { "cell" });
                format!("{} is the only way to {behind}, and the route cannot come back through it", name(place))
            }
            Cause::Obstruction(Obstruction::Colours { more, fewer, .. }) if more == fewer => {
                "each move changes colour, and the route's ends are on the wrong colours".into()
            }
            Cause::Obstruction(Obstruction::TooFarApart { allowed: 0, .. }) => {
                "the number 1 is the first step, but it is not on the start".into()
            }
            Cause::Obstruction(Obstruction::Colours { more, fewer, .. }) => {
                let apart = if rules.doors().len() > 1 { ", not counting the doors" } else { "" };
                format!(
                    "each move changes colour, and the ends cannot balance {more} places of one colour against {fewer} of the other{apart}"
                )
            }
            Cause::Obstruction(Obstruction::TooFarApart { from, to, needed, allowed }) if from == to => {
                format!("the number {needed} needs a longer route than the {} can give", words::count(allowed, "cell"))
            }
            Cause::Obstruction(Obstruction::TooFarApart { from, to, needed, allowed }) => {
                format!(
                    "{} and {} are {} apart, but must be {allowed}",
                    number(from),
                    number(to),
                    words::count(needed, "move")
                )
            }
            Cause::Obstruction(Obstruction::WrongColour { from, to }) => {
                let parity = if step(from).abs_diff(step(to)) % 2 == 0 { "an odd" } else { "an even" };
                format!("every way from {} to {} takes {parity} number of moves", number(from), number(to))
            }
            Cause::OddNodes(nodes) if rules.end == End::Start => {
                format!("{} have an odd number of edges, so no stroke can come back to its start", some(nodes))
            }
            Cause::OddNodes(nodes) if nodes.len() > 2 => {
                format!("{} have an odd number of edges, and a stroke has only two ends", some(nodes))
            }
            Cause::OddNodes(nodes) => format!(
                "{} have an odd number of edges, so a stroke must start at one and end at the other",
                some(nodes)
            ),
        }
    }

    /// The places to point at, with their label.
    fn culprits(&self) -> (Vec<Place>, &'static str) {
        match self {
            Cause::OutOfReach(blockage) => (vec![blockage.target], "this must be visited, but cannot be reached"),
            Cause::Obstruction(Obstruction::Unreachable(place)) => {
                (vec![*place], "this must be visited, but cannot be reached")
            }
            Cause::Obstruction(Obstruction::DeadEnds { places, .. }) => (places.clone(), "a dead end"),
            Cause::Obstruction(Obstruction::Neck { place, .. }) => (vec![*place], "the route can pass here only once"),
            Cause::Obstruction(Obstruction::Colours { more, fewer, .. }) if more == fewer => (Vec::new(), ""),
            Cause::Obstruction(Obstruction::Colours { is_more, .. }) => {
                (Vec::from_iter(is_more.iter().position(|&it| it)), "there are too many of this one's colour")
            }
            Cause::Obstruction(Obstruction::TooFarApart { from, to, .. }) if from == to => (vec![*from], "too great"),
            Cause::Obstruction(Obstruction::TooFarApart { from, to, .. }) => {
                (vec![*from, *to], "too far from the other")
            }
            Cause::Obstruction(Obstruction::WrongColour { from, to }) => {
                (vec![*from, *to], "on the wrong colour for the other")
            }
            Cause::OddNodes(nodes) => (nodes.clone(), "an odd number of edges"),
        }
    }

    /// Adds its labels and, where it is out of reach, what is in the way.
    pub fn explain(&self, diagnostic: Diagnostic, rules: &Rules, site: Site<'_>) -> Diagnostic {
        let (places, label) = self.culprits();
        let mut labels: Vec<_> = places.into_iter().take(MOST_LABELS).map(|place| (place, label)).collect();
        if let Cause::Obstruction(Obstruction::Neck { behind, .. }) = self {
            labels.extend(behind.first().map(|&place| (place, "this lies behind it")));
        }
        let spans = labels.into_iter().filter_map(|(place, label)| Some((site.place(rules, place)?, label)));
        let diagnostic = diagnostic.also_all(spans);
        if let Cause::OutOfReach(blockage) = self { blockage.explain(diagnostic, rules, site) } else { diagnostic }
    }

    pub fn mark(&self, scene: &mut Scene) {
        match self {
            Cause::Obstruction(Obstruction::Colours { is_more, .. }) => scene.grey_out(is_more.clone()),
            _ => scene.blame(self.culprits().0),
        }
    }
}

/// Euler's condition, where it fails for a drawing whose edges all go both ways.
fn odd_nodes(rules: &Rules) -> Option<Vec<Place>> {
    let graph = rules.graph().filter(|_| rules.visit.edges && !rules.has_one_way())?;
    let odd: Vec<Place> = (0..rules.places()).filter(|&node| graph.leaving(node).len() % 2 == 1).collect();
    let could_join = |from: Place, to: Place| {
        rules.fixed_start().is_none_or(|start| start == from) && (rules.end == End::Anywhere || rules.is_door(to))
    };
    let is_met = match odd[..] {
        [] => true,
        [one, other] => could_join(one, other) || could_join(other, one),
        _ => false,
    };
    (!is_met).then_some(odd)
}
