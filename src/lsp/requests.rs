//! The requests that the server offers, and where each goes.

use gen_lsp_types as lsp;
use lsp_server::ErrorCode;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::client::{ActionForm, Client};
use super::names::Named;
use super::open::OpenFile;
use super::refusal::{Refusal, parse};
use super::{Server, actions, commands, completion, hover, nodes, positions, structure, tokens, uris};
use crate::budget::Bug;

pub(super) type Handler = fn(&Server, &str, Value) -> Result<Value, Refusal>;

pub fn capabilities(client: &Client) -> Value {
    let mut offered = json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": [" ", "."] },
        "documentFormattingProvider": true,
        "documentSymbolProvider": true,
        "foldingRangeProvider": true,
        "inlayHintProvider": true,
        "workspaceSymbolProvider": true,
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": if client.prepares_renames { json!({ "prepareProvider": true }) } else { json!(true) },
        "semanticTokensProvider": {
            "legend": { "tokenTypes": tokens::TYPES, "tokenModifiers": tokens::MODIFIERS },
            "full": true,
            "range": true,
        },
    });
    match client.action_form {
        ActionForm::Literal => {
            offered["codeActionProvider"] =
                json!({ "codeActionKinds": ["quickfix", "refactor.rewrite", actions::FIX_ALL] });
        }
        ActionForm::Command => {
            offered["codeActionProvider"] = json!(true);
        }
        ActionForm::Unavailable => {}
    }
    offered["executeCommandProvider"] = json!({ "commands": commands::offered(client) });
    offered
}

impl Server {
    /// A handler only reads the documents, so a panic in it leaves them sound.
    pub(super) fn answer_or_own_up(&self, handler: Handler, method: &str, params: Value) -> Result<Value, Refusal> {
        Bug::catch(|| handler(self, method, params)).unwrap_or_else(|Bug(cause)| {
            let message = format!(
                "internal error in `{method}`: {cause}. This is a bug in maze; please report it, with the file"
            );
            Err((ErrorCode::InternalError, message))
        })
    }

    pub(super) fn answer(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        let at = |file: &OpenFile, at: &lsp::TextDocumentPositionParams| positions::offset(file.source(), at.position);
        let within = |file: &OpenFile, range| positions::span(file.source(), range);
        let (client, failed) = (&self.client, |message: String| (ErrorCode::RequestFailed, message));
        match method.strip_prefix("textDocument/").unwrap_or("") {
            "hover" => {
                self.about(params, |file, params| Ok(hover::hover(file, at(file, &params), client.hover_markup)))
            }
            "completion" => {
                let pool = self.pool.clone();
                self.about(params, |file, params| Ok(completion::complete(file, at(file, &params), client, &pool)))
            }
            "codeAction" => self.about(params, |file, params: lsp::CodeActionParams| {
                let actions =
                    actions::actions(file, within(file, params.range), params.context.only.as_deref(), client);
                Ok(match client.action_form {
                    ActionForm::Literal => json!(actions),
                    ActionForm::Command => actions.into_iter().map(|it| json!(commands::command(file, it))).collect(),
                    ActionForm::Unavailable => json!([]),
                })
            }),
            "formatting" => self.about(params, |file, _: Value| Ok(structure::formatting(file))),
            "documentSymbol" if client.takes_nested_symbols => {
                self.about(params, |file, _: Value| Ok(structure::symbols(file)))
            }
            "documentSymbol" => self.about(params, |file, _: Value| Ok(structure::flat_symbols(file))),
            "foldingRange" => self.about(params, |file, _: Value| Ok(structure::folds(file))),
            "inlayHint" => self.about(params, |file, params: lsp::InlayHintParams| {
                Ok(structure::hints(file, within(file, params.range), client.refreshes_hints))
            }),
            "documentHighlight" => self.about(params, |file, params| {
                let nodes =
                    || nodes::references(file, at(file, &params)).into_iter().flatten().map(|it| it.range).collect();
                let ranges = Named::at(file, at(file, &params)).map_or_else(nodes, |named| named.in_this_file());
                Ok(Vec::from_iter(ranges.into_iter().map(|range| json!({ "range": range }))))
            }),
            "definition" => self.about(params, |file, params| {
                Ok(match Named::at(file, at(file, &params)) {
                    Some(named) => json!(named.definitions(self)),
                    None => json!(nodes::first_mention(file, at(file, &params))),
                })
            }),
            "references" => self.about(params, |file, params| {
                let named = Named::at(file, at(file, &params)).map(|named| named.references(self));
                Ok(named.or_else(|| nodes::references(file, at(file, &params))))
            }),
            "prepareRename" => self.about(params, |file, params| match Named::at(file, at(file, &params)) {
                Some(named) => named.check_is_own().map(|()| Some(file.range(named.span))).map_err(failed),
                None => Ok(nodes::Node::at(file, at(file, &params)).map(|node| file.range(node.span))),
            }),
            "rename" => self.about(params, |file, params: lsp::RenameParams| {
                let (offset, new) = (at(file, &params.text_document_position_params), &params.new_name);
                match Named::at(file, offset) {
                    Some(named) => named.rename(self, new).map_err(failed),
                    None => nodes::rename(file, offset, new)
                        .map(|edits| file.workspace_edit(&edits, client))
                        .map_err(failed),
                }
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
        let document: lsp::TextDocumentIdentifier = parse(params["textDocument"].clone())?;
        let params = parse(params)?;
        let Some(file) = self.files.get(&uris::key(&document.uri)) else { return Ok(Value::Null) };
        serde_json::to_value(handle(file, params)?).map_err(|error| (ErrorCode::InternalError, error.to_string()))
    }
}
