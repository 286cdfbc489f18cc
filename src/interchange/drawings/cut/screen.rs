//! Lines as they look on a screen, where a wide character takes two columns.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::characters::graphemes;
use crate::interchange::drawings::line::DrawnLine;
use crate::source::{Span, is_blank};

/// The right half of a wide character.
pub const CONTINUED: char = '\0';

/// Without the indentation that all its lines share, or the blanks at their ends.
pub struct ScreenText<'a> {
    pub lines: &'a [DrawnLine<'a>],
    /// For each column of each line, the first character that is shown there and its offset in the line.
    columns: Vec<Vec<(char, u32)>>,
}

impl<'a> ScreenText<'a> {
    pub fn new(lines: &'a [DrawnLine<'a>]) -> Self {
        let columns = |line: &DrawnLine<'_>| {
            let mut columns = Vec::new();
            for (at, grapheme) in graphemes(line.text.trim_end_matches(is_blank)) {
                let first = grapheme.chars().next().filter(|&first| !is_blank(first)).unwrap_or(' ');
                columns.push((first, at as u32));
                if grapheme.len() > 1 && grapheme.width() > 1 {
                    columns.push((if first == ' ' { ' ' } else { CONTINUED }, at as u32));
                }
            }
            columns
        };
        let mut columns: Vec<Vec<_>> = lines.iter().map(columns).collect();
        let indent = columns.iter().filter_map(|line| line.iter().position(|it| it.0 != ' ')).min().unwrap_or(0);
        columns.iter_mut().for_each(|line| _ = line.drain(..indent.min(line.len())));
        Self { lines, columns }
    }

    pub fn height(&self) -> usize {
        self.columns.len()
    }

    pub fn length(&self, y: usize) -> usize {
        self.columns[y].len()
    }

    /// With the blanks at its end.
    pub fn padded_length(&self, y: usize) -> usize {
        self.length(y) + self.lines[y].text.chars().rev().take_while(|&it| is_blank(it)).count()
    }

    pub fn width(&self) -> usize {
        self.columns.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// A blank, anywhere outside the text.
    pub fn at(&self, x: usize, y: usize) -> char {
        self.columns.get(y).and_then(|line| line.get(x)).map_or(' ', |column| column.0)
    }

    pub fn row(&self, y: usize) -> impl Iterator<Item = char> {
        self.columns[y].iter().map(|column| column.0)
    }

    fn byte(&self, x: usize, y: usize) -> usize {
        self.columns[y].get(x).map_or_else(|| self.lines[y].text.trim_end_matches(is_blank).len(), |it| it.1 as usize)
    }

    /// What is written in these columns, without the blanks around it, and its offset in the whole text.
    pub fn written(&self, columns: Range<usize>, y: usize) -> (usize, &'a str) {
        let (start, line) = (self.byte(columns.start, y), &self.lines[y]);
        let text = &line.text[start..self.byte(columns.end, y)];
        (line.offset(start + text.len() - text.trim_start_matches(is_blank).len()), text.trim_matches(is_blank))
    }

    pub fn span(&self, x: usize, y: usize) -> Span {
        self.lines[y].part(self.byte(x, y)..self.byte(x + 1, y))
    }
}
