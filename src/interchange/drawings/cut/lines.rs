//! Walls as lines between posts: `+--+`, `o---o`, `|---|`, or box-drawing characters with or without rows of cells.

use super::canvas::Canvas;
use super::cutter::Cutter;
use super::lattice::{Lattice, MEND, is_room};
use super::pen::{Pen, has_blank_posts, post_along};
use super::unposted::Unposted;
use crate::interchange::drawings::line::Line;
use crate::interchange::drawings::sheet::Sheet;
use crate::interchange::{Hints, Unreadable, unclear};

/// So many lines of labels may stand above or below a frame.
const MOST_OUTSIDE: usize = 3;

/// `None` unless it is drawn in lines, and has more of them than a frame.
pub fn cut(lines: &[Line<'_>], hints: &Hints) -> Option<Result<Sheet, Unreadable>> {
    let drawn = Pen::of(lines);
    let Some(pen) = drawn.or_else(|| Pen::without_posts(lines)) else { return refuse_unframed(lines, hints).map(Err) };
    let canvas = Canvas::new(lines);
    let posted = match drawn {
        Some(pen) => by_posts(&canvas, pen, hints),
        None => refuse_unframed(lines, hints).map(Err),
    };
    let has_posts = |y: usize| (1..canvas.length(y).saturating_sub(1)).any(|x| pen.is_post(canvas.at(x, y)));
    let is_grid = matches!(&posted, Some(Ok(sheet)) if sheet.rows.len().min(sheet.width()) > 1);
    let is_frame_posted = drawn.is_some() && has_posts(0) && has_posts(canvas.height() - 1);
    if is_frame_posted || is_grid && (0..canvas.height()).any(has_posts) || has_dotted_floor(lines) {
        return posted;
    }
    let unposted = Unposted::new(&canvas, pen, hints);
    unposted.read().or(posted).or_else(|| unposted.doubt().map(Err))
}

/// With no blank anywhere, it is blocks of `+`, `-` and `|` on a floor of dots.
fn has_dotted_floor(lines: &[Line<'_>]) -> bool {
    lines.iter().all(|line| !line.trimmed().contains(' ')) && lines.iter().any(|line| line.text.contains(".."))
}

fn by_posts(canvas: &Canvas<'_>, pen: Pen, hints: &Hints) -> Option<Result<Sheet, Unreadable>> {
    let is_chosen = hints.cut.is_some() || hints.columns.is_some();
    let (right, bottom) = (canvas.width() - 1, canvas.height() - 1);
    let is_inside =
        |x: usize, y: usize| (1..right).contains(&x) && ((1..bottom).contains(&y) || pen.is_post(canvas.at(x, y)));
    let has_inner_lines =
        (0..=bottom).any(|y| canvas.row(y).enumerate().any(|(x, it)| pen.is_line(it) && is_inside(x, y)));
    if !has_inner_lines && !is_chosen {
        return None;
    }
    let sheet = Lattice::of(canvas, pen, hints).and_then(|lattice| Cutter { canvas, pen, lattice }.read());
    let is_of_blocks = match &sheet {
        _ if is_chosen => false,
        Ok(sheet) => sheet.rows.len().min(sheet.width()) == 1 && bottom > 2 && is_room(canvas, pen),
        Err(_) => has_dotted_floor(canvas.lines) || is_room(canvas, pen),
    };
    (!is_of_blocks).then_some(sheet)
}

/// For rows of posts that have something above and below them, or are drawn with other characters.
fn refuse_unframed(lines: &[Line<'_>], hints: &Hints) -> Option<Unreadable> {
    let is_corner = |it: char| !it.is_ascii() && !matches!(Pen::arms(it), 0 | 5 | 10);
    let has_posts =
        |line: &Line<'_>| post_along(line).is_some() || has_blank_posts(line) || line.text.contains(is_corner);
    let first = lines.iter().take(MOST_OUTSIDE + 1).position(has_posts)?;
    let last = lines.len() - 1 - lines.iter().rev().take(MOST_OUTSIDE + 1).position(has_posts)?;
    let has_bars = lines.iter().any(|line| line.text.contains(Pen::is_down));
    // With no bars it could be blocks on a floor of dashes, unless every second line is of posts.
    let take_turns = || lines.iter().enumerate().all(|(y, line)| y.is_multiple_of(2) || !has_posts(line));
    let is_in_lines = has_bars || (first, last) == (0, lines.len() - 1) && take_turns();
    let message = match first {
        0 => "this is drawn in lines, but not with posts such as `+` and walls of `-` and `|`",
        _ => "this is outside the frame",
    };
    (first < last && is_in_lines && !hints.floor.contains(['-', '_'])).then(|| unclear(lines[0].span, message, MEND))
}
