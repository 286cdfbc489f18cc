//! Cuts a route that comes back on itself, or that moves things, into stages that an eye can follow.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::grid::{GridScene, Role};
use super::overlay::{Arrival, RouteEntry};
use super::things::Things;
use crate::model::Place;
use crate::words;

/// Stages are kept plain while they have no more cells in all than this, and are no more than this many.
const FEW_CELLS: usize = 4000;
const FEW_STAGES: usize = 16;
/// Past either of these, the rest of the route is left out.
const MOST_CELLS: usize = 1 << 18;
const MOST_STAGES: usize = 60;

/// How many times one stage may enter a place, from the plainest. None passes twice the same way between two places,
/// so two lanes always do.
const VISITS: [u32; 3] = [1, 2, u32::MAX];

pub struct Stages {
    pub(in crate::draw) stages: Vec<Stage>,
    /// How many moves come after the last of them.
    pub(in crate::draw) left_out: usize,
}

/// The grid as its moves leave it.
#[derive(Clone)]
pub(in crate::draw) struct Stage {
    pub number: usize,
    /// From how many have been made before it to how many have been made after.
    pub moves: Range<usize>,
    pub scene: GridScene,
}

impl Stages {
    pub fn count(&self) -> usize {
        self.stages.len()
    }

    /// The rows and columns of each.
    pub fn size(&self) -> [usize; 2] {
        [self.stages[0].scene.height(), self.stages[0].scene.width]
    }

    /// In so many runs, as even as can be.
    pub fn split(&self, runs: usize) -> impl Iterator<Item = Self> {
        (0..runs).map(move |run| {
            let [first, end] = [run, run + 1].map(|run| (run * self.count()).div_ceil(runs));
            Self { stages: self.stages[first..end].to_vec(), left_out: if run + 1 == runs { self.left_out } else { 0 } }
        })
    }
}

impl Stage {
    /// As in `moves 8–15`.
    pub fn span(&self) -> String {
        match [self.moves.start + 1, self.moves.end].map(words::number) {
            [first, last] if first == last => format!("move {last}"),
            [first, last] => format!("moves {first}–{last}"),
        }
    }
}

/// What a line has passed so far.
#[derive(Default)]
struct Crowding {
    visits: FxHashMap<Place, u32>,
    links: FxHashSet<[Place; 2]>,
}

impl Crowding {
    /// Adds a link and one of its ends. Returns whether the line can still be followed.
    fn admits(&mut self, link: [Place; 2], end: Place, most_visits: u32) -> bool {
        let visits = self.visits.entry(end).or_default();
        *visits += 1;
        self.links.insert(link) && *visits <= most_visits
    }

    fn starting_at(place: Place) -> Self {
        Self { visits: FxHashMap::from_iter([(place, 1)]), ..Self::default() }
    }
}

fn moves_in(entries: &[RouteEntry]) -> usize {
    entries.iter().map(RouteEntry::moves).sum()
}

impl GridScene {
    /// `None` if the scene is best drawn as it is.
    pub(super) fn stages(&self) -> Option<Stages> {
        let (route, area) = (&self.overlay.route, self.roles.len());
        let most = (MOST_CELLS / area).min(MOST_STAGES);
        if self.things.are_still() && (!self.overlay.revisits || most < 2 || self.cuts(u32::MAX).nth(1).is_none()) {
            return None;
        }
        let few = (FEW_CELLS / area).min(FEW_STAGES);
        let visits = VISITS.into_iter().find(|&visits| self.cuts(visits).nth(few).is_none()).unwrap_or(u32::MAX);
        let ends = if most < 2 { vec![route.len() - 1] } else { self.cuts(visits).take(most).collect() };
        let (mut stages, mut first, mut made) = (Vec::new(), 0, 0);
        let mut before = Self { things: Things::default(), overlay: self.overlay.without_route(), ..self.clone() };
        for (last, number) in ends.into_iter().zip(1..) {
            let mut scene = before.clone();
            scene.overlay.show_part(route, first..=last, made);
            scene.start_at(route[first].place);
            let moves = made..made + moves_in(&scene.overlay.route);
            if let Some(clues) = &mut scene.shown {
                *scene.traces = self.things.advance(clues, &moves);
            }
            before.shown.clone_from(&scene.shown);
            route[first..=last].iter().for_each(|entry| before.use_up(entry.place));
            (first, made) = (last, moves.end);
            stages.push(Stage { number, moves, scene });
        }
        Some(Stages { stages, left_out: moves_in(route) - made })
    }

    /// The last entry of each stage.
    fn cuts(&self, most_visits: u32) -> impl Iterator<Item = usize> {
        let (route, mut made) = (&self.overlay.route, 0);
        let first = self.cut_after(0, &mut made, most_visits);
        std::iter::successors(Some(first), move |&last| {
            (last + 1 < route.len()).then(|| self.cut_after(last, &mut made, most_visits))
        })
    }

    /// A stage goes as far as it can be followed, less any short way that it has come since a better place to end.
    /// `made` counts the moves before it, and then those up to its end.
    fn cut_after(&self, first: usize, made: &mut usize, most_visits: u32) -> usize {
        let route = &self.overlay.route;
        let (mut crowding, mut covered) = (Crowding::starting_at(route[first].place), FxHashSet::default());
        let mut count = if first == 0 { route[0].moves() } else { *made };
        // The last place where it may end, the last with no thing on its line, and the last such where something happens.
        let (mut end, mut clear, mut event) = ((first, count), None, None);
        for index in first + 1..route.len() {
            let (from, to) = (route[index - 1].place, route[index].place);
            if !crowding.admits([from, to], to, most_visits) && end.0 > first {
                break;
            }
            let (moves, next) = (count..count + route[index].moves(), route.get(index + 1));
            let mut is_eventful = self.roles[to] == Role::Key || next.is_none_or(|next| next.place == from);
            for (cell, comes) in self.things.changed(&moves) {
                _ = if comes && crowding.visits.contains_key(&cell) {
                    covered.insert(cell)
                } else {
                    covered.remove(&cell)
                };
                is_eventful = true;
            }
            count = moves.end;
            if next.is_none_or(|next| next.arrival == Arrival::Move) {
                end = (index, count);
                if covered.is_empty() || most_visits > 1 {
                    (clear, event) = (Some(end), if is_eventful { Some(end) } else { event });
                }
            }
        }
        let is_near = |&(index, _): &(usize, usize)| 2 * (index - first) >= end.0 - first;
        let last;
        (last, *made) = [event, clear].into_iter().flatten().find(is_near).unwrap_or(end);
        last
    }

    /// Shows how things stand after the route, and no more of the way there than can be followed.
    pub(super) fn catch_up(&mut self) {
        let (route, things) = (std::mem::take(&mut self.overlay.route), std::mem::take(&mut self.things));
        let Some(walker) = route.last() else { return };
        let most_visits = if self.shown.is_some() { 1 } else { u32::MAX };
        let mut crowding = Crowding::starting_at(walker.place);
        let mut links = route.windows(2).map(|pair| [pair[0].place, pair[1].place]);
        let first = links.rposition(|link| !crowding.admits(link, link[0], most_visits)).map_or(0, |index| index + 1);
        if first > 0 && self.overlay.start.is_none() {
            self.overlay.start = Some(route[0].place);
        }
        let made = if first == 0 { 0 } else { moves_in(&route[..=first]) };
        self.overlay.show_part(&route, first..=route.len() - 1, made);
        if let Some(clues) = &mut self.shown {
            things.advance(clues, &(0..moves_in(&route)));
            // Among things that move, the walker is one of them.
            self.start_at(walker.place);
        }
        for place in route.iter().map(|entry| entry.place) {
            if matches!(self.roles[place], Role::Key | Role::Lock) {
                self.overlay.faded.insert(place);
            }
        }
    }

    fn start_at(&mut self, start: Place) {
        if let Some(old) = self.overlay.start.filter(|&old| self.roles[old] == Role::Start) {
            self.roles[old] = Role::Floor;
        }
        self.overlay.start = Some(start);
    }

    /// Takes away a key that has been fetched, a lock that has been opened, or a star that has been visited.
    fn use_up(&mut self, place: Place) {
        if matches!(self.roles[place], Role::Key | Role::Lock | Role::Star) {
            self.roles[place] = Role::Floor;
        }
        self.overlay.unlist(place);
    }
}
