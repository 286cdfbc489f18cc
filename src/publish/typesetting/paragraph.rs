//! Breaks a paragraph into lines, and orders each by the Unicode bidirectional algorithm. Nothing is ever cut off.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;
use unicode_bidi::{Direction, Level, ParagraphBidiInfo};
use unicode_segmentation::UnicodeSegmentation;

use super::block::{Block, Item};
use super::fonts::{Fonts, Weight};
use super::shaping::{Run, shape};
use super::text::{Align, Line, Style, Text};
use crate::words;

/// In ems.
const AFTER_A_PARAGRAPH: f64 = 0.3;
const BULLET_INDENT: f64 = 1.3;
/// So many lines of a paragraph stand together at the foot or the head of a page.
const LEAST_LINES: usize = 2;
/// A byte-order mark, and a soft hyphen, at which a line would break with no hyphen to show for it.
const UNPRINTED: [char; 2] = ['\u{FEFF}', '\u{AD}'];

/// Some text, its weight, and whether it runs from right to left.
type Shapeable = (String, Weight, bool);

pub struct Typesetter {
    pub fonts: Fonts,
    shaped: RefCell<FxHashMap<Shapeable, Vec<Arc<Run>>>>,
}

/// What stands between two places where a line may break.
#[derive(Debug)]
struct Word {
    letters: Range<usize>,
    /// Past the spaces that follow.
    end: usize,
    /// In ems, of the letters and of those spaces.
    widths: [f64; 2],
}

impl Fragment for Word {
    fn width(&self) -> f64 {
        self.widths[0]
    }

    fn whitespace_width(&self) -> f64 {
        self.widths[1]
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

struct Paragraph<'a> {
    setter: &'a Typesetter,
    bidi: ParagraphBidiInfo<'a>,
    weight: Weight,
}

impl Paragraph<'_> {
    /// In the order of the text.
    fn runs(&self, range: Range<usize>) -> Vec<(Level, Arc<Run>)> {
        let (mut runs, mut start, mut shaped) = (Vec::new(), range.start, self.setter.shaped.borrow_mut());
        for levels in self.bidi.levels[range].chunk_by(Level::eq) {
            let text = self.bidi.text[start..start + levels.len()].replace(words::is_typographic_mark, "");
            start += levels.len();
            if text.is_empty() {
                continue;
            }
            let pieces = shaped.entry((text, self.weight, levels[0].is_rtl())).or_insert_with_key(
                |(text, weight, is_right_to_left)| {
                    shape(text, &self.setter.fonts.of_weight(*weight), *is_right_to_left)
                },
            );
            runs.extend(pieces.iter().map(|run| (levels[0], run.clone())));
        }
        runs
    }

    fn word(&self, range: Range<usize>) -> Word {
        let spaces = range.start + self.bidi.text[range.clone()].trim_end_matches([' ', '\u{3000}']).len();
        let width = |range: Range<usize>| self.runs(range).iter().map(|(_, run)| run.width()).sum();
        Word {
            widths: [range.start..spaces, spaces..range.end].map(width),
            letters: range.start..spaces,
            end: range.end,
        }
    }

    /// A word that is wider than a line is parted between its letters.
    fn words(&self, ems: f64) -> Vec<Word> {
        let (mut words, mut start) = (Vec::new(), 0);
        for (end, _) in unicode_linebreak::linebreaks(self.bidi.text) {
            let whole = self.word(start..end);
            if whole.width() <= ems {
                words.push(whole);
            } else {
                let letters = self.bidi.text[start..end].grapheme_indices(true);
                let letters =
                    Vec::from_iter(letters.map(|(at, letter)| self.word(start + at..start + at + letter.len())));
                // Together, letters may be a little wider than they are apart.
                let parts = wrap_first_fit(&letters, &[ems - 0.5]).into_iter();
                words.extend(parts.map(|part| self.word(part[0].letters.start..part[part.len() - 1].end)));
            }
            start = end;
        }
        words
    }

    fn line(&self, words: &[Word]) -> Option<Line> {
        let (first, last) = (words.first()?, words.last()?);
        let ranges = words.iter().flat_map(|word| [word.letters.clone(), word.letters.end..word.end]);
        let (levels, runs): (Vec<Level>, Vec<Arc<Run>>) =
            ranges.take(2 * words.len() - 1).flat_map(|range| self.runs(range)).unzip();
        Some(Line {
            text: self.bidi.text[first.letters.start..last.end].into(),
            is_right_to_left: self.bidi.paragraph_level.is_rtl() || levels.iter().min().is_some_and(Level::is_rtl),
            runs: ParagraphBidiInfo::reorder_visual(&levels).into_iter().map(|run| runs[run].clone()).collect(),
        })
    }
}

fn is_right_to_left(text: &str) -> bool {
    unicode_bidi::get_base_direction(text) == Direction::Rtl
}

impl Typesetter {
    pub fn new(fonts: Fonts) -> Self {
        Self { fonts, shaped: RefCell::default() }
    }

    /// A line break in the text is kept.
    fn lines(&self, text: &str, weight: Weight, ems: f64) -> Vec<Line> {
        let of_one = |line: &str| {
            let line = String::from_iter(
                line.trim().chars().filter(|it| !UNPRINTED.contains(it)).map(words::visible_in_print),
            );
            self.fonts.provide(&line, weight);
            let bidi = ParagraphBidiInfo::new(if line.is_empty() { " " } else { &line }, None);
            let paragraph = Paragraph { setter: self, bidi, weight };
            Vec::from_iter(
                wrap_first_fit(&paragraph.words(ems), &[ems]).into_iter().filter_map(|words| paragraph.line(words)),
            )
        };
        text.trim().split_terminator(['\n', '\u{2028}', '\u{2029}']).flat_map(of_one).collect()
    }

    /// Never wrapped, and so of no width: it is aligned on a point.
    pub fn line(&self, text: &str, style: Style) -> Text {
        Text { style, width: 0.0, lines: self.lines(text, style.weight, f64::MAX), opens: None }
    }

    /// On one line.
    pub fn width(&self, text: &str, style: Style) -> f64 {
        let lines = self.lines(text, style.weight, f64::MAX);
        lines.iter().flat_map(|line| &line.runs).map(|run| run.width() * style.size).sum()
    }

    /// In pieces, between which a page may end.
    pub fn paragraph(&self, text: &str, style: Style, width: f64) -> Vec<Block> {
        let start = if is_right_to_left(text) { Align::Right } else { Align::Left };
        let style = if style.align == Align::Start { style.aligned(start) } else { style };
        let mut lines = self.lines(text, style.weight, width / style.size).into_iter();
        let mut pieces = Vec::new();
        while lines.len() > 0 {
            let is_last = lines.len() < 2 * LEAST_LINES;
            let lines = Vec::from_iter(lines.by_ref().take(if is_last { usize::MAX } else { LEAST_LINES }));
            let opens = pieces.is_empty().then(|| text.into());
            let text = Text { style, width, lines, opens };
            let after = if is_last { AFTER_A_PARAGRAPH * style.size } else { 0.0 };
            pieces.push(Block::of([width, text.height() + after], Item::Text(text)));
        }
        pieces
    }

    /// In one piece.
    pub fn block(&self, text: &str, style: Style, width: f64) -> Block {
        Block::stack(self.paragraph(text, style, width))
    }

    /// It stays on the same page as what follows.
    pub fn heading(&self, text: &str, style: Style, width: f64) -> Vec<Block> {
        self.paragraph(text, style.bold(), width).into_iter().map(Block::kept_with_next).collect()
    }

    pub fn bullet(&self, text: &str, style: Style, width: f64) -> Vec<Block> {
        let indent = BULLET_INDENT * style.size;
        let (left, side) = if is_right_to_left(text) { (0.0, Align::Right) } else { (indent, Align::Left) };
        let mut bullet = Some(self.block("•", style.aligned(side), width));
        let pieces = self.paragraph(text, style, width - indent).into_iter();
        pieces.map(|piece| bullet.take().unwrap_or_default().with([left, 0.0], piece)).collect()
    }

    /// A heading, with a short aside at the right of its first line.
    pub fn row(&self, (label, style): (&str, Style), (aside, small): (&str, Style), width: f64) -> Vec<Block> {
        let taken = if aside.is_empty() { 0.0 } else { self.width(aside, small) + style.size };
        let mut aside = Some(self.block(aside, small.aligned(Align::Right), width));
        let pieces = self.heading(label, style.aligned(Align::Left), width - taken).into_iter();
        pieces.map(|piece| piece.with([0.0, style.size - small.size], aside.take().unwrap_or_default())).collect()
    }
}
