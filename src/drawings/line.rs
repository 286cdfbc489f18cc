//! One line of a drawing, from the text itself or from a string in a list.

use std::borrow::Cow;
use std::ops::Range;

use crate::source::{Span, is_blank};

#[derive(Clone)]
pub struct Line<'a> {
    pub text: Cow<'a, str>,
    pub span: Span,
}

impl Line<'_> {
    /// Where one of its bytes is in the whole text. In a string with escapes, that is only roughly known.
    pub fn offset(&self, at: usize) -> usize {
        self.span.start() + if matches!(self.text, Cow::Borrowed(_)) { at } else { 0 }
    }

    pub fn part(&self, range: Range<usize>) -> Span {
        Span::new(self.offset(range.start), self.offset(range.end))
    }

    pub fn trimmed(&self) -> &str {
        self.text.trim_matches(is_blank)
    }

    pub fn is_blank(&self) -> bool {
        self.trimmed().is_empty()
    }
}
