//! What each place may yet become, given the marks at it and beside it. A fact is `None` while it could go either way.

use super::lines::{Lines, Ways, bit, may_join, ways_of};
use super::{Complaint, grid_of};
use crate::model::{Cell, Direction, End, Place, Rules, Side};

/// Something that a rule may ask of a drawing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fact {
    Visits(Place),
    Goes(Place, Direction),
    GoesStraight(Place),
    Turns(Place),
    /// The square below and to the right of the place is inside the loop.
    Encloses(Place),
    EndsAt(Place),
}

pub struct Outlook<'a> {
    lines: &'a Lines<'a>,
    /// For each place, the links that it has or may get.
    possible: Vec<Ways>,
    /// For each place, a bit for each set of links that it may end up with. With none, something is wrong there.
    shapes: Vec<u16>,
    is_needed: Vec<bool>,
    inside: Vec<Option<bool>>,
}

fn may_begin(rules: &Rules, place: Place) -> bool {
    rules.fixed_start().map_or(!rules.is_door(place), |start| start == place)
}

pub fn may_finish(rules: &Rules, place: Place) -> bool {
    rules.end == End::Anywhere || rules.is_door(place)
}

/// Whether a place that is visited may have one link, and whether it may have two.
fn degrees(rules: &Rules, place: Place) -> [bool; 2] {
    let is_terminal = match () {
        () if rules.is_loop() => return [false, true],
        () if rules.has_pairs() => return [true, false].map(|it| it == (rules.cell(place) == Cell::Number)),
        () => rules.fixed_start() == Some(place) || rules.is_door(place),
    };
    [may_begin(rules, place) || may_finish(rules, place), !is_terminal]
}

impl<'a> Outlook<'a> {
    /// `visits` says of some places whether the line passes them. A line that is drawn there overrules it.
    pub fn new(lines: &'a Lines<'a>, crosses: &[Side], visits: &[(Place, bool)]) -> Self {
        let (rules, grid, drawn) = (lines.rules, grid_of(lines.rules), &lines.drawn);
        let (places, crossed, is_closed) = (0..grid.area(), ways_of(grid, crosses), lines.is_closed());
        let is_due = |place| rules.is_required(place) || rules.fixed_start() == Some(place) || rules.doors() == [place];
        let mut is_needed = Vec::from_iter(places.clone().map(is_due));
        let has_room = |place: Place| drawn[place].count_ones() < 1 + u32::from(degrees(rules, place)[1]);
        let mut takes_more = Vec::from_iter(places.clone().map(|place| !is_closed && has_room(place)));
        for &(place, is_visited) in visits.iter().filter(|it| drawn[it.0] == 0) {
            is_needed[place] |= is_visited;
            takes_more[place] &= is_visited;
        }
        let possible = |place: Place| {
            let is_open = |&way: &Direction| {
                grid.beside(place, way).is_some_and(|next| takes_more[next] && may_join(rules, [place, next]))
            };
            let open: Ways = Direction::ALL.into_iter().filter(|way| takes_more[place] && is_open(way)).map(bit).sum();
            drawn[place] | open & !crossed[place]
        };
        let possible = Vec::from_iter(places.clone().map(possible));
        let mut outlook = Self { lines, possible, shapes: Vec::new(), is_needed, inside: Vec::new() };
        outlook.shapes = places.map(|place| outlook.shapes_of(place)).collect();
        if rules.is_loop() {
            outlook.inside = outlook.colour_squares();
        }
        outlook
    }

    /// Whether a route could consist of this place alone.
    fn may_stand_alone(&self, place: Place) -> bool {
        self.lines.is_blank() && may_begin(self.lines.rules, place) && may_finish(self.lines.rules, place)
    }

    fn shapes_of(&self, place: Place) -> u16 {
        let (drawn, [may_end, may_pass]) = (self.lines.drawn[place], degrees(self.lines.rules, place));
        let allowed = [!self.is_needed[place] || self.may_stand_alone(place), may_end, may_pass, false, false];
        let fits = |ways: &Ways| ways & drawn == drawn && ways & !self.possible[place] == 0;
        (0..16).filter(fits).filter(|ways| allowed[ways.count_ones() as usize]).map(|ways| 1 << ways).sum()
    }

    fn at(&self, place: Place, test: impl Fn(Ways) -> bool) -> Option<bool> {
        let mut truths = crate::graph::ones(self.shapes[place].into()).map(|ways| test(ways as Ways));
        truths.next().filter(|&first| truths.all(|truth| truth == first))
    }

    pub fn knows(&self, fact: Fact) -> Option<bool> {
        let is_straight = |ways: Ways| Direction::PAWN.iter().any(|&way| ways == bit(way) | bit(way.opposite()));
        let rules = self.lines.rules;
        match fact {
            Fact::Visits(place) if self.lines.drawn[place] != 0 => Some(true),
            Fact::Visits(place) if self.may_stand_alone(place) => None,
            Fact::Visits(place) => self.at(place, |ways| ways != 0),
            Fact::Goes(place, way) if self.lines.drawn[place] & bit(way) != 0 => Some(true),
            Fact::Goes(place, way) if self.possible[place] & bit(way) == 0 => Some(false),
            Fact::Goes(place, way) => self
                .at(place, |ways| ways & bit(way) != 0)
                .or_else(|| self.at(grid_of(rules).beside(place, way)?, |ways| ways & bit(way.opposite()) != 0)),
            Fact::GoesStraight(place) => self.at(place, is_straight),
            Fact::Turns(place) => self.at(place, |ways| ways.count_ones() == 2 && !is_straight(ways)),
            Fact::Encloses(place) => self.inside.get(place).copied().flatten(),
            Fact::EndsAt(place) if self.may_stand_alone(place) => None,
            Fact::EndsAt(place) => {
                self.at(place, |ways| ways.count_ones() == 1).filter(|&it| !it || rules.is_door(place))
            }
        }
    }

    /// Inside and outside change at a line and nowhere else, so they are known as far as settled links lead from the rim.
    fn colour_squares(&self) -> Vec<Option<bool>> {
        let grid = grid_of(self.lines.rules);
        let (height, width) = (grid.height(), grid.width());
        let mut inside = vec![None; grid.area()];
        // The last row and column stand for all that lies round the grid.
        let mut waiting =
            Vec::from_iter((0..grid.area()).filter(|it| it / width + 1 == height || it % width + 1 == width));
        waiting.iter().for_each(|&square| inside[square] = Some(false));
        while let Some(square) = waiting.pop() {
            let (row, column) = (square / width, square % width);
            let [above, below] = [height - 1, 1].map(|step| (row + step) % height * width + column);
            let [left, right] = [width - 1, 1].map(|step| row * width + (column + step) % width);
            let (level, upright) = (Direction::Right, Direction::Down);
            let borders =
                [(above, square, level), (below, below, level), (left, square, upright), (right, right, upright)];
            for (next, corner, way) in borders {
                if let (None, Some(is_line)) = (inside[next], self.knows(Fact::Goes(corner, way))) {
                    inside[next] = inside[square].map(|is_inside| is_inside != is_line);
                    waiting.push(next);
                }
            }
        }
        inside
    }

    pub fn complaints(&self) -> Vec<Complaint> {
        let (rules, places) = (self.lines.rules, || 0..self.shapes.len());
        let stuck = |words, is_so: fn(u32) -> bool| {
            let is_stuck = |&it: &Place| self.shapes[it] == 0 && is_so(self.lines.drawn[it].count_ones());
            Complaint::at_places(words, places().filter(is_stuck).collect())
        };
        let mut ends = Vec::from_iter(places().filter(|&it| self.at(it, |ways| ways.count_ones() == 1) == Some(true)));
        if rules.has_pairs() || ends.len() <= 2 {
            ends.clear();
        }
        vec![
            stuck("The line may not branch or cross itself.", |links| links > 2),
            stuck("A line ends here, so it cannot pass through.", |links| links == 2),
            stuck("This is a dead end: the line cannot go on.", |links| links == 1),
            stuck("The line must come here, and no longer can.", |links| links == 0),
            Complaint::at_places("The line would have to end at each of these, but it has only two ends.", ends),
        ]
    }
}
