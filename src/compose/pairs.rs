//! Paths for `numbers pairs` that fill a grid. None touches itself, since that would leave a shorter way.

use fastrand::Rng;

use super::Draft;
use super::recipe::{Filling, grid_of};
use crate::budget::{Budget, Stop};
use crate::model::{Cell, Direction, End, Grid, MAX_NUMBER, Place, Route, Rules, Start};
use crate::rules::Sheet;
use crate::solve::Solver;

/// Before any is judged, so that nothing shows of the rows that the paths begin as.
const CHANGES_FOR_A_CELL: usize = 60;

/// For each cell, how many rivals may be met before a try at finishing is given up.
const RIVALS_FOR_A_CELL: usize = 3;
/// A new path is the longest of so many.
const GROWTHS: usize = 4;

type Paths = Vec<Vec<Place>>;

fn beside(place: Place, grid: &Grid) -> impl Iterator<Item = Place> {
    Direction::ALL.into_iter().filter_map(move |way| grid.beside(place, way))
}

/// A longer path would have to run round the others, which a solver sees at once.
fn is_fit(path: &[Place], grid: &Grid) -> bool {
    (2..=(grid.height() + grid.width()) * 3 / 4).contains(&path.len())
        && (2..path.len()).all(|nth| beside(path[nth], grid).all(|it| !path[..nth - 1].contains(&it)))
}

/// Fewer and longer paths make a better puzzle, and two numbers side by side a poor one.
fn clutter(paths: &Paths) -> usize {
    paths.iter().map(|path| if path.len() == 2 { 3 } else { 1 }).sum()
}

pub fn clutter_of(draft: &Draft) -> usize {
    clutter(&draft.rules.solution(&draft.route).walks)
}

/// Cuts the path through this cell, or has one of its ends take over a part of the path beside it.
fn changed(paths: &Paths, place: Place, may_cut: bool, grid: &Grid, random: &mut Rng) -> Option<Paths> {
    let mut paths = paths.clone();
    let mut take = |place: Place, random: &mut Rng| {
        let mut path = paths.swap_remove(paths.iter().position(|path| path.contains(&place))?);
        if random.bool() {
            path.reverse();
        }
        Some((path.iter().position(|&it| it == place)?, path))
    };
    let (nth, mut own) = take(place, random)?;
    let rest = if may_cut && random.u8(..4) == 0 {
        own.split_off(nth)
    } else {
        if 2 * nth < own.len() {
            own.reverse();
        }
        let next = random.choice(Vec::from_iter(beside(own[own.len() - 1], grid)))?;
        let (nth, mut other) = take(next, random)?;
        if nth == 0 && random.bool() {
            own.push(other.remove(0));
        } else {
            own.extend(other.split_off(nth));
        }
        other
    };
    (is_fit(&own, grid) && rest.len() != 1)
        .then(|| paths.into_iter().chain([own, rest]).filter(|it| !it.is_empty()).collect())
}

/// Numbers the paths in reading order. The clues of `rules` stay, but for those where a path now ends.
fn drafted(mut paths: Paths, rules: Rules) -> Option<Draft> {
    paths.iter_mut().for_each(|path| orient(path));
    paths.sort();
    numbered(&paths, 1.., rules)
}

/// A pair's path runs from the end that comes first in reading order.
fn orient(path: &mut [Place]) {
    if path.first() > path.last() {
        path.reverse();
    }
}

/// The labels ascend.
fn numbered(paths: &Paths, labels: impl Iterator<Item = u32>, mut rules: Rules) -> Option<Draft> {
    for place in grid_of(&rules).numbered().to_vec() {
        Filling::FLOOR.put(place, &mut rules);
    }
    for (path, label) in paths.iter().zip(labels) {
        let number = Filling { ground: Cell::Number, label, ..Filling::FLOOR };
        [path[0], path[path.len() - 1]].into_iter().for_each(|end| number.put(end, &mut rules));
    }
    let last = paths.last()?;
    (rules.start, rules.end) = (Start::At(paths[0][0]), End::Doors(vec![last[last.len() - 1]]));
    // The move that ends one path lands on the start of the next.
    let stops = paths.iter().flat_map(|path| &path[..path.len() - 1]).chain(last.last());
    Some(Draft { route: rules.follow(stops.copied()).ok()?, rules })
}

fn halves(row: &[Place]) -> impl Iterator<Item = Vec<Place>> {
    row.chunks(if row.len() < 4 { row.len() } else { row.len().div_ceil(2) }).map(Vec::from)
}

pub fn begin(blank: &Rules, random: &mut Rng) -> Option<Draft> {
    let grid = grid_of(blank);
    let mut paths = Paths::from_iter(Vec::from_iter(0..grid.area()).chunks(grid.width()).flat_map(halves));
    let plenty = grid.area() / 5;
    for _ in 0..CHANGES_FOR_A_CELL * grid.area() {
        let next = changed(&paths, random.usize(..grid.area()), true, grid, random);
        paths = next.filter(|next| clutter(next) <= clutter(&paths).max(plenty)).unwrap_or(paths);
    }
    drafted(paths, blank.clone())
}

pub fn vary(draft: &Draft, place: Place, may_cut: bool, random: &mut Rng) -> Option<Draft> {
    let paths = draft.rules.solution(&draft.route).walks;
    drafted(changed(&paths, place, may_cut, grid_of(&draft.rules), random)?, draft.rules.clone())
}

/// The author's pairs, joined by this route, and new ones among the cells that it leaves, until it has no rival.
pub fn finish(given: &Rules, route: &Route, random: &mut Rng, budget: &Budget) -> Result<Option<Draft>, Stop> {
    let (grid, mut paths) = (grid_of(given), given.solution(route).walks);
    let (own, theirs) = (paths.len(), Vec::from_iter(paths.iter().map(|path| grid.label(path[0]))));
    let labels = theirs.iter().copied().chain(theirs.iter().max().map_or(1, |most| most + 1)..=MAX_NUMBER);
    let draft_of = |paths: &Paths| -> Result<Option<Draft>, Stop> {
        let draft =
            numbered(paths, labels.clone(), given.clone()).filter(|_| labels.clone().nth(paths.len() - 1).is_some());
        let Some(draft) = draft else { return Ok(None) };
        Ok(draft.rules.retrace(&draft.route, budget)?.map(|_| draft))
    };
    for _ in 0..RIVALS_FOR_A_CELL * grid.area() {
        let Some(mut draft) = draft_of(&paths)? else { break };
        let Some(rival) = Solver::new(&draft.rules, budget)?.another(&draft.route, false)? else {
            for nth in (own..paths.len()).rev() {
                let fewer = [&paths[..nth], &paths[nth + 1..]].concat();
                if let Some(lean) = draft_of(&fewer)?
                    && lean.is_unique(budget)?
                {
                    (paths, draft) = (fewer, lean);
                }
            }
            return Ok(Some(draft));
        };
        let others = draft.rules.solution(&rival).walks;
        let mut is_free = Vec::from_iter((0..grid.area()).map(|cell| given.is_empty(cell)));
        paths.iter().flatten().for_each(|&cell| is_free[cell] = false);
        let strayed = Vec::from_iter(others.iter().flatten().copied().filter(|&cell| is_free[cell]));
        let grown = (0..GROWTHS).filter_map(|_| Some(grown(*random.choice(&strayed)?, &is_free, grid, random)));
        if let Some(path) = grown.max_by_key(Vec::len).filter(|path| path.len() > 1) {
            paths.push(path);
            continue;
        }
        // No pair fits in the rival's way, so one of those near where it differs makes room.
        let changed = others.iter().zip(&paths).flat_map(|(other, path)| other.iter().filter(|it| !path.contains(it)));
        let near = Vec::from_iter(changed.flat_map(|&cell| beside(cell, grid).chain([cell])));
        let in_the_way = (own..paths.len()).filter(|&nth| paths[nth].iter().any(|cell| near.contains(cell)));
        let Some(nth) = random.choice(Vec::from_iter(in_the_way)) else { break };
        paths.remove(nth);
    }
    Ok(None)
}

/// A random path through this cell and others that are free, which neither end can make longer.
fn grown(cell: Place, is_free: &[bool], grid: &Grid, random: &mut Rng) -> Vec<Place> {
    let mut path = vec![cell];
    for _ in 0..2 {
        path.reverse();
        loop {
            let end = path[path.len() - 1];
            let onward = beside(end, grid)
                .filter(|&it| is_free[it] && !path.contains(&it) && !grid.parts(grid.pos(end), grid.pos(it)));
            let longer = onward.map(|next| [&path[..], &[next]].concat()).filter(|it| is_fit(it, grid));
            let Some(longer) = random.choice(Vec::from_iter(longer)) else { break };
            path = longer;
        }
    }
    orient(&mut path);
    path
}
