//! The rules for which it matters which way a route goes: arrows, turns, keys, and numbers in order or as steps.

use std::collections::BTreeMap;

use super::drawing::OpenDrawing;
use crate::budget::Stop;
use crate::model::{Cell, Direction, Numbers, Place, Rules};
use crate::rules::Literal;

/// For each place, whether the route leaves it each way of [`Direction::ALL`].
pub struct Arcs(Vec<[Literal; 4]>);

pub fn matter(rules: &Rules) -> bool {
    matches!(rules.numbers, Some(Numbers::Order | Numbers::Steps))
        || rules.turns.is_some()
        || rules.has_cell(|cell| cell == Cell::Lock || cell.arrow().is_some())
}

/// Where a loop's numbers are counted from.
pub fn loop_start(rules: &Rules) -> Option<Place> {
    let first_number = || rules.grid().filter(|_| rules.numbers == Some(Numbers::Order))?.numbered().first().copied();
    rules.fixed_start().or_else(first_number).filter(|_| rules.is_loop())
}

impl Arcs {
    pub fn new(drawing: &mut OpenDrawing<'_>) -> Result<Self, Stop> {
        let (rules, grid) = (drawing.rules, drawing.grid);
        let mut arcs = Self(vec![[Literal::FALSE; 4]; grid.area()]);
        for place in 0..grid.area() {
            let arrow = grid.cells()[place].arrow();
            for (way, ..) in drawing.links_at(place).filter(|it| arrow.is_none_or(|arrow| arrow == it.0)) {
                arcs.0[place][way as usize] = drawing.formula.input();
            }
        }
        for place in 0..grid.area() {
            arcs.keep_moves(place, drawing);
            drawing.formula.account()?;
        }
        for letter in crate::graph::ones(grid.key_bits(Cell::Lock).into()) {
            let with_letter = |cell| Vec::from_iter(grid.places_of(cell).filter(|&it| grid.key_bit(it) == 1 << letter));
            arcs.keep_before(&with_letter(Cell::Key), &with_letter(Cell::Lock), drawing)?;
        }
        match rules.numbers {
            Some(Numbers::Order) => {
                grid.numbered().windows(2).try_for_each(|it| arcs.keep_before(&it[..1], &it[1..], drawing))?
            }
            Some(Numbers::Steps) => (0..grid.numbered().len()).try_for_each(|nth| arcs.keep_step(nth, drawing))?,
            _ => {}
        }
        Ok(arcs)
    }

    pub fn leaving(&self, place: Place, way: Direction) -> Literal {
        self.0[place][way as usize]
    }

    pub fn all(&self) -> impl Iterator<Item = Literal> {
        self.0.iter().flatten().copied()
    }

    /// Each place that the route may come from, the way that it then goes, and whether it does.
    fn entering(&self, place: Place, drawing: &OpenDrawing<'_>) -> Vec<(Place, Direction, Literal)> {
        drawing
            .links_at(place)
            .map(|(way, from, _)| (from, way.opposite(), self.leaving(from, way.opposite())))
            .collect()
    }

    fn keep_moves(&self, place: Place, drawing: &mut OpenDrawing<'_>) {
        let (entering, visited) = (self.entering(place, drawing), drawing.visited[place]);
        for (way, next, link) in drawing.links_at(place).filter(|it| it.1 > place) {
            drawing.formula.one_of(&[self.leaving(place, way), self.leaving(next, way.opposite())], link);
        }
        drawing.formula.one_of(&Vec::from_iter(entering.iter().map(|it| it.2).chain([drawing.begins[place]])), visited);
        drawing.formula.one_of(&[&self.0[place][..], &[drawing.finishes[place]]].concat(), visited);
        if let Some(allowed) = &drawing.rules.turns {
            for &(_, heading, arc) in &entering {
                let barred = Direction::ALL.into_iter().filter(|&way| !allowed.contains(&heading.turn_to(way)));
                barred.for_each(|way| drawing.formula.clause([!arc, !self.leaving(place, way)]));
            }
        }
    }

    /// None of `later` is entered until one of `earlier` has been. Each place's literal says that one has by then, and
    /// passes the burden back along the route.
    fn keep_before(&self, earlier: &[Place], later: &[Place], drawing: &mut OpenDrawing<'_>) -> Result<(), Stop> {
        let literal = |place: Place| if earlier.contains(&place) { Literal::TRUE } else { drawing.formula.input() };
        let has_passed = Vec::from_iter((0..self.0.len()).map(literal));
        later.iter().for_each(|&place| drawing.formula.clause([!drawing.visited[place], has_passed[place]]));
        let start = loop_start(drawing.rules);
        for (place, &passed) in has_passed.iter().enumerate().filter(|it| *it.1 != Literal::TRUE) {
            let begins = if start == Some(place) { Literal::TRUE } else { drawing.begins[place] };
            drawing.formula.clause([!passed, !begins]);
            for (from, _, arc) in self.entering(place, drawing) {
                drawing.formula.clause([!passed, !arc, has_passed[from]]);
            }
            drawing.formula.account()?;
        }
        Ok(())
    }

    /// Goes back from the nth number a step at a time, to the number before it or to the start. Each literal says that
    /// a place is the route's cell at that step.
    fn keep_step(&self, nth: usize, drawing: &mut OpenDrawing<'_>) -> Result<(), Stop> {
        let (grid, numbered) = (drawing.grid, drawing.grid.numbered());
        let (before, own) = (nth.checked_sub(1).map(|it| numbered[it]), grid.label(numbered[nth]) as usize);
        let first = before.map_or(1, |before| grid.label(before) as usize);
        let mut layer = BTreeMap::from([(numbered[nth], Literal::TRUE)]);
        for step in (first..own).rev().take(grid.area()) {
            let can_be = |place: Place| match before {
                Some(before) if step == first || place == before => step == first && place == before,
                _ if grid.number(place).is_some() => false,
                Some(before) => {
                    let (one, other) = (grid.pos(before), grid.pos(place));
                    one.row.abs_diff(other.row) + one.column.abs_diff(other.column) <= (step - first) as u64
                }
                None => true,
            };
            let mut earlier = BTreeMap::new();
            for (place, is_there) in layer {
                let mut sources = vec![!is_there];
                for (from, _, arc) in self.entering(place, drawing) {
                    let was_there = if can_be(from) {
                        *earlier.entry(from).or_insert_with(|| drawing.formula.input())
                    } else {
                        Literal::FALSE
                    };
                    drawing.formula.clause([!is_there, !arc, was_there]);
                    sources.push(was_there);
                }
                drawing.formula.clause(sources);
                drawing.formula.clause([!is_there, !drawing.begins[place]]);
                drawing.formula.account()?;
            }
            layer = earlier;
        }
        for (place, is_there) in layer.into_iter().filter(|_| before.is_none()) {
            drawing.formula.clause([!is_there, drawing.begins[place]]);
        }
        drawing.formula.clause([(own <= grid.area()).into()]);
        Ok(())
    }
}
