//! A grid as a link holds it, and the statements that draw it.

use super::varieties::{UNKNOWN_MARK, Variety};
use crate::interchange::write;
use crate::model::{Cell, Clues, Direction, Pos};

pub const WALL: char = 'X';
pub const UNKNOWN: char = '?';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square {
    /// As the built-in genre writes it. A wall is one too.
    pub mark: Option<char>,
    pub number: Option<u32>,
    pub arrow: Option<Direction>,
}

impl Square {
    pub const BLANK: Self = Self { mark: None, number: None, arrow: None };

    pub fn marked(mark: char) -> Self {
        Self { mark: Some(mark), ..Self::BLANK }
    }

    /// With no number, it is a `?`.
    pub fn numbered(number: Option<u32>) -> Self {
        Self { mark: number.is_none().then_some(UNKNOWN), number, arrow: None }
    }

    pub fn is_wall(self) -> bool {
        self.mark == Some(WALL)
    }

    pub fn spell(self) -> String {
        let arrow = self.arrow.map(Cell::pointing);
        let parts =
            [self.mark.map(String::from), self.number.map(|it| it.to_string()), arrow.map(|it| it.symbol().into())];
        if self == Self::BLANK { Cell::Floor.symbol().into() } else { parts.into_iter().flatten().collect() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub height: usize,
    pub width: usize,
    pub squares: Vec<Square>,
    /// For each cell, the first of its region. Empty in a genre that has none.
    pub regions: Vec<usize>,
}

impl Layout {
    pub fn blank(height: usize, width: usize) -> Self {
        Self { height, width, squares: vec![Square::BLANK; height * width], regions: Vec::new() }
    }

    pub fn pos(&self, cell: usize) -> Pos {
        Pos::new(cell / self.width, cell % self.width)
    }

    /// The pairs of cells that stand side by side, and then those that stand one above the other.
    pub fn sides(&self) -> [Vec<[usize; 2]>; 2] {
        let (area, width) = (self.squares.len(), self.width);
        let across = (0..area).filter(|cell| (cell + 1) % width != 0).map(|cell| [cell, cell + 1]);
        [across.collect(), (width..area).map(|cell| [cell - width, cell]).collect()]
    }

    /// The first cell of each region, in reading order.
    pub fn region_firsts(&self) -> Vec<usize> {
        (0..self.regions.len()).filter(|&cell| self.regions[cell] == cell).collect()
    }

    /// On the site a wall is in no region, so that one may cut a region in two.
    pub fn regions_between_walls(&self) -> Vec<usize> {
        let labels = Vec::from_iter(self.regions.iter().zip(&self.squares).map(|(&it, square)| (it, square.is_wall())));
        let mut clues = Clues::new((self.height, self.width), Vec::new(), []);
        clues.divide(&labels);
        (0..labels.len()).map(|cell| clues.region(cell)).collect()
    }

    /// The lines of the puzzle, under the rules of these flags.
    pub fn statements(&self, variety: &Variety, flags: &str) -> Vec<String> {
        let mut lines = Vec::from_iter(variety.statements(flags).iter().map(|&line| line.to_owned()));
        if variety.lacks_unknown_mark() && self.squares.iter().any(|square| square.mark == Some(UNKNOWN)) {
            lines.push(UNKNOWN_MARK.into());
        }
        if variety.has_regions {
            lines.extend(write::regions(&self.regions, self.width));
        }
        if variety.marks.is_empty() && !variety.has_regions && self.squares.iter().all(|&it| it == Square::BLANK) {
            lines.push(format!("size {}x{}", self.height, self.width));
        } else {
            let cells = Vec::from_iter(self.squares.iter().map(|square| square.spell()));
            lines.extend(write::grid_of(write::spaced(&cells, self.width)));
        }
        lines
    }
}
