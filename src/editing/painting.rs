//! Puts cells and thin walls into a grid, with any statement that they need.

use super::clues::{is_a_clue, objection_to};
use super::grid_editor::GridEditor;
use super::listing::{list, move_positions, set};
use super::{Outcome, in_order};
use crate::diagnostic::Edit;
use crate::model::{Cell, MAX_NUMBER, Pos, Side};
use crate::source::Span;
use crate::syntax::{Keyword, Kind, Redrawing};
use crate::words;

/// Those that are offered. A grid has no other use for them.
pub const PORTALS: &str = "@&$%?!";

impl GridEditor<'_> {
    /// The statement that can list this cell in place of drawing it.
    fn lister(&self, cell: Cell) -> Option<Keyword> {
        let keywords: &[Keyword] = match cell {
            Cell::Start => &[Keyword::Start],
            Cell::Door => &[Keyword::Door],
            Cell::Knight => &[Keyword::Knight, Keyword::Given],
            Cell::Star => &[Keyword::Visit],
            _ => &[],
        };
        keywords.iter().copied().find(|&keyword| self.site.block.kind.takes(keyword))
    }

    fn lists(&self, cell: Cell, pos: Pos) -> bool {
        let mut statements = self.lister(cell).into_iter().flat_map(|keyword| self.site.block.all(keyword));
        statements.any(|statement| statement.positions().iter().any(|listed| listed.value == pos))
    }

    /// `value` is the text of a cell that has no symbol of its own.
    fn holds(&self, cell: Cell, value: &str, pos: Pos) -> bool {
        let Some(place) = self.grid.index(pos) else { return false };
        let is_alike = !cell.row().symbols.is_empty() || self.grid.spell_ground(place) == value;
        self.grid.cells()[place] == cell && is_alike || self.lists(cell, pos)
    }

    fn is_drawn_as_floor(&self, pos: Pos) -> bool {
        matches!(&self.table.cells[pos.row as usize][pos.column as usize][..], "" | ".")
    }

    pub(super) fn unlist(&self, cells: &[Cell], positions: &[Pos]) -> Vec<Edit> {
        let keywords: Vec<Keyword> =
            cells.iter().filter_map(|&cell| self.lister(cell)).filter(|_| !self.is_of_corners).collect();
        move_positions(self.site, &keywords, |pos| Some(pos).filter(|pos| !positions.contains(pos)))
    }

    /// Puts `cell` at each position or, if the first has it already, takes it away from each. `value` is the number,
    /// the letter of a key or a lock, or the character of a portal.
    pub fn paint(&self, positions: &[Pos], cell: Cell, value: &str) -> Outcome {
        self.brush(positions, cell, value, true)
    }

    /// The same, but it takes nothing away.
    pub fn put(&self, positions: &[Pos], cell: Cell, value: &str) -> Outcome {
        self.brush(positions, cell, value, false)
    }

    fn brush(&self, positions: &[Pos], cell: Cell, value: &str, may_erase: bool) -> Outcome {
        let kind = self.site.block.kind;
        if !kind.cells.contains(&cell) {
            return Err(format!("a {} cannot have {}", kind.noun, cell.word()));
        } else if positions.is_empty() || positions.iter().any(|&pos| self.grid.index(pos).is_none()) {
            return Err("there is no such cell".into());
        } else if let Some(objection) = objection_to(cell, self.site) {
            return Err(objection.into());
        }
        let mut positions = positions[..if cell == Cell::Start { 1 } else { positions.len() }].to_vec();
        let (value, declaration) = self.declare(cell, value)?;
        if is_a_clue(cell, self.site) {
            return self.paint_clue(&positions, cell, &value, may_erase);
        }
        let is_erasing = may_erase && cell != Cell::Floor && self.holds(cell, &value, positions[0]);
        positions.retain(|&pos| cell == Cell::Floor || self.holds(cell, &value, pos) == is_erasing);
        positions.sort_unstable();
        positions.dedup();
        in_order(match self.lister(cell) {
            _ if positions.is_empty() => Vec::new(),
            _ if is_erasing => {
                // What a listed start, door or star stands on stays.
                let is_drawn =
                    |pos: &Pos| self.grid.cell(*pos) == Some(cell) && (cell == Cell::Star || !self.lists(cell, *pos));
                let drawn: Vec<Pos> = positions.iter().copied().filter(is_drawn).collect();
                [self.clear(&drawn), self.unlist(&[cell], &positions)].concat()
            }
            Some(keyword) if self.is_better_listed(cell, keyword, &positions) => self.list(cell, keyword, &positions),
            _ => [self.draw(cell, &value, &positions), Vec::from_iter(declaration)].concat(),
        })
    }

    /// An end is listed where that keeps a number or a symbol beneath it.
    fn is_better_listed(&self, cell: Cell, keyword: Keyword, positions: &[Pos]) -> bool {
        let is_kept = |pos: &Pos| self.grid.cell(*pos).is_some_and(|under| !under.is_basic() && under != Cell::Portal);
        self.open_floor().is_some() && cell != Cell::Star
            || self.symbol(cell).is_none()
            || keyword == Keyword::Start && self.site.block.find(keyword).is_some()
            || matches!(cell, Cell::Start | Cell::Door) && positions.iter().any(is_kept)
    }

    /// The cell's new text, with its clue as it was.
    fn under_clue(&self, pos: Pos, ground: &str) -> (Pos, String) {
        (pos, self.spell(ground, self.clue_at(pos)))
    }

    fn clear(&self, positions: &[Pos]) -> Vec<Edit> {
        let floor = self.table.floor_text();
        let cells =
            positions.iter().filter(|&&pos| !self.is_drawn_as_floor(pos)).map(|&pos| self.under_clue(pos, floor));
        self.redraw(&Redrawing { cells: cells.collect(), ..Redrawing::default() })
    }

    /// Where the start was, if `cell` is a new one.
    fn old_start(&self, cell: Cell) -> impl Iterator<Item = Pos> {
        self.grid.find(Cell::Start).filter(move |_| cell == Cell::Start)
    }

    fn list(&self, cell: Cell, keyword: Keyword, positions: &[Pos]) -> Vec<Edit> {
        let is_in_the_way = |pos: &Pos| {
            let is_kept = |under: Cell| cell != Cell::Knight && !under.is_basic() && under != Cell::Portal;
            self.open_floor().is_none() && !self.grid.cell(*pos).is_some_and(is_kept)
        };
        let cleared: Vec<Pos> = positions.iter().copied().filter(is_in_the_way).chain(self.old_start(cell)).collect();
        let others: Vec<Cell> = [Cell::Start, Cell::Door, Cell::Knight].into_iter().filter(|&it| it != cell).collect();
        let items = Vec::from_iter(positions.iter().map(Pos::to_string)).join(", ");
        let listing =
            if cell == Cell::Start { set(self.site, keyword, &items) } else { list(self.site, keyword, &items) };
        [self.clear(&cleared), self.unlist(&others, positions), vec![listing]].concat()
    }

    fn draw(&self, cell: Cell, value: &str, positions: &[Pos]) -> Vec<Edit> {
        let changed = positions.iter().filter(|&&pos| cell != Cell::Floor || !self.is_drawn_as_floor(pos));
        let cells =
            changed.map(|&pos| if cell == Cell::Floor { (pos, value.into()) } else { self.under_clue(pos, value) });
        let cells =
            cells.chain(self.old_start(cell).map(|pos| self.under_clue(pos, self.table.floor_text()))).collect();
        // A listed start, door or star may stand on a number or a symbol.
        let displaced: &[Cell] = match cell {
            Cell::Floor | Cell::Wall | Cell::Knight => &[Cell::Start, Cell::Door, Cell::Knight, Cell::Star],
            _ if cell.is_basic() || cell == Cell::Portal => &[Cell::Start, Cell::Door, Cell::Knight],
            _ => &[Cell::Knight],
        };
        [self.redraw(&Redrawing { cells, ..Redrawing::default() }), self.unlist(displaced, positions)].concat()
    }

    /// The cell's text, and the edit that gives it a meaning if it has none yet.
    fn declare(&self, cell: Cell, value: &str) -> Result<(String, Option<Edit>), String> {
        let (site, value) = (self.site, value.trim());
        let mark = value.parse::<char>().ok();
        let extend = |keyword: Keyword, mark: char| match site.block.find(keyword) {
            _ if self.declared_characters(keyword).contains(mark) => None,
            Some(statement) if statement.origin.is_none() => Some(Edit::new(Span::at(statement.span.end()), mark)),
            _ => Some(set(site, keyword, &format!("{}{mark}", self.declared_characters(keyword)))),
        };
        match cell {
            Cell::Key | Cell::Lock | Cell::Portal if mark.is_some_and(|it| self.is_a_mark(it)) => {
                Err(format!("{} is a mark here", words::quote(value)))
            }
            Cell::Number => {
                let number = value.parse::<u32>().ok().filter(|&number| number <= MAX_NUMBER);
                let number = number.ok_or_else(|| format!("a number is from 0 to {}", words::number(MAX_NUMBER)))?;
                let meaning = site.block.find(Keyword::Numbers).is_none().then(|| set(site, Keyword::Numbers, "order"));
                Ok((number.to_string(), meaning))
            }
            Cell::Key | Cell::Lock => {
                let letter = mark.filter(char::is_ascii_alphabetic).ok_or("a key is one letter, from a to z")?;
                let (key, lock) = (letter.to_ascii_lowercase(), letter.to_ascii_uppercase());
                match Cell::in_maze(key).filter(|_| !self.declared_characters(Keyword::Keys).contains(key)) {
                    Some(usual) => Err(format!("`{key}` draws {}; choose another letter", usual.word())),
                    None => Ok((if cell == Cell::Key { key } else { lock }.into(), extend(Keyword::Keys, key))),
                }
            }
            Cell::Portal => {
                let is_known = |mark: &char| {
                    PORTALS.contains(*mark) || self.grid.find(cell).any(|pos| self.holds(cell, value, pos))
                };
                let mark = mark.filter(is_known).ok_or_else(|| format!("a portal is one of `{PORTALS}`"))?;
                Ok((mark.into(), extend(Keyword::Portals, mark)))
            }
            _ => match self.symbol(cell) {
                None if self.lister(cell).is_none() => {
                    let owner = if self.is_a_mark(cell.symbol()) { "mark" } else { "key" };
                    Err(format!("`{}` is a {owner} here", cell.symbol()))
                }
                symbol => Ok((symbol.unwrap_or_default(), None)),
            },
        }
    }

    /// Puts a thin wall on each side or, if the first has one, takes them down.
    pub fn paint_sides(&self, sides: &[Side]) -> Outcome {
        let is_inside = |side: &Side| side.cells().iter().all(|&cell| self.grid.index(cell).is_some());
        if !Self::takes_thin_walls(self.site.block.kind) {
            return Err(format!("a {} has no thin walls", self.site.block.kind.noun));
        } else if self.is_of_corners {
            return Err("with `places corners`, there are no thin walls".into());
        } else if sides.is_empty() || !sides.iter().all(is_inside) {
            return Err("a thin wall stands between two cells".into());
        }
        let is_raising = !self.grid.has_thin_wall(sides[0]);
        let changed = sides.iter().filter(|&&side| self.grid.has_thin_wall(side) != is_raising);
        let mut sides: Vec<(Side, bool)> = changed.map(|&side| (side, is_raising)).collect();
        sides.sort_unstable();
        sides.dedup();
        in_order(self.redraw(&Redrawing { sides, ..Redrawing::default() }))
    }

    /// Only a walker is stopped by them.
    pub(super) fn takes_thin_walls(kind: &Kind) -> bool {
        kind.cells.contains(&Cell::Start)
    }
}
