//! The few lines that a diagnostic shows, clipped and made safe, as a source for miette.
//!
//! Given the real text, miette would rescan it for each diagnostic, print long lines whole, panic far along them,
//! count columns in bytes, drop a label at the end of the file and pass control characters to the terminal.

use std::ops::Range;

use miette::{MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use crate::source::{Source, Span, Unit};
use crate::words;

/// Labels at most this many lines apart share a snippet, so that a small grid is shown whole.
const NEAR_LINES: usize = 8;
const WIDEST_LINE: usize = 100;
/// The columns kept on each side of a label, in a line that is clipped.
const MARGIN: usize = 24;

/// Consecutive lines of the excerpt.
struct Snippet {
    bytes: Range<usize>,
    lines: Range<usize>,
}

#[derive(Clone, Copy)]
struct LabelEnd {
    line: usize,
    column: usize,
    /// Where it falls in the excerpt.
    offset: usize,
}

pub struct Excerpt {
    name: String,
    text: String,
    snippets: Vec<Snippet>,
    labels: Vec<[LabelEnd; 2]>,
}

impl Excerpt {
    pub fn new(name: &str, source: &Source, spans: &[Span]) -> Self {
        let point = |offset| {
            let (line, column) = source.locate(offset, Unit::Char);
            LabelEnd { line, column, offset: 0 }
        };
        // A label never runs past its first line.
        let ends = |span: &Span| {
            [span.start(), span.end().min(source.line(source.line_of(span.start())).end()).max(span.start())]
        };
        let labels = spans.iter().map(|span| ends(span).map(point)).collect();
        let mut excerpt = Self { name: words::printable(name), text: String::new(), snippets: Vec::new(), labels };
        let mut lines: Vec<usize> = excerpt.labels.iter().map(|[start, _]| start.line).collect();
        lines.sort_unstable();
        for group in lines.chunk_by(|&a, &b| b - a <= NEAR_LINES) {
            let has_text =
                |&line: &usize| line < source.line_count() && !source.line(line).trim(source.text()).is_empty();
            let (first, last) = (group[0], group[group.len() - 1]);
            let first = first.checked_sub(1).filter(has_text).unwrap_or(first);
            excerpt.add_snippet(source, first..Some(last + 1).filter(has_text).unwrap_or(last) + 1);
        }
        excerpt
    }

    fn add_snippet(&mut self, source: &Source, lines: Range<usize>) {
        let is_wide = lines.clone().any(|line| source.locate(source.line(line).end(), Unit::Char).1 > WIDEST_LINE);
        // Every line keeps the same columns, so that a grid stays aligned.
        let anchors: Vec<usize> =
            self.labels.iter().flatten().filter(|it| lines.contains(&it.line)).map(|it| it.column).collect();
        let is_kept = |column: usize| !is_wide || anchors.iter().any(|anchor| anchor.abs_diff(column) <= MARGIN);
        let last_kept = anchors.iter().max().filter(|_| is_wide).map_or(WIDEST_LINE, |last| last + MARGIN);
        let start = self.text.len();
        for line in lines.clone() {
            // The blank at the end gives a label after the last character something to point at.
            let mut characters = source.text()[source.line(line)].chars().map(Some).chain([None, None]).enumerate();
            for (column, character) in characters.by_ref().take(last_kept + 2) {
                let mut points =
                    self.labels.iter_mut().flatten().filter(|it| (it.line, it.column) == (line, column)).peekable();
                let is_labelled = points.peek().is_some();
                points.for_each(|point| point.offset = self.text.len());
                match character {
                    Some(character) if is_kept(column) => self.text.push(words::visible(character)),
                    Some(_) if column == 0 || is_kept(column - 1) => self.text.push('…'),
                    None if is_labelled
                        && self.labels.iter().any(|[start, _]| (start.line, start.column) == (line, column)) =>
                    {
                        self.text.push(' ')
                    }
                    _ => {}
                }
            }
            self.text.push('\n');
        }
        self.snippets.push(Snippet { bytes: start..self.text.len(), lines });
    }

    /// Where the span with this place in the list given to [`Self::new`] is in the excerpt.
    pub fn span(&self, place: usize) -> SourceSpan {
        let [start, end] = self.labels[place].map(|point| point.offset);
        let first = self.text[start..].chars().next().map_or(0, char::len_utf8);
        (start, (end - start).max(first)).into()
    }
}

impl SourceCode for Excerpt {
    /// miette asks with lines of context for what to print, and without for the position in a snippet's heading.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let snippet = self
            .snippets
            .iter()
            .find(|snippet| snippet.bytes.contains(&span.offset()))
            .ok_or(MietteError::OutOfBounds)?;
        let label = self.labels.iter().map(|[start, _]| start).find(|start| start.offset == span.offset());
        let (line, column) =
            label.filter(|_| before == 0).map_or((snippet.lines.start, 0), |start| (start.line, start.column));
        let (data, span) = (self.text[snippet.bytes.clone()].as_bytes(), snippet.bytes.clone().into());
        Ok(Box::new(MietteSpanContents::new_named(self.name.clone(), data, span, line, column, snippet.lines.len())))
    }
}
