//! The steps that suppose one thing, and find that it cannot be.

use super::notes::Notes;
use super::plain;
use super::step::{Argument, Conclusion, Contradiction, Deduction, Tier};
use crate::budget::{Budget, Stop};
use crate::graph::{DepthFirstTree, Subtree, Unmetered};

/// How many plain steps a what-if may take: a short one if there is any, and at most what a person keeps in mind.
const WHAT_IF_LENGTHS: [usize; 2] = [2, 5];

/// The trouble shows at once.
pub fn stranding(notes: &Notes<'_>, budget: &Budget) -> Result<Option<Deduction>, Stop> {
    refutation(notes, &suppositions(notes, 2), &[0], budget)
}

pub fn what_if(notes: &Notes<'_>, budget: &Budget) -> Result<Option<Deduction>, Stop> {
    match refutation(notes, &suppositions(notes, 2), &WHAT_IF_LENGTHS, budget)? {
        None if notes.candidates.is_some() => refutation(notes, &suppositions(notes, 3), &WHAT_IF_LENGTHS[..1], budget),
        step => Ok(step),
    }
}

/// It prefers one that a plain step follows from, since the others are often of no use.
fn refutation(
    notes: &Notes<'_>,
    suppositions: &[Conclusion],
    lengths: &[usize],
    budget: &Budget,
) -> Result<Option<Deduction>, Stop> {
    let mut idle = None;
    for &length in lengths {
        for &supposed in suppositions {
            budget.spend((2 + length) * notes.map.size())?;
            let Some(step) = refute(notes.clone(), supposed, length) else { continue };
            let mut after = notes.clone();
            if after.learn_all(&step.facts).is_err() || plain::step(&mut after, Tier::Whole).is_some() {
                return Ok(Some(step));
            }
            idle.get_or_insert(step);
        }
    }
    Ok(idle)
}

/// Where numbers are written in, a person tries the next one, if it has just so many places. Otherwise they try a link,
/// with or without.
fn suppositions(notes: &Notes<'_>, choices: usize) -> Vec<Conclusion> {
    let Some(candidates) = &notes.candidates else {
        return [true, false]
            .into_iter()
            .flat_map(|is_so| notes.open_links().map(move |it| Conclusion::Link(it, is_so)))
            .collect();
    };
    let next_numbers = (1..=candidates.last).filter(|&it| candidates.place_of[it].is_none());
    let each_way = next_numbers.filter_map(|number| {
        let around = &notes.map.around[candidates.place_of[candidates.written_beside(number)?]?];
        let places: Vec<_> = around.iter().map(|&(_, place)| place).filter(|&it| candidates.has(it, number)).collect();
        (places.len() == choices).then(|| places.into_iter().map(move |place| Conclusion::Number(place, number, true)))
    });
    each_way.flatten().collect()
}

fn refute(mut notes: Notes<'_>, supposed: Conclusion, length: usize) -> Option<Deduction> {
    let (mut steps, mut learned) = (Vec::new(), notes.learn_all(&[supposed]));
    loop {
        if let Some(trouble) = learned.err().or_else(|| stranded(&notes)) {
            return Some(Deduction {
                why: Argument::Refuted { steps, trouble, is_what_if: length > 0 },
                facts: vec![supposed.denied()],
            });
        }
        let step = (steps.len() < length).then(|| plain::step(&mut notes, Tier::Whole))??;
        learned = notes.learn_all(&step.facts);
        steps.push(step);
    }
}

/// A route through everything must go into each part, and come out of it another way.
fn stranded(notes: &Notes<'_>) -> Option<Contradiction> {
    let (map, mut tree) = (notes.map, DepthFirstTree::new(notes.map.outside + 1));
    tree.add_root(*map.vertices.last()?);
    let arcs = |vertex: usize, skipped: usize| map.around[vertex][skipped..].iter().copied();
    let (mut reached, mut hanging) = (1, None);
    while let Ok(Some(part)) = tree.next_subtree(Unmetered, 0, arcs, |link, _| notes.links[link] != Some(false)) {
        // The root's first subtree hangs from it in any graph. Of the others, the one that was found first is kept.
        if part.hangs_by_parent
            && part.first > 1
            && hanging.is_none_or(|other: Subtree<usize>| part.first < other.first)
        {
            hanging = Some(part);
        }
        reached = part.end;
    }
    let size = hanging.map(|part| part.size()).or((reached < map.vertices.len()).then_some(reached))?;
    let is_in_region = |place: usize| hanging.map_or(tree.has(place), |part| tree.is_in(&part, place));
    let is_smaller = 2 * size <= map.vertices.len();
    Some(Contradiction::Stranded(map.places().filter(|&place| is_in_region(place) == is_smaller).collect()))
}
