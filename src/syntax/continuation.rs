//! A rule goes on over several lines while a bracket is open.

use std::iter::Peekable;

use super::line;
use super::statements::Keyword;
use super::value;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;

/// The lines of one statement.
pub struct Extent {
    pub code: Span,
    /// The same, with the last line's comment.
    pub whole: Span,
    /// The first bracket that is still open at the end, if there are several lines.
    pub unclosed: Option<Span>,
}

/// Takes from `lines` those that carry on the statement that starts with `first`. It stops before a line that starts
/// something else, so that a missing bracket costs only its own rule.
pub fn extend(text: &str, first: Extent, lines: &mut Peekable<impl Iterator<Item = Span>>) -> Extent {
    let mut extent = first;
    let is_rule = Keyword::spelled(&text[line::first_word(text, extent.code)]).any(has_expression);
    if !is_rule || line::starts_edge(text, extent.code) || has_brace(&text[extent.code]) {
        return extent;
    }
    let mut brackets = Brackets::default();
    brackets.count(text, extent.code);
    while brackets.depth > 0
        && let Some(whole) = lines.next_if(|&next| !starts_afresh(text, line::split(text, next, false).0))
    {
        let (code, _) = line::split(text, whole, false);
        if !code.is_empty() {
            brackets.count(text, code);
            let unclosed = (brackets.depth > 0).then_some(brackets.outermost);
            extent = Extent { code: extent.code.to(code), whole: extent.whole.to(whole), unclosed };
        }
    }
    extent
}

#[derive(Default)]
struct Brackets {
    depth: usize,
    outermost: Span,
}

impl Brackets {
    fn count(&mut self, text: &str, code: Span) {
        for (span, character) in code.chars(text) {
            match character {
                '(' | '[' if self.depth == 0 => (self.depth, self.outermost) = (1, span),
                '(' | '[' => self.depth += 1,
                ')' | ']' => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
    }
}

fn has_expression(keyword: Keyword) -> bool {
    keyword.row().forms[0].has_expression()
}

fn has_brace(code: &str) -> bool {
    code.contains(['{', '}', '｛', '｝'])
}

/// A keyword may be a name too, as `door` and `first` are. What follows it tells which.
fn starts_afresh(text: &str, code: Span) -> bool {
    let keywords = || Keyword::spelled(&text[line::first_word(text, code)]);
    let rest = line::after_first_word(text, code);
    let is_name = || match &text[line::first_word(text, rest)] {
        "" if text[rest].starts_with('(') => {
            !keywords().any(has_expression) && value::read_any(keywords(), text, code).is_err()
        }
        "" => text[rest].chars().next().is_none_or(|next| ".,)]+-*/%<>=!".contains(next)),
        "not" => &text[line::first_word(text, line::after_first_word(text, rest))] == "in",
        word => ["if", "else", "or", "and", "in", "for"].contains(&word),
    };
    has_brace(&text[code]) || keywords().next().is_some() && !is_name()
}

pub fn never_closed(text: &str, bracket: Span) -> Diagnostic {
    let closer = if &text[bracket] == "(" { ')' } else { ']' };
    Diagnostic::new(Code::Syntax, bracket, format!("this `{}` is never closed", &text[bracket]))
        .help(format!("a rule goes on until its brackets close; add the `{closer}`"))
}

/// A rule as a sentence can quote it, without its line breaks and comments.
pub fn on_one_line(rule: &str) -> String {
    let mut joined = String::new();
    for code in line::split_lines(rule, Span::new(0, rule.len())).map(|it| &rule[it.0]).filter(|it| !it.is_empty()) {
        let touches = joined.is_empty() || joined.ends_with(['(', '[']) || code.starts_with([')', ']']);
        joined.extend([if touches { "" } else { " " }, code]);
    }
    joined
}
