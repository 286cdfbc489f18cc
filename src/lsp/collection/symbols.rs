//! Finds puzzles by name.

use serde_json::{Value, json};

use super::members::Text;
use crate::lsp::{positions, structure, uris};

/// An editor asks again as the query grows.
const MOST: usize = 1000;

/// A name matches if it has the query's letters in order. Those that have them together come first.
pub fn matching<'a>(texts: impl Iterator<Item = &'a Text>, query: &str) -> Value {
    let query = query.to_lowercase();
    let rank = |name: &str| {
        let name = name.to_lowercase();
        let mut letters = name.chars();
        query.chars().all(|wanted| letters.any(|it| it == wanted)).then(|| (name != query, !name.contains(&query)))
    };
    let puzzles = texts.flat_map(|text| (0..text.analysis.puzzles.len()).map(move |place| (text, place)));
    let mut found: Vec<_> =
        puzzles.filter_map(|(text, place)| Some((rank(&text.analysis.name(place))?, text, place))).collect();
    found.sort_by_key(|&(rank, ..)| rank);
    let symbol = |(_, text, place): (_, &Text, usize)| {
        let range = positions::range(&text.analysis.source, text.analysis.tree.blocks[place].header);
        json!({
            "name": structure::symbol_name(&text.analysis, place),
            "kind": gen_lsp_types::SymbolKind::Class,
            "location": { "uri": text.uri, "range": range },
            "containerName": uris::path(&text.uri).and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned())),
        })
    };
    found.into_iter().take(MOST).map(symbol).collect()
}
