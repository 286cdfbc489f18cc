//! A list of lists or of strings, as JSON, Python, NumPy and C write one.

use std::borrow::Cow;

use crate::drawings::brackets::opening;
use crate::drawings::line::Line;
use crate::drawings::sheet::{Form, Sheet, too_large};
use crate::drawings::{Refusal, unclear};
use crate::model::MAX_SIDE;
use crate::source::{Span, is_blank};

pub enum Listed<'a> {
    Cells(Box<Sheet>),
    /// A string for each row, which is still to be cut.
    Strings(Vec<Line<'a>>),
}

enum Token<'a> {
    Open,
    Close,
    Comma,
    Item { line: Line<'a>, is_string: bool },
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    end: usize,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..self.end]
    }

    /// A `#` that words follow is a comment. Any other is a wall.
    fn skip_blanks_and_comments(&mut self) {
        loop {
            self.at = self.end - self.rest().trim_start_matches(is_blank).len();
            let rest = self.rest();
            let has_words = |after: &str| {
                after.trim_start_matches(' ').chars().take(2).filter(|it| it.is_alphanumeric()).count() == 2
            };
            if !rest.starts_with("//") && !rest.strip_prefix('#').is_some_and(has_words) {
                return;
            }
            self.at += rest.find(['\n', '\r']).unwrap_or(rest.len());
        }
    }

    fn next(&mut self) -> Result<Option<(Token<'a>, Span)>, Refusal> {
        self.skip_blanks_and_comments();
        let (start, rest) = (self.at, self.rest());
        let Some(first) = rest.chars().next() else { return Ok(None) };
        let (token, length) = match first {
            '[' | '(' | '{' => (Token::Open, 1),
            ']' | ')' | '}' => (Token::Close, 1),
            ',' => (Token::Comma, 1),
            '"' | '\'' => {
                let mut is_escaped = false;
                let ends = |it: char| {
                    let is_end = !is_escaped && it == first || matches!(it, '\n' | '\r');
                    is_escaped = it == '\\' && !is_escaped;
                    is_end
                };
                let length = rest[1..].find(ends).filter(|&length| rest[1 + length..].starts_with(first));
                let unclosed =
                    || unclear(Span::of_char(start, first), "this string is never closed", "end it on its line");
                let span = Span::new(start + 1, start + 1 + length.ok_or_else(unclosed)?);
                (
                    Token::Item { line: Line { text: unescaped(self.text, span)?, span }, is_string: true },
                    span.range().len() + 2,
                )
            }
            _ => {
                let length = rest.find(|it: char| is_blank(it) || "[](){},\"'".contains(it)).unwrap_or(rest.len());
                let span = Span::new(start, start + length);
                (Token::Item { line: Line { text: self.text[span].into(), span }, is_string: false }, length)
            }
        };
        self.at += length;
        Ok(Some((token, Span::new(start, self.at))))
    }
}

fn unescaped(text: &str, span: Span) -> Result<Cow<'_, str>, Refusal> {
    if !text[span].contains('\\') {
        return Ok(text[span].into());
    }
    let unknown = |_| unclear(span, "this string has an escape that JSON does not", "write the character itself");
    let unescaped: String = serde_json::from_str(&format!("\"{}\"", &text[span])).map_err(unknown)?;
    Ok(unescaped.trim_end_matches(['\n', '\r']).to_owned().into())
}

pub fn read(text: &str, within: Span) -> Result<Listed<'_>, Refusal> {
    let first_line = text[within].split(['\n', '\r']).next().unwrap_or_default();
    let mut lexer = Lexer { text, at: within.start() + opening(first_line).unwrap_or(0), end: within.end() };
    let refuse = |span: Span, message: &str| {
        Err(unclear(span, message, "give one list, of rows that are lists of cells or strings"))
    };
    let (mut sheet, mut strings, mut items) = (Sheet::new(Form::List), Vec::new(), Vec::<(Line<'_>, bool)>::new());
    let (mut opens, mut has_outer_list, mut last) = (Vec::new(), false, within);
    while let Some((token, span)) = lexer.next()? {
        last = span;
        match token {
            Token::Comma => {}
            Token::Open if opens.len() == 2 || !items.is_empty() => {
                return refuse(span, "this list is nested too deeply for a grid");
            }
            Token::Open => (has_outer_list, _) = (has_outer_list || !opens.is_empty(), opens.push(span)),
            Token::Item { line, is_string: false } if line.text == "..." => {
                return refuse(span, "the array was printed with rows or cells left out");
            }
            Token::Item { line, is_string: false } if line.text.starts_with(':') => {
                return refuse(span, "this is an object, not a list");
            }
            Token::Item { .. } if opens.len() != 1 + usize::from(has_outer_list) => {
                return refuse(span, "this is in no row");
            }
            Token::Item { .. } if items.len() > 4 * MAX_SIDE => return Err(too_large(span)),
            Token::Item { line, is_string } => items.push((line, is_string)),
            Token::Close => {
                let Some(open) = opens.pop() else { return refuse(span, "this closes nothing") };
                let is_row = |(line, is_string): &(Line<'_>, bool)| *is_string && line.text.chars().nth(2).is_some();
                if !has_outer_list && items.iter().all(|item| item.1) && !has_more_rows(&lexer) && sheet.rows.is_empty()
                    || items.len() == 1 && is_row(&items[0])
                {
                    strings.extend(items.drain(..).map(|(line, _)| line));
                } else if !has_outer_list || !opens.is_empty() {
                    sheet.push(open.to(span), items.iter().map(|(line, _)| (line.span.start(), &*line.text)))?;
                    items.clear();
                }
                if opens.is_empty() && (has_outer_list || !has_more_rows(&lexer)) {
                    break;
                }
            }
        }
    }
    lexer.skip_blanks_and_comments();
    // What closes a call or a statement is passed over, such as `, dtype=int)` or `;`.
    let tail = lexer.rest().trim_end();
    match (opens.last(), strings.is_empty(), sheet.rows.is_empty()) {
        (Some(&open), ..) => refuse(open, "this list is never closed"),
        _ if tail.contains(['[', '{']) || tail.trim_start_matches([')', ';', '\n', '\r']).contains(['\n', '\r']) => {
            refuse(Span::at(lexer.at), "the text goes on after the list")
        }
        (_, false, true) => Ok(Listed::Strings(strings)),
        (_, true, false) => Ok(Listed::Cells(sheet.into())),
        _ => refuse(last, "this list is not made of rows of one sort"),
    }
}

/// Rows may be printed one to a line, with no list around them.
fn has_more_rows(lexer: &Lexer<'_>) -> bool {
    lexer.rest().trim_start_matches(|it: char| is_blank(it) || it == ',').starts_with(['[', '(', '{'])
}
