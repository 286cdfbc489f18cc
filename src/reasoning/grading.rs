//! Grades a maze by the measure that suits it: the steps that solve it, or the wrong ways that it offers.

use std::borrow::Cow;

use super::branches::open_choices;
use super::choices::Choices;
use super::deduction::{Reasoning, Tier};
use super::grade::{Grade, Rating};
use super::inference;
use super::lesson::Lesson;
use super::teaching;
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
const GUESSWORK: &str = "it needs a guess, or more than a short what-if";

/// A maze as it is put to a person.
pub struct Challenge<'a> {
    pub rules: &'a Rules,
    /// The rules with `visit all`, if the time leaves no cell out.
    pub covering: Option<Cow<'a, Rules>>,
    /// Only the routes of one time count.
    pub has_one_time: bool,
    /// The route must take an exact time, or the longest.
    pub is_timed: bool,
    /// Those of each of the author's rules.
    pub words: &'a [String],
}

impl Challenge<'_> {
    /// The rules, if the general steps suit them.
    fn drawn(&self) -> Option<&Rules> {
        Some(self.covering.as_deref().unwrap_or(self.rules)).filter(|rules| inference::suits(rules))
    }
}

/// `None` for a maze that has no steps.
pub fn lesson(
    challenge: &Challenge<'_>,
    route: &Route,
    is_unique: bool,
    budget: &Budget,
) -> Result<Option<Lesson>, Stop> {
    match (challenge.drawn(), challenge.covering.as_deref()) {
        (Some(rules), _) => inference::lesson(rules, route, challenge.words, is_unique, budget),
        (_, Some(rules)) => teaching::lesson(rules, is_unique, budget),
        _ => Ok(None),
    }
}

/// `None` for rules that no measure here understands.
pub fn rate(
    challenge: &Challenge<'_>,
    route: &Route,
    solver: &mut Solver<'_>,
    budget: &Budget,
) -> Result<Option<Rating>, Stop> {
    let by_clues = challenge.drawn().map(|rules| by_clues(rules, challenge, route, solver, budget)).transpose()?;
    // The steps know nothing of a time, so a puzzle that needs its time has another measure.
    let is_timed = challenge.has_one_time && challenge.covering.is_none();
    if by_clues.as_ref().is_some_and(|it| !is_timed || it.grade < Grade::Guesswork && !it.has_others) {
        return Ok(by_clues);
    }
    Choices::suits(challenge.rules).then(|| measure(challenge, route, solver, budget)).transpose()
}

fn by_clues(
    rules: &Rules,
    challenge: &Challenge<'_>,
    route: &Route,
    solver: &mut Solver<'_>,
    budget: &Budget,
) -> Result<Rating, Stop> {
    if solver.another(route, challenge.has_one_time)?.is_some() {
        return Ok(with_others(challenge, route, solver, budget));
    }
    let grade = inference::grade(rules, route, budget)?;
    let reason = match grade {
        Grade::Easy if rules.conditions.is_none() => "every step is forced",
        Grade::Medium if rules.conditions.is_none() => "it needs a look ahead, or at the whole line",
        Grade::Easy => "one clue at a time is enough",
        Grade::Medium => "it needs clues together, or a look at the whole line",
        Grade::Hard => "it needs a short what-if",
        Grade::Guesswork => GUESSWORK,
    };
    Ok(Rating::new(grade, reason))
}

/// For a puzzle that is meant to be solved by steps, but has several solutions.
fn with_others(challenge: &Challenge<'_>, route: &Route, solver: &mut Solver<'_>, budget: &Budget) -> Rating {
    let time = challenge.has_one_time.then_some(route.seconds());
    let count =
        (challenge.rules.places() > FEW_PLACES).then(|| budget.extra(4 * EXTRA, || solver.count(time))).flatten();
    let grade = if count.is_some_and(|count| count <= FEW_SOLUTIONS.into()) { Grade::Medium } else { Grade::Easy };
    Rating::new(grade, "it has more than one solution").with_others(grade)
}

fn measure(challenge: &Challenge<'_>, route: &Route, solver: &mut Solver<'_>, budget: &Budget) -> Result<Rating, Stop> {
    let &Challenge { rules, ref covering, has_one_time, is_timed, .. } = challenge;
    let has_rival = solver.another(route, has_one_time)?.is_some();
    if !rules.keeps_to(Features::STEPWISE) {
        let rating = Choices::of(rules, route, budget)?.rating();
        return Ok(if has_rival { rating.with_others(Grade::Medium) } else { rating });
    } else if has_rival && covering.is_some() {
        return Ok(with_others(challenge, route, solver, budget));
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
        return Rating::new(Grade::Guesswork, GUESSWORK);
    }
    let reason = match reasoning.hardest() {
        Tier::Forced => "every step is forced",
        Tier::Whole => "it needs a look for early loops or stranded squares",
        Tier::Colours => "it needs a count of colours",
        Tier::WhatIf => "it needs a short what-if",
    };
    Rating::new(Grade::needing(reasoning.hardest()), reason)
}
