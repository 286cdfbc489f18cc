//! What the watcher prints: JSON lines, a running log, or on a terminal one screen that each save redraws.

use std::io::{self, IsTerminal};

use super::WatchedFile;
use crate::host::console::Console;
use crate::report::data::Report;
use crate::report::{FileReport, Tally, text};
use crate::words::{self, printable};

const MOST_ELSEWHERE: usize = 6;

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
        let canvas = self.console.canvas();
        let mut out = String::from(if self.redraws() { "\x1b[H\x1b[2J" } else { "" });
        // Many files at once would scroll their problems out of sight, so a terminal gets those alone.
        let is_crowd = self.redraws() && frame.reports.len() > 1;
        for report in frame
            .reports
            .iter()
            .filter(|report| !is_crowd || !report.diagnostics.is_empty())
            .take(if is_crowd { 1 } else { usize::MAX })
        {
            out += &match is_crowd {
                true => text::diagnostics(&report.diagnostics, &report.path, &report.analysis.source, canvas),
                false => text::answers(report, canvas),
            };
        }
        out.extend(frame.removed.iter().take(MOST_ELSEWHERE).map(|path| format!("removed {}\n", printable(path))));

        let (mut total, mut solving, mut elsewhere) = (Tally::default(), 0, Vec::new());
        for report in &self.faulty_settings {
            out += &text::answers(report, canvas);
            total += Tally::of(report);
        }
        for file in files {
            total += file.tally;
            solving += file.document.solving();
            if is_crowd || frame.reports.len() != 1 || frame.reports[0].path != file.input.shown {
                elsewhere.extend(text::problems(&file.tally, canvas).map(|problems| (&file.input.shown, problems)));
            }
        }
        elsewhere.sort();
        if self.redraws() {
            out += &canvas.paint(text::FAINT, &format!("{}\n", "─".repeat(canvas.columns.min(72))));
            out.extend(
                elsewhere
                    .iter()
                    .take(MOST_ELSEWHERE)
                    .map(|(path, problems)| format!("{}: {problems}\n", printable(path))),
            );
            if elsewhere.len() > MOST_ELSEWHERE {
                out +=
                    &format!("… and {} with problems\n", words::count(elsewhere.len() - MOST_ELSEWHERE, "more file"));
            }
            out.extend(self.notes.iter().chain(&frame.note).map(|note| format!("note: {}\n", printable(note))));
        }
        out += &text::summary(&total, canvas);
        if self.redraws() {
            let state = match solving {
                0 => "Save a file to see its answers. Ctrl-C stops.\n".into(),
                count => format!("Still solving {}…\n", words::count(count, "puzzle")),
            };
            out += &canvas.paint(text::FAINT, &state);
        }
        self.console.print(out)
    }
}
