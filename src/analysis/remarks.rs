//! The words for people in a file: titles, notes, authors and tags. None is part of a puzzle's meaning.

use super::Analysis;
use crate::syntax::{Keyword, unquote};

impl Analysis {
    /// What such statements say in one puzzle or, with `None`, outside them all.
    pub fn remarks(&self, puzzle: Option<usize>, keyword: Keyword) -> Vec<String> {
        let statements: Vec<_> = match puzzle {
            Some(place) => self.tree.blocks[place].all(keyword).collect(),
            None => self.tree.statements.iter().filter(|statement| statement.keyword == keyword).collect(),
        };
        statements.into_iter().flat_map(|it| it.items(self.source.text())).map(|it| unquote(it).into_owned()).collect()
    }

    /// The puzzle's own, or else the file's.
    fn inherited(&self, puzzle: usize, keyword: Keyword) -> Vec<String> {
        Some(self.remarks(Some(puzzle), keyword))
            .filter(|own| !own.is_empty())
            .unwrap_or_else(|| self.remarks(None, keyword))
    }

    pub fn author(&self, puzzle: usize) -> Option<String> {
        self.inherited(puzzle, Keyword::Author).pop()
    }

    pub fn tags(&self, puzzle: usize) -> Vec<String> {
        self.inherited(puzzle, Keyword::Tags)
    }
}
