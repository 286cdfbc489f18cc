//! Work done on every core, and handed over in order.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use crossbeam_channel::RecvTimeoutError;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Failure;
use crate::budget::Cancel;
use crate::host::lock;

const TICK: Duration = Duration::from_millis(100);

/// Runs `work` on `0..count`, and gives `take` each result in turn, and `None` ten times a second.
/// Once `take` fails, or returns that it wants no more, the rest is cancelled.
pub fn each<T: Send>(
    count: usize,
    cancel: &Cancel,
    work: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(Option<T>) -> Result<bool, Failure>,
) -> Result<(), Failure> {
    let results = Mutex::new(FxHashMap::default());
    let results = || lock(&results);
    let keep = |place: usize| {
        let result = work(place);
        results().insert(place, result);
    };
    each_place(count, cancel, &keep, &mut |place| take(place.and_then(|place| results().remove(&place))))
}

/// It is not generic, so that the channel and the threads are compiled once.
fn each_place(
    count: usize,
    cancel: &Cancel,
    work: &(dyn Fn(usize) + Sync),
    take: &mut dyn FnMut(Option<usize>) -> Result<bool, Failure>,
) -> Result<(), Failure> {
    // Bounded, so that an output which is slow to take results does not have them pile up.
    let ((sender, results), next) = (crossbeam_channel::bounded(256), AtomicUsize::new(0));
    let next = &next;
    rayon::in_place_scope(move |scope| {
        for sender in std::iter::repeat_n(sender, rayon::current_num_threads().min(count)) {
            scope.spawn(move |_| {
                let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                let mut places = places.take_while(|&place| place < count && !cancel.is_cancelled());
                let _ = places.try_for_each(|place| {
                    work(place);
                    sender.send(place)
                });
            });
        }
        let (mut early, mut taken, mut wants_more) = (FxHashSet::default(), 0, Ok(true));
        let mut tick = Instant::now() + TICK;
        while taken < count && matches!(wants_more, Ok(true)) {
            if tick.elapsed() > Duration::ZERO {
                (wants_more, tick) = (take(None), Instant::now() + TICK);
            } else if early.remove(&taken) {
                (wants_more, taken) = (take(Some(taken)), taken + 1);
            } else {
                match results.recv_deadline(tick) {
                    Ok(place) => drop(early.insert(place)),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        }
        if taken < count {
            cancel.cancel();
        }
        drop(results);
        wants_more.map(drop)
    })
}
