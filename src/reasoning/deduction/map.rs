//! The puzzle as links between places. A route that is no loop is closed through one more vertex, the outside.

use crate::budget::{Budget, Hold, Stop};
use crate::model::{End, Feature, Features, Ground, Numbers, Place, Rules};

/// With fewer there is nothing to deduce, and nobody solves more by hand.
const PLACES: std::ops::RangeInclusive<usize> = 4..=10_000;
/// For each link and each word of candidates, in the map and in the few copies of the notes.
const BYTES_FOR_ONE: usize = 64;

pub struct Map<'a> {
    /// The outside is always second.
    pub links: Vec<[usize; 2]>,
    /// For each vertex, its links and where they lead.
    pub around: Vec<Vec<(usize, usize)>>,
    /// Those that the route passes through, which leaves out walls.
    pub vertices: Vec<usize>,
    pub outside: usize,
    /// The links to the outside of a fixed start and of a door.
    pub fixed_ends: Vec<usize>,
    /// With `numbers order`, where a vertex comes among those that have an order, which goes round.
    pub ranks: Vec<Option<usize>>,
    pub rank_count: usize,
    /// With `numbers steps`, the numbers that are given.
    pub given: Option<Vec<(Place, usize)>>,
    /// Whether each place is dark on a chessboard. Empty unless every link joins the two colours.
    pub is_dark: Vec<bool>,
    _memory: Hold<'a>,
}

/// Whether a solution is no more than the links that it uses, and their direction.
fn suits(rules: &Rules) -> bool {
    use Feature::*;
    let supported = [Graph, ThinWalls, FreeStart, FreeEnd, Return, Leaps, Order, Steps, VisitAll, VisitSome, Keys];
    rules.visit.all && rules.doors().len() <= 1 && rules.keeps_to(Features::of(&supported))
}

fn links_between_places(rules: &Rules, open: &[Place]) -> Vec<[usize; 2]> {
    match &rules.ground {
        Ground::Graph(graph) => graph.edges().iter().map(|edge| [edge.from as Place, edge.to as Place]).collect(),
        Ground::Grid(grid) => {
            let onward = |&from: &Place| {
                let targets = rules.moves.offsets().iter().filter_map(move |&it| grid.index(grid.pos(from).offset(it)));
                let is_link =
                    move |&to: &Place| from < to && rules.is_open(to) && !grid.parts(grid.pos(from), grid.pos(to));
                targets.filter(is_link).map(move |to| [from, to])
            };
            open.iter().flat_map(onward).collect()
        }
    }
}

impl<'a> Map<'a> {
    pub fn of(rules: &Rules, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        let outside = rules.places();
        if outside > *PLACES.end() || !suits(rules) {
            return Ok(None);
        }
        let mut vertices: Vec<usize> = (0..outside).filter(|&place| rules.is_open(place)).collect();
        let (start, door) = (rules.fixed_start(), rules.doors().first().copied());
        let numbered = rules.numbered();
        let is_counted = rules.numbers == Some(Numbers::Steps);
        let is_shut = |&place: &Place| !rules.is_open(place);
        if !PLACES.contains(&vertices.len()) || start.iter().chain(&door).chain(numbered).any(is_shut) {
            return Ok(None);
        }
        let most_links = rules.graph().map_or(outside * rules.moves.offsets().len(), |graph| graph.edges().len());
        let size = most_links + outside * if is_counted { outside / 64 + 2 } else { 1 };
        let memory = budget.hold(BYTES_FOR_ONE * size)?;
        budget.spend(10 * size)?;
        let mut links = links_between_places(rules, &vertices);
        let mut is_dark = Vec::from_iter((0..outside).filter_map(|place| Some(rules.grid()?.is_dark(place))));
        if !is_dark.is_empty() && links.iter().any(|&[one, other]| is_dark[one] == is_dark[other]) {
            is_dark.clear();
        }
        let labels = rules.grid().into_iter().flat_map(|grid| numbered.iter().map(|&it| (it, grid.label(it) as usize)));
        let numbered_ends = start.map(|start| (start, 1)).into_iter().chain(door.map(|door| (door, vertices.len())));
        let given = is_counted.then(|| labels.chain(numbered_ends).collect());
        let mut fixed_ends = Vec::new();
        if rules.end != End::Start {
            for &place in &vertices {
                let is_fixed = [start, door].contains(&Some(place));
                fixed_ends.extend(is_fixed.then_some(links.len()));
                links.extend((is_fixed || start.is_none() || door.is_none()).then_some([place, outside]));
            }
            vertices.push(outside);
        }
        let mut order: Vec<usize> = Vec::new();
        if rules.numbers == Some(Numbers::Order) {
            order.extend((rules.end != End::Start).then_some(outside));
            order.extend(rules.stops_in_order());
        }
        let (mut ranks, mut around) = (vec![None; outside + 1], vec![Vec::new(); outside + 1]);
        order.iter().enumerate().for_each(|(rank, &vertex)| ranks[vertex] = Some(rank));
        for (link, &[one, other]) in links.iter().enumerate() {
            around[one].push((link, other));
            around[other].push((link, one));
        }
        let rank_count = order.len();
        Ok(Some(Self {
            links,
            around,
            vertices,
            outside,
            fixed_ends,
            ranks,
            rank_count,
            given,
            is_dark,
            _memory: memory,
        }))
    }

    /// About the steps of one pass over it.
    pub fn size(&self) -> usize {
        let words = if self.given.is_some() { self.vertices.len() / 64 + 2 } else { 1 };
        4 * words * (self.links.len() + self.vertices.len())
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.vertices.iter().copied().filter(|&vertex| vertex != self.outside)
    }

    /// Whether two vertices that have an order may follow each other.
    pub fn are_in_order(&self, vertices: [usize; 2]) -> bool {
        let [one, other] = vertices.map(|vertex| self.ranks[vertex].unwrap_or_default());
        [1, self.rank_count - 1].contains(&one.abs_diff(other))
    }
}
