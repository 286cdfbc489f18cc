//! Lints about a puzzle among others: a name or a puzzle that comes twice.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Analysis;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::source::Span;
use crate::syntax::{Kind, Tree, unquote};
use crate::words;

pub fn names(text: &str, tree: &Tree, out: &mut Diagnostics) {
    let mut firsts = FxHashMap::default();
    for name in tree.blocks.iter().filter_map(|block| block.name) {
        let first = *firsts.entry(unquote(&text[name])).or_insert(name);
        if first != name {
            out.push_with(Code::DuplicateName, || {
                let message = format!("another puzzle in this file is called {}", words::quote(&unquote(&text[name])));
                Diagnostic::new(Code::DuplicateName, name, message)
                    .also(first, "the first")
                    .help("give each puzzle a name of its own")
            });
        }
    }
}

struct Original {
    path: Arc<str>,
    line: usize,
    header: Span,
    name: String,
}

/// Every puzzle seen so far, by its canonical form.
#[derive(Default)]
pub struct Collection(FxHashMap<Vec<u8>, Original>);

impl Analysis {
    pub fn canonical_forms(&self) -> Vec<Option<Vec<u8>>> {
        (0..self.puzzles.len()).map(|place| Some(self.puzzle(place)?.canonical())).collect()
    }
}

impl Collection {
    /// Takes in the next file, given its [`Analysis::canonical_forms`], and returns its duplicates.
    pub fn add(&mut self, path: &str, analysis: &Analysis, forms: Vec<Option<Vec<u8>>>) -> Vec<Diagnostic> {
        let (path, mut out) = (Arc::<str>::from(path), Diagnostics::default());
        for (place, form) in forms.into_iter().enumerate().filter_map(|(place, form)| Some((place, form?))) {
            let block = &analysis.tree.blocks[place];
            match self.0.entry(form) {
                Entry::Vacant(entry) => {
                    let (line, name) = (analysis.line(place), analysis.name(place));
                    entry.insert(Original { path: path.clone(), line, header: block.header, name });
                }
                Entry::Occupied(entry) => {
                    out.push_with(Code::DuplicatePuzzle, || duplicate(block.kind, block.header, entry.get(), &path))
                }
            }
        }
        out.into_sorted()
    }
}

fn duplicate(kind: &Kind, header: Span, original: &Original, path: &Arc<str>) -> Diagnostic {
    let message =
        format!("this {} repeats {} at {}:{}", kind.noun, words::quote(&original.name), original.path, original.line);
    let diagnostic = Diagnostic::new(Code::DuplicatePuzzle, header, message)
        .label(crate::kinds::descriptor(kind).sameness)
        .help("remove one of them, or `allow duplicate-puzzle`");
    if Arc::ptr_eq(path, &original.path) { diagnostic.also(original.header, "the first") } else { diagnostic }
}
