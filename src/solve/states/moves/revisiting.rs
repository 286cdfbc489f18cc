//! Answers each question about routes that may enter a place again, from one search or another.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::ground::GroundMoves;
use super::search::{LabelSearch, RuleFault, SearchMode};
use super::stoppage;
use super::ways::{FoundWay, Way};
use super::world::World;
use crate::budget::{EXTRA, Stop};
use crate::graph::NEVER;
use crate::model::Route;
use crate::solve::method::{Method, Stoppage};

/// For the times that work, and no second route or count.
const EVERY_TIME: SearchMode = SearchMode { keeps_ties: false, is_timed: true };

/// It takes no notice of where the walker has been, so for rules without revisits it is a relaxation.
pub struct Revisiting<'a> {
    pub world: World<'a>,
    /// It is taken out while it is worked on, so that a `Stop` leaves nothing half done behind.
    search: Option<LabelSearch<'a>>,
    least_time: Option<Option<u64>>,
    fault: Option<RuleFault>,
}

impl<'a> Revisiting<'a> {
    pub fn new(world: World<'a>) -> Self {
        Self { world, search: None, least_time: None, fault: None }
    }

    fn with<T>(
        &mut self,
        mode: SearchMode,
        work: impl FnOnce(&mut LabelSearch<'a>, &mut World<'a>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let serves = |search: &LabelSearch<'_>| {
            search.mode == SearchMode { keeps_ties: mode.keeps_ties || search.mode.keeps_ties, ..mode }
        };
        let mut search =
            self.search.take().filter(serves).map_or_else(|| LabelSearch::new(&mut self.world, mode), Ok)?;
        let result = work(&mut search, &mut self.world)?;
        self.search = Some(search);
        Ok(result)
    }

    pub fn least_time(&mut self) -> Result<Option<u64>, Stop> {
        let first_goal = |search: &mut LabelSearch<'a>, world: &mut World<'a>| {
            if search.goals.is_empty() && search.fault.is_none() {
                search.run(world, NEVER, |_| true)?;
            }
            // A route that ends no later than a faulty move begins is still an answer.
            if let (true, Some((time @ 1.., _))) = (search.goals.is_empty(), search.fault) {
                search.run(world, time - 1, |_| true)?;
            }
            let least = search.goals.keys().next().copied();
            Ok((least, search.fault.filter(|&(time, _)| least.is_none_or(|least| time <= least))))
        };
        if self.least_time.is_none() {
            self.dive()?;
            let (least, fault) = self.with(SearchMode::default(), first_goal)?;
            self.fail_by(fault)?;
            self.least_time = Some(least);
        }
        Ok(self.least_time.flatten())
    }

    /// On open ground a vast number of ways are equally good. Following one to its end often finds a shortest route at
    /// once, but can go over the same ground many times with better resources, so it has only a short try.
    fn dive(&mut self) -> Result<(), Stop> {
        const LABELS_FOR_A_MOVE: u64 = 8;
        let world = &mut self.world;
        let (GroundMoves::Bare(_), Some(start), Some(1..)) = (&world.ground, world.rules.fixed_start(), world.pace)
        else {
            return Ok(());
        };
        let labels = LABELS_FOR_A_MOVE.saturating_mul(world.ground.distance(start as u32)) as usize;
        let mut search = LabelSearch::new(world, SearchMode::default())?;
        search.is_diving = true;
        search.run_for(world, NEVER, labels, &|_| true)?;
        search.is_diving = false;
        self.search = (!search.goals.is_empty()).then_some(search);
        Ok(())
    }

    fn fail_by(&mut self, fault: Option<(u64, RuleFault)>) -> Result<(), Stop> {
        self.fault = fault.map(|it| it.1).or(self.fault);
        fault.map_or(Ok(()), |_| Err(Stop::FaultyRule))
    }

    /// For an answer of this time, or for none. Where states are endless, only the earlier ones can be tried.
    fn check_faults(&mut self, answer: Option<u64>) -> Result<(), Stop> {
        let (budget, most) = (self.world.budget, answer.unwrap_or(NEVER));
        if self.world.foresight.is_faultless || most == 0 {
            return Ok(());
        }
        let first_fault = |search: &mut LabelSearch<'a>, world: &mut World<'a>| {
            if search.fault.is_none() {
                search.run(world, most - 1, |it| it.fault.is_some())?;
            }
            Ok(search.fault.filter(|it| it.0 <= most))
        };
        let fault = match answer {
            Some(_) => self.with(SearchMode::default(), first_fault)?,
            None => budget.within(10 * EXTRA, || self.with(SearchMode::default(), first_fault))?.flatten(),
        };
        self.fail_by(fault)
    }

    /// Asks about the routes of one time, given a search that has found one of them, unless there is none.
    fn at_time<T>(
        &mut self,
        time: u64,
        keeps_ties: bool,
        work: impl FnOnce(&mut LabelSearch<'a>, &mut World<'a>) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let Some(least) = self.least_time()?.filter(|&least| least <= time) else { return Ok(None) };
        self.with(SearchMode { keeps_ties, is_timed: least < time }, |search, world| {
            if !search.goals.contains_key(&time) {
                search.run(world, time, |it| it.goals.contains_key(&time))?;
            }
            search.goals.contains_key(&time).then(|| work(search, world)).transpose()
        })
    }

    /// The first way of this time that is not `other`.
    pub fn way(&mut self, time: u64, other: Option<&Route>) -> Result<FoundWay, Stop> {
        let found = self.at_time(time, other.is_some(), |search, world| {
            match world.replay(&search.labels, &search.labels.way_to(search.goals[&time][0]))? {
                FoundWay::Route(first) if Some(&first) == other => {}
                first => return Ok(first),
            }
            second_way(search, world, time)?.map_or(Ok(FoundWay::Nothing), |way| world.replay(&search.labels, &way))
        });
        Ok(found?.unwrap_or(FoundWay::Nothing))
    }
}

impl Method for Revisiting<'_> {
    fn shortest(&mut self) -> Result<Option<Route>, Stop> {
        self.least_time()?.map_or(Ok(None), |time| Ok(self.way(time, None)?.route()))
    }

    fn longest(&mut self) -> Result<Option<Route>, Stop> {
        Err(Stop::EndlessRoutes)
    }

    fn find(&mut self, time: u64) -> Result<Option<Route>, Stop> {
        let route = self.way(time, None)?.route();
        self.check_faults(route.as_ref().map(Route::seconds)).map(|()| route)
    }

    fn another(&mut self, route: &Route, same_time: bool) -> Result<Option<Route>, Stop> {
        if same_time { Ok(self.way(route.seconds(), Some(route))?.route()) } else { Err(Stop::EndlessRoutes) }
    }

    fn count(&mut self, time: Option<u64>) -> Result<BigUint, Stop> {
        let time = time.ok_or(Stop::EndlessRoutes)?;
        let count = self.at_time(time, true, |search, world| {
            search.run(world, time, |_| false)?;
            Ok(search.labels.count_ways(&search.goals[&time], world.budget))
        });
        count?.unwrap_or(Ok(BigUint::ZERO))
    }

    fn counts(&mut self) -> Result<BTreeMap<u64, BigUint>, Stop> {
        Err(Stop::EndlessRoutes)
    }

    fn before(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        match self.least_time()?.filter(|&least| least < time) {
            Some(least) if least < time - 1 => self.with(EVERY_TIME, |search, world| {
                search.run(world, time - 1, |_| false)?;
                Ok(search.goals.range(..time).next_back().map(|goal| *goal.0))
            }),
            least => Ok(least),
        }
    }

    fn after(&mut self, time: u64) -> Result<Option<u64>, Stop> {
        let next = |search: &LabelSearch<'_>| search.goals.keys().copied().find(|&goal| goal > time);
        match self.least_time()? {
            Some(least) if least <= time => self.with(EVERY_TIME, |search, world| {
                if next(search).is_none() {
                    search.run(world, NEVER, |it| it.goals.last_key_value().is_some_and(|last| *last.0 > time))?;
                }
                Ok(next(search))
            }),
            least => Ok(least),
        }
    }

    fn fault(&self) -> Option<RuleFault> {
        self.fault
    }

    fn stoppage(&mut self) -> Option<Stoppage> {
        stoppage::find(self.search.as_ref().filter(|_| self.least_time == Some(None))?, &mut self.world)
    }
}

/// There may be too many routes to explore, so it looks for a second at intervals that double.
fn second_way<'a>(search: &mut LabelSearch<'a>, world: &mut World<'a>, time: u64) -> Result<Option<Way>, Stop> {
    let mut is_explored = false;
    loop {
        let second = search.labels.second_way(&search.goals[&time], world.budget)?;
        if second.is_some() || is_explored {
            return Ok(second);
        }
        is_explored = search.run_for(world, time, search.labels.all.len() + 1, &|_| false)?;
    }
}
