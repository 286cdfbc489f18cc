//! Lends a solve the cores that no other is using. What it computes, and the steps that it spends, stay the same.
//!
//! These are threads of their own, because a pool's thread that waits would take up another puzzle on this one's clock.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};

use super::{Budget, Stop};

/// Less work than this does not repay starting a thread.
const STEPS_FOR_A_THREAD: usize = 60_000;
/// The work is dealt out in about this many batches, between which the clock is read.
const BATCHES: usize = 64;

static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
static SOLVES: AtomicUsize = AtomicUsize::new(0);

/// Counts a solve as using a core, until it is dropped.
pub(super) struct Occupied;

impl Occupied {
    pub fn new() -> Self {
        SOLVES.fetch_add(1, Ordering::Relaxed);
        Self
    }
}

impl Drop for Occupied {
    fn drop(&mut self) {
        SOLVES.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Budget {
    /// Does `work` on every job, which costs `steps` in all. After a `Stop`, some jobs are left undone.
    pub fn share<T: Send>(&self, jobs: &mut [T], steps: usize, work: impl Fn(&mut T) + Sync) -> Result<(), Stop> {
        let threads = match steps / STEPS_FOR_A_THREAD {
            0 | 1 => 1,
            worthwhile => worthwhile.min(*CORES / SOLVES.load(Ordering::Relaxed).max(1)),
        };
        self.share_among(threads, jobs, steps, work)
    }

    fn share_among<T: Send>(
        &self,
        threads: usize,
        jobs: &mut [T],
        steps: usize,
        work: impl Fn(&mut T) + Sync,
    ) -> Result<(), Stop> {
        self.spend(steps)?;
        if steps < STEPS_FOR_A_THREAD {
            jobs.iter_mut().for_each(work);
            return Ok(());
        }
        let batches = Mutex::new(jobs.chunks_mut(jobs.len() / BATCHES + 1));
        let next = || batches.lock().unwrap_or_else(PoisonError::into_inner).next();
        std::thread::scope(|scope| {
            for _ in 1..threads {
                // A thread that the system refuses only leaves more for the others.
                let _ = std::thread::Builder::new()
                    .spawn_scoped(scope, || std::iter::from_fn(next).flatten().for_each(&work));
            }
            while let Some(batch) = next() {
                batch.iter_mut().for_each(&work);
                self.check_clock().inspect_err(|_| std::iter::from_fn(next).for_each(drop))?;
            }
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::{Cancel, MemoryPool};

    #[test]
    fn any_number_of_threads_does_each_job_once_for_the_same_steps() {
        for threads in [0, 1, 2, 5] {
            let (budget, mut jobs) = (Budget::unlimited(), Vec::from_iter(0..1000));
            assert_eq!(budget.share_among(threads, &mut jobs, 1 << 20, |job| *job += 1), Ok(()));
            assert_eq!((jobs, budget.spent()), (Vec::from_iter(1..=1000), 1 << 20));
        }
    }

    #[test]
    fn a_cancel_leaves_the_other_batches_undone() {
        let cancel = Cancel::default();
        let (budget, mut jobs) =
            (Budget::new(std::time::Duration::MAX, &MemoryPool::default(), &cancel), [false; 1000]);
        let work = |is_done: &mut bool| {
            *is_done = true;
            cancel.cancel();
        };
        assert_eq!(budget.share_among(1, &mut jobs, 1 << 20, work), Err(Stop::Cancelled));
        assert!(jobs[0] && !jobs[999]);
    }
}
