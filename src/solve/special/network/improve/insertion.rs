//! Builds a short route through all that is required, by the travelling salesman's random insertion: each missing
//! vertex or edge is joined to the path by two legs, which replace the stretch between them.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::budget::{Budget, Stop};
use crate::graph::Dijkstra;
use crate::solve::special::network::{Network, Path, SINK, START};

/// An insertion may cut out others, so each demand gets this many tries on average.
const TRIES_PER_DEMAND: usize = 4;
/// An edge's cost is its length times this, plus noise, so that the noise does little more than break ties.
const PLAIN_COST: f32 = 4.0;
/// An edge that the guide does not use at all costs this much more.
const UNGUIDED_COST: f32 = 12.0;
/// A leg's search keeps its vertices in a heap, and looks each up on the path.
const STEPS_PER_EDGE: usize = 12;
const BYTES_PER_VERTEX: usize = 120;

/// A way from a missing vertex to the path.
struct Spur {
    /// The place on the path that it ends at.
    contact: usize,
    /// From the path outwards.
    edges: Vec<usize>,
}

struct Inserter<'a> {
    network: &'a Network,
    costs: Vec<u64>,
    /// The place of each vertex that is on the path.
    places: FxHashMap<usize, usize>,
    search: Dijkstra,
    /// The edge by which the search came to each vertex.
    arrivals: Vec<usize>,
    budget: &'a Budget,
}

/// A route, if this try finds one. `guide` says how much a fractional solution uses each edge, and may be empty.
pub fn build(network: &Network, guide: &[f32], random: &mut Rng, budget: &Budget) -> Result<Option<Path>, Stop> {
    let _hold = budget.hold(BYTES_PER_VERTEX * network.vertices() + size_of::<u64>() * network.edges.len())?;
    budget.spend(4 * network.edges.len())?;
    let costs = network.edges.iter().enumerate().map(|(number, edge)| {
        let factor = PLAIN_COST + random.f32() + guide.get(number).map_or(0.0, |used| UNGUIDED_COST * (1.0 - used));
        (edge.length as f32 * factor * PLAIN_COST) as u64
    });
    let (search, arrivals) = (Dijkstra::new(network.vertices()), vec![0; network.vertices()]);
    let places = FxHashMap::from_iter([(START, 0)]);
    let mut builder = Inserter { network, costs: costs.collect(), places, search, arrivals, budget };
    let Some(Spur { edges: mut path, .. }) = builder.leg(SINK, &[], |_| true)? else { return Ok(None) };
    let required: Vec<usize> = (SINK + 1..network.vertices()).filter(|&vertex| network.required[vertex]).collect();
    let forced: Vec<usize> = (0..network.edges.len()).filter(|&edge| network.edges[edge].forced).collect();
    for _ in 0..=TRIES_PER_DEMAND * (required.len() + forced.len()) {
        budget.spend(STEPS_PER_EDGE * (path.len() + required.len() + forced.len()))?;
        builder.places = network.along(&path).zip(0..).collect();
        let is_used = |edge: usize| {
            let places = network.edges[edge].ends.map(|end| builder.places.get(&end));
            places[0].min(places[1]).is_some_and(|&place| path[place] == edge)
        };
        let edges = forced.iter().filter(|&&edge| !is_used(edge)).map(|&edge| (network.edges[edge].ends, Some(edge)));
        let vertices = required.iter().filter(|it| !builder.places.contains_key(it)).map(|&it| ([it, it], None));
        let missing: Vec<_> = edges.chain(vertices).collect();
        let Some(&(mut ends, middle)) = random.choice(&missing) else { return Ok(Some(path)) };
        random.shuffle(&mut ends);
        path = builder.insert(&path, ends, middle)?.unwrap_or(path);
    }
    Ok(None)
}

impl Inserter<'_> {
    /// The path through a missing edge between `ends`, or through a missing vertex that is both of them.
    fn insert(&mut self, path: &[usize], mut ends: [usize; 2], middle: Option<usize>) -> Result<Option<Path>, Stop> {
        let network = self.network;
        // An end that is on the path has no choice of contact, so it goes first.
        ends.sort_by_key(|end| !self.places.contains_key(end));
        let Some(first) = self.leg(ends[0], &[ends[1]], |_| true)? else { return Ok(None) };
        let taken: Vec<usize> =
            first.edges.iter().flat_map(|&edge| network.edges[edge].ends).chain([ends[0]]).collect();
        let vertices: Vec<usize> = network.along(path).collect();
        let is_free = |place: usize| !network.edges[path[place]].forced;
        let is_spare = |place: usize| place == first.contact || !network.required[vertices[place]];
        let before = (0..first.contact).rev().take_while(|&place| is_free(place) && is_spare(place + 1)).count();
        let after = (first.contact..path.len()).take_while(|&place| is_free(place) && is_spare(place)).count();
        let harmless = first.contact - before..=first.contact + after;
        let second = match self.leg(ends[1], &taken, |place| harmless.contains(&place))? {
            None => self.leg(ends[1], &taken, |_| true)?,
            found => found,
        };
        Ok(second.map(|second| {
            let (out, back) = if first.contact < second.contact { (first, second) } else { (second, first) };
            let kept = path[..out.contact].iter().chain(&out.edges).chain(&middle);
            kept.chain(back.edges.iter().rev()).chain(&path[back.contact..]).copied().collect()
        }))
    }

    /// The cheapest way from a vertex to a place on the path that `suits`, by Dijkstra's algorithm.
    fn leg(&mut self, from: usize, avoided: &[usize], suits: impl Fn(usize) -> bool) -> Result<Option<Spur>, Stop> {
        let Self { network, costs, places, search, arrivals, budget } = self;
        // Nothing beats a distance of zero, so the search never enters a vertex that is avoided.
        search.offer(from, 0);
        avoided.iter().for_each(|&vertex| _ = search.lower(vertex, 0));
        let (mut reached, mut found) = ([avoided, &[from]].concat(), None);
        while let Some((vertex, cost)) = search.next_node(*budget, 0)? {
            match places.get(&vertex) {
                Some(&contact) if suits(contact) => {
                    found = Some((contact, vertex));
                    break;
                }
                Some(_) => continue,
                None => {}
            }
            for (edge, next) in network.arcs(vertex) {
                budget.spend(STEPS_PER_EDGE)?;
                let further = cost.saturating_add(costs[edge]);
                if search.offer(next, further) {
                    arrivals[next] = edge;
                    reached.push(next);
                } else if further == search.distances()[next] {
                    arrivals[next] = arrivals[next].min(edge);
                }
            }
        }
        search.reset(reached);
        Ok(found.map(|(contact, mut at)| {
            let mut edges = Vec::new();
            while at != from {
                edges.push(arrivals[at]);
                at = network.edges[arrivals[at]].other(at);
            }
            Spur { contact, edges }
        }))
    }
}
