//! What is found out about a grid's routes, and how it is told.

use num_bigint::BigUint;

use crate::diagnostic::Fix;
use crate::kinds::obstacles::Blockage;
use crate::kinds::{Site, Verdict, record};
use crate::model::{Route, Rules};
use crate::solve::Reason;
use crate::syntax::Keyword;
use crate::words;

#[derive(Default)]
pub struct Routes {
    pub route: Option<Route>,
    /// A second route, where one was looked for and found.
    pub rival: Option<Route>,
    /// The longest route found, where the answer is unknown.
    pub best_so_far: Option<Route>,
    pub reason: Option<Reason>,
    /// A name for why there is no route, where `reason` says only that a search found none.
    pub cause: Option<&'static str>,
    /// The routes that meet the puzzle's time, whoever asked.
    pub count: Option<BigUint>,
    /// There is no count, since such a route can go round moves that cost nothing.
    pub are_endless: bool,
    /// The doors that no route reaches.
    pub blockages: Vec<Blockage>,
}

impl Routes {
    pub fn verdict(&self) -> Verdict {
        match (&self.route, &self.reason) {
            (Some(_), _) => Verdict::Yes,
            (_, Some(_)) => Verdict::No,
            _ => Verdict::Unknown,
        }
    }

    /// About how much memory they take.
    pub fn bytes(&self) -> usize {
        let routes = [&self.route, &self.rival, &self.best_so_far].into_iter().flatten();
        let obstacles = self.blockages.iter().flat_map(|blockage| blockage.obstacles.as_deref()).map(size_of_val);
        routes
            .map(|route| route.places().len() * size_of::<u32>() + route.history().map_or(0, |it| it.bytes()))
            .chain(obstacles)
            .sum()
    }

    fn reason_name(&self) -> Option<&'static str> {
        self.cause.or(self.reason.as_ref().map(Reason::name))
    }

    /// The most exact `expect` value that they are known to meet.
    pub fn expectation(&self) -> Option<String> {
        expectation(self.verdict(), self.count.as_ref(), "route")
    }

    /// Pins the answer with `expect`, or records the solver's route.
    pub fn assists(&self, rules: &Rules, site: Site<'_>) -> Vec<Fix> {
        let looser = (self.route.is_some() && self.count.is_some()).then(|| "yes".into());
        let expect =
            self.expectation().into_iter().chain(looser).map(|value| site.state(Keyword::ExpectRoutes, &value));
        let route = self.route.iter().map(|route| site.state_route(rules, route));
        expect.chain(route).flatten().collect()
    }

    pub fn gist(&self, is_time_a_result: bool) -> String {
        let route = self.route.as_ref().filter(|_| is_time_a_result || self.count.is_none());
        let time = route.map(|route| format!("time {}", words::number(route.seconds())));
        let count =
            self.count.as_ref().filter(|_| self.reason.is_none()).map(|count| words::brief_count(count, "route"));
        let parts = [Some(self.verdict().name().into()), self.reason_name().map(String::from), time, count];
        parts.into_iter().flatten().collect::<Vec<String>>().join(" · ")
    }

    pub fn record(&self, rules: &Rules, with_count: bool) -> record::Puzzle {
        let letters = |route: &Route| rules.letters(route).filter(|_| !rules.has_pairs());
        record::Puzzle {
            time: self.route.as_ref().map(|route| route.seconds() as usize),
            route: self.route.as_ref().and_then(letters),
            reason: self.reason_name(),
            count: self.count.as_ref().filter(|_| with_count).map(ToString::to_string),
            best_route: self.best_so_far.as_ref().filter(|_| rules.fixed_start().is_some()).and_then(letters),
            ..record::Puzzle::default()
        }
    }
}

/// The most exact value of `expect` that an answer is known to meet.
pub fn expectation(verdict: Verdict, count: Option<&BigUint>, solution: &str) -> Option<String> {
    Some(match (verdict, count) {
        (Verdict::Unknown, _) => return None,
        (Verdict::Yes, Some(count)) if *count == 1u8.into() => "unique".into(),
        (Verdict::Yes, Some(count)) => words::plain_count(count, solution),
        (verdict, _) => verdict.name().into(),
    })
}
