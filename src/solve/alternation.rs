//! Two methods for the same rules, which take turns at each question.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::method::Method;
use super::race::{Entrant, race_with_shares, run};
use crate::budget::{Bounds, Budget, Stop};
use crate::model::Route;

pub struct Alternation<'a> {
    /// The specialist, then the general method. Either may decline a question.
    methods: [Box<dyn Method + 'a>; 2],
    /// Which gave the last answer. It has the first turn at the next question.
    leader: usize,
    /// The steps of each one's first turn at a question. They double.
    first_turns: [u64; 2],
    any_is_shortest: bool,
    budget: &'a Budget,
}

impl<'a> Alternation<'a> {
    pub fn new(
        specialist: impl Method + 'a,
        general: impl Method + 'a,
        first_turns: [u64; 2],
        budget: &'a Budget,
    ) -> Self {
        let any_is_shortest = specialist.any_is_shortest();
        Self { methods: [Box::new(specialist), Box::new(general)], leader: 0, first_turns, any_is_shortest, budget }
    }

    /// The general method counts by listing, so it has turns only if it has been winning, or the specialist gives up.
    fn ask_for_count<T>(&mut self, question: impl Fn(&mut dyn Method) -> Result<T, Stop>) -> Result<T, Stop> {
        match (self.leader == 0).then(|| question(self.methods[0].as_mut())) {
            None => self.ask_with([self.first_turns[1]; 2], question),
            Some(Err(Stop::NoMethod | Stop::Memory)) => run(&mut || question(self.methods[1].as_mut())),
            Some(answer) => answer,
        }
    }

    fn ask<T>(&mut self, question: impl Fn(&mut dyn Method) -> Result<T, Stop>) -> Result<T, Stop> {
        self.ask_with(self.first_turns, question)
    }

    fn ask_with<T>(
        &mut self,
        first_turns: [u64; 2],
        question: impl Fn(&mut dyn Method) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let (budget, question) = (self.budget, &question);
        let mut methods = self
            .methods
            .iter_mut()
            .zip(first_turns)
            .enumerate()
            .map(|(nth, (method, steps))| (move || Ok((nth, question(method.as_mut())?)), steps))
            .collect::<Vec<_>>();
        let mut entrants = Vec::from_iter(methods.iter_mut().map(|(turn, steps)| (turn as Entrant<'_, _>, *steps)));
        entrants.rotate_left(self.leader);
        let (leader, answer) = race_with_shares(entrants, budget)?;
        self.leader = leader;
        Ok(answer)
    }
}

impl Method for Alternation<'_> {
    fn any(&mut self) -> Result<Option<Route>, Stop> {
        let route = self.ask(|method| method.any())?;
        self.any_is_shortest = self.methods[self.leader].any_is_shortest();
        Ok(route)
    }

    fn any_is_shortest(&self) -> bool {
        self.any_is_shortest
    }

    fn shortest(&mut self) -> Result<Option<Route>, Stop> {
        self.ask(|method| method.shortest())
    }

    fn longest(&mut self) -> Result<Option<Route>, Stop> {
        self.ask(|method| method.longest())
    }

    fn find(&mut self, time: u64) -> Result<Option<Route>, Stop> {
        self.ask(|method| method.find(time))
    }

    fn another(&mut self, route: &Route, same_time: bool) -> Result<Option<Route>, Stop> {
        self.ask(|method| method.another(route, same_time))
    }

    fn count(&mut self, time: Option<u64>) -> Result<BigUint, Stop> {
        self.ask_for_count(|method| method.count(time))
    }

    fn counts(&mut self) -> Result<BTreeMap<u64, BigUint>, Stop> {
        self.ask_for_count(|method| method.counts())
    }

    fn times(&mut self) -> Result<Vec<u64>, Stop> {
        self.ask(|method| method.times())
    }

    fn before(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        self.ask(|method| method.before(time))
    }

    fn after(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        self.ask(|method| method.after(time))
    }

    fn most(&mut self) -> Result<Option<u64>, Stop> {
        self.methods[0].most()?.map_or_else(|| self.methods[1].most(), |most| Ok(Some(most)))
    }

    fn has_wrong_parity(&self, time: u64) -> bool {
        self.methods[0].has_wrong_parity(time)
    }

    fn progress(&self) -> Option<(Route, Bounds)> {
        let known = self.methods.iter().filter_map(|method| method.progress());
        let most = known.clone().map(|it| it.1.most).min()?;
        known.max_by_key(|it| it.1.best).map(|(route, bounds)| (route, Bounds { most, ..bounds }))
    }
}
