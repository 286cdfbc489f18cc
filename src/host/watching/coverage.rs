//! Where events can matter, and how. A recursive watch reports much else.

use std::fs;
use std::path::{Path, PathBuf};

use notify::Event;
use rustc_hash::FxHashSet;

use crate::host::files::{is_hidden, is_maze};
use crate::host::ignores;

/// Files that change which puzzles are found, or how they are judged.
const GOVERNING: [&str; 3] = [ignores::FILE_NAMES[0], ignores::FILE_NAMES[1], crate::settings::FILE_NAME];

/// What an event may have changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Affected<'a> {
    /// A folder, or events were lost. The watches must be started anew.
    Folders,
    /// Which puzzles are found, or how they are judged.
    Settings,
    File(&'a Path),
}

/// All paths are real ones, as the events' are.
#[derive(Default, PartialEq)]
pub struct Coverage {
    /// Folders whose every puzzle counts.
    pub searched: FxHashSet<PathBuf>,
    /// Those, and the folders above each destination and each link's target.
    pub watched: FxHashSet<PathBuf>,
    /// The destinations, the targets of links, and every folder on the way to one.
    landmarks: FxHashSet<PathBuf>,
    /// Likewise for the governing files that are links, and for each repository's `info/exclude`.
    governing: FxHashSet<PathBuf>,
}

impl Coverage {
    /// The `destinations` are absolute, but may lead through links, and need not exist.
    pub fn new(searched: FxHashSet<PathBuf>, destinations: Vec<PathBuf>) -> Self {
        let mut coverage = Self { watched: searched.clone(), searched, ..Self::default() };
        coverage.landmarks = coverage.watch_the_way_to(destinations);
        let governing = coverage.watched.iter().flat_map(|folder| GOVERNING.map(|name| folder.join(name)));
        let excludes = coverage.watched.iter().filter_map(|folder| ignores::exclude_file(folder));
        let elsewhere = governing.filter(|path| path.is_symlink()).chain(excludes).collect();
        coverage.governing = coverage.watch_the_way_to(elsewhere);
        coverage
    }

    /// These files count as settings do, since puzzles in other files depend on them.
    pub fn governed_by(mut self, genre_files: Vec<PathBuf>) -> Self {
        let steps = self.watch_the_way_to(genre_files);
        self.governing.extend(steps);
        self
    }

    /// A path that `is_known_file` counts whatever its name.
    pub fn changes<'a>(&self, event: &'a Event, is_known_file: impl Fn(&Path) -> bool) -> Vec<Affected<'a>> {
        if event.need_rescan() {
            return vec![Affected::Folders];
        }
        let change = |path: &'a PathBuf| {
            let is_searched = path.parent().is_some_and(|folder| self.searched.contains(folder));

            let is_in_view = is_searched && !is_hidden(path) || self.landmarks.contains(path);
            if self.watched.contains(path) || is_in_view && (path.is_dir() || path.is_symlink()) {
                Some(Affected::Folders)
            } else if self.governs(path) {
                Some(Affected::Settings)
            } else {
                let is_wanted = self.landmarks.contains(path) || is_in_view && is_maze(path);
                (is_wanted || is_known_file(path)).then_some(Affected::File(path))
            }
        };
        event.paths.iter().filter_map(change).collect()
    }

    fn governs(&self, path: &Path) -> bool {
        let is_in_reach = || path.parent().is_some_and(|folder| self.watched.contains(folder));
        (GOVERNING.iter().any(|name| path.ends_with(name)) && is_in_reach()) || self.governing.contains(path)
    }

    /// Returns the real path of each step on the way, through any links.
    fn watch_the_way_to(&mut self, mut waiting: Vec<PathBuf>) -> FxHashSet<PathBuf> {
        let mut steps = FxHashSet::default();
        while let Some(path) = waiting.pop() {
            for step in path.ancestors() {
                let Some((Ok(folder), name)) = step.parent().map(fs::canonicalize).zip(step.file_name()) else {
                    continue;
                };
                if steps.insert(folder.join(name)) {
                    waiting.extend(fs::read_link(step).map(|target| folder.join(target)));
                    self.watched.insert(folder);
                }
            }
        }
        steps
    }
}
