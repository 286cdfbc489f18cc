//! A grid in the one form that all its turns and mirror images share.

use std::hash::Hash;

use crate::model::{Cell, Clue, Clues, Direction, Grid, Offset, Place, Rules, Side, Turn};

/// A cell, the same however its knight or its wall was written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellCode {
    cell: Cell,
    is_barred: bool,
}

impl CellCode {
    pub fn new(cell: Cell, is_barred: bool) -> Self {
        Self { cell: if cell == Cell::Knight { Cell::Floor } else { cell }, is_barred: is_barred && cell != Cell::Wall }
    }

    pub fn at(grid: &Grid, index: usize) -> Self {
        Self::new(grid.cells()[index], grid.is_barred(index))
    }
}

/// One of the eight ways to turn or mirror a grid.
#[derive(Clone, Copy)]
struct Orientation {
    flips_rows: bool,
    flips_columns: bool,
    /// After the flips, rows become columns.
    transposes: bool,
    height: usize,
    width: usize,
}

impl Orientation {
    fn nth(way: u8, (height, width): (usize, usize)) -> Self {
        Self { flips_columns: way & 1 != 0, flips_rows: way & 2 != 0, transposes: way & 4 != 0, height, width }
    }

    fn offset(self, (down, right): Offset) -> Offset {
        let (down, right) =
            (if self.flips_rows { -down } else { down }, if self.flips_columns { -right } else { right });
        if self.transposes { (right, down) } else { (down, right) }
    }

    /// Where a cell goes.
    fn place(self, place: Place) -> Place {
        let (row, column) = (place / self.width, place % self.width);
        let row = if self.flips_rows { self.height - 1 - row } else { row };
        let column = if self.flips_columns { self.width - 1 - column } else { column };
        if self.transposes { column * self.height + row } else { row * self.width + column }
    }

    fn cell(self, code: CellCode) -> CellCode {
        let Some(arrow) = code.cell.arrow() else { return code };
        let turned = Direction::of(self.offset(arrow.offset()));
        CellCode { cell: turned.map_or(code.cell, Cell::pointing), ..code }
    }

    /// The cells that hold clues, and the sides that part regions.
    fn clues(self, clues: &Clues) -> impl Ord + Hash + use<> {
        let turned =
            |clue: Clue| Clue { arrow: clue.arrow.and_then(|it| Direction::of(self.offset(it.offset()))), ..clue };
        let borders = clues.borders().map(|cells| sorted(cells.into_iter().map(|cell| self.place(cell))));
        (sorted(clues.all().map(|(cell, clue)| (self.place(cell), turned(clue)))), sorted(borders))
    }

    /// A mirror exchanges left and right.
    fn turn(self, turn: Turn) -> Turn {
        match (turn, self.flips_rows ^ self.flips_columns ^ self.transposes) {
            (Turn::Left, true) => Turn::Right,
            (Turn::Right, true) => Turn::Left,
            _ => turn,
        }
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items
}

/// A grid's cells. If nearly all are floor, only the others are listed, since one short line can ask for millions.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Cells<C> {
    All(Vec<C>),
    /// The number of cells, and those that are not floor.
    Few(usize, Vec<(Place, C)>),
}

impl<C: Copy + Ord> Cells<C> {
    fn of(area: usize, floor: C, at: impl Fn(Place) -> C) -> Self {
        let most = area / 64;
        let others = (0..area).map(|place| (place, at(place))).filter(|&(_, cell)| cell != floor);
        match others.take(most + 1).collect::<Vec<_>>() {
            others if others.len() <= most => Cells::Few(area, others),
            _ => Cells::All((0..area).map(at).collect()),
        }
    }

    fn turned(&self, way: Orientation, turn: impl Fn(C) -> C) -> Self {
        match self {
            Cells::Few(area, others) => {
                Cells::Few(*area, sorted(others.iter().map(|&(place, cell)| (way.place(place), turn(cell)))))
            }
            Cells::All(cells) => {
                let mut turned = cells.clone();
                cells.iter().enumerate().for_each(|(place, &cell)| turned[way.place(place)] = turn(cell));
                Cells::All(turned)
            }
        }
    }
}

/// The width and the cells of a grid that has no arrows, labels or thin walls, in whichever image comes first.
pub fn least_cells(grid: &Grid) -> impl Hash + use<> {
    let cells = Cells::of(grid.area(), Cell::Floor, |place| grid.cells()[place]);
    let image =
        |way: Orientation| (if way.transposes { grid.height() } else { grid.width() }, cells.turned(way, |cell| cell));
    (0..8).map(|way| image(Orientation::nth(way, grid.size_in_cells()))).min()
}

/// All of the rules that turns with the grid, in whichever of its eight turns and mirror images comes first.
/// Only those count under which the author's rules stay the same.
pub fn least_orientation(rules: &Rules, grid: &Grid) -> impl Hash + use<> {
    let (height, width) = (grid.height(), grid.width());
    let labelled: Vec<Place> = (0..grid.area()).filter(|&place| grid.cells()[place].row().symbols.is_empty()).collect();
    let between = |side: Side| Some([grid.index(side.cells()[0])?, grid.index(side.cells()[1])?]);
    let walled: Vec<[Place; 2]> = grid.thin_walls().filter_map(between).collect();
    let cells = Cells::of(grid.area(), CellCode::new(Cell::Floor, false), |place| CellCode::at(grid, place));
    let image = |way: u8| {
        let clues = grid.clues().map(|clues| Orientation::nth(way, grid.size_in_cells()).clues(clues));
        let way = Orientation::nth(way, (height, width));
        // Which number a pair has, and which of its cells comes first, says nothing unless a rule asks.
        let is_pairing = rules.has_pairs() && rules.conditions.is_none();
        let pairs =
            grid.numbered().chunks(2).filter(|_| is_pairing).map(|it| sorted(it.iter().map(|&place| way.place(place))));
        let ends = [rules.fixed_start().as_slice(), rules.doors()]
            .map(|ends| Vec::from_iter(ends.iter().copied().filter(|_| !rules.has_pairs())));
        let places = |places: &[Place]| sorted(places.iter().map(|&place| way.place(place)));
        // For each cell, a bit for a thin wall between it and the next cell, and one for the cell below.
        let mut walls = vec![0u8; if walled.is_empty() { 0 } else { grid.area() }];
        for pair in &walled {
            let [one, other] = pair.map(|place| way.place(place));
            walls[one.min(other)] |= if one.abs_diff(other) == 1 { 1 } else { 2 };
        }
        (
            if way.transposes { height } else { width },
            cells.turned(way, |code| way.cell(code)),
            (clues, sorted(pairs)),
            sorted(labelled.iter().filter(|_| !is_pairing).map(|&place| (way.place(place), grid.label(place)))),
            walls,
            [&ends[0][..], &ends[1], &rules.visit.places].map(places),
            rules.turns.as_ref().map(|turns| sorted(turns.iter().map(|&turn| way.turn(turn)))),
        )
    };
    let is_symmetry = |&way: &u8| {
        rules
            .conditions
            .as_ref()
            .is_none_or(|it| it.survives(&|offset| Orientation::nth(way, (height, width)).offset(offset)))
    };
    (0..8).filter(is_symmetry).map(image).min()
}
