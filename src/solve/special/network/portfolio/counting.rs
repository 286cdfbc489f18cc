//! Counts routes by decomposition.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::{Funds, Portfolio, Surcharge};
use crate::solve::special::network::Goal;
use crate::solve::special::network::decomposition::tally::{Count, Counts, Margins};
use crate::solve::special::network::question::Settled;

/// Only a decomposition counts, so it may cost this many times what one may in a search for a route.
const COUNTING_FACTOR: u64 = 2;
/// A proof that there is nothing to count is a long shot, so it gets the allowance divided by this.
const REFUTING_DIVISOR: u64 = 4;
/// Most tables span a narrow range of lengths, so more slots than this add nothing to the price of a join.
const MOST_PRICED_SLOTS: u64 = 30;
/// The last few tables span the whole range, and each slot of theirs is written about this often.
const STEPS_PER_SLOT: u64 = 50;

type ByLength = BTreeMap<u64, BigUint>;

fn counting_funds(allowance: u64) -> Funds {
    Funds::of(allowance.saturating_mul(COUNTING_FACTOR))
}

impl Portfolio<'_> {
    /// The routes of any length.
    pub fn count(&mut self, allowance: u64) -> Settled<BigUint> {
        match self.total(counting_funds(allowance))? {
            None => self.zero_if_no_route(allowance),
            count => Ok(count),
        }
    }

    /// The same, by decomposition alone.
    pub fn total(&mut self, funds: Funds) -> Settled<BigUint> {
        self.decompose((), Surcharge::NONE, funds, |tables| Ok(tables.total().map(Count::to_big).unwrap_or_default()))
    }

    pub fn count_at(&mut self, length: u64, allowance: u64) -> Settled<BigUint> {
        if !self.may_have(length) {
            return Ok(Some(BigUint::ZERO));
        } else if let Some(outcome) = self.ask_near(length, allowance, |near| near.count_at(length, allowance))? {
            return Ok(outcome);
        }
        match self.tally(length..=length, counting_funds(allowance))? {
            Some(mut counts) => Ok(Some(counts.remove(&length).unwrap_or_default())),
            None => Ok((self.has(length, allowance / REFUTING_DIVISOR)? == Some(false)).then_some(BigUint::ZERO)),
        }
    }

    pub fn counts(&mut self, allowance: u64) -> Settled<ByLength> {
        match self.tally(0..=u64::MAX, counting_funds(allowance))? {
            None => self.zero_if_no_route(allowance),
            counts => Ok(counts),
        }
    }

    fn zero_if_no_route<T: Default>(&mut self, allowance: u64) -> Settled<T> {
        Ok((self.any(allowance / REFUTING_DIVISOR)? == Some(None)).then(T::default))
    }

    /// The routes of each of `lengths`, by decomposition alone.
    pub fn tally(&mut self, lengths: RangeInclusive<u64>, funds: Funds) -> Settled<ByLength> {
        let lengths = self.limit(Goal::Shortest).max(*lengths.start())..=self.limit(Goal::Longest).min(*lengths.end());
        match self.reduced.network.has_stride(2) {
            _ if lengths.is_empty() => Ok(Some(ByLength::new())),
            true => self.tally_by::<2>(lengths, funds),
            false => self.tally_by::<1>(lengths, funds),
        }
    }

    fn tally_by<const STRIDE: usize>(&mut self, lengths: RangeInclusive<u64>, funds: Funds) -> Settled<ByLength> {
        let margins = Margins {
            above_least: lengths.end() - self.limit(Goal::Shortest),
            below_most: self.limit(Goal::Longest) - lengths.start(),
        };
        let slots = margins.above_least.min(margins.below_most) / STRIDE as u64 + 1;
        let surcharge = Surcharge { factor: slots.min(MOST_PRICED_SLOTS), steps: slots.saturating_mul(STEPS_PER_SLOT) };
        self.decompose::<Counts<STRIDE>, _>(margins, surcharge, funds, |tables| {
            let counts = tables.total().into_iter().flat_map(Counts::iter);
            let counts = counts.map(|(length, count)| (length, count.to_big()));
            Ok(counts.filter(|(length, _)| lengths.contains(length)).collect())
        })
    }
}
