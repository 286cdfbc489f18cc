//! Text to puzzles, and their answers to diagnostics. `solve`, `check`, `watch` and `lsp` are views of this one analysis.
//! It starts no solve of its own, so a caller can show the cheap results first.

mod allow;
#[cfg(test)]
pub mod laws;
mod undecided;

use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::puzzles::{self, Answer, Puzzle, Site};
use crate::settings::Settings;
use crate::source::{Flaw, Source};
use crate::syntax::{self, Tree};

pub struct Analysis {
    pub source: Source,
    pub tree: Tree,
    /// For each block of the tree; `None` if it is too broken to solve.
    pub puzzles: Vec<Option<Arc<dyn Puzzle>>>,
    /// What is wrong before anything is solved.
    cheap: Vec<Diagnostic>,
}

/// For each puzzle of an analysis; `None` while it is being solved, or if it was not asked for.
pub type Answers = Vec<Option<Arc<Answer>>>;

impl Analysis {
    pub fn new(source: Source) -> Self {
        let mut out = Diagnostics::default();
        let tree = syntax::parse(&source, &mut out);
        let puzzles =
            tree.blocks.iter().map(|block| puzzles::lower(Site { source: &source, block }, &mut out)).collect();
        let mut cheap = out.into_sorted();
        if matches!(source.flaw(), Some(Flaw::BadBytes { .. })) {
            // Bytes that could not be decoded are one mistake, wherever they fall.
            cheap.retain(|diagnostic| {
                !source.text()[diagnostic.span().start()..].starts_with(char::REPLACEMENT_CHARACTER)
            });
        }
        cheap.extend(Diagnostic::of_decoding(&source));
        Self { source, tree, puzzles, cheap }
    }

    pub fn site(&self, puzzle: usize) -> Site<'_> {
        Site { source: &self.source, block: &self.tree.blocks[puzzle] }
    }

    pub fn name(&self, puzzle: usize) -> String {
        let block = &self.tree.blocks[puzzle];
        match block.name {
            Some(name) => syntax::unquote(&self.source.text()[name]).into_owned(),
            None => format!("{}-{}", block.kind.name(), puzzle + 1),
        }
    }

    pub fn puzzle_at(&self, offset: usize) -> Option<usize> {
        let puzzle = self.tree.blocks.partition_point(|block| block.span.start() <= offset).checked_sub(1)?;
        self.tree.blocks[puzzle].span.touches(offset).then_some(puzzle)
    }

    /// Everything to report, given the answers so far, in the order of the text.
    pub fn diagnostics(&self, answers: &Answers, settings: &Settings) -> Vec<Diagnostic> {
        let mut all = self.cheap.clone();
        let mut out = Diagnostics::default();
        for (place, (puzzle, answer)) in self.puzzles.iter().zip(answers).enumerate() {
            if let (Some(puzzle), Some(answer)) = (puzzle, answer) {
                let site = self.site(place);
                puzzle.review(answer, site, &mut out);
                if let Some(open) = &answer.undecided {
                    out.push_with(Code::Undecided, || undecided::diagnostic(answer, open, site, settings.timeout));
                }
            }
        }
        all.extend(out.into_sorted());
        allow::apply(self, &mut all);
        all.sort_by_key(|diagnostic| diagnostic.span().start());
        all
    }
}
