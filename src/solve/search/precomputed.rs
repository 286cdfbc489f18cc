//! What is known of a maze before any move, and holds for every route.

use super::time_range::Stride;
use crate::budget::{Budget, Hold, Stop};
use crate::graph::NEVER;
use crate::model::{Numbers, Place, Rules, State};
use crate::solve::states::{RelaxedGraph, Spots};

pub struct Precomputed<'a> {
    pub links: RelaxedGraph<'a>,
    back: RelaxedGraph<'a>,
    /// For each place, seconds that no way from it to an end beats.
    pub to_end: Vec<u64>,
    /// The same for each spot, if `turns` makes that sharper.
    to_end_by_spot: Option<Vec<u64>>,
    /// For each place, the most that a move which ends there takes.
    pub dearest: Vec<u32>,
    pub is_required: Vec<bool>,
    /// A chessboard's colours, if each move enters one cell, of the other colour.
    pub colours: Option<Vec<bool>>,
    pub cheapest_link: u64,
    pub dearest_move: u64,
    pub has_ice: bool,
    pub stride: Stride,
    /// A time that no route exceeds.
    pub most: u64,
    _hold: Hold<'a>,
}

impl<'a> Precomputed<'a> {
    pub fn new(rules: &Rules, budget: &'a Budget) -> Result<Self, Stop> {
        const BYTES_PER_PLACE: usize = 16;
        let (places, spots) = (rules.places(), Spots::new(rules));
        let hold = budget.hold(places * BYTES_PER_PLACE + spots.unmoved() as usize * size_of::<u64>())?;
        let to_end = |links: RelaxedGraph<'a>| links.reversed(budget)?.distances_to_end(spots, budget);
        let to_end_by_spot = RelaxedGraph::with_headings(rules, budget)?.map(to_end).transpose()?;
        let (links, has_ice) = (RelaxedGraph::of(rules, budget)?, rules.has_ice());
        let back = links.reversed(budget)?;
        let to_end = back.distances_to_end(Spots::without_headings(rules), budget)?;
        budget.spend(8 * links.size())?;
        let (mut dearest, mut is_required) = (vec![0; places], vec![false; places]);
        rules.required().for_each(|place| is_required[place] = true);
        for (_, link) in links.all() {
            // A link onto ice is free, but a move that ends there is not.
            let written = rules.number_as(Numbers::Seconds, link.to as Place).unwrap_or(1);
            dearest[link.to as Place] = link.seconds.max(written).max(dearest[link.to as Place]);
        }
        let colours = colours(rules, &links);
        let cheapest_link = links.all().map(|(_, link)| link.seconds).min().unwrap_or(1).into();
        let dearest_move = dearest.iter().copied().max().unwrap_or(1).into();
        let stride = match () {
            () if has_ice => Stride { first: 0, step: 1 },
            () if rules.is_loop() && colours.is_some() && cheapest_link == dearest_move => {
                Stride { first: 0, step: 2 * dearest_move }
            }
            () => stride(rules, &links, &to_end),
        };
        let edges = rules.graph().map_or(&[][..], |graph| graph.edges()).iter().map(|edge| u64::from(edge.seconds));
        let most = dearest.iter().copied().map(u64::from).sum::<u64>().max(edges.sum());
        Ok(Self {
            links,
            back,
            to_end,
            to_end_by_spot,
            dearest,
            is_required,
            colours,
            cheapest_link,
            dearest_move,
            has_ice,
            stride,
            most,
            _hold: hold,
        })
    }

    /// The places that a link joins to this one in either direction, but for the first `skipped`.
    #[inline]
    pub fn neighbours(&self, place: Place, skipped: usize) -> impl Iterator<Item = Place> {
        let (onward, back) = (self.links.leaving(place), self.back.leaving(place));
        let rest = &back[skipped.saturating_sub(onward.len()).min(back.len())..];
        onward[skipped.min(onward.len())..].iter().chain(rest).map(|link| link.to as Place)
    }

    /// Seconds that no way from `state` to an end beats.
    pub fn least_from(&self, rules: &Rules, state: State) -> u64 {
        self.to_end_by_spot.as_ref().map_or(self.to_end[state.at], |it| it[Spots::new(rules).of(state) as usize])
    }
}

fn colours(rules: &Rules, links: &RelaxedGraph<'_>) -> Option<Vec<bool>> {
    let grid = rules.grid().filter(|_| !rules.has_ice() && !rules.has_portals())?;
    let colours: Vec<bool> = (0..grid.area()).map(|place| grid.is_dark(place)).collect();
    links.all().all(|(from, link)| colours[from] != colours[link.to as Place]).then_some(colours)
}

/// A route takes its start's distance to an end, plus what each link loses against those distances. So the greatest
/// common divisor of the losses is a stride.
fn stride(rules: &Rules, links: &RelaxedGraph<'_>, to_end: &[u64]) -> Stride {
    let starts = || rules.beginnings().map(|step| to_end[step.state.at]).filter(|&distance| distance != NEVER);
    let first = starts().min().unwrap_or(NEVER);
    let useful = links.all().filter(|(_, link)| to_end[link.to as Place] != NEVER);
    let losses = useful.map(|(from, link)| u64::from(link.seconds) + to_end[link.to as Place] - to_end[from]);
    Stride { first, step: starts().map(|distance| distance - first).chain(losses).fold(0, num_integer::gcd) }
}
