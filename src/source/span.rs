//! Stretches of text, and what counts as a blank or a line.

use std::ops::{Index, Range};

/// A range of bytes in decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub fn of_char(offset: usize, character: char) -> Self {
        Self::new(offset, offset + character.len_utf8())
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn to(self, last: Span) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// Counts the end too, since a cursor just after a word is on that word.
    pub fn touches(self, offset: usize) -> bool {
        self.start() <= offset && offset <= self.end()
    }

    pub fn trim(self, text: &str) -> Self {
        let rest = text[self].trim_start_matches(is_blank);
        let start = self.end() - rest.len();
        Self::new(start, start + rest.trim_end_matches(is_blank).len())
    }

    pub fn chars(self, text: &str) -> impl DoubleEndedIterator<Item = (Span, char)> + Clone {
        text[self].char_indices().map(move |(at, character)| (Span::of_char(self.start() + at, character), character))
    }

    pub fn non_blanks(self, text: &str) -> impl DoubleEndedIterator<Item = (Span, char)> + Clone {
        self.chars(text).filter(|&(_, character)| !is_blank(character))
    }
}

impl Index<Span> for str {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        &self[span.range()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

/// A byte-order mark counts, so that files can be joined with `cat`.
#[inline]
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{FEFF}'
}

/// Each line without its ending. Text that ends in a line ending has an empty last line.
pub fn lines(text: &str) -> impl Iterator<Item = Span> {
    let bytes = text.as_bytes();
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let end = bytes[start..].iter().position(|&byte| byte == b'\n' || byte == b'\r').map(|at| start + at);
        next = end.map(|end| end + 1 + usize::from(bytes[end..].starts_with(b"\r\n")));
        Some(Span::new(start, end.unwrap_or(bytes.len())))
    })
}
