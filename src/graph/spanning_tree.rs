//! Minimum spanning trees, and Held and Karp's bound on tours and paths, which is built from them.
//!
//! A tour is a spanning tree with one more edge (a 1-tree), so the lightest of those is a lower bound. Add a penalty to
//! each edge for each of its ends: a tour pays every penalty twice, whatever they are, so less that sum the bound still
//! holds. Penalties that push the tree towards two edges at each node make it far better.

use super::meter::Meter;

/// Prim's method for dense graphs. `W` is an edge's weight.
pub struct Prim<W> {
    /// Each node that is not in the tree, with its lightest edge to the tree and where that leads.
    outside: Vec<(u32, W, u32)>,
    newest: usize,
    no_edge: W,
}

impl<W: Copy + Ord> Prim<W> {
    /// Charges for the whole tree. `no_edge` weighs more than any edge.
    #[inline]
    pub fn new<M: Meter>(
        root: usize,
        others: impl Iterator<Item = usize>,
        no_edge: W,
        meter: M,
    ) -> Result<Self, M::Error> {
        let outside = Vec::from_iter(others.map(|node| (node as u32, no_edge, root as u32)));
        meter.charge((outside.len() + 1).pow(2))?;
        Ok(Self { outside, newest: root, no_edge })
    }

    /// The node that joined the tree last.
    #[inline]
    pub fn newest(&self) -> usize {
        self.newest
    }

    /// Joins the nearest node to the tree, given the `weight` of the edge from [`Self::newest`] to each. Returns the two
    /// ends of its edge and its weight, which is `no_edge` if the graph is in pieces, or `None` once the tree is whole.
    #[inline(always)]
    pub fn grow(&mut self, weight: impl Fn(usize) -> W) -> Option<([usize; 2], W)> {
        let (newest, mut nearest) = (self.newest as u32, (0, self.no_edge));
        for (position, (node, least, parent)) in self.outside.iter_mut().enumerate() {
            let direct = weight(*node as usize);
            (*least, *parent) = if direct < *least { (direct, newest) } else { (*least, *parent) };
            nearest = if *least < nearest.1 { (position, *least) } else { nearest };
        }
        let (node, weight, parent) = (!self.outside.is_empty()).then(|| self.outside.swap_remove(nearest.0))?;
        self.newest = node as usize;
        Some(([node as usize, parent as usize], weight))
    }
}

/// Subgradient ascent on the penalties, which are whole numbers so that every bound is exact.
pub struct Ascent {
    pub penalties: Vec<i64>,
    /// For each node, how many more edges than two the tree in hand has there.
    pub excess: Vec<i64>,
    best: (i64, Vec<i64>),
}

impl Ascent {
    pub fn new(penalties: Vec<i64>) -> Self {
        Self { excess: vec![-2; penalties.len()], best: (i64::MIN, penalties.clone()), penalties }
    }

    /// Records the bound that the penalties give. Returns whether it is the best so far.
    pub fn record(&mut self, bound: i64) -> bool {
        let is_best = bound > self.best.0;
        if is_best {
            self.best.0 = bound;
            self.best.1.clone_from(&self.penalties);
        }
        is_best
    }

    /// Moves each penalty by `stride` for each excess edge, to at most `limit` either way, ready for the next tree.
    pub fn step(&mut self, stride: i64, limit: i64) {
        for (penalty, excess) in self.penalties.iter_mut().zip(&mut self.excess) {
            *penalty = (*penalty + stride * std::mem::replace(excess, -2)).clamp(-limit, limit);
        }
    }

    pub fn best_penalties(self) -> Vec<i64> {
        self.best.1
    }
}
