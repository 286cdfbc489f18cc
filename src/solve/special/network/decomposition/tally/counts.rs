//! The number of routes, in all or for each length.

use num_bigint::BigUint;

use super::Semiring;
use crate::budget::{Budget, Stop};

/// A number of routes, kept out of the heap while it is small.
#[derive(Clone)]
pub enum Count {
    Small(u128),
    Big(BigUint),
}

impl Count {
    pub fn to_big(&self) -> BigUint {
        match self {
            Count::Small(count) => (*count).into(),
            Count::Big(count) => count.clone(),
        }
    }
}

impl Semiring for Count {
    type Cutoffs = ();
    const IS_TRACED: bool = false;

    fn of(_: u64) -> Self {
        Count::Small(1)
    }

    fn add(&mut self, other: Self, (): ()) {
        match (&mut *self, other) {
            (Count::Small(a), Count::Small(b)) if a.checked_add(b).is_some() => *a += b,
            (Count::Big(a), Count::Big(b)) => *a += b,
            (_, other) => *self = Count::Big(self.to_big() + other.to_big()),
        }
    }

    fn times(&self, other: &Self, (): (), budget: &Budget) -> Result<Self, Stop> {
        let product = match (self, other) {
            (Count::Small(a), Count::Small(b)) => match a.checked_mul(*b) {
                Some(product) => return Ok(Count::Small(product)),
                None => BigUint::from(*a) * b,
            },
            (Count::Big(a), Count::Big(b)) => a * b,
            (Count::Big(a), Count::Small(b)) | (Count::Small(b), Count::Big(a)) => a * b,
        };
        budget.spend(30 + self.heap_bytes() * other.heap_bytes() / 256 + product.bits() as usize / 128)?;
        Ok(Count::Big(product))
    }

    fn heap_bytes(&self) -> usize {
        if let Count::Big(count) = self { 24 + count.bits() as usize / 8 } else { 0 }
    }
}

/// The number of routes of each length.
pub struct Counts<const STRIDE: usize> {
    least: u64,
    most: u64,
    /// The length that `counts[0]` is for.
    first: u64,
    counts: Vec<Count>,
}

/// Which lengths matter when counting routes of one time.
///
/// A partial route far below the longest with its pattern cannot be completed to a time near the network's longest, or
/// swapping in that longest one would beat it. Likewise at the short end.
#[derive(Clone, Copy)]
pub struct Margins {
    /// The greatest time that matters, less the length of the shortest route or a lower bound on it.
    pub above_least: u64,
    /// The length of the longest route or an upper bound on it, less the least time that matters.
    pub below_most: u64,
}

impl<const STRIDE: usize> Counts<STRIDE> {
    pub fn iter(&self) -> impl Iterator<Item = (u64, &Count)> {
        (self.first..).step_by(STRIDE).zip(&self.counts).filter(|(_, count)| !matches!(count, Count::Small(0)))
    }

    fn zeros(least: u64, most: u64, margins: Margins) -> Self {
        let stride = STRIDE as u64;
        let first = most - margins.below_most.min(most - least) / stride * stride;
        let last = most.min(least.saturating_add(margins.above_least));
        Self {
            least,
            most,
            first,
            counts: vec![Count::Small(0); (last + stride).saturating_sub(first) as usize / STRIDE],
        }
    }

    fn at(&mut self, length: u64) -> Option<&mut Count> {
        self.counts.get_mut(length.checked_sub(self.first)? as usize / STRIDE)
    }

    fn absorb(&mut self, other: Self) {
        for (length, count) in (other.first..).step_by(STRIDE).zip(other.counts) {
            if let Some(total) = self.at(length) {
                total.add(count, ());
            }
        }
    }
}

impl<const STRIDE: usize> Semiring for Counts<STRIDE> {
    type Cutoffs = Margins;
    const IS_TRACED: bool = false;
    const STRIDE: usize = STRIDE;

    /// A list is declared only once it is in a table, so there must be room for the three that one sum works on.
    fn check_range(total: u64, margins: Margins, budget: &Budget) -> Result<(), Stop> {
        let slots = total.min(margins.above_least).min(margins.below_most) / STRIDE as u64 + 1;
        let bytes = usize::try_from(slots).ok().and_then(|slots| slots.checked_mul(3 * size_of::<Count>()));
        budget.hold(bytes.ok_or(Stop::Memory)?).map(drop)
    }

    fn of(weight: u64) -> Self {
        Self { least: weight, most: weight, first: weight, counts: vec![Count::Small(1)] }
    }

    fn add(&mut self, other: Self, margins: Margins) {
        if other.least < self.least || other.most > self.most {
            let wider = Self::zeros(self.least.min(other.least), self.most.max(other.most), margins);
            let old = std::mem::replace(self, wider);
            self.absorb(old);
        }
        self.absorb(other);
    }

    fn times(&self, other: &Self, margins: Margins, budget: &Budget) -> Result<Self, Stop> {
        let mut product = Self::zeros(self.least + other.least, self.most + other.most, margins);
        budget.spend(20 + 2 * product.counts.len())?;
        for (length, count) in self.iter() {
            budget.spend(2 * other.counts.len())?;
            for (other_length, other_count) in other.iter() {
                if let Some(total) = product.at(length + other_length) {
                    total.add(count.times(other_count, (), budget)?, ());
                }
            }
        }
        Ok(product)
    }

    fn heap_bytes(&self) -> usize {
        16 + self.counts.len()
            * (size_of::<Count>() + self.counts.get(self.counts.len() / 2).map_or(0, Count::heap_bytes))
    }
}
