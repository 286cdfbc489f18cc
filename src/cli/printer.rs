//! Prints files' reports as they come, in the format asked for, and keeps the totals.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use super::arguments::CheckOutput as Format;
use crate::diagnostic::{Code, Severity};
use crate::draw::terminal::Canvas;
use crate::host::console::Console;
use crate::host::files::{self, Input};
use crate::host::ignores;
use crate::report::ci::{self, Sarif};
use crate::report::data::Stream;
use crate::report::{FileReport, Tally, text};
use crate::words;

const MOST_UNPRINTED: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Answers,
    Diagnostics,
    Statistics,
}

pub struct Printer {
    console: Console,
    canvas: Canvas,
    format: Format,
    detail: Detail,
    data: Stream,
    /// JSON that waits until there is enough of it to print.
    unprinted: String,
    sarif: Sarif,
    counts: BTreeMap<(Code, Severity), usize>,
    tally: Tally,
}

impl Printer {
    pub fn new(console: Console, format: Format, detail: Detail) -> Self {
        let (sarif, counts, tally) = Default::default();
        Self {
            console,
            canvas: console.canvas(),
            format,
            detail,
            data: Stream::new(),
            unprinted: String::new(),
            sarif,
            counts,
            tally,
        }
    }

    pub fn add(&mut self, file: &Input, report: &FileReport) -> io::Result<()> {
        self.tally += Tally::of(report);
        for found in &report.diagnostics {
            *self.counts.entry((found.code, found.severity)).or_default() += 1 + found.omitted;
        }
        let text = match (self.format, self.detail) {
            (Format::Json, _) => {
                for piece in self.data.add(report) {
                    self.unprinted += &piece;
                    if self.unprinted.len() > MOST_UNPRINTED {
                        self.console.print(std::mem::take(&mut self.unprinted))?;
                    }
                }
                return Ok(());
            }
            (Format::Sarif, _) => {
                // Code scanning wants paths from the repository's top; other readers, from the working folder.
                let path = workspace().and_then(|_| from_repository(file));
                self.sarif.add(path.as_ref().unwrap_or(&file.given), report);
                return Ok(());
            }
            (Format::Github, _) if report.diagnostics.is_empty() => String::new(),
            (Format::Github, _) => {
                ci::github(&files::show(from_repository(file).as_ref().unwrap_or(&file.given)), report)
            }
            (_, Detail::Statistics) => String::new(),
            (Format::Concise, _) => ci::concise(report),
            (Format::Text, Detail::Answers) => text::answers(report, self.canvas),
            (Format::Text, _) => {
                text::diagnostics(&report.diagnostics, &report.path, &report.analysis.source, self.canvas)
            }
        };
        if text.is_empty() { Ok(()) } else { self.console.print(text) }
    }

    /// `remark` goes before the summary. Both go to standard error unless the output is for a person.
    pub fn finish(self, remark: &str) -> io::Result<Tally> {
        match self.format {
            Format::Json => self.console.print(self.unprinted + &self.data.finish())?,
            Format::Sarif => self.console.print(self.sarif.finish())?,
            _ => {}
        }
        if self.detail == Detail::Statistics {
            let mut counts: Vec<_> = self.counts.into_iter().collect();
            counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            let row = |((code, severity), count): ((Code, Severity), usize)| {
                format!("{:>7}  {:7}  {}\n", words::number(count), severity.name(), code.name())
            };
            let is_for_a_person = matches!(self.format, Format::Text | Format::Concise);
            self.console.diverted(!is_for_a_person).print(counts.into_iter().map(row).collect::<String>())?;
        }
        if self.format != Format::Json && self.tally.files > 0 {
            let console = self.console.diverted(self.format != Format::Text);
            console.print(format!("{remark}{}", text::summary(&self.tally, console.canvas())))?;
        }
        Ok(self.tally)
    }
}

/// The folder that GitHub Actions checks out into, when it is running this.
fn workspace() -> Option<PathBuf> {
    std::fs::canonicalize(std::env::var_os("GITHUB_WORKSPACE")?).ok()
}

/// The path by which GitHub knows a file, whatever the step's working folder is.
fn from_repository(file: &Input) -> Option<PathBuf> {
    let working = std::fs::canonicalize(".").ok()?;
    let top = ignores::repository(&working).map(PathBuf::from).or_else(workspace)?;
    // A file behind a link that leaves the repository has only the name that it was reached by.
    Some(file.real.strip_prefix(&top).or(working.join(&file.given).strip_prefix(&top)).ok()?.into())
}
