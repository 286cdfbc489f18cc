//! The files that `genres` lists: finds them, reads each once, and reports what their users find in them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io};

use rustc_hash::FxHashMap;

use super::console::plain;
use super::files::{self, Input};
use super::lock;
use crate::analysis::{self, GenreMistakes, Library};
use crate::diagnostic::{Code, Diagnostic};
use crate::report::FileReport;
use crate::source::{Source, Spanned};
use crate::syntax::{GenreFile, Home};
use crate::words;

/// What one `maze.toml` lists.
#[derive(Default)]
pub struct GenrePaths {
    pub folder: PathBuf,
    /// Absolute, but through any links. They need not be there.
    pub written: Vec<PathBuf>,
    /// The real paths of those that are sound, each once.
    pub real: Vec<PathBuf>,
}

/// By real path.
#[derive(Default)]
pub struct ListedGenres(Mutex<FxHashMap<PathBuf, Arc<GenreFile>>>);

impl ListedGenres {
    pub(super) fn list(
        &self,
        folder: &Path,
        entries: &[Spanned<String>],
        problems: &mut Vec<Diagnostic>,
    ) -> GenrePaths {
        let mut paths = GenrePaths { folder: folder.into(), ..GenrePaths::default() };
        for entry in entries {
            let path: PathBuf = folder.join(&entry.value).components().collect();
            let input = Input::new(Path::new(&entry.value), Some(path.clone()), files::real(&path));
            paths.written.extend(files::is_maze(&path).then_some(path));
            match self.read_listed(&input) {
                Ok(()) if paths.real.contains(&input.real) => {}
                Ok(()) => paths.real.push(input.real),
                Err(problem) => problems.push(
                    Diagnostic::new(Code::BadSetting, entry.span, words::printable(&problem))
                        .help("each of `genres` is the path of a .maze file, from this file's folder"),
                ),
            }
        }
        paths
    }

    fn read_listed(&self, input: &Input) -> Result<(), String> {
        let cannot = |why: &str| Err(format!("cannot read {}: {why}", input.shown));
        match fs::metadata(input.location()) {
            _ if !files::is_maze(&input.given) => {
                return Err(format!("{} is not a .maze file", words::quote(&input.shown)));
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => return cannot("no such file"),
            Err(error) => return cannot(&plain(&error)),
            // Opening a named pipe would wait for ever.
            Ok(metadata) if !metadata.is_file() => return cannot("it is not a regular file"),
            Ok(_) => files::stray_link(input).map_or(Ok(()), Err)?,
        }
        let mut known = lock(&self.0);
        if !known.contains_key(&input.real) {
            known.insert(input.real.clone(), analysis::read_genres(input.real.clone(), input.read()?).into());
        }
        Ok(())
    }

    pub(super) fn library<'a>(
        &self,
        paths: &GenrePaths,
        file: &Path,
        newer_text: impl Fn(&Path) -> Option<&'a Source>,
    ) -> Library {
        let itself = paths.real.first().map(|_| files::real(file));
        let genres_of = |path: &PathBuf| {
            if itself.as_ref() == Some(path) {
                return GenreFile::this_file().into();
            }
            let known = lock(&self.0)[path].clone();
            let is_news =
                |text: &&Source| !matches!(&known.home, Home::Listed(file) if file.source.text() == text.text());
            match newer_text(path).filter(is_news) {
                Some(text) => self.revise(path, text),
                None => known,
            }
        };
        paths.real.iter().map(genres_of).collect()
    }

    /// This is the text of the listed file with this real path from now on.
    pub fn revise(&self, path: &Path, source: &Source) -> Arc<GenreFile> {
        let genres = Arc::new(analysis::read_genres(path.into(), Source::verbatim(source.text().into())));
        lock(&self.0).insert(path.into(), genres.clone());
        genres
    }

    /// Whether any settings that were read so far list the file with this real path.
    pub fn is_listed(&self, path: &Path) -> bool {
        lock(&self.0).contains_key(path)
    }
}

/// A report for each file that has any. One of the `inputs` keeps its name, and any other is named as seen from `base`.
pub fn reports(mistakes: GenreMistakes, inputs: &[&Input], base: &Path) -> Vec<(Input, FileReport)> {
    let report = |(path, analysis): (PathBuf, _)| {
        let named = inputs.iter().find(|input| input.real == path).map(|&input| input.clone());
        let file = named.unwrap_or_else(|| Input::seen_from(base, path));
        let report = FileReport::of_settings(file.shown.clone(), analysis);
        (file, report)
    };
    mistakes.into_files().map(report).collect()
}
