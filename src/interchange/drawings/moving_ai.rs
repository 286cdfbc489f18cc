//! What is particular to Moving AI's maps: their header, their characters, and how their scenarios differ from mazes.

use super::line::DrawnLine;
use crate::interchange::{Unreadable, unclear};
use crate::source::Span;
use crate::words;

/// Out of bounds, trees and water.
pub const WALLS: &str = "@OTW";
/// Ground and swamp.
pub const FLOOR: &str = ".GS";
/// These differ only in the moves that a path finder makes, and not in the cells.
const SQUARE_TYPES: [&str; 6] = ["octile", "octile-corner", "octile_unicost", "tile", "quartile", "square"];

pub const POSITIONS: &str =
    "a Moving AI scenario gives `x,y`, but `--start` and `--door` take `row,column`, which is `y,x`";
pub const LENGTHS: &str =
    "a scenario's lengths count diagonal moves, which a maze does not have, so they are not its times";

pub struct MapHeader {
    /// How many lines it takes.
    pub lines: usize,
    /// The height and the width.
    pub size: [usize; 2],
    /// Where the size is given.
    pub span: Span,
}

/// The words of the first few lines, each with its span and the number of its line.
fn first_words<'a>(lines: &'a [DrawnLine<'_>]) -> impl Iterator<Item = (&'a str, Span, usize)> {
    let words = |(number, line): (usize, &'a DrawnLine<'_>)| {
        line.text.split_whitespace().take(8).map(move |word| {
            let start = word.as_ptr().addr() - line.text.as_ptr().addr();
            (word, line.part(start..start + word.len()), number)
        })
    };
    lines.iter().enumerate().take(10).flat_map(words)
}

/// `None` if the text is not a map.
pub fn header(lines: &[DrawnLine<'_>]) -> Result<Option<MapHeader>, Unreadable> {
    let mut words = first_words(lines);
    let Some((first, start, _)) = first_words(lines).next() else { return Ok(None) };
    if !["type", "height", "width"].iter().any(|word| first.eq_ignore_ascii_case(word)) {
        return Ok(None);
    }
    let malformed = |span| {
        unclear(
            span,
            "this is not a Moving AI header",
            "it is `height N`, `width N` and `map`, perhaps after `type octile`",
        )
    };
    let (mut size, mut span) = ([None; 2], None);
    while let Some((word, at, line)) = words.next() {
        let word = word.to_ascii_lowercase();
        if let ("map", [Some(height), Some(width)]) = (&*word, size) {
            return Ok(Some(MapHeader { lines: line + 1, size: [height, width], span: span.unwrap_or(at) }));
        }
        let (value, value_span, _) = words.next().ok_or_else(|| malformed(at))?;
        match &*word {
            "type" => check_type(value, value_span)?,
            "height" | "width" => {
                size[usize::from(word == "width")] = Some(value.parse().map_err(|_| malformed(value_span))?);
                span.get_or_insert(value_span);
            }
            _ => return Err(malformed(at)),
        }
    }
    Err(malformed(start))
}

fn check_type(name: &str, span: Span) -> Result<(), Unreadable> {
    if SQUARE_TYPES.iter().any(|square| name.eq_ignore_ascii_case(square)) {
        return Ok(());
    }
    let message = format!("a map of type {} cannot be read as a maze, whose cells are squares", words::quote(name));
    let help =
        "other cells have other neighbours, so the routes would differ; if these are squares, write `type octile`";
    Err(unclear(span, message, help))
}
