//! Turns the operating system's events into "look at this file" and "look at everything", each at the right moment.
//!
//! An event is only ever a reason to look again; what changed is found by comparing contents.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, ModifyKind, RenameMode};
use notify::{Event, EventKind, EventKindMask};
use rustc_hash::FxHashMap;

use crate::host::search::Found;
use crate::host::watching::{Affected, Coverage, Events, Trouble, Watches};

/// After a file is closed or renamed into place.
const SAVED: Duration = Duration::from_millis(2);
/// After a write. Only Linux says when the writer is done; elsewhere a quiet spell has to.
const WRITING: Duration = Duration::from_millis(if cfg!(target_os = "linux") { 300 } else { 30 });
/// After a file goes, since many editors put it back at once.
const GONE: Duration = Duration::from_millis(100);
const FOLDER_CHANGED: Duration = Duration::from_millis(20);
/// However many more events come.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
pub const POLL_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Clone, Copy)]
struct Wait {
    until: Instant,
    at_latest: Instant,
    /// The file is known to have gone, and this is its time to come back.
    is_grace: bool,
}

impl Wait {
    fn extend(wait: Option<Wait>, by: Duration) -> Wait {
        let now = Instant::now();
        let at_latest = wait.map_or(now + LONGEST_WAIT, |wait| wait.at_latest);
        Wait { until: (now + by).min(at_latest), at_latest, is_grace: false }
    }
}

fn coverage(found: &Found, roots: &[PathBuf]) -> Coverage {
    Coverage::new(found.folders.iter().cloned().collect(), roots.iter().chain(&found.links).cloned().collect())
        .governed_by(found.genre_files.clone())
}

#[derive(Default)]
pub struct Monitor {
    watches: Watches,
    coverage: Coverage,
    files: FxHashMap<PathBuf, Wait>,
    everything: Option<Wait>,
}

impl Monitor {
    pub fn events(&self) -> Events {
        self.watches.events()
    }

    pub fn watch(&mut self, found: &Found, roots: &[PathBuf]) -> Result<(), Trouble> {
        self.coverage = coverage(found, roots);
        let kinds = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
        self.watches.restart(&self.coverage.watched, &self.coverage.searched, kinds)
    }

    pub fn stop(&mut self) {
        self.watches.stop();
    }

    /// Plans a fresh look if `found` has folders or links that are not yet watched.
    pub fn ensure_covers(&mut self, found: &Found, roots: &[PathBuf]) {
        if self.watches.are_running() && coverage(found, roots) != self.coverage {
            self.look_at_everything(FOLDER_CHANGED);
        }
    }

    pub fn look_at_everything(&mut self, after: Duration) {
        self.everything = Some(Wait::extend(self.everything, after));
    }

    pub fn look_again_soon(&mut self, path: &Path) {
        self.files.insert(path.into(), Wait::extend(None, GONE));
    }

    /// Unless it is in the middle of a save.
    pub fn look_again_now(&mut self, path: &Path) {
        self.files.entry(path.into()).or_insert(Wait::extend(None, Duration::ZERO));
    }

    pub fn notice(&mut self, event: &Event, is_known_file: impl Fn(&Path) -> bool) {
        let delay = match event.kind {
            EventKind::Access(AccessKind::Close(notify::event::AccessMode::Write)) => SAVED,
            // A rename is also reported as its two halves.
            EventKind::Access(_) | EventKind::Modify(ModifyKind::Name(RenameMode::Both)) => return,
            EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(RenameMode::From)) => GONE,
            EventKind::Modify(ModifyKind::Name(_) | ModifyKind::Metadata(_)) => SAVED,
            _ => WRITING,
        };
        for change in self.coverage.changes(event, is_known_file) {
            let Affected::File(path) = change else {
                self.look_at_everything(FOLDER_CHANGED);
                continue;
            };
            let wait = self.files.get(path).copied();
            // A change of mode in the middle of a write does not end it.
            if wait.is_none() || !matches!(event.kind, EventKind::Modify(ModifyKind::Metadata(_))) {
                self.files.insert(path.into(), Wait { is_grace: delay == GONE, ..Wait::extend(wait, delay) });
            }
        }
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.files.values().chain(&self.everything).map(|wait| wait.until).min()
    }

    /// The files to look at now, and whether to look at everything.
    pub fn take_due(&mut self, now: Instant) -> (Vec<PathBuf>, bool) {
        // macOS does not say which end of a rename a path was, so a file can go with no event that says so.
        for (path, wait) in &mut self.files {
            if wait.until <= now && !wait.is_grace && !path.exists() {
                *wait = Wait { until: now + GONE, at_latest: now + LONGEST_WAIT, is_grace: true };
            }
        }
        let files = self.files.extract_if(|_, wait| wait.until <= now).map(|(path, _)| path).collect();
        (files, self.everything.take_if(|wait| wait.until <= now).is_some())
    }

    /// The files that are in the middle of a save.
    pub fn waiting(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    /// Whether the file is in the middle of a save, and best left alone.
    pub fn is_waiting_on(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use notify::event::{DataChange, MetadataKind};

    use super::*;

    const RENAMED: ModifyKind = ModifyKind::Name(RenameMode::Any);

    fn after(changes: &[ModifyKind], path: &Path) -> Monitor {
        let mut monitor = Monitor::default();
        for &change in changes {
            monitor.notice(&Event::new(EventKind::Modify(change)).add_path(path.into()), |_| true);
        }
        monitor
    }

    fn next_look(monitor: &mut Monitor) -> Vec<PathBuf> {
        monitor.take_due(monitor.next_due().unwrap()).0
    }

    #[test]
    fn a_file_that_is_renamed_away_has_one_chance_to_come_back() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.maze");
        // macOS also repeats what lately happened to the file.
        let repeated = [RENAMED, ModifyKind::Metadata(MetadataKind::Any), ModifyKind::Data(DataChange::Content)];
        for changes in [&[RENAMED][..], &repeated] {
            let mut monitor = after(changes, &path);
            assert!(next_look(&mut monitor).is_empty() && monitor.is_waiting_on(&path));
            assert_eq!(next_look(&mut monitor), [path.as_path()]);
        }
        assert_eq!(next_look(&mut after(&[ModifyKind::Name(RenameMode::From)], &path)), [path]);
    }

    #[test]
    fn a_file_that_is_renamed_into_place_is_read_at_the_first_look() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.maze");
        fs::write(&path, "").unwrap();
        assert_eq!(next_look(&mut after(&[RENAMED], &path)), [path]);
    }
}
