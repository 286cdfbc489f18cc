//! A rectangle of cells, with its thin walls and knights.

use std::collections::BTreeMap;

use super::cell::Cell;
use super::clues::{Clue, Clues};
use super::geometry::{Direction, Offset, Pos};
use super::route::Place;

pub const MAX_SIDE: usize = 4096;
/// For a number in a cell, and for the seconds of an edge.
pub const MAX_NUMBER: u32 = 1_000_000_000;

/// A side of a cell, named from the cell above it or to its left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Side {
    pub cell: Pos,
    pub is_below: bool,
}

impl Side {
    /// `None` unless the two cells share a side.
    pub fn between(a: Pos, b: Pos) -> Option<Self> {
        let are_neighbours = a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1;
        are_neighbours.then_some(Self { cell: a.min(b), is_below: a.row != b.row })
    }

    pub fn cells(self) -> [Pos; 2] {
        [self.cell, self.cell.step(if self.is_below { Direction::Down } else { Direction::Right })]
    }

    fn bit(self) -> u8 {
        1 << u8::from(self.is_below)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: usize,
    cells: Vec<Cell>,
    /// For each cell, its number, or the character of its key, lock or portal. Empty if no cell has one.
    labels: Vec<u32>,
    /// For each cell, the bits of its sides that have a thin wall. Empty if there has never been one.
    thin_walls: Vec<u8>,
    barred: Vec<bool>,
    /// Those that are listed apart from the cells, sorted.
    listed_knights: Vec<Pos>,
    /// The cells that have a number, the least first.
    numbered: Vec<Place>,
    twins: BTreeMap<Place, Place>,
    missing_link: Option<[Place; 2]>,
    clues: Option<Box<Clues>>,
}

/// Cells are searched this many at a time.
const RUN: usize = 256;

/// It does not stop early, so that the compiler can compare many cells at once.
fn has_any(run: &[Cell], is_wanted: impl Fn(Cell) -> bool) -> bool {
    run.iter().fold(false, |found, &cell| found | is_wanted(cell))
}

impl Grid {
    /// `cells` holds whole rows.
    pub fn new(width: usize, cells: Vec<Cell>, mut listed_knights: Vec<Pos>) -> Self {
        listed_knights.sort_unstable();
        listed_knights.dedup();
        let (labels, thin_walls, barred, numbered, twins, missing_link) = Default::default();
        let mut grid = Self {
            width,
            cells,
            labels,
            thin_walls,
            barred,
            listed_knights,
            numbered,
            twins,
            missing_link,
            clues: None,
        };
        let mut barred = vec![false; grid.cells.len()];
        for index in grid.knights().flat_map(Pos::knight_reach).filter_map(|pos| grid.index(pos)) {
            barred[index] = true;
        }
        grid.barred = barred;
        grid
    }

    /// Open floor of this height and width.
    pub fn floor((height, width): (usize, usize)) -> Self {
        Self::new(width, vec![Cell::Floor; height * width], Vec::new())
    }

    /// Gives each number, key, lock and portal its value: see [`Self::label`]. Portals come in pairs.
    pub fn labelled(mut self, labels: impl IntoIterator<Item = (Place, u32)>) -> Self {
        for (place, label) in labels {
            self.labels.resize(self.cells.len(), 0);
            self.labels[place] = label;
        }
        self.index_labels();
        self
    }

    fn index_labels(&mut self) {
        let by_label = |wanted: Cell| {
            let mut places: Vec<Place> = (0..self.labels.len()).filter(|&place| self.cells[place] == wanted).collect();
            places.sort_by_key(|&place| self.labels[place]);
            places
        };
        let (numbered, portals) = (by_label(Cell::Number), by_label(Cell::Portal));
        self.twins = portals.chunks_exact(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])]).collect();
        self.numbered = numbered;
    }

    #[cfg(test)]
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Self {
        let cells = rows.iter().flat_map(|row| row.as_ref().chars()).map(|cell| Cell::from_char(cell).unwrap());
        Self::new(rows[0].as_ref().len(), cells.collect(), Vec::new())
    }

    /// Changes a cell that is no knight to one that is no knight and no portal. A portal must go with its twin. A label
    /// is kept for a number, a key or a lock.
    pub fn set(&mut self, place: Place, cell: Cell, label: u32) {
        let was_number = std::mem::replace(&mut self.cells[place], cell) == Cell::Number;
        if label != 0 || cell == Cell::Number || !self.labels.is_empty() {
            self.labels.resize(self.cells.len(), 0);
            self.labels[place] = label;
        }
        if was_number || cell == Cell::Number {
            self.index_labels();
        }
    }

    pub fn remove_knight(&mut self, knight: Pos) {
        self.listed_knights.retain(|&listed| listed != knight);
        if let Some(place) = self.index(knight).filter(|&place| self.cells[place] == Cell::Knight) {
            self.cells[place] = Cell::Floor;
        }
        for pos in knight.knight_reach() {
            let is_barred = self.attacker(pos).is_some();
            self.index(pos).into_iter().for_each(|place| self.barred[place] = is_barred);
        }
    }

    pub fn set_thin_wall(&mut self, side: Side, is_there: bool) {
        let Some(index) = self.index(side.cell) else { return };
        self.thin_walls.resize(self.cells.len(), 0);
        self.thin_walls[index] = self.thin_walls[index] & !side.bit() | if is_there { side.bit() } else { 0 };
    }

    /// As a graph may lack an edge. Unlike a thin wall, the gap also stops leaps, and is no place for a slide to end.
    pub(super) fn remove_link(&mut self, link: [Place; 2]) {
        self.missing_link = Some(link);
    }

    pub fn missing_link(&self) -> Option<[Place; 2]> {
        self.missing_link
    }

    /// Whether the missing link is between these two.
    #[inline]
    pub fn lacks_link(&self, from: Place, to: Option<Place>) -> bool {
        self.missing_link.zip(to).is_some_and(|(link, to)| link == [from, to] || link == [to, from])
    }

    /// Open ground whose places are the corners of these cells.
    pub fn of_corners(clues: Clues) -> Self {
        let mut corners =
            Self::new(clues.width + 1, vec![Cell::Floor; (clues.height + 1) * (clues.width + 1)], Vec::new());
        corners.set_clues(clues);
        corners
    }

    pub fn is_of_corners(&self) -> bool {
        self.clues().is_some_and(|clues| clues.width != self.width)
    }

    /// Rows and columns as they are drawn, whatever the places are.
    pub fn size_in_cells(&self) -> (usize, usize) {
        self.clues().map_or((self.height(), self.width), |clues| (clues.height, clues.width))
    }

    /// Where a cell is drawn.
    pub fn pos_of_cell(&self, cell: usize) -> Pos {
        self.pos(self.place_of_cell(cell))
    }

    /// The cell itself or, among corners, its top left one.
    pub fn place_of_cell(&self, cell: usize) -> Place {
        if self.is_of_corners() { cell + cell / (self.width - 1) } else { cell }
    }

    /// Among corners, the two at the ends of a cell's side.
    pub fn corners_of_side(&self, cell: usize, (down, right): Offset) -> [Place; 2] {
        let first = self.place_of_cell(cell) + usize::from(down > 0) * self.width + usize::from(right > 0);
        [first, first + if down == 0 { self.width } else { 1 }]
    }

    pub fn clues(&self) -> Option<&Clues> {
        self.clues.as_deref()
    }

    pub fn clue(&self, cell: usize) -> Clue {
        self.clues().map(|clues| clues.at(cell)).unwrap_or_default()
    }

    /// They are made if there are none.
    pub fn clues_mut(&mut self) -> &mut Clues {
        let size = (self.height(), self.width);
        self.clues.get_or_insert_with(|| Clues::new(size, Vec::new(), []).into())
    }

    pub fn set_clues(&mut self, clues: Clues) {
        self.clues = Some(clues.into());
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn area(&self) -> usize {
        self.cells.len()
    }

    pub fn index(&self, pos: Pos) -> Option<Place> {
        let (row, column) = (usize::try_from(pos.row).ok()?, usize::try_from(pos.column).ok()?);
        let index = row.checked_mul(self.width)?.checked_add(column)?;
        (column < self.width && index < self.cells.len()).then_some(index)
    }

    pub fn pos(&self, index: Place) -> Pos {
        // A grid's cells are few enough for the quicker, narrow division.
        let row = (index as u32 / self.width as u32) as usize;
        Pos::new(row, index - row * self.width)
    }

    /// Its colour on a chessboard whose top left cell is light.
    pub fn is_dark(&self, place: Place) -> bool {
        (place / self.width + place % self.width) % 2 == 1
    }

    /// The next place that way, if there is one, whatever stands there or between.
    #[inline]
    pub fn beside(&self, place: Place, way: Direction) -> Option<Place> {
        self.index(self.pos(place).step(way))
    }

    pub fn cell(&self, pos: Pos) -> Option<Cell> {
        self.index(pos).map(|index| self.cells[index])
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn find(&self, wanted: Cell) -> impl Iterator<Item = Pos> {
        self.places_of(wanted).map(|index| self.pos(index))
    }

    pub fn places_of(&self, wanted: Cell) -> impl Iterator<Item = Place> {
        let runs = self.cells.chunks(RUN).enumerate().filter(move |(_, run)| has_any(run, |cell| cell == wanted));
        runs.flat_map(move |(nth, run)| (nth * RUN..).zip(run).filter(move |&(_, &cell)| cell == wanted).map(|it| it.0))
    }

    pub fn has_cell(&self, is_wanted: impl Fn(Cell) -> bool) -> bool {
        self.cells.chunks(RUN).any(|run| has_any(run, &is_wanted))
    }

    /// A number's value; a portal's character; or the lower-case letter of a key or a lock. Otherwise 0.
    pub fn label(&self, place: Place) -> u32 {
        self.labels.get(place).copied().unwrap_or(0)
    }

    pub fn number(&self, place: Place) -> Option<u32> {
        (self.cells[place] == Cell::Number).then(|| self.labels[place])
    }

    /// The cells that have a number, the least first.
    pub fn numbered(&self) -> &[Place] {
        &self.numbered
    }

    /// The bit that stands for the letter of a key or a lock.
    pub fn key_bit(&self, place: Place) -> u32 {
        1 << (self.labels[place] - u32::from('a'))
    }

    /// The bits of all the keys, or of all the locks.
    pub fn key_bits(&self, cell: Cell) -> u32 {
        self.places_of(cell).fold(0, |bits, place| bits | self.key_bit(place))
    }

    /// The other end of a portal.
    pub fn twin(&self, place: Place) -> Option<Place> {
        self.twins.get(&place).copied()
    }

    /// The cell as it is written, with its clues.
    pub fn spell(&self, cell: usize) -> String {
        match self.clues().map(|clues| clues.spell(clues.at(cell))).unwrap_or_default() {
            clue if clue.is_empty() && self.is_of_corners() => Cell::Floor.symbol().into(),
            clue if !clue.is_empty() && (self.is_of_corners() || self.cells[cell] == Cell::Floor) => clue,
            clue => self.spell_ground(cell) + &clue,
        }
    }

    /// The same without its clues.
    pub fn spell_ground(&self, place: Place) -> String {
        let is_a_mark = |symbol: char| {
            self.clues().is_some_and(|it| it.marks.iter().any(|it| it.character.eq_ignore_ascii_case(&symbol)))
        };
        let character = char::from_u32(self.label(place)).unwrap_or_default();
        match self.cells[place] {
            Cell::Number => self.label(place).to_string(),
            Cell::Key | Cell::Portal => character.into(),
            Cell::Lock => character.to_ascii_uppercase().into(),
            Cell::Wall if is_a_mark('X') => '#'.into(),
            cell => cell.symbol().into(),
        }
    }

    pub fn has_thin_wall(&self, side: Side) -> bool {
        self.index(side.cell).and_then(|index| self.thin_walls.get(index)).is_some_and(|bits| bits & side.bit() != 0)
    }

    pub fn has_thin_walls(&self) -> bool {
        self.thin_walls().next().is_some()
    }

    pub fn thin_walls(&self) -> impl Iterator<Item = Side> {
        let walled = self.thin_walls.iter().enumerate().filter(|&(_, &bits)| bits != 0);
        let sides =
            walled.flat_map(|(index, _)| [false, true].map(|is_below| Side { cell: self.pos(index), is_below }));
        sides.filter(|&side| self.has_thin_wall(side))
    }

    /// Whether a thin wall stands between two cells.
    #[inline]
    pub fn parts(&self, a: Pos, b: Pos) -> bool {
        !self.thin_walls.is_empty() && Side::between(a, b).is_some_and(|side| self.has_thin_wall(side))
    }

    pub fn knights(&self) -> impl Iterator<Item = Pos> {
        self.find(Cell::Knight).chain(self.listed_knights.iter().copied())
    }

    pub fn has_knight(&self, pos: Pos) -> bool {
        self.cell(pos) == Some(Cell::Knight) || self.listed_knights.binary_search(&pos).is_ok()
    }

    pub fn has_outside_knight(&self) -> bool {
        self.listed_knights.iter().any(|&knight| self.index(knight).is_none())
    }

    /// The knights that bar this cell.
    pub fn attackers(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        pos.knight_reach().into_iter().filter(|&from| self.has_knight(from))
    }

    pub fn attacker(&self, pos: Pos) -> Option<Pos> {
        self.attackers(pos).next()
    }

    pub fn is_barred(&self, index: Place) -> bool {
        self.barred[index]
    }

    /// The cell as a walker finds it: one that a knight bars is a wall.
    pub fn effective(&self, index: Place) -> Cell {
        if self.barred[index] { Cell::Wall } else { self.cells[index] }
    }

    /// For each cell, whether it is neither a wall nor barred.
    pub fn open_cells(&self) -> impl Iterator<Item = bool> {
        self.cells.iter().zip(&self.barred).map(|(&cell, &is_barred)| (cell != Cell::Wall) & !is_barred)
    }

    /// On a plain grid, the time of a route that visits every cell but walls, barred cells and doors.
    pub fn full_time(&self) -> usize {
        (0..self.area()).filter(|&index| matches!(self.effective(index), Cell::Floor | Cell::Start)).count()
    }
}
