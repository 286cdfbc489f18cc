//! Zip, Numbrix, Hidato and tours: a random route with every number given, less all that the grade can do without.

use fastrand::Rng;

use super::paths::{self, visiting_all};
use super::request::Request;
use super::thinning::{is_too_common, thin};
use crate::budget::{Budget, Stop};
use crate::compose::Symmetry;
use crate::interchange::write;
use crate::model::{Cell, End, Grid, Moves, Numbers, Place, Rules, Side, Start};
use crate::reasoning::{Grade, Reasoning};

const PLENTY_OF_NUMBERS_IN_A_TOUR: usize = 4;

#[derive(Clone, Copy)]
enum Clue {
    /// The number of the route's cell with this index, and those in a pattern with it.
    Number(usize),
    ThinWall(Side),
}

struct Plan {
    floor: Grid,
    moves: Moves,
    numbers: Numbers,
    path: Vec<Place>,
    symmetry: Symmetry,
}

/// `like` visits everything, and has numbers that give an order.
pub fn attempt(
    like: &Rules,
    request: &Request,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<String>>, Stop> {
    let &Rules { ref moves, numbers: Some(numbers), .. } = like else { return Ok(None) };
    let floor = Grid::floor(request.size);
    let Some(path) = paths::through_all(&floor, moves, random, budget)? else { return Ok(None) };
    let plan = Plan { floor, moves: moves.clone(), numbers, path, symmetry: request.symmetry };
    let mut clues = plan.all_clues(random);
    // The easier steps are quicker, and leave few clues for the harder ones to try.
    for grade in [Grade::Easy, Grade::Medium, Grade::Hard].into_iter().filter(|&grade| grade <= request.aim()) {
        thin(&mut clues, |clues| {
            Ok(Reasoning::of(&plan.rules(clues), grade.hardest_tier(), budget)?.is_some_and(|it| it.is_solved()))
        })?;
    }
    if *moves == Moves::knight() && is_too_common(clues.len(), PLENTY_OF_NUMBERS_IN_A_TOUR, random) {
        return Ok(None);
    }
    Ok(Some(write::grid(&plan.grid(&clues)).collect()))
}

impl Plan {
    /// In the order that they are to be tried. A solver is glad of the first number and the last, so those come last.
    fn all_clues(&self, random: &mut Rng) -> Vec<Clue> {
        let (floor, last) = (&self.floor, self.path.len() - 1);
        let mut clues: Vec<Clue> = (1..last).map(Clue::Number).collect();
        if self.numbers == Numbers::Order && self.symmetry == Symmetry::None {
            let mut index = vec![0; floor.area()];
            self.path.iter().enumerate().for_each(|(nth, &place)| index[place] = nth);
            let pairs = (0..floor.area())
                .flat_map(|from| paths::neighbours(floor, &Moves::Pawn, from).map(move |to| [from, to]));
            let unused = pairs.filter(|&[from, to]| index[from].abs_diff(index[to]) > 1);
            let percent = random.u8(..40);
            let walled = unused.filter(|_| random.u8(..100) < percent);
            clues.extend(
                walled.filter_map(|[from, to]| Side::between(floor.pos(from), floor.pos(to))).map(Clue::ThinWall),
            );
        }
        random.shuffle(&mut clues);
        clues.extend([last, 0].map(Clue::Number).into_iter().filter(|_| self.numbers == Numbers::Steps));
        clues
    }

    fn grid(&self, clues: &[Clue]) -> Grid {
        let (mut cells, mut sides) = (self.floor.cells().to_vec(), Vec::new());
        // A Zip's first and last numbers are its ends, and so no clues.
        let mut given = if self.numbers == Numbers::Order { vec![0, self.path.len() - 1] } else { Vec::new() };
        for &clue in clues {
            match clue {
                Clue::Number(index) => given.push(index),
                Clue::ThinWall(side) => sides.push(side),
            }
        }
        let size = (self.floor.height(), self.floor.width());
        let mut is_given = vec![false; cells.len()];
        given.iter().flat_map(|&index| self.symmetry.orbit(self.path[index], size)).for_each(|it| is_given[it] = true);
        let given = Vec::from_iter((0..self.path.len()).filter(|&index| is_given[self.path[index]]));
        given.iter().for_each(|&index| cells[self.path[index]] = Cell::Number);
        let label = |(rank, &index): (usize, &usize)| {
            (self.path[index], 1 + if self.numbers == Numbers::Order { rank } else { index } as u32)
        };
        let mut grid = Grid::new(self.floor.width(), cells, Vec::new()).labelled(given.iter().enumerate().map(label));
        sides.into_iter().for_each(|side| grid.set_thin_wall(side, true));
        grid
    }

    fn rules(&self, clues: &[Clue]) -> Rules {
        let (start, end) = match self.numbers {
            Numbers::Order => (Start::At(self.path[0]), End::Doors(vec![self.path[self.path.len() - 1]])),
            _ => (Start::Anywhere, End::Anywhere),
        };
        Rules { numbers: Some(self.numbers), ..visiting_all(self.grid(clues), self.moves.clone(), start, end) }
    }
}
