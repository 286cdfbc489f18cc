//! What the user says about a drawing or a graph.

use std::str::FromStr;

use unicode_segmentation::UnicodeSegmentation;

use super::spelling::normal;
use crate::model::{Numbers, Pos};

#[derive(Clone, Debug, PartialEq)]
pub enum EndMark {
    /// What is written in a cell, or a node's name.
    Text(String),
    At(Pos),
}

impl FromStr for EndMark {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.trim().trim_matches(['(', ')']).split_once(',');
        let position = numbers
            .and_then(|(row, column)| Some(Pos { row: row.trim().parse().ok()?, column: column.trim().parse().ok()? }));
        let written = (!text.is_empty()).then(|| EndMark::Text(text.into()));
        position.map(EndMark::At).or(written).ok_or("give what is written there, or a position such as 0,1")
    }
}

/// How a text is cut into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum CellForm {
    /// Each character is a cell, blanks too
    Characters,
    /// Each cell is two characters wide
    Pairs,
    /// Blanks stand between the cells
    Spaced,
    /// Commas, semicolons, tabs or bars stand between the cells
    Table,
    /// The walls are lines between the cells
    Lines,
}

/// Which of a table's first row and first column only label the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Headers {
    None,
    Row,
    Column,
    Both,
}

/// Which way the edges go that do not show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum EdgeDirection {
    /// From the first node to the second
    OneWay,
    /// Between the two nodes
    TwoWay,
}

#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub wall: Option<String>,
    pub floor: String,
    pub start: Option<EndMark>,
    pub doors: Vec<EndMark>,
    pub numbers: Option<Numbers>,
    pub cut: Option<CellForm>,
    pub headers: Option<Headers>,
    /// How many cells wide it is.
    pub columns: Option<usize>,
    pub edges: Option<EdgeDirection>,
    /// The column or attribute that gives an edge's seconds, or `none`.
    pub weight: Option<String>,
    /// It is in a `.maze` file, whose statements may give its ends.
    pub is_pasted: bool,
    /// Those statements do give an end, so a gap in its frame is none.
    pub has_stated_ends: bool,
}

impl Hints {
    pub fn are_for_drawings(&self) -> bool {
        let has_marks = self.wall.is_some() || !self.floor.is_empty() || self.numbers.is_some();
        has_marks || self.cut.is_some() || self.columns.is_some()
    }

    pub fn are_for_graphs(&self) -> bool {
        self.edges.is_some() || self.weight.is_some()
    }

    pub fn ends(&self) -> impl Iterator<Item = &EndMark> {
        self.start.iter().chain(&self.doors)
    }

    /// Then none is indentation, and a short row has lost the floor at its end.
    pub(super) fn has_blank_floor(&self) -> bool {
        self.floor.contains(' ')
    }

    pub(super) fn written_ends(&self) -> impl Iterator<Item = &str> {
        self.ends().filter_map(|mark| if let EndMark::Text(text) = mark { Some(text.as_str()) } else { None })
    }

    /// Whether any flag gives this mark a meaning.
    pub(super) fn names(&self, mark: &str) -> bool {
        let lists = self.wall.iter().chain([&self.floor]).map(String::as_str);
        let marks = lists.flat_map(|list| list.graphemes(true).chain(list.split(',')).chain([list]));
        let mut named = marks.chain(self.written_ends());
        named.any(|it| !it.is_empty() && normal(it) == mark)
    }
}
