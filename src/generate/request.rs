//! What an author asks of generated puzzles.

use std::sync::Arc;

use clap::ValueEnum;

use super::stated::StatedGenre;
use crate::analysis::Library;
use crate::compose::Symmetry;
use crate::genres::BUILT_IN;
use crate::kinds::{board, graph, knights, maze};
use crate::reasoning::Grade;
use crate::syntax::Kind;
use crate::words;

/// What makes the puzzles: a genre's own generator, or else the one for any genre that is stated as text.
#[derive(Clone)]
pub enum Generator {
    Pencil,
    Dungeon,
    Knights,
    Maze,
    Board,
    Graph,
    Stated(Arc<StatedGenre>),
}

impl Generator {
    const SPECIAL: [Generator; 6] = [
        Generator::Pencil,
        Generator::Dungeon,
        Generator::Knights,
        Generator::Maze,
        Generator::Board,
        Generator::Graph,
    ];

    /// A listed genre hides any other of its name, as it does after `use`. Fails with what to say.
    pub fn named(name: &str, library: Library) -> Result<Self, String> {
        let is_listed = library.iter().any(|file| file.definition(name).is_some());
        if let Some(special) = Self::SPECIAL.into_iter().find(|it| !is_listed && it.name() == name) {
            return Ok(special);
        } else if is_listed || BUILT_IN.iter().any(|genre| genre.name == name) {
            return Ok(Generator::Stated(Arc::new(StatedGenre::read(name, library)?)));
        }
        let special = Self::SPECIAL;
        let names = library.iter().flat_map(|file| file.names()).chain(BUILT_IN.iter().map(|genre| genre.name));
        let help = match words::closest(name, names.chain(special.iter().map(Generator::name))) {
            Some(closest) => format!("did you mean {}?", words::quote(closest)),
            None => {
                "`maze explain` lists the built-in ones, and `genres` in maze.toml lists the files of your own".into()
            }
        };
        Err(format!("there is no genre {}; {help}", words::quote(name)))
    }

    pub fn kind(&self) -> &'static Kind {
        match self {
            Generator::Board => &board::KIND.syntax,
            Generator::Graph => &graph::KIND.syntax,
            Generator::Knights => &knights::KIND.syntax,
            _ => &maze::KIND.syntax,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Generator::Pencil => "pencil",
            Generator::Dungeon => "dungeon",
            Generator::Stated(genre) => &genre.name,
            _ => self.kind().name,
        }
    }

    pub fn stated(&self) -> Option<&StatedGenre> {
        if let Generator::Stated(genre) = self { Some(genre) } else { None }
    }

    /// Such a puzzle is always unique, and has a name and a grade. The others are also made as tests for a judge.
    pub fn is_for_a_book(&self) -> bool {
        !matches!(self, Generator::Maze | Generator::Board | Generator::Graph)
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
pub enum WantedAnswer {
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

#[derive(Clone)]
pub struct Request {
    pub genre: Generator,
    /// Rows and columns; for a graph, the nodes twice.
    pub size: (usize, usize),
    pub unique: bool,
    pub difficulty: Option<Grade>,
    pub symmetry: Symmetry,
    pub texture: Option<Texture>,
    pub answer: Option<WantedAnswer>,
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
