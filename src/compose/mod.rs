//! Makes a puzzle for any rules, from what their palette allows. It knows no genre.
//!
//! For a drawing it draws a route, finds clues that the route keeps, changes both until the steps of a grade solve the
//! puzzle, and takes away every clue that those can do without. It goes on changing both while the solver can do
//! without others. For any other rules, `levels` anneals a grid on what
//! the solver makes of it.

mod drawings;
mod fewest;
mod finishing;
mod levels;
mod mending;
mod pairs;
mod recipe;
mod regions;
mod symmetry;
mod witnesses;

use fastrand::Rng;

pub use self::finishing::finish;
pub use self::recipe::{Filling, Recipe};
pub use self::symmetry::Symmetry;
use crate::budget::{Budget, Stop};
use crate::model::{Route, Rules};
use crate::reasoning::Grade;
use crate::solve::Solver;

/// What is asked of one puzzle.
#[derive(Clone, Copy)]
pub struct Order {
    /// Rows and columns of cells.
    pub size: (usize, usize),
    /// It needs no harder step than this grade allows, and most often needs one that is so hard.
    pub grade: Grade,
    pub symmetry: Symmetry,
}

/// Why a try gave no puzzle, from the one that got least far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shortfall {
    /// No grid that was tried had a solution.
    NoSolution,
    /// No solution used most of the grid.
    Cramped,
    /// No clues left one solution, or none that the grade's steps reach.
    Ambiguous,
    /// It is not of its grade, or has nothing to think about.
    Unfit,
}

/// A puzzle, and one of its solutions.
#[derive(Clone)]
pub struct Draft {
    pub rules: Rules,
    pub route: Route,
}

impl Draft {
    fn is_unique(&self, budget: &Budget) -> Result<bool, Stop> {
        match Solver::new(&self.rules, budget) {
            Err(Stop::FaultyRule) => Ok(false),
            solver => Ok(solver?.another(&self.route, false)?.is_none()),
        }
    }
}

/// What one try came to, or how far it got. The outer error is that its budget ended.
pub type Tried<T> = Result<Result<T, Shortfall>, Stop>;

/// A try that falls short may still have a puzzle with a solution.
type Composed = Result<Result<Draft, (Shortfall, Option<Draft>)>, Stop>;

/// One try. The puzzle has one solution, and no clue that its grade can do without.
pub fn puzzle(recipe: &Recipe, order: Order, random: &mut Rng, budget: &Budget) -> Tried<Draft> {
    puzzle_on(&recipe.blank(order.size, order.symmetry, random), recipe, order, random, budget)
}

/// The same, on this empty grid, with its ends.
pub fn puzzle_on(blank: &Rules, recipe: &Recipe, order: Order, random: &mut Rng, budget: &Budget) -> Tried<Draft> {
    let compose = if recipe.is_drawing() { drawings::compose } else { levels::compose };
    compose(recipe, blank, order, random, budget).map(|made| made.map_err(|(shortfall, _)| shortfall))
}

/// One try at a puzzle that shows the rules. It has a solution, and only one if that is soon achieved.
pub fn example(recipe: &Recipe, order: Order, random: &mut Rng, budget: &Budget) -> Result<Option<Draft>, Stop> {
    let blank = recipe.blank(order.size, order.symmetry, random);
    let compose = if recipe.is_drawing() { drawings::compose } else { levels::sketch };
    Ok(compose(recipe, &blank, order, random, budget)?.map_or_else(|(_, nearest)| nearest, Some))
}
