//! A change to a grid, made both to the rules, for the solver to try, and to the text, for the author to take.

use crate::diagnostic::Edit;
use crate::kinds::Site;
use crate::model::{Cell, Clue, Grid, Place, Rules, Side};
use crate::syntax::{Keyword, Redrawing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Floor(Place),
    Wall(Place),
    Number(Place, u32),
    /// All that a cell holds over its ground, which may be nothing.
    Clue(usize, Clue),
    /// Puts a thin wall up, or takes it down.
    ThinWall(Side, bool),
}

impl Change {
    pub fn apply(changes: &[Change], rules: &Rules) -> Rules {
        rules.with_grid(|grid| changes.iter().for_each(|change| change.make(grid)))
    }

    fn make(self, grid: &mut Grid) {
        match self {
            Change::Floor(place) => grid.set(place, Cell::Floor, 0),
            Change::Wall(place) => grid.set(place, Cell::Wall, 0),
            Change::Number(place, number) => grid.set(place, Cell::Number, number),
            Change::Clue(cell, clue) => grid.clues_mut().set(cell, clue),
            Change::ThinWall(side, is_there) => grid.set_thin_wall(side, is_there),
        }
    }

    /// What it takes away or puts there, and where: `the number 7 at (1, 2)`.
    pub fn subject(self, grid: &Grid) -> String {
        match self {
            Change::Floor(place) => match grid.number(place) {
                Some(number) => format!("the number {number} at {}", grid.pos(place)),
                None => format!("the {} at {}", grid.cells()[place].row().name, grid.pos(place)),
            },
            Change::Clue(cell, new) => {
                let (article, clue) = if new == Clue::default() { ("the clue ", grid.clue(cell)) } else { ("", new) };
                let spelled = grid.clues().map(|clues| clues.spell(clue)).unwrap_or_default();
                format!("{article}{} at {}", crate::words::quote(&spelled), grid.pos_of_cell(cell))
            }
            Change::Wall(place) => format!("a wall at {}", grid.pos(place)),
            Change::Number(place, number) => format!("the number {number} at {}", grid.pos(place)),
            Change::ThinWall(side, is_new) => {
                let [one, other] = side.cells();
                format!("{} thin wall between {one} and {other}", if is_new { "a" } else { "the" })
            }
        }
    }
}

impl Site<'_> {
    pub(in crate::kinds) fn redraw(self, grid: &Grid, changes: &[Change]) -> Vec<Edit> {
        let is_x_a_lock =
            self.block.find(Keyword::Keys).is_some_and(|it| it.value_text(self.source.text()).contains(['x', 'X']));
        let (mut redrawing, mut changed) = (Redrawing::default(), grid.clone());
        changes.iter().for_each(|change| change.make(&mut changed));
        for &change in changes {
            match change {
                Change::Floor(cell) | Change::Wall(cell) | Change::Number(cell, _) | Change::Clue(cell, _) => {
                    let spelled = changed.spell(cell);
                    let is_misread = is_x_a_lock && changed.cells()[cell] == Cell::Wall;
                    redrawing.cells.push((
                        grid.pos_of_cell(cell),
                        if is_misread { spelled.replacen('X', "#", 1) } else { spelled },
                    ));
                }
                Change::ThinWall(side, is_there) => redrawing.sides.push((side, is_there)),
            }
        }
        match (self.block.drawing(), self.block.find(Keyword::Size)) {
            (Some(drawing), _) => redrawing.of_drawing(drawing, self.source),
            (_, Some(size)) => redrawing.of_size(grid.size_in_cells(), size.span, self.source),
            _ => Vec::new(),
        }
    }

    /// Where the thing that a change takes away is written.
    pub(in crate::kinds) fn changed(self, grid: &Grid, change: Change) -> Option<crate::source::Span> {
        match change {
            Change::Floor(place) | Change::Wall(place) | Change::Number(place, _) => self.cell(grid.pos(place)),
            Change::Clue(cell, _) => self.cell(grid.pos_of_cell(cell)),
            Change::ThinWall(side, _) => self.side(side),
        }
    }
}
