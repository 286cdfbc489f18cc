//! Diagnostics for other programs: one to a line, as GitHub annotations, and as SARIF 2.1.0.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::FileReport;
use super::data::Place;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::source::Span;
use crate::words::{self, printable};

/// Each diagnostic with its place, and its message with any that were only counted.
fn entries(report: &FileReport) -> impl Iterator<Item = (&Diagnostic, Place, String)> {
    report.diagnostics.iter().map(|found| {
        let more =
            if found.omitted > 0 { format!(" (and {} more)", words::number(found.omitted)) } else { String::new() };
        (found, Place::of(found.span(), &report.analysis.source), more)
    })
}

pub fn concise(report: &FileReport) -> String {
    let line = |(found, Place { line, column, .. }, more): (&Diagnostic, Place, String)| {
        let (severity, code) = (found.severity.name(), found.code.name());
        printable(&format!("{}:{line}:{column}: {severity}[{code}] {}{more}", report.path, found.message)) + "\n"
    };
    entries(report).map(line).collect()
}

pub fn github(report: &FileReport) -> String {
    let escape = |text: &str| text.replace('%', "%25").split('\n').map(printable).collect::<Vec<_>>().join("%0A");
    let file = escape(&report.path.replace(std::path::MAIN_SEPARATOR, "/")).replace(':', "%3A").replace(',', "%2C");
    let line = |(found, Place { line, column, end_line, end_column }, more): (&Diagnostic, Place, String)| {
        let level = ["notice", "warning", "error"][found.severity as usize];
        let place = format!("line={line},col={column},endLine={end_line},endColumn={end_column}");
        format!("::{level} file={file},{place},title={}::{}{more}\n", found.code.name(), escape(&found.in_words("\n")))
    };
    entries(report).map(line).collect()
}

#[derive(Default)]
pub struct Sarif {
    /// Already as text, which takes a tenth of the memory.
    results: Vec<String>,
    codes: BTreeSet<Code>,
}

fn level(severity: Severity) -> &'static str {
    ["note", "warning", "error"][severity as usize]
}

/// In SARIF's plain text, braces are placeholders and brackets are links.
fn message(text: &str) -> Value {
    let escaped =
        text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}");
    json!({ "text": escaped })
}

impl Sarif {
    pub fn add(&mut self, report: &FileReport) {
        let scheme = if std::path::Path::new(&report.path).is_absolute() { "file:///" } else { "" };
        let artifact = json!({ "uri": format!("{scheme}{}", words::escape_path(&report.path)) });
        let region = |span: Span| {
            let Place { line, column, end_line, end_column } = Place::of(span, &report.analysis.source);
            json!({ "startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column })
        };
        let location = |span| json!({ "artifactLocation": artifact, "region": region(span) });
        for (found, _, more) in entries(report) {
            let related = found.related.iter().filter(|label| !label.text.is_empty()).zip(0..);
            let related = related.map(|(label, id)| json!({ "id": id, "physicalLocation": location(label.span), "message": message(&label.text) }));
            let fixes = found.fixes.iter().map(|fix| {
                let edits = fix.edits.iter().map(|edit| json!({ "deletedRegion": region(edit.span), "insertedContent": { "text": edit.text } }));
                json!({ "description": message(&fix.title), "artifactChanges": [{ "artifactLocation": artifact, "replacements": edits.collect::<Value>() }] })
            });
            self.codes.insert(found.code);
            self.results.push(
                json!({
                    "ruleId": found.code.name(),
                    "level": level(found.severity),
                    "message": message(&(found.in_words("; ") + &more)),
                    "locations": [{ "physicalLocation": location(found.span()) }],
                    "relatedLocations": related.collect::<Value>(),
                    "fixes": fixes.collect::<Value>(),
                })
                .to_string(),
            );
        }
    }

    pub fn finish(self) -> String {
        let rule = |code: &Code| {
            json!({
                "id": code.name(),
                "shortDescription": message(code.entry().summary),
                "fullDescription": message(code.entry().explanation),
                "defaultConfiguration": { "level": level(code.severity()) },
            })
        };
        let driver = json!({ "name": "maze", "version": env!("CARGO_PKG_VERSION"), "rules": self.codes.iter().map(rule).collect::<Value>() });
        let results = self.results.join(",");
        let run = format!(r#"{{"tool":{{"driver":{driver}}},"columnKind":"unicodeCodePoints","results":[{results}]}}"#);
        let schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
        format!(r#"{{"$schema":"{schema}","version":"2.1.0","runs":[{run}]}}"#) + "\n"
    }
}
