//! All that decides which routes a puzzle has. `step.rs` says what these rules do to one move.

use std::sync::Arc;

use super::cell::Cell;
use super::geometry::{Direction, Offset, Turn};
use super::graph::{Edge, Graph};
use super::grid::Grid;
use super::route::Place;
use crate::rules::Conditions;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    Grid(Grid),
    Graph(Graph),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Start {
    At(Place),
    /// Any place that can be entered first, and is not a door or a portal.
    Anywhere,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum End {
    /// Sorted.
    Doors(Vec<Place>),
    Anywhere,
    Start,
}

/// The ways that a move on a grid may go.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Moves {
    /// Up, down, left or right.
    Sides,
    /// The same, with every cell as ice.
    Slides,
    /// Right or down.
    Pawn,
    /// A king's moves, a knight's, or any others: sorted, and alike however the grid is turned or mirrored.
    Leaps(Vec<Offset>),
}

impl Moves {
    /// Each shape, turned and mirrored every way.
    pub fn leaps(shapes: impl IntoIterator<Item = Offset>) -> Self {
        let images = |(a, b): Offset| [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)];
        let mut offsets: Vec<Offset> = shapes.into_iter().flat_map(images).collect();
        offsets.sort_unstable();
        offsets.dedup();
        Moves::Leaps(offsets)
    }

    pub fn king() -> Self {
        Self::leaps([(0, 1), (1, 1)])
    }

    pub fn knight() -> Self {
        Self::leaps([(1, 2)])
    }

    pub fn offsets(&self) -> &[Offset] {
        const SIDES: [Offset; 4] =
            [Direction::Down.offset(), Direction::Right.offset(), Direction::Up.offset(), Direction::Left.offset()];
        match self {
            Moves::Sides | Moves::Slides => &SIDES,
            Moves::Pawn => &SIDES[..2],
            Moves::Leaps(offsets) => offsets,
        }
    }
}

/// What may be used more than once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Revisit {
    Nothing,
    /// Nodes, but no edge: the route is a trail.
    Places,
    /// Routes are endless.
    Anything,
}

/// What a number in a cell means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Numbers {
    Order,
    Steps,
    Seconds,
    Jumps,
    /// The route joins the two cells of each number, the least first, and hops from each pair to the next.
    Pairs,
}

impl Numbers {
    pub const ALL: [Numbers; 5] = [Numbers::Order, Numbers::Steps, Numbers::Seconds, Numbers::Jumps, Numbers::Pairs];

    pub fn word(self) -> &'static str {
        match self {
            Numbers::Order => "order",
            Numbers::Steps => "steps",
            Numbers::Seconds => "seconds",
            Numbers::Jumps => "jumps",
            Numbers::Pairs => "pairs",
        }
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|numbers| numbers.word() == word)
    }
}

/// What must be visited, besides stars and the numbers of `order` and `steps`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Visit {
    /// Every place but walls, barred cells and doors.
    pub all: bool,
    pub keys: bool,
    pub edges: bool,
    /// Sorted.
    pub places: Vec<Place>,
}

/// They hold none of the mixtures that the language calls conflicts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub ground: Ground,
    pub start: Start,
    pub end: End,
    pub moves: Moves,
    /// What a move may do after the one before, sorted. `None` is anything.
    pub turns: Option<Vec<Turn>>,
    pub revisit: Revisit,
    /// A move may stay where it is.
    pub may_wait: bool,
    pub numbers: Option<Numbers>,
    pub visit: Visit,
    /// The author's own rules. `step` knows nothing of them: a `Journey` adds those about moves, and
    /// [`Self::broken_condition`] judges the rest.
    pub conditions: Option<Arc<Conditions>>,
    /// Where a route may not stop, sorted: what rules about `here` come to, once a solver has worked them out.
    pub refused_ends: Vec<Place>,
    /// Stands for a rule of the future, which every method must decline.
    #[cfg(test)]
    pub has_unheard_rule: bool,
}

impl Rules {
    /// From the start to a door, by the sides of cells or along edges, and never to a place twice.
    pub fn new(ground: Ground, start: Start, end: End) -> Self {
        let (moves, revisit, visit) = (Moves::Sides, Revisit::Nothing, Visit::default());
        Self {
            ground,
            start,
            end,
            moves,
            turns: None,
            revisit,
            may_wait: false,
            numbers: None,
            visit,
            conditions: None,
            refused_ends: Vec::new(),
            #[cfg(test)]
            has_unheard_rule: false,
        }
    }

    /// For a grid that has its one `S` and its `D`s.
    pub fn drawn(grid: Grid, moves: Moves) -> Self {
        let start = Start::At(grid.places_of(Cell::Start).next().expect("the grid has a start"));
        let end = End::Doors(grid.places_of(Cell::Door).collect());
        Self { moves, ..Self::new(Ground::Grid(grid), start, end) }
    }

    /// For a grid in which each number stands twice, and there is one.
    pub fn paired(grid: Grid) -> Self {
        let (start, end) = (grid.numbered()[0], grid.numbered()[grid.numbered().len() - 1]);
        Self { numbers: Some(Numbers::Pairs), ..Self::new(Ground::Grid(grid), Start::At(start), End::Doors(vec![end])) }
    }

    pub fn grid(&self) -> Option<&Grid> {
        if let Ground::Grid(grid) = &self.ground { Some(grid) } else { None }
    }

    pub fn graph(&self) -> Option<&Graph> {
        if let Ground::Graph(graph) = &self.ground { Some(graph) } else { None }
    }

    /// The same rules, with a change to the grid.
    pub fn with_grid(&self, change: impl FnOnce(&mut Grid)) -> Self {
        let mut changed = self.clone();
        if let Ground::Grid(grid) = &mut changed.ground {
            change(grid);
        }
        changed
    }

    /// The same rules, on ground where no move passes between these two places.
    pub fn without_link(&self, link @ [one, other]: [Place; 2]) -> Self {
        let Some(graph) = self.graph() else { return self.with_grid(|grid| grid.remove_link(link)) };
        let joins = |edge: &Edge| edge.beyond(one) == Some(other) || edge.beyond(other) == Some(one);
        let edges = graph.edges().iter().copied().filter(|edge| !joins(edge)).collect();
        Self { ground: Ground::Graph(Graph::new(graph.names().into(), edges)), ..self.clone() }
    }

    /// How many places there are, walls included.
    pub fn places(&self) -> usize {
        match &self.ground {
            Ground::Grid(grid) => grid.area(),
            Ground::Graph(graph) => graph.names().len(),
        }
    }

    /// A node is floor.
    pub fn cell(&self, place: Place) -> Cell {
        self.grid().map_or(Cell::Floor, |grid| grid.cells()[place])
    }

    pub fn has_cell(&self, is_wanted: impl Fn(Cell) -> bool) -> bool {
        self.grid().is_some_and(|grid| grid.has_cell(is_wanted))
    }

    /// The grid, if this is what its numbers mean.
    #[inline]
    pub fn numbered_grid(&self, meaning: Numbers) -> Option<&Grid> {
        self.grid().filter(|_| self.numbers == Some(meaning))
    }

    /// The number in a place, if it has one and this is what numbers mean.
    #[inline]
    pub fn number_as(&self, meaning: Numbers, place: Place) -> Option<u32> {
        self.numbered_grid(meaning)?.number(place)
    }

    /// The cells that have a number, the least first.
    pub fn numbered(&self) -> &[Place] {
        self.grid().map_or(&[], Grid::numbered)
    }

    /// Where numbers come in order, the places that every route passes in turn: a fixed start, those, and a lone door.
    pub fn stops_in_order(&self) -> Vec<Place> {
        let lone_door = if let [door] = *self.doors() { Some(door) } else { None };
        let mut stops = [self.fixed_start().as_slice(), self.numbered(), lone_door.as_slice()].concat();
        stops.dedup();
        stops
    }

    /// With `numbers order`, the cells that have a number, the least first.
    pub fn ordered(&self) -> &[Place] {
        self.numbered_grid(Numbers::Order).map_or(&[], Grid::numbered)
    }

    /// The other end, if this is a portal.
    #[inline]
    pub fn twin(&self, place: Place) -> Option<Place> {
        self.grid().filter(|grid| grid.cells()[place] == Cell::Portal)?.twin(place)
    }

    /// Whether it is neither a wall nor barred.
    pub fn is_open(&self, place: Place) -> bool {
        self.grid().is_none_or(|grid| grid.effective(place) != Cell::Wall)
    }

    pub fn fixed_start(&self) -> Option<Place> {
        if let Start::At(place) = self.start { Some(place) } else { None }
    }

    pub fn doors(&self) -> &[Place] {
        if let End::Doors(doors) = &self.end { doors } else { &[] }
    }

    #[inline]
    pub fn refuses_end(&self, place: Place) -> bool {
        self.refused_ends.binary_search(&place).is_ok()
    }

    #[inline]
    pub fn is_door(&self, place: Place) -> bool {
        self.doors().binary_search(&place).is_ok()
    }

    /// Whether every route must visit it. One that cannot be entered may still be required, and then there is no route.
    pub fn is_required(&self, place: Place) -> bool {
        let by_its_cell = match self.cell(place) {
            Cell::Star => true,
            Cell::Key => self.visit.keys,
            Cell::Number => matches!(self.numbers, Some(Numbers::Order | Numbers::Steps | Numbers::Pairs)),
            _ => false,
        };
        by_its_cell
            || self.visit.all && self.is_open(place) && !self.is_door(place)
            || self.visit.places.binary_search(&place).is_ok()
    }

    pub fn required(&self) -> impl Iterator<Item = Place> {
        // Most puzzles require nothing, which one quick pass over the cells shows.
        let may_have_any =
            self.visit != Visit::default() || self.has_cell(|it| matches!(it, Cell::Star | Cell::Number));
        (0..if may_have_any { self.places() } else { 0 }).filter(|&place| self.is_required(place))
    }

    /// Whether a route is a loop that enters only its start twice. Where it starts does not make it another loop.
    pub fn is_loop(&self) -> bool {
        self.end == End::Start && self.revisit == Revisit::Nothing
    }

    pub fn has_pairs(&self) -> bool {
        self.numbers == Some(Numbers::Pairs)
    }

    /// Whether it has an author's own rules, clues or pairs.
    pub fn is_authored(&self) -> bool {
        self.conditions.is_some() || self.has_pairs() || self.grid().is_some_and(|grid| grid.clues().is_some())
    }

    /// The author's rules, if they have a `keep` or an `each move`.
    pub fn mechanics(&self) -> Option<&Conditions> {
        self.conditions.as_deref().filter(|it| it.is_about_moves())
    }

    /// Whether an author's line may change the seconds of a move.
    pub fn has_costs(&self) -> bool {
        self.conditions.as_ref().is_some_and(|it| it.has_costs())
    }

    /// Whether an author's rule tells one drawing from another.
    pub fn has_drawing_conditions(&self) -> bool {
        self.conditions.as_ref().is_some_and(|it| it.is_about_drawing())
    }

    /// Whether an author's rule tells one end of a route from another.
    pub fn has_end_conditions(&self) -> bool {
        self.conditions.as_ref().is_some_and(|it| it.is_about_end())
    }

    pub fn has_portals(&self) -> bool {
        self.has_cell(|cell| cell == Cell::Portal)
    }

    pub fn has_ice(&self) -> bool {
        self.moves == Moves::Slides || self.has_cell(|cell| cell == Cell::Ice)
    }

    /// Whether it has an arrow or an edge that goes one way.
    pub fn has_one_way(&self) -> bool {
        self.has_cell(|cell| cell.arrow().is_some())
            || self.graph().is_some_and(|it| it.edges().iter().any(|edge| edge.is_one_way))
    }

    /// Whether a move may take other than one second.
    pub fn is_weighted(&self) -> bool {
        self.numbers == Some(Numbers::Seconds)
            || self.has_costs()
            || self.graph().is_some_and(|it| it.edges().iter().any(|edge| edge.seconds > 1))
    }

    /// Whether a move can be spelled by a letter.
    pub fn has_letters(&self) -> bool {
        self.grid().is_some() && !matches!(self.moves, Moves::Leaps(_))
    }
}
