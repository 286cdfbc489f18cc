//! Breadth-first search, and the questions that it answers.

use std::collections::VecDeque;

use super::meter::{Meter, Unmetered};

/// The moves to a node that cannot be reached.
pub const UNREACHED: u32 = u32::MAX;

/// A judge has thousands of small mazes, for which a queue of this length never has to grow.
const FIRST_ROOM: usize = 48;

/// The nodes that a search has found. A `Vec` keeps them all, in order, and a `VecDeque` only those still waiting.
pub trait Queue<N> {
    /// The next node, once so many have been taken.
    fn take_next(&mut self, taken: usize) -> Option<N>;
}

impl<N: Copy> Queue<N> for Vec<N> {
    #[inline(always)]
    fn take_next(&mut self, taken: usize) -> Option<N> {
        self.get(taken).copied()
    }
}

impl<N> Queue<N> for VecDeque<N> {
    #[inline(always)]
    fn take_next(&mut self, _: usize) -> Option<N> {
        self.pop_front()
    }
}

/// Searches from the nodes in `queue`, and charges the `steps` of each before it is expanded.
///
/// `expand` marks a node's new neighbours and adds them to the queue. It ends the search by returning a result.
#[inline(always)]
pub fn breadth_first<N: Copy, Q: Queue<N>, M: Meter, T>(
    queue: &mut Q,
    meter: M,
    steps: impl Fn(N) -> usize,
    mut expand: impl FnMut(N, &mut Q) -> Option<T>,
) -> Result<Option<T>, M::Error> {
    let mut taken = 0;
    while let Some(node) = queue.take_next(taken) {
        taken += 1;
        meter.charge(steps(node))?;
        if let Some(result) = expand(node, queue) {
            return Ok(Some(result));
        }
    }
    Ok(None)
}

/// A [`breadth_first`] search that goes on until it has found everything.
#[inline(always)]
pub fn flood<N: Copy, Q: Queue<N>, M: Meter>(
    queue: &mut Q,
    meter: M,
    steps: impl Fn(N) -> usize,
    mut expand: impl FnMut(N, &mut Q),
) -> Result<(), M::Error> {
    let go_on = |node: N, queue: &mut Q| {
        expand(node, queue);
        None::<()>
    };
    breadth_first(queue, meter, steps, go_on).map(drop)
}

/// A [`flood`] in which every node costs the same steps.
#[inline(always)]
pub fn uniform_flood<N: Copy, Q: Queue<N>, M: Meter>(
    queue: &mut Q,
    meter: M,
    steps: usize,
    expand: impl FnMut(N, &mut Q),
) -> Result<(), M::Error> {
    flood(queue, meter, |_| steps, expand)
}

/// A [`breadth_first`] search that was paid for beforehand, or is no part of a solve.
#[inline(always)]
pub fn unmetered_search<N: Copy, Q: Queue<N>, T>(
    queue: &mut Q,
    expand: impl FnMut(N, &mut Q) -> Option<T>,
) -> Option<T> {
    let Ok(result) = breadth_first(queue, Unmetered, |_| 0, expand);
    result
}

/// A [`flood`] that is likewise free.
#[inline(always)]
pub fn unmetered_flood<N: Copy, Q: Queue<N>>(queue: &mut Q, expand: impl FnMut(N, &mut Q)) {
    let Ok(()) = flood(queue, Unmetered, |_| 0, expand);
}

/// The fewest moves from any of `sources` to each node, or [`UNREACHED`].
#[inline]
pub fn fewest_moves<M: Meter, I: IntoIterator<Item = usize>>(
    nodes: usize,
    sources: impl IntoIterator<Item = usize>,
    meter: M,
    steps: impl Fn(usize) -> usize,
    mut neighbours: impl FnMut(usize) -> I,
) -> Result<Vec<u32>, M::Error> {
    let (mut moves, mut queue) = (vec![UNREACHED; nodes], VecDeque::with_capacity(FIRST_ROOM));
    queue.extend(sources.into_iter().inspect(|&source| moves[source] = 0).map(|source| source as u32));
    let expand = |node: u32, queue: &mut VecDeque<u32>| {
        let further = moves[node as usize] + 1;
        neighbours(node as usize).into_iter().for_each(|next| {
            if moves[next] == UNREACHED {
                moves[next] = further;
                queue.push_back(next as u32);
            }
        });
    };
    flood(&mut queue, meter, |node| steps(node as usize), expand)?;
    Ok(moves)
}

/// For each node, whether a way leads to it from any of `sources`.
pub fn reachable<M: Meter, I: IntoIterator<Item = usize>>(
    nodes: usize,
    sources: impl IntoIterator<Item = usize>,
    meter: M,
    steps: impl Fn(usize) -> usize,
    neighbours: impl FnMut(usize) -> I,
) -> Result<Vec<bool>, M::Error> {
    Ok(fewest_moves(nodes, sources, meter, steps, neighbours)?.into_iter().map(|moves| moves != UNREACHED).collect())
}

/// Colours all that `roots` reach in an undirected graph, or gives `None` if that cannot be done. Each neighbour comes
/// with whether its colour must differ. The first root in each connected part is `true`.
pub fn two_colouring<I: IntoIterator<Item = (usize, bool)>>(
    nodes: usize,
    roots: impl IntoIterator<Item = usize>,
    mut neighbours: impl FnMut(usize) -> I,
) -> Option<Vec<Option<bool>>> {
    let (mut colours, mut queue) = (vec![None; nodes], VecDeque::new());
    for root in roots {
        if colours[root].is_none() {
            colours[root] = Some(true);
            queue.push_back((root, true));
        }
        let find_clash = |(node, colour): (usize, bool), queue: &mut VecDeque<(usize, bool)>| {
            neighbours(node).into_iter().find(|&(next, differs)| {
                let earlier = colours[next].replace(colour ^ differs);
                queue.extend(earlier.is_none().then_some((next, colour ^ differs)));
                earlier == Some(!(colour ^ differs))
            })
        };
        if unmetered_search(&mut queue, find_clash).is_some() {
            return None;
        }
    }
    Some(colours)
}
