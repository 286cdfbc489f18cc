//! Finds the nearest `maze.toml` above each file, and the ignore files beside it, and reads each once.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashMap;

use super::console::plain;
use super::files::{self, Input};
use super::genres::{GenrePaths, ListedGenres};
use super::ignores::Ignores;
use super::lock;
use crate::analysis::{Analysis, Library};
use crate::diagnostic::{Code, Diagnostic};
use crate::report::FileReport;
use crate::settings::{BookSettings, FILE_NAME, Overrides, Settings, SettingsFile};
use crate::source::{Source, Span};

/// What applies in one folder.
#[derive(Clone)]
struct Local {
    real: PathBuf,
    settings: Arc<Settings>,
    excludes: Option<Arc<Gitignore>>,
    genres: Arc<GenrePaths>,
}

/// A snapshot: make a new one to see changes.
#[derive(Default)]
pub struct Configs {
    overrides: Overrides,
    folders: Mutex<FxHashMap<PathBuf, Local>>,
    pub(super) ignores: Mutex<Ignores>,
    pub genres: ListedGenres,
    /// The settings files met so far that have something wrong with them.
    faulty: Mutex<Vec<(PathBuf, Arc<Analysis>)>>,
}

impl Configs {
    pub fn new(overrides: Overrides) -> Arc<Self> {
        Arc::new(Self { overrides, ..Self::default() })
    }

    /// For the file at this absolute path, which need not exist.
    pub fn settings(&self, file: &Path) -> Arc<Settings> {
        self.local(file.parent()).settings
    }

    pub fn genre_paths(&self, file: &Path) -> Arc<GenrePaths> {
        self.local(file.parent()).genres
    }

    /// The files of genres that the file at this absolute path can use. It need not exist.
    pub fn library(&self, file: &Path) -> Library {
        self.library_with(file, |_| None)
    }

    /// The same, where `newer_text` may have a file's text as it is in an editor, given its real path.
    pub fn library_with<'a>(&self, file: &Path, newer_text: impl Fn(&Path) -> Option<&'a Source>) -> Library {
        self.genres.library(&self.genre_paths(file), file, newer_text)
    }

    /// The paths at which a change to a file of genres would matter to these files, in order.
    pub fn listed_for(&self, files: impl Iterator<Item = impl AsRef<Path>>) -> Vec<PathBuf> {
        let lists = files.map(|file| self.genre_paths(file.as_ref()));
        Vec::from_iter(BTreeSet::from_iter(lists.flat_map(|list| list.written.clone())))
    }

    /// The settings of the one book that is made of `inputs`, which the absolute `paths` stand for. They are those of the
    /// folder that holds all the paths or, if those say nothing of a book, of the one that holds all the files.
    pub fn book(&self, paths: &[PathBuf], inputs: &[&Input]) -> BookSettings {
        let folder_of = |path: &Path| files::real(path.parent().filter(|_| !path.is_dir()).unwrap_or(path));
        let given: Vec<PathBuf> = paths.iter().map(|path| folder_of(path)).collect();
        let files = inputs.iter().filter_map(|input| input.path.as_deref());
        let found = files.map(folder_of).collect();
        let mut books = [given, found].into_iter().filter_map(|folders| {
            let common = folders.first()?.ancestors().find(|above| folders.iter().all(|it| it.starts_with(above)));
            Some(self.local(common).settings.book.clone())
        });
        books.find(|book| *book != BookSettings::default()).unwrap_or_default()
    }

    /// The pattern of `exclude` that matches this very entry, and the settings file that has it.
    pub(super) fn excluding_pattern(&self, path: &Path, is_folder: bool) -> Option<(String, PathBuf)> {
        let Local { real, excludes, .. } = self.local(path.parent());
        let excludes = excludes?;
        let ignore::Match::Ignore(glob) = excludes.matched(real.join(path.file_name()?), is_folder) else {
            return None;
        };
        Some((glob.original().into(), excludes.path().join(FILE_NAME)))
    }

    /// A report for each faulty settings file, with its path as seen from `base`.
    pub fn problems(&self, base: &Path) -> Vec<(Input, FileReport)> {
        let mut faulty = lock(&self.faulty).clone();
        faulty.sort_by(|a, b| a.0.cmp(&b.0));
        faulty.dedup_by(|a, b| a.0 == b.0);
        let report = |(path, analysis): (PathBuf, Arc<Analysis>)| {
            let file = Input::seen_from(base, path);
            let report = FileReport::of_settings(file.shown.clone(), analysis);
            (file, report)
        };
        faulty.into_iter().map(report).collect()
    }

    fn local(&self, folder: Option<&Path>) -> Local {
        let Some(folder) = folder else {
            return Local {
                real: PathBuf::new(),
                settings: Arc::new(self.overrides.apply(Settings::default())),
                excludes: None,
                genres: Arc::default(),
            };
        };
        if let Some(known) = lock(&self.folders).get(folder) {
            return known.clone();
        }
        let real = files::real(folder);
        // Looked at first, since opening a named pipe would wait for ever.
        let local = match Some(real.join(FILE_NAME)).filter(|path| path.is_file()) {
            Some(path) => self.load(real, files::read(&path)),
            None => Local { real: real.clone(), ..self.local(real.parent()) },
        };
        lock(&self.folders).insert(folder.into(), local.clone());
        local
    }

    fn load(&self, real: PathBuf, source: io::Result<Source>) -> Local {
        let unreadable = |error: &io::Error| {
            Diagnostic::new(Code::BadSetting, Span::at(0), format!("this file cannot be read: {}", plain(error)))
        };
        let failure = source.as_ref().err().map(unreadable);
        let mut source = source.unwrap_or_default();
        let SettingsFile { mut settings, excludes, genres, mut problems } = SettingsFile::read(&source);
        let mut builder = GitignoreBuilder::new(&real);
        for pattern in &excludes {
            if let Err(error) = builder.add_line(None, &pattern.value) {
                problems.push(
                    Diagnostic::new(Code::BadSetting, pattern.span, error.to_string())
                        .help("patterns are as in `.gitignore`"),
                );
            }
        }
        problems.extend(failure);
        let mut genres = self.genres.list(&real, &genres, &mut problems);
        // A link can lead to any file of the user's, such as one with passwords, and a diagnostic would quote it.
        let is_foreign = !files::real(&real.join(FILE_NAME)).ends_with(FILE_NAME);
        if is_foreign && !problems.is_empty() {
            let diagnostic =
                Diagnostic::new(Code::BadSetting, Span::at(0), "this is a link to a file with bad settings")
                    .help(format!("a linked file is quoted only if it is called `{FILE_NAME}` too"));
            (source, problems) = (Source::default(), vec![diagnostic]);
            (settings, builder) = (Settings::default(), GitignoreBuilder::new(&real));
            genres.real.clear();
        }
        if !problems.is_empty() {
            lock(&self.faulty).push((real.join(FILE_NAME), Arc::new(Analysis::without_puzzles(source, problems))));
        }
        let excludes = builder.build().ok().filter(|excludes| !excludes.is_empty()).map(Arc::new);
        Local { real, settings: Arc::new(self.overrides.apply(settings)), excludes, genres: genres.into() }
    }
}
