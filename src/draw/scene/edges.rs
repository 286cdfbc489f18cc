//! What is shown of a maze of edges.

use super::overlay::Overlay;
use crate::model::{Graph, Rules};

pub struct EdgeScene {
    pub(in crate::draw) graph: Graph,
    pub(in crate::draw) overlay: Overlay,
}

impl EdgeScene {
    pub(super) fn new(rules: &Rules, graph: &Graph) -> Self {
        Self { graph: graph.clone(), overlay: Overlay::new(rules) }
    }

    /// Whether any edge takes more than a second. If none does, the seconds go unsaid.
    pub(in crate::draw) fn is_weighted(&self) -> bool {
        self.graph.edges().iter().any(|edge| edge.seconds != 1)
    }

    /// The number of the edge that each move of the route takes.
    pub(in crate::draw) fn route_edges(&self) -> impl Iterator<Item = usize> {
        self.overlay.route.windows(2).map(|pair| {
            let mut leaving = self.graph.leaving(pair[0].place).iter().map(|&number| number as usize);
            let taken = leaving.find(|&number| self.graph.edges()[number].beyond(pair[0].place) == Some(pair[1].place));
            taken.expect("a route keeps to the edges")
        })
    }
}
