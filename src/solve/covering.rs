//! The shortest walk that visits many places and may revisit them, as a tour without revisits of the distances between
//! them (the metric closure). The tour is the order of the walk's first visits. A route that needs no revisit is tried
//! first, and also serves under some rules that have no such closure.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;

use super::constraints::Constraints;
use super::method::{Choose, Method};
use super::states::RelaxedGraph;
use crate::budget::{Budget, EXTRA, Stop};
use crate::graph::NEVER;
use crate::model::{
    Cell, Edge, End, Feature, Features, Graph, Ground, Numbers, Place, Revisit, Route, Rules, Start, Visit,
};

/// With fewer places to visit the search over states is quick, and with more their distances are too many.
const PLACES_TO_VISIT: std::ops::RangeInclusive<usize> = 4..=200;

/// Each pair of portals that must be visited doubles the tours to solve.
const MOST_PAIRS: usize = 4;

/// Those under which the way on from a place does not depend on the way there.
const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[Endless, Graph, OneWayEdges, ThinWalls, MissingLink, FreeStart, FreeEnd, Return, Leaps, Weights])
        .and(&[Jumps, VisitAll, VisitSome, Arrows, Keys, Portals])
};

/// It answers only what the shortest route settles, and declines the rest.
pub struct Covering<'a> {
    rules: &'a Rules,
    choose: Choose,
    budget: &'a Budget,
    shortest: Option<Option<Route>>,
    /// What is done stays from turn to turn: the try without revisits, and a walk for each way through the portals.
    has_tried_without_revisits: bool,
    walks: Vec<Option<Route>>,
}

impl<'a> Covering<'a> {
    /// For rules whose routes are endless.
    pub fn of(rules: &'a Rules, choose: Choose, budget: &'a Budget) -> Option<Self> {
        let required = rules.required().filter(|&place| !rules.is_door(place)).take(PLACES_TO_VISIT.end() + 1);
        let suits = PLACES_TO_VISIT.contains(&required.count()) && (has_closure(rules) || may_need_no_revisit(rules));
        (suits && rules.doors().len() <= *PLACES_TO_VISIT.end()).then_some(Self {
            rules,
            choose,
            budget,
            shortest: None,
            has_tried_without_revisits: false,
            walks: Vec::new(),
        })
    }

    /// A route that enters no place twice, other than `besides`. It declines where there is none, which proves nothing.
    fn without_revisits(&self, besides: Option<&Route>) -> Result<Route, Stop> {
        let once = Rules { revisit: Revisit::Nothing, ..self.rules.clone() };
        let besides = besides.map(|route| once.follow(route.places())).transpose().map_err(|_| Stop::NoMethod)?;
        let mut method = (self.choose)(&once, self.budget)?;
        let found = if let Some(route) = &besides { method.another(route, true)? } else { method.any()? };
        self.rules.follow_found(found.ok_or(Stop::NoMethod)?.places(), self.budget)
    }

    fn solve(&mut self) -> Result<Option<Route>, Stop> {
        let (rules, budget, pairs) = (self.rules, self.budget, required_pairs(self.rules));
        if !has_closure(rules) {
            return self.without_revisits(None).map(Some);
        } else if may_need_no_revisit(rules) && !self.has_tried_without_revisits {
            match budget.within(4 * EXTRA, || self.without_revisits(None)) {
                Ok(None) | Err(Stop::NoMethod) => self.has_tried_without_revisits = true,
                outcome => return outcome,
            }
        }
        // One move visits both portals of a pair, and may end on either.
        for choices in self.walks.len()..1 << pairs.len() {
            let landings = pairs.iter().enumerate().map(|(nth, pair)| pair[choices >> nth & 1]);
            let required = rules.required().filter(|&place| rules.cell(place) != Cell::Portal).chain(landings);
            self.walks.push(self.shortest_through(required.collect())?);
        }
        Ok(self.walks.iter().flatten().min_by_key(|walk| walk.seconds()).cloned())
    }

    /// The shortest walk in which some move ends on each of these places.
    fn shortest_through(&self, required: Vec<Place>) -> Result<Option<Route>, Stop> {
        let Self { rules, choose, budget, .. } = *self;
        let mut stops = [&required, rules.fixed_start().as_slice(), rules.doors()].concat();
        stops.sort_unstable();
        stops.dedup();
        let links = RelaxedGraph::of(rules, budget)?;
        let (back, _memory) = (links.reversed(budget)?, budget.hold(stops.len() * rules.places() * size_of::<u64>())?);
        let toward: Vec<Vec<u64>> =
            stops.iter().map(|&stop| back.distances([stop], budget)).collect::<Result<_, _>>()?;
        let closure = closure(rules, &stops, &required, &toward).ok_or(Stop::NoMethod)?;
        let engine = |rules| Constraints::of(rules, choose, budget).ok_or(Stop::NoMethod);
        // The best tour by short edges is far quicker to find, and seldom leaves more than the proof to do.
        let sparse = thinned(&closure);
        let draft = engine(&sparse)?.shortest()?.and_then(|tour| closure.follow(tour.places()).ok());
        let Some(tour) = engine(&closure)?.starting_from(draft).shortest()? else { return Ok(None) };
        let mut walk = vec![stops[tour.start()]];
        for distances in tour.places().skip(1).map(|stop| &toward[stop]) {
            while let Some(&at) = walk.last().filter(|&&at| distances[at] > 0) {
                let mut ways = links.leaving(at).iter().map(|link| (link.to as Place, u64::from(link.seconds)));
                let nearer = ways.find(|&(to, seconds)| distances[to].saturating_add(seconds) == distances[at]);
                walk.push(nearer.expect("a shortest way goes on").0);
                budget.spend(50)?;
            }
        }
        rules.follow_found(walk, budget).map(Some)
    }
}

/// The twin portals that must be visited.
fn required_pairs(rules: &Rules) -> Vec<[Place; 2]> {
    let twins = rules.required().filter_map(|place| Some((place, rules.twin(place)?)));
    BTreeSet::from_iter(twins.map(|(one, other)| [one.min(other), one.max(other)])).into_iter().collect()
}

/// A tour may begin at any stop if its start is free, but a route never begins on a portal.
fn has_closure(rules: &Rules) -> bool {
    let pairs = || required_pairs(rules).len();
    rules.keeps_to(SUPPORTED) && pairs() <= if rules.fixed_start().is_some() { MOST_PAIRS } else { 0 }
}

/// Whether a route that enters no place twice would be a shortest, since every route pays for each place at least once.
fn may_need_no_revisit(rules: &Rules) -> bool {
    use Feature::*;
    let has_fixed_tolls = rules.grid().is_some() && rules.fixed_start().is_some() && rules.doors().len() <= 1;
    rules.visit.all
        && rules.end != End::Start
        && (!rules.is_weighted() || has_fixed_tolls)
        && rules.keeps_to(SUPPORTED.and(&[Turns, Order, Locks]))
}

/// The same question about a node for each stop. `None` if a distance is too great for an edge.
fn closure(rules: &Rules, stops: &[Place], required: &[Place], toward: &[Vec<u64>]) -> Option<Rules> {
    let node = |place: Place| stops.partition_point(|&stop| stop < place);
    // Every tour arrives once at each stop but its start and the doors, so a fixed start lets their own seconds be left
    // out, which makes most distances the same both ways.
    let has_toll = |place| rules.fixed_start().is_some() && !rules.is_door(place);
    let toll = |place| rules.number_as(Numbers::Seconds, place).filter(|_| has_toll(place));
    let way = |from: usize, to: usize| match toward[to][stops[from]] {
        seconds @ (0 | NEVER) => seconds,
        seconds => seconds + 1 - u64::from(toll(stops[to]).unwrap_or(1)),
    };
    // No route leaves a door, so the way back from one may as well be as long as the way there.
    let distance = |from: usize, to: usize| if rules.is_door(stops[from]) { way(to, from) } else { way(from, to) };
    let mut edges = Vec::new();
    for (from, to) in (0..stops.len()).flat_map(|from| (0..stops.len()).map(move |to| (from, to))) {
        let (seconds, is_one_way) = (distance(from, to), distance(from, to) != distance(to, from));
        if seconds != NEVER && (is_one_way || from < to) {
            edges.push(Edge { from: from as u32, to: to as u32, seconds: seconds.try_into().ok()?, is_one_way });
        }
    }
    let ground = Ground::Graph(Graph::new(vec![String::new(); stops.len()], edges));
    let start = rules.fixed_start().map_or(Start::Anywhere, |start| Start::At(node(start)));
    let doors = rules.doors().iter().map(|&door| node(door)).collect();
    let mut closure =
        Rules::new(ground, start, if let End::Doors(_) = rules.end { End::Doors(doors) } else { rules.end.clone() });
    let mut places = Vec::from_iter(required.iter().copied().map(node));
    places.sort_unstable();
    closure.visit = Visit { all: true, places, ..Visit::default() };
    Some(closure)
}

/// Only the edges that are among the shortest at one of their ends.
fn thinned(closure: &Rules) -> Rules {
    const NEAREST: usize = 6;
    let graph = closure.graph().expect("a closure is a graph");
    let reach = Vec::from_iter((0..closure.places()).map(|node| {
        let mut lengths = Vec::from_iter(graph.leaving(node).iter().map(|&edge| graph.edges()[edge as usize].seconds));
        lengths.sort_unstable();
        lengths.get(NEAREST - 1).copied().unwrap_or(u32::MAX)
    }));
    let is_short = |edge: &Edge| edge.seconds <= reach[edge.from as usize].max(reach[edge.to as usize]);
    let edges = graph.edges().iter().copied().filter(is_short).collect();
    Rules { ground: Ground::Graph(Graph::new(graph.names().into(), edges)), ..closure.clone() }
}

impl Method for Covering<'_> {
    fn shortest(&mut self) -> Result<Option<Route>, Stop> {
        let shortest = self.shortest.take().map_or_else(|| self.solve(), Ok)?;
        Ok(self.shortest.insert(shortest).clone())
    }

    fn longest(&mut self) -> Result<Option<Route>, Stop> {
        Err(Stop::EndlessRoutes)
    }

    fn find(&mut self, time: u64) -> Result<Option<Route>, Stop> {
        match self.shortest()? {
            Some(route) if route.seconds() < time => Err(Stop::NoMethod),
            route => Ok(route.filter(|route| route.seconds() == time)),
        }
    }

    fn another(&mut self, route: &Route, _: bool) -> Result<Option<Route>, Stop> {
        if may_need_no_revisit(self.rules) { self.without_revisits(Some(route)).map(Some) } else { Err(Stop::NoMethod) }
    }

    fn counts(&mut self) -> Result<BTreeMap<u64, BigUint>, Stop> {
        Err(Stop::NoMethod)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::states::States;
    use crate::solve::{mixtures, solver};

    #[test]
    fn the_tour_takes_as_long_as_the_shortest_path_through_states() {
        let solved =
            (0..4000).map(mixtures::rules).filter(|it| it.revisit == Revisit::Anything).filter_map(|mut rules| {
                rules.visit.all = true;
                let budget = Budget::unlimited();
                let tour = Covering::of(&rules, solver::method, &budget)?.shortest();
                let time = (tour != Err(Stop::NoMethod)).then(|| tour.unwrap())?.map(|it| it.seconds());
                assert_eq!(time, States::of(&rules, &budget)?.shortest().unwrap().map(|it| it.seconds()), "{rules:?}");
                time
            });
        assert!(solved.count() > 150);
    }

    #[test]
    fn a_tour_may_go_either_way_through_each_pair_of_portals() {
        let mut random = fastrand::Rng::with_seed(1);
        let solved = (0..400).filter_map(|_| {
            let mut cells =
                Vec::from_iter("S@@&&****#>23.D".chars().take(random.usize(9..=15)).chain(['.'; 6]).take(15));
            random.shuffle(&mut cells);
            let drawn = mixtures::drawn(&Vec::from_iter(cells.chunks(5).map(String::from_iter)));
            let mut rules = Rules { revisit: Revisit::Anything, ..drawn };
            rules.numbers = cells.contains(&'2').then_some(Numbers::Seconds);
            rules.visit.all = random.u8(..4) > 0;
            if !cells.contains(&'D') {
                rules.end = random.choice([End::Start, End::Anywhere])?;
            }
            let budget = Budget::unlimited();
            let time = Covering::of(&rules, solver::method, &budget)?.shortest().unwrap().map(|it| it.seconds());
            assert_eq!(time, States::of(&rules, &budget)?.shortest().unwrap().map(|it| it.seconds()), "{rules:?}");
            time
        });
        assert!(solved.count() > 250);
    }

    #[test]
    fn a_route_and_its_rival_without_revisits_serve_where_there_is_no_closure() {
        let numbered = mixtures::drawn(&["1....", ".....", "..2..", ".....", "....3"]);
        let mut rules = Rules { numbers: Some(Numbers::Order), revisit: Revisit::Anything, ..numbered };
        rules.visit.all = true;
        let budget = Budget::unlimited();
        let mut covering = Covering::of(&rules, solver::method, &budget).unwrap();
        let route = covering.shortest().unwrap().unwrap();
        let rival = covering.another(&route, true).unwrap().unwrap();
        assert_eq!((route.seconds(), rival.seconds()), (24, 24));
        assert_ne!(route, rival);
    }
}
