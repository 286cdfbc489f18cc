//! The watcher as the preview's host: it shows the puzzle last saved, and rewrites a file for the page's edits.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::Watch;
use crate::budget::MemoryPool;
use crate::diagnostic::{self, Edit};
use crate::host::saving;
use crate::preview::{Command, Host, Preview, Snapshot};
use crate::source::Source;

const MOST_LISTED: usize = 2000;

pub struct Previewing {
    pub preview: Preview,
    pub address: String,
    /// By its real path.
    file: Option<PathBuf>,
    /// The puzzle to turn to.
    focus: Option<usize>,
    is_behind: bool,
}

impl Previewing {
    /// Opens a browser only for a person at a terminal. The address is on the screen in any case.
    pub fn start(port: Option<u16>, pool: &MemoryPool) -> Result<Self, String> {
        let mut preview = Preview::start(Host::Watcher, pool.clone());
        let address = preview.serve(port)?;
        if io::stdout().is_terminal() {
            preview.open_in_browser();
        }
        Ok(Self { preview, address, file: None, focus: None, is_behind: true })
    }

    pub fn turn_to(&mut self, file: PathBuf, focus: Option<usize>) {
        (self.file, self.focus, self.is_behind) = (Some(file), focus, true);
    }

    /// This file has changed, or has a new answer.
    pub fn hear_of(&mut self, file: &Path) {
        self.is_behind |= self.file.as_deref() == Some(file);
    }

    pub fn fall_behind(&mut self) {
        self.is_behind = true;
    }
}

impl Watch {
    pub(super) fn update_preview(&mut self) {
        let Some(previewing) = self.previewing.as_mut().filter(|it| it.is_behind) else { return };
        let mut files: Vec<_> = self.files.values().collect();
        files.sort_unstable_by_key(|file| file.rank);
        let shown = previewing.file.as_ref().and_then(|path| self.files.get(path)).or(files.first().copied());
        let listed = files.iter().take(MOST_LISTED).map(|file| file.input.shown.clone());
        previewing.preview.show(shown.map(|file| Snapshot {
            file: file.input.shown.clone(),
            report: file.document.report(&file.input.shown),
            focus: previewing.focus.take(),
            timeout: file.document.settings.timeout,
            files: listed.collect(),
        }));
        (previewing.file, previewing.is_behind) = (shown.map(|file| file.input.real.clone()), false);
    }

    fn path_of(&self, shown: &str) -> Option<PathBuf> {
        self.files.values().find(|file| file.input.shown == shown).map(|file| file.input.real.clone())
    }

    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::Open { file } => {
                let path = self.path_of(&file);
                self.previewing.as_mut().zip(path).into_iter().for_each(|(it, path)| it.turn_to(path, None));
            }
            Command::Edit { file, analysis, edits } => {
                let refusal = self.rewrite(&file, &analysis.source, &edits).err();
                self.previewing
                    .as_ref()
                    .zip(refusal)
                    .into_iter()
                    .for_each(|(it, reason)| it.preview.refuse_edit(reason));
            }
            // The page has the text, and points at it itself.
            Command::Reveal { .. } => {}
        }
    }

    /// The rewrite is refused unless the file still holds `old`.
    fn rewrite(&mut self, shown: &str, old: &Source, edits: &[Edit]) -> Result<(), String> {
        let input = self.files[&self.path_of(shown).ok_or_else(|| format!("{shown} is gone"))?].input.clone();
        saving::save(&input, old, &saving::revise(&input, old, diagnostic::apply(old.text(), edits))?)?;
        self.read(vec![input]).into_iter().next().map_or(Ok(()), Err)
    }
}
