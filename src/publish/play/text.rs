//! Users' words, for a reader's page.

use crate::words;

/// The page sets each text apart, so marks of direction can stay.
pub fn legible(text: &str) -> String {
    text.chars().map(words::visible_in_print).collect()
}

pub fn all_legible(texts: &[String]) -> Vec<String> {
    texts.iter().map(|text| legible(text)).collect()
}
