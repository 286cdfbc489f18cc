//! What the parser makes of a file. Broken input still gives a tree.

use std::borrow::Cow;
use std::sync::Arc;

use super::drawing::Drawing;
use super::home::Home;
use super::labels::Labels;
use super::line;
use super::statements::{GENRE, Keyword, Kind};
use crate::diagnostic::Diagnostic;
use crate::graph::{Unmetered, reachable};
use crate::model::Pos;
use crate::rules::{Declaration, Glossary, Stated};
use crate::source::{Source, Span, Spanned};
use crate::words;

#[derive(Debug, Default)]
pub struct Tree {
    /// The puzzles.
    pub blocks: Vec<Block>,
    pub genres: Vec<Block>,
    /// The genres that nothing in the file uses, which are checked alone.
    pub unused_genres: Vec<usize>,
    /// The statements outside any puzzle.
    pub statements: Vec<Statement>,
}

impl Tree {
    /// The puzzles, and then the genres.
    pub fn all_blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().chain(&self.genres)
    }

    /// The puzzle or genre that `offset` is in.
    pub fn block_at(&self, offset: usize) -> Option<&Block> {
        self.all_blocks().find(|block| block.span.touches(offset))
    }
}

/// One puzzle or genre, from its header to its closing brace.
#[derive(Debug)]
pub struct Block {
    pub kind: &'static Kind,
    pub name: Option<Span>,
    /// The kind and the name.
    pub header: Span,
    pub span: Span,
    /// Its own, in the order of the text.
    pub statements: Vec<Statement>,
    /// Each of its own `each move`s, up to the closing brace.
    pub move_blocks: Vec<Span>,
    pub inheritance: Option<Box<Inheritance>>,
    /// A genre that it uses is unknown or broken, so nothing more can be said of it.
    pub lacks_genre: bool,
    /// A mistake hides part of what the puzzle is, so it cannot be solved.
    pub broken: bool,
    /// Some line could have been any statement, so none can be said to be missing.
    pub garbled: bool,
    pub is_closed: bool,
}

/// What a block takes from the genres that it uses.
#[derive(Debug)]
pub struct Inheritance {
    pub statements: Vec<Statement>,
    /// For the block itself and then each genre that it reaches, those that it uses directly.
    pub uses: Vec<Vec<usize>>,
}

impl Block {
    pub fn is_genre(&self) -> bool {
        self.kind.name == GENRE.name
    }

    /// Those that it inherits, and then its own.
    pub fn in_force(&self) -> impl Iterator<Item = &Statement> {
        self.inheritance.iter().flat_map(|inheritance| &inheritance.statements).chain(&self.statements)
    }

    pub fn declarations(&self) -> impl Iterator<Item = (&Statement, &Declaration)> {
        self.in_force()
            .filter_map(|it| if let Value::Declaration(said) = &it.value { Some((it, &**said)) } else { None })
    }

    /// Its [`Self::declarations`], in that order, with which of them can see which.
    pub fn glossary(&self) -> Glossary<'_> {
        let stated = self
            .declarations()
            .map(|(it, declaration)| Stated { declaration, block: it.origin.as_ref().map_or(0, |it| it.block) });
        let uses = |user: usize, used: usize| {
            let Some(inheritance) = self.inheritance.as_ref().filter(|_| user != 0) else { return true };
            let Ok(is_used) =
                reachable(inheritance.uses.len(), [user], Unmetered, |_| 0, |it| inheritance.uses[it].iter().copied());
            is_used[used]
        };
        Glossary::new(stated.collect(), Box::new(uses))
    }

    pub fn find(&self, keyword: Keyword) -> Option<&Statement> {
        self.all(keyword).next()
    }

    pub fn all(&self, keyword: Keyword) -> impl Iterator<Item = &Statement> {
        self.in_force().filter(move |statement| statement.keyword == keyword)
    }

    pub fn value(&self, keyword: Keyword) -> Option<&Value> {
        self.find(keyword).map(|statement| &statement.value)
    }

    /// Whether it has an `expect` of any sort, sound or not.
    pub fn has_expect(&self) -> bool {
        self.in_force().any(|statement| statement.keyword.name() == Keyword::ExpectRoutes.name())
    }

    /// Every mention of a node.
    pub fn nodes(&self) -> impl Iterator<Item = Span> {
        self.statements.iter().flat_map(Statement::nodes).copied()
    }

    /// The statements that bring nodes in: its edges, and `node`.
    pub fn graph_lines(&self) -> impl DoubleEndedIterator<Item = &Statement> {
        self.statements.iter().filter(|statement| statement.brings_nodes())
    }

    pub fn drawing(&self) -> Option<&Drawing> {
        match self.value(Keyword::Grid)? {
            Value::Grid(drawing) => Some(drawing),
            _ => None,
        }
    }
}

pub const FIRST_HELP: &str = "to say who moves first, write `first cat` or `first mouse`";

#[derive(Debug)]
pub struct Statement {
    pub keyword: Keyword,
    /// The keyword as it is written, perhaps mistyped; for edges, the whole line.
    pub word: Span,
    /// The code on its line; for a grid, on all its lines.
    pub span: Span,
    pub value: Value,
    /// If it is inherited, each of its spans but those of a declaration is the name after `use` that brought it.
    pub origin: Option<Box<Origin>>,
}

#[derive(Debug)]
pub struct Origin {
    pub original: Arc<Original>,
    /// The number of its genre in the [`Inheritance`].
    pub block: usize,
    pub is_in_this_file: bool,
}

/// A genre's statement, with all that its users need of its text.
#[derive(Debug)]
pub struct Original {
    pub genre: Arc<str>,
    pub home: Home,
    pub keyword: Keyword,
    pub value: Value,
    pub value_span: Span,
    pub value_text: String,
    pub items: Vec<String>,
    pub words: Option<String>,
}

impl Statement {
    pub(super) fn new(keyword: Keyword, span: Span, value: Value, text: &str) -> Self {
        Self {
            keyword,
            word: if keyword.is_edges() { span } else { line::first_word(text, span) },
            span,
            value,
            origin: None,
        }
    }

    /// All that follows the keyword.
    pub fn value_span(&self, text: &str) -> Span {
        if self.origin.is_some() { self.span } else { Span::new(self.word.end(), self.span.end()).trim(text) }
    }

    /// The same as text, wherever it is written.
    pub fn value_text<'a>(&'a self, text: &'a str) -> &'a str {
        self.origin.as_ref().map_or_else(|| &text[self.value_span(text)], |origin| &origin.original.value_text)
    }

    /// Where a part of [`Self::value_text`] stands in this file.
    pub fn span_in_value(&self, part: Span, text: &str) -> Span {
        let start = self.value_span(text).start();
        if self.origin.is_some() { self.span } else { Span::new(start + part.start(), start + part.end()) }
    }

    /// Where such a part stands in the file that it is written in.
    pub fn span_at_home(&self, part: Span, text: &str) -> Span {
        let start = self.origin.as_ref().map_or_else(|| self.value_span(text), |it| it.original.value_span).start();
        Span::new(start + part.start(), start + part.end())
    }

    /// The other file that it is written in.
    pub fn home(&self) -> &Home {
        self.origin.as_ref().filter(|it| !it.is_in_this_file).map_or(&Home::ThisFile, |it| &it.original.home)
    }

    /// The text of each of its [`Self::names`], wherever that is written.
    pub fn items<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a str> {
        (0..self.names().len()).map(move |place| self.item(place, text))
    }

    pub fn item<'a>(&'a self, place: usize, text: &'a str) -> &'a str {
        self.origin.as_ref().map_or_else(|| &text[self.names()[place]], |origin| &origin.original.items[place])
    }

    /// What the `///` lines directly above it say.
    pub fn words(&self, source: &Source) -> Option<String> {
        if let Some(origin) = &self.origin {
            return origin.original.words.clone();
        }
        let above = (0..source.line_of(self.span.start()))
            .rev()
            .map(|line| &source.text()[source.line(line).trim(source.text())]);
        let lines = above.map_while(|line| line.strip_prefix("///").filter(|rest| !rest.starts_with('/')));
        let mut lines = Vec::from_iter(lines.map(str::trim).filter(|line| !line.is_empty()));
        lines.reverse();
        (!lines.is_empty()).then(|| lines.join(" "))
    }

    /// Its words or, with none, its text. In Markdown.
    pub fn in_markdown(&self, source: &Source) -> String {
        self.words(source)
            .map_or_else(|| self.as_code(source), |said| words::inert_markdown(words::clip(&said, 1000).as_ref()))
    }

    /// In Markdown, where `<` is safe only because no backtick can end the code early.
    pub fn as_code(&self, source: &Source) -> String {
        let value = words::printable(words::clip(self.value_text(source.text()), 300).as_ref());
        format!("`{} {}`", self.keyword.name(), value.replace('`', "'"))
    }

    /// For a diagnostic whose spans are in its declaration. If that is in another file, it moves to the `use` line.
    pub fn place_here(&self, diagnostic: Diagnostic) -> Diagnostic {
        let Some(Origin { original, is_in_this_file: false, .. }) = self.origin.as_deref() else { return diagnostic };
        original.home.moved(vec![diagnostic], Some(&original.genre), self.span)
    }

    /// Where a span of its declaration stands in this file.
    pub fn span_here(&self, span: Span) -> Span {
        if self.origin.as_ref().is_some_and(|origin| !origin.is_in_this_file) { self.span } else { span }
    }

    pub fn is_broken(&self) -> bool {
        matches!(self.value, Value::Broken)
    }

    pub fn nodes(&self) -> &[Span] {
        if self.keyword.names_nodes() { self.names() } else { &[] }
    }

    /// Whether it is `cat first` or `mouse first`, which name a node but read as saying who moves first.
    pub fn means_first(&self, text: &str) -> bool {
        matches!(self.keyword, Keyword::Mouse | Keyword::Cat)
            && self.names().iter().any(|&name| text[name].eq_ignore_ascii_case(Keyword::First.name()))
    }

    /// As opposed to only referring to them.
    pub fn brings_nodes(&self) -> bool {
        self.keyword.is_edges() || self.keyword == Keyword::Node
    }

    /// The nodes, codes, tags or text that it lists.
    pub fn names(&self) -> &[Span] {
        match &self.value {
            Value::Names(names) | Value::Chain(names) => names,
            _ => &[],
        }
    }

    /// For a line of edges, each one's two names, and the `--` or `->` that makes it.
    pub fn edges(&self, text: &str) -> impl Iterator<Item = ([Span; 2], Span)> {
        let (names, is_chain) = (self.names(), matches!(self.value, Value::Chain(_)));
        (1..if self.keyword.is_edges() { names.len() } else { 0 }).map(move |place| {
            let from = if is_chain { place - 1 } else { 0 };
            ([names[from], names[place]], Span::new(names[from].end(), names[from + 1].start()).trim(text))
        })
    }

    /// The number after the `:` that ends a line of edges.
    pub fn seconds(&self, text: &str) -> Option<Span> {
        let rest = Span::new(self.names().last()?.end(), self.span.end()).trim(text);
        text[rest].starts_with(':').then(|| Span::new(rest.start() + 1, rest.end()).trim(text))
    }

    pub fn positions(&self) -> &[Spanned<Pos>] {
        match &self.value {
            Value::Positions(positions) => positions,
            _ => &[],
        }
    }
}

#[derive(Clone, Debug)]
pub enum Value {
    /// As the table spells it.
    Word(&'static str),
    Number(u64),
    /// Rows, then columns.
    Size(u64, u64),
    /// Decimal, without leading zeros.
    Count(String),
    Positions(Vec<Spanned<Pos>>),
    /// The letters, marks or palette are the statement's [`Statement::value_text`].
    Letters,
    /// For edges, a fan from the first name.
    Names(Vec<Span>),
    Chain(Vec<Span>),
    Grid(Box<Drawing>),
    Labels(Box<Labels>),
    Declaration(Arc<Declaration>),
    /// Already reported.
    Broken,
}

/// The text of a name, without its quotes and escapes.
pub fn unquote(name: &str) -> Cow<'_, str> {
    let Some(inner) = name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else { return name.into() };
    if !inner.contains('\\') {
        return inner.into();
    }
    let mut characters = inner.chars();
    std::iter::from_fn(|| characters.next().and_then(|next| if next == '\\' { characters.next() } else { Some(next) }))
        .collect()
}
