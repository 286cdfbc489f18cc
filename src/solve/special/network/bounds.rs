//! What counting alone shows about the lengths of routes, in linear time.

use std::collections::VecDeque;

use num_integer::gcd;

use super::graph::{Fixing, Network, SINK, START};
use crate::budget::{Budget, Stop};
use crate::graph::flood;

impl Network {
    /// The lengths of any two paths from the start to the sink differ by a multiple of this.
    pub fn period(&self) -> u64 {
        let divisor = self.edges.iter().map(|edge| edge.length).fold(0, gcd).max(1);
        if self.has_stride(2 * divisor) { 2 * divisor } else { divisor }
    }

    /// A length that no route under `choices` exceeds.
    ///
    /// A vertex gives at most its two longest edges, which counts every edge twice. Where the vertices have two colours,
    /// each colour alone counts every edge once, except perhaps the last.
    pub fn length_bound(&self, choices: &[Fixing], budget: &Budget) -> Result<u64, Stop> {
        let live =
            |vertex: usize| self.at(vertex).filter(|&edge| choices[edge] != Fixing::Out).map(|it| &self.edges[it]);
        let (mut colours, mut waiting) = (vec![None; self.vertices()], VecDeque::from([(START, false)]));
        colours[START] = Some(false);
        // For each colour: what its vertices give, and the longest edge from one of them to the sink.
        let (mut sums, mut exits, mut has_two_colours) = ([0; 2], [0; 2], true);
        let steps = |(vertex, _)| 3 * self.at(vertex).count();
        flood(&mut waiting, budget, steps, |(vertex, colour): (usize, bool), waiting| {
            let (mut longest, side) = ([0; 2], usize::from(colour));
            for edge in live(vertex) {
                longest = [longest[0].max(edge.length), longest[1].max(edge.length.min(longest[0]))];
                match edge.other(vertex) {
                    SINK => exits[side] = exits[side].max(edge.length),
                    next if colours[next].is_none() => {
                        colours[next] = Some(!colour);
                        waiting.push_back((next, !colour));
                    }
                    next => has_two_colours &= colours[next] != Some(colour),
                }
            }
            sums[side] += longest[..Self::degree_on_route(vertex)].iter().sum::<u64>();
        })?;
        let by_all = (sums[0] + sums[1] + exits[0].max(exits[1])) / 2;
        Ok(if has_two_colours { by_all.min(sums[0] + exits[1]).min(sums[1] + exits[0]) } else { by_all })
    }
}
