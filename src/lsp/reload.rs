//! Notices when a `maze.toml`, an ignore file or a file of genres that governs an open file changes.
//! Not every editor can be asked to say so.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use notify::{Event, EventKindMask};
use rustc_hash::FxHashSet;

use crate::host::watching::{Coverage, Events, Trouble, Watches};
use crate::settings::FILE_NAME;

/// A save is several events, and the file may be empty or absent between them.
const SETTLING: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct SettingsWatch {
    /// The editor's folders, where the user must stay free to rename things.
    workspace: Vec<PathBuf>,
    /// Where the nearest settings file of each open file would be.
    places: FxHashSet<PathBuf>,
    genre_files: Vec<PathBuf>,
    coverage: Coverage,
    watches: Watches,
    due: Option<Instant>,
}

impl SettingsWatch {
    pub fn within(workspace: Vec<PathBuf>) -> Self {
        Self { workspace, ..Self::default() }
    }

    /// Watches what governs these files, and nothing else.
    pub fn cover(&mut self, files: impl Iterator<Item = PathBuf>) -> Result<(), Trouble> {
        let places = files.map(|file| file.with_file_name(FILE_NAME)).collect();
        if places == self.places {
            return Ok(());
        }
        self.places = places;
        self.renew()
    }

    /// Watches these files of genres too, from the reload that a change to the list calls for.
    pub fn follow(&mut self, genre_files: Vec<PathBuf>) {
        if std::mem::replace(&mut self.genre_files, genre_files) != self.genre_files {
            self.plan_reload();
        }
    }

    /// Call this before reading the settings, so that no change falls between the two.
    pub fn renew(&mut self) -> Result<(), Trouble> {
        (self.coverage, self.due) = (self.survey(), None);
        if self.places.is_empty() {
            self.watches.stop();
            return Ok(());
        }
        let trees = self.workspace.iter().filter_map(|folder| folder.canonicalize().ok()).collect();
        self.watches.restart(&self.coverage.watched, &trees, EventKindMask::CORE)?;
        // A folder may have come before its parent was watched.
        if self.survey() != self.coverage {
            self.plan_reload();
        }
        Ok(())
    }

    fn survey(&self) -> Coverage {
        Coverage::new(FxHashSet::default(), self.places.iter().cloned().collect()).governed_by(self.genre_files.clone())
    }

    pub fn events(&self) -> Events {
        self.watches.events()
    }

    pub fn stop(&mut self) {
        self.watches.stop();
    }

    pub fn notice(&mut self, event: &Event) {
        if !self.coverage.changes(event, |_| false).is_empty() {
            self.plan_reload();
        }
    }

    fn plan_reload(&mut self) {
        self.due.get_or_insert_with(|| Instant::now() + SETTLING);
    }

    /// When to renew the watches and read the settings again.
    pub fn due(&self) -> Option<Instant> {
        self.due
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn settings_and_ignore_files_above_an_open_file_call_for_a_reload_and_other_files_do_not() {
        for name in [FILE_NAME, ".gitignore", ".ignore"] {
            let (folder, mut watch) = (tempfile::tempdir().unwrap(), SettingsWatch::default());
            let root = folder.path().canonicalize().unwrap();
            fs::create_dir(root.join("open")).unwrap();
            watch.cover([root.join("open/a.maze")].into_iter()).unwrap();
            for other in [root.join("open/a.maze"), root.join("notes.txt"), root.join("elsewhere").join(name)] {
                watch.notice(&Event::default().add_path(other));
            }
            assert_eq!(watch.due(), None);
            fs::write(root.join(name), "").unwrap();
            while watch.due().is_none() {
                watch.notice(&watch.events().recv_timeout(Duration::from_secs(30)).expect(name).unwrap());
            }
        }
    }
}
