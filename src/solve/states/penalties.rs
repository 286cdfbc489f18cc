//! Held and Karp's bound on a path through required places.
//!
//! It is a spanning tree with a link to the walker and one to an end, under penalties that are tuned once. With them it
//! knows of dead ends and of colours out of balance.

use crate::budget::{Budget, Stop};
use crate::graph::{Ascent, Prim, Unmetered};

/// Penalties are whole numbers of this part of a second, so that no rounding can break the bound.
const SCALE: i64 = 64;

/// With no distance greater, every sum fits.
const LONGEST_DISTANCE: u64 = 1 << 40;

/// The step of subgradient ascent shrinks by a sixteenth at a time, so this many sizes take it below a thousandth.
const STEP_SIZES: usize = 120;

/// Each size of step is repeated while the whole ascent stays within this many of the budget's steps.
const MOST_STEPS_TO_REPEAT: usize = 1 << 20;

/// Fewer places than this have too few orders to repay a longer ascent.
const FEW_PLACES: usize = 16;

pub struct Penalties {
    /// A square table, scaled.
    apart: Vec<i64>,
    endings: Vec<i64>,
    penalties: Vec<i64>,
}

impl Penalties {
    /// For each required place: its distance from the start, to each other and to an end. `None` if any is too great.
    pub fn tuned(beginnings: &[u64], apart: &[u64], endings: &[u64], budget: &Budget) -> Result<Option<Self>, Stop> {
        if endings.is_empty() || [beginnings, apart, endings].iter().copied().flatten().any(|&it| it > LONGEST_DISTANCE)
        {
            return Ok(None);
        }
        let scaled = |distances: &[u64]| distances.iter().map(|&it| it as i64 * SCALE).collect::<Vec<_>>();
        let (beginnings, all) = (scaled(beginnings), Vec::from_iter(0..endings.len()));
        let mut bound = Self { apart: scaled(apart), endings: scaled(endings), penalties: vec![0; all.len()] };
        let mut step = bound.tree(&all, |_| {}) / all.len() as i64 / 2;
        let mut ascent = Ascent::new(bound.penalties.clone());
        // The penalties of a cluster must move far together, and a round moves only a few of them.
        let affordable = MOST_STEPS_TO_REPEAT / (STEP_SIZES * all.len() * all.len());
        let repeats = if all.len() < FEW_PLACES { 1 } else { affordable.clamp(1, all.len() / 2) };
        for round in 1..=STEP_SIZES * repeats {
            budget.spend(all.len() * all.len())?;
            let first = all.iter().map(|&it| (beginnings[it] + bound.penalties[it], it)).min().unwrap_or_default();
            let value = first.0 + bound.tree(&all, |index| ascent.excess[index] += 1);
            ascent.excess[first.1] += 1;
            ascent.record(value);
            ascent.step(step, i64::MAX);
            bound.penalties.clone_from(&ascent.penalties);
            if round.is_multiple_of(repeats) {
                step = (step - step / 16).max(1);
            }
        }
        Ok(Some(Self { penalties: ascent.best_penalties(), ..bound }))
    }

    /// A minimum spanning tree, by Prim's method, and the best link to an end, less twice the penalties. `touch` is
    /// told each end of each link.
    pub fn tree(&self, missing: &[usize], mut touch: impl FnMut(usize)) -> i64 {
        let Some((&root, others)) = missing.split_last() else { return 0 };
        let last = missing.iter().map(|&it| (self.endings[it] + self.penalties[it], it)).min().unwrap_or_default();
        touch(last.1);
        let mut total = last.0 - 2 * missing.iter().map(|&index| self.penalties[index]).sum::<i64>();
        let Ok(mut prim) = Prim::new(root, others.iter().copied(), i64::MAX, Unmetered);
        while let (row, own) = (&self.apart[prim.newest() * self.endings.len()..], self.penalties[prim.newest()])
            && let Some((ends, cost)) = prim.grow(|index| row[index] + self.penalties[index] + own)
        {
            ends.into_iter().for_each(&mut touch);
            total += cost;
        }
        total
    }

    /// In seconds, given the [`Self::tree`] of what is missing and the walker's distance to each.
    pub fn bound(&self, tree: i64, distances: impl Iterator<Item = (usize, u64)>) -> u64 {
        let links = distances.map(|(index, it)| it.min(LONGEST_DISTANCE) as i64 * SCALE + self.penalties[index]);
        links.min().map_or(0, |link| ((link + tree).max(0) as u64).div_ceil(SCALE as u64))
    }
}
