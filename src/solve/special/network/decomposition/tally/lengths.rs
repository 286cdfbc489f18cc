//! The set of lengths that routes can have, as a bit set.

use super::{Semiring, Traceable};
use crate::budget::{Budget, Stop};

/// A set takes a bit for each length in its range, so a network whose lengths add up to more than this is declined.
/// It keeps every length within 32 bits and every set within 8 MiB.
const MOST_TOTAL_LENGTH: u64 = 1 << 26;

/// Every length that occurs.
pub struct Lengths<const STRIDE: usize> {
    least: u32,
    most: u32,
    /// A bit for each of `least`, `least + STRIDE` and so on. It is empty in the common case that they all occur.
    bits: Box<[u64]>,
}

impl<const STRIDE: usize> Lengths<STRIDE> {
    pub fn contains(&self, length: u64) -> bool {
        let place = (length.wrapping_sub(self.least.into()) / STRIDE as u64) as usize;
        (u64::from(self.least)..=u64::from(self.most)).contains(&length)
            && length % STRIDE as u64 == u64::from(self.least) % STRIDE as u64
            && (self.bits.is_empty() || self.bits[place / 64] >> (place % 64) & 1 == 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = u64> {
        (u64::from(self.least)..=u64::from(self.most)).step_by(STRIDE).filter(|&length| self.contains(length))
    }

    /// How many lengths its range has room for.
    fn places(&self) -> usize {
        (self.most - self.least) as usize / STRIDE + 1
    }

    /// One word of the bit set, whether or not that is stored.
    fn word(&self, number: usize) -> u64 {
        self.bits.get(number).copied().unwrap_or_else(|| u64::MAX >> (64 * (number + 1)).saturating_sub(self.places()))
    }

    /// The union of copies of sets, each moved to start at a given length.
    fn union<'a>(least: u32, most: u32, copies: impl Iterator<Item = (&'a Self, u32)>) -> Self {
        let mut union = Self { least, most, bits: Box::default() };
        let mut bits = vec![0u64; union.places().div_ceil(64)];
        for (set, start) in copies {
            let shift = (start - least) as usize / STRIDE;
            for number in 0..set.places().div_ceil(64) {
                let moved = u128::from(set.word(number)) << (shift % 64);
                bits[shift / 64 + number] |= moved as u64;
                bits.get_mut(shift / 64 + number + 1).into_iter().for_each(|word| *word |= (moved >> 64) as u64);
            }
        }
        if bits.iter().enumerate().any(|(number, &word)| word != union.word(number)) {
            union.bits = bits.into();
        }
        union
    }
}

impl<const STRIDE: usize> Semiring for Lengths<STRIDE> {
    type Cutoffs = ();
    const IS_TRACED: bool = true;
    const STRIDE: usize = STRIDE;

    fn check_range(total: u64, (): (), _: &Budget) -> Result<(), Stop> {
        if total <= MOST_TOTAL_LENGTH { Ok(()) } else { Err(Stop::Memory) }
    }

    fn of(weight: u64) -> Self {
        Self { least: weight as u32, most: weight as u32, bits: Box::default() }
    }

    fn add(&mut self, other: Self, (): ()) {
        let (least, most) = (self.least.min(other.least), self.most.max(other.most));
        if self.bits.is_empty()
            && other.bits.is_empty()
            && self.least.max(other.least) <= self.most.min(other.most) + STRIDE as u32
        {
            (self.least, self.most) = (least, most);
        } else {
            *self = Self::union(least, most, [(&*self, self.least), (&other, other.least)].into_iter());
        }
    }

    fn times(&self, other: &Self, (): (), budget: &Budget) -> Result<Self, Stop> {
        let (least, most) = (self.least + other.least, self.most + other.most);
        if self.bits.is_empty() && other.bits.is_empty() {
            return Ok(Self { least, most, bits: Box::default() });
        }
        let (few, many) = if self.places() < other.places() { (self, other) } else { (other, self) };
        budget.spend(20 + few.places() * (1 + many.places() / 64))?;
        Ok(Self::union(least, most, few.iter().map(|length| (many, many.least + length as u32))))
    }

    fn heap_bytes(&self) -> usize {
        if self.bits.is_empty() { 0 } else { 24 + 8 * self.bits.len() }
    }
}

impl<const STRIDE: usize> Traceable for Lengths<STRIDE> {
    fn shares(&self, other: &Self, total: u64) -> impl Iterator<Item = u64> {
        let least = total.saturating_sub(other.most.into()).max(self.least.into());
        let most = total.saturating_sub(other.least.into()).min(self.most.into());
        (least..=most).filter(move |&share| self.contains(share) && other.contains(total - share))
    }
}
