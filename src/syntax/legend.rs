//! What each character of a grid means, in one puzzle.

use std::collections::BTreeMap;

use super::statements::Keyword;
use super::tree::Block;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::model::Cell;
use crate::source::{Span, is_blank};
use crate::words;

#[derive(Default)]
pub struct Legend {
    /// What its kind of puzzle takes, as a list and as a bit for each.
    pub cells: &'static [Cell],
    taken: u32,
    /// The lower-case letters of `keys`.
    keys: String,
    /// The characters of `portals`, each with where it is given.
    pub portals: BTreeMap<char, Span>,
    pub has_numbers: bool,
    /// A statement that may give characters a meaning could not be read.
    pub is_unsure: bool,
    /// A statement may stand in for the `S`, or for the `D`s.
    pub may_list_start: bool,
    pub may_list_door: bool,
}

impl Legend {
    pub fn taking(cells: &'static [Cell]) -> Self {
        Self { cells, taken: cells.iter().fold(0, |taken, &cell| taken | 1 << cell as u32), ..Self::default() }
    }

    #[inline]
    pub fn takes(&self, cell: Cell) -> bool {
        self.taken >> cell as u32 & 1 == 1
    }

    pub fn of(block: &Block, text: &str, out: &mut Diagnostics) -> Self {
        let has = |keywords: &[Keyword]| {
            keywords.iter().any(|&keyword| block.kind.takes(keyword) && block.find(keyword).is_some())
        };
        let meanings = [Keyword::Keys, Keyword::Portals, Keyword::Numbers];
        let mut legend = Self {
            has_numbers: has(&[Keyword::Numbers]),
            is_unsure: meanings.iter().flat_map(|&keyword| block.all(keyword)).any(|statement| statement.is_broken()),
            may_list_start: has(&[Keyword::Start, Keyword::End, Keyword::Numbers]),
            may_list_door: has(&[Keyword::Door, Keyword::End, Keyword::Numbers]),
            ..Self::taking(block.kind.cells)
        };
        let mut refuse = |span: Span, mark: char, noun: &str, help: &str| {
            let message = || format!("{} cannot be {noun}", words::character(mark));
            out.push_with(Code::Syntax, || Diagnostic::new(Code::Syntax, span, message()).help(help));
            legend.is_unsure = true;
        };
        for (span, mark) in marks(block, Keyword::Keys, text) {
            match mark.to_ascii_lowercase() {
                letter @ 'a'..='z' => legend.keys.extend((!legend.keys.contains(letter)).then_some(letter)),
                ',' => {}
                _ => refuse(span, mark, "a key", "keys are letters from `a` to `z`, as in `keys abc`"),
            }
        }
        // A comma with a blank after it only parts two characters.
        for (span, mark) in
            marks(block, Keyword::Portals, text).filter(|(span, _)| !text[span.start()..].starts_with(", "))
        {
            if mark.is_ascii_alphanumeric()
                || Cell::in_maze(mark).is_some()
                || "+-|}".contains(mark)
                || is_invisible(mark)
            {
                refuse(
                    span,
                    mark,
                    "a portal",
                    "choose one that a grid has no other use for, such as `@`, `&`, `$` or `%`",
                );
            } else {
                legend.portals.entry(mark).or_insert(span);
            }
        }
        legend
    }

    /// The cell, and its label: see `Grid::label`. A digit's is its own value.
    #[inline]
    pub fn cell(&self, character: char) -> Option<(Cell, u32)> {
        let letter = character.to_ascii_lowercase();
        match Cell::in_maze(character) {
            _ if !self.keys.is_empty() && self.keys.contains(letter) => {
                Some((if letter == character { Cell::Key } else { Cell::Lock }, letter.into()))
            }
            Some(cell) => self.takes(cell).then_some((cell, 0)),
            None if self.portals.contains_key(&character) => Some((Cell::Portal, character.into())),
            None => character.to_digit(10).filter(|_| self.has_numbers).map(|digit| (Cell::Number, digit)),
        }
    }

    pub fn has_keys(&self) -> bool {
        !self.keys.is_empty()
    }

    /// A character that draws `cell` here, if keys have left it one.
    pub fn symbol(&self, cell: Cell) -> Option<char> {
        cell.row().symbols.iter().copied().find(|&symbol| self.cell(symbol).is_some_and(|(drawn, _)| drawn == cell))
    }
}

fn marks(block: &Block, keyword: Keyword, text: &str) -> impl Iterator<Item = (Span, char)> {
    block.find(keyword).filter(|it| !it.is_broken()).into_iter().flat_map(|it| it.value_span(text).marks(text))
}

pub fn is_invisible(character: char) -> bool {
    !character.is_ascii() && !is_blank(character) && unicode_width::UnicodeWidthChar::width(character) == Some(0)
}

pub fn looks_like_row(code: &str) -> bool {
    let mut marks = code.chars().filter(|&character| !is_blank(character));
    code.starts_with("+-")
        || marks.clone().nth(1).is_some() && marks.all(|character| Cell::from_char(character).is_some())
}

/// The `#` or `;` that starts a note after a row's cells: it follows a blank, and the first word after it is no cells.
pub fn mistaken_comment(text: &str, row: Span) -> Option<Span> {
    let is_stranger = |character: char| !is_blank(character) && Cell::from_char(character).is_none();
    let stranger = text[row].find(is_stranger)?;
    let at = text[row][..text[row].ceil_char_boundary(stranger + 1)].rfind(['#', ';'])?;
    let (before, after) = (&text[row][..at], &text[row][at + 1..]);
    let word = after.split(is_blank).find(|word| !word.is_empty())?;
    let is_word = word.chars().all(char::is_alphabetic) && word.chars().count() > 1 && word.contains(is_stranger);
    (before.ends_with(is_blank) && is_word).then(|| Span::new(row.start() + at, row.start() + at + 1))
}
