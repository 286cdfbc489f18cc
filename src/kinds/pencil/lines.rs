//! A player's lines as chains of places: the route that they make, and what is wrong with a chain as a whole.

use super::{Complaint, grid_of};
use crate::kinds::Site;
use crate::kinds::routes::faults;
use crate::model::{Direction, Fault, Grid, Numbers, Place, Route, Rules, Side};

/// A bit for each of [`Direction::ALL`].
pub type Ways = u8;

pub fn bit(way: Direction) -> Ways {
    1 << way as u8
}

/// For each place, the ways in which one of these links leaves it.
pub fn ways_of(grid: &Grid, links: &[Side]) -> Vec<Ways> {
    let mut ways = vec![0; grid.area()];
    for side in links {
        let way = if side.is_below { Direction::Down } else { Direction::Right };
        if let [Some(one), Some(other)] = side.cells().map(|pos| grid.index(pos)) {
            ways[one] |= bit(way);
            ways[other] |= bit(way.opposite());
        }
    }
    ways
}

/// Whether no wall of either kind is in the way.
pub fn may_join(rules: &Rules, [one, other]: [Place; 2]) -> bool {
    let grid = grid_of(rules);
    rules.is_open(one) && rules.is_open(other) && !grid.parts(grid.pos(one), grid.pos(other))
}

pub struct Lines<'a> {
    pub rules: &'a Rules,
    pub drawn: Vec<Ways>,
    /// Each runs between two ends or branches, or else comes back to its first place.
    chains: Vec<Vec<Place>>,
    /// The chains that are a whole route on their own, to which nothing can be added.
    whole: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(rules: &'a Rules, links: &[Side]) -> Self {
        let (grid, mut chains) = (grid_of(rules), Vec::new());
        let drawn = ways_of(grid, links);
        let (mut left, is_passed) = (drawn.clone(), |place: &Place| drawn[*place].count_ones() == 2);
        for first in (0..grid.area()).filter(|it| !is_passed(it)).chain((0..grid.area()).filter(is_passed)) {
            while left[first] != 0 {
                let (mut chain, mut at) = (vec![first], first);
                while let Some(&way) = Direction::ALL.get(left[at].trailing_zeros() as usize)
                    && (chain.len() == 1 || is_passed(&at))
                {
                    left[at] &= !bit(way);
                    at = grid.beside(at, way).expect("a link has two ends");
                    left[at] &= !bit(way.opposite());
                    chain.push(at);
                }
                chains.push(chain);
            }
        }
        let mut lines = Self { rules, drawn, chains, whole: Vec::new() };
        lines.whole = lines.whole();
        lines
    }

    pub fn is_blank(&self) -> bool {
        self.chains.is_empty()
    }

    fn ends(chain: &[Place]) -> [Place; 2] {
        [chain[0], chain[chain.len() - 1]]
    }

    fn is_round(chain: &[Place]) -> bool {
        chain.first() == chain.last()
    }

    fn whole(&self) -> Vec<usize> {
        let (rules, grid) = (self.rules, grid_of(self.rules));
        let is_whole = |&nth: &usize| {
            let ends @ [one, other] = Self::ends(&self.chains[nth]);
            let has_links = |count| ends.iter().all(|&end| self.drawn[end].count_ones() == count);
            let leads = |from, to| rules.fixed_start() == Some(from) && rules.is_door(to);
            match () {
                () if rules.is_loop() => one == other && has_links(2),
                () if rules.has_pairs() => {
                    has_links(1) && grid.number(one).is_some_and(|it| grid.number(other) == Some(it))
                }
                () => has_links(1) && (leads(one, other) || leads(other, one)),
            }
        };
        let whole = Vec::from_iter((0..self.chains.len()).filter(is_whole));
        if rules.has_pairs() && 2 * whole.len() != grid.numbered().len() { Vec::new() } else { whole }
    }

    /// Whether no line could be added to these.
    pub fn is_closed(&self) -> bool {
        !self.whole.is_empty()
            && self.whole.len() == self.chains.len()
            && (self.rules.has_pairs() || self.whole.len() == 1)
    }

    /// Each way to read all the lines as one route that keeps the rules of moving.
    pub fn routes(&self) -> Vec<Route> {
        let (rules, numbered) = (self.rules, grid_of(self.rules).numbered());
        let readings = match &self.chains[..] {
            _ if rules.has_pairs() => Vec::from_iter(self.is_closed().then(|| self.pairs_in_order())),
            [] => Vec::from_iter(rules.fixed_start().map(|start| vec![start])),
            [chain] => {
                let mut stops = chain.clone();
                if Self::is_round(chain) {
                    let start = rules.fixed_start().or(numbered.first().copied());
                    stops.pop();
                    stops.rotate_left(chain.iter().position(|&place| Some(place) == start).unwrap_or(0));
                    stops.push(stops[0]);
                }
                vec![stops.iter().rev().copied().collect(), stops]
            }
            _ => Vec::new(),
        };
        readings.into_iter().rev().filter_map(|stops| rules.follow(stops).ok()).collect()
    }

    /// The move that joins a pair ends on the first of the next.
    fn pairs_in_order(&self) -> Vec<Place> {
        let (grid, mut chains, mut stops) = (grid_of(self.rules), self.chains.clone(), Vec::new());
        chains.sort_by_key(|chain| grid.number(chain[0]));
        for (mut chain, pair) in chains.into_iter().zip(grid.numbered().chunks(2)) {
            if chain[0] != pair[0] {
                chain.reverse();
            }
            stops.pop();
            stops.extend(chain);
        }
        stops
    }

    pub fn complaints(&self, site: Site<'_>) -> Vec<Complaint> {
        let (rules, chains) = (self.rules, || self.chains.iter().map(Vec::as_slice));
        let walled = chains().flat_map(|chain| chain.windows(2)).filter(|it| !may_join(rules, [it[0], it[1]]));
        let mut complaints = vec![Complaint::along("The line cannot pass a wall.", walled)];
        let rounds = chains().filter(|chain| Self::is_round(chain));
        complaints.push(match () {
            () if self.is_closed() => Complaint::default(),
            () if rules.is_loop() => {
                Complaint::along("This loop closes too early: there is only one, and it takes in every line.", rounds)
            }
            () => Complaint::along("A line may not close into a loop.", rounds),
        });
        if !rules.is_loop() && !self.whole.is_empty() {
            let others = chains().enumerate().filter(|(nth, _)| self.whole.binary_search(nth).is_err());
            complaints.push(Complaint::along("This is left over, since the rest is whole.", others.map(|it| it.1)));
        }
        let words = if rules.has_pairs() {
            "This line joins two different numbers."
        } else {
            "This line joins two numbers that do not follow each other."
        };
        complaints.push(Complaint::along(words, chains().flat_map(|chain| self.misjoined(chain))));
        if complaints.iter().all(|it| it.words.is_empty()) {
            complaints.extend(self.misstep(site));
        }
        complaints
    }

    /// Each stretch from one number to the next that no route could join.
    fn misjoined<'b>(&self, chain: &'b [Place]) -> Vec<&'b [Place]> {
        let (rules, grid) = (self.rules, grid_of(self.rules));
        let numbered = grid.numbered();
        let rank = |place: Place| numbered.partition_point(|&other| grid.label(other) < grid.label(place));
        let is_wrong = |one: Place, other: Place| match (rules.numbers, rank(one).abs_diff(rank(other))) {
            (Some(Numbers::Pairs), gap) => gap != 0,
            (Some(Numbers::Order), gap) => gap > 1 && !(rules.is_loop() && gap + 1 == numbered.len()),
            _ => false,
        };
        let stops = Vec::from_iter((0..chain.len()).filter(|&nth| grid.number(chain[nth]).is_some()));
        stops.windows(2).filter(|it| is_wrong(chain[it[0]], chain[it[1]])).map(|it| &chain[it[0]..=it[1]]).collect()
    }

    /// The line that leaves a path's start has a direction, so it can be walked, past arrows and locks.
    fn misstep(&self, site: Site<'_>) -> Option<Complaint> {
        let rules = self.rules;
        let start = rules
            .fixed_start()
            .filter(|&it| !rules.is_loop() && !rules.has_pairs() && self.drawn[it].count_ones() == 1)?;
        let mut chain = self.chains.iter().find(|chain| Self::ends(chain).contains(&start))?.clone();
        if chain[0] != start {
            chain.reverse();
        }
        let misstep = rules.follow(chain.iter().copied()).err()?;
        if matches!(misstep.fault, Fault::WrongEnd | Fault::Unvisited(_) | Fault::PastEnd) {
            return None;
        }
        let (message, _, help) = faults::words(rules, &misstep, None, site);
        let link = &chain[misstep.moves.saturating_sub(1)..][..2];
        Some(Complaint::along(&format!("From the start, {message}: {help}."), [link].into_iter()))
    }
}
