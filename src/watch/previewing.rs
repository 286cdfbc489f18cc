//! The watcher as the preview's host: it passes on each save, and rewrites a file for the page's edits.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Watch;
use crate::budget::MemoryPool;
use crate::diagnostic::{self, Edit};
use crate::host::saving;
use crate::preview::{Command, Host, Preview, Snapshot};
use crate::source::Source;

pub struct Previewing {
    pub(super) preview: Preview,
    pub(super) address: String,
    /// What the preview has yet to be told: the real paths of files with news, and the names of those that went.
    changed: FxHashSet<PathBuf>,
    gone: Vec<String>,
    has_begun: bool,
}

impl Previewing {
    /// Opens a browser only for a person at a terminal. The address is on the screen in any case.
    pub fn start(port: Option<u16>, pool: &MemoryPool) -> Result<Self, String> {
        let mut preview = Preview::start(Host::Watcher, pool.clone());
        let address = preview.serve(port)?;
        if io::stdout().is_terminal() {
            preview.open_in_browser();
        }
        Ok(Self { preview, address, changed: FxHashSet::default(), gone: Vec::new(), has_begun: false })
    }

    /// This file has changed, or has a new answer.
    pub(super) fn hear_of(&mut self, file: &Path) {
        self.changed.insert(file.into());
    }

    pub(super) fn lose(&mut self, shown: &str) {
        self.gone.push(shown.into());
    }
}

impl Watch {
    pub(super) fn update_preview(&mut self) {
        let has_news = |it: &&mut Previewing| !it.has_begun || !it.changed.is_empty() || !it.gone.is_empty();
        let Some(Previewing { preview, changed, gone, has_begun, .. }) = self.previewing.as_mut().filter(has_news)
        else {
            return;
        };
        let files = changed.drain().filter_map(|path| self.files.get(&path));
        preview
            .update(files.map(|file| Snapshot::of(&file.input.shown, &file.document)).collect(), std::mem::take(gone));
        *has_begun = true;
    }

    /// A file that has just gone is given time to come back. If another now has its text, it was renamed instead.
    pub(super) fn forget_old_name(&mut self, source: &Source) {
        let has_text =
            |path: &&Path| self.files.get(*path).is_some_and(|file| file.document.analysis.source == *source);
        let renamed = self.monitor.waiting().filter(has_text).find(|path| !path.exists()).map(Path::to_owned);
        renamed.iter().for_each(|path| self.forget(path));
    }

    pub(super) fn obey(&mut self, command: Command) {
        // The page has the text, and points at it itself.
        let Command::Edit { file, analysis, edits } = command else { return };
        if let Err(reason) = self.rewrite(&file, &analysis.source, &edits) {
            self.previewing.iter().for_each(|previewing| previewing.preview.refuse_edit(reason.clone()));
        }
    }

    /// The rewrite is refused unless the file still holds `old`.
    fn rewrite(&mut self, shown: &str, old: &Source, edits: &[Edit]) -> Result<(), String> {
        let file = self.files.values().find(|file| file.input.shown == shown);
        let input = file.ok_or_else(|| format!("{shown} is gone"))?.input.clone();
        saving::save(&input, old, &saving::revise(&input, old, diagnostic::apply(old.text(), edits))?)?;
        self.read(vec![input]).into_iter().next().map_or(Ok(()), Err)
    }
}
