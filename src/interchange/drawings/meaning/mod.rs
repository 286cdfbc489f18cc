//! What each mark on a sheet means: as the user says, or else by custom where that leaves no choice.

mod rest;

use unicode_segmentation::UnicodeSegmentation;

use super::moving_ai;
use super::page::DrawingText;
use super::reading::Reading;
use super::sheet::{CellSheet, SheetCell, SheetForm};
use crate::interchange::spelling::{BLANK, listed_marks, normal};
use crate::interchange::{EndMark, Hints, Unreadable, unclear};
use crate::model::{Cell, Grid, MAX_NUMBER, Numbers, Place};
use crate::source::Span;
use crate::words;

/// Characters that go together as the walls of one drawing.
const WALLS: [&str; 7] = ["#", "%", "Xx", "█", "🧱", "*", LINES];
const LINES: &str = "+-|─│┌┐└┘├┤┬┴┼╴╵╶╷╭╮╯╰━┃┏┓┗┛┣┫┳┻╋═║╔╗╚╝╠╣╦╩╬";
const STARTS: [&str; 3] = ["Ss", "Aa", "Pp"];
const DOORS: [&str; 5] = ["Dd", "Ee", "Bb", "Gg", "Ff"];
/// What stands for a cell with no number, in a table that has some.
const UNNUMBERED: [&str; 8] = [BLANK, ".", "0", "_", "__", "-", "?", ".."];

pub fn is_usual_end(mark: &str) -> bool {
    STARTS.iter().chain(&DOORS).any(|set| set.contains(mark))
}

/// Whether custom or a flag makes this a wall or an end, so that it is no evidence of how floor is drawn.
pub fn is_no_floor(mark: &str, hints: &Hints) -> bool {
    let is_wall = hints.wall.is_none() && WALLS.iter().any(|set| set.contains(mark));
    let is_usual = is_wall || is_usual_end(mark) || mark == "K";
    let is_floor = hints.floor.graphemes(true).any(|floor| normal(floor) == mark);
    !is_floor && (is_usual || hints.names(mark))
}

/// Whether some mark can only be floor, so that a blank need not be.
pub fn has_marked_floor(sheet: &CellSheet, hints: &Hints) -> bool {
    sheet.marks[1..].iter().any(|mark| !is_no_floor(mark, hints))
}

pub struct MarkMeanings<'a> {
    pub sheet: &'a CellSheet,
    pub text: &'a str,
    pub hints: &'a Hints,
    /// For each mark: where it first is, if any cell has it, and what it means.
    firsts: Vec<Option<SheetCell>>,
    meanings: Vec<Option<Cell>>,
}

pub fn interpret(sheet: &CellSheet, page: &DrawingText<'_>, hints: &Hints) -> Result<Reading, Unreadable> {
    let mut firsts = vec![None; sheet.marks.len()];
    sheet.spots().for_each(|spot| _ = firsts[spot.mark as usize].get_or_insert(spot));
    let mut reader = MarkMeanings { sheet, text: page.text, hints, firsts, meanings: vec![None; sheet.marks.len()] };
    reader.take_flags()?;
    if sheet.form == SheetForm::Map {
        reader.assume(moving_ai::WALLS.graphemes(true), Cell::Wall);
        reader.assume(moving_ai::FLOOR.graphemes(true), Cell::Floor);
    } else {
        // A caption's letters look like second starts and doors.
        reader.take_customs().or_else(|refusal| reader.refuse_labels().and(Err(refusal)))?;
    }
    reader.take_the_rest()?;
    reader.refuse_gaps()?;
    let meaning = |spot: SheetCell| reader.meanings[spot.mark as usize].unwrap_or(Cell::Floor);
    let cells: Vec<Cell> = sheet.spots().map(meaning).collect();
    let numbers = sheet.spots().enumerate().filter(|&(_, spot)| meaning(spot) == Cell::Number);
    let numbers = numbers.filter_map(|(place, spot)| Some((place, sheet.mark(spot).parse().ok()?)));
    let mut grid = Grid::new(sheet.width(), cells, Vec::new()).labelled(numbers);
    sheet.thin_walls.iter().for_each(|&side| grid.set_thin_wall(side, true));
    let marks = (0..sheet.marks.len()).filter(|&mark| reader.firsts[mark].is_some());
    let legend = marks.filter_map(|mark| Some((reader.meanings[mark]?, sheet.marks[mark].clone()))).collect();
    let mut reading = Reading::new(grid, sheet, page, legend, hints.numbers);
    reader.place_ends(&mut reading)?;
    Ok(reading)
}

/// As a message names it.
pub fn quoted(mark: &str) -> String {
    match mark.parse() {
        _ if mark == BLANK => "a blank".into(),
        Ok(character) => words::character(character),
        Err(_) => words::quote(mark),
    }
}

impl MarkMeanings<'_> {
    fn span(&self, spot: SheetCell) -> Span {
        let offset = self.text.floor_char_boundary(spot.offset as usize);
        let first = self.text[offset..].chars().next().filter(|it| !matches!(it, '\n' | '\r'));
        first.map_or(Span::at(offset), |first| Span::of_char(offset, first))
    }

    pub fn span_at(&self, place: Place) -> Span {
        self.span(self.sheet.at(place))
    }

    /// Where a mark first is, if some cell has it.
    pub fn first(&self, mark: &str) -> Option<SheetCell> {
        self.firsts[self.sheet.find(&normal(mark))? as usize]
    }

    fn unexplained(&self) -> impl Iterator<Item = SheetCell> {
        self.firsts.iter().flatten().copied().filter(|spot| self.meanings[spot.mark as usize].is_none())
    }

    /// For those of `marks` that have no meaning yet.
    fn assume<'m>(&mut self, marks: impl IntoIterator<Item = &'m str>, cell: Cell) {
        for mark in marks {
            self.first(mark).into_iter().for_each(|spot| _ = self.meanings[spot.mark as usize].get_or_insert(cell));
        }
    }

    /// A flag's list is one mark if a cell holds just that, as in `--wall -1`, and several if commas part
    /// them. Otherwise each character is one.
    fn marks_in<'m>(&self, list: &'m str) -> Vec<&'m str> {
        let listed = listed_marks(list).filter(|_| self.first(",").is_none());
        let is_listed = listed.is_some();
        let marks = |item: &'m str| {
            let is_one = self.first(item).is_some() && item.trim() == item
                || item.parse::<i64>().is_ok_and(|number| number < 0 || is_listed);
            if is_one { vec![item] } else { item.graphemes(true).collect() }
        };
        listed.unwrap_or_else(|| vec![list]).into_iter().flat_map(marks).collect()
    }

    fn take_flags(&mut self) -> Result<(), Unreadable> {
        let Hints { wall, floor, start, .. } = self.hints;
        let has_start = matches!(start, Some(EndMark::Text(_)));
        let ends = self
            .hints
            .written_ends()
            .enumerate()
            .map(|(nth, it)| (it, if nth == 0 && has_start { Cell::Start } else { Cell::Door }));
        let mut named: Vec<(&str, Cell)> = ends.collect();
        for (list, cell) in [(wall.as_deref().unwrap_or(""), Cell::Wall), (floor, Cell::Floor)] {
            named.extend(self.marks_in(list).into_iter().filter(|mark| !mark.is_empty()).map(|mark| (mark, cell)));
        }
        for (nth, &(mark, cell)) in named.iter().enumerate() {
            if let Some(&(_, other)) =
                named[..nth].iter().find(|&&(it, other)| normal(it) == normal(mark) && other != cell)
            {
                let message = format!("{} is given as both {} and {}", quoted(mark), other.word(), cell.word());
                let span = self.first(mark).map_or(self.span_at(0), |spot| self.span(spot));
                return Err(unclear(span, message, "give each character one meaning"));
            }
            self.assume([mark], cell);
        }
        Ok(())
    }

    /// Gives the usual marks their usual meanings, where only one set of them is in the drawing.
    fn take_customs(&mut self) -> Result<(), Unreadable> {
        let (hints, is_lined) = (self.hints, self.sheet.form.has_thin_walls());
        if let Some(numbers) = hints.numbers {
            self.take_numbers(numbers)?;
        }
        if self.is_lake() {
            self.assume(["F"], Cell::Floor);
            self.assume(["H"], Cell::Wall);
        }
        if hints.wall.is_none() {
            // Between thin walls, a star is more often a route that has been drawn in.
            // Among numbers, a dash is as often a cell that has none.
            let has_dashes = hints.numbers.is_some() && self.first("|").is_none();
            let walls = &WALLS[..WALLS.len() - if is_lined { 2 } else { usize::from(has_dashes) }];
            self.choose(walls, Cell::Wall, "name every wall with `--wall`, and the rest is floor")?;
        }
        if hints.start.is_none() {
            self.choose(&STARTS, Cell::Start, "say which with `--start`")?;
        }
        if hints.doors.is_empty() {
            // Pacman's layouts have blank floor, and mark the goal with a dot of food.
            let is_pacman = self.first(BLANK).is_some() && self.means("%", Cell::Wall);
            let doors: Vec<&str> = DOORS.into_iter().chain(is_pacman.then_some(".")).collect();
            self.choose(&doors, Cell::Door, "say which with `--door`")?;
        }
        if self.means("D", Cell::Door) && self.means("S", Cell::Start) {
            self.assume(["K", "k"], Cell::Knight);
        }
        if hints.numbers.is_none() || is_lined {
            let floors = [BLANK, "."].into_iter().filter(|floor| self.first(floor).is_some());
            self.assume(floors.take(if is_lined { 2 } else { 1 }).collect::<Vec<_>>(), Cell::Floor);
        }
        Ok(())
    }

    /// Whether it is a map of FrozenLake, with a start, frozen cells, holes and a goal.
    fn is_lake(&self) -> bool {
        self.firsts.iter().flatten().count() == 4 && ["S", "F", "H", "G"].iter().all(|it| self.first(it).is_some())
    }

    fn take_numbers(&mut self, numbers: Numbers) -> Result<(), Unreadable> {
        let is_number =
            |spot: &SheetCell| self.sheet.mark(*spot).parse().is_ok_and(|it| (1..=MAX_NUMBER).contains(&it));
        self.unexplained()
            .filter(is_number)
            .collect::<Vec<_>>()
            .iter()
            .for_each(|spot| self.meanings[spot.mark as usize] = Some(Cell::Number));
        let written =
            |spot: SheetCell| self.text.get(spot.offset as usize..).unwrap_or("").trim_start_matches(['"', ' ']);
        let after_digits =
            |spot: SheetCell| written(spot).strip_prefix(self.sheet.mark(spot)).filter(|_| !spot.is_blank());
        let has_thousands = |spot: &SheetCell| after_digits(*spot).is_some_and(|it| it.starts_with(".000"));
        let is_bare = |spot: SheetCell| {
            self.sheet.mark(spot).parse::<u32>().is_ok() && after_digits(spot).is_some_and(|it| !it.starts_with('.'))
        };
        if let Some(odd) = self
            .sheet
            .spots()
            .filter(|_| !matches!(self.sheet.form, SheetForm::Characters))
            .find(has_thousands)
            .filter(|_| self.sheet.spots().any(is_bare))
        {
            return Err(unclear(
                self.span(odd),
                "this point could be a decimal one, or mark thousands",
                "write the number in digits alone",
            ));
        }
        // No route goes on from a jump of 0, so it is as good as a wall, unless it is made a door.
        if numbers == Numbers::Jumps {
            self.assume(["0"], Cell::Wall);
        }
        // Where every cell has a number, a `0` or a dash could as well be a wall or the goal.
        let may_be_floor =
            |mark: &&str| [BLANK, "."].contains(mark) || matches!(numbers, Numbers::Order | Numbers::Steps);
        let floors = UNNUMBERED.into_iter().filter(may_be_floor).filter_map(|mark| self.first(mark));
        match floors.filter(|spot| self.meanings[spot.mark as usize].is_none()).collect::<Vec<_>>()[..] {
            [one, other, ..]
                if !self.sheet.form.has_thin_walls() && self.hints.wall.is_none() && self.hints.floor.is_empty() =>
            {
                let [one_mark, other_mark] = [one, other].map(|spot| quoted(self.sheet.mark(spot)));
                let message = format!("{one_mark} and {other_mark} could each be an empty cell, or a hole");
                return Err(unclear(self.span(other), message, "name the holes with `--wall`, or both with `--floor`"));
            }
            [floor] if self.hints.floor.is_empty() => self.meanings[floor.mark as usize] = Some(Cell::Floor),
            _ => {}
        }
        Ok(())
    }

    fn means(&self, mark: &str, cell: Cell) -> bool {
        self.first(mark).is_some_and(|spot| self.meanings[spot.mark as usize] == Some(cell))
    }

    fn choose(&mut self, sets: &[&str], cell: Cell, help: &str) -> Result<(), Unreadable> {
        let free = |set: &str| {
            set.graphemes(true).filter_map(|it| self.first(it)).find(|it| self.meanings[it.mark as usize].is_none())
        };
        match sets.iter().filter_map(|set| Some((set, free(set)?))).collect::<Vec<_>>()[..] {
            [] => {}
            [(set, _)] => self.assume(set.graphemes(true), cell),
            [(_, one), (_, other), ..] => {
                let [one_mark, other_mark] = [one, other].map(|spot| quoted(self.sheet.mark(spot)));
                return Err(unclear(
                    self.span(other),
                    format!("{one_mark} and {other_mark} could each be {}", cell.word()),
                    help,
                ));
            }
        }
        Ok(())
    }
}
