//! Keeps each file's text, settings and answers current, and the editor's diagnostics with them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use gen_lsp_types::{self as lsp, Uri};
use lsp_server::Notification;
use serde_json::Value;

use super::collection::{ComparedFile, News};
use super::open::{self, OpenFile};
use super::reload::SettingsWatch;
use super::{Server, client, positions, uris};
use crate::analysis::{Analysis, Library};
use crate::host::background::{self, Solved};
use crate::host::files::Input;
use crate::host::membership::Exclusion;
use crate::host::watching::{self, Trouble};
use crate::report::FileReport;
use crate::settings::Settings;
use crate::source::{Source, Span};

/// While a file's solves keep finishing, its diagnostics are sent this often.
const PUBLISH_INTERVAL: Duration = Duration::from_millis(40);

impl Server {
    pub(super) fn open(&mut self, uri: Uri, version: Option<i32>, source: Source) {
        self.edit(uri, version, source);
        self.watch_open_files();
    }

    pub(super) fn close(&mut self, uri: Uri) {
        let key = uris::key(&uri);
        self.files.remove(&key);
        self.edits.remove(&key);
        self.watch_open_files();
        self.publish(lsp::PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() });
        self.focus.take_if(|(focus, _)| *focus == key);
        self.update_preview(&key);
        self.collection.iter().for_each(|collection| collection.close(key.clone()));
    }

    /// Sends what was waiting in each file that the author `has_left`, given its key and the puzzle last typed in.
    pub(super) fn stop_typing(&mut self, has_left: impl Fn(&str, Option<usize>) -> bool) {
        let mut publications = Vec::new();
        for (key, file) in &mut self.files {
            let typed = file.typing_at.and_then(|offset| file.analysis().puzzle_at(offset));
            if has_left(key, typed) && file.stop_typing() {
                publications.push(file.publication(&self.client));
            }
        }
        publications.into_iter().for_each(|diagnostics| self.publish(diagnostics));
    }

    pub(super) fn watch_open_files(&mut self) {
        let open = self.files.values().map(|file| &file.uri).chain(self.edits.values().map(|(uri, ..)| uri));
        self.settings_watch.cover(open.filter_map(uris::path)).unwrap_or_else(|error| self.stop_watching(&error));
        // New watches miss whatever the old ones had yet to report.
        self.reload();
    }

    pub(super) fn notice(&mut self, received: watching::Received) {
        match watching::event(received) {
            Ok(event) => self.settings_watch.notice(&event),
            Err(trouble) => self.stop_watching(&trouble),
        }
    }

    pub(super) fn stop_watching(&mut self, trouble: &Trouble) {
        self.settings_watch.stop();
        self.log(&format!("cannot watch the settings, so they are read when a file is opened or saved: {trouble}"));
    }

    pub(super) fn change_folders(&mut self, event: &Value) {
        let removed = Vec::from_iter(client::folders(&event["removed"]));
        self.workspace.retain(|folder| !removed.contains(folder));
        self.workspace.extend(client::folders(&event["added"]));
        self.workspace.sort();
        self.workspace.dedup();
        self.settings_watch = SettingsWatch::within(self.workspace.clone());
        self.collection.iter().for_each(|collection| collection.cover(self.workspace.clone()));
        self.watch_open_files();
    }

    fn edit(&mut self, uri: Uri, version: Option<i32>, source: Source) {
        self.edits.insert(uris::key(&uri), (uri, version, source));
    }

    pub(super) fn change(&mut self, params: lsp::DidChangeTextDocumentParams) {
        use lsp::TextDocumentContentChangeEvent::{
            TextDocumentContentChangePartial, TextDocumentContentChangeWholeDocument,
        };
        let (uri, version) = (params.text_document.text_document_identifier.uri, params.text_document.version);
        let key = uris::key(&uri);
        for change in params.content_changes {
            let waiting = self.edits.get(&key).map(|(.., source)| source);
            let Some(old) = waiting.or(self.files.get(&key).map(OpenFile::source)) else { return };
            let text = match change {
                TextDocumentContentChangeWholeDocument(whole) => whole.text,
                TextDocumentContentChangePartial(part) => {
                    let edit = crate::diagnostic::Edit::new(positions::span(old, part.range), part.text);
                    crate::diagnostic::apply(old.text(), [&edit])
                }
            };
            self.edit(uri.clone(), Some(version), Source::verbatim(text));
        }
    }

    fn settings(&self, uri: &Uri) -> Arc<Settings> {
        Arc::new(self.configs.settings(&uris::path(uri).unwrap_or_default()).in_editor())
    }

    /// The files of genres that this one can use. One that is open counts as it is in the editor.
    pub(super) fn library(&self, uri: &Uri) -> Library {
        let open = |path: &Path| self.files.values().find(|file| file.real == path).map(OpenFile::source);
        self.configs.library_with(&uris::path(uri).unwrap_or_default(), open)
    }

    /// Why `maze check`, run in the file's workspace folder, would pass it over.
    fn exclusion(&self, uri: &Uri) -> Option<Exclusion> {
        let path = uris::path(uri)?;
        let holders = self.workspace.iter().map(PathBuf::as_path).filter(|folder| path.starts_with(folder));
        self.configs.exclusion(&path, false, holders.max().unwrap_or(Path::new("")))
    }

    /// Reads the settings afresh, and looks again at each file for which they have changed.
    pub(super) fn reload(&mut self) {
        self.configs = Arc::default();
        self.analyse_edits();
        self.read_again(|server, file| {
            file.document.settings != server.settings(&file.uri)
                || file.exclusion != server.exclusion(&file.uri)
                || server.has_other_genres(file)
        });
        let listed = self.configs.listed_for(self.files.values().filter_map(|file| uris::path(&file.uri)));
        self.settings_watch.follow(listed);
        self.publish_settings();
    }

    fn has_other_genres(&self, file: &OpenFile) -> bool {
        !file.analysis().suits(&self.library(&file.uri))
    }

    fn read_again(&mut self, is_stale: impl Fn(&Self, &OpenFile) -> bool) {
        let stale = self.files.values().filter(|file| file.source().flaw().is_none() && is_stale(self, file));
        for (uri, version, text) in
            stale.map(|file| (file.uri.clone(), file.version, file.source().text().to_owned())).collect::<Vec<_>>()
        {
            self.edit(uri, version, Source::verbatim(text));
        }
    }

    /// What was read for an open file is newer than what the collection found.
    fn publish_settings(&mut self) {
        let own = self.configs.problems(Path::new(""));
        let is_read_since = |file: &Input| {
            let folder = file.real.parent().unwrap_or(&file.real);
            self.files.values().filter_map(|open| uris::path(&open.uri)).any(|path| path.parent() == Some(folder))
        };
        let others = self
            .faulty_in_workspace
            .iter()
            .filter(|(file, _)| !is_read_since(file) && own.iter().all(|it| it.0.real != file.real));
        let publication = |(file, report): &(Input, FileReport)| {
            Some(open::publication(uris::of(&file.real)?, &report.diagnostics, &report.analysis.source, &self.client))
        };
        let faulty: Vec<_> = own.iter().chain(others).filter_map(publication).collect();
        for uri in std::mem::replace(&mut self.faulty_settings, faulty.iter().map(|it| it.uri.clone()).collect()) {
            if !self.faulty_settings.contains(&uri) {
                self.publish(lsp::PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() });
            }
        }
        faulty.into_iter().for_each(|diagnostics| self.publish(diagnostics));
    }

    pub(super) fn analyse_edits(&mut self) {
        let keys = Vec::from_iter(self.edits.keys().cloned());
        self.analyse_waiting();
        if keys.iter().any(|key| self.configs.genres.is_listed(&self.files[key].real)) {
            self.read_again(Self::has_other_genres);
            self.analyse_waiting();
        }
    }

    fn analyse_waiting(&mut self) {
        for (key, (uri, version, source)) in std::mem::take(&mut self.edits) {
            let (settings, analysis) = (self.settings(&uri), Analysis::among(source, self.library(&uri)));
            let earlier = self.files.remove(&key);
            let before = earlier.as_ref().map(|file| file.document.analysis.clone());
            let (mut file, jobs) = OpenFile::new(uri, version, analysis, settings, earlier);
            let analysis = file.document.analysis.clone();
            let edited = before.as_ref().and_then(|before| analysis.edited_since(before));
            let place = edited.and_then(|span| analysis.puzzle_at(span.start()).or(analysis.puzzle_at(span.end())));
            let is_typed = |span: &Span| {
                place.is_some_and(|it| {
                    analysis.tree.blocks[it].header.end() < span.start() && analysis.puzzle_at(span.end()) == place
                })
            };
            file.typing_at = edited.filter(is_typed).map(Span::end);
            file.exclusion = self.exclusion(&file.uri);
            background::solve(vec![(key.clone(), jobs)], &self.pool, &self.solved);
            self.publish(file.publication(&self.client));
            let text = ComparedFile::new(file.uri.clone(), file.real.clone(), analysis);
            self.files.insert(key.clone(), file);
            if edited.is_some() || before.is_none() {
                self.focus_on(&key, place);
            }
            self.update_preview(&key);
            if let Some(collection) = &self.collection {
                collection.open(key, text);
            }
        }
    }

    pub(super) fn accept(&mut self, solved: Solved<String>) {
        if let Some(file) = self.files.get_mut(&solved.id)
            && file.document.accept(solved)
        {
            file.has_news = true;
            let due = Instant::now() + if file.document.solving() == 0 { Duration::ZERO } else { PUBLISH_INTERVAL };
            self.publish_at = Some(self.publish_at.map_or(due, |at| at.min(due)));
        }
    }

    pub(super) fn hear(&mut self, news: News) {
        match news {
            News::Checked(uri, analysis, diagnostics) => {
                let key = uris::key(&uri);
                if !self.files.contains_key(&key) && !self.edits.contains_key(&key) {
                    self.publish(open::publication(uri, &diagnostics, &analysis.source, &self.client));
                }
            }
            News::Duplicates(key, analysis, duplicates) => {
                let file = self.files.get_mut(&key).filter(|file| Arc::ptr_eq(&file.document.analysis, &analysis));
                let Some(file) = file else { return };
                file.duplicates = duplicates;
                let diagnostics = file.publication(&self.client);
                self.publish(diagnostics);
                self.update_preview(&key);
            }
            News::FaultySettings(faulty) => {
                self.faulty_in_workspace = faulty;
                self.publish_settings();
            }
            News::Reply(response) => self.send(response),
            News::Trouble(message) => self.log(&message),
        }
    }

    fn publish(&self, diagnostics: lsp::PublishDiagnosticsParams) {
        self.send(Notification::new("textDocument/publishDiagnostics".into(), diagnostics));
    }

    pub(super) fn publish_answers(&mut self) {
        let fresh = self.files.iter_mut().filter(|(_, file)| file.has_news);
        for (key, diagnostics) in Vec::from_iter(fresh.map(|(key, file)| (key.clone(), file.publication(&self.client))))
        {
            self.publish(diagnostics);
            self.update_preview(&key);
        }
        if self.client.refreshes_tokens {
            self.ask("workspace/semanticTokens/refresh", Value::Null);
        }
        if self.client.refreshes_hints {
            self.ask("workspace/inlayHint/refresh", Value::Null);
        }
    }
}
