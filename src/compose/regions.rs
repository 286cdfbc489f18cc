//! Divides a grid into regions that follow a route, and changes them a little.

use fastrand::Rng;

use super::Draft;
use super::recipe::grid_of;
use crate::graph::unmetered_flood;
use crate::model::Ground;
use crate::rules::Sheet;

/// A region of one cell looks like a mistake, and a vast one tells little.
const SMALLEST: usize = 2;
const LARGEST: usize = 14;

fn beside(cell: usize, (height, width): (usize, usize)) -> impl Iterator<Item = usize> {
    let (row, column) = (cell / width, cell % width);
    let sides = [
        (row > 0, cell.wrapping_sub(width)),
        (row + 1 < height, cell + width),
        (column > 0, cell.wrapping_sub(1)),
        (column + 1 < width, cell + 1),
    ];
    sides.into_iter().filter(|side| side.0).map(|side| side.1)
}

fn divide(labels: &[usize], draft: &mut Draft) {
    if let Ground::Grid(grid) = &mut draft.rules.ground {
        grid.clues_mut().divide(labels);
    }
}

/// Each region is a stretch of the route, with some of the cells that it misses. Among corners they are random patches.
pub fn begin(draft: &mut Draft, random: &mut Rng) {
    let (size @ (height, width), longest) = (draft.rules.size(), random.usize(4..9));
    let (mut labels, mut found) = (vec![usize::MAX; height * width], Vec::new());
    if grid_of(&draft.rules).is_of_corners() {
        found.extend(random.choose_multiple(0..labels.len(), labels.len().div_ceil(longest)));
        found.iter().for_each(|&seed| labels[seed] = seed);
    } else {
        let (mut label, mut left) = (0, 0);
        for (nth, place) in draft.route.places().enumerate() {
            if left == 0 && nth + SMALLEST < draft.route.places().len() {
                (label, left) = (place, random.usize(SMALLEST..=longest));
            }
            left = left.saturating_sub(1);
            if labels[place] == usize::MAX {
                labels[place] = label;
                found.push(place);
            }
        }
        random.shuffle(&mut found);
    }
    let spread = |cell: usize, found: &mut Vec<usize>| {
        for next in beside(cell, size) {
            if labels[next] == usize::MAX {
                labels[next] = labels[cell];
                found.push(next);
            }
        }
    };
    unmetered_flood(&mut found, spread);
    divide(&labels, draft);
}

/// How many regions are too small or too large.
fn misfits(draft: &Draft) -> usize {
    let (height, width) = draft.rules.size();
    let mut sizes = vec![0; height * width];
    (0..height * width).for_each(|cell| sizes[draft.rules.region(cell)] += 1);
    sizes.into_iter().filter(|&size| size > 0 && !(SMALLEST..=LARGEST).contains(&size)).count()
}

/// Gives a neighbour's region this cell, a patch round it or its whole region, or makes a new region of such a patch.
/// Returns whether that is a change, and one to keep.
pub fn change(cell: usize, draft: &mut Draft, random: &mut Rng) -> bool {
    let (size @ (height, width), before) = (draft.rules.size(), misfits(draft));
    let mut labels = Vec::from_iter((0..height * width).map(|cell| draft.rules.region(cell)));
    let (own, mut patch) = (labels[cell], vec![cell]);
    let others = Vec::from_iter(beside(cell, size).map(|next| labels[next]).filter(|&label| label != own));
    let neighbour = random.choice(others).filter(|_| random.u8(..5) > 0);
    let wanted = match random.u8(..4) {
        0 if neighbour.is_some() => usize::MAX,
        1 | 2 if neighbour.is_some() => 1,
        _ => random.usize(2..5),
    };
    let label = neighbour.unwrap_or(usize::MAX);
    labels[cell] = label;
    while patch.len() < wanted {
        let rim = patch.iter().flat_map(|&it| beside(it, size)).filter(|&it| labels[it] == own);
        let Some(next) = random.choice(Vec::from_iter(rim)) else { break };
        labels[next] = label;
        patch.push(next);
    }
    divide(&labels, draft);
    (neighbour.is_some() || labels.contains(&own)) && misfits(draft) <= before
}
