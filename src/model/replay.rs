//! Walks a list of moves or of places by the rules, into a route or to the first rule that it breaks.

use super::cell::Cell;
use super::features::{Feature, Features};
use super::geometry::Direction;
use super::instruction::{Instruction, Misstep};
use super::journey::Journey;
use super::route::{Place, Route};
use super::rules::Rules;
use super::step::{Fault, Move, Step};
use super::walk::Walk;
use crate::budget::{Budget, EXTRA, Stop};
use crate::rules::Halt;

impl Rules {
    /// From the fixed start.
    pub fn replay(&self, moves: &[Direction]) -> Result<Route, Misstep> {
        let start = self.fixed_start().expect("letters need a fixed start");
        self.over_floor(start, moves).map_or_else(|| self.step_by_step(start, moves), Ok)
    }

    fn step_by_step(&self, start: Place, moves: &[Direction]) -> Result<Route, Misstep> {
        self.obey(start, moves.iter().map(|&direction| Instruction::Make(direction.into())))
    }

    /// A short cut for the commonest route, which may have millions of moves: over bare floor to a door, with nothing
    /// to visit. `None` leaves the judgement to [`Self::step`].
    fn over_floor(&self, start: Place, moves: &[Direction]) -> Option<Route> {
        let grid = self.grid().filter(|_| self.keeps_to(Features::of(&[Feature::ThinWalls])))?;
        if grid.effective(start) != Cell::Start {
            return None;
        }
        let (mut at, mut is_entered) = (grid.pos(start), vec![false; grid.area()]);
        let mut places = Vec::with_capacity(moves.len() + 1);
        places.push(start as u32);
        is_entered[start] = true;
        for (index, &direction) in moves.iter().enumerate() {
            let (to, is_last) = (at.step(direction), index + 1 == moves.len());
            let place = grid.index(to).filter(|_| !grid.parts(at, to))?;
            let is_bare = matches!(grid.effective(place), Cell::Floor | Cell::Door);
            if !is_bare || self.is_door(place) != is_last || std::mem::replace(&mut is_entered[place], true) {
                return None;
            }
            places.push(place as u32);
            at = to;
        }
        (!moves.is_empty()).then_some(Route::plain(places, moves.len() as u64))
    }

    /// `path` is the start, then where each move ends. It is not empty.
    pub fn follow(&self, path: impl IntoIterator<Item = Place>) -> Result<Route, Misstep> {
        let mut path = path.into_iter();
        let start = path.next().expect("a path has a start");
        let mut before = start;
        self.obey(start, path.map(|to| self.instruction(std::mem::replace(&mut before, to), to)))
    }

    /// Follows a path that a solver has found, and panics if it breaks a rule. Millions of moves take seconds, so the
    /// clock can end it.
    pub fn follow_found(&self, path: impl IntoIterator<Item = Place>, budget: &Budget) -> Result<Route, Stop> {
        let mut clock = Ok(());
        let route = self.follow(path.into_iter().enumerate().map_while(|(nth, place)| {
            clock = budget.watch(nth);
            clock.is_ok().then_some(place)
        }));
        clock.map(|()| route.expect("a solver's route keeps the rules"))
    }

    /// The same, for moves from the fixed start of a grid that each go one cell.
    pub fn replay_found(&self, moves: &[Direction], budget: &Budget) -> Result<Route, Stop> {
        let (grid, start) = self.grid().zip(self.fixed_start()).expect("letters need a grid and a fixed start");
        let places = grid.pos(start).trail(moves).map(|pos| grid.index(pos).expect("a solver keeps to the grid"));
        self.over_floor(start, moves).map_or_else(|| self.follow_found(places, budget), Ok)
    }

    /// An author's lines may do any amount of work, so outside a solve they have so many steps: about a second's.
    pub fn replay_allowance(&self) -> u64 {
        40 * EXTRA + 100 * self.places() as u64
    }

    pub fn obey(&self, start: Place, moves: impl Iterator<Item = Instruction>) -> Result<Route, Misstep> {
        if self.mechanics().is_some() {
            let budget = Budget::unlimited();
            let replay = || Ok(Journey::new(self, &budget)?.replay(start, moves));
            let replayed = budget.extra(self.replay_allowance(), replay);
            return replayed.unwrap_or(Err(Misstep::new(0, start, Stop::Steps.into())));
        }
        let mut walk = Walk::new(self);
        walk.take(self.begin(start).map_err(|fault| Misstep::new(0, start, fault))?);
        for (instruction, moves) in moves.zip(1..) {
            walk.take(
                self.step_for(&walk, instruction).map_err(|fault| Misstep::new(moves, walk.state().at, fault))?.1,
            );
        }
        walk.finish().map_err(|fault| Misstep::new(walk.stops().len() - 1, walk.state().at, fault))
    }

    /// The same moves as a route of these rules, if they keep them all.
    pub fn retrace(&self, route: &Route, budget: &Budget) -> Result<Option<Route>, Stop> {
        let route = match Journey::new(self, budget)?.replay(route.start(), route.instructions()) {
            Err(Misstep { fault: Fault::Halted(Halt::Stop(stop)), .. }) => return Err(stop),
            Err(_) => return Ok(None),
            Ok(route) => route,
        };
        match self.broken_condition(Some(&route), budget) {
            Ok(None) => Ok(Some(route)),
            Ok(Some(_)) | Err(Halt::Fault(..)) => Ok(None),
            Err(Halt::Stop(stop)) => Err(stop),
        }
    }

    /// Each move of a route, and what it does.
    pub fn steps_of(&self, route: &Route) -> impl Iterator<Item = (Move, Step)> {
        let mut walk = Walk::new(self);
        walk.take(self.begin(route.start()).expect("a route keeps the rules"));
        route.instructions().zip(1..).map(move |(instruction, stop)| {
            let (next, mut step) = self.step_for(&walk, instruction).expect("a route keeps the rules");
            step.seconds = route.history().map_or(step.seconds, |it| it.elapsed(stop) - it.elapsed(stop - 1));
            walk.take(step);
            (next, step)
        })
    }

    /// Every place that a route enters, in order: those that it slides over, and both ends of a portal.
    pub fn trail(&self, route: &Route) -> impl Iterator<Item = Place> {
        std::iter::once(route.start()).chain(self.steps_of(route).flat_map(|(_, step)| step.entered()))
    }

    /// The way that each move of a route goes, where [`Self::has_letters`] and it has no wait.
    pub fn directions_of(&self, route: &Route) -> Vec<Direction> {
        let lettered = |offset| Direction::of(offset).expect("the moves have letters");
        match self.grid().filter(|_| !self.has_pairs() && !self.has_portals()) {
            // Without hops every move ends straight ahead, and a route of millions need not be walked again.
            Some(grid) => {
                let moves = route.places().zip(route.places().skip(1));
                let way = |(from, to): (Place, Place)| {
                    let (sign, is_in_row) = (if to > from { 1 } else { -1 }, from.abs_diff(to) < grid.width());
                    lettered(if is_in_row { (0, sign) } else { (sign, 0) })
                };
                moves.map(way).collect()
            }
            None => {
                let offsets =
                    self.steps_of(route).filter_map(|(next, _)| if let Move::By(it) = next { Some(it) } else { None });
                offsets.map(lettered).collect()
            }
        }
    }

    /// A letter for each move, where they can spell it.
    pub fn letters(&self, route: &Route) -> Option<String> {
        self.has_letters().then(|| match route.waits.is_empty() {
            true => self.directions_of(route).into_iter().map(Direction::letter).collect(),
            false => self.steps_of(route).filter_map(|(next, _)| next.letter()).collect(),
        })
    }

    /// With `numbers pairs`, where each path starts and its letters.
    pub fn paired_letters(&self, route: &Route) -> Vec<(Place, String)> {
        let mut letters = self.directions_of(route).into_iter().map(Direction::letter);
        self.solution(route)
            .walks
            .iter()
            .map(|walk| (walk[0], letters.by_ref().take(walk.len() - 1).collect()))
            .collect()
    }

    /// Equal for two routes exactly when they count as one: a loop from another start, or a reverse.
    pub fn drawing_of(&self, route: &Route) -> Vec<u32> {
        let mut places = route.places.clone();
        if self.is_loop() {
            places.pop();
            let least = (0..places.len()).min_by_key(|&index| places[index]).unwrap_or(0);
            places.rotate_left(least);
            places.push(places[0]);
        }
        if self.counts_reverses_once() && places.iter().rev().lt(&places) {
            places.reverse();
        }
        // No place has such a number, so a wait is told from a move that ends where it began.
        route.waits.iter().for_each(|&wait| places[wait as usize] = u32::MAX);
        places
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::{Cancel, MemoryPool};
    use crate::model::{Grid, Moves, Pos, Side};

    #[test]
    fn a_long_replay_heeds_a_cancel_but_no_allowance() {
        let cells = Vec::from_iter([Cell::Start].into_iter().chain([Cell::Star; 20_000]).chain([Cell::Door]));
        let (rules, cancel) =
            (Rules::drawn(Grid::new(cells.len(), cells, Vec::new()), Moves::Sides), Cancel::default());
        let budget = Budget::new(std::time::Duration::MAX, &MemoryPool::default(), &cancel);
        let seconds = || rules.replay_found(&[Direction::Right; 20_001], &budget).map(|route| route.seconds());
        assert_eq!(budget.within(0, seconds), Ok(Some(20_001)));
        cancel.cancel();
        assert_eq!(seconds(), Err(Stop::Cancelled));
    }

    #[test]
    fn the_short_cut_gives_only_what_each_step_would() {
        let (mut random, mut taken) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..40_000 {
            let mut cells = Vec::from_iter((0..9).map(|_| match random.u8(..40) {
                0 => Cell::Knight,
                1 => Cell::Star,
                2 => Cell::Ice,
                3 => Cell::ArrowUp,
                4..8 => Cell::Wall,
                8..16 => Cell::Door,
                _ => Cell::Floor,
            }));
            cells[4] = Cell::Start;
            let mut grid = Grid::new(3, cells, Vec::new());
            grid.set_thin_wall(
                Side { cell: Pos::new(random.usize(..2), random.usize(..2)), is_below: random.bool() },
                true,
            );
            let rules = Rules::drawn(grid, Moves::Sides);
            let moves = Vec::from_iter((0..random.usize(..5)).map(|_| Direction::ALL[random.usize(..4)]));
            if let Some(route) = rules.over_floor(4, &moves) {
                assert_eq!(rules.step_by_step(4, &moves), Ok(route), "{moves:?} in {rules:?}");
                taken += 1;
            }
        }
        assert!(taken > 500, "{taken}");
    }
}
