//! What it must cost to join a state's pieces into a route, by distances through the vertices that are undecided.

use std::ops::Range;

use super::graph::{FAR, LevelGraph};
use super::pieces::{FROM_START, MOST_PIECES, Pieces, SweepRank, TO_SINK};
use crate::graph::{Dijkstra, Unmetered};

#[derive(Default)]
pub struct Joiner {
    /// The vertices that are as far from the start as the one being decided.
    level: Range<SweepRank>,
    /// No end is farther from the start than this.
    horizon: u64,
    /// A longer link would waste more than the slack.
    radius: u64,
    /// The distances from each vertex to each other, both counted from the level's first. A row is found when needed.
    rows: Vec<Vec<u64>>,
    search: Dijkstra,
    /// Spent since they were last taken.
    pub steps: usize,
    pub bytes: usize,
}

impl Joiner {
    #[inline]
    pub fn begin_level(&mut self, graph: &LevelGraph, vertex: SweepRank) {
        if vertex >= self.level.end {
            let distance = graph.from_start[vertex as usize];
            self.level = vertex..graph.from_start.partition_point(|&other| other <= distance) as SweepRank;
            let reached = self.level.clone().flat_map(|vertex| graph.at(vertex)).filter(|way| way.to != TO_SINK);
            self.horizon =
                reached.map(|way| graph.from_start[way.to as usize]).fold(self.horizon.max(distance), u64::max);
            (self.radius, self.bytes) = (graph.slack + self.horizon - distance, 0);
            self.rows.clear();
        }
    }

    /// Dijkstra's algorithm, as far as the radius.
    fn find_row(&mut self, graph: &LevelGraph, source: SweepRank) {
        let (first, search) = (self.level.start, &mut self.search);
        let offer = |search: &mut Dijkstra, vertex: SweepRank, distance: u64| {
            search.make_room_for((vertex - first) as usize);
            usize::from(search.offer((vertex - first) as usize, distance))
        };
        let mut queued = offer(search, source, 0);
        while let Ok(Some((place, distance))) = search.next_node(Unmetered, 0) {
            for way in graph.at(first + place as SweepRank).iter().filter(|way| (first..TO_SINK).contains(&way.to)) {
                // What lies past the horizon must come back to it.
                let beyond = graph.from_start[way.to as usize].saturating_sub(self.horizon);
                if distance + way.length + beyond <= self.radius {
                    queued += offer(search, way.to, distance + way.length);
                }
            }
        }
        let row: Vec<u64> = search.take_distances().into_iter().map(|it| it.min(FAR)).collect();
        (self.steps, self.bytes) = (self.steps + 12 * queued + row.len() / 4, self.bytes + 8 * row.capacity());
        self.rows[(source - first) as usize] = row;
    }

    fn find_rows(&mut self, graph: &LevelGraph, pieces: &Pieces) {
        for end in pieces.ends() {
            let place = (end - self.level.start) as usize;
            if place >= self.rows.len() {
                self.rows.resize(place + 1, Vec::new());
            }
            if self.rows[place].is_empty() {
                self.find_row(graph, end);
            }
        }
    }

    #[inline]
    fn between(&self, end: SweepRank, other: SweepRank) -> u64 {
        self.rows[(end - self.level.start) as usize].get((other - self.level.start) as usize).copied().unwrap_or(FAR)
    }

    /// Whether the pieces can be put in some order and joined with links of at most `left` in all.
    pub fn can_join(&mut self, graph: &LevelGraph, pieces: &Pieces, left: u64) -> bool {
        let (mut head, mut tail, mut loose, mut count) = (0, None, [[0; 2]; MOST_PIECES], 0);
        for &piece in pieces.all() {
            match piece[1] {
                FROM_START => head = piece[0],
                TO_SINK => tail = Some(piece[0]),
                _ => (loose[count], count) = (piece, count + 1),
            }
        }
        let last_link =
            if tail.is_some() { 0 } else { pieces.ends().map(|end| graph.to_sink[end as usize]).min().unwrap_or(0) };
        left >= last_link && {
            self.find_rows(graph, pieces);
            self.can_finish(graph, head, &mut loose[..count], (tail, last_link), left)
        }
    }

    /// `last_link` is a bound on the link to the sink, unless the piece with the end `tail` has laid that.
    fn can_finish(
        &mut self,
        graph: &LevelGraph,
        head: SweepRank,
        loose: &mut [[SweepRank; 2]],
        goal @ (tail, last_link): (Option<SweepRank>, u64),
        left: u64,
    ) -> bool {
        self.steps += 2 + 2 * loose.len();
        if loose.is_empty() {
            return tail.map_or(graph.to_sink[head as usize], |tail| self.between(head, tail)) <= left;
        }
        // Two ends at one vertex are joined already.
        let is_joined = tail == Some(head) || loose.as_flattened().contains(&head);
        for (nth, side) in (0..loose.len()).flat_map(|nth| [(nth, 0), (nth, 1)]) {
            let (link, next) = (self.between(head, loose[nth][side]), loose[nth][1 - side]);
            if link + last_link <= left && (link == 0 || !is_joined) {
                loose.swap(0, nth);
                let can = self.can_finish(graph, next, &mut loose[1..], goal, left - link);
                loose.swap(0, nth);
                if can {
                    return true;
                }
            }
        }
        false
    }

    /// The first of these vertices at which a new piece might begin and the route still end in time, or else the end of
    /// the range. A link must reach it from some end, and another go on to an end or to the sink.
    pub fn first_in_reach(
        &mut self,
        graph: &LevelGraph,
        pieces: &Pieces,
        vertices: Range<SweepRank>,
        left: u64,
    ) -> SweepRank {
        if vertices.is_empty() {
            return vertices.end;
        }
        let has_tail = pieces.all().iter().any(|piece| piece[1] == TO_SINK);
        let last_link =
            if has_tail { 0 } else { pieces.ends().map(|end| graph.to_sink[end as usize]).min().unwrap_or(0) };
        let first_from = |before: SweepRank, end: SweepRank| {
            let is_in_reach = |&vertex: &SweepRank| {
                let link = self.between(end, vertex);
                link + (link + last_link).min(graph.to_sink[vertex as usize]) <= left
            };
            (vertices.start..before).find(is_in_reach).unwrap_or(before)
        };
        let first = pieces.ends().fold(vertices.end, first_from);
        self.steps += vertices.len() * pieces.all().len() / 2;
        first
    }
}
