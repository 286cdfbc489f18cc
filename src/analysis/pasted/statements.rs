//! Knows a maze's own statements among the lines of a pasted drawing, so that none is taken for a title.

use crate::diagnostic::Diagnostics;
use crate::interchange::Hints;
use crate::kinds::{self, Site};
use crate::source::Source;
use crate::syntax::{Keyword, Tree};

fn in_a_maze(lines: &str) -> (Source, Tree) {
    let source = Source::new(format!("maze {{\n{lines}\n}}\n"));
    let tree = kinds::parse(&source, &mut Diagnostics::default());
    (source, tree)
}

pub fn is_statement(line: &str) -> bool {
    let is_sound = || {
        let (_, tree) = in_a_maze(line);
        tree.blocks.iter().flat_map(|block| &block.statements).any(|it| !it.is_broken() && it.keyword != Keyword::Grid)
    };
    line.split_whitespace().next().is_some_and(Keyword::is_word) && is_sound()
}

/// What these would say about a drawing, or `None` if they give meanings to its characters.
pub fn hints(statements: &[&str]) -> Option<Hints> {
    let (source, tree) = in_a_maze(&statements.join("\n"));
    super::offer::hints(Site { source: &source, block: tree.blocks.first()? })
}
