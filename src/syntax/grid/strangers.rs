//! Guesses what a character that is not a cell was meant to be.

use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::model::{Cell, Look, Mark};
use crate::source::{self, Span, is_blank};
use crate::syntax::legend::{Legend, is_invisible};
use crate::syntax::line;
use crate::syntax::statements::basic_cells;
use crate::words;

/// The cell that a character probably stands for, its symbol, and whether it can be nothing else.
pub fn meaning(character: char, legend: &Legend) -> Option<(Cell, char, bool)> {
    let twin = words::ascii_twin(character);
    if let Some((twin, (cell, _))) = twin.and_then(|twin| Some((twin, legend.cell(twin)?))) {
        return Some((cell, if cell.row().symbols.is_empty() { twin } else { legend.symbol(cell)? }, true));
    }
    let resembles = |cell: &&Cell| {
        cell.row().lookalikes.contains(twin.unwrap_or(character))
            && legend.symbol(**cell).is_some()
            && legend.allows(**cell)
    };
    let cell = Cell::ALL.iter().find(resembles).copied().or(is_blank(character).then_some(Cell::Floor))?;
    Some((cell, legend.symbol(cell)?, false))
}

pub fn mend(span: Span, cell: Cell, symbol: char) -> Fix {
    Fix::replace(format!("Make it {} (`{symbol}`)", cell.word()), span, symbol)
}

/// Whether any of `characters` stands in the rows of `grid`, outside their comments.
fn is_drawn(characters: &[char], grid: &str) -> bool {
    source::lines(grid).any(|row| grid[line::split(grid, row, true).0].contains(characters))
}

/// The label for a character that the rest of the `grid` shows to be meant as it is, with its statement forgotten.
fn undeclared(character: char, legend: &Legend, grid: &str) -> Option<&'static str> {
    let is_paired =
        || is_drawn(&[character.to_ascii_lowercase()], grid) && is_drawn(&[character.to_ascii_uppercase()], grid);
    match character {
        // A 0, a 1 or a 5 alone looks like another cell.
        '0'..='9' if legend.takes(Cell::Number) && is_drawn(&['2', '3', '4', '6', '7', '8', '9'], grid) => {
            Some("a number, but there is no `numbers`")
        }
        'a'..='z' if legend.takes(Cell::Key) && is_paired() => Some("a key, if `keys` lists it"),
        'A'..='Z' if legend.takes(Cell::Key) && is_paired() => Some("a lock, if `keys` lists it"),
        _ => None,
    }
}

/// `surplus` says that the row is long enough without this character.
pub fn unknown_cell(
    span: Span,
    character: char,
    legend: &Legend,
    grid: &str,
    surplus: bool,
    is_foreign: bool,
) -> Diagnostic {
    let import = if is_foreign { "; `maze import` converts a drawing made for another tool" } else { "" };
    let marks =
        legend.marks.iter().map(|mark| format!("{} {}", words::character(mark.character), words::clip(&mark.name, 40)));
    let help = match character {
        '0'..='9' if legend.is_of_corners => "with `places corners`, a number needs `numbers clues`".into(),
        '0'..='9' if legend.has_clues() => "a number needs `numbers clues`, or another meaning after `numbers`".into(),
        _ if !legend.marks.is_empty() => {
            format!(
                "`.` is floor, and the marks are {}; declare another with `mark`{import}",
                words::list(marks, "and")
            )
        }
        _ if legend.has_clues() || legend.has_pairs || legend.is_of_corners => {
            let allowed = Vec::from_iter(legend.cells.iter().copied().filter(|&cell| legend.allows(cell)));
            let others = [(legend.has_numbers, "numbers"), (legend.has_arrow_clues, "arrows")];
            let others = words::list(others.into_iter().filter(|it| it.0).map(|it| it.1), "and");
            let besides = if others.is_empty() { others } else { format!(", besides {others}") };
            format!("the grid holds {}{besides}; `mark` declares other cells{import}", basic_cells(&allowed))
        }
        '0'..='9' if legend.takes(Cell::Number) => format!(
            "a number needs `numbers order` (visit them in order), `numbers steps` (the route's nth cell), \
             `numbers seconds` (the time to enter), `numbers jumps` (how far to go), `numbers pairs` (join each two) or \
             `numbers clues` (your rules say){import}"
        ),
        letter if letter.is_ascii_alphabetic() && legend.takes(Cell::Key) => {
            format!(
                "the cells are {}; for a key or its lock, list `{}` after `keys`{import}",
                basic_cells(legend.cells),
                letter.to_ascii_lowercase()
            )
        }
        '+' | '-' | '|' | '─'..='╿' if legend.takes(Cell::Start) => {
            format!("thin walls are drawn with `+`, `-` and `|`, in a grid whose first row starts with `+`{import}")
        }
        '@' | '&' | '$' | '%' if legend.takes(Cell::Portal) => {
            format!("the cells are {}; for a portal, write `portals {character}`{import}", basic_cells(legend.cells))
        }
        _ => format!("the cells are {}{import}", basic_cells(legend.cells)),
    };
    let name = if is_blank(character) { "a blank".into() } else { words::character(character) };
    let diagnostic = Diagnostic::new(Code::UnknownCell, span, format!("{name} is not a cell"));
    let remove = Fix::replace("Remove it", span, "");
    let undeclared = undeclared(character, legend, grid);
    let alike = ["0°○◯⚪wW", "●⚫bB•"].into_iter().zip([Look::Ring, Look::Disc]).find(|it| it.0.contains(character));
    let is_meant = |mark: &&Mark| {
        alike.is_some_and(|it| mark.look == Some(it.1)) || words::ascii_twin(character) == Some(mark.character)
    };
    if let Some(mark) = legend.marks.iter().find(is_meant).filter(|_| !surplus) {
        let fix =
            Fix::replace(format!("Make it {} (`{}`)", words::quote(&mark.name), mark.character), span, mark.character);
        return diagnostic.label(format!("did you mean `{}`?", mark.character)).help(help).fix([fix]);
    }
    match meaning(character, legend).filter(|_| undeclared.is_none()) {
        Some((cell, symbol, true)) => diagnostic
            .label(format!("a full-width `{symbol}`"))
            .help(format!("write `{symbol}` for {}, with the keyboard in English mode", cell.word()))
            .fix([mend(span, cell, symbol).safe_if(true)]),
        _ if is_invisible(character) => {
            diagnostic.label("an invisible character").help("remove it").fix([remove.safe_if(true)])
        }
        _ if surplus => diagnostic.label("the row is long enough without it").help(help).fix([remove]),
        _ if character == '…' => diagnostic.label("three dots run together?").suggest("..."),
        Some((cell, symbol, false)) => diagnostic
            .label(format!("did you mean `{symbol}`, {}?", cell.word()))
            .help(help)
            .fix([mend(span, cell, symbol)]),
        None => {
            let fixes = [Cell::Floor, Cell::Wall]
                .into_iter()
                .filter(|&cell| legend.allows(cell))
                .filter_map(|cell| Some(mend(span, cell, legend.symbol(cell)?)));
            diagnostic.label(undeclared.unwrap_or("not a cell")).help(help).fix(fixes)
        }
    }
}
