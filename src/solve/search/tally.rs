//! Counts routes by time. Walks that reach a fork with the same outlook share one count of the ways on.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::explorer::Explorer;
use super::memo::Memo;
use super::remaining::Outlook;
use super::time_range::TimeRange;
use crate::budget::Stop;
use crate::graph::{STEPS_PER_POP, bytes_of_count};
use crate::model::Step;

type CountsByTime = BTreeMap<u64, BigUint>;

/// An outlook, and the most seconds that may still be spent.
type MemoKey = (Outlook, u64);

struct Fork {
    /// How many stops the walk had there.
    depth: usize,
    key: MemoKey,
    /// The routes found beyond it, by their whole time.
    counts: CountsByTime,
}

struct RouteCounter<'a, 'b> {
    explorer: &'b mut Explorer<'a>,
    window: TimeRange,
    forks: Vec<Fork>,
    total: CountsByTime,
    /// By the seconds still to go.
    known: Memo<'a, MemoKey, Box<[(u64, BigUint)]>>,
}

/// The drawings of one time, or of each.
pub fn tally(explorer: &mut Explorer<'_>, time: Option<u64>) -> Result<CountsByTime, Stop> {
    let (rules, beginnings, known) = (explorer.rules, explorer.beginnings(), Memo::new(explorer.budget)?);
    let (window, mut hold) = (time.map_or(TimeRange::ALL, TimeRange::exactly), explorer.budget.hold(0)?);
    let mut tally = RouteCounter { explorer, window, forks: Vec::new(), total: CountsByTime::new(), known };
    for beginning in beginnings {
        let mut next = Some(beginning);
        while let Some(step) = next {
            tally.arrive(step)?;
            next = tally.next_step()?;
            let counts = tally.forks.iter().map(|fork| &fork.counts).chain([&tally.total]);
            hold.grow_to(counts.map(CountsByTime::len).sum::<usize>() * bytes_of_count(1))?;
        }
    }
    if rules.counts_reverses_once() {
        // Each drawing was walked both ways, unless it has no move.
        tally.total.range_mut(1..).for_each(|(_, count)| *count >>= 1u8);
    }
    Ok(tally.total)
}

/// Where the routes found now are counted.
fn innermost<'a>(forks: &'a mut [Fork], total: &'a mut CountsByTime) -> &'a mut CountsByTime {
    forks.last_mut().map_or(total, |fork| &mut fork.counts)
}

impl RouteCounter<'_, '_> {
    fn arrive(&mut self, step: Step) -> Result<(), Stop> {
        let Self { explorer, window, forks, total, known } = self;
        let options = explorer.take(step, *window)?;
        explorer.budget.spend(forks.len() / 2)?;
        let (seconds, counts) = (explorer.walk.seconds(), innermost(forks, total));
        if window.contains(seconds) && explorer.walk.may_stop() {
            *counts.entry(seconds).or_default() += 1u8;
        }
        if options < 2 {
            return Ok(());
        } else if explorer.look(*window)?.is_some() {
            let key = (explorer.outlook()?, window.after(seconds).most);
            let Some(rests) = known.get(&key) else {
                forks.push(Fork { depth: explorer.walk.stops().len(), key, counts: CountsByTime::new() });
                return Ok(());
            };
            explorer.budget.spend(rests.len() * STEPS_PER_POP)?;
            rests.iter().for_each(|(rest, count)| *counts.entry(seconds + rest).or_default() += count);
        }
        explorer.drop_options();
        Ok(())
    }

    fn next_step(&mut self) -> Result<Option<Step>, Stop> {
        let Self { explorer, window, forks, total, known } = self;
        while !explorer.walk.stops().is_empty() {
            if let Some(step) = explorer.next_option(*window) {
                return Ok(Some(step));
            } else if let Some(Fork { key, counts, .. }) = forks.pop_if(|it| it.depth == explorer.walk.stops().len()) {
                explorer.budget.spend(2 * (counts.len() + 1) * STEPS_PER_POP)?;
                let (outer, seconds) = (innermost(forks, total), explorer.walk.seconds());
                counts.iter().for_each(|(&time, count)| *outer.entry(time).or_default() += count);
                let bytes: usize = counts.values().map(|it| bytes_of_count(it.iter_u64_digits().len())).sum();
                let bytes = bytes + key.0.bytes() + bytes_of_count(0);
                known.insert(key, counts.into_iter().map(|(time, count)| (time - seconds, count)).collect(), bytes)?;
            }
            explorer.take_back();
        }
        Ok(None)
    }
}
