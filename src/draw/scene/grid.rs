//! What is shown of a grid: the role of each cell, and the rules that a picture can state.

use std::collections::BTreeSet;

use super::overlay::Overlay;
use super::things::{Things, Traces};
use crate::model::{Cell, Clues, Direction, End, Grid, Moves, Numbers, Place, Pos, Rules, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Floor,
    Wall,
    /// A start or a door on a cell that holds something else keeps that cell's role.
    Start,
    Door,
    Knight,
    /// A knight that the answer has put on floor.
    Placed,
    /// Floor that a knight attacks.
    Attacked,
    Star,
    Arrow(Direction),
    Ice,
    Number,
    Key,
    Lock,
    Portal,
}

impl Role {
    /// A cell on its own, whatever attacks it.
    pub fn drawn(cell: Cell) -> Self {
        match cell {
            Cell::Floor => Role::Floor,
            Cell::Wall => Role::Wall,
            Cell::Start => Role::Start,
            Cell::Door => Role::Door,
            Cell::Knight => Role::Knight,
            Cell::Star => Role::Star,
            Cell::ArrowUp => Role::Arrow(Direction::Up),
            Cell::ArrowDown => Role::Arrow(Direction::Down),
            Cell::ArrowLeft => Role::Arrow(Direction::Left),
            Cell::ArrowRight => Role::Arrow(Direction::Right),
            Cell::Ice => Role::Ice,
            Cell::Number => Role::Number,
            Cell::Key => Role::Key,
            Cell::Lock => Role::Lock,
            Cell::Portal => Role::Portal,
        }
    }

    fn of(grid: &Grid, place: Place) -> Self {
        match Self::drawn(grid.cells()[place]) {
            Role::Floor if grid.is_barred(place) && grid.has_knight(grid.pos(place)) => Role::Knight,
            Role::Floor if grid.is_barred(place) => Role::Attacked,
            role => role,
        }
    }
}

#[derive(Clone)]
pub struct GridScene {
    pub width: usize,
    pub roles: Vec<Role>,
    /// What is written in each cell, such as the number of ways into it on a board. Empty if nothing is.
    pub numbers: Vec<String>,
    pub(in crate::draw) grid: Box<Grid>,
    /// What the numbers in the grid mean.
    pub(in crate::draw) meaning: Option<Numbers>,
    pub(in crate::draw) moves: Moves,
    pub(in crate::draw) overlay: Overlay,
    /// With `show`, the clues that are drawn in place of the grid's own.
    pub(super) shown: Option<Box<Clues>>,
    /// What the route goes on to do to those.
    pub(super) things: Things,
    pub(in crate::draw) traces: Box<Traces>,
    pub(in crate::draw) blamed_sides: BTreeSet<Side>,
    /// The cells to blame, where they lie between corners.
    pub(in crate::draw) blamed_between: BTreeSet<usize>,
    /// The cells that `shade` asks for, ascending.
    pub(in crate::draw) filled: Vec<usize>,
    pub(in crate::draw) has_thin_walls: bool,
    /// It has thin walls or else solid borders between regions, and so a frame of the same kind.
    pub(in crate::draw) is_lined: bool,
    /// Thin walls alone show the corridors, so cells are outlined only if there are none, or a rule is about cells.
    pub(in crate::draw) has_outlines: bool,
    /// Its cells are light and dark, as knights need.
    pub(in crate::draw) is_chequered: bool,
    pub(super) hides_attacks: bool,
    /// Where the frame is open, beside a start or a door.
    pub(super) gaps: BTreeSet<Side>,
}

impl GridScene {
    pub(super) fn new(rules: &Rules, grid: &Grid) -> Self {
        let mut roles: Vec<Role> = (0..grid.area()).map(|place| Role::of(grid, place)).collect();
        let doors = rules.doors().iter().map(|&door| (door, Role::Door));
        let ends: Vec<_> = rules.fixed_start().map(|start| (start, Role::Start)).into_iter().chain(doors).collect();
        for &(place, role) in ends.iter().filter(|&&(place, _)| grid.cells()[place] == Cell::Floor) {
            roles[place] = role;
        }
        let has_thin_walls = grid.has_thin_walls();
        let has_borders = !grid.is_of_corners() && grid.clues().is_some_and(|it| it.borders().next().is_some());
        let is_about_cells =
            rules.visit.all || rules.numbers.is_some() || rules.moves != Moves::Sides || rules.is_authored();
        let gap = |place: Place| {
            let (pos, ways) = (grid.pos(place), [Direction::Up, Direction::Down, Direction::Left, Direction::Right]);
            Side::between(pos, ways.into_iter().map(|way| pos.step(way)).find(|&it| grid.index(it).is_none())?)
        };
        let mut scene = Self {
            meaning: rules.numbers,
            moves: rules.moves.clone(),
            overlay: Overlay::new(rules),
            has_thin_walls,
            is_lined: has_thin_walls || has_borders,
            has_outlines: !has_thin_walls || is_about_cells,
            is_chequered: rules.moves == Moves::knight(),
            ..Self::chessboard(grid, roles)
        };
        let marked = ends.iter().filter(|&&(place, _)| has_thin_walls && scene.end_at(place).is_some());
        scene.gaps = marked.filter_map(|&(place, _)| gap(place)).collect();
        scene
    }

    /// A chessboard that nothing walks on, with a role for each cell.
    pub fn chessboard(grid: &Grid, roles: Vec<Role>) -> Self {
        Self {
            width: grid.width(),
            roles,
            numbers: Vec::new(),
            grid: Box::new(grid.clone()),
            meaning: None,
            moves: Moves::Sides,
            overlay: Overlay::none(),
            shown: None,
            things: Things::default(),
            traces: Box::default(),
            blamed_sides: BTreeSet::new(),
            blamed_between: BTreeSet::new(),
            filled: Vec::new(),
            has_thin_walls: false,
            is_lined: false,
            has_outlines: true,
            is_chequered: true,
            hides_attacks: false,
            gaps: BTreeSet::new(),
        }
    }

    pub fn height(&self) -> usize {
        self.roles.len() / self.width
    }

    pub fn pos(&self, place: Place) -> Pos {
        Pos::new(place / self.width, place % self.width)
    }

    /// Every cell that the shown route enters, in order.
    pub fn route_cells(&self) -> impl Iterator<Item = Place> {
        self.overlay.route.iter().map(|entry| entry.place)
    }

    /// Whether it has only a start, doors, walls and knights, and nothing is shown that needs more room than they do.
    pub(in crate::draw) fn is_plain(&self) -> bool {
        let overlay = &self.overlay;
        (!self.is_lined && matches!(self.moves, Moves::Sides | Moves::Pawn) && self.meaning.is_none())
            && (matches!(&overlay.end, End::Doors(doors) if overlay.start.is_some() || doors.is_empty())
                && !overlay.has_listed()
                && !overlay.needs_words())
            && !overlay.blamed.iter().any(|&place| self.is_open(place))
            && self.grid.clues().is_none()
            && self.grid.cells().iter().all(|cell| cell.is_basic())
    }

    pub(in crate::draw) fn is_open(&self, place: Place) -> bool {
        self.grid.effective(place) != Cell::Wall
    }

    pub(in crate::draw) fn is_ice(&self, place: Place) -> bool {
        self.roles[place] == Role::Ice || self.moves == Moves::Slides && self.roles[place] != Role::Wall
    }

    /// Whether a knight bars a cell whose role does not say so.
    pub(in crate::draw) fn is_struck_out(&self, place: Place) -> bool {
        self.grid.is_barred(place) && !self.grid.cells()[place].is_basic() && self.shows_attack(place)
    }

    pub(super) fn shows_attack(&self, place: Place) -> bool {
        let is_unseen_knight = |&pos: &Pos| self.grid.index(pos).is_none() && self.grid.has_knight(pos);
        !self.hides_attacks || self.pos(place).knight_reach().iter().any(is_unseen_knight)
    }

    /// [`Role::Start`] or [`Role::Door`], if the cell is one and its number does not say so already.
    pub(in crate::draw) fn end_at(&self, place: Place) -> Option<Role> {
        let (overlay, numbered) = (&self.overlay, self.grid.numbered());
        if overlay.shown_start() == Some(place) {
            let goes_unsaid = match self.meaning {
                Some(Numbers::Order) => numbered.first() == Some(&place),
                Some(Numbers::Steps) => overlay.start.is_none() || self.grid.number(place) == Some(1),
                _ => overlay.start.is_none() && matches!(self.moves, Moves::Leaps(_)),
            };
            return (!goes_unsaid).then_some(Role::Start);
        }
        let is_the_last_number =
            || matches!(&overlay.end, End::Doors(it) if it.len() == 1 && it.last() == numbered.last());
        (overlay.is_door(place) && !(self.meaning == Some(Numbers::Order) && is_the_last_number()))
            .then_some(Role::Door)
    }

    /// Whether a thin wall, a solid border or the frame stands on a side, which may be on the edge of the grid.
    pub(in crate::draw) fn has_line(&self, side: Side) -> bool {
        match side.cells().map(|cell| self.grid.index(cell).is_some()) {
            [true, true] if self.has_dashed_borders() => self.grid.has_thin_wall(side),
            [true, true] => self.is_border(side),
            [false, false] => false,
            _ => self.is_lined && !self.gaps.contains(&side),
        }
    }
}
