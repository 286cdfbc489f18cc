//! A file of the collection, as it is on the disk or in the editor.

use std::hash::BuildHasher;
use std::path::PathBuf;
use std::sync::Arc;

use gen_lsp_types::Uri;
use rustc_hash::FxBuildHasher;

use crate::analysis::{Analysis, Collection, GenreMistakes, Library};
use crate::diagnostic::Diagnostic;
use crate::host::background::{Document, Job};
use crate::host::files::Input;
use crate::host::stamp::Stamp;
use crate::kinds::Asks;
use crate::settings::Settings;

/// What is compared with the other files.
pub struct ComparedFile {
    pub uri: Uri,
    pub real: PathBuf,
    pub analysis: Arc<Analysis>,
    /// They are worked out when first needed, since most versions of an open file never are compared.
    forms: Option<Vec<Option<Vec<u8>>>>,
    duplicates: Vec<Diagnostic>,
    /// What other files find wrong with its genres.
    genre_mistakes: Vec<Diagnostic>,
}

impl ComparedFile {
    pub fn new(uri: Uri, real: PathBuf, analysis: Arc<Analysis>) -> Self {
        Self { uri, real, analysis, forms: None, duplicates: Vec::new(), genre_mistakes: Vec::new() }
    }

    /// All that only the other files can show.
    pub(super) fn findings(&self) -> Vec<Diagnostic> {
        [&self.duplicates[..], &self.genre_mistakes].concat()
    }

    /// Takes those that are its own. Returns whether they have changed.
    pub(super) fn take_blame(&mut self, mistakes: &mut GenreMistakes) -> bool {
        std::mem::replace(&mut self.genre_mistakes, mistakes.take(&self.real, &self.analysis)) != self.genre_mistakes
    }

    pub(super) fn forms(&mut self) -> &[Option<Vec<u8>>] {
        self.forms.get_or_insert_with(|| self.analysis.canonical_forms())
    }

    pub(super) fn digests(&mut self) -> impl Iterator<Item = u64> {
        self.forms().iter().flatten().map(|form| FxBuildHasher.hash_one(form))
    }

    /// Joins the collection. Returns whether its duplicates have changed.
    pub(super) fn compare(&mut self, path: &str, collection: &mut Collection) -> bool {
        let forms = self.forms().into();
        let duplicates = collection.add(path, &self.analysis, forms);
        std::mem::replace(&mut self.duplicates, duplicates) != self.duplicates
    }
}

pub(super) struct Member {
    pub input: Input,
    /// Which of the workspace's folders it is in.
    pub folder: usize,
    pub text: ComparedFile,
    pub document: Option<Document>,
    stamp: Option<Stamp>,
    pub jobs: Vec<Job>,
    /// Its diagnostics may not be those that the editor has.
    pub is_changed: bool,
    pub has_diagnostics_on_show: bool,
}

impl Member {
    pub fn new(input: Input, folder: usize, uri: Uri) -> Self {
        let (text, jobs) = (ComparedFile::new(uri, input.real.clone(), Arc::default()), Vec::new());
        Self {
            input,
            folder,
            text,
            document: None,
            stamp: None,
            jobs,
            is_changed: false,
            has_diagnostics_on_show: false,
        }
    }

    /// A file that cannot be read counts as empty.
    pub fn read(&mut self, settings: Arc<Settings>, library: Library) {
        let earlier = self
            .document
            .as_ref()
            .filter(|document| document.settings == settings && document.analysis.suits(&library));
        let stamp = Stamp::of(&self.input.real);
        if std::mem::replace(&mut self.stamp, stamp) == stamp && stamp.is_some() && earlier.is_some() {
            return;
        }
        // A pipe or a device might never end.
        let source = self.input.real.is_file().then(|| self.input.read().ok()).flatten().unwrap_or_default();
        if earlier.is_some_and(|earlier| earlier.analysis.source == source) {
            return;
        }
        self.text = ComparedFile::new(
            self.text.uri.clone(),
            self.input.real.clone(),
            Arc::new(Analysis::among(source, library)),
        );
        self.text.forms();
        let (document, jobs) =
            Document::new(self.text.analysis.clone(), settings, Asks::default(), self.document.take());
        self.jobs.extend(jobs);
        (self.document, self.is_changed) = (Some(document), true);
    }
}
