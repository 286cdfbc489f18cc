//! Abstract interpretation: works a term out on [`Facts`] in place of values.

use std::collections::BTreeMap;

use super::facts::{Facts, Periodicity, Range};
use crate::budget::Stop;
use crate::rules::conditions::Halt;
use crate::rules::evaluation::{Evaluator, Scope};
use crate::rules::expression::{Connective, Operator, Relation};
use crate::rules::plane::{FAR, NO_DIRECTION, NOWHERE};
use crate::rules::term::{Operation, Term};
use crate::rules::value::Value;
use crate::rules::vocabulary::{Type, Word};

/// Past so many terms for one rule, as with `let`s that double, nothing more is learnt of it.
const MOST_TERMS: usize = 20_000;

/// What is known where a term stands.
#[derive(Clone, Default)]
pub struct Situation {
    /// What is given of the walker.
    pub given: Vec<Facts>,
    /// `None` where the subject is `nowhere`, as in a rule that is about no cell.
    subject: Option<Facts>,
    variables: Vec<Facts>,
    /// What the tests that led here say of some terms.
    narrowed: Vec<Narrowed>,
}

#[derive(Clone)]
struct Narrowed {
    term: Term,
    range: Range,
    /// How many variables there were. Within more, the term's own loop variables would be other ones.
    variables: usize,
}

impl Situation {
    pub fn new(given: Vec<Facts>) -> Self {
        Self { given, ..Self::default() }
    }

    /// In a rule about each cell or region.
    pub fn at_any_cell(&self) -> Self {
        Self { subject: Some(Facts::apart(Range::ALL)), ..self.clone() }
    }

    fn narrow(&mut self, term: Term, range: Range) {
        self.narrowed.push(Narrowed { term, range, variables: self.variables.len() });
    }

    pub fn set(&mut self, given: usize, facts: Facts) {
        self.given[given] = facts;
        self.narrowed.clear();
    }
}

pub struct Interpreter<'e, 'a> {
    pub evaluator: &'e mut Evaluator<'a>,
    /// Some term that was met may divide by less than 1, or pass 64 bits.
    pub may_fault: bool,
    terms_left: usize,
    /// By address, the range of each loop or `let` that is the same on every route; `None` if it has a fault.
    constants: BTreeMap<*const Term, Option<Range>>,
    /// Of the grid's numbers, once they are asked for.
    numbers: Option<Range>,
}

impl<'e, 'a> Interpreter<'e, 'a> {
    pub fn new(evaluator: &'e mut Evaluator<'a>) -> Self {
        Self { evaluator, may_fault: false, terms_left: 0, constants: BTreeMap::new(), numbers: None }
    }

    /// For a whole rule.
    pub fn of_rule(&mut self, term: &Term, at: &Situation) -> Result<Facts, Stop> {
        self.terms_left = MOST_TERMS;
        self.facts(term, at)
    }

    /// All that a value of this type can be.
    pub fn any_of(&self, result: Type) -> Range {
        let area = self.evaluator.plane.area() as i128;
        match result {
            Type::Truth => Range::TRUTHS,
            Type::Number => Range::ALL,
            Type::Direction => Range::new(0, NO_DIRECTION.into()),
            Type::Cell => Range::new(NOWHERE.into(), area),
            Type::Directions => Range::new(0, 5),
            Type::Cells | Type::AnySet => Range::new(0, area + 5),
        }
    }

    /// From the least of the grid's numbers to the greatest, or just 0.
    pub fn numbers(&mut self) -> Result<Range, Stop> {
        let plane = &self.evaluator.plane;
        self.evaluator.budget.spend(if self.numbers.is_none() { 4 * plane.area() } else { 0 })?;
        let all = (0..plane.area()).filter_map(|cell| plane.sheet.number(cell)).map(|it| Range::only(it.into()));
        Ok(*self.numbers.get_or_insert_with(|| all.reduce(Range::or).unwrap_or(Range::only(0))))
    }

    fn facts(&mut self, term: &Term, at: &Situation) -> Result<Facts, Stop> {
        self.evaluator.budget.spend(20 + at.narrowed.len())?;
        let any = self.any_of(term.result);
        self.terms_left = self.terms_left.saturating_sub(1);
        if self.terms_left == 0 {
            self.may_fault = true;
            return Ok(Facts::mixed(any, &[Facts::of_subject(any)]));
        }
        let mut facts = match self.constant(term, at)? {
            Some(range) => Facts::apart(range),
            None => self.operation(term, at)?,
        };
        self.may_fault |= term.result == Type::Number && !any.holds(facts.range);
        let narrowed =
            at.narrowed.iter().filter(|it| it.variables == at.variables.len() && it.term == *term).map(|it| it.range);
        facts.range = Some(narrowed.fold(facts.range.and(any), Range::and)).filter(|it| !it.is_empty()).unwrap_or(any);
        let is_fixed = facts.range.low == facts.range.high && is_ordered(term);
        Ok(if is_fixed { Facts::apart(facts.range) } else { facts })
    }

    fn constant(&mut self, term: &Term, at: &Situation) -> Result<Option<Range>, Stop> {
        fn is_closed(term: &Term, at: &Situation) -> bool {
            match term.operation {
                Operation::Variable(variable) => variable >= at.variables.len(),
                Operation::Subject => at.subject.is_none(),
                _ => term.parts.iter().all(|part| is_closed(part, at)),
            }
        }
        let is_slow = matches!(term.operation, Operation::Gather(_) | Operation::Collect | Operation::Call(_));
        if !is_slow || term.uses_walker || term.is_drawn || !is_closed(term, at) {
            return Ok(None);
        }
        if !self.constants.contains_key(&std::ptr::from_ref(term)) {
            let scope = &mut Scope { subject: NOWHERE, variables: vec![Value::One(0); at.variables.len()] };
            let value = match self.evaluator.value(term, scope) {
                Ok(Value::One(value)) => Some(value.into()),
                Ok(Value::Set(set)) => Some(set.len() as i128),
                Err(Halt::Fault(..)) => None,
                Err(Halt::Stop(stop)) => return Err(stop),
            };
            self.constants.insert(term, value.map(Range::only));
        }
        Ok(self.constants[&std::ptr::from_ref(term)])
    }

    fn all(&mut self, terms: &[Term], at: &Situation) -> Result<Vec<Facts>, Stop> {
        terms.iter().map(|term| self.facts(term, at)).collect()
    }

    fn operation(&mut self, term: &Term, at: &Situation) -> Result<Facts, Stop> {
        let (parts, any) = (&term.parts[..], self.any_of(term.result));
        if let Some(given) = term.operation.given() {
            return Ok(at.given[given]);
        }
        Ok(match &term.operation {
            Operation::Constant(value) => Facts::apart(Range::only((*value).into())),
            Operation::Variable(variable) => at.variables[*variable],
            Operation::Subject => at.subject.unwrap_or(Facts::apart(any)),
            Operation::Word(word) => self.word(*word, term, at)?,
            Operation::Call(function) => {
                let mut variables = self.all(parts, at)?;
                let subject = Some(variables.remove(0))
                    .filter(|_| at.subject.is_some() || parts[0].operation != Operation::Subject);
                let within = Situation { subject, variables, ..Situation::new(at.given.clone()) };
                self.facts(&self.evaluator.conditions.functions[*function], &within)?
            }
            Operation::Gather(word) => self.gather(Some(*word), &parts[0], at)?,
            Operation::Collect => self.gather(None, &parts[0], at)?,
            Operation::List => {
                Facts::mixed(Range::new(parts.len().min(1) as i128, parts.len() as i128), &self.all(parts, at)?)
            }
            Operation::Not => self.facts(&parts[0], at)?.negated(),
            Operation::Logic(connective) => {
                let (goes_on, mut at) = (*connective == Connective::And, at.clone());
                let mut so_far = Facts::apart(Range::only(goes_on.into()));
                for part in parts {
                    let (facts, pick) = (self.facts(part, &at)?, if goes_on { i128::min } else { i128::max });
                    so_far.range =
                        Range::new(pick(so_far.range.low, facts.range.low), pick(so_far.range.high, facts.range.high));
                    so_far = so_far.moved_by(facts.trend, &facts);
                    self.assume(part, goes_on, &mut at)?;
                }
                so_far
            }
            Operation::Arithmetic(operators) => {
                let mut so_far = self.facts(&parts[0], at)?;
                for (&operator, other) in operators.iter().zip(self.all(&parts[1..], at)?) {
                    so_far = match operator {
                        _ if term.result == Type::Number => so_far.calculated(operator, other),
                        Operator::Add => Facts { range: any, ..so_far }.moved_by(other.trend, &other),
                        _ => Facts { range: Range::new(0, so_far.range.high), ..so_far }
                            .moved_by(other.trend.reversed(), &other),
                    };
                    let divides = matches!(operator, Operator::Divide | Operator::Remainder);
                    self.may_fault |= !any.holds(so_far.range) || divides && other.range.low < 1;
                    so_far.range = Range::new(
                        so_far.range.low.clamp(any.low, any.high),
                        so_far.range.high.clamp(any.low, any.high),
                    );
                }
                so_far
            }
            Operation::Comparison(relations) => {
                let (operands, mut all) = (self.all(parts, at)?, Facts::apart(Range::only(1)));
                for (nth, &relation) in relations.iter().enumerate() {
                    let facts = comparison(&parts[nth], operands[nth], relation, operands[nth + 1]);
                    all.range = Range::new(all.range.low.min(facts.range.low), all.range.high.min(facts.range.high));
                    all = all.moved_by(facts.trend, &facts);
                }
                all
            }
            Operation::Choice => {
                let (test, mut choices) = (self.facts(&parts[0], at)?, Vec::new());
                for truth in test.range.low..=test.range.high {
                    let mut at = at.clone();
                    self.assume(&parts[0], truth == 1, &mut at)?;
                    choices.push(self.facts(&parts[2 - truth as usize], &at)?);
                }
                let (one, other) = (choices[0], choices[choices.len() - 1]);
                let by_test = test.periodicity.with(Periodicity::Repeats(1));
                let (range, trend) = (one.range.or(other.range), one.trend.or(other.trend).or(test.trend.blurred()));
                let excess = one.excess.zip(other.excess).map(|(one, other)| one.or(other));
                let periodicity = one.periodicity.joined(other.periodicity, None).joined(by_test, None);
                Facts { range, trend, periodicity, excess }
            }
            Operation::HasMark(_) | Operation::Kept(_) | Operation::For | Operation::Filter => {
                Facts::mixed(any, &self.all(parts, at)?)
            }
        })
    }

    fn word(&mut self, word: Word, term: &Term, at: &Situation) -> Result<Facts, Stop> {
        let (operands, (height, width)) = (self.all(&term.parts, at)?, self.evaluator.plane.sheet.size());
        let both = |pick: fn(i128, i128) -> i128| {
            let [one, other] = [operands[0], operands[1]];
            let range = Range::new(pick(one.range.low, other.range.low), pick(one.range.high, other.range.high));
            Facts::apart(range).moved_by(one.trend, &one).moved_by(other.trend, &other)
        };
        let range = match word {
            Word::Lesser => return Ok(both(i128::min)),
            Word::Greater => return Ok(both(i128::max)),
            Word::Len => return Ok(Facts::apart(operands[0].range).moved_by(operands[0].trend, &operands[0])),
            Word::True | Word::False => Range::only((word == Word::True).into()),
            Word::Abs => Range::new(0, operands[0].range.high.max(-operands[0].range.low)),
            Word::Row | Word::Column | Word::Run => Range::new(-1, height.max(width) as i128),
            Word::Number => self.numbers()?.or(Range::only(0)),
            Word::Distance => Range::new(0, FAR.into()),
            Word::Neighbours | Word::Around => Range::new(0, 8),
            _ => self.any_of(term.result),
        };
        Ok(Facts::mixed(range, &operands))
    }

    /// With no word, the items are collected into a set.
    fn gather(&mut self, word: Option<Word>, mut term: &Term, at: &Situation) -> Result<Facts, Stop> {
        // Its range is of how many items there are, and its trend of which.
        let (mut at, mut items) = (at.clone(), Facts::apart(Range::new(0, 1)));
        while let Operation::For | Operation::Filter = term.operation {
            let head = self.facts(&term.parts[0], &at)?;
            items = items.moved_by(head.trend, &head);
            items.range.high = items.range.high.saturating_mul(head.range.high).min(Range::ALL.high);
            match term.operation {
                Operation::For => at.variables.push(Facts::apart(self.any_of(Type::Cell))),
                _ => self.assume(&term.parts[0], true, &mut at)?,
            }
            term = &term.parts[1];
        }
        let item = self.facts(term, &at)?;
        let (range, of_items, of_item) = match word {
            None => (items.range, items.trend, item.trend.blurred()),
            Some(Word::Any) => (Range::new(0, item.range.high), items.trend, item.trend),
            Some(Word::All) => (Range::new(item.range.low, 1), items.trend.reversed(), item.trend),
            Some(Word::Count | Word::Total) => {
                (items.calculated(Operator::Multiply, item).range, items.trend.scaled(item.range), item.trend)
            }
            Some(_) => (item.range.or(Range::only(0)), items.trend.blurred(), item.trend),
        };
        Ok(Facts::apart(range).moved_by(of_items, &items).moved_by(of_item, &item))
    }

    /// Narrows what is known, now that a test has come out so.
    pub fn assume(&mut self, test: &Term, truth: bool, at: &mut Situation) -> Result<(), Stop> {
        let parts = &test.parts[..];
        match &test.operation {
            _ if self.terms_left == 0 => {}
            Operation::Not => self.assume(&parts[0], !truth, at)?,
            Operation::Logic(connective) if truth == (*connective == Connective::And) => {
                parts.iter().try_for_each(|part| self.assume(part, truth, at))?
            }
            Operation::Word(Word::Numbered) if truth => {
                at.narrow(Term::new(Operation::Word(Word::Number), parts.into(), Type::Number), self.numbers()?)
            }
            Operation::Comparison(relations) if parts[0].result == Type::Number && (truth || relations.len() == 1) => {
                for (pair, relation) in parts.windows(2).zip(relations) {
                    let (relation, sides) = (if truth { *relation } else { relation.denied() }, self.all(pair, at)?);
                    for (side, relation) in [(0, relation), (1, relation.mirrored())] {
                        let range = sides[side].range.related(relation, sides[1 - side].range);
                        match pair[side].operation.given() {
                            _ if range.is_empty() || range == sides[side].range => {}
                            Some(given) => at.given[given].range = range,
                            None => at.narrow(pair[side].clone(), range),
                        }
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn is_ordered(term: &Term) -> bool {
    matches!(term.result, Type::Number | Type::Truth)
}

/// `written` is the left side.
fn comparison(written: &Term, left: Facts, relation: Relation, right: Facts) -> Facts {
    let unknown = Facts::apart(Range::TRUTHS);
    let is_with_empty_set = written.result.member().is_some() && right.range.high == 0;
    match relation {
        Relation::In => Facts::mixed(Range::TRUTHS, &[left]).moved_by(right.trend, &right),
        Relation::Equal if is_with_empty_set => unknown.moved_by(left.trend.reversed(), &left),
        _ if is_ordered(written) => left.compared(relation, right),
        Relation::NotIn | Relation::Unequal => comparison(written, left, relation.denied(), right).negated(),
        _ => Facts::mixed(Range::TRUTHS, &[left, right]),
    }
}
