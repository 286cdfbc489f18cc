//! Finds `.maze` files and reads them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::config::Configs;
use super::console::plain;
use crate::source::{Flaw, MAX_FILE_BYTES, Source};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    /// As the user would write it.
    pub shown: String,
    /// Absolute, but through any links. `None` is standard input.
    pub path: Option<PathBuf>,
    /// With links resolved.
    pub real: PathBuf,
}

impl Input {
    /// What standard input is shown as.
    pub const STANDARD: &str = "<stdin>";

    pub fn named(path: &Path) -> Self {
        if path == Path::new("-") {
            return Self { shown: Self::STANDARD.into(), path: None, real: path.into() };
        }
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
        Self {
            shown: show(path),
            real: fs::canonicalize(path).unwrap_or_else(|_| absolute.clone()),
            path: Some(absolute),
        }
    }

    /// On failure, a message that names the file.
    pub fn read(&self) -> Result<Source, String> {
        let source = match &self.path {
            Some(path) => read(path),
            None => read_limited(io::stdin().lock(), 0),
        };
        source.map_err(|error| format!("cannot read {}: {}", self.shown, plain(&error)))
    }
}

pub fn read(path: &Path) -> io::Result<Source> {
    let file = File::open(path)?;
    match usize::try_from(file.metadata()?.len()) {
        Ok(length) if length <= MAX_FILE_BYTES => read_limited(file, length),
        _ => Ok(Source::flawed(Flaw::TooLarge)),
    }
}

fn read_limited(reader: impl Read, expected: usize) -> io::Result<Source> {
    let mut bytes = Vec::with_capacity(expected + 1);
    reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Source::decode(bytes))
}

fn show(path: &Path) -> String {
    let shown = path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path);
    shown.to_string_lossy().into_owned()
}

pub fn is_maze(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("maze"))
}

#[derive(Default)]
pub struct Found {
    /// In the order given, each folder sorted, and each file once.
    pub inputs: Vec<Input>,
    /// The real path of every folder that was searched.
    pub folders: Vec<PathBuf>,
    /// Every symbolic link that was met, sound or not.
    pub links: Vec<PathBuf>,
    /// The given paths that are not there.
    pub absent: Vec<String>,
    pub problems: Vec<String>,
}

/// Searches `paths`, which are relative to `base`. A path that is given is taken even if the settings exclude it.
pub fn find(paths: &[PathBuf], base: &Path, configs: &Arc<Configs>) -> Found {
    let mut found = Found::default();
    for path in paths {
        let absolute: PathBuf = base.join(path).components().collect();
        match fs::metadata(&absolute) {
            _ if path == Path::new("-") => found.inputs.push(Input::named(path)),
            Ok(metadata) if metadata.is_dir() => found.search(path, &absolute, configs.clone()),
            Ok(_) => found.inputs.push(Input { shown: show(path), ..Input::named(&absolute) }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => found.absent.push(show(path)),
            Err(error) => found.problems.push(format!("cannot read {}: {}", show(path), plain(&error))),
        }
    }
    let mut seen = FxHashSet::default();
    found.inputs.retain(|input| seen.insert(input.real.clone()));
    found
}

impl Found {
    fn search(&mut self, given: &Path, root: &Path, configs: Arc<Configs>) {
        let shown = |path: &Path| show(&path.strip_prefix(root).map_or(path.into(), |rest| given.join(rest)));
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let mut real_folders = FxHashMap::<PathBuf, PathBuf>::default();
        let mut walk = ignore::WalkBuilder::new(root);
        walk.follow_links(true)
            .require_git(false)
            .git_global(false)
            .sort_by_file_path(|a, b| a.as_os_str().cmp(b.as_os_str()));
        walk.filter_entry(move |entry| {
            !configs.excludes(entry.path(), entry.file_type().is_some_and(|kind| kind.is_dir()))
        });
        for entry in walk.build() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.note(&error, root, &shown);
                    continue;
                }
            };
            let (path, kind) = (entry.path(), entry.file_type());
            if entry.path_is_symlink() {
                self.links.push(path.into());
            }
            if kind.is_some_and(|kind| kind.is_dir()) {
                self.folders.push(real_folders.entry(path.into()).or_insert(real(path)).clone());
            } else if kind.is_some_and(|kind| kind.is_file()) && is_maze(path) {
                let folder =
                    path.parent().and_then(|parent| real_folders.get(parent)).filter(|_| !entry.path_is_symlink());
                let real = folder.map_or_else(|| real(path), |folder| folder.join(entry.file_name()));
                self.inputs.push(Input { shown: shown(path), path: Some(path.into()), real });
            }
        }
    }

    fn note(&mut self, error: &ignore::Error, at: &Path, shown: &impl Fn(&Path) -> String) {
        let problem = match error {
            ignore::Error::WithDepth { err, .. } => return self.note(err, at, shown),
            ignore::Error::WithPath { err, path } => return self.note(err, path, shown),
            ignore::Error::Loop { ancestor, child } => {
                self.links.push(child.clone());
                format!("cannot search {}: it is a link back to {}", shown(child), shown(ancestor))
            }
            _ => {
                let is_link = at.is_symlink();
                self.links.extend(is_link.then(|| at.into()));
                // A broken link matters only if it would have been a puzzle; Emacs locks files with hidden ones.
                let is_hidden = at.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
                if is_link && (is_hidden || !is_maze(at)) {
                    return;
                }
                let cause = fs::metadata(at).and_then(|_| fs::read_dir(at)).err();
                format!("cannot read {}: {}", shown(at), cause.map_or_else(|| error.to_string(), |cause| plain(&cause)))
            }
        };
        self.problems.push(problem);
    }
}
