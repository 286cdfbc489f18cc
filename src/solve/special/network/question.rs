//! What a question about a network is given, and what it gives back.

use crate::budget::Stop;

/// The outcome of working on a question for about an allowance of steps. `None` means that it is still open, and
/// that asking again with a larger allowance goes on from what was learnt.
pub type Settled<T> = Result<Option<T>, Stop>;

/// The edges of a route, in any order.
pub type Edges = Vec<usize>;

/// Whether a route will do. It refuses at most one, so of any two routes one is wanted.
pub type Wanted<'a> = &'a dyn Fn(&[usize]) -> bool;

/// The first option or, for a second route that has still to `stray` from the first, the next one if there is one.
pub fn first_or_stray<T>(mut options: impl Iterator<Item = T>, stray: &mut bool) -> T {
    let first = options.next().expect("a route that is traced back has a way there");
    if *stray { options.next().inspect(|_| *stray = false).unwrap_or(first) } else { first }
}
