//! Cuts lines into cells. The first form that the text looks like must then fit all of it: a slip in a drawing of one
//! form is refused, and never read as a drawing of the next.

mod canvas;
mod characters;
mod lattice;
mod lines;
mod list;
mod pairs;
mod spaced;
mod table;
mod underscores;
mod walls;

use self::list::Listed;
use super::hints::{Cut, Hints};
use super::line::Line;
use super::page::Page;
use super::sheet::{Form, Sheet};
use super::{Refusal, brackets, unclear};

/// For the help of a refusal, where the text might after all be of the plainest form.
const OR_CHARACTERS: &str = "if each character is a cell of its own, pass `--cells characters`";

pub fn cut(page: &Page<'_>, hints: &Hints) -> Result<Sheet, Refusal> {
    if page.is_map {
        return characters::cut(&page.lines, Form::Map, false);
    } else if hints.cut.is_some() && !page.lines[0].text.contains(['"', '\''])
        || brackets::opening(&page.lines[0].text).is_none()
    {
        return of_lines(&page.lines, false, hints);
    }
    match list::read(page.text, page.lines[0].span.to(page.lines[page.lines.len() - 1].span))? {
        Listed::Cells(sheet) => Ok(*sheet),
        Listed::Strings(lines) => of_lines(&lines, true, hints),
    }
}

/// If they `are_strings`, every blank in them is meant.
fn of_lines(all: &[Line<'_>], are_strings: bool, hints: &Hints) -> Result<Sheet, Refusal> {
    let is_solid = |line: &Line<'_>| {
        line.trimmed().len() > 2 && line.trimmed().trim_start_matches(|it| line.trimmed().starts_with(it)).is_empty()
    };
    if let Some(gap) = all.windows(3).find(|it| it[1].text.is_empty() && is_solid(&it[0]) && is_solid(&it[2])) {
        return Err(unclear(gap[2].span, "a second drawing seems to start here", "import one at a time"));
    }
    let filled: Vec<Line<'_>> = all.iter().filter(|line| !line.is_blank()).cloned().collect();
    let may_be = |cut: Cut| hints.cut.is_none_or(|chosen| chosen == cut) && !filled.is_empty();
    let tried = |cut: Cut, read: &dyn Fn() -> Option<Result<Sheet, Refusal>>| may_be(cut).then(read).flatten();
    let is_chosen = hints.cut.is_some();
    let sheet = tried(Cut::Lines, &|| underscores::cut(all).or_else(|| lines::cut(all, is_chosen)))
        .or_else(|| tried(Cut::Table, &|| table::cut(all, hints)))
        .or_else(|| tried(Cut::Spaced, &|| spaced::cut(all, &filled, hints)))
        .or_else(|| tried(Cut::Pairs, &|| pairs::cut(all, hints)))
        .or_else(|| {
            tried(Cut::Characters, &|| {
                Some(match hints.has_blank_floor() {
                    false if are_strings => characters::as_they_are(all, Form::Characters),
                    blanks_are_floor => characters::cut(all, Form::Characters, blanks_are_floor),
                })
            })
        });
    sheet.unwrap_or_else(|| {
        Err(unclear(all[0].span, "this is not drawn as `--cells` says", "leave that flag out, to see how it is read"))
    })
}
