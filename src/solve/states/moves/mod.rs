//! The general engine for an author's rules about moves, and for waits. `docs/solvers.md` explains its methods.

mod backtracking;
mod ground;
mod labels;
mod once;
mod patterns;
mod revisiting;
#[cfg(test)]
pub mod savings;
mod search;
mod stoppage;
mod ways;
mod world;

pub(super) use self::ground::is_large_and_bare;
use self::once::WithoutRevisits;
use self::revisiting::Revisiting;

use self::world::World;
use crate::budget::{Budget, Stop};
use crate::model::{Feature, Features, Revisit, Rules};
use crate::solve::method::Method;

/// `None` unless some rule is about moves, and all are understood.
pub fn method<'a>(rules: &'a Rules, budget: &'a Budget) -> Result<Option<Box<dyn Method + 'a>>, Stop> {
    use Feature::*;
    const TAKEN: Features = Features::of(&[Mechanics, Waits, DrawingConditions, EndConditions, ThinWalls, MissingLink])
        .and(&[FreeStart, FreeEnd, Return, Ice, Leaps, Turns, Endless, Order, Steps, Weights, Jumps])
        .and(&[VisitAll, VisitSome, Arrows, Keys, Locks, Portals]);
    ((rules.may_wait || rules.mechanics().is_some()) && rules.keeps_to(TAKEN))
        .then(|| engine(rules, budget))
        .transpose()
}

/// For any rules of a grid that it understands, even with none about moves.
pub(super) fn engine<'a>(rules: &'a Rules, budget: &'a Budget) -> Result<Box<dyn Method + 'a>, Stop> {
    World::new(rules, budget).map(in_world)
}

/// For rules about moves, some cells from which a member of a kept set can never come to rest, each after that set's
/// number.
pub fn dead_cells(rules: &Rules, budget: &Budget) -> Result<Vec<(usize, i64)>, Stop> {
    let mut world = World::new(rules, budget)?;
    world.follow_members()?;
    let cells = 0..rules.places() as i64;
    let dead =
        world.patterns.iter().flat_map(|it| cells.clone().filter_map(|cell| Some((it.kept, it.stuck(&[cell])?))));
    Ok(dead.collect())
}

fn in_world<'a>(world: World<'a>) -> Box<dyn Method + 'a> {
    match world.rules.revisit {
        Revisit::Anything => Box::new(Revisiting::new(world)),
        Revisit::Nothing | Revisit::Places => Box::new(WithoutRevisits::new(world)),
    }
}
