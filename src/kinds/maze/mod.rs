//! A maze: find a route, under whichever rules it mixes. With none, it is HDU 1010, Tempter of the Bone.

mod advice;
mod brief;
mod canonical;
mod cause;
mod clues;
mod evidence;
mod example;
mod genres;
mod grading;
mod inquiry;
mod lower;
mod study;
mod teaching;
mod unique;
mod unsolvable;

use std::sync::Arc;

use num_bigint::BigUint;

pub use self::grading::Choices;

use self::evidence::Evidence;
use super::fingerprint::bytes_of;
use super::grid_common::{self, AuthorsRoute, Change, Review};
use super::{
    Answer, Asks, Attempt, Brief, Descriptor, Lesson, Playtest, Puzzle, Rating, Remedies, Site, Study, Summary, record,
};
use crate::budget::{Bounds, Budget, EXTRA, Stop};
use crate::diagnostic::{Diagnostics, Fix};
use crate::draw::Scene;
use crate::model::{Cell, Grid, Ground, Place, Player, Revisit, Route, Rules, Visit};
use crate::settings::Settings;
use crate::solve::{self, Solver};
use crate::source::Span;
use crate::syntax::{Keyword, Kind, Statement};
use crate::words;

pub static KIND: Descriptor = Descriptor {
    syntax: Kind {
        name: "maze",
        noun: "maze",
        statements: &[
            Keyword::Grid,
            Keyword::Size,
            Keyword::Links,
            Keyword::Node,
            Keyword::Start,
            Keyword::Door,
            Keyword::End,
            Keyword::Visit,
            Keyword::Moves,
            Keyword::Turns,
            Keyword::Revisit,
            Keyword::Retrace,
            Keyword::Numbers,
            Keyword::Keys,
            Keyword::Portals,
            Keyword::Knight,
            Keyword::Time,
            Keyword::Route,
            Keyword::Path,
            Keyword::ExpectRoutes,
            Keyword::ExpectSeconds,
        ],
        cells: Cell::ALL,
    },
    lower: |site, out| Some(Arc::new(lower::lower(site, out)?)),
    solution: "route",
    help: "Find a route from the start to a door, under whichever rules its statements add.",
    snippet: "time ${2:5}\n  grid {\n    ${3:S.X.}\n    ..X.\n    ...D\n  }",
    genres: genres::ALL,
    has_remedies: true,
    sameness: "the same ground, rules and time, perhaps turned or mirrored",
};

#[derive(Hash)]
pub struct Maze {
    /// They leave out what `time full` asks, since `--times` does.
    pub rules: Rules,
    pub time: Option<Time>,
    /// Whether it is a four-way grid with none of the further rules, but perhaps `visit all`.
    is_plain: bool,
    /// With `time full`, the rules that visit everything. A plain maze has a time for that instead.
    full: Option<Rules>,
    /// What `expect` needs to know, beyond the verdict.
    demand: Demand,
    expects_seconds: bool,
    /// The author knows that there may be no route, so nobody would be told what would give one.
    accepts_no: bool,
    /// The author's legal route, which a remedy must keep.
    intended: Option<Route>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Time {
    Exactly(u64),
    Shortest,
    Longest,
    Full,
}

#[derive(Clone, Copy, Hash, PartialEq)]
enum Demand {
    Nothing,
    Uniqueness,
    Count,
}

impl Maze {
    /// One of which nothing is claimed.
    pub fn new(rules: Rules, time: Option<Time>) -> Self {
        let is_plain = solve::is_plain(&rules);
        let full = (time == Some(Time::Full) && !is_plain).then(|| visiting_all(&rules));
        Self {
            rules,
            time,
            is_plain,
            full,
            demand: Demand::Nothing,
            expects_seconds: false,
            accepts_no: true,
            intended: None,
        }
    }

    /// The same question, with a change to the grid.
    fn with(&self, changes: &[Change]) -> Self {
        Self { expects_seconds: self.expects_seconds, ..Self::new(Change::apply(changes, &self.rules), self.time) }
    }

    /// The grid, if it is as the contest problem has it: a start, doors, walls and knights.
    pub fn plain_grid(&self) -> Option<&Grid> {
        self.rules.grid().filter(|_| self.is_plain)
    }

    /// The rules that its answer keeps.
    pub fn asked(&self) -> &Rules {
        self.full.as_ref().unwrap_or(&self.rules)
    }

    fn visits_all(&self) -> bool {
        self.rules.visit.all || self.time == Some(Time::Full)
    }

    fn is_endless(&self) -> bool {
        self.rules.revisit == Revisit::Anything
    }

    /// The time to meet, where it is known without solving.
    pub fn fixed_time(&self) -> Option<u64> {
        match self.time? {
            Time::Exactly(time) => Some(time),
            Time::Full => self.plain_grid().map(|grid| grid.full_time() as u64),
            Time::Shortest | Time::Longest => None,
        }
    }

    /// Whether only the routes of one time count. Of endless routes, only the shortest do.
    fn has_one_time(&self) -> bool {
        self.is_endless() || self.time.is_some() && self.full.is_none()
    }

    fn wants_shortest(&self) -> bool {
        self.time == Some(Time::Shortest) || self.is_endless() || self.expects_seconds
    }

    /// A route that meets its time. `solver` is for [`Self::asked`].
    pub fn find(&self, solver: &mut Solver<'_>) -> Result<Option<Route>, Stop> {
        match self.fixed_time() {
            Some(time) => solver.find(time),
            None if self.time == Some(Time::Longest) => solver.longest(),
            None if self.wants_shortest() => solver.shortest(),
            None => solver.any(),
        }
    }

    /// For a variant that is asked one thing.
    fn any_answer(&self, budget: &Budget) -> Result<Option<Route>, Stop> {
        budget.spend(4 * self.rules.places())?;
        let mut solver = Solver::new(self.asked(), budget)?;
        match self.fixed_time() {
            Some(time) => solver.find(time),
            None => solver.any(),
        }
    }
}

fn visiting_all(rules: &Rules) -> Rules {
    Rules { visit: Visit { all: true, ..rules.visit.clone() }, ..rules.clone() }
}

impl Puzzle for Maze {
    fn meaning(&self) -> Vec<u8> {
        bytes_of(&("maze", self))
    }

    fn canonical(&self) -> Vec<u8> {
        canonical::form(self)
    }

    fn solve(&self, asks: Asks, budget: &Budget) -> Answer {
        inquiry::solve(self, asks, budget)
    }

    fn review(&self, answer: &Answer, site: Site<'_>, settings: &Settings, out: &mut Diagnostics) {
        let Some(evidence @ Evidence { routes, .. }) = answer.evidence() else { return };
        if let (Some(Time::Shortest | Time::Longest), Some(route), Some(stated)) =
            (self.time, &routes.route, site.value(Keyword::Time))
        {
            let authors = AuthorsRoute::all(&self.rules, site, &mut Diagnostics::default());
            authors.iter().for_each(|authors| authors.check_time(route.seconds(), stated.span, out));
        }
        let review = Review { rules: self.asked(), routes, site };
        review.run(
            unsolvable::diagnostic(self, evidence, site),
            unique::fixes(self, &evidence.remedies.uniqueness, site),
            out,
        );
        advice::advise(self, &evidence.findings, &review, settings, out);
    }

    fn brief(&self) -> Brief {
        brief::of(self)
    }

    fn key(&self, answer: &Answer) -> String {
        answer.evidence::<Evidence>().map(|evidence| brief::key(self, &evidence.routes)).unwrap_or_default()
    }

    fn example(&self, budget: &Budget) -> Option<Box<dyn Puzzle>> {
        Some(Box::new(example::like(self, budget)?))
    }

    fn rating(&self, answer: &Answer) -> Option<Rating> {
        answer.evidence::<Evidence>()?.rating.clone()
    }

    fn lesson<'a>(&self, answer: &'a Answer) -> Option<&'a Lesson> {
        answer.evidence::<Evidence>()?.lesson.as_ref()
    }

    fn summary(&self, answer: &Answer, asks: Asks) -> Option<Summary> {
        let evidence @ Evidence { routes, .. } = answer.evidence()?;
        let found = evidence.account(self);
        let is_time_a_result =
            self.fixed_time().is_none() && (self.wants_shortest() || self.time == Some(Time::Longest));
        Some(Summary {
            gist: routes.gist(is_time_a_result),
            account: found.or_else(|| unsolvable::because(self, evidence)),
            solution: routes
                .route
                .as_ref()
                .map(|route| grid_common::spell_route(self.asked(), route, 48))
                .filter(|it| !it.is_empty()),
            figures: evidence.figures(asks),
        })
    }

    fn progress(&self, answer: &Answer) -> Option<String> {
        let Bounds { best, most } = answer.evidence::<Evidence>()?.bounds?;
        Some(format!(
            "the longest found takes {}; none takes over {}",
            words::count(best, "second"),
            words::number(most)
        ))
    }

    fn record(&self, answer: &Answer, asks: Asks) -> Option<record::Puzzle> {
        let Evidence { routes, times, counts, wrong_turns, lesson, bounds, .. } = answer.evidence()?;
        let (route, counts) = (routes.route.as_ref(), counts.as_ref().filter(|_| asks.count && asks.times));
        let location = |place: Place| match &self.rules.ground {
            Ground::Grid(grid) => record::Location::Cell(place / grid.width(), place % grid.width()),
            Ground::Graph(graph) => record::Location::Node(graph.names()[place].clone()),
        };
        Some(record::Puzzle {
            start: route.map(|route| location(route.start())),
            path: route.filter(|_| !self.rules.has_letters()).map(|route| route.places().map(location).collect()),
            times: times.as_ref().filter(|_| asks.times).map(|times| times.iter().map(|&time| time as usize).collect()),
            counts: counts
                .map(|counts| counts.iter().map(|(&time, count)| (time as usize, count.to_string())).collect()),
            steps: lesson.as_ref().map(|lesson| lesson.record(location)),
            wrong_turns: *wrong_turns,
            bound: bounds.map(|bounds| bounds.most),
            ..routes.record(self.asked(), asks.count)
        })
    }

    fn assists(&self, answer: &Answer, site: Site<'_>) -> Option<Vec<Fix>> {
        let Evidence { routes, is_shortest, .. } = answer.evidence()?;
        let has_own_time = self.fixed_time().is_none() && (*is_shortest || self.time == Some(Time::Longest));
        let seconds = routes
            .route
            .as_ref()
            .filter(|_| has_own_time)
            .map(|it| words::count(it.seconds(), "second").replace(',', ""));
        let pin = seconds.and_then(|seconds| site.state(Keyword::ExpectSeconds, &seconds));
        Some(routes.assists(self.asked(), site).into_iter().chain(pin).collect())
    }

    fn describe(
        &self,
        statement: &Statement,
        offset: usize,
        site: Site<'_>,
        answer: Option<&Answer>,
    ) -> Option<(Span, String)> {
        let evidence = answer.and_then(Answer::evidence::<Evidence>);
        if statement.keyword == Keyword::Time {
            return Some((statement.span, format!("{}\n\n{}", evidence?.table_of_times()?, Keyword::Time.help())));
        }
        grid_common::describe_place(
            self.asked(),
            statement,
            offset,
            site,
            evidence.and_then(|it| it.routes.route.as_ref()),
        )
    }

    fn size(&self) -> Option<(usize, usize)> {
        self.rules.grid().map(|grid| (grid.height(), grid.width()))
    }

    fn scene(&self, answer: Option<&Answer>) -> Scene {
        let evidence = answer.and_then(Answer::evidence::<Evidence>);
        let mut scene = grid_common::scene(self.asked(), evidence.map(|evidence| &evidence.routes));
        if self.time.is_some() || self.is_endless() {
            scene.outline_cells();
        }
        evidence.iter().filter_map(|evidence| evidence.cause.as_ref()).for_each(|cause| cause.mark(&mut scene));
        scene
    }

    fn count<'a>(&self, answer: &'a Answer) -> Option<&'a BigUint> {
        answer.evidence::<Evidence>()?.routes.count.as_ref()
    }

    fn times<'a>(&self, answer: &'a Answer) -> Vec<(u64, Option<&'a BigUint>)> {
        match answer.evidence() {
            Some(Evidence { counts: Some(counts), .. }) => counts.iter().map(|(&time, it)| (time, Some(it))).collect(),
            Some(Evidence { times: Some(times), .. }) => times.iter().map(|&time| (time, None)).collect(),
            Some(Evidence { routes, .. }) => routes.route.iter().map(|route| (route.seconds(), None)).collect(),
            None => Vec::new(),
        }
    }

    fn study(&self, budget: &Budget, report: &dyn Fn(&Study)) -> Result<(), Stop> {
        study::study(self, budget, report)
    }

    fn remedies(self: Arc<Self>, budget: &Budget) -> Result<Option<Remedies>, Stop> {
        study::remedies(self, budget)
    }

    fn play(&self, attempts: &[Attempt], _: Player, site: Site<'_>, budget: &Budget) -> Option<Playtest> {
        let is_extreme = matches!(self.time, Some(Time::Shortest | Time::Longest)) || self.wants_shortest();
        let best = || budget.extra(10 * EXTRA, || self.find(&mut Solver::new(self.asked(), budget)?))?;
        let time = self.fixed_time().or_else(|| Some(is_extreme.then(best)??.seconds()));
        Some(grid_common::walk(self.asked(), time, attempts, site))
    }
}
