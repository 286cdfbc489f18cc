//! What is laid over cells and nodes alike: the ends, the places to visit, a route, and what stands in the way of one.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Cell, End, Numbers, Place, Route, Rules, Step};

/// How a route comes to enter a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Start,
    Move,
    /// The move before goes on, over ice.
    Slide,
    /// From the twin of this portal, or from the end of the pair before.
    Portal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RouteEntry {
    pub place: Place,
    pub arrival: Arrival,
    /// How many moves then stay there.
    pub waits: u32,
}

impl RouteEntry {
    pub fn moves(&self) -> usize {
        usize::from(self.arrival == Arrival::Move) + self.waits as usize
    }
}

#[derive(Clone)]
pub struct Overlay {
    /// `None` if the route may start anywhere.
    pub start: Option<Place>,
    pub end: End,
    /// The places that `visit` lists, and the keys if it asks for them. Sorted.
    listed: Vec<Place>,
    /// A route and its reverse count as one.
    pub is_reversible: bool,
    /// Every place that the route enters, in order. Empty if there is no route.
    pub route: Vec<RouteEntry>,
    /// It enters a place twice, other than to close a loop.
    pub revisits: bool,
    /// For each entry of the route, whether a second route does otherwise. Empty if there is no second.
    differences: Vec<bool>,
    /// The places that an argument is about. Empty if there are none.
    pub greyed: Vec<bool>,
    pub blamed: BTreeSet<Place>,
    /// The links that solutions use, each with whether all of them do.
    pub links: BTreeMap<[Place; 2], bool>,
    pub crossed_out: Vec<[Place; 2]>,
    /// The line passes these, by links that are not known yet.
    pub dotted: Vec<Place>,
    /// What stands here is in only some solutions.
    pub faded: BTreeSet<Place>,
    /// The route is still being walked.
    pub is_unfinished: bool,
    /// How many moves came before the part of the route that is shown.
    pub moves_before: usize,
    /// More of it comes after that part.
    goes_on: bool,
}

impl Overlay {
    pub fn new(rules: &Rules) -> Self {
        let mut listed = rules.visit.places.clone();
        listed.extend(rules.grid().filter(|_| rules.visit.keys).into_iter().flat_map(|grid| grid.places_of(Cell::Key)));
        listed.sort_unstable();
        if rules.has_pairs() {
            // The rules walk the pairs in order, but to a reader they have no start, no door and no direction.
            return Self { listed, is_reversible: true, ..Self::none() };
        }
        let (start, is_reversible) = (rules.fixed_start(), rules.counts_reverses_once());
        Self { start, end: rules.end.clone(), listed, is_reversible, ..Self::none() }
    }

    /// For a puzzle that has no walker.
    pub fn none() -> Self {
        Self {
            start: None,
            end: End::Doors(Vec::new()),
            listed: Vec::new(),
            is_reversible: false,
            route: Vec::new(),
            revisits: false,
            differences: Vec::new(),
            greyed: Vec::new(),
            blamed: BTreeSet::new(),
            links: BTreeMap::new(),
            crossed_out: Vec::new(),
            dotted: Vec::new(),
            faded: BTreeSet::new(),
            is_unfinished: false,
            moves_before: 0,
            goes_on: false,
        }
    }

    pub fn without_route(&self) -> Self {
        Self { route: Vec::new(), ..self.clone() }
    }

    /// Shows these entries of a `route`, which come after so many moves.
    pub fn show_part(&mut self, route: &[RouteEntry], entries: RangeInclusive<usize>, moves_before: usize) {
        (self.moves_before, self.goes_on) = (moves_before, entries.end() + 1 < route.len());
        self.route = route[entries.clone()].to_vec();
        if *entries.start() > 0 {
            self.route[0] = RouteEntry { arrival: Arrival::Start, waits: 0, ..self.route[0] };
        }
        if self.revisits {
            let mut seen = FxHashSet::default();
            self.revisits = !self.route.iter().all(|entry| seen.insert(entry.place));
        }
    }

    pub fn is_a_part(&self) -> bool {
        self.goes_on || self.moves_before > 0
    }

    pub fn unlist(&mut self, place: Place) {
        if let Ok(index) = self.listed.binary_search(&place) {
            self.listed.remove(index);
        }
    }

    /// Whether a line alone does not tell the route's moves.
    pub fn needs_words(&self) -> bool {
        self.revisits || self.route.iter().any(|entry| entry.waits > 0)
    }

    /// How many times the route waits in each place where it does.
    pub fn waits(&self) -> BTreeMap<Place, Vec<usize>> {
        let mut waits = BTreeMap::<Place, Vec<usize>>::new();
        for entry in self.route.iter().filter(|entry| entry.waits > 0) {
            waits.entry(entry.place).or_default().push(entry.waits as usize);
        }
        waits
    }

    pub fn show_route(&mut self, rules: &Rules, route: &Route) {
        self.show(rules, entries(rules, route));
    }

    /// The first of the `steps` is the beginning.
    pub fn show_walk(&mut self, rules: &Rules, steps: &[Step]) {
        self.is_unfinished = true;
        if let [first, moves @ ..] = steps {
            self.show(rules, entered(first.state.at, moves.iter().copied()));
        }
    }

    fn show(&mut self, rules: &Rules, entries: Vec<RouteEntry>) {
        self.route = entries;
        self.differences.clear();
        let mut is_entered = vec![false; rules.places()];
        let mut counted = self.route.iter().skip(usize::from(rules.is_loop()));
        self.revisits = counted.any(|entry| std::mem::replace(&mut is_entered[entry.place], true));
    }

    /// Marks the links that `other` does not use. Where only the order differs, or a puzzle is about the order,
    /// it marks each place that `other` does not enter at the same point.
    pub fn contrast(&mut self, rules: &Rules, other: &Route) {
        let other = entries(rules, other);
        let link = |pair: &[RouteEntry]| (pair[0].place.min(pair[1].place), pair[0].place.max(pair[1].place));
        let mut unmatched = FxHashMap::<_, i64>::default();
        other.windows(2).for_each(|pair| *unmatched.entry(link(pair)).or_default() += 1);
        let is_new = self.route.windows(2).map(|pair| {
            let uses = unmatched.entry(link(pair)).or_default();
            *uses -= 1;
            *uses < 0
        });
        self.differences = std::iter::once(false).chain(is_new).collect();
        if rules.numbers == Some(Numbers::Steps) || unmatched.values().all(|&uses| uses == 0) {
            let is_elsewhere = |(index, entry): (usize, &RouteEntry)| {
                other.get(index).is_none_or(|it| (it.place, it.waits) != (entry.place, entry.waits))
            };
            self.differences = self.route.iter().enumerate().map(is_elsewhere).collect();
        }
    }

    /// Whether a second route does otherwise at this entry of the route.
    pub fn differs(&self, index: usize) -> bool {
        self.differences.get(index) == Some(&true)
    }

    /// The fixed start, or else where the route starts if that tells anything.
    pub fn shown_start(&self) -> Option<Place> {
        let chosen = self.route.first().filter(|_| !self.is_reversible && self.end != End::Start);
        self.start.or(chosen.map(|entry| entry.place))
    }

    /// The ends of the route that are neither a shown start nor a door.
    pub fn loose_ends(&self) -> impl Iterator<Item = Place> {
        let ends = [self.route.first(), self.route.last()].into_iter().flatten().map(|entry| entry.place);
        // A part that is cut from a route has only its last end to show, and so has one with a start.
        let is_loose = self.end == End::Anywhere || self.goes_on || self.end == End::Start && self.moves_before > 0;
        ends.skip(usize::from(self.moves_before > 0 || self.start.is_some()))
            .filter(move |&place| is_loose && Some(place) != self.shown_start())
    }

    pub fn is_closed_loop(&self) -> bool {
        self.end == End::Start && !self.is_unfinished && !self.is_a_part()
    }

    pub fn has_listed(&self) -> bool {
        !self.listed.is_empty()
    }

    pub fn is_door(&self, place: Place) -> bool {
        matches!(&self.end, End::Doors(doors) if doors.binary_search(&place).is_ok())
    }

    pub fn is_listed(&self, place: Place) -> bool {
        self.listed.binary_search(&place).is_ok()
    }

    pub fn is_blamed(&self, place: Place) -> bool {
        self.blamed.contains(&place)
    }

    pub fn is_greyed(&self, place: Place) -> bool {
        self.greyed.get(place) == Some(&true)
    }
}

fn entries(rules: &Rules, route: &Route) -> Vec<RouteEntry> {
    if rules.has_ice() || rules.has_pairs() || rules.has_cell(|cell| cell == Cell::Portal) {
        return entered(route.start(), rules.steps_of(route).map(|(_, step)| step));
    }
    // Where every move enters one place, a route of millions need not be walked again.
    let mut entries = Vec::<RouteEntry>::with_capacity(route.places().len());
    for place in route.places() {
        match entries.last_mut() {
            Some(last) if last.place == place => last.waits += 1,
            Some(_) => entries.push(RouteEntry { place, arrival: Arrival::Move, waits: 0 }),
            None => entries.push(RouteEntry { place, arrival: Arrival::Start, waits: 0 }),
        }
    }
    entries
}

fn entered(start: Place, steps: impl Iterator<Item = Step>) -> Vec<RouteEntry> {
    let mut entries = vec![RouteEntry { place: start, arrival: Arrival::Start, waits: 0 }];
    for step in steps {
        if let Some(last) = entries.last_mut().filter(|last| step.entered().all(|place| place == last.place)) {
            last.waits += 1;
            continue;
        }
        let mut arrival = Arrival::Move;
        for (place, count) in step.entered().zip(1..) {
            entries.push(RouteEntry { place, arrival, waits: 0 });
            arrival = if count == step.length() { Arrival::Portal } else { Arrival::Slide };
        }
    }
    entries
}
