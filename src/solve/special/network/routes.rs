//! The routes of one network. Shortest paths and ears answer in linear time, and only a question that they leave open
//! builds the portfolio.

use std::collections::BTreeMap;
use std::rc::Rc;

use num_bigint::BigUint;

use super::portfolio::Portfolio;
use super::question::{Edges, Settled, Wanted};
use crate::budget::{Budget, Stop};
use crate::solve::special::network::{Ears, Goal, Network, ShortestPaths};

pub struct NetworkRoutes<'a> {
    network: Rc<Network>,
    budget: &'a Budget,
    /// `None` once it is known that there is no route.
    shortest: Option<ShortestPaths<'a>>,
    portfolio: Option<Portfolio<'a>>,
}

impl<'a> NetworkRoutes<'a> {
    pub fn new(network: Rc<Network>, budget: &'a Budget) -> Result<Self, Stop> {
        Ok(Self { shortest: ShortestPaths::of(&network, budget)?, network, budget, portfolio: None })
    }

    /// `None` if there is no route.
    fn portfolio(&mut self) -> Result<Option<&mut Portfolio<'a>>, Stop> {
        if self.shortest.is_some() && self.portfolio.is_none() {
            self.portfolio = Portfolio::new(&self.network, self.budget)?;
            self.shortest.take_if(|_| self.portfolio.is_none());
        }
        Ok(self.portfolio.as_mut())
    }

    /// Puts a question to the portfolio. The default value is the answer where there is no route.
    fn ask<T: Default>(&mut self, question: impl FnOnce(&mut Portfolio<'a>) -> Settled<T>) -> Settled<T> {
        self.portfolio()?.map_or_else(|| Ok(Some(T::default())), question)
    }

    /// The shortest routes, unless what is required makes them longer than the shortest paths.
    fn direct(&self) -> Option<&ShortestPaths<'a>> {
        self.shortest.as_ref().filter(|shortest| shortest.are_routes)
    }

    fn is_too_short(&self, length: u64) -> bool {
        self.shortest.as_ref().is_none_or(|shortest| length < shortest.length() + u64::from(!shortest.are_routes))
    }

    pub fn any(&mut self, allowance: u64) -> Settled<Option<Edges>> {
        match self.direct() {
            Some(direct) => Ok(Some(Some(direct.first(&self.network, self.budget)?))),
            None => self.ask(|portfolio| portfolio.any(allowance)),
        }
    }

    /// The best route for `goal`. If none is as good as the length `needed`, it may give any route or none.
    pub fn best(&mut self, goal: Goal, needed: Option<u64>, allowance: u64) -> Settled<Option<Edges>> {
        match goal {
            Goal::Shortest if needed.is_some_and(|needed| self.is_too_short(needed)) => Ok(Some(None)),
            Goal::Shortest if self.direct().is_some() => self.any(allowance),
            _ => self.ask(|portfolio| portfolio.best(goal, needed, allowance)),
        }
    }

    pub fn exact(&mut self, length: u64, is_wanted: Wanted<'_>, allowance: u64) -> Settled<Option<Edges>> {
        match self.direct().filter(|direct| direct.length() == length) {
            Some(direct) => match direct.first(&self.network, self.budget)? {
                first if is_wanted(&first) => Ok(Some(Some(first))),
                _ => direct.second(&self.network, self.budget).map(Some),
            },
            None if self.is_too_short(length) => Ok(Some(None)),
            None => self.ask(|portfolio| portfolio.exact(length, is_wanted, allowance)),
        }
    }

    /// A wanted route of any length.
    pub fn rival(&mut self, is_wanted: Wanted<'_>, allowance: u64) -> Settled<Option<Edges>> {
        let refused = match self.any(allowance)? {
            Some(Some(edges)) if !is_wanted(&edges) => self.network.in_order(&edges),
            outcome => return Ok(outcome),
        };
        let ears = Ears::of(&self.network, &refused, self.budget)?;
        let other = ears.harmless().first().map(|&ear| ears.path(ear));
        if other.is_some() || ears.is_empty() {
            return Ok(Some(other));
        }
        drop(ears);
        self.ask(|portfolio| portfolio.rival(is_wanted, allowance))
    }

    /// The routes of one length, or of any.
    pub fn count(&mut self, length: Option<u64>, allowance: u64) -> Settled<BigUint> {
        match (length, self.direct()) {
            (Some(length), Some(direct)) if length == direct.length() => {
                direct.count(&self.network, self.budget).map(Some)
            }
            (Some(length), _) if self.is_too_short(length) => Ok(Some(BigUint::ZERO)),
            (Some(length), _) => self.ask(|portfolio| portfolio.count_at(length, allowance)),
            (None, _) => self.ask(|portfolio| portfolio.count(allowance)),
        }
    }

    pub fn counts(&mut self, allowance: u64) -> Settled<BTreeMap<u64, BigUint>> {
        self.ask(|portfolio| portfolio.counts(allowance))
    }

    pub fn lengths(&mut self, allowance: u64) -> Settled<Vec<u64>> {
        self.ask(|portfolio| portfolio.lengths(allowance))
    }

    /// The best length for `goal` that is no better than `limit`.
    pub fn best_up_to(&mut self, goal: Goal, limit: u64, allowance: u64) -> Settled<Option<u64>> {
        match (goal, self.direct().map(ShortestPaths::length)) {
            (Goal::Longest, _) if self.is_too_short(limit) => Ok(Some(None)),
            (Goal::Shortest, Some(least)) if limit <= least => Ok(Some(Some(least))),
            _ => self.ask(|portfolio| portfolio.best_up_to(goal, limit, allowance)),
        }
    }

    /// A length that no route exceeds.
    pub fn most(&mut self) -> Result<u64, Stop> {
        Ok(self.portfolio()?.map_or(0, |portfolio| portfolio.limit(Goal::Longest)))
    }

    /// The same, if it takes no work.
    pub fn known_most(&self) -> Option<u64> {
        self.portfolio.as_ref().map(|it| it.limit(Goal::Longest)).or(self.shortest.is_none().then_some(0))
    }

    pub fn longest_so_far(&self) -> Option<Edges> {
        self.portfolio.as_ref()?.progress()
    }
}
