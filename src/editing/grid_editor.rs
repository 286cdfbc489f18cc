//! A grid that is being edited, whether it is drawn or given by its `size` or `goal`.

use std::borrow::Cow;

use crate::diagnostic::Edit;
use crate::kinds::Site;
use crate::model::{Cell, Grid};
use crate::source::Span;
use crate::syntax::{Keyword, Redrawing, Style, Table};

pub struct GridEditor<'a> {
    pub(super) site: Site<'a>,
    /// As a picture shows it, but always of cells.
    pub(super) grid: Cow<'a, Grid>,
    /// The positions that its statements list are corners of those cells.
    pub(super) is_of_corners: bool,
    pub(super) table: Table,
}

impl<'a> GridEditor<'a> {
    pub fn new(site: Site<'a>, grid: &'a Grid) -> Self {
        let is_of_corners = grid.is_of_corners();
        let grid = grid.clues().filter(|_| is_of_corners).map_or(Cow::Borrowed(grid), |clues| {
            let mut cells = Grid::floor((clues.height, clues.width));
            cells.set_clues(clues.clone());
            Cow::Owned(cells)
        });
        let mut table = match site.block.drawing() {
            Some(drawing) => Table::of(drawing, site.source.text()),
            None => Table::floor((grid.height(), grid.width())),
        };
        if site.block.find(Keyword::Goal).is_some() {
            for cell in [Cell::Start, Cell::Door] {
                grid.find(cell).for_each(|pos| *table.cell(pos) = cell.symbol().into());
            }
        }
        Self { site, grid, is_of_corners, table }
    }

    /// The statement that stands in for a drawing.
    pub(super) fn open_floor(&self) -> Option<Span> {
        let block = self.site.block;
        block.find(Keyword::Size).or(block.find(Keyword::Goal)).map(|statement| statement.span)
    }

    pub(super) fn redraw(&self, redrawing: &Redrawing) -> Vec<Edit> {
        match self.site.block.drawing() {
            _ if redrawing.cells.is_empty() && redrawing.sides.is_empty() => Vec::new(),
            // Padding that no cell needs any more would later be taken for indentation.
            Some(_)
                if self.table.style == Style::Spaced
                    && let new = redrawing.applied_to(self.table.clone())
                    && new.widest() < self.table.widest() =>
            {
                self.write(&new, Some)
            }
            Some(drawing) => redrawing.of_drawing(drawing, self.site.source),
            None => self.write(&redrawing.applied_to(self.table.clone()), Some),
        }
    }

    /// `origin` is as for [`Table::over`].
    pub(super) fn write(&self, table: &Table, origin: impl Fn(usize) -> Option<usize>) -> Vec<Edit> {
        match self.site.block.drawing() {
            Some(drawing) => table.over(drawing, self.site.source, origin),
            None => Vec::from_iter(self.open_floor().map(|statement| table.in_place_of(statement, self.site.source))),
        }
    }

    /// The characters of `keys` or `portals`.
    pub(super) fn declared_characters(&self, keyword: Keyword) -> String {
        let statement = self.site.block.find(keyword).filter(|it| !it.is_broken());
        statement.map(|it| it.value_text(self.site.source.text()).to_ascii_lowercase()).unwrap_or_default()
    }

    /// What draws this cell here, as the grid has it already if it can. `None` if keys or marks have taken its character.
    pub(super) fn symbol(&self, cell: Cell) -> Option<String> {
        if cell == Cell::Floor {
            return Some(self.table.floor_text().into());
        }
        let keys = self.declared_characters(Keyword::Keys);
        let free =
            cell.row().symbols.iter().filter(|&&it| !keys.contains(it.to_ascii_lowercase()) && !self.is_a_mark(it));
        let free = free.map(char::to_string);
        free.clone().find(|symbol| self.table.cells.iter().flatten().any(|it| it == symbol)).or(free.clone().next())
    }

    /// Draws it in this style. `None` if it is so already, or that style cannot hold it.
    pub fn restyle(&self, style: Style) -> Option<Vec<Edit>> {
        let mut table = self.table.clone();
        table.style = style;
        // `goal (0, 0)` has its start and its door in one cell.
        let is_drawable = self.grid.area() > 1 || self.site.block.find(Keyword::Goal).is_none();
        let is_new = self.open_floor().is_some() || self.table.style != style;
        (is_drawable && is_new && table.fitting_style() == style).then(|| self.write(&table, Some))
    }
}
