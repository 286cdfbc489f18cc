//! `maze lsp`: one loop over messages and finished solves. Only the completion of a `time` waits for a solve, and
//! that briefly.

mod actions;
mod client;
mod collection;
mod commands;
mod completion;
mod documents;
mod explanations;
mod hover;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod markup;
mod names;
mod nodes;
mod open;
mod positions;
mod previewing;
mod refactors;
mod refusal;
mod reload;
mod requests;
mod structure;
mod tokens;
mod transport;
mod uris;

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use crossbeam_channel::{Sender, select_biased};
use gen_lsp_types::{self as lsp, Uri};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use self::client::Client;
use self::collection::CollectionChecker;
use self::commands::Remedied;
use self::open::OpenFile;
use self::refusal::Refusal;
use self::reload::SettingsWatch;
use self::requests::Handler;
use crate::budget::{Cancel, MemoryPool};
use crate::diagnostic::Edit;
use crate::host::background::Solved;
use crate::host::config::Configs;
use crate::host::files::Input;
use crate::preview::{self, Preview};
use crate::report::FileReport;
use crate::source::{Flaw, Source};

/// Returns whether the client shut it down before telling it to exit. `port` is for the preview.
pub fn run(port: Option<u16>, pool: MemoryPool) -> bool {
    let (connection, writer) = transport::stdio();
    let was_shut_down = serve(connection, port, pool, Server::answer);
    let _ = writer.join();
    was_shut_down
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

struct Server {
    sender: Sender<Message>,
    phase: Phase,
    client: Client,
    /// By `uris::key`, as are the edits.
    files: FxHashMap<String, OpenFile>,
    /// Text that has come but is not yet analysed, so that a burst of keystrokes costs one analysis.
    edits: FxHashMap<String, (Uri, Option<i32>, Source)>,
    configs: Arc<Configs>,
    /// The folders that the editor has open.
    workspace: Vec<PathBuf>,
    settings_watch: SettingsWatch,
    /// The settings files that have diagnostics on show.
    faulty_settings: Vec<Uri>,
    faulty_in_workspace: Vec<(Input, FileReport)>,
    collection: Option<CollectionChecker>,
    /// It starts when a page first wants it.
    preview: Option<Preview>,
    port: Option<u16>,
    /// The file that the author is at, by its key, and the puzzle in it.
    focus: Option<(String, Option<usize>)>,
    /// The editor sends `maze/cursor`, so the cursor need not be guessed from its requests.
    tells_cursor: bool,
    /// Of the search for a way to make a puzzle unique.
    seeking: Cancel,
    remedied: Sender<Remedied>,
    pool: MemoryPool,
    solved: Sender<Solved<String>>,
    publish_at: Option<Instant>,
    requests_sent: Cell<i32>,
}

fn serve(Connection { sender, receiver }: Connection, port: Option<u16>, pool: MemoryPool, handler: Handler) -> bool {
    let (solved, answers) = crossbeam_channel::unbounded();
    let (remedied, remedies) = crossbeam_channel::unbounded();
    let (client, files, edits, configs, settings_watch, faulty_settings) = Default::default();
    let mut server = Server {
        sender,
        phase: Phase::Starting,
        client,
        files,
        edits,
        configs,
        workspace: Vec::new(),
        settings_watch,
        faulty_settings,
        faulty_in_workspace: Vec::new(),
        collection: None,
        preview: None,
        port,
        focus: None,
        tells_cursor: false,
        seeking: Cancel::default(),
        remedied,
        pool,
        solved,
        publish_at: None,
        requests_sent: Cell::new(0),
    };
    loop {
        let events = server.settings_watch.events();
        let news = server.collection.as_ref().map_or_else(crossbeam_channel::never, |it| it.news.clone());
        let commands = server.preview.as_ref().map_or_else(crossbeam_channel::never, |it| it.commands.clone());
        let wake = server.publish_at.into_iter().chain(server.settings_watch.due()).min();
        select_biased! {
            recv(answers) -> answer => answer.into_iter().chain(answers.try_iter()).for_each(|answer| server.accept(answer)),
            recv(receiver) -> message => match message {
                Ok(Message::Request(request)) => server.request(request, handler),
                Ok(Message::Notification(notification)) if notification.method != "exit" => server.notification(notification),
                Ok(Message::Response(response)) => server.response(response),
                _ => return server.phase == Phase::ShutDown,
            },
            recv(events) -> event => server.notice(event),
            recv(commands) -> command => match command {
                Ok(command) => server.obey(command),
                Err(_) => server.preview = None,
            },
            recv(remedies) -> remedied => remedied.into_iter().for_each(|remedied| server.make_unique(remedied)),
            recv(wake.map_or_else(crossbeam_channel::never, crossbeam_channel::at)) -> _ => {}
            recv(news) -> news => match news {
                Ok(news) => server.hear(news),
                Err(_) => server.collection = None,
            },
        }
        if server.settings_watch.due().is_some_and(|due| due <= Instant::now()) {
            server.settings_watch.renew().unwrap_or_else(|error| server.stop_watching(&error));
            server.reload();
        }
        if receiver.is_empty() {
            server.analyse_edits();
        }
        if server.edits.is_empty() && server.publish_at.take_if(|at| *at <= Instant::now()).is_some() {
            server.publish_answers();
        }
    }
}

impl Server {
    /// A client that has gone shows as the end of its messages.
    fn send(&self, message: impl Into<Message>) {
        let _ = self.sender.send(message.into());
    }

    fn ask(&self, method: &str, params: Value) {
        self.requests_sent.update(|sent| sent.wrapping_add(1));
        self.send(Request::new(self.requests_sent.get().into(), method.into(), params));
    }

    fn ask_to_edit(&self, file: &OpenFile, label: &str, edits: &[Edit]) {
        self.ask("workspace/applyEdit", json!({ "label": label, "edit": file.workspace_edit(edits, &self.client) }));
    }

    fn response(&self, response: Response) {
        if let Ok(result) = response.response_result
            && result["applied"] == false
        {
            let reason = result["failureReason"].as_str().unwrap_or("it gave no reason");
            let message = format!("the editor did not apply an edit: {reason}");
            self.refuse_edit(&message);
            self.log(&message);
        }
    }

    fn request(&mut self, Request { id, method, params }: Request, handler: Handler) {
        self.analyse_edits();
        let result = match (self.phase, method.as_str()) {
            (Phase::Starting, "initialize") => {
                (self.phase, self.client) = (Phase::Running, Client::new(&params));
                self.workspace = client::workspace(&params);
                self.settings_watch = SettingsWatch::within(self.workspace.clone());
                self.collection = Some(CollectionChecker::start(self.workspace.clone(), self.pool.clone()));
                Ok(
                    json!({ "capabilities": requests::capabilities(&self.client), "serverInfo": { "name": "maze", "version": env!("CARGO_PKG_VERSION") } }),
                )
            }
            (Phase::Starting, _) => Err((ErrorCode::ServerNotInitialized, "send `initialize` first".into())),
            (Phase::ShutDown, _) => Err((ErrorCode::InvalidRequest, "the server is shut down".into())),
            (_, "initialize") => Err((ErrorCode::InvalidRequest, "the server is already initialised".into())),
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                self.files.clear();
                self.collection = None;
                self.watch_open_files();
                Ok(Value::Null)
            }
            (_, "workspace/executeCommand") => self.execute(params),
            (_, "workspace/symbol") => match &self.collection {
                Some(collection) => return collection.find_symbols(id, params["query"].as_str().unwrap_or("").into()),
                None => Ok(Value::Null),
            },
            (_, "maze/preview") => return self.relay(id, params),
            (_, "maze/previewPage") => preview::html()
                .map(Value::from)
                .map_err(|error| -> Refusal { (ErrorCode::InternalError, error.to_string()) }),
            _ => {
                self.guess_cursor(&method, &params);
                self.answer_or_own_up(handler, &method, params)
            }
        };
        self.send(match result {
            Ok(value) => Response { id, response_result: Ok(value) },
            Err((code, message)) => Response::new_err(id, code as i32, message),
        });
    }

    /// The protocol does not say where the cursor is, but these requests are made there.
    fn guess_cursor(&mut self, method: &str, params: &Value) {
        let position = match method.strip_prefix("textDocument/") {
            _ if self.tells_cursor => return,
            Some("codeAction") => &params["range"]["start"],
            Some("hover" | "completion" | "documentHighlight" | "definition") => &params["position"],
            _ => return,
        };
        if let Ok(cursor) =
            serde_json::from_value(json!({ "textDocument": params["textDocument"], "position": position }))
        {
            self.move_cursor(cursor);
        }
    }

    fn notification(&mut self, Notification { method, params }: Notification) {
        let handled = match method.as_str() {
            transport::MALFORMED if params.is_null() => {
                self.log("a message was not JSON-RPC, and was ignored");
                Ok(())
            }
            transport::MALFORMED => serde_json::from_value::<Response>(params).map(|reply| self.send(reply)),
            _ if self.phase != Phase::Running => Ok(()),
            transport::OVERSIZED => serde_json::from_value(params["uri"].clone())
                .map(|uri| self.open(uri, None, Source::flawed(Flaw::TooLarge))),
            "textDocument/didOpen" => {
                serde_json::from_value(params).map(|lsp::DidOpenTextDocumentParams { text_document: file }| {
                    self.open(file.uri, Some(file.version), Source::verbatim(file.text))
                })
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                self.reload();
                self.stop_typing(|_, _| method.ends_with("didSave"));
                self.collection.iter().for_each(CollectionChecker::look_again);
                Ok(())
            }
            "workspace/didChangeWorkspaceFolders" => {
                self.change_folders(&params["event"]);
                Ok(())
            }
            "maze/cursor" => {
                self.tells_cursor = true;
                serde_json::from_value(params).map(|cursor| self.move_cursor(cursor))
            }
            "textDocument/didChange" => serde_json::from_value(params).map(|params| self.change(params)),
            "textDocument/didClose" => serde_json::from_value(params)
                .map(|params: lsp::DidCloseTextDocumentParams| self.close(params.text_document.uri)),
            _ => Ok(()),
        };
        if let Err(error) = handled {
            self.log(&format!("ignored `{method}`: {error}"));
        }
    }

    fn show_message(&self, message: &str) {
        self.send(Notification::new("window/showMessage".into(), json!({ "type": 3, "message": message })));
    }

    fn log(&self, message: &str) {
        self.send(Notification::new("window/logMessage".into(), json!({ "type": 2, "message": message })));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_handler_is_an_internal_error_and_the_next_request_is_answered() {
        let faulty: Handler = |server, method, params| match method {
            "textDocument/hover" => panic!("no {method} today"),
            _ => server.answer(method, params),
        };
        let (editor, connection) = Connection::memory();
        let file =
            json!({ "textDocument": { "uri": "untitled:a", "languageId": "maze", "version": 0, "text": "board b {" } });
        let request = |id: i32, method: &str| Message::from(Request::new(id.into(), method.into(), &file));
        let messages = [
            request(0, "initialize"),
            Notification::new("textDocument/didOpen".into(), &file).into(),
            request(1, "textDocument/hover"),
            request(2, "textDocument/documentSymbol"),
            request(3, "shutdown"),
            Notification::new("exit".into(), Value::Null).into(),
        ];
        messages.into_iter().for_each(|message| editor.sender.send(message).unwrap());
        assert!(serve(connection, None, MemoryPool::default(), faulty));
        let replies: Vec<_> =
            editor.receiver.try_iter().map(|it| json!(it)).filter(|it| it["id"].is_number()).collect();
        assert_eq!(replies[1]["error"]["code"], ErrorCode::InternalError as i32);
        let message = replies[1]["error"]["message"].as_str().unwrap();
        assert!(message.contains("no textDocument/hover today") && message.contains("please report it"), "{message}");
        assert_eq!(replies[2]["result"][0]["name"], "b");
    }
}
