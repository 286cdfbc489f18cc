//! Users' text made safe to show: short enough to read, and with nothing that a terminal would obey.

use std::borrow::Cow;

use unicode_bidi::{BidiClass, bidi_class};
use unicode_width::UnicodeWidthChar;

/// The first `most` characters, with `…` if there were more.
pub fn clip(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// Users' text, in backticks and of a length to fit in a message.
pub fn quote(text: &str) -> String {
    format!("`{}`", clip(text, 40))
}

/// A character as a message can name it, even one that cannot be seen.
pub fn character(character: char) -> String {
    if character.is_whitespace() || character.width().unwrap_or(0) == 0 {
        format!("U+{:04X}", character as u32)
    } else {
        format!("`{character}`")
    }
}

/// A stand-in for a character that a terminal would obey, or that would reorder the text around it.
pub fn visible(character: char) -> char {
    match character {
        '\t' => ' ',
        '\0'..' ' => char::from_u32(0x2400 + character as u32).unwrap_or('?'),
        '\u{7F}'..='\u{9F}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' => '\u{FFFD}',
        '\u{2060}'..='\u{2069}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}' => '\u{FFFD}',
        _ => character,
    }
}

pub fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}

/// Whether it is an unseen mark that says which way text runs or where it may break. An override is not among them,
/// since it makes one word look like another.
pub fn is_typographic_mark(character: char) -> bool {
    matches!(character, '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202C}' | '\u{2060}' | '\u{2066}'..='\u{2069}')
}

/// As [`visible`], but for a page or a book, where typographic marks do no harm.
pub fn visible_in_print(character: char) -> char {
    if is_typographic_mark(character) { character } else { visible(character) }
}

/// A name for print, which keeps its own direction and leaves that of the sentence around it alone.
pub fn isolate(name: &str) -> Cow<'_, str> {
    let runs_leftwards = |it: char| matches!(bidi_class(it), BidiClass::R | BidiClass::AL);
    if name.chars().any(runs_leftwards) { format!("\u{2068}{name}\u{2069}").into() } else { name.into() }
}

/// Text that may hold users' names, with the marks that would start a link, a picture or a tag made harmless.
pub fn inert_markdown(text: &str) -> String {
    printable(text).replace("](", "] (").replace('<', "‹")
}

/// As [`quote`], for Markdown, where a backtick in a name would end its quotation.
pub fn quote_in_markdown(name: &str) -> String {
    quote(&inert_markdown(name).replace('`', "'"))
}
