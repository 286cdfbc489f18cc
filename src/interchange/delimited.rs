//! Text in which commas, semicolons or tabs part the fields, read whole by the `csv` crate.

use csv::StringRecord;

use super::{Unreadable, unclear};
use crate::source::{Span, is_blank};

/// The delimiter of a line such as `sep=;`, which Excel takes from the top of a file.
pub fn stated_delimiter(line: &str) -> Option<u8> {
    match line.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter, ..] if b",;|\t".contains(delimiter) => {
            Some(*delimiter)
        }
        _ => None,
    }
}

/// People put a blank before a quote, and programs use single ones, neither of which CSV has.
pub fn unquoted(field: &str) -> &str {
    let field = field.trim_matches(is_blank);
    ['"', '\''].iter().find_map(|&quote| field.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(field)
}

/// Each record from the offset `start` on, with its place. An empty line is no record.
pub fn records(
    text: &str,
    start: usize,
    delimiter: u8,
) -> impl Iterator<Item = Result<(StringRecord, Span), Unreadable>> {
    let mut format = csv::ReaderBuilder::new();
    let mut reader =
        format.delimiter(delimiter).has_headers(false).flexible(true).from_reader(&text.as_bytes()[start..]);
    std::iter::from_fn(move || {
        let (from, mut record) = (start + reader.position().byte() as usize, StringRecord::new());
        reader.read_record(&mut record).expect("text in memory can be read").then_some(())?;
        let end = start + reader.position().byte() as usize;
        let written = text[from..end].trim_start_matches(['\n', '\r']);
        let from = end - written.len();
        let span = Span::new(from, from + written.trim_end_matches(['\n', '\r']).len());
        // The crate lets an open quote run on to the next one, or to the end, and so swallow the rows between.
        let is_closed = |field: &str| written.contains(&format!("\"{}\"", field.replace('"', "\"\"")));
        let broken = || record.iter().filter(|field| field.contains(['\n', '\r']));
        Some(match broken().take(1).chain(broken().next_back()).all(is_closed) {
            true => Ok((record, span)),
            false => Err(unclear(
                span,
                "a quote in this row is never closed",
                "close it; write `\"\"` for a quote in a field",
            )),
        })
    })
}
