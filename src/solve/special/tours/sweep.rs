//! Sweeps one vertex: gives it the edges that it lacks in every way, and drops the frontiers that cannot be finished.

use super::frontier::{EndSet, FINISH, Frontier, PATH_END, START, SlotValue, Slots};
use super::layer::{FrontierLayer, NextLayer, Successor};
use super::plan::Stage;
use crate::budget::{Budget, Stop};

/// Arrivals are added to the next layer about this many at a time.
const BATCH: usize = 256;

/// The budget's steps for reading a frontier, and for making one and finding its row.
const STEPS_PER_FRONTIER: usize = 8;

pub struct StageSweep<'a> {
    pub stage: &'a Stage,
    /// Whether some move cannot be taken back, so that chains have a direction.
    pub is_directed: bool,
    /// Both ends for a path, and none for a cycle.
    pub ends: EndSet,
    pub starts_first: bool,
}

/// A frontier while the swept vertex is given its edges.
#[derive(Clone, Copy)]
struct PartialFrontier {
    frontier: Frontier,
    /// The slots that want an edge, and those that want two.
    open: Slots,
    bare: Slots,
}

impl PartialFrontier {
    #[inline(always)]
    fn use_up(&mut self, slot: usize) {
        self.open &= self.bare | !(1 << slot);
        self.bare &= !(1 << slot);
        self.frontier.set(slot, SlotValue::FULL);
    }
}

impl StageSweep<'_> {
    pub fn next_layer<'b>(&self, layer: &FrontierLayer<'b>, budget: &'b Budget) -> Result<FrontierLayer<'b>, Stop> {
        let (mut next, mut arrivals, mut steps) = (NextLayer::after(layer, budget)?, Vec::new(), 0);
        for (row, frontier) in layer.frontiers.iter().enumerate() {
            steps += STEPS_PER_FRONTIER + self.expand(frontier.union(self.stage.entering), row, &mut arrivals);
            if arrivals.len() >= BATCH || row % BATCH == BATCH - 1 || row + 1 == layer.frontiers.len() {
                budget.spend(std::mem::take(&mut steps) + arrivals.len() * layer.counts.row_bytes() / 8)?;
                next.add(&arrivals, layer)?;
                arrivals.clear();
            }
        }
        Ok(next.finish())
    }

    /// Returns the steps taken.
    #[inline]
    fn expand(&self, frontier: Frontier, row: usize, arrivals: &mut Vec<Successor>) -> usize {
        let (open, bare) = frontier.wants(self.stage.width);
        let (draft, mut steps) = (PartialFrontier { frontier, open, bare }, 0);
        let mut offer = |draft: PartialFrontier| {
            steps += STEPS_PER_FRONTIER + self.stage.shortages.len() / 2;
            if self.may_be_finished(draft) {
                arrivals.push((draft.frontier, row));
            }
        };
        match frontier.mark(self.stage.slot) {
            SlotValue::FULL => offer(draft),
            // A bare vertex takes its two edges in one order only: out and then in, or else as they are listed.
            SlotValue::BARE => self.each_edge(draft, 0, true, |half, choice| {
                self.each_edge(half, if self.is_directed { 0 } else { choice + 1 }, false, |whole, _| offer(whole));
            }),
            tip => self.each_edge(draft, 0, tip.allows(true), |whole, _| offer(whole)),
        }
        steps
    }

    /// Gives the swept vertex one edge or end, in each way from the choice numbered `first` on. In a directed graph,
    /// `leaving` says which way the edge goes.
    #[inline(always)]
    fn each_edge(
        &self,
        draft: PartialFrontier,
        first: usize,
        leaving: bool,
        mut take: impl FnMut(PartialFrontier, usize),
    ) {
        let Stage { onward, ends, .. } = self.stage;
        for (choice, &(near, slot)) in onward.iter().enumerate().skip(first) {
            let is_move = if leaving { near.is_target } else { near.is_source };
            if draft.open >> slot & 1 == 0 {
                continue;
            }
            let (mark, mut joined) = (draft.frontier.mark(slot), draft);
            joined.use_up(slot);
            if (!self.is_directed || is_move && mark.allows(!leaving))
                && self.join(&mut joined, slot, mark.mate(slot), leaving)
            {
                take(joined, choice);
            }
        }
        for (choice, &end) in (onward.len()..).zip(ends).filter(|&(choice, _)| choice >= first) {
            let (used, mut ended) = (draft.frontier.ends(), draft);
            ended.frontier.add_end(end);
            if used & end == 0
                && (!self.is_directed || leaving == (end == FINISH))
                && (!self.starts_first || end == START || used != 0)
                && self.join(&mut ended, PATH_END, PATH_END, leaving)
            {
                take(ended, choice);
            }
        }
    }

    /// Joins the swept vertex to the chain that runs from `near` to `far`. False if that closes a tour too early.
    #[inline(always)]
    fn join(&self, draft: &mut PartialFrontier, near: usize, far: usize, leaving: bool) -> bool {
        let slot = self.stage.slot;
        let mate = draft.frontier.mark(slot).mate(slot);
        draft.use_up(slot);
        let is_whole_path = mate == PATH_END && far == PATH_END;
        if is_whole_path || mate == near {
            return self.stage.may_close && draft.frontier.is_all_full() && is_whole_path == (self.ends != 0);
        }
        draft.frontier.set(mate, SlotValue::tip(far, self.is_directed && !leaving));
        draft.frontier.set(far, SlotValue::tip(mate, self.is_directed && leaving));
        true
    }

    /// Looks ahead. A vertex with too few neighbours left must be one of the ends that the path still lacks. One with
    /// just enough claims them all, and none can be claimed for more edges than it wants.
    #[inline(always)]
    fn may_be_finished(&self, draft: PartialFrontier) -> bool {
        let spare = self.ends & !draft.frontier.ends();
        if spare & self.stage.ends_due != 0 {
            return false;
        }
        let (mut ends_left, mut claimed_once, mut claimed_twice) = (spare.count_ones(), 0, 0);
        let mut overclaimed = 0;
        for shortage in &self.stage.shortages {
            let wanted = 2 - u8::from(shortage.own & !draft.bare != 0) - u8::from(shortage.own & !draft.open != 0);
            let open = shortage.neighbours & draft.open;
            let but_one = open & open.wrapping_sub(1);
            let offered = shortage.neighbours_beyond
                + u8::from(open != 0)
                + u8::from(but_one != 0)
                + u8::from(but_one & but_one.wrapping_sub(1) != 0);
            let may_end = shortage.ends & spare != 0;
            if offered < wanted {
                if !may_end || ends_left == 0 || offered + 1 < wanted {
                    return false;
                }
                ends_left -= 1;
            }
            let claims = if offered + u8::from(may_end) == wanted { open } else { 0 };
            overclaimed |= claimed_twice & claims;
            claimed_twice |= claimed_once & claims;
            claimed_once |= claims;
        }
        overclaimed | claimed_twice & !draft.bare == 0
    }
}
