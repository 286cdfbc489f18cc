//! Adds and removes rows and columns, and turns and mirrors a grid, with all that its statements say of places.

use super::grid_editor::GridEditor;
use super::listing::{move_positions, set};
use super::{Outcome, in_order};
use crate::diagnostic::Edit;
use crate::model::{Cell, Direction, MAX_SIDE, Pos, Side, Turn};
use crate::syntax::Keyword;

const LISTING_PLACES: [Keyword; 6] =
    [Keyword::Start, Keyword::Door, Keyword::Visit, Keyword::Knight, Keyword::Given, Keyword::Path];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reshaping {
    /// The new one gets this number.
    AddRow(usize),
    AddColumn(usize),
    RemoveRow(usize),
    RemoveColumn(usize),
    /// A quarter, clockwise.
    Turn,
    MirrorLeftRight,
    MirrorTopBottom,
    /// Rows become columns.
    Transpose,
}

impl Reshaping {
    /// The new height and width, unless there is no such row or column.
    fn size(self, (height, width): (usize, usize)) -> Option<(usize, usize)> {
        match self {
            Self::AddRow(row) => (row <= height).then_some((height + 1, width)),
            Self::AddColumn(column) => (column <= width).then_some((height, width + 1)),
            Self::RemoveRow(row) => (row < height).then_some((height - 1, width)),
            Self::RemoveColumn(column) => (column < width).then_some((height, width - 1)),
            Self::Turn | Self::Transpose => Some((width, height)),
            Self::MirrorLeftRight | Self::MirrorTopBottom => Some((height, width)),
        }
    }

    /// Where a position goes, which may be off the grid as a knight's is.
    pub(super) fn moved(self, Pos { row, column }: Pos, (height, width): (usize, usize)) -> Option<Pos> {
        let added = |line: i64, new: usize| line.saturating_add((line >= new as i64).into());
        let removed = |line: i64, old: usize| (line != old as i64).then(|| line - i64::from(line > old as i64));
        let flipped = |line: i64, length: usize| (length as i64 - 1).saturating_sub(line);
        let (row, column) = match self {
            Self::AddRow(new) => (added(row, new), column),
            Self::AddColumn(new) => (row, added(column, new)),
            Self::RemoveRow(old) => (removed(row, old)?, column),
            Self::RemoveColumn(old) => (row, removed(column, old)?),
            Self::Turn => (column, flipped(row, height)),
            Self::MirrorLeftRight => (row, flipped(column, width)),
            Self::MirrorTopBottom => (flipped(row, height), column),
            Self::Transpose => (column, row),
        };
        Some(Pos { row, column })
    }

    /// The same for a corner of the cells. It goes with the cell below it and to its right, if there is one.
    fn moved_corner(self, corner: Pos, (height, width): (usize, usize)) -> Option<Pos> {
        match self {
            Self::AddRow(new) if new == height => Some(corner),
            Self::AddColumn(new) if new == width => Some(corner),
            // The two sides of what is removed become one.
            _ => self.moved(corner, (height + 1, width + 1)).or(Some(corner)),
        }
    }

    fn turned(self, direction: Direction) -> Direction {
        let (down, right) = direction.offset();
        let offset = match self {
            Self::Turn => (right, -down),
            Self::MirrorLeftRight => (down, -right),
            Self::MirrorTopBottom => (-down, right),
            Self::Transpose => (right, down),
            _ => (down, right),
        };
        Direction::of(offset).unwrap_or(direction)
    }

    /// The old row that a new one is written over.
    pub(super) fn origin(self, row: usize) -> Option<usize> {
        match self {
            Self::AddRow(new) => (row != new).then(|| row - usize::from(row > new)),
            Self::RemoveRow(old) => Some(row + usize::from(row >= old)),
            _ => Some(row),
        }
    }
}

impl GridEditor<'_> {
    pub fn reshape(&self, reshaping: Reshaping) -> Outcome {
        let (site, old_size) = (self.site, (self.grid.height(), self.grid.width()));
        let (height, width) = reshaping.size(old_size).ok_or("there is no such row or column")?;
        if height.min(width) == 0 || height.max(width) > MAX_SIDE {
            return Err("a grid has from 1 to 4,096 cells a side".into());
        }
        let keeps_pawn = Direction::PAWN.iter().all(|&way| Direction::PAWN.contains(&reshaping.turned(way)));
        if site.block.kind.takes(Keyword::Goal) && !keeps_pawn {
            return Err("a pawn moves only right and down, so its board cannot be turned that way".into());
        }
        let turning = |offset| Direction::of(offset).map_or(offset, |way| reshaping.turned(way).offset());
        if Direction::ALL.iter().any(|&way| reshaping.turned(way) != way) && !site.rules_survive(&turning) {
            return Err("its rules name directions or positions, which would not turn with it".into());
        }
        let ground = if site.block.find(Keyword::Size).is_some() {
            vec![set(site, Keyword::Size, &format!("{height}x{width}"))]
        } else if site.block.find(Keyword::Goal).is_some() {
            vec![set(site, Keyword::Goal, &Pos::new(height - 1, width - 1).to_string())]
        } else {
            self.reshape_drawing(reshaping, (height, width))?
        };
        let moved = if self.is_of_corners { Reshaping::moved_corner } else { Reshaping::moved };
        let places = move_positions(site, &LISTING_PLACES, |pos| moved(reshaping, pos, old_size));
        let regions = self.reshape_regions(reshaping, (height, width))?;
        let route = self.stretch_route(|pos| reshaping.moved(pos, old_size));
        in_order([ground, regions, places, route, self.turn_moves(reshaping)].concat())
    }

    fn reshape_drawing(&self, reshaping: Reshaping, (height, width): (usize, usize)) -> Outcome {
        let moved = |pos| reshaping.moved(pos, (self.grid.height(), self.grid.width()));
        let mut table = self.table.clone();
        table.cells = vec![vec![self.table.floor_text().into(); width]; height];
        for (place, text) in self.table.cells.iter().flatten().enumerate() {
            let Some(pos) = moved(self.grid.pos(place)) else { continue };
            *table.cell(pos) = match self.grid.cells()[place].arrow().or(self.grid.clue(place).arrow) {
                Some(way) => self.with_arrow_turned(text, way, reshaping.turned(way))?,
                None => text.clone(),
            };
        }
        // Where two cells are parted, or the second goes, their wall stays with the first.
        let moved_side = |side: &Side| {
            let [one, other] = side.cells().map(moved);
            let moved = Side::between(one?, other.unwrap_or(one?)).unwrap_or(Side { cell: one?, ..*side });
            Some(moved).filter(|it| it.cells()[1].row < height as i64 && it.cells()[1].column < width as i64)
        };
        table.thin_walls = self.table.thin_walls.iter().filter_map(moved_side).collect();
        Ok(self.write(&table, |row| reshaping.origin(row)))
    }

    /// The text of a cell, with all else that it holds as it was.
    fn with_arrow_turned(&self, text: &str, old: Direction, new: Direction) -> Result<String, String> {
        let (old_arrow, new_arrow) = (Cell::pointing(old), Cell::pointing(new));
        let taken =
            || format!("`{}` is a key or a mark here, so no arrow can point {}", new_arrow.symbol(), new.word());
        let symbol = self.symbol(new_arrow).ok_or_else(taken)?;
        Ok(text.replace(|it: char| it.eq_ignore_ascii_case(&old_arrow.symbol()), &symbol))
    }

    /// The letters of `route` turn, and a mirror exchanges the left and right of `turns`.
    fn turn_moves(&self, reshaping: Reshaping) -> Vec<Edit> {
        let (site, text) = (self.site, self.site.source.text());
        let turn = |letter| Direction::from_letter(letter).map_or(letter, |way| reshaping.turned(way).letter());
        let route =
            site.value(Keyword::Route).filter(|_| Direction::ALL.iter().any(|&way| reshaping.turned(way) != way));
        let route =
            route.and_then(|it| Edit::least(text, it.span, &text[it.span].chars().map(turn).collect::<String>()));
        let is_mirror = reshaping.turned(Direction::Down).turn_to(reshaping.turned(Direction::Right)) != Turn::Left;
        let words = site.block.all(Keyword::Turns).flat_map(|it| it.names()).filter(|_| is_mirror);
        let exchanged = words.filter_map(|&span| {
            let pairs = [[Turn::Left, Turn::Right], [Turn::Right, Turn::Left]];
            let [_, other] = pairs.into_iter().find(|[own, _]| text[span].eq_ignore_ascii_case(own.word()))?;
            Some(Edit::new(span, other.word()))
        });
        route.into_iter().chain(exchanged).collect()
    }
}
