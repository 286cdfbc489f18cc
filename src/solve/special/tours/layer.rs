//! The frontiers after some vertices are swept, each with the number of ways that lead to it.

use super::frontier::Frontier;
use crate::budget::{Budget, Hold, Stop};
use crate::solve::count_table::CountTable;

/// A growing list leaves its old copy behind, until it is so large that the allocator moves its pages instead.
const LARGEST_COPIED: usize = 32 << 20;

pub struct FrontierLayer<'a> {
    pub frontiers: Vec<Frontier>,
    /// A row for each frontier.
    pub counts: CountTable,
    hold: Hold<'a>,
}

impl<'a> FrontierLayer<'a> {
    pub fn first(budget: &'a Budget) -> Result<Self, Stop> {
        Ok(Self { frontiers: vec![Frontier::default()], counts: CountTable::one(), hold: budget.hold(0)? })
    }
}

/// A frontier, and the row of the layer before that leads to it.
pub type Successor = (Frontier, usize);

/// A layer that is being filled, with a hash table of its rows that is probed linearly.
pub struct NextLayer<'a> {
    layer: FrontierLayer<'a>,
    /// Zero is empty. An entry has one more than a row in its low bits, and the rest of the row's hash above them.
    table: Vec<u32>,
    table_hold: Hold<'a>,
}

impl<'a> NextLayer<'a> {
    pub fn after(before: &FrontierLayer<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        let layer = FrontierLayer { frontiers: Vec::new(), counts: before.counts.successor(1), hold: budget.hold(0)? };
        let mut next = Self { layer, table: Vec::new(), table_hold: budget.hold(0)? };
        next.make_room(before.frontiers.len() * 3 / 2)?;
        Ok(next)
    }

    /// Keeps the table at most half full.
    fn make_room(&mut self, rows: usize) -> Result<(), Stop> {
        if 2 * rows < self.table.len() {
            return Ok(());
        }
        let size = (2 * rows + 2).next_power_of_two();
        u32::try_from(size).map_err(|_| Stop::Memory)?;
        self.table = Vec::new();
        self.table_hold.grow_to(size * size_of::<u32>())?;
        self.table = vec![0; size];
        for row in 0..self.layer.frontiers.len() {
            let (mut place, tag) = self.home(self.layer.frontiers[row]);
            while self.table[place] != 0 {
                place = (place + 1) & (size - 1);
            }
            self.table[place] = tag | (row as u32 + 1);
        }
        Ok(())
    }

    /// Where probing begins, and the high bits of the frontier's entry.
    #[inline(always)]
    fn home(&self, frontier: Frontier) -> (usize, u32) {
        let spread = u64::from(frontier.hash()) * self.table.len() as u64;
        ((spread >> 32) as usize, spread as u32)
    }

    pub fn add(&mut self, arrivals: &[Successor], before: &FrontierLayer<'_>) -> Result<(), Stop> {
        let most = self.layer.frontiers.len() + arrivals.len();
        self.make_room(most)?;
        let bytes = most * (size_of::<Frontier>() + self.layer.counts.row_bytes());
        self.layer.hold.grow_to(bytes + bytes.min(LARGEST_COPIED))?;
        self.layer.counts.grow_to(most);
        // Reading every entry first lets the cache misses overlap.
        std::hint::black_box(arrivals.iter().fold(0, |seen, &(it, _)| seen | self.table[self.home(it).0]));
        let mask = self.table.len() as u32 - 1;
        for &(frontier, source) in arrivals {
            let (mut place, tag) = self.home(frontier);
            let row = loop {
                let entry = self.table[place];
                if entry == 0 {
                    self.layer.frontiers.push(frontier);
                    self.table[place] = tag | self.layer.frontiers.len() as u32;
                    break self.layer.frontiers.len() - 1;
                } else if entry & !mask == tag && self.layer.frontiers[(entry & mask) as usize - 1] == frontier {
                    break (entry & mask) as usize - 1;
                }
                place = (place + 1) & mask as usize;
            };
            self.layer.counts.add(row, 0, &before.counts, source);
        }
        Ok(())
    }

    pub fn finish(self) -> FrontierLayer<'a> {
        self.layer
    }
}
