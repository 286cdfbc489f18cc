//! The pairs of places that a route may join, each with a literal. A slide is several links, and a portal's twins have
//! one.

use std::cmp::Reverse;

use super::formula::Formula;
use crate::budget::{Budget, Stop};
use crate::graph::Adjacency;
use crate::model::{Cell, Direction, Move, Moves, Numbers, Place, Rules};
use crate::rules::Literal;

/// For the tables and the first clauses, which are paid for before they are made.
const BYTES_FOR_A_PLACE: usize = 1500;
const BYTES_FOR_A_CROSSING: usize = 300;

/// A way from one place straight into the next.
#[derive(Clone, Copy, Default)]
pub struct Crossing {
    pub from: Place,
    pub to: Place,
    /// `None` for a leap, an edge, or the hop between a portal's twins.
    pub heading: Option<Direction>,
    /// An edge's seconds. On a grid it is the cells that take time.
    pub seconds: u32,
}

/// Whether a move that enters this place goes on if it can.
pub fn slides(rules: &Rules, place: Place) -> bool {
    let cell = rules.cell(place);
    (cell == Cell::Ice || rules.moves == Moves::Slides && cell != Cell::Portal) && !rules.is_door(place)
}

/// Where a move leads first, if no wall or arrow stops it. What the walker has done so far may still do so.
pub fn crossing(rules: &Rules, from: Place, way: Move) -> Option<Crossing> {
    let (to, heading, seconds) = match way {
        Move::Wait => return None,
        Move::Along(number) => {
            let edge = rules.graph()?.edges()[number as usize];
            (edge.beyond(from)?, None, edge.seconds)
        }
        Move::By(offset) => {
            let grid = rules.grid().filter(|_| rules.cell(from).arrow().is_none_or(|it| it.offset() == offset))?;
            let times = rules.number_as(Numbers::Jumps, from).map_or(1, i64::from);
            let there = grid.pos(from).offset((offset.0.saturating_mul(times), offset.1.saturating_mul(times)));
            let to = grid.index(there).filter(|_| !grid.parts(grid.pos(from), there))?;
            (to, Direction::of(offset), 0)
        }
    };
    let can_enter = rules.is_open(to) && rules.twin(to).is_none_or(|twin| twin != from && rules.is_open(twin));
    can_enter.then_some(Crossing { from, to, heading, seconds })
}

/// Every crossing from a place that some route might make.
fn crossings_from(rules: &Rules, from: Place) -> impl Iterator<Item = Crossing> {
    let is_there = move |it: &Crossing| rules.grid().is_none_or(|grid| !grid.lacks_link(from, Some(it.to)));
    let moves = rules.moves_from(from).filter_map(move |way| crossing(rules, from, way)).filter(is_there);
    let hop = rules.twin(from).filter(|&to| rules.is_open(to)).map(|to| Crossing { from, to, ..Crossing::default() });
    let is_open = rules.is_open(from);
    moves.chain(hop).filter(move |_| is_open)
}

/// Every crossing, ascending by where it is from. Without directions, it is only those to a greater place.
pub fn crossings(rules: &Rules, is_directed: bool, budget: &Budget) -> Result<Vec<Crossing>, Stop> {
    let is_useful = |it: &Crossing| match is_directed {
        true => !rules.is_door(it.from) && (rules.is_loop() || rules.fixed_start() != Some(it.to)),
        false => it.from < it.to,
    };
    let (mut all, mut memory) = (Vec::new(), budget.hold(rules.places() * BYTES_FOR_A_PLACE)?);
    for from in 0..rules.places() {
        budget.spend(20 * rules.moves_from(from).count())?;
        all.extend(crossings_from(rules, from).filter(is_useful));
        memory.grow_to(all.len() * BYTES_FOR_A_CROSSING)?;
    }
    Ok(all)
}

/// Whether each crossing can be made backwards too.
pub fn are_two_way(rules: &Rules) -> bool {
    !rules.has_one_way() && rules.moves != Moves::Pawn && rules.numbers != Some(Numbers::Jumps)
}

pub struct Links {
    /// The lesser place first.
    all: Vec<([Place; 2], Literal)>,
    around: Adjacency,
    /// If every link joins two cells side by side: for each place, its links in the order of [`Direction::ALL`].
    sides: Vec<[Literal; 4]>,
}

impl Links {
    pub fn new(rules: &Rules, crossings: &[Crossing], formula: &mut Formula<'_>) -> Self {
        let mut pairs = Vec::from_iter(crossings.iter().map(|it| (it.from.min(it.to), Reverse(it.from.max(it.to)))));
        pairs.sort();
        pairs.dedup();
        let all = Vec::from_iter(pairs.into_iter().map(|(one, other)| ([one, other.0], formula.input())));
        let ends = all.iter().zip(0..).flat_map(|(link, number)| link.0.map(|end| (end, number)));
        let around = Adjacency::from_pairs(rules.places(), ends);
        let sides = rules.grid().and_then(|grid| {
            let mut sides = vec![[Literal::FALSE; 4]; grid.area()];
            for &([one, other], link) in &all {
                let way = Direction::PAWN.into_iter().find(|&way| grid.pos(one).step(way) == grid.pos(other))?;
                (sides[one][way as usize], sides[other][way.opposite() as usize]) = (link, link);
            }
            Some(sides)
        });
        Self { all, around, sides: sides.unwrap_or_default() }
    }

    pub fn all(&self) -> &[([Place; 2], Literal)] {
        &self.all
    }

    /// Each place that a link may lead to, and the link.
    pub fn at(&self, place: Place) -> impl Iterator<Item = (Place, Literal)> + Clone {
        let links = self.around.of(place).iter().map(|&number| self.all[number as usize]);
        links.map(move |([one, other], link)| (one ^ other ^ place, link))
    }

    pub fn between(&self, ends: [Place; 2]) -> Literal {
        self.number(ends).map_or(Literal::FALSE, |number| self.all[number].1)
    }

    /// Where a link stands in [`Self::all`].
    pub fn number(&self, [one, other]: [Place; 2]) -> Option<usize> {
        let key = |[one, other]: [Place; 2]| (one.min(other), Reverse(one.max(other)));
        let near = self.around.of(one);
        let found = near.binary_search_by_key(&key([one, other]), |&number| key(self.all[number as usize].0));
        found.ok().map(|nth| near[nth] as usize)
    }

    /// The link from a portal to its twin.
    pub fn hop(&self, portal: Place, rules: &Rules) -> Literal {
        rules.twin(portal).map_or(Literal::FALSE, |twin| self.between([portal, twin]))
    }

    /// Whether every link joins two cells side by side, which the next two need.
    pub fn are_sides(&self) -> bool {
        !self.sides.is_empty()
    }

    pub fn sides(&self, place: Place) -> [Literal; 4] {
        self.sides[place]
    }

    pub fn side(&self, place: Place, way: Direction) -> Literal {
        self.sides[place][way as usize]
    }
}
