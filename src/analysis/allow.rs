//! `allow` statements.

use super::Analysis;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::syntax::{Keyword, Statement};

/// Drops the diagnostics that are allowed in their puzzle or in the whole file.
pub fn apply(analysis: &Analysis, diagnostics: &mut Vec<Diagnostic>) {
    let text = analysis.source.text();
    let codes = |statement: &Statement| {
        statement.names().iter().filter_map(|&name| Code::from_name(&text[name])).collect::<Vec<_>>()
    };
    let everywhere: Vec<Code> = analysis.tree.allows.iter().flat_map(codes).collect();
    diagnostics.retain(|diagnostic| {
        let block = analysis.puzzle_at(diagnostic.span().start()).map(|puzzle| &analysis.tree.blocks[puzzle]);
        let mut here = block.into_iter().flat_map(|block| block.all(Keyword::Allow)).flat_map(codes);
        diagnostic.code.severity() == Severity::Error
            || !(everywhere.contains(&diagnostic.code) || here.any(|code| code == diagnostic.code))
    });
}
