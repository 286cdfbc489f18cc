//! One move. [`Rules::step`] is the only statement of how a walker moves: replay, blame, hover and the general
//! search all ask it.

use super::cell::Cell;
use super::geometry::{Direction, Offset, Pos, Turn};
use super::grid::{Grid, Side};
use super::route::Place;
use super::rules::{Ground, Moves, Numbers, Revisit, Rules, Start};
use crate::rules::Halt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    By(Offset),
    /// The number of an edge.
    Along(u32),
    Wait,
}

impl Move {
    pub fn from_letter(letter: char) -> Option<Self> {
        if letter.eq_ignore_ascii_case(&'W') {
            Some(Move::Wait)
        } else {
            Direction::from_letter(letter).map(Move::from)
        }
    }

    pub fn letter(self) -> Option<char> {
        if self == Move::Wait { Some('W') } else { self.direction().map(Direction::letter) }
    }

    pub fn direction(self) -> Option<Direction> {
        if let Move::By(offset) = self { Direction::of(offset) } else { None }
    }
}

impl From<Direction> for Move {
    fn from(direction: Direction) -> Self {
        Move::By(direction.offset())
    }
}

/// Where a walker stands, and what it carries. A field that the rules do not need stays at its default, so two
/// states with the same past and equal fields have the same future.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub at: Place,
    /// In a loop, the place to come back to.
    pub home: u32,
    /// With `turns`, the way that the last move went.
    pub heading: Option<Direction>,
    /// A [`Grid::key_bit`] for each key held.
    pub keys: u32,
    /// With `numbers order` or `pairs`, how many numbers have been entered. With `numbers steps` or in a loop, see
    /// `entered`.
    pub numbers_passed: u32,
    /// With `numbers steps`, how many places have been entered; in a loop, the same up to three.
    pub entered: u32,
    /// It has entered a door, or closed its loop.
    pub is_over: bool,
}

impl State {
    /// The same for a walker whom no lock or `numbers order` stops, and who closes no loop.
    #[inline]
    pub fn privileged(self) -> Self {
        Self { keys: u32::MAX, numbers_passed: u32::MAX, home: u32::MAX, ..self }
    }
}

/// What a route has done so far.
pub trait Past {
    fn has_entered(&self, place: Place) -> bool;
    fn has_used(&self, edge: u32) -> bool;
}

/// For asking where a move would lead if nothing had been used up.
pub struct NoPast;

impl Past for NoPast {
    fn has_entered(&self, _: Place) -> bool {
        false
    }

    fn has_used(&self, _: u32) -> bool {
        false
    }
}

/// The rule that a move or a route breaks. A place is the one that could not be entered, or was not visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    OffGrid,
    NoSuchMove,
    Turn(Turn),
    AgainstArrow,
    /// The edge goes the other way.
    OneWay(u32),
    ThinWall(Side),
    Wall(Place),
    Barred(Place),
    BarredTwin(Place),
    Locked(Place),
    OutOfTurn(Place),
    Revisit(Place),
    Retrace(u32),
    /// The route has already entered a door, or closed its loop.
    PastEnd,
    WrongStart(Place),
    WrongEnd,
    Unvisited(Place),
    UnusedEdge(u32),
    NoWaiting,
    /// The author's rule with this number is false.
    Refused(usize),
    /// The author's rules could not be worked out.
    Halted(Halt),
}

/// A legal move, and all that it does.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub state: State,
    pub seconds: u64,
    /// The edge that it takes.
    pub edge: Option<u32>,
    /// It enters `length` places in a line, `stride` apart, and then wherever the last one takes it.
    first: Place,
    stride: isize,
    length: u32,
}

impl Step {
    /// The places that it enters, in order. The last is `state.at`, but a wait enters nothing.
    pub fn entered(self) -> impl Iterator<Item = Place> {
        let nth = move |count: u32| self.first.wrapping_add_signed(self.stride * count as isize);
        (0..self.length).map(nth).chain(Some(self.state.at).filter(|&end| end != nth(self.length.max(1) - 1)))
    }

    pub fn is_wait(self) -> bool {
        self.length == 0
    }

    /// How many places it enters before any hop, through a portal or to the next pair of numbers.
    pub fn length(self) -> usize {
        self.length as usize
    }

    fn onto(state: State, seconds: u64, edge: Option<u32>) -> Self {
        Self { state, seconds, edge, first: state.at, stride: 0, length: 1 }
    }
}

impl Rules {
    /// Enters the start, by the same rules as any other place.
    pub fn begin(&self, place: Place) -> Result<Step, Fault> {
        let is_a_start = match self.start {
            Start::At(start) => place == start,
            Start::Anywhere => !self.is_door(place) && self.cell(place) != Cell::Portal,
        };
        let nowhere = State { home: if self.is_loop() { place as u32 } else { 0 }, ..State::default() };
        if is_a_start {
            Ok(Step::onto(self.enter(nowhere, place, &NoPast)?, 0, None))
        } else {
            Err(Fault::WrongStart(place))
        }
    }

    /// Each way to begin.
    pub fn beginnings(&self) -> impl Iterator<Item = Step> {
        self.fixed_start().map_or(0..self.places(), |start| start..start + 1).filter_map(|place| self.begin(place).ok())
    }

    /// The moves to try from a place. [`Self::step`] says which are legal.
    pub fn moves_from(&self, place: Place) -> impl Iterator<Item = Move> + Clone {
        let (offsets, edges) = match &self.ground {
            Ground::Grid(_) => (self.moves.offsets(), &[][..]),
            Ground::Graph(graph) => (&[][..], graph.leaving(place)),
        };
        offsets.iter().copied().map(Move::By).chain(edges.iter().copied().map(Move::Along))
    }

    /// The same with a wait, if that is allowed.
    pub fn moves_or_wait(&self, place: Place) -> impl Iterator<Item = Move> + Clone {
        self.moves_from(place).chain(self.may_wait.then_some(Move::Wait))
    }

    /// Each legal move but a wait.
    pub fn steps(&self, state: State, past: &impl Past) -> impl Iterator<Item = Step> {
        self.moves_from(state.at).filter_map(move |next| self.step(state, next, past).ok())
    }

    #[inline]
    pub fn step(&self, state: State, next: Move, past: &impl Past) -> Result<Step, Fault> {
        match (&self.ground, next) {
            _ if state.is_over => Err(Fault::PastEnd),
            (Ground::Grid(grid), Move::By(offset)) if self.moves.offsets().contains(&offset) => {
                self.step_on_grid(grid, state, offset, past)
            }
            (Ground::Graph(graph), Move::Along(number)) => {
                let edge = graph.edges()[number as usize];
                let to = edge.beyond(state.at).ok_or(Fault::OneWay(number))?;
                if self.revisit == Revisit::Places && past.has_used(number) {
                    return Err(Fault::Retrace(number));
                }
                Ok(Step::onto(self.enter(state, to, past)?, edge.seconds.into(), Some(number)))
            }
            (_, Move::Wait) if self.may_wait => Ok(Step { length: 0, ..Step::onto(state, 1, None) }),
            (_, Move::Wait) => Err(Fault::NoWaiting),
            _ => Err(Fault::NoSuchMove),
        }
    }

    #[inline]
    fn step_on_grid(&self, grid: &Grid, mut state: State, offset: Offset, past: &impl Past) -> Result<Step, Fault> {
        if let Some(allowed) = &self.turns {
            let heading = Direction::of(offset).ok_or(Fault::NoSuchMove)?;
            let turn = state.heading.replace(heading).map(|before| before.turn_to(heading));
            turn.filter(|turn| !allowed.contains(turn)).map_or(Ok(()), |turn| Err(Fault::Turn(turn)))?;
        }
        let number = |place, meaning| grid.number(place).filter(|_| self.numbers == Some(meaning)).unwrap_or(1);
        let times = number(state.at, Numbers::Jumps);
        if grid.missing_link().is_some() && grid.lacks_link(state.at, reach(grid, state.at, offset, times).1) {
            return Err(Fault::NoSuchMove);
        }
        let mut state = self.cross(grid, state, offset, times, past)?;
        let (first, mut length) = (state.at, 1);
        let slides = |cell: Cell| cell == Cell::Ice || (self.moves == Moves::Slides && cell != Cell::Portal);
        while !state.is_over
            && slides(grid.cells()[state.at])
            && let Ok(further) = self.cross(grid, state, offset, 1, past)
        {
            if grid.lacks_link(state.at, Some(further.at)) {
                return Err(Fault::NoSuchMove);
            }
            (state, length) = (further, length + 1);
        }
        if grid.cells()[state.at] == Cell::Portal {
            state.at = grid.twin(state.at).expect("portals come in pairs");
        } else if self.has_pairs() && grid.cells()[state.at] == Cell::Number && !state.is_over {
            state = self.enter(state, grid.numbered()[state.numbers_passed as usize], past)?;
        }
        let stride = (offset.0 * grid.width() as i64 + offset.1) as isize;
        Ok(Step { state, seconds: number(state.at, Numbers::Seconds).into(), edge: None, first, stride, length })
    }

    /// Goes from one cell to the next, which a leap or a jump does over everything between.
    #[inline]
    fn cross(&self, grid: &Grid, state: State, offset: Offset, times: u32, past: &impl Past) -> Result<State, Fault> {
        if grid.cells()[state.at].arrow().is_some_and(|arrow| arrow.offset() != offset) {
            return Err(Fault::AgainstArrow);
        }
        let ([from, to], place) = reach(grid, state.at, offset, times);
        let place = place.ok_or(Fault::OffGrid)?;
        match grid.parts(from, to).then(|| Side::between(from, to)).flatten() {
            Some(side) => Err(Fault::ThinWall(side)),
            None => self.enter(state, place, past),
        }
    }

    #[inline]
    fn enter(&self, mut state: State, place: Place, past: &impl Past) -> Result<State, Fault> {
        const LEAST_IN_A_LOOP: u32 = 3;
        let cell = self.cell(place);
        if !self.is_open(place) {
            return Err(if cell == Cell::Wall { Fault::Wall(place) } else { Fault::Barred(place) });
        }
        state.at = place;
        if self.is_loop() {
            if place == state.home as Place && state.entered == LEAST_IN_A_LOOP {
                return Ok(State { is_over: true, ..state });
            }
            state.entered = LEAST_IN_A_LOOP.min(state.entered + 1);
        } else if self.numbers == Some(Numbers::Steps) {
            state.entered += 1;
        }
        if self.revisit == Revisit::Nothing && past.has_entered(place) {
            return Err(Fault::Revisit(place));
        }
        match (self.grid(), cell, self.numbers) {
            (Some(grid), Cell::Portal, _) if grid.twin(place).is_some_and(|twin| grid.is_barred(twin)) => {
                return Err(Fault::BarredTwin(place));
            }
            (Some(grid), Cell::Lock, _) if state.keys & grid.key_bit(place) == 0 => return Err(Fault::Locked(place)),
            (Some(grid), Cell::Key, _) => state.keys |= grid.key_bit(place),
            (Some(grid), Cell::Number, Some(Numbers::Order)) => {
                match grid.numbered().get(state.numbers_passed as usize) {
                    Some(&next) if next == place => state.numbers_passed += 1,
                    Some(&next) if grid.label(next) < grid.label(place) => return Err(Fault::OutOfTurn(place)),
                    _ => {}
                }
            }
            (Some(grid), Cell::Number, Some(Numbers::Pairs)) => {
                match grid.numbered().get(state.numbers_passed as usize) {
                    Some(&next) if next == place => state.numbers_passed += 1,
                    _ => return Err(Fault::OutOfTurn(place)),
                }
            }
            (Some(grid), Cell::Number, Some(Numbers::Steps)) if grid.label(place) != state.entered => {
                return Err(Fault::OutOfTurn(place));
            }
            _ => {}
        }
        Ok(State { is_over: self.is_door(place), ..state })
    }
}

/// Where a move sets out and where it lands, and that place if it is on the grid.
#[inline]
fn reach(grid: &Grid, from: Place, (down, right): Offset, times: u32) -> ([Pos; 2], Option<Place>) {
    let from = grid.pos(from);
    let to = from.offset((down.saturating_mul(times.into()), right.saturating_mul(times.into())));
    ([from, to], grid.index(to))
}
