//! Cuts lines into cells. The first form that the text looks like must then fit all of it: a slip in a drawing of one
//! form is refused, and never read as a drawing of the next.

mod boxed;
mod characters;
mod cutter;
mod halves;
mod lines;
mod list;
mod pairs;
mod pen;
mod posts;
mod ruled;
mod screen;
mod spaced;
mod spacing;
mod table;
mod tokens;
mod underscores;
mod walls;

use unicode_width::UnicodeWidthStr;

use self::list::Rows;
pub use self::list::is_list;
use super::line::DrawnLine;
use super::meaning::has_marked_floor;
use super::page::DrawingText;
use super::sheet::{CellSheet, SheetForm};
use crate::interchange::{CellForm, Hints, Unreadable, unclear};

/// For the help of a refusal, where the text might after all be of the plainest form.
const OR_CHARACTERS: &str = "if each character is a cell of its own, pass `--cells characters`";

pub fn cut(page: &DrawingText<'_>, hints: &Hints) -> Result<CellSheet, Unreadable> {
    if page.is_map {
        return characters::cut(&page.lines, SheetForm::Map, hints);
    } else if let Some(sheet) = hints.cut.is_none().then(|| boxed::cut(&page.lines)).flatten() {
        return sheet;
    }
    let has_strings = || page.lines.iter().take(2).any(|line| line.text.contains(['"', '\'']));
    if hints.cut.is_some() && !has_strings() || !is_list(&page.lines) {
        return of_lines(page, false, hints);
    }
    let listed = list::read(page.text, &page.lines)?;
    let mut sheet = match listed.rows {
        Rows::Cells(sheet) => *sheet,
        Rows::Strings(lines) => of_lines(&DrawingText::bare(page.text, lines), true, hints)?,
    };
    sheet.passed_over.extend(listed.has_other_fields.then_some("the other fields"));
    Ok(sheet)
}

/// If they `are_strings`, every blank in them is meant.
fn of_lines(page: &DrawingText<'_>, are_strings: bool, hints: &Hints) -> Result<CellSheet, Unreadable> {
    let marked = &page.lines[..];
    let is_solid = |line: &DrawnLine<'_>| {
        line.trimmed().len() > 2 && line.trimmed().trim_start_matches(|it| line.trimmed().starts_with(it)).is_empty()
    };
    if let Some(gap) = marked.windows(3).find(|it| it[1].text.is_empty() && is_solid(&it[0]) && is_solid(&it[2])) {
        return Err(unclear(gap[2].span, "a second drawing seems to start here", "import one at a time"));
    }
    let widest = marked.iter().map(|line| line.text.trim_end().width()).max().unwrap_or(0);
    let padded = page.with_blank_rows(|line| !line.text.contains('\t') && line.text.width() >= widest);
    let all = if hints.has_blank_floor() { &padded[..] } else { marked };
    let filled: Vec<DrawnLine<'_>> = marked.iter().filter(|line| !line.is_blank()).cloned().collect();
    let may_be = |cut: CellForm| hints.cut.is_none_or(|chosen| chosen == cut) && !filled.is_empty();
    let tried =
        |cut: CellForm, read: &dyn Fn() -> Option<Result<CellSheet, Unreadable>>| may_be(cut).then(read).flatten();
    let by_characters = || match hints.has_blank_floor() {
        false if are_strings => characters::as_they_are(all, SheetForm::Characters),
        _ => characters::cut(all, SheetForm::Characters, hints),
    };
    let parted = tried(CellForm::Table, &|| ruled::cut(marked, hints))
        .or_else(|| tried(CellForm::Lines, &|| underscores::cut(marked, hints).or_else(|| lines::cut(marked, hints))))
        .or_else(|| tried(CellForm::Table, &|| table::cut(page, hints)));
    if let Some(sheet) = parted {
        return sheet;
    }
    let sheet = hints
        .cut
        .is_none()
        .then(|| halves::cut(all, hints))
        .flatten()
        .or_else(|| tried(CellForm::Spaced, &|| spaced::cut(all, &filled, hints)))
        .or_else(|| tried(CellForm::Pairs, &|| pairs::cut(all, hints)))
        .or_else(|| tried(CellForm::Characters, &|| Some(by_characters())))
        .unwrap_or_else(|| {
            let help = "leave that flag out, to see how it is read";
            Err(unclear(marked[0].span, "this is not drawn as `--cells` says", help))
        })?;
    if matches!(sheet.form, SheetForm::Spaced | SheetForm::Pairs) && !has_marked_floor(&sheet, hints) {
        let margins = [
            filled.iter().all(|line| line.text.starts_with("  ")),
            filled.iter().all(|line| line.text.width() > widest + 1),
        ];
        characters::check_margins(&sheet, margins, sheet.width(), "write `.` in every empty cell")?;
    }
    if padded.len() > all.len() {
        check_blank_rows(&padded, &sheet, hints)?;
    }
    Ok(sheet)
}

/// A blank line as long as every row may be floor, unless a frame shuts it out or floor has another mark.
fn check_blank_rows(padded: &[DrawnLine<'_>], sheet: &CellSheet, hints: &Hints) -> Result<(), Unreadable> {
    let is_rectangle = padded.iter().all(|line| line.text.width() == padded[0].text.width());
    let has_blank_floor = !has_marked_floor(sheet, hints);
    let mut corners = [sheet.rows.first(), sheet.rows.last()]
        .into_iter()
        .flatten()
        .flat_map(|row| [row.spots.first(), row.spots.last()]);
    let first = corners.next().flatten().map(|spot| spot.mark);
    let has_corners = corners.all(|corner| corner.map(|spot| spot.mark) == first);
    for (line, row) in [(padded.first(), sheet.rows.first()), (padded.last(), sheet.rows.last())] {
        if let (Some(line), Some(row)) = (line.filter(|line| line.is_blank()), row)
            && is_rectangle
            && has_blank_floor
            && (row.spots.iter().any(|spot| spot.mark != row.spots[0].mark) || !has_corners)
        {
            let help = "remove it if it is padding, or pass `--floor ' '` if it is floor";
            return Err(unclear(line.span, "this line of blanks could be padding or floor", help));
        }
    }
    Ok(())
}
