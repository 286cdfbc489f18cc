//! The `[book]` table.

use toml::de::DeValue;

use super::{Item, PLAIN_KEYS, bad};
use crate::diagnostic::Diagnostic;
use crate::words;

pub(super) const KEYS: [&str; 5] = ["title", "author", "paper", "puzzles-per-page", "order"];
const MOST_ON_A_PAGE: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct BookSettings {
    pub title: Option<String>,
    pub author: Option<String>,
    /// With none, the pages fit either.
    pub paper: Option<Paper>,
    /// At most.
    pub puzzles_per_page: usize,
    pub order: Order,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paper {
    A4,
    Letter,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Name,
    Grade,
}

impl Default for BookSettings {
    fn default() -> Self {
        Self { title: None, author: None, paper: None, puzzles_per_page: 4, order: Order::Name }
    }
}

fn choice<T: Copy>(name: &str, value: &Item<'_>, choices: [(&str, T); 2]) -> Result<T, Box<Diagnostic>> {
    let word = value.get_ref().as_str().unwrap_or("");
    let chosen = choices.iter().find(|(spelling, _)| spelling.eq_ignore_ascii_case(word)).map(|&(_, chosen)| chosen);
    chosen.ok_or_else(|| bad(value, format!("`{name}` is \"{}\" or \"{}\"", choices[0].0, choices[1].0)).into())
}

impl BookSettings {
    pub(super) fn entry(
        &mut self,
        key: &toml::Spanned<impl AsRef<str>>,
        value: &Item<'_>,
    ) -> Result<(), Box<Diagnostic>> {
        let name = key.get_ref().as_ref();
        let text = || {
            value
                .get_ref()
                .as_str()
                .map(String::from)
                .ok_or_else(|| Box::new(bad(value, format!("`{name}` is text in quotes"))))
        };
        match name {
            "title" => self.title = Some(text()?),
            "author" => self.author = Some(text()?),
            "paper" => self.paper = Some(choice(name, value, [("a4", Paper::A4), ("letter", Paper::Letter)])?),
            "order" => self.order = choice(name, value, [("name", Order::Name), ("grade", Order::Grade)])?,
            "puzzles-per-page" => {
                let number = match value.get_ref() {
                    DeValue::Integer(integer) => usize::from_str_radix(integer.as_str(), integer.radix()).ok(),
                    _ => None,
                };
                self.puzzles_per_page = number
                    .filter(|number| (1..=MOST_ON_A_PAGE).contains(number))
                    .ok_or_else(|| bad(value, format!("`{name}` is a whole number from 1 to {MOST_ON_A_PAGE}")))?;
            }
            _ => {
                let unknown = bad(key, format!("a book has no setting {}", words::quote(name)));
                Err(match words::closest(name, KEYS) {
                    Some(near) => unknown.suggest(near),
                    None if PLAIN_KEYS.contains(&name) => unknown.help("this setting goes above `[book]`"),
                    None => unknown.help(format!("its settings are {}", words::list(KEYS.map(words::quote), "and"))),
                })?;
            }
        }
        Ok(())
    }
}
