//! Finds puzzles and genres by name.

use gen_lsp_types::SymbolKind;
use serde_json::{Value, json};

use super::members::ComparedFile;
use crate::lsp::{positions, structure, uris};
use crate::syntax::Block;

/// An editor asks again as the query grows.
const MOST: usize = 1000;

/// A name matches if it has the query's letters in order. Those that have them together come first.
pub fn matching<'a>(texts: impl Iterator<Item = &'a ComparedFile>, query: &str) -> Value {
    let query = query.to_lowercase();
    let rank = |name: &str| {
        let name = name.to_lowercase();
        let mut letters = name.chars();
        query.chars().all(|wanted| letters.any(|it| it == wanted)).then(|| (name != query, !name.contains(&query)))
    };
    let blocks = texts.flat_map(|text| structure::named_blocks(&text.analysis).map(move |named| (text, named)));
    let mut found: Vec<_> = blocks.filter_map(|(text, named)| Some((rank(&named.0)?, text, named))).collect();
    found.sort_by_key(|&(rank, ..)| rank);
    let symbol = |(_, text, (name, kind, block)): (_, &ComparedFile, (String, SymbolKind, &Block))| {
        let range = positions::range(&text.analysis.source, block.header);
        json!({
            "name": name,
            "kind": kind,
            "location": { "uri": text.uri, "range": range },
            "containerName": uris::file_name(&text.uri),
        })
    };
    found.into_iter().take(MOST).map(symbol).collect()
}
