//! Ways to leave a maze with one route. Each is checked by the solver before it is offered.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Maze, clues};
use crate::budget::{Budget, EXTRA, Stop};
use crate::diagnostic::Fix;
use crate::graph::fewest_moves;
use crate::kinds::Site;
use crate::kinds::places::Change;
use crate::model::{Cell, Clue, Direction, Feature, Features, Grid, MAX_NUMBER, Numbers, Place, Route, Side};
use crate::rules::Sheet;
use crate::solve::Solver;
use crate::syntax::Keyword;
use crate::words;

/// What it costs to walk a route again, and to index its places.
const STEPS_PER_STOP: usize = 50;

/// With no other rules than these, all routes through every cell take the same time.
const ONE_CELL_A_SECOND: Features = {
    use Feature::*;
    Features::of(&[ThinWalls, Leaps, FreeStart, FreeEnd, Order, Steps, VisitAll])
};

/// How far to go for one remedy.
#[derive(Clone, Copy)]
pub struct Effort {
    steps: u64,
    most_added: usize,
}

impl Effort {
    /// For a diagnostic, which waits for it.
    pub const BRIEF: Self = Self { steps: 4 * EXTRA, most_added: 12 };
    pub const THOROUGH: Self = Self { steps: 40 * EXTRA, most_added: 60 };
}

/// A time that has one route, and sets of changes that would each leave one.
#[derive(Default)]
pub struct Uniqueness {
    time: Option<u64>,
    additions: Vec<Vec<Change>>,
}

pub fn remedies(
    maze: &Maze,
    solver: &mut Solver<'_>,
    [route, rival]: [&Route; 2],
    effort: Effort,
    budget: &Budget,
) -> Uniqueness {
    // Another time, or walls for another route, would make the author's route illegal.
    let routes = match maze.intended.first() {
        Some(intended) => [Some(intended).filter(|it| !maze.has_one_time() || it.seconds() == route.seconds()), None],
        // A longer route kept alone would change the time that is expected.
        None => [Some(route), Some(rival).filter(|it| !maze.expects_seconds || it.seconds() == route.seconds())],
    };
    let fewest = |addition| {
        let keeping = |route| budget.extra(effort.steps, || additions(maze, addition, route, effort, budget));
        // Where one route is too slow to single out, the other is likely to be too.
        let first = keeping(routes[0]?)?;
        let may_be_beaten = first.as_ref().is_none_or(|changes| changes.len() > 1);
        let second = routes[1].filter(|_| may_be_beaten).and_then(keeping).flatten();
        first.into_iter().chain(second).min_by_key(Vec::len)
    };
    let additions = Addition::suiting(maze).into_iter().filter_map(fewest).collect();
    // Nobody solves a puzzle of clues by counting its seconds.
    let may_retime = (maze.time.is_some() || !maze.rules.is_authored())
        && maze.intended.is_empty()
        && !maze.is_endless()
        && maze.full.is_none()
        && !(maze.is_numbered_tour() && maze.rules.keeps_to(ONE_CELL_A_SECOND))
        && !maze.expects_seconds;
    let time = may_retime.then(|| budget.extra(effort.steps / 2, || time(solver, route.seconds()))?).flatten();
    Uniqueness { time, additions }
}

/// What can be added to shut out a second route.
#[derive(Clone, Copy, PartialEq)]
enum Addition {
    /// One from the palette.
    Clue,
    Number,
    ThinWall,
    Wall,
}

impl Addition {
    /// Those that suit a maze's genre, the most fitting first.
    fn suiting(maze: &Maze) -> Vec<Self> {
        let is_lined = maze.rules.grid().is_some_and(|grid| grid.has_thin_walls());
        let has_palette = !maze.annotations.palette.clues().is_empty();
        if has_palette || maze.rules.grid().is_some_and(Grid::is_of_corners) {
            return vec![Addition::Clue];
        }
        let options = [
            (Addition::Number, matches!(maze.rules.numbers, Some(Numbers::Order | Numbers::Steps))),
            (Addition::ThinWall, maze.rules.has_letters() && (maze.visits_all() || !maze.is_plain)),
            (Addition::Wall, maze.rules.grid().is_some() && !maze.visits_all() && !is_lined),
        ];
        options.into_iter().filter(|&(_, suits)| suits).map(|(addition, _)| addition).collect()
    }
}

/// The route that is to stay.
struct Keeper<'a> {
    maze: &'a Maze,
    grid: &'a Grid,
    /// Every place that it enters, and when it first does.
    trail: Vec<Place>,
    first_entry: FxHashMap<Place, usize>,
}

impl Keeper<'_> {
    fn sides(&self, trail: &[Place]) -> impl Iterator<Item = Side> {
        trail.windows(2).filter_map(|pair| Side::between(self.grid.pos(pair[0]), self.grid.pos(pair[1])))
    }

    /// One more addition that stands in the way of a rival. A new number has its value only in [`Self::numbered`].
    fn against(&self, addition: Addition, rival: &[Place], grid: &Grid) -> Option<Change> {
        let is_floor = |place: Place| grid.cells()[place] == Cell::Floor;
        match addition {
            Addition::Clue => None,
            // Walling the first cell where it strays also stops every other route that strays there.
            Addition::Wall => {
                rival.iter().copied().find(|it| !self.first_entry.contains_key(it) && is_floor(*it)).map(Change::Wall)
            }
            Addition::ThinWall => {
                let crossed: FxHashSet<Side> = self.sides(&self.trail).collect();
                self.sides(rival).find(|side| !crossed.contains(side)).map(|side| Change::ThinWall(side, true))
            }
            Addition::Number => {
                let in_order = self.maze.rules.numbers == Some(Numbers::Order);
                // When a route comes to each cell, as a number there would tell it.
                let turns = |trail: &[Place]| {
                    let (mut turns, mut passed) = (FxHashMap::default(), 0);
                    for &place in trail {
                        passed += usize::from(!in_order || grid.number(place).is_some() && !turns.contains_key(&place));
                        turns.entry(place).or_insert(passed);
                    }
                    turns
                };
                let (own, other) = (turns(&self.trail), turns(rival));
                // A new least or greatest number would move an end.
                let fits =
                    |place: &Place| is_floor(*place) && (!in_order || (1..grid.numbered().len()).contains(&own[place]));
                let telling: Vec<Place> =
                    self.trail.iter().copied().filter(|it| fits(it) && own.get(it) != other.get(it)).collect();
                // Two routes may differ only between the same two numbers, and then it takes two more to tell them apart.
                let first_differing =
                    || self.trail.iter().zip(rival).find(|(own, other)| own != other && fits(own)).map(|(own, _)| *own);
                telling.get(telling.len() / 2).copied().or_else(first_differing).map(|place| Change::Number(place, 0))
            }
        }
    }

    /// Gives each new number its value. In `numbers order`, later numbers move up where they must.
    fn numbered(&self, added: &[Change]) -> Vec<Change> {
        let mut places: Vec<Place> =
            added.iter().filter_map(|it| if let Change::Number(place, _) = it { Some(*place) } else { None }).collect();
        if places.is_empty() {
            return added.into();
        } else if self.maze.rules.numbers == Some(Numbers::Steps) {
            return places
                .into_iter()
                .map(|place| Change::Number(place, self.first_entry[&place] as u32 + 1))
                .collect();
        }
        places.extend(self.grid.numbered());
        places.sort_by_key(|place| self.first_entry[place]);
        let numbers = places.into_iter().scan(0, |least, place| {
            let number = self.grid.number(place).unwrap_or(0).max(*least);
            *least = number + 1;
            Some((place, number))
        });
        numbers
            .filter(|&(place, number)| self.grid.number(place) != Some(number))
            .map(|(place, number)| Change::Number(place, number))
            .collect()
    }
}

/// A few additions of one sort that leave `route` the only one.
fn additions(
    maze: &Maze,
    addition: Addition,
    route: &Route,
    effort: Effort,
    budget: &Budget,
) -> Result<Option<Vec<Change>>, Stop> {
    let Some(grid) = maze.rules.grid() else { return Ok(None) };
    budget.spend(STEPS_PER_STOP * route.places().len())?;
    let trail: Vec<Place> = maze.asked().trail(route).collect();
    let first_entry = trail.iter().copied().enumerate().rev().map(|(nth, place)| (place, nth)).collect();
    let (keeper, mut added) = (Keeper { maze, grid, trail, first_entry }, Vec::new());
    loop {
        let changed = maze.with(&keeper.numbered(&added));
        let (Some(grid), Some(kept)) = (changed.rules.grid(), changed.accepts(route, budget)?) else {
            return Ok(None);
        };
        let Some(rival) = Solver::new(changed.asked(), budget)?.another(&kept, maze.has_one_time())? else { break };
        let next = match addition {
            Addition::Clue => telling_clue(&changed, &maze.annotations.palette.clues(), [&kept, &rival], budget)?,
            _ => keeper.against(addition, &changed.asked().trail(&rival).collect::<Vec<_>>(), grid),
        };
        match next {
            Some(next) if added.len() < 3 * effort.most_added => added.push(next),
            _ => return Ok(None),
        }
    }
    let is_enough = |added: &[Change]| clues::is_only(&maze.with(&keeper.numbered(added)), route, budget);
    for nth in (0..added.len()).rev() {
        let one = added.remove(nth);
        if added.is_empty() || !is_enough(&added)? {
            added.insert(nth, one);
        }
    }
    // On ice, a new wall is also a new place to stop, which may make another time the best.
    let is_sure = !(maze.rules.has_ice() || maze.rules.is_authored()) || is_enough(&added)?;
    let changes = keeper.numbered(&added);
    let is_legal = changes.iter().all(|change| !matches!(change, Change::Number(_, number) if *number > MAX_NUMBER));
    Ok((is_sure && is_legal && added.len() <= effort.most_added).then_some(changes))
}

/// A clue for an empty cell that `route` keeps and `rival` breaks, as near as may be to where they differ.
fn telling_clue(
    maze: &Maze,
    clues: &[Clue],
    [route, rival]: [&Route; 2],
    budget: &Budget,
) -> Result<Option<Change>, Stop> {
    let Some(grid) = maze.rules.grid() else { return Ok(None) };
    let [own, others] = [route, rival].map(|route| FxHashSet::from_iter(maze.asked().solution(route).links()));
    let differing = BTreeSet::from_iter(own.symmetric_difference(&others).flatten().copied());
    let beside = |place: Place| Direction::ALL.into_iter().filter_map(move |way| grid.index(grid.pos(place).step(way)));
    let distances = fewest_moves(grid.area(), differing, budget, |_| 10, beside)?;
    let (sheet, (height, width)) = (&maze.rules as &dyn Sheet, grid.size_in_cells());
    let mut cells = Vec::from_iter((0..height * width).filter(|&cell| sheet.is_empty(cell)));
    cells.sort_by_key(|&cell| distances[grid.place_of_cell(cell)]);
    let drawn = maze.rules.drawing(grid, route);
    for (cell, &clue) in cells.into_iter().flat_map(|cell| clues.iter().map(move |clue| (cell, clue))) {
        budget.spend(2 * grid.area())?;
        let change = Change::Clue(cell, clue);
        let changed = maze.with(&[change]);
        // Most clues are false at their own cell, which is far quicker to see.
        let is_false_there = changed
            .rules
            .conditions
            .as_ref()
            .is_some_and(|rules| rules.hold_at(cell, &changed.rules, &drawn, budget) == Ok(false));
        if !is_false_there && changed.accepts(route, budget)?.is_some() && changed.accepts(rival, budget)?.is_none() {
            return Ok(Some(change));
        }
    }
    Ok(None)
}

/// The time nearest to `time` that has exactly one route.
fn time(solver: &mut Solver<'_>, time: u64) -> Result<Option<u64>, Stop> {
    let mut times = solver.times()?;
    times.sort_by_key(|&other| (other.abs_diff(time), std::cmp::Reverse(other)));
    for other in times {
        if let Some(route) = solver.find(other)?
            && solver.another(&route, true)?.is_none()
        {
            return Ok(Some(other));
        }
    }
    Ok(None)
}

fn described(changes: &[Change], grid: &Grid) -> String {
    const MOST_NAMED: usize = 12;
    let is_new = |change: &&Change| !matches!(change, Change::Number(place, _) if grid.number(*place).is_some());
    let added: Vec<&Change> = changes.iter().filter(is_new).collect();
    let walls: Vec<_> = added
        .iter()
        .filter_map(|it| if let Change::Wall(place) = it { Some(grid.pos(*place)) } else { None })
        .collect();
    let renumbered = if added.len() < changes.len() { " and move the later ones up" } else { "" };
    match added[..] {
        _ if walls.len() > MOST_NAMED => words::count(walls.len(), "wall"),
        [_, _, ..] if !walls.is_empty() => format!("walls at {}", words::list(walls, "and")),
        [Change::ThinWall(..), _, _, ..] => words::count(added.len(), "thin wall"),
        [Change::Clue(..), _, _, _, ..] => words::count(added.len(), "clue"),
        [_, _, _, _, ..] => words::count(added.len(), "number") + renumbered,
        _ => words::list(added.iter().map(|change| change.subject(grid)), "and") + renumbered,
    }
}

pub fn fixes(maze: &Maze, remedies: &Uniqueness, site: Site<'_>) -> Vec<Fix> {
    let retime = remedies.time.map(|time| {
        let edits = vec![site.restate(Keyword::Time, &time.to_string())];
        Fix::new(format!("Set the time to {time}, which has one route"), edits)
    });
    let left = if maze.intended.is_empty() { "one" } else { "only your" };
    let add = |changes: &Vec<Change>| {
        let grid = maze.rules.grid()?;
        Some(Fix::new(format!("Add {}, leaving {left} route", described(changes, grid)), site.redraw(grid, changes)))
    };
    let additions = remedies.additions.iter().filter_map(add);
    // An author who asks for every cell does not want a time that leaves some out.
    let fixes: Vec<Fix> = if maze.visits_all() {
        additions.chain(retime).collect()
    } else {
        retime.into_iter().chain(additions).collect()
    };
    fixes.into_iter().map(|fix| site.leaving_one(fix)).collect()
}
