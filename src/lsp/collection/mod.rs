//! The workspace's other files: checked as `maze check` would, on one thread that gives way to the open ones.

mod members;
mod survey;
mod symbols;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use crossbeam_channel::{Receiver, Sender};
use lsp_server::RequestId;

pub use self::members::ComparedFile;
pub use self::survey::News;
use self::survey::{Request, Survey};
use crate::budget::{Cancel, MemoryPool};
use crate::host::lock;

/// So little news can wait that an open file's never queues behind much.
const MOST_WAITING: usize = 8;

pub struct CollectionChecker {
    requests: Sender<Request>,
    pub news: Receiver<News>,
    /// Of the solve that is running.
    solving: Arc<Mutex<Cancel>>,
}

impl CollectionChecker {
    pub fn start(folders: Vec<PathBuf>, pool: MemoryPool) -> Self {
        let ((requests, inbox), (outbox, news)) =
            (crossbeam_channel::unbounded(), crossbeam_channel::bounded(MOST_WAITING));
        let solving = Arc::<Mutex<Cancel>>::default();
        let survey = Survey::new(folders, pool, solving.clone(), outbox);
        std::thread::spawn(move || survey.run(&inbox));
        Self { requests, news, solving }
    }

    fn send(&self, request: Request) {
        let _ = self.requests.send(request);
        lock(&self.solving).cancel();
    }

    /// The editor's text now stands for the file's.
    pub fn open(&self, key: String, text: ComparedFile) {
        self.send(Request::Open(key, text));
    }

    pub fn close(&self, key: String) {
        self.send(Request::Close(key));
    }

    /// These are the workspace's folders from now on.
    pub fn cover(&self, folders: Vec<PathBuf>) {
        self.send(Request::Cover(folders));
    }

    /// For when the system's events may not tell.
    pub fn look_again(&self) {
        self.send(Request::LookAgain);
    }

    pub fn find_symbols(&self, id: RequestId, query: String) {
        self.send(Request::Symbols(id, query));
    }
}
