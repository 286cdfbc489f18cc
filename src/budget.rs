//! What a solve may spend: time, memory and counted steps, until it is cancelled. Knows nothing of puzzles.
//!
//! Solvers choose between methods by steps alone, so that the clock can end a solve but never change its result.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
pub const DEFAULT_MEMORY: usize = 1 << 30;

/// Steps for each thing that is good to know but was not asked for: some tens of milliseconds.
pub const EXTRA: u64 = 8_000_000;

/// A step is a few nanoseconds of work, so this reads the clock several times a millisecond.
const STEPS_BETWEEN_CHECKS: u64 = 1 << 15;

/// Why work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Time,
    Memory,
    Cancelled,
    /// The allowance given to [`Budget::within`] ran out.
    Steps,
}

#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Memory shared by every solve that runs at once.
#[derive(Clone, Debug)]
pub struct MemoryPool {
    limit: usize,
    usage: Arc<Mutex<Usage>>,
}

#[derive(Debug, Default)]
struct Usage {
    held: usize,
    /// The part of `held` whose solves are waiting for more.
    stalled: usize,
}

impl MemoryPool {
    pub fn new(bytes: usize) -> Self {
        // Solvers declare only their large tables; the rest is for the text, small tables and the allocator.
        Self { limit: bytes - bytes / 8, usage: Arc::default() }
    }

    fn usage(&self) -> std::sync::MutexGuard<'_, Usage> {
        self.usage.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for MemoryPool {
    fn default() -> Self {
        Self::new(DEFAULT_MEMORY)
    }
}

/// The longest route found so far, and a time that no route exceeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub best: usize,
    pub most: usize,
}

pub struct Budget {
    deadline: Cell<Option<Instant>>,
    cancel: Cancel,
    pool: MemoryPool,
    held: Cell<usize>,
    /// It has taken all of the pool, and counts its holds only against that.
    has_pool: Cell<bool>,
    steps: Cell<u64>,
    step_limit: Cell<u64>,
    next_check: Cell<u64>,
    ended: Cell<Option<Stop>>,
    on_progress: Option<Box<dyn Fn(Bounds)>>,
}

impl Budget {
    pub fn new(timeout: Duration, pool: &MemoryPool, cancel: &Cancel) -> Self {
        Self {
            deadline: Cell::new(Instant::now().checked_add(timeout)),
            cancel: cancel.clone(),
            pool: pool.clone(),
            held: Cell::new(0),
            has_pool: Cell::new(false),
            steps: Cell::new(0),
            step_limit: Cell::new(u64::MAX),
            next_check: Cell::new(STEPS_BETWEEN_CHECKS),
            ended: Cell::new(None),
            on_progress: None,
        }
    }

    /// For work that is known to be quick.
    pub fn unlimited() -> Self {
        Self::new(Duration::MAX, &MemoryPool::default(), &Cancel::default())
    }

    pub fn on_progress(mut self, listener: impl Fn(Bounds) + 'static) -> Self {
        self.on_progress = Some(Box::new(listener));
        self
    }

    pub fn report(&self, bounds: Bounds) {
        if let Some(listener) = &self.on_progress {
            listener(bounds);
        }
    }

    /// Whether the clock, a cancel or other solves' need of memory has cut any work short.
    pub fn has_ended(&self) -> bool {
        self.ended.get().is_some()
    }

    pub fn spent(&self) -> u64 {
        self.steps.get()
    }

    #[inline]
    pub fn spend(&self, steps: usize) -> Result<(), Stop> {
        self.steps.set(self.steps.get() + steps as u64);
        if self.steps.get() < self.next_check.get() { Ok(()) } else { self.check() }
    }

    fn check_clock(&self) -> Result<(), Stop> {
        if self.cancel.is_cancelled() {
            self.ended.set(Some(Stop::Cancelled));
        } else if self.deadline.get().is_some_and(|deadline| Instant::now() >= deadline) {
            self.ended.set(Some(Stop::Time));
        }
        self.ended.get().map_or(Ok(()), Err)
    }

    #[cold]
    fn check(&self) -> Result<(), Stop> {
        self.check_clock()?;
        if self.steps.get() >= self.step_limit.get() {
            return Err(Stop::Steps);
        }
        self.next_check.set(self.step_limit.get().min(self.steps.get() + STEPS_BETWEEN_CHECKS));
        Ok(())
    }

    /// Runs a whole solve, to the result that it would have on a machine of its own. If it had to give way to others
    /// that were waiting for its memory, it starts again once it can have the whole pool.
    pub fn undisturbed<T>(&self, work: impl Fn() -> T) -> T {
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

    /// Takes the time since `began` off the clock.
    fn refund(&self, began: Instant) {
        self.deadline.set(self.deadline.get().and_then(|deadline| deadline.checked_add(began.elapsed())));
    }

    /// Tries `work` on an allowance. `None` means that it needs more steps, or more memory than there is.
    pub fn within<T>(&self, steps: u64, work: impl FnOnce() -> Result<T, Stop>) -> Result<Option<T>, Stop> {
        let outer = self.step_limit.get();
        self.step_limit.set(outer.min(self.steps.get().saturating_add(steps)));
        self.next_check.set(self.next_check.get().min(self.step_limit.get()));
        let result = work();
        self.step_limit.set(outer);
        match result {
            Ok(value) => Ok(Some(value)),
            // Work can fail for memory without spending a step, and a caller that tries again must still be stopped.
            Err(Stop::Steps | Stop::Memory) if self.steps.get() < outer => self.check_clock().map(|()| None),
            Err(stop) => Err(stop),
        }
    }

    /// Work that the answer can do without.
    pub fn extra<T>(&self, steps: u64, work: impl FnOnce() -> Result<T, Stop>) -> Option<T> {
        self.within(steps, work).ok().flatten()
    }

    /// Declares memory before it is allocated.
    pub fn hold(&self, bytes: usize) -> Result<Hold<'_>, Stop> {
        let mut hold = Hold { budget: self, bytes: 0 };
        hold.grow_to(bytes)?;
        Ok(hold)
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
            let mut usage = self.pool.usage();
            if usage.held + bytes <= self.pool.limit {
                usage.held += bytes;
                self.held.set(own + bytes);
                return Ok(());
            }
            if usage.stalled + own == usage.held && own > 0 {
                // Falling back on another method would make the result depend on what else is running.
                self.ended.set(Some(Stop::Memory));
                self.next_check.set(0);
                return Err(Stop::Memory);
            }
            usage.stalled += own;
            drop(usage);
            let began = Instant::now();
            std::thread::sleep(Duration::from_millis(5));
            self.pool.usage().stalled -= own;
            self.refund(began);
            self.check_clock()?;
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
            self.budget.pool.usage().held -= if self.budget.has_pool.get() { 0 } else { self.bytes };
            self.budget.held.set(self.budget.held.get() - self.bytes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spin(budget: &Budget) -> Result<(), Stop> {
        loop {
            budget.spend(100)?;
        }
    }

    #[test]
    fn an_allowance_ends_only_its_own_work() {
        let budget = Budget::unlimited();
        assert_eq!(budget.within(10_000, || budget.within(500, || spin(&budget))), Ok(Some(None)));
        assert_eq!(budget.within(500, || budget.within(10_000, || spin(&budget))), Ok(None));
        assert_eq!(budget.spend(1 << 20), Ok(()));
    }

    #[test]
    fn the_clock_and_a_cancel_pass_through_allowances() {
        let cancel = Cancel::default();
        let budget = Budget::new(Duration::ZERO, &MemoryPool::default(), &cancel);
        assert_eq!(budget.within(1 << 40, || spin(&budget)), Err(Stop::Time));
        cancel.cancel();
        assert_eq!(budget.within(1 << 40, || spin(&budget)), Err(Stop::Cancelled));
    }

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
            budget.undisturbed(|| {
                let mut hold = budget.hold(400 << 20)?;
                if is_first_try.take() {
                    both_hold.wait();
                }
                budget.within(u64::MAX, || hold.grow_to(800 << 20))
            })
        };
        let results = std::thread::scope(|scope| [scope.spawn(solve), scope.spawn(solve)].map(|it| it.join().unwrap()));
        assert_eq!((results, pool.usage().held), ([Ok(Some(())); 2], 0));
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
