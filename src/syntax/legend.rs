//! What each character of a grid means, in one puzzle.

use std::collections::BTreeMap;

use super::drawing::Joining;
use super::statements::Keyword;
use super::tree::{Block, Statement, Value};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::model::{Cell, Clue, Direction, LOOKS, Look, MOST_MARKS, Mark};
use crate::rules::Declaration;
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
    pub marks: Vec<Mark>,
    /// Each character that writes a mark, with the mark's number.
    pub spellings: BTreeMap<char, usize>,
    pub has_number_clues: bool,
    pub has_arrow_clues: bool,
    pub has_pairs: bool,
    pub is_of_corners: bool,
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
        let meanings = [Keyword::Keys, Keyword::Portals, Keyword::Numbers, Keyword::Mark, Keyword::Arrows];
        let mut legend = Self {
            has_numbers: has(&[Keyword::Numbers]),
            has_number_clues: matches!(block.value(Keyword::Numbers), Some(Value::Word("clues"))),
            has_pairs: matches!(block.value(Keyword::Numbers), Some(Value::Word("pairs"))),
            is_of_corners: has(&[Keyword::Places]),
            has_arrow_clues: has(&[Keyword::Arrows]),
            is_unsure: block.in_force().any(|statement| statement.is_broken() && meanings.contains(&statement.keyword)),
            may_list_start: has(&[Keyword::Start, Keyword::End, Keyword::Numbers]),
            may_list_door: has(&[Keyword::Door, Keyword::End, Keyword::Numbers]),
            ..Self::taking(block.kind.cells)
        };
        let mut refuse = |(statement, part): (&Statement, Span), mark: char, noun: &str, help: &str| {
            out.push_with(Code::Syntax, || {
                let message = format!("{} cannot be {noun}", words::character(mark));
                let diagnostic = Diagnostic::new(Code::Syntax, statement.span_at_home(part, text), message);
                statement.place_here(diagnostic.help(help))
            });
            legend.is_unsure = true;
        };
        for (place, mark, _) in characters(block, Keyword::Keys, text) {
            match mark.to_ascii_lowercase() {
                letter @ 'a'..='z' => legend.keys.extend((!legend.keys.contains(letter)).then_some(letter)),
                ',' => {}
                _ => refuse(place, mark, "a key", "keys are letters from `a` to `z`, as in `keys abc`"),
            }
        }
        // A comma with a blank after it only parts two characters.
        for (place, mark, _) in characters(block, Keyword::Portals, text).filter(|it| !it.2.starts_with(", ")) {
            if mark.is_ascii_alphanumeric()
                || Cell::in_maze(mark).is_some()
                || "+-|}".contains(mark)
                || is_invisible(mark)
            {
                refuse(
                    place,
                    mark,
                    "a portal",
                    "choose one that a grid has no other use for, such as `@`, `&`, `$` or `%`",
                );
            } else {
                legend.portals.entry(mark).or_insert(place.0.span_in_value(place.1, text));
            }
        }
        let spare = legend.spare_characters(block);
        block.declarations().for_each(|(statement, declaration)| legend.declare(statement, declaration, &spare, out));
        for (number, mark) in legend.marks.iter().enumerate() {
            let (lower, upper) = (mark.character.to_lowercase(), mark.character.to_uppercase());
            for other in lower.clone().chain(upper.clone()).filter(|_| lower.len() + upper.len() == 2) {
                legend.spellings.entry(other).or_insert(number);
            }
        }
        legend
    }

    /// A few that a mark could have, as nothing in the block uses them.
    fn spare_characters(&self, block: &Block) -> Vec<char> {
        let is_marked = |spare: char| {
            block
                .declarations()
                .any(|it| matches!(it.1, Declaration::Mark { character, .. } if character.eq_ignore_ascii_case(&spare)))
        };
        "o@?$%&=!".chars().filter(|&it| self.cell(it).is_none() && !is_marked(it)).take(4).collect()
    }

    /// Whether the puzzle's rules leave room for such a cell.
    pub fn allows(&self, cell: Cell) -> bool {
        match cell {
            Cell::Floor => true,
            Cell::Start | Cell::Door if self.has_pairs => false,
            _ => !self.is_of_corners,
        }
    }

    fn declare(&mut self, statement: &Statement, declaration: &Declaration, spare: &[char], out: &mut Diagnostics) {
        let Declaration::Mark { name, character, character_span, look } = declaration else { return };
        let owner = match (self.spellings.get(character), self.cell(*character)) {
            (Some(&mark), _) => Some(format!("the mark {}", words::quote(&self.marks[mark].name))),
            (_, Some((cell @ (Cell::Key | Cell::Lock | Cell::Portal), _))) => Some(cell.word().into()),
            _ => None,
        };
        let is_reserved = character.is_ascii_digit()
            || "./{}+-|\"".contains(*character)
            || is_invisible(*character)
            || character.is_control();
        let known_look = look.as_ref().map(|look| Look::from_word(&look.text).ok_or(look)).transpose();
        let refusal = |what: String| {
            let such_as = if spare.is_empty() { "" } else { ", such as " };
            let spare = words::list(spare.iter().map(|&it| words::character(it)), "or");
            Diagnostic::new(Code::BadDefinition, *character_span, format!("{} {what}", words::character(*character)))
                .help(format!("choose a character that the grid has no other use for{such_as}{spare}"))
        };
        let mistake = match (owner, known_look) {
            (Some(owner), _) => refusal(format!("is already {owner}")),
            _ if is_reserved => refusal("cannot be a mark".into()),
            _ if self.marks.len() == MOST_MARKS => {
                Diagnostic::new(Code::TooLarge, name.span, "there are too many marks")
                    .help(format!("a puzzle has at most {MOST_MARKS}"))
            }
            (_, Err(look)) => {
                let diagnostic =
                    Diagnostic::new(Code::Syntax, look.span, format!("there is no look {}", words::quote(&look.text)));
                match words::closest(&look.text, LOOKS.map(|it| it.1)) {
                    Some(near) => diagnostic.suggest(near),
                    None => diagnostic
                        .help(format!("the looks are {}", words::list(LOOKS.map(|it| words::quote(it.1)), "and"))),
                }
            }
            (None, Ok(look)) => {
                self.spellings.insert(*character, self.marks.len());
                return self.marks.push(Mark { name: name.text.clone(), character: *character, look });
            }
        };
        self.is_unsure = true;
        out.push(statement.place_here(mistake));
    }

    /// Whether a cell may hold several things.
    #[inline]
    pub fn has_clues(&self) -> bool {
        !self.marks.is_empty() || self.has_number_clues || self.has_arrow_clues
    }

    /// What a character adds to its cell, if it is a mark or an arrow that is only a clue.
    pub fn clue(&self, character: char) -> Option<Clue> {
        let arrow: Option<Direction> =
            self.cell(character).and_then(|it| it.0.arrow()).filter(|_| self.has_arrow_clues);
        match self.spellings.get(&character) {
            Some(mark) => Some(Clue { marks: 1 << mark, ..Clue::default() }),
            None => arrow.is_some().then_some(Clue { arrow, ..Clue::default() }),
        }
    }

    pub fn joining(&self) -> Joining {
        match (self.has_clues(), self.has_numbers) {
            (true, _) => Joining::Anything,
            (_, true) => Joining::Digits,
            _ => Joining::Nothing,
        }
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

    /// A character that draws `cell` here, if keys and marks have left it one.
    pub fn symbol(&self, cell: Cell) -> Option<char> {
        cell.row().symbols.iter().copied().find(|&symbol| {
            !self.spellings.contains_key(&symbol) && self.cell(symbol).is_some_and(|(drawn, _)| drawn == cell)
        })
    }
}

/// Each character of a statement, with where it stands in the value, and the text from it on.
fn characters<'a>(
    block: &'a Block,
    keyword: Keyword,
    text: &'a str,
) -> impl Iterator<Item = ((&'a Statement, Span), char, &'a str)> {
    block.find(keyword).filter(|it| !it.is_broken()).into_iter().flat_map(move |statement| {
        let value = statement.value_text(text);
        Span::new(0, value.len())
            .non_blanks(value)
            .map(move |(span, it)| ((statement, span), it, &value[span.start()..]))
    })
}

#[inline]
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
