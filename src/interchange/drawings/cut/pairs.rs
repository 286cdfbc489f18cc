//! Two characters to a cell, which makes the cells square on a screen. A wide character is a pair on its own.

use std::collections::BTreeMap;

use super::OR_CHARACTERS;
use super::screen::{CONTINUED, ScreenText};
use crate::interchange::drawings::line::DrawnLine;
use crate::interchange::drawings::sheet::{CellSheet, SheetForm};
use crate::interchange::{Hints, Unreadable, unclear};

/// With fewer walls than this, they could all be two wide by chance.
const FEWEST_WALLS: usize = 8;
const SMALL: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum CharacterPair {
    Floor,
    /// `##`, or `[]`.
    Doubled(char),
    Wide,
    /// A mark beside floor, such as `S `.
    Single(char),
    Mixed,
}

impl CharacterPair {
    fn at(screen: &ScreenText<'_>, column: usize, y: usize) -> Self {
        match [2 * column, 2 * column + 1].map(|x| screen.at(x, y)) {
            [CONTINUED, _] => CharacterPair::Mixed,
            [_, CONTINUED] => CharacterPair::Wide,
            [' ', ' '] | ['.', '.'] => CharacterPair::Floor,
            ['[', ']'] => CharacterPair::Doubled('['),
            [one, other] if one == other => CharacterPair::Doubled(one),
            [mark, ' ' | '.'] | [' ' | '.', mark] => CharacterPair::Single(mark),
            _ => CharacterPair::Mixed,
        }
    }
}

/// `None` unless its walls come in pairs, but for at most one slip.
pub fn cut(lines: &[DrawnLine<'_>], hints: &Hints) -> Option<Result<CellSheet, Unreadable>> {
    // This spares a large drawing of another form its `ScreenText`.
    let first: Vec<char> = lines[0].trimmed().chars().take(4).collect();
    let may_be = lines.len() < SMALL
        || !lines[0].text.is_ascii()
        || first.windows(2).any(|pair| pair[0] == pair[1] || pair == ['[', ']']);
    if hints.cut.is_none() && (!may_be || lines.len() < 3 || hints.numbers.is_some()) {
        return None;
    }
    let screen = ScreenText::new(lines);
    let width = screen.width().div_ceil(2);
    let pairs = || (0..screen.height()).flat_map(|y| (0..screen.length(y).div_ceil(2)).map(move |column| (column, y)));
    let pairs = || pairs().map(|(column, y)| (CharacterPair::at(&screen, column, y), column, y));
    let mut doubled = BTreeMap::<char, usize>::new();
    pairs().for_each(|(pair, ..)| {
        if let CharacterPair::Doubled(mark) = pair {
            *doubled.entry(mark).or_default() += 1
        }
    });
    let is_slip = |pair: CharacterPair| {
        pair == CharacterPair::Mixed || matches!(pair, CharacterPair::Single(mark) if doubled.contains_key(&mark))
    };
    let slips: Vec<_> = pairs().filter(|it| is_slip(it.0)).take(2).collect();
    let has = |wanted: fn(CharacterPair) -> bool| pairs().any(|(pair, ..)| wanted(pair));
    let wide = pairs().filter(|it| it.0 == CharacterPair::Wide).count();
    let is_of_wide_cells = 2 * wide > doubled.values().sum::<usize>() && has(|pair| pair == CharacterPair::Floor);
    let (walls, has_dots) = (doubled.values().sum::<usize>(), lines.iter().any(|line| line.text.contains("..")));
    let has_few_walls = !is_of_wide_cells && walls < FEWEST_WALLS;
    let is_by_chance =
        has_few_walls && (walls < 2 || has_dots || !slips.is_empty() || !has(|pair| pair == CharacterPair::Floor));
    if hints.cut.is_none() && (slips.len() > 1 || is_by_chance || width < 3) {
        return None;
    }
    // A maze that is only drawn twice as thick has its rows in pairs too, and one with no frame shows too little.
    let is_framed =
        (0..screen.height()).filter(|&y| matches!(CharacterPair::at(&screen, 0, y), CharacterPair::Doubled(_))).count()
            + 2
            > screen.height();
    let has_doubled_ends = doubled.keys().filter(|mark| mark.is_alphabetic()).count() > 1;
    let is_sure = hints.cut.is_some()
        || is_of_wide_cells
        || !has_few_walls && has_doubled_ends
        || !has_few_walls && is_framed && lines[0].text != lines[1].text;
    Some(match slips.first() {
        Some(_) if !is_sure || has_dots && hints.cut.is_none() && !has_doubled_ends => return None,
        Some(&(_, column, y)) => {
            Err(unclear(screen.span(2 * column, y), "every cell is two characters wide but this one", OR_CHARACTERS))
        }
        None if is_sure => read(&screen, width, hints),
        None => Err(unclear(
            lines[0].span,
            "every wall is two characters wide, so a cell could be one character or two",
            "say which with `--cells`, whose values include `characters` and `pairs`",
        )),
    })
}

fn read(screen: &ScreenText<'_>, width: usize, hints: &Hints) -> Result<CellSheet, Unreadable> {
    let mut sheet = CellSheet::new(SheetForm::Pairs);
    for (y, line) in screen.lines.iter().enumerate() {
        let cell = |column: usize| {
            let x = 2 * column;
            match CharacterPair::at(screen, column, y) {
                // Brackets are walls wherever they are drawn, so they are given a wall's usual mark.
                CharacterPair::Doubled('[') => (screen.written(x..x + 1, y).0, "#"),
                CharacterPair::Wide => screen.written(x..x + 2, y),
                CharacterPair::Single(mark) if mark != screen.at(x, y) => screen.written(x + 1..x + 2, y),
                _ => screen.written(x..x + 1, y),
            }
        };

        let cells = if hints.has_blank_floor() { width } else { width.min(screen.padded_length(y).div_ceil(2)) };
        sheet.push(line.span, (0..cells).map(cell))?;
    }
    Ok(sheet)
}
