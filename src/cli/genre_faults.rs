//! What a run finds wrong in files of genres. That is reported last, since any file may bring some of it to light.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::analysis::{Analysis, GenreMistakes, Pointer, Selection};
use crate::diagnostic::Diagnostic;
use crate::host::config::Configs;
use crate::host::files::Input;
use crate::host::{genres, search};
use crate::report::FileReport;

/// Files go by their real paths, so that nothing depends on which was read first.
#[derive(Default)]
pub struct GenreFaults {
    pub pointers: BTreeMap<PathBuf, Vec<Pointer>>,
    /// What the listed files among the inputs report themselves.
    pub reported: BTreeMap<PathBuf, Vec<Diagnostic>>,
    /// Those of them that only a user can show to be wrong, each with the folder of its settings.
    pub in_doubt: BTreeMap<PathBuf, PathBuf>,
}

impl GenreFaults {
    pub fn into_reports(self, inputs: &[Input], base: &Path) -> Vec<(Input, FileReport)> {
        let mut mistakes = GenreMistakes::default();
        let others = self.ask_other_users(inputs, base);
        mistakes.extend(self.pointers.into_values().flatten().chain(others));
        self.reported.iter().for_each(|(path, reported)| mistakes.leave_out(path, reported));
        genres::reports(mistakes, &Vec::from_iter(inputs), base)
    }

    /// What the rest of their collections find in the files that are in doubt. Nothing is solved for that.
    fn ask_other_users(&self, inputs: &[Input], base: &Path) -> Vec<Pointer> {
        if self.in_doubt.is_empty() {
            return Vec::new();
        }
        // The settings of other folders are no concern of this run, so they are read apart.
        let apart = Arc::<Configs>::default();
        let others = search::find(&Vec::from_iter(self.in_doubt.values().cloned()), base, &apart).inputs;
        let known = FxHashSet::from_iter(inputs.iter().map(|input| &input.real));
        let findings = |input: &Input| {
            let library = apart.library(input.location());
            let mut found = Analysis::among(input.read().unwrap_or_default(), library).pointers(&Selection::default());
            found.retain(|pointer| self.in_doubt.contains_key(&pointer.to.file.path));
            found
        };
        others.par_iter().filter(|input| !known.contains(&input.real)).flat_map(findings).collect()
    }
}
