//! Makes new puzzles. A try may fail, and the caller tries again with another seed.

mod board;
mod dungeon;
mod graph;
mod ice;
mod inspection;
mod knights;
mod maze;
mod names;
mod numbered;
mod paths;
mod pencil;
mod request;
mod rooms;
mod thinning;
mod tree;
mod walled;

use fastrand::Rng;

pub use self::inspection::Made;
pub use self::names::names;
pub use self::request::{Genre, Outcome, Request, Texture, Why};

use crate::budget::{Budget, Stop};

impl Request {
    /// One puzzle that meets it, if the try with this serial number finds one.
    pub fn attempt(&self, serial: usize, random: &mut Rng, budget: &Budget) -> Result<Option<Made>, Stop> {
        // Enough to read the clock, however quick the try.
        budget.spend(1 << 15)?;
        let statements = match self.genre {
            Genre::Maze => maze::attempt(self, serial, random, budget),
            Genre::Board => board::attempt(self, serial, random, budget),
            Genre::Graph => graph::attempt(self, serial, random, budget),
            Genre::Pencil => pencil::attempt(self, random, budget),
            Genre::Zip | Genre::Numbrix | Genre::Hidato | Genre::Tour => numbered::attempt(self, random, budget),
            Genre::Loop | Genre::Fill => walled::attempt(self, random, budget),
            Genre::Dungeon => dungeon::attempt(self, random, budget),
            Genre::Ice => ice::attempt(self, random, budget),
            Genre::Knights => knights::attempt(self, random, budget),
        }?;
        let made = statements.and_then(|statements| inspection::inspect(self, statements, budget));
        // A solve that the clock cut short must not pass for a puzzle that was not as asked.
        if budget.has_ended() { Err(Stop::Time) } else { Ok(made) }
    }
}
