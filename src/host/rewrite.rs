//! Writes files in place, as gofmt does: save a copy, write, and put the old text back on failure.
//!
//! The file stays the same file, so it keeps its owner, permissions, attributes and hard links, and a program that has
//! it open still writes to it. Only a kill or a crash leaves the copy behind, beside the file and under its name.

#[cfg(test)]
mod tests;

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use tempfile::TempPath;

use super::console::plain;
use super::interrupts;

/// A file that was written more lately than this may be in the middle of a run of writes.
const QUIET: Duration = Duration::from_millis(100);
/// Another `maze` holds a file's lock for far less than this. Whoever holds it for longer may be waiting for us.
const LONGEST_LOCK: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub enum RewriteFailure {
    /// The file is not what the new text was made from, and is left alone.
    Outdated,
    /// The file is as it was.
    Refused(io::Error),
    /// The old text could not be put back, and is in this copy.
    Damaged(io::Error, PathBuf),
}

impl From<io::Error> for RewriteFailure {
    fn from(error: io::Error) -> Self {
        RewriteFailure::Refused(error)
    }
}

impl fmt::Display for RewriteFailure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RewriteFailure::Outdated => write!(formatter, "it changed since it was read"),
            RewriteFailure::Refused(error) => write!(formatter, "{}", plain(error)),
            RewriteFailure::Damaged(error, copy) => {
                write!(formatter, "{}; its old text is in {}", plain(error), copy.display())
            }
        }
    }
}

/// Gives a file new text, if it still holds the `expected` text. With `None`, it must not be there yet.
pub fn replace(path: &Path, expected: Option<&[u8]>, content: &[u8]) -> Result<(), RewriteFailure> {
    let Some(expected) = expected else {
        let _uninterrupted = interrupts::postpone();
        return create(path, content);
    };
    // No rewrite is safe from a busy writer, so one is given the time to show itself first.
    let age = fs::metadata(path)?.modified()?.elapsed().unwrap_or_else(|ahead| ahead.duration());
    thread::sleep(QUIET.saturating_sub(age));
    let _uninterrupted = interrupts::postpone();
    overwrite(path, expected, content).map(drop)
}

/// Writes files that we make, whatever they held, and then removes the `stale` ones. If one cannot be written, all are
/// put back as they were.
pub fn publish<'a>(
    files: impl IntoIterator<Item = (&'a Path, impl AsRef<[u8]>)>,
    stale: &[PathBuf],
) -> Result<(), String> {
    let _uninterrupted = interrupts::postpone();
    let mut written = Vec::new();
    for (path, content) in files {
        let content = content.as_ref();
        let outcome = match open(path).and_then(|file| text_from(&file, 0)) {
            Ok(old) if old == content => continue,
            Ok(old) => overwrite(path, &old, content).map(Some),
            Err(error) if error.kind() == io::ErrorKind::NotFound => create(path, content).map(|()| None),
            Err(error) => Err(error.into()),
        };
        match outcome {
            Ok(copy) => written.push((path, copy)),
            Err(failure) => {
                let not_undone = written.into_iter().filter_map(|(path, copy)| {
                    let undone = match copy {
                        Some(copy) => restore(path, copy),
                        None => fs::remove_file(path).map_err(RewriteFailure::from),
                    };
                    undone.err().map(|failure| format!("; cannot put back {}: {failure}", path.display()))
                });
                return Err(format!("cannot write {}: {failure}{}", path.display(), not_undone.collect::<String>()));
            }
        }
    }
    let remove = |path: &PathBuf| {
        fs::remove_file(path).map_err(|error| format!("cannot remove {}: {}", path.display(), plain(&error)))
    };
    stale.iter().try_for_each(remove)
}

fn create(path: &Path, content: &[u8]) -> Result<(), RewriteFailure> {
    let mut file = File::create_new(path).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists if path.exists() => RewriteFailure::Outdated,
        io::ErrorKind::AlreadyExists => io::Error::other("it is a link to nothing").into(),
        _ => error.into(),
    })?;
    Ok(file.write_all(content).inspect_err(|_| _ = fs::remove_file(path))?)
}

fn open(path: &Path) -> io::Result<File> {
    match fs::metadata(path)? {
        metadata if !metadata.is_file() => Err(io::Error::other("it is not a regular file")),
        // The system would let root write it.
        metadata if metadata.permissions().readonly() => Err(io::Error::other("it is read-only")),
        _ => File::options().read(true).write(true).open(path),
    }
}

/// Returns the copy of the old text, which is removed when it is dropped.
fn overwrite(path: &Path, old: &[u8], new: &[u8]) -> Result<TempPath, RewriteFailure> {
    // The copy is slow to make. It comes first, so that next to no time passes between the last look and the write.
    let copy = copy_beside(path, old)?;
    let (file, began) = (open(path)?, Instant::now());
    while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) && began.elapsed() < LONGEST_LOCK {
        thread::sleep(QUIET / 10);
    }
    if text_from(&file, 0)? != old {
        return Err(RewriteFailure::Outdated);
    }
    match write_over(&file, old, new) {
        Ok(()) => Ok(copy),
        Err(error) => {
            drop(file);
            restore(path, copy).and(Err(error.into()))
        }
    }
}

fn write_over(mut file: &File, old: &[u8], new: &[u8]) -> io::Result<()> {
    // The file grows first, so that a full disk is met while the old text is still whole.
    let (overlap, growth) = new.split_at(new.len().min(old.len()));
    let appended = if growth.is_empty() { Vec::new() } else { text_from(file, old.len())? };
    file.seek(SeekFrom::Start(old.len() as u64))?;
    file.write_all(&[growth, &appended].concat())?;
    let unchanged = old.iter().zip(overlap).take_while(|(old, new)| old == new).count();
    file.seek(SeekFrom::Start(unchanged as u64))?;
    file.write_all(&overlap[unchanged..])?;
    if new.len() < old.len() {
        let appended = text_from(file, old.len())?;
        file.set_len((new.len() + appended.len()) as u64)?;
        file.seek(SeekFrom::Start(new.len() as u64))?;
        file.write_all(&appended)?;
    }
    file.sync_all()
}

fn text_from(mut file: &File, offset: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(offset as u64))?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Only its owner can read it, and its name is neither hidden nor a puzzle's: `a.maze.Xk3f9Q.bak`.
fn copy_beside(path: &Path, text: &[u8]) -> io::Result<TempPath> {
    /// Most file systems allow 255 bytes in a name.
    const LONGEST_NAME: usize = 200;
    let real = fs::canonicalize(path)?;
    let name = real.file_name().unwrap_or_default().to_string_lossy();
    let prefix = format!("{}.", &name[..name.floor_char_boundary(LONGEST_NAME)]);
    let copy = tempfile::Builder::new().prefix(&prefix).suffix(".bak").tempfile_in(real.parent().unwrap_or(&real));
    let mut copy =
        copy.map_err(|error| io::Error::other(format!("no copy can be made in its folder: {}", error.kind())))?;
    copy.as_file_mut().write_all(text)?;
    copy.as_file().sync_all()?;
    Ok(copy.into_temp_path())
}

fn restore(path: &Path, mut copy: TempPath) -> Result<(), RewriteFailure> {
    let put_back = || {
        let (old, file) = (fs::read(&copy)?, open(path)?);
        write_over(&file, &text_from(&file, 0)?, &old)
    };
    put_back().map_err(|error| {
        copy.disable_cleanup(true);
        RewriteFailure::Damaged(error, copy.to_path_buf())
    })
}
