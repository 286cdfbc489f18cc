//! Hopcroft and Tarjan's depth-first search, whose low points show the parts of an undirected graph that hang by one
//! node. Cut vertices, bridges and biconnected components all follow from it.

use super::meter::Meter;

/// A node's rank is its place in the order of discovery. These two come before every such place.
const UNSEEN: u32 = 0;
const OUTSIDE: u32 = 1;
const FIRST_RANK: u32 = 2;

/// A judge has thousands of small mazes, for which a list of this length never has to grow.
const FIRST_ROOM: usize = 48;

/// A node on the way down from the root.
#[derive(Clone, Copy)]
struct Ancestor<E> {
    node: u32,
    /// How many of its arcs have been looked at.
    tried: u32,
    /// The least rank that its subtree has an arc to.
    low: u32,
    /// The edge by which the search last went down from it.
    edge: E,
}

/// A node other than a root, with all that was discovered through it.
#[derive(Clone, Copy, Debug)]
pub struct Subtree<E> {
    pub top: usize,
    pub parent: usize,
    /// The edge between those two.
    pub edge: E,
    /// Whether every edge that leaves it goes to the parent. Then the parent is a cut vertex, unless it is the root and
    /// has no other subtree.
    pub hangs_by_parent: bool,
    /// Where its nodes begin and end in the order of discovery.
    pub first: usize,
    pub end: usize,
}

impl<E> Subtree<E> {
    pub fn size(&self) -> usize {
        self.end - self.first
    }
}

/// A search that gives its subtrees one at a time, each after those inside it. It keeps its tables for the next search.
/// `E` is the caller's name for an edge, or `()`.
#[derive(Default)]
pub struct DepthFirstTree<E> {
    ranks: Vec<u32>,
    order: Vec<u32>,
    path: Vec<Ancestor<E>>,
}

impl<E: Copy + Default> DepthFirstTree<E> {
    /// The most that its tables take for each node.
    pub const BYTES_PER_NODE: usize = 2 * size_of::<u32>() + size_of::<Ancestor<E>>();

    pub fn new(nodes: usize) -> Self {
        Self { ranks: vec![UNSEEN; nodes], order: Vec::with_capacity(FIRST_ROOM), path: Vec::with_capacity(FIRST_ROOM) }
    }

    /// Makes ready for another search, in time proportional to what the last one saw. What is outside stays so.
    pub fn reset(&mut self, nodes: usize) {
        self.order.drain(..).for_each(|node| self.ranks[node as usize] = UNSEEN);
        self.ranks.resize(nodes, UNSEEN);
        self.path.clear();
    }

    /// Imagines an edge from this node to the root. The search never enters it, and no subtree next to it hangs. So what
    /// is in no hanging subtree is exactly what lies on a simple path from the root to here.
    pub fn set_outside(&mut self, node: usize) {
        self.ranks[node] = OUTSIDE;
    }

    /// Begins at a node that has not been seen, once any earlier root has no subtrees left.
    pub fn add_root(&mut self, root: usize) {
        let root = self.discover(root);
        self.path.push(root);
    }

    #[inline(always)]
    fn discover(&mut self, node: usize) -> Ancestor<E> {
        let rank = FIRST_RANK + self.order.len() as u32;
        self.ranks[node] = rank;
        self.order.push(node as u32);
        Ancestor { node: node as u32, tried: 0, low: rank, edge: E::default() }
    }

    /// Searches until one more subtree is complete, and charges `steps` for each arc and each node.
    ///
    /// `arcs(node, skipped)` lists a node's edges and where they lead, but for the first `skipped`. Only those that
    /// `is_open` accepts are in the graph, and it is asked only where that matters.
    #[inline(always)]
    pub fn next_subtree<M: Meter, I: Iterator<Item = (E, usize)>>(
        &mut self,
        meter: M,
        steps: usize,
        arcs: impl Fn(usize, usize) -> I,
        is_open: impl Fn(E, usize) -> bool,
    ) -> Result<Option<Subtree<E>>, M::Error> {
        let Some(mut at) = self.path.pop() else { return Ok(None) };
        'descent: loop {
            let skipped = at.tried;
            for (edge, to) in arcs(at.node as usize, skipped as usize) {
                at.tried += 1;
                let rank = self.ranks[to];
                if rank >= at.low || !is_open(edge, to) {
                    continue;
                } else if rank == UNSEEN {
                    meter.charge(steps * (at.tried - skipped) as usize)?;
                    self.path.push(Ancestor { edge, ..at });
                    at = self.discover(to);
                    continue 'descent;
                }
                at.low = rank;
            }
            meter.charge(steps * (at.tried - skipped + 1) as usize)?;
            break;
        }
        let Some(parent) = self.path.last_mut() else { return Ok(None) };
        parent.low = parent.low.min(at.low);
        Ok(Some(Subtree {
            top: at.node as usize,
            parent: parent.node as usize,
            edge: parent.edge,
            hangs_by_parent: at.low >= self.ranks[parent.node as usize],
            first: (self.ranks[at.node as usize] - FIRST_RANK) as usize,
            end: self.order.len(),
        }))
    }

    /// Whether its edge is the only one that leaves it. `arcs` and `is_open` are those of the search.
    pub fn hangs_by_bridge<I: Iterator<Item = (E, usize)>>(
        &self,
        subtree: &Subtree<E>,
        arcs: impl Fn(usize, usize) -> I,
        is_open: impl Fn(E, usize) -> bool,
    ) -> bool {
        let is_way_in = |&(edge, to): &(E, usize)| is_open(edge, to) && self.is_in(subtree, to);
        subtree.hangs_by_parent && arcs(subtree.parent, 0).filter(is_way_in).count() == 1
    }

    /// Takes out the subtree that was just given, and lists its nodes. The caller must close the arcs to them.
    #[inline]
    pub fn prune(&mut self, subtree: &Subtree<E>, mut on_pruned: impl FnMut(usize)) {
        for node in self.order.drain(subtree.first..) {
            self.ranks[node as usize] = UNSEEN;
            on_pruned(node as usize);
        }
    }

    /// In the order of their discovery.
    pub fn nodes_of(&self, subtree: &Subtree<E>) -> impl Iterator<Item = usize> + use<'_, E> {
        self.order[subtree.first..subtree.end].iter().map(|&node| node as usize)
    }

    /// Whether it has been discovered, and not pruned.
    #[inline]
    pub fn has(&self, node: usize) -> bool {
        self.ranks[node] >= FIRST_RANK
    }

    #[inline]
    pub fn is_in(&self, subtree: &Subtree<E>, node: usize) -> bool {
        (subtree.first..subtree.end).contains(&(self.ranks[node].wrapping_sub(FIRST_RANK) as usize))
    }

    /// Whether one node that has been seen was discovered before another.
    #[inline]
    pub fn is_before(&self, node: usize, other: usize) -> bool {
        self.ranks[node] < self.ranks[other]
    }
}
