//! What the watcher prints: JSON lines, a running log, or on a terminal one screen that each save redraws.

use std::io::{self, IsTerminal};

use super::WatchedFile;
use super::window::{Window, height};
use crate::draw::terminal::Canvas;
use crate::host::console::Console;
use crate::report::data::Report;
use crate::report::{FileReport, Tally, text};
use crate::words::{self, printable};

const MOST_LISTED: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Json,
    Log,
    Terminal,
}

pub struct Screen {
    console: Console,
    mode: Mode,
    notes: Vec<String>,
    faulty_settings: Vec<FileReport>,
}

/// What has changed since the last frame.
#[derive(Default)]
pub struct Frame {
    pub reports: Vec<FileReport>,
    pub removed: Vec<String>,
    pub note: Option<String>,
}

impl Screen {
    pub fn new(console: Console, json: bool) -> Self {
        let can_clear = io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        let mode = if json {
            Mode::Json
        } else if can_clear {
            Mode::Terminal
        } else {
            Mode::Log
        };
        Self { console, mode, notes: Vec::new(), faulty_settings: Vec::new() }
    }

    /// Whether it can show a file that is still being solved, and replace that later.
    pub fn redraws(&self) -> bool {
        self.mode == Mode::Terminal
    }

    /// Sets what stands in the way of watching. Returns whether the screen needs a new frame for it.
    pub fn set_notes(&mut self, notes: Vec<String>) -> bool {
        if !self.redraws() {
            notes.iter().filter(|note| !self.notes.contains(note)).for_each(|note| self.console.note(note));
        }
        std::mem::replace(&mut self.notes, notes) != self.notes && self.redraws()
    }

    /// These are in every frame for as long as they are wrong. Returns whether they have changed.
    pub fn set_faulty_settings(&mut self, reports: Vec<FileReport>) -> bool {
        let old = std::mem::replace(&mut self.faulty_settings, reports);
        old.iter()
            .map(|it| (&it.path, &it.diagnostics))
            .ne(self.faulty_settings.iter().map(|it| (&it.path, &it.diagnostics)))
    }

    pub fn show<'a>(&self, frame: &Frame, files: impl Iterator<Item = &'a WatchedFile>) -> io::Result<()> {
        frame.note.iter().filter(|_| !self.redraws()).for_each(|note| self.console.note(note));
        if self.mode == Mode::Json {
            let mut report = Report { removed: Some(frame.removed.clone()), ..Report::new() };
            frame.reports.iter().chain(&self.faulty_settings).for_each(|file| report.add(file));
            return self.console.print(report.to_json_line());
        }
        let (canvas, files) = (Canvas { rulers: self.redraws(), ..self.console.canvas() }, files.collect::<Vec<_>>());
        let mut total = Tally::default();
        self.faulty_settings
            .iter()
            .map(Tally::of)
            .chain(files.iter().map(|file| file.tally))
            .for_each(|it| total += it);
        let settings: String = self.faulty_settings.iter().map(|report| text::answers(report, canvas)).collect();
        let removed = first_few(frame.removed.iter().map(|path| format!("removed {}", printable(path))), "removed");
        if self.mode == Mode::Log {
            let answers: String = frame.reports.iter().map(|report| text::answers(report, canvas)).collect();
            return self.console.print(answers + &removed + &settings + &text::summary(&total, canvas));
        }
        let foot = removed + &self.foot(frame, &files, &total, canvas);
        // The cursor takes a row too.
        let window = Window { canvas, rows: self.console.rows().saturating_sub(height(&foot, canvas) + 1) };
        let body = match &frame.reports[..] {
            [saved] => {
                let file = files.iter().find(|file| file.input.shown == saved.path);
                window.fit(&settings, saved, &file.map(|file| file.document.changes()).unwrap_or_default())
            }
            // Many files at once would scroll their problems out of sight, so only the first to have any is shown.
            crowd => {
                let first = crowd.iter().find(|report| !report.diagnostics.is_empty());
                let problems =
                    first.map(|it| text::diagnostics(&it.diagnostics, &it.path, &it.analysis.source, canvas));
                window.clip(settings + &problems.unwrap_or_default())
            }
        };
        self.console.print(format!("\x1b[H\x1b[2J{body}{foot}"))
    }

    /// Under the rule: the other files with problems, the notes and the totals.
    fn foot(&self, frame: &Frame, files: &[&WatchedFile], total: &Tally, canvas: Canvas) -> String {
        let is_on_show = |file: &WatchedFile| matches!(&frame.reports[..], [only] if only.path == file.input.shown);
        let mut elsewhere: Vec<String> = (files.iter().filter(|file| !is_on_show(file)))
            .filter_map(|file| {
                Some(format!("{}: {}", printable(&file.input.shown), text::problems(&file.tally, canvas)?))
            })
            .collect();
        elsewhere.sort();
        let wrap = |line: &str| textwrap::fill(line, canvas.columns) + "\n";
        let notes = self.notes.iter().chain(&frame.note).map(|note| wrap(&format!("note: {}", printable(note))));
        let state = match files.iter().map(|file| file.document.solving()).sum::<usize>() {
            0 => "Save a file to see its answers. Ctrl-C stops.".into(),
            count => format!("Still solving {}…", words::count(count, "puzzle")),
        };
        [
            canvas.paint(text::FAINT, &"─".repeat(canvas.columns.min(72))) + "\n",
            first_few(elsewhere.into_iter(), "with problems"),
            notes.collect(),
            text::summary(total, canvas),
            canvas.paint(text::FAINT, wrap(&state).trim_end()) + "\n",
        ]
        .concat()
    }
}

/// A line for each of the first few files, and one that counts the rest.
fn first_few(lines: impl ExactSizeIterator<Item = String>, state: &str) -> String {
    let rest = lines.len().checked_sub(MOST_LISTED).filter(|&rest| rest > 0);
    let more = rest.map(|rest| format!("… and {} {state}", words::count(rest, "more file")));
    lines.take(MOST_LISTED).chain(more).map(|line| line + "\n").collect()
}
