//! Pawn boards for CodeVS 1010, and the mistakes that they are chosen to show.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::case::{Aim, Case, Scope};
use crate::interchange::judges::JudgeFormat;
use crate::words;

/// A row and a column.
type Cell = (i32, i32);

/// From the knight to each cell that it bars.
const REACH: [Cell; 9] = [(0, 0), (-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    goal: Cell,
    knight: Cell,
}

impl Board {
    fn bars(self, (row, column): Cell) -> bool {
        REACH.contains(&(row - self.knight.0, column - self.knight.1))
    }

    fn holds_knight(self) -> bool {
        self.knight.0 <= self.goal.0 && self.knight.1 <= self.goal.1
    }

    /// The count of a program that bars these cells, and gives one route to any other for which `is_source` holds.
    fn count_with(self, is_barred: impl Fn(Cell) -> bool, is_source: impl Fn(Cell) -> bool) -> u64 {
        let mut above = vec![0; self.goal.1 as usize + 1];
        let mut count = 0;
        for row in 0..=self.goal.0 {
            count = 0;
            for (cell, above) in (0..).map(|column| (row, column)).zip(&mut above) {
                count = if is_barred(cell) {
                    0
                } else if is_source(cell) {
                    1
                } else {
                    count + *above
                };
                *above = count;
            }
        }
        count
    }

    fn count_barring(self, is_barred: impl Fn(Cell) -> bool) -> u64 {
        self.count_with(is_barred, |cell| cell == (0, 0))
    }

    fn count(self) -> u64 {
        self.count_barring(|cell| self.bars(cell))
    }

    fn count_sparing(self, is_spared: impl Fn(Cell) -> bool) -> u64 {
        self.count_barring(|cell| self.bars(cell) && !is_spared(cell))
    }

    /// What lies off the board comes back this far away, as a negative index does in Python or in a flat array.
    fn count_wrapping(self, (down, right): Cell) -> u64 {
        self.count_barring(|(row, column)| self.bars((row, column)) || self.bars((row - down, column - right)))
    }
}

/// Each mistake, with the count that it gives.
type Mistake = (&'static str, fn(Board) -> u64);

const MISTAKES: [Mistake; 13] = [
    ("the knight's own cell left open", |it| it.count_sparing(|cell| cell == it.knight)),
    ("an attacked start", |it| it.count_sparing(|cell| cell == (0, 0))),
    ("an attacked goal", |it| it.count_sparing(|cell| cell == it.goal)),
    ("ones all along the first row", |it| it.count_with(|cell| it.bars(cell), |cell| cell.0 == 0)),
    ("ones all down the first column", |it| it.count_with(|cell| it.bars(cell), |cell| cell.1 == 0)),
    ("no attacks on the first row", |it| it.count_sparing(|cell| cell.0 == 0 && cell.1 > 0)),
    ("no attacks on the first column", |it| it.count_sparing(|cell| cell.1 == 0 && cell.0 > 0)),
    ("no attacks on the last row", |it| it.count_sparing(|cell| cell.0 == it.goal.0 && cell != it.goal)),
    ("no attacks on the last column", |it| it.count_sparing(|cell| cell.1 == it.goal.1 && cell != it.goal)),
    ("rows and columns exchanged", |it| it.count_barring(|(row, column)| it.bars((column, row)))),
    ("a negative row that wraps round", |it| it.count_wrapping((it.goal.0 + 1, 0))),
    ("a negative column that wraps round", |it| it.count_wrapping((0, it.goal.1 + 1))),
    ("an attack that spills into the next row", |it| it.count_wrapping((1, -it.goal.1 - 1))),
];

impl Case for Board {
    const FORMAT: JudgeFormat = JudgeFormat::Codevs1010;
    const SIZES: RangeInclusive<usize> = 2..=21;

    fn random(size: usize, random: &mut Rng) -> Self {
        let last = size as i32 - 1;
        let other = random.i32(1..=last).max(random.i32(1..=last));
        let goal = if random.bool() { (last, other) } else { (other, last) };
        let margin = if random.u8(..8) == 0 { 3 } else { 0 };
        // Most mistakes show only near an edge.
        let mut coordinate = |most: i32| match random.u8(..4) {
            0 => random.i32(0..=most.min(2)),
            1 => most - random.i32(0..=most.min(2)),
            _ => random.i32(0..=most),
        };
        Self { goal, knight: (coordinate(last.min(goal.0 + margin)), coordinate(last.min(goal.1 + margin))) }
    }

    fn aims(scope: Scope) -> Vec<Aim<Self>> {
        let fixed = |name, goal, knight| Aim::new(name, move |_| vec![Board { goal, knight }]);
        let mut aims = vec![fixed("the smallest board", (1, 1), (0, 1))];
        aims.extend(MISTAKES.map(|(name, count)| {
            Aim::at(name, scope, 4..=8, move |&it: &Board| it.holds_knight() && count(it) != it.count())
        }));
        let needs_every_attack = |&it: &Board| {
            let matters = |leap: &Cell| it.count_sparing(|cell| cell == (it.knight.0 + leap.0, it.knight.1 + leap.1));
            REACH[1..].iter().map(matters).all(|count| count != it.count())
        };
        let is_attacked_from_outside = |&it: &Board| !it.holds_knight() && it.count() != it.count_barring(|_| false);
        let is_shut = |&it: &Board| it.holds_knight() && it.count() == 0 && !it.bars((0, 0)) && !it.bars(it.goal);
        let last = scope.size as i32 - 1;
        aims.extend([
            Aim::at("a knight that bars too little", scope, 7..=9, needs_every_attack),
            Aim::at("a knight that bars too little", scope, 12..=16, needs_every_attack),
            Aim::at("a board that the knight shuts", scope, 3..=8, is_shut),
            Aim::at("an attack from off the board", scope, 4..=8, is_attacked_from_outside),
            fixed("a knight far off the board", (1, 2), (last, last)),
            fixed("the flattest board", (1, last), (0, last)),
            fixed("the narrowest board", (last, 1), (last, 0)),
            Aim::at("a count printed as a float", scope, 14..=16, |it: &Board| {
                it.count() > 1 << 24 && it.count() % 2 == 1
            }),
            Aim::at("a count past 31 bits", scope, 18..=21, |it: &Board| it.count() >> 31 == 1),
            Aim::at("a count past 32 bits", scope, 20..=21, |it: &Board| it.count() >> 32 > 0),
        ]);
        // A search that walks every route does as much work as the count, which is greatest with these knights.
        aims.extend([(0, last), (last, 0)].map(|it| fixed("a search that walks every route", (last, last), it)));
        let by_an_end = [(0, 1), (1, 0), (1, 1), (last, last - 1), (last - 1, last), (last - 1, last - 1)];
        aims.extend(by_an_end.map(|knight| fixed("attacks outside the largest board", (last, last), knight)));
        aims
    }

    fn text(&self) -> String {
        format!("{} {} {} {}\n", self.goal.0, self.goal.1, self.knight.0, self.knight.1)
    }

    fn size(&self) -> usize {
        self.goal.0.max(self.goal.1).max(self.knight.0).max(self.knight.1) as usize + 1
    }

    fn is_allowed(&self, _: Scope) -> bool {
        let Self { goal, knight } = *self;
        goal.0.min(goal.1) >= 1 && knight.0.min(knight.1) >= 0 && knight != (0, 0) && knight != goal
    }

    fn weight(&self) -> [usize; 3] {
        // A knight on the board is the better example, since every copy of the problem allows it.
        let sum = |(row, column): Cell| (row + column) as usize;
        [usize::from(!self.holds_knight()), sum(self.goal), sum(self.knight)]
    }

    fn simpler(&self) -> Vec<Self> {
        let Self { goal, knight } = *self;
        let lessened = |by: i32, which: i32| {
            let less = |place: i32| by * (which >> place & 1);
            Self { goal: (goal.0 - less(3), goal.1 - less(2)), knight: (knight.0 - less(1), knight.1 - less(0)) }
        };
        [4, 2, 1].into_iter().flat_map(|by| (1..16).rev().map(move |which| lessened(by, which))).collect()
    }

    fn caveats(&self) -> Vec<&'static str> {
        let past_15 = "NOIP 2002 allows a goal up to (20, 20); for CodeVS's own limit of 15, pass `--size 16`";
        let off_board = "the statement's limits allow a knight that is off the board";
        let caveats = [(self.goal.0.max(self.goal.1) > 15, past_15), (!self.holds_knight(), off_board)];
        words::those(caveats)
    }
}
