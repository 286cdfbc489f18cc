//! Why an author's rules leave no solution: clues that cannot all hold, none of them spare (a minimal unsatisfiable
//! core).

use std::collections::{BTreeMap, BTreeSet};

use super::drawn_grid;
use super::formula::Formula;
use super::model::Model;
use crate::budget::{Budget, EXTRA, Stop};
use crate::model::{Place, Rules};
use crate::rules::{Halt, Instance, Literal, Miscalculation, Sheet};
use crate::solve::ending::{Ending, refusals};
use crate::solve::method::{Choose, Method};

#[derive(Debug)]
pub struct Clash {
    /// Cells, ascending. To drop a clue is to drop the `each` rules at its cell.
    pub clues: Vec<usize>,
    /// The rules that they need to clash, there and elsewhere, none of them spare.
    pub instances: Vec<Instance>,
}

/// The first rule that divides by zero or overflows, for rules that gave [`Stop::FaultyRule`].
pub fn miscalculation(rules: &Rules, budget: &Budget) -> Option<(Instance, Miscalculation)> {
    let unfolding = || match drawn_grid(rules) {
        Some(_) => Model::unbound(rules, budget).err(),
        None => refusals(rules, budget).err(),
    };
    match rules.broken_condition(None, budget).err().or_else(unfolding)? {
        Halt::Fault(instance, fault) => Some((instance, fault)),
        Halt::Stop(_) => None,
    }
}

/// For rules that have no route. `None` if they would have none without the author's rules either.
pub fn clash(rules: &Rules, choose: Choose, budget: &Budget) -> Result<Option<Clash>, Stop> {
    let Some(conditions) = &rules.conditions else { return Ok(None) };
    let sheet: &dyn Sheet = rules;
    let clue_of =
        |instance: Instance| instance.cell.filter(|&it| conditions.is_about_cell(instance.rule) && !sheet.is_empty(it));
    if drawn_grid(rules).is_none() {
        return match rules.broken_condition(None, budget).map_err(Halt::stop)? {
            Some(broken) => Ok(Some(Clash { clues: Vec::from_iter(clue_of(broken)), instances: vec![broken] })),
            None => clash_of_ends(rules, clue_of, choose, budget),
        };
    }
    let clues = fewest(rules, budget, |instance| clue_of(instance).map_or(Suspicion::Fixed, Suspicion::Suspect))?;
    let is_kept = |instance| clue_of(instance).is_none_or(|clue| clues.contains(&clue));
    let instances = fewest(rules, budget, |it| if is_kept(it) { Suspicion::Suspect(it) } else { Suspicion::Dropped })?;
    Ok((!instances.is_empty()).then_some(Clash { clues, instances }))
}

/// The same, for rules about `here` with moves that the engine does not take. It drops one suspect at a time.
fn clash_of_ends(
    rules: &Rules,
    clue_of: impl Fn(Instance) -> Option<usize>,
    choose: Choose,
    budget: &Budget,
) -> Result<Option<Clash>, Stop> {
    let mut kept = refusals(rules, budget).map_err(Halt::stop)?;
    let instances = |kept: &[(Place, Instance)]| BTreeSet::from_iter(kept.iter().map(|it| it.1));
    let clues = |kept: &[(Place, Instance)]| BTreeSet::from_iter(kept.iter().filter_map(|it| clue_of(it.1)));
    let drop_if_spare = |kept: &mut Vec<(Place, Instance)>, is_suspect: &dyn Fn(Instance) -> bool| {
        if Ending::new(rules, kept.iter().copied().filter(|it| !is_suspect(it.1)), choose, budget).any()?.is_none() {
            kept.retain(|it| !is_suspect(it.1));
        }
        Ok::<(), Stop>(())
    };
    clues(&kept).into_iter().try_for_each(|clue| drop_if_spare(&mut kept, &|it| clue_of(it) == Some(clue)))?;
    instances(&kept).into_iter().try_for_each(|instance| drop_if_spare(&mut kept, &|it| it == instance))?;
    let clash = Clash { clues: Vec::from_iter(clues(&kept)), instances: Vec::from_iter(instances(&kept)) };
    Ok((!kept.is_empty()).then_some(clash))
}

enum Suspicion<Suspect> {
    Fixed,
    Dropped,
    Suspect(Suspect),
}

/// Suspects whose rules cannot all hold with the fixed ones, none of them spare, and as few as a short search finds.
fn fewest<S: Copy + Ord>(
    rules: &Rules,
    budget: &Budget,
    suspicion: impl Fn(Instance) -> Suspicion<S>,
) -> Result<Vec<S>, Stop> {
    let (mut model, demands) = Model::unbound(rules, budget).map_err(Halt::stop)?;
    let (formula, mut guards) = (&mut model.drawing.formula, BTreeMap::new());
    for (instance, literal) in demands {
        match suspicion(instance) {
            Suspicion::Fixed => formula.demand(&[literal]),
            Suspicion::Dropped => {}
            Suspicion::Suspect(suspect) => {
                let guard = *guards.entry(suspect).or_insert_with(|| formula.input());
                formula.demand(&[!guard, literal]);
            }
        }
        formula.account()?;
    }
    let all = Vec::from_iter(guards.values().copied());
    let mut best = minimal(formula, &all)?.expect("the rules have no solution");
    // A smaller set lacks one of this one's members, if there is one at all.
    budget.extra(2 * EXTRA, || {
        let mut untried = best.clone();
        while let Some(left_out) = untried.pop().filter(|_| best.len() > 1) {
            let others = Vec::from_iter(all.iter().rev().copied().filter(|&guard| guard != left_out));
            if let Some(smaller) = minimal(formula, &others)?.filter(|core| core.len() < best.len()) {
                (untried, best) = (smaller.clone(), smaller);
            }
        }
        Ok(())
    });
    Ok(guards.into_iter().filter(|it| best.contains(&it.1)).map(|it| it.0).collect())
}

/// Drops one guard at a time, with all that the solver's core then does without. `None` if they can all hold.
fn minimal(formula: &mut Formula<'_>, guards: &[Literal]) -> Result<Option<Vec<Literal>>, Stop> {
    if formula.solve(guards)? {
        return Ok(None);
    }
    let (mut needed, mut untried) = (Vec::new(), formula.core());
    untried.sort_unstable();
    while let Some(guard) = untried.pop() {
        if formula.solve(&[&needed[..], &untried].concat())? {
            needed.push(guard);
        } else {
            let core = rustc_hash::FxHashSet::from_iter(formula.core());
            untried.retain(|guard| core.contains(guard));
        }
    }
    Ok(Some(needed))
}
