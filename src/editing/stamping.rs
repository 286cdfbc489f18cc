//! Puts an item of the palette into cells: its marks, its wall, a number from its range and an arrow, as one edit.

use std::collections::BTreeSet;

use super::grid_editor::GridEditor;
use super::{Outcome, in_order};
use crate::kinds::maze::Item;
use crate::model::{Cell, Clue, Look, Pos};
use crate::syntax::{Keyword, Redrawing};
use crate::words;

impl GridEditor<'_> {
    /// A click with the `nth` of the toolbox's items. `value` has its number and its arrow, as in `2>`. If the first
    /// position holds just that already, it is taken away from each.
    pub fn stamp(&self, positions: &[Pos], nth: usize, value: &str) -> Outcome {
        let items = self.toolbox().items;
        let item = items.get(nth).ok_or("this puzzle has no such tool")?;
        let mut clue = Clue { marks: item.marks, ..read(value, std::slice::from_ref(item))? };
        if item.numbers.is_some() && clue.number.is_none() {
            // A mark or a wall may stand without its number, and then an arrow has nothing to say.
            clue.arrow = None;
            if item.marks == 0 && !item.is_wall {
                return Err("choose a number first".into());
            }
        }
        let is_held = |pos: &Pos| {
            let old = self.clue_at(*pos);
            self.over(old, item, clue) == old && (!item.is_wall || self.grid.cell(*pos) == Some(Cell::Wall))
        };
        if positions.first().is_some_and(is_held) {
            let held = Vec::from_iter(positions.iter().copied().filter(is_held));
            return self.rewrite(&held, item.is_wall.then_some(Cell::Floor), |old| Clue {
                marks: old.marks & !item.marks,
                number: old.number.filter(|_| item.numbers.is_none()),
                arrow: old.arrow.filter(|_| !item.has_arrow),
            });
        }
        self.rewrite(positions, item.is_wall.then_some(Cell::Wall), |old| self.over(old, item, clue))
    }

    /// A key that is typed for that item: a number, an arrow or its mark. It keeps what goes with that in the cell.
    pub fn type_in(&self, positions: &[Pos], nth: usize, value: &str) -> Outcome {
        let items = self.toolbox().items;
        let item = items.get(nth).ok_or("this puzzle has no such tool")?;
        let is_mark = value.parse().is_ok_and(|character| self.is_a_mark(character));
        let typed = if is_mark { Clue::default() } else { read(value, &items)? };
        let takes_it =
            |it: &&Item| typed.number.is_none_or(|_| it.numbers.is_some()) && (typed.arrow.is_none() || it.has_arrow);
        let present = |old: Clue| items.iter().filter(takes_it).find(|it| !is_mark && it.marks == old.marks);
        let item = positions.first().and_then(|&pos| present(self.clue_at(pos))).unwrap_or(item);
        self.rewrite(positions, item.is_wall.then_some(Cell::Wall), |old| {
            let number = typed.number.or(old.number).filter(|_| item.numbers.is_some());
            let arrow = typed.arrow.or(old.arrow).filter(|_| item.has_arrow);
            self.over(old, item, Clue { marks: item.marks, number, arrow })
        })
    }

    /// What a cell holds once an item has put the `new` clue there. A target lies under the other marks. With no
    /// `palette`, numbers and arrows have tools of their own, so they stay too.
    fn over(&self, old: Clue, item: &Item, new: Clue) -> Clue {
        let marks = self.grid.clues().into_iter().flat_map(|clues| clues.marks.iter().zip(0..));
        let targets: u64 = marks.filter(|(mark, _)| mark.look == Some(Look::Target)).map(|(_, nth)| 1 << nth).sum();
        if item.marks & !targets == 0 && item.marks != 0 && item.numbers.is_none() && !item.has_arrow {
            return Clue { marks: old.marks & !targets | new.marks, ..old };
        }
        let is_layered = self.site.block.find(Keyword::Palette).is_none();
        Clue {
            marks: new.marks | if new.marks & targets == 0 { old.marks & targets } else { 0 },
            number: new.number.or(old.number.filter(|_| is_layered)),
            arrow: new.arrow.or(old.arrow.filter(|_| is_layered)),
        }
    }

    /// With no `ground`, each cell keeps its own.
    fn rewrite(&self, positions: &[Pos], ground: Option<Cell>, clue: impl Fn(Clue) -> Clue) -> Outcome {
        if positions.iter().any(|&pos| self.grid.index(pos).is_none()) {
            return Err("there is no such cell".into());
        }
        let ground_text = ground.map(|it| self.symbol(it).ok_or("marks have taken both characters of a wall"));
        let ground_text = ground_text.transpose()?;
        let cell = |&pos: &Pos| {
            let ground = ground_text.clone().unwrap_or_else(|| self.ground_at(pos));
            (pos, self.spell(&ground, clue(self.clue_at(pos))))
        };
        let cells = BTreeSet::from_iter(positions).into_iter().map(cell).collect();
        let walled = if ground == Some(Cell::Wall) { positions } else { &[] };
        let unlisted = self.unlist(&[Cell::Start, Cell::Door, Cell::Knight, Cell::Star], walled);
        in_order([self.redraw(&Redrawing { cells, ..Redrawing::default() }), unlisted].concat())
    }
}

/// A number, an arrow, both or neither, which one of these items must allow.
fn read(value: &str, items: &[Item]) -> Result<Clue, String> {
    let arrow = value.chars().last().and_then(Cell::in_maze).and_then(Cell::arrow);
    let digits = value[..value.len() - usize::from(arrow.is_some())].trim();
    let ranges = Vec::from_iter(items.iter().filter_map(|item| item.numbers.as_ref()));
    let number = digits.parse().ok().filter(|number| ranges.iter().any(|range| range.contains(number)));
    if arrow.is_some() && items.iter().all(|item| !item.has_arrow) || !digits.is_empty() && ranges.is_empty() {
        return Err(format!("the palette has no {}", words::quote(value)));
    } else if number.is_none() && !digits.is_empty() {
        let ranges = BTreeSet::from_iter(ranges.iter().map(|range| (range.start(), range.end())));
        let ranges = ranges.into_iter().map(|(least, most)| format!("from {least} to {most}"));
        return Err(format!("the palette's numbers are {}", words::list(ranges, "and")));
    }
    Ok(Clue { marks: 0, number, arrow })
}
