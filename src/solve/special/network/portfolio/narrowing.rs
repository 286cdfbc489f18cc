//! Solves a question about short routes on only the edges that they can reach.

use super::Portfolio;
use crate::budget::Stop;
use crate::solve::special::network::question::Settled;
use crate::solve::special::network::{Fixing, Goal, Path, TourBound};

/// Narrowing starts afresh, so it must leave fewer than this many quarters of the edges.
const NARROWED_QUARTERS: usize = 3;

impl Portfolio<'_> {
    /// Makes the bound on short routes as strong as the allowance pays for.
    fn renew_tour_bound(&mut self, allowance: u64) -> Result<(), Stop> {
        let (network, budget) = (&self.reduced.network, self.budget);
        let stops = TourBound::affordable_stops(network, allowance);
        if self.tour_bound.as_ref().is_none_or(|bound| bound.stops < stops)
            && let Some(bound) = budget.within(u64::MAX, || TourBound::new(network, stops, budget))?
        {
            self.lower_bound(Goal::Shortest, self.score(Goal::Shortest, bound.least()));
            (self.tour_bound, self.near) = (Some(bound), None);
        }
        Ok(())
    }

    /// Asks a portfolio that has every route of up to `length`. Returns `None` if that would not be much smaller.
    /// The default value is the answer where it has no route.
    pub(super) fn ask_near<T: Default>(
        &mut self,
        length: u64,
        allowance: u64,
        question: impl FnOnce(&mut Self) -> Settled<T>,
    ) -> Result<Option<Option<T>>, Stop> {
        if self.may_narrow {
            self.renew_tour_bound(allowance)?;
        }
        let (network, budget, least) = (&self.reduced.network, self.budget, self.limit(Goal::Shortest));
        self.near.take_if(|&mut (other, _)| other != length);
        if let Some(bound) = self.tour_bound.as_ref().filter(|_| self.near.is_none()) {
            budget.spend(2 * network.edges.len())?;
            let (mut choices, mut kept) = (network.choices(), 0);
            for (choice, &through) in choices.iter_mut().zip(&bound.through) {
                if through <= length {
                    kept += 1;
                } else if std::mem::replace(choice, Fixing::Out) == Fixing::In {
                    return Ok(Some(Some(T::default())));
                }
            }
            if 4 * kept < NARROWED_QUARTERS * network.edges.len() {
                let Some(mut near) = Self::under(network, choices, self.unit, budget)? else {
                    return Ok(Some(Some(T::default())));
                };
                near.lower_bound(Goal::Shortest, near.score(Goal::Shortest, least));
                self.near = Some((length, Box::new(Self { may_narrow: false, ..near })));
            }
        }
        self.near.as_mut().map(|(_, near)| question(near)).transpose()
    }

    /// Looks for the shortest route by iterative deepening: each time that there is none within some slack of the
    /// tour's bound, the slack doubles.
    pub(super) fn deepen(&mut self, allowance: u64) -> Result<(), Stop> {
        const GOAL: Goal = Goal::Shortest;
        self.renew_tour_bound(allowance)?;
        let Some(least) = self.tour_bound.as_ref().map(TourBound::least) else { return Ok(()) };
        let end = self.budget.spent().saturating_add(allowance);
        while self.budget.spent() < end && self.best_score(GOAL).unwrap_or(0) < self.shortest.bound {
            let length = 2 * self.limit(GOAL) - least;
            let outcome = self.ask_near(length, allowance, |near| near.best(GOAL, Some(length), allowance))?;
            let found = self.near.as_ref().and_then(|(_, near)| near.best_so_far(GOAL));
            let found: Option<Path> = found.map(|edges| self.reduced.network.in_order(&edges));
            found.iter().for_each(|path| self.offer(path));
            if outcome.flatten().is_none() {
                break;
            }
            // Every route of up to `length` was there, so none is shorter than both that and the best.
            self.lower_bound(GOAL, self.score(GOAL, length + 1).max(self.best_score(GOAL).unwrap_or(0)));
        }
        Ok(())
    }
}
