//! The characters that a drawing in lines is made with.

use super::screen::CONTINUED;
use crate::interchange::drawings::line::DrawnLine;

/// The characters that have each set of arms: up 1, right 2, down 4, left 8.
const BY_ARMS: [&str; 16] = [
    "",
    "╵╹",
    "╶╺",
    "└┗╚╰╘╙┕┖",
    "╷╻",
    "|│┃║┆┊╎",
    "┌┏╔╭╒╓┍┎",
    "├┣╠╞╟┝┠",
    "╴╸",
    "┘┛╝╯╛╜┙┚",
    "-=─━═┄┈╌",
    "┴┻╩╧╨┷┸",
    "┐┓╗╮╕╖┑┒",
    "┤┫╣╡╢┥┨",
    "┬┳╦╤╥┯┰",
    "┼╋╬╪╫┿╂",
];
/// Any other post is known only by its even steps.
const POSTS: &str = "+o.*O·•";

/// What a drawing's lines are made with.
#[derive(Clone, Copy)]
pub struct Pen {
    /// `None` if its corners are box-drawing characters.
    pub post: Option<char>,
}

impl Pen {
    const UP: u8 = 1;
    pub const RIGHT: u8 = 2;
    pub const DOWN: u8 = 4;
    const LEFT: u8 = 8;

    /// `None` unless the first or the last line is a frame's, and there are sides too.
    pub fn of(lines: &[DrawnLine<'_>]) -> Option<Self> {
        let pen = |line: &DrawnLine<'_>| {
            let (text, first) = (line.trimmed(), line.trimmed().chars().next()?);
            let pen = Self { post: POSTS.contains(first).then_some(first).or_else(|| post_along(line)) };
            let is_frame = text.contains(Self::is_across)
                || pen.post.is_none() && text.chars().filter(|&it| pen.is_post(it)).count() > 2;
            let drawn = text.chars().filter(|&it| pen.is_line(it) || Some(it) == pen.post || it == ' ').count();
            (is_frame
                && 3 * drawn > 2 * text.chars().count()
                && (pen.post.is_some() || text.contains(|it: char| !it.is_ascii() && pen.is_line(it))))
            .then_some(pen)
        };
        let has_sides = lines.iter().any(|line| line.text.contains(|it| Self::arms(it) & Self::UP != 0));
        [lines.first()?, lines.last()?].into_iter().find_map(pen).filter(|_| has_sides)
    }

    /// The same for a frame such as `|---|---|` or `---------`, which has only `-` and `|` where its posts would be.
    pub fn without_posts(lines: &[DrawnLine<'_>]) -> Option<Self> {
        let is_frame = |line: &DrawnLine<'_>| {
            let text = line.trimmed();
            let drawn = text.chars().filter(|&it| Self::arms(it) != 0 || it == ' ').count();
            ["--", "==", "|-|"].iter().any(|stroke| text.contains(stroke)) && 3 * drawn > 2 * text.chars().count()
        };
        let has_sides = lines.iter().any(|line| line.text.contains(Self::is_down));
        (has_sides && [lines.first()?, lines.last()?].into_iter().any(is_frame)).then_some(Self { post: None })
    }

    pub fn arms(character: char) -> u8 {
        match character {
            '|' | '-' | '=' | '─'..='╿' => {
                BY_ARMS.iter().position(|set| set.contains(character)).unwrap_or(0) as u8
            }
            _ => 0,
        }
    }

    pub fn opposite(arm: u8) -> u8 {
        (arm << 2 | arm >> 2) & 15
    }

    pub fn is_across(character: char) -> bool {
        Self::arms(character) == Self::LEFT | Self::RIGHT
    }

    pub fn is_down(character: char) -> bool {
        Self::arms(character) == Self::UP | Self::DOWN
    }

    /// Whether it has arms, and is no straight line.
    pub fn is_corner(character: char) -> bool {
        Self::arms(character) != 0 && !Self::is_across(character) && !Self::is_down(character)
    }

    /// A corner, an end or a junction, which can stand only at a post. Letters and dots are also marks, so they are not.
    pub fn is_post(self, character: char) -> bool {
        Self::is_corner(character) || character == '+' || Some(character) == self.post && character != '.'
    }

    pub fn is_line(self, character: char) -> bool {
        Self::arms(character) != 0 || self.is_post(character)
    }

    pub fn is_open(self, character: char) -> bool {
        character == ' ' || character == '.' && self.post != Some('.')
    }

    /// Whether it is written in a cell, and is no part of the walls.
    pub fn is_mark(self, character: char) -> bool {
        !self.may_be_at_a_post(character) && character != CONTINUED
    }

    pub fn may_be_at_a_post(self, character: char) -> bool {
        self.is_line(character) || " .·:'`".contains(character)
    }
}

/// The one character that stands at even steps along a line such as `:--:  :--:`, with strokes or blanks between.
pub fn post_along(line: &DrawnLine<'_>) -> Option<char> {
    let is_stroke = |it: char| Pen::is_across(it) || it == '_';
    let post = line.trimmed().chars().next().filter(|&first| Pen::arms(first) == 0 && first != '_')?;
    let mut sides = line.trimmed().strip_prefix(post)?.strip_suffix(post)?.split(post).peekable();
    let length = sides.peek()?.chars().count();
    let is_side = |side: &str| {
        side.chars().count() == length && (side.chars().all(is_stroke) || side.chars().all(|it| it == ' '))
    };
    (line.text.matches(post).count() > 2 && line.text.contains(is_stroke) && sides.all(is_side)).then_some(post)
}

/// Whether it is a line such as `--- --- ---`, which has blanks where its posts would be.
pub fn has_blank_posts(line: &DrawnLine<'_>) -> bool {
    let mut sides = line.text.split_whitespace();
    sides.next().is_some_and(|first| {
        first.len() > 1 && first.chars().all(Pen::is_across) && sides.clone().count() > 0 && sides.all(|it| it == first)
    })
}
