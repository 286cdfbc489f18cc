//! Turns rules into a circuit over whatever a solution may draw. What does not depend on the drawing is left to the
//! evaluator, so each rule shrinks to the few links that matter at its cell.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::circuit::{Circuit, Literal};
use super::conditions::{Conditions, Halt, Instance, Miscalculation, Purpose};
use super::evaluation::{Evaluator, Scope};
use super::expression::{Connective, Operator, Relation};
use super::sheet::{COMPASS, Offset, Sheet};
use super::sums::Sum;
use super::term::{Operation, Term};
use super::value::Value;
use super::vocabulary::{Type, Word};
use crate::budget::Budget;

/// The literals for what a solution draws. They mean what those of [`super::Drawing`] do.
pub trait Unknowns {
    fn circuit(&mut self) -> &mut Circuit;
    fn visits(&mut self, cell: usize) -> Literal;
    fn joins(&mut self, cells: [usize; 2]) -> Literal;
    fn goes_straight(&mut self, cell: usize) -> Literal;
    fn turns(&mut self, cell: usize) -> Literal;
    fn uses_side(&mut self, cell: usize, side: Offset) -> Literal;
    fn encloses(&mut self, cell: usize) -> Literal;
    fn ends_at(&mut self, cell: usize) -> Literal;
}

/// Possible members, ascending, each with whether it is one.
type OpenSet = Rc<[(i64, Literal)]>;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Symbol {
    /// A cell or a direction, which never depends on the drawing.
    Fixed(i64),
    Truth(Literal),
    Number(Sum),
    Set(OpenSet),
}

impl Symbol {
    fn fixed(&self) -> i64 {
        if let Symbol::Fixed(value) = self { *value } else { unreachable!("types are checked") }
    }

    fn truth(&self) -> Literal {
        if let Symbol::Truth(truth) = self { *truth } else { unreachable!("types are checked") }
    }

    fn number(self) -> Sum {
        if let Symbol::Number(sum) = self { sum } else { unreachable!("types are checked") }
    }

    fn set(&self) -> &OpenSet {
        if let Symbol::Set(members) = self { members } else { unreachable!("types are checked") }
    }

    fn bytes(&self) -> usize {
        match self {
            Symbol::Number(sum) => sum.bytes(),
            Symbol::Set(members) => size_of::<Self>() + size_of_val(&**members),
            Symbol::Fixed(_) | Symbol::Truth(_) => size_of::<Self>(),
        }
    }
}

/// The evaluator's scope, and the arguments that it cannot hold because they depend on the drawing.
#[derive(Clone, PartialEq, Eq, Hash)]
struct OpenScope {
    fixed: Scope,
    drawn: Vec<Option<Symbol>>,
}

struct Unfolder<'a> {
    evaluator: Evaluator<'a>,
    unknowns: &'a mut dyn Unknowns,
    known: FxHashMap<(usize, OpenScope), Symbol>,
    /// How much of the circuit's memory has been declared.
    declared: usize,
}

impl Conditions {
    /// A literal for each rule wherever it asks anything. A solution keeps the rules exactly when all are true.
    pub fn unfold(
        &self,
        sheet: &dyn Sheet,
        unknowns: &mut dyn Unknowns,
        budget: &Budget,
    ) -> Result<Vec<(Instance, Literal)>, Halt> {
        let (mut unfolder, mut demands) =
            (Unfolder::new(Evaluator::new(self, sheet, None, budget)?, unknowns), Vec::new());
        for instance in self.instances(sheet, |rule| rule.is_demand() && !rule.term.uses_walker) {
            unfolder.demand(instance, Literal::TRUE, &mut demands)?;
        }
        for cell in (0..unfolder.evaluator.plane.area()).take_while(|_| self.is_about_end()) {
            let is_end = unfolder.unknowns.ends_at(cell);
            if is_end != Literal::FALSE {
                unfolder.evaluator.suppose_end(cell);
                unfolder.known.retain(|&(function, _), _| !self.functions[function].uses_walker);
                for instance in self.instances(sheet, |rule| rule.is_demand() && rule.term.uses_walker) {
                    unfolder.demand(instance, is_end, &mut demands)?;
                }
            }
        }
        Ok(demands)
    }

    /// For each cell, whether a solution shades it. `None` if there is no `shade`, or one depends on the walker.
    pub fn unfold_shading(
        &self,
        sheet: &dyn Sheet,
        unknowns: &mut dyn Unknowns,
        budget: &Budget,
    ) -> Result<Option<Vec<Literal>>, Halt> {
        let shades = || self.rules.iter().filter(|rule| rule.purpose == Purpose::Shade);
        if shades().next().is_none() || shades().any(|rule| rule.term.uses_walker) {
            return Ok(None);
        }
        let mut unfolder = Unfolder::new(Evaluator::new(self, sheet, None, budget)?, unknowns);
        let mut shaded = vec![Literal::FALSE; unfolder.evaluator.plane.area()];
        for instance in self.instances(sheet, |rule| rule.purpose == Purpose::Shade) {
            let (cell, truth) = (instance.cell.expect("`shade` is about a cell"), unfolder.truth(instance)?);
            shaded[cell] = unfolder.circuit().or(shaded[cell], truth);
        }
        Ok(Some(shaded))
    }
}

impl<'a> Unfolder<'a> {
    fn new(evaluator: Evaluator<'a>, unknowns: &'a mut dyn Unknowns) -> Self {
        Self { evaluator, known: FxHashMap::default(), declared: unknowns.circuit().bytes(), unknowns }
    }

    fn truth(&mut self, instance: Instance) -> Result<Literal, Halt> {
        self.evaluator.instance = instance;
        let mut scope = OpenScope { fixed: instance.scope(), drawn: Vec::new() };
        Ok(self.symbol(&self.evaluator.conditions.rules[instance.rule].term, &mut scope)?.truth())
    }

    fn circuit(&mut self) -> &mut Circuit {
        self.unknowns.circuit()
    }

    fn demand(
        &mut self,
        instance: Instance,
        guard: Literal,
        demands: &mut Vec<(Instance, Literal)>,
    ) -> Result<(), Halt> {
        let truth = self.truth(instance)?;
        let demand = self.circuit().or(!guard, truth);
        if demand != Literal::TRUE {
            self.evaluator.keep(2 * size_of::<(Instance, Literal)>())?;
            demands.push((instance, demand));
        }
        Ok(())
    }

    fn symbol(&mut self, term: &Term, scope: &mut OpenScope) -> Result<Symbol, Halt> {
        if !term.is_drawn {
            return Ok(match (self.evaluator.value(term, &mut scope.fixed)?, term.result) {
                (Value::One(truth), Type::Truth) => Symbol::Truth((truth != 0).into()),
                (Value::One(number), Type::Number) => Symbol::Number(i128::from(number).into()),
                (Value::One(value), _) => Symbol::Fixed(value),
                (Value::Set(set), _) => {
                    self.evaluator.budget.spend(set.len())?;
                    Symbol::Set(set.iter().map(|&member| (member, Literal::TRUE)).collect())
                }
            });
        }
        let symbol = self.drawn(term, scope)?;
        let grown = self.circuit().bytes() - self.declared;
        self.declared += grown;
        self.evaluator.keep(grown)?;
        self.evaluator.budget.spend((grown + symbol.bytes()) / 8)?;
        self.within_64_bits(symbol)
    }

    fn within_64_bits(&self, symbol: Symbol) -> Result<Symbol, Halt> {
        match &symbol {
            Symbol::Number(sum) if !sum.is_within_64_bits() => Err(self.evaluator.fault(Miscalculation::Overflow)),
            _ => Ok(symbol),
        }
    }

    fn drawn(&mut self, term: &Term, scope: &mut OpenScope) -> Result<Symbol, Halt> {
        let parts = &term.parts[..];
        Ok(match &term.operation {
            Operation::Variable(slot) => scope.drawn[*slot].clone().expect("only an argument depends on the drawing"),
            Operation::Word(word) if word.is_about_drawing() => {
                let mut operands = [0; 2];
                for (operand, part) in operands.iter_mut().zip(parts) {
                    *operand = self.evaluator.value(part, &mut scope.fixed)?.one();
                }
                self.of_drawing(*word, operands)
            }
            Operation::Word(word) => {
                let operands = parts.iter().map(|part| Ok((Literal::TRUE, self.symbol(part, scope)?)));
                let operands = operands.collect::<Result<_, Halt>>()?;
                self.gather(*word, operands)?
            }
            Operation::Call(function) => self.call(*function, parts, scope)?,
            Operation::Gather(word) => {
                let items = self.items(&parts[0], Some(*word), scope)?;
                self.gather(*word, items)?
            }
            Operation::Collect => {
                let items = self.items(&parts[0], None, scope)?;
                self.set_of(items.into_iter().map(|(guard, member)| (member.fixed(), guard)))
            }
            Operation::Not => Symbol::Truth(!self.symbol(&parts[0], scope)?.truth()),
            Operation::Logic(connective) => {
                let (is_or, mut truths) = (*connective == Connective::Or, Vec::new());
                for part in parts {
                    match self.symbol(part, scope)?.truth().negated_if(is_or) {
                        Literal::FALSE => return Ok(Symbol::Truth(is_or.into())),
                        Literal::TRUE => {}
                        truth => truths.push(truth),
                    }
                }
                Symbol::Truth(self.circuit().all(truths).negated_if(is_or))
            }
            Operation::Arithmetic(operators) => {
                let mut so_far = self.symbol(&parts[0], scope)?;
                for (&operator, part) in operators.iter().zip(&parts[1..]) {
                    let operand = self.symbol(part, scope)?;
                    let result = self.calculate(operator, so_far, operand)?;
                    so_far = self.within_64_bits(result)?;
                }
                so_far
            }
            Operation::Comparison(relations) => {
                let (mut left, mut holds) = (self.symbol(&parts[0], scope)?, Literal::TRUE);
                for (&relation, part) in relations.iter().zip(&parts[1..]) {
                    let right = self.symbol(part, scope)?;
                    let next = self.compare(relation, left, &right);
                    (left, holds) = (right, self.circuit().and(holds, next));
                    if holds == Literal::FALSE {
                        break;
                    }
                }
                Symbol::Truth(holds)
            }
            Operation::Choice => {
                let test = self.symbol(&parts[0], scope)?.truth();
                if let Some(holds) = test.constant() {
                    return self.symbol(&parts[if holds { 1 } else { 2 }], scope);
                }
                match (self.symbol(&parts[1], scope)?, self.symbol(&parts[2], scope)?) {
                    (Symbol::Truth(then), otherwise) => {
                        Symbol::Truth(self.circuit().choose(test, then, otherwise.truth()))
                    }
                    (then, otherwise) => {
                        Symbol::Number(self.circuit().choose_sum(test, &then.number(), &otherwise.number()))
                    }
                }
            }
            other => unreachable!("{other:?} cannot depend on the drawing"),
        })
    }

    fn call(&mut self, function: usize, parts: &[Term], scope: &mut OpenScope) -> Result<Symbol, Halt> {
        let subject = self.evaluator.value(&parts[0], &mut scope.fixed)?.one();
        let mut inner = OpenScope { fixed: Scope::of(subject), drawn: Vec::new() };
        for part in &parts[1..] {
            let value = if part.is_drawn { Value::One(0) } else { self.evaluator.value(part, &mut scope.fixed)? };
            inner.fixed.variables.push(value);
            inner.drawn.push(part.is_drawn.then(|| self.symbol(part, scope)).transpose()?);
        }
        let mut key = (function, inner);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let symbol = self.symbol(&self.evaluator.conditions.functions[function], &mut key.1)?;
        self.evaluator.keep(300 + symbol.bytes() + key.1.drawn.iter().flatten().map(Symbol::bytes).sum::<usize>())?;
        self.known.insert(key, symbol.clone());
        Ok(symbol)
    }

    /// Each item of a loop, with whether it counts. It stops at one that decides `any` or `all`.
    fn items(
        &mut self,
        term: &Term,
        word: Option<Word>,
        scope: &mut OpenScope,
    ) -> Result<Vec<(Literal, Symbol)>, Halt> {
        let (mut items, mut bytes, mut memory) = (Vec::new(), 0, self.evaluator.budget.hold(0)?);
        self.each_item(term, Literal::TRUE, scope, &mut |guard, item| {
            let deciding = Literal::from(word == Some(Word::Any));
            let is_decided =
                matches!(word, Some(Word::Any | Word::All)) && guard == Literal::TRUE && item.truth() == deciding;
            bytes += 3 * item.bytes();
            memory.grow_to(bytes)?;
            items.push((guard, item));
            Ok(is_decided)
        })?;
        Ok(items)
    }

    /// Returns whether `take` has had enough.
    fn each_item(
        &mut self,
        term: &Term,
        guard: Literal,
        scope: &mut OpenScope,
        take: &mut dyn FnMut(Literal, Symbol) -> Result<bool, Halt>,
    ) -> Result<bool, Halt> {
        match term.operation {
            _ if guard == Literal::FALSE => Ok(false),
            Operation::For => {
                for &(member, is_member) in self.symbol(&term.parts[0], scope)?.set().iter() {
                    let guard = self.circuit().and(guard, is_member);
                    scope.fixed.variables.push(Value::One(member));
                    let has_enough = self.each_item(&term.parts[1], guard, scope, take)?;
                    scope.fixed.variables.pop();
                    if has_enough {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            Operation::Filter => {
                let test = self.symbol(&term.parts[0], scope)?.truth();
                let guard = self.circuit().and(guard, test);
                self.each_item(&term.parts[1], guard, scope, take)
            }
            _ => take(guard, self.symbol(term, scope)?),
        }
    }

    /// Applies a word to the items of a loop, or to its arguments.
    fn gather(&mut self, word: Word, mut items: Vec<(Literal, Symbol)>) -> Result<Symbol, Halt> {
        let (budget, circuit) = (self.evaluator.budget, self.unknowns.circuit());
        let mut total = Sum::default();
        match word {
            Word::Any | Word::All => {
                let is_all = word == Word::All;
                let deciding = items.iter().map(|(guard, item)| circuit.and(*guard, item.truth().negated_if(is_all)));
                let deciding = Vec::from_iter(deciding);
                return Ok(Symbol::Truth(circuit.any(deciding).negated_if(is_all)));
            }
            Word::Count => items.iter().for_each(|(guard, item)| total.add_if(circuit.and(*guard, item.truth()), 1)),
            Word::Len => items[0].1.set().iter().for_each(|&(_, is_member)| total.add_if(is_member, 1)),
            Word::Total => {
                for (guard, item) in items {
                    total = total.plus(&circuit.choose_sum(guard, &item.number(), &Sum::default()));
                }
            }
            Word::Abs => total = circuit.map(&items.remove(0).1.number(), i128::abs, budget)?,
            _ => {
                let sign = if matches!(word, Word::Least | Word::Lesser) { -1 } else { 1 };
                let signed = Vec::from_iter(items.into_iter().map(|(guard, item)| (guard, item.number().times(sign))));
                total = circuit.greatest(&signed, budget)?.times(sign);
            }
        }
        Ok(Symbol::Number(total))
    }

    fn set_of(&mut self, members: impl Iterator<Item = (i64, Literal)>) -> Symbol {
        let mut ways = BTreeMap::<i64, Vec<Literal>>::new();
        members
            .filter(|it| it.1 != Literal::FALSE)
            .for_each(|(member, guard)| ways.entry(member).or_default().push(guard));
        Symbol::Set(ways.into_iter().map(|(member, guards)| (member, self.circuit().any(guards))).collect())
    }

    fn calculate(&mut self, operator: Operator, left: Symbol, right: Symbol) -> Result<Symbol, Halt> {
        if let (Symbol::Set(left), Symbol::Set(right)) = (&left, &right) {
            let mut members = left.to_vec();
            match operator {
                Operator::Add => members.extend(right.iter()),
                _ => members
                    .iter_mut()
                    .for_each(|(member, guard)| *guard = self.circuit().and(*guard, !holding(right, *member))),
            }
            self.evaluator.budget.spend(20 * members.len())?;
            return Ok(self.set_of(members.into_iter()));
        }
        let (left, right, budget) = (left.number(), right.number(), self.evaluator.budget);
        self.evaluator.budget.hold(2 * (left.bytes() + right.bytes()))?;
        Ok(Symbol::Number(match (operator, right.constant()) {
            (Operator::Add, _) => left.plus(&right),
            (Operator::Subtract, _) => left.plus(&right.times(-1)),
            (Operator::Multiply, Some(factor)) => left.times(factor),
            (Operator::Multiply, None) => right.times(left.constant().expect("one factor is fixed")),
            (_, None) => unreachable!("a divisor is fixed"),
            (_, Some(divisor @ ..=0)) => return Err(self.evaluator.fault(Miscalculation::Divisor(divisor as i64))),
            (Operator::Divide, Some(divisor)) => self.circuit().map(&left, |it| it.div_euclid(divisor), budget)?,
            (Operator::Remainder, Some(2)) => self.circuit().parity(&left),
            (Operator::Remainder, Some(divisor)) => self.circuit().map(&left, |it| it.rem_euclid(divisor), budget)?,
        }))
    }

    fn compare(&mut self, relation: Relation, left: Symbol, right: &Symbol) -> Literal {
        let circuit = self.circuit();
        let holds = match (left, right) {
            (Symbol::Fixed(member), Symbol::Set(set)) => holding(set, member),
            (Symbol::Fixed(left), right) => (left == right.fixed()).into(),
            (Symbol::Truth(left), right) => !circuit.differ(left, right.truth()),
            (Symbol::Set(left), right) => {
                let members = left.iter().chain(right.set().iter());
                let differences = members.map(|&(it, _)| circuit.differ(holding(&left, it), holding(right.set(), it)));
                let differences = Vec::from_iter(differences);
                !circuit.any(differences)
            }
            (Symbol::Number(left), right) => {
                let excess = left.plus(&right.clone().number().times(-1));
                match relation {
                    Relation::AtLeast | Relation::Less => circuit.at_least(&excess, 0),
                    Relation::Greater | Relation::AtMost => circuit.at_least(&excess, 1),
                    _ => circuit.equals(&excess, 0),
                }
            }
        };
        holds.negated_if(matches!(relation, Relation::Unequal | Relation::NotIn | Relation::Less | Relation::AtMost))
    }

    fn of_drawing(&mut self, word: Word, [cell, direction]: [i64; 2]) -> Symbol {
        let (plane, unknowns, real) = (&self.evaluator.plane, &mut *self.unknowns, usize::try_from(cell).ok());
        let truth = match word {
            Word::Visited => real.map(|cell| unknowns.visits(cell)),
            Word::Goes => plane.pair(cell, direction).map(|pair| unknowns.joins(pair)),
            Word::Straight => real.map(|cell| unknowns.goes_straight(cell)),
            Word::Turn => real.map(|cell| unknowns.turns(cell)),
            Word::Inside => real.map(|cell| unknowns.encloses(cell)),
            Word::Side => real.zip(COMPASS.get(direction as usize)).map(|(cell, &side)| unknowns.uses_side(cell, side)),
            Word::Linked => {
                let links = plane.near(cell, false).map(|near| (near, unknowns.joins([cell as usize, near as usize])));
                return Symbol::Set(links.filter(|link| link.1 != Literal::FALSE).collect());
            }
            Word::Run => {
                let rungs = plane.pairs_along(cell, direction).scan(Literal::TRUE, |so_far, pair| {
                    let link = unknowns.joins(pair);
                    *so_far = unknowns.circuit().and(*so_far, link);
                    (*so_far != Literal::FALSE).then_some((*so_far, 1))
                });
                let mut length = Sum::default();
                length.add_ladder(rungs);
                return Symbol::Number(length);
            }
            _ => unreachable!("{word:?} is not about the drawing"),
        };
        Symbol::Truth(truth.unwrap_or(Literal::FALSE))
    }
}

/// Whether the set holds this member.
fn holding(set: &OpenSet, member: i64) -> Literal {
    set.binary_search_by_key(&member, |it| it.0).map_or(Literal::FALSE, |place| set[place].1)
}
