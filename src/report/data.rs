//! Results as plain data: the JSON output, and the library's public types. Each field is a promise.

use serde::Serialize;

use super::FileReport;
use crate::diagnostic::{self, Severity};
use crate::kinds::Answer;
use crate::kinds::record::Puzzle;
use crate::reasoning::Grade;
use crate::source::{Source, Span, Unit};

/// Every answer and diagnostic. It serialises to what `--output-format json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of this layout, which is 1.
    pub version: u32,
    /// The files that were read.
    pub files: Vec<String>,
    /// The puzzles, in order.
    pub puzzles: Vec<Puzzle>,
    /// The diagnostics, in order.
    pub diagnostics: Vec<Diagnostic>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) removed: Option<Vec<String>>,
}

/// A stretch of text. Lines and columns count characters from 1, and the end is exclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The line where it starts.
    pub line: usize,
    /// The column where it starts.
    pub column: usize,
    /// The line where it ends.
    pub end_line: usize,
    /// The column after its last character.
    pub end_column: usize,
}

impl Place {
    pub(crate) fn of(span: Span, source: &Source) -> Self {
        let [(line, column), (end_line, end_column)] =
            [span.start(), span.end()].map(|offset| source.locate(offset, Unit::Char));
        Self { line: line + 1, column: column + 1, end_line: end_line + 1, end_column: end_column + 1 }
    }
}

/// Something wrong, or worth a look.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The file that it is in.
    pub file: String,
    /// What it points at.
    #[serde(flatten)]
    pub place: Place,
    /// How much it matters.
    pub severity: Severity,
    /// A stable name such as `unknown-cell`, which `maze explain` describes.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) labels: Vec<Passage>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) fixes: Vec<Fix>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) omitted: Option<usize>,
}

/// A label and what it says, or an edit and what it writes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Passage {
    #[serde(flatten)]
    pub place: Place,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Fix {
    pub title: String,
    pub safe: bool,
    pub edits: Vec<Passage>,
}

impl Report {
    pub(crate) fn new() -> Self {
        Self { version: 1, files: Vec::new(), puzzles: Vec::new(), diagnostics: Vec::new(), removed: None }
    }

    pub(crate) fn add(&mut self, report: &FileReport) {
        self.puzzles.extend(report.answered().map(|(place, answer)| puzzle(report, place, answer)));
        self.add_all_but_puzzles(report);
    }

    fn add_all_but_puzzles(&mut self, report: &FileReport) {
        let source = &report.analysis.source;
        self.files.extend((!report.is_settings).then(|| report.path.clone()));
        self.diagnostics.extend(report.diagnostics.iter().map(|found| Diagnostic::new(found, &report.path, source)));
    }

    pub(crate) fn to_json_line(&self) -> String {
        json(self) + "\n"
    }
}

/// The JSON of a [`Report`], a piece at a time. The routes of a short text can be vast, so they must not pile up.
pub struct Stream {
    rest: Report,
    has_begun: bool,
}

impl Stream {
    pub fn new() -> Self {
        Self { rest: Report::new(), has_begun: false }
    }

    fn opening(&self) -> String {
        format!(r#"{{"version":{},"puzzles":["#, self.rest.version)
    }

    pub fn add(&mut self, report: &FileReport) -> impl Iterator<Item = String> {
        self.rest.add_all_but_puzzles(report);
        report.answered().map(move |(place, answer)| {
            let before = if std::mem::replace(&mut self.has_begun, true) { ",".into() } else { self.opening() };
            before + &json(&puzzle(report, place, answer))
        })
    }

    pub fn finish(self) -> String {
        let opening = if self.has_begun { String::new() } else { self.opening() };
        format!(r#"{opening}],"files":{},"diagnostics":{}}}"#, json(&self.rest.files), json(&self.rest.diagnostics))
            + "\n"
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string or a number")
}

fn puzzle(report: &FileReport, place: usize, answer: &Answer) -> Puzzle {
    let (analysis, block) = (&report.analysis, &report.analysis.tree.blocks[place]);
    let puzzle = analysis.puzzle(place);
    let own_keys = puzzle.as_ref().and_then(|puzzle| puzzle.record(answer, report.asks));
    let rated = puzzle.filter(|_| report.asks.difficulty || report.asks.steps);
    let grade = rated.and_then(|puzzle| puzzle.rating(answer)).map(|rating| rating.grade);
    Puzzle {
        grade: grade.map(Grade::name),
        file: report.path.clone(),
        line: analysis.line(place),
        name: analysis.name(place),
        kind: block.kind.name,
        author: analysis.author(place),
        tags: analysis.tags(place),
        answer: answer.verdict,
        undecided: answer.undecided.iter().flat_map(|open| &open.questions).map(|it| it.name()).collect(),
        ..own_keys.unwrap_or_default()
    }
}

impl Diagnostic {
    fn new(found: &diagnostic::Diagnostic, path: &str, source: &Source) -> Self {
        let passage = |span, text: &String| Passage { place: Place::of(span, source), text: text.clone() };
        let labels = [&found.primary].into_iter().chain(&found.related).filter(|label| !label.text.is_empty());
        let fix = |fix: &diagnostic::Fix| Fix {
            title: fix.title.clone(),
            safe: fix.safe,
            edits: fix.edits.iter().map(|edit| passage(edit.span, &edit.text)).collect(),
        };
        Self {
            file: path.into(),
            place: Place::of(found.span(), source),
            severity: found.severity,
            code: found.code.name(),
            message: found.message.clone(),
            help: found.help.clone(),
            labels: labels.map(|label| passage(label.span, &label.text)).collect(),
            fixes: found.fixes.iter().map(fix).collect(),
            omitted: Some(found.omitted).filter(|&omitted| omitted > 0),
        }
    }
}
