//! Depth-first branch and bound for one route, which remembers the outlooks that led to none.

use super::explorer::Explorer;
use super::memo::Memo;
use super::remaining::Outlook;
use super::time_range::TimeRange;
use crate::budget::Stop;
use crate::model::{Route, Step};

/// In a maze with more places, a flood at every fork would cost more than the route. There a fork is looked at only
/// once its first option has been tried.
const MOST_PLACES_TO_LOOK_AHEAD: usize = 2500;

/// What to do after a route is found.
pub enum AfterRoute {
    Enough,
    /// Go on, in a narrower window that leaves this route out.
    Narrow(TimeRange),
    Unwanted,
}

struct Decision {
    must_look: bool,
    has_tried: bool,
    reach: TimeRange,
    outlook: Option<Outlook>,
    unwanted_before: u64,
}

struct Seeker<'a, 'b, F> {
    explorer: &'b mut Explorer<'a>,
    window: TimeRange,
    judge: F,
    decisions: Vec<Decision>,
    /// For an outlook, a window of seconds still to go in which it has no route.
    failures: Memo<'a, Outlook, TimeRange>,
    unwanted: u64,
}

/// Shows `judge` the routes in `window`, until it has had enough or there are no more.
pub fn seek(
    explorer: &mut Explorer<'_>,
    window: TimeRange,
    judge: impl FnMut(Route) -> AfterRoute,
) -> Result<(), Stop> {
    let (beginnings, failures) = (explorer.beginnings(), Memo::new(explorer.budget)?);
    let mut seeker = Seeker { explorer, window, judge, decisions: Vec::new(), failures, unwanted: 0 };
    for beginning in beginnings {
        let mut next = Some(beginning);
        while let Some(step) = next {
            if !seeker.arrive(step)? {
                return Ok(());
            }
            next = seeker.next_step()?;
        }
    }
    Ok(())
}

impl<F: FnMut(Route) -> AfterRoute> Seeker<'_, '_, F> {
    /// False when the search is over.
    fn arrive(&mut self, step: Step) -> Result<bool, Stop> {
        let options = self.explorer.take(step, self.window)?;
        let walk = &self.explorer.walk;
        if self.window.contains(walk.seconds())
            && walk.may_stop()
            && let Ok(route) = walk.finish()
        {
            self.explorer.budget.spend(walk.stops().len())?;
            match (self.judge)(route) {
                AfterRoute::Enough => return Ok(false),
                AfterRoute::Narrow(window) if self.explorer.precomputed.stride.fit(window).is_none() => {
                    return Ok(false);
                }
                AfterRoute::Narrow(window) => self.window = window,
                AfterRoute::Unwanted => self.unwanted += 1,
            }
        }
        if options > 1 {
            self.explorer.rank_options(self.window)?;
        }
        let (must_look, unwanted_before) = (options > 1, self.unwanted);
        self.decisions.push(Decision {
            must_look,
            has_tried: false,
            reach: TimeRange::ALL,
            outlook: None,
            unwanted_before,
        });
        Ok(true)
    }

    /// Backs up to the next move worth trying.
    fn next_step(&mut self) -> Result<Option<Step>, Stop> {
        let Self { explorer, window, decisions, failures, unwanted, .. } = self;
        let (looks_ahead, is_first) = (explorer.rules.places() <= MOST_PLACES_TO_LOOK_AHEAD, decisions.len() == 1);
        let looks_ahead = looks_ahead || is_first && explorer.rules.fixed_start().is_some();
        while let Some(decision) = decisions.last_mut() {
            explorer.budget.spend(4)?;
            let rest = window.after(explorer.walk.seconds());
            if (looks_ahead || decision.has_tried) && explorer.has_options() && std::mem::take(&mut decision.must_look)
            {
                if let Some(reach) = explorer.look(*window)? {
                    let outlook = explorer.outlook()?;
                    let has_failed = failures.get(&outlook).is_some_and(|failed| failed.covers(rest));
                    (decision.reach, decision.outlook) = (reach, (!has_failed).then_some(outlook));
                }
                if decision.outlook.is_none() {
                    explorer.drop_options();
                }
            }
            decision.has_tried = true;
            if explorer.precomputed.stride.fit(decision.reach.overlap(*window)).is_some()
                && let Some(step) = explorer.next_option(*window)
            {
                return Ok(Some(step));
            }
            // A route that was unwanted here may be wanted after other first moves.
            if let Some(outlook) = decision.outlook.take().filter(|_| decision.unwanted_before == *unwanted) {
                let bytes = outlook.bytes() + 2 * size_of::<TimeRange>();
                failures.insert(outlook, rest, bytes)?;
            }
            decisions.pop();
            explorer.take_back();
        }
        Ok(None)
    }
}
