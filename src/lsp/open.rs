//! A file that is open in the editor, and its diagnostics in the protocol's terms.

use std::path::PathBuf;
use std::sync::Arc;

use gen_lsp_types::{self as lsp, Uri};

use super::client::Client;
use super::{positions, uris};
use crate::analysis::Analysis;
use crate::diagnostic::{Code, Diagnostic, Edit, Severity};
use crate::host::background::{Document, Job};
use crate::host::files;
use crate::host::membership::Exclusion;
use crate::kinds::{Answer, Asks};
use crate::settings::Settings;
use crate::source::{Source, Span};
use crate::syntax::{Keyword, Statement};

/// Editors slow to a crawl with more, and nobody reads them.
const MOST_DIAGNOSTICS: usize = 1000;

pub struct OpenFile {
    /// As the client spells it.
    pub uri: Uri,
    /// With links resolved. Empty if it is no file.
    pub real: PathBuf,
    pub version: Option<i32>,
    pub document: Document,
    /// Why it is no part of its collection. It is then still solved, but not linted.
    pub exclusion: Option<Exclusion>,
    /// What only its collection shows: the puzzles that repeat others, and the mistakes that users find in its genres.
    pub duplicates: Vec<Diagnostic>,
    /// Where the last edit ended, while the author has not left that puzzle.
    pub typing_at: Option<usize>,
    /// Answers have come since it was last published.
    pub has_news: bool,
}

impl OpenFile {
    pub fn new(
        uri: Uri,
        version: Option<i32>,
        analysis: Analysis,
        settings: Arc<Settings>,
        earlier: Option<Self>,
    ) -> (Self, Vec<Job>) {
        let asks = Asks { details: true, ..Asks::default() };
        let (document, jobs) = Document::new(Arc::new(analysis), settings, asks, earlier.map(|file| file.document));
        let real = uris::path(&uri).map(|path| files::real(&path)).unwrap_or_default();
        (
            Self {
                uri,
                real,
                version,
                document,
                exclusion: None,
                duplicates: Vec::new(),
                typing_at: None,
                has_news: true,
            },
            jobs,
        )
    }

    pub fn analysis(&self) -> &Analysis {
        &self.document.analysis
    }

    pub fn source(&self) -> &Source {
        &self.document.analysis.source
    }

    pub fn range(&self, span: Span) -> lsp::Range {
        positions::range(self.source(), span)
    }

    /// A puzzle's answer in a few words.
    pub fn gist(&self, place: usize, answer: &Answer) -> String {
        self.analysis().puzzle(place).map_or(answer.verdict.name().into(), |puzzle| puzzle.gist(answer))
    }

    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        if self.exclusion.is_some() { Vec::new() } else { self.document.diagnostics(&self.duplicates) }
    }

    /// Whether it says that the graph which is being typed lacks its roles or ends, which are often given last.
    fn is_too_soon(&self, found: &Diagnostic) -> bool {
        let Some(place) = self.typing_at.and_then(|offset| self.analysis().puzzle_at(offset)) else { return false };
        let block = &self.analysis().tree.blocks[place];
        matches!(found.code, Code::MissingRole | Code::UnknownNode | Code::MissingStart | Code::MissingDoor)
            && found.span() == block.header
            && (block.kind.takes(Keyword::Edges) || block.statements.iter().any(Statement::brings_nodes))
    }

    /// Returns whether any diagnostic was waiting for that.
    pub fn stop_typing(&mut self) -> bool {
        let is_broken =
            |offset| self.analysis().puzzle_at(offset).is_some_and(|it| self.analysis().puzzles[it].is_none());
        let has_waited =
            self.typing_at.is_some_and(is_broken) && self.diagnostics().iter().any(|it| self.is_too_soon(it));
        self.typing_at = None;
        has_waited
    }

    pub fn publication(&mut self, client: &Client) -> lsp::PublishDiagnosticsParams {
        self.has_news = false;
        let mut diagnostics = self.diagnostics();
        diagnostics.retain(|found| !self.is_too_soon(found));
        lsp::PublishDiagnosticsParams {
            version: self.version,
            ..publication(self.uri.clone(), &diagnostics, self.source(), client)
        }
    }

    pub fn workspace_edit<'a>(&self, edits: impl IntoIterator<Item = &'a Edit>, client: &Client) -> lsp::WorkspaceEdit {
        let edits = edits.into_iter().map(|edit| positions::text_edit(self.source(), edit));
        workspace_edit(vec![FileEdit { uri: self.uri.clone(), version: self.version, edits: edits.collect() }], client)
    }
}

pub struct FileEdit {
    pub uri: Uri,
    /// `None` for a file that is not open.
    pub version: Option<i32>,
    pub edits: Vec<lsp::TextEdit>,
}

/// An editor that checks versions refuses it if the author has typed since.
pub fn workspace_edit(files: Vec<FileEdit>, client: &Client) -> lsp::WorkspaceEdit {
    let Some(least) = client.checks_versions_from else {
        let changes = files.into_iter().map(|file| (file.uri, file.edits));
        return lsp::WorkspaceEdit { changes: Some(changes.collect()), ..Default::default() };
    };
    let change = |FileEdit { uri, version, edits }| {
        let text_document = lsp::OptionalVersionedTextDocumentIdentifier {
            version: version.map(|version| version.max(least)),
            text_document_identifier: lsp::TextDocumentIdentifier { uri },
        };
        lsp::TextDocumentEdit { text_document, edits: edits.into_iter().map(Into::into).collect() }.into()
    };
    lsp::WorkspaceEdit { document_changes: Some(files.into_iter().map(change).collect()), ..Default::default() }
}

pub fn publication(
    uri: Uri,
    diagnostics: &[Diagnostic],
    source: &Source,
    client: &Client,
) -> lsp::PublishDiagnosticsParams {
    let diagnostics =
        diagnostics.iter().take(MOST_DIAGNOSTICS).map(|found| convert(found, &uri, source, client)).collect();
    lsp::PublishDiagnosticsParams { uri, version: None, diagnostics }
}

pub fn convert(diagnostic: &Diagnostic, uri: &Uri, source: &Source, client: &Client) -> lsp::Diagnostic {
    let mut message = diagnostic.in_words("\n");
    if !client.takes_related_information {
        for label in &diagnostic.related {
            let lsp::Position { line, character } = positions::position(source, label.span.start());
            let place = format!("line {}, column {}", line + 1, character + 1);
            message +=
                &if label.text.is_empty() { format!("\nsee {place}") } else { format!("\n{place}: {}", label.text) };
        }
    }
    let related = diagnostic.related.iter().filter(|_| client.takes_related_information).map(|label| {
        lsp::DiagnosticRelatedInformation {
            location: lsp::Location { uri: uri.clone(), range: positions::range(source, label.span) },
            message: label.text.clone(),
        }
    });
    let elsewhere = diagnostic.elsewhere.iter().filter(|_| client.takes_related_information).filter_map(|it| {
        let range = positions::range(&it.file.source, it.mistakes.first()?.span());
        let location = lsp::Location { uri: uris::of(&it.file.path)?, range };
        Some(lsp::DiagnosticRelatedInformation { location, message: "the mistake".into() })
    });
    lsp::Diagnostic {
        range: positions::range(source, diagnostic.span()),
        severity: Some(match diagnostic.severity {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            Severity::Warning => lsp::DiagnosticSeverity::Warning,
            Severity::Advice => lsp::DiagnosticSeverity::Information,
        }),
        code: Some(lsp::Code::String(diagnostic.code.name().into())),
        code_description: client
            .explanations
            .as_ref()
            .and_then(|it| it.link(diagnostic.code))
            .map(|href| lsp::CodeDescription { href }),
        source: Some("maze".into()),
        message: lsp::Message::String(message),
        related_information: Some(related.chain(elsewhere).collect()).filter(|related: &Vec<_>| !related.is_empty()),
        ..lsp::Diagnostic::default()
    }
}
