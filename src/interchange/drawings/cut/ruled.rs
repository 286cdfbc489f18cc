//! A table with a bar between every two cells, and perhaps rules between its rows. Such lines are no walls, since they
//! would shut in every cell.

use super::pen::Pen;
use crate::interchange::drawings::line::DrawnLine;
use crate::interchange::drawings::meaning::is_usual_end;
use crate::interchange::drawings::sheet::{CellSheet, SheetForm};
use crate::interchange::drawings::strays::is_jumble;
use crate::interchange::spelling::BLANK;
use crate::interchange::{Hints, Unreadable, unclear};

fn is_joint(character: char) -> bool {
    character == '+' || Pen::is_corner(character) || Pen::is_down(character)
}

/// What is between the places where `parts` holds, and within them if it `is_framed`.
fn fields<'a>(line: &'a DrawnLine<'_>, parts: fn(char) -> bool, is_framed: bool) -> Option<Vec<&'a str>> {
    let inside = match is_framed {
        true => line.trimmed().strip_prefix(parts)?.strip_suffix(parts)?,
        false => &line.text,
    };
    Some(inside.split(parts).collect())
}

struct RuledTable<'a> {
    /// The rows between one rule and the next.
    bands: Vec<Vec<(&'a DrawnLine<'a>, Vec<&'a str>)>>,
    has_rules: bool,
    has_top: bool,
}

impl<'a> RuledTable<'a> {
    fn of(lines: &'a [DrawnLine<'a>]) -> Option<Self> {
        let lines = || lines.iter().filter(|line| !line.is_blank());
        let barred = lines().take(3).find(|line| line.text.contains(Pen::is_down))?;
        let is_framed = lines()
            .filter(|line| line.text.contains(Pen::is_down))
            .all(|line| line.trimmed().starts_with(is_joint) && line.trimmed().ends_with(is_joint));
        let width = fields(barred, Pen::is_down, is_framed)?.len();
        let is_stroke = |field: &&str| field.contains(Pen::is_across) && field.chars().all(is_in_rule);
        // A dash may also stand for an empty cell.
        let has_dashes = lines().any(|line| line.text.contains('-') && !line.text.chars().all(is_in_rule_or_joint));
        let is_rule = |line: &DrawnLine<'_>| {
            if line.text.chars().all(is_in_rule) {
                let strokes: Vec<&str> = line.text.split_whitespace().collect();
                let is_as_long = line.trimmed().chars().count() + 2 >= barred.trimmed().chars().count();
                return strokes.iter().all(is_stroke) && is_as_long && [1, width].contains(&strokes.len());
            }
            let Some(strokes) = fields(line, is_joint, is_framed).filter(|it| it.iter().all(is_stroke)) else {
                return false;
            };
            let may_be_cells = has_dashes && strokes.iter().all(|it| it.trim() == "-") && !line.text.contains('+');
            strokes.len() == width && !may_be_cells
        };
        let mut table =
            Self { bands: vec![Vec::new()], has_rules: false, has_top: lines().next().is_some_and(is_rule) };
        for line in lines() {
            if is_rule(line) {
                table.has_rules = true;
                table.bands.push(Vec::new());
            } else {
                let is_cell = |cell: &&str| !cell.contains(is_joint) && !cell.contains("--") && !cell.contains('─');
                let cells = fields(line, Pen::is_down, is_framed).filter(|it| it.len() == width)?;
                table.bands.last_mut()?.push((line, cells.iter().all(is_cell).then_some(cells)?));
            }
        }
        table.bands.retain(|band| !band.is_empty());
        (width > 1 && !table.bands.is_empty()).then_some(table)
    }

    /// Whether each band is one row, whose cells are several lines tall.
    fn has_tall_cells(&self) -> bool {
        let has_one_mark_each = |band: &Vec<(&DrawnLine<'_>, Vec<&str>)>| {
            (0..band[0].1.len()).all(|column| {
                let marks = || band.iter().map(|row| row.1[column].trim()).filter(|mark| !mark.is_empty());
                marks().zip(marks().skip(1)).all(|(one, next)| one == next)
            })
        };
        self.bands.len() > 1 && self.bands.iter().all(|it| it.len() == self.bands[0].len() && has_one_mark_each(it))
    }

    fn sheet(&self) -> Result<CellSheet, Unreadable> {
        let mut sheet = CellSheet::new(SheetForm::Ruled);
        let height = if self.has_tall_cells() { self.bands[0].len() } else { 1 };
        for row in self.bands.iter().flat_map(|band| band.chunks(height)) {
            let cell = |column: usize| {
                let (line, cells) = row.iter().find(|it| !it.1[column].trim().is_empty()).unwrap_or(&row[0]);
                (line.offset_of(cells[column].trim_start()), once(cells[column].trim()))
            };
            sheet.push(row[0].0.span, (0..row[0].1.len()).map(cell))?;
        }
        Ok(sheet)
    }
}

fn is_in_rule(character: char) -> bool {
    Pen::is_across(character) || " :".contains(character)
}

fn is_in_rule_or_joint(character: char) -> bool {
    is_in_rule(character) || is_joint(character)
}

/// A character that fills a cell, such as `###`, counts once.
pub fn once(written: &str) -> &str {
    let first = written.chars().next().filter(|first| !first.is_numeric() && written.chars().all(|it| it == *first));
    first.map_or(written, |first| &written[..first.len_utf8()])
}

/// `None` unless every row has as many bars, and every rule is unbroken.
pub fn cut(lines: &[DrawnLine<'_>], hints: &Hints) -> Option<Result<CellSheet, Unreadable>> {
    let table = RuledTable::of(lines)?;
    let bars_are_walls = hints.wall.as_ref().is_some_and(|wall| wall.contains(Pen::is_down));
    let mut cells = table.bands.iter().flatten().flat_map(|row| &row.1);
    if hints.cut.is_none() && !table.has_rules && (bars_are_walls || cells.any(|cell| is_jumble(cell.trim()))) {
        return None;
    }
    let is_markdown = !table.has_top && table.bands.len() == 2 && table.bands[0].len() == 1;
    Some(table.sheet().and_then(|sheet| {
        let is_end = |mark: &str| is_usual_end(mark) || hints.written_ends().any(|end| end == mark);
        let has_only_ends = sheet.marks.iter().all(|mark| mark == BLANK || mark == "." || is_end(mark));
        if hints.cut.is_none() && has_only_ends && !is_markdown {
            let other = if table.has_top && lines[0].text.contains(is_joint) { "lines" } else { "characters" };
            let help =
                format!("pass `--cells table` if they only part the cells, or `--cells {other}` if they are walls");
            Err(unclear(lines[0].span, "these lines could be walls, or only rule a table", help))
        } else if is_markdown && hints.headers.is_none() && sheet.rows[0].spots.iter().all(|it| it.is_blank()) {
            let help = "pass `--headers row` if it is a header, or `--headers none` if it is floor";
            Err(unclear(lines[0].span, "this empty row could be the table's header, or floor", help))
        } else {
            Ok(sheet)
        }
    }))
}
