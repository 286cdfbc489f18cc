//! How short a route through the required vertices can be, if it may cross itself: Held and Karp's dynamic programme
//! for the travelling salesman. It takes only a few of them as its stops, since leaving one out only weakens the bound.

use super::distances::Distances;
use super::graph::{Network, SINK, START};
use crate::budget::{Budget, Hold, Stop};

/// The tables double with each stop, and with this many they take 18 MB.
const MOST_STOPS: usize = 16;
/// Dijkstra's algorithm costs about this much for each edge.
const STEPS_PER_EDGE: usize = 20;

pub struct TourBound<'a> {
    pub stops: usize,
    /// For each edge, a length that no route through it is below.
    pub through: Vec<u64>,
    _hold: Hold<'a>,
}

impl<'a> TourBound<'a> {
    /// The most stops that `steps` pay for.
    pub fn affordable_stops(network: &Network, steps: u64) -> usize {
        let required = network.required[SINK + 1..].iter().filter(|&&is_required| is_required).count();
        let price = |stops: usize| {
            ((stops * stops) << stops) as u64 + (stops * (stops + STEPS_PER_EDGE)) as u64 * network.edges.len() as u64
        };
        (1..=required.min(MOST_STOPS)).take_while(|&stops| price(stops) <= steps).count()
    }

    /// There must be at least `stops` required vertices besides the ends.
    pub fn new(network: &Network, stops: usize, budget: &'a Budget) -> Result<Self, Stop> {
        let _hold = budget.hold(size_of::<u64>() * network.edges.len())?;
        let _tables = budget.hold((2 * size_of::<u64>() * (stops + 1)) << stops)?;
        let [start, sink] = [Distances::all(network, START, budget)?, Distances::all(network, SINK, budget)?];
        // Each stop is the required vertex that is farthest from those before it.
        let mut chosen: Vec<(usize, Distances<'_>)> = Vec::new();
        for _ in 0..stops {
            let remoteness = |&vertex: &usize| chosen.iter().map(|it| it.1.to(vertex)).fold(start.to(vertex), u64::min);
            let required = (SINK + 1..network.vertices()).filter(|&vertex| network.required[vertex]);
            let vertex = required.max_by_key(remoteness).expect("there are enough required vertices");
            chosen.push((vertex, Distances::all(network, vertex, budget)?));
        }
        let (outward, homeward) = (tours(&start, &chosen, budget)?, tours(&sink, &chosen, budget)?);

        // For the two stops on either side of one leg, the least length of all the other legs.
        let mut others = vec![vec![u64::MAX; stops + 1]; stops + 1];
        for (before, after) in outward.chunks(stops + 1).zip(homeward.chunks(stops + 1).rev()) {
            budget.spend(stops * stops / 2)?;
            for (row, &before) in others.iter_mut().zip(before).filter(|&(_, &before)| before != u64::MAX) {
                row.iter_mut().zip(after).for_each(|(least, &after)| *least = before.saturating_add(after).min(*least));
            }
        }
        let [firsts, lasts] = [&start, &sink].map(|end| Vec::from_iter(chosen.iter().map(|it| &it.1).chain([end])));
        let mut through = Vec::with_capacity(network.edges.len());
        for edge in &network.edges {
            budget.spend(4 + stops * stops)?;
            let mut least = u64::MAX;
            for [from, to] in [edge.ends, [edge.ends[1], edge.ends[0]]] {
                for (row, first) in others.iter().zip(&firsts) {
                    let rest = row.iter().zip(&lasts).map(|(others, last)| others.saturating_add(last.to(to)));
                    least = least.min(rest.fold(u64::MAX, u64::min).saturating_add(first.to(from)));
                }
            }
            through.push(least.saturating_add(edge.length));
        }
        Ok(Self { stops, through, _hold })
    }

    /// A length that no route is below.
    pub fn least(&self) -> u64 {
        self.through.iter().copied().fold(u64::MAX, u64::min)
    }
}

/// A row for each set of stops: the shortest walk from `end` through that set that finishes on each stop, and then
/// the one that finishes on `end` itself, which only the empty set has.
fn tours(end: &Distances<'_>, stops: &[(usize, Distances<'_>)], budget: &Budget) -> Result<Vec<u64>, Stop> {
    let width = stops.len() + 1;
    let legs_to = |vertex: usize| Vec::from_iter(stops.iter().map(|it| it.1.to(vertex)).chain([end.to(vertex)]));
    let legs: Vec<Vec<u64>> = stops.iter().map(|&(vertex, _)| legs_to(vertex)).collect();
    let mut table = vec![u64::MAX; width << stops.len()];
    table[stops.len()] = 0;
    for set in 1..1usize << stops.len() {
        budget.spend(width * width / 4)?;
        for last in (0..stops.len()).filter(|last| set >> last & 1 == 1) {
            let walks = table[(set ^ 1 << last) * width..].iter().zip(&legs[last]);
            table[set * width + last] = walks.map(|(walk, &leg)| walk.saturating_add(leg)).fold(u64::MAX, u64::min);
        }
    }
    Ok(table)
}
