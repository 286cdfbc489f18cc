//! Every kind of cell, declared once. Reading, hover, fixes, the reference page and the editors' grammars use this table.

use super::geometry::Direction;

#[derive(Clone, Copy, PartialEq)]
enum Home {
    /// A board may have it, and so may a judge's grid.
    Basic,
    Maze,
}

pub struct CellRow {
    home: Home,
    /// The characters that draw it. The first is the one that `maze` writes. With none, a statement chooses them.
    pub symbols: &'static [char],
    /// One word, for a legend and for editors' colours.
    pub name: &'static str,
    /// As a sentence names it.
    pub phrase: &'static str,
    /// For the reference page.
    #[cfg_attr(not(test), expect(dead_code, reason = "a test writes that page"))]
    pub meaning: &'static str,
    /// Characters that people type for it by mistake.
    pub lookalikes: &'static str,
}

macro_rules! cells {
    ($($cell:ident $home:ident [$($symbol:literal)*] $name:literal $phrase:literal $meaning:literal $lookalikes:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Cell {
            $($cell,)*
        }

        impl Cell {
            pub const ALL: &[Cell] = &[$(Cell::$cell,)*];

            #[inline]
            pub const fn row(self) -> &'static CellRow {
                match self {
                    $(Cell::$cell => &CellRow {
home: Home::$home,
symbols: &[$($symbol),*],
                        name: $name,
                        phrase: $phrase,
                        meaning: $meaning,
                        lookalikes: $lookalikes,
                    },)*
                }
            }
        }
    };
}

cells! {
    Floor Basic ['.'] "floor" "floor" "Floor" "0Oo_-,·•□⬜";
    Wall Basic ['X' '#'] "wall" "a wall" "A wall; in a `knights` puzzle, a hole" "1*%Ww|+=×█■⬛ХхΧ";
    Start Basic ['S'] "start" "the start" "The start; at most one" "5$@AaPpЅ";
    Door Basic ['D'] "door" "a door" "A door" "EeGgFfTtBb🚪";
    Knight Basic ['K'] "knight" "a knight" "A knight" "NnHh♞♘马馬КΚ";
    Star Maze ['*'] "star" "a star" "A star, which the route must visit" "★☆⭐✱";
    ArrowUp Maze ['^'] "arrow" "an arrow up" "An arrow, which can be left only upwards" "↑⬆▲";
    ArrowDown Maze ['v'] "arrow" "an arrow down" "The same, downwards" "↓⬇▼";
    ArrowLeft Maze ['<'] "arrow" "an arrow left" "The same, to the left" "←⬅◀";
    ArrowRight Maze ['>'] "arrow" "an arrow right" "The same, to the right" "→➡▶";
    Ice Maze ['~'] "ice" "ice" "Ice, on which a walker slides on while it can" "≈❄🧊";
    Number Maze [] "number" "a number" "What `numbers` says" "";
    Key Maze [] "key" "a key" "A letter of `keys`, in lower case. Keys are kept" "";
    Lock Maze [] "lock" "a lock" "A letter of `keys`, in upper case. It can be entered only with its key" "";
    Portal Maze [] "portal" "a portal" "A character of `portals`. Entering one also enters its twin, and the move ends there" "";
}

/// The basic cells come first in the table. Every cell of a grid is asked, and one comparison is quicker than its row.
const BASIC_CELLS: u8 = {
    let (mut count, mut index) = (0, 0);
    while index < Cell::ALL.len() {
        if matches!(Cell::ALL[index].row().home, Home::Basic) {
            assert!(Cell::ALL[index] as u8 == count, "a basic cell follows another sort");
            count += 1;
        }
        index += 1;
    }
    count
};

/// For each ASCII character, the cell that it draws wherever it stands. Letters may be in either case.
static BY_SYMBOL: [Option<Cell>; 128] = {
    let (mut table, mut index) = ([None; 128], 0);
    while index < Cell::ALL.len() {
        let mut symbols = Cell::ALL[index].row().symbols;
        while let [symbol, rest @ ..] = symbols {
            table[symbol.to_ascii_lowercase() as usize] = Some(Cell::ALL[index]);
            table[symbol.to_ascii_uppercase() as usize] = Some(Cell::ALL[index]);
            symbols = rest;
        }
        index += 1;
    }
    table
};

impl Cell {
    pub const BASIC: &[Cell] = Cell::ALL.split_at(BASIC_CELLS as usize).0;

    /// Among the cells of a maze that no statement has to bring in.
    #[inline]
    pub fn in_maze(character: char) -> Option<Self> {
        *BY_SYMBOL.get(character as usize)?
    }

    /// Among the basic cells.
    #[inline]
    pub fn from_char(character: char) -> Option<Self> {
        Self::in_maze(character).filter(|cell| cell.is_basic())
    }

    #[inline]
    pub fn is_basic(self) -> bool {
        (self as u8) < BASIC_CELLS
    }

    /// For a cell that has one of its own: `Grid::spell` knows the others'.
    pub fn symbol(self) -> char {
        self.row().symbols[0]
    }

    pub fn word(self) -> &'static str {
        self.row().phrase
    }

    pub fn pointing(way: Direction) -> Self {
        Self::ALL.iter().copied().find(|cell| cell.arrow() == Some(way)).expect("each way has an arrow")
    }

    #[inline]
    pub fn arrow(self) -> Option<Direction> {
        match self {
            Cell::ArrowUp => Some(Direction::Up),
            Cell::ArrowDown => Some(Direction::Down),
            Cell::ArrowLeft => Some(Direction::Left),
            Cell::ArrowRight => Some(Direction::Right),
            _ => None,
        }
    }
}
