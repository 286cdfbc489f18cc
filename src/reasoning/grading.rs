//! Grades a maze by the measure that suits it: the steps that solve it, or the wrong ways that it offers.

use std::borrow::Cow;

use super::branches::open_choices;
use super::choices::Choices;
use super::deduction::{Reasoning, Tier};
use super::grade::{Grade, Rating};
use crate::budget::{Budget, EXTRA, Stop};
use crate::model::{Features, Route, Rules};
use crate::solve::{self, Solver};
use crate::words;

/// Where `medium` and `hard` begin, for each measure.
const WRONG_TURNS: [usize; 2] = [6, 11];
const OPEN_CHOICES: [usize; 2] = [8, 20];
/// With more solutions than this, or fewer places, a person comes on one without reasoning.
const FEW_SOLUTIONS: u8 = 100;
const FEW_PLACES: usize = 25;

/// A maze as it is put to a person.
pub struct Challenge<'a> {
    pub rules: &'a Rules,
    /// The rules with `visit all`, if the time leaves no cell out.
    pub covering: Option<Cow<'a, Rules>>,
    /// Only the routes of one time count.
    pub has_one_time: bool,
    /// The route must take an exact time, or the longest.
    pub is_timed: bool,
}

/// `None` for rules that no measure here understands.
pub fn rate(
    task: &Challenge<'_>,
    route: &Route,
    solver: &mut Solver<'_>,
    budget: &Budget,
) -> Result<Option<Rating>, Stop> {
    task.rules.keeps_to(Features::STEPWISE).then(|| measure(task, route, solver, budget)).transpose()
}

fn measure(task: &Challenge<'_>, route: &Route, solver: &mut Solver<'_>, budget: &Budget) -> Result<Rating, Stop> {
    let &Challenge { rules, ref covering, has_one_time, is_timed } = task;
    let has_rival = solver.another(route, has_one_time)?.is_some();
    if has_rival && covering.is_some() {
        let time = has_one_time.then_some(route.seconds());
        let count = (rules.places() > FEW_PLACES).then(|| budget.extra(4 * EXTRA, || solver.count(time))).flatten();
        let grade = if count.is_some_and(|count| count <= FEW_SOLUTIONS.into()) { Grade::Medium } else { Grade::Easy };
        return Ok(Rating::new(grade, "it has more than one solution").with_others(grade));
    }
    if let Some(reasoning) = covering.as_ref().map(|it| Reasoning::of(it, Tier::WhatIf, budget)).transpose()?.flatten()
    {
        return Ok(by_steps(&reasoning));
    }
    let counted = |count, limits, noun| Rating::new(Grade::by(count, limits), words::count(count, noun));
    let rating = match is_timed.then(|| solve::wrong_turns(rules, route, budget)).transpose()?.flatten() {
        Some(turns) => Rating { wrong_turns: Some(turns), ..counted(turns, WRONG_TURNS, "tempting wrong turn") },
        None if is_timed || covering.is_some() || rules.visit.edges || rules.is_weighted() => {
            counted(open_choices(rules, route, budget)?, OPEN_CHOICES, "wrong move")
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
