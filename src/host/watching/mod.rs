//! The system's file events, for the watcher and the language server.

mod coverage;
mod strategy;

use std::path::PathBuf;
use std::{fmt, fs, io};

use crossbeam_channel::{Receiver, RecvError};
use notify::{Config, ErrorKind, Event, EventKindMask, PathOp, RecommendedWatcher, WatchPathConfig, Watcher};
use rustc_hash::FxHashSet;

pub use self::coverage::{Affected, Coverage};
use self::strategy::Strategy;

pub type Events = Receiver<notify::Result<Event>>;
pub type Received = Result<notify::Result<Event>, RecvError>;

/// A watch on a folder that was replaced is silently dead, so these are never amended, only dropped and started anew.
#[derive(Default)]
pub struct Watches(Option<(RecommendedWatcher, Events)>);

impl Watches {
    /// Hears at least what happens in each of `folders`. Any of `trees` may be watched whole to that end.
    pub fn restart(
        &mut self,
        folders: &FxHashSet<PathBuf>,
        trees: &FxHashSet<PathBuf>,
        kinds: EventKindMask,
    ) -> Result<(), Trouble> {
        // The old watches go first, since they count against the system's limits.
        self.stop();
        let plan =
            Strategy::chosen().map_err(|problem| Trouble(notify::Error::generic(&problem)))?.plan(folders, trees);
        let (sender, events) = crossbeam_channel::unbounded();
        // What a link leads to is among the folders, by its real path.
        let config = Config::default().with_event_kinds(kinds).with_follow_symlinks(false);
        let mut watcher = RecommendedWatcher::new(sender, config).map_err(Trouble)?;
        // One batch, since macOS rebuilds its stream for each call.
        let mut batch = plan.into_iter().map(|(path, mode)| PathOp::Watch(path, WatchPathConfig::new(mode))).collect();
        while let Err(error) = watcher.update_paths(batch) {
            // A folder that is gone or unreadable is no loss: its parent reports when that changes.
            if error.origin.is_none_or(|failed| is_failure(&error.source) && fs::read_dir(failed.as_path()).is_ok()) {
                return Err(Trouble(error.source));
            }
            batch = error.remaining;
        }
        self.0 = Some((watcher, events));
        Ok(())
    }

    pub fn stop(&mut self) {
        self.0 = None;
    }

    pub fn are_running(&self) -> bool {
        self.0.is_some()
    }

    pub fn events(&self) -> Events {
        self.0.as_ref().map_or_else(crossbeam_channel::never, |(_, events)| events.clone())
    }
}

/// Why events may be lost.
#[derive(Debug)]
pub struct Trouble(notify::Error);

impl fmt::Display for Trouble {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.kind {
            ErrorKind::MaxFilesWatch => write!(formatter, "the system's limit on watched folders is reached"),
            ErrorKind::Io(error) if cfg!(unix) && matches!(error.raw_os_error(), Some(libc::EMFILE | libc::ENFILE)) => {
                write!(formatter, "the system's limit on watchers or open files is reached")
            }
            _ => write!(formatter, "the system cannot watch these files ({})", self.0),
        }
    }
}

/// An error that loses nothing becomes an event about no path.
pub fn event(received: Received) -> Result<Event, Trouble> {
    let sent = received.unwrap_or_else(|_| Err(notify::Error::generic("the system's watcher stopped")));
    sent.or_else(|error| if is_failure(&error) { Err(Trouble(error)) } else { Ok(Event::default()) })
}

/// Whether events may be lost, which they are not when a folder is merely gone or unreadable.
fn is_failure(error: &notify::Error) -> bool {
    match &error.kind {
        ErrorKind::PathNotFound => false,
        ErrorKind::Io(error) => !matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied),
        _ => true,
    }
}
