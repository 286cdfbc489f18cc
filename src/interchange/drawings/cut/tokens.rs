//! The brackets, items and keys of a list in a program's source or output.

use std::borrow::Cow;

use crate::interchange::drawings::brackets::{constructor, opening};
use crate::interchange::drawings::line::DrawnLine;
use crate::interchange::{Unreadable, unclear};
use crate::source::{Span, is_blank};

pub struct ListItem<'a> {
    pub line: DrawnLine<'a>,
    pub is_string: bool,
}

pub enum ListToken<'a> {
    Open,
    Close,
    Semicolon,
    LineEnd,
    /// What names the next value, as in `"maze":` or `dtype=`.
    Key(ListItem<'a>),
    Item(ListItem<'a>),
}

pub struct Tokens<'a, 'l> {
    text: &'a str,
    /// The first is being read.
    lines: &'l [DrawnLine<'a>],
    at: usize,
}

impl<'a, 'l> Tokens<'a, 'l> {
    pub fn new(text: &'a str, lines: &'l [DrawnLine<'a>]) -> Self {
        Self { text, lines, at: lines.first().map_or(0, |line| line.offset(opening(&line.text).unwrap_or(0))) }
    }

    fn rest(&self) -> &'a str {
        self.lines.first().map_or("", |line| &self.text[self.at..line.span.end()])
    }

    /// A `#` or `%` that words follow is a comment. Any other is a wall.
    fn skip_commas_and_comments(&mut self) {
        loop {
            let rest = self.rest().trim_start_matches(|it| is_blank(it) || it == ',');
            self.at += self.rest().len() - rest.len();
            let has_words = |after: &str| {
                after.trim_start_matches(' ').chars().take(2).filter(|it| it.is_alphanumeric()).count() == 2
            };
            self.at += match rest.strip_prefix("/*") {
                Some(comment) => comment.find("*/").map_or(rest.len(), |end| end + 4),
                None if rest.starts_with("//") || rest.strip_prefix(['#', '%']).is_some_and(has_words) => rest.len(),
                None => return,
            };
        }
    }

    pub fn next(&mut self) -> Result<Option<(ListToken<'a>, Span)>, Unreadable> {
        self.skip_commas_and_comments();
        self.at += constructor(self.rest());
        let (start, rest) = (self.at, self.rest());
        let token = match rest.chars().next() {
            None => {
                let Some((_, later)) = self.lines.split_first() else { return Ok(None) };
                (self.lines, self.at) = (later, later.first().map_or(start, |line| line.span.start()));
                return Ok(Some((ListToken::LineEnd, Span::at(start))));
            }
            Some('[' | '(' | '{') => ListToken::Open,
            Some(']' | ')' | '}') => ListToken::Close,
            Some(';') => ListToken::Semicolon,
            Some(first) => {
                let item = if matches!(first, '"' | '\'') { self.string(first)? } else { self.word() };
                let (span, may_be_key) = (Span::new(start, self.at), item.is_string || first.is_alphabetic());
                let value = self.rest().trim_start().strip_prefix([':', '=']).filter(|_| may_be_key);
                self.at += value.map_or(0, |value| self.rest().len() - value.len());
                return Ok(Some((if value.is_some() { ListToken::Key(item) } else { ListToken::Item(item) }, span)));
            }
        };
        self.at += 1;
        Ok(Some((token, Span::new(start, self.at))))
    }

    fn word(&mut self) -> ListItem<'a> {
        let mut later = self.rest().char_indices().skip(1);
        let end = later.find(|&(_, it)| is_blank(it) || "[](){},;:=\"'".contains(it));
        let span = Span::new(self.at, self.at + end.map_or(self.rest().len(), |(at, _)| at));
        self.at = span.end();
        ListItem { line: DrawnLine { text: self.text[span].into(), span }, is_string: false }
    }

    fn string(&mut self, quote: char) -> Result<ListItem<'a>, Unreadable> {
        let mut is_escaped = false;
        let ends = |it: char| {
            let is_end = !is_escaped && it == quote;
            is_escaped = it == '\\' && !is_escaped;
            is_end
        };
        let unclosed = || unclear(Span::of_char(self.at, quote), "this string is never closed", "end it on its line");
        let span = Span::new(self.at + 1, self.at + 1 + self.rest()[1..].find(ends).ok_or_else(unclosed)?);
        self.at = span.end() + 1;
        Ok(ListItem { line: DrawnLine { text: unescaped(self.text, span)?, span }, is_string: true })
    }
}

fn unescaped(text: &str, span: Span) -> Result<Cow<'_, str>, Unreadable> {
    if !text[span].contains('\\') {
        return Ok(text[span].into());
    }
    let unknown = |_| unclear(span, "this string has an escape that JSON does not", "write the character itself");
    let unescaped: String = serde_json::from_str(&format!("\"{}\"", &text[span])).map_err(unknown)?;
    Ok(unescaped.trim_end_matches(['\n', '\r']).to_owned().into())
}
