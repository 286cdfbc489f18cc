//! What a solve may spend: time, memory and counted steps, until it is cancelled. Knows nothing of puzzles.
//!
//! Solvers choose between methods by steps alone, so that the clock can end a solve but never change its result.

mod bug;
mod cores;
mod memory;

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub use self::bug::Bug;
pub use self::memory::{Hold, Kept, MemoryPool};

pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// Steps for each thing that is good to know but was not asked for: some tens of milliseconds.
pub const EXTRA: u64 = 8_000_000;

/// A step is a few nanoseconds of work, so this reads the clock several times a millisecond.
const STEPS_BETWEEN_CHECKS: u64 = 1 << 15;
/// The same, for a loop whose turns take some tens of nanoseconds.
const TURNS_BETWEEN_CHECKS: usize = 1 << 13;
const GRACE: Duration = Duration::from_millis(250);

/// Why work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Time,
    Memory,
    Cancelled,
    /// No method understands the rules.
    NoMethod,
    /// An author's rule divides by zero, or overflows.
    FaultyRule,
    /// Routes may revisit without end, so there is no longest, and no count of them all.
    EndlessRoutes,
    /// A route that counts can go round moves that cost nothing, so there are endlessly many.
    FreeRounds,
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

/// The longest route found so far, and a time that no route exceeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub best: u64,
    pub most: u64,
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
    haste: Cell<Haste>,
    on_progress: Option<Box<dyn Fn(Bounds)>>,
}

/// Whether someone waits for the answer, and would take its details later.
#[derive(Clone, Copy, PartialEq)]
enum Haste {
    Unhurried,
    Hurried,
    DetailsPutOff,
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
            haste: Cell::new(Haste::Unhurried),
            on_progress: None,
        }
    }

    /// For work that is known to be quick.
    pub fn unlimited() -> Self {
        Self::new(Duration::MAX, &MemoryPool::default(), &Cancel::default())
    }

    /// It puts off any [`Self::detail`] that would take more than a few milliseconds.
    pub fn hurried(self) -> Self {
        self.haste.set(Haste::Hurried);
        self
    }

    /// Whether solving again, unhurried, could find more.
    pub fn has_put_off_details(&self) -> bool {
        self.haste.get() == Haste::DetailsPutOff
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

    /// Reads the clock now and then, at the `nth` turn of a long loop that spends no steps. That suits a pass which was
    /// paid for beforehand, and the replay of a result, which an allowance must not throw away.
    #[inline]
    pub fn watch(&self, nth: usize) -> Result<(), Stop> {
        if (nth + 1).is_multiple_of(TURNS_BETWEEN_CHECKS) { self.check_clock() } else { Ok(()) }
    }

    /// A little more time, to gather what was found before this budget ended. A cancel still holds.
    pub fn grace(&self) -> Self {
        Self::new(GRACE, &self.pool, &self.cancel)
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

    /// An extra that is only for show, such as the count in a hover.
    pub fn detail<T>(&self, work: impl FnOnce() -> Result<T, Stop>) -> Option<T> {
        match self.haste.get() {
            Haste::DetailsPutOff => None,
            // After a slow solve, a second one would cost more than the wait.
            Haste::Hurried if self.spent() < 2 * EXTRA => {
                let found = self.within(EXTRA / 16, work).ok()?;
                self.haste.set(if found.is_some() { Haste::Hurried } else { Haste::DetailsPutOff });
                found
            }
            _ => self.extra(EXTRA, work),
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
}
