//! How the pieces of a route inside a cluster meet its legs, and what two such patterns make when joined.
//!
//! A leg is an edge that leaves the cluster. A pattern is the "mate" array of frontier-based search, packed in a word.

use crate::budget::{Budget, Stop};

/// Each leg has five bits, which say that it is unused, leads to the start or a door, or leads to a given leg.
/// The top two bits are flags.
pub type Pattern = u128;

/// A pattern has room for this many legs below its flags. A plan with a wider cluster is declined.
pub const MOST_LEGS: usize = 25;
const _: () = assert!(5 * MOST_LEGS <= HAS_DOOR.trailing_zeros() as usize && FIRST_LEG + MOST_LEGS as u8 <= SHARED);
/// The mate of a leg whose piece ends at the start or a door.
pub const END: u8 = 1;
const FIRST_LEG: u8 = 2;
/// A piece ends on a door.
pub const HAS_DOOR: Pattern = 1 << 126;
/// The whole route is inside the cluster.
pub const COMPLETE: Pattern = 1 << 127 | HAS_DOOR;

pub fn leg(place: usize) -> u8 {
    FIRST_LEG + place as u8
}

/// The pattern of one piece, each of whose ends is [`END`] or a [`leg`].
#[inline]
pub fn piece(a: u8, b: u8) -> Pattern {
    let half = |at: u8, to: u8| if at == END { 0 } else { Pattern::from(to) << (5 * (at - FIRST_LEG)) };
    if a == END && b == END { COMPLETE } else { half(a, b) | half(b, a) }
}

fn mate(pattern: Pattern, place: usize) -> u8 {
    (pattern >> (5 * place)) as u8 & 31
}

/// Marks a leg that both clusters have, numbered among those.
const SHARED: u8 = 32;

/// A pattern of one part, in the terms of the join.
struct Operand {
    number: u32,
    /// The shared legs that it uses.
    used: u32,
    /// Its flags, and the pieces that touch no shared leg.
    settled: Pattern,
    /// Where each shared leg leads.
    leads: [u8; MOST_LEGS],
}

/// Two clusters about to become one.
pub struct Join {
    /// For each part, what each mate is called in the join.
    names: [Vec<u8>; 2],
}

impl Join {
    pub fn new(parts: [&[usize]; 2], joined: &[usize]) -> Self {
        let names = parts.map(|legs| {
            let mut shared = SHARED..;
            let name = |edge| joined.binary_search(edge).map_or_else(|_| shared.next().unwrap_or(0), leg);
            [0, END].into_iter().chain(legs.iter().map(name)).collect()
        });
        Self { names }
    }

    /// With a `target`, leaves out patterns that cannot be part of it.
    fn operands(&self, side: usize, patterns: &[Pattern], target: Option<Pattern>) -> Vec<Operand> {
        let names = &self.names[side];
        let half = |(number, &pattern): (usize, &Pattern)| {
            let mut half =
                Operand { number: number as u32, used: 0, settled: pattern & COMPLETE, leads: [0; MOST_LEGS] };
            for (place, &name) in names[usize::from(FIRST_LEG)..].iter().enumerate() {
                let to = names[usize::from(mate(pattern, place))];
                if name >= SHARED {
                    half.used |= u32::from(to != 0) << (name - SHARED);
                    half.leads[usize::from(name - SHARED)] = to;
                } else if target
                    .map(|target| mate(target, usize::from(name - FIRST_LEG)))
                    .is_some_and(|wanted| if to < SHARED { wanted != to } else { wanted == 0 })
                {
                    return None;
                } else if to < SHARED {
                    half.settled |= Pattern::from(to) << (5 * (name - FIRST_LEG));
                }
            }
            Some(half)
        };
        let mut operands: Vec<Operand> = patterns.iter().enumerate().filter_map(half).collect();
        operands.sort_unstable_by_key(|half| (half.used, half.number));
        operands
    }

    /// The bytes that [`Self::each_pair`] takes for each pattern of the two parts.
    pub const BYTES_PER_PATTERN: usize = size_of::<Operand>();

    /// Shows `visit` the numbers of each two patterns that fit together, and the pattern that they make.
    pub fn each_pair(
        &self,
        patterns: [&[Pattern]; 2],
        target: Option<Pattern>,
        budget: &Budget,
        mut visit: impl FnMut(usize, usize, Pattern) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        budget.spend(60 + 12 * (patterns[0].len() + patterns[1].len()))?;
        let [firsts, seconds] = [0, 1].map(|side| self.operands(side, patterns[side], target));
        let mut groups = seconds.chunk_by(|a, b| a.used == b.used).peekable();
        for group in firsts.chunk_by(|a, b| a.used == b.used) {
            while groups.next_if(|other| other[0].used < group[0].used).is_some() {}
            let Some(others) = groups.next_if(|other| other[0].used == group[0].used) else { continue };
            for first in group {
                budget.spend(7 * others.len())?;
                for second in others {
                    if let Some(pattern) =
                        fit(first, second).filter(|&pattern| target.is_none_or(|target| target == pattern))
                    {
                        visit(first.number as usize, second.number as usize, pattern)?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// Joins two patterns. Returns `None` if the pieces close a loop, end on two doors, or leave something over beside
/// a whole route.
#[inline]
fn fit(first: &Operand, second: &Operand) -> Option<Pattern> {
    if first.settled & second.settled & HAS_DOOR != 0 {
        return None;
    }
    let (mut pattern, mut left) = (first.settled | second.settled, first.used);
    while left != 0 {
        let from = left.trailing_zeros() as usize;
        left &= left - 1;
        let mut ends = [0; 2];
        for (end, mut sides) in ends.iter_mut().zip([(first, second), (second, first)]) {
            *end = sides.0.leads[from];
            while *end >= SHARED {
                let through = usize::from(*end - SHARED);
                if through == from {
                    return None;
                }
                left &= !(1 << through);
                sides = (sides.1, sides.0);
                *end = sides.0.leads[through];
            }
        }
        pattern |= piece(ends[0], ends[1]);
    }
    (pattern & COMPLETE != COMPLETE || pattern == COMPLETE).then_some(pattern)
}
