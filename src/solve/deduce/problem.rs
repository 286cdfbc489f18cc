//! The rules, compiled to a Hamiltonian cycle. A route that is no loop is closed through one more vertex, the hub,
//! which has an edge to each place where the route may begin and from each where it may end.

use super::traversal::{Traversal, numbered_steps};
use crate::budget::{Budget, Hold, Stop};
use crate::graph::Adjacency;
use crate::model::{End, Feature, Features, Place, Route, Rules};

/// An edge in one direction. The darts of edge `e` are `2e` and `2e + 1`.
pub type Dart = usize;

/// The vertex that every cycle is read from: the hub, or a loop's start.
pub const ORIGIN: usize = 0;

/// With fewer places a cycle through the hub could need one edge twice, and there is nothing to deduce.
const FEWEST_PLACES: usize = 3;

/// Bytes for each move in the problem's own tables, and for each in those of a search.
const BYTES_PER_MOVE: usize = 40;

/// The bit that stands for a dart among the ways that its edge may be used.
#[inline(always)]
pub fn way(dart: Dart) -> u8 {
    1 << (dart & 1)
}

/// Its cycles from the origin are exactly the routes, but for where a loop starts.
pub struct Problem<'a> {
    pub rules: &'a Rules,
    /// The place of each vertex. The hub's means nothing.
    places: Vec<u32>,
    /// Where each dart leads.
    heads: Vec<u32>,
    /// For each edge, the [`way`] of each dart that is a move.
    pub ways: Vec<u8>,
    /// Each edge into the hub that enters a door, and that door, sorted.
    exits: Vec<(usize, Place)>,
    leaving: Adjacency,
    /// Whether a cycle and its reverse count as one.
    pub is_reversible: bool,
    /// Whether every edge but the hub's goes both ways.
    pub is_symmetric: bool,
    _memory: Hold<'a>,
}

const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[Graph, OneWayEdges, ThinWalls, MissingLink, FreeStart, FreeEnd, Return, PawnMoves, Leaps])
        .and(&[Order, Steps, Weights, Jumps, VisitAll, VisitSome, Arrows, Keys])
};

impl<'a> Problem<'a> {
    /// `None` if it cannot state the rules, or if there is hardly a puzzle.
    pub fn of(traversal: &Traversal<'a>, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        let rules = traversal.rules;
        if !rules.keeps_to(SUPPORTED) || traversal.inner_count < FEWEST_PLACES || has_binding_numbers(traversal) {
            return Ok(None);
        }
        let size = traversal.moves.total() + 2 * traversal.is_inner.len();
        let memory = budget.hold(size * BYTES_PER_MOVE)?;
        budget.spend(8 * size)?;
        let loop_start = rules.is_loop().then(|| loop_start(traversal));
        let others = traversal.inner().filter(|&place| Some(place) != loop_start);
        let places: Vec<u32> = std::iter::once(loop_start.unwrap_or(0)).chain(others).map(|it| it as u32).collect();
        let mut vertices = vec![ORIGIN; traversal.is_inner.len()];
        (1..places.len()).for_each(|vertex| vertices[places[vertex] as Place] = vertex);
        let mut problem = Self {
            rules,
            places,
            heads: Vec::new(),
            ways: Vec::new(),
            exits: Vec::new(),
            leaving: Adjacency::default(),
            is_reversible: rules.counts_reverses_once(),
            is_symmetric: true,
            _memory: memory,
        };
        if ends_can_be_entered(traversal) {
            problem.add_edges(traversal, &vertices, budget)?;
        }
        let darts = (0..problem.heads.len()).map(|dart| (problem.head(dart ^ 1), dart as u32));
        problem.leaving = Adjacency::from_many_pairs(problem.vertices(), darts, budget)?;
        Ok(Some(problem))
    }

    fn add_edges(&mut self, traversal: &Traversal<'_>, vertices: &[usize], budget: &Budget) -> Result<(), Stop> {
        let rules = traversal.rules;
        for from in traversal.inner() {
            let targets = traversal.moves.of(from).iter().map(|&to| to as Place);
            for to in targets.clone().filter(|&to| traversal.is_inner[to] && (from < to || !traversal.leads(to, from)))
            {
                budget.watch(self.edges())?;
                self.is_symmetric &= traversal.leads(to, from);
                self.add_edge(vertices[from], vertices[to], [true, traversal.leads(to, from)]);
            }
            if rules.is_loop() {
                continue;
            }
            let mut is_entry = traversal.first.is_none_or(|first| first == from);
            let may_be_last = traversal.first != Some(from) && traversal.may_be_last(from);
            for door in targets.filter(|&to| may_be_last && !traversal.is_inner[to]) {
                self.exits.push((self.ways.len(), door));
                self.add_edge(vertices[from], ORIGIN, [true, std::mem::take(&mut is_entry)]);
            }
            let is_exit = may_be_last && rules.end == End::Anywhere;
            if is_exit || is_entry {
                self.add_edge(vertices[from], ORIGIN, [is_exit, is_entry]);
            }
        }
        Ok(())
    }

    fn add_edge(&mut self, from: usize, to: usize, is_move: [bool; 2]) {
        self.heads.extend([to as u32, from as u32]);
        self.ways.push(u8::from(is_move[0]) * way(0) + u8::from(is_move[1]) * way(1));
    }

    #[inline(always)]
    pub fn vertices(&self) -> usize {
        self.places.len()
    }

    #[inline(always)]
    pub fn edges(&self) -> usize {
        self.ways.len()
    }

    #[inline(always)]
    pub fn head(&self, dart: Dart) -> usize {
        self.heads[dart] as usize
    }

    /// A dart for each edge at a vertex, pointing away from it, whether or not that is a move.
    #[inline(always)]
    pub fn darts(&self, vertex: usize) -> &[u32] {
        self.leaving.of(vertex)
    }

    /// A vertex's edges and where they lead, but for the first `skipped`.
    #[inline(always)]
    pub fn edges_at(&self, vertex: usize, skipped: usize) -> impl Iterator<Item = (u32, usize)> {
        self.darts(vertex)[skipped..].iter().map(|&dart| (dart / 2, self.head(dart as Dart)))
    }

    pub fn is_move(&self, dart: Dart) -> bool {
        self.ways[dart / 2] & way(dart) != 0
    }

    pub fn is_hub(&self, vertex: usize) -> bool {
        vertex == ORIGIN && !self.rules.is_loop()
    }

    /// Where a vertex lies on a grid, as twice its row and column from the middle. A node lies at the middle.
    pub fn offset_from_middle(&self, vertex: usize) -> (i64, i64) {
        self.rules.grid().map_or((0, 0), |grid| {
            let pos = grid.pos(self.places[vertex] as Place);
            (2 * pos.row + 1 - grid.height() as i64, 2 * pos.column + 1 - grid.width() as i64)
        })
    }

    /// The cycle from the origin along the darts that pass, which must be those of one cycle, either way or both.
    pub fn cycle_along(&self, passes: impl Fn(Dart) -> bool) -> Vec<Dart> {
        let onward = |vertex: usize, back: Option<Dart>| {
            self.darts(vertex).iter().map(|&dart| dart as Dart).find(|&dart| passes(dart) && Some(dart) != back)
        };
        let darts = std::iter::successors(onward(ORIGIN, None), |&dart| onward(self.head(dart), Some(dart ^ 1)));
        darts.take(self.vertices()).collect()
    }

    /// Replays a cycle, which begins at the origin.
    pub fn route(&self, cycle: &[Dart], budget: &Budget) -> Result<Route, Stop> {
        let place = |vertex: usize| self.places[vertex] as Place;
        let start = self.rules.is_loop().then(|| place(ORIGIN));
        let heads = cycle.iter().map(|&dart| self.head(dart)).filter(|&vertex| !self.is_hub(vertex)).map(place);
        let exit = self.exits.binary_search_by_key(&(cycle[cycle.len() - 1] / 2), |exit| exit.0);
        let door = exit.ok().map(|index| self.exits[index].1);
        self.rules.follow_found(start.into_iter().chain(heads).chain(door), budget)
    }
}

/// A loop with a free start can be walked from its least number.
fn loop_start(traversal: &Traversal<'_>) -> Place {
    let preferred = traversal.first.into_iter().chain(traversal.rules.ordered().first().copied());
    preferred.chain(traversal.inner()).find(|&place| traversal.is_inner[place]).expect("there are inner places")
}

/// Whether the places that are no vertices, and the start, keep the rules. If not there is no route.
fn ends_can_be_entered(traversal: &Traversal<'_>) -> bool {
    let rules = traversal.rules;
    let is_fit_door = |door: Place| {
        traversal.doors == [door]
            && rules.ordered().iter().rev().skip(1).all(|&earlier| earlier != door)
            && numbered_steps(rules).all(|(place, step)| place != door || step == traversal.inner_count + 1)
    };
    rules.required().all(|place| traversal.is_inner[place] || is_fit_door(place))
        && rules.fixed_start().is_none_or(|start| traversal.is_inner[start] && rules.begin(start).is_ok())
}

/// Whether the numbers say more than where the route begins and ends.
fn has_binding_numbers(traversal: &Traversal<'_>) -> bool {
    let is_an_end = |(place, step)| {
        (Some(place), step) == (traversal.first, 1) || (Some(place), step) == (traversal.last, traversal.inner_count)
    };
    let start = traversal.rules.is_loop().then(|| loop_start(traversal)).or(traversal.first);
    let between = traversal.rules.ordered().iter().filter(|&&place| traversal.is_inner[place] && Some(place) != start);
    between.count() > 1
        || !numbered_steps(traversal.rules).filter(|&(place, _)| traversal.is_inner[place]).all(is_an_end)
}
