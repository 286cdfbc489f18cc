//! A cursor over another tool's text, and what to say when it meets the unexpected.

use crate::diagnostic::{Code, Diagnostic};
use crate::interchange::Malformed;
use crate::source::{self, Source, Span, Spanned, is_blank};
use crate::syntax::Keyword;
use crate::{kinds, syntax, words};

/// Why no format can be read from `source`, if its encoding is to blame.
pub fn undecodable(source: &Source) -> Option<Diagnostic> {
    let first_line = source::lines(source.text()).find(|line| !line.is_empty());
    Diagnostic::of_decoding(source).or_else(|| syntax::null_character(source.text(), first_line?))
}

/// Whether a line looks like a heading pasted from the problem's page.
pub fn is_title(line: &str) -> bool {
    let line = words::clip(line, 30).to_lowercase();
    ["sample", "input", "output", "example", "样例", "输入", "输出"].iter().any(|word| line.contains(word))
}

/// Whether it starts as a `.maze` file does.
pub fn is_maze_text(text: &str) -> bool {
    let mut lines = source::lines(text).map(|line| &text[line.trim(text)]);
    let line = lines.find(|line| !line.is_empty() && !line.starts_with("//")).unwrap_or("");
    let word = &line[Scanner { text: line, at: 0 }.word()];
    kinds::ALL.iter().any(|kind| kind.syntax.name.eq_ignore_ascii_case(word)) && line.contains('{')
        || text.starts_with("//") && Keyword::is_word(word) && text.contains('{')
}

/// A cursor over a judge's input, in which line breaks are only blanks.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    pub text: &'a str,
    pub at: usize,
}

pub fn is_separator(character: char) -> bool {
    // Ctrl-Z ends many an old judge file.
    is_blank(character) || matches!(character, ',' | '，' | '\u{1A}')
}

impl Scanner<'_> {
    pub fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn skip(&mut self, skipped: impl Fn(char) -> bool) {
        self.at = self.text.len() - self.rest().trim_start_matches(skipped).len();
    }

    pub fn skip_separators(&mut self) {
        self.skip(is_separator);
    }

    /// The next character that is not a blank.
    pub fn peek(&mut self) -> Option<char> {
        self.skip(is_blank);
        self.rest().chars().next()
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek().filter(|&found| found == wanted || words::ascii_twin(found) == Some(wanted));
        found.inspect(|found| self.at += found.len_utf8()).is_some()
    }

    pub fn eat_word(&mut self, wanted: &str) -> bool {
        self.peek();
        let is_found = self.text[self.word()].eq_ignore_ascii_case(wanted);
        self.at += if is_found { wanted.len() } else { 0 };
        is_found
    }

    /// The run of letters and digits here, or else the one character.
    pub fn word(&self) -> Span {
        let rest = self.rest();
        let length = rest.find(|character: char| !character.is_alphanumeric()).unwrap_or(rest.len());
        Span::new(self.at, self.at + length.max(rest.chars().next().map_or(0, char::len_utf8)))
    }

    pub fn integer(&mut self, what: &str, may_be_negative: bool) -> Result<Spanned<i64>, Malformed> {
        self.peek();
        let sign = usize::from(may_be_negative && self.rest().starts_with('-'));
        let digits = self.rest()[sign..].bytes().take_while(u8::is_ascii_digit).count();
        if digits == 0 {
            return Err(self.unexpected(what).into());
        }
        let span = Span::new(self.at, self.at + sign + digits);
        self.at = span.end();
        let too_large = |_| Diagnostic::new(Code::TooLarge, span, "this number is too large").into();
        self.text[span].parse().map(|value| Spanned { value, span }).map_err(too_large)
    }

    /// An integer after any blanks or commas.
    pub fn field(&mut self, what: &str, may_be_negative: bool) -> Result<Spanned<i64>, Malformed> {
        self.skip_separators();
        self.integer(what, may_be_negative)
    }

    pub fn unexpected(&self, what: &str) -> Diagnostic {
        let span = self.word();
        let Some(first) = self.rest().chars().next() else {
            let end = Span::at(self.text.trim_end_matches(is_separator).len());
            return Diagnostic::new(Code::Syntax, end, format!("expected {what}, but the input ends"))
                .label("it ends here");
        };
        let found = if first.is_alphanumeric() { words::quote(&self.text[span]) } else { words::character(first) };
        let diagnostic = Diagnostic::new(Code::Syntax, span, format!("expected {what}, found {found}"));
        let line = words::clip(self.rest().split(['\n', '\r']).next().unwrap_or(""), 30).to_lowercase();
        match words::ascii_twin(first) {
            Some(twin) => {
                diagnostic.label(format!("a full-width `{twin}`")).help("type it with the keyboard in English mode")
            }
            None if is_title(&line) => {
                diagnostic.label("a title from the problem's page").help("paste only the data, without its title")
            }
            None if is_maze_text(self.rest()) => diagnostic
                .label("this looks like a `.maze` file")
                .help("use `maze solve`, or `maze export` to convert it"),
            None if line.starts_with(['#', '/']) => diagnostic.help("a judge's input has no comments"),
            None => diagnostic.label(format!("expected {what}")),
        }
    }
}
