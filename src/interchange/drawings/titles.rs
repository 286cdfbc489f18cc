//! Tells a title, and the line under one, from a first row.

use std::collections::BTreeSet;

use super::line::DrawnLine;
use crate::interchange::Hints;

/// No more lines than this are taken for titles, and so many below them show what the drawing is made of.
pub const MOST_TITLES: usize = 4;
const SAMPLE_LINES: usize = 40;

fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphabetic()).filter(|word| word.len() >= 3)
}

/// Whether a line has a word that is made of other letters than the drawing below it is.
pub fn is_title(line: &DrawnLine<'_>, rest: &[DrawnLine<'_>], hints: &Hints) -> bool {
    let rest = || rest.iter().filter(|line| !line.is_blank());
    let below = || rest().skip(rest().count().saturating_sub(1).min(MOST_TITLES - 1)).take(SAMPLE_LINES);
    let letters: BTreeSet<char> = below().flat_map(|line| line.text.chars()).filter(|it| it.is_alphabetic()).collect();
    let Some(next) = rest().next() else { return false };
    // A row with a start, a door and a knight side by side is no word.
    let is_as_wide = next.trimmed().chars().count() == line.trimmed().chars().count();
    let least = if is_as_wide { 4 } else { 3 };
    let is_foreign = |word: &str| {
        let foreign = || word.chars().filter(|letter| !letters.contains(letter));
        let least = if word.is_ascii() { least } else { 2 };
        foreign().collect::<BTreeSet<_>>().len() >= least && 2 * foreign().count() > word.chars().count()
    };
    let is_cell = |word: &str| hints.names(word) || below().any(|line| words_in(&line.text).any(|it| it == word));
    let fields = |line: &DrawnLine<'_>| line.text.matches([',', ';', '\t']).count();
    let is_table_row = fields(line) > 0
        && fields(line) == fields(next)
        && line.text.trim_end_matches([',', ';', '\t']).contains([',', ';', '\t']);
    // In a program, the first row may be on the line that names the drawing.
    let is_drawn = |it: char| !it.is_alphabetic() && it != ' ' && next.text.contains(it);
    let has_row = line.text.split(['"', '\'']).skip(1).any(|quoted| quoted.matches(is_drawn).count() > 1);
    // With `--wall`, any letter may be floor.
    let may_be_row = has_row || is_as_wide && hints.wall.is_some() && !line.trimmed().contains(' ');
    !may_be_row && words_in(&line.text).any(is_foreign) && !words_in(&line.text).any(is_cell) && !is_table_row
}

/// Whether a line only repeats a character that is in none of the rows.
pub fn is_underline(line: &DrawnLine<'_>, rest: &[DrawnLine<'_>], hints: &Hints) -> bool {
    ["=", "-", "~", "^", "─", "═"].iter().any(|stroke| {
        line.trimmed().trim_start_matches(stroke).is_empty()
            && !hints.names(stroke)
            && !rest.iter().any(|row| row.text.contains(stroke))
    })
}
