//! Names files and reads them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::console::plain;
use crate::source::{Flaw, MAX_FILE_BYTES, Source};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    /// As the user would write it.
    pub given: PathBuf,
    /// The same, as text.
    pub shown: String,
    /// Absolute, but through any links. `None` is standard input.
    pub path: Option<PathBuf>,
    /// With links resolved. For standard input, the file that it stands for.
    pub real: PathBuf,
}

impl Input {
    pub fn new(given: &Path, path: Option<PathBuf>, real: PathBuf) -> Self {
        Self { given: without_dot(given).into(), shown: show(given), path, real }
    }

    pub fn named(path: &Path) -> Self {
        if path == Path::new("-") {
            return Self::new(Path::new("<stdin>"), None, path.into());
        }
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
        Self::new(path, Some(absolute.clone()), fs::canonicalize(path).unwrap_or(absolute))
    }

    /// The file with this real path, as someone who works in `base` would name it.
    pub fn seen_from(base: &Path, path: PathBuf) -> Self {
        Self::new(path.strip_prefix(real(base)).unwrap_or(&path), Some(path.clone()), path.clone())
    }

    /// The path from which its settings are found.
    pub fn location(&self) -> &Path {
        self.path.as_ref().unwrap_or(&self.real)
    }

    /// Whether it is the very file at `other`, by whatever name, link or redirection.
    pub fn is_same_file(&self, other: &Path) -> bool {
        // Opening a named pipe would wait for ever.
        let handle = |path: &Path| Handle::from_path(Some(path).filter(|path| path.is_file())?).ok();
        let own = || self.path.as_deref().map_or_else(|| Handle::stdin().ok(), handle);
        handle(other).is_some_and(|other| own() == Some(other))
    }

    /// On failure, a message that names the file.
    pub fn read(&self) -> Result<Source, String> {
        let source = match &self.path {
            Some(path) => read(path),
            None => read_limited(io::stdin().lock(), 0),
        };
        source.map_err(|error| format!("cannot read {}: {}", self.shown, plain(&error)))
    }
}

pub fn is_maze(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("maze"))
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub fn working_folder() -> Result<PathBuf, String> {
    std::env::current_dir().map_err(|error| format!("cannot read the working folder: {}", plain(&error)))
}

/// Why a file that nobody chose must not be read. A link can lead to any file of the user's, which diagnostics would
/// quote and `fmt` would rewrite.
pub fn stray_link(input: &Input) -> Option<String> {
    let is_stray = input.path.as_deref().is_some_and(is_maze) && !is_maze(&input.real);
    is_stray.then(|| format!("{} is not read: it is a link to a file that is not a .maze file", input.shown))
}

/// With links resolved, if it is there.
pub fn real(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

pub fn read(path: &Path) -> io::Result<Source> {
    let file = File::open(path)?;
    match usize::try_from(file.metadata()?.len()) {
        Ok(length) if length <= MAX_FILE_BYTES => read_limited(file, length),
        _ => Ok(Source::flawed(Flaw::TooLarge)),
    }
}

fn read_limited(reader: impl Read, expected: usize) -> io::Result<Source> {
    let mut bytes = Vec::with_capacity(expected + 1);
    reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Source::decode(bytes))
}

/// A path as reports give it. Each byte that is not UTF-8 is U+FFFD and its value, so that two names stay two.
pub fn show(path: &Path) -> String {
    let mut shown = String::new();
    for chunk in without_dot(path).as_os_str().as_encoded_bytes().utf8_chunks() {
        shown += chunk.valid();
        shown.extend(chunk.invalid().iter().map(|byte| format!("\u{FFFD}{byte:02X}")));
    }
    shown
}

fn without_dot(path: &Path) -> &Path {
    path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path)
}
