//! What a person may find out about a drawing: each link, whether each place is visited, and what the loop encloses.
//!
//! A path is closed into a loop through one more vertex, the outside, so an end is a link to there.

use crate::graph::Adjacency;
use crate::model::{Cell, Direction, End, Feature, Features, Grid, Offset, Place, Route, Rules};
use crate::rules::{Circuit, Literal, Unknowns};

const PLAIN: Features = {
    use Feature::*;
    Features::of(&[ThinWalls, FreeStart, FreeEnd, Return, VisitAll, VisitSome])
};
/// It reasons only from the line, pairs, the order of numbers and the author's rules. The last few merely rule out more
/// routes, so to ignore them loses steps, and never makes one false.
const UNDERSTOOD: Features = {
    use Feature::*;
    PLAIN.and(&[DrawingConditions, EndConditions, Pairs, Order]).and(&[Turns, Steps, Weights, Arrows, Keys, Locks])
};

#[derive(Clone, Copy, PartialEq)]
pub enum Unknown {
    /// By its number.
    Link(usize),
    Visit(Place),
    /// Whether the square below a place and to its right is inside the loop.
    Face(Place),
}

pub struct Figure<'a> {
    pub rules: &'a Rules,
    pub grid: &'a Grid,
    pub circuit: Circuit,
    /// For each of the circuit's first variables, but the constant.
    unknowns: Vec<Unknown>,
    /// The lesser vertex first.
    pub links: Vec<([usize; 2], Literal)>,
    around: Adjacency,
    /// For each vertex.
    pub visited: Vec<Literal>,
    /// For each place, its links in the order of [`Direction::ALL`], and the one to the outside.
    sides: Vec<[Literal; 4]>,
    pub stubs: Vec<Literal>,
    /// Empty unless it is a loop.
    pub faces: Vec<Literal>,
    pub speaks_of_inside: bool,
}

impl<'a> Figure<'a> {
    /// Whether an author's rules or pairs are about the drawing, or it is one line through every cell with no numbers.
    pub fn suits(rules: &Rules) -> bool {
        let is_drawn = rules.has_pairs() || rules.has_drawing_conditions();
        // Links have no direction, so they cannot say which of two free ends is `here`.
        let confuses_ends = rules.has_end_conditions() && rules.fixed_start().is_none() && rules.end == End::Anywhere;
        is_drawn && !confuses_ends && rules.keeps_to(UNDERSTOOD) || rules.visit.all && rules.keeps_to(PLAIN)
    }

    pub fn new(rules: &'a Rules, grid: &'a Grid) -> Self {
        let (area, is_path) = (grid.area(), !rules.is_loop() && !rules.has_pairs());
        let (mut circuit, mut unknowns, mut links) = (Circuit::default(), Vec::new(), Vec::new());
        let mut unknown = |unknown: Unknown| {
            unknowns.push(unknown);
            circuit.input()
        };
        let (mut visited, mut stubs) = (vec![Literal::FALSE; area + 1], vec![Literal::FALSE; area]);
        let mut sides = vec![[Literal::FALSE; 4]; area];
        for place in (0..area).filter(|&place| rules.is_open(place)) {
            let is_start = rules.fixed_start() == Some(place);
            visited[place] =
                if is_start || rules.is_required(place) { Literal::TRUE } else { unknown(Unknown::Visit(place)) };
            let mut link = |to: usize| {
                links.push(([place, to], unknown(Unknown::Link(links.len()))));
                links[links.len() - 1].1
            };
            for way in [Direction::Right, Direction::Down] {
                let (here, there) = (grid.pos(place), grid.pos(place).step(way));
                if let Some(next) = grid.index(there).filter(|&it| rules.is_open(it) && !grid.parts(here, there)) {
                    sides[place][way as usize] = link(next);
                    sides[next][way.opposite() as usize] = sides[place][way as usize];
                }
            }
            let has_free_end = rules.fixed_start().is_none() || rules.end == End::Anywhere;
            if is_path && (is_start || has_free_end || rules.is_door(place)) {
                stubs[place] = link(area);
            }
        }
        visited[area] = is_path.into();
        let is_face = |place: Place| place % grid.width() + 1 < grid.width() && place + grid.width() < area;
        let face = |place| if is_face(place) { unknown(Unknown::Face(place)) } else { Literal::FALSE };
        let faces = (0..if rules.is_loop() { area } else { 0 }).map(face).collect();
        let ends = links.iter().zip(0..).flat_map(|(link, number)| link.0.map(|end| (end, number)));
        let around = Adjacency::from_pairs(area + 1, ends);
        Self { rules, grid, circuit, unknowns, links, around, visited, sides, stubs, faces, speaks_of_inside: false }
    }

    pub fn outside(&self) -> usize {
        self.grid.area()
    }

    /// How many variables stand for unknowns, with the constant.
    pub fn variables(&self) -> usize {
        self.unknowns.len() + 1
    }

    #[inline]
    pub fn unknown(&self, literal: Literal) -> Option<Unknown> {
        self.unknowns.get(literal.variable().wrapping_sub(1)).copied()
    }

    /// Each link at a vertex: its number, where it leads, and its literal.
    #[inline]
    pub fn links_at(&self, vertex: usize) -> impl Iterator<Item = (usize, usize, Literal)> + Clone {
        self.around.of(vertex).iter().map(move |&number| {
            let ([one, other], literal) = self.links[number as usize];
            (number as usize, one ^ other ^ vertex, literal)
        })
    }

    pub fn side(&self, place: Place, way: Direction) -> Literal {
        self.sides[place][way as usize]
    }

    /// The faces above and below a link of a loop, or to its left and right, each by its place. `None` is off the grid.
    pub fn faces_beside(&self, link: usize) -> [Option<Place>; 2] {
        let ([from, to], width) = (self.links[link].0, self.grid.width());
        let before = if to == from + width { from.checked_sub(1) } else { from.checked_sub(width) };
        [before, Some(from)].map(|face| face.filter(|&it| self.faces[it] != Literal::FALSE))
    }

    /// Whether it is one of a pair, and so has one link in place of two.
    pub fn is_paired(&self, vertex: usize) -> bool {
        self.rules.has_pairs() && self.grid.cells().get(vertex) == Some(&Cell::Number)
    }

    /// Whether it says that a link is used.
    pub fn is_line(&self, fact: Literal) -> bool {
        !fact.is_negated() && matches!(self.unknown(fact), Some(Unknown::Link(_)))
    }

    /// How natural it is to set out to show this: a line first, then a gap, and then what leaves no mark. A face matters
    /// only if a rule asks about it, and nobody wonders whether a dot is passed.
    pub fn rank_of(&self, fact: Literal) -> Option<u8> {
        match self.unknown(fact)? {
            Unknown::Link(_) => Some(u8::from(fact.is_negated())),
            Unknown::Visit(_) => (!self.grid.is_of_corners()).then_some(2),
            Unknown::Face(_) => self.speaks_of_inside.then_some(3),
        }
    }

    /// The vertices that an unknown is at.
    pub fn vertices_of(&self, literal: Literal) -> &[usize] {
        match self.unknowns.get(literal.variable().wrapping_sub(1)) {
            Some(&Unknown::Link(link)) => &self.links[link].0,
            Some(Unknown::Visit(place) | Unknown::Face(place)) => std::slice::from_ref(place),
            None => &[],
        }
    }

    /// For each variable, its literal that is true of this route.
    pub fn truths(&self, route: &Route) -> Vec<Literal> {
        let (solution, mut is_true) = (self.rules.solution(route), vec![false; self.variables()]);
        let mut set = |literal: Literal| is_true[literal.variable()] = true;
        solution.walks.iter().flatten().for_each(|&place| set(self.visited[place]));
        solution.links().for_each(|link| set(self.between(link)));
        [route.start(), route.end()].into_iter().for_each(|end| set(self.stubs[end]));
        let mut is_inside = false;
        for (place, face) in self.faces.iter().enumerate() {
            let down = self.side(place, Direction::Down);
            is_inside ^= down != Literal::FALSE && is_true[down.variable()];
            is_true[face.variable()] = is_inside;
        }
        is_true[0] = true;
        is_true.iter().enumerate().map(|(variable, &it)| Literal::of_variable(variable).negated_if(!it)).collect()
    }

    fn between(&self, [one, other]: [Place; 2]) -> Literal {
        self.links_at(one).find(|link| link.1 == other).map_or(Literal::FALSE, |link| link.2)
    }

    /// Whether exactly one link is used of those above and below, and of those to the left and right.
    fn halves(&mut self, place: Place) -> [Literal; 2] {
        let [down, right, up, left] = self.sides[place];
        [self.circuit.differ(down, up), self.circuit.differ(right, left)]
    }
}

impl Unknowns for Figure<'_> {
    fn circuit(&mut self) -> &mut Circuit {
        &mut self.circuit
    }

    fn visits(&mut self, cell: usize) -> Literal {
        self.visited[cell]
    }

    fn joins(&mut self, cells: [usize; 2]) -> Literal {
        self.between(cells)
    }

    fn goes_straight(&mut self, cell: usize) -> Literal {
        let [upright, across] = self.halves(cell);
        self.circuit.all([self.visited[cell], !upright, !across])
    }

    fn turns(&mut self, cell: usize) -> Literal {
        let halves = self.halves(cell);
        self.circuit.all(halves)
    }

    fn uses_side(&mut self, cell: usize, side: Offset) -> Literal {
        self.between(self.grid.corners_of_side(cell, side))
    }

    fn encloses(&mut self, cell: usize) -> Literal {
        self.speaks_of_inside = true;
        let place = self.grid.place_of_cell(cell);
        let is_off_loop = if self.grid.is_of_corners() { Literal::TRUE } else { !self.visited[place] };
        self.circuit.and(self.faces[place], is_off_loop)
    }

    fn ends_at(&mut self, cell: usize) -> Literal {
        let may_end = self.rules.is_door(cell) || self.rules.end == End::Anywhere;
        if may_end && self.rules.fixed_start() != Some(cell) { self.stubs[cell] } else { Literal::FALSE }
    }
}
