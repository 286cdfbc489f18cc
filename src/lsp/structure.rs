//! The file as a whole: its layout, its puzzles, and the answer beside each.

use gen_lsp_types as lsp;

use super::open::OpenFile;
use super::positions;
use crate::diagnostic::Edit;
use crate::puzzles::Verdict;
use crate::source::Span;
use crate::syntax::{self, Keyword};

/// One edit, trimmed to the lines that change, so that the cursor stays where it can.
pub fn formatting(file: &OpenFile) -> Vec<lsp::TextEdit> {
    let (source, new) = (file.source(), syntax::format(file.source(), &file.analysis().tree));
    let old = source.text();
    if old == new || source.flaw().is_some() {
        return Vec::new();
    }
    let same_start = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let start = source.line(source.line_of(same_start)).start();
    let same_end = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(|(a, b)| a == b).count();
    let end = source.whole_lines(Span::at(old.len() - same_end)).end();
    let edit = Edit::new(Span::new(start, end), &new[start..new.len() - (old.len() - end)]);
    vec![positions::text_edit(source, &edit)]
}

pub fn symbols(file: &OpenFile) -> Vec<lsp::DocumentSymbol> {
    let symbol = |(place, block): (usize, &syntax::Block)| {
        let gist = file.document.answer(place).map(|answer| format!(": {}", answer.gist()));
        let name = file.analysis().name(place);
        #[expect(deprecated, reason = "the protocol's struct has no default")]
        lsp::DocumentSymbol {
            // Editors reject a blank name.
            name: if name.trim().is_empty() { format!("\"{name}\"") } else { name },
            detail: Some(format!("{}{}", block.kind.name(), gist.unwrap_or_default())),
            kind: lsp::SymbolKind::Class,
            tags: None,
            deprecated: None,
            range: file.range(block.span),
            selection_range: file.range(block.header),
            children: None,
        }
    };
    file.analysis().tree.blocks.iter().enumerate().map(symbol).collect()
}

/// Each puzzle and each grid, leaving its closing brace in view.
pub fn folds(file: &OpenFile) -> Vec<lsp::FoldingRange> {
    let spans = file
        .analysis()
        .tree
        .blocks
        .iter()
        .flat_map(|block| [block.span].into_iter().chain(block.all(Keyword::Grid).map(|grid| grid.span)));
    let ranges = spans.map(|span| file.range(span)).filter(|range| range.end.line > range.start.line + 1);
    ranges
        .map(|range| lsp::FoldingRange {
            start_line: range.start.line,
            end_line: range.end.line - 1,
            ..Default::default()
        })
        .collect()
}

pub fn hints(file: &OpenFile, within: Span) -> Vec<lsp::InlayHint> {
    let (source, lines) = (file.source(), file.source().whole_lines(within));
    let hint = |(place, block): (usize, &syntax::Block)| {
        let label = match file.document.answer(place).filter(|_| lines.touches(block.header.start())) {
            None if lines.touches(block.header.start()) => "solving…".into(),
            answer => answer.filter(|answer| answer.verdict != Verdict::Invalid)?.gist(),
        };
        let end = source.line(source.line_of(block.header.start())).trim(source.text()).end();
        Some(lsp::InlayHint {
            position: positions::position(source, end),
            label: lsp::Label::String(label),
            padding_left: Some(true),
            kind: None,
            text_edits: None,
            tooltip: None,
            padding_right: None,
            data: None,
        })
    };
    file.analysis().tree.blocks.iter().enumerate().filter_map(hint).collect()
}
