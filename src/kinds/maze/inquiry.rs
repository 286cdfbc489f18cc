//! Puts a maze's questions to the solver, the cheapest first, and gathers the evidence.

use num_bigint::BigUint;

use super::cause::Cause;
use super::evidence::Evidence;
use super::unique::{self, Effort};
use super::{Demand, Maze, Time, clash, clues};
use crate::budget::{Budget, EXTRA, Stop};
use crate::kinds::obstacles::Reach;
use crate::kinds::{Answer, Asks, Question, Undecided, Verdict};
use crate::model::{Route, Rules};
use crate::reasoning;
use crate::rules::{Halt, Instance, Miscalculation};
use crate::solve::{self, Reason, Solver};

/// The shut doors whose fix is tried before it is offered.
const MOST_CHECKED: usize = 4;
/// Steps for a grade that a book or a list can do without: a few seconds.
const GRADING: u64 = 200 * EXTRA;
/// The same, for finding the clues that clash.
const BLAMING: u64 = 100 * EXTRA;

pub fn solve(maze: &Maze, asks: Asks, budget: &Budget) -> Answer {
    let mut inquiry = match Solver::new(maze.asked(), budget) {
        Ok(solver) => Inquiry { maze, solver, without_full: None, budget, found: Evidence::default(), undecided: None },
        Err(Stop::FaultyRule) => {
            return solve::miscalculation(maze.asked(), budget).map_or(Answer::unknown(Stop::Time), faulty);
        }
        Err(stop) => return Answer::unknown(stop),
    };
    let rules = maze.asked();
    if rules.doors().len() > 1 && Reach::is_proof(rules) {
        inquiry.shut_doors(rules);
    }
    match maze.find(&mut inquiry.solver) {
        Ok(route) => inquiry.follow_up(route, asks),
        Err(Stop::FaultyRule) => {
            let fault = inquiry.solver.fault().or_else(|| solve::miscalculation(rules, budget));
            return fault.map_or(Answer::unknown(Stop::Time), faulty);
        }
        Err(stop) => inquiry.give_up(asks, stop),
    }
    match inquiry.try_authors_rules() {
        Err(Halt::Fault(instance, fault)) => return faulty((instance, fault)),
        tried => _ = Question::Expect.settle(tried.map_err(Halt::stop), &mut inquiry.undecided),
    }
    let bytes = inquiry.found.bytes();
    Answer::new(inquiry.found.routes.verdict(), inquiry.found, inquiry.undecided).kept(bytes, budget)
}

fn faulty(fault: (Instance, Miscalculation)) -> Answer {
    Answer::new(Verdict::Invalid, fault, None)
}

struct Inquiry<'a> {
    maze: &'a Maze,
    solver: Solver<'a>,
    /// For the questions about every time, where `time full` has added to the rules.
    without_full: Option<Solver<'a>>,
    budget: &'a Budget,
    found: Evidence,
    undecided: Option<Undecided>,
}

impl<'a> Inquiry<'a> {
    fn shut_doors(&mut self, rules: &'a Rules) -> Option<Reach<'a>> {
        let found = Reach::new(rules, self.budget).and_then(|reach| Ok((reach.shut_doors(self.budget)?, reach)));
        let found =
            if rules.doors().is_empty() { found.ok() } else { Question::Doors.settle(found, &mut self.undecided) };
        let (blockages, reach) = found?;
        self.found.routes.blockages = blockages;
        Some(reach)
    }

    /// Holds the author's own routes against their rules, and sees that `shade` can be worked out.
    fn try_authors_rules(&mut self) -> Result<(), Halt> {
        let (rules, budget) = (self.maze.asked(), self.budget);
        for route in &self.maze.intended {
            self.found.broken_by_intended.push(rules.broken_condition(Some(route), budget)?);
        }
        // Running out here costs only the shading of a picture.
        match self.found.routes.route.as_ref().map(|route| rules.shaded(route, budget)) {
            Some(Err(fault @ Halt::Fault(..))) => Err(fault),
            _ => Ok(()),
        }
    }

    /// Returns whether the author's rules are what leaves no route of any time.
    fn blame_clues(&mut self) -> bool {
        let (maze, budget, found) = (self.maze, self.budget, &mut self.found);
        found.clash = budget.extra(BLAMING, || clash::find(maze, budget)).flatten();
        if let Some(clash) = &found.clash {
            found.routes.cause = Some("clash");
            budget.extra(if maze.accepts_no { 0 } else { 10 * EXTRA }, || {
                clash::mend(maze, clash, &mut found.remedies.mends, budget)
            });
        }
        found.clash.is_some()
    }

    /// Finds out why there is no route.
    fn explain_no(&mut self) {
        let (maze, budget) = (self.maze, self.budget);
        let timed = maze.fixed_time().and_then(|time| self.solver.reason(time));
        self.found.stoppage = timed.is_none().then(|| self.solver.stoppage()).flatten();
        if self.found.stoppage.is_some() {
            let routes = &mut self.found.routes;
            (routes.count, routes.reason, routes.cause) =
                (Some(BigUint::ZERO), Some(Reason::Exhausted), Some("refused"));
            return;
        }
        if maze.rules.is_authored() && (timed.is_none() && self.blame_clues() || maze.rules.has_pairs()) {
            (self.found.routes.count, self.found.routes.reason) =
                (Some(BigUint::ZERO), timed.or(Some(Reason::Exhausted)));
            return self.nearest_times();
        }
        let reach =
            (timed.is_none() || maze.visits_all() && !maze.accepts_no).then(|| self.shut_doors(maze.asked())).flatten();
        let (routes, doors) = (&mut self.found.routes, maze.rules.doors().len());
        let only_walls_matter = maze.is_plain && !maze.rules.visit.all;
        let is_walled_off = timed.is_none() && (only_walls_matter || doors > 0 && routes.blockages.len() == doors);
        routes.count = Some(BigUint::ZERO);
        if !is_walled_off && !Reach::is_proof(maze.asked()) {
            routes.blockages.clear();
        }
        let is_time_to_blame = timed.is_some() && maze.time != Some(Time::Full);
        // Some passes over the places are linear, so their allowance grows with them.
        let allowance = EXTRA + 200 * maze.rules.places() as u64;
        if !is_walled_off && !is_time_to_blame {
            let reach = reach.as_ref().filter(|_| Reach::is_proof(maze.asked()));
            self.found.cause = budget.extra(allowance, || Cause::find(maze, reach, budget)).flatten();
            routes.cause = self.found.cause.as_ref().filter(|_| timed.is_none()).map(Cause::name);
            if !maze.accepts_no {
                let remedies = &mut self.found.remedies;
                remedies.culprit = budget.extra(4 * EXTRA, || clues::culprit(maze, budget)).flatten();
                remedies.lacks_revisits = budget.extra(EXTRA, || clues::lacks_revisits(maze, budget)) == Some(true);
            }
        }
        if !maze.accepts_no && !only_walls_matter {
            for blockage in routes.blockages.iter_mut().take(MOST_CHECKED) {
                budget.extra(allowance, || clues::check_opening(maze, blockage, budget));
            }
            routes.blockages.iter_mut().skip(MOST_CHECKED).for_each(|blockage| blockage.opening.clear());
        }
        routes.reason = Some(timed.unwrap_or(if is_walled_off { Reason::WalledOff } else { Reason::Exhausted }));
        if self.found.routes.reason != Some(Reason::WalledOff) {
            self.nearest_times();
        }
    }

    /// Asks about the routes of every time.
    fn of_every_time<T>(&mut self, ask: impl FnOnce(&mut Solver<'a>) -> Result<T, Stop>) -> Result<T, Stop> {
        if self.maze.full.is_some() && self.without_full.is_none() {
            self.without_full = Some(Solver::new(&self.maze.rules, self.budget)?);
        }
        ask(self.without_full.as_mut().unwrap_or(&mut self.solver))
    }

    fn give_up(&mut self, asks: Asks, stop: Stop) {
        let asked = [
            (true, Question::Answer),
            (asks.count, Question::Count),
            (asks.times && !self.maze.is_endless(), Question::Times),
        ];
        for (_, question) in asked.into_iter().filter(|&(is_asked, _)| is_asked) {
            question.settle::<()>(Err(stop), &mut self.undecided);
        }
        if let Some((best, bounds)) = self.solver.progress() {
            (self.found.routes.best_so_far, self.found.bounds) = (Some(best), Some(bounds));
        }
    }

    fn follow_up(&mut self, route: Option<Route>, asks: Asks) {
        let maze = self.maze;
        self.found.is_shortest = maze.fixed_time().is_none()
            && maze.time != Some(Time::Longest)
            && (maze.wants_shortest() || self.solver.any_is_shortest());
        self.found.routes.route = route;
        if self.found.routes.route.is_none() {
            self.explain_no();
        }
        self.meet_demand();
        self.figures(asks);
        if asks.uniqueness && maze.demand == Demand::Unstated && maze.is_numbered_tour() {
            self.seek_rival(Question::Unique);
            self.found.findings.is_not_unique = self.found.routes.rival.is_some();
        }
        self.seek_advice(asks);
        // A second route that was sought has been counted already, if that was quick.
        let was_counted = maze.demand == Demand::Uniqueness || self.found.findings.is_not_unique;
        if (asks.details || asks.quick_count) && !was_counted {
            let (time, count) = (self.time(), &mut self.found.routes.count);
            *count = count.take().or_else(|| self.budget.detail(|| self.solver.count(time)));
        }
        if asks.details {
            self.details();
        }
    }

    fn seek_advice(&mut self, asks: Asks) {
        let (maze, budget, Evidence { routes, findings, .. }) = (self.maze, self.budget, &mut self.found);
        let Some(route) = &routes.route else { return };
        let mut is_unique = routes.count == Some(1u8.into());
        if (asks.rival || asks.spare_clues)
            && matches!(maze.demand, Demand::Unstated | Demand::Nothing)
            && routes.rival.is_none()
        {
            let rival = budget.extra(10 * EXTRA, || self.solver.another(route, maze.has_one_time()));
            is_unique = rival == Some(None);
            routes.rival = rival.flatten();
        }
        if asks.spare_clues && is_unique {
            budget.extra(10 * EXTRA, || clues::spare(maze, route, &mut findings.spare_clues, budget));
        }
        if asks.idle_keys {
            budget.extra(10 * EXTRA, || clues::needless_keys(maze, route, &mut findings.needless_keys, budget));
        }
        if asks.traps && maze.is_endless() {
            findings.trap = budget.extra(10 * EXTRA, || solve::trap(maze.asked(), budget)).flatten();
        }
    }

    /// The time that counted routes must take, if any.
    fn time(&self) -> Option<u64> {
        self.found.routes.route.as_ref().map(Route::seconds).filter(|_| self.maze.has_one_time())
    }

    fn count(&mut self, question: Question) {
        if self.found.routes.count.is_none() {
            let time = self.time();
            match self.solver.count(time) {
                Err(Stop::FreeRounds) => self.found.routes.are_endless = true,
                count => self.found.routes.count = question.settle(count, &mut self.undecided),
            }
        }
    }

    fn meet_demand(&mut self) {
        match self.maze.demand {
            Demand::Unstated | Demand::Nothing => {}
            Demand::Count => self.count(Question::Expect),
            Demand::Uniqueness => self.seek_rival(Question::Expect),
        }
    }

    /// Proves that there is one route, or finds a second and what would shut it out.
    fn seek_rival(&mut self, question: Question) {
        let routes = &mut self.found.routes;
        let Some(route) = routes.route.as_ref().filter(|_| routes.count != Some(1u8.into())) else { return };
        match question.settle(self.solver.another(route, self.maze.has_one_time()), &mut self.undecided) {
            Some(None) => routes.count = Some(1u8.into()),
            rival => routes.rival = rival.flatten(),
        }
        if routes.rival.is_some() {
            self.count_if_quick();
            self.find_remedies();
        }
    }

    /// The cheaper figures come first, so that one out of reach does not cost the others.
    fn figures(&mut self, asks: Asks) {
        self.grade(asks);
        let wants_times = asks.times && !self.maze.is_endless();
        if wants_times {
            self.found.times = Question::Times.settle(self.of_every_time(|solver| solver.times()), &mut self.undecided);
        }
        if asks.count {
            self.count(Question::Count);
        }
        if asks.count && wants_times && self.found.routes.count.is_some() {
            self.found.counts =
                Question::Counts.settle(self.of_every_time(|solver| solver.counts()), &mut self.undecided);
        }
    }

    fn grade(&mut self, asks: Asks) {
        let Self { maze, solver, budget, found, undecided, .. } = self;
        let Some(route) = &found.routes.route else { return };
        if asks.difficulty || asks.steps {
            found.rating =
                Question::Difficulty.settle(reasoning::rate(&maze.task(), route, solver, budget), undecided).flatten();
        } else if asks.grade {
            found.rating = budget.extra(GRADING, || reasoning::rate(&maze.task(), route, solver, budget)).flatten();
        }
        if asks.steps {
            let rival = solver.another(route, maze.has_one_time());
            let lesson = rival.and_then(|rival| reasoning::lesson(&maze.task(), route, rival.is_none(), budget));
            found.lesson = Question::Steps.settle(lesson, undecided).flatten();
        }
    }

    fn find_remedies(&mut self) {
        let Evidence { routes, remedies, .. } = &mut self.found;
        if let (Some(route), Some(rival)) = (&routes.route, &routes.rival) {
            remedies.uniqueness =
                unique::remedies(self.maze, &mut self.solver, [route, rival], Effort::BRIEF, self.budget);
        }
    }

    fn count_if_quick(&mut self) {
        let (time, count) = (self.time(), &mut self.found.routes.count);
        *count = count.take().or_else(|| self.budget.extra(EXTRA, || self.solver.count(time)));
    }

    fn details(&mut self) {
        let budget = self.budget;
        if !self.maze.is_endless() {
            self.found.counts = budget.detail(|| self.of_every_time(|solver| solver.counts()));
            if self.found.counts.is_none() {
                self.found.times = budget.detail(|| self.of_every_time(|solver| solver.times()));
            }
        }
    }

    fn nearest_times(&mut self) {
        if let (None, Some(time), false) = (&self.found.routes.route, self.maze.fixed_time(), self.maze.accepts_no) {
            let before = self.budget.extra(EXTRA, || self.solver.before(time)).flatten();
            let after = self.budget.extra(EXTRA, || self.solver.after(time)).flatten();
            self.found.remedies.nearest_times = before.into_iter().chain(after).collect();
        }
    }
}
