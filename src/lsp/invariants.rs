//! What must hold of the server's features, for any text and any place in it.

use std::sync::Arc;

use gen_lsp_types as lsp;

use super::client::Client;
use super::names::Named;
use super::open::OpenFile;
use super::{actions, completion, hover, nodes, positions, structure, tokens};
use crate::analysis::Analysis;
use crate::diagnostic::{self, Edit};
use crate::kinds::{Answer, Asks, Puzzle};
use crate::source::{Source, Span};
use crate::syntax;

const MOST_PLACES: usize = 24;

/// `solve` may leave a puzzle unsolved, as it is while the user types.
pub fn every_request_is_answered_within_the_text(source: Source, solve: impl Fn(&dyn Puzzle, Asks) -> Option<Answer>) {
    let (mut file, jobs) =
        OpenFile::new("untitled:1".to_owned().into(), None, Analysis::new(source), Arc::default(), None);
    for solved in
        jobs.iter().filter_map(|job| job.solve_by((), |analysis, place, asks| solve(&*analysis.puzzle(place)?, asks)))
    {
        assert!(file.document.accept(solved));
    }
    let client = Client { takes_snippets: true, ..Client::default() };
    let published = file.publication(&client).diagnostics;
    let (source, text) = (file.source(), file.source().text());
    let span = |range: lsp::Range| {
        let span = positions::span(source, range);
        assert_eq!(file.range(span), range, "is not within {text:?}");
        span
    };
    let apply = |edits: &[lsp::TextEdit]| {
        let edits: Vec<Edit> = edits.iter().map(|edit| Edit::new(span(edit.range), &edit.new_text)).collect();
        diagnostic::apply(text, &edits)
    };
    let apply_all = |edit: lsp::WorkspaceEdit| edit.changes.iter().flatten().for_each(|(_, edits)| drop(apply(edits)));

    published.iter().for_each(|found| _ = span(found.range));
    assert_eq!(apply(&structure::formatting(&file)), syntax::format(source, &file.analysis().tree));
    for symbol in structure::symbols(&file) {
        let (whole, name) = (span(symbol.range), span(symbol.selection_range));
        assert!(whole.start() <= name.start() && name.end() <= whole.end(), "in {text:?}");
    }
    assert!(structure::folds(&file).iter().all(|fold| fold.start_line < fold.end_line));
    assert!(structure::hints(&file, Span::new(0, text.len()), true).len() <= file.analysis().puzzles.len());
    assert!(tokens::tokens(&file, None).data.iter().all(|token| token.length > 0), "in {text:?}");

    for (offset, _) in text.char_indices().step_by(1 + text.len() / MOST_PLACES).chain([(text.len(), ' ')]) {
        let offset = positions::offset(source, positions::position(source, offset));
        hover::hover(&file, offset, client.hover_markup).and_then(|hover| hover.range).map(span);
        for item in completion::complete(&file, offset, &client, &Default::default()) {
            let Some(lsp::CompletionItemTextEdit::TextEdit(edit)) = item.text_edit else { continue };
            assert!(span(edit.range).touches(offset), "at {offset} in {text:?}");
        }
        actions::actions(&file, Span::at(offset), None, &client)
            .into_iter()
            .filter_map(|it| it.edit)
            .for_each(apply_all);
        Named::at(&file, offset).into_iter().flat_map(|named| named.in_this_file()).for_each(|range| _ = span(range));
        nodes::rename(&file, offset, "new name")
            .iter()
            .for_each(|edits| apply_all(file.workspace_edit(edits, &client)));
    }
}
