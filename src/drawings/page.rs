//! Finds the lines of a drawing among what stands around it: a title, a size, a code fence.

use std::collections::BTreeSet;

use super::hints::Hints;
use super::line::Line;
use super::sheet::{Form, Sheet, too_large};
use super::{Refusal, brackets, moving_ai, unclear};
use crate::model::MAX_SIDE;
use crate::source::{self, Span, is_blank};

/// No more lines than this are taken for titles, and so many below them show what the drawing is made of.
const MOST_TITLES: usize = 4;
const SAMPLE_LINES: usize = 40;

pub struct Page<'a> {
    pub text: &'a str,
    /// The first and the last are not blank.
    pub lines: Vec<Line<'a>>,
    pub titles: Vec<Span>,
    /// The one or two numbers that give its size.
    size: Vec<usize>,
    size_line: Span,
    pub is_map: bool,
}

impl<'a> Page<'a> {
    pub fn of(text: &'a str, within: Span, hints: &Hints) -> Result<Self, Refusal> {
        let line = |span: Span| {
            let span = Span::new(within.start() + span.start(), within.start() + span.end());
            Line { text: text[span].into(), span }
        };
        let is_fence = |line: &Line<'_>| ["```", "\"\"\"", "'''"].iter().any(|fence| line.trimmed().starts_with(fence));
        let mut lines = Vec::new();
        for line in source::lines(&text[within]).map(line).skip_while(Line::is_blank).filter(|line| !is_fence(line)) {
            match lines.len() < 4 * MAX_SIDE {
                true => lines.push(line),
                false if line.is_blank() => {}
                false => return Err(too_large(line.span)),
            }
        }
        lines.truncate(lines.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1));
        let mut page = Self { text, lines, titles: Vec::new(), size: Vec::new(), size_line: within, is_map: false };
        match moving_ai::header(&page.lines)? {
            Some(header) => {
                (page.size, page.size_line, page.is_map) = (header.size.to_vec(), header.span, true);
                page.take(header.lines);
            }
            None => page.take_headings(hints),
        }
        if page.lines.is_empty() {
            return Err(unclear(Span::at(within.start()), "there is no drawing here", "the input has no rows"));
        }
        if page.lines.iter().skip(1).step_by(2).all(|line| line.text.is_empty()) {
            page.lines.retain(|line| !line.text.is_empty());
        }
        Ok(page)
    }

    /// Removes so many lines from the top, and the empty ones after them.
    fn take(&mut self, count: usize) {
        let empty = self.lines[count..].iter().take_while(|line| line.is_blank()).count();
        self.lines.drain(..count + empty);
    }

    fn take_headings(&mut self, hints: &Hints) {
        self.take(0);
        while let [first, rest @ ..] = &self.lines[..]
            && !rest.is_empty()
            && brackets::opening(&first.text).is_none()
        {
            let span = first.span;
            match size_in(first, rest).filter(|size| self.size.len() + size.len() <= 2) {
                Some(size) => {
                    self.size_line = if self.size.is_empty() { span } else { self.size_line.to(span) };
                    self.size.extend(size);
                }
                None if self.titles.len() < MOST_TITLES && is_title(first, rest, hints) => self.titles.push(span),
                None => return,
            }
            self.take(1);
        }
    }

    /// Tools give the rows first or the columns first. For a drawing in lines they count cells or characters.
    pub fn check_size(&self, sheet: &Sheet) -> Result<(), Refusal> {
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
        let noun = if sheet.form == Form::Map { "map" } else { "drawing" };
        let message = format!("the header says {size}, but the {noun} is {} by {}", cells[0], cells[1]);
        Err(unclear(self.size_line, message, "the file may be cut short; if this line is no size, remove it"))
    }

    pub fn has_size(&self) -> bool {
        !self.size.is_empty() && !self.is_map
    }
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| is_blank(it) || ",;".contains(it)).filter(|token| !token.is_empty())
}

/// The numbers of a line such as `5 8`, `5x8` or `10`, unless it could be the first row of what follows.
fn size_in(line: &Line<'_>, rest: &[Line<'_>]) -> Option<Vec<usize>> {
    let numbers = tokens(&line.text).flat_map(|token| token.split(['x', '×'])).filter(|number| !number.is_empty());
    let size: Vec<usize> = numbers.take(3).map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let next = rest.iter().find(|next| !next.is_blank())?.trimmed();
    let is_like_next = match tokens(&line.text).count() {
        1 => next.chars().count() == line.trimmed().chars().count(),
        count => tokens(next).count() == count,
    };
    // Rows and columns may each have a line.
    let is_half_of_a_size = rest.get(1).is_some_and(|third| third.trimmed().len() > 4) && next.len() <= 4;
    let has_digits = next.contains(|it: char| it.is_ascii_digit());
    let is_row = is_like_next && has_digits && !is_half_of_a_size || line.trimmed().len() > 11;
    let is_padded = line.trimmed().starts_with(['0', 'x']) || line.trimmed().ends_with('x');
    ((1..=2).contains(&size.len()) && !is_row && !is_padded).then_some(size)
}

fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphabetic()).filter(|word| word.len() >= 3)
}

/// Whether a line has a word that is made of other letters than the drawing below it is.
fn is_title(line: &Line<'_>, rest: &[Line<'_>], hints: &Hints) -> bool {
    let rest = || rest.iter().filter(|line| !line.is_blank());
    let below = || rest().skip(rest().count().saturating_sub(1).min(MOST_TITLES - 1)).take(SAMPLE_LINES);
    let letters: BTreeSet<char> = below().flat_map(|line| line.text.chars()).filter(|it| it.is_alphabetic()).collect();
    let Some(next) = rest().next() else { return false };
    // A row with a start, a door and a knight side by side is no word.
    let least = if next.trimmed().chars().count() == line.trimmed().chars().count() { 4 } else { 3 };
    let is_foreign = |word: &str| {
        let foreign = || word.chars().filter(|letter| !letters.contains(letter));
        let least = if word.is_ascii() { least } else { 2 };
        foreign().collect::<BTreeSet<_>>().len() >= least && 2 * foreign().count() > word.chars().count()
    };
    let is_cell = |word: &str| hints.names(word) || below().any(|line| words_in(&line.text).any(|it| it == word));
    let fields = |line: &Line<'_>| line.text.matches([',', ';', '\t']).count();
    let is_table_row = fields(line) > 0
        && fields(line) == fields(next)
        && line.text.trim_end_matches([',', ';', '\t']).contains([',', ';', '\t']);
    words_in(&line.text).any(is_foreign) && !words_in(&line.text).any(is_cell) && !is_table_row
}
