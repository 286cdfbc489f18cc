//! Writes a changed file back in its own encoding, or says why it is unchanged.

use super::files::Input;
use super::rewrite::{self, RewriteFailure};
use crate::source::Source;

pub fn revise(input: &Input, source: &Source, text: String) -> Result<Source, String> {
    source.revised(text).ok_or_else(|| format!("{} is unchanged, as it would grow past 64 MiB", input.shown))
}

/// Does nothing for standard input, whose new text goes to standard output instead.
pub fn save(input: &Input, old: &Source, new: &Source) -> Result<(), String> {
    let Some(path) = input.path.as_ref().filter(|_| old.text() != new.text()) else { return Ok(()) };
    match rewrite::replace(path, Some(&old.bytes()), &new.bytes()) {
        // Another hard link to it has had the same rewrite.
        Err(RewriteFailure::Outdated) if input.read().is_ok_and(|found| found == *new) => Ok(()),
        outcome => outcome.map_err(|failure| explain(input, &failure)),
    }
}

pub fn explain(input: &Input, failure: &RewriteFailure) -> String {
    match failure {
        RewriteFailure::Damaged(..) => format!("{} is only partly rewritten: {failure}", input.shown),
        _ => format!("{} is unchanged, as it cannot be rewritten: {failure}", input.shown),
    }
}
