//! Replaces a file so that, whatever happens, it holds either all of the old text or all of the new.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Writes beside the file that `path` leads to, then renames over it. Refuses if it does not still hold `expected`.
pub fn replace(path: &Path, expected: Option<&[u8]>, content: &[u8]) -> io::Result<()> {
    let real = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let original = fs::metadata(&real).ok();
    if original.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    } else if original.as_ref().is_some_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    // Hidden and not `.maze`, so that a leftover is never taken for a puzzle. Created as an ordinary file would be.
    let mut builder = tempfile::Builder::new();
    let create = |path: &Path| fs::File::create_new(path);
    let mut draft = builder.prefix(".maze-").suffix(".tmp").make_in(real.parent().unwrap_or(&real), create)?;
    if let Some(original) = &original {
        keep_owner(draft.as_file(), original);
        draft.as_file().set_permissions(original.permissions())?;
    }
    draft.as_file_mut().write_all(content)?;
    draft.as_file().sync_all()?;
    if let Some(expected) = expected
        && fs::read(&real)? != expected
    {
        return Err(io::Error::other("it changed since it was read"));
    }
    draft.persist(&real)?;
    Ok(())
}

/// Only a privileged user may give a file away, so a refusal is not an error.
#[cfg(unix)]
fn keep_owner(file: &fs::File, original: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ =
        fchown(file, Some(original.uid()), Some(original.gid())).or_else(|_| fchown(file, None, Some(original.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_: &fs::File, _: &fs::Metadata) {}

/// Writes a file that we make, so that a browser reloading it never sees half.
pub fn publish(path: &Path, content: &str) -> Result<(), String> {
    if fs::read(path).is_ok_and(|old| old == content.as_bytes()) {
        return Ok(());
    }
    replace(path, None, content.as_bytes())
        .map_err(|error| format!("cannot write {}: {}", path.display(), super::console::plain(&error)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_since_it_was_read_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.maze");
        fs::write(&path, "newer").unwrap();
        assert_eq!(
            replace(&path, Some(b"older"), b"formatted").unwrap_err().to_string(),
            "it changed since it was read"
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), "newer");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
