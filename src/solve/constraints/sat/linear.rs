//! Weighted sums of literals that must reach a bound (pseudo-Boolean constraints), each propagated by its slack.

use std::ops::Range;

use super::trail::{Antecedent, Trail};
use crate::rules::{Addend, Literal};

/// The rungs of a ladder stand from the highest down, so each is false if the next one is.
#[derive(Clone, Copy)]
struct Rung {
    literal: Literal,
    weight: i64,
    /// For a ladder's highest rung, the weight of the whole ladder. Otherwise 0.
    ladder_weight: i64,
}

struct WatchedSum {
    /// The heaviest ladder first.
    rungs: Range<usize>,
    /// How much more weight can be lost.
    slack: i64,
    /// Any one literal may fall, and no two. Then the one that does is the whole reason for the rest.
    spares_one: bool,
}

#[derive(Default)]
pub struct Inequalities {
    rungs: Vec<Rung>,
    all: Vec<WatchedSum>,
    /// By the code of a literal, the inequalities that lose weight when it is false, and how much.
    losses: Vec<Vec<(u32, i64)>>,
}

impl Inequalities {
    pub fn reserve(&mut self, variables: usize) {
        self.losses.resize_with(2 * variables, Vec::new);
    }

    pub fn bytes(&self) -> usize {
        4 * size_of_val(&self.rungs[..])
    }

    /// For the first level, once it is propagated. Returns false if it cannot hold.
    pub fn add(&mut self, addends: &[Addend], bound: i128, trail: &mut Trail) -> bool {
        let open =
            |ladder: &[Addend]| Vec::from_iter(ladder.iter().rev().filter(|it| trail.is_open(it.literal)).copied());
        let weight = |ladder: &[Addend]| ladder.iter().map(|it| it.weight).sum::<i128>();
        let mut ladders = Vec::from_iter(addends.chunk_by(|_, next| next.is_higher_rung).map(open));
        ladders.sort_by_cached_key(|ladder| -weight(ladder));
        let slack = addends.iter().filter(|it| !trail.is_false(it.literal)).map(|it| it.weight).sum::<i128>() - bound;
        if slack < 0 || slack >= ladders.iter().map(|ladder| weight(ladder)).sum() {
            return slack >= 0;
        }
        let (number, first) = (self.all.len() as u32, self.rungs.len());
        for ladder in &ladders {
            for (nth, &Addend { literal, weight: own, .. }) in ladder.iter().enumerate() {
                let ladder_weight = if nth == 0 { weight(ladder) as i64 } else { 0 };
                self.rungs.push(Rung { literal, weight: own as i64, ladder_weight });
                self.losses[literal.code()].push((number, own as i64));
            }
        }
        let spares_one = slack == 1 && self.rungs[first..].iter().all(|rung| rung.ladder_weight == 1);
        self.all.push(WatchedSum { rungs: first..self.rungs.len(), slack: slack as i64, spares_one });
        self.force(number, Antecedent::Inequality(number), trail);
        true
    }

    /// For the first level, once it is propagated. Stops counting for those that can no longer be broken, and returns
    /// the steps that it took.
    pub fn drop_satisfied(&mut self, trail: &Trail) -> usize {
        let mut steps = self.all.len();
        for (WatchedSum { rungs, slack, .. }, number) in self.all.iter_mut().zip(0..) {
            let open = self.rungs[rungs.clone()].iter().filter(|rung| trail.is_open(rung.literal));
            steps += 2 * rungs.len();
            if open.clone().map(|rung| rung.weight).sum::<i64>() <= *slack {
                self.rungs[rungs.clone()]
                    .iter()
                    .for_each(|rung| self.losses[rung.literal.code()].retain(|loss| loss.0 != number));
                *rungs = 0..0;
            }
        }
        steps
    }

    /// For a literal that has become false. Returns false on a conflict.
    #[inline]
    pub fn propagate(
        &mut self,
        fallen: Literal,
        trail: &mut Trail,
        conflict: &mut Vec<Literal>,
        steps: &mut usize,
    ) -> bool {
        let losses = &self.losses[fallen.code()];
        losses.iter().for_each(|&(number, weight)| self.all[number as usize].slack -= weight);
        for &(number, _) in losses {
            let WatchedSum { slack, spares_one, .. } = self.all[number as usize];
            if slack < 0 {
                *steps += 2 * self.length(number);
                self.explain(number, None, trail, conflict);
                return false;
            }
            let reason = if spares_one { Antecedent::Binary(fallen) } else { Antecedent::Inequality(number) };
            *steps += 3 + self.force(number, reason, trail);
        }
        true
    }

    #[inline]
    pub fn undo(&mut self, fallen: Literal) {
        self.losses[fallen.code()].iter().for_each(|&(number, weight)| self.all[number as usize].slack += weight);
    }

    /// Makes true each rung whose fall would lose more than the slack. Returns how many it looked at.
    #[inline]
    fn force(&self, number: u32, reason: Antecedent, trail: &mut Trail) -> usize {
        let WatchedSum { rungs, slack, .. } = &self.all[number as usize];
        let mut at_stake = 0;
        for (seen, rung) in self.rungs[rungs.clone()].iter().enumerate() {
            if (1..=*slack).contains(&rung.ladder_weight) {
                return seen;
            } else if rung.ladder_weight > 0 {
                at_stake = 0;
            }
            if !trail.is_false(rung.literal) {
                at_stake += rung.weight;
                if at_stake > *slack && !trail.is_true(rung.literal) {
                    trail.assign(rung.literal, reason);
                }
            }
        }
        rungs.len()
    }

    pub fn length(&self, number: u32) -> usize {
        self.all[number as usize].rungs.len()
    }

    /// Adds the literals whose falls forced this one or, with none, broke the inequality. Of each ladder it takes only
    /// the lowest that had fallen, which stands for those above it.
    pub fn explain(&self, number: u32, forced: Option<Literal>, trail: &Trail, out: &mut Vec<Literal>) {
        let until = forced.map_or(usize::MAX, |forced| trail.position(forced));
        let has_fallen = |literal: &Literal| trail.is_false(*literal) && trail.position(*literal) < until;
        for ladder in self.rungs[self.all[number as usize].rungs.clone()].chunk_by(|_, next| next.ladder_weight == 0) {
            out.extend(ladder.iter().rev().map(|rung| rung.literal).find(has_fallen));
        }
    }
}
