//! What a route leaves on the page, and whether that keeps an author's rules.

use super::geometry::Offset;
use super::grid::Grid;
use super::route::{Place, Route};
use super::rules::Rules;
use crate::budget::Budget;
use crate::rules::{Drawing, Halt, Instance, Value};

/// The unbroken lines of a route. It breaks at a portal, and between one pair of numbers and the next.
pub struct Solution {
    /// The places that each enters, in order.
    pub walks: Vec<Vec<Place>>,
}

impl Solution {
    /// Each two places that it joins, the lesser first.
    pub fn links(&self) -> impl Iterator<Item = [Place; 2]> {
        self.walks.iter().flat_map(|walk| walk.windows(2)).map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])])
    }
}

impl Rules {
    pub fn solution(&self, route: &Route) -> Solution {
        let mut walks = vec![vec![route.start()]];
        for (_, step) in self.steps_of(route) {
            walks.last_mut().into_iter().for_each(|walk| walk.extend(step.entered().take(step.length())));
            walks.extend(step.entered().nth(step.length()).map(|landing| vec![landing]));
        }
        Solution { walks }
    }

    /// The first of the author's rules that a route breaks. With no route, the first that none could keep.
    pub fn broken_condition(&self, route: Option<&Route>, budget: &Budget) -> Result<Option<Instance>, Halt> {
        Ok(self.broken_conditions(route, 1, budget)?.pop())
    }

    /// The first so many of those.
    pub fn broken_conditions(
        &self,
        route: Option<&Route>,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Instance>, Halt> {
        let Some((conditions, grid)) = self.conditions.as_ref().zip(self.grid()) else { return Ok(Vec::new()) };
        let drawn = route.map(|route| DrawnRoute::new(self, grid, route));
        conditions.broken(self, drawn.as_ref().map(|it| it as &dyn Drawing), most, budget)
    }

    /// The cells that `shade` asks for, ascending.
    pub fn shaded(&self, route: &Route, budget: &Budget) -> Result<Vec<Place>, Halt> {
        let Some((conditions, grid)) = self.conditions.as_ref().zip(self.grid()) else { return Ok(Vec::new()) };
        conditions.shaded(self, &DrawnRoute::new(self, grid, route), budget)
    }

    /// A route as an author's rules see it.
    pub fn drawing<'a>(&self, grid: &'a Grid, route: &Route) -> impl Drawing + use<'a> {
        DrawnRoute::new(self, grid, route)
    }
}

struct DrawnRoute<'a> {
    grid: &'a Grid,
    /// For each place, some of the bits below.
    places: Vec<u8>,
    end: Place,
    kept: Vec<Value>,
}

const VISITED: u8 = 1;
const GOES_RIGHT: u8 = 2;
const GOES_DOWN: u8 = 4;
/// The square below and to the right of the place is inside the loop.
const ENCLOSED: u8 = 8;

impl<'a> DrawnRoute<'a> {
    fn new(rules: &Rules, grid: &'a Grid, route: &Route) -> Self {
        let (solution, mut places) = (rules.solution(route), vec![0; grid.area()]);
        solution.walks.iter().flatten().for_each(|&place| places[place] |= VISITED);
        solution.links().for_each(|[one, other]| places[one] |= Self::bit(grid, one, other));
        for row in places.chunks_mut(grid.width()) {
            let mut is_inside = false;
            for place in row {
                is_inside ^= *place & GOES_DOWN != 0;
                *place |= if is_inside { ENCLOSED } else { 0 };
            }
        }
        let kept = route.history().map_or_else(Vec::new, |it| it.values(route.places().len() - 1));
        Self { grid, places, end: route.end(), kept }
    }

    fn bit(grid: &Grid, lesser: Place, greater: Place) -> u8 {
        if greater - lesser == grid.width() { GOES_DOWN } else { GOES_RIGHT }
    }
}

impl Drawing for DrawnRoute<'_> {
    fn visits(&self, cell: usize) -> bool {
        self.places[cell] & VISITED != 0
    }

    fn joins(&self, [one, other]: [usize; 2]) -> bool {
        self.places[one.min(other)] & Self::bit(self.grid, one.min(other), one.max(other)) != 0
    }

    fn uses_side(&self, cell: usize, side: Offset) -> bool {
        self.joins(self.grid.corners_of_side(cell, side))
    }

    fn encloses(&self, cell: usize) -> bool {
        let bits = self.places[self.grid.place_of_cell(cell)];
        bits & ENCLOSED != 0 && (self.grid.is_of_corners() || bits & VISITED == 0)
    }

    fn end(&self) -> usize {
        self.end
    }

    fn kept(&self) -> Vec<Value> {
        self.kept.clone()
    }
}
