//! What compiled lines work on: a slot for each value, the sets met so far, and the evaluator for all that is slow.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Hold, Stop};
use crate::graph::Numbering;
use crate::rules::conditions::{Conditions, Halt, Instance, Miscalculation};
use crate::rules::evaluation::Evaluator;
use crate::rules::sheet::Sheet;
use crate::rules::term::{FIRST_KEPT, GIVEN_WORDS};
use crate::rules::value::Value;
use crate::rules::vocabulary::Type;

pub struct Registers<'a> {
    /// What is given of the walker, and then constants and the arguments of `let`s.
    pub slots: Vec<i64>,
    pub types: Vec<Type>,
    /// The first thing that went wrong in this line. Its work goes on with zeros, which are values of every type.
    pub halt: Option<Halt>,
    pub sets: Numbering,
    pub evaluator: Evaluator<'a>,
    /// For each slow part, its results by the values that it depends on.
    pub memos: Vec<FxHashMap<Vec<i64>, i64>>,
    /// For each word about a cell, its value plus two at each cell, with `nowhere` first; or 0 until that is asked.
    pub tables: Vec<Vec<u32>>,
    /// A stack of the members of sets that are being built.
    pub members: Vec<i64>,
    memory: Hold<'a>,
}

impl<'a> Registers<'a> {
    pub fn new(conditions: &'a Conditions, sheet: &'a dyn Sheet, budget: &'a Budget) -> Result<Self, Stop> {
        let kept = conditions.kept.iter().map(|it| it.result);
        let types = Vec::from_iter(GIVEN_WORDS.iter().map(|it| it.entry().result).chain(kept));
        let (mut sets, memos, tables, members) = <(Numbering, _, _, _)>::default();
        sets.number(&[]);
        let (evaluator, memory) = (Evaluator::new(conditions, sheet, None, budget)?, budget.hold(0)?);
        Ok(Self { slots: vec![0; types.len()], types, halt: None, sets, evaluator, memos, tables, members, memory })
    }

    pub fn width(&self) -> usize {
        self.evaluator.plane.sheet.size().1
    }

    /// The slots, once these are the kept values.
    #[inline(always)]
    pub fn holding(&mut self, kept: &[i64]) -> &mut [i64] {
        // There are so few that a call of `memcpy` would cost more.
        match *kept {
            [only] => self.slots[FIRST_KEPT] = only,
            [one, other] => (self.slots[FIRST_KEPT], self.slots[FIRST_KEPT + 1]) = (one, other),
            _ => self.slots[FIRST_KEPT..][..kept.len()].copy_from_slice(kept),
        }
        &mut self.slots
    }

    pub fn value(&self, slot: usize) -> Value {
        Value::unpacked(self.slots[slot], self.types[slot], &self.sets)
    }

    pub fn packed(&mut self, value: &Value) -> i64 {
        let Value::Set(set) = value else { return value.one() };
        let first = self.members.len();
        self.members.extend_from_slice(set);
        self.take_set(first)
    }

    /// The set of the members on the stack from `first` on, which are ascending.
    pub fn take_set(&mut self, first: usize) -> i64 {
        let (number, budget) = (self.sets.number(&self.members[first..]), self.evaluator.budget);
        let paid = budget.spend(8 + self.members.len() - first).and_then(|()| self.memory.grow_to(self.sets.bytes()));
        self.members.truncate(first);
        self.or_stop(paid.map(|()| number.into()).map_err(Halt::Stop))
    }

    #[inline(always)]
    pub fn or_halt(&mut self, result: Result<i64, Miscalculation>) -> i64 {
        result.unwrap_or_else(|fault| self.or_stop(Err(Halt::Fault(Instance { rule: 0, cell: None }, fault))))
    }

    pub fn or_stop(&mut self, result: Result<i64, Halt>) -> i64 {
        result.unwrap_or_else(|halt| {
            self.halt.get_or_insert(halt);
            0
        })
    }
}
