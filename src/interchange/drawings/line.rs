//! One line of a drawing, from the text itself or from a string in a list.

use std::borrow::Cow;
use std::ops::Range;

use crate::source::{Span, is_blank};

#[derive(Clone)]
pub struct DrawnLine<'a> {
    pub text: Cow<'a, str>,
    pub span: Span,
}

impl DrawnLine<'_> {
    /// Where one of its bytes is in the whole text. In a string with escapes, that is only roughly known.
    pub fn offset(&self, at: usize) -> usize {
        self.span.start() + if matches!(self.text, Cow::Borrowed(_)) { at } else { 0 }
    }

    /// The same for where a `slice` of its text starts.
    pub fn offset_of(&self, slice: &str) -> usize {
        self.offset(slice.as_ptr().addr() - self.text.as_ptr().addr())
    }

    pub fn within(&self, range: Range<usize>) -> Self {
        let text = match &self.text {
            Cow::Borrowed(text) => text[range.clone()].into(),
            Cow::Owned(text) => text[range.clone()].to_owned().into(),
        };
        Self { text, span: self.part(range) }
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
