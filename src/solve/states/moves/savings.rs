//! For tests: the engine with just one of its ways of saving work, or with none.

use super::ground::GroundMoves;
use super::world::World;
use crate::budget::{Budget, Stop};
use crate::model::Rules;
use crate::solve::method::Method;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saving {
    Nothing,
    Dominance,
    Folding,
    Distances,
    /// Tables that follow so many members.
    Patterns(usize),
    BareGround,
}

impl Saving {
    /// `None` if it has no use under these rules.
    pub fn alone<'a>(self, rules: &'a Rules, budget: &'a Budget) -> Result<Option<Box<dyn Method + 'a>>, Stop> {
        let mut world = World::new(rules, budget)?;
        let is_of_use = match self {
            Saving::Nothing => true,
            Saving::Dominance => !world.foresight.resources.is_empty(),
            Saving::Folding => !world.foresight.folds.is_empty(),
            Saving::Distances => world.pace.is_some(),
            Saving::Patterns(size) => {
                (1..size).try_for_each(|_| world.sharpen(1 << 20))?;
                world.sharpen(0)?;
                !world.patterns.is_empty()
            }
            Saving::BareGround => {
                let bare = GroundMoves::bare(rules, world.journey.machine())?;
                bare.map(|bare| world.ground = bare).is_some()
            }
        };
        world.has_sought_patterns = true;
        world.foresight.resources.retain(|_| self == Saving::Dominance);
        world.foresight.folds.retain(|_| self == Saving::Folding);
        world.pace = world.pace.filter(|_| matches!(self, Saving::Distances | Saving::BareGround));
        Ok(is_of_use.then(|| super::in_world(world)))
    }
}
