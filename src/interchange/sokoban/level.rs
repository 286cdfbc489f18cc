//! One level: its squares, what they must have, and its statements.

use super::rows::{self, Flaw, Square};
use crate::diagnostic::{Code, Diagnostic};
use crate::graph::{self, UNREACHED, Unmetered};
use crate::interchange::{Unreadable, write};
use crate::model::{MAX_SIDE, Pos};
use crate::source::Span;
use crate::syntax::Table;
use crate::words;

/// The built-in genre, and its characters for a box and a goal.
pub const GENRE: &str = "sokoban";
const BOX: char = '$';
const GOAL: char = 'o';

pub struct Level {
    pub width: usize,
    pub squares: Vec<Square>,
}

fn refusal(span: Span, message: impl Into<String>, help: impl Into<String>) -> Unreadable {
    Diagnostic::new(Code::UnclearDrawing, span, message).help(help).into()
}

impl Level {
    /// It may have `room` cells.
    pub fn read(text: &str, lines: &[Span], room: usize) -> Result<Self, Unreadable> {
        let first = lines[0].trim(text);
        let too_large = || {
            let help = format!(
                "a grid has at most {} rows and columns; import a large collection in parts",
                words::number(MAX_SIDE)
            );
            refusal(first, "this level is too large", help)
        };
        let tabs =
            lines.iter().map(|&line| text[line].bytes().take_while(|&it| it == b'\t').count()).min().unwrap_or(0);
        let mut rows = Vec::<(Span, Vec<Square>)>::new();
        for &line in lines {
            let line = Span::new(line.start() + tabs, line.end());
            match rows::read(&text[line]) {
                Ok(own) if rows.len() + own.len() <= MAX_SIDE => rows.extend(own.into_iter().map(|row| (line, row))),
                Ok(_) | Err(Flaw::TooLong) => return Err(too_large()),
                Err(Flaw::Stray(stray)) => return Err(no_cell(text, line, stray)),
                Err(Flaw::Unfinished) => {
                    let help = "a count stands before what it repeats, as in `3#` or `2(#-)`";
                    return Err(refusal(line.trim(text), "this row has a count or a bracket left over", help));
                }
            }
        }
        let is_drawn = |square: &Square| *square != Square::FLOOR;
        let indent = rows.iter().filter_map(|(_, row)| row.iter().position(is_drawn)).min().unwrap_or(0);
        let width = rows.iter().filter_map(|(_, row)| row.iter().rposition(is_drawn)).max().unwrap_or(0) + 1 - indent;
        if width * rows.len() > room {
            return Err(too_large());
        }
        let padded = |(_, row): &(Span, Vec<Square>)| {
            Vec::from_iter((indent..indent + width).map(|column| row.get(column).copied().unwrap_or_default()))
        };
        let mut level = Self { width, squares: rows.iter().flat_map(padded).collect() };
        let line_of = |cell: usize| rows[cell / width].0.trim(text);
        let player = level.player(first, line_of)?;
        level.wall_off_the_outside(player).map_err(|cell| {
            let message = format!("the player can walk out of this level, at {}", Pos::new(cell / width, cell % width));
            let help =
                "close it with `#`; a row may be missing or out of line, or an empty line may cut the level in two";
            refusal(line_of(cell), message, help)
        })?;
        level.check_boxes(first)?;
        Ok(level)
    }

    pub fn height(&self) -> usize {
        self.squares.len() / self.width
    }

    pub fn boxes(&self) -> usize {
        self.squares.iter().filter(|square| square.has_box).count()
    }

    fn player(&self, first: Span, line_of: impl Fn(usize) -> Span) -> Result<usize, Unreadable> {
        let mut players = (0..self.squares.len()).filter(|&cell| self.squares[cell].has_player);
        let help = "a level has one `@`, or one `+` if the player stands on a goal";
        match (players.next(), players.next()) {
            (Some(player), None) => Ok(player),
            (None, _) => {
                Err(refusal(first, "this level has no player", format!("{help}, and no empty line within it")))
            }
            (_, Some(second)) => {
                let help = format!("{help}; an empty line parts two levels");
                Err(refusal(line_of(second), "this level has a second player", help))
            }
        }
    }

    fn check_boxes(&self, first: Span) -> Result<(), Unreadable> {
        let (boxes, goals) = (self.boxes(), self.squares.iter().filter(|square| square.is_goal).count());
        let message = match boxes {
            0 => "this level has no box".into(),
            _ if boxes == goals => return Ok(()),
            1 => format!("this level has 1 box, but {}", words::count(goals, "goal")),
            _ => format!("this level has {} boxes, but {}", words::number(boxes), words::count(goals, "goal")),
        };
        Err(refusal(
            first,
            message,
            "a level has a goal `.` for each box `$`; `*` is both, and `+` the player on a goal",
        ))
    }

    /// A blank that the player can never come to is no floor. Fails with a cell at the edge that they can come to.
    fn wall_off_the_outside(&mut self, player: usize) -> Result<(), usize> {
        let (width, area) = (self.width, self.squares.len());
        let is_at_edge = |cell: usize| cell < width || cell + width >= area || [0, width - 1].contains(&(cell % width));
        let neighbours = |cell: usize| {
            let sides = (!is_at_edge(cell)).then(|| [cell - width, cell - 1, cell + 1, cell + width]);
            sides.into_iter().flatten().filter(|&next| !self.squares[next].is_wall)
        };
        let Ok(moves) = graph::fewest_moves(area, [player], Unmetered, |_| 0, neighbours);
        let ways_out = (0..area).filter(|&cell| moves[cell] != UNREACHED && is_at_edge(cell));
        ways_out.min_by_key(|&cell| moves[cell]).map_or(Ok(()), Err)?;
        for (square, _) in self.squares.iter_mut().zip(moves).filter(|&(_, moves)| moves == UNREACHED) {
            square.is_wall |= *square == Square::FLOOR;
        }
        Ok(())
    }

    pub fn rules() -> [String; 2] {
        [format!("use {GENRE}"), "time shortest".into()]
    }

    pub fn grid(&self) -> impl Iterator<Item = String> + use<> {
        let spell = |square: &Square| {
            let parts =
                [(square.is_wall, 'X'), (square.has_player, 'S'), (square.has_box, BOX), (square.is_goal, GOAL)];
            let text = String::from_iter(words::those(parts));
            if text.is_empty() { ".".into() } else { text }
        };
        let mut table =
            Table::new(self.squares.chunks(self.width).map(|row| row.iter().map(spell).collect()).collect());
        table.style = crate::syntax::Style::Spaced;
        write::grid_of(table.lines())
    }
}

fn no_cell(text: &str, line: Span, stray: char) -> Unreadable {
    let span = line.chars(text).find(|&(_, character)| character == stray).map_or(line, |(span, _)| span);
    let help = match stray {
        '\t' => "write a blank or `-` for each cell of floor",
        ';' => "put the comment on a line of its own",
        _ => "the cells are `#`, `@`, `+`, `$`, `*`, `.`, and a blank, `-` or `_` for floor",
    };
    refusal(span, format!("{} is no cell of a Sokoban level", words::character(stray)), help)
}
