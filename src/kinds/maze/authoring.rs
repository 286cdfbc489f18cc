//! What an editor and the preview do for the author of a maze.

mod cell_rules;

use std::sync::Arc;

use super::evidence::Evidence;
use super::{Maze, Time, clues, finishing, study};
use crate::budget::{Budget, EXTRA, Stop};
use crate::diagnostic::{Diagnostics, Fix};
use crate::kinds::routes::{self, AuthorsRoute, Deadline};
use crate::kinds::{Answer, Attempt, Authoring, Playtest, Remedies, Site, Spare, Study};
use crate::kinds::{pencil, places};
use crate::model::{Player, Route, Rules};
use crate::solve::Solver;
use crate::source::Span;
use crate::syntax::{Keyword, Statement};
use crate::words;

impl Authoring for Maze {
    fn assists(&self, answer: &Answer, site: Site<'_>) -> Option<Vec<Fix>> {
        let Evidence { routes, is_shortest, .. } = answer.evidence()?;
        let has_own_time = self.fixed_time().is_none() && (*is_shortest || self.time == Some(Time::Longest));
        let seconds =
            routes.route.as_ref().filter(|_| has_own_time).map(|it| words::plain_count(it.seconds(), "second"));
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
        let route = evidence.and_then(|it| it.routes.route.as_ref());
        let is_on_route = statement.keyword == Keyword::Route
            || statement.keyword == Keyword::Path && self.rules.mechanics().is_some();
        let written = is_on_route.then(|| AuthorsRoute::all(self.asked(), site, &mut Diagnostics::default()));
        (written.iter().flatten().find_map(|it| it.describe(offset)))
            .or_else(|| cell_rules::describe(self.asked(), statement, offset, site, route))
            .or_else(|| places::describe_place(self.asked(), statement, offset, site, route))
    }

    fn study(&self, budget: &Budget, report: &dyn Fn(&Study)) -> Result<(), Stop> {
        study::study(self, budget, report)
    }

    fn remedies(self: Arc<Self>, budget: &Budget) -> Result<Option<Remedies>, Stop> {
        study::remedies(self, budget)
    }

    fn spare_clues(&self, budget: &Budget) -> Result<Option<Spare>, Stop> {
        clues::all_spare(self, budget)
    }

    fn finish(&self, drawn: Option<&Route>, site: Site<'_>, budget: &Budget) -> Result<Fix, String> {
        finishing::finish(self, drawn, site, budget).unwrap_or_else(|stop| {
            Err(match stop {
                Stop::FaultyRule => "one of its rules cannot be worked out".into(),
                Stop::Cancelled => "the puzzle changed before it could be finished".into(),
                _ => "the search for clues ran out of time or memory".into(),
            })
        })
    }

    fn pencil_rules(&self) -> Option<&Rules> {
        Some(self.asked()).filter(|rules| pencil::suits(rules))
    }

    fn deadline(&self, answer: Option<&Answer>, budget: &Budget) -> Deadline {
        let is_extreme = matches!(self.time, Some(Time::Shortest | Time::Longest)) || self.wants_shortest();
        let best = || match answer {
            Some(answer) => Some(answer.evidence::<Evidence>()?.routes.route.as_ref()?.seconds()),
            None => Some(budget.extra(10 * EXTRA, || self.find(&mut Solver::new(self.asked(), budget)?))??.seconds()),
        };
        match self.fixed_time() {
            Some(time) => Deadline::Exactly(time),
            None if !is_extreme => Deadline::None,
            None => best().map_or(Deadline::Unknown, Deadline::Exactly),
        }
    }

    fn play(
        &self,
        attempts: &[Attempt],
        _: Player,
        site: Site<'_>,
        answer: Option<&Answer>,
        budget: &Budget,
    ) -> Option<Playtest> {
        routes::walk(self.asked(), self.deadline(answer, budget), attempts, site)
    }
}
