//! The memory that all solves share. Each declares what it is about to take, and waits if others have it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::cores::Occupied;
use super::{Budget, Bug, Stop};

const DEFAULT_MEMORY: usize = 1 << 30;

/// Memory shared by every solve that runs at once.
#[derive(Clone, Debug)]
pub struct MemoryPool {
    limit: usize,
    holdings: Arc<Mutex<Holdings>>,
    /// The bytes of the results that outlive their solves. They have a share of their own, so that what a solve may
    /// take does not depend on those before it.
    kept: Arc<AtomicUsize>,
}

#[derive(Debug, Default)]
struct Holdings {
    held: usize,
    /// The part of `held` whose solves are waiting for more.
    stalled: usize,
}

impl MemoryPool {
    pub fn new(bytes: usize) -> Self {
        // Solvers declare only their large tables; the rest is for the text, small tables and the allocator.
        Self { limit: bytes - bytes / 8, holdings: Arc::default(), kept: Arc::default() }
    }

    /// Whether so much fits, when nothing is being solved.
    pub fn could_hold(&self, bytes: usize) -> bool {
        bytes <= self.limit
    }

    fn holdings(&self) -> std::sync::MutexGuard<'_, Holdings> {
        self.holdings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for MemoryPool {
    fn default() -> Self {
        Self::new(DEFAULT_MEMORY)
    }
}

impl Budget {
    /// Runs a whole solve, to the result that it would have on a machine of its own. If it had to give way to others
    /// that were waiting for its memory, it starts again once it can have the whole pool.
    pub fn run_isolated<T>(&self, work: impl Fn() -> T) -> Result<T, Bug> {
        let (work, _core) = (|| Bug::catch(&work), Occupied::new());
        let began = (Instant::now(), self.steps.get());
        let result = work();
        if self.ended.get() != Some(Stop::Memory) {
            return result;
        }
        self.ended.set(None);
        self.steps.set(began.1);
        self.next_check.set(0);
        self.refund(began.0);
        let Ok(_whole_pool) = self.hold(self.pool.limit) else { return result };
        let reserved = self.held.replace(0);
        self.has_pool.set(true);
        let result = work();
        self.has_pool.set(false);
        self.held.set(reserved);
        result
    }

    /// Declares memory before it is allocated.
    pub fn hold(&self, bytes: usize) -> Result<Hold<'_>, Stop> {
        let mut hold = Hold { budget: self, bytes: 0 };
        hold.grow_to(bytes)?;
        Ok(hold)
    }

    /// Declares a result that outlives its solve. It fails while earlier ones fill their share of the pool.
    pub fn keep(&self, bytes: usize) -> Result<Kept, Stop> {
        /// No more than the text that asks for it takes, once that is parsed.
        const SMALL: usize = 4096;
        if bytes <= SMALL {
            return Ok(Kept(None));
        }
        let MemoryPool { limit, kept, .. } = &self.pool;
        let admit = |before: usize| (before < limit / 4).then_some(before + bytes);
        kept.fetch_update(Ordering::Relaxed, Ordering::Relaxed, admit).map_err(|_| Stop::Memory)?;
        Ok(Kept(Some((kept.clone(), bytes))))
    }

    /// Waits for other solves to give memory back, off the clock, unless they are all waiting too.
    fn take(&self, bytes: usize) -> Result<(), Stop> {
        let own = self.held.get();
        if own.saturating_add(bytes) > self.pool.limit {
            return Err(Stop::Memory);
        } else if self.has_pool.get() {
            self.held.set(own + bytes);
            return Ok(());
        }
        loop {
            let mut holdings = self.pool.holdings();
            if holdings.held + bytes <= self.pool.limit {
                holdings.held += bytes;
                self.held.set(own + bytes);
                return Ok(());
            }
            if holdings.stalled + own == holdings.held && own > 0 {
                // Falling back on another method would make the result depend on what else is running.
                self.ended.set(Some(Stop::Memory));
                self.next_check.set(0);
                return Err(Stop::Memory);
            }
            holdings.stalled += own;
            drop(holdings);
            let began = Instant::now();
            std::thread::sleep(Duration::from_millis(5));
            self.pool.holdings().stalled -= own;
            self.refund(began);
            self.check_clock()?;
        }
    }
}

/// A result's memory, which counts until this is dropped.
#[derive(Default)]
pub struct Kept(Option<(Arc<AtomicUsize>, usize)>);

impl Drop for Kept {
    fn drop(&mut self) {
        if let Some((all, bytes)) = &self.0 {
            all.fetch_sub(*bytes, Ordering::Relaxed);
        }
    }
}

/// Memory taken from the pool until this is dropped.
pub struct Hold<'a> {
    budget: &'a Budget,
    bytes: usize,
}

impl Hold<'_> {
    /// Amounts under this are not worth a lock, and never make a small puzzle wait for a large one.
    const GRAIN: usize = 1 << 20;

    pub fn grow_to(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.bytes + Self::GRAIN {
            self.budget.take(bytes - self.bytes)?;
            self.bytes = bytes;
        }
        Ok(())
    }
}

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        if self.bytes > 0 {
            self.budget.pool.holdings().held -= if self.budget.has_pool.get() { 0 } else { self.bytes };
            self.budget.held.set(self.budget.held.get() - self.bytes);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::budget::Cancel;

    #[test]
    fn work_that_keeps_failing_for_memory_still_runs_out_of_time() {
        let budget = Budget::new(Duration::ZERO, &MemoryPool::default(), &Cancel::default());
        assert_eq!(budget.within(1 << 40, || budget.hold(usize::MAX / 2).map(drop)), Err(Stop::Time));
    }

    #[test]
    fn solves_that_want_each_others_memory_end_as_each_would_alone() {
        let (pool, both_hold) = (MemoryPool::default(), std::sync::Barrier::new(2));
        let solve = || {
            let (budget, is_first_try) = (Budget::new(Duration::MAX, &pool, &Cancel::default()), Cell::new(true));
            budget.run_isolated(|| {
                let mut hold = budget.hold(400 << 20)?;
                if is_first_try.take() {
                    both_hold.wait();
                }
                budget.within(u64::MAX, || hold.grow_to(800 << 20))
            })
        };
        let results = std::thread::scope(|scope| [scope.spawn(solve), scope.spawn(solve)].map(|it| it.join().unwrap()));
        assert_eq!((results, pool.holdings().held), ([const { Ok(Ok(Some(()))) }; 2], 0));
    }

    #[test]
    fn a_solve_that_panics_gives_its_memory_back() {
        let budget = Budget::unlimited();
        let result = budget.run_isolated(|| budget.hold(600 << 20).map(|_hold| panic!("out of {}", "bounds")));
        assert_eq!((result, budget.pool.holdings().held), (Err(Bug("out of bounds".into())), 0));
    }

    #[test]
    fn results_are_kept_until_they_fill_their_share() {
        let budget = Budget::unlimited();
        let first = budget.keep(600 << 20).unwrap();
        assert_eq!([1 << 20, 100].map(|bytes| budget.keep(bytes).err()), [Some(Stop::Memory), None]);
        drop(first);
        assert!(budget.keep(1 << 20).is_ok());
    }

    #[test]
    fn memory_comes_back_when_its_hold_is_dropped() {
        let budget = Budget::unlimited();
        let first = budget.hold(600 << 20).unwrap();
        assert_eq!(budget.hold(600 << 20).err(), Some(Stop::Memory));
        drop(first);
        assert!(budget.hold(600 << 20).is_ok());
    }
}
