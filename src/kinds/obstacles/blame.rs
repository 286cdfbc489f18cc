//! Puts into words what stands between the start and a place that no route reaches.

use super::reach::{Blockage, Obstacle};
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::kinds::Site;
use crate::kinds::places::Change;
use crate::kinds::places::name;
use crate::model::{Cell, Grid, Moves, Numbers, Place, Pos, Rules};
use crate::source::Span;
use crate::words;

const MOST_LABELS: usize = 6;

/// What to do about one obstacle. Those with the same verb and noun are told together.
struct Remedy {
    verb: &'static str,
    noun: &'static str,
    preposition: &'static str,
    place: String,
}

/// The labels and remedies so far.
struct Account<'a> {
    rules: &'a Rules,
    site: Site<'a>,
    target: Place,
    labels: Vec<(Option<Span>, String)>,
    remedies: Vec<Remedy>,
    knights: Vec<Pos>,
}

impl Blockage {
    pub fn diagnostic(&self, rules: &Rules, site: Site<'_>) -> Diagnostic {
        let noun = if site.goal().is_some() { "goal" } else { "door" };
        let span = site.place(rules, self.target).unwrap_or(site.block.header);
        let diagnostic = Diagnostic::new(Code::UnreachableDoor, span, format!("no route reaches this {noun}"));
        self.explain(diagnostic.label(format!("the {noun}")), rules, site)
    }

    /// Adds the labels, help and fix that say what is in the way.
    pub fn explain(&self, mut diagnostic: Diagnostic, rules: &Rules, site: Site<'_>) -> Diagnostic {
        let start = rules.fixed_start().and_then(|start| site.place(rules, start));
        let start = start.filter(|&start| start != diagnostic.span());
        diagnostic = diagnostic.also_each(start, "the start");
        let Some(obstacles) = &self.obstacles else {
            return diagnostic.help(match (&rules.moves, rules.grid()) {
                (Moves::Pawn, _) => {
                    "a pawn moves only right and down, so its door cannot be above or left of the start"
                }
                _ if rules.numbers == Some(Numbers::Jumps) => {
                    "no jumps of the lengths that the numbers give lead there from the start; change a number"
                }
                (_, Some(_)) => "these moves cannot lead there from the start, even with nothing in the way",
                (_, None) => "no edges lead there from the start; join the two with one",
            });
        };
        let mut account =
            Account { rules, site, target: self.target, labels: Vec::new(), remedies: Vec::new(), knights: Vec::new() };
        for (nth, &obstacle) in obstacles.iter().enumerate() {
            let labelled = account.labels.len();
            account.add(obstacle);
            account.labels.truncate(if nth < MOST_LABELS { usize::MAX } else { labelled });
        }
        let story = rules.grid().and_then(|grid| self.story_of_locks(grid, &mut account));
        for (span, text) in std::mem::take(&mut account.labels) {
            diagnostic = diagnostic.also_each(span, &text);
        }
        if !obstacles.is_empty() {
            diagnostic = diagnostic.help(format!("{}to open a way, {}", story.unwrap_or_default(), account.remedies()));
        }
        let fix = rules.grid().filter(|_| !self.opening.is_empty()).map(|grid| {
            let what = match self.opening[..] {
                _ if self
                    .opening
                    .iter()
                    .all(|it| matches!(it, Change::Floor(place) if grid.cells()[*place] == Cell::Wall)) =>
                {
                    words::count(self.opening.len(), "wall")
                }
                [only] => only.subject(grid),
                _ if self.opening.iter().all(|it| matches!(it, Change::ThinWall(..))) => {
                    words::count(self.opening.len(), "thin wall")
                }
                _ => words::count(self.opening.len(), "obstacle"),
            };
            Fix::new(format!("Remove {what} to open a way"), site.redraw(grid, &self.opening))
        });
        diagnostic.fix(fix)
    }

    /// Labels each key that cannot be fetched, and says why as the start of a sentence.
    fn story_of_locks(&self, grid: &Grid, account: &mut Account<'_>) -> Option<String> {
        let (&(last_lock, last_key), site) = (self.locks.last()?, account.site);
        let quoted = |place: Place| format!("`{}`", grid.spell(place));
        for (nth, &(lock, key)) in self.locks.iter().enumerate().take(MOST_LABELS) {
            account
                .labels
                .extend((nth > 0).then(|| (site.cell(grid.pos(lock)), "…which lies behind this lock".into())));
            let is_behind = nth + 1 < self.locks.len() || self.is_ring;
            let label =
                format!("the key to {}{}", quoted(lock), if is_behind { "" } else { ", which no route reaches" });
            account.labels.extend(key.map(|key| (site.cell(grid.pos(key)), label)));
        }
        let chain = self
            .locks
            .windows(2)
            .map(|pair| format!("the key to {} lies behind {}", quoted(pair[0].0), quoted(pair[1].0)));
        let end = match (last_key, self.locks.len()) {
            (None, _) => format!("there is no key to {}", quoted(last_lock)),
            (Some(_), 1) if self.is_ring => format!("the key to {} lies behind that same lock", quoted(last_lock)),
            (Some(_), _) if self.is_ring => {
                format!("the key to {} lies behind one of these too, so the locks form a ring", quoted(last_lock))
            }
            (Some(_), _) => format!("the key to {} is out of reach", quoted(last_lock)),
        };
        Some(format!("{}; ", words::list(chain.chain([end]), "and")))
    }
}

impl Account<'_> {
    fn note(&mut self, place: Place, label: &str, verb: &'static str, noun: &'static str) {
        // Only the first few are labelled, and finding a node in the text is slow.
        let span = (self.labels.len() < 2 * MOST_LABELS).then(|| self.site.place(self.rules, place)).flatten();
        self.labels.push((span, label.into()));
        self.remedies.push(Remedy { verb, noun, preposition: "at", place: name(self.rules, place) });
    }

    fn add(&mut self, obstacle: Obstacle) {
        let rules = self.rules;
        match obstacle {
            Obstacle::Place(place) => {
                if let Some(grid) = rules.grid() {
                    grid.attackers(grid.pos(place)).for_each(|knight| self.knight_at(knight, place, grid.pos(place)));
                }
                if rules.cell(place) == Cell::Wall {
                    self.note(place, "this wall is in the way", "remove", "wall");
                } else if rules.is_door(place) && place != self.target {
                    self.note(place, "a route stops at this door first", "move", "door");
                }
            }
            Obstacle::ThinWall(side) => {
                let [one, other] = side.cells();
                self.labels.push((self.site.side(side), "this thin wall is in the way".into()));
                self.remedies.push(Remedy {
                    verb: "remove",
                    noun: "thin wall",
                    preposition: "between",
                    place: format!("{one} and {other}"),
                });
            }
            Obstacle::OneWay(number) => {
                let Some(edge) = rules.graph().map(|graph| graph.edges()[number as usize]) else { return };
                let [from, to] = [edge.from, edge.to].map(|node| name(rules, node as Place));
                let span = (self.labels.len() < MOST_LABELS).then(|| self.site.edge(number)).flatten();
                self.labels.push((span, "this edge goes the other way".into()));
                self.remedies.push(Remedy {
                    verb: "turn round",
                    noun: "edge",
                    preposition: "from",
                    place: format!("{from} to {to}"),
                });
            }
            Obstacle::Arrow(place) => self.note(place, "this arrow points the wrong way", "turn", "arrow"),
            Obstacle::Turn(place) => {
                self.note(place, "`turns` does not allow the turn that is needed here", "allow", "turn")
            }
            Obstacle::Ice(place) => {
                self.note(place, "a walker slides past here, and cannot stop to turn", "stop", "slide")
            }
            Obstacle::Lock(place) => self.note(place, "this lock is in the way", "remove", "lock"),
            Obstacle::BarredTwin(place) => {
                self.note(place, "this portal is shut, since its twin is barred", "move", "portal")
            }
        }
    }

    fn knight_at(&mut self, knight: Pos, place: Place, pos: Pos) {
        if self.knights.contains(&knight) {
            return;
        }
        let verb = if knight == pos { "stands on" } else { "attacks" };
        let target = match place {
            _ if Some(place) == self.rules.fixed_start() => "the start".into(),
            _ if place == self.target && self.rules.is_door(place) => format!("{pos}, where the route must end"),
            _ => format!("{pos}, on the way"),
        };
        self.labels.push((self.site.knight(knight), format!("this knight {verb} {target}")));
        self.remedies.push(Remedy { verb: "move", noun: "knight", preposition: "at", place: knight.to_string() });
        self.knights.push(knight);
    }

    fn remedies(&mut self) -> String {
        self.remedies.sort_by_key(|remedy| (remedy.noun != "wall", std::cmp::Reverse(remedy.noun)));
        let phrase = |alike: &[Remedy]| {
            let Remedy { verb, noun, preposition, place } = &alike[0];
            match alike.len() {
                1 => format!("{verb} the {noun} {preposition} {place}"),
                2..=MOST_LABELS if *preposition == "at" => {
                    format!("{verb} the {noun}s at {}", words::list(alike.iter().map(|it| &it.place), "and"))
                }
                many => format!("{verb} {}", words::count(many, noun)),
            }
        };
        words::list(self.remedies.chunk_by(|a, b| a.noun == b.noun).map(phrase), "and")
    }
}
