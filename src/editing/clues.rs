//! Edits of what a cell holds over its ground, which other edits must leave as it is.

use super::grid_editor::GridEditor;
use super::{Outcome, in_order};
use crate::kinds::Site;
use crate::model::{Cell, Clue, Pos};
use crate::syntax::{Keyword, Redrawing};

/// Whether a puzzle takes such a cell as a clue, which stands over whatever else is there.
pub(super) fn is_a_clue(cell: Cell, site: Site<'_>) -> bool {
    match cell {
        Cell::Number => site.word(Keyword::Numbers) == Some("clues"),
        _ => cell.arrow().is_some() && site.block.find(Keyword::Arrows).is_some(),
    }
}

/// Why a puzzle's rules have no place for such a cell, if they have none.
pub(super) fn objection_to(cell: Cell, site: Site<'_>) -> Option<&'static str> {
    let has_genres_end = site.block.find(Keyword::End).is_some_and(|it| it.origin.is_some());
    match cell {
        _ if cell == Cell::Floor || is_a_clue(cell, site) => None,
        Cell::Door if has_genres_end => Some("its genre says where a route ends, so it has no door"),
        _ => site.conflict_with(cell),
    }
}

impl GridEditor<'_> {
    /// Whether a mark has taken this character, in either case.
    pub fn is_a_mark(&self, character: char) -> bool {
        self.grid.clues().is_some_and(|it| it.marks.iter().any(|mark| mark.character.eq_ignore_ascii_case(&character)))
    }

    pub(super) fn clue_at(&self, pos: Pos) -> Clue {
        self.grid.index(pos).map(|cell| self.grid.clue(cell)).unwrap_or_default()
    }

    /// The text of a cell without its clue.
    pub(super) fn ground_at(&self, pos: Pos) -> String {
        let ground = self.grid.cell(pos).unwrap_or(Cell::Floor);
        match self.grid.index(pos).filter(|_| !ground.is_basic()) {
            Some(place) => self.grid.spell_ground(place),
            None => self.symbol(ground).unwrap_or_default(),
        }
    }

    /// The text of a cell that has this ground and this clue.
    pub(super) fn spell(&self, ground: &str, clue: Clue) -> String {
        match self.grid.clues().filter(|_| clue != Clue::default()) {
            Some(clues) => format!("{}{}", ground.trim_start_matches('.'), clues.spell(clue)),
            None => ground.into(),
        }
    }

    /// Gives each position the number or the arrow that `value` spells or, if the first has it and `may_erase`, takes it
    /// away. All else in the cell stays.
    pub(super) fn paint_clue(&self, positions: &[Pos], cell: Cell, value: &str, may_erase: bool) -> Outcome {
        let (number, arrow) = (value.parse().ok(), cell.arrow());
        let holds = |clue: Clue| if arrow.is_some() { clue.arrow == arrow } else { clue.number == number };
        let is_erasing = may_erase && holds(self.clue_at(positions[0]));
        let mut redrawing = Redrawing::default();
        for &pos in std::collections::BTreeSet::from_iter(positions) {
            let old = self.clue_at(pos);
            if holds(old) != is_erasing {
                continue;
            }
            let new = match arrow {
                Some(_) => Clue { arrow: arrow.filter(|_| !is_erasing), ..old },
                None => Clue { number: number.filter(|_| !is_erasing), ..old },
            };
            redrawing.cells.push((pos, self.spell(&self.ground_at(pos), new)));
        }
        in_order(self.redraw(&redrawing))
    }
}
