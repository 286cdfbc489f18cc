//! The one rule for which files belong to a collection. The search, `--force-exclude`, the watcher and the language
//! server all ask it.

use std::path::{Component, Path, PathBuf};
use std::{fmt, fs};

use super::config::Configs;
use super::files::is_hidden;
use super::{ignores, lock};
use crate::{settings, words};

/// Why a file or a folder is no part of the collection.
#[derive(Clone, Debug, PartialEq)]
pub struct Exclusion {
    /// The file itself, or a folder above it.
    pub path: PathBuf,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq)]
enum Cause {
    Ignored,
    Hidden,
    /// A pattern of `exclude`, and the settings file that has it.
    Excluded(String, PathBuf),
}

impl fmt::Display for Exclusion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = words::quote(&self.path.file_name().unwrap_or_default().to_string_lossy());
        match &self.cause {
            Cause::Ignored => write!(formatter, "{name} is ignored by git, or by an `.ignore` file"),
            Cause::Hidden => write!(formatter, "{name} is hidden"),
            Cause::Excluded(pattern, file) => {
                write!(formatter, "{name} matches {} in {}", words::quote(pattern), file.display())
            }
        }
    }
}

/// The highest folder whose `.gitignore` applies to `folder`, for someone who works in `base`: the top of its
/// repository. With none, it is the outermost `maze.toml` or `base`, whichever is higher.
pub fn top<'a>(folder: &'a Path, base: &'a Path) -> &'a Path {
    ignores::repository(folder).unwrap_or_else(|| {
        let tops = folder.ancestors().filter(|&above| above == base || above.join(settings::FILE_NAME).is_file());
        tops.last().unwrap_or(folder)
    })
}

impl Configs {
    /// Judges one entry of a folder that is being searched, and not the folders above it.
    pub fn entry_exclusion(&self, path: &Path, is_folder: bool, top: &Path) -> Option<Exclusion> {
        let matched = lock(&self.ignores).matched(path, is_folder, top).filter(|found| !found.is_none());
        let cause = if matched.as_ref().is_some_and(|found| found.is_ignore()) {
            Cause::Ignored
        } else if matched.is_none() && is_hidden(path) {
            Cause::Hidden
        } else {
            self.excluding_pattern(path, is_folder).map(|(pattern, file)| Cause::Excluded(pattern, file))?
        };
        Some(Exclusion { path: path.into(), cause })
    }

    /// Why a search would not come to this absolute path, which need not exist. The search is from `base` or, if the
    /// path is outside that or in a repository further down, from the top of its own collection.
    pub fn exclusion(&self, path: &Path, is_folder: bool, base: &Path) -> Option<Exclusion> {
        // A search goes through links by their own names, but never goes up.
        let is_reached =
            base.is_absolute() && path.starts_with(base) && path.components().all(|step| step != Component::ParentDir);
        let resolved = || match path.file_name() {
            Some(name) => Some(fs::canonicalize(path.parent()?).ok()?.join(name)),
            None => fs::canonicalize(path).ok(),
        };
        let path = (!is_reached).then(resolved).flatten().unwrap_or_else(|| path.into());
        let top = top(if is_folder { &path } else { path.parent()? }, base);
        let steps: Vec<&Path> = path.ancestors().take_while(|&step| step != top && step != base).collect();
        steps.into_iter().rev().find_map(|step| self.entry_exclusion(step, is_folder || step != path, top))
    }
}
