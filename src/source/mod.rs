//! Bytes to text and back, with spans of that text and their places. Knows nothing of the language.

mod places;
mod span;

use std::sync::OnceLock;

pub use self::places::Unit;
pub use self::span::{Span, Spanned, is_blank, lines};

use self::places::LineIndex;

pub const MAX_FILE_BYTES: usize = 64 << 20;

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
}
