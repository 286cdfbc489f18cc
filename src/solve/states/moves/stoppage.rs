//! Finds, in a search that has met no goal, how near the walker gets and which of the author's rules stops it there.

use super::search::LabelSearch;
use super::world::World;
use crate::model::{Fault, Instruction, Misstep, Move};
use crate::solve::method::Stoppage;

pub fn find(search: &LabelSearch<'_>, world: &mut World<'_>) -> Option<Stoppage> {
    // What is in the way of the nearest walker may be a lock, and the rule may be what keeps it from the key.
    let (distance, misstep) = match search.nearest {
        Some((distance, label)) => {
            refusal_at(search, world, label, distance).map(|it| (distance, it)).or_else(|| {
                let (distance, label) = search.nearest_refused?;
                Some((distance, refusal_at(search, world, label, u64::MAX)?))
            })?
        }
        None => {
            world.journey.begin(world.rules.fixed_start().filter(|_| !world.patterns.is_empty())?).ok()?;
            let fault = world.journey.check_end().err()?;
            (0, world.journey.misstep(0, fault))
        }
    };
    let Misstep { fault: Fault::Refused(rule), from: at, values, .. } = misstep else { return None };
    let (seconds, start) = (world.journey.walk().seconds(), world.journey.walk().stops()[0]);
    let machine = world.journey.machine();
    machine.start(start as usize).ok()?;
    let stuck = world.patterns.iter().find_map(|it| it.stuck(machine.members(machine.kept()[it.kept])));
    let is_alone = search.refusers.iter().all(|&other| other == rule);
    Some(Stoppage { rule, is_alone, at, seconds, distance, values, stuck: stuck.and_then(|it| it.try_into().ok()) })
}

/// Walks to a label, and finds a refusal of a move to less than this distance from an end; or else of an end there.
fn refusal_at(search: &LabelSearch<'_>, world: &mut World<'_>, label: u32, distance: u64) -> Option<Misstep> {
    let (start, moves) = world.instructions(&search.labels, &search.labels.way_to(label));
    let (footing, mut onward) = (search.labels.all[label as usize].footing, Vec::new());
    world.ground.edges(footing, &mut onward).ok()?;
    onward.retain(|edge| world.ground.distance(edge.to) < distance);
    onward.sort_by_key(|edge| world.ground.distance(edge.to));
    let (journey, number) = (&mut world.journey, moves.len());
    // A door that the rules about the end keep shut refuses the last move itself.
    if let Err(misstep) = journey.travel(start, moves) {
        return Some(misstep);
    }
    for edge in onward {
        let instruction =
            if edge.is_wait { Instruction::Make(Move::Wait) } else { Instruction::Reach(edge.motion.to as usize) };
        match journey.obey(instruction) {
            Ok(_) => journey.undo(),
            Err(fault) => return Some(journey.misstep(number + 1, fault)),
        }
    }
    let fault = journey.check_end().err().filter(|_| world.ground.is_end(footing))?;
    Some(journey.misstep(number, fault))
}
