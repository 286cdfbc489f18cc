//! The vertices that a short route can use, in order of their distance from the start.

use std::ops::Range;

use super::pieces::{FROM_START, Pieces, SweepRank, TO_SINK};
use crate::budget::{Budget, Stop};
use crate::graph::Dijkstra;
use crate::solve::special::network::graph::{Network, SINK, START};

/// More than any length, and safe to add a few of.
pub const FAR: u64 = u64::MAX / 16;

#[derive(Clone, Copy)]
pub struct LevelEdge {
    pub to: SweepRank,
    pub length: u64,
    pub is_forced: bool,
}

/// The start is vertex 0, and the sink is no vertex.
pub struct LevelGraph {
    pub longest: u64,
    shortest: u64,
    pub slack: u64,
    pub period: u64,
    /// False if the sink, or something that is demanded, is too far.
    pub may_have_route: bool,
    pub from_start: Vec<u64>,
    pub to_sink: Vec<u64>,
    /// Each vertex's ways, in order of where they lead, and where those begin.
    pub ways: Vec<LevelEdge>,
    firsts: Vec<usize>,
    /// For each vertex, the first from it on that every route uses.
    demanded: Vec<SweepRank>,
    pub bytes: usize,
}

/// By ways that may pass through either end, so that no edge is shorter than the difference of its ends' distances.
fn distances(network: &Network, source: usize, budget: &Budget) -> Result<Vec<u64>, Stop> {
    let arcs = |vertex: usize| network.arcs(vertex).map(|(edge, to)| (to, network.edges[edge].length));
    let distances = Dijkstra::all(network.vertices(), [source], budget, 0, arcs)?;
    Ok(distances.into_iter().map(|distance| distance.min(FAR)).collect())
}

impl LevelGraph {
    pub fn bytes(network: &Network) -> usize {
        80 * network.vertices() + 4 * size_of::<LevelEdge>() * network.edges.len()
    }

    pub fn new(network: &Network, longest: u64, budget: &Budget) -> Result<Self, Stop> {
        let (there, back) = (distances(network, START, budget)?, distances(network, SINK, budget)?);
        let is_near = |vertex: usize| there[vertex] + back[vertex] <= longest;
        let is_demanded =
            |vertex: usize| network.required[vertex] || network.at(vertex).any(|it| network.edges[it].forced);
        let mut order: Vec<usize> =
            (0..network.vertices()).filter(|&vertex| vertex != SINK && is_near(vertex)).collect();
        order.sort_by_key(|&vertex| there[vertex]);
        let mut places = vec![None; network.vertices()];
        order.iter().zip(0..).chain([(&SINK, TO_SINK)]).for_each(|(&vertex, place)| places[vertex] = Some(place));
        let (mut ways, mut firsts) = (Vec::new(), vec![0]);
        for &vertex in &order {
            budget.spend(30)?;
            let edges = network.at(vertex).map(|edge| &network.edges[edge]);
            ways.extend(edges.filter_map(|it| {
                Some(LevelEdge { to: places[it.other(vertex)]?, length: it.length, is_forced: it.forced })
            }));
            ways[firsts[firsts.len() - 1]..].sort_unstable_by_key(|way| way.to);
            firsts.push(ways.len());
        }
        let mut demanded = vec![SweepRank::MAX; order.len() + 1];
        for (place, &vertex) in order.iter().enumerate().rev() {
            demanded[place] = if is_demanded(vertex) { place as SweepRank } else { demanded[place + 1] };
        }
        Ok(Self {
            longest,
            shortest: there[SINK],
            slack: longest.saturating_sub(there[SINK]),
            period: network.period(),
            may_have_route: (0..network.vertices()).all(|vertex| is_near(vertex) || !is_demanded(vertex)),
            from_start: order.iter().map(|&vertex| there[vertex]).collect(),
            to_sink: order.iter().map(|&vertex| back[vertex]).collect(),
            ways,
            firsts,
            demanded,
            bytes: Self::bytes(network),
        })
    }

    pub fn at(&self, vertex: SweepRank) -> &[LevelEdge] {
        &self.ways[self.firsts[vertex as usize]..self.firsts[vertex as usize + 1]]
    }

    /// The places in `ways` of those that lead to a later vertex, or to the sink.
    pub fn onward(&self, vertex: SweepRank) -> Range<usize> {
        self.firsts[vertex as usize] + self.at(vertex).partition_point(|way| way.to < vertex)
            ..self.firsts[vertex as usize + 1]
    }

    /// `SweepRank::MAX` if there is none.
    pub fn next_demanded(&self, from: SweepRank) -> SweepRank {
        self.demanded[from as usize]
    }

    /// No piece is shorter than the levels between its ends. What the pieces of a route have beyond that is a whole
    /// number of periods, and at most the slack in all.
    pub fn least_length(&self, pieces: &Pieces) -> u64 {
        let level = |end: SweepRank| match end {
            FROM_START => 0,
            TO_SINK => self.shortest,
            vertex => self.from_start[vertex as usize],
        };
        pieces.all().iter().map(|&[one, other]| level(one).abs_diff(level(other))).sum()
    }
}
