//! Pattern databases for the members of a kept set: the least time in which a few of them, alone, can be brought to rest.
//!
//! Any other member may be wherever a move wants one, and is in nobody's way. So what a few cannot do alone, they cannot
//! do among the rest: that finds dead cells and dead groups, and bounds the time, whatever the members stand for.

use std::collections::BTreeSet;

use super::ground::GroundMoves;
use crate::budget::{Budget, Hold, Stop};
use crate::graph::{Adjacency, Buckets, NEVER};
use crate::rules::{Machine, Members, MoveCase};

/// A member's cell is known by its number among those from which one can come to rest, from 1.
type Seat = u16;
/// Stands for a member that has been taken up for good.
const GONE: Seat = 0;
const DEAD: u16 = u16::MAX;
const MOST_FOLLOWED: usize = 6;
const MOST_ENTRIES: usize = 1 << 25;
/// For one move, no more groups than this are looked up.
const MOST_GROUPS: usize = 60;

/// A way in which a move into some footing can have gone.
struct CellChange {
    from: u32,
    seconds: u64,
    vacant: Vec<i64>,
    /// Each member that it moves: from where, and to where, if anywhere.
    moved: Vec<(i64, Option<i64>)>,
    /// The cells that it gives a new member.
    filled: Vec<i64>,
}

#[derive(Clone, Copy)]
pub struct PatternBounds {
    /// Wherever the walker stands.
    pub anywhere: u64,
    pub here: u64,
}

pub struct Patterns<'a> {
    pub kept: usize,
    budget: &'a Budget,
    changes: Vec<CellChange>,
    /// For each footing, the changes that lead to it.
    arriving: Adjacency<u32>,
    ends: Vec<u32>,
    resting: Vec<i64>,
    /// The cells from which a member can come to rest, and for each cell, with `nowhere` first, its seat or `DEAD`.
    live: Vec<i64>,
    seats: Vec<Seat>,
    /// For each seat, the least seconds of the moves that bring its member to rest. No move is counted for two.
    shares: Vec<u16>,
    /// How many members there are at the start.
    count: usize,
    table: GroupTable,
    memory: Hold<'a>,
}

/// For each group of so many seats, the seconds that it needs from each footing.
#[derive(Default)]
struct GroupTable {
    size: usize,
    /// For each place in a group, and each seat there, what that adds to the group's number.
    ranks: Vec<Vec<u32>>,
    seconds: Vec<u16>,
}

impl<'a> Patterns<'a> {
    /// `first` is the set at the start. `None` if its members may end anywhere, or a move can go too many ways.
    pub fn new(
        members: &Members,
        first: i64,
        machine: &mut Machine<'_>,
        ground: &mut GroundMoves<'_>,
        budget: &'a Budget,
    ) -> Result<Option<Self>, Stop> {
        let (mut changes, mut heads, mut edges) = (Vec::new(), Vec::new(), Vec::new());
        let (count, mut cells) =
            (machine.members(first).len(), BTreeSet::from_iter(machine.members(first).iter().copied()));
        let mut never_grows = true;
        for from in 0..ground.footings() as u32 {
            ground.edges(from, &mut edges)?;
            for edge in &edges {
                let Some(cases) = machine.cases(members, edge.motion)? else { return Ok(None) };
                for MoveCase { vacant, emptied, filled, seconds } in cases {
                    if emptied.len() > MOST_FOLLOWED {
                        return Ok(None);
                    }
                    never_grows &= filled.len() <= emptied.len();
                    cells.extend(&filled);
                    let moved =
                        emptied.iter().enumerate().map(|(nth, &cell)| (cell, filled.get(nth).copied())).collect();
                    heads.push(edge.to as usize);
                    changes.push(CellChange { from, seconds, vacant, moved, filled });
                }
            }
        }
        let live = Vec::from_iter(cells);
        let resting = machine.resting_cells(members, &live, never_grows.then_some(count))?;
        if resting.len() == live.len() || live.len() >= DEAD.into() {
            return Ok(None);
        }
        let arriving = Adjacency::from_pairs(ground.footings(), heads.iter().copied().zip(0..));
        let ends = (0..ground.footings() as u32).filter(|&footing| ground.is_end(footing)).collect();
        let (seats, shares, table, memory) = (Vec::new(), Vec::new(), GroupTable::default(), budget.hold(0)?);
        let mut patterns = Self {
            kept: members.kept,
            budget,
            changes,
            arriving,
            ends,
            resting,
            live,
            seats,
            shares,
            count,
            table,
            memory,
        };
        patterns.number_seats();
        if patterns.entries(1) > MOST_ENTRIES {
            return Ok(None);
        }
        let (footings, alone) = (ground.footings(), patterns.fill(1, true)?);
        patterns.shares = alone.seconds.chunks(footings).map(|row| row.iter().copied().min().unwrap_or(DEAD)).collect();
        let mut shares = patterns.shares[1..].iter();
        patterns.live.retain(|_| shares.next() != Some(&DEAD));
        patterns.shares =
            [0].into_iter().chain(patterns.shares[1..].iter().copied().filter(|&it| it != DEAD)).collect();
        patterns.number_seats();
        patterns.table = patterns.fill(1, false)?;
        Ok(Some(patterns))
    }

    fn number_seats(&mut self) {
        self.seats = vec![DEAD; self.live.last().map_or(0, |&last| last + 2) as usize];
        self.live.iter().zip(1..).for_each(|(&cell, seat)| self.seats[(cell + 1) as usize] = seat);
    }

    #[inline]
    fn seat(&self, cell: i64) -> Seat {
        self.seats.get((cell + 1) as usize).copied().unwrap_or(DEAD)
    }

    fn entries(&self, size: usize) -> usize {
        choose(self.live.len() + size, size).saturating_mul(self.arriving.nodes())
    }

    /// Follows one more member at a time, if that takes no more than so many entries.
    pub fn sharpen(&mut self, entries: usize) -> Result<(), Stop> {
        let size = self.table.size + 1;
        let is_worth = size <= self.count.min(MOST_FOLLOWED)
            && choose(self.count - 1, size - 1) <= MOST_GROUPS
            && self.entries(size) <= MOST_ENTRIES.min(entries);
        if is_worth {
            self.table = self.fill(size, false)?;
        }
        Ok(())
    }

    /// Dijkstra's method, backwards from every group that is at rest. With `counts_shares`, only a move of the first
    /// member takes any time.
    fn fill(&mut self, size: usize, counts_shares: bool) -> Result<GroupTable, Stop> {
        let (footings, entries) = (self.arriving.nodes(), self.entries(size));
        self.memory.grow_to(3 * entries * size_of::<u16>())?;
        self.budget.spend(entries / 4)?;
        let ranks = (0..size)
            .map(|place| (0..=self.live.len()).map(|seat| choose(seat + place, place + 1) as u32).collect())
            .collect();
        let (mut table, mut queue) = (GroupTable { size, ranks, seconds: vec![DEAD; entries] }, Buckets::default());
        let groups = groups(self.live.len() as Seat, size);
        let mut is_resting = vec![false; self.live.len() + 1];
        for seat in self.resting.iter().map(|&cell| self.seat(cell)).chain([GONE]).filter(|&it| it != DEAD) {
            is_resting[seat as usize] = true;
        }
        let is_at_rest = |group: &[Seat]| {
            group.iter().all(|&seat| is_resting[seat as usize])
                && group.is_sorted_by(|&one, &next| one < next || one == GONE)
        };
        for (rank, _) in groups.chunks(size).enumerate().filter(|it| is_at_rest(it.1)) {
            for entry in self.ends.iter().map(|&end| rank * footings + end as usize) {
                table.seconds[entry] = 0;
                queue.push(0, entry as u32);
            }
        }
        let changes = Vec::from_iter(self.changes.iter().map(|change| self.in_seats(change)));
        while let Some((time, entry)) = queue.pop_within(NEVER) {
            if u64::from(table.seconds[entry as usize]) < time {
                continue;
            }
            let (rank, footing) = ((entry / footings as u32) as usize, (entry % footings as u32) as usize);
            let group = &groups[rank * size..][..size];
            self.budget.spend(4 + 2 * self.arriving.of(footing).len())?;
            for change in self.arriving.of(footing).iter().map(|&it| &changes[it as usize]) {
                change.undo(group, |before, is_first_moved| {
                    let seconds = if counts_shares && !is_first_moved { 0 } else { change.seconds };
                    let time = (time + seconds).min(u64::from(DEAD) - 1);
                    let entry = before.map_or(rank, |group| table.rank(group)) * footings + change.from as usize;
                    if time < table.seconds[entry].into() {
                        table.seconds[entry] = time as u16;
                        queue.push(time, entry as u32);
                    }
                });
            }
        }
        Ok(table)
    }

    fn in_seats(&self, change: &CellChange) -> SeatChange {
        let emptied = change.moved.iter().map(|it| it.0);
        let vacant_after = change
            .vacant
            .iter()
            .copied()
            .chain(emptied)
            .filter(|cell| !change.filled[..change.moved.len().min(change.filled.len())].contains(cell));
        let moved = change.moved.iter().map(|&(from, to)| (self.seat(from), to.map_or(GONE, |to| self.seat(to))));
        SeatChange {
            from: change.from,
            seconds: change.seconds,
            vacant_after: vacant_after.map(|cell| self.seat(cell)).filter(|&it| it != DEAD).collect(),
            moved: moved.collect(),
        }
    }

    /// For a walker with these members. Only the groups with one that was not there `before` are looked up.
    #[inline]
    pub fn bounds(&self, members: &[i64], before: Option<&[i64]>, footing: u32) -> Result<PatternBounds, Stop> {
        const MOST_MEMBERS: usize = 64;
        let (mut seats, mut anywhere, mut newest) = ([GONE; MOST_MEMBERS], 0, None);
        for (nth, cell) in members.iter().enumerate() {
            let seat = self.seat(*cell);
            if seat == DEAD {
                return Ok(PatternBounds { anywhere: NEVER, here: NEVER });
            }
            anywhere += u64::from(self.shares[seat as usize]);
            seats[nth.min(MOST_MEMBERS - 1)] = seat;
            if newest.is_none() && before.is_some_and(|before| before.binary_search(cell).is_err()) {
                newest = Some(nth.min(MOST_MEMBERS - 1));
            }
        }
        let (size, seats) = (self.table.size, &seats[..members.len().min(MOST_MEMBERS)]);
        let (footings, mut most, mut lookups) = (self.arriving.nodes(), 0, 0);
        // A group that is too small is made up with members that are gone, which come first and add nothing.
        self.table.each_group(seats, size.saturating_sub(seats.len()), 0, newest, &mut |rank| {
            most = most.max(self.table.seconds[rank * footings + footing as usize]);
            lookups += 1;
            most != DEAD && lookups <= 2 * MOST_GROUPS
        });
        self.budget.spend(members.len() + 4 * lookups)?;
        Ok(PatternBounds { anywhere, here: if most == DEAD { NEVER } else { anywhere.max(most.into()) } })
    }

    /// The first of these members that could never come to rest.
    pub fn stuck(&self, members: &[i64]) -> Option<i64> {
        members.iter().copied().find(|&cell| self.seat(cell) == DEAD)
    }
}

impl GroupTable {
    /// Groups are ascending, and are numbered in colexicographic order.
    #[inline]
    fn rank(&self, group: &[Seat]) -> usize {
        group.iter().zip(&self.ranks).map(|(&seat, ranks)| ranks[seat as usize] as usize).sum()
    }

    /// Shows `visit` the number of each group that goes on from `place` with some of `seats`, and has the one at
    /// `needed`. Returns whether `visit` wants more.
    fn each_group(
        &self,
        seats: &[Seat],
        place: usize,
        rank: usize,
        needed: Option<usize>,
        visit: &mut impl FnMut(usize) -> bool,
    ) -> bool {
        if place == self.size {
            return visit(rank);
        }
        let last = (seats.len() - (self.size - place)).min(needed.unwrap_or(usize::MAX));
        let first = needed.filter(|_| place + 1 == self.size).unwrap_or(0);
        (first..=last).all(|nth| {
            let (rank, needed) =
                (rank + self.ranks[place][seats[nth] as usize] as usize, needed.and_then(|it| it.checked_sub(nth + 1)));
            self.each_group(&seats[nth + 1..], place + 1, rank, needed, visit)
        })
    }
}

/// A [`CellChange`] as a table sees it.
struct SeatChange {
    from: u32,
    seconds: u64,
    /// Where no member that was there before can be afterwards.
    vacant_after: Vec<Seat>,
    moved: Vec<(Seat, Seat)>,
}

impl SeatChange {
    /// Shows `visit` each group that it turns into this one, or `None` for the same, and whether its first moved member
    /// is one of them.
    #[inline(always)]
    fn undo(&self, group: &[Seat], mut visit: impl FnMut(Option<&[Seat]>, bool)) {
        if self.vacant_after.iter().any(|seat| group.contains(seat)) {
            return;
        } else if !self.moved.iter().any(|moved| group.contains(&moved.1)) {
            return visit(None, false);
        }
        // A member that is gone may have gone in this move, or earlier.
        let taken = self.moved.iter().filter(|it| it.1 == GONE).count();
        'choices: for choice in 0..1u64 << taken {
            let (mut before, mut is_first_moved, mut choice) = ([GONE; MOST_FOLLOWED], false, choice);
            let before = &mut before[..group.len()];
            before.copy_from_slice(group);
            for (nth, &(from, to)) in self.moved.iter().enumerate() {
                let is_followed = to != GONE || choice & 1 == 1;
                choice >>= u32::from(to == GONE);
                match before.iter().position(|&seat| seat == to).filter(|_| is_followed) {
                    Some(_) if from == DEAD => continue 'choices,
                    Some(place) => (before[place], is_first_moved) = (from, is_first_moved || nth == 0),
                    None => {}
                }
            }
            before.sort_unstable();
            visit(Some(before), is_first_moved);
        }
    }
}

fn choose(all: usize, some: usize) -> usize {
    (0..some).fold(1usize, |ways, taken| ways.saturating_mul(all.saturating_sub(taken)) / (taken + 1))
}

/// Every ascending group of seats up to `last`, end to end, in the order of their numbers.
fn groups(last: Seat, size: usize) -> Vec<Seat> {
    let (mut all, mut group) = (Vec::new(), vec![GONE; size]);
    loop {
        all.extend_from_slice(&group);
        let Some(place) = (0..size).find(|&place| group[place] < group.get(place + 1).copied().unwrap_or(last)) else {
            return all;
        };
        group[place] += 1;
        group[..place].fill(GONE);
    }
}
