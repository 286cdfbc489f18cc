//! Where the ignore files are, and the `ignore` crate's matchers for them.

use std::fs;
use std::path::{Path, PathBuf};

use ignore::{IncrementalIgnore, IncrementalMatch, WalkBuilder};
use rustc_hash::FxHashMap;

pub const FILE_NAMES: [&str; 2] = [".ignore", ".gitignore"];

/// Reads each ignore file once.
#[derive(Default)]
pub struct Ignores {
    /// By the highest folder whose files they read.
    matchers: FxHashMap<PathBuf, IncrementalIgnore>,
    /// That folder, for each folder and the top of its collection.
    roots: FxHashMap<[PathBuf; 2], Option<PathBuf>>,
}

impl Ignores {
    /// Judges one entry of a folder, by the ignore files up to `top`. `None` if they cannot be read.
    pub fn matched(&mut self, path: &Path, is_folder: bool, top: &Path) -> Option<IncrementalMatch> {
        let root = self.root(path.parent()?, top).filter(|_| !is_folder || is_readable(path))?;
        let matcher = self.matchers.entry(root.clone()).or_insert_with(|| {
            let mut walk = WalkBuilder::new(&root);
            walk.hidden(false).parents(false).git_global(false).require_git(root.join(".git").exists());
            walk.build_matchers().remove(0)
        });
        Some(matcher.matched(path.strip_prefix(&root).ok()?, is_folder))
    }

    /// The rules start afresh in a repository, and in an ignored folder, which is searched only if it was named.
    fn root(&mut self, folder: &Path, top: &Path) -> Option<PathBuf> {
        let key = [folder.into(), top.into()];
        if let Some(known) = self.roots.get(&key) {
            return known.clone();
        }
        let parent = folder.parent().filter(|parent| parent.starts_with(top) && !folder.join(".git").exists());
        let root = match parent {
            Some(parent) if self.matched(folder, true, top).is_some_and(|it| !it.is_ignore()) => self.root(parent, top),
            // The library opens the files above its root too, though it does not apply them.
            _ => folder.ancestors().all(is_readable).then(|| folder.into()),
        };
        self.roots.entry(key).or_insert(root).clone()
    }
}

/// The library would wait for ever on an ignore file that is a named pipe, or a link to a device.
fn is_readable(folder: &Path) -> bool {
    FILE_NAMES.iter().all(|name| fs::metadata(folder.join(name)).map_or(true, |it| it.is_file() || it.is_dir()))
}

/// The top of the git repository that holds `path`.
pub fn repository(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// Where a repository keeps its own patterns, if `folder` is the top of one.
pub fn exclude_file(folder: &Path) -> Option<PathBuf> {
    let mut git = Some(folder.join(".git")).filter(|git| git.exists())?;
    // In a submodule or a linked work tree, `.git` is a file that says where the folder is.
    if let Some(elsewhere) = text_of(&git).strip_prefix("gitdir: ") {
        git = folder.join(elsewhere.trim_end());
        git.push(text_of(&git.join("commondir")).trim_end());
    }
    Some(git.join("info").join("exclude"))
}

/// Empty for a file that is absent or unreadable. Opening a named pipe would wait for ever.
fn text_of(file: &Path) -> String {
    file.is_file().then(|| fs::read_to_string(file).ok()).flatten().unwrap_or_default()
}
