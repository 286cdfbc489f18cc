//! The one list of the contest judges' formats.

use std::time::Duration;

use super::scanner::{Scanner, undecodable};
use super::stated::{JudgeInput, Unstated};
use super::{codevs, hdu, leetcode};
use crate::budget::{Budget, Stop};
use crate::diagnostic::{Code, Diagnostic};
use crate::interchange::Malformed;
use crate::kinds::board::{self, Board};
use crate::kinds::maze::{self, Maze};
use crate::kinds::{Puzzle, graph};
use crate::model::Game;
use crate::source::{Source, Spanned};
use crate::syntax::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum JudgeFormat {
    /// Timed-door mazes: `rows columns time` and a grid, until `0 0 0`
    Hdu1010,
    /// Pawn boards: `n m x y`, for the goal and the knight
    Codevs1010,
    /// Cat and mouse: each node's neighbours, as `[[2,5],[3],…]`
    Leetcode913,
}

impl JudgeFormat {
    pub fn name(self) -> &'static str {
        match self {
            JudgeFormat::Hdu1010 => "hdu1010",
            JudgeFormat::Codevs1010 => "codevs1010",
            JudgeFormat::Leetcode913 => "leetcode913",
        }
    }

    pub fn kind(self) -> &'static Kind {
        match self {
            JudgeFormat::Hdu1010 => &maze::KIND.syntax,
            JudgeFormat::Codevs1010 => &board::KIND.syntax,
            JudgeFormat::Leetcode913 => &graph::KIND.syntax,
        }
    }

    /// The puzzle as one case of this judge's input.
    pub fn write(self, puzzle: &dyn Puzzle, budget: &Budget) -> Result<JudgeInput, Unstated> {
        let written = match self {
            JudgeFormat::Hdu1010 => puzzle.as_kind().map(|maze| hdu::write(maze, budget)),
            JudgeFormat::Codevs1010 => puzzle.as_kind().map(codevs::write),
            JudgeFormat::Leetcode913 => puzzle.as_kind().map(leetcode::write),
        };
        written.unwrap_or_else(|| Err(Unstated::Cannot(format!("the format holds only {}s", self.kind().name))))
    }

    /// Whether the judge's statement gives a solution a single case.
    pub fn reads_one_case(self) -> bool {
        self != JudgeFormat::Hdu1010
    }

    /// How long a solution may take over an input. LeetCode publishes no limit.
    pub fn time_limit(self) -> Duration {
        Duration::from_secs(if self == JudgeFormat::Leetcode913 { 2 } else { 1 })
    }

    /// All that the judge expects for an input, unless that is malformed or undecided.
    pub fn output(self, input: &str, budget: &Budget) -> Option<String> {
        let source = Source::new(input);
        JudgeCases::new(self, &source).map(|case| Some(case.ok()?.value.judge(budget).ok()? + "\n")).collect()
    }

    /// What follows the last case.
    pub fn ending(self) -> &'static str {
        if self == JudgeFormat::Hdu1010 { "0 0 0\n" } else { "" }
    }
}

pub enum JudgeCase {
    Maze(Box<Maze>),
    Board(Board),
    Graph(Game),
}

impl JudgeCase {
    /// The lines of its `.maze` block.
    pub fn statements(&self) -> Vec<String> {
        match self {
            JudgeCase::Maze(maze) => hdu::statements(maze),
            JudgeCase::Board(board) => codevs::statements(board),
            JudgeCase::Graph(game) => leetcode::statements(game),
        }
    }

    /// The line that the judge expects.
    pub fn judge(&self, budget: &Budget) -> Result<String, Stop> {
        match self {
            JudgeCase::Maze(maze) => hdu::judge(maze, budget),
            JudgeCase::Board(board) => codevs::judge(board, budget),
            JudgeCase::Graph(game) => leetcode::judge(game, budget),
        }
    }
}

/// Each case of an input with its first token, ending after the first malformed one.
pub struct JudgeCases<'a> {
    format: JudgeFormat,
    flaw: Option<Diagnostic>,
    scanner: Scanner<'a>,
    has_ended: bool,
}

impl<'a> JudgeCases<'a> {
    pub fn new(format: JudgeFormat, source: &'a Source) -> Self {
        Self { format, flaw: undecodable(source), scanner: Scanner { text: source.text(), at: 0 }, has_ended: false }
    }

    /// After the last case, a warning if there is text left.
    pub fn unread(mut self) -> Option<Diagnostic> {
        self.scanner.skip_separators();
        self.scanner.peek()?;
        let diagnostic = Diagnostic::new(Code::TrailingInput, self.scanner.word(), "the input goes on after `0 0 0`");
        Some(diagnostic.label("nothing from here on is read").help("remove the `0 0 0` above, if more cases follow"))
    }
}

impl Iterator for JudgeCases<'_> {
    type Item = Result<Spanned<JudgeCase>, Malformed>;

    fn next(&mut self) -> Option<Self::Item> {
        if std::mem::replace(&mut self.has_ended, true) {
            return None;
        } else if let Some(flaw) = self.flaw.take() {
            return Some(Err(flaw.into()));
        }
        self.scanner.skip_separators();
        self.scanner.peek()?;
        let span = self.scanner.word();
        let case = match self.format {
            JudgeFormat::Hdu1010 => hdu::read(&mut self.scanner).transpose()?.map(|maze| JudgeCase::Maze(maze.into())),
            JudgeFormat::Codevs1010 => codevs::read(&mut self.scanner).map(JudgeCase::Board),
            JudgeFormat::Leetcode913 => leetcode::read(&mut self.scanner).map(JudgeCase::Graph),
        };
        self.has_ended = case.is_err();
        Some(case.map(|value| Spanned { value, span }))
    }
}
