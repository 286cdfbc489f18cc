//! The steps that suppose one thing, and find that it cannot be.

use super::notes::Notes;
use super::plain;
use super::search_tree::SearchTree;
use super::step::{Fact, Step, Tier, Trouble, Why};
use crate::budget::{Budget, Stop};

/// How many plain steps a what-if may take: a short one if there is any, and at most what a person keeps in mind.
const WHAT_IF_LENGTHS: [usize; 2] = [2, 5];

/// The trouble shows at once.
pub fn stranding(notes: &Notes<'_>, budget: &Budget) -> Result<Option<Step>, Stop> {
    refutation(notes, &suppositions(notes, 2), &[0], budget)
}

pub fn what_if(notes: &Notes<'_>, budget: &Budget) -> Result<Option<Step>, Stop> {
    match refutation(notes, &suppositions(notes, 2), &WHAT_IF_LENGTHS, budget)? {
        None if notes.candidates.is_some() => refutation(notes, &suppositions(notes, 3), &WHAT_IF_LENGTHS[..1], budget),
        step => Ok(step),
    }
}

/// It prefers one that a plain step follows from, since the others are often of no use.
fn refutation(
    notes: &Notes<'_>,
    suppositions: &[Fact],
    lengths: &[usize],
    budget: &Budget,
) -> Result<Option<Step>, Stop> {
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

/// Where numbers are written in, a person tries the next one, if it has just so many places. Otherwise they try a link, with or without.
fn suppositions(notes: &Notes<'_>, choices: usize) -> Vec<Fact> {
    let Some(candidates) = &notes.candidates else {
        return [true, false]
            .into_iter()
            .flat_map(|is_so| notes.open_links().map(move |it| Fact::Link(it, is_so)))
            .collect();
    };
    let next_numbers = (1..=candidates.last).filter(|&it| candidates.place_of[it].is_none());
    let each_way = next_numbers.filter_map(|number| {
        let around = &notes.map.around[candidates.place_of[candidates.written_beside(number)?]?];
        let places: Vec<_> = around.iter().map(|&(_, place)| place).filter(|&it| candidates.has(it, number)).collect();
        (places.len() == choices).then(|| places.into_iter().map(move |place| Fact::Number(place, number, true)))
    });
    each_way.flatten().collect()
}

fn refute(mut notes: Notes<'_>, supposed: Fact, length: usize) -> Option<Step> {
    let (mut steps, mut learned) = (Vec::new(), notes.learn_all(&[supposed]));
    loop {
        if let Some(trouble) = learned.err().or_else(|| stranded(&notes)) {
            return Some(Step {
                why: Why::Refuted { steps, trouble, is_what_if: length > 0 },
                facts: vec![supposed.denied()],
            });
        }
        let step = (steps.len() < length).then(|| plain::step(&mut notes, Tier::Whole))??;
        learned = notes.learn_all(&step.facts);
        steps.push(step);
    }
}

/// A route through everything must go into each part, and come out of it another way.
fn stranded(notes: &Notes<'_>) -> Option<Trouble> {
    let (map, mut tree) = (notes.map, SearchTree::new(notes.map));
    tree.grow(map, *map.vertices.last()?, |link| notes.links[link] != Some(false));
    let hangs = |&&vertex: &&usize| {
        let visit = tree.visits[vertex];
        visit.parent.is_some_and(|(_, above)| visit.low >= tree.visits[above].number)
    };
    // The root's first branch hangs from it in any graph.
    let region = match tree.order.iter().skip(2).find(hangs) {
        Some(&vertex) => tree.branch(vertex),
        None if tree.order.len() < map.vertices.len() => &tree.order[..],
        None => return None,
    };
    let is_smaller = 2 * region.len() <= map.vertices.len();
    Some(Trouble::Stranded(map.places().filter(|place| region.contains(place) == is_smaller).collect()))
}
