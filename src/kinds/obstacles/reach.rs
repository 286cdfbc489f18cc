//! Finds the places that no route reaches, and the fewest obstacles that are to blame for each.
//!
//! It is a breadth-first search by `Rules::step`, in which only obstacles count as distance. The walker may enter a
//! place again, and holds every key that it could fetch, so it reaches at least what a route can.

use std::borrow::Cow;
use std::collections::{BTreeSet, VecDeque};

use crate::budget::{Budget, Stop};
use crate::graph::{UNREACHED, flood};
use crate::kinds::places::Change;
use crate::model::{
    Cell, Direction, Fault, Feature, Features, Grid, Move, Moves, NoPast, Numbers, Place, Revisit, Rules, Side, State,
};

/// Tracing a place's obstacles walks the grid, so a grid of shut-off doors gets that for only the first few.
const MOST_TRACED: usize = 50;
/// Trying whether a lock with no key is to blame walks the grid too.
const MOST_KEYLESS: usize = 3;
/// So does trying whether a knight may stay, so that is done for a few knights on a grid of modest size.
const MOST_KNIGHTS: usize = 8;
const MOST_CELLS_FOR_KNIGHTS: usize = 1 << 14;
const MOST_DOORS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A wall, a barred cell or another door.
    Place(Place),
    ThinWall(Side),
    /// The way leaves this arrow against it.
    Arrow(Place),
    /// The way takes this edge backwards.
    OneWay(u32),
    /// The way makes a turn here that `turns` does not allow.
    Turn(Place),
    /// The way stops here, where a walker slides on.
    Ice(Place),
    Lock(Place),
    BarredTwin(Place),
}

#[derive(Clone, Debug)]
pub struct Blockage {
    pub target: Place,
    /// `None` where the moves allowed cannot lead there at all. Empty where they were not traced.
    pub obstacles: Option<Vec<Obstacle>>,
    /// The first lock in the way and its key, if it has one; then the lock in the way of that key, and so on.
    pub locks: Vec<(Place, Option<Place>)>,
    /// The last of those keys lies behind one of those locks.
    pub is_ring: bool,
    /// Removals that are known to open a way.
    pub opening: Vec<Change>,
}

impl Blockage {
    pub fn new(target: Place, obstacles: Option<Vec<Obstacle>>) -> Self {
        Self { target, obstacles, locks: Vec::new(), is_ring: false, opening: Vec::new() }
    }
}

/// A node is a place and, with `turns`, the way that the walker came in.
pub struct Reach<'a> {
    rules: Cow<'a, Rules>,
    headings: usize,
    keys: u32,
    /// The node that each was first reached from; for a start, itself.
    came_from: Vec<u32>,
    /// For each place, whether it can be entered with no obstacle in the way.
    is_free: Vec<bool>,
    /// For each node of a graph, the one-way edges that lead into it.
    entering: Vec<Vec<u32>>,
}

impl<'a> Reach<'a> {
    pub fn new(rules: &'a Rules, budget: &Budget) -> Result<Self, Stop> {
        let headings = if rules.turns.is_some() { 1 + Direction::ALL.len() } else { 1 };
        let _hold = budget.hold(rules.places() * (2 + 4 * headings))?;
        // A number out of turn is for the solver to blame, since its turn depends on the whole route.
        let rules = match rules.numbers {
            Some(Numbers::Order | Numbers::Steps) => Cow::Owned(Rules { numbers: None, ..rules.clone() }),
            _ => Cow::Borrowed(rules),
        };
        let mut entering = vec![Vec::new(); rules.graph().map_or(0, |_| rules.places())];
        for (edge, number) in
            rules.graph().iter().flat_map(|graph| graph.edges()).zip(0..).filter(|(it, _)| it.is_one_way)
        {
            entering[edge.to as usize].push(number);
        }
        let (came_from, is_free) = (vec![UNREACHED; rules.places() * headings], vec![false; rules.places()]);
        let mut reach = Self { rules, headings, keys: 0, came_from, is_free, entering };
        reach.explore(budget)?;
        Ok(reach)
    }

    /// Whether what it cannot reach is proved out of every route's reach. A slide can also be stopped by a place that
    /// has been entered, a lock or a number, and this search knows nothing of that.
    pub fn is_proof(rules: &Rules) -> bool {
        let slides_are_known = !rules.has_ice()
            || rules.revisit == Revisit::Anything
                && rules.numbers != Some(Numbers::Order)
                && !rules.has_cell(|it| it == Cell::Lock);
        slides_are_known
            && rules.keeps_to(Features::STEPWISE.and(&[
                Feature::DrawingConditions,
                Feature::EndConditions,
                Feature::Mechanics,
                Feature::Waits,
            ]))
    }

    fn node(&self, place: Place, heading: Option<Direction>) -> usize {
        let way = Direction::ALL.iter().position(|&it| Some(it) == heading).filter(|_| self.headings > 1);
        place * self.headings + way.map_or(0, |way| way + 1)
    }

    fn state(&self, node: usize) -> State {
        let heading = (node % self.headings).checked_sub(1).map(|way| Direction::ALL[way]);
        State { at: node / self.headings, heading, keys: self.keys, home: UNREACHED, ..State::default() }
    }

    /// Whether a walker that has come here could not go on.
    fn stops_walker(&self, place: Place) -> bool {
        !self.rules.is_open(place) || self.rules.is_door(place)
    }

    /// Shows `visit` each node that one move leads to, with what would have to be out of the way for that.
    fn moves(&self, node: usize, mut visit: impl FnMut(usize, Option<Obstacle>)) {
        let (rules, state) = (&*self.rules, self.state(node));
        for next in rules.moves_from(state.at) {
            let (heading, ahead) = match (next, rules.grid()) {
                (Move::By(offset), Some(grid)) => (Direction::of(offset), Some((grid, offset))),
                _ => (None, None),
            };
            let neighbour = || ahead.and_then(|(grid, offset)| grid.index(grid.pos(state.at).offset(offset)));
            let (to, obstacle) = match rules.step(state, next, &NoPast) {
                Ok(step) => {
                    for passed in step.entered().filter(|&it| it != step.state.at && rules.cell(it) != Cell::Portal) {
                        visit(self.node(passed, heading), Some(Obstacle::Ice(passed)));
                    }
                    (Some(step.state.at), None)
                }
                Err(Fault::Wall(to) | Fault::Barred(to)) => (Some(to), None),
                Err(Fault::Locked(to)) => (Some(to), Some(Obstacle::Lock(to))),
                Err(Fault::BarredTwin(to)) => {
                    (rules.grid().and_then(|grid| grid.twin(to)), Some(Obstacle::BarredTwin(to)))
                }
                Err(Fault::ThinWall(side)) => (neighbour(), Some(Obstacle::ThinWall(side))),
                Err(Fault::AgainstArrow) => (neighbour(), Some(Obstacle::Arrow(state.at))),
                Err(Fault::Turn(_)) => (neighbour(), Some(Obstacle::Turn(state.at))),
                Err(_) => (None, None),
            };
            to.into_iter().for_each(|to| visit(self.node(to, heading), obstacle));
        }
        for (graph, &number) in
            rules.graph().into_iter().flat_map(|graph| self.entering[state.at].iter().map(move |it| (graph, it)))
        {
            visit(graph.edges()[number as usize].from as usize, Some(Obstacle::OneWay(number)));
        }
    }

    fn explore(&mut self, budget: &Budget) -> Result<(), Stop> {
        let starts: Vec<Place> = match self.rules.fixed_start() {
            Some(start) => vec![start],
            None => self.rules.beginnings().map(|step| step.state.at).collect(),
        };
        // The arrivals that no further obstacle lies before; those that one does; and nodes that are obstacles themselves.
        let mut arrivals: VecDeque<[u32; 2]> = starts.iter().map(|&start| [self.node(start, None) as u32; 2]).collect();
        let (mut hindered, mut stopped) = (Vec::<(bool, [u32; 2])>::new(), Vec::<u32>::new());
        let (mut is_free, mut leaving) = (true, Vec::<u32>::new());
        let has_more_than_stops =
            self.rules.has_ice() || self.rules.has_cell(|cell| matches!(cell, Cell::Portal | Cell::Key));
        loop {
            let keys = self.keys;
            // The nodes that were reached before, and may now be left, go first. They come from nowhere.
            leaving.drain(..).rev().for_each(|node| arrivals.push_front([node, UNREACHED]));
            // Only a node that is left costs anything, so each is charged for the one before it.
            let owed = std::cell::Cell::new(0);
            let steps = |_| owed.take();
            flood(&mut arrivals, budget, steps, |[node, from], arrivals| {
                if from != UNREACHED {
                    if self.came_from[node as usize] != UNREACHED {
                        return;
                    }
                    self.came_from[node as usize] = from;
                    let place = node as usize / self.headings;
                    if is_free && self.rules.is_open(place) {
                        self.enter_freely(place);
                    }
                    if self.stops_walker(place) {
                        return stopped.push(node);
                    }
                }
                owed.set(4 * self.rules.moves_from(node as usize / self.headings).size_hint().0);
                self.moves(node as usize, |next, obstacle| match obstacle {
                    _ if self.came_from[next] != UNREACHED => {}
                    Some(obstacle) => hindered.push((!matches!(obstacle, Obstacle::ThinWall(_)), [next as u32, node])),
                    None => arrivals.push_back([next as u32, node]),
                });
                if is_free && has_more_than_stops {
                    let passed: Vec<Place> =
                        self.rules.steps(self.state(node as usize), &NoPast).flat_map(|step| step.entered()).collect();
                    passed.into_iter().for_each(|place| self.enter_freely(place));
                }
            })?;
            if self.keys != keys {
                // New keys open locks, and let slides run on, from every node so far.
                let is_left = |&node: &u32| {
                    self.came_from[node as usize] != UNREACHED && !self.stops_walker(node as usize / self.headings)
                };
                leaving = (0..self.came_from.len() as u32).filter(is_left).collect();
                hindered.clear();
                continue;
            } else if stopped.is_empty() && hindered.is_empty() {
                return Ok(());
            }
            // Among equally few obstacles prefer walls and thin walls, which a fix can remove.
            stopped.sort_by_key(|&node| {
                let place = node as usize / self.headings;
                self.rules.cell(place) != Cell::Wall || self.rules.grid().is_some_and(|grid| grid.is_barred(place))
            });
            hindered.sort_by_key(|&(is_fixed, _)| is_fixed);
            (is_free, leaving) = (false, std::mem::take(&mut stopped));
            arrivals.extend(hindered.drain(..).map(|(_, arrival)| arrival));
        }
    }

    fn enter_freely(&mut self, place: Place) {
        self.is_free[place] = true;
        if let Some(grid) = self.rules.grid().filter(|grid| grid.cells()[place] == Cell::Key) {
            self.keys |= grid.key_bit(place);
        }
    }

    pub fn reaches(&self, place: Place) -> bool {
        self.is_free[place]
    }

    /// The obstacles on the way to a place, from the start on.
    fn trace(&self, target: Place) -> Option<Vec<Obstacle>> {
        let rules = &*self.rules;
        // A portal is entered on the way to its twin.
        let places = [Some(target), rules.grid().and_then(|grid| grid.twin(target))].into_iter().flatten();
        let nodes = places.flat_map(|place| place * self.headings..(place + 1) * self.headings);
        let way = |end: usize| {
            let (mut obstacles, mut node) = (Vec::new(), end);
            loop {
                let (place, from) = (node / self.headings, self.came_from[node] as usize);
                let is_barred = rules.grid().is_some_and(|grid| grid.is_barred(place));
                let is_in_the_way = self.stops_walker(place) && (node != end || is_barred || !rules.is_door(place));
                obstacles.extend(is_in_the_way.then_some(Obstacle::Place(place)));
                if from == node {
                    obstacles.reverse();
                    return obstacles;
                }
                let mut options = Vec::new();
                self.moves(from, |next, obstacle| options.extend((next == node).then_some(obstacle)));
                obstacles.extend(options.into_iter().min_by_key(Option::is_some).flatten());
                node = from;
            }
        };
        nodes.filter(|&node| self.came_from[node] != UNREACHED).map(way).min_by_key(Vec::len)
    }

    /// A lock that has no key, and alone keeps a route from `target`. It is a likelier mistake than any wall.
    fn keyless_lock(&self, target: Place, budget: &Budget) -> Result<Option<Place>, Stop> {
        let Some(grid) = self.rules.grid() else { return Ok(None) };
        let keys = grid.key_bits(Cell::Key);
        for lock in grid.places_of(Cell::Lock).filter(|&lock| keys & grid.key_bit(lock) == 0).take(MOST_KEYLESS) {
            if Reach::new(&Change::apply(&[Change::Floor(lock)], &self.rules), budget)?.reaches(target) {
                return Ok(Some(lock));
            }
        }
        Ok(None)
    }

    /// One knight bars several cells, so the way with the fewest barred cells may blame more knights than it need.
    /// This finds a way that spares as many of those knights as it can, if knights alone are in the way.
    fn sparing_knights(&self, target: Place, obstacles: Vec<Obstacle>, budget: &Budget) -> Result<Vec<Obstacle>, Stop> {
        let is_simple =
            |grid: &&Grid| grid.area() <= MOST_CELLS_FOR_KNIGHTS && self.headings == 1 && !self.rules.has_ice();
        let Some(grid) = self.rules.grid().filter(is_simple) else { return Ok(obstacles) };
        let places =
            obstacles.iter().filter_map(|it| if let Obstacle::Place(place) = it { Some(*place) } else { None });
        let mut moved = BTreeSet::from_iter(places.flat_map(|place| grid.attackers(grid.pos(place))));
        if !(2..=MOST_KNIGHTS).contains(&moved.len()) {
            return Ok(obstacles);
        }
        let mut fewest = obstacles;
        for knight in moved.clone() {
            let others = moved.iter().filter(|&&other| other != knight);
            let rules = self.rules.with_grid(|grid| others.for_each(|&other| grid.remove_knight(other)));
            let reach = Reach::new(&rules, budget)?;
            if reach.reaches(target) && reach.came_from[target] != UNREACHED {
                let before = |&place: &Place| Some(reach.came_from[place] as Place).filter(|&from| from != place);
                let way = std::iter::successors(Some(target), before);
                let mut barred = Vec::from_iter(way.filter(|&place| grid.is_barred(place)).map(Obstacle::Place));
                barred.reverse();
                moved.remove(&knight);
                fewest = if barred.is_empty() { fewest } else { barred };
            }
        }
        Ok(fewest)
    }

    /// For a place that it does not reach.
    pub fn blockage(&self, target: Place, budget: &Budget) -> Result<Blockage, Stop> {
        let keyless = self.keyless_lock(target, budget)?;
        let obstacles = keyless.map(|lock| vec![Obstacle::Lock(lock)]).or_else(|| self.trace(target));
        let obstacles = obstacles.map(|obstacles| self.sparing_knights(target, obstacles, budget)).transpose()?;
        let mut blockage = Blockage::new(target, None);
        if let Some((grid, obstacles)) = self.rules.grid().zip(obstacles.as_ref()) {
            let first_lock = |obstacles: &[Obstacle]| {
                obstacles.iter().find_map(|it| if let Obstacle::Lock(lock) = it { Some(*lock) } else { None })
            };
            let mut next = first_lock(obstacles);
            while let Some(lock) = next {
                blockage.is_ring = blockage.locks.iter().any(|&(earlier, _)| grid.label(earlier) == grid.label(lock));
                if blockage.is_ring {
                    break;
                }
                let key = grid.places_of(Cell::Key).find(|&key| grid.label(key) == grid.label(lock));
                blockage.locks.push((lock, key));
                next = key.and_then(|key| first_lock(&self.trace(key)?));
            }
            let removal = |obstacle: &Obstacle| match *obstacle {
                Obstacle::Place(wall) if grid.cells()[wall] == Cell::Wall && !grid.is_barred(wall) => {
                    Some(Change::Floor(wall))
                }
                Obstacle::Arrow(place) | Obstacle::Lock(place) => Some(Change::Floor(place)),
                Obstacle::Ice(place) if grid.cells()[place] == Cell::Ice && self.rules.moves != Moves::Slides => {
                    Some(Change::Floor(place))
                }
                Obstacle::ThinWall(side) => Some(Change::ThinWall(side, false)),
                _ => None,
            };
            let opening: Vec<Change> = obstacles.iter().map(removal).collect::<Option<_>>().unwrap_or_default();
            // Taking away a wall only ever opens the way that was traced, unless a slide would then run on.
            let is_sure = !self.rules.has_ice()
                && obstacles.iter().all(|it| matches!(it, Obstacle::Place(_) | Obstacle::ThinWall(_)));
            if is_sure
                || !opening.is_empty() && Reach::new(&Change::apply(&opening, &self.rules), budget)?.reaches(target)
            {
                blockage.opening = opening;
            }
        }
        Ok(Blockage { obstacles, ..blockage })
    }

    /// The doors that it does not reach.
    pub fn shut_doors(&self, budget: &Budget) -> Result<Vec<Blockage>, Stop> {
        let shut = self.rules.doors().iter().filter(|&&door| !self.reaches(door)).take(MOST_DOORS);
        let untraced = |target: Place| {
            let obstacles = (self.came_from[target * self.headings..][..self.headings].iter())
                .any(|&from| from != UNREACHED)
                .then(Vec::new);
            Ok(Blockage::new(target, obstacles))
        };
        shut.enumerate()
            .map(|(nth, &door)| if nth < MOST_TRACED { self.blockage(door, budget) } else { untraced(door) })
            .collect()
    }
}
