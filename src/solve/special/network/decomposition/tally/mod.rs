//! What a table remembers about all the partial routes that share a pattern. Each tally is a semiring.
//!
//! The tallies by length keep one slot for every `STRIDE` lengths. A stride of 1 suits any network. Where every cycle
//! has an even length, routes that share a pattern share a parity, and a stride of 2 halves the work.

mod counts;
mod lengths;

pub use self::counts::{Count, Counts, Margins};
pub use self::lengths::Lengths;

use crate::budget::{Budget, Stop};

pub trait Semiring: Sized {
    /// What the caller says about which routes matter.
    type Cutoffs: Copy;
    /// Whether every table is kept, so that a route can be read back out of them.
    const IS_TRACED: bool;
    /// The tally assumes that the lengths in it differ by multiples of this. The network is checked against it.
    const STRIDE: usize = 1;

    /// Fails with [`Stop::Memory`] if this tally cannot hold routes whose weights may add up to `total`.
    fn check_range(_total: u64, _: Self::Cutoffs, _: &Budget) -> Result<(), Stop> {
        Ok(())
    }

    /// What an edge of this length weighs.
    fn weight(length: u64) -> u64 {
        length
    }

    /// The tally of one partial route.
    fn of(weight: u64) -> Self;
    /// Takes in the routes of `other`, as alternatives to its own.
    fn add(&mut self, other: Self, cutoffs: Self::Cutoffs);
    /// The tally of the ways to put a route of each side by side.
    fn times(&self, other: &Self, cutoffs: Self::Cutoffs, budget: &Budget) -> Result<Self, Stop>;

    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A tally from which a route can be read back.
pub trait Traceable: Semiring {
    /// The weights in `self` that make `total` with one in `other`.
    fn shares(&self, other: &Self, total: u64) -> impl Iterator<Item = u64>;
}

/// The greatest weight of any route, or else the least.
pub struct Extreme<const IS_GREATEST: bool>(pub u64);

pub type Heaviest = Extreme<true>;
pub type Lightest = Extreme<false>;

impl<const IS_GREATEST: bool> Semiring for Extreme<IS_GREATEST> {
    type Cutoffs = ();
    const IS_TRACED: bool = true;

    fn of(weight: u64) -> Self {
        Self(weight)
    }

    fn add(&mut self, other: Self, (): ()) {
        self.0 = if IS_GREATEST { self.0.max(other.0) } else { self.0.min(other.0) };
    }

    fn times(&self, other: &Self, (): (), _: &Budget) -> Result<Self, Stop> {
        Ok(Self(self.0 + other.0))
    }
}

impl<const IS_GREATEST: bool> Traceable for Extreme<IS_GREATEST> {
    fn shares(&self, other: &Self, total: u64) -> impl Iterator<Item = u64> {
        (self.0 + other.0 == total).then_some(self.0).into_iter()
    }
}

/// That there is a route. Each weighs nothing, so a second route of weight 0 is one of any length.
pub struct Exists;

impl Semiring for Exists {
    type Cutoffs = ();
    const IS_TRACED: bool = true;

    fn weight(_: u64) -> u64 {
        0
    }

    fn of(_: u64) -> Self {
        Self
    }

    fn add(&mut self, _: Self, (): ()) {}

    fn times(&self, _: &Self, (): (), _: &Budget) -> Result<Self, Stop> {
        Ok(Self)
    }
}

impl Traceable for Exists {
    fn shares(&self, _: &Self, _: u64) -> impl Iterator<Item = u64> {
        std::iter::once(0)
    }
}
