//! Cells parted by blanks. Floor has a mark of its own, or else is a blank too, and the cells stand at even steps.

use super::OR_CHARACTERS;
use super::characters::graphemes;
use super::screen::ScreenText;
use super::spacing::CellSpacing;
use crate::interchange::drawings::line::DrawnLine;
use crate::interchange::drawings::meaning::is_no_floor;
use crate::interchange::drawings::sheet::{CellSheet, SheetForm};
use crate::interchange::spelling::normal;
use crate::interchange::{Hints, Unreadable, unclear};
use crate::source::is_blank;

fn tokens<'a>(line: &'a DrawnLine<'_>) -> impl Iterator<Item = (usize, &'a str)> {
    let tokens = line.text.split(is_blank).filter(|token| !token.is_empty());
    tokens.map(|token| (line.offset_of(token), token))
}

/// Whether it can be one cell: a character, a number, or something that the user has named.
fn is_one_cell(token: &str, hints: &Hints) -> bool {
    let is_number = token.parse::<f64>().is_ok() && token.ends_with(|last: char| last.is_ascii_digit() || last == '.');
    // Without `--numbers`, a run such as `1101` is cells, and `.0` is two.
    let is_plausible =
        hints.numbers.is_some() || normal(token).trim_start_matches('-').len() <= 2 && !token.starts_with('.');
    graphemes(token).nth(1).is_none()
        || is_number && (is_plausible || hints.names(&normal(token)))
        || hints.numbers.is_some() && ["__", "..", "--", "##", "XX"].contains(&token)
        || token.chars().all(char::is_alphabetic)
            && (["True", "False"].contains(&token) || hints.written_ends().any(|it| it == token))
}

/// Whether numbers stand in evenly spaced columns, with some cells left blank.
fn has_lost_columns(filled: &[DrawnLine<'_>]) -> bool {
    let edges = |line: &DrawnLine<'_>, is_end: bool| -> Vec<usize> {
        tokens(line).map(|(at, token)| at - line.offset(0) + usize::from(is_end) * token.len()).collect()
    };
    let is_full = |is_end: bool| filled.iter().all(|line| edges(line, is_end) == edges(&filled[0], is_end));
    let is_even = |is_end: bool| {
        let all: Vec<usize> = filled.iter().flat_map(|line| edges(line, is_end)).collect();
        [2, 3, 5].iter().any(|step| all.iter().all(|edge| edge % step == all[0] % step))
    };
    filled.iter().any(|line| line.text.contains("   "))
        && filled.iter().flat_map(tokens).all(|(_, token)| token.parse::<u32>().is_ok())
        && ![true, false].into_iter().any(is_full)
        && [true, false].into_iter().any(is_even)
}

/// `filled` is those of the lines that are not blank. `None` if cells touch in more than a line of them.
pub fn cut(lines: &[DrawnLine<'_>], filled: &[DrawnLine<'_>], hints: &Hints) -> Option<Result<CellSheet, Unreadable>> {
    if hints.numbers.is_some() && hints.cut.is_none() && has_lost_columns(filled) {
        let help = format!("write `.` in each empty cell; or {OR_CHARACTERS}");
        return Some(Err(unclear(filled[0].span, "the empty cells are blanks, so they cannot be counted", help)));
    }
    let is_packed = |line: &&DrawnLine<'_>| tokens(line).any(|(_, token)| !is_one_cell(token, hints));
    let packed: Vec<&DrawnLine<'_>> = filled.iter().filter(is_packed).take(2).collect();
    let is_chosen = hints.cut.is_some();
    let spread = filled.iter().filter(|line| tokens(line).nth(1).is_some()).count();
    // One line with a slip in it is still spaced; one solid wall is not.
    let is_slip = |line: &DrawnLine<'_>| {
        filled.len() >= 3 && tokens(line).nth(2).is_some() || filled.len() >= 4 && tokens(line).nth(1).is_some()
    };
    if !is_chosen && (packed.len() > 1 || packed.iter().any(|line| !is_slip(line))) {
        return by_filled_cells(lines, filled, hints);
    }
    let screen = ScreenText::new(lines);
    let spacings = CellSpacing::all(&screen, hints);
    let strays = spacings[0].strays();
    if !is_chosen && 2 * spread <= filled.len() && !(strays.is_empty() && screen.width() > 2) {
        return None;
    }
    let sound = || filled.iter().filter(|line| !is_packed(line));
    let has_marked_floor = sound().flat_map(tokens).any(|(_, token)| !is_no_floor(&normal(token), hints));
    let is_rectangle =
        sound().all(|line| Some(tokens(line).count()) == sound().next().map(|first| tokens(first).count()));
    let has_gaps = filled.iter().any(|line| line.trimmed().contains("   "));
    let has_blank_cells =
        has_gaps || strays.is_empty() && (0..screen.height()).any(|y| screen.length(y) > 0 && screen.at(0, y) == ' ');
    if has_marked_floor && (is_rectangle || !has_gaps || !strays.is_empty())
        || is_chosen && is_rectangle && !has_blank_cells
    {
        return Some(match packed.first().filter(|_| !is_chosen) {
            Some(line) => {
                Err(unclear(line.span, "blanks stand between the cells of every row but this one", OR_CHARACTERS))
            }
            None => by_tokens(filled),
        });
    } else if is_chosen && let Some(sheet) = by_filled_cells(lines, filled, hints) {
        return Some(sheet);
    }
    let is_sure = is_chosen || filled.len() > 1 && spacings.iter().any(CellSpacing::is_evident);
    match strays[..] {
        [] if is_sure && spacings.len() > 1 => Some(Err(CellSpacing::refuse_choice(&spacings))),
        [] if is_sure => Some(spacings[0].read(hints)),
        [] if screen.width() > 2 && !hints.has_blank_floor() => Some(Err(unclear(
            filled[0].span,
            "columns are blank at even steps, so those blanks could be floor or only stand between the cells",
            "say which with `--cells`, whose values include `characters` and `spaced`",
        ))),
        [stray, ..] if is_sure && (is_chosen || strays.len() == 1 && filled.len() > 2) => {
            Some(Err(refuse_stray(&screen, stray)))
        }
        _ => None,
    }
}

fn refuse_stray(screen: &ScreenText<'_>, (x, y): (usize, usize)) -> Unreadable {
    unclear(screen.span(x, y), "this stands between two cells, where the other rows have a blank", OR_CHARACTERS)
}

/// `None` unless its frame is like `## ## ##`.
fn by_filled_cells(
    lines: &[DrawnLine<'_>],
    filled: &[DrawnLine<'_>],
    hints: &Hints,
) -> Option<Result<CellSheet, Unreadable>> {
    // This spares a large drawing of another form its `ScreenText`.
    [filled.first()?, filled.last()?].into_iter().find(|line| tokens(line).nth(2).is_some())?;
    let screen = ScreenText::new(lines);
    let spacing = CellSpacing::of_filled_cells(&screen).filter(|_| filled.len() > 2)?;
    Some(spacing.strays().first().map_or_else(|| spacing.read(hints), |&stray| Err(refuse_stray(&screen, stray))))
}

fn by_tokens(filled: &[DrawnLine<'_>]) -> Result<CellSheet, Unreadable> {
    let mut sheet = CellSheet::new(SheetForm::Spaced);
    filled.iter().try_for_each(|line| sheet.push(line.span, tokens(line)))?;
    Ok(sheet)
}
