//! What is known of a cycle so far, with a trail to take it back by. Its changes keep the chains of taken edges, and
//! queue the vertices whose rules must be looked at again.

use std::collections::VecDeque;

use super::problem::{Dart, ORIGIN, Problem, way};
use crate::budget::{Budget, Hold, Stop};
use crate::graph::ones_of_words;

/// Beside the [`way`] of each dart, an edge may be left out.
pub const UNUSED: u8 = 4;
pub const EITHER_WAY: u8 = 3;

pub const WORD_BITS: usize = u64::BITS as usize;

/// Why deduction ended early.
#[derive(Clone, Copy, Debug)]
pub enum Interruption {
    /// No cycle fits. It showed at this vertex.
    Contradiction(usize),
    Stop(Stop),
}

impl From<Stop> for Interruption {
    fn from(stop: Stop) -> Self {
        Interruption::Stop(stop)
    }
}

/// An assumption, whose opposite holds of every cycle that it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assumption {
    Edge { edge: u32, ways: u8 },
    Label { vertex: u32, label: u32, is_so: bool },
}

impl Assumption {
    pub fn edge(edge: usize, ways: u8) -> Self {
        Assumption::Edge { edge: edge as u32, ways }
    }

    pub fn opposite(self) -> Self {
        match self {
            Assumption::Edge { edge, ways } => Assumption::Edge { edge, ways: ways ^ (EITHER_WAY | UNUSED) },
            Assumption::Label { vertex, label, is_so } => Assumption::Label { vertex, label, is_so: !is_so },
        }
    }
}

/// A value that was overwritten.
#[derive(Clone, Copy)]
enum Overwritten {
    Ways(u32, u8),
    FarEnd(u32, u32),
    Labels(u32, u64),
}

/// The tables of a [`Partial`]. They borrow nothing, so a search can be kept beside its problem.
#[derive(Default)]
pub struct Facts {
    /// For each edge, the ways that it may still be used.
    ways: Vec<u8>,
    /// The taken edges at each vertex, and in all.
    degrees: Vec<u8>,
    taken: usize,
    /// For an end of a chain, its other end.
    far_ends: Vec<u32>,
    /// A row of bits for each vertex, the labels that it may have, and one more for coming back to the origin.
    /// A spare word at each end and a spare bit atop each row let a shift read past a row. A `FixedBitSet`
    /// can neither shift nor undo a word.
    labels: Vec<u64>,
    row_words: usize,
    trail: Vec<Overwritten>,
    queue: VecDeque<u32>,
    is_queued: Vec<bool>,
}

pub struct Partial<'a> {
    pub problem: &'a Problem<'a>,
    pub budget: &'a Budget,
    facts: Facts,
    memory: Hold<'a>,
}

impl<'a> Partial<'a> {
    pub fn new(problem: &'a Problem<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        let vertices = problem.vertices();
        let row_words = problem.counter.as_ref().map_or(0, |counter| (counter.last + 1) / WORD_BITS + 1);
        let words = (vertices + 1) * row_words + 2;
        let memory = budget.hold(words * size_of::<u64>())?;
        budget.spend(words + vertices + problem.edges())?;
        let facts = Facts {
            ways: problem.ways.iter().map(|ways| ways | UNUSED).collect(),
            degrees: vec![0; vertices],
            taken: 0,
            far_ends: (0..vertices as u32).collect(),
            labels: vec![0; words],
            row_words,
            trail: Vec::new(),
            queue: VecDeque::new(),
            is_queued: vec![false; vertices],
        };
        let mut partial = Self { problem, budget, facts, memory };
        if let Some(counter) = &problem.counter {
            let mut any = vec![0; row_words];
            (0..=counter.last).for_each(|label| any[label / WORD_BITS] |= 1 << (label % WORD_BITS));
            partial.facts.labels[1..words - 1].chunks_mut(row_words).for_each(|row| row.copy_from_slice(&any));
            for &(vertex, label) in counter.given.iter().chain(&[(ORIGIN, 0), (vertices, counter.last)]) {
                let row = partial.row(vertex);
                partial.facts.labels[row..row + row_words].fill(0);
                if label <= counter.last {
                    partial.facts.labels[row + label / WORD_BITS] = 1 << (label % WORD_BITS);
                }
            }
        }
        Ok(partial)
    }

    /// Takes up `facts`, which [`Self::pause`] gave for this problem. They stay where they are on a `Stop`.
    pub fn resume(problem: &'a Problem<'a>, budget: &'a Budget, facts: &mut Facts) -> Result<Self, Stop> {
        let memory = budget.hold(size_of_val(&facts.labels[..]))?;
        Ok(Self { problem, budget, facts: std::mem::take(facts), memory })
    }

    pub fn pause(self) -> Facts {
        self.facts
    }

    #[inline(always)]
    pub fn ways(&self, edge: usize) -> u8 {
        self.facts.ways[edge]
    }

    #[inline(always)]
    pub fn allows(&self, dart: Dart) -> bool {
        self.facts.ways[dart / 2] & way(dart) != 0
    }

    /// Whether the cycle may use it.
    #[inline(always)]
    pub fn is_open(&self, edge: usize) -> bool {
        self.facts.ways[edge] != UNUSED
    }

    #[inline(always)]
    pub fn is_taken(&self, edge: usize) -> bool {
        self.facts.ways[edge] < UNUSED
    }

    #[inline(always)]
    pub fn is_undecided(&self, edge: usize) -> bool {
        self.facts.ways[edge] > UNUSED
    }

    #[inline(always)]
    pub fn degree(&self, vertex: usize) -> u8 {
        self.facts.degrees[vertex]
    }

    /// How many edges the cycle still lacks.
    pub fn missing(&self) -> usize {
        self.problem.vertices() - self.facts.taken
    }

    #[inline(always)]
    pub fn row_words(&self) -> usize {
        self.facts.row_words
    }

    /// Where a vertex's labels begin.
    #[inline(always)]
    pub fn row(&self, vertex: usize) -> usize {
        1 + vertex * self.facts.row_words
    }

    /// The same, for a walker who arrives there.
    #[inline(always)]
    pub fn arrival_row(&self, vertex: usize) -> usize {
        self.row(if vertex == ORIGIN { self.problem.vertices() } else { vertex })
    }

    #[inline(always)]
    pub fn labels(&self) -> &[u64] {
        &self.facts.labels
    }

    #[inline(always)]
    pub fn has_label(&self, vertex: usize, label: usize) -> bool {
        self.facts.labels[self.row(vertex) + label / WORD_BITS] >> (label % WORD_BITS) & 1 == 1
    }

    pub fn label_count(&self, vertex: usize) -> u32 {
        self.facts.labels[self.row(vertex)..self.row(vertex + 1)].iter().map(|word| word.count_ones()).sum()
    }

    pub fn labels_of(&self, vertex: usize) -> impl Iterator<Item = usize> {
        ones_of_words(&self.facts.labels[self.row(vertex)..self.row(vertex + 1)])
    }

    pub fn assume(&mut self, choice: Assumption) -> Result<(), Interruption> {
        match choice {
            Assumption::Edge { edge, ways } => self.restrict(edge as usize, ways),
            Assumption::Label { vertex, label, is_so } => {
                let (word, bit) = (label as usize / WORD_BITS, 1 << (label as usize % WORD_BITS));
                for other in 0..self.facts.row_words {
                    let only = if other == word { bit } else { 0 };
                    self.restrict_labels(vertex as usize, other, if is_so { only } else { !only });
                }
                Ok(())
            }
        }
    }

    /// Leaves an edge only those of its ways that are among `allowed`.
    #[inline(always)]
    pub fn restrict(&mut self, edge: usize, allowed: u8) -> Result<(), Interruption> {
        if self.facts.ways[edge] & !allowed == 0 { Ok(()) } else { self.narrow(edge, self.facts.ways[edge] & allowed) }
    }

    fn narrow(&mut self, edge: usize, ways: u8) -> Result<(), Interruption> {
        let (from, to) = (self.problem.head(2 * edge + 1), self.problem.head(2 * edge));
        let joins = ways < UNUSED && !self.is_taken(edge);
        let closes_early = self.facts.far_ends[from] as usize == to && self.missing() > 1;
        if ways == 0 || joins && (self.facts.degrees[from] == 2 || self.facts.degrees[to] == 2 || closes_early) {
            return Err(Interruption::Contradiction(from));
        }
        self.facts.trail.push(Overwritten::Ways(edge as u32, self.facts.ways[edge]));
        self.facts.ways[edge] = ways;
        self.enqueue(from);
        self.enqueue(to);
        if joins { self.join(from, to) } else { Ok(()) }
    }

    /// Makes one chain of two, and drops each edge that would close it early (subtour elimination).
    fn join(&mut self, from: usize, to: usize) -> Result<(), Interruption> {
        self.facts.degrees[from] += 1;
        self.facts.degrees[to] += 1;
        self.facts.taken += 1;
        let (a, b) = (self.facts.far_ends[from], self.facts.far_ends[to]);
        for (end, other) in [(a, b), (b, a)] {
            self.facts.trail.push(Overwritten::FarEnd(end, self.facts.far_ends[end as usize]));
            self.facts.far_ends[end as usize] = other;
        }
        // The origin may have an edge to every vertex, so the other end's are the ones to go through.
        let problem = self.problem;
        for &dart in problem.darts(a.max(b) as usize) {
            let dart = dart as Dart;
            if problem.head(dart) == a.min(b) as usize && self.is_undecided(dart / 2) && self.missing() > 1 {
                self.narrow(dart / 2, UNUSED)?;
            }
        }
        Ok(())
    }

    /// Leaves one word of a vertex's labels only those among `allowed`. Revising the vertex notices if none is left.
    #[inline(always)]
    pub fn restrict_labels(&mut self, vertex: usize, word: usize, allowed: u64) {
        let index = self.row(vertex) + word;
        if self.facts.labels[index] & !allowed != 0 {
            self.facts.trail.push(Overwritten::Labels(index as u32, self.facts.labels[index]));
            self.facts.labels[index] &= allowed;
            self.enqueue(vertex);
            let problem = self.problem;
            for &dart in problem.darts(vertex) {
                if self.is_open(dart as Dart / 2) && problem.head(dart as Dart) != ORIGIN {
                    self.enqueue(problem.head(dart as Dart));
                }
            }
        }
    }

    /// The origin is only marked, and comes last, since it may have an edge to every vertex.
    #[inline(always)]
    pub fn enqueue(&mut self, vertex: usize) {
        if !self.facts.is_queued[vertex] {
            self.facts.is_queued[vertex] = true;
            if vertex != ORIGIN {
                self.facts.queue.push_back(vertex as u32);
            }
        }
    }

    pub fn enqueue_all(&mut self) {
        (0..self.problem.vertices()).for_each(|vertex| self.enqueue(vertex));
    }

    /// The next vertex to revise. It stays marked until [`Self::settle`], so that its own changes do not queue it.
    #[inline(always)]
    pub fn dequeue(&mut self) -> Option<usize> {
        self.facts.queue.pop_front().map(|vertex| vertex as usize).or(self.facts.is_queued[ORIGIN].then_some(ORIGIN))
    }

    #[inline(always)]
    pub fn settle(&mut self, vertex: usize) {
        self.facts.is_queued[vertex] = false;
    }

    /// A point to go back to. It grows with every change.
    #[inline(always)]
    pub fn mark(&self) -> usize {
        self.facts.trail.len()
    }

    #[inline]
    pub fn hold_trail(&mut self) -> Result<(), Stop> {
        self.memory.grow_to(
            self.facts.labels.len() * size_of::<u64>() + self.facts.trail.capacity() * size_of::<Overwritten>(),
        )
    }

    /// Goes back to a mark that was made when nothing was queued.
    pub fn undo(&mut self, mark: usize) {
        while let Some(vertex) = self.dequeue() {
            self.settle(vertex);
        }
        while self.facts.trail.len() > mark {
            match self.facts.trail[self.facts.trail.len() - 1] {
                Overwritten::Ways(edge, ways) => {
                    let edge = edge as usize;
                    if self.is_taken(edge) && ways > UNUSED {
                        self.facts.degrees[self.problem.head(2 * edge)] -= 1;
                        self.facts.degrees[self.problem.head(2 * edge + 1)] -= 1;
                        self.facts.taken -= 1;
                    }
                    self.facts.ways[edge] = ways;
                }
                Overwritten::FarEnd(vertex, other) => self.facts.far_ends[vertex as usize] = other,
                Overwritten::Labels(index, labels) => self.facts.labels[index as usize] = labels,
            }
            self.facts.trail.pop();
        }
    }

    /// Once no edge is missing, the cycle from the origin: either way round, if both are allowed.
    pub fn cycle(&self) -> Vec<Dart> {
        self.problem.cycle_along(|dart| self.allows(dart))
    }
}
