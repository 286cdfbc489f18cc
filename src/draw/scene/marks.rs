//! What is laid over cells and nodes alike: the ends, the places to visit, a route, and what stands in the way of one.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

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
pub struct Entry {
    pub place: Place,
    pub arrival: Arrival,
}

pub struct Marks {
    /// `None` if the route may start anywhere.
    pub start: Option<Place>,
    pub end: End,
    /// The places that `visit` lists, and the keys if it asks for them. Sorted.
    listed: Vec<Place>,
    /// A route and its reverse count as one.
    pub is_reversible: bool,
    /// Every place that the route enters, in order. Empty if there is no route.
    pub route: Vec<Entry>,
    /// It enters a place twice, other than to close a loop.
    pub revisits: bool,
    /// For each entry of the route, whether a second route does otherwise. Empty if there is no second.
    differences: Vec<bool>,
    /// Empty if no place is.
    pub shaded: Vec<bool>,
    pub blamed: BTreeSet<Place>,
    /// The links that solutions use, each with whether all of them do.
    pub links: BTreeMap<[Place; 2], bool>,
    pub crossed_out: Vec<[Place; 2]>,
    /// What stands here is in only some solutions.
    pub faded: BTreeSet<Place>,
    /// The route is still being walked.
    pub is_unfinished: bool,
}

impl Marks {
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
            shaded: Vec::new(),
            blamed: BTreeSet::new(),
            links: BTreeMap::new(),
            crossed_out: Vec::new(),
            faded: BTreeSet::new(),
            is_unfinished: false,
        }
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

    fn show(&mut self, rules: &Rules, entries: Vec<Entry>) {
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
        let link = |pair: &[Entry]| (pair[0].place.min(pair[1].place), pair[0].place.max(pair[1].place));
        let mut unmatched = FxHashMap::<_, i64>::default();
        other.windows(2).for_each(|pair| *unmatched.entry(link(pair)).or_default() += 1);
        let is_new = self.route.windows(2).map(|pair| {
            let uses = unmatched.entry(link(pair)).or_default();
            *uses -= 1;
            *uses < 0
        });
        self.differences = std::iter::once(false).chain(is_new).collect();
        if rules.numbers == Some(Numbers::Steps) || unmatched.values().all(|&uses| uses == 0) {
            let is_elsewhere =
                |(index, entry): (usize, &Entry)| other.get(index).is_none_or(|it| it.place != entry.place);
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
        ends.filter(|&place| self.end == End::Anywhere && Some(place) != self.shown_start())
    }

    pub fn is_closed_loop(&self) -> bool {
        self.end == End::Start && !self.is_unfinished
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

    pub fn is_shaded(&self, place: Place) -> bool {
        self.shaded.get(place) == Some(&true)
    }
}

fn entries(rules: &Rules, route: &Route) -> Vec<Entry> {
    if rules.has_ice() || rules.has_pairs() || rules.has_cell(|cell| cell == Cell::Portal) {
        return entered(route.start(), rules.steps_of(route).map(|(_, step)| step));
    }
    // Where every move enters one place, a route of millions need not be walked again.
    let arrivals = std::iter::once(Arrival::Start).chain(std::iter::repeat(Arrival::Move));
    route.places().zip(arrivals).map(|(place, arrival)| Entry { place, arrival }).collect()
}

fn entered(start: Place, steps: impl Iterator<Item = Step>) -> Vec<Entry> {
    let mut entries = vec![Entry { place: start, arrival: Arrival::Start }];
    for step in steps {
        let mut arrival = Arrival::Move;
        for (place, count) in step.entered().zip(1..) {
            entries.push(Entry { place, arrival });
            arrival = if count == step.length() { Arrival::Portal } else { Arrival::Slide };
        }
    }
    entries
}
