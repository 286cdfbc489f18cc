//! Walls as lines between posts: `+--+`, `o---o`, `|---|`, box-drawing characters, or a frame with no posts at all.

use super::OR_CHARACTERS;
use super::cutter::{Cutter, MEND};
use super::pen::{Pen, has_blank_posts, post_along};
use super::posts::{LineDrawing, Posts};
use super::screen::ScreenText;
use crate::interchange::drawings::line::DrawnLine;
use crate::interchange::drawings::sheet::CellSheet;
use crate::interchange::{Hints, Unreadable, unclear};
use crate::words;

/// So many lines of labels may stand above or below a frame.
const MOST_OUTSIDE: usize = 3;
/// A cell that is wider or taller than this, with no posts to show it, may as well be several.
const USUAL_STEPS: [usize; 2] = [6, 3];
const WIDEST_UNPOSTED: usize = 12;
const TALLEST_UNPOSTED: usize = 4;
/// From this step on, blocks would not leave every mark in the middle of a cell by chance.
const TELLING_STEP: usize = 4;

/// `None` unless it is drawn in lines. Those with no posts are thin walls only if they fit too well to be blocks.
pub fn cut(lines: &[DrawnLine<'_>], hints: &Hints) -> Option<Result<CellSheet, Unreadable>> {
    let drawn = Pen::of(lines);
    let Some(pen) = drawn.or_else(|| Pen::without_posts(lines)) else { return refuse_unframed(lines, hints).map(Err) };
    let screen = ScreenText::new(lines);
    let drawing = LineDrawing::new(&screen, pen);
    let has_posts = |y: usize| drawn.is_some() && drawing.inner_posts(y).next().is_some();
    let is_posted = has_posts(0) || has_posts(drawing.bottom);
    let is_chosen = hints.cut.is_some() || hints.columns.is_some();
    let has_dotted_floor =
        lines.iter().all(|it| !it.trimmed().contains(' ')) && lines.iter().any(|it| it.text.contains(".."));
    let reading = posts(&drawing, is_posted, hints)
        .and_then(|posts| Cutter { screen: &screen, pen, posts: &posts }.read().map(|sheet| (posts, sheet)));
    match reading {
        _ if is_posted && !has_dotted_floor || hints.cut.is_some() || is_chosen && reading.is_ok() => {
            Some(reading.map(|it| it.1))
        }
        Ok((_, sheet)) if (0..=drawing.bottom).any(has_posts) => Some(Ok(sheet)),
        _ if has_dotted_floor => None,
        Ok((posts, sheet)) if is_evident(&drawing, &posts) => Some(Ok(sheet)),
        _ if drawing.inner_lines > 0 && !drawing.shows_any() && has_any_posts(&drawing) => {
            let help = "pass `--cells lines` if they stand between the cells, or `--cells characters` if each of their \
                        characters is a cell";
            Some(Err(unclear(lines[0].span, "these lines could be thin walls, or blocks", help)))
        }
        _ => {
            drawn.is_none().then(|| refuse_unframed(lines, hints)).flatten().or_else(|| refuse_slip(&drawing)).map(Err)
        }
    }
}

fn divisors(length: usize) -> impl Iterator<Item = usize> {
    (1..=length).rev().filter(move |step| length.is_multiple_of(*step))
}

/// The widest steps that every line keeps to. If there are none, the nearest, so that the slip can be pointed at.
fn posts(drawing: &LineDrawing<'_>, is_posted: bool, hints: &Hints) -> Result<Posts, Unreadable> {
    let &LineDrawing { screen, pen, right, bottom, .. } = drawing;
    let (is_drawn, is_chosen) = (is_posted && pen.post.is_some(), hints.cut.is_some() || hints.columns.is_some());
    let refuse = |message: &str, help: &str| Err(unclear(screen.lines[0].span, message, help));
    // Only box-drawing characters can show a wall between two posts that touch.
    let may_touch = pen.post.is_none() && !screen.lines[0].text.is_ascii();
    let may_be_one_row = is_posted || is_chosen && pen.post.is_some() || drawing.shows_any();
    let slips = |strays: &dyn Fn(usize) -> bool| (0..=bottom).filter(|&y| strays(y)).take(2).count();
    let is_dense = || (0..=bottom).all(|y| screen.row(y).filter(|&it| it == ' ').count() < 2);
    let across = divisors(right)
        .filter(|&step| {
            hints.columns.map_or(step < right || is_chosen && pen.post.is_some(), |given| given * step == right)
        })
        .filter(|&step| {
            (step > 1 || may_touch && (is_chosen || is_dense())) && (is_posted || is_chosen || step <= WIDEST_UNPOSTED)
        })
        .map(|step| (step, slips(&|y| drawing.strays_across(y, step))));
    let down = divisors(bottom)
        .filter(|&step| (step > 1 || may_touch) && (step < bottom || may_be_one_row))
        .map(|step| (step, slips(&|y| drawing.strays_down(y, y.is_multiple_of(step)))));
    let [across, down]: [Vec<(usize, usize)>; 2] = [across.collect(), down.collect()];
    let choices = |axis: usize, steps: &[(usize, usize)]| likeliest(drawing, axis, steps, is_posted, is_chosen);
    // Posts that are drawn along the whole top may be any distance apart.
    let drawn: Vec<usize> = [0].into_iter().chain(drawing.inner_posts(0)).chain([right]).collect();
    let is_uneven = is_drawn
        && hints.columns.is_none()
        && drawing.inner_posts(0).eq(drawing.inner_posts(bottom))
        && drawn.windows(2).all(|pair| pair[1] > pair[0] + 1)
        && drawn.windows(2).any(|pair| pair[1] - pair[0] != drawn[1]);
    let xs = match choices(0, &across)[..] {
        _ if is_uneven => drawn,
        [] => return refuse("the posts and walls of this drawing do not line up", MEND),
        [step] => (0..=right).step_by(step).collect(),
        ref steps => {
            let widths = words::list(steps.iter().map(|step| right / step), "or");
            return refuse(&format!("this drawing could be {widths} cells wide"), "say which with `--columns`");
        }
    };
    let mut all: Vec<Posts> = choices(1, &down)
        .into_iter()
        .map(|step| Posts { xs: xs.clone(), ys: (0..=bottom).step_by(step).collect() })
        .collect();
    if all.len() > 1 {
        all.retain(|posts| Cutter { screen, pen, posts }.read().is_ok());
    }
    match all.pop() {
        Some(posts) if all.is_empty() => Ok(posts),
        Some(_) => refuse(
            "too few walls are drawn to show how tall a cell is",
            "pass `--cells lines` if each is one line tall",
        ),
        None => refuse("rows of posts and rows of cells do not take turns, from the frame's top to its bottom", MEND),
    }
}

/// Those of the `steps` across (axis 0) or down (axis 1) that may be meant. Each comes with how many lines stray from it.
fn likeliest(
    drawing: &LineDrawing<'_>,
    axis: usize,
    steps: &[(usize, usize)],
    is_posted: bool,
    is_chosen: bool,
) -> Vec<usize> {
    let exact: Vec<usize> = steps.iter().filter(|it| it.1 == 0).map(|it| it.0).collect();
    let near = steps.iter().find(|it| it.1 < 2).map(|it| it.0);
    // A slip halfway between two posts must not halve the cells of a large drawing.
    let suspects_slip = axis == 0 && is_posted && drawing.bottom > 2 * TELLING_STEP;
    let Some(&widest) = exact.first().filter(|_| !suspects_slip) else { return near.into_iter().collect() };
    let is_shown = is_posted && drawing.pen.post.is_some() || axis == 0 && drawing.shows(widest);
    let is_likely = widest <= USUAL_STEPS[axis] || axis == 0 && drawing.inner_lines > 2 * TELLING_STEP;
    if is_shown || is_likely && exact.iter().all(|step| widest % step == 0) {
        return vec![widest];
    }
    let mut centred = exact.iter().copied().filter(|&step| !drawing.marks.is_empty() && drawing.is_centred(axis, step));
    let chosen = match axis {
        // A mark in the middle of a narrow cell could as well be at the side of a wide one.
        0 => centred.find(|&step| step == widest),
        // No flag gives the height, so under `--cells lines` a cell is one line tall.
        _ => centred.min().or((is_chosen && exact.contains(&2)).then_some(2)),
    };
    chosen.map_or(exact, |step| vec![step])
}

/// Whether some posts would account for every line.
fn has_any_posts(drawing: &LineDrawing<'_>) -> bool {
    let lines = || 0..=drawing.bottom;
    let mut across = divisors(drawing.right).filter(|step| (2..drawing.right).contains(step));
    let mut down = divisors(drawing.bottom).filter(|step| (2..=TALLEST_UNPOSTED).contains(step));
    across.any(|step| !lines().any(|y| drawing.strays_across(y, step)))
        && down.any(|step| !lines().any(|y| drawing.strays_down(y, y.is_multiple_of(step))))
}

fn is_evident(drawing: &LineDrawing<'_>, posts: &Posts) -> bool {
    let (across, down) = (posts.xs[1], posts.ys[1]);
    let fewest_lines = if across < TELLING_STEP { 2 } else { 1 };
    let is_centred = drawing.is_centred(0, across) && drawing.is_centred(1, down);
    let has_corners = drawing.pen.is_post(drawing.screen.at(0, 0));
    drawing.shows(across)
        || has_corners && drawing.inner_lines > TELLING_STEP
        || across > 2 && drawing.inner_lines >= fewest_lines && is_centred
}

/// For lines that are no thin walls, but would be without one slip. They are not read as blocks either.
fn refuse_slip(drawing: &LineDrawing<'_>) -> Option<Unreadable> {
    let &LineDrawing { right, bottom, inner_lines, .. } = drawing;
    let across = divisors(right).filter(|&step| (2..right.min(WIDEST_UNPOSTED + 1)).contains(&step));
    // A drawing that has lost a line may be in step with only its bottom.
    let down = || (2..=TALLEST_UNPOSTED).flat_map(|step| [(step, 0), (step, bottom % step)]);
    across.flat_map(|across| down().map(move |down| (across, down))).find_map(|(across, (down, top))| {
        let strays = |&y: &usize| drawing.strays_across(y, across) || drawing.strays_down(y, y % down == top);
        let slips: Vec<usize> = (0..=bottom).filter(strays).take(2).collect();
        let is_near =
            slips.len() < 2 && inner_lines > 1 && inner_lines * (across - 1) >= TELLING_STEP && bottom > down + 1;
        let is_sure = drawing.shows(across) || across > 2 && inner_lines > TELLING_STEP;
        let help = if is_sure { MEND.into() } else { format!("{MEND}; or {OR_CHARACTERS}") };
        let span = drawing.screen.lines[slips.first().copied().unwrap_or(0)].span;
        (drawing.shows(across) || is_near)
            .then(|| unclear(span, "this line does not keep to the posts that the others do", help))
    })
}

/// For rows of posts that have something above and below them, or are drawn with other characters.
fn refuse_unframed(lines: &[DrawnLine<'_>], hints: &Hints) -> Option<Unreadable> {
    let is_corner = |it: char| Pen::is_corner(it);
    let has_posts =
        |line: &DrawnLine<'_>| post_along(line).is_some() || has_blank_posts(line) || line.text.contains(is_corner);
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
