//! Keeps the chosen links to one loop through every visited vertex. It follows the two ends of each chain of links, so
//! a new link costs a few steps, and works out a reason only when one is asked for.

use super::trail::{Antecedent, Trail};
use crate::graph::{Adjacency, unmetered_flood};
use crate::rules::Literal;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct ChainVertex {
    visited: Literal,
    /// Its links so far, in the order that they came.
    links: [u32; 2],
    /// These two are right only at the end of a chain.
    other_end: u32,
    chain_size: u32,
    /// The last walk or search that came to it.
    stamp: u32,
}

/// What a literal's truth adds.
#[derive(Clone, Copy)]
enum Meaning {
    Nothing,
    Link(u32),
    Visit(u32),
}

/// A link that was joined, with the far ends and the sizes of its two chains until then.
struct Joint {
    position: usize,
    link: u32,
    far_ends: [u32; 2],
    sizes: [u32; 2],
}

#[derive(Default)]
pub struct Chains {
    vertices: Vec<ChainVertex>,
    links: Vec<([u32; 2], Literal)>,
    around: Adjacency,
    /// By the code of a literal.
    meanings: Vec<Meaning>,
    /// The visited vertices, each with its position on the trail.
    visits: Vec<(usize, u32)>,
    joints: Vec<Joint>,
    /// How much of the trail it has seen.
    seen: usize,
    stamp: u32,
}

impl Chains {
    /// Each literal is a variable of its own, or true. Those that are true close no loop.
    pub fn new(visited: &[Literal], links: Vec<([u32; 2], Literal)>) -> Self {
        let vertex =
            |(&visited, own)| ChainVertex { visited, links: [NONE; 2], other_end: own, chain_size: 1, stamp: 0 };
        let ends = links.iter().zip(0..).flat_map(|(link, number)| link.0.map(|end| (end as usize, number)));
        let last = links.iter().map(|link| &link.1).chain(visited).map(|literal| literal.code()).max().unwrap_or(0);
        let (around, meanings) = (Adjacency::from_pairs(visited.len(), ends), vec![Meaning::Nothing; last + 1]);
        let mut chains = Self {
            vertices: visited.iter().zip(0..).map(vertex).collect(),
            links,
            around,
            meanings,
            ..Self::default()
        };
        for (&literal, vertex) in visited.iter().zip(0..) {
            match literal {
                Literal::TRUE => chains.visits.push((0, vertex)),
                _ => chains.meanings[literal.code()] = Meaning::Visit(vertex),
            }
        }
        for link in 0..chains.links.len() as u32 {
            match chains.links[link as usize].1 {
                Literal::TRUE => _ = chains.join(link, 0),
                literal => chains.meanings[literal.code()] = Meaning::Link(link),
            }
        }
        chains
    }

    pub fn size(&self) -> usize {
        self.vertices.len()
    }

    fn meaning(&self, literal: Literal) -> Meaning {
        self.meanings.get(literal.code()).copied().unwrap_or(Meaning::Nothing)
    }

    fn beyond(&self, link: u32, from: u32) -> u32 {
        let [one, other] = self.links[link as usize].0;
        one ^ other ^ from
    }

    /// Returns the ends of the chain that it makes, or `None` if it closes a loop.
    fn join(&mut self, link: u32, position: usize) -> Option<[u32; 2]> {
        let ends = self.links[link as usize].0;
        let (far_ends, sizes) =
            (ends.map(|it| self.vertices[it as usize].other_end), ends.map(|it| self.vertices[it as usize].chain_size));
        self.joints.push(Joint { position, link, far_ends, sizes });
        for end in ends {
            let links = &mut self.vertices[end as usize].links;
            links[usize::from(links[0] != NONE)] = link;
        }
        if far_ends[0] == ends[1] {
            return None;
        }
        for side in 0..2 {
            let end = &mut self.vertices[far_ends[side] as usize];
            (end.other_end, end.chain_size) = (far_ends[1 - side], sizes[0] + sizes[1]);
        }
        Some(far_ends)
    }

    pub fn undo_from(&mut self, kept: usize) {
        self.seen = self.seen.min(kept);
        self.visits.truncate(self.visits.partition_point(|visit| visit.0 < kept));
        while let Some(Joint { link, far_ends, sizes, .. }) = self.joints.pop_if(|joint| joint.position >= kept) {
            for (side, end) in self.links[link as usize].0.into_iter().enumerate() {
                let links = &mut self.vertices[end as usize].links;
                links[usize::from(links[1] != NONE)] = NONE;
                let far = &mut self.vertices[far_ends[side] as usize];
                (far.other_end, far.chain_size) = (end, sizes[side]);
            }
        }
    }

    /// For when the clauses have nothing to add, so that no vertex has three links. Returns false on a conflict.
    pub fn propagate(&mut self, trail: &mut Trail, conflict: &mut Vec<Literal>, steps: &mut usize) -> bool {
        let new = std::mem::replace(&mut self.seen, trail.len())..trail.len();
        *steps += 2 * new.len();
        for (position, &literal) in new.clone().zip(trail.since(new.start)) {
            if let Meaning::Visit(vertex) = self.meaning(literal) {
                self.visits.push((position, vertex));
            }
        }
        for position in new {
            let Some(Meaning::Link(link)) = trail.at(position).map(|literal| self.meaning(literal)) else { continue };
            *steps += 10;
            match self.join(link, position) {
                Some([one, other]) if self.visits.len() > self.vertices[one as usize].chain_size as usize => {
                    for &gap in self.around.of(one as usize) {
                        let literal = self.links[gap as usize].1;
                        if self.beyond(gap, one) == other && trail.is_open(literal) {
                            trail.assign(!literal, Antecedent::WouldClose(gap));
                        }
                    }
                }
                Some(_) => {}
                None if self.close(link, trail, conflict, steps) => {}
                None => return false,
            }
        }
        true
    }

    /// Nothing off a closed loop is visited.
    fn close(&mut self, link: u32, trail: &mut Trail, conflict: &mut Vec<Literal>, steps: &mut usize) -> bool {
        self.explain_loop(link, conflict);
        *steps += 4 * conflict.len();
        if let Some(witness) = self.witness() {
            conflict.push(!witness);
            return false;
        }
        conflict.clear();
        *steps += self.vertices.len();
        for vertex in self.vertices.iter().filter(|it| it.stamp != self.stamp) {
            if trail.is_open(vertex.visited) {
                trail.assign(!vertex.visited, Antecedent::Closed(link));
            }
        }
        true
    }

    /// The earliest visit that the last walk or search did not come to.
    fn witness(&self) -> Option<Literal> {
        self.visits
            .iter()
            .map(|visit| &self.vertices[visit.1 as usize])
            .find(|it| it.stamp != self.stamp)
            .map(|it| it.visited)
    }

    /// Adds the negation of each link in the chain between the two ends of this one.
    fn walk(&mut self, link: u32, out: &mut Vec<Literal>) {
        self.stamp += 1;
        let ([mut at, last], mut came_by) = (self.links[link as usize].0, NONE);
        while at != last {
            let vertex = &mut self.vertices[at as usize];
            vertex.stamp = self.stamp;
            came_by = vertex.links[usize::from(vertex.links[0] == came_by)];
            out.push(!self.links[came_by as usize].1);
            at = self.beyond(came_by, at);
        }
        self.vertices[last as usize].stamp = self.stamp;
    }

    pub fn explain_gap(&mut self, link: u32, out: &mut Vec<Literal>) {
        self.walk(link, out);
        out.push(!self.witness().expect("more was visited than the chain holds"));
    }

    pub fn explain_loop(&mut self, link: u32, out: &mut Vec<Literal>) {
        self.walk(link, out);
        out.push(!self.links[link as usize].1);
    }

    /// Stamps and lists what `from` reaches by the links that pass, keeping off what has the stamp `fence`.
    fn spread(&mut self, from: u32, fence: u32, passes: impl Fn(Literal) -> bool) -> Vec<u32> {
        self.stamp += 1;
        self.vertices[from as usize].stamp = self.stamp;
        let mut found = vec![from];
        unmetered_flood(&mut found, |at, found| {
            for &link in self.around.of(at as usize) {
                let ([one, other], literal) = self.links[link as usize];
                let next = &mut self.vertices[(one ^ other ^ at) as usize];
                if next.stamp != self.stamp && next.stamp != fence && passes(literal) {
                    next.stamp = self.stamp;
                    found.push(one ^ other ^ at);
                }
            }
        });
        found
    }

    /// Looks for two visited vertices that no links can join any more, and gives the cut between them as a conflict.
    pub fn find_cut(&mut self, trail: &Trail, conflict: &mut Vec<Literal>) -> bool {
        let Some(&(_, root)) = self.visits.first() else { return false };
        let may_be_used = |literal: Literal| !trail.is_false(literal);
        self.spread(root, NONE, may_be_used);
        let Some(&(_, stray)) = self.visits.iter().find(|it| self.vertices[it.1 as usize].stamp != self.stamp) else {
            return false;
        };
        // Of the links round the stray's part, only those that lead towards the root matter.
        let island = self.spread(stray, NONE, may_be_used);
        self.spread(root, self.stamp, |literal| may_be_used(literal) || trail.level(literal) > 0);
        conflict.clear();
        conflict.extend([root, stray].map(|vertex| !self.vertices[vertex as usize].visited));
        for at in island {
            let leads_out = |link: &&u32| self.vertices[self.beyond(**link, at) as usize].stamp == self.stamp;
            conflict
                .extend(self.around.of(at as usize).iter().filter(leads_out).map(|&link| self.links[link as usize].1));
        }
        true
    }
}
