//! What a sweep needs to know at each vertex, in terms of slots.

use super::ends::EndCase;
use super::frontier::{EndSet, FINISH, Frontier, SLOTS, START, SlotValue, Slots};
use super::graph::{Neighbour, Neighbours};

/// The sweep of one vertex, which decides its edges to those that come later.
pub struct Stage {
    /// The vertices that join the frontier, all bare.
    pub entering: Frontier,
    /// No slot from this one on is in use.
    pub width: usize,
    pub slot: usize,
    /// Its later neighbours, and their slots.
    pub onward: Vec<(Neighbour, usize)>,
    /// An entry for each way in which the path may end here.
    pub ends: Vec<EndSet>,
    /// The ends that no later vertex can be.
    pub ends_due: EndSet,
    /// Whether every vertex has joined the frontier, as it must have before a tour closes.
    pub may_close: bool,
    pub shortages: Vec<Shortage>,
}

/// A later vertex that may be left with too few edges, since under two of its neighbours lie beyond the frontier.
pub struct Shortage {
    /// Its own slot, or none if it lies beyond the frontier and so wants two edges.
    pub own: Slots,
    pub neighbours: Slots,
    pub neighbours_beyond: u8,
    /// The ends of the path that it may be.
    pub ends: EndSet,
}

/// Gives the stages one by one, so that a long graph's are not all in memory.
pub struct Stages {
    order: Vec<usize>,
    swept: usize,
    is_swept: Vec<bool>,
    slots: Vec<Option<usize>>,
    occupants: [Option<usize>; SLOTS],
    unmet: usize,
    /// For each vertex, its neighbours that have not joined the frontier.
    beyond: Vec<usize>,
    /// The vertices that are not swept, and can be each of the two ends.
    candidates: [usize; 2],
}

impl Stages {
    /// The order's frontier must fit the slots.
    pub fn new(order: Vec<usize>, neighbours: &Neighbours, case: &EndCase) -> Self {
        let vertices = neighbours.len();
        Self {
            order,
            swept: 0,
            is_swept: vec![false; vertices],
            slots: vec![None; vertices],
            occupants: [None; SLOTS],
            unmet: vertices,
            beyond: neighbours.iter().map(Vec::len).collect(),
            candidates: [0, 1].map(|end| (0..vertices).filter(|&vertex| ways_to_end(case, vertex)[end] > 0).count()),
        }
    }

    pub fn stages_left(&self) -> usize {
        self.order.len() - self.swept
    }

    pub fn next_stage(&mut self, neighbours: &Neighbours, case: &EndCase) -> Option<Stage> {
        let (vertex, mut entering) = (*self.order.get(self.swept)?, Frontier::default());
        let slot = self.seat(vertex, neighbours, &mut entering);
        let later: Vec<_> = neighbours[vertex].iter().filter(|near| !self.is_swept[near.vertex]).collect();
        let onward: Vec<_> =
            later.into_iter().map(|&near| (near, self.seat(near.vertex, neighbours, &mut entering))).collect();
        let width = self.occupants.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        (self.is_swept[vertex], self.slots[vertex], self.occupants[slot]) = (true, None, None);
        self.swept += 1;
        let (mut ends, mut ends_due) = (Vec::new(), 0);
        for ((end, ways), left) in [START, FINISH].into_iter().zip(ways_to_end(case, vertex)).zip(&mut self.candidates)
        {
            ends.extend(std::iter::repeat_n(end, ways));
            *left -= usize::from(ways > 0);
            ends_due |= if *left == 0 && case.ends.is_some() { end } else { 0 };
        }
        let (may_close, shortages) = (self.unmet == 0, self.shortages(neighbours, case, &onward));
        Some(Stage { entering, width, slot, onward, ends, ends_due, may_close, shortages })
    }

    /// The vertex's slot, which it is given if it has none.
    fn seat(&mut self, vertex: usize, neighbours: &Neighbours, entering: &mut Frontier) -> usize {
        *self.slots[vertex].get_or_insert_with(|| {
            let slot = self.occupants.iter().position(Option::is_none).expect("the order fits the slots");
            self.occupants[slot] = Some(vertex);
            self.unmet -= 1;
            neighbours[vertex].iter().for_each(|near| self.beyond[near.vertex] -= 1);
            entering.set(slot, SlotValue::BARE);
            slot
        })
    }

    /// Only those near the slots that the stage changes, since the others have been checked before.
    fn shortages(&self, neighbours: &Neighbours, case: &EndCase, onward: &[(Neighbour, usize)]) -> Vec<Shortage> {
        let seated = self.occupants.iter().flatten().copied();
        let around = seated.clone().flat_map(|vertex| &neighbours[vertex]).map(|near| near.vertex);
        let mut vertices: Vec<_> =
            seated.chain(around).filter(|&it| !self.is_swept[it] && self.beyond[it] < 2).collect();
        vertices.sort_unstable();
        vertices.dedup();
        let bit = |vertex: usize| self.slots[vertex].map_or(0, |slot| 1 << slot);
        let shortage = |vertex: usize| {
            let [starts, finishes] = ways_to_end(case, vertex);
            Shortage {
                own: bit(vertex),
                neighbours: neighbours[vertex].iter().fold(0, |slots, near| slots | bit(near.vertex)),
                neighbours_beyond: self.beyond[vertex] as u8,
                ends: EndSet::from(starts > 0) * START + EndSet::from(finishes > 0) * FINISH,
            }
        };
        let mut shortages = Vec::from_iter(vertices.into_iter().map(shortage));
        let changed = onward.iter().fold(0, |slots, &(_, slot)| slots | 1 << slot);
        let reaches = shortages.iter().map(|it| it.own | it.neighbours);
        let near = reaches.filter(|reach| reach & changed != 0).fold(0, |slots, reach| slots | reach);
        shortages.retain(|it| (it.own | it.neighbours) & near != 0);
        shortages
    }
}

fn ways_to_end(case: &EndCase, vertex: usize) -> [usize; 2] {
    case.ends.as_ref().map_or([0, 0], |ends| [ends.starts[vertex], ends.finishes[vertex]])
}
