//! The file that `generate -o` adds to, and what its collection has already.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::analysis::{Analysis, Library};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::host::config::Configs;
use crate::host::console::{Console, plain};
use crate::host::files::{self, Input};
use crate::host::rewrite::{self, RewriteFailure};
use crate::host::{membership, saving, search};
use crate::kinds;
use crate::source::Source;

/// What a new puzzle must not repeat.
#[derive(Default)]
pub struct Taken {
    pub forms: FxHashSet<Vec<u8>>,
    pub names: FxHashSet<String>,
}

pub struct Destination {
    file: Input,
    /// `None` if it is not there yet.
    source: Option<Source>,
}

impl Destination {
    /// `None`, after saying why, if its text is not sound enough to add to.
    pub fn open(path: &Path, console: Console) -> Result<Option<(Self, Taken)>, String> {
        let file = Input::named(path);
        let cannot = |why: &str| format!("cannot add to {}: {why}", path.display());
        if !files::is_maze(path) {
            return Err(cannot("its name must end in .maze"));
        } else if !files::is_maze(&file.real) {
            return Err(cannot("it is a link to a file that is not a .maze file"));
        }
        let source = match path.metadata() {
            Ok(metadata) if !metadata.is_file() => return Err(cannot("it is not a regular file")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            _ => Some(file.read()?),
        };
        let configs = Arc::<Configs>::default();
        let problems = source
            .as_ref()
            .map(|source| unreadable_lines(source, &configs.library(file.location())))
            .unwrap_or_default();
        if let Some(source) = source.as_ref().filter(|_| !problems.is_empty()) {
            console.complain(&problems, &file.shown, source);
            console.note(format!("nothing is added to {} until that is mended", file.shown));
            return Ok(None);
        }
        let base = std::env::current_dir().map_err(|error| cannot(&plain(&error)))?;
        let taken = Taken::around(&file, &base, &configs);
        Ok(Some((Self { file, source }, taken)))
    }

    /// Returns `false`, and adds nothing, if the file has changed since it was opened.
    pub fn add(&self, blocks: &[String]) -> Result<bool, String> {
        let empty = Source::default();
        let old = self.source.as_ref().unwrap_or(&empty);
        let (text, ending) = (old.text(), old.line_ending());
        let endings_there = text[text.trim_end().len()..].matches(ending).count();
        let gap = ending.repeat(if text.trim().is_empty() { 0 } else { 2usize.saturating_sub(endings_there) });
        let new = saving::revise(&self.file, old, format!("{text}{gap}{}", blocks.join("\n").replace('\n', ending)))?;
        let (path, expected) = (self.file.location(), self.source.as_ref().map(Source::bytes));
        // If the folder cannot be made, the write says why.
        let _ = path.parent().map(std::fs::create_dir_all);
        match rewrite::replace(path, expected.as_deref(), &new.bytes()) {
            Ok(()) => Ok(true),
            Err(RewriteFailure::Outdated) => Ok(false),
            Err(failure) => Err(saving::explain(&self.file, &failure)),
        }
    }
}

/// A brace that is not closed, for one, would swallow what is added.
fn unreadable_lines(source: &Source, library: &Library) -> Vec<Diagnostic> {
    let mut out = Diagnostics::default();
    kinds::parse_among(source, library, &mut out);
    let errors = out.into_sorted().into_iter().filter(|found| !found.code.is_lint());
    Diagnostic::of_decoding(source).map_or_else(|| errors.collect(), |flaw| vec![flaw])
}

impl Taken {
    /// The puzzles of a file, of its folder, and of the whole collection that the folder is in.
    fn around(file: &Input, base: &Path, configs: &Arc<Configs>) -> Self {
        let folder = files::real(file.location().parent().unwrap_or(base));
        let paths: [PathBuf; 3] = [membership::top(&folder, base).into(), folder.clone(), file.real.clone()];
        let inputs = search::find(&paths, base, configs).inputs;
        let puzzles = |input: &Input| {
            let analysis = Analysis::among(input.read().unwrap_or_default(), configs.library(input.location()));
            let names: Vec<String> = (0..analysis.puzzles.len()).map(|place| analysis.name(place)).collect();
            (analysis.canonical_forms(), names)
        };
        let (forms, names): (Vec<_>, Vec<_>) = inputs.par_iter().map(puzzles).unzip();
        Self { forms: forms.into_iter().flatten().flatten().collect(), names: names.into_iter().flatten().collect() }
    }
}
