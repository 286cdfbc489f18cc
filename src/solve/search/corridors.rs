//! Contracts each corridor of a grid to an edge each way that it can be walked, and drops dead ends.
//!
//! The result is a maze on a graph, whose routes match the grid's one for one and take the same times.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::{Budget, Hold, Stop};
use crate::graph::STEPS_PER_POP;
use crate::model::{Edge, End, Feature, Features, Graph, Ground, Place, Route, Rules, Start};
use crate::solve::states::RelaxedGraph;

/// Lists of neighbours, the graph and the cells of its edges, in a maze whose moves are to the sides.
const BYTES_PER_LINK: usize = 64;

/// Those of a grid under which a move depends on the place alone, and both ends are fixed.
const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[ThinWalls, MissingLink, PawnMoves, Leaps, Weights, Jumps, VisitSome, Arrows, Keys])
};

pub struct Corridors<'a> {
    pub contracted: Rules,
    /// The cell of each node.
    junctions: Vec<Place>,
    /// For an edge's two nodes, the cells that it enters.
    cells: FxHashMap<(Place, Place), Vec<Place>>,
    _hold: Hold<'a>,
}

impl<'a> Corridors<'a> {
    /// `None` unless it takes the rules, and at least half of the cells would go.
    pub fn of(rules: &Rules, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        let is_static = rules.keeps_to(SUPPORTED) && !rules.doors().is_empty();
        let Some(start) = rules.fixed_start().filter(|&start| is_static && rules.begin(start).is_ok()) else {
            return Ok(None);
        };
        let links = RelaxedGraph::of(rules, budget)?;
        let hold = budget.hold(links.size() * BYTES_PER_LINK)?;
        budget.spend(links.size() * STEPS_PER_POP)?;
        let is_kept = |place| place == start || rules.is_door(place) || rules.is_required(place);
        let neighbours = neighbours_off_dead_ends(&links, is_kept);
        let is_junction = junctions(&neighbours, is_kept);
        let junctions: Vec<Place> = (0..rules.places()).filter(|&place| is_junction[place]).collect();
        if 2 * junctions.len() > (0..rules.places()).filter(|&place| rules.is_open(place)).count() {
            return Ok(None);
        }
        let node = |place| junctions.binary_search(&place).expect("it is a junction");
        let (mut edges, mut cells) = (Vec::new(), FxHashMap::default());
        for (from, &place) in junctions.iter().enumerate() {
            for &first in &neighbours[place] {
                let corridor = corridor(&neighbours, &is_junction, place, first);
                let link = |(&from, &to): (&Place, &Place)| links.leaving(from).iter().find(|it| it.to as Place == to);
                let moves = std::iter::once(&place).chain(&corridor).zip(&corridor);
                let seconds: Option<u64> = moves.map(|pair| Some(u64::from(link(pair)?.seconds))).sum();
                let to = node(corridor[corridor.len() - 1]);
                if let Some(seconds) = seconds.filter(|_| to != from) {
                    let Ok(seconds) = u32::try_from(seconds) else { return Ok(None) };
                    edges.push(Edge { from: from as u32, to: to as u32, seconds, is_one_way: true });
                    cells.insert((from, to), corridor);
                }
            }
        }
        let ground = Ground::Graph(Graph::new(vec![String::new(); junctions.len()], edges));
        let doors = End::Doors(rules.doors().iter().copied().map(node).collect());
        let mut contracted = Rules::new(ground, Start::At(node(start)), doors);
        contracted.visit.places = rules.required().map(node).collect();
        Ok(Some(Self { contracted, junctions, cells, _hold: hold }))
    }

    /// A route of the contracted maze, as one of `rules`.
    pub fn expand(&self, rules: &Rules, route: &Route) -> Route {
        let cells = route.places().zip(route.places().skip(1)).flat_map(|edge| &self.cells[&edge]);
        let stops = std::iter::once(self.junctions[route.start()]).chain(cells.copied());
        rules.follow(stops).expect("corridors keep the rules")
    }

    /// The nodes of the contracted maze that a route of the grid passes.
    pub fn nodes_of(&self, route: &Route) -> Vec<u32> {
        route.places().filter_map(|place| self.junctions.binary_search(&place).ok()).map(|it| it as u32).collect()
    }
}

/// The places linked to each, either way, once those with a single neighbour have been peeled away.
fn neighbours_off_dead_ends(links: &RelaxedGraph<'_>, is_kept: impl Fn(Place) -> bool) -> Vec<Vec<Place>> {
    let mut neighbours = vec![Vec::new(); links.nodes()];
    for (from, link) in links.all() {
        neighbours[from].push(link.to as Place);
        neighbours[link.to as Place].push(from);
    }
    for list in &mut neighbours {
        list.sort_unstable();
        list.dedup();
    }
    for mut place in 0..links.nodes() {
        while let [next] = neighbours[place][..]
            && !is_kept(place)
        {
            neighbours[place].clear();
            neighbours[next].retain(|&other| other != place);
            place = next;
        }
    }
    neighbours
}

/// No two edges may allow the same move, so a second corridor between two junctions gets one more in it.
fn junctions(neighbours: &[Vec<Place>], is_kept: impl Fn(Place) -> bool) -> Vec<bool> {
    let is_fork: Vec<bool> = (0..neighbours.len()).map(|it| neighbours[it].len() > 2 || is_kept(it)).collect();
    let mut is_junction = is_fork.clone();
    for place in (0..neighbours.len()).filter(|&place| is_fork[place]) {
        let mut joined: FxHashSet<Place> = neighbours[place].iter().copied().filter(|&it| is_fork[it]).collect();
        for &first in neighbours[place].iter().filter(|&&first| !is_fork[first]) {
            let end = corridor(neighbours, &is_fork, place, first).pop();
            is_junction[first] |= end.is_some_and(|end| end > place && !joined.insert(end));
        }
    }
    is_junction
}

/// From `first` to the next junction, going away from `before`.
fn corridor(neighbours: &[Vec<Place>], is_junction: &[bool], mut before: Place, first: Place) -> Vec<Place> {
    let onward = |&place: &Place| {
        let before = std::mem::replace(&mut before, place);
        neighbours[place].iter().copied().find(|&next| next != before && !is_junction[place])
    };
    std::iter::successors(Some(first), onward).collect()
}
