//! Counts the routes that are a little longer than the shortest, in a network of any width.
//!
//! It is a frontier-based search that takes the vertices level by level, in order of their distance from the start. A
//! state is the pieces of route laid so far, by the undecided vertices at their ends. Each further piece costs a step
//! backwards, and so does spreading them apart, so the few states that can finish in time are small and local. A state
//! waits at the next vertex that can change it, and costs nothing at the others.

mod graph;
mod joiner;
mod pieces;

use std::collections::{BTreeMap, VecDeque};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use self::graph::{LevelEdge, LevelGraph};
use self::joiner::Joiner;
use self::pieces::{FROM_START, PackedPieces, Pieces, SweepRank, TO_SINK};
use super::graph::Network;
use crate::budget::{Budget, Hold, Stop};
use crate::solve::count_table::CountTable;

const STEPS_FOR_A_MOVE: usize = 25;
/// A key in a table that may be half full, and a list of them.
const BYTES_FOR_A_STATE: usize = 4 * size_of::<PackedPieces>();

/// The states that wait at one vertex. A state's terms count its ways by how much longer they are than
/// [`LevelGraph::least_length`], in periods.
struct Bucket {
    rows: FxHashMap<PackedPieces, u32>,
    counts: CountTable,
}

/// It can be stopped and taken up again.
pub struct Levels<'a> {
    graph: LevelGraph,
    joiner: Joiner,
    terms: usize,
    /// The vertex being decided, the states that it has still to move on, and their counts.
    vertex: SweepRank,
    states: Vec<(PackedPieces, u32)>,
    counts: CountTable,
    /// An empty layer whose numbers are wide enough for sums of those.
    blank: CountTable,
    /// For each later vertex in turn.
    waiting: VecDeque<Bucket>,
    waiting_states: usize,
    finished: BTreeMap<u64, BigUint>,
    /// Spent on the state in hand, and charged once it is done with, so that a stop loses nothing.
    steps: usize,
    /// A state had more pieces, or was more spread out, than a key can say.
    has_overflowed: bool,
    hold: Hold<'a>,
    budget: &'a Budget,
}

impl<'a> Levels<'a> {
    /// For the routes of at most `longest`.
    pub fn new(network: &Network, longest: u64, budget: &'a Budget) -> Result<Self, Stop> {
        let hold = budget.hold(LevelGraph::bytes(network))?;
        let graph = LevelGraph::new(network, longest, budget)?;
        let (terms, counts) = ((graph.slack / graph.period + 1) as usize, CountTable::one());
        let first = Pieces::default().with([0, FROM_START]).and_then(|pieces| pieces.key(0));
        Ok(Self {
            states: first.filter(|_| graph.may_have_route).map(|key| (key, 0)).into_iter().collect(),
            graph,
            joiner: Joiner::default(),
            terms,
            vertex: 0,
            blank: counts.successor(terms),
            counts,
            waiting: VecDeque::new(),
            waiting_states: 0,
            finished: BTreeMap::new(),
            steps: 0,
            has_overflowed: false,
            hold,
            budget,
        })
    }

    /// The number of routes of each length.
    pub fn count(&mut self) -> Result<&BTreeMap<u64, BigUint>, Stop> {
        loop {
            let states = self.waiting_states + self.states.capacity();
            let tables = states * (BYTES_FOR_A_STATE + 2 * self.blank.row_bytes());
            self.hold.grow_to(self.graph.bytes + self.joiner.bytes + tables)?;
            self.budget.spend(std::mem::take(&mut self.steps) + std::mem::take(&mut self.joiner.steps))?;
            if self.has_overflowed {
                return Err(Stop::Memory);
            } else if let Some((key, row)) = self.states.pop() {
                self.joiner.begin_level(&self.graph, self.vertex);
                self.decide(&Pieces::of(&key, self.vertex), row as usize);
            } else if let Some(Bucket { rows, counts }) = self.waiting.pop_front() {
                (self.waiting_states, self.steps) = (self.waiting_states - rows.len(), 10 + rows.len());
                (self.vertex, self.states) = (self.vertex + 1, rows.into_iter().collect());
                (self.blank, self.counts) = (counts.successor(self.terms), counts);
            } else {
                return Ok(&self.finished);
            }
        }
    }

    /// Tries each way to use the vertex, or to leave it out.
    fn decide(&mut self, pieces: &Pieces, row: usize) {
        let (vertex, length) = (self.vertex, self.graph.least_length(pieces));
        let (rest, far_ends) = pieces.without_those_at(vertex);
        let ways = self.graph.onward(vertex);
        let forced = ways.clone().filter(|&way| self.graph.ways[way].is_forced).count();
        let lay = |piece: [SweepRank; 2], taken: &[LevelEdge]| {
            if taken.iter().filter(|way| way.is_forced).count() == forced {
                Some((piece, length + taken.iter().map(|way| way.length).sum::<u64>()))
            } else {
                None
            }
        };
        match far_ends {
            [Some(one), Some(other)] => self.add_piece(&rest, lay([one, other], &[]), row),
            [Some(far), None] => {
                for way in ways {
                    let way = self.graph.ways[way];
                    self.add_piece(&rest, lay([far, way.to], &[way]), row);
                }
            }
            [None, _] => {
                for pair in ways.clone().flat_map(|one| (one + 1..ways.end).map(move |other| [one, other])) {
                    let taken = pair.map(|way| self.graph.ways[way]);
                    self.add_piece(&rest, lay(taken.map(|way| way.to), &taken), row);
                }
                if self.graph.next_demanded(vertex) > vertex {
                    self.pass_on(&rest, length, row);
                }
            }
        }
    }

    /// A piece comes with the least length of all that is then laid.
    fn add_piece(&mut self, rest: &Pieces, laid: Option<([SweepRank; 2], u64)>, row: usize) {
        let Some((piece, length)) = laid.filter(|&(piece, _)| rest.admits(piece)) else { return };
        if piece == [FROM_START, TO_SINK] || piece == [TO_SINK, FROM_START] {
            if rest.is_empty() && self.graph.next_demanded(self.vertex + 1) == SweepRank::MAX {
                let lengths = (length..=self.graph.longest).step_by(self.graph.period as usize);
                for (term, length) in lengths.enumerate().filter(|&(term, _)| !self.counts.is_zero(row, term)) {
                    *self.finished.entry(length).or_default() += self.counts.number(row, term);
                }
            }
        } else if let Some(pieces) = rest.with(piece) {
            self.pass_on(&pieces, length, row);
        } else {
            self.has_overflowed = true;
        }
    }

    /// Sends a state on to the next vertex that can change it, if it can finish in time.
    fn pass_on(&mut self, pieces: &Pieces, length: u64, row: usize) {
        self.steps += STEPS_FOR_A_MOVE;
        let graph = &self.graph;
        let first_term = (0..self.terms).find(|&term| !self.counts.is_zero(row, term)).unwrap_or(self.terms);
        let Some(left) = graph.longest.checked_sub(length + first_term as u64 * graph.period) else { return };
        if !self.joiner.can_join(graph, pieces, left) {
            return;
        }
        let latest = pieces.first_end().min(graph.next_demanded(self.vertex + 1));
        let vertex = self.joiner.first_in_reach(graph, pieces, self.vertex + 1..latest, left);
        let Some(key) = pieces.key(vertex) else { return self.has_overflowed = true };
        let ahead = (vertex - self.vertex - 1) as usize;
        while self.waiting.len() <= ahead {
            self.waiting.push_back(Bucket { rows: FxHashMap::default(), counts: self.blank.clone() });
        }
        let Bucket { rows, counts } = &mut self.waiting[ahead];
        let known = rows.len();
        let target = *rows.entry(key).or_insert(known as u32);
        counts.widen_to(&self.blank);
        counts.grow_to(rows.len());
        counts.add(target as usize, ((length - graph.least_length(pieces)) / graph.period) as usize, &self.counts, row);
        self.waiting_states += rows.len() - known;
        self.steps += STEPS_FOR_A_MOVE + counts.row_bytes() / 16;
    }
}
