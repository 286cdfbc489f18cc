//! The states that a search has reached. Each is a label at a slot, which is a footing and a key.
//!
//! The key is all the kept values but the resources. A label is left out if another at its slot is no later and has no
//! worse resources.

use rustc_hash::FxHashMap;

use crate::graph::NEVER;

pub const NONE: u32 = u32::MAX;
/// Rows of slots are dense while they have at most so many slots for each label.
const SLOTS_FOR_A_LABEL: usize = 16;

/// The last move of a way to a label: where it came from, and whether it was a wait.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LastMove(u32);

impl LastMove {
    pub const START: Self = Self(NONE);
    pub const MOST_LABELS: usize = (NONE / 4) as usize;

    pub fn new(from: u32, is_wait: bool) -> Self {
        Self(from << 1 | u32::from(is_wait))
    }

    pub fn from(self) -> Option<u32> {
        (self != Self::START).then_some(self.0 >> 1)
    }

    pub fn is_wait(self) -> bool {
        self.0 & 1 == 1
    }
}

#[derive(Clone, Copy)]
pub struct Label {
    /// `NEVER` once a better label has come.
    pub time: u64,
    pub footing: u32,
    pub key: u32,
    pub last_move: LastMove,
    /// The next older label at its slot.
    pub older: u32,
}

pub struct Labels {
    pub all: Vec<Label>,
    /// So many for each label, with less as the better.
    resources: Vec<i64>,
    width: usize,
    /// Every way to a label that is as quick as the first is kept, and only a quicker label puts out another.
    keeps_ties: bool,
    /// Those further ways.
    pub joins: Vec<(u32, LastMove)>,
    /// For each key, where its slots begin in `dense`, or `NONE`. A slot holds its newest label.
    rows: Vec<u32>,
    row_length: u32,
    dense: Vec<u32>,
    sparse: FxHashMap<(u32, u32), u32>,
}

impl Labels {
    pub fn new(footings: usize, resources: usize, keeps_ties: bool) -> Self {
        let (all, joins, rows, dense, sparse) = Default::default();
        Self {
            all,
            resources: Vec::new(),
            width: resources,
            keeps_ties,
            joins,
            rows,
            row_length: footings as u32,
            dense,
            sparse,
        }
    }

    /// Keys are added in the order of their numbers. Gives how many slots that made.
    pub fn add_key(&mut self) -> usize {
        let (first, length) = (self.dense.len(), self.row_length as usize);
        let is_dense = first <= SLOTS_FOR_A_LABEL * (self.all.len() + length) && first + length < NONE as usize;
        self.rows.push(if is_dense { first as u32 } else { NONE });
        self.dense.resize(if is_dense { first + length } else { first }, NONE);
        self.dense.len() - first
    }

    #[inline(always)]
    pub fn resources(&self, label: u32) -> &[i64] {
        &self.resources[label as usize * self.width..][..self.width]
    }

    #[inline(always)]
    fn slot(&mut self, key: u32, footing: u32) -> &mut u32 {
        match self.rows[key as usize] {
            row if row != NONE && footing < self.row_length => &mut self.dense[(row + footing) as usize],
            _ => self.sparse.entry((key, footing)).or_insert(NONE),
        }
    }

    /// Gives the label's number, unless it is of no use.
    #[inline(always)]
    pub fn offer(&mut self, mut label: Label, resources: &[i64]) -> Option<u32> {
        label.older = *self.slot(label.key, label.footing);
        let (mut newer, mut next) = (NONE, label.older);
        while next != NONE {
            let Label { time, older, .. } = self.all[next as usize];
            let (is_no_better, is_no_worse) =
                (is_within(self.resources(next), resources), is_within(resources, self.resources(next)));
            if is_no_better && time < label.time + u64::from(!self.keeps_ties) {
                return None;
            } else if is_no_better && is_no_worse && time == label.time {
                self.joins.push((next, label.last_move));
                return None;
            } else if is_no_worse && label.time < time.saturating_add(u64::from(!self.keeps_ties)) {
                self.all[next as usize].time = NEVER;
                *if newer == NONE { &mut label.older } else { &mut self.all[newer as usize].older } = older;
            } else {
                newer = next;
            }
            next = older;
        }
        let number = self.all.len() as u32;
        *self.slot(label.key, label.footing) = number;
        self.all.push(label);
        resources.iter().for_each(|&value| self.resources.push(value));
        Some(number)
    }

    /// Whether the newest label at a footing would put out this one, if it came there so much later as it is.
    #[inline(always)]
    pub fn outdoes(&mut self, label: u32, footing: u32, seconds: u64) -> bool {
        let Label { time, key, .. } = self.all[label as usize];
        let newest = *self.slot(key, footing);
        newest != NONE
            && self.all[newest as usize].time < time.saturating_add(seconds + u64::from(!self.keeps_ties))
            && is_within(self.resources(newest), self.resources(label))
    }

    /// Once a label's turn has come, all that arrive at its slot are later. So earlier labels with worse resources can
    /// put out nothing that it does not, and need not be looked at again.
    #[inline(always)]
    pub fn settle(&mut self, label: u32) {
        let (Label { time, older: mut next, .. }, mut newer) = (self.all[label as usize], label);
        while next != NONE {
            let older = self.all[next as usize].older;
            if self.all[next as usize].time < time && is_within(self.resources(label), self.resources(next)) {
                self.all[newer as usize].older = older;
            } else {
                newer = next;
            }
            next = older;
        }
    }

    pub fn bytes(&self) -> usize {
        let lists = size_of_val(&self.all[..]) + size_of_val(&self.resources[..]) + size_of_val(&self.joins[..]);
        // A table that grows is held twice for a moment.
        lists
            + size_of_val(&self.rows[..])
            + size_of_val(&self.dense[..])
            + 3 * self.sparse.capacity() * size_of::<[u32; 4]>()
    }
}

#[inline(always)]
fn is_within(one: &[i64], other: &[i64]) -> bool {
    match (one, other) {
        ([], _) => true,
        ([one], [other]) => one <= other,
        _ => one.iter().zip(other).all(|(one, other)| one <= other),
    }
}
