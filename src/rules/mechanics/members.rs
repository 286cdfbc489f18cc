//! Sees a kept set as things that stand on cells, where the lines only ask whether one is here or there, and put one
//! down or take one up. A search can then follow a few of them alone.

use std::collections::BTreeSet;

use super::facts::{Facts, Trend};
use super::interpreter::Interpreter;
use super::{Machine, Motion};
use crate::budget::Stop;
use crate::rules::conditions::{Condition, Halt, Purpose, Subject};
use crate::rules::evaluation::{Evaluator, Scope};
use crate::rules::expression::{Connective, Relation};
use crate::rules::plane::NOWHERE;
use crate::rules::term::{DIRECTION, FIRST_KEPT, FROM, Operation, SECONDS, TO, Term};
use crate::rules::value::Value;
use crate::rules::vocabulary::{Moment, Type};

/// A move that can go more ways than this is not worth following.
const MOST_RUNS: usize = 64;
const MOST_TERMS: usize = 2000;

/// One way in which a move can go. Cells are ascending, and may be `nowhere`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveCase {
    /// The cells that must hold no member before it.
    pub vacant: Vec<i64>,
    /// Those that it takes a member from, and those that it gives one.
    pub emptied: Vec<i64>,
    pub filled: Vec<i64>,
    /// It takes at least so long.
    pub seconds: u64,
}

/// The lines that speak of one kept set and of no other kept value. Without the rest, more moves are allowed.
pub struct Members {
    pub kept: usize,
    /// `None` for a `cost` that is left out.
    lines: Vec<Option<usize>>,
    least_cost: u64,
}

impl Machine<'_> {
    /// One for each kept set of cells that the lines change only so.
    pub fn sets_of_members(&self, least_cost: u64) -> Vec<Members> {
        let conditions = self.conditions;
        let of = |kept: usize| {
            let (mut lines, mut known) =
                (Vec::new(), BTreeSet::from([FROM, TO, DIRECTION, SECONDS, FIRST_KEPT + kept]));
            for (rule, it) in conditions.rules.iter().enumerate().filter(|it| it.1.purpose.moment() == Moment::Move) {
                let is_own = it.purpose == Purpose::Set(kept);
                let is_the_set = || {
                    Locality { functions: &conditions.functions, kept, terms_left: MOST_TERMS }
                        .is_the_set(&it.term, &[])
                };
                let is_plain = conditions.given_to(rule).is_subset(&known) && is_the_set() == Some(is_own);
                match it.purpose {
                    Purpose::Need | Purpose::Cost if is_plain => lines.push(Some(rule)),
                    Purpose::Cost => {
                        known.remove(&SECONDS);
                        lines.push(None);
                    }
                    _ if is_own => lines.push(Some(is_plain.then_some(rule)?)),
                    _ => {}
                }
            }
            Some(Members { kept, lines, least_cost })
        };
        (0..conditions.kept.len()).filter(|&kept| conditions.kept[kept].result == Type::Cells).filter_map(of).collect()
    }

    /// Every way in which a move can go. It is run with no member, and again for each cell that a run asks about.
    pub fn cases(&mut self, members: &Members, motion: Motion) -> Result<Option<Vec<MoveCase>>, Stop> {
        let (mut cases, mut waiting) = (Vec::new(), vec![(BTreeSet::new(), BTreeSet::new())]);
        for _ in 0..MOST_RUNS {
            let Some((held, mut vacant)) = waiting.pop() else { return Ok(Some(cases)) };
            self.registers.evaluator.asked = Some(Vec::new());
            let outcome = members.run(&mut self.registers.evaluator, &held, motion);
            for cell in self.registers.evaluator.asked.take().unwrap_or_default() {
                if !held.contains(&cell) && !vacant.contains(&cell) {
                    waiting.push((held.iter().copied().chain([cell]).collect(), vacant.clone()));
                    vacant.insert(cell);
                }
            }
            match outcome {
                Err(Halt::Stop(stop)) => return Err(stop),
                Err(Halt::Fault(..)) => break,
                Ok(outcome) => cases.extend(outcome.map(|(after, seconds)| MoveCase {
                    vacant: vacant.into_iter().collect(),
                    emptied: held.difference(&after).copied().collect(),
                    filled: after.difference(&held).copied().collect(),
                    seconds,
                })),
            }
        }
        Ok(None)
    }

    /// Those of `cells` on which a member may stand when a route ends. `most` is how many there can be, if that is known.
    pub fn resting_cells(&mut self, members: &Members, cells: &[i64], most: Option<usize>) -> Result<Vec<i64>, Stop> {
        let (conditions, given) = (self.conditions, FIRST_KEPT + members.kept);
        let (mut interpreter, mut resting) = (Interpreter::new(&mut self.registers.evaluator), cells.to_vec());
        let mut kept = Vec::from_iter(conditions.kept.iter().map(|it| Facts::apart(interpreter.any_of(it.result))));
        kept[members.kept] = Facts::of_subject(interpreter.any_of(Type::Cells));
        let (functions, at) = (conditions.given_to_functions(), interpreter.situation(&kept));
        for rule in conditions.rules.iter().filter(|it| it.is_demand()) {
            let is_conjunction = rule.term.operation == Operation::Logic(Connective::And);
            for term in if is_conjunction { &rule.term.parts[..] } else { std::slice::from_ref(&rule.term) } {
                if term.is_drawn || term.given(&functions) != BTreeSet::from([given]) {
                    continue;
                }
                let Trend { may_rise, may_fall } = interpreter.of_rule(term, &at.at_any_cell())?.trend;
                let mut allowed = Vec::new();
                for &cell in &resting {
                    let mut holds = |set: Vec<i64>| holds_with(interpreter.evaluator, rule, term, given, set);
                    let is_allowed = match () {
                        _ if !may_rise => holds(vec![cell])?,
                        // It must end on a cell that cannot do without one, if there are enough of those.
                        _ if !may_fall => !holds(cells.iter().copied().filter(|&it| it != cell).collect())?,
                        _ => is_in_equal_set(interpreter.evaluator, rule, term, cell)?,
                    };
                    allowed.extend(is_allowed.then_some(cell));
                }
                if !may_rise || may_fall || most.is_some_and(|most| allowed.len() >= most) {
                    resting = allowed;
                }
            }
        }
        Ok(resting)
    }
}

/// Whether a part of a rule holds, wherever the rule applies, when the kept set is this.
fn holds_with(
    evaluator: &mut Evaluator<'_>,
    rule: &Condition,
    term: &Term,
    given: usize,
    set: Vec<i64>,
) -> Result<bool, Stop> {
    evaluator.budget.spend(set.len())?;
    evaluator.suppose(given, Value::of_members(set));
    for instance in evaluator.conditions.instances(evaluator.plane.sheet, |other| std::ptr::eq(other, rule)) {
        if evaluator.value(term, &mut instance.scope()).map_err(Halt::stop)?.one() == 0 {
            return Ok(false);
        }
    }
    Ok(true)
}

/// False only if the term says that the kept set equals a fixed one, which lacks this cell.
fn is_in_equal_set(evaluator: &mut Evaluator<'_>, rule: &Condition, term: &Term, cell: i64) -> Result<bool, Stop> {
    let is_equation = term.operation == Operation::Comparison(vec![Relation::Equal])
        && term.parts.iter().any(|part| matches!(part.operation, Operation::Kept(_)));
    match term.parts.iter().find(|part| !part.uses_walker).filter(|_| is_equation && rule.subject == Subject::Whole) {
        Some(fixed) => {
            let scope = &mut Scope::of(NOWHERE);
            Ok(evaluator.value(fixed, scope).map_err(Halt::stop)?.set().contains(&cell))
        }
        None => Ok(true),
    }
}

impl Members {
    /// The members after a move and its seconds, unless it is refused.
    fn run(
        &self,
        evaluator: &mut Evaluator<'_>,
        held: &BTreeSet<i64>,
        motion: Motion,
    ) -> Result<Option<(BTreeSet<i64>, u64)>, Halt> {
        let Motion { from, to, direction, seconds } = motion;
        for (given, value) in [(FROM, from), (TO, to), (DIRECTION, direction.into()), (SECONDS, seconds)] {
            evaluator.suppose(given, Value::One(value.into()));
        }
        let (mut set, mut seconds) = (Value::of_members(held.iter().copied()), u64::from(seconds));
        for line in &self.lines {
            let Some(rule) = line.map(|rule| &evaluator.conditions.rules[rule]) else {
                seconds = self.least_cost;
                continue;
            };
            evaluator.suppose(FIRST_KEPT + self.kept, set.clone());
            match (rule.purpose, evaluator.value(&rule.term, &mut Scope::of(NOWHERE))?) {
                (Purpose::Need, Value::One(0)) => return Ok(None),
                (Purpose::Need, _) => {}
                (Purpose::Cost, value) => {
                    seconds = value.one().max(0) as u64;
                    evaluator.suppose(SECONDS, value);
                }
                (_, value) => set = value,
            }
        }
        Ok(Some((set.set().iter().copied().collect(), seconds)))
    }
}

struct Locality<'a> {
    functions: &'a [Term],
    kept: usize,
    terms_left: usize,
}

impl Locality<'_> {
    /// Whether a term is the kept set, with some cells added or taken away. `None` if it uses that set otherwise than so,
    /// or after `in`. `variables` says which of those are the set.
    fn is_the_set(&mut self, term: &Term, variables: &[bool]) -> Option<bool> {
        self.terms_left = self.terms_left.checked_sub(1)?;
        let parts: Vec<bool> = term.parts.iter().map(|part| self.is_the_set(part, variables)).collect::<Option<_>>()?;
        match (&term.operation, &parts[..]) {
            (Operation::Kept(kept), _) => Some(*kept == self.kept),
            (Operation::Variable(variable), _) => Some(variables.get(*variable) == Some(&true)),
            (Operation::Call(function), [_, arguments @ ..]) => self.is_the_set(&self.functions[*function], arguments),
            (Operation::Arithmetic(_), [true, others @ ..]) => (!others.contains(&true)).then_some(true),
            (Operation::Choice, [_, true, true]) => Some(true),
            (Operation::Comparison(relations), [_, true]) => {
                matches!(relations[0], Relation::In | Relation::NotIn).then_some(false)
            }
            _ => (!parts.contains(&true)).then_some(false),
        }
    }
}
