//! The fewest knights that cover a board. On each part, local search lowers the best number while a proof raises the
//! least.

use super::board::{CellIndex, PaddedBoard};
use super::local::LocalSearch;
use super::search::CoverSearch;
use super::sweep::{PlacementSweep, Placements};
use crate::budget::{Budget, Stop};
use crate::model::Pos;

/// A sweep is tried if its states have at most this many bits, which is a board of about six columns.
pub const NARROW: usize = 28;
/// Steps for each cell in a part's first turn.
const FIRST_TURN: u64 = 500;

/// What is known of the fewest knights.
pub struct CoverBounds {
    /// The smallest cover found.
    pub best: Vec<Pos>,
    /// No cover has fewer.
    pub least: usize,
}

struct Contest<'a> {
    board: &'a PaddedBoard,
    best: Vec<CellIndex>,
    least: usize,
    /// `None` once the two meet.
    methods: Option<Box<(LocalSearch<'a>, CoverSearch<'a>, PlacementSweep<'a>)>>,
}

/// Works until it is settled whether `enough` knights can cover the board or, with no such number, until the fewest
/// is known. `known` is kept up even if the budget runs out.
pub fn narrow(
    board: &PaddedBoard,
    enough: Option<usize>,
    known: &mut CoverBounds,
    budget: &Budget,
) -> Result<(), Stop> {
    let (mut hold, mut bytes, mut parts) = (budget.hold(0)?, 0, Vec::new());
    for spots in
        board.parts(budget)?.lists().filter(|spots| spots.iter().any(|&spot| board.is_needed[spot as CellIndex]))
    {
        let part = board.cut_out(spots, budget)?;
        // The methods declare their own tables only where those are large.
        bytes += 1000 + if part.len() < 1 << 16 { 120 } else { 2 } * part.len();
        hold.grow_to(bytes)?;
        parts.push(part);
    }
    let mut contests = parts.iter().map(|part| Contest::new(part, budget)).collect::<Result<Vec<_>, _>>()?;
    let result = take_turns(&mut contests, enough, budget);
    let best: Vec<Pos> = contests.iter().flat_map(|it| it.best.iter().map(|&spot| it.board.pos(spot))).collect();
    known.least = known.least.max(contests.iter().map(|contest| contest.least).sum());
    if best.len() < known.best.len() {
        known.best = best;
    }
    result
}

fn take_turns(contests: &mut [Contest<'_>], enough: Option<usize>, budget: &Budget) -> Result<(), Stop> {
    let mut least: usize = contests.iter().map(|contest| contest.least).sum();
    let mut best: usize = contests.iter().map(|contest| contest.best.len()).sum();
    let mut steps_a_cell = FIRST_TURN;
    loop {
        for contest in contests.iter_mut() {
            if least == best || enough.is_some_and(|enough| !(least..best).contains(&enough)) {
                return Ok(());
            }
            (least, best) = (least - contest.least, best - contest.best.len());
            // The other parts' least only rises, so `useful` only falls, as a search that goes on requires.
            let (plenty, useful) =
                enough.map_or((0, usize::MAX), |enough| (enough.saturating_sub(best), enough - least));
            contest.take_turn(plenty, useful, steps_a_cell.saturating_mul(contest.board.len() as u64), budget)?;
            (least, best) = (least + contest.least, best + contest.best.len());
        }
        if least == best {
            return Ok(());
        }
        steps_a_cell = steps_a_cell.saturating_mul(2);
    }
}

impl<'a> Contest<'a> {
    fn new(board: &'a PaddedBoard, budget: &'a Budget) -> Result<Self, Stop> {
        let draft = LocalSearch::new(board, &[], 0, budget)?;
        let (best, least) = (draft.knights(), board.needed().count().div_ceil(9));
        let methods = if best.len() > least {
            Some((draft, CoverSearch::new(board, budget)?, PlacementSweep::new(board, budget)?))
        } else {
            None
        };
        Ok(Self { board, best, least, methods: methods.map(Box::new) })
    }

    /// A cover of `plenty` knights would settle the question, and one of more than `useful` could not help to.
    fn take_turn(&mut self, plenty: usize, useful: usize, steps: u64, budget: &Budget) -> Result<(), Stop> {
        let Self { best, least, methods: Some(methods), .. } = self else { return Ok(()) };
        let (draft, search, sweep) = &mut **methods;
        let is_open = |best: &[CellIndex], least: usize| best.len() > least.max(plenty) && least <= useful;
        budget.within(steps / 2, || {
            while is_open(best, *least) {
                *best = draft.next_cover(best.len() - 1)?;
            }
            Ok(())
        })?;
        let searched = budget.within(steps, || {
            while is_open(best, *least) {
                let most = useful.min(best.len() - 1);
                match search.next(0..=most)? {
                    Some(leaf) => *best = leaf.knights,
                    None => *least = most + 1,
                }
            }
            Ok(())
        });
        *least = search.least.max(*least);
        searched?;
        if is_open(best, *least)
            && sweep.width() <= NARROW
            && let Some(mut samples) = budget.within(steps, || sweep.samples(Placements::Fewest, budget))?
        {
            *best = samples.swap_remove(0);
            *least = best.len();
        }
        if best.len() == *least {
            self.methods = None;
        }
        Ok(())
    }
}
