//! Text to puzzles, and their answers to diagnostics. `solve`, `check`, `watch` and `lsp` are views of this one analysis.
//! It starts no solve of its own, so a caller can show the cheap results first.

mod allow;
mod genres;
mod identity;
mod mistyped;
mod pasted;
mod remarks;
mod repeats;
mod selection;
mod stored;
mod undecided;

use std::sync::Arc;

pub use self::genres::{GenreMistakes, Library, Pointer, read_genres};
pub use self::identity::origins;
pub use self::repeats::Collection;
pub use self::selection::{Matches, Selection};
pub use self::stored::Stored;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Edit};
use crate::draw::Scene;
use crate::kinds::{self, Answer, Site};
use crate::settings::Settings;
use crate::source::{Flaw, Source, Span};
use crate::syntax::{self, Tree};

#[derive(Default)]
pub struct Analysis {
    pub source: Source,
    pub tree: Tree,
    pub library: Library,
    /// For each block of the tree; `None` if it is too broken to solve.
    pub puzzles: Vec<Option<Stored>>,
    /// What is wrong before anything is solved.
    cheap: Vec<Diagnostic>,
}

/// For each puzzle of an analysis; `None` while it is being solved, or if it was not asked for.
pub type Answers = Vec<Option<Arc<Answer>>>;

impl Analysis {
    /// For text that has no genres but its own and the built-in ones.
    pub fn new(source: Source) -> Self {
        Self::among(source, Library::new())
    }

    pub fn among(source: Source, library: Library) -> Self {
        let mut out = Diagnostics::default();
        let tree = kinds::parse_among(&source, &library, &mut out);
        let lower = |block| Some(Stored::new(kinds::lower(Site { source: &source, block }, &mut out)?, block));
        let puzzles = tree.blocks.iter().map(lower).collect();
        repeats::names(source.text(), &tree, &mut out);
        for &genre in &tree.unused_genres {
            kinds::maze::check_genre(Site { source: &source, block: &tree.genres[genre] }, &mut out);
        }
        let mut cheap = out.into_sorted();
        // Each puzzle that uses a genre finds its mistakes again.
        cheap.dedup();
        cheap.iter_mut().for_each(|found| genres::blame_conflict(found, source.text(), &tree, &library));
        if matches!(source.flaw(), Some(Flaw::BadBytes { .. })) {
            // Bytes that could not be decoded are one mistake, wherever they fall.
            cheap.retain(|diagnostic| {
                let (text, start) = (source.text(), diagnostic.span().start());
                match diagnostic.code {
                    Code::Encoding => false,
                    Code::Syntax => !text[source.line(source.line_of(start))].contains(char::REPLACEMENT_CHARACTER),
                    _ => !text[start..].starts_with(char::REPLACEMENT_CHARACTER),
                }
            });
        }
        if !cheap.is_empty() && source.flaw().is_none() {
            pasted::gather(&source, &tree, &mut cheap);
        }
        cheap.extend(Diagnostic::of_decoding(&source));
        Self { source, tree, library, puzzles, cheap }
    }

    /// For a file that is not read for its puzzles, but has diagnostics to report.
    pub fn without_puzzles(source: Source, cheap: Vec<Diagnostic>) -> Self {
        Self { source, cheap, ..Self::default() }
    }

    pub fn site(&self, puzzle: usize) -> Site<'_> {
        Site { source: &self.source, block: &self.tree.blocks[puzzle] }
    }

    pub fn name(&self, puzzle: usize) -> String {
        let block = &self.tree.blocks[puzzle];
        match block.name {
            Some(name) => syntax::unquote(&self.source.text()[name]).into_owned(),
            None => format!("{}-{}", block.kind.name, puzzle + 1),
        }
    }

    /// The line of a puzzle's header, from 1.
    pub fn line(&self, puzzle: usize) -> usize {
        self.source.line_of(self.tree.blocks[puzzle].header.start()) + 1
    }

    pub fn puzzle_at(&self, offset: usize) -> Option<usize> {
        let puzzle = self.tree.blocks.partition_point(|block| block.span.start() <= offset).checked_sub(1)?;
        self.tree.blocks[puzzle].span.touches(offset).then_some(puzzle)
    }

    /// The stretch of its text that an `earlier` version did not have, which is empty after a deletion.
    pub fn edited_since(&self, earlier: &Analysis) -> Option<Span> {
        let text = self.source.text();
        Edit::least(text, Span::new(0, text.len()), earlier.source.text()).map(|edit| edit.span)
    }

    /// The puzzle without its answer or, if it is unfinished, a sketch. `None` if it has more than `most` cells.
    pub fn scene(&self, puzzle: usize, most: usize) -> Option<Scene> {
        match &self.puzzles[puzzle] {
            Some(stored) if stored.cells > most => None,
            Some(_) => Some(self.puzzle(puzzle)?.scene(None)),
            None => kinds::sketch(self.site(puzzle), most),
        }
    }

    /// What there is to report before anything is solved.
    pub fn cheap_diagnostics(&self, settings: &Settings) -> Vec<Diagnostic> {
        self.diagnostics(&vec![None; self.puzzles.len()], settings, Vec::new())
    }

    /// Everything to report, given the answers so far, in the order of the text. `all` starts with what the caller found.
    pub fn diagnostics(&self, answers: &Answers, settings: &Settings, mut all: Vec<Diagnostic>) -> Vec<Diagnostic> {
        all.extend_from_slice(&self.cheap);
        let mut out = Diagnostics::default();
        for (place, answer) in answers.iter().enumerate() {
            if let Some(answer) = answer
                && let Some(puzzle) = self.puzzle(place)
            {
                let site = self.site(place);
                if let Some(bug) = answer.evidence() {
                    out.push(Diagnostic::of_bug(bug, site.block.header));
                    continue;
                }
                puzzle.review(answer, site, settings, &mut out);
                if settings.is_on(Code::MissingExpect) && !site.block.has_expect() {
                    let fix = puzzle.assists(answer, site).and_then(|assists| assists.into_iter().next());
                    let diagnostic =
                        Diagnostic::new(Code::MissingExpect, site.block.header, "this puzzle has no `expect`");
                    out.push(diagnostic.help("pin its answer, so that an edit which changes it is noticed").fix(fix));
                }
                if let Some(open) = &answer.undecided {
                    out.push_with(Code::Undecided, || {
                        undecided::diagnostic(puzzle.as_ref(), answer, open, site, settings.timeout)
                    });
                }
            }
        }
        if settings.is_on(Code::MistypedNode) {
            self.tree.blocks.iter().for_each(|block| mistyped::nodes(block, self.source.text(), &mut out));
        }
        all.extend(out.into_sorted());
        allow::apply(self, answers, settings, &mut all);
        all.retain_mut(|found| settings.level(found.code).map(|level| found.severity = level).is_some());
        all.sort_by_key(|diagnostic| diagnostic.span().start());
        all
    }
}
