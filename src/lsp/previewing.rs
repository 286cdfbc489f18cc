//! The server as the preview's host: it follows the cursor, and has the editor make the page's edits.

use gen_lsp_types as lsp;
use lsp_server::{ErrorCode, RequestId, Response};
use serde_json::{Value, json};

use super::open::OpenFile;
use super::refusal::Refusal;
use super::{Server, positions, uris};
use crate::preview::{Command, Host, Preview, Snapshot};

fn snapshot(key: &str, file: &OpenFile) -> Snapshot {
    let name = uris::file_name(&file.uri);
    let duplicates = file.exclusion.is_none().then(|| file.duplicates.clone());
    Snapshot { name: name.unwrap_or_else(|| key.into()), duplicates, ..Snapshot::of(key, &file.document) }
}

impl Server {
    fn preview(&mut self) -> &mut Preview {
        self.preview.get_or_insert_with(|| {
            let preview = Preview::start(Host::Editor, self.pool.clone());
            preview.update(self.files.iter().map(|(key, file)| snapshot(key, file)).collect(), Vec::new());
            self.focus.iter().for_each(|(key, place)| preview.move_cursor(key, *place));
            preview
        })
    }

    /// After the file with this key has changed, got an answer or been closed.
    pub(super) fn update_preview(&self, key: &str) {
        let Some(preview) = &self.preview else { return };
        match self.files.get(key) {
            Some(file) => preview.update(vec![snapshot(key, file)], Vec::new()),
            None => preview.update(Vec::new(), vec![key.into()]),
        }
    }

    /// Between two puzzles, the author is still at the last.
    pub(super) fn focus_on(&mut self, key: &str, place: Option<usize>) {
        let last = self.focus.take().filter(|(last, _)| last == key).and_then(|(_, place)| place);
        self.focus = Some((key.into(), place.or(last)));
    }

    pub(super) fn move_cursor(&mut self, cursor: lsp::TextDocumentPositionParams) {
        self.analyse_edits();
        let key = uris::key(&cursor.text_document.uri);
        let Some(file) = self.files.get(&key) else { return };
        let place = file.analysis().puzzle_at(positions::offset(file.source(), cursor.position));
        self.stop_typing(|other, typed| other != key || typed != place);
        self.focus_on(&key, place);
        self.preview.iter().for_each(|preview| preview.move_cursor(&key, place));
    }

    pub(super) fn open_preview(&mut self) -> Result<Value, Refusal> {
        let port = self.port;
        let address = self.preview().serve(port).map_err(|reason| (ErrorCode::RequestFailed, reason))?;
        // An editor would put the token in its opener's arguments, and Neovim kills an opener that is slow.
        self.preview().open_in_browser();
        // An editor over SSH has no browser to open.
        self.show_message(&format!("The preview is at {address}"));
        Ok(json!(address))
    }

    /// For an editor that shows the page in a panel of its own, and carries its messages.
    pub(super) fn relay(&mut self, id: RequestId, message: Value) {
        let sender = self.sender.clone();
        self.preview().ask(message, Box::new(move |reply| _ = sender.send(Response::new_ok(id, reply).into())));
    }

    pub(super) fn obey(&mut self, command: Command) {
        self.analyse_edits();
        let (Command::Edit { file, analysis, .. } | Command::Reveal { file, analysis, .. }) = &command;
        let file = self.files.get(file).filter(|file| *file.source() == analysis.source);
        match (&command, file) {
            (Command::Edit { edits, .. }, Some(file)) if self.client.applies_edits => {
                self.ask_to_edit(file, "Edit in the preview", edits);
            }
            (Command::Edit { .. }, Some(_)) => self.refuse_edit("this editor does not let a server make edits"),
            (Command::Edit { .. }, None) => self.refuse_edit("the text has just changed; try again"),
            (Command::Reveal { span, .. }, Some(file)) if self.client.shows_documents => {
                self.ask(
                    "window/showDocument",
                    json!({ "uri": file.uri, "takeFocus": true, "selection": file.range(*span) }),
                );
            }
            (Command::Reveal { span, .. }, Some(file)) => {
                let line = file.source().line_of(span.start()) + 1;
                self.show_message(&format!(
                    "That is on line {line}; this editor does not let a server move its cursor"
                ));
            }
            (Command::Reveal { .. }, None) => {}
        }
    }

    pub(super) fn refuse_edit(&self, reason: &str) {
        self.preview.iter().for_each(|preview| preview.refuse_edit(reason.into()));
    }
}
