//! Bytes to text and back, spans of that text, and their lines and columns. Knows nothing of the language.

use std::ops::{Index, Range};
use std::sync::OnceLock;

pub const MAX_FILE_BYTES: usize = 64 << 20;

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

    /// The characters that are not blanks.
    pub fn marks(self, text: &str) -> impl DoubleEndedIterator<Item = (Span, char)> + Clone {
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Encoding {
    #[default]
    Utf8,
    Utf8WithMark,
    Utf16 {
        big_endian: bool,
    },
}

/// Why the text is not all that the bytes held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    TooLarge,
    /// None of it could be read; this says what it seems to be.
    Foreign(&'static str),
    /// Some bytes became U+FFFD, the first at `offset`.
    BadBytes {
        offset: usize,
        likely: Option<&'static str>,
    },
}

#[derive(Debug, Default)]
pub struct Source {
    text: String,
    encoding: Encoding,
    flaw: Option<Flaw>,
    /// The bytes as they came, if the text cannot give them back.
    undecoded: Vec<u8>,
    index: OnceLock<LineIndex>,
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, self.encoding, self.flaw) == (&other.text, other.encoding, other.flaw)
    }
}

impl Source {
    pub fn new(text: impl AsRef<str> + Into<String>) -> Self {
        let is_too_large = text.as_ref().len() > MAX_FILE_BYTES;
        if is_too_large { Self::flawed(Flaw::TooLarge) } else { Self::decode(text.into().into_bytes()) }
    }

    /// Keeps even a byte-order mark, for text whose positions someone else has already counted.
    pub fn verbatim(text: String) -> Self {
        if text.len() > MAX_FILE_BYTES { Self::flawed(Flaw::TooLarge) } else { Self { text, ..Self::default() } }
    }

    /// `text` in place of this source's own, unless as a file it would be too large to read again.
    pub fn revised(&self, text: String) -> Option<Self> {
        let fits = self.encode(&text).len() <= MAX_FILE_BYTES;
        fits.then(|| Self { text, encoding: self.encoding, ..Self::default() })
    }

    pub fn flawed(flaw: Flaw) -> Self {
        Self { flaw: Some(flaw), ..Self::default() }
    }

    pub fn decode(bytes: Vec<u8>) -> Self {
        let source = match bytes[..] {
            _ if bytes.len() > MAX_FILE_BYTES => return Self::flawed(Flaw::TooLarge),
            [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => Self::flawed(Flaw::Foreign("UTF-32")),
            [0xFF, 0xFE, ..] => Self::from_utf16(&bytes[2..], false),
            [0xFE, 0xFF, ..] => Self::from_utf16(&bytes[2..], true),
            [0xEF, 0xBB, 0xBF, ..] => Self::from_utf8(&bytes[3..], Encoding::Utf8WithMark),
            [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] => {
                Self::flawed(Flaw::Foreign("UTF-16 without a byte-order mark"))
            }
            // The usual case needs no copy.
            _ => match String::from_utf8(bytes) {
                Ok(text) => return Self { text, ..Self::default() },
                Err(error) => {
                    let source = Self::from_utf8(error.as_bytes(), Encoding::Utf8);
                    return Self { undecoded: error.into_bytes(), ..source };
                }
            },
        };
        if source.flaw.is_some() { Self { undecoded: bytes, ..source } } else { source }
    }

    fn from_utf8(bytes: &[u8], encoding: Encoding) -> Self {
        let offset = match str::from_utf8(bytes) {
            Ok(text) => return Self { text: text.into(), encoding, ..Self::default() },
            Err(error) => error.valid_up_to(),
        };
        if bytes.contains(&0) {
            return Self::flawed(Flaw::Foreign("binary data"));
        }
        // GBK spells Chinese in pairs of high bytes; Western encodings leave theirs among ASCII letters.
        let runs = bytes.split(u8::is_ascii).filter(|run| !run.is_empty());
        let paired = runs.clone().filter(|run| run.len() % 2 == 0).count();
        let likely = if paired * 2 > runs.count() { "GBK" } else { "Windows-1252" };
        let flaw = Some(Flaw::BadBytes { offset, likely: Some(likely) });
        Self { text: String::from_utf8_lossy(bytes).into_owned(), encoding, flaw, ..Self::default() }
    }

    fn from_utf16(bytes: &[u8], big_endian: bool) -> Self {
        const LONE_SURROGATE: u16 = 0xDC00;
        let units = bytes.chunks(2).map(|pair| match *pair {
            [first, second] if big_endian => u16::from_be_bytes([first, second]),
            [first, second] => u16::from_le_bytes([first, second]),
            _ => LONE_SURROGATE,
        });
        let mut source = Self { encoding: Encoding::Utf16 { big_endian }, ..Self::default() };
        for decoded in char::decode_utf16(units) {
            if decoded.is_err() {
                source.flaw.get_or_insert(Flaw::BadBytes { offset: source.text.len(), likely: None });
            }
            source.text.push(decoded.unwrap_or(char::REPLACEMENT_CHARACTER));
        }
        source
    }

    /// `text` in the encoding that this source came in. A flawed source is never edited, and gives back its own bytes.
    fn encode(&self, text: &str) -> Vec<u8> {
        match self.encoding {
            _ if self.flaw.is_some() => self.undecoded.clone(),
            Encoding::Utf8 => text.into(),
            Encoding::Utf8WithMark => format!("\u{FEFF}{text}").into(),
            Encoding::Utf16 { big_endian } => std::iter::once(0xFEFF)
                .chain(text.encode_utf16())
                .flat_map(if big_endian { u16::to_be_bytes } else { u16::to_le_bytes })
                .collect(),
        }
    }

    /// Its bytes as a file.
    pub fn bytes(&self) -> Vec<u8> {
        self.encode(&self.text)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn flaw(&self) -> Option<Flaw> {
        self.flaw
    }

    fn index(&self) -> &LineIndex {
        self.index.get_or_init(|| LineIndex::new(&self.text))
    }

    pub fn line_count(&self) -> usize {
        self.index().starts.len()
    }

    /// The line with this number, from 0, without its ending.
    pub fn line(&self, number: usize) -> Span {
        let starts = &self.index().starts;
        let with_ending =
            starts[number] as usize..starts.get(number + 1).map_or(self.text.len(), |&next| next as usize);
        Span::new(with_ending.start, with_ending.start + self.text[with_ending].trim_end_matches(['\n', '\r']).len())
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.index().starts.partition_point(|&start| start as usize <= offset) - 1
    }

    /// The whole lines that `span` is on, with the last one's ending.
    pub fn whole_lines(&self, span: Span) -> Span {
        let next = self.index().starts.get(self.line_of(span.end()) + 1);
        Span::new(self.line(self.line_of(span.start())).start(), next.map_or(self.text.len(), |&next| next as usize))
    }

    /// What to delete to be rid of `span`: its whole line or, if something shares that, the blanks after it.
    pub fn line_if_alone(&self, span: Span) -> Span {
        let rest = Span::new(span.end(), self.line(self.line_of(span.end())).end()).trim(&self.text);
        let with_blanks = Span::new(span.start(), rest.start());
        Some(self.whole_lines(span)).filter(|line| line.trim(&self.text) == span).unwrap_or(with_blanks)
    }

    /// The blanks that start the line of `offset`.
    pub fn indent_at(&self, offset: usize) -> &str {
        let line = self.line(self.line_of(offset));
        &self.text[line.start()..line.trim(&self.text).start()]
    }

    /// The first line's ending, which new lines copy.
    pub fn line_ending(&self) -> &str {
        self.index().starts.get(1).map_or("\n", |&second| &self.text[self.line(0).end()..second as usize])
    }

    /// Line and column, both from 0.
    pub fn locate(&self, offset: usize, unit: Unit) -> (usize, usize) {
        let line = self.line_of(offset);
        (line, self.units_before(offset, unit) - self.units_before(self.line(line).start(), unit))
    }

    fn units_before(&self, offset: usize, unit: Unit) -> usize {
        let block = offset / BLOCK;
        let rest = &self.text.as_bytes()[block * BLOCK..offset];
        (self.index().units_before_block[block][unit as usize] + unit.count(rest)) as usize
    }
}

/// What a column counts.
#[derive(Clone, Copy)]
pub enum Unit {
    Char,
    Utf16,
}

impl Unit {
    fn count(self, bytes: &[u8]) -> u32 {
        let units = |&byte: &u8| match (byte, self) {
            (0x80..0xC0, _) => 0,
            (0xF0.., Unit::Utf16) => 2,
            _ => 1,
        };
        bytes.iter().map(units).sum()
    }
}

const BLOCK: usize = 128;

#[derive(Debug)]
struct LineIndex {
    starts: Vec<u32>,
    /// Running totals, so that a column costs the same however long its line is.
    units_before_block: Vec<[u32; 2]>,
}

impl LineIndex {
    fn new(text: &str) -> Self {
        let mut units_before_block = vec![[0, 0]];
        let mut total = [0, 0];
        for block in text.as_bytes().chunks(BLOCK) {
            total = [total[0] + Unit::Char.count(block), total[1] + Unit::Utf16.count(block)];
            units_before_block.push(total);
        }
        Self { starts: lines(text).map(|line| line.start).collect(), units_before_block }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_comes_back_as_it_went_in() {
        let text = "迷宫 🐕\r\n";
        let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect();
        for bytes in [text.into(), format!("\u{FEFF}{text}").into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            let source = Source::decode(Vec::clone(&bytes));
            assert_eq!((source.text(), source.flaw()), (text, None));
            assert_eq!(source.bytes(), bytes);
        }
    }

    #[test]
    fn a_revision_is_measured_in_its_files_encoding() {
        let (utf8, utf16) = (Source::new(""), Source::decode(vec![0xFF, 0xFE]));
        let fits = |source: &Source, text: &str| source.revised(text.repeat(MAX_FILE_BYTES / 2 - 1)).is_some();
        assert_eq!(
            [fits(&utf8, "迷"), fits(&utf16, "迷"), fits(&utf8, "ab"), fits(&utf16, "ab")],
            [false, true, true, false]
        );
    }

    #[test]
    fn other_encodings_are_named() {
        let flaw = |bytes: &[u8]| Source::decode(bytes.to_vec()).flaw().unwrap();
        assert_eq!(flaw(b"// \xD7\xA2\xCA\xCD"), Flaw::BadBytes { offset: 5, likely: Some("GBK") });
        assert_eq!(flaw(b"caf\xE9 cr\xE8me"), Flaw::BadBytes { offset: 3, likely: Some("Windows-1252") });
        assert_eq!(flaw(b"m\0a\0z\0e\0"), Flaw::Foreign("UTF-16 without a byte-order mark"));
        assert_eq!(flaw(b"\xFF\xFEm\0a"), Flaw::BadBytes { offset: 1, likely: None });
    }

    #[test]
    fn columns_count_characters_after_any_line_ending() {
        let source = Source::new(format!("a\r\nb\rc\n{}x", "é🐕".repeat(100)));
        let last = source.text().len() - 1;
        assert_eq!(source.locate(last, Unit::Char), (3, 200));
        assert_eq!(source.locate(last, Unit::Utf16), (3, 300));
    }
}
