//! What the client says that it can do. The default is a client with no optional capability.

use std::path::PathBuf;

use serde_json::Value;

use super::explanations::Explanations;
use super::markup::Markup;
use super::uris;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ActionForm {
    /// Each action carries its edit.
    Literal,
    /// Each is a command, which the server carries out by asking the client to apply the edit.
    Command,
    #[default]
    Unavailable,
}

#[derive(Default)]
pub struct Client {
    pub hover_markup: Markup,
    pub completion_markup: Markup,
    pub takes_snippets: bool,
    /// A client that lists none knows only the kinds of the protocol's first version.
    pub takes_any_completion_kind: bool,
    pub action_form: ActionForm,
    pub takes_preferred_actions: bool,
    pub takes_nested_symbols: bool,
    pub takes_related_information: bool,
    /// If it lets a diagnostic's code be a link.
    pub explanations: Option<Explanations>,
    pub applies_edits: bool,
    /// If it refuses an edit of an outdated text, the least version that it does so for.
    pub checks_versions_from: Option<i32>,
    pub shows_documents: bool,
    pub prepares_renames: bool,
    pub refreshes_hints: bool,
    pub refreshes_tokens: bool,
}

impl Client {
    /// A capability of the wrong type counts as absent, and spoils no other.
    pub fn new(initialize: &Value) -> Self {
        let capabilities = &initialize["capabilities"];
        let (document, workspace) = (&capabilities["textDocument"], &capabilities["workspace"]);
        let (completion, action) = (&document["completion"], &document["codeAction"]);
        Self {
            hover_markup: Markup::preferred(&document["hover"]["contentFormat"]),
            completion_markup: Markup::preferred(&completion["completionItem"]["documentationFormat"]),
            takes_snippets: completion["completionItem"]["snippetSupport"] == true,
            takes_any_completion_kind: completion["completionItemKind"]["valueSet"].is_array(),
            action_form: if action["codeActionLiteralSupport"].is_object() {
                ActionForm::Literal
            } else if workspace["applyEdit"] == true {
                ActionForm::Command
            } else {
                ActionForm::Unavailable
            },
            takes_preferred_actions: action["isPreferredSupport"] == true,
            takes_nested_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            takes_related_information: document["publishDiagnostics"]["relatedInformation"] == true,
            explanations: (document["publishDiagnostics"]["codeDescriptionSupport"] == true)
                .then(Explanations::new)
                .flatten(),
            applies_edits: workspace["applyEdit"] == true,
            // Neovim checks versions without declaring it, but not version 0, which is a text as it was opened.
            // Its first change makes the version greater than 1.
            checks_versions_from: match initialize["clientInfo"]["name"].as_str() {
                Some("Neovim") => Some(1),
                _ => (workspace["workspaceEdit"]["documentChanges"] == true).then_some(i32::MIN),
            },
            shows_documents: capabilities["window"]["showDocument"]["support"] == true,
            prepares_renames: document["rename"]["prepareSupport"] == true,
            refreshes_hints: workspace["inlayHint"]["refreshSupport"] == true,
            refreshes_tokens: workspace["semanticTokens"]["refreshSupport"] == true,
        }
    }
}

/// The folders that the parameters of `initialize` name.
pub fn workspace(params: &Value) -> Vec<PathBuf> {
    let root = params["rootUri"].as_str().and_then(|uri| uris::path(&uri.into()));
    let mut paths: Vec<PathBuf> = folders(&params["workspaceFolders"]).chain(root).collect();
    paths.sort();
    paths.dedup();
    paths
}

pub fn folders(list: &Value) -> impl Iterator<Item = PathBuf> {
    list.as_array().into_iter().flatten().filter_map(|folder| uris::path(&folder["uri"].as_str()?.into()))
}
