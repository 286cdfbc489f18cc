//! Splits a count into cases, so that a sweep carries neither both of two reverses nor ends of the wrong colour.

use super::graph::{Neighbours, PathEnds};
use crate::graph::two_colouring;

pub struct EndCase {
    /// `None` for cycles.
    pub ends: Option<PathEnds>,
    /// Whether a path's start must be swept before its finish.
    pub starts_first: bool,
    /// Whether each tour that the sweep counts stands for its reverse too.
    pub is_doubled: bool,
}

/// `is_symmetric` says that every move can be taken back.
pub fn cases(ends: Option<&PathEnds>, neighbours: &Neighbours, is_symmetric: bool) -> Vec<EndCase> {
    let colours = two_colours(neighbours);
    let surplus = colours.as_ref().map(|colours| colours.iter().map(|&it| if it { 1 } else { -1 }).sum::<isize>());
    let Some(ends) = ends else {
        let case = EndCase { ends: None, starts_first: false, is_doubled: is_symmetric };
        return Vec::from_iter(surplus.is_none_or(|it| it == 0).then_some(case));
    };
    let is_doubled = is_symmetric && ends.starts == ends.finishes;
    let Some(colours) = colours else {
        return vec![EndCase { ends: Some(ends.clone()), starts_first: is_doubled, is_doubled }];
    };
    // A path alternates colours, so their numbers fix those of its ends.
    let end_colours: &[(bool, bool)] = match surplus {
        Some(0) if is_doubled => &[(true, false)],
        Some(0) => &[(true, false), (false, true)],
        Some(1) => &[(true, true)],
        Some(-1) => &[(false, false)],
        _ => &[],
    };
    let only = |ways: &[usize], colour: bool| {
        let kept: Vec<_> = ways.iter().zip(&colours).map(|(&ways, &it)| if it == colour { ways } else { 0 }).collect();
        kept.iter().any(|&ways| ways > 0).then_some(kept)
    };
    let case = |&(first, last): &(bool, bool)| {
        let ends = PathEnds { starts: only(&ends.starts, first)?, finishes: only(&ends.finishes, last)? };
        Some(EndCase { ends: Some(ends), starts_first: is_doubled && first == last, is_doubled })
    };
    end_colours.iter().filter_map(case).collect()
}

/// `None` unless the graph is connected and bipartite.
fn two_colours(neighbours: &Neighbours) -> Option<Vec<bool>> {
    let others = |vertex: usize| neighbours[vertex].iter().map(|near| (near.vertex, true));
    two_colouring(neighbours.len(), [0], others)?.into_iter().collect()
}
