//! Makes new puzzles. A try may fail, and the caller tries again with another seed.

mod board;
mod composed;
mod dungeon;
mod graph;
mod inspection;
mod knights;
mod maze;
mod names;
mod numbered;
mod paths;
mod pencil;
mod request;
mod rooms;
mod stated;
mod thinning;
mod tree;

use fastrand::Rng;

pub use self::inspection::Made;
pub use self::names::names;
pub use self::request::{Generator, Request, Texture, WantedAnswer, Why};

use crate::budget::{Budget, Stop};
use crate::compose::{Shortfall, Tried};

impl Request {
    /// One puzzle that meets it, if the try with this serial number finds one.
    pub fn attempt(&self, serial: usize, random: &mut Rng, budget: &Budget) -> Tried<Made> {
        // Enough to read the clock, however quick the try.
        budget.spend(1 << 15)?;
        let found = |statements: Option<Vec<String>>| statements.ok_or(Shortfall::Unfit);
        let statements = match &self.genre {
            Generator::Maze => found(maze::attempt(self, serial, random, budget)?),
            Generator::Board => found(board::attempt(self, serial, random, budget)?),
            Generator::Graph => found(graph::attempt(self, serial, random, budget)?),
            Generator::Knights => found(knights::attempt(self, random, budget)?),
            Generator::Pencil => found(pencil::attempt(self, random, budget)?),
            Generator::Dungeon => found(dungeon::attempt(self, random, budget)?),
            Generator::Stated(genre) if genre.is_numbered() => {
                found(numbered::attempt(&genre.recipe.like, self, random, budget)?)
            }
            Generator::Stated(genre) => composed::attempt(&genre.recipe, self, random, budget)?,
        };
        let made =
            statements.and_then(|statements| inspection::inspect(self, statements, budget).ok_or(Shortfall::Unfit));
        // A solve that the clock cut short must not pass for a puzzle that was not as asked.
        if budget.has_ended() { Err(Stop::Time) } else { Ok(made) }
    }
}
