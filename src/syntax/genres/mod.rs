//! Genres: named lists of statements, which `use` brings into a puzzle.

mod inheriting;

use std::sync::{Arc, OnceLock};

pub use self::inheriting::Inheritor;
use super::home::Home;
use super::statements::{Keyword, Kind};
use super::tree::{Block, Original, Statement, Tree, unquote};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, ListedFile};
use crate::genres::BUILT_IN;
use crate::source::{Source, Span};
use crate::words::quote;

/// Each user of a listed genre has a copy of these. The file's own report has them all.
const MOST_MISTAKES: usize = 10;

#[derive(Debug)]
struct Genre {
    name: Arc<str>,
    name_span: Option<Span>,
    header: Span,
    /// The names after its `use`s.
    uses: Vec<(String, Span)>,
    statements: Vec<Arc<Original>>,
    is_broken: bool,
    /// In a listed file, what is wrong with its lines.
    mistakes: Vec<Diagnostic>,
}

/// The genres of one file.
#[derive(Debug)]
pub struct GenreFile {
    pub home: Home,
    genres: Vec<Genre>,
    /// The first with each name.
    numbers: rustc_hash::FxHashMap<Arc<str>, usize>,
    /// In a listed file, the mistakes outside any block or statement. Each may hide a genre.
    strays: Vec<Diagnostic>,
}

impl PartialEq for GenreFile {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.home == other.home
    }
}

impl GenreFile {
    /// In a list of files, this stands for the one that is being read.
    pub fn this_file() -> Self {
        Self::new(Home::ThisFile, &Source::default(), &Tree::default())
    }

    pub fn listed(file: ListedFile, kinds: &[&'static Kind]) -> Self {
        let (file, mut out) = (Arc::new(file), Diagnostics::default());
        let tree = super::parse::blocks(&file.source, kinds, &mut out).0;
        let mut listed = Self::new(Home::Listed(file.clone()), &file.source, &tree);
        let errors = out.into_sorted().into_iter().filter(|it| !it.code.is_lint());
        let mistakes = Diagnostic::of_decoding(&file.source).map_or_else(|| errors.collect(), |flaw| vec![flaw]);
        for mistake in mistakes {
            let at = mistake.span().start();
            match place_of(at, &tree.genres, |it| it.span).filter(|&place| tree.genres[place].name.is_some()) {
                _ if file.source.flaw().is_some() => listed.strays.push(mistake),
                Some(place) => listed.genres[place].mistakes.push(mistake),
                None if place_of(at, &tree.blocks, |it| it.span).is_some() => {}
                None if place_of(at, &tree.statements, |it| it.span).is_some() => {}
                None => listed.strays.push(mistake),
            }
        }
        for (first, mistake) in Vec::from_iter(listed.namesakes()) {
            listed.genres[first].mistakes.push(mistake);
        }
        listed.genres.iter_mut().for_each(|genre| genre.mistakes.truncate(MOST_MISTAKES));
        listed.strays.truncate(MOST_MISTAKES);
        // Nothing is taken from a file that was misread.
        listed.numbers.retain(|_, _| file.source.flaw().is_none());
        listed
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.genres.iter().map(|genre| &*genre.name).filter(|name| !name.is_empty())
    }

    /// Where the genre's name stands in its header.
    pub fn definition(&self, name: &str) -> Option<Span> {
        self.genres[*self.numbers.get(name)?].name_span
    }

    /// The mistake of each genre that repeats a name, with the place of the first that has it.
    fn namesakes(&self) -> impl Iterator<Item = (usize, Diagnostic)> {
        self.genres.iter().filter(|genre| !genre.name.is_empty()).filter_map(|genre| {
            let first = Some(self.numbers[&genre.name]).filter(|&it| self.genres[it].header != genre.header)?;
            let message = format!("another genre in this file is called {}", quote(&genre.name));
            let diagnostic = Diagnostic::new(Code::BadDefinition, genre.header, message);
            Some((
                first,
                diagnostic.also(self.genres[first].header, "the first").help("give each genre a name of its own"),
            ))
        })
    }

    fn new(home: Home, source: &Source, tree: &Tree) -> Self {
        let text = source.text();
        let genre = |block: &Block| {
            let name: Arc<str> = block.name.map(|name| unquote(&text[name])).unwrap_or_default().into();
            let original = |statement: &Statement| Original {
                genre: name.clone(),
                home: home.clone(),
                keyword: statement.keyword,
                value: statement.value.clone(),
                value_span: statement.value_span(text),
                value_text: statement.value_text(text).into(),
                items: statement.items(text).map(String::from).collect(),
                words: statement.words(source),
            };
            let statements =
                block.statements.iter().filter(|it| it.keyword != Keyword::Use).map(original).map(Arc::new).collect();
            let is_broken = block.broken || block.statements.iter().any(Statement::is_broken);
            let (name_span, header, uses) = (block.name, block.header, used_by(block, text));
            Genre { name_span, header, uses, statements, is_broken, mistakes: Vec::new(), name }
        };
        let genres: Vec<Genre> = tree.genres.iter().map(genre).collect();
        let numbers = genres.iter().enumerate().rev().map(|(number, genre)| (genre.name.clone(), number)).collect();
        Self { home, genres, numbers, strays: Vec::new() }
    }

    /// The file of the built-in genre with this name. Each is parsed when it is first used.
    fn built_in(name: &str) -> Option<&'static Self> {
        static FILES: [OnceLock<GenreFile>; BUILT_IN.len()] = [const { OnceLock::new() }; BUILT_IN.len()];
        let place = BUILT_IN.iter().position(|genre| genre.name == name)?;
        Some(FILES[place].get_or_init(|| {
            let source = Source::new(BUILT_IN[place].text);
            Self::new(Home::BuiltIn, &source, &super::parse::blocks(&source, &[], &mut Diagnostics::default()).0)
        }))
    }
}

/// Of the item that `offset` touches, among items in the order of the text.
fn place_of<T>(offset: usize, items: &[T], span: impl Fn(&T) -> Span) -> Option<usize> {
    let place = items.partition_point(|item| span(item).start() <= offset).checked_sub(1)?;
    span(&items[place]).touches(offset).then_some(place)
}

fn used_by(block: &Block, text: &str) -> Vec<(String, Span)> {
    let names = block.statements.iter().filter(|it| it.keyword == Keyword::Use).flat_map(Statement::names);
    names.map(|&name| (unquote(&text[name]).into_owned(), name)).collect()
}
