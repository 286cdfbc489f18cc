//! Where a drawing's start and doors are: at their marks, at the positions given, or at the gaps in its frame.

use super::meaning::{MarkMeanings, quoted};
use super::moving_ai;
use super::reading::Reading;
use super::sheet::SheetForm;
use crate::interchange::{EndMark, Hints, Unreadable, unclear};
use crate::model::{Cell, Numbers, Place, Pos};
use crate::words;

fn names_a_door(title: &str) -> bool {
    let mut words = title.split(|it: char| !it.is_alphabetic());
    words.any(|word| ["exit", "end", "finish", "goal", "out", "door"].iter().any(|it| word.eq_ignore_ascii_case(it)))
}

impl MarkMeanings<'_> {
    pub fn place_ends(&self, reading: &mut Reading) -> Result<(), Unreadable> {
        let Hints { start, doors, .. } = self.hints;
        for (mark, cell) in start.iter().map(|it| (it, Cell::Start)).chain(doors.iter().map(|it| (it, Cell::Door))) {
            match mark {
                &EndMark::At(pos) => reading.put(self.open_cell(pos, cell, reading)?, cell),
                EndMark::Text(text) if self.first(text).is_none() && (cell == Cell::Start || doors.len() == 1) => {
                    let message = format!("no cell is {}, read as {}", quoted(text), self.sheet.form.phrase());
                    return Err(unclear(
                        self.span_at(0),
                        message,
                        "give what is written in the cell, or its position as `ROW,COLUMN`",
                    ));
                }
                EndMark::Text(_) => {}
            }
        }
        if let Some(second) = reading.ends(Cell::Start).nth(1) {
            let help =
                "make all but one floor, or choose one with `--start ROW,COLUMN` and name their mark with `--floor`";
            return Err(unclear(self.span_at(second), "this drawing has a second start", help));
        }
        let is_missing = |cell: &Cell| reading.ends(*cell).next().is_none();
        let missing: Vec<Cell> = [Cell::Start, Cell::Door].into_iter().filter(is_missing).collect();
        let has_default_ends = matches!(self.hints.numbers, Some(Numbers::Order | Numbers::Steps));
        let gaps = self.gaps(reading);
        if missing.is_empty() || has_default_ends || self.hints.has_stated_ends {
            return Ok(());
        } else if self.sheet.form.has_thin_walls() && gaps.len() == missing.len() && gaps.first() != gaps.get(1) {
            if let Some(&label) = reading.titles.iter().find(|&&it| missing.len() == 2 && names_a_door(&self.text[it]))
            {
                let help =
                    "mark the ends in their gaps with `S` and `E`, or give their cells with `--start` and `--door`";
                return Err(unclear(label, "this could be a title, or say that the first gap is the door", help));
            }
            gaps.iter().zip(missing).for_each(|(&gap, cell)| reading.put_at_gap(gap, cell));
            return Ok(());
        }
        if self.hints.is_pasted { Ok(()) } else { Err(self.lacks(&missing, &gaps, reading)) }
    }

    /// The first few cells at which the border is open, and that are no ends already.
    fn gaps(&self, reading: &Reading) -> Vec<Place> {
        let grid = &reading.grid;
        let is_border = |place: &Place| {
            *place < grid.width() || place + grid.width() >= grid.area() || (place + 1) % grid.width() < 2
        };
        let is_free = |place: &Place| reading.is_free(*place);
        match self.sheet.form.has_thin_walls() {
            true => self.sheet.gaps.iter().filter_map(|&gap| grid.index(gap)).filter(is_free).take(3).collect(),
            false => (0..grid.area()).filter(is_border).filter(is_free).take(3).collect(),
        }
    }

    fn lacks(&self, missing: &[Cell], gaps: &[Place], reading: &Reading) -> Unreadable {
        let names = || missing.iter().map(|cell| cell.row().name);
        let at_gap = |(name, &gap): (&str, &Place)| {
            format!("--{name} {},{}", reading.grid.pos(gap).row, reading.grid.pos(gap).column)
        };
        let mut help = match gaps.len() == missing.len() && gaps.first() != gaps.get(1) {
            true => format!(
                "for the gaps in its border, pass `{}`",
                names().zip(gaps).map(at_gap).collect::<Vec<_>>().join(" ")
            ),
            false => format!(
                "give {} a character, or a cell's `ROW,COLUMN` from `0,0`",
                words::list(names().map(|name| format!("`--{name}`")), "and")
            ),
        };
        if self.sheet.form == SheetForm::Map {
            help = format!("{help}; {}", moving_ai::POSITIONS);
        }
        let size = format!("{} by {} cells", reading.grid.height(), reading.grid.width());
        let message = format!("this drawing of {size} shows no {}", words::list(names(), "or"));
        unclear(self.span_at(gaps.first().copied().unwrap_or(0)), message, help)
    }

    fn is_jump_of_zero(&self, place: Place) -> bool {
        self.hints.numbers == Some(Numbers::Jumps)
            && !self.hints.names("0")
            && self.sheet.mark(self.sheet.at(place)) == "0"
    }

    fn open_cell(&self, pos: Pos, end: Cell, reading: &Reading) -> Result<Place, Unreadable> {
        let grid = &reading.grid;
        let (at, message) = match grid.index(pos) {
            Some(place) if reading.is_free(place) || end == Cell::Door && self.is_jump_of_zero(place) => {
                return Ok(place);
            }
            Some(place) if grid.cells()[place] == Cell::Number => (place, format!("{pos} is given twice")),
            Some(place) => (place, format!("{pos} is {}", grid.cells()[place].word())),
            None => (0, format!("{pos} is outside this drawing of {} by {}", grid.height(), grid.width())),
        };
        let rule = match self.sheet.form {
            SheetForm::Map => moving_ai::POSITIONS,
            SheetForm::Characters => "a position is `row,column`, from `0,0` at the top left",
            _ => "a position is `row,column`, from `0,0` at the top left, and counts cells, not characters",
        };
        let help = match grid.index(Pos { row: pos.column, column: pos.row }) {
            Some(swapped) if reading.is_free(swapped) => format!("did you mean `{},{}`? {rule}", pos.column, pos.row),
            _ => rule.into(),
        };
        Err(unclear(self.span_at(at), message, help))
    }
}
