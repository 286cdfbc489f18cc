//! With `numbers steps`, the numbers that could fall on each vertex: a person's pencil marks.

use super::map::Map;
use crate::graph::ones_of_words;
use crate::model::Place;

#[derive(Clone, Default)]
pub struct PencilMarks {
    /// The greatest number. The outside has 0 and the one after this.
    pub last: usize,
    words: usize,
    /// A row of words for each vertex. Deductions shift whole rows by one number, which a `FixedBitSet` cannot do.
    bits: Vec<u64>,
    /// The number that is written in each place, and the place of each number that is written.
    pub written: Vec<Option<usize>>,
    pub place_of: Vec<Option<Place>>,
}

impl PencilMarks {
    pub fn new(map: &Map<'_>) -> Self {
        let last = map.vertices.len() - 1;
        let words = (last + 2).div_ceil(64);
        let mut any = vec![0; words];
        (1..=last).for_each(|number| any[number / 64] |= 1 << (number % 64));
        let mut bits = vec![0; words * (map.outside + 1)];
        map.places().for_each(|place| bits[place * words..][..words].copy_from_slice(&any));
        for number in [0, last + 1] {
            bits[map.outside * words + number / 64] |= 1 << (number % 64);
        }
        Self { last, words, bits, written: vec![None; map.outside + 1], place_of: vec![None; last + 2] }
    }

    fn row(&self, vertex: usize) -> &[u64] {
        &self.bits[vertex * self.words..][..self.words]
    }

    pub fn of(&self, vertex: usize) -> impl Iterator<Item = usize> {
        ones_of_words(self.row(vertex))
    }

    pub fn has(&self, vertex: usize, number: usize) -> bool {
        self.row(vertex).get(number / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    /// Returns whether it was there.
    pub fn remove(&mut self, vertex: usize, number: usize) -> bool {
        let was_there = self.has(vertex, number);
        self.bits[vertex * self.words + number / 64] &= !(1 << (number % 64));
        was_there
    }

    pub fn write(&mut self, place: Place, number: usize) {
        self.bits[place * self.words..][..self.words].fill(0);
        self.bits[place * self.words + number / 64] = 1 << (number % 64);
        (self.written[place], self.place_of[number]) = (Some(number), Some(place));
    }

    /// One word of the numbers that come just after a vertex's, and of those just before.
    #[inline]
    fn beside(&self, vertex: usize, word: usize) -> [u64; 2] {
        let row = self.row(vertex);
        let (lower, higher) = (word.checked_sub(1).map_or(0, |it| row[it]), row.get(word + 1).copied().unwrap_or(0));
        [row[word] << 1 | lower >> 63, row[word] >> 1 | higher << 63]
    }

    pub fn can_follow(&self, one: usize, other: usize) -> bool {
        (0..self.words).any(|word| self.beside(other, word).iter().any(|beside| beside & self.row(one)[word] != 0))
    }

    /// Keeps the numbers that have the one before and the one after among these neighbours, and that suit each
    /// neighbour which is known to be joined. Returns whether any went.
    pub fn narrow(&mut self, place: Place, neighbours: impl Iterator<Item = (usize, bool)> + Clone) -> bool {
        let mut has_changed = false;
        for word in 0..self.words {
            let old = self.row(place)[word];
            if old == 0 {
                continue;
            }
            let (mut kept, mut any_after, mut any_before) = (old, 0, 0);
            for (neighbour, is_joined) in neighbours.clone() {
                let [after, before] = self.beside(neighbour, word);
                (any_after, any_before) = (any_after | after, any_before | before);
                kept &= if is_joined { after | before } else { u64::MAX };
            }
            self.bits[place * self.words + word] = kept & any_after & any_before;
            has_changed |= old != kept & any_after & any_before;
        }
        has_changed
    }

    /// The numbers that are not written, and can fall on one place only.
    pub fn with_one_place(&self) -> Vec<usize> {
        let (mut once, mut twice) = (vec![0; self.words], vec![0; self.words]);
        for row in self.bits.chunks_exact(self.words) {
            for (word, &bits) in row.iter().enumerate() {
                twice[word] |= once[word] & bits;
                once[word] |= bits;
            }
        }
        once.iter_mut().zip(twice).for_each(|(once, twice)| *once &= !twice);
        ones_of_words(&once)
            .filter(|&number| (1..=self.last).contains(&number) && self.place_of[number].is_none())
            .collect()
    }

    /// A written number that this one must touch.
    pub fn written_beside(&self, number: usize) -> Option<usize> {
        [number - 1, number + 1].into_iter().find(|&other| self.place_of[other].is_some())
    }
}
