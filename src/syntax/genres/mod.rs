//! Genres: named lists of statements, which `use` brings into a puzzle.

mod inheriting;

use std::sync::{Arc, OnceLock};

pub use self::inheriting::Inheritor;
use super::statements::Keyword;
use super::tree::{Block, Home, Original, Statement, Tree, unquote};
use crate::diagnostic::Diagnostics;
use crate::genres::BUILT_IN;
use crate::source::{Source, Span};

#[derive(Debug)]
struct Genre {
    name: Arc<str>,
    header: Span,
    /// The names after its `use`s.
    uses: Vec<(String, Span)>,
    statements: Vec<Arc<Original>>,
    is_broken: bool,
}

/// The genres of one file.
#[derive(Debug, Default)]
pub struct GenreFile {
    home: Arc<Home>,
    genres: Vec<Genre>,
    /// The first with each name.
    numbers: rustc_hash::FxHashMap<Arc<str>, usize>,
}

impl GenreFile {
    fn new(home: Home, source: &Source, tree: &Tree) -> Self {
        let (home, text) = (Arc::new(home), source.text());
        let genre = |block: &Block| {
            let name: Arc<str> = block.name.map(|name| unquote(&text[name])).unwrap_or_default().into();
            let original = |statement: &Statement| Original {
                genre: name.clone(),
                file: home.clone(),
                keyword: statement.keyword,
                value: statement.value.clone(),
                value_text: statement.value_text(text).into(),
                items: statement.items(text).map(String::from).collect(),
                words: statement.words(source),
            };
            let statements =
                block.statements.iter().filter(|it| it.keyword != Keyword::Use).map(original).map(Arc::new).collect();
            let is_broken = block.broken || block.statements.iter().any(Statement::is_broken);
            Genre { header: block.header, uses: used_by(block, text), statements, is_broken, name }
        };
        let genres: Vec<Genre> = tree.genres.iter().map(genre).collect();
        let numbers = genres.iter().enumerate().rev().map(|(number, genre)| (genre.name.clone(), number)).collect();
        Self { home, genres, numbers }
    }

    /// The file of the built-in genre with this name. Each is parsed when it is first used.
    fn built_in(name: &str) -> Option<&'static Self> {
        static FILES: [OnceLock<GenreFile>; BUILT_IN.len()] = [const { OnceLock::new() }; BUILT_IN.len()];
        let place = BUILT_IN.iter().position(|genre| genre.name == name)?;
        Some(FILES[place].get_or_init(|| {
            let source = Source::new(BUILT_IN[place].text);
            Self::new(Home::default(), &source, &super::parse::blocks(&source, &[], &mut Diagnostics::default()).0)
        }))
    }
}

fn used_by(block: &Block, text: &str) -> Vec<(String, Span)> {
    let names = block.statements.iter().filter(|it| it.keyword == Keyword::Use).flat_map(Statement::names);
    names.map(|&name| (unquote(&text[name]).into_owned(), name)).collect()
}
