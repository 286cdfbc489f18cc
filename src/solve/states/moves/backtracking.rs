//! Tries every route that enters no place twice, move by move, with the author's lines.

use std::ops::RangeInclusive;

use super::search::RuleFault;
use super::world::World;
use crate::budget::Stop;
use crate::graph::{NEVER, uniform_flood};
use crate::model::{Cell, End, Fault, Move, Past, Place, Route, Walk};
use crate::rules::Halt;
use crate::solve::states::relaxed_graph::RelaxedGraph;
use crate::solve::states::spots::Spots;

/// On a larger grid, looking at all that is left would cost too much for each move.
const MOST_FLOODED: usize = 1 << 12;

/// What the ground alone says of the rest of a route.
pub struct RouteLister<'a> {
    links: RelaxedGraph<'a>,
    to_end: Vec<u64>,
    required: Vec<Place>,
}

/// What to do after a route.
pub enum Next {
    Stop,
    /// Go on, to routes of these times.
    Seek(RangeInclusive<u64>),
}

impl<'a> RouteLister<'a> {
    pub fn new(world: &World<'a>) -> Result<Self, Stop> {
        let (rules, budget) = (world.rules, world.budget);
        let links = RelaxedGraph::of(rules, budget)?;
        let to_end = links.reversed(budget)?.distances_to_end(Spots::without_headings(rules), budget)?;
        Ok(Self { links, to_end, required: rules.required().collect() })
    }

    /// Shows `visit` each route of these times. A move with a fault is taken as refused.
    pub fn each_route(
        &self,
        world: &mut World<'a>,
        mut times: RangeInclusive<u64>,
        visit: &mut dyn FnMut(Route) -> Next,
    ) -> Result<(), Stop> {
        let (rules, budget) = (world.rules, world.budget);
        // The ground's seconds are no bound on those that the lines give.
        let is_retimed = rules.has_costs();
        self.explore(world, &mut |_| true, &mut |world| {
            let (walk, least_cost) = (world.journey.walk(), world.foresight.least_cost);
            let least = match self.to_end[walk.state().at] {
                NEVER => return Ok(Some(false)),
                seconds if is_retimed => seconds.min(1) * least_cost,
                seconds => seconds,
            };
            if walk.seconds().saturating_add(least) > *times.end() {
                return Ok(Some(false));
            }
            if walk.may_stop()
                && times.contains(&walk.seconds())
                && let Ok(route) = unless_stopped(world.journey.finish())?
            {
                let is_drawn = rules.mechanics().is_some_and(|it| it.is_about_drawing());
                if !is_drawn || rules.broken_condition(Some(&route), budget).map_err(Halt::stop)?.is_none() {
                    let Next::Seek(now) = visit(route) else { return Ok(None) };
                    times = now;
                }
            }
            Ok(Some(rules.places() > MOST_FLOODED || self.can_finish(world)?))
        })
    }

    /// The first fault in a move that begins before this time, on any legal route.
    pub fn first_fault(&self, world: &mut World<'a>, before: u64) -> Result<Option<RuleFault>, Stop> {
        let found = std::cell::Cell::new(None);
        let note = |fault: Fault| {
            if let Fault::Halted(Halt::Fault(instance, fault)) = fault {
                found.set(Some((instance, fault)))
            }
        };
        self.explore(
            world,
            &mut |fault| {
                note(fault);
                found.get().is_none()
            },
            &mut |world| {
                let is_in_time = world.journey.walk().seconds() < before;
                if is_in_time && world.journey.walk().may_stop() {
                    unless_stopped(world.journey.check_end())?.err().into_iter().for_each(note);
                }
                Ok(found.get().is_none().then_some(is_in_time))
            },
        )?;
        Ok(found.get())
    }

    /// A depth-first search. `arrive` says whether to go on from a stop, and either closure may end it all.
    fn explore(
        &self,
        world: &mut World<'a>,
        refused: &mut dyn FnMut(Fault) -> bool,
        arrive: &mut dyn FnMut(&mut World<'a>) -> Result<Option<bool>, Stop>,
    ) -> Result<(), Stop> {
        // The moves still to be tried, the last first. `None` takes a move back.
        let (rules, mut waiting) = (world.rules, Vec::<Option<Move>>::new());
        for start in rules.beginnings().map(|step| step.state.at) {
            let mut outcome = Some(world.journey.begin(start));
            while let Some(made) = outcome {
                match unless_stopped(made)? {
                    Err(fault) if !refused(fault) => return Ok(()),
                    Err(_) => {}
                    Ok(step) => {
                        let Some(goes_on) = arrive(world)? else { return Ok(()) };
                        let (walk, at) = (world.journey.walk(), step.state.at);
                        let moves = rules.moves_from(at).filter(|_| goes_on);
                        let mut moves = Vec::from_iter(
                            moves.filter_map(|next| Some((self.to_end[walk.step(next).ok()?.state.at], next))),
                        );
                        world.budget.spend(20 + 8 * moves.len())?;
                        moves.sort_by_key(|&(distance, _)| std::cmp::Reverse(distance));
                        waiting.extend([None].into_iter().chain(moves.into_iter().map(|it| Some(it.1))));
                    }
                }
                while waiting.pop_if(|next| next.is_none()).is_some() {
                    world.journey.undo();
                }
                outcome = waiting.pop().flatten().map(|next| world.journey.make(next));
            }
        }
        Ok(())
    }

    /// False only if an end, or a place that must be visited, is cut off by the route so far.
    fn can_finish(&self, world: &World<'a>) -> Result<bool, Stop> {
        let (rules, walk): (_, &Walk<'_>) = (world.rules, world.journey.walk());
        let (mut is_reached, at) = (vec![false; rules.places()], walk.state().at);
        uniform_flood(&mut vec![at], world.budget, 4, |place, found| {
            let onward = self.links.leaving(place).iter().map(|link| link.to as Place);
            found.extend(onward.filter(|&to| !walk.has_entered(to) && !std::mem::replace(&mut is_reached[to], true)));
        })?;
        // A link into a portal leads to its twin.
        let may_visit =
            |&place: &Place| is_reached[place] || walk.has_entered(place) || rules.cell(place) == Cell::Portal;
        Ok(self.required.iter().all(may_visit)
            && (rules.end == End::Anywhere || rules.doors().iter().any(|&door| is_reached[door])))
    }
}

fn unless_stopped<T>(result: Result<T, Fault>) -> Result<Result<T, Fault>, Stop> {
    if let Err(Fault::Halted(Halt::Stop(stop))) = result { Err(stop) } else { Ok(result) }
}
