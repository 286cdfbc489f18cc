//! A maximum matching in a bipartite graph whose sides are the even nodes and the odd ones.

use super::breadth_first::uniform_flood;
use crate::budget::{Budget, Hold, Stop};

const NONE: u32 = u32::MAX;

pub struct Matching<'a> {
    mates: Vec<u32>,
    /// For a node on the forest's side, its tree's root. For one on the other, the node that it was reached from.
    links: Vec<u32>,
    _hold: Hold<'a>,
}

impl<'a> Matching<'a> {
    /// `is_present` says which nodes are in the graph, and `neighbours` lists only those.
    pub fn maximum<I: Iterator<Item = usize>>(
        is_present: &[bool],
        budget: &'a Budget,
        neighbours: impl Fn(usize) -> I,
    ) -> Result<Self, Stop> {
        let _hold = budget.hold(24 * is_present.len())?;
        let mut mates = vec![NONE; is_present.len()];
        for node in (0..is_present.len()).filter(|&node| is_present[node]) {
            budget.spend(5)?;
            if mates[node] == NONE
                && let Some(mate) = neighbours(node).find(|&other| mates[other] == NONE)
            {
                (mates[node], mates[mate]) = (mate as u32, node as u32);
            }
        }
        let mut matching = Self { mates, links: Vec::new(), _hold };
        // Taking the sides in turn finds paths that the trees of one side would crowd out.
        let mut side = 0;
        while matching.grow_forest(side, is_present, budget, &neighbours)? {
            side ^= 1;
        }
        Ok(matching)
    }

    pub fn mate(&self, node: usize) -> Option<usize> {
        Some(self.mates[node]).filter(|&mate| mate != NONE).map(|mate| mate as usize)
    }

    /// Whether the last forest reached a node.
    pub fn is_in_forest(&self, node: usize) -> bool {
        self.links[node] != NONE
    }

    /// Grows alternating trees from all the unmatched nodes of a side at once, and augments once in each tree that can.
    /// Returns whether any could. In a maximum matching, the forest is a part of the Dulmage–Mendelsohn decomposition.
    pub fn grow_forest<I: Iterator<Item = usize>>(
        &mut self,
        side: usize,
        is_present: &[bool],
        budget: &Budget,
        neighbours: impl Fn(usize) -> I,
    ) -> Result<bool, Stop> {
        let Self { mates, links, .. } = self;
        budget.spend(mates.len() / 2)?;
        links.clear();
        links.resize(mates.len(), NONE);
        let mut queue = Vec::new();
        for root in (side..mates.len()).step_by(2) {
            if is_present[root] && mates[root] == NONE {
                links[root] = root as u32;
                queue.push(root as u32);
            }
        }
        let mut has_grown = false;
        let expand = |node: u32, queue: &mut Vec<u32>| {
            let root = links[node as usize];
            for other in neighbours(node as usize) {
                if mates[root as usize] != NONE {
                    break;
                } else if links[other] != NONE {
                    continue;
                }
                links[other] = node;
                if mates[other] != NONE {
                    links[mates[other] as usize] = root;
                    queue.push(mates[other]);
                    continue;
                }
                has_grown = true;
                let mut end = other as u32;
                while end != NONE {
                    mates[end as usize] = links[end as usize];
                    end = std::mem::replace(&mut mates[links[end as usize] as usize], end);
                }
            }
        };
        uniform_flood(&mut queue, budget, 10, expand)?;
        Ok(has_grown)
    }
}
