//! What passes between the preview, its host and its page. `page/types.d.ts` has the page's side.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use crate::analysis::Analysis;
use crate::diagnostic::Edit;
use crate::kinds::{Remedies, Study};
use crate::report::FileReport;
use crate::source::Span;

#[derive(Clone, Copy, PartialEq)]
pub enum Host {
    Editor,
    /// It has no cursor and no text on show, so the page offers both.
    Watcher,
}

/// A file as its host has it now.
pub struct Snapshot {
    /// The host's own name for the file.
    pub file: String,
    pub report: FileReport,
    /// The puzzle that the author is at. `None` leaves the choice as it is.
    pub focus: Option<usize>,
    pub timeout: Duration,
    /// The files that the page may choose among.
    pub files: Vec<String>,
}

/// Spans are in the `analysis`, which may no longer be the file's.
pub enum Command {
    Edit { file: String, analysis: Arc<Analysis>, edits: Vec<Edit> },
    Reveal { file: String, analysis: Arc<Analysis>, span: Span },
    Open { file: String },
}

pub type Reply = Box<dyn FnOnce(Value) + Send>;

pub(super) enum Event {
    Show(Option<Box<Snapshot>>),
    Ask(Value, Reply),
    Refused(String),
    /// From the study with this number.
    Learned(u64, Finding),
}

pub(super) enum Finding {
    Study(Study),
    /// The last, even if there are none.
    Remedies(Option<Remedies>),
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Look {
    Puzzle,
    Solution,
    Shared,
    Pair,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
pub(super) enum Ask {
    /// It is answered once there is a view with another serial number.
    View {
        after: u64,
        look: Look,
    },
    ChoosePuzzle {
        place: usize,
    },
    ChooseFile {
        file: String,
    },
    /// Each names the puzzle that the page was showing, so that no click lands on another.
    Act {
        subject: u64,
        action: Action,
    },
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
pub(super) enum Action {
    Edit { gesture: Gesture },
    Undo,
    TryFix { id: String },
    TakeFix { id: String },
    RevealDiagnostic { number: usize },
    RevealPlace { place: usize },
    ShowStep { number: usize },
    Play { moves: Vec<Move>, is_cat: bool, keep: bool },
}

/// A place, or the letter of a direction.
#[derive(Clone, Copy, Deserialize)]
#[serde(untagged)]
pub(super) enum Move {
    To(usize),
    Toward(char),
}

#[derive(Deserialize)]
#[serde(tag = "gesture", rename_all = "kebab-case")]
pub(super) enum Gesture {
    /// Rows and columns.
    Paint {
        cells: Vec<[u16; 2]>,
        cell: String,
        value: String,
    },
    /// Each is between two cells.
    ThinWalls {
        sides: Vec<[[u16; 2]; 2]>,
    },
    AddRow {
        at: usize,
    },
    AddColumn {
        at: usize,
    },
    RemoveRow {
        at: usize,
    },
    RemoveColumn {
        at: usize,
    },
    AddNode {
        name: String,
    },
    Join {
        from: String,
        to: String,
        is_one_way: bool,
    },
    Role {
        role: String,
        node: String,
    },
}
