//! Notices when a `maze.toml` above an open file changes. Not every editor can be asked to say so.

use std::path::{Path, PathBuf};

use crossbeam_channel::Sender;
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use rustc_hash::FxHashSet;

use crate::settings::FILE_NAME;

pub struct SettingsWatch {
    /// `None` if the system has no watcher to spare. Settings are still read again when a file is opened or saved.
    watcher: Option<RecommendedWatcher>,
    folders: FxHashSet<PathBuf>,
}

impl SettingsWatch {
    pub fn new(changed: Sender<()>) -> Self {
        let handler = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| event.paths.iter().any(|path| path.ends_with(FILE_NAME))) {
                let _ = changed.try_send(());
            }
        };
        let watcher = RecommendedWatcher::new(handler, Config::default().with_event_kinds(EventKindMask::CORE));
        Self { watcher: watcher.ok(), folders: FxHashSet::default() }
    }

    pub fn cover(&mut self, file: &Path) {
        let Some((watcher, Ok(real))) = self.watcher.as_mut().zip(file.parent().map(Path::canonicalize)) else {
            return;
        };
        for folder in real.ancestors() {
            if !self.folders.contains(folder) && watcher.watch(folder, RecursiveMode::NonRecursive).is_ok() {
                self.folders.insert(folder.into());
            }
        }
    }
}
