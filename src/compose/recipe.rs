//! What puzzles of a genre are made from: its rules, and the things that may be put in a cell.

use fastrand::Rng;

use super::symmetry::Symmetry;
use crate::model::{Cell, Clue, Clues, Direction, End, Grid, Ground, Numbers, Place, Rules, Start};
use crate::reasoning;

/// All that one cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filling {
    pub ground: Cell,
    /// For a number that is no clue.
    pub label: u32,
    pub clue: Clue,
}

impl Filling {
    pub const FLOOR: Self = Self { ground: Cell::Floor, label: 0, clue: Clue { marks: 0, number: None, arrow: None } };
    pub const WALL: Self = Self { ground: Cell::Wall, ..Self::FLOOR };

    pub fn at(cell: usize, grid: &Grid) -> Self {
        let place = grid.place_of_cell(cell);
        Self { ground: grid.cells()[place], label: grid.label(place), clue: grid.clue(cell) }
    }

    pub(super) fn put(self, cell: usize, rules: &mut Rules) {
        let Ground::Grid(grid) = &mut rules.ground else { return };
        grid.set(grid.place_of_cell(cell), self.ground, self.label);
        if self.clue != grid.clue(cell) {
            grid.clues_mut().set(cell, self.clue);
        }
    }

    /// An arrow at the edge that points off the grid would tell nothing.
    pub(super) fn suits(self, cell: usize, (height, width): (usize, usize)) -> bool {
        match self.clue.arrow {
            Some(Direction::Up) => cell >= width,
            Some(Direction::Down) => cell / width + 1 < height,
            Some(Direction::Left) => !cell.is_multiple_of(width),
            Some(Direction::Right) => cell % width + 1 < width,
            None => true,
        }
    }
}

pub struct Recipe {
    /// Those of any puzzle of the genre, on a grid.
    pub like: Rules,
    pub fillings: Vec<Filling>,
    pub has_regions: bool,
    /// Only the shortest routes count.
    pub wants_shortest: bool,
}

pub(super) fn grid_of(rules: &Rules) -> &Grid {
    rules.grid().expect("a recipe is for a grid")
}

impl Recipe {
    /// Whether its puzzles are solved by steps, rather than by trying moves.
    pub fn is_drawing(&self) -> bool {
        !self.wants_shortest && reasoning::has_clue_steps(&self.like)
    }

    /// What may be put in a cell. Where the rules are all the language's own, they need no palette to say that.
    pub fn stock(&self, (height, width): (usize, usize)) -> Vec<Filling> {
        let mut stock = self.fillings.clone();
        if let Some(Numbers::Jumps | Numbers::Seconds) = self.like.numbers {
            let most = (height.max(width) as u32).div_ceil(2) + 1;
            stock.extend((2..=most).map(|label| Filling { ground: Cell::Number, label, ..Filling::FLOOR }));
        } else if stock.is_empty() && !self.like.is_authored() {
            stock.push(Filling::WALL);
        }
        stock.retain(|filling| filling.ground == Cell::Floor || !grid_of(&self.like).is_of_corners());
        stock
    }

    /// Its rules on open floor of this size, with ends at random if it needs any.
    pub(super) fn blank(&self, size @ (height, width): (usize, usize), symmetry: Symmetry, random: &mut Rng) -> Rules {
        let model = grid_of(&self.like);
        let clues = model.clues().map(|theirs| Clues::new(size, theirs.marks.clone(), []));
        let mut grid = Grid::floor((height, width));
        match clues {
            Some(clues) if model.is_of_corners() => grid = Grid::of_corners(clues),
            Some(clues) => grid.set_clues(clues),
            None => {}
        }
        let size = (grid.height(), grid.width());
        let start = random.usize(..grid.area());
        let distance =
            |place: &Place| (place / size.1).abs_diff(start / size.1) + (place % size.1).abs_diff(start % size.1);
        let others = std::iter::repeat_with(|| random.usize(..grid.area())).take(3).chain([(start + 1) % grid.area()]);
        let opposite = symmetry.orbit(start, size).into_iter().filter(|&it| it != start).max_by_key(distance);
        let door = opposite.or(others.max_by_key(distance)).unwrap_or_default();
        let mut rules = Rules { ground: Ground::Grid(grid), refused_ends: Vec::new(), ..self.like.clone() };
        rules.visit.places.clear();
        if !rules.has_pairs() {
            place_ends(&mut rules, [start, door]);
        }
        rules
    }
}

/// Gives the rules this start and this door, as far as they have either. They are drawn unless a mark has their letter.
pub(super) fn place_ends(rules: &mut Rules, [start, door]: [Place; 2]) {
    let ends = [(rules.fixed_start().is_some(), start, Cell::Start), (!rules.doors().is_empty(), door, Cell::Door)];
    rules.start = if ends[0].0 { Start::At(start) } else { Start::Anywhere };
    if ends[1].0 {
        rules.end = End::Doors(vec![door]);
    }
    let Ground::Grid(grid) = &mut rules.ground else { return };
    for (_, place, cell) in ends.into_iter().filter(|end| end.0) {
        let mut marks = grid.clues().into_iter().flat_map(|clues| &clues.marks);
        if !grid.is_of_corners() && !marks.any(|mark| mark.character.eq_ignore_ascii_case(&cell.symbol())) {
            grid.set(place, cell, 0);
        }
    }
}
