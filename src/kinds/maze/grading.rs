//! Grades a maze by the measure that suits it: the steps that solve it, or the wrong ways that it offers.

use std::borrow::Cow;
use std::ops::Range;

use super::{Maze, Time, visiting_all};
use crate::budget::{Budget, EXTRA, Stop};
use crate::kinds::{Grade, Rating};
use crate::model::{Cell, Moves, Numbers, Route, Rules};
use crate::solve::reasoning::{Reasoning, Tier};
use crate::solve::{self, Solver};
use crate::words;

/// Where `medium` and `hard` begin, for each measure.
const POINTS: [usize; 2] = [8, 16];
const WRONG_TURNS: [usize; 2] = [6, 11];
const OPEN_CHOICES: [usize; 2] = [8, 20];
/// With more solutions than this, or fewer places, a person comes on one without reasoning.
const FEW_SOLUTIONS: u8 = 100;
const FEW_PLACES: usize = 25;

/// What there is to go wrong on the way through a maze.
pub struct Choices {
    places: usize,
    keys: usize,
    /// The moves of a route that slides or leaps, each of which must be worked out. An eye runs along any other.
    worked_moves: usize,
    /// For each wrong branch that is not seen to be wrong at a glance.
    depths: Vec<usize>,
}

impl Choices {
    const GLANCE: usize = 3;

    pub fn of(rules: &Rules, route: &Route, budget: &Budget) -> Result<Self, Stop> {
        let is_walked = rules.moves == Moves::Sides && !rules.has_ice() && rules.numbers != Some(Numbers::Jumps);
        let worked_moves = if is_walked { 0 } else { route.places().len() - 1 };
        let depths = solve::wrong_branches(rules, route, budget)?.into_iter();
        let keys = rules.grid().map_or(0, |grid| grid.places_of(Cell::Key).count());
        Ok(Self {
            places: rules.places(),
            keys,
            worked_moves,
            depths: depths.filter(|&depth| depth >= Self::GLANCE).collect(),
        })
    }

    /// A branch has one point, and one more each time that its depth doubles.
    pub fn points(&self) -> usize {
        let branches: usize = self.depths.iter().map(|depth| 1 + (depth / Self::GLANCE).ilog2() as usize).sum();
        self.places.isqrt() / 8 + 3 * self.keys + self.worked_moves + branches
    }

    pub fn points_of(grade: Grade) -> Range<usize> {
        match grade {
            Grade::Easy => 0..POINTS[0],
            Grade::Medium => POINTS[0]..POINTS[1],
            Grade::Hard | Grade::Guesswork => POINTS[1]..usize::MAX,
        }
    }

    /// How far its points are outside a range.
    pub fn miss(&self, wanted: &Range<usize>) -> usize {
        wanted.start.saturating_sub(self.points()) + (self.points() + 1).saturating_sub(wanted.end)
    }

    fn rating(&self) -> Rating {
        let keys = (self.keys > 0).then(|| words::count(self.keys, "key"));
        let turnings = words::count(self.depths.len(), "long wrong turning");
        let moves = (self.worked_moves > 0).then(|| words::count(self.worked_moves, "move"));
        let parts = [words::count(self.places, "place")].into_iter().chain(keys).chain(moves).chain([turnings]);
        Rating::new(Grade::by(self.points(), POINTS), words::list(parts, "and"))
    }
}

impl Maze {
    /// The rules with `visit all`, if its time leaves no cell out.
    pub(super) fn covering(&self) -> Option<Cow<'_, Rules>> {
        match self.plain_grid() {
            _ if self.asked().visit.all => Some(Cow::Borrowed(self.asked())),
            Some(grid) if self.fixed_time() == Some(grid.full_time() as u64) => {
                Some(Cow::Owned(visiting_all(&self.rules)))
            }
            _ => None,
        }
    }
}

pub fn rate(maze: &Maze, route: &Route, solver: &mut Solver<'_>, budget: &Budget) -> Result<Rating, Stop> {
    let (rules, covering) = (maze.asked(), maze.covering());
    let has_rival = solver.another(route, maze.has_one_time())?.is_some();
    if has_rival && covering.is_some() {
        let time = maze.has_one_time().then_some(route.seconds());
        let count = (rules.places() > FEW_PLACES).then(|| budget.extra(4 * EXTRA, || solver.count(time))).flatten();
        let grade = if count.is_some_and(|count| count <= FEW_SOLUTIONS.into()) { Grade::Medium } else { Grade::Easy };
        return Ok(Rating::new(grade, "it has more than one solution").with_others(grade));
    }
    if let Some(reasoning) = covering.as_ref().map(|it| Reasoning::of(it, Tier::WhatIf, budget)).transpose()?.flatten()
    {
        return Ok(by_steps(&reasoning));
    }
    let is_timed = matches!(maze.time, Some(Time::Exactly(_) | Time::Longest));
    let counted = |count, limits, noun| Rating::new(Grade::by(count, limits), words::count(count, noun));
    let rating = match is_timed.then(|| solve::wrong_turns(&maze.rules, route, budget)).transpose()?.flatten() {
        Some(turns) => counted(turns, WRONG_TURNS, "tempting wrong turn"),
        None if is_timed || covering.is_some() || rules.visit.edges || rules.is_weighted() => {
            counted(solve::open_choices(rules, route, budget)?, OPEN_CHOICES, "wrong move")
        }
        None => Choices::of(rules, route, budget)?.rating(),
    };
    let most = if is_direct(rules, route) { Grade::Easy } else { Grade::Medium };
    Ok(if has_rival { rating.with_others(most) } else { rating })
}

/// Whether every move goes nearer to the end.
fn is_direct(rules: &Rules, route: &Route) -> bool {
    rules.grid().is_some_and(|grid| {
        let [start, end] = [route.start(), route.end()].map(|place| grid.pos(place));
        start.row.abs_diff(end.row) + start.column.abs_diff(end.column) + 1 == route.places().len() as u64
    })
}

fn by_steps(reasoning: &Reasoning) -> Rating {
    if !reasoning.is_solved() {
        return Rating::new(Grade::Guesswork, "it needs a guess, or more than a short what-if");
    }
    let reason = match reasoning.hardest() {
        Tier::Forced => "every step is forced",
        Tier::Whole => "it needs a look for early loops or stranded squares",
        Tier::Colours => "it needs a count of colours",
        Tier::WhatIf => "it needs a short what-if",
    };
    Rating::new(Grade::needing(reasoning.hardest()), reason)
}
