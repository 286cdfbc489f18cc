//! A maze between thin walls with one way from any cell to any other, and the ways to carve one.

use fastrand::Rng;

use super::paths;
use super::request::Texture;
use crate::budget::{Budget, Stop};
use crate::model::{Cell, Grid, Moves, Place, Pos, Rules, Side};

#[derive(Clone)]
pub struct CarvedMaze {
    floor: Grid,
    /// The next cell on the way to the start, which is its own.
    parents: Vec<Option<Place>>,
    start: Place,
    pub door: Place,
}

impl CarvedMaze {
    fn new(floor: Grid, start: Place, door: Place) -> Self {
        let mut parents = vec![None; floor.area()];
        parents[start] = Some(start);
        Self { floor, parents, start, door }
    }

    /// The growing-tree method, from the top left to the bottom right.
    pub fn grown(size @ (height, width): (usize, usize), texture: Texture, random: &mut Rng) -> Self {
        let [start, door] = [random.usize(..=width / 4), height * width - 1 - random.usize(..=width / 4)];
        let mut tree = Self::new(Grid::floor(size), start, door);
        let mut growing = vec![start];
        while let Some(newest) = growing.len().checked_sub(1) {
            let jumps = random.u8(..100) < if texture == Texture::Branching { 35 } else { 2 };
            let index = if jumps { random.usize(..=newest) } else { newest };
            let from = growing[index];
            let free: Vec<Place> =
                tree.neighbours(from).filter(|&to| tree.parents[to].is_none() && from != door).collect();
            let ahead = tree.parents[from].and_then(|before| (2 * from).checked_sub(before));
            let ahead = ahead.filter(|it| texture == Texture::Straight && free.contains(it) && random.u8(..4) > 0);
            match ahead.or_else(|| random.choice(free)) {
                Some(to) => {
                    tree.parents[to] = Some(from);
                    growing.push(to);
                }
                None => _ = growing.remove(index),
            }
        }
        tree
    }

    /// One long way through blocks of two cells by two, so that no wrong turn goes further than two cells.
    pub fn meander(
        size @ (height, width): (usize, usize),
        random: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let (floor, blocks) = (Grid::floor(size), Grid::floor((height.div_ceil(2), width.div_ceil(2))));
        let Some(mut order) = paths::through_all(&blocks, &Moves::Sides, random, budget)? else { return Ok(None) };
        for row in [0, blocks.height() - 1] {
            order.reverse();
            for _ in 0..100 * order.len() {
                if order[order.len() - 1] / blocks.width() == row {
                    break;
                }
                paths::turn_end(&mut order, &blocks, &Moves::Sides, random, budget)?;
            }
        }
        let cells = |block: Place| {
            let Pos { row, column } = blocks.pos(block);
            let corners = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter();
            Vec::from_iter(
                corners.filter_map(|corner| floor.index(Pos { row: 2 * row, column: 2 * column }.offset(corner))),
            )
        };
        let mut tree = Self::new(floor.clone(), cells(order[0])[0], cells(order[0])[0]);
        for (index, &block) in order.iter().enumerate() {
            let own = cells(block);
            let entry = Vec::from_iter(own.iter().copied().filter(|&place| tree.parents[place].is_some()));
            while let Some([from, to]) =
                tree.way_into(&entry, &own, random).or_else(|| tree.way_into(&own, &own, random))
            {
                tree.parents[to] = Some(from);
            }
            if let Some([from, to]) = order.get(index + 1).and_then(|&next| tree.way_into(&own, &cells(next), random)) {
                tree.parents[to] = Some(from);
            }
        }
        let last_block = cells(order[order.len() - 1]);
        let door = tree.dead_ends().into_iter().rfind(|end| last_block.contains(end) && end / width + 1 == height);
        Ok(door.map(|door| Self { door, ..tree }))
    }

    /// A carved cell among `from`, and its neighbour among `to` that is not carved.
    fn way_into(&self, from: &[Place], to: &[Place], random: &mut Rng) -> Option<[Place; 2]> {
        let carved = from.iter().filter(|&&place| self.parents[place].is_some());
        let ways = carved.flat_map(|&place| self.neighbours(place).map(move |next| [place, next]));
        random.choice(Vec::from_iter(ways.filter(|&[_, next]| to.contains(&next) && self.parents[next].is_none())))
    }

    fn neighbours(&self, place: Place) -> impl Iterator<Item = Place> {
        paths::neighbours(&self.floor, &Moves::Sides, place)
    }

    /// From this cell back to the start.
    pub fn way_back(&self, place: Place) -> impl Iterator<Item = Place> {
        std::iter::successors(Some(place), |&at| self.parents[at].filter(|_| at != self.start))
    }

    /// Whether every cell can be reached without passing through the door.
    pub fn is_whole(&self) -> bool {
        self.parents.iter().all(|parent| parent.is_some_and(|parent| parent != self.door))
    }

    pub fn dead_ends(&self) -> Vec<Place> {
        let mut leads_on = vec![false; self.parents.len()];
        self.parents.iter().flatten().for_each(|&parent| leads_on[parent] = true);
        (0..leads_on.len()).filter(|&place| !leads_on[place] && place != self.door).collect()
    }

    /// Opens one thin wall, and closes the loop that this makes at some other side.
    pub fn rewire(&mut self, random: &mut Rng) {
        let from = random.usize(..self.parents.len());
        let Some(to) = random.choice(Vec::from_iter(self.neighbours(from))) else { return };
        let mut is_behind = vec![false; self.parents.len()];
        self.way_back(from).for_each(|place| is_behind[place] = true);
        let own_way: Vec<Place> = self.way_back(to).take_while(|&place| !is_behind[place]).collect();
        let turned = &own_way[..own_way.len().min(1 + random.usize(..=own_way.len()))];
        for (&place, parent) in turned.iter().zip([from].iter().chain(turned)) {
            self.parents[place] = Some(*parent);
        }
    }

    pub fn rules(&self) -> Rules {
        let mut grid = self.floor.clone();
        for (place, cell) in [(self.start, Cell::Start), (self.door, Cell::Door)] {
            grid.set(place, cell, 0);
        }
        for one in 0..grid.area() {
            let is_walled = |&other: &Place| self.parents[one] != Some(other) && self.parents[other] != Some(one);
            for other in paths::neighbours(&self.floor, &Moves::Pawn, one).filter(is_walled) {
                grid.set_thin_wall(
                    Side { cell: self.floor.pos(one), is_below: other == one + self.floor.width() },
                    true,
                );
            }
        }
        Rules::drawn(grid, Moves::Sides)
    }
}
