//! What the parser makes of a file. Broken input still gives a tree.

use std::borrow::Cow;

use crate::grid::{Cell, Pos};
use crate::source::{Span, Spanned};

#[derive(Debug, Default)]
pub struct Tree {
    pub blocks: Vec<Block>,
    /// The `allow` statements outside any puzzle.
    pub allows: Vec<Statement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Maze,
    Board,
    Graph,
}

impl Kind {
    pub const ALL: [Kind; 3] = [Kind::Maze, Kind::Board, Kind::Graph];

    pub fn name(self) -> &'static str {
        ["maze", "board", "graph"][self as usize]
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(word))
    }

    pub fn keywords(self) -> &'static [Keyword] {
        use Keyword as K;
        match self {
            Kind::Maze => &[K::Grid, K::Time, K::Knight, K::Route, K::Expect, K::Allow],
            Kind::Board => &[K::Goal, K::Grid, K::Knight, K::Route, K::Expect, K::Allow],
            Kind::Graph => &[K::Hole, K::Mouse, K::Cat, K::First, K::Node, K::Edges, K::Expect, K::Allow],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Grid,
    Time,
    Goal,
    Knight,
    Route,
    Expect,
    Allow,
    Node,
    Hole,
    Mouse,
    Cat,
    First,
    Edges,
}

impl Keyword {
    pub fn name(self) -> &'static str {
        ["grid", "time", "goal", "knight", "route", "expect", "allow", "node", "hole", "mouse", "cat", "first", "--"]
            [self as usize]
    }

    pub fn from_word(word: &str) -> Option<Self> {
        let all = Kind::ALL.iter().flat_map(|kind| kind.keywords());
        all.copied().find(|keyword| keyword.name().eq_ignore_ascii_case(word))
    }

    pub fn may_repeat(self) -> bool {
        matches!(self, Keyword::Knight | Keyword::Node | Keyword::Allow | Keyword::Edges)
    }

    /// Whether the answer depends on it, as opposed to being checked against it.
    pub fn shapes_puzzle(self) -> bool {
        !matches!(self, Keyword::Route | Keyword::Expect | Keyword::Allow)
    }

    pub fn example(self) -> &'static str {
        match self {
            Keyword::Grid => "grid {",
            Keyword::Time => "time 5",
            Keyword::Goal => "goal (6, 6)",
            Keyword::Knight => "knight (1, 2), (4, 4)",
            Keyword::Route => "route DDRRR",
            Keyword::Expect => "expect 4 routes",
            Keyword::Allow => "allow unsolvable",
            Keyword::Node => "node a, b",
            Keyword::Hole => "hole 0, 7",
            Keyword::Mouse => "mouse 1",
            Keyword::Cat => "cat 2",
            Keyword::First => "first cat",
            Keyword::Edges => "a -- b",
        }
    }
}

/// One puzzle, from its header to its closing brace.
#[derive(Debug)]
pub struct Block {
    pub kind: Kind,
    pub name: Option<Span>,
    /// The kind and the name.
    pub header: Span,
    pub span: Span,
    pub statements: Vec<Statement>,
    /// A mistake hides part of what the puzzle is, so it cannot be solved.
    pub broken: bool,
    /// Some line could have been any statement, so none can be said to be missing.
    pub garbled: bool,
}

impl Block {
    pub fn find(&self, keyword: Keyword) -> Option<&Statement> {
        self.all(keyword).next()
    }

    pub fn all(&self, keyword: Keyword) -> impl Iterator<Item = &Statement> {
        self.statements.iter().filter(move |statement| statement.keyword == keyword)
    }

    pub fn value(&self, keyword: Keyword) -> Option<&Value> {
        self.find(keyword).map(|statement| &statement.value)
    }

    pub fn drawing(&self) -> Option<&Drawing> {
        match self.value(Keyword::Grid)? {
            Value::Grid(drawing) => Some(drawing),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub struct Statement {
    pub keyword: Keyword,
    /// The code on its line; for a grid, on all its lines.
    pub span: Span,
    pub value: Value,
}

impl Statement {
    pub fn keyword_span(&self) -> Span {
        match self.keyword {
            Keyword::Edges => self.span,
            keyword => Span::new(self.span.start(), self.span.start() + keyword.name().len()),
        }
    }

    /// The nodes or codes that it lists.
    pub fn names(&self) -> &[Span] {
        match &self.value {
            Value::Names(names) | Value::Chain(names) => names,
            _ => &[],
        }
    }

    pub fn positions(&self) -> &[Spanned<Pos>] {
        match &self.value {
            Value::Positions(positions) => positions,
            _ => &[],
        }
    }
}

#[derive(Debug)]
pub enum Value {
    Time(Spanned<Time>),
    Expect(Spanned<Expect>),
    Positions(Vec<Spanned<Pos>>),
    Moves(Span),
    /// For edges, a fan from the first name.
    Names(Vec<Span>),
    Chain(Vec<Span>),
    First(Player),
    Grid(Box<Drawing>),
    /// Already reported.
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Time {
    Exactly(u64),
    Shortest,
    Longest,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    Mouse,
    Cat,
}

impl Player {
    pub fn name(self) -> &'static str {
        ["mouse", "cat"][self as usize]
    }

    pub fn other(self) -> Self {
        if self == Player::Mouse { Player::Cat } else { Player::Mouse }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expect {
    Yes,
    /// Decimal, without leading zeros. `no` is `0` and `unique` is `1`.
    Routes(String),
    /// `None` is a draw.
    Winner(Option<Player>),
}

/// The rows of a grid, and their cells if every one could be read.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub rows: Vec<Span>,
    pub width: usize,
    /// Whole rows, with one start and a door.
    pub cells: Option<Vec<Cell>>,
    pub spaced: bool,
}

impl Drawing {
    pub fn span_of(&self, pos: Pos, text: &str) -> Option<Span> {
        let row = *self.rows.get(usize::try_from(pos.row).ok()?)?;
        let column = usize::try_from(pos.column).ok().filter(|&column| column < self.width)?;
        if row.range().len() == self.width {
            return Some(Span::new(row.start() + column, row.start() + column + 1));
        }
        row.marks(text).nth(column).map(|(span, _)| span)
    }
}

/// The text of a name, without its quotes and escapes.
pub fn unquote(name: &str) -> Cow<'_, str> {
    let Some(inner) = name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else { return name.into() };
    let mut characters = inner.chars();
    std::iter::from_fn(|| characters.next().and_then(|next| if next == '\\' { characters.next() } else { Some(next) }))
        .collect()
}
