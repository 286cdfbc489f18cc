//! What is written in a cell, however it was typed.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::source::is_blank;
use crate::words;

/// The mark of a cell that is blank or empty.
pub const BLANK: &str = " ";

/// The one spelling of a mark: composed accents, no variation selectors or full-width forms, and no `.0` after a whole number.
pub fn normal(mark: &str) -> Cow<'_, str> {
    let mark = mark.trim_matches(is_blank);
    let is_number = |text: &str| text.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
    match mark.parse::<f64>() {
        _ if mark.is_empty() => BLANK.into(),
        Ok(number) if is_number(mark) && mark.contains(['.', '+']) && number.fract() == 0.0 && number.abs() < 1e15 => {
            (number as i64).to_string().into()
        }
        _ if mark.is_ascii() => mark.into(),
        _ => mark
            .chars()
            .filter(|it| !matches!(it, '\u{FE0E}' | '\u{FE0F}'))
            .map(|it| words::ascii_twin(it).unwrap_or(it))
            .nfc()
            .collect(),
    }
}

/// The marks of a flag such as `--wall 1,2`, if it has a comma between every two.
pub fn listed_marks(list: &str) -> Option<Vec<&str>> {
    let marks: Vec<&str> = list.split(',').map(str::trim).collect();
    (marks.len() > 1 && !marks.contains(&"")).then_some(marks)
}
