//! A grid as it is written: where each cell stands in the text, and how its rows are laid out.

use crate::model::{Cell, Clue, Clues, Grid, Mark, Place, Pos, Side};
use crate::source::{Span, Spanned, is_blank};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Layout {
    #[default]
    Plain,
    Spaced,
    /// With the column of each post, in characters.
    Lined {
        posts: Vec<usize>,
    },
}

/// The rows of a grid, and their cells if every one could be read.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    /// Every line; in a lined grid, those of posts too.
    pub rows: Vec<Span>,
    pub width: usize,
    pub layout: Layout,
    /// The most characters in any cell.
    pub widest: usize,
    /// Whole rows.
    pub cells: Option<Vec<Cell>>,
    /// The same, where they could all be read but an end or a portal is missing.
    pub rough_cells: Option<Vec<Cell>>,
    pub labels: Vec<(usize, u32)>,
    pub thin_walls: Vec<Side>,
    pub clues: Vec<(Place, Clue)>,
    pub marks: Vec<Mark>,
    /// The characters that write those.
    pub mark_spellings: String,
    pub joining: Joining,
}

/// Which characters that touch are one cell, in a spaced or a lined grid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Joining {
    Nothing,
    #[default]
    Digits,
    Anything,
}

impl Joining {
    #[inline]
    pub fn joins(self, one: char, next: char) -> bool {
        match self {
            Joining::Nothing => false,
            Joining::Digits => one.is_ascii_digit() && next.is_ascii_digit(),
            Joining::Anything => !is_blank(one) && !is_blank(next) && one != '|' && next != '|',
        }
    }

    pub fn only_if(self, has_room: bool) -> Self {
        if has_room { self } else { Joining::Nothing }
    }
}

/// Each character of `row`, blanks included. Those that are joined are one item, given by its first.
pub fn items(row: Span, text: &str, joining: Joining) -> impl Iterator<Item = (Span, char)> {
    let mut characters = row.chars(text).peekable();
    std::iter::from_fn(move || {
        let (mut span, first) = characters.next()?;
        while let Some((next, _)) = characters.next_if(|&(_, next)| joining.joins(first, next)) {
            span = span.to(next);
        }
        Some((span, first))
    })
}

impl Drawing {
    pub fn grid(&self, listed_knights: Vec<Pos>) -> Option<Grid> {
        Some(self.grid_of(self.cells.clone()?, listed_knights))
    }

    /// For showing and editing, but never for solving.
    pub fn rough_grid(&self, listed_knights: Vec<Pos>) -> Option<Grid> {
        Some(self.grid_of(self.cells.as_ref().or(self.rough_cells.as_ref())?.clone(), listed_knights))
    }

    fn grid_of(&self, cells: Vec<Cell>, listed_knights: Vec<Pos>) -> Grid {
        let mut grid = Grid::new(self.width, cells, listed_knights).labelled(self.labels.iter().copied());
        self.thin_walls.iter().for_each(|&side| grid.set_thin_wall(side, true));
        if self.joining == Joining::Anything {
            grid.set_clues(Clues::new((grid.height(), self.width), self.marks.clone(), self.clues.iter().copied()));
        }
        grid
    }

    pub fn height(&self) -> usize {
        if self.is_lined() { self.rows.len() / 2 } else { self.rows.len() }
    }

    pub fn is_lined(&self) -> bool {
        matches!(self.layout, Layout::Lined { .. })
    }

    /// Which row of cells is on this one of its lines, if any is.
    pub fn row_on(&self, line: usize) -> Option<usize> {
        if self.is_lined() { (line % 2 == 1).then_some(line / 2) } else { Some(line) }
    }

    pub fn line_of(&self, row: usize) -> usize {
        if self.is_lined() { 2 * row + 1 } else { row }
    }

    /// What stands between each two posts of a line, and then under the second of them.
    pub(super) fn bays(&self, line: usize, text: &str) -> Vec<[Span; 2]> {
        let (Layout::Lined { posts }, Some(row)) = (&self.layout, self.rows.get(line)) else { return Vec::new() };
        let spans: Vec<Span> = row.chars(text).map(|(span, _)| span).collect();
        let bay = |pair: &[usize]| Some([spans.get(pair[0] + 1)?.to(*spans.get(pair[1] - 1)?), *spans.get(pair[1])?]);
        posts.windows(2).map_while(bay).collect()
    }

    /// Where each cell of a row is written. Floor that is left blank is the blank in its middle.
    pub fn spans_in(&self, row: usize, text: &str) -> Vec<Span> {
        if !self.is_lined() {
            let cells = self
                .rows
                .get(row)
                .into_iter()
                .flat_map(|&row| items(row, text, self.joining.only_if(self.layout == Layout::Spaced)));
            return cells.filter(|&(_, first)| !is_blank(first)).map(|(span, _)| span).collect();
        }
        let middle =
            |inside: Span| inside.chars(text).nth((text[inside].chars().count() - 1) / 2).map_or(inside, |it| it.0);
        let cell = |[inside, _]: [Span; 2]| {
            Some(inside.trim(text)).filter(|it| !it.is_empty()).unwrap_or_else(|| middle(inside))
        };
        self.bays(self.line_of(row), text).into_iter().map(cell).collect()
    }

    pub fn cell_at(&self, offset: usize, text: &str) -> Option<Spanned<Pos>> {
        let line = self.rows.partition_point(|row| row.start() <= offset).checked_sub(1)?;
        let (row, holds) = (self.row_on(line)?, |span: &Span| span.range().contains(&offset));
        let spans = self.spans_in(row, text);
        let column = self
            .bays(line, text)
            .iter()
            .position(|[inside, _]| holds(inside))
            .or_else(|| spans.iter().position(holds))?;
        Some(Spanned { value: Pos::new(row, column), span: spans[column] })
    }

    pub fn span_of(&self, pos: Pos, text: &str) -> Option<Span> {
        let (row, column) =
            (usize::try_from(pos.row).ok()?, usize::try_from(pos.column).ok().filter(|&it| it < self.width)?);
        match self.rows.get(row) {
            Some(line) if self.layout == Layout::Plain && line.range().len() == self.width => {
                Some(Span::new(line.start() + column, line.start() + column + 1))
            }
            _ => self.spans_in(row, text).get(column).copied(),
        }
    }

    /// Where a side is written, in a lined grid.
    pub fn span_of_side(&self, Side { cell, is_below }: Side, text: &str) -> Option<Span> {
        let line = self.line_of(usize::try_from(cell.row).ok()?) + usize::from(is_below);
        let [inside, under_post] = *self.bays(line, text).get(usize::try_from(cell.column).ok()?)?;
        Some(if is_below { inside } else { under_post })
    }

    /// The characters between two posts, once they are all as far apart as the farthest two.
    pub(super) fn bay_width(&self) -> usize {
        let Layout::Lined { posts } = &self.layout else { return 0 };
        posts.windows(2).map(|pair| pair[1] - pair[0] - 1).max().unwrap_or(0)
    }

    /// One line of a sound grid, as the formatter lays it out.
    pub(super) fn write_row(&self, line: usize, text: &str, out: &mut String) {
        let (bays, bay_width, widest) = (self.bays(line, text), self.bay_width(), self.widest);
        let (Some(row), Some(cells)) = (self.row_on(line), &self.cells) else {
            out.push('+');
            let side = |inside: Span| if text[inside].starts_with('-') { "-" } else { " " };
            return out.extend(bays.iter().map(|&[inside, _]| side(inside).repeat(bay_width) + "+"));
        };
        out.extend(self.is_lined().then_some('|'));
        for (column, span) in self.spans_in(row, text).into_iter().enumerate() {
            let written = text[span].trim_matches(is_blank);
            let room = if self.is_lined() { bay_width } else { widest } - written.chars().count();
            let before = match self.layout {
                Layout::Plain => 0,
                Layout::Spaced => room + usize::from(column > 0),
                Layout::Lined { .. } => room / 2,
            };
            out.extend(std::iter::repeat_n(' ', before));
            let keeps_case = matches!(cells[row * self.width + column], Cell::Key | Cell::Lock | Cell::Portal);
            out.extend(written.chars().map(|it| match Cell::in_maze(it) {
                _ if self.mark_spellings.contains(it) || keeps_case => it,
                Some(cell @ Cell::ArrowDown) => cell.symbol(),
                _ => it.to_ascii_uppercase(),
            }));
            if let Some(&[_, side]) = bays.get(column) {
                out.extend(std::iter::repeat_n(' ', room - before).chain([if &text[side] == "|" { '|' } else { ' ' }]));
            }
        }
    }
}
