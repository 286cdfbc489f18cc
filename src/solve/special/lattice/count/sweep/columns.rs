//! Numbers the halves that a table is not working on. Those that fit the same rows are a group.

use rustc_hash::FxHashMap;

use super::half::{self, Half, POSITIONS};
use super::step::Relabelling;

/// How many pieces cross the middle, and how many `END`s the half has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Group(u8);

impl Group {
    pub fn new(depth: usize, ends: usize) -> Self {
        Self((3 * depth + ends) as u8)
    }

    pub fn ends(self) -> u8 {
        self.0 % 3
    }

    pub fn of(half: Half) -> Self {
        Self::new(half::depth(half), half::ends(half))
    }
}

/// A number never changes, so a row that is shorter than its group ends in zeros.
pub struct Columns {
    groups: Vec<Vec<Half>>,
    numbers: FxHashMap<Half, u32>,
    /// For each relabelling that has been asked for, where it takes each column of its group.
    pub maps: Vec<Vec<u32>>,
    map_numbers: FxHashMap<(Group, Relabelling), usize>,
}

impl Columns {
    pub fn new() -> Self {
        let (numbers, maps, map_numbers) = Default::default();
        Self { groups: vec![Vec::new(); 3 * (POSITIONS + 1)], numbers, maps, map_numbers }
    }

    pub fn of(&self, group: Group) -> &[Half] {
        &self.groups[usize::from(group.0)]
    }

    pub fn find(&self, half: Half) -> Option<usize> {
        self.numbers.get(&half).map(|&number| number as usize)
    }

    pub fn number(&mut self, half: Half) -> u32 {
        *self.numbers.entry(half).or_insert_with(|| {
            let group = &mut self.groups[usize::from(Group::of(half).0)];
            group.push(half);
            group.len() as u32 - 1
        })
    }

    /// The place in `maps` of a relabelling, which reaches at least the first `length` columns.
    pub fn map(&mut self, group: Group, relabelling @ (nth, symbol): Relabelling, length: usize) -> usize {
        let map = *self.map_numbers.entry((group, relabelling)).or_insert_with(|| {
            self.maps.push(Vec::new());
            self.maps.len() - 1
        });
        for column in self.maps[map].len()..length {
            let half = self.of(group)[column];
            let image = self.number(half::with(half, half::crossing(half, nth), symbol));
            self.maps[map].push(image);
        }
        map
    }
}
