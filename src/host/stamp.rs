//! What polling compares, so that it need not read every file each time.

use std::fs::{self, Metadata};
use std::path::Path;
use std::time::{Duration, SystemTime};

/// The coarsest clock that a file system keeps, FAT's, ticks every two seconds.
const SETTLED: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    modified: SystemTime,
    length: u64,
    /// Tells of a copy or a move that brought the same time and length with it.
    changed: Option<SystemTime>,
}

impl Stamp {
    /// `None` for a file so new that another write might not change its times.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        let stamp = Self { modified: metadata.modified().ok()?, length: metadata.len(), changed: changed(&metadata) };
        (stamp.changed.unwrap_or(stamp.modified).max(stamp.modified).elapsed().ok()? > SETTLED).then_some(stamp)
    }
}

#[cfg(unix)]
fn changed(metadata: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let since = Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
    SystemTime::UNIX_EPOCH.checked_add(since)
}

#[cfg(not(unix))]
fn changed(metadata: &Metadata) -> Option<SystemTime> {
    metadata.created().ok()
}
