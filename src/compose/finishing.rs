//! Finishes an author's puzzle: keeps their clues, and any route that they have drawn, and adds few more.

use fastrand::Rng;

use super::drawings::{Composer, Proof, without_need_to_visit};
use super::mending::Mender;
use super::recipe::{Filling, Recipe, grid_of};
use super::{Draft, Shortfall, Symmetry, Tried, fewest, pairs};
use crate::budget::{Budget, EXTRA};
use crate::model::Route;
use crate::reasoning::Grade;
use crate::rules::Sheet;
use crate::solve::Solver;

/// It keeps the best of so many tries, or of those that fit in these steps once it has one.
const TRIES: usize = 24;
const STEPS_FOR_BETTER: u64 = 40 * EXTRA;
const STEPS_FOR_A_TRY: u64 = 200 * EXTRA;
/// The exact search for fewer clues ends in so many steps only if they are very few.
const STEPS_FOR_FEWEST: u64 = 3 * EXTRA;

/// For a recipe that is of a drawing, whose `like` is the author's puzzle. The result has one solution, and none of the
/// added clues is spare. They are the fewest that a short search finds.
pub fn finish(recipe: &Recipe, drawn: Option<&Route>, budget: &Budget) -> Tried<Draft> {
    let (began, added) = (budget.spent(), |draft: &Draft| added(recipe, draft));
    let mut best = Err(Shortfall::NoSolution);
    for seed in 0..TRIES {
        let tried =
            budget.within(STEPS_FOR_A_TRY, || attempt(recipe, drawn, &mut Rng::with_seed(seed as u64), budget))?;
        best = match (best, tried.unwrap_or(Err(Shortfall::Ambiguous))) {
            (Ok(old), Ok(new)) => Ok(if added(&new) < added(&old) { new } else { old }),
            (Ok(draft), Err(_)) | (Err(_), Ok(draft)) => Ok(draft),
            (Err(old), Err(new)) => Err(new.max(old)),
        };
        let allowance = if best.is_ok() { STEPS_FOR_BETTER } else { STEPS_FOR_A_TRY };
        if best.as_ref().is_ok_and(|best| added(best) <= 1) || budget.spent() - began > allowance {
            break;
        }
    }
    Ok(best)
}

fn added(recipe: &Recipe, draft: &Draft) -> usize {
    let (height, width) = recipe.like.size();
    let differs = |&cell: &usize| Filling::at(cell, grid_of(&recipe.like)) != Filling::at(cell, grid_of(&draft.rules));
    (0..height * width).filter(differs).count()
}

fn attempt(recipe: &Recipe, drawn: Option<&Route>, random: &mut Rng, budget: &Budget) -> Tried<Draft> {
    let (blank, stock) = (&recipe.like, recipe.stock(recipe.like.size()));
    let found = (drawn.is_none() && blank.has_pairs()).then(|| Solver::new(blank, budget)?.any()).transpose()?;
    if found == Some(None) {
        return Ok(Err(Shortfall::NoSolution));
    }
    let route = drawn.or(found.as_ref().and_then(Option::as_ref));
    if let Some(route) = route.filter(|_| blank.has_pairs() && stock.is_empty() && !recipe.has_regions) {
        return Ok(pairs::finish(blank, route, random, budget)?.ok_or(Shortfall::Ambiguous));
    }
    let open = without_need_to_visit(blank, &stock);
    let is_undivided = grid_of(blank).clues().is_none_or(|clues| clues.borders().next().is_none());
    let mender = Mender {
        blank,
        stock,
        has_regions: recipe.has_regions && is_undivided,
        symmetry: Symmetry::None,
        random,
        budget,
    };
    let mut composer = Composer::new(mender, Grade::Hard, true);
    let Some(mut draft) = composer.begin(&open, route)? else {
        return Ok(Err(Shortfall::NoSolution));
    };
    if !draft.is_unique(budget)?
        && !composer.sharpen(&mut draft, false, |draft| draft.is_unique(budget))?
        && !draft.is_unique(budget)?
    {
        return Ok(Err(Shortfall::Ambiguous));
    }
    composer.thin(&mut draft, Proof::Solver)?;
    if let Some(most) = added(recipe, &draft).checked_sub(1)
        && let Some(Some(fewer)) =
            budget.within(STEPS_FOR_FEWEST, || fewest::at_most(most, &draft, &composer.mender))?
        && added(recipe, &fewer) <= most
    {
        draft = fewer;
    }
    Ok(Ok(draft))
}
