//! The layers of a grid that only an author's rules give a meaning: marks, numbers, arrows and regions.

use std::collections::BTreeMap;

use super::geometry::Direction;
use super::route::Place;

pub const MOST_MARKS: usize = u64::BITS as usize;

/// How a mark is drawn, in place of its character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Look {
    Ring,
    Disc,
    Sun,
    Moon,
    WhiteBlock,
    GreyBlock,
    BlackBlock,
    Crate,
    Target,
    Monster,
    Flame,
}

pub const LOOKS: [(Look, &str); 11] = [
    (Look::Ring, "ring"),
    (Look::Disc, "disc"),
    (Look::Sun, "sun"),
    (Look::Moon, "moon"),
    (Look::WhiteBlock, "white_block"),
    (Look::GreyBlock, "grey_block"),
    (Look::BlackBlock, "black_block"),
    (Look::Crate, "crate"),
    (Look::Target, "target"),
    (Look::Monster, "monster"),
    (Look::Flame, "flame"),
];

impl Look {
    pub fn from_word(word: &str) -> Option<Self> {
        LOOKS.into_iter().find(|look| look.1.eq_ignore_ascii_case(word)).map(|look| look.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    pub name: String,
    pub character: char,
    pub look: Option<Look>,
}

/// What one cell holds, over its ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Clue {
    /// A bit for each of [`Clues::marks`].
    pub marks: u64,
    pub number: Option<u32>,
    pub arrow: Option<Direction>,
}

/// With `places corners` these are the cells between the grid's places, and so one fewer each way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clues {
    pub height: usize,
    pub width: usize,
    pub marks: Vec<Mark>,
    /// Only the cells that hold something.
    cells: BTreeMap<Place, Clue>,
    /// For each cell, the first of its region. Empty if the grid is one region.
    regions: Vec<u32>,
}

impl Clues {
    pub fn new(
        (height, width): (usize, usize),
        marks: Vec<Mark>,
        cells: impl IntoIterator<Item = (Place, Clue)>,
    ) -> Self {
        Self { height, width, marks, cells: cells.into_iter().collect(), regions: Vec::new() }
    }

    pub fn at(&self, cell: Place) -> Clue {
        self.cells.get(&cell).copied().unwrap_or_default()
    }

    /// In reading order.
    pub fn all(&self) -> impl Iterator<Item = (Place, Clue)> {
        self.cells.iter().map(|(&cell, &clue)| (cell, clue))
    }

    pub fn set(&mut self, cell: Place, clue: Clue) {
        _ = if clue == Clue::default() { self.cells.remove(&cell) } else { self.cells.insert(cell, clue) };
    }

    pub fn marks_of(&self, clue: Clue) -> impl Iterator<Item = &Mark> {
        crate::graph::ones(clue.marks).map(|mark| &self.marks[mark])
    }

    /// As it is written.
    pub fn spell(&self, clue: Clue) -> String {
        let arrow = super::Cell::ALL.iter().find(|cell| clue.arrow.is_some() && cell.arrow() == clue.arrow);
        let marks = self.marks_of(clue).map(|mark| mark.character.to_string());
        marks.chain(clue.number.map(|it| it.to_string())).chain(arrow.map(|it| it.symbol().into())).collect()
    }

    /// The first cell of this one's region.
    pub fn region(&self, cell: Place) -> Place {
        self.regions.get(cell).map_or(0, |&first| first as Place)
    }

    /// Each two cells that share a side, and are in different regions.
    pub fn borders(&self) -> impl Iterator<Item = [Place; 2]> {
        let pairs = (0..self.regions.len()).flat_map(|cell| [[cell, cell + 1], [cell, cell + self.width]]);
        let are_neighbours = |&[one, other]: &[Place; 2]| {
            other < self.regions.len() && (other == one + self.width || other % self.width != 0)
        };
        pairs.filter(are_neighbours).filter(|&[one, other]| self.regions[one] != self.regions[other])
    }

    /// Cells that have equal labels and are joined side to side become a region.
    pub fn divide<Label: PartialEq>(&mut self, labels: &[Label]) {
        let (width, mut regions) = (self.width, vec![u32::MAX; labels.len()]);
        for first in 0..labels.len() {
            if regions[first] == u32::MAX {
                regions[first] = first as u32;
                crate::graph::unmetered_flood(&mut vec![first], |cell, found| {
                    let beside =
                        [cell.checked_sub(1), Some(cell + 1)].map(|it| it.filter(|it| it / width == cell / width));
                    for next in beside.into_iter().chain([cell.checked_sub(width), Some(cell + width)]).flatten() {
                        if labels.get(next) == Some(&labels[first]) && regions[next] == u32::MAX {
                            regions[next] = first as u32;
                            found.push(next);
                        }
                    }
                });
            }
        }
        self.regions = if regions.iter().any(|&first| first != 0) { regions } else { Vec::new() };
    }
}
