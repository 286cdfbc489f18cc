//! Finds where a fractional solution falls apart: a set of places that it visits, but enters too little to reach them
//! (a subtour), or that holds a number or a key, and lets too little through to the next. Each is a minimum cut. It
//! also finds borders that are crossed an odd number of times.

use crate::budget::{Budget, Stop};
use crate::graph::{Adjacency, AugmentingPaths, Unmetered, unmetered_flood};
use crate::model::Place;
use crate::rules::Literal;
use crate::solve::constraints::directions::RouteStretch;
use crate::solve::constraints::formula::Inequality;

/// A cut that is broken by less is not worth a row.
pub const LEAST_VIOLATION: f64 = 0.02;
const TRICKLE: f64 = 1e-4;

/// Edges that are further than this from whole hold a set together, when it looks for an odd border.
const DOUBTS: [f64; 3] = [0.01, 0.15, 0.3];

/// Its ends, and the literals of which one holds if it is taken either way.
pub type OpenEdge = ([Place; 2], [Literal; 2]);

/// The route as a loop, through the outside if it is a path.
pub struct Connections {
    visited: Vec<Literal>,
    /// From, to, and whether it is taken. A link without a direction is here both ways.
    arcs: Vec<([Place; 2], Literal)>,
    entering: Adjacency,
    edges: Vec<OpenEdge>,
    /// How often those arcs enter a set of places that is visited: once, or twice if they are links.
    crossings: i64,
    stretches: Vec<RouteStretch>,
}

#[derive(Clone, Copy, PartialEq)]
enum FlowRole {
    Between,
    Source,
    Barred,
}

/// The arcs that a solution uses, each followed by its reverse, which has no room until flow is sent.
struct Support {
    tails: Vec<Place>,
    room: Vec<f64>,
    entering: Adjacency,
    paths: AugmentingPaths,
}

impl Connections {
    pub fn new(
        visited: Vec<Literal>,
        arcs: Vec<([Place; 2], Literal)>,
        edges: Vec<OpenEdge>,
        crossings: i64,
        stretches: Vec<RouteStretch>,
    ) -> Self {
        let entering = Adjacency::from_pairs(visited.len(), arcs.iter().zip(0..).map(|(arc, nth)| (arc.0[1], nth)));
        Self { visited, arcs, entering, edges, crossings, stretches }
    }

    pub fn broken(&self, value: impl Fn(Literal) -> f64, budget: &Budget) -> Result<Vec<Inequality>, Stop> {
        let (places, mut cuts) = (self.visited.len(), Vec::new());
        let used = Vec::from_iter(self.arcs.iter().map(|arc| (arc.0, value(arc.1))).filter(|arc| arc.1 > TRICKLE));
        budget.spend(self.arcs.len() + 10 * (used.len() + places))?;
        let tails = Vec::from_iter(used.iter().flat_map(|arc| arc.0));
        let entering = Adjacency::from_pairs(places, (0..tails.len()).map(|arc| (tails[arc ^ 1], arc as u32)));
        let room = used.iter().flat_map(|arc| [arc.1, 0.0]).collect();
        let mut support = Support { tails, room, entering, paths: AugmentingPaths::new(places) };

        // A set with a place that has passed cannot fail for one that is visited less, so that place becomes a source.
        let mut order = Vec::from_iter((0..places).rev().map(|place| (place, value(self.visited[place]))));
        order.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (mut roles, (root, root_share)) = (vec![FlowRole::Between; places], order[0]);
        roles[root] = FlowRole::Source;
        for &(place, share) in &order[1..] {
            let needed = self.crossings as f64 * (share + root_share - 1.0);
            if roles[place] == FlowRole::Between
                && let Some(inside) = support.short_side(place, needed, &roles, budget)?
            {
                let mut terms = self.ways_into(&inside, |_| true);
                terms.extend([place, root].map(|it| (self.visited[it], -self.crossings)));
                cuts.push(Inequality::at_least(terms, -self.crossings));
                inside.iter().for_each(|&it| roles[it] = FlowRole::Source);
            }
            roles[place] = FlowRole::Source;
        }
        for stretch in &self.stretches {
            budget.spend(places + stretch.barred.len())?;
            roles.fill(FlowRole::Between);
            stretch.barred.iter().for_each(|&it| roles[it] = FlowRole::Barred);
            stretch.from.iter().for_each(|&it| roles[it] = FlowRole::Source);
            if let Some(inside) = support.short_side(stretch.to, value(stretch.is_walked), &roles, budget)? {
                let mut terms = self.ways_into(&inside, |from| roles[from] != FlowRole::Barred);
                terms.push((stretch.is_walked, -1));
                cuts.push(Inequality::at_least(terms, 0));
            }
        }
        budget.spend(20 * self.edges.len())?;
        let values = Vec::from_iter(self.edges.iter().map(|edge| value(edge.1[0]) + value(edge.1[1])));
        cuts.extend(
            DOUBTS.iter().map(|&doubt| self.odd_borders(&values, doubt)).find(|it| !it.is_empty()).unwrap_or_default(),
        );
        Ok(cuts)
    }

    /// A loop crosses any border an even number of times, so never at just an odd set of edges. Tries the border of
    /// each cluster of doubtful edges.
    fn odd_borders(&self, values: &[f64], least_doubt: f64) -> Vec<Inequality> {
        let (places, doubt) = (self.visited.len(), |edge: usize| values[edge].min(1.0 - values[edge]));
        let doubtful = (0..values.len()).filter(|&edge| doubt(edge) > least_doubt).map(|edge| self.edges[edge].0);
        let near = Adjacency::from_pairs(places, doubtful.flat_map(|[one, other]| [(one, other), (other, one)]));
        let mut clusters = vec![None; places];
        for seed in (0..places).filter(|&place| !near.of(place).is_empty()) {
            unmetered_flood(&mut vec![seed as u32], |at, found| {
                if clusters[at as usize].is_none() {
                    clusters[at as usize] = Some(seed);
                    found.extend(near.of(at as usize).iter().map(|&next| next as u32));
                }
            });
        }
        let sides = self.edges.iter().map(|edge| edge.0.map(|end| clusters[end])).enumerate();
        let crossing = sides.filter(|(_, sides)| sides[0] != sides[1]);
        let pairs = crossing.flat_map(|(edge, sides)| sides.into_iter().flatten().map(move |cluster| (cluster, edge)));
        let is_crossed = |edge: usize| values[edge] > 0.5;
        let cut = |border: &[usize]| {
            let crossed = border.iter().filter(|&&edge| is_crossed(edge)).count() as i64;
            let is_broken = crossed % 2 == 1 && border.iter().map(|&edge| doubt(edge)).sum::<f64>() < 0.9;
            let terms = border
                .iter()
                .flat_map(|&edge| self.edges[edge].1.map(|way| (way, if is_crossed(edge) { -1 } else { 1 })));
            is_broken.then(|| Inequality::at_least(terms.collect(), 1 - crossed))
        };
        Adjacency::from_pairs(places, pairs).lists().filter_map(cut).collect()
    }

    /// `inside` is sorted.
    fn ways_into(&self, inside: &[Place], may_come_from: impl Fn(Place) -> bool) -> Vec<(Literal, i64)> {
        let arcs = inside.iter().flat_map(|&place| self.entering.of(place)).map(|&arc| self.arcs[arc as usize]);
        let crossing = arcs.filter(|arc| inside.binary_search(&arc.0[0]).is_err() && may_come_from(arc.0[0]));
        crossing.map(|arc| (arc.1, 1)).collect()
    }
}

impl Support {
    /// If less than `needed` can flow from the sources to `sink`, the places on its side of a minimum cut, sorted.
    fn short_side(
        &mut self,
        sink: Place,
        mut needed: f64,
        roles: &[FlowRole],
        budget: &Budget,
    ) -> Result<Option<Vec<Place>>, Stop> {
        let Self { tails, room, entering, paths } = self;
        let (mut sent, mut inside) = (Vec::new(), None);
        while needed > LEAST_VIOLATION && inside.is_none() {
            paths.forget();
            let expand = |place: Place, paths: &mut AugmentingPaths, queue: &mut Vec<u32>| {
                let arcs = entering.of(place).iter().map(|&arc| (arc as usize, tails[arc as usize]));
                let open = arcs.filter(|&(arc, from)| room[arc] > TRICKLE && roles[from] != FlowRole::Barred);
                let new = open.filter(|&(arc, from)| paths.reach(from, arc)).map(|it| it.1);
                new.inspect(|&from| queue.push(from as u32)).find(|&from| roles[from] == FlowRole::Source)
            };
            let Ok(source) = paths.search(sink, Unmetered, |_| 0, expand);
            budget.spend(10 + 6 * paths.queued().len())?;
            let Some(source) = source else {
                inside = Some(Vec::from_iter(paths.queued().iter().map(|&it| it as Place)));
                continue;
            };
            let path = Vec::from_iter(paths.path_to(source, |arc, _| tails[arc ^ 1]).map(|it| it.0));
            let amount = path.iter().map(|&arc| room[arc]).fold(needed, f64::min);
            path.iter().for_each(|&arc| (room[arc], room[arc ^ 1]) = (room[arc] - amount, room[arc ^ 1] + amount));
            sent.push((path, amount));
            needed -= amount;
        }
        for (path, amount) in sent {
            path.iter().for_each(|&arc| (room[arc], room[arc ^ 1]) = (room[arc] + amount, room[arc ^ 1] - amount));
        }
        inside.iter_mut().for_each(|inside| inside.sort_unstable());
        Ok(inside)
    }
}
