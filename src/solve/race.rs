//! Exact methods take turns at one question, for a caller that cannot tell which will be the quickest.

use crate::budget::{Budget, Stop};

/// A first round takes under a millisecond, so that an easy maze wastes little on the wrong method.
pub const FIRST_ALLOWANCE: u64 = 100_000;

/// The allowance of each round. No machine can spend the last, so to pass it every method must have failed for memory.
pub fn doubling(first: u64) -> impl Iterator<Item = u64> {
    (0..36).map(move |round| first.saturating_mul(1 << round))
}

/// One method. It is called afresh for each turn, and may go on from where it was stopped or start again.
pub type Entrant<'a, T> = &'a mut dyn FnMut() -> Result<T, Stop>;

/// The first answer that any gives. Turns start at `allowance` steps and double, and a method that runs out of memory,
/// or finds that it has no way to answer, leaves the race.
pub fn race<T>(entrants: Vec<Entrant<'_, T>>, allowance: u64, budget: &Budget) -> Result<T, Stop> {
    race_with_shares(entrants.into_iter().map(|entrant| (entrant, allowance)).collect(), budget)
}

/// One turn. An entrant that has no way to answer fails as one without memory does, which [`Budget::within`] survives.
pub fn run<T>(entrant: Entrant<'_, T>) -> Result<T, Stop> {
    entrant().map_err(|stop| if stop == Stop::NoMethod { Stop::Memory } else { stop })
}

/// A [`race`] in which each has a first allowance of its own.
pub fn race_with_shares<T>(mut entrants: Vec<(Entrant<'_, T>, u64)>, budget: &Budget) -> Result<T, Stop> {
    loop {
        let mut place = 0;
        while place < entrants.len() {
            if let [(last, _)] = &mut entrants[..] {
                return run(last);
            }
            let mut is_out = false;
            let (entrant, allowance) = &mut entrants[place];
            let turn = || run(entrant).inspect_err(|&stop| is_out = stop == Stop::Memory);
            match budget.within(*allowance, turn)? {
                Some(answer) => return Ok(answer),
                None if is_out => drop(entrants.remove(place)),
                None => place += 1,
            }
        }
        entrants.iter_mut().for_each(|(_, allowance)| *allowance = allowance.saturating_mul(2));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quickest_wins_and_memory_is_not_a_verdict_while_another_runs() {
        let budget = Budget::unlimited();
        let costing = |steps: usize| budget.spend(steps).map(|()| steps);
        assert_eq!(race(vec![&mut || costing(900), &mut || costing(90)], 10, &budget), Ok(90));
        assert_eq!(race(vec![&mut || Err(Stop::Memory), &mut || costing(900)], 10, &budget), Ok(900));
        assert_eq!(
            race::<()>(vec![&mut || Err(Stop::Memory), &mut || Err(Stop::Memory)], 10, &budget),
            Err(Stop::Memory)
        );
    }
}
