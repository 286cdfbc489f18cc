//! The counts of all frontiers at one cell, with no key stored for any: a row for each half that holds the cell, and a
//! column for each other half. Crossing the cell adds whole rows together, and rows that are equal are stored once.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::columns::{Columns, Group};
use super::half::{self, END, Half};
use super::step::{CellCrossing, Crossed};
use super::sums::{AddedRow, EntryShape, Limb, unrolled};
use crate::budget::{Budget, Hold, Stop};

/// Planning a row costs about as much as adding a hundred limbs.
const STEPS_FOR_A_ROW: usize = 20;
const BYTES_IN_A_STEP: usize = 40;
/// A row's place in the lists that plan a step.
const BYTES_FOR_A_ROW: usize = 200;
/// A transposition writes so many rows at once, which then stay in the cache.
const TILE: usize = 32;
const NONE: u32 = u32::MAX;

#[derive(Clone)]
struct TableRow {
    half: Half,
    /// The `END`s in each of its columns.
    far_ends: u8,
    limbs: Range<usize>,
}

impl TableRow {
    fn group(&self) -> Group {
        Group::new(half::depth(self.half), self.far_ends.into())
    }
}

/// A row that goes into one of the next table.
struct Inflow {
    source: u32,
    is_shifted: bool,
    /// Its columns move, by this one of the maps.
    map: Option<u16>,
    /// The flow before it into the same row.
    earlier: u32,
}

pub struct FrontierMatrix<'a, L> {
    rows: Vec<TableRow>,
    columns: Columns,
    shape: EntryShape,
    limbs: Vec<L>,
    /// Where the next table is written.
    spare: Vec<L>,
    hold: Hold<'a>,
    budget: &'a Budget,
}

impl<'a, L: Limb> FrontierMatrix<'a, L> {
    /// The empty frontier, whose first term is `first`.
    pub fn new(first: L, terms: usize, budget: &'a Budget) -> Result<Self, Stop> {
        let (hold, mut columns, mut limbs) = (budget.hold(8 * terms)?, Columns::new(), vec![L::default(); terms]);
        columns.number(0);
        limbs[0] = first;
        let rows = vec![TableRow { half: 0, far_ends: 0, limbs: 0..terms }];
        Ok(Self { rows, columns, shape: EntryShape { terms, width: 1 }, limbs, spare: Vec::new(), hold, budget })
    }

    /// Makes `spare` long enough for so many limbs in so many rows.
    fn make_room(&mut self, limbs: usize, rows: usize) -> Result<(), Stop> {
        let room = if limbs > self.spare.len() { limbs + limbs / 8 } else { self.spare.len() };
        self.hold.grow_to(size_of::<L>() * (self.limbs.len() + room) + BYTES_FOR_A_ROW * (self.rows.len() + rows))?;
        if room > self.spare.len() {
            self.spare = Vec::new();
            self.spare = vec![L::default(); room];
        }
        Ok(())
    }

    /// `shifts` says whether terms move up when the cell is skipped, and when it is used. Returns the terms of each
    /// entry whose routes end here, not shifted.
    pub fn cross(&mut self, step: &CellCrossing, shifts: [bool; 2]) -> Result<Vec<Vec<Vec<L>>>, Stop> {
        self.budget.spend(STEPS_FOR_A_ROW * self.rows.len())?;
        let (shape, stride, mut finished) = (self.shape, self.shape.stride(), Vec::new());
        // The rows of the next table, each with its last flow.
        let (mut sums, mut flows) =
            (Vec::<(TableRow, u32)>::with_capacity(self.rows.len()), Vec::with_capacity(2 * self.rows.len()));
        let mut places = FxHashMap::with_capacity_and_hasher(self.rows.len(), Default::default());
        for (row, source) in self.rows.iter().zip(0..) {
            step.follow(row.half, row.far_ends.into(), |outcome| {
                let (half, is_shifted, relabelling) = match outcome {
                    Crossed::Skipped(half) => (half, shifts[0], None),
                    Crossed::Used(half, relabelling) => (half, shifts[1], relabelling),
                    Crossed::Finished => {
                        let entry = self
                            .columns
                            .find(0)
                            .and_then(|column| self.limbs[row.limbs.clone()].chunks(stride).nth(column));
                        return finished
                            .extend(entry.map(|entry| entry.chunks(shape.width).map(<[L]>::to_vec).collect()));
                    }
                };
                if !is_shifted || shape.terms > 1 || !L::GROWS {
                    let map = relabelling.map(|it| self.columns.map(row.group(), it, row.limbs.len() / stride) as u16);
                    let far_ends = row.far_ends + u8::from(relabelling.is_some_and(|(_, symbol)| symbol == END));
                    let place = *places.entry(u64::from(half) << 2 | u64::from(far_ends)).or_insert_with(|| {
                        sums.push((TableRow { half, far_ends, limbs: 0..0 }, NONE));
                        sums.len() as u32 - 1
                    });
                    let earlier = std::mem::replace(&mut sums[place as usize].1, flows.len() as u32);
                    flows.push(Inflow { source, is_shifted, map, earlier });
                }
            });
        }
        let mut length = 0;
        for (row, _) in &mut sums {
            row.limbs = length..length + self.columns.of(row.group()).len() * stride;
            length = row.limbs.end;
        }
        self.make_room(length, sums.len())?;
        let mut unwritten = &mut self.spare[..];
        let job = |(row, last): &(TableRow, u32)| Some((*last, unwritten.split_off_mut(..row.limbs.len())?));
        let mut jobs: Vec<(u32, &mut [L])> = sums.iter().filter_map(job).collect();
        let addend = |&Inflow { source, is_shifted, map, .. }: &Inflow| AddedRow {
            limbs: &self.limbs[self.rows[source as usize].limbs.clone()],
            is_shifted,
            columns: map.map(|map| &self.columns.maps[usize::from(map)][..]),
        };
        self.budget.share(&mut jobs, 2 * length * size_of::<L>() / BYTES_IN_A_STEP, |(last, sum)| {
            let flows = std::iter::successors(flows.get(*last as usize), |flow| flows.get(flow.earlier as usize));
            L::add_up(sum, flows.map(addend), shape);
        })?;
        self.rows.clear();
        for (row, _) in sums {
            self.rows.extend(step.twin(row.half).map(|half| TableRow { half, ..row.clone() }));
            self.rows.push(row);
        }
        std::mem::swap(&mut self.limbs, &mut self.spare);
        Ok(finished)
    }

    /// Turns to the other half. `split` parts a row's half into a new column's and a symbol, and `join` makes a new
    /// row's half of an old column's and that symbol. Until the next turn, an entry goes into at most `spread` others.
    pub fn transpose(
        &mut self,
        split: impl Fn(Half) -> (Half, Half),
        join: impl Fn(Half, Half) -> Half,
        spread: u128,
    ) -> Result<(), Stop> {
        self.budget.spend(STEPS_FOR_A_ROW * self.rows.len())?;
        let (width, stride, mut columns) = (self.shape.width, self.shape.stride(), Columns::new());
        // The rows that share their columns, their symbol and their new group are a block.
        let source = |row: &TableRow| {
            let (half, moved) = split(row.half);
            ((row.group(), moved, Group::of(half)), columns.number(half) as usize, row.limbs.clone())
        };
        let mut sources: Vec<_> = self.rows.iter().map(source).collect();
        sources.sort_unstable_by_key(|&(block, column, _)| (block, column));
        // A tile is some columns of a block, which become rows of one length.
        let mut tiles = Vec::new();
        for block in sources.chunk_by(|a, b| a.0 == b.0) {
            let used = block.iter().map(|(.., limbs)| limbs.len() / stride).max().unwrap_or(0);
            let length = (block[block.len() - 1].1 + 1) * stride;
            tiles.extend((0..used).step_by(TILE).map(|first| (block, first..used.min(first + TILE), length)));
        }
        let limbs: usize = tiles.iter().map(|(_, range, length)| range.len() * length).sum();
        self.make_room(limbs, tiles.iter().map(|(_, range, _)| range.len()).sum())?;
        let mut unwritten = &mut self.spare[..];
        let mut jobs: Vec<_> = tiles
            .iter()
            .filter_map(|tile| Some((tile, unwritten.split_off_mut(..tile.1.len() * tile.2)?, [None; TILE])))
            .collect();
        self.budget.share(
            &mut jobs,
            limbs * (16 + size_of::<L>()) / BYTES_IN_A_STEP,
            |((block, range, length), rows, tops)| {
                rows.fill(L::default());
                for (_, column, limbs) in block.iter() {
                    let entries = self.limbs[limbs.clone()].get(range.start * stride..).unwrap_or_default();
                    unrolled(
                        stride,
                        #[inline(always)]
                        |stride| {
                            for (nth, entry) in entries.chunks_exact(stride).take(range.len()).enumerate() {
                                rows[nth * length + column * stride..][..stride].copy_from_slice(entry);
                            }
                        },
                    );
                }
                // A row of zeros is dropped. Each other gets a bound on its sum, in units of the top limb.
                for (top, row) in tops
                    .iter_mut()
                    .zip(rows.chunks(*length))
                    .filter(|(_, row)| row.iter().any(|&limb| limb.into() != 0))
                {
                    unrolled(width, |width| {
                        let tops = row.chunks_exact(width).map(|number| u128::from(number[width - 1].into()));
                        *top = Some(if L::GROWS { tops.sum::<u128>() + row.len() as u128 } else { 0 });
                    });
                }
            },
        )?;
        let (mut start, mut sum_of_tops) = (0, 0u128);
        self.rows.clear();
        for ((block, range, length), _, tops) in jobs {
            let (group, moved, new_group) = block[0].0;
            for (&half, top) in self.columns.of(group)[range.clone()].iter().zip(tops) {
                let row =
                    TableRow { half: join(half, moved), far_ends: new_group.ends(), limbs: start..start + length };
                self.rows.extend(top.map(|_| row));
                (start, sum_of_tops) = (start + length, sum_of_tops + top.unwrap_or(0));
            }
        }
        self.columns = columns;
        std::mem::swap(&mut self.limbs, &mut self.spare);
        // However entries merge, none can pass the sum of the whole table.
        if sum_of_tops * spread > u128::from(u64::MAX) { self.widen(limbs) } else { Ok(()) }
    }

    /// Gives each number in the first so many limbs one more.
    fn widen(&mut self, limbs: usize) -> Result<(), Stop> {
        let width = self.shape.width;
        let widened = |limb: usize| limb / width * (width + 1);
        self.make_room(widened(limbs), 0)?;
        for (wide, number) in self.spare.chunks_mut(width + 1).zip(self.limbs[..limbs].chunks(width)) {
            self.budget.spend(width)?;
            wide[..width].copy_from_slice(number);
            wide[width] = L::default();
        }
        self.rows.iter_mut().for_each(|row| row.limbs = widened(row.limbs.start)..widened(row.limbs.end));
        self.shape.width += 1;
        std::mem::swap(&mut self.limbs, &mut self.spare);
        Ok(())
    }
}
