//! Finds the shortest or the longest route, by asking for a better one until there is none.

use std::ops::RangeInclusive;

use super::Constraints;
use super::nearby::Nearby;
use super::relaxing::relaxed_answer;
use super::searcher::ANY_TIME;
use crate::budget::{Bounds, EXTRA, Stop};
use crate::model::Route;
use crate::solve::method::Method;

/// A search for the shortest or the longest route among some times, so far.
pub struct Climb {
    pub question: (RangeInclusive<u64>, bool),
    pub best: Nearby,
    /// No route beats this time.
    pub limit: u64,
    stride: u64,
}

impl Constraints<'_> {
    /// A first route in these times, or better where the rules of moving alone lead to one.
    fn begin_climb(&mut self, times: RangeInclusive<u64>, is_longest: bool) -> Result<Option<Climb>, Stop> {
        let Self { rules, choose, budget, .. } = *self;
        let Some(mut best) = self.route(times.clone(), None)? else { return Ok(None) };
        let mut limit = best.seconds();
        if !self.any_is_shortest() && (self.has_draft || self.second()?.is_some()) {
            let possible = self.searcher()?.timed()?.1.possible(&times);
            limit = if is_longest { *possible.end() } else { *possible.start() };
            let ask = |method: &mut dyn Method| if is_longest { method.longest() } else { method.shortest() };
            if let Some(ideal) =
                relaxed_answer(rules, choose, budget, ask)?.flatten().filter(|it| times.contains(&it.seconds()))
            {
                limit = ideal.seconds();
                let searcher = self.searcher()?;
                let assumptions = searcher.assume(limit..=limit, None)?;
                best =
                    budget.within(4 * EXTRA, || searcher.solve_near(&ideal, &assumptions))?.flatten().unwrap_or(best);
            }
        }
        Ok(Some(Climb { question: (times, is_longest), best: Nearby::new(best, limit), limit, stride: 1 }))
    }

    /// Asks for more and more, in strides that double until one fails.
    pub(super) fn extreme(&mut self, times: RangeInclusive<u64>, is_longest: bool) -> Result<Option<Route>, Stop> {
        if self.climb.as_ref().is_none_or(|climb| climb.question != (times.clone(), is_longest)) {
            self.climb = self.begin_climb(times.clone(), is_longest)?;
        }
        let Some(Climb { best, limit, stride, .. }) = &mut self.climb else { return Ok(None) };
        let Some(searcher) = &mut self.searcher else { return Ok(Some(best.route.clone())) };
        while let time = best.route.seconds()
            && time != *limit
        {
            if is_longest {
                self.budget.report(Bounds { best: time, most: *limit });
            }
            *stride = time.abs_diff(*limit).min(*stride);
            let goal = if is_longest { time + *stride } else { time - *stride };
            let wanted = if is_longest { goal..=*times.end() } else { *times.start()..=goal };
            let mut assumptions = searcher.assume(wanted.clone(), None)?;
            assumptions.extend((!is_longest && *times.start() == 0).then(|| searcher.taut()).transpose()?);
            match searcher.approach(&assumptions, Some(best))? {
                Some(better) if wanted.contains(&better.seconds()) => (best.route, *stride) = (better, 2 * *stride),
                Some(better) => (best.route, *stride) = (better, 1),
                None => (*limit, *stride) = (if is_longest { goal - 1 } else { goal + 1 }, 1),
            }
        }
        if times == ANY_TIME {
            searcher.keep_to(if is_longest { 0..=*limit } else { *limit..=u64::MAX });
        }
        Ok(Some(best.route.clone()))
    }
}
