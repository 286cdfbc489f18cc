//! An undirected graph with lengths, in which a route is a simple path between two fixed vertices.

pub use crate::graph::linear::Fixing;
use crate::graph::{Adjacency, two_colouring};

/// The vertex at which every route begins.
pub const START: usize = 0;
/// The vertex at which every route ends. It stands for all the doors.
pub const SINK: usize = 1;

/// Adjacency lists and plans number the two ends of every edge in 32 bits.
const MOST_EDGES: usize = (u32::MAX / 2) as usize;

/// The numbers of a simple path's edges, in order from [`START`] to [`SINK`].
pub type Path = Vec<usize>;

#[derive(Clone, Copy, Debug)]
pub struct NetworkEdge {
    pub ends: [usize; 2],
    pub length: u64,
    /// Whether every route must use this edge.
    pub forced: bool,
}

impl NetworkEdge {
    /// No route can use a loop, since it would visit the vertex twice.
    pub fn is_loop(&self) -> bool {
        self.ends[0] == self.ends[1]
    }

    pub fn other(&self, end: usize) -> usize {
        self.ends[0] ^ self.ends[1] ^ end
    }
}

#[derive(Clone, Debug)]
pub struct Network {
    pub edges: Vec<NetworkEdge>,
    /// For each vertex, whether every route must visit it.
    pub required: Vec<bool>,
    /// The numbers of the edges at each vertex.
    incident: Adjacency,
}

impl Network {
    /// `required` has an entry for each vertex, [`START`] and [`SINK`] included.
    ///
    /// # Panics
    ///
    /// Panics if a length is zero, if the lengths' sum overflows, or if a loop is forced.
    pub fn new(mut required: Vec<bool>, edges: Vec<NetworkEdge>) -> Self {
        assert!(edges.len() <= MOST_EDGES, "a network has too many edges");
        edges.iter().fold(0u64, |total, edge| {
            assert!(edge.length > 0, "an edge has no length");
            assert!(!(edge.forced && edge.is_loop()), "a loop is forced");
            total.checked_add(edge.length).expect("the sum of a network's lengths overflows")
        });
        (required[START], required[SINK]) = (true, true);
        let numbered = edges.iter().zip(0..).filter(|(edge, _)| !edge.is_loop());
        let ends = numbered.flat_map(|(edge, number)| edge.ends.map(|end| (end, number)));
        Self { incident: Adjacency::from_pairs(required.len(), ends), edges, required }
    }

    pub fn vertices(&self) -> usize {
        self.required.len()
    }

    /// The numbers of the edges at a vertex, ascending. Loops are left out.
    pub fn at(&self, vertex: usize) -> impl Iterator<Item = usize> + Clone {
        self.incident.of(vertex).iter().map(|&edge| edge as usize)
    }

    /// The same edges, each with the vertex that it leads to.
    #[inline]
    pub fn arcs(&self, vertex: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.arcs_after(vertex, 0)
    }

    #[inline]
    pub(super) fn arcs_after(&self, vertex: usize, skipped: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        let edges = self.incident.of(vertex)[skipped..].iter().map(|&edge| edge as usize);
        edges.map(move |edge| (edge, self.edges[edge].other(vertex)))
    }

    /// How many of a visited vertex's edges a route uses.
    pub fn degree_on_route(vertex: usize) -> usize {
        if vertex <= SINK { 1 } else { 2 }
    }

    pub fn length(&self, edges: &[usize]) -> u64 {
        edges.iter().map(|&edge| self.edges[edge].length).sum()
    }

    /// [`START`], then the vertex that each edge of a path leads to.
    pub fn along(&self, path: &[usize]) -> impl Iterator<Item = usize> {
        std::iter::once(START).chain(path.iter().scan(START, |at, &edge| {
            *at = self.edges[edge].other(*at);
            Some(*at)
        }))
    }

    /// For each edge, whether it is one of these.
    pub fn marks(&self, edges: &[usize]) -> Vec<bool> {
        let mut is_marked = vec![false; self.edges.len()];
        edges.iter().for_each(|&edge| is_marked[edge] = true);
        is_marked
    }

    /// The path that is made of these edges.
    pub fn in_order(&self, edges: &[usize]) -> Path {
        let (mut is_ahead, mut path, mut at) = (self.marks(edges), Path::with_capacity(edges.len()), START);
        while let Some(edge) = self.at(at).find(|&edge| is_ahead[edge]) {
            path.push(edge);
            (is_ahead[edge], at) = (false, self.edges[edge].other(at));
        }
        assert!(at == SINK && path.len() == edges.len(), "the edges make no path");
        path
    }

    /// How many forced edges and required vertices there are, besides the two ends. A route meets all these demands.
    pub fn demands(&self) -> usize {
        self.edges.iter().filter(|edge| edge.forced).count()
            + self.required[SINK + 1..].iter().filter(|&&it| it).count()
    }

    /// How many demands are met by taking `edge` to the vertex `to`.
    pub fn demands_met(&self, edge: usize, to: usize) -> usize {
        usize::from(self.edges[edge].forced) + usize::from(to > SINK && self.required[to])
    }

    /// What the network itself demands: a choice for each edge, then for each vertex.
    pub fn choices(&self) -> Vec<Fixing> {
        let demand = |is_demanded: bool| if is_demanded { Fixing::In } else { Fixing::Open };
        let edges = self.edges.iter().map(|edge| if edge.is_loop() { Fixing::Out } else { demand(edge.forced) });
        edges.chain(self.required.iter().copied().map(demand)).collect()
    }

    /// Whether partial routes that could replace each other always differ in length by a multiple of `stride`.
    ///
    /// Two such routes differ by a set of cycles. It is enough that `stride` divides every length, or that half of it
    /// does and every cycle holds an even number of those halves, which a two-colouring of the vertices shows.
    pub fn has_stride(&self, stride: u64) -> bool {
        let half = if stride.is_multiple_of(2) { stride / 2 } else { stride };
        let is_odd = |edge: usize| !self.edges[edge].length.is_multiple_of(stride);
        let neighbours = |vertex: usize| self.arcs(vertex).map(|(edge, to)| (to, is_odd(edge)));
        self.edges.iter().all(|edge| edge.is_loop() || edge.length.is_multiple_of(half))
            && two_colouring(self.vertices(), 0..self.vertices(), neighbours).is_some()
    }
}
