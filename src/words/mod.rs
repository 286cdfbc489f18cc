//! Small pieces of English, guesses at what a user meant, and users' text made safe to show.

mod english;
mod guessing;
mod showing;
mod suggestions;

pub use self::english::{brief_count, capitalised, count, list, number, plain_count, plural, those, times};
pub use self::guessing::{ascii_twin, commonest};
pub use self::showing::{
    character, clip, inert_markdown, is_typographic_mark, isolate, printable, quote, quote_in_markdown, visible,
    visible_in_print,
};
pub use self::suggestions::{closest, hint};
