//! Puts rows together, as counts or as the best of them. This is where a sweep spends its time.

use crate::solve::count_table;

/// A row is entries end to end, and an entry is `terms` numbers of `width` limbs. Each number has room for its sums.
#[derive(Clone, Copy)]
pub struct EntryShape {
    pub terms: usize,
    pub width: usize,
}

impl EntryShape {
    pub fn stride(self) -> usize {
        self.terms * self.width
    }
}

/// A row on its way into a sum.
#[derive(Clone, Copy)]
pub struct AddedRow<'a, L> {
    pub limbs: &'a [L],
    /// Its terms move up by one, or its credit goes down.
    pub is_shifted: bool,
    /// Where its entries go, if they move.
    pub columns: Option<&'a [u32]>,
}

impl<L> AddedRow<'_, L> {
    fn is_plain(&self) -> bool {
        !self.is_shifted && self.columns.is_none()
    }
}

/// Runs `work` with a constant for the commonest sizes, which lets the compiler unroll its loops.
#[inline(always)]
pub fn unrolled(size: usize, mut work: impl FnMut(usize)) {
    match size {
        1 => work(1),
        2 => work(2),
        3 => work(3),
        4 => work(4),
        _ => work(size),
    }
}

/// What a table is made of. An entry of zeros stands for no route.
pub trait Limb: Copy + Default + Into<u64> + Send + Sync + 'static {
    /// Whether sums can outgrow their limbs.
    const GROWS: bool;

    /// Overwrites `sum`, which is no shorter than any addend.
    fn add_up<'a>(sum: &mut [Self], addends: impl Iterator<Item = AddedRow<'a, Self>> + Clone, shape: EntryShape);
}

/// A credit: one more than the cells that the best of the routes may still skip.
impl Limb for u8 {
    const GROWS: bool = false;

    fn add_up<'a>(best: &mut [u8], addends: impl Iterator<Item = AddedRow<'a, u8>> + Clone, _: EntryShape) {
        best.fill(0);
        for AddedRow { limbs, is_shifted, columns } in addends {
            let keep_better = |best: &mut u8, credit: u8| *best = credit.saturating_sub(is_shifted.into()).max(*best);
            match columns {
                None => best.iter_mut().zip(limbs).for_each(|(best, &credit)| keep_better(best, credit)),
                Some(columns) => {
                    columns.iter().zip(limbs).for_each(|(&at, &credit)| keep_better(&mut best[at as usize], credit))
                }
            }
        }
    }
}

/// Part of a count.
impl Limb for u64 {
    const GROWS: bool = true;

    fn add_up<'a>(sum: &mut [u64], addends: impl Iterator<Item = AddedRow<'a, u64>> + Clone, shape: EntryShape) {
        let (width, stride) = (shape.width, shape.stride());
        let mut plain = addends.clone().filter(AddedRow::is_plain).map(|addend| addend.limbs);
        let mut first_two = [(); 2].map(|()| plain.next().unwrap_or_default());
        first_two.sort_by_key(|limbs| limbs.len());
        let [shorter, longer] = first_two;
        match width {
            1 => write_sum::<1>(sum, shorter, longer),
            2 => write_sum::<2>(sum, shorter, longer),
            3 => write_sum::<3>(sum, shorter, longer),
            4 => write_sum::<4>(sum, shorter, longer),
            _ => {
                sum[..shorter.len()].copy_from_slice(shorter);
                count_table::add(&mut sum[..shorter.len()], longer);
            }
        }
        sum[shorter.len()..longer.len()].copy_from_slice(&longer[shorter.len()..]);
        sum[longer.len()..].fill(0);
        for limbs in plain {
            unrolled(
                width,
                #[inline(always)]
                |width| {
                    sum.chunks_exact_mut(width)
                        .zip(limbs.chunks_exact(width))
                        .for_each(|(sum, it)| _ = count_table::add(sum, it))
                },
            );
        }
        for AddedRow { limbs, is_shifted, columns } in addends.filter(|addend| !addend.is_plain()) {
            match (columns, is_shifted) {
                (Some(columns), false) => unrolled(
                    stride,
                    #[inline(always)]
                    |stride| {
                        for (&column, entry) in columns.iter().zip(limbs.chunks_exact(stride)) {
                            count_table::add(&mut sum[column as usize * stride..][..stride], entry);
                        }
                    },
                ),
                _ => {
                    for (nth, entry) in limbs.chunks_exact(stride).enumerate() {
                        let column = columns.map_or(nth, |columns| columns[nth] as usize);
                        count_table::add(&mut sum[column * stride..][width..stride], entry);
                    }
                }
            }
        }
    }
}

/// As far as the shorter of the two goes.
fn write_sum<const WIDTH: usize>(sums: &mut [u64], one: &[u64], other: &[u64]) {
    let pairs = one.as_chunks::<WIDTH>().0.iter().zip(other.as_chunks::<WIDTH>().0);
    for (sum, (one, other)) in sums.as_chunks_mut::<WIDTH>().0.iter_mut().zip(pairs) {
        let mut total = *one;
        count_table::add(&mut total, other);
        *sum = total;
    }
}
