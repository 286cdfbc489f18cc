//! What an author is offered to put in a grid: all that its rules allow or, in a genre of clues, what it is made of.

use super::clues::{is_a_clue, objection_to};
use super::grid_editor::GridEditor;
use crate::diagnostic::Diagnostics;
use crate::kinds::maze::{Item, Palette};
use crate::model::Cell;
use crate::syntax::Keyword;

pub struct Toolbox {
    pub cells: Vec<Cell>,
    /// The palette's clues, and each mark that is in none of them.
    pub items: Vec<Item>,
    pub has_thin_walls: bool,
    pub has_regions: bool,
}

impl GridEditor<'_> {
    pub fn toolbox(&self) -> Toolbox {
        let (site, grid) = (self.site, &self.grid);
        let states = |keyword| site.block.find(keyword).is_some();
        let palette = grid.clues().map(|clues| Palette::read(clues, site, &mut Diagnostics::default()));
        let Palette { mut items, has_regions, .. } = palette.unwrap_or_default();
        let is_about_drawing = site.speaks_of_drawing();
        let is_of_clues = states(Keyword::Palette)
            || is_about_drawing && !items.is_empty()
            || site.word(Keyword::Numbers) == Some("pairs");
        let is_bare = |item: &Item| item.marks == 0 && item.numbers.is_none() && !item.has_arrow;
        let lists_walls = items.iter().any(|item| item.is_wall && is_bare(item));
        // With no `palette`, any number will do, and it leaves the cell's mark alone.
        items.retain(|item| !is_bare(item) && (states(Keyword::Palette) || item.numbers.is_none()));
        let listed = items.iter().fold(0, |marks, item| marks | item.marks);
        let marks = (0..grid.clues().map_or(0, |clues| clues.marks.len())).map(|mark| 1 << mark);
        items.extend(marks.filter(|mark| listed & mark == 0).map(|marks| Item { marks, ..Item::default() }));
        let has_walls = lists_walls
            || site.block.all(Keyword::Visit).any(|it| it.value_text(site.source.text()).eq_ignore_ascii_case("all"))
            || !states(Keyword::Palette) && site.word(Keyword::End) != Some("start");
        let belongs = |cell: Cell| match cell {
            Cell::Floor => true,
            Cell::Door => !states(Keyword::End),
            Cell::Start => site.word(Keyword::End) != Some("start") || site.word(Keyword::Revisit) == Some("yes"),
            Cell::Wall => has_walls,
            Cell::Number => states(Keyword::Numbers) && items.iter().all(|item| item.numbers.is_none()),
            Cell::Key | Cell::Lock => states(Keyword::Keys),
            Cell::Portal => states(Keyword::Portals),
            _ => is_a_clue(cell, site) && items.iter().all(|item| !item.has_arrow),
        };
        let is_there = |cell: Cell| grid.has_cell(|it| it.row().name == cell.row().name);
        let is_offered = |&cell: &Cell| {
            let is_taken = is_a_clue(cell, site) && !belongs(cell);
            !is_taken && (!is_of_clues || belongs(cell) || is_there(cell)) && objection_to(cell, site).is_none()
        };
        let may_have_thin_walls = Self::takes_thin_walls(site.block.kind) && !self.is_of_corners;
        Toolbox {
            cells: site.block.kind.cells.iter().copied().filter(is_offered).collect(),
            has_thin_walls: may_have_thin_walls
                && (!is_of_clues || grid.has_thin_walls() || has_walls && !is_about_drawing),
            has_regions: has_regions || states(Keyword::Regions) || site.speaks_of_regions(),
            items,
        }
    }
}
