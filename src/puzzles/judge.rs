//! The contest judges' formats: what their readers share, and the one list of them.

use super::board::{Board, codevs};
use super::graph::{Game, leetcode};
use super::maze::{Maze, hdu};
use crate::budget::{Budget, Stop};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span, Spanned, is_blank};
use crate::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Timed-door mazes: `rows columns time` and a grid, until `0 0 0`
    Hdu1010,
    /// Pawn boards: `n m x y`, for the goal and the knight
    Codevs1010,
    /// Cat and mouse: each node's neighbours, as `[[2,5],[3],…]`
    Leetcode913,
}

pub enum Case {
    Maze(Maze),
    Board(Board),
    Graph(Game),
}

impl Case {
    /// The line that the judge expects.
    pub fn judge(&self, budget: &Budget) -> Result<String, Stop> {
        match self {
            Case::Maze(maze) => hdu::judge(maze, budget),
            Case::Board(board) => codevs::judge(board, budget),
            Case::Graph(game) => leetcode::judge(game, budget),
        }
    }
}

/// All that is wrong with the first case that cannot be read.
pub struct Malformed(pub Vec<Diagnostic>);

impl From<Diagnostic> for Malformed {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

/// Each case in `source` with its first token, ending after the first malformed one.
pub fn cases(format: Format, source: &Source) -> impl Iterator<Item = Result<Spanned<Case>, Malformed>> {
    let mut scanner = Some(Scanner { text: source.text(), at: 0 });
    std::iter::from_fn(move || {
        let mut reading = scanner.take()?;
        if let Some(diagnostic) = Diagnostic::of_decoding(source) {
            return Some(Err(diagnostic.into()));
        }
        reading.skip_separators();
        reading.peek()?;
        let span = reading.word();
        let case = match format {
            Format::Hdu1010 => hdu::read(&mut reading).transpose()?.map(Case::Maze),
            Format::Codevs1010 => codevs::read(&mut reading).map(Case::Board),
            Format::Leetcode913 => leetcode::read(&mut reading).map(Case::Graph),
        };
        scanner = case.is_ok().then_some(reading);
        Some(case.map(|value| Spanned { value, span }))
    })
}

/// A cursor over a judge's input, in which line breaks are only blanks.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    pub text: &'a str,
    pub at: usize,
}

pub fn is_separator(character: char) -> bool {
    // Ctrl-Z ends many an old judge file.
    is_blank(character) || matches!(character, ',' | '，' | '\u{1A}')
}

impl Scanner<'_> {
    pub fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn skip(&mut self, skipped: impl Fn(char) -> bool) {
        self.at = self.text.len() - self.rest().trim_start_matches(skipped).len();
    }

    pub fn skip_separators(&mut self) {
        self.skip(is_separator);
    }

    /// The next character that is not a blank.
    pub fn peek(&mut self) -> Option<char> {
        self.skip(is_blank);
        self.rest().chars().next()
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek().filter(|&found| found == wanted || words::ascii_twin(found) == Some(wanted));
        found.inspect(|found| self.at += found.len_utf8()).is_some()
    }

    /// The run of letters and digits here, or else the one character.
    pub fn word(&self) -> Span {
        let rest = self.rest();
        let length = rest.find(|character: char| !character.is_alphanumeric()).unwrap_or(rest.len());
        Span::new(self.at, self.at + length.max(rest.chars().next().map_or(0, char::len_utf8)))
    }

    pub fn integer(&mut self, what: &str, may_be_negative: bool) -> Result<Spanned<i64>, Malformed> {
        self.peek();
        let sign = usize::from(may_be_negative && self.rest().starts_with('-'));
        let digits = self.rest()[sign..].bytes().take_while(u8::is_ascii_digit).count();
        if digits == 0 {
            return Err(self.unexpected(what).into());
        }
        let span = Span::new(self.at, self.at + sign + digits);
        self.at = span.end();
        let too_large = |_| Diagnostic::new(Code::TooLarge, span, "this number is too large").into();
        self.text[span].parse().map(|value| Spanned { value, span }).map_err(too_large)
    }

    /// An integer after any blanks or commas.
    pub fn field(&mut self, what: &str, may_be_negative: bool) -> Result<Spanned<i64>, Malformed> {
        self.skip_separators();
        self.integer(what, may_be_negative)
    }

    pub fn unexpected(&self, what: &str) -> Diagnostic {
        let span = self.word();
        let Some(first) = self.rest().chars().next() else {
            let end = Span::at(self.text.trim_end_matches(is_separator).len());
            return Diagnostic::new(Code::Syntax, end, format!("expected {what}, but the input ends"))
                .label("it ends here");
        };
        let found = if first.is_alphanumeric() { words::quote(&self.text[span]) } else { words::character(first) };
        let diagnostic = Diagnostic::new(Code::Syntax, span, format!("expected {what}, found {found}"));
        let line = words::clip(self.rest().split(['\n', '\r']).next().unwrap_or(""), 30).to_lowercase();
        let is_title =
            ["sample", "input", "output", "example", "样例", "输入", "输出"].iter().any(|word| line.contains(word));
        match words::ascii_twin(first) {
            Some(twin) => {
                diagnostic.label(format!("a full-width `{twin}`")).help("type it with the keyboard in English mode")
            }
            None if is_title => {
                diagnostic.label("a title from the problem's page").help("paste only the data, without its title")
            }
            None if line.starts_with(['#', '/']) => diagnostic.help("a judge's input has no comments"),
            None if crate::syntax::Kind::from_word(&self.text[span]).is_some() && line.contains('{') => diagnostic
                .label("this looks like a `.maze` file")
                .help("use `maze solve`, or `maze export` to convert it"),
            None => diagnostic.label(format!("expected {what}")),
        }
    }
}
