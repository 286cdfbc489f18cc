//! Works rules out for one solution, as plainly as possible. Every solution that a solver finds is held against this.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::conditions::{Condition, Conditions, Halt, Instance, Miscalculation, Purpose};
use super::expression::{Connective, Operator, Relation};
use super::plane::{NO_DIRECTION, NOWHERE, Plane, turned};
use super::sheet::{COMPASS, Offset, Sheet};
use super::term::{FIRST_KEPT, HERE, Operation, Term};
use super::value::Value;
use super::vocabulary::{Owner, Type, Word};
use crate::budget::{Budget, Hold, Stop};

/// What a solution draws.
pub trait Drawing {
    fn visits(&self, cell: usize) -> bool;
    fn joins(&self, cells: [usize; 2]) -> bool;
    fn uses_side(&self, cell: usize, side: Offset) -> bool;
    fn encloses(&self, cell: usize) -> bool;
    /// The cell where it ends.
    fn end(&self) -> usize;
    /// The kept values, as they then are.
    fn kept(&self) -> Vec<Value>;
}

/// What a term can see besides the puzzle.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Scope {
    pub subject: i64,
    pub variables: Vec<Value>,
}

impl Scope {
    /// With no variables.
    pub fn of(subject: i64) -> Self {
        Self { subject, variables: Vec::new() }
    }
}

pub struct Evaluator<'a> {
    pub conditions: &'a Conditions,
    pub plane: Plane<'a>,
    /// Without one, only terms that do not depend on it may be asked.
    drawing: Option<&'a dyn Drawing>,
    /// What is given of the walker.
    given: Vec<Value>,
    /// While this is a list, it gains each cell that is sought in a kept set, added to one or taken from one.
    pub asked: Option<Vec<i64>>,
    /// What is being worked out, for a fault to name.
    pub instance: Instance,
    /// A `let` is worked out once for each cell and arguments, so that those which use another twice stay cheap.
    known: FxHashMap<(usize, Scope), Value>,
    /// The same for those that depend on the walker, and how many of the bytes they take.
    known_for_now: (FxHashMap<(usize, Scope), Value>, usize),
    bytes: usize,
    memory: Hold<'a>,
    pub budget: &'a Budget,
}

impl Conditions {
    /// The first so many rules that a solution breaks, and where. With no drawing, only those that need none are tried.
    pub fn broken(
        &self,
        sheet: &dyn Sheet,
        drawing: Option<&dyn Drawing>,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Instance>, Halt> {
        let mut evaluator = Evaluator::new(self, sheet, drawing, budget)?;
        let can_tell = |rule: &Condition| drawing.is_some() || !rule.term.is_drawn && !rule.term.uses_walker;
        let instances = self.instances(sheet, |rule| rule.is_demand() && can_tell(rule));
        instances
            .filter_map(|it| evaluator.holds(it).map(|holds| (!holds).then_some(it)).transpose())
            .take(most)
            .collect()
    }

    /// Whether a solution keeps the `each` rules at this one cell.
    pub fn hold_at(
        &self,
        cell: usize,
        sheet: &dyn Sheet,
        drawing: &dyn Drawing,
        budget: &Budget,
    ) -> Result<bool, Halt> {
        let mut evaluator = Evaluator::new(self, sheet, Some(drawing), budget)?;
        for rule in (0..self.rules.len()).filter(|&rule| self.is_about_cell(rule) && self.is_demand(rule)) {
            if !evaluator.holds(Instance { rule, cell: Some(cell) })? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// For rules that are not about the drawing: each of these ends, with each rule that it breaks.
    pub fn refusals(
        &self,
        sheet: &dyn Sheet,
        ends: impl Iterator<Item = usize>,
        budget: &Budget,
    ) -> Result<Vec<(usize, Instance)>, Halt> {
        let (mut evaluator, mut refusals) = (Evaluator::new(self, sheet, None, budget)?, Vec::new());
        for end in ends {
            evaluator.suppose_end(end);
            for instance in self.instances(sheet, |rule| rule.is_demand() && rule.term.uses_walker) {
                if !evaluator.holds(instance)? {
                    evaluator.keep(2 * size_of::<(usize, Instance)>())?;
                    refusals.push((end, instance));
                }
            }
        }
        Ok(refusals)
    }

    /// The cells that any `shade` is true of, ascending.
    pub fn shaded(&self, sheet: &dyn Sheet, drawing: &dyn Drawing, budget: &Budget) -> Result<Vec<usize>, Halt> {
        let (mut evaluator, mut shaded) = (Evaluator::new(self, sheet, Some(drawing), budget)?, Vec::new());
        for instance in self.instances(sheet, |rule| rule.purpose == Purpose::Shade) {
            if evaluator.holds(instance)? {
                shaded.extend(instance.cell);
            }
        }
        shaded.sort_unstable();
        shaded.dedup();
        Ok(shaded)
    }
}

impl Instance {
    pub(super) fn scope(self) -> Scope {
        Scope::of(self.cell.map_or(NOWHERE, |cell| cell as i64))
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(
        conditions: &'a Conditions,
        sheet: &'a dyn Sheet,
        drawing: Option<&'a dyn Drawing>,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let plane = Plane::new(sheet);
        let mut given = vec![Value::One(NOWHERE); FIRST_KEPT];
        given[HERE] = Value::One(drawing.map_or(NOWHERE, |it| it.end() as i64));
        given.extend(drawing.map_or_else(|| vec![Value::One(0); conditions.kept.len()], Drawing::kept));
        let (bytes, instance) = (plane.area() * Plane::BYTES_FOR_A_CELL, Instance { rule: 0, cell: None });
        let (known, known_for_now, memory) = (FxHashMap::default(), Default::default(), budget.hold(bytes)?);
        Ok(Self {
            conditions,
            plane,
            drawing,
            given,
            asked: None,
            instance,
            known,
            known_for_now,
            bytes,
            memory,
            budget,
        })
    }

    pub fn suppose_end(&mut self, cell: usize) {
        self.suppose(HERE, Value::One(cell as i64));
    }

    /// Changes one of the things that are given of the walker.
    pub fn suppose(&mut self, given: usize, value: Value) {
        self.given[given] = value;
        if self.known_for_now.1 > 0 {
            self.bytes -= std::mem::take(&mut self.known_for_now).1;
        }
    }

    pub fn holds(&mut self, instance: Instance) -> Result<bool, Halt> {
        self.instance = instance;
        self.truth(&self.conditions.rules[instance.rule].term, &mut instance.scope())
    }

    /// Declares memory that is kept until the end.
    pub fn keep(&mut self, bytes: usize) -> Result<(), Stop> {
        self.bytes += bytes;
        self.memory.grow_to(self.bytes)
    }

    pub fn fault(&self, miscalculation: Miscalculation) -> Halt {
        Halt::Fault(self.instance, miscalculation)
    }

    fn truth(&mut self, term: &Term, scope: &mut Scope) -> Result<bool, Halt> {
        Ok(self.value(term, scope)?.one() != 0)
    }

    pub fn value(&mut self, term: &Term, scope: &mut Scope) -> Result<Value, Halt> {
        self.budget.spend(3)?;
        let parts = &term.parts[..];
        Ok(match &term.operation {
            Operation::Constant(value) => Value::One(*value),
            Operation::Variable(slot) => scope.variables[*slot].clone(),
            Operation::Subject => Value::One(scope.subject),
            Operation::Kept(kept) => self.given[FIRST_KEPT + kept].clone(),
            Operation::Word(_) if term.uses_walker && parts.is_empty() => {
                self.given[term.operation.given().expect("the word is about the walker")].clone()
            }
            Operation::Word(word) => {
                let mut operands = [Value::One(0), Value::One(0)];
                for (operand, part) in operands.iter_mut().zip(parts) {
                    *operand = self.value(part, scope)?;
                }
                let value = self.word(*word, &operands)?;
                self.budget.spend(if let Value::Set(set) = &value {
                    10 + set.len().min(self.plane.area().isqrt())
                } else {
                    2
                })?;
                value
            }
            Operation::HasMark(mark) => {
                let cell = self.value(&parts[0], scope)?.one();
                (cell != NOWHERE && self.plane.sheet.has_mark(cell as usize, *mark)).into()
            }
            Operation::Call(function) => self.call(*function, parts, scope)?,
            Operation::Gather(word) => Value::One(self.gather(*word, &parts[0], scope)?),
            Operation::Collect => {
                let mut members = rustc_hash::FxHashSet::default();
                _ = self.each_item(&parts[0], scope, &mut |item| {
                    members.insert(item);
                    ControlFlow::Continue(())
                })?;
                Value::of_members(members)
            }
            Operation::For | Operation::Filter => unreachable!("a loop is always gathered"),
            Operation::List => {
                let members = parts.iter().map(|part| Ok(self.value(part, scope)?.one()));
                Value::of_members(members.collect::<Result<Vec<_>, Halt>>()?)
            }
            Operation::Not => (!self.truth(&parts[0], scope)?).into(),
            Operation::Logic(connective) => {
                let deciding = *connective == Connective::Or;
                for part in parts {
                    if self.truth(part, scope)? == deciding {
                        return Ok(deciding.into());
                    }
                }
                (!deciding).into()
            }
            Operation::Arithmetic(operators) => {
                let mut so_far = self.value(&parts[0], scope)?;
                for (&operator, part) in operators.iter().zip(&parts[1..]) {
                    let operand = self.value(part, scope)?;
                    if let (Some(asked), Value::Set(set)) =
                        (self.asked.as_mut().filter(|_| parts[0].uses_kept), &operand)
                    {
                        asked.extend_from_slice(set);
                    }
                    so_far = self.calculate(operator, &so_far, &operand)?;
                }
                so_far
            }
            Operation::Comparison(relations) => {
                let mut left = self.value(&parts[0], scope)?;
                for (&relation, part) in relations.iter().zip(&parts[1..]) {
                    let right = self.value(part, scope)?;
                    if let (Some(asked), Value::One(cell), Type::Cells) =
                        (self.asked.as_mut().filter(|_| part.uses_kept), &left, part.result)
                    {
                        asked.push(*cell);
                    }
                    if !self.compare(relation, &left, &right)? {
                        return Ok(false.into());
                    }
                    left = right;
                }
                true.into()
            }
            Operation::Choice => {
                let chosen = if self.truth(&parts[0], scope)? { 1 } else { 2 };
                self.value(&parts[chosen], scope)?
            }
        })
    }

    fn call(&mut self, function: usize, parts: &[Term], scope: &mut Scope) -> Result<Value, Halt> {
        let subject = self.value(&parts[0], scope)?.one();
        let variables = parts[1..].iter().map(|part| self.value(part, scope)).collect::<Result<_, _>>()?;
        let mut key = (function, Scope { subject, variables });
        let body = &self.conditions.functions[function];
        // One that is handed a kept set must ask about its cells again in each run.
        let is_for_now = body.uses_walker || body.uses_kept;
        if let Some(known) = if is_for_now { &self.known_for_now.0 } else { &self.known }.get(&key) {
            return Ok(known.clone());
        }
        let value = self.value(body, &mut key.1)?;
        let size = |value: &Value| if let Value::Set(set) = value { 24 + 8 * set.len() } else { 24 };
        let bytes = 160 + size(&value) + key.1.variables.iter().map(size).sum::<usize>();
        self.keep(bytes)?;
        self.known_for_now.1 += if is_for_now { bytes } else { 0 };
        if is_for_now { &mut self.known_for_now.0 } else { &mut self.known }.insert(key, value.clone());
        Ok(value)
    }

    fn each_item(
        &mut self,
        term: &Term,
        scope: &mut Scope,
        take: &mut impl FnMut(i64) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Halt> {
        match term.operation {
            Operation::For => {
                // A large grid has few cells with a mark, and many rules begin by finding them.
                let members = match term.sought_mark(scope.variables.len()) {
                    Some(mark) => self.plane.marked(mark, self.budget)?,
                    None => self.value(&term.parts[0], scope)?.set().clone(),
                };
                for &member in members.iter() {
                    scope.variables.push(Value::One(member));
                    let flow = self.each_item(&term.parts[1], scope, take)?;
                    scope.variables.pop();
                    if flow.is_break() {
                        return Ok(flow);
                    }
                }
                Ok(ControlFlow::Continue(()))
            }
            Operation::Filter if self.truth(&term.parts[0], scope)? => self.each_item(&term.parts[1], scope, take),
            Operation::Filter => Ok(ControlFlow::Continue(())),
            _ => Ok(take(self.value(term, scope)?.one())),
        }
    }

    fn gather(&mut self, word: Word, items: &Term, scope: &mut Scope) -> Result<i64, Halt> {
        let mut so_far: Option<i128> = None;
        _ = self.each_item(items, scope, &mut |item| {
            let item = i128::from(item);
            so_far = Some(so_far.map_or(item, |so_far| match word {
                Word::Any | Word::Greatest => so_far.max(item),
                Word::All | Word::Least => so_far.min(item),
                _ => so_far + item,
            }));
            let is_decided = matches!((word, item), (Word::Any, 1) | (Word::All, 0));
            if is_decided { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        i64::try_from(so_far.unwrap_or((word == Word::All).into())).map_err(|_| self.fault(Miscalculation::Overflow))
    }

    fn calculate(&self, operator: Operator, left: &Value, right: &Value) -> Result<Value, Halt> {
        if let (Value::Set(left), Value::Set(right)) = (left, right) {
            self.budget.spend(4 * (left.len() + right.len()))?;
            return Ok(match operator {
                Operator::Add => Value::of_members(left.iter().chain(right.iter()).copied()),
                _ => Value::of_members(left.iter().copied().filter(|member| right.binary_search(member).is_err())),
            });
        }
        operator.apply(left.one(), right.one()).map(Value::One).map_err(|fault| self.fault(fault))
    }

    fn compare(&self, relation: Relation, left: &Value, right: &Value) -> Result<bool, Stop> {
        self.budget.spend(if let Value::Set(set) = left { set.len() / 4 } else { 0 })?;
        Ok(match relation {
            Relation::Equal => left == right,
            Relation::Unequal => left != right,
            Relation::Less => left.one() < right.one(),
            Relation::AtMost => left.one() <= right.one(),
            Relation::Greater => left.one() > right.one(),
            Relation::AtLeast => left.one() >= right.one(),
            Relation::In => right.set().binary_search(&left.one()).is_ok(),
            Relation::NotIn => right.set().binary_search(&left.one()).is_err(),
        })
    }

    fn word(&mut self, word: Word, [first, second]: &[Value; 2]) -> Result<Value, Halt> {
        Ok(Value::One(match word {
            _ if word.is_about_drawing() => return Ok(self.of_drawing(word, first.one(), second.one())),
            _ if word.entry().owner == Owner::OfCell => return Ok(self.of_cell(word, first.one(), second.one())),
            Word::Cells => return Ok(Value::Set(self.plane.cells())),
            Word::Directions => return Ok(Value::Set([0, 1, 2, 3].into())),
            Word::False | Word::Up => 0,
            Word::True | Word::Right => 1,
            Word::Down => 2,
            Word::Left => 3,
            Word::NoDirection => NO_DIRECTION,
            Word::Nowhere => NOWHERE,
            Word::At => self.plane.at(first.one(), second.one()),
            Word::Abs => first.one().checked_abs().ok_or(self.fault(Miscalculation::Overflow))?,
            Word::Lesser => first.one().min(second.one()),
            Word::Greater => first.one().max(second.one()),
            Word::Len => first.set().len() as i64,
            Word::First => first.set().first().copied().unwrap_or(NOWHERE),
            Word::Distance => self.plane.distance(first.one(), second.set(), self.budget)?,
            Word::ToRight | Word::Back | Word::ToLeft => turned(word, first.one()),
            _ => unreachable!("{word:?} is an operation of its own"),
        }))
    }

    fn of_cell(&mut self, word: Word, cell: i64, direction: i64) -> Value {
        let (plane, real) = (&mut self.plane, usize::try_from(cell).ok());
        let sheet = plane.sheet;
        match word {
            Word::Row => Value::One(plane.position(cell).0),
            Word::Column => Value::One(plane.position(cell).1),
            Word::Numbered => real.and_then(|cell| sheet.number(cell)).is_some().into(),
            Word::Number => Value::One(real.and_then(|cell| sheet.number(cell)).unwrap_or(0).into()),
            Word::Arrow => {
                let arrow = real.and_then(|cell| sheet.arrow(cell));
                Value::One(COMPASS.iter().position(|&way| Some(way) == arrow).map_or(NO_DIRECTION, |way| way as i64))
            }
            Word::Empty => real.is_some_and(|cell| sheet.is_empty(cell)).into(),
            Word::Wall => real.is_none_or(|cell| sheet.is_wall(cell)).into(),
            Word::Door => real.is_some_and(|cell| sheet.is_door(cell)).into(),
            Word::Region => Value::Set(plane.region(cell)),
            Word::Neighbours | Word::Around => Value::Set(plane.near(cell, word == Word::Around).collect()),
            Word::Next => Value::One(plane.next(cell, direction)),
            Word::Ray => Value::of_members(plane.pairs_along(cell, direction).map(|[_, next]| next as i64)),
            Word::Open => plane.is_open(cell, direction).into(),
            _ => unreachable!("{word:?} is not about a cell"),
        }
    }

    fn of_drawing(&self, word: Word, cell: i64, direction: i64) -> Value {
        let (plane, real) = (&self.plane, usize::try_from(cell).ok());
        let drawing = self.drawing.expect("only a solution is asked what it draws");
        let goes = |direction: i64| plane.pair(cell, direction).is_some_and(|pair| drawing.joins(pair));
        match word {
            Word::Visited => real.is_some_and(|cell| drawing.visits(cell)).into(),
            Word::Goes => goes(direction).into(),
            Word::Linked => Value::of_members((0..4).filter(|&way| goes(way)).map(|way| plane.next(cell, way))),
            Word::Straight => (0..2).any(|way| goes(way) && goes(way + 2)).into(),
            Word::Turn => (0..4).any(|way| goes(way) && goes((way + 1) % 4)).into(),
            Word::Run => {
                Value::One(plane.pairs_along(cell, direction).take_while(|&pair| drawing.joins(pair)).count() as i64)
            }
            Word::Inside => real.is_some_and(|cell| drawing.encloses(cell)).into(),
            Word::Side => real
                .zip(COMPASS.get(direction as usize))
                .is_some_and(|(cell, &side)| drawing.uses_side(cell, side))
                .into(),
            _ => unreachable!("{word:?} is not about the drawing"),
        }
    }
}
