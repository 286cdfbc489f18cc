//! Works out which knights every placement has, for an author who is making it unique.

use std::sync::Arc;

use super::{Knights, inquiry, picture, review};
use crate::budget::{Budget, Stop};
use crate::kinds::study::ALLOWANCE;
use crate::kinds::{Remedies, Study};
use crate::model::{Cell, Pos};
use crate::solve::knights::{Placement, Placer};

/// A placement, if there is one, and another.
fn placements(puzzle: &Knights, budget: &Budget) -> Result<Option<(Placement, Option<Placement>)>, Stop> {
    if !inquiry::clashes(puzzle).is_empty() {
        return Ok(None);
    }
    let mut placer = Placer::new(&puzzle.grid, puzzle.rule, budget)?;
    let Some(placement) = inquiry::find(puzzle, &mut placer)? else { return Ok(None) };
    let rival = inquiry::rival(puzzle, &mut placer, &placement)?;
    Ok(Some((placement, rival)))
}

pub fn study(puzzle: &Knights, budget: &Budget, report: &dyn Fn(&Study)) -> Result<(), Stop> {
    let Some((one, other)) = placements(puzzle, budget)? else { return Ok(()) };
    let Some(other) = other else {
        report(&Study { count: Some(1u8.into()), ..Study::default() });
        return Ok(());
    };
    let mut study = Study { pair: Some(picture::pair(puzzle, [&one, &other]).into()), ..Study::default() };
    report(&study);
    let count =
        |puzzle: &Knights| Placer::new(&puzzle.grid, puzzle.rule, budget)?.count(puzzle.number.map(|_| &one[..]));
    study.count = budget.extra(ALLOWANCE, || count(puzzle));
    let mut open: Vec<Pos> = [&one[..], &other].concat();
    open.retain(|&knight| puzzle.grid.cell(knight) != Some(Cell::Knight));
    let knights = open.clone();
    // A knight is in every placement if giving it loses none.
    budget.extra(ALLOWANCE, || {
        for &knight in one.iter().filter(|knight| study.count.is_some() && other.binary_search(knight).is_ok()) {
            if study.count == Some(count(&puzzle.giving([knight]))?) {
                open.retain(|&it| it != knight);
            }
        }
        Ok(())
    });
    report(&Study { shared: Some(picture::shared(puzzle, &knights, &open).into()), ..study });
    Ok(())
}

pub fn remedies(puzzle: Arc<Knights>, budget: &Budget) -> Result<Option<Remedies>, Stop> {
    let Some((one, Some(other))) = placements(&puzzle, budget)? else { return Ok(None) };
    let clues = budget.extra(ALLOWANCE, || inquiry::clues(&puzzle, &one, &other, budget)).unwrap_or_default();
    Ok(Some(Box::new(move |site| Vec::from_iter(review::giving(&clues, site)))))
}
