//! Positions on a grid, and the four ways between them.

use std::fmt;

pub use crate::rules::Offset;

/// From the top left. Signed, since a knight may stand off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    pub row: i64,
    pub column: i64,
}

impl Pos {
    pub fn new(row: usize, column: usize) -> Self {
        Self { row: row as i64, column: column as i64 }
    }

    pub fn offset(self, (down, right): Offset) -> Self {
        Self { row: self.row.saturating_add(down), column: self.column.saturating_add(right) }
    }

    pub fn step(self, direction: Direction) -> Self {
        self.offset(direction.offset())
    }

    /// The cells that a knight here bars: its own and the eight that it attacks.
    pub fn knight_reach(self) -> [Pos; 9] {
        [(0, 0), (-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)].map(|leap| self.offset(leap))
    }

    /// This position, then the one after each move.
    pub fn trail(self, route: &[Direction]) -> impl Iterator<Item = Pos> {
        std::iter::once(self).chain(route.iter().scan(self, |at, &direction| {
            *at = at.step(direction);
            Some(*at)
        }))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {})", self.row, self.column)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    Down,
    Right,
    Up,
    Left,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Direction::Down, Direction::Right, Direction::Up, Direction::Left];
    pub const PAWN: [Direction; 2] = [Direction::Down, Direction::Right];

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }

    pub fn letter(self) -> char {
        char::from(self.word().as_bytes()[0].to_ascii_uppercase())
    }

    pub fn word(self) -> &'static str {
        match self {
            Direction::Down => "down",
            Direction::Right => "right",
            Direction::Up => "up",
            Direction::Left => "left",
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Direction::Down => Direction::Up,
            Direction::Right => Direction::Left,
            Direction::Up => Direction::Down,
            Direction::Left => Direction::Right,
        }
    }

    pub fn of(offset: Offset) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.offset() == offset)
    }

    /// What a walker heading this way does to head `next`.
    pub fn turn_to(self, next: Direction) -> Turn {
        let ((down, right), (then_down, then_right)) = (self.offset(), next.offset());
        match down * then_right - right * then_down {
            1 => Turn::Left,
            -1 => Turn::Right,
            _ if self == next => Turn::Straight,
            _ => Turn::Back,
        }
    }

    pub const fn offset(self) -> Offset {
        match self {
            Direction::Down => (1, 0),
            Direction::Right => (0, 1),
            Direction::Up => (-1, 0),
            Direction::Left => (0, -1),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Turn {
    Straight,
    Left,
    Right,
    Back,
}

impl Turn {
    pub const ALL: [Turn; 4] = [Turn::Straight, Turn::Left, Turn::Right, Turn::Back];

    pub fn word(self) -> &'static str {
        match self {
            Turn::Straight => "straight",
            Turn::Left => "left",
            Turn::Right => "right",
            Turn::Back => "back",
        }
    }
}
