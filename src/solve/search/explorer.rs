//! A walk with its stack of moves still to try: what the searches for one route and for counts have in common.

use std::cmp::Reverse;

use super::precomputed::Precomputed;
use super::remaining::{Outlook, Remaining};
use super::time_range::TimeRange;
use crate::budget::{Budget, Hold, Stop};
use crate::graph::NEVER;
use crate::model::{Past, Place, Rules, Step, Undo, Walk};
use crate::solve::states::STEPS_PER_MOVE;

/// A move's share of the walk and of a search's own stack.
const BYTES_PER_MOVE: usize = 256;

pub struct Explorer<'a> {
    pub rules: &'a Rules,
    pub precomputed: &'a Precomputed<'a>,
    pub budget: &'a Budget,
    pub walk: Walk<'a>,
    remaining: Remaining<'a>,
    /// A place that every loop passes, and from which each may be walked.
    anchor: Option<Place>,
    /// The moves not yet tried, the best last.
    options: Vec<Step>,
    /// For each move made: how to take it back, where its options begin, and the bytes of outlooks so far.
    made: Vec<(Undo, usize, usize)>,
    hold: Hold<'a>,
}

impl<'a> Explorer<'a> {
    pub fn new(rules: &'a Rules, precomputed: &'a Precomputed<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        budget.spend(4 * rules.places())?;
        let anchor = rules.fixed_start().or(rules.ordered().first().copied());
        let anchor = anchor.or_else(|| rules.required().next()).filter(|_| rules.is_loop());
        let (walk, remaining, hold) = (Walk::new(rules), Remaining::new(rules, precomputed, budget)?, budget.hold(0)?);
        Ok(Self { rules, precomputed, budget, walk, remaining, anchor, options: Vec::new(), made: Vec::new(), hold })
    }

    /// Each loop has just one of these. It is still walked both ways round, as a route is from both ends.
    pub fn beginnings(&self) -> impl Iterator<Item = Step> + use<'a> {
        // A trail along every edge begins at a node of odd degree, if there is one.
        let mut is_odd = vec![false; if self.rules.visit.edges { self.rules.places() } else { 0 }];
        for edge in self.rules.graph().filter(|_| self.rules.visit.edges).map_or(&[][..], |graph| graph.edges()) {
            [edge.from, edge.to].into_iter().for_each(|node| is_odd[node as usize] ^= true);
        }
        let (anchor, has_odd) = (self.anchor, is_odd.contains(&true));
        let serves = move |place| anchor.is_none_or(|anchor| anchor == place) && (!has_odd || is_odd[place]);
        self.rules.beginnings().filter(move |step| serves(step.state.at))
    }

    /// Whether anything was passed over only because it would end after the window.
    pub fn was_hurried(&self) -> bool {
        self.remaining.was_hurried
    }

    fn is_in_time(&mut self, step: Step, window: TimeRange) -> bool {
        let least = self.precomputed.least_from(self.rules, step.state);
        let is_in_time = least.saturating_add(self.walk.seconds() + step.seconds) <= window.most;
        self.remaining.was_hurried |= !is_in_time && least != NEVER;
        is_in_time
    }

    /// Makes a move or a beginning, and says how many moves may follow it.
    pub fn take(&mut self, step: Step, window: TimeRange) -> Result<usize, Stop> {
        if self.made.is_empty() && self.rules.is_loop() && self.anchor.is_none() {
            self.remaining.floor = step.state.at;
        }
        let (first, outlooks) = (self.options.len(), self.made.last().map_or(0, |it| it.2));
        self.made.push((self.walk.take(step), first, outlooks));
        self.hold.grow_to(outlooks + self.made.len() * BYTES_PER_MOVE + size_of_val(&self.options[..]))?;
        for next in self.rules.moves_from(step.state.at) {
            let step = self.walk.step(next).ok();
            self.budget.spend(STEPS_PER_MOVE * step.map_or(1, |step| 1 + step.entered().count()))?;
            let step = step.filter(|&step| step.state.at >= self.remaining.floor && self.is_in_time(step, window));
            self.options.extend(step);
        }
        Ok(self.options.len() - first)
    }

    /// Puts first the move nearest to an end. Where the route must fill space or use up time, it is instead the move
    /// with fewest ways on, which is Warnsdorff's rule.
    pub fn rank_options(&mut self, window: TimeRange) -> Result<(), Stop> {
        let (first, mut work) = (self.made.last().map_or(0, |it| it.1), 0);
        let (rules, precomputed, walk) = (self.rules, self.precomputed, &self.walk);
        self.options[first..].sort_by_cached_key(|step| {
            let arrival = walk.seconds() + step.seconds + precomputed.least_from(rules, step.state);
            let (is_early, links) = (arrival < window.least, precomputed.links.leaving(step.state.at));
            work += STEPS_PER_MOVE + links.len();
            let ways_on = || links.iter().filter(|link| !walk.has_entered(link.to as Place)).count();
            let crowding = if is_early || rules.visit.all { 1 + ways_on() } else { 0 };
            Reverse((crowding, if is_early { window.least - arrival } else { arrival }))
        });
        self.budget.spend(work)
    }

    pub fn has_options(&self) -> bool {
        self.made.last().is_some_and(|it| it.1 < self.options.len())
    }

    pub fn next_option(&mut self, window: TimeRange) -> Option<Step> {
        while self.has_options() {
            if let Some(step) = self.options.pop().filter(|&step| self.is_in_time(step, window)) {
                return Some(step);
            }
        }
        None
    }

    pub fn drop_options(&mut self) {
        self.options.truncate(self.made.last().map_or(0, |it| it.1));
    }

    pub fn take_back(&mut self) {
        self.drop_options();
        self.made.pop().into_iter().for_each(|(undo, ..)| self.walk.undo(undo));
    }

    /// Bounds on the whole time of the routes in `window` that go on from here. `None` if there are none.
    pub fn look(&mut self, window: TimeRange) -> Result<Option<TimeRange>, Stop> {
        let seconds = self.walk.seconds();
        let Some(rest) = self.remaining.look(&self.walk, window.after(seconds).most)? else { return Ok(None) };
        let reach = TimeRange { least: seconds + rest.least, most: seconds + rest.most };
        let fitted = self.precomputed.stride.fit(reach.overlap(window));
        self.remaining.was_hurried |= fitted.is_none() && reach.most > window.most;
        Ok(fitted)
    }

    /// After a look that found a way. Its memory is held until the last move is taken back.
    pub fn outlook(&mut self) -> Result<Outlook, Stop> {
        let outlook = self.remaining.outlook(&self.walk)?;
        self.made.last_mut().into_iter().for_each(|it| it.2 += outlook.bytes());
        Ok(outlook)
    }
}
