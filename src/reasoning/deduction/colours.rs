//! The steps that count colours, where every move goes from a dark cell to a light one or back.

use super::notes::Notes;
use super::search_tree::SearchTree;
use super::step::{Fact, Step, Why};
use crate::model::Place;

pub fn step(notes: &Notes<'_>) -> Option<Step> {
    // Candidates have the colours in them already.
    let is_chequered = !notes.map.is_dark.is_empty() && notes.candidates.is_none();
    is_chequered.then(|| colour_of_ends(notes).or_else(|| colours_in_region(notes)))?
}

/// The sum of `weight` over the dark places, and over the light ones.
fn tally(notes: &Notes<'_>, places: impl IntoIterator<Item = Place>, weight: impl Fn(Place) -> usize) -> [usize; 2] {
    places.into_iter().fold([0, 0], |[dark, light], place| match notes.map.is_dark[place] {
        true => [dark + weight(place), light],
        false => [dark, light + weight(place)],
    })
}

/// With more of one colour, both ends have it. With as many of each, the ends differ.
fn colour_of_ends(notes: &Notes<'_>) -> Option<Step> {
    let map = notes.map;
    let ends = || map.around[map.outside].iter();
    let counts @ [dark, light] = tally(notes, map.places(), |_| 1);
    let known_end = ends().find(|&&(link, _)| notes.links[link] == Some(true));
    let is_dark = if dark == light { !map.is_dark[known_end?.1] } else { dark > light };
    let wrong = ends().filter(|&&(link, place)| notes.links[link].is_none() && map.is_dark[place] != is_dark);
    let facts: Vec<Fact> = wrong.map(|&(link, _)| Fact::Link(link, false)).collect();
    (!facts.is_empty()).then_some(Step { why: Why::ColourOfEnds(counts), facts })
}

/// Each link inside a region serves one cell of each colour, so what is left over decides the one link that leads out.
fn colours_in_region(notes: &Notes<'_>) -> Option<Step> {
    let (map, mut tree) = (notes.map, SearchTree::new(notes.map));
    // The outside has no colour. It comes first, so that it is in no branch.
    for &root in map.vertices.iter().rev() {
        if tree.visits[root].number == 0 {
            tree.grow(map, root, |link| notes.links[link].is_none());
        }
    }
    let bridges = tree.order.iter().filter_map(|&vertex| {
        let visit = tree.visits[vertex];
        visit.parent.filter(|_| visit.low == visit.number).map(|(link, _)| (link, tree.branch(vertex)))
    });
    let (link, region) = bridges.min_by_key(|(_, region)| region.len())?;
    let lacking @ [dark, light] = tally(notes, region.iter().copied(), |place| 2 - notes.vertices[place].drawn);
    Some(Step { why: Why::ColoursInRegion(region.into(), lacking), facts: vec![Fact::Link(link, dark != light)] })
}
