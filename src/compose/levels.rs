//! Makes a puzzle about moves: things come, go and shift until the one solution is as hard as the grade asks, and then
//! for a while longer, to give it more to think about (simulated annealing).

use fastrand::Rng;

use super::recipe::{Filling, Recipe, grid_of, place_ends};
use super::{Composed, Draft, Order, Shortfall};
use crate::budget::{Budget, EXTRA, Stop};
use crate::model::{Cell, Direction, Place, Pos, Route, Rules};
use crate::reasoning::{Choices, Grade};
use crate::rules::Sheet;
use crate::solve::Solver;

const FIRST_TRIES: usize = 400;
/// For each cell: the changes after which a level that will do is kept, and after which a try is given up.
const CHANGES: [usize; 2] = [20, 150];
/// Fewer are tried where solving is slow.
const STEPS: [u64; 2] = [12 * EXTRA, 60 * EXTRA];
/// For each cell. A level that takes longer to solve is passed over.
const STEPS_TO_SOLVE: u64 = 15_000;
/// With fewer, the way is seen at a glance.
const FEWEST_MOVES: usize = 4;
/// What a fault weighs against one point of merit at first. It weighs more and more until a level will do.
const FAULT: usize = 3;

#[derive(Clone)]
struct Level {
    cells: Vec<Filling>,
    /// The start and the door, whether or not the rules have them.
    ends: [Place; 2],
}

#[derive(Clone)]
struct Judged {
    level: Level,
    draft: Draft,
    rival: Option<Route>,
    /// How far it is from what was asked. With none, it will do.
    faults: usize,
    merit: usize,
}

struct Designer<'a> {
    recipe: &'a Recipe,
    /// With nothing drawn on it, not even its ends.
    floor: Rules,
    order: Order,
    /// What much of a grid may hold, and the marks, of which a level needs few.
    terrain: Vec<Filling>,
    pieces: Vec<Filling>,
    fault_weight: usize,
    random: &'a mut Rng,
    budget: &'a Budget,
}

pub fn compose(recipe: &Recipe, blank: &Rules, order: Order, random: &mut Rng, budget: &Budget) -> Composed {
    anneal(recipe, blank, order, CHANGES, random, budget)
}

/// The first level that will do, which is as plain as an example should be.
pub fn sketch(recipe: &Recipe, blank: &Rules, order: Order, random: &mut Rng, budget: &Budget) -> Composed {
    anneal(recipe, blank, order, [0, CHANGES[0]], random, budget)
}

fn anneal(
    recipe: &Recipe,
    blank: &Rules,
    order: Order,
    changes: [usize; 2],
    random: &mut Rng,
    budget: &Budget,
) -> Composed {
    let (area, mut floor) = (order.size.0 * order.size.1, blank.clone());
    (0..area).for_each(|cell| Filling::FLOOR.put(cell, &mut floor));
    let (terrain, pieces) = recipe.stock(order.size).into_iter().partition(|it| it.clue.marks == 0);
    let ends = [blank.fixed_start(), blank.doors().first().copied()].map(|end| end.unwrap_or(usize::MAX));
    let mut designer = Designer { recipe, floor, order, terrain, pieces, fault_weight: FAULT, random, budget };
    let Some(mut now) = designer.first(ends)? else { return Ok(Err((Shortfall::NoSolution, None))) };
    let (mut best, began) = (None::<Judged>, budget.spent());
    for change in 0.. {
        if now.faults == 0 && best.as_ref().is_none_or(|best| now.merit > best.merit) {
            best = Some(now.clone());
        }
        let limit = usize::from(best.is_none());
        if change > changes[limit] * area || budget.spent() - began > STEPS[limit] {
            break;
        }
        if best.is_none() {
            designer.fault_weight = FAULT + change / (4 * area);
        }
        let level = designer.changed(&now);
        let allowed = designer.score(&now) - (0..6).take_while(|_| designer.random.u8(..3) == 0).count() as i64;
        now = designer.judge(level, allowed)?.unwrap_or(now);
    }
    let Some(best) = best else {
        return Ok(Err((if now.rival.is_some() { Shortfall::Ambiguous } else { Shortfall::Unfit }, Some(now.draft))));
    };
    Ok(Ok(designer.thinned(best)?.draft))
}

impl Designer<'_> {
    fn score(&self, judged: &Judged) -> i64 {
        judged.merit as i64 - (self.fault_weight * judged.faults) as i64
    }

    fn orbit(&self, cell: usize) -> Vec<usize> {
        self.order.symmetry.orbit(cell, self.order.size)
    }

    /// Terrain keeps to the pattern. Pieces and ends stand wherever there is none.
    fn lay(&self, filling: Filling, cell: usize, level: &mut Level) {
        let orbit = self.orbit(cell);
        let is_terrain = |cell: usize| level.cells[cell].clue.marks == 0;
        let is_clear =
            |&cell: &usize| is_terrain(cell) && !level.ends.contains(&cell) && filling.suits(cell, self.order.size);
        if orbit.iter().all(is_clear) {
            orbit.into_iter().for_each(|cell| level.cells[cell] = filling);
        }
    }

    fn is_vacant(cell: usize, level: &Level) -> bool {
        level.cells[cell] == Filling::FLOOR && !level.ends.contains(&cell)
    }

    fn scatter(&mut self, piece: Filling, level: &mut Level) {
        let vacant =
            (0..level.cells.len()).filter(|&cell| Self::is_vacant(cell, level) && piece.suits(cell, self.order.size));
        self.random.choice(Vec::from_iter(vacant)).into_iter().for_each(|cell| level.cells[cell] = piece);
    }

    /// One piece with each set of marks, since such as a box and its goal are of no use apart.
    fn scatter_set(&mut self, level: &mut Level) {
        let mut pieces = self.pieces.clone();
        self.random.shuffle(&mut pieces);
        pieces.sort_by_key(|piece| piece.clue.marks);
        pieces.dedup_by_key(|piece| piece.clue.marks);
        pieces.into_iter().for_each(|piece| self.scatter(piece, level));
    }

    fn first(&mut self, ends: [Place; 2]) -> Result<Option<Judged>, Stop> {
        for _ in 0..FIRST_TRIES {
            let mut level = Level { cells: vec![Filling::FLOOR; self.order.size.0 * self.order.size.1], ends };
            let percent =
                self.random.u8(..if self.terrain.iter().any(|it| it.ground == Cell::Wall) { 35 } else { 100 });
            for cell in 0..level.cells.len() {
                let laid = self.random.choice(&self.terrain).filter(|_| self.random.u8(..100) < percent);
                laid.into_iter().filter(|_| self.orbit(cell)[0] == cell).for_each(|&it| self.lay(it, cell, &mut level));
            }
            (0..self.random.usize(1..3)).for_each(|_| self.scatter_set(&mut level));
            if let Some(judged) = self.judge(level, i64::MIN)? {
                return Ok(Some(judged));
            }
        }
        Ok(None)
    }

    fn changed(&mut self, now: &Judged) -> Level {
        let (mut level, grid) = (now.level.clone(), grid_of(&now.draft.rules));
        let area = level.cells.len();
        for _ in 0..self.random.usize(1..=2) {
            // What the walker passes is what matters, so half of all changes are there.
            let walked = now.rival.as_ref().filter(|_| self.random.bool()).unwrap_or(&now.draft.route);
            let passed = self.random.choice(walked.places()).filter(|&place| place < area && self.random.bool());
            let cell = passed.unwrap_or_else(|| self.random.usize(..area));
            let pieces = (0..area).filter(|&it| level.cells[it].clue.marks != 0 || level.ends.contains(&it));
            let piece = self.random.choice(Vec::from_iter(pieces));
            match (self.random.u8(..12), piece) {
                (0, _) => self.scatter_set(&mut level),
                (1, _) => {
                    self.random.choice(self.pieces.clone()).into_iter().for_each(|it| self.scatter(it, &mut level))
                }
                (2, Some(piece)) => level.cells[piece] = Filling::FLOOR,
                (3..=6, Some(piece)) => {
                    let beside = grid.beside(piece, Direction::ALL[self.random.usize(..4)]);
                    let to = beside.filter(|&it| it < area && self.random.bool()).unwrap_or(cell);
                    self.lay(Filling::FLOOR, to, &mut level);
                    if Self::is_vacant(to, &level) {
                        level.cells.swap(piece, to);
                        level.ends = level.ends.map(|end| if end == piece { to } else { end });
                    }
                }
                _ => {
                    let terrain = self.random.choice(&self.terrain).copied().filter(|&it| it != level.cells[cell]);
                    self.lay(terrain.unwrap_or(Filling::FLOOR), cell, &mut level);
                }
            }
        }
        level
    }

    /// `None` if it has no solution, none that is soon found, or a score below `least`.
    fn judge(&self, level: Level, least: i64) -> Result<Option<Judged>, Stop> {
        let (mut rules, area) = (self.floor.clone(), level.cells.len());
        let things = level.cells.iter().enumerate().filter(|it| *it.1 != Filling::FLOOR);
        things.for_each(|(cell, filling)| filling.put(cell, &mut rules));
        place_ends(&mut rules, level.ends);
        self.budget.spend(100 * area)?;
        let solve = || {
            let mut solver = Solver::new(&rules, self.budget)?;
            let Some(route) = solver.shortest()? else { return Ok(None) };
            let (faults, merit) = self.assess(&rules, &route)?;
            let mut judged = Judged { level, faults, merit, draft: Draft { rules: rules.clone(), route }, rival: None };
            if self.score(&judged) >= least {
                judged.rival = solver.another(&judged.draft.route, self.recipe.wants_shortest)?;
            }
            if judged.rival.is_some() {
                // Fewer rivals are a step towards none.
                let time = self.recipe.wants_shortest.then_some(judged.draft.route.seconds());
                judged.faults +=
                    self.budget.within(EXTRA / 8, || solver.count(time))?.map_or(area, |it| 1 + it.bits() as usize);
            }
            Ok(Some(judged).filter(|it| self.score(it) >= least))
        };
        match self.budget.within(STEPS_TO_SOLVE * area as u64, solve) {
            Err(Stop::FaultyRule | Stop::FreeRounds) => Ok(None),
            solved => Ok(solved?.flatten()),
        }
    }

    /// A level's faults and its merit, but for having one solution.
    fn assess(&self, rules: &Rules, route: &Route) -> Result<(usize, usize), Stop> {
        let (choices, moves, grid) =
            (Choices::of(rules, route, self.budget)?, route.places().len() - 1, grid_of(rules));
        let wanted = choices.wanted_for(self.order.grade);
        let ample = if self.order.grade == Grade::Hard { 2 * wanted.start } else { wanted.end };
        // The route should reach over most of the grid, both ways.
        let passed = Vec::from_iter(rules.trail(route).map(|place| grid.pos(place)));
        let span = |line: fn(&Pos) -> i64| passed.iter().map(line).max().zip(passed.iter().map(line).min());
        let spans = [span(|pos| pos.row), span(|pos| pos.column)]
            .map(|it| it.map_or(0, |(most, least)| (most - least + 1) as usize));
        let (height, width) = rules.size();
        let most = if self.order.grade == Grade::Hard { usize::MAX } else { wanted.end / 3 + 2 };
        let lack = |side: usize, span: usize| (3 * side).div_ceil(4).min(most).saturating_sub(span);
        let cramped = lack(height, spans[0]) + lack(width, spans[1]);
        let mut faults = choices.miss(&wanted) + FEWEST_MOVES.saturating_sub(moves) + cramped;
        let mut merit = choices.points().min(ample) / 2 + spans[0] + spans[1];
        if rules.conditions.is_some() {
            // The author's rules must be what makes it a puzzle.
            let bare = Rules { conditions: None, may_wait: false, ..rules.clone() };
            let direct = Solver::new(&bare, self.budget)?.shortest()?;
            let is_idle = direct.as_ref().is_some_and(|direct| direct.places().eq(route.places()));
            let detour = direct.map_or(0, |direct| moves.saturating_sub(direct.places().len() - 1));
            faults += 2 * usize::from(is_idle) + 2usize.saturating_sub(detour) * usize::from(!rules.is_weighted());
            merit += 2 * detour.min(12) + 3 * bouts(route).min(12);
        }
        Ok((faults, merit))
    }

    /// Takes away each thing without which the route is still the only one, and the level still will do.
    fn thinned(&mut self, mut best: Judged) -> Result<Judged, Stop> {
        let mut cells = Vec::from_iter(0..best.level.cells.len());
        self.random.shuffle(&mut cells);
        let mut needed = 0;
        while needed < cells.len() {
            let (cell, mut level) = (cells[0], best.level.clone());
            cells.rotate_left(1);
            needed += 1;
            match level.cells[cell] {
                Filling::FLOOR => continue,
                thing if thing.clue.marks == 0 => self.lay(Filling::FLOOR, cell, &mut level),
                _ => level.cells[cell] = Filling::FLOOR,
            }
            let is_as_good = |it: &Judged| it.faults == 0 && it.draft.route.places().eq(best.draft.route.places());
            if let Some(thinner) =
                self.judge(level, i64::MIN)?.filter(is_as_good).filter(|it| it.level.cells != best.level.cells)
            {
                (best, needed) = (thinner, 0);
            }
        }
        Ok(best)
    }
}

/// How often the walker changes a kept value by going another way than last time: in Sokoban, its lines of pushes.
fn bouts(route: &Route) -> usize {
    let Some(history) = route.history() else { return 0 };
    let stops = Vec::from_iter(route.places());
    let changing = (1..stops.len()).filter(|&nth| history.values(nth) != history.values(nth - 1));
    let mut ways = Vec::from_iter(changing.map(|nth| stops[nth].wrapping_sub(stops[nth - 1])));
    ways.dedup();
    ways.len()
}
