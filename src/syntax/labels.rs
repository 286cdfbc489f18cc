//! The rows of a `regions` statement.

use crate::source::{Span, is_blank};

#[derive(Clone, Debug, Default)]
pub struct Labels {
    pub rows: Vec<Span>,
    /// The most characters in any label of a spaced row.
    widest: usize,
}

impl Labels {
    pub fn new(rows: Vec<Span>, text: &str) -> Self {
        let spaced = rows.iter().map(|&row| &text[row]).filter(|row| row.contains(is_blank));
        let widest = spaced.flat_map(|row| row.split(is_blank)).map(|label| label.chars().count()).max().unwrap_or(1);
        Self { rows, widest }
    }

    /// Each label of a row, for a grid of this width. A row without blanks has a character to a cell.
    pub fn spans_in(&self, row: usize, width: usize, text: &str) -> Vec<Span> {
        let row = self.rows[row];
        let (joins, mut labels) = (width == 1 || text[row].contains(is_blank), Vec::<Span>::new());
        for (span, _) in row.non_blanks(text) {
            match labels.last_mut() {
                Some(last) if joins && last.end() == span.start() => *last = last.to(span),
                _ => labels.push(span),
            }
        }
        labels
    }

    /// One row, as the formatter lays it out.
    pub(super) fn write_row(&self, row: usize, text: &str, out: &mut String) {
        let (row, widest) = (&text[self.rows[row]], self.widest);
        let labels = row.split(is_blank).filter(|label| !label.is_empty()).map(|label| format!("{label:>widest$}"));
        out.push_str(&if row.contains(is_blank) { Vec::from_iter(labels).join(" ") } else { row.into() });
    }
}
