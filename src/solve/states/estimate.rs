//! Admissible bounds for A*: the least time in which a walker can visit what is missing, and then end.

use fixedbitset::FixedBitSet;

use super::pattern::PatternDatabase;
use super::penalties::Penalties;
use super::relaxed_graph::RelaxedGraph;
use super::spots::Spots;
use crate::budget::{Budget, Hold, Stop};
use crate::graph::{NEVER, Prim};
use crate::model::{Cell, Place, Rules};

/// A spanning tree costs the square of this for each set of missing places.
const MOST_IN_A_TREE: usize = 128;

/// Entries in the tables of distances to required places: 128 MB, and a second or two to fill.
const MOST_DISTANCES: usize = 1 << 24;

/// Required places are known by their position in `required`.
pub struct Estimates<'a> {
    required: Vec<Place>,
    to_end: Vec<u64>,
    /// The least that entering each required place adds to a route.
    entries: Vec<u64>,
    /// For each required place, the distance to it from every place. Empty if that is too much.
    toward: Vec<Vec<u64>>,
    /// A square table of the distance between two required places, whichever way is shorter.
    apart: Vec<u64>,
    penalties: Option<Penalties>,
    pattern: Option<PatternDatabase<'a>>,
    _hold: Hold<'a>,
}

/// The part of a bound that depends only on what is missing.
#[derive(Clone, Copy)]
pub struct Remainder {
    from_anywhere: u64,
    from_first_missing: u64,
    penalised_tree: i64,
}

impl<'a> Estimates<'a> {
    pub fn new(rules: &Rules, links: &RelaxedGraph<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        let (required, back) = (rules.required().collect::<Vec<_>>(), links.reversed(budget)?);
        let has_tables = required.len() <= MOST_IN_A_TREE && required.len() * rules.places() <= MOST_DISTANCES;
        let tabled = if has_tables { &required[..] } else { &[] };
        let hold = budget.hold(((tabled.len() + 1) * rules.places() + 2 * required.len()) * size_of::<u64>())?;
        let to_end = back.distances_to_end(Spots::without_headings(rules), budget)?;
        // A portal is visited by a move that ends at either of the pair.
        let stops = |place| [Some(place), rules.twin(place)].into_iter().flatten();
        let toward: Vec<_> = tabled.iter().map(|&it| back.distances(stops(it), budget)).collect::<Result<_, _>>()?;
        let one_way = |from: usize, to: usize| stops(required[from]).map(|it| toward[to][it]).min().unwrap_or(NEVER);
        let pairs = (0..tabled.len()).flat_map(|a| (0..tabled.len()).map(move |b| (a, b)));
        let apart: Vec<u64> = pairs.map(|(a, b)| one_way(a, b).min(one_way(b, a))).collect();
        let entry = |&place: &Place| match rules.cell(place) {
            Cell::Portal => 0,
            _ => back.leaving(place).iter().map(|link| link.seconds.into()).min().unwrap_or(NEVER),
        };
        let entries = required.iter().map(entry).collect();
        // From here on, a required portal stands for whichever of its pair is nearer to an end.
        let nearer = |&place: &Place| stops(place).min_by_key(|&it| to_end[it]).unwrap_or(place);
        let required: Vec<Place> = required.iter().map(nearer).collect();
        let beginnings: Vec<u64> = toward.iter().map(|it| rules.fixed_start().map_or(0, |start| it[start])).collect();
        let endings: Vec<u64> = required[..toward.len()].iter().map(|&place| to_end[place]).collect();
        let penalties = Penalties::tuned(&beginnings, &apart, &endings, budget)?;
        Ok(Self { required, to_end, entries, toward, apart, penalties, pattern: None, _hold: hold })
    }

    /// Adds a bound that is dearer to prepare, if it suits the rules and there is memory for it.
    pub fn sharpen(&mut self, rules: &Rules, members: usize, budget: &'a Budget) -> Result<(), Stop> {
        let pattern = || PatternDatabase::of(rules, &self.toward, &self.to_end, members, budget);
        self.pattern = budget.within(u64::MAX, pattern)?.flatten();
        Ok(())
    }

    pub fn is_sharpened(&self) -> bool {
        self.pattern.is_some()
    }

    pub fn remainder(&self, missing: &[usize], budget: &Budget) -> Result<Remainder, Stop> {
        budget.spend(2 * missing.len())?;
        let endings = || missing.iter().map(|&index| self.to_end[self.required[index]]);
        let ending = if endings().any(|it| it == NEVER) { NEVER } else { endings().min().unwrap_or(0) };
        let entries = missing.iter().fold(ending, |sum, &index| sum.saturating_add(self.entries[index]));
        let tree = if self.toward.is_empty() { 0 } else { self.spanning_tree(missing, budget)? };
        let penalised_tree = self.penalties.as_ref().map_or(0, |penalties| penalties.tree(missing, |_| {}));
        Ok(Remainder { from_anywhere: entries, from_first_missing: tree.saturating_add(ending), penalised_tree })
    }

    /// The order of first visits joins the missing places in a tree, so a minimum one, by Prim's method, is no longer.
    fn spanning_tree(&self, missing: &[usize], budget: &Budget) -> Result<u64, Stop> {
        let Some((&root, others)) = missing.split_last() else { return Ok(0) };
        let (mut prim, mut total) = (Prim::new(root, others.iter().copied(), NEVER, budget)?, 0u64);
        while let row = &self.apart[prim.newest() * self.required.len()..]
            && let Some((_, distance)) = prim.grow(|index| row[index])
        {
            total = total.saturating_add(distance);
        }
        Ok(total)
    }

    /// The budget's steps for one call of [`Self::at`].
    pub fn cost(&self) -> usize {
        1 + (2 + usize::from(self.is_sharpened())) * self.toward.len()
    }

    pub fn at(&self, place: Place, missing: &FixedBitSet, remainder: Remainder) -> u64 {
        let mut bound = self.to_end[place].max(remainder.from_anywhere);
        if self.toward.is_empty() {
            return bound;
        }
        if let Some(penalties) = &self.penalties {
            let distances = missing.ones().map(|index| (index, self.toward[index][place]));
            bound = bound.max(penalties.bound(remainder.penalised_tree, distances));
        }
        if let Some(pattern) = &self.pattern {
            bound = bound.max(pattern.bound(missing.ones(), |index| self.toward[index][place]));
        }
        let mut nearest = None;
        for index in missing.ones() {
            let distance = self.toward[index][place];
            nearest = Some(distance.min(nearest.unwrap_or(NEVER)));
            bound = bound.max(distance.saturating_add(self.to_end[self.required[index]]));
        }
        nearest.map_or(bound, |nearest| bound.max(nearest.saturating_add(remainder.from_first_missing)))
    }
}
