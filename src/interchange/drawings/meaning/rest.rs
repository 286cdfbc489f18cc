//! The marks that neither a flag nor custom explains. With `--wall` they are floor, unless that could be a misreading.

use super::{DOORS, MarkMeanings, STARTS, WALLS, is_usual_end, quoted};
use crate::interchange::drawings::sheet::{SheetCell, SheetForm};
use crate::interchange::drawings::strays;
use crate::interchange::spelling::BLANK;
use crate::interchange::{Unreadable, unclear};
use crate::model::Cell;

/// What programs write for a value that is missing, or is left out.
const NO_VALUE: [&str; 9] = ["nan", "na", "null", "none", "nil", "undefined", "inf", "-inf", "..."];

impl MarkMeanings<'_> {
    pub(super) fn refuse_labels(&self) -> Result<(), Unreadable> {
        let is_suspect = |(mark, meaning): (&String, &Option<Cell>)| {
            meaning.is_none() && mark.contains(char::is_alphanumeric) && !is_usual_end(mark)
        };
        let suspects: Vec<bool> = self.sheet.marks.iter().zip(&self.meanings).map(is_suspect).collect();
        let Some((stray, line)) = strays::label(self.sheet, &suspects, &self.meanings) else { return Ok(()) };
        let mark = quoted(self.sheet.mark(stray));
        let message = format!("{mark} is only in an outer {line}, which seems to be a header or words, and not cells");
        let help = "remove it, or pass over a first one with `--headers`; if it is cells, name them with `--floor`";
        Err(unclear(self.span(stray), message, help))
    }

    /// Refuses those of the `unexplained` marks that would be a misreading if they were floor.
    fn check_are_cells(&self, unexplained: &[SheetCell], has_floor: bool) -> Result<(), Unreadable> {
        if let Some(&jumble) = unexplained.iter().find(|&&spot| strays::is_jumble(self.sheet.mark(spot))) {
            let mark = quoted(self.sheet.mark(jumble));
            let message = format!("{mark} does not look like one cell, read as {}", self.sheet.form.phrase());
            return Err(unclear(self.span(jumble), message, "remove what stands around or between the cells"));
        }
        self.refuse_labels()?;
        match strays::scaffolding(self.sheet, unexplained)[..] {
            ref all @ [first, ..] if has_floor || all.len() < unexplained.len() => {
                let mark = quoted(self.sheet.mark(first));
                let message = format!("{mark} only fills whole columns or rows, so it may frame or part the cells");
                let help = "remove it if it does; if it is cells, name it with `--wall` or `--floor`";
                Err(unclear(self.span(first), message, help))
            }
            _ => Ok(()),
        }
    }

    fn marks_of(&self, cell: Cell) -> impl Iterator<Item = &str> {
        self.sheet.marks.iter().zip(&self.meanings).filter(move |it| *it.1 == Some(cell)).map(|it| it.0.as_str())
    }

    fn check_may_be_floor(&self, spot: SheetCell) -> Result<(), Unreadable> {
        let (mark, hints) = (self.sheet.mark(spot), self.hints);
        let is_alike = |wall: &&str| {
            wall.eq_ignore_ascii_case(mark)
                || mark.parse::<f64>().map_or(mark.trim_start_matches(wall).is_empty(), |it| wall.parse() == Ok(it))
        };
        // A wall that is a number or a word is seldom drawn on blank floor, among other numbers or words.
        let is_word = |it: &str| it.chars().all(|it| it.is_alphanumeric() || ",-".contains(it));
        let walls = hints.wall.as_deref().unwrap_or("");
        let walls_are_words = is_word(walls) && (walls.contains(char::is_numeric) || walls.chars().count() > 2);
        let has_blanks = self.sheet.form == SheetForm::Characters && self.first(BLANK).is_some();
        let doubt = if has_blanks && walls_are_words && is_word(mark) && hints.cut.is_none() && !hints.has_blank_floor()
        {
            let help = "say which with `--cells`, whose values include `characters` and `spaced`";
            return Err(unclear(self.span(spot), "the blanks could be floor, or only stand between the cells", help));
        } else if NO_VALUE.iter().any(|it| mark.eq_ignore_ascii_case(it)) {
            "a missing value".into()
        } else if let Some(wall) = self.marks_of(Cell::Wall).find(is_alike) {
            format!("another spelling of the wall {}", quoted(wall))
        } else if hints.numbers.is_some() && mark.contains(|it: char| it.is_ascii_digit()) {
            "a mistyped number".into()
        } else {
            return Ok(());
        };
        let message = format!("{} could be floor, or {doubt}", quoted(mark));
        Err(unclear(self.span(spot), message, "correct it, or name it with `--wall` or `--floor`"))
    }

    /// Where a table's floor is mostly written out, an empty cell may be a value that is missing.
    pub(super) fn refuse_gaps(&self) -> Result<(), Unreadable> {
        let is_table = matches!(self.sheet.form, SheetForm::Table(_) | SheetForm::Ruled);
        let is_open = is_table && self.hints.numbers.is_none() && !self.hints.names(BLANK);
        let Some(gap) = self.first(BLANK).filter(|_| is_open) else { return Ok(()) };
        let is_written_floor = |spot: &SheetCell| {
            self.meanings[spot.mark as usize] == Some(Cell::Floor) && ![BLANK, "."].contains(&self.sheet.mark(*spot))
        };
        let (written, empty) =
            (self.sheet.spots().filter(is_written_floor), self.sheet.spots().filter(|it| it.is_blank()));
        if written.count() < empty.count() {
            return Ok(());
        }
        let help = "fill it in, or pass `--floor ' '` if it is floor";
        Err(unclear(self.span(gap), "this empty cell could be floor, or a missing value", help))
    }

    /// With `--wall` the rest is floor. Otherwise a mark with no meaning is refused.
    pub(super) fn take_the_rest(&mut self) -> Result<(), Unreadable> {
        let (hints, rest) = (self.hints, self.unexplained().collect::<Vec<_>>());
        let Some(&first) = rest.iter().min_by_key(|spot| spot.offset) else { return Ok(()) };
        let mark = self.sheet.mark(first);
        let has_floor = self.meanings.contains(&Some(Cell::Floor));
        let is_number = |spot: &&SheetCell| self.sheet.mark(**spot).parse::<f64>().is_ok();
        if let Some(&odd) = rest.iter().find(is_number).filter(|_| hints.numbers.is_some()) {
            let help =
                "a cell's number is from 1 to 1,000,000,000; name any other with `--wall`, `--floor` or `--door`";
            return Err(unclear(
                self.span(odd),
                format!("{} has no usual meaning here", quoted(self.sheet.mark(odd))),
                help,
            ));
        } else if hints.wall.is_some() {
            let is_drawn = self.meanings.contains(&Some(Cell::Wall)) || hints.wall.as_deref() == Some("");
            let is_usual_wall = |spot: &SheetCell| WALLS.iter().any(|set| set.contains(self.sheet.mark(*spot)));
            if !is_drawn && (rest.iter().any(is_usual_wall) || rest.len() > 1 && !has_floor) {
                let message = format!("no cell is what `--wall` names, so {} would be floor", quoted(mark));
                return Err(unclear(
                    self.span(first),
                    message,
                    "name the walls as they are drawn, or pass `--wall ''` if there are none",
                ));
            }
            rest.iter().try_for_each(|&spot| self.check_may_be_floor(spot))?;
            self.check_are_cells(&rest, has_floor)?;
            rest.iter().for_each(|spot| self.meanings[spot.mark as usize] = Some(Cell::Floor));
            return Ok(());
        }
        self.check_are_cells(&rest, has_floor)?;
        let is_among = |usual: &[&str]| usual.iter().any(|set| set.contains(mark));
        let displaced = [
            (hints.start.is_some() && is_among(&STARTS), "--start"),
            (!hints.doors.is_empty() && is_among(&DOORS), "--door"),
        ];
        if let Some((_, flag)) = displaced.iter().find(|(is_displaced, _)| *is_displaced) {
            let message = format!("`{mark}` has no meaning here, since `{flag}` takes its place");
            return Err(unclear(self.span(first), message, format!("pass `--floor {mark}` to make it floor")));
        }
        let numbers = if rest.iter().filter(is_number).count() > 2 {
            "; or say what its numbers are with `--numbers`"
        } else {
            ""
        };
        let help = format!(
            "name it with `--floor`, `--start` or `--door`; or name every wall with `--wall`, and the rest is floor{numbers}"
        );
        Err(unclear(self.span(first), format!("{} has no usual meaning here", quoted(mark)), help))
    }
}
