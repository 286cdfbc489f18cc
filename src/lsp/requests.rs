//! The requests that the server offers, and where each goes.

use gen_lsp_types as lsp;
use lsp_server::ErrorCode;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::open::OpenFile;
use super::{Server, actions, completion, hover, nodes, positions, structure, tokens};

pub type Refusal = (ErrorCode, String);

pub fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": [" "] },
        "codeActionProvider": { "codeActionKinds": ["quickfix", "refactor.rewrite", actions::FIX_ALL] },
        "documentFormattingProvider": true,
        "documentSymbolProvider": true,
        "foldingRangeProvider": true,
        "inlayHintProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": { "prepareProvider": true },
        "semanticTokensProvider": {
            "legend": { "tokenTypes": tokens::TYPES, "tokenModifiers": tokens::MODIFIERS },
            "full": true,
            "range": true,
        },
    })
}

impl Server {
    pub(super) fn answer(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        let at = |file: &OpenFile, at: &lsp::TextDocumentPositionParams| positions::offset(file.source(), at.position);
        let within = |file: &OpenFile, range| positions::span(file.source(), range);
        match method.strip_prefix("textDocument/").unwrap_or("") {
            "hover" => self.about(params, |file, params| Ok(hover::hover(file, at(file, &params)))),
            "completion" => self.about(params, |file, params| {
                let has_snippets = self.supports("/textDocument/completion/completionItem/snippetSupport");
                Ok(completion::complete(file, at(file, &params), has_snippets))
            }),
            "codeAction" => self.about(params, |file, params: lsp::CodeActionParams| {
                Ok(actions::actions(file, within(file, params.range), params.context.only.as_deref()))
            }),
            "formatting" => self.about(params, |file, _: Value| Ok(structure::formatting(file))),
            "documentSymbol" => self.about(params, |file, _: Value| Ok(structure::symbols(file))),
            "foldingRange" => self.about(params, |file, _: Value| Ok(structure::folds(file))),
            "inlayHint" => self.about(params, |file, params: lsp::InlayHintParams| {
                Ok(structure::hints(
                    file,
                    within(file, params.range),
                    self.supports("/workspace/inlayHint/refreshSupport"),
                ))
            }),
            "documentHighlight" => self.about(params, |file, params| {
                let places = nodes::references(file, at(file, &params)).into_iter().flatten();
                Ok(places.map(|place| json!({ "range": place.range })).collect::<Vec<_>>())
            }),
            "references" => self.about(params, |file, params| Ok(nodes::references(file, at(file, &params)))),
            "prepareRename" => self.about(params, |file, params| {
                Ok(nodes::Node::at(file, at(file, &params)).map(|node| file.range(node.span)))
            }),
            "rename" => self.about(params, |file, params: lsp::RenameParams| {
                let edit = nodes::rename(file, at(file, &params.text_document_position_params), &params.new_name);
                edit.map_err(|message| (ErrorCode::RequestFailed, message))
            }),
            "semanticTokens/full" => self.about(params, |file, _: Value| Ok(tokens::tokens(file, None))),
            "semanticTokens/range" => self.about(params, |file, params: lsp::SemanticTokensRangeParams| {
                Ok(tokens::tokens(file, Some(within(file, params.range))))
            }),
            _ => Err((ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
        }
    }

    /// Answers a request about one document; with `null`, if that is not open.
    fn about<P: DeserializeOwned, R: Serialize>(
        &self,
        params: Value,
        handle: impl FnOnce(&OpenFile, P) -> Result<R, Refusal>,
    ) -> Result<Value, Refusal> {
        let invalid = |error: serde_json::Error| (ErrorCode::InvalidParams, format!("bad parameters: {error}"));
        let document: lsp::TextDocumentIdentifier =
            serde_json::from_value(params["textDocument"].clone()).map_err(invalid)?;
        let params = serde_json::from_value(params).map_err(invalid)?;
        let Some(file) = self.files.get(&positions::decoded(&document.uri)) else { return Ok(Value::Null) };
        serde_json::to_value(handle(file, params)?).map_err(|error| (ErrorCode::InternalError, error.to_string()))
    }
}
