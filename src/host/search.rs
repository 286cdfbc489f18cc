//! Finds the `.maze` files that the paths on a command line stand for.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fs, io};

use rustc_hash::{FxHashMap, FxHashSet};

use super::config::Configs;
use super::console::plain;
use super::files::{Input, is_hidden, is_maze, real, show, stray_link};
use super::membership::{self, Exclusion};
use crate::settings;

#[derive(Default)]
pub struct Found {
    /// In the order given, each folder sorted, and each file once.
    pub inputs: Vec<Input>,
    /// The real path of every folder that was searched.
    pub folders: Vec<PathBuf>,
    /// Every symbolic link that was met, sound or not.
    pub links: Vec<PathBuf>,
    /// What the settings of the inputs list as `genres`, sound or not.
    pub genre_files: Vec<PathBuf>,
    /// The given paths that are not there.
    pub absent: Vec<String>,
    pub problems: Vec<String>,
    /// The first puzzle file or visible folder that was passed over, to account for finding nothing.
    first_excluded: Option<Exclusion>,
}

/// Searches `paths`, which are relative to `base`. A path that is given is taken even if it is excluded.
pub fn find(paths: &[PathBuf], base: &Path, configs: &Arc<Configs>) -> Found {
    let mut found = Found::default();
    for path in paths {
        let path = meant(path, base);
        let absolute: PathBuf = base.join(path).components().collect();
        match fs::metadata(&absolute) {
            _ if path == Path::new("-") => found.inputs.push(Input::named(path)),
            Ok(metadata) if metadata.is_dir() => found.search(path, &absolute, base, configs),
            Ok(_) => found.inputs.push(Input::new(path, Some(absolute.clone()), real(&absolute))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => found.absent.push(show(path)),
            Err(error) => found.problems.push(format!("cannot read {}: {}", show(path), plain(&error))),
        }
    }
    let mut seen = FxHashSet::default();
    found.inputs.retain(|input| seen.insert((input.path.is_some(), input.real.clone())));
    // This also reads them, before any command can rewrite one.
    found.genre_files = configs.listed_for(found.inputs.iter().filter_map(|input| input.path.as_ref()));
    found
}

/// A `maze.toml` stands for the folder that it governs.
pub fn meant<'a>(path: &'a Path, base: &Path) -> &'a Path {
    path.parent().filter(|_| path.ends_with(settings::FILE_NAME) && base.join(path).is_file()).unwrap_or(path)
}

/// A folder that is being searched.
struct Root {
    given: PathBuf,
    absolute: PathBuf,
    real: PathBuf,
    top: PathBuf,
    configs: Arc<Configs>,
    first_excluded: OnceLock<Exclusion>,
}

impl Root {
    /// `path` as the user would write it.
    fn spell(&self, path: &Path) -> PathBuf {
        path.strip_prefix(&self.absolute).map_or(path.into(), |rest| self.given.join(rest))
    }

    fn admits(&self, path: &Path, is_folder: bool) -> bool {
        let Ok(rest) = path.strip_prefix(&self.absolute) else { return true };
        let Some(exclusion) = self.configs.entry_exclusion(&self.real.join(rest), is_folder, &self.top) else {
            return true;
        };

        if !is_hidden(path) && (is_folder || is_maze(path)) {
            self.first_excluded.get_or_init(|| exclusion);
        }
        false
    }
}

impl Found {
    /// To follow the news that there are no files.
    pub fn why_none(&self) -> String {
        self.first_excluded.as_ref().map(|exclusion| format!(" ({exclusion})")).unwrap_or_default()
    }

    fn search(&mut self, given: &Path, absolute: &Path, base: &Path, configs: &Arc<Configs>) {
        let real_root = real(absolute);
        let root = Arc::new(Root {
            given: given.into(),
            absolute: absolute.into(),
            top: membership::top(&real_root, base).into(),
            real: real_root,
            configs: configs.clone(),
            first_excluded: OnceLock::new(),
        });
        let mut real_folders = FxHashMap::<PathBuf, PathBuf>::default();
        let (mut walk, judge) = (ignore::WalkBuilder::new(absolute), root.clone());
        walk.standard_filters(false).follow_links(true).sort_by_file_path(|a, b| a.as_os_str().cmp(b.as_os_str()));
        walk.filter_entry(move |entry| judge.admits(entry.path(), entry.file_type().is_some_and(|kind| kind.is_dir())));
        for entry in walk.build() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.note(&error, absolute, &root);
                    continue;
                }
            };
            let (path, kind) = (entry.path(), entry.file_type());
            if entry.path_is_symlink() {
                self.links.push(path.into());
            }
            if kind.is_some_and(|kind| kind.is_dir()) {
                self.folders.push(real_folders.entry(path.into()).or_insert(real(path)).clone());
            } else if is_maze(path) {
                let folder =
                    path.parent().and_then(|parent| real_folders.get(parent)).filter(|_| !entry.path_is_symlink());
                let real = folder.map_or_else(|| real(path), |folder| folder.join(entry.file_name()));
                let input = Input::new(&root.spell(path), Some(path.into()), real);
                match stray_link(&input) {
                    Some(problem) => self.problems.push(problem),
                    None => self.inputs.extend(kind.is_some_and(|kind| kind.is_file()).then_some(input)),
                }
            }
        }
        self.first_excluded = self.first_excluded.take().or_else(|| root.first_excluded.get().cloned());
    }

    /// The walk reports a link that it cannot follow before it asks whether that is wanted.
    fn note(&mut self, error: &ignore::Error, at: &Path, root: &Root) {
        let shown = |path: &Path| show(&root.spell(path));
        let problem = match error {
            ignore::Error::WithDepth { err, .. } => return self.note(err, at, root),
            ignore::Error::WithPath { err, path } => return self.note(err, path, root),
            ignore::Error::Loop { child, .. } if !root.admits(child, true) => return,
            ignore::Error::Loop { ancestor, child } => {
                self.links.push(child.clone());
                format!("cannot search {}: it is a link back to {}", shown(child), shown(ancestor))
            }
            _ => {
                let is_link = at.is_symlink();
                self.links.extend(is_link.then(|| at.into()));
                // A broken link matters only if it would have been a puzzle; Emacs locks files with hidden ones.
                if is_link && !(is_maze(at) && root.admits(at, false)) {
                    return;
                }
                let cause = fs::metadata(at).and_then(|_| fs::read_dir(at)).err();
                format!("cannot read {}: {}", shown(at), cause.map_or_else(|| error.to_string(), |cause| plain(&cause)))
            }
        };
        self.problems.push(problem);
    }
}
