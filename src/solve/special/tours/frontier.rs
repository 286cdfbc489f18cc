//! A mate array in one integer. Each slot holds a vertex that is not yet swept, and says what the edges chosen so far
//! make of it: it is bare, or full, or the tip of a chain whose other tip is its mate.

const SLOT_BITS: usize = 6;

/// The two bits that these leave say which ends the path has.
pub const SLOTS: usize = 21;

/// The mate of a tip whose chain runs to an end of the path.
pub const PATH_END: usize = SLOTS;

/// A set of slots.
pub type Slots = u32;

/// A set of the path's ends.
pub type EndSet = u8;
pub const START: EndSet = 1;
pub const FINISH: EndSet = 2;

/// What a slot holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SlotValue(u8);

impl SlotValue {
    /// It has both its edges. An empty slot reads the same.
    pub const FULL: Self = Self(0);
    pub const BARE: Self = Self(1);

    /// A head is the tip that a chain's moves lead to. Where every move can be taken back, no tip is a head.
    #[inline(always)]
    pub fn tip(mate: usize, is_head: bool) -> Self {
        Self(2 + 2 * mate as u8 + u8::from(is_head))
    }

    /// For a bare vertex, which is a chain of its own, that is its own `slot`.
    #[inline(always)]
    pub fn mate(self, slot: usize) -> usize {
        if self == Self::BARE { slot } else { usize::from(self.0 / 2) - 1 }
    }

    /// Whether a directed chain can go on from here, or can be entered here.
    #[inline(always)]
    pub fn allows(self, leaving: bool) -> bool {
        self == Self::BARE || (self.0 & 1 == 1) == leaving
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Frontier(u128);

impl Frontier {
    const MASK: u8 = (1 << SLOT_BITS) - 1;

    #[inline(always)]
    pub fn mark(self, slot: usize) -> SlotValue {
        SlotValue((self.0 >> (slot * SLOT_BITS)) as u8 & Self::MASK)
    }

    /// The slot may be [`PATH_END`], which holds nothing.
    #[inline(always)]
    pub fn set(&mut self, slot: usize, mark: SlotValue) {
        if slot != PATH_END {
            self.0 ^= u128::from(self.mark(slot).0 ^ mark.0) << (slot * SLOT_BITS);
        }
    }

    /// The two must use different slots.
    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn ends(self) -> EndSet {
        (self.0 >> (SLOTS * SLOT_BITS)) as EndSet
    }

    #[inline(always)]
    pub fn add_end(&mut self, end: EndSet) {
        self.0 |= u128::from(end) << (SLOTS * SLOT_BITS);
    }

    #[inline(always)]
    pub fn is_all_full(self) -> bool {
        self.0 << (u128::BITS as usize - SLOTS * SLOT_BITS) == 0
    }

    /// Among the first `width` slots, those that want an edge and those that want two.
    #[inline(always)]
    pub fn wants(self, width: usize) -> (Slots, Slots) {
        let (mut rest, mut open, mut bare) = (self.0, 0, 0);
        for slot in 0..width {
            let mark = SlotValue(rest as u8 & Self::MASK);
            open |= Slots::from(mark != SlotValue::FULL) << slot;
            bare |= Slots::from(mark == SlotValue::BARE) << slot;
            rest >>= SLOT_BITS;
        }
        (open, bare)
    }

    /// Multiplicative hashing, so the high bits are the good ones.
    #[inline(always)]
    pub fn hash(self) -> u32 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let low = (self.0 as u64).wrapping_mul(ODD);
        ((low ^ (low >> 32) ^ (self.0 >> 64) as u64).wrapping_mul(ODD) >> 32) as u32
    }
}
