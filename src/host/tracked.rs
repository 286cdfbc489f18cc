//! The puzzle files that git tracks, for a hook that must judge only what is being committed.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::console::plain;
use super::files::is_maze;

/// Those in `folder` or below it, as paths from the working folder.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let cannot = |why: String| format!("cannot ask git which files it tracks: {why}");
    let mut git = Command::new("git");
    git.args(["--literal-pathspecs", "ls-files", "-z", "--"]).arg(Path::new(".").join(folder));
    let output = git.output().map_err(|error| cannot(plain(&error)))?;
    if !output.status.success() {
        return Err(cannot(String::from_utf8_lossy(&output.stderr).trim().into()));
    }
    let paths = output.stdout.split(|&byte| byte == 0).map(path_of);
    Ok(paths.filter(|path| is_maze(path) && path.symlink_metadata().is_ok()).collect())
}

#[cfg(unix)]
fn path_of(bytes: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

#[cfg(not(unix))]
fn path_of(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}
