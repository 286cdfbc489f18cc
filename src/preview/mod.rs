//! The live preview: a page that shows a puzzle, and turns clicks into edits of its text.
//!
//! Its host, the watcher or the language server, tells it of each [`Snapshot`] and carries out its [`Command`]s. It has
//! a thread of its own, so that no picture delays a diagnostic. A page reaches it over HTTP, or through its host.

mod access;
mod actions;
mod files;
mod gestures;
mod history;
mod http;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod messages;
mod page;
mod pencilling;
mod picture;
mod review;
mod session;
mod spots;
mod studying;
mod subject;
#[cfg(test)]
mod tests;
mod tools;
mod view;

use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender};
use serde_json::Value;

use self::messages::Event;
pub use self::messages::{Command, Host, Reply, Snapshot};
pub use self::page::html;
use self::session::Session;
use crate::budget::MemoryPool;

pub struct Preview {
    events: Sender<Event>,
    pub commands: Receiver<Command>,
    server: Option<Arc<http::PageServer>>,
}

impl Preview {
    pub fn start(host: Host, pool: MemoryPool) -> Self {
        let ((events, inbox), (orders, commands)) = (crossbeam_channel::unbounded(), crossbeam_channel::unbounded());
        let own = events.clone();
        std::thread::spawn(move || Session::new(host, pool, own, orders).run(&inbox));
        Self { events, commands, server: None }
    }

    /// The session ends only with the process, so sending cannot fail.
    fn send(&self, event: Event) {
        let _ = self.events.send(event);
    }

    /// The first call gives the files that there are already. A renamed file should go and come in one call.
    pub fn update(&self, changed: Vec<Snapshot>, gone: Vec<String>) {
        self.send(Event::Files { changed, gone });
    }

    /// `place` is that of the puzzle which the cursor is in, as of the file's last snapshot.
    pub fn move_cursor(&self, file: &str, place: Option<usize>) {
        self.send(Event::Cursor { file: file.into(), place });
    }

    pub fn ask(&self, message: Value, reply: Reply) {
        self.send(Event::Ask(message, reply));
    }

    /// Says why the last [`Command::Edit`] was not made.
    pub fn refuse_edit(&self, reason: String) {
        self.send(Event::Refused(reason));
    }

    /// Returns the page's address, with its token. It listens from the first call on.
    pub fn serve(&mut self, port: Option<u16>) -> Result<String, String> {
        let server = self.server.take().map_or_else(|| http::serve(port, self.events.clone()), Ok)?;
        Ok(self.server.insert(server).address())
    }

    /// Call it once the page is served. It does not wait for the browser.
    pub fn open_in_browser(&self) {
        self.server.iter().cloned().for_each(http::PageServer::open_in_browser);
    }
}
