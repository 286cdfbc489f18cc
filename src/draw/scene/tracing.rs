//! How a route on a grid is made readable: as one line, as straight stretches in order, or as numbered stops.

use std::collections::BTreeMap;
use std::ops::Range;

use super::grid::{GridScene, Role};
use super::overlay::Arrival;
use crate::model::{Direction, Moves, Numbers, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracing {
    /// An unbroken line that never meets itself.
    Line,
    /// It slides, goes through a portal or comes back on itself, so a line alone does not tell it.
    Stretches,
    /// It passes over cells, or its numbering is the answer.
    Stops,
}

/// As far as a route goes in one straight line.
pub struct Stretch {
    pub direction: Direction,
    /// The entries of the route that it makes. It sets out from the one before.
    pub entries: Range<usize>,
}

/// One time that a route stops in a cell.
pub struct Waypoint {
    pub number: usize,
    /// Its entry in the route.
    pub entry: usize,
}

impl GridScene {
    pub(in crate::draw) fn tracing(&self) -> Tracing {
        let is_carried = |place: Place| self.is_ice(place) || self.roles[place] == Role::Portal;
        if self.has_stops() {
            Tracing::Stops
        } else if self.overlay.revisits || self.route_cells().any(is_carried) {
            Tracing::Stretches
        } else {
            Tracing::Line
        }
    }

    /// Whether any route here is traced by its stops.
    pub(in crate::draw) fn has_stops(&self) -> bool {
        matches!(self.moves, Moves::Leaps(_)) || matches!(self.meaning, Some(Numbers::Steps | Numbers::Jumps))
    }

    /// For a route that is not traced by stops.
    pub(in crate::draw) fn stretches(&self) -> Vec<Stretch> {
        let mut stretches = Vec::<Stretch>::new();
        for (pair, index) in
            self.overlay.route.windows(2).zip(1..).filter(|(pair, _)| pair[1].arrival != Arrival::Portal)
        {
            let (direction, goes_on) = (self.direction_into(index), pair[0].waits == 0);
            match stretches.last_mut() {
                Some(last) if goes_on && last.direction == direction && last.entries.end == index => {
                    last.entries.end += 1
                }
                _ => stretches.push(Stretch { direction, entries: index..index + 1 }),
            }
        }
        stretches
    }

    /// For an entry that the route makes from a cell beside it.
    pub(in crate::draw) fn direction_into(&self, index: usize) -> Direction {
        let [from, to] = [index - 1, index].map(|index| self.pos(self.overlay.route[index].place));
        Direction::of((to.row - from.row, to.column - from.column)).expect("the cells are neighbours")
    }

    /// Stops are numbered by the move that ends there. With `steps` or a free start, the start is 1.
    pub(in crate::draw) fn stops(&self) -> BTreeMap<Place, Vec<Waypoint>> {
        let overlay = &self.overlay;
        let mut number =
            overlay.moves_before + usize::from(self.meaning == Some(Numbers::Steps) || overlay.start.is_none());
        let is_closed = overlay.start.is_none() && overlay.is_closed_loop();
        let mut stops = BTreeMap::<Place, Vec<Waypoint>>::new();
        for (index, entry) in
            overlay.route.iter().enumerate().take(overlay.route.len().saturating_sub(is_closed.into()))
        {
            number += usize::from(entry.arrival == Arrival::Move);
            if number > overlay.moves_before {
                stops.entry(entry.place).or_default().push(Waypoint { number, entry: index });
            }
            number += entry.waits as usize;
        }
        stops
    }
}
