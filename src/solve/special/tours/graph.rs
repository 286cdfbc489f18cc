//! The graph whose tours are counted.

/// A tour is directed, so its reverse is another. A cycle has no first vertex.
#[derive(Clone, Debug)]
pub struct TourGraph {
    /// At least three.
    pub vertices: usize,
    /// Each move, from and to. None stays where it is, and none is given twice.
    pub arcs: Vec<(usize, usize)>,
    /// `None` asks for cycles.
    pub ends: Option<PathEnds>,
    /// Orders of all the vertices that may be good to sweep in, such as by rows and by columns.
    pub suggested_orders: Vec<Vec<usize>>,
}

/// For each vertex, in how many ways a path can begin there, and end there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PathEnds {
    pub starts: Vec<usize>,
    pub finishes: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Neighbour {
    pub vertex: usize,
    /// Whether a move leads to it, and whether one leads from it.
    pub is_target: bool,
    pub is_source: bool,
}

/// For each vertex, those that a move joins it to in either direction.
pub type Neighbours = Vec<Vec<Neighbour>>;

impl TourGraph {
    pub(super) fn neighbours(&self) -> Neighbours {
        let mut neighbours = vec![Vec::new(); self.vertices];
        for &(from, to) in &self.arcs {
            neighbours[from].push(Neighbour { vertex: to, is_target: true, is_source: false });
            neighbours[to].push(Neighbour { vertex: from, is_target: false, is_source: true });
        }
        for near in &mut neighbours {
            near.sort_unstable_by_key(|it| it.vertex);
            near.dedup_by(|repeat, kept| {
                let is_repeat = repeat.vertex == kept.vertex;
                kept.is_target |= is_repeat && repeat.is_target;
                kept.is_source |= is_repeat && repeat.is_source;
                is_repeat
            });
        }
        neighbours
    }
}
