//! The counts of one layer of a dynamic programme: a row of whole numbers of any size for each state, in one array.

use num_bigint::BigUint;

/// Fewer than 2^16 rows are ever added into one, so a number with this many clear bits cannot overflow in a layer.
const HEADROOM: u32 = 16;

#[derive(Clone)]
pub struct CountTable {
    limbs: Vec<u64>,
    /// The numbers in a row.
    terms: usize,
    /// The limbs in a number.
    width: usize,
}

impl CountTable {
    /// One row, which holds the number one.
    pub fn one() -> Self {
        Self { limbs: vec![1], terms: 1, width: 1 }
    }

    /// A layer with no rows yet, whose numbers are wide enough for sums of these.
    pub fn successor(&self, terms: usize) -> Self {
        let tops = self.limbs.chunks_exact(self.width).fold(0, |tops, number| tops | number[self.width - 1]);
        Self { limbs: Vec::new(), terms, width: self.width + usize::from(tops.leading_zeros() < HEADROOM) }
    }

    /// Makes its numbers at least as wide as those of `other`, for a layer that is filled from several.
    #[inline]
    pub fn widen_to(&mut self, other: &Self) {
        if self.width < other.width {
            let mut wide = vec![0; self.limbs.len() / self.width * other.width];
            let pairs = wide.chunks_mut(other.width).zip(self.limbs.chunks(self.width));
            pairs.for_each(|(wide, number)| wide[..number.len()].copy_from_slice(number));
            (self.limbs, self.width) = (wide, other.width);
        }
    }

    pub fn row_bytes(&self) -> usize {
        8 * self.terms * self.width
    }

    pub fn bytes(&self) -> usize {
        8 * self.limbs.capacity()
    }

    /// Adds rows of zeros.
    pub fn grow_to(&mut self, rows: usize) {
        self.limbs.resize(rows * self.terms * self.width, 0);
    }

    /// Adds a row of `source` to one of these, `shift` terms along. What passes the end of the row is dropped.
    #[inline]
    pub fn add(&mut self, row: usize, shift: usize, source: &Self, source_row: usize) {
        let (stride, source_stride) = (self.terms * self.width, source.terms * source.width);
        let totals = &mut self.limbs[row * stride..][..stride][stride.min(shift * self.width)..];
        let numbers = &source.limbs[source_row * source_stride..][..source_stride];
        if self.width == source.width {
            // No carry crosses from one number to the next, since each has headroom.
            add(totals, numbers);
        } else {
            for (total, number) in totals.chunks_mut(self.width).zip(numbers.chunks(source.width)) {
                let mut carry = add(total, number);
                total[source.width..].iter_mut().for_each(|limb| (*limb, carry) = limb.carrying_add(0, carry));
            }
        }
    }

    fn limbs_of(&self, row: usize, term: usize) -> &[u64] {
        if term < self.terms { &self.limbs[(row * self.terms + term) * self.width..][..self.width] } else { &[] }
    }

    /// A term past the end of the row is zero.
    pub fn number(&self, row: usize, term: usize) -> BigUint {
        number(self.limbs_of(row, term))
    }

    pub fn is_zero(&self, row: usize, term: usize) -> bool {
        self.limbs_of(row, term).iter().all(|&limb| limb == 0)
    }
}

/// The least limb comes first.
pub fn number(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}

/// Adds as many limbs as both have, as one long number. Returns the last carry.
#[inline(always)]
pub fn add(totals: &mut [u64], limbs: &[u64]) -> bool {
    let mut carry = false;
    for (total, &limb) in totals.iter_mut().zip(limbs) {
        (*total, carry) = total.carrying_add(limb, carry);
    }
    carry
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pascals_triangle_is_exact_past_several_limbs() {
        let mut row = CountTable::one();
        for terms in 2..=301 {
            let mut next = row.successor(terms);
            next.grow_to(1);
            (0..2).for_each(|shift| next.add(0, shift, &row, 0));
            row = next;
        }
        assert_eq!((0..=301).map(|term| row.number(0, term)).sum::<BigUint>(), BigUint::from(1u8) << 300);
        assert_eq!(row.number(0, 3), BigUint::from(300 * 299 * 298 / 6u32));
    }
}
