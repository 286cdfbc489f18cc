//! The sizes of the paper and of text, in millimetres. They agree with `book.css`.

use crate::settings::Paper;

/// Between the margins, less the line for the page's number.
pub fn page(paper: Option<Paper>) -> [f64; 2] {
    match paper {
        Some(Paper::A4) => [182.0, 259.0],
        Some(Paper::Letter) => [187.0, 241.0],
        None => [182.0, 241.0],
    }
}

/// Between two figures.
pub const GAP: f64 = 6.0;
/// The side of each of an example's two pictures.
pub const EXAMPLE: f64 = 48.0;
/// The least side of a cell, for a pencil and for an eye.
pub const CELL_TO_SOLVE: f64 = 6.0;
pub const CELL_TO_READ: f64 = 2.4;
/// A puzzle with a page to itself may have smaller cells, before it is reported.
pub const CELL_AT_WORST: f64 = 2.4;

#[derive(Clone, Copy)]
pub enum Type {
    ChapterTitle = 22,
    Heading = 13,
    Rules = 11,
    Caption = 10,
    Key = 9,
}

impl Type {
    /// No font is measured, so letters are taken to be wide.
    pub fn height(self, paragraphs: impl IntoIterator<Item = impl AsRef<str>>, width: f64) -> f64 {
        let em = f64::from(self as u8) * 25.4 / 72.0;
        let columns = |text: &str| {
            let wide = text.chars().filter(|it| !it.is_ascii() || it.is_ascii_uppercase()).count();
            ((width / (em * (0.58 + 0.2 * wide as f64 / text.chars().count().max(1) as f64))) as usize).max(1)
        };
        let lines = paragraphs.into_iter().map(|text| textwrap::wrap(text.as_ref(), columns(text.as_ref())).len());
        lines.map(|lines| lines as f64 * 1.3 * em + 1.0).sum()
    }
}
