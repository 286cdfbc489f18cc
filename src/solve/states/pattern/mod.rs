//! A pattern database: a bound that knows of locks, which spanning trees do not.
//!
//! `members` picks the required places that matter most. `table` finds, for each set of them that may be missing, the
//! least time in which they can be visited if only their own locks are ever shut.

mod members;
mod set;
mod table;

use self::members::PatternPlaces;
use self::set::{PlaceSet, elements};
use self::table::FAR;
use super::relaxed_graph::RelaxedGraph;
use crate::budget::{Budget, Hold, Stop};
use crate::model::Rules;

/// Their table takes 19 MB, and some tens of milliseconds to fill.
pub const MOST_MEMBERS: usize = 18;

pub struct PatternDatabase<'a> {
    members: PatternPlaces,
    /// For each set of missing members and each of them, the least time that is left once it is entered first.
    rests: Vec<u32>,
    _hold: Hold<'a>,
}

impl<'a> PatternDatabase<'a> {
    /// `toward` has the distances to each required place. `None` if the members would be too small a share of those,
    /// or if one move can enter several places.
    pub fn of(
        rules: &Rules,
        toward: &[Vec<u64>],
        to_end: &[u64],
        most_members: usize,
        budget: &'a Budget,
    ) -> Result<Option<Self>, Stop> {
        let is_fit = (1..=PlaceSet::BITS as usize).contains(&toward.len());
        if !is_fit || rules.has_ice() || rules.has_portals() {
            return Ok(None);
        }
        let (links, size) = (RelaxedGraph::of(rules, budget)?, most_members.min(toward.len()));
        let _hold = budget.hold((size << size) * size_of::<u32>() + 2 * size_of_val(to_end))?;
        let members = PatternPlaces::choose(rules, &links, toward, size, budget)?;
        let rests = table::fill(rules, &links, &members, to_end, budget)?;
        Ok(Some(Self { members, rests, _hold }))
    }

    /// For a walker who misses these required places, and is at these distances from them.
    pub fn bound(&self, missing: impl Iterator<Item = usize>, distance: impl Fn(usize) -> u64) -> u64 {
        let PatternPlaces { indices, earlier, .. } = &self.members;
        let missing = set::among(indices, missing.fold(0, |set, index| set | 1 << index));
        let rests = &self.rests[missing as usize * indices.len()..];
        let firsts = elements(missing).filter(|&first| earlier[first] & missing == 0);
        firsts.map(|first| distance(indices[first]).min(FAR.into()) + u64::from(rests[first])).min().unwrap_or(0)
    }
}
