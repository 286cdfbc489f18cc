//! A page for each diagnostic's code to link to. An editor can follow only a URI, and these need no network.

use std::cell::RefCell;
use std::fs;

use enum_map::EnumMap;
use gen_lsp_types::Uri;
use tempfile::TempDir;

use super::uris;
use crate::diagnostic::Code;

/// The pages are written as they are first needed, and go when the server ends.
pub struct Explanations {
    folder: TempDir,
    pages: RefCell<EnumMap<Code, Option<Uri>>>,
}

impl Explanations {
    pub fn new() -> Option<Self> {
        Some(Self { folder: tempfile::Builder::new().prefix("maze-codes-").tempdir().ok()?, pages: RefCell::default() })
    }

    pub fn link(&self, code: Code) -> Option<Uri> {
        let page = &mut self.pages.borrow_mut()[code];
        if page.is_none() {
            let (entry, path) = (code.entry(), self.folder.path().join(format!("{}.md", code.name())));
            let example =
                entry.example.map(|text| format!("\nFor example:\n\n```maze\n{text}\n```\n")).unwrap_or_default();
            let (heading, explanation) =
                (format!("# {} ({})", entry.name, code.severity().name()), textwrap::fill(entry.explanation, 80));
            fs::write(&path, format!("{heading}\n\n{}.\n\n{explanation}\n{example}", entry.summary)).ok()?;
            *page = uris::of(&path);
        }
        page.clone()
    }
}
