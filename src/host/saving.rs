//! Writes a changed file back in its own encoding, or says why it is unchanged.

use super::console::plain;
use super::files::Input;
use super::rewrite::{self, Failure};
use crate::source::Source;

pub fn revise(input: &Input, source: &Source, text: String) -> Result<Source, String> {
    source.revised(text).ok_or_else(|| format!("{} is unchanged, as it would grow past 64 MiB", input.shown))
}

/// Does nothing for standard input, whose new text goes to standard output instead.
pub fn save(input: &Input, old: &Source, new: &Source) -> Result<(), String> {
    let Some(path) = input.path.as_ref().filter(|_| old.text() != new.text()) else { return Ok(()) };
    let shown = &input.shown;
    rewrite::replace(path, &old.bytes(), &new.bytes()).map_err(|failure| match failure {
        Failure::Refused(error) => format!("{shown} is unchanged, as it cannot be rewritten: {}", plain(&error)),
        Failure::Overtaken(rescued) => {
            let theirs = match rescued {
                Ok(path) => format!("is in {}", path.display()),
                Err(error) => format!("could not be kept: {}", plain(&error)),
            };
            format!("{shown} is rewritten, but another program wrote to it just then; that version {theirs}")
        }
    })
}
