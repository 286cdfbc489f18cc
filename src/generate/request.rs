//! What an author asks of generated puzzles.

use clap::ValueEnum;

use crate::kinds::{board, graph, knights, maze};
use crate::model::Rules;
use crate::reasoning::Grade;
use crate::syntax::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Genre {
    /// From the start to the door, between thin walls
    Pencil,
    /// One line through every cell, which meets the numbers in order
    Zip,
    /// Numbers to fill in, each beside the next
    Numbrix,
    /// The same, where corners touch too
    Hidato,
    /// One loop through every open cell
    Loop,
    /// One line from the start through every open cell
    Fill,
    /// Keys and locks
    Dungeon,
    /// Each move slides until something stops it
    Ice,
    /// A knight's tour to fill in
    Tour,
    /// The most knights that keep apart, or the fewest that cover
    Knights,
    /// Reach the door at an exact time
    Maze,
    /// Count a pawn's routes
    Board,
    /// Cat and mouse
    Graph,
}

impl Genre {
    pub fn kind(self) -> &'static Kind {
        match self {
            Genre::Board => &board::KIND.syntax,
            Genre::Graph => &graph::KIND.syntax,
            Genre::Knights => &knights::KIND.syntax,
            _ => &maze::KIND.syntax,
        }
    }

    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
    }

    /// Those of a small puzzle of the built-in genre with its name, if there is one.
    pub fn rules(self) -> Option<&'static Rules> {
        maze::genres::rules_of(&self.name())
    }

    /// Such a puzzle is always unique, and has a name and a grade. The others are also made as tests for a judge.
    pub fn is_for_a_book(self) -> bool {
        !matches!(self, Genre::Maze | Genre::Board | Genre::Graph)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Texture {
    /// Long, twisting corridors
    Winding,
    /// Many short branches
    Branching,
    /// Long, straight runs
    Straight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Outcome {
    Yes,
    No,
    Mouse,
    Cat,
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Why {
    WalledOff,
    TooFar,
    Parity,
    TooLong,
    /// As `maze solve` reports it: a time that only a search rules out
    Exhausted,
    /// Any time that passes the distance, parity and colour tests, and still fails
    Search,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub genre: Genre,
    /// Rows and columns; for a graph, the nodes twice.
    pub size: (usize, usize),
    pub unique: bool,
    pub difficulty: Option<Grade>,
    pub texture: Option<Texture>,
    pub answer: Option<Outcome>,
    pub reason: Option<Why>,
    /// A board's count needs more bits than this.
    pub bits: Option<u64>,
    /// A game lasts longer than this.
    pub plies: Option<usize>,
}

impl Request {
    /// With no grade asked for, whatever comes of aiming at `medium` will do.
    pub fn aim(&self) -> Grade {
        self.difficulty.unwrap_or(Grade::Medium)
    }
}
