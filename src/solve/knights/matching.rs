//! The most knights that leave each other alone. A leap changes colour, so by König's theorem they are as many as the
//! free cells less a maximum matching.

use super::region::{Region, Spot};
use crate::budget::{Budget, Hold, Stop};

const NONE: u32 = u32::MAX;

pub struct Matching<'a> {
    region: &'a Region,
    mates: Vec<u32>,
    /// For a cell of the forest's colour, its tree's root. For one of the other, the cell that it was reached from.
    links: Vec<u32>,
    _hold: Hold<'a>,
}

/// What all the largest placements have in common: the Dulmage–Mendelsohn decomposition.
pub struct Largest {
    /// Each of these has a knight in all of them.
    pub certain: Vec<Spot>,
    /// Each pair of these has one knight, on either of its cells. The first of a pair is of the even colour.
    pub pairs: Vec<[Spot; 2]>,
}

impl Largest {
    /// The placement that takes one colour wherever there is a choice. There is no other if the two are the same.
    pub fn preferring(&self, colour: usize) -> Vec<Spot> {
        self.certain.iter().copied().chain(self.pairs.iter().map(|pair| pair[colour])).collect()
    }
}

impl<'a> Matching<'a> {
    pub fn new(region: &'a Region, budget: &'a Budget) -> Result<Self, Stop> {
        let _hold = budget.hold(24 * region.len())?;
        let mut mates = vec![NONE; region.len()];
        for spot in region.free() {
            budget.spend(5)?;
            if mates[spot] == NONE
                && let Some(mate) = region.free_among(region.attacks(spot)).find(|&other| mates[other] == NONE)
            {
                (mates[spot], mates[mate]) = (mate as u32, spot as u32);
            }
        }
        let mut matching = Self { region, mates, links: Vec::new(), _hold };
        // Taking the colours in turn finds paths that the trees of one colour would crowd out.
        let mut colour = 0;
        while matching.grow_forest(colour, budget)? {
            colour ^= 1;
        }
        Ok(matching)
    }

    pub fn most_knights(&self) -> usize {
        self.region.free().filter(|&spot| self.mates[spot] as usize > spot).count()
    }

    /// Grows alternating trees from all the unmatched cells of a colour at once, and augments once in each tree that
    /// can. Returns whether any could.
    fn grow_forest(&mut self, colour: usize, budget: &Budget) -> Result<bool, Stop> {
        let Self { region, mates, links, .. } = self;
        budget.spend(region.len() / 2)?;
        links.clear();
        links.resize(region.len(), NONE);
        let is_root = |&spot: &Spot| region.is_free[spot] && mates[spot] == NONE;
        let mut queue: Vec<u32> = (colour..region.len()).step_by(2).filter(is_root).map(|spot| spot as u32).collect();
        queue.iter().for_each(|&root| links[root as Spot] = root);
        let (mut next, mut has_grown) = (0, false);
        while let Some(spot) = queue.get(next).map(|&spot| spot as Spot) {
            budget.spend(10)?;
            next += 1;
            let root = links[spot];
            for other in region.free_among(region.attacks(spot)) {
                if mates[root as Spot] != NONE {
                    break;
                } else if links[other] != NONE {
                    continue;
                }
                links[other] = spot as u32;
                if mates[other] != NONE {
                    links[mates[other] as Spot] = root;
                    queue.push(mates[other]);
                    continue;
                }
                has_grown = true;
                let mut end = other as u32;
                while end != NONE {
                    mates[end as Spot] = links[end as Spot];
                    end = std::mem::replace(&mut mates[links[end as Spot] as Spot], end);
                }
            }
        }
        Ok(has_grown)
    }

    pub fn largest(mut self, budget: &Budget) -> Result<Largest, Stop> {
        let (mut certain, mut is_settled) = (Vec::new(), vec![false; self.region.len()]);
        for colour in 0..2 {
            self.grow_forest(colour, budget)?;
            for spot in self.region.free().filter(|&spot| self.links[spot] != NONE) {
                is_settled[spot] = true;
                certain.extend((spot % 2 == colour).then_some(spot));
            }
        }
        let open = self.region.free().filter(|&spot| spot % 2 == 0 && !is_settled[spot]);
        Ok(Largest { certain, pairs: open.map(|spot| [spot, self.mates[spot] as Spot]).collect() })
    }
}
