//! Turns a term into closures over slots. What does not depend on the walker is worked out once.
//!
//! Only what is quick has closures of its own. The rest, such as a loop, is left to the evaluator, and its results are
//! remembered by the values that it depends on.

use std::collections::BTreeSet;

use super::registers::Registers;
use crate::budget::Stop;
use crate::rules::conditions::{Halt, Miscalculation, Subject};
use crate::rules::evaluation::{Evaluator, Scope};
use crate::rules::expression::{Connective, Operator, Relation};
use crate::rules::plane::{NOWHERE, distance_in, turned};
use crate::rules::term::{FIRST_KEPT, Operation, Term};
use crate::rules::value::Value;
use crate::rules::vocabulary::{Owner, Type, Word};

/// A `let` is written out where it is used, unless that would make more operations than this.
const MOST_INLINED: usize = 400;
/// A slow part forgets all its results once it has so many.
const MOST_REMEMBERED: usize = 1 << 14;

pub enum CompiledTerm<'a> {
    Slot(usize),
    Work(Box<dyn Fn(&mut Registers<'a>) -> i64 + 'a>),
}

impl<'a> CompiledTerm<'a> {
    #[inline(always)]
    pub fn run(&self, registers: &mut Registers<'a>) -> i64 {
        match self {
            CompiledTerm::Slot(slot) => registers.slots[*slot],
            CompiledTerm::Work(work) => work(registers),
        }
    }
}

fn work<'a>(work: impl Fn(&mut Registers<'a>) -> i64 + 'a) -> CompiledTerm<'a> {
    CompiledTerm::Work(Box::new(work))
}

fn of_one<'a>(operand: CompiledTerm<'a>, apply: impl Fn(&mut Registers<'a>, i64) -> i64 + 'a) -> CompiledTerm<'a> {
    work(move |registers| {
        let operand = operand.run(registers);
        apply(registers, operand)
    })
}

fn of_two<'a>(
    [left, right]: [CompiledTerm<'a>; 2],
    apply: impl Fn(&mut Registers<'a>, i64, i64) -> i64 + 'a,
) -> CompiledTerm<'a> {
    work(move |registers| {
        let (left, right) = (left.run(registers), right.run(registers));
        apply(registers, left, right)
    })
}

/// The slots of a term's subject and variables.
#[derive(Clone)]
struct Bindings {
    subject: usize,
    variables: Vec<usize>,
}

pub struct Compiler<'a> {
    pub registers: Registers<'a>,
    pub operations: usize,
    constants: BTreeSet<usize>,
    /// For each `let`, what it uses of the walker, and its size when written out.
    given: Vec<BTreeSet<usize>>,
    sizes: Vec<usize>,
}

impl<'a> Compiler<'a> {
    pub fn new(registers: Registers<'a>) -> Self {
        fn size(term: &Term, sizes: &[usize]) -> usize {
            let own = if let Operation::Call(function) = term.operation { sizes[function] } else { 1 };
            term.parts.iter().fold(own, |sum, part| sum.saturating_add(size(part, sizes)))
        }
        let conditions = registers.evaluator.conditions;
        let sizes = conditions.map_functions(size);
        Self { registers, operations: 0, constants: BTreeSet::new(), given: conditions.given_to_functions(), sizes }
    }

    pub fn rule(&mut self, rule: usize) -> Result<CompiledTerm<'a>, Stop> {
        let conditions = self.registers.evaluator.conditions;
        let (it, bindings) =
            (&conditions.rules[rule], Bindings { subject: self.constant(NOWHERE, Type::Cell), variables: Vec::new() });
        if it.subject == Subject::Whole {
            return self.term(&it.term, &bindings);
        }
        Ok(self.remembered(it.term.given(&self.given), bindings, move |evaluator, _| {
            let instances = conditions.instances(evaluator.plane.sheet, |other| std::ptr::eq(other, it));
            let broken = instances.map(|instance| evaluator.holds(instance)).find(|holds| *holds != Ok(true));
            Ok(broken.unwrap_or(Ok(true))?.into())
        }))
    }

    fn slot(&mut self, value: i64, result: Type) -> usize {
        self.registers.slots.push(value);
        self.registers.types.push(result);
        self.registers.slots.len() - 1
    }

    fn constant(&mut self, value: i64, result: Type) -> usize {
        let slot = self.slot(value, result);
        self.constants.insert(slot);
        slot
    }

    /// The slots that a term depends on, but for those that never change.
    fn inputs(&self, term: &Term, bindings: &Bindings) -> BTreeSet<usize> {
        fn add_bound(term: &Term, bindings: &Bindings, inputs: &mut BTreeSet<usize>) {
            inputs.extend(match term.operation {
                Operation::Variable(variable) => bindings.variables.get(variable).copied(),
                Operation::Subject => Some(bindings.subject),
                _ => None,
            });
            term.parts.iter().for_each(|part| add_bound(part, bindings, inputs));
        }
        let mut inputs = term.given(&self.given);
        add_bound(term, bindings, &mut inputs);
        inputs.retain(|slot| !self.constants.contains(slot));
        inputs
    }

    fn remembered(
        &mut self,
        inputs: BTreeSet<usize>,
        bindings: Bindings,
        evaluate: impl Fn(&mut Evaluator<'a>, &mut Scope) -> Result<Value, Halt> + 'a,
    ) -> CompiledTerm<'a> {
        let (memo, inputs) = (self.registers.memos.len(), Vec::from_iter(inputs));
        let given = FIRST_KEPT + self.registers.evaluator.conditions.kept.len();
        self.registers.memos.push(Default::default());
        self.operations += 10;
        work(move |registers| {
            let first = registers.members.len();
            registers.members.extend(inputs.iter().map(|&slot| registers.slots[slot]));
            if let Some(&known) = registers.memos[memo].get(&registers.members[first..]) {
                registers.members.truncate(first);
                return known;
            }
            let key = registers.members.split_off(first);
            for &slot in inputs.iter().take_while(|&&slot| slot < given) {
                registers.evaluator.suppose(slot, registers.value(slot));
            }
            let variables = bindings.variables.iter().map(|&slot| registers.value(slot)).collect();
            let scope = &mut Scope { subject: registers.slots[bindings.subject], variables };
            let value = registers
                .evaluator
                .budget
                .spend(40)
                .map_err(Halt::Stop)
                .and_then(|()| evaluate(&mut registers.evaluator, scope));
            let value = value.map(|value| registers.packed(&value));
            let value = registers.or_stop(value);
            if registers.memos[memo].len() == MOST_REMEMBERED {
                registers.memos[memo].clear();
            }
            registers.memos[memo].extend(registers.halt.is_none().then_some((key, value)));
            value
        })
    }

    fn term(&mut self, term: &'a Term, bindings: &Bindings) -> Result<CompiledTerm<'a>, Stop> {
        self.registers.evaluator.budget.spend(20 * term.depth)?;
        let inputs = self.inputs(term, bindings);
        if !inputs.is_empty()
            && let Some(code) = self.quick(term, bindings)?
        {
            return Ok(code);
        }
        let (is_constant, operations) = (inputs.is_empty(), self.operations);
        let code = self.remembered(inputs, bindings.clone(), |evaluator, scope| evaluator.value(term, scope));
        let value = is_constant.then(|| code.run(&mut self.registers));
        // A fault counts only if a route meets it, so that part stays as it is.
        match (value, self.registers.halt.take()) {
            (_, Some(Halt::Stop(stop))) => Err(stop),
            (Some(value), None) => {
                self.operations = operations;
                Ok(CompiledTerm::Slot(self.constant(value, term.result)))
            }
            _ => Ok(code),
        }
    }

    fn all<const N: usize>(&mut self, terms: &'a [Term], bindings: &Bindings) -> Result<[CompiledTerm<'a>; N], Stop> {
        Ok(self.list(terms, bindings)?.try_into().unwrap_or_else(|_| unreachable!("types are checked")))
    }

    fn list(&mut self, terms: &'a [Term], bindings: &Bindings) -> Result<Vec<CompiledTerm<'a>>, Stop> {
        terms.iter().map(|term| self.term(term, bindings)).collect()
    }

    fn quick(&mut self, term: &'a Term, bindings: &Bindings) -> Result<Option<CompiledTerm<'a>>, Stop> {
        let parts = &term.parts[..];
        if let Some(given) = term.operation.given() {
            return Ok(Some(CompiledTerm::Slot(given)));
        }
        self.operations += 1;
        Ok(Some(match &term.operation {
            Operation::Variable(variable) => CompiledTerm::Slot(bindings.variables[*variable]),
            Operation::Subject => CompiledTerm::Slot(bindings.subject),
            Operation::HasMark(_) => self.tabled(term, bindings)?,
            Operation::Word(word) => return self.word(*word, term, bindings),
            Operation::Call(function) if self.sizes[*function] <= MOST_INLINED => {
                self.call(*function, parts, bindings)?
            }
            Operation::Not => of_one(self.term(&parts[0], bindings)?, |_, truth| truth ^ 1),
            Operation::Logic(connective) => {
                let (parts, deciding) = (self.list(parts, bindings)?, i64::from(*connective == Connective::Or));
                work(move |registers| deciding ^ i64::from(parts.iter().all(|it| it.run(registers) != deciding)))
            }
            Operation::Choice => {
                let [test, then, otherwise] = self.all(parts, bindings)?;
                work(move |registers| if test.run(registers) != 0 { &then } else { &otherwise }.run(registers))
            }
            Operation::Arithmetic(operators) if term.result == Type::Number => {
                self.arithmetic(operators, parts, bindings)?
            }
            Operation::Arithmetic(operators) if parts[1..].iter().all(|part| part.operation == Operation::List) => {
                self.joined_sets(operators, parts, bindings)?
            }
            Operation::List => self.joined_sets(&[], std::slice::from_ref(term), bindings)?,
            Operation::Comparison(relations) => match relations[..] {
                // Each closure has its relation built in.
                [Relation::Equal] => of_two(self.all(parts, bindings)?, |it, a, b| compare(it, Relation::Equal, a, b)),
                [Relation::Less] => of_two(self.all(parts, bindings)?, |it, a, b| compare(it, Relation::Less, a, b)),
                [relation] => of_two(self.all(parts, bindings)?, move |it, a, b| compare(it, relation, a, b)),
                _ => {
                    let parts = self.list(parts, bindings)?;
                    work(move |registers| {
                        let mut left = parts[0].run(registers);
                        i64::from(relations.iter().zip(&parts[1..]).all(|(&relation, part)| {
                            let right = part.run(registers);
                            compare(registers, relation, std::mem::replace(&mut left, right), right) != 0
                        }))
                    })
                }
            },
            _ => return Ok(None),
        }))
    }

    fn arithmetic(
        &mut self,
        operators: &'a [Operator],
        parts: &'a [Term],
        bindings: &Bindings,
    ) -> Result<CompiledTerm<'a>, Stop> {
        Ok(match *operators {
            [Operator::Add] => of_two(self.all(parts, bindings)?, |it, a, b| it.or_halt(Operator::Add.apply(a, b))),
            [operator] => of_two(self.all(parts, bindings)?, move |it, a, b| it.or_halt(operator.apply(a, b))),
            _ => {
                let parts = self.list(parts, bindings)?;
                work(move |registers| {
                    operators.iter().zip(&parts[1..]).fold(parts[0].run(registers), |so_far, (operator, part)| {
                        let operand = part.run(registers);
                        registers.or_halt(operator.apply(so_far, operand))
                    })
                })
            }
        })
    }

    fn call(&mut self, function: usize, parts: &'a [Term], bindings: &Bindings) -> Result<CompiledTerm<'a>, Stop> {
        let (mut slots, mut arguments) = (Vec::new(), Vec::new());
        for part in parts {
            slots.push(match self.term(part, bindings)? {
                CompiledTerm::Slot(slot) => slot,
                code => {
                    arguments.push((self.slot(0, part.result), code));
                    self.registers.slots.len() - 1
                }
            });
        }
        let body = &self.registers.evaluator.conditions.functions[function];
        let body = self.term(body, &Bindings { subject: slots.remove(0), variables: slots })?;
        if arguments.is_empty() {
            return Ok(body);
        }
        Ok(work(move |registers| {
            arguments.iter().for_each(|(slot, argument)| registers.slots[*slot] = argument.run(registers));
            body.run(registers)
        }))
    }

    /// A set, and lists that are added to it or taken from it in turn. Only the last result gets a number.
    fn joined_sets(
        &mut self,
        operators: &[Operator],
        parts: &'a [Term],
        bindings: &Bindings,
    ) -> Result<CompiledTerm<'a>, Stop> {
        let mut changes = Vec::new();
        for (&operator, part) in [Operator::Add].iter().chain(operators).zip(parts) {
            let is_list = part.operation == Operation::List;
            let operands = self.list(if is_list { &part.parts } else { std::slice::from_ref(part) }, bindings)?;
            changes.extend(operands.into_iter().map(|code| (operator == Operator::Add, is_list, code)));
        }
        Ok(work(move |registers| {
            let first = registers.members.len();
            for (adds, is_member, code) in &changes {
                let (value, members) = (code.run(registers), &mut registers.members);
                match (is_member, members[first..].binary_search(&value), adds) {
                    (false, ..) => members.extend_from_slice(registers.sets.list(value as u32)),
                    (true, Err(place), true) => members.insert(first + place, value),
                    (true, Ok(place), false) => _ = members.remove(first + place),
                    _ => {}
                }
            }
            registers.take_set(first)
        }))
    }

    fn word(&mut self, word: Word, term: &'a Term, bindings: &Bindings) -> Result<Option<CompiledTerm<'a>>, Stop> {
        let parts = &term.parts[..];
        Ok(Some(match word {
            Word::Next => of_two(self.all(parts, bindings)?, |it, cell, way| it.evaluator.plane.next(cell, way)),
            Word::Open => {
                of_two(self.all(parts, bindings)?, |it, cell, way| it.evaluator.plane.is_open(cell, way).into())
            }
            Word::At => of_two(self.all(parts, bindings)?, |it, row, column| it.evaluator.plane.at(row, column)),
            Word::Lesser => of_two(self.all(parts, bindings)?, |_, one, other| one.min(other)),
            Word::Greater => of_two(self.all(parts, bindings)?, |_, one, other| one.max(other)),
            Word::Abs => of_one(self.term(&parts[0], bindings)?, |it, number| {
                it.or_halt(number.checked_abs().ok_or(Miscalculation::Overflow))
            }),
            Word::Len => of_one(self.term(&parts[0], bindings)?, |it, set| it.sets.list(set as u32).len() as i64),
            Word::Back | Word::ToLeft | Word::ToRight => {
                of_one(self.term(&parts[0], bindings)?, move |_, way| turned(word, way))
            }
            Word::Door => {
                let sheet = self.registers.evaluator.plane.sheet;
                of_one(self.term(&parts[0], bindings)?, move |_, cell| {
                    (cell != NOWHERE && sheet.is_door(cell as usize)).into()
                })
            }
            Word::Distance if self.inputs(&parts[1], bindings).is_empty() => {
                let [cell, CompiledTerm::Slot(sources)] = self.all(parts, bindings)? else { return Ok(None) };
                let (sources, Evaluator { plane, budget, .. }) =
                    (self.registers.value(sources), &mut self.registers.evaluator);
                let distances = plane.distances(sources.set(), budget)?;
                self.registers.evaluator.keep(size_of_val(&distances[..]))?;
                of_one(cell, move |_, cell| distance_in(&distances, cell))
            }
            _ if word.entry().owner == Owner::OfCell && parts.len() == 1 && term.result.member().is_none() => {
                self.tabled(term, bindings)?
            }
            _ => return Ok(None),
        }))
    }

    /// A number, a truth or a direction that a cell has. The evaluator is asked once for each cell.
    fn tabled(&mut self, term: &'a Term, bindings: &Bindings) -> Result<CompiledTerm<'a>, Stop> {
        let of_subject =
            Term::new(term.operation.clone(), vec![Term::new(Operation::Subject, Vec::new(), Type::Cell)], term.result);
        let (table, entries) = (self.registers.tables.len(), self.registers.evaluator.plane.area() + 1);
        self.registers.evaluator.keep(entries * size_of::<u32>())?;
        self.registers.tables.push(vec![0; entries]);
        Ok(of_one(self.term(&term.parts[0], bindings)?, move |registers, cell| {
            match registers.tables[table][(cell + 1) as usize] {
                0 => {
                    let value = registers.evaluator.value(&of_subject, &mut Scope::of(cell));
                    let value = value
                        .map(|it| it.one())
                        .inspect(|value| registers.tables[table][(cell + 1) as usize] = (value + 2) as u32);
                    registers.or_stop(value)
                }
                entry => i64::from(entry) - 2,
            }
        }))
    }
}

#[inline(always)]
fn compare(registers: &Registers<'_>, relation: Relation, left: i64, right: i64) -> i64 {
    let holds = || registers.sets.list(right as u32).binary_search(&left).is_ok();
    i64::from(match relation {
        Relation::Equal => left == right,
        Relation::Unequal => left != right,
        Relation::Less => left < right,
        Relation::AtMost => left <= right,
        Relation::Greater => left > right,
        Relation::AtLeast => left >= right,
        Relation::In => holds(),
        Relation::NotIn => !holds(),
    })
}
