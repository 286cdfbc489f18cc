//! The measure of a maze that is solved by eye: its keys, and the wrong ways that it offers.

use std::ops::Range;

use super::branches::wrong_branches;
use super::grade::{Grade, Rating};
use crate::budget::{Budget, Stop};
use crate::model::{Cell, Moves, Numbers, Route, Rules};
use crate::words;

/// Where `medium` and `hard` begin.
const POINTS: [usize; 2] = [8, 16];

/// What there is to go wrong on the way through a maze.
pub struct Choices {
    places: usize,
    keys: usize,
    /// The moves of a route that slides or leaps, each of which must be worked out. An eye runs along any other.
    worked_moves: usize,
    /// For each wrong branch that is not seen to be wrong at a glance.
    depths: Vec<usize>,
}

impl Choices {
    const GLANCE: usize = 3;

    pub fn of(rules: &Rules, route: &Route, budget: &Budget) -> Result<Self, Stop> {
        let is_walked = rules.moves == Moves::Sides && !rules.has_ice() && rules.numbers != Some(Numbers::Jumps);
        let worked_moves = if is_walked { 0 } else { route.places().len() - 1 };
        let depths = wrong_branches(rules, route, budget)?.into_iter();
        let keys = rules.grid().map_or(0, |grid| grid.places_of(Cell::Key).count());
        Ok(Self {
            places: rules.places(),
            keys,
            worked_moves,
            depths: depths.filter(|&depth| depth >= Self::GLANCE).collect(),
        })
    }

    /// A branch has one point, and one more each time that its depth doubles.
    pub fn points(&self) -> usize {
        let branches: usize = self.depths.iter().map(|depth| 1 + (depth / Self::GLANCE).ilog2() as usize).sum();
        self.places.isqrt() / 8 + 3 * self.keys + self.worked_moves + branches
    }

    pub fn points_of(grade: Grade) -> Range<usize> {
        match grade {
            Grade::Easy => 0..POINTS[0],
            Grade::Medium => POINTS[0]..POINTS[1],
            Grade::Hard | Grade::Guesswork => POINTS[1]..usize::MAX,
        }
    }

    /// How far its points are outside a range.
    pub fn miss(&self, wanted: &Range<usize>) -> usize {
        wanted.start.saturating_sub(self.points()) + (self.points() + 1).saturating_sub(wanted.end)
    }

    pub(super) fn rating(&self) -> Rating {
        let keys = (self.keys > 0).then(|| words::count(self.keys, "key"));
        let turnings = words::count(self.depths.len(), "long wrong turning");
        let moves = (self.worked_moves > 0).then(|| words::count(self.worked_moves, "move"));
        let parts = [words::count(self.places, "place")].into_iter().chain(keys).chain(moves).chain([turnings]);
        Rating::new(Grade::by(self.points(), POINTS), words::list(parts, "and"))
    }
}
