//! The `maze` binary, driven as a user would drive it.

mod collections;
mod convert;
mod design;
mod diagnostics;
mod docs;
mod gallery;
mod harness;
mod import;
mod judge;
mod knights;
mod layers;
mod limits;
mod lsp;
mod lsp_clients;
mod lsp_settings;
mod lsp_typing;
mod lsp_workspace;
mod membership;
mod remarks;
mod reporting;
mod rewriting;
mod rules;
mod solve;
mod watch;
mod watch_faults;
