//! The steps that count colours, where every move goes from a dark cell to a light one or back.

use super::notes::Notes;
use super::step::{Argument, Conclusion, Deduction};
use crate::graph::{DepthFirstTree, Subtree, Unmetered};
use crate::model::Place;

pub fn step(notes: &Notes<'_>) -> Option<Deduction> {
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
fn colour_of_ends(notes: &Notes<'_>) -> Option<Deduction> {
    let map = notes.map;
    let ends = || map.around[map.outside].iter();
    let counts @ [dark, light] = tally(notes, map.places(), |_| 1);
    let known_end = ends().find(|&&(link, _)| notes.links[link] == Some(true));
    let is_dark = if dark == light { !map.is_dark[known_end?.1] } else { dark > light };
    let wrong = ends().filter(|&&(link, place)| notes.links[link].is_none() && map.is_dark[place] != is_dark);
    let facts: Vec<Conclusion> = wrong.map(|&(link, _)| Conclusion::Link(link, false)).collect();
    (!facts.is_empty()).then_some(Deduction { why: Argument::ColourOfEnds(counts), facts })
}

/// Each link inside a region serves one cell of each colour, so what is left over decides the one link that leads out.
fn colours_in_region(notes: &Notes<'_>) -> Option<Deduction> {
    let (map, mut tree) = (notes.map, DepthFirstTree::new(notes.map.outside + 1));
    let arcs = |vertex: usize, skipped: usize| map.around[vertex][skipped..].iter().copied();
    let is_open = |link: usize, _| notes.links[link].is_none();
    let mut bridges: Vec<Subtree<usize>> = Vec::new();
    // The outside has no colour. It comes first, so that it is in no subtree.
    for &root in map.vertices.iter().rev() {
        if !tree.has(root) {
            tree.add_root(root);
        }
        while let Ok(Some(part)) = tree.next_subtree(Unmetered, 0, arcs, is_open) {
            bridges.extend(tree.hangs_by_bridge(&part, arcs, is_open).then_some(part));
        }
    }
    let part = bridges.into_iter().min_by_key(|part| (part.size(), part.first))?;
    let (link, region) = (part.edge, Vec::from_iter(tree.nodes_of(&part)));
    let lacking @ [dark, light] = tally(notes, region.iter().copied(), |place| 2 - notes.vertices[place].drawn);
    Some(Deduction {
        why: Argument::ColoursInRegion(region, lacking),
        facts: vec![Conclusion::Link(link, dark != light)],
    })
}
