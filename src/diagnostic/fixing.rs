//! Applies fixes to text.

use super::{Code, Diagnostic, Edit};
use crate::source::Source;

/// `edits` are in order, and apart.
pub fn apply<'a>(text: &str, edits: impl IntoIterator<Item = &'a Edit>) -> String {
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        result.extend([&text[copied..edit.span.start()], &edit.text]);
        copied = edit.span.end();
    }
    result + &text[copied..]
}

/// The edits of as many safe fixes as can be made together. The rest will still be offered once these are made.
pub fn safe_edits<'a>(source: &Source, diagnostics: &'a [Diagnostic]) -> Vec<&'a Edit> {
    let (mut edits, mut last_line) = (Vec::<&Edit>::new(), None);
    for diagnostic in diagnostics.iter().filter(|_| source.flaw().is_none()) {
        let Some(fix) = diagnostic.fixes.iter().find(|fix| fix.safe) else { continue };
        // Cells stand alone, but two removals from one list could leave it empty.
        let line = Some(source.line_of(diagnostic.span().start()));
        let is_clear =
            edits.last().zip(fix.edits.first()).is_none_or(|(last, first)| last.span.end() <= first.span.start());
        if is_clear && (line != last_line || diagnostic.code == Code::UnknownCell) {
            edits.extend(&fix.edits);
            last_line = line;
        }
    }
    edits
}
