//! Tells a line that gives a drawing's size from a first row of numbers.

use super::delimiter;
use super::line::DrawnLine;
use crate::interchange::{Headers, Hints, Unreadable, unclear};
use crate::model::Numbers;
use crate::source::is_blank;
use crate::words;

/// A contest's input may give a time and two positions after the size.
const MOST_NUMBERS: usize = 7;

pub struct SizeLine {
    /// The rows, or the rows and the columns in either order.
    pub sides: Vec<usize>,
    /// It is the line that `--headers row` means.
    pub is_header_row: bool,
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| is_blank(it) || ",;".contains(it)).filter(|token| !token.is_empty())
}

/// Those of a line such as `5 8`, `5x8` or `10`. A spreadsheet may have put empty cells after them.
fn numbers_in(line: &DrawnLine<'_>, delimiter: Option<char>) -> Option<Vec<usize>> {
    let written = tokens(&line.text).flat_map(|token| token.split(['x', '×'])).filter(|number| !number.is_empty());
    let numbers: Vec<usize> =
        written.take(MOST_NUMBERS + 1).map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let is_empty = |cell: &&str| cell.trim().is_empty();
    let has_holes = delimiter.is_some_and(|it| line.text.rsplit(it).skip_while(is_empty).any(|cell| is_empty(&cell)));
    let is_cells = line.trimmed().starts_with(['0', 'x']) || line.trimmed().ends_with('x') || has_holes;
    let is_header = numbers.len() > 2 && numbers.iter().copied().eq(1..=numbers.len());
    ((1..=MOST_NUMBERS).contains(&numbers.len()) && numbers[0] < 100_000 && !is_cells && !is_header).then_some(numbers)
}

/// `None` if the line is part of the drawing.
pub fn read(line: &DrawnLine<'_>, rest: &[DrawnLine<'_>], hints: &Hints) -> Result<Option<SizeLine>, Unreadable> {
    if numbers_in(line, None).is_none() {
        return Ok(None);
    }
    let delimiter = delimiter::of(rest, hints);
    let Some(numbers) = numbers_in(line, delimiter) else { return Ok(None) };
    let rows = || rest.iter().filter(|row| !row.is_blank() || delimiter.is_some_and(|it| row.text.contains(it)));
    let is_packed = delimiter.is_none() && tokens(&line.text).count() == 1;
    let cells = |row: &DrawnLine<'_>| match delimiter {
        Some(delimiter) => row.text.split(delimiter).count(),
        None if is_packed => row.trimmed().chars().count(),
        None => tokens(&row.text).count(),
    };
    let (height, width) = (rows().count(), words::commonest(rows().map(cells)));
    let sides = &numbers[..numbers.len().min(2)];
    let size = |sides: &[usize], is_header_row| Ok(Some(SizeLine { sides: sides.to_vec(), is_header_row }));
    let as_told = |sides: &[usize], message: &str, help: &str| match hints.headers {
        Some(Headers::Row) => size(sides, true),
        Some(_) => Ok(None),
        None => Err(unclear(line.span, message, help)),
    };
    if cells(line) != width || is_packed && numbers.len() > 1 {
        let is_spread = hints.numbers.is_some() && line.trimmed().contains("   ");
        // Such as `1 111`, above other rows of walls and blanks.
        let is_drawn = rest[0].text.len() == line.text.len()
            && line.text.chars().all(|it| rows().any(|row| row.text.contains(it)));
        return match (numbers.len(), sides.contains(&height)) {
            _ if is_spread => Ok(None),
            (_, false) if is_drawn && delimiter.is_none() && numbers.len() > 1 => Ok(None),
            (_, false) if hints.headers == Some(Headers::None) => Ok(None),
            (..=2, _) => size(sides, false),
            (_, false) => Ok(None),
            (_, true) => as_told(
                sides,
                "this line gives the size, and more numbers whose meaning is not known",
                "pass `--headers row` to pass over it, or `--from hdu1010` if the third is that judge's time",
            ),
        };
    }
    // It has the shape of a row, so what its numbers would be as cells must decide.
    let marks: Vec<String> = match is_packed {
        true => line.trimmed().chars().map(String::from).collect(),
        false => sides.iter().map(usize::to_string).collect(),
    };
    let is_below = |mark: &String| {
        rows().any(|row| if is_packed { row.text.contains(mark) } else { tokens(&row.text).any(|it| it == mark) })
    };
    let is_foreign = hints.numbers.is_none() && sides.iter().any(|&side| side > 1) && !marks.iter().any(is_below);
    let stand_once = matches!(hints.numbers, Some(Numbers::Order | Numbers::Steps));
    let is_repeated = stand_once && (marks.iter().any(is_below) || marks.first() == marks.get(1));
    let fitting = match sides {
        _ if height < 2 => None,
        _ if sides == [height, width] || sides == [width, height] => Some(sides),
        [side, ..] if [*side; 2] == [height, width] && (is_foreign || sides.len() == 1) => Some(&sides[..1]),
        _ => None,
    };
    match fitting {
        _ if hints.headers == Some(Headers::None) || marks.iter().any(|mark| hints.names(mark)) => Ok(None),
        _ if numbers.len() <= 2 && (is_foreign || is_repeated && fitting.is_some()) => size(sides, false),
        Some(sides) => as_told(
            sides,
            "this line could give the size of the drawing, or be its first row",
            "pass `--headers row` if it is a size, or `--headers none` if it is cells",
        ),
        None => Ok(None),
    }
}
