//! Which formats a text could be in, going by its first words and the shapes of its lines.

use rustc_hash::FxHashSet;

use super::drawings::{self, Hints, Mark};
use super::judges::JudgeFormat;
use super::judges::scanner::{self, Scanner, is_separator};
use super::{Malformed, graphs};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::kinds;
use crate::model::Cell;
use crate::source::{self, Source, Span};

/// More rows of four numbers than this are pawn boards, however odd.
const TALLEST_NARROW_GRID: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFormat {
    Judge(JudgeFormat),
    Drawing,
    Dot,
    Edges,
}

impl InputFormat {
    /// As `--from` takes it.
    pub(super) fn flag(self) -> &'static str {
        match self {
            InputFormat::Judge(format) => format.name(),
            InputFormat::Drawing => "ascii",
            InputFormat::Dot => "dot",
            InputFormat::Edges => "edges",
        }
    }

    pub(super) fn phrase(self) -> &'static str {
        match self {
            InputFormat::Judge(_) => "a judge's input",
            InputFormat::Drawing => "a drawing",
            InputFormat::Dot => "a Graphviz graph",
            InputFormat::Edges => "a list of edges",
        }
    }
}

/// The text is imported if it can be read as exactly one of these.
pub struct Candidates {
    /// The likeliest first.
    pub origins: Vec<InputFormat>,
    /// What to say if it can be read as none, in place of the first one's refusal.
    pub otherwise: Option<Diagnostic>,
}

impl Candidates {
    pub fn only(origin: InputFormat) -> Self {
        Self::among(&[origin])
    }

    fn among(origins: &[InputFormat]) -> Self {
        Self { origins: origins.to_vec(), otherwise: None }
    }

    fn or_else(origins: &[InputFormat], otherwise: Diagnostic) -> Self {
        Self { otherwise: Some(otherwise), ..Self::among(origins) }
    }
}

pub fn first_line(text: &str) -> Span {
    source::lines(text).map(|line| line.trim(text)).find(|line| !line.is_empty()).unwrap_or(Span::at(0))
}

pub fn check_is_text(source: &Source) -> Result<(), Malformed> {
    let (text, flaw) = (source.text(), scanner::undecodable(source));
    let binary = flaw
        .as_ref()
        .and_then(|_| infer::get(&source.bytes()))
        .filter(|it| it.matcher_type() != infer::MatcherType::Text);
    let opening = &text[..text.floor_char_boundary(1000)];
    let extension = match binary {
        Some(binary) if binary.matcher_type() == infer::MatcherType::Image => binary.extension(),
        Some(binary) => {
            let message = format!("this is a file of type {}, not text", binary.extension().to_uppercase());
            let help = "`maze import` reads text; from a spreadsheet, save it as CSV";
            return Err(Diagnostic::new(Code::Encoding, Span::at(0), message).help(help).into());
        }
        None if opening.trim_start().starts_with('<') && opening.contains("<svg") => "svg",
        None if ["P1", "P2", "P3", "P4", "P5", "P6"].contains(&&text[first_line(text)]) => "Netpbm",
        None => return flaw.map_or(Ok(()), |flaw| Err(flaw.into())),
    };
    let message = format!("this is an image ({}), not text", extension.to_uppercase());
    let help = "`maze import` cannot tell cells from pixels; draw the maze in characters, and save the file as UTF-8";
    let code = if flaw.is_some() { Code::Encoding } else { Code::UnknownFormat };
    Err(Diagnostic::new(code, Span::at(0), message).help(help).into())
}

pub fn candidates(source: &Source, hints: &Hints) -> Candidates {
    let text = source.text();
    let (line, rest) = (first_line(text), &text[first_line(text).start()..]);
    let uncertain = |message: &str, help: &str| Diagnostic::new(Code::UnknownFormat, line, message).help(help);
    let ends = || hints.start.iter().chain(&hints.doors);
    let describes_cells = hints.wall.is_some()
        || !hints.floor.is_empty()
        || hints.numbers.is_some()
        || hints.cut.is_some()
        || hints.columns.is_some();
    if graphs::dot::opens(text) && (hints.start.is_some() || !is_maze_graph(source)) {
        return Candidates::only(InputFormat::Dot);
    } else if scanner::is_maze_text(rest) && !drawings::is_list(text, line) {
        return Candidates::or_else(
            &[],
            uncertain("this is already `.maze` text", "use it as it is, with `maze solve`"),
        );
    } else if line.is_empty() {
        return Candidates::or_else(&[], uncertain("the input is empty", "give a judge's input, a drawing or a graph"));
    } else if describes_cells || ends().any(|end| matches!(end, Mark::At(_))) {
        return Candidates::only(InputFormat::Drawing);
    }
    let others: &[InputFormat] = match graphs::list::fits(text) {
        true => &[InputFormat::Edges, InputFormat::Drawing],
        false => &[InputFormat::Drawing],
    };
    let first_word = Scanner { text, at: line.start() }.word();
    if ends().next().is_some() || hints.headers.is_some() {
        Candidates::among(others)
    } else if rest.starts_with(['[', '［']) || text[first_word].eq_ignore_ascii_case("graph") {
        let graph = InputFormat::Judge(JudgeFormat::Leetcode913);
        Candidates::among(&if could_be_a_grid(rest) {
            [InputFormat::Drawing, graph]
        } else {
            [graph, InputFormat::Drawing]
        })
    } else if scanner::is_title(&text[line]) && !Table::of(&text[line.end()..]).rows.is_empty() {
        Candidates::or_else(
            &[InputFormat::Drawing],
            Scanner { text, at: line.start() }.unexpected("a judge's input or a drawing"),
        )
    } else {
        Table::of(text).candidates(others, uncertain)
    }
}

/// Whether `graph {` opens one of ours: it parses, or has a statement that only ours have.
fn is_maze_graph(source: &Source) -> bool {
    let mut found = Diagnostics::default();
    let tree = kinds::parse(source, &mut found);
    let mut statements = tree.blocks.iter().flat_map(|block| &block.statements);
    statements.any(|it| !it.is_broken() && !it.brings_nodes()) || found.into_sorted().is_empty()
}

/// Whether a list has strings in it, or lists that are all as long.
fn could_be_a_grid(text: &str) -> bool {
    let mut lengths =
        text.split(']').map(|list| list.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty()).count());
    let first = lengths.next();
    text.contains(['"', '\'']) || lengths.all(|length| length == 0 || Some(length) == first)
}

/// The lines at the top of a text that have only whole numbers, and the first character after them.
struct Table {
    rows: Vec<Vec<i64>>,
    /// They are written only with 0 and 1.
    is_binary: bool,
    next: Option<char>,
}

impl Table {
    fn of(text: &str) -> Self {
        let mut table = Self { rows: Vec::new(), is_binary: true, next: None };
        for line in source::lines(text) {
            let mut row = Vec::new();
            for token in text[line].split(is_separator).filter(|token| !token.is_empty()) {
                match token.trim_start_matches('-').parse::<u32>().ok().and_then(|_| token.parse().ok()) {
                    Some(number) => row.push(number),
                    None => {
                        table.next = token.chars().next();
                        break;
                    }
                }
                table.is_binary &= token.chars().all(|digit| digit == '0' || digit == '1');
            }
            table.rows.extend((!row.is_empty()).then_some(row));
            if table.next.is_some() {
                break;
            }
        }
        table
    }

    /// Whether rows of four could as well be a grid: of a few kinds of cell, a square of digits, numbers that stand
    /// once, or a few rows that would not all be boards with a knight on them.
    fn could_be_cells(&self) -> bool {
        let numbers = || self.rows.iter().flatten().copied();
        let (most, mut seen) = (numbers().max().unwrap_or(0), FxHashSet::default());
        let stand_once = numbers().filter(|&it| it > 0).all(|it| seen.insert(it)) && most <= numbers().count() as i64;
        let rows_differ = self.rows.iter().any(|row| *row != self.rows[0]);
        let is_square = self.rows.len() == 4 && most <= 9;
        let is_usual_board = |row: &Vec<i64>| matches!(row[..], [n, m, x, y] if n.min(m) > 1 && x <= n && y <= m);
        let has_odd_boards = self.rows.len() <= TALLEST_NARROW_GRID && !self.rows.iter().all(is_usual_board);
        self.rows.len() > 1 && (most <= 3 || stand_once || rows_differ && (is_square || has_odd_boards))
    }

    /// Whether the judge would allow each as a board, and they have more kinds of number than a drawing has of cell.
    fn could_be_boards(&self) -> bool {
        self.rows.iter().all(|row| matches!(row[..], [n, m, _, _] if n.min(m) > 0))
            && self.rows.iter().flatten().any(|&number| number > 3)
    }

    fn candidates(&self, others: &[InputFormat], uncertain: impl Fn(&str, &str) -> Diagnostic) -> Candidates {
        let (hdu, codevs) = (InputFormat::Judge(JudgeFormat::Hdu1010), InputFormat::Judge(JudgeFormat::Codevs1010));
        let numbers: Vec<i64> = self.rows.concat();
        let are_rows_of = |length: usize| self.rows.iter().skip(1).all(|row| row.len() == length);
        let has_roles = (0..3).all(|node| numbers.contains(&node));
        let is_one_board =
            numbers.len() == 4 && (self.rows.len() == 1 || !(self.is_binary || are_rows_of(2) && has_roles));
        let are_boards = self.rows.iter().all(|row| row.len() == 4);
        match (numbers.len(), self.next) {
            (3, Some(cell)) if Cell::from_char(cell).is_some() || !self.is_binary => {
                Candidates::among(&[hdu, InputFormat::Drawing])
            }
            (3, None) if numbers == [0; 3] => Candidates::only(hdu),
            (_, Some(_)) => Candidates::among(others),
            (_, None) if is_one_board || are_boards && !self.could_be_cells() => Candidates::only(codevs),
            _ if others.contains(&InputFormat::Edges) && are_rows_of(2) && !self.is_binary => {
                Candidates::only(InputFormat::Edges)
            }
            _ => {
                let mut help =
                    "for a grid, name its walls and ends with `--wall`, `--start` and `--door`, or say what \
                                its numbers are with `--numbers`"
                        .to_owned();
                let fitting = [
                    (self.could_be_boards(), "; for pawn boards, pass `--from codevs1010`"),
                    (others.contains(&InputFormat::Edges) && !self.is_binary, "; for edges, pass `--from edges`"),
                ];
                help.extend(fitting.into_iter().filter(|it| it.0).map(|it| it.1));
                Candidates::or_else(&[], uncertain("these numbers do not settle the format", &help))
            }
        }
    }
}
