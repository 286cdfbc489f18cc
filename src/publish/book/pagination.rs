//! Deals figures onto the fewest pages that keep them readable, and as evenly as can be.

use std::ops::Range;

use super::styles::GAP;

/// Columns and rows, by how many they hold: for a whole page, and for what the rules leave of one.
const TALL: [[usize; 2]; 6] = [[1, 1], [1, 2], [2, 2], [2, 3], [3, 3], [3, 4]];
const WIDE: [[usize; 2]; 4] = [[1, 1], [2, 1], [2, 2], [3, 2]];

/// A further page is worse than any unevenness, and a gap in a row is worse than a little.
const COST_OF_A_PAGE: usize = 10_000;
const COST_OF_A_GAP: usize = 2;

pub struct PagePlan {
    pub figures: Range<usize>,
    pub columns: usize,
    /// The width and height that each figure has.
    pub slot: [f64; 2],
}

/// The part of a page that figures may fill.
#[derive(Clone, Copy)]
pub struct Area {
    pub size: [f64; 2],
    pub most: usize,
}

impl Area {
    /// For each number of figures from 1: the columns and rows of its grid, and the size of each slot.
    fn slots(self) -> impl Iterator<Item = ([usize; 2], [f64; 2])> {
        let grids = if self.size[1] > self.size[0] { &TALL[..] } else { &WIDE };
        (1..=self.most).filter_map(move |count| {
            let grid = grids.iter().find(|[columns, rows]| columns * rows >= count)?;
            Some((*grid, [0, 1].map(|axis| (self.size[axis] + GAP) / grid[axis] as f64 - GAP)))
        })
    }
}

/// The first sheet is in the `first` area, if there is one, and may be empty. A figure that `fits` nowhere has a
/// `whole` page to itself.
pub fn paginate(
    count: usize,
    first: Option<Area>,
    whole: Area,
    fits: impl Fn(usize, [f64; 2]) -> bool,
) -> Vec<PagePlan> {
    let mut known = rustc_hash::FxHashMap::default();
    let mut fits = |figure: usize, slot: [f64; 2]| {
        *known.entry((figure, slot.map(f64::to_bits))).or_insert_with(|| fits(figure, slot))
    };
    // For each figure, the least cost of the whole pages from it on, and the first of them.
    let mut best: Vec<(usize, Option<PagePlan>)> = (0..=count).map(|_| (0, None)).collect();
    let mut options = |from: usize, area: Area, head_start: usize, best: &[(usize, Option<PagePlan>)]| {
        let sheets = area.slots().zip(from + 1..=count).filter_map(|(([columns, rows], slot), to)| {
            let is_readable = head_start == 0 && to == from + 1 || (from..to).all(|figure| fits(figure, slot));
            let cost = (head_start + to - from).pow(2) + COST_OF_A_GAP * (columns * rows - (to - from)) + best[to].0;
            is_readable.then_some((cost, PagePlan { figures: from..to, columns, slot }))
        });
        sheets.min_by_key(|(cost, sheet)| (*cost, std::cmp::Reverse(sheet.figures.end)))
    };
    for from in (0..count).rev() {
        let (cost, sheet) = options(from, whole, 0, &best).expect("one figure always has a page");
        best[from] = (cost + COST_OF_A_PAGE, Some(sheet));
    }
    // The rules count as half a page of figures.
    let opening = first.map(|area| {
        options(0, area, whole.most.div_ceil(2), &best)
            .map_or(PagePlan { figures: 0..0, columns: 1, slot: area.size }, |it| it.1)
    });
    let mut sheets = Vec::from_iter(opening);
    while let Some(sheet) = best[sheets.last().map_or(0, |sheet| sheet.figures.end)].1.take() {
        sheets.push(sheet);
    }
    sheets
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(count: usize, opens: bool, large: usize) -> Vec<usize> {
        let (first, whole) = (Area { size: [180.0, 130.0], most: 2 }, Area { size: [180.0, 240.0], most: 4 });
        let sheets = paginate(count, opens.then_some(first), whole, |figure, slot| figure != large || slot[1] > 200.0);
        sheets.iter().map(|sheet| sheet.figures.len()).collect()
    }

    #[test]
    fn no_page_is_left_with_a_straggler() {
        assert_eq!(counts(8, false, 99), [4, 4]);
        assert_eq!(counts(5, false, 99), [3, 2]);
        assert_eq!(counts(3, true, 99), [1, 2]);
        assert_eq!(counts(6, true, 99), [2, 4]);
        assert_eq!(counts(5, true, 0), [0, 1, 4]);
    }
}
