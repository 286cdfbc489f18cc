//! The language's words, grouped as a line-by-line highlighter needs them. Each list is joined by `|`.

use std::collections::BTreeSet;

use crate::kinds;
use crate::model::Cell;
use crate::rules::{Entry, Owner, Word};
use crate::syntax::{Form, GENRE, Keyword};

/// How the rest of a line is coloured, after its keyword.
#[derive(Clone, Copy, PartialEq)]
pub enum Rest {
    Values,
    Nodes,
    /// Fixed words, positions or nodes.
    Places,
    Letters,
    Codes,
    Text,
    Marks,
    Rows,
    Labels,
    Genres,
    /// A name, a character and perhaps a look.
    Mark,
    Expression,
    Palette,
}

fn rest(keyword: Keyword) -> Rest {
    match keyword.row().forms {
        forms if keyword.names_nodes() && forms.len() > 1 => Rest::Places,
        _ if keyword.names_nodes() => Rest::Nodes,
        [Form::Letters] => Rest::Letters,
        [Form::Codes | Form::Tags] => Rest::Codes,
        [Form::Marks] => Rest::Marks,
        [Form::Text] => Rest::Text,
        _ if keyword == Keyword::Regions => Rest::Labels,
        [Form::Rows] => Rest::Rows,
        [Form::Genres] => Rest::Genres,
        [Form::Mark] => Rest::Mark,
        [Form::Palette] => Rest::Palette,
        [form] if form.has_expression() => Rest::Expression,
        _ => Rest::Values,
    }
}

fn joined<S: Into<String>>(words: impl Iterator<Item = S>) -> String {
    Vec::from_iter(words.map(Into::into).collect::<BTreeSet<String>>()).join("|")
}

fn keywords() -> impl Iterator<Item = Keyword> {
    Keyword::ALL.iter().copied().filter(|keyword| !keyword.is_edges())
}

pub fn kind_names() -> String {
    joined(kinds::ALL.iter().map(|kind| kind.syntax.name).chain([GENRE.name]))
}

pub fn all_keywords() -> String {
    joined(keywords().map(Keyword::name))
}

pub fn keywords_before(wanted: Rest) -> String {
    joined(keywords().filter(|&keyword| rest(keyword) == wanted).map(Keyword::name))
}

pub fn choices() -> String {
    joined(keywords().flat_map(Keyword::choices))
}

/// The words that join the parts of an expression.
pub const CONNECTING: &str = "and|else|for|if|in|not|or";

fn built_in(is_wanted: impl Fn(&Entry) -> bool) -> String {
    joined(Word::ALL.iter().map(|word| word.entry()).filter(|entry| is_wanted(entry)).map(|entry| entry.name))
}

pub fn functions() -> String {
    built_in(|entry| !entry.parameters.is_empty())
}

pub fn constants() -> String {
    built_in(|entry| entry.parameters.is_empty() && entry.owner == Owner::Alone)
}

pub fn properties() -> String {
    built_in(|entry| entry.parameters.is_empty() && entry.owner != Owner::Alone)
}

/// What a number can count, in the singular.
pub fn nouns() -> String {
    let forms = keywords().flat_map(|keyword| keyword.row().forms);
    joined(forms.filter_map(|form| if let Form::Count(noun) = form { Some(*noun) } else { None }))
}

/// The cells that have characters of their own.
pub fn drawn_cells() -> impl Iterator<Item = Cell> {
    Cell::ALL.iter().copied().filter(|cell| !cell.row().symbols.is_empty())
}

/// The fixed words that stand where a node could.
pub fn choices_among_places() -> String {
    joined(keywords().filter(|&keyword| rest(keyword) == Rest::Places).flat_map(Keyword::choices))
}

/// A cell's characters in both cases, as a class of a regular expression.
pub fn class(cell: Cell) -> String {
    let symbols: BTreeSet<char> =
        cell.row().symbols.iter().flat_map(|it| [it.to_ascii_uppercase(), it.to_ascii_lowercase()]).collect();
    let escaped = |symbol: char| if "^]-\\".contains(symbol) { format!("\\{symbol}") } else { symbol.into() };
    format!("[{}]", symbols.into_iter().map(escaped).collect::<String>())
}
