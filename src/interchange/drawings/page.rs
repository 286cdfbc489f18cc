//! Finds the lines of a drawing among what stands around it: a title, a size, a code fence.

use super::line::DrawnLine;
use super::sheet::{CellSheet, SheetForm, too_large};
use super::titles::{MOST_TITLES, is_title, is_underline};
use super::{brackets, fence, moving_ai, prefix, size};
use crate::interchange::{Hints, Unreadable, delimited, unclear};
use crate::model::MAX_SIDE;
use crate::source::{self, Span, is_blank};

#[derive(Default)]
pub struct DrawingText<'a> {
    pub text: &'a str,
    /// The first and the last are not blank.
    pub lines: Vec<DrawnLine<'a>>,
    /// The blank lines around them, which some forms have as rows of floor.
    above: Vec<DrawnLine<'a>>,
    below: Vec<DrawnLine<'a>>,
    pub titles: Vec<Span>,
    /// The one or two numbers that give its size.
    size: Vec<usize>,
    size_line: Span,
    /// The size line is what `--headers row` meant.
    pub has_lost_header_row: bool,
    has_prefix: bool,
    is_double_spaced: bool,
    /// What a first line such as `sep=;` says.
    pub stated_delimiter: Option<u8>,
    pub is_map: bool,
}

impl<'a> DrawingText<'a> {
    /// With nothing around its lines.
    pub fn bare(text: &'a str, lines: Vec<DrawnLine<'a>>) -> Self {
        Self { text, lines, ..Self::default() }
    }

    pub fn of(text: &'a str, within: Span, hints: &Hints) -> Result<Self, Unreadable> {
        let line = |span: Span| {
            let span = Span::new(within.start() + span.start(), within.start() + span.end());
            DrawnLine { text: text[span].into(), span }
        };
        let mut page = Self::bare(text, Vec::new());
        for line in source::lines(&text[within]).skip_while(|it| it.is_empty()).map(line).filter_map(fence::remove) {
            match page.lines.len() < 4 * MAX_SIDE {
                true => page.lines.push(line),
                false if line.is_blank() => {}
                false => return Err(too_large(line.span)),
            }
        }
        page.has_prefix = prefix::remove(&mut page.lines, hints);
        page.below = page.lines.split_off(page.lines.iter().rposition(|it| !it.is_blank()).map_or(0, |last| last + 1));
        page.take(0);
        page.stated_delimiter = page.lines.first().and_then(|line| delimited::stated_delimiter(&line.text));
        if page.stated_delimiter.is_some() {
            page.take(1);
        }
        match moving_ai::header(&page.lines)? {
            Some(header) => {
                (page.size, page.size_line, page.is_map) = (header.size.to_vec(), header.span, true);
                page.take(header.lines);
            }
            None => page.take_headings(hints)?,
        }
        page.has_prefix = page.has_prefix || prefix::remove(&mut page.lines, hints);
        if page.lines.iter().all(DrawnLine::is_blank) {
            return Err(unclear(Span::at(within.start()), "there is no drawing here", "the input has no rows"));
        }
        // With no floor in the other lines, the empty ones may be rows of floor that have lost their blanks.
        page.is_double_spaced = page.lines.len() > 3
            && !hints.has_blank_floor()
            && page.lines.iter().skip(1).step_by(2).all(|line| line.text.is_empty())
            && page.lines.iter().any(|line| line.text.contains(|it| is_blank(it) || ".0,;-_O".contains(it)));
        if page.is_double_spaced {
            page.lines.retain(|line| !line.text.is_empty());
        }
        Ok(page)
    }

    /// Removes so many lines from the top, and the blank ones after them.
    fn take(&mut self, count: usize) {
        let blank = self.lines[count..].iter().take_while(|line| line.is_blank()).count();
        self.above = self.lines.drain(..count + blank).skip(count).collect();
    }

    fn take_headings(&mut self, hints: &Hints) -> Result<(), Unreadable> {
        while let [first, rest @ ..] = &self.lines[..]
            && !rest.is_empty()
            && brackets::opening(&first.text).is_none()
        {
            let span = first.span;
            let is_heading =
                || is_title(first, rest, hints) || !self.titles.is_empty() && is_underline(first, rest, hints);
            // A row of empty cells above a line shows that the table has begun.
            let may_be_size = self.size.len() < 2 && !self.above.last().is_some_and(|it| it.text.contains('\t'));
            let below = self.below.iter().take_while(|line| line.text.contains('\t'));
            let rows: Vec<DrawnLine<'_>> = rest.iter().chain(below).cloned().collect();
            let size = if may_be_size { size::read(first, &rows, hints)? } else { None };
            match size.filter(|size| self.size.len() + size.sides.len() <= 2) {
                Some(size) => {
                    self.size_line = if self.size.is_empty() { span } else { self.size_line.to(span) };
                    self.size.extend(size.sides);
                    self.has_lost_header_row |= size.is_header_row;
                }
                None if self.titles.len() < MOST_TITLES && is_heading() => self.titles.push(span),
                None => break,
            }
            self.take(1);
        }
        Ok(())
    }

    /// Its lines, with the blank ones next to them for which `is_row` holds.
    pub fn with_blank_rows(&self, is_row: impl Fn(&DrawnLine<'_>) -> bool) -> Vec<DrawnLine<'a>> {
        let first = self.above.iter().rposition(|line| !is_row(line)).map_or(0, |last| last + 1);
        let below = self.below.iter().take_while(|line| is_row(line));
        self.above[first..].iter().chain(&self.lines).chain(below).cloned().collect()
    }

    pub fn has_size(&self) -> bool {
        !self.size.is_empty()
    }

    /// Tools give the rows first or the columns first. For a drawing in lines they count cells or characters.
    pub fn check_size(&self, sheet: &CellSheet) -> Result<(), Unreadable> {
        let cells = [sheet.rows.len(), sheet.width()];
        let characters = [self.lines.len(), self.lines[0].trimmed().chars().count()];
        let fits = |[height, width]: [usize; 2]| match self.size[..] {
            [one] => one == height,
            [one, other] => [one, other] == [height, width] || !self.is_map && [other, one] == [height, width],
            _ => true,
        };
        if fits(cells) || sheet.form.has_thin_walls() && fits(characters) {
            return Ok(());
        }
        let size = self.size.iter().map(usize::to_string).collect::<Vec<_>>().join(" by ");
        let noun = if sheet.form == SheetForm::Map { "map" } else { "drawing" };
        let message = format!("the header says {size}, but the {noun} is {} by {}", cells[0], cells[1]);
        Err(unclear(self.size_line, message, "the file may be cut short; if this line is no size, remove it"))
    }

    pub fn passed_over(&self) -> impl Iterator<Item = &'static str> {
        let parts = [
            (!self.titles.is_empty(), "a title"),
            (!self.size.is_empty() && !self.is_map, "a size line"),
            (self.has_prefix, "what stands before every line"),
            (self.is_double_spaced, "the empty line after each row"),
        ];
        parts.into_iter().filter_map(|(is_there, part)| is_there.then_some(part))
    }
}
