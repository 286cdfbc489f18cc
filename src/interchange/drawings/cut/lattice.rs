//! Where the posts of a drawing in lines stand, including those that are not drawn.

use super::canvas::{CONTINUED, Canvas};
use super::pen::Pen;
use crate::interchange::{Hints, Unreadable, unclear};

/// For the help of a refusal. To read its characters as cells would give another maze, so that is not offered.
pub const MEND: &str = "walls are `-` and `|` from post to post, with nothing outside the frame; mark an end in its cell \
                        or its gap, or give its cell with `--start` or `--door`";
/// With no posts drawn, cells wider or taller than this are more likely several.
const USUAL_PITCHES: [usize; 2] = [6, 3];

/// The columns and the lines of the posts. There are at least two of each.
pub struct Lattice {
    pub xs: Vec<usize>,
    pub ys: Vec<usize>,
}

fn divisor(one: usize, other: usize) -> usize {
    if other == 0 { one } else { divisor(other, one % other) }
}

impl Lattice {
    /// A single stray character is no evidence of a post, so that it cannot halve the cells.
    pub fn of(canvas: &Canvas<'_>, pen: Pen, hints: &Hints) -> Result<Self, Unreadable> {
        let (right, bottom) = (canvas.width() - 1, canvas.height() - 1);
        let (mut columns, mut rows, mut marks) = (vec![0; right + 1], vec![0; bottom + 1], Vec::new());
        let mut posts_in = vec![Vec::new(); bottom + 1];
        for y in 0..=bottom {
            let has_posts = canvas.row(y).any(Pen::is_across) || Some(canvas.at(0, y)) == pen.post;
            for (x, character) in canvas.row(y).enumerate() {
                let is_post = pen.is_post(character) && pen.post.is_none() || Some(character) == pen.post && has_posts;
                // A box-drawing character whose arms all meet others is as good as two.
                let weight = 1 + usize::from(pen.post.is_none() && is_joined(canvas, x, y));
                columns[x] += weight * usize::from(is_post || Pen::is_down(character));
                rows[y] += weight * usize::from(is_post || Pen::is_across(character));
                posts_in[y].extend(is_post.then_some(x));
                marks.extend((!pen.may_be_at_a_post(character) && character != CONTINUED).then_some([x, y]));
            }
        }
        let strong = |counts: &[usize]| (0..counts.len()).filter(|&at| counts[at] > 1).collect::<Vec<_>>();
        let (columns, rows) = (strong(&columns), strong(&rows));
        let pitches = [&columns, &rows].map(|places| places.iter().fold(0, |pitch, &at| divisor(pitch, at)));
        let [across, down] = [0, 1].map(|axis| match pitches[axis] {
            pitch if pitch > USUAL_PITCHES[axis] && pen.post.is_none() => {
                let are_centred =
                    |finer: &usize| marks.iter().all(|mark| (2 * (mark[axis] % finer)).abs_diff(*finer) <= 1);
                (2..=pitch).rev().filter(|finer| pitch.is_multiple_of(*finer) && !marks.is_empty()).find(are_centred)
            }
            pitch => Some(pitch),
        });
        let given = hints.columns.filter(|&columns| right.is_multiple_of(columns)).map(|columns| right / columns);
        let refuse = |y: usize, message: &str| Err(unclear(canvas.lines[y].span, message, MEND));
        let (Some(across), Some(down)) = (given.or(across), down) else {
            return refuse(0, "too few walls are drawn to show how large a cell is");
        };
        // Posts that are drawn in every row may be any distance apart.
        let is_regular = given.is_none()
            && pen.post.is_some()
            && 2 * rows.iter().filter(|&&y| posts_in[y] == columns).count() > rows.len();
        let xs: Vec<usize> = if is_regular {
            columns
        } else {
            (0..=columns.last().copied().unwrap_or(0)).step_by(across.max(1)).collect()
        };
        let may_touch = pen.post.is_none()
            && (hints.cut.is_some()
                || down == 1
                    && marks.is_empty()
                    && (0..=bottom).all(|y| canvas.row(y).filter(|&it| it == ' ').count() < 2));
        if rows.first() != Some(&0) || rows.last() != Some(&bottom) || down == 0 {
            refuse(
                if rows.first() == Some(&0) { bottom } else { 0 },
                "this line is not part of the frame, which is missing its top or bottom",
            )
        } else if down == 1 && pen.post.is_some() {
            let odd = rows.windows(2).find(|pair| pair[1] - pair[0] != rows[1] - rows[0] || pair[1] == pair[0] + 1);
            refuse(odd.map_or(0, |pair| pair[1]), "rows of posts and rows of cells do not take turns here")
        } else if xs.len() < 2 || xs[0] != 0 || !may_touch && xs.windows(2).any(|pair| pair[1] == pair[0] + 1) {
            let odd = (0..=bottom).find(|&y| canvas.length(y) != canvas.length(0)).unwrap_or(0);
            refuse(odd, "the posts and walls of this drawing do not line up")
        } else {
            Ok(Self { xs, ys: (0..=bottom).step_by(down).collect() })
        }
    }
}

/// Whether a character has just the arms that its neighbours reach out to it.
fn is_joined(canvas: &Canvas<'_>, x: usize, y: usize) -> bool {
    let neighbours = [(x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1), (x.wrapping_sub(1), y)];
    let met = neighbours
        .iter()
        .zip([1, 2, 4, 8])
        .filter(|&(&(x, y), arm)| Pen::arms(canvas.at(x, y)) & Pen::opposite(arm) != 0);
    met.map(|(_, arm)| arm).sum::<u8>() == Pen::arms(canvas.at(x, y))
}

/// Whether it is a frame with only its corners, around bars that keep to no lattice. Its lines are then blocks.
pub fn is_room(canvas: &Canvas<'_>, pen: Pen) -> bool {
    let (right, bottom) = (canvas.width() - 1, canvas.height() - 1);
    let is_plain = |y: usize| {
        pen.is_post(canvas.at(0, y))
            && pen.is_post(canvas.at(right, y))
            && !(1..right).any(|x| pen.is_post(canvas.at(x, y)))
    };
    let is_barred = |&x: &usize| (1..bottom).filter(|&y| Pen::arms(canvas.at(x, y)) & 5 != 0).count() > 1;
    let bars: Vec<usize> = (1..right).filter(is_barred).collect();
    is_plain(0) && is_plain(bottom) && (bars.len() < 2 || bars.into_iter().fold(right, divisor) == 1)
}
