//! Work done on every core, and handed over in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use crossbeam_channel::RecvTimeoutError;

use super::Failure;
use crate::budget::Cancel;

const TICK: Duration = Duration::from_millis(100);

/// Runs `work` on `0..count`, and gives `take` each result in turn, and `None` ten times a second.
/// Once `take` fails, or returns that it wants no more, the rest is cancelled.
pub fn each<T: Send>(
    count: usize,
    cancel: &Cancel,
    work: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(Option<T>) -> Result<bool, Failure>,
) -> Result<(), Failure> {
    // Bounded, so that an output which is slow to take results does not have them pile up.
    let ((sender, results), next) = (crossbeam_channel::bounded(256), AtomicUsize::new(0));
    let (next, work) = (&next, &work);
    rayon::in_place_scope(move |scope| {
        for sender in std::iter::repeat_n(sender, rayon::current_num_threads().min(count)) {
            scope.spawn(move |_| {
                let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                let mut places = places.take_while(|&place| place < count && !cancel.is_cancelled());
                let _ = places.try_for_each(|place| sender.send((place, work(place))));
            });
        }
        let (mut early, mut taken, mut wants_more) = (BTreeMap::new(), 0, Ok(true));
        let mut tick = Instant::now() + TICK;
        while taken < count && matches!(wants_more, Ok(true)) {
            if tick.elapsed() > Duration::ZERO {
                (wants_more, tick) = (take(None), Instant::now() + TICK);
            } else if let Some(result) = early.remove(&taken) {
                (wants_more, taken) = (take(Some(result)), taken + 1);
            } else {
                match results.recv_deadline(tick) {
                    Ok((place, result)) => drop(early.insert(place, result)),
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
