//! One-stroke drawings: trails that use every edge of a graph once. They all take the same time.
//!
//! Other trails are left to the general search, whose relaxation is Dijkstra's method where nothing is required.

mod euler;
mod orientation;
mod rearrange;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::budget::{Budget, Stop};
use crate::model::{Feature, Features, Graph, Revisit, Route, Rules};
use crate::solve::method::Method;
use crate::solve::search::Search;

pub struct Trails<'a> {
    rules: &'a Rules,
    graph: &'a Graph,
    budget: &'a Budget,
    trail: Option<Option<Route>>,
    search: Search<'a>,
}

const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[Graph, OneWayEdges, Weights, FreeStart, FreeEnd, Return, Trail, VisitEdges, VisitAll, VisitSome])
};

impl<'a> Trails<'a> {
    /// `None` unless there are edges, and a route must use each just once.
    pub fn of(rules: &'a Rules, budget: &'a Budget) -> Option<Self> {
        let graph = rules.graph().filter(|graph| !graph.edges().is_empty())?;
        let is_one_stroke = rules.revisit == Revisit::Places && rules.visit.edges && rules.keeps_to(SUPPORTED);
        is_one_stroke.then(|| Self { rules, graph, budget, trail: None, search: Search::new(rules, budget) })
    }
}

impl Method for Trails<'_> {
    fn shortest(&mut self) -> Result<Option<Route>, Stop> {
        let trail = self.trail.take().map_or_else(|| euler::euler_trail(self.rules, self.graph, self.budget), Ok)?;
        Ok(self.trail.insert(trail).clone())
    }

    fn longest(&mut self) -> Result<Option<Route>, Stop> {
        self.shortest()
    }

    fn find(&mut self, time: u64) -> Result<Option<Route>, Stop> {
        Ok(self.shortest()?.filter(|route| route.seconds() == time))
    }

    fn another(&mut self, route: &Route, _same_time: bool) -> Result<Option<Route>, Stop> {
        let is_mixed = self.rules.has_one_way() && self.graph.edges().iter().any(|edge| !edge.is_one_way);
        match rearrange::rearranged(self.rules, self.graph, route, self.budget)? {
            None if is_mixed => self.search.another(route, false),
            rival => Ok(rival),
        }
    }

    fn count(&mut self, time: Option<u64>) -> Result<BigUint, Stop> {
        match self.shortest()?.filter(|route| time.is_none_or(|time| time == route.seconds())) {
            Some(_) => self.search.count(None),
            None => Ok(BigUint::ZERO),
        }
    }

    fn counts(&mut self) -> Result<BTreeMap<u64, BigUint>, Stop> {
        self.shortest()?.map_or(Ok(BTreeMap::new()), |_| self.search.counts())
    }

    fn times(&mut self) -> Result<Vec<u64>, Stop> {
        Ok(self.shortest()?.iter().map(Route::seconds).collect())
    }

    fn most(&mut self) -> Result<Option<u64>, Stop> {
        Ok(Some(self.graph.edges().iter().map(|edge| u64::from(edge.seconds)).sum()))
    }
}
