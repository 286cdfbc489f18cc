//! One expression, checked apart from any rule, for an editor to show its type and its value at a cell.

use super::conditions::{Conditions, Halt, Term};
use super::evaluation::{Drawing, Evaluator, Scope, Value};
use super::sheet::{NOWHERE, Sheet};
use super::vocabulary::{Need, Type, Word};
use crate::budget::Budget;
use crate::words;

/// Of a larger set, only so many members are named.
const MOST_MEMBERS: usize = 8;

pub struct Probe {
    term: Term,
    /// The `let`s that it uses.
    conditions: Conditions,
    /// What it asks of the solution.
    pub needs: Vec<Need>,
}

impl Probe {
    pub(super) fn new(term: Term, conditions: Conditions, needs: Vec<Need>) -> Self {
        Self { term, conditions, needs }
    }

    pub fn result(&self) -> Type {
        self.term.result
    }

    /// As an author would write it. It must have no variables, and a drawing if it has any need.
    pub fn value_at(
        &self,
        cell: usize,
        sheet: &dyn Sheet,
        drawing: Option<&dyn Drawing>,
        budget: &Budget,
    ) -> Result<String, Halt> {
        let mut evaluator = Evaluator::new(&self.conditions, sheet, drawing, budget)?;
        let value = evaluator.value(&self.term, &mut Scope { subject: cell as i64, variables: Vec::new() })?;
        let spell = |&value: &i64| match self.result().member().unwrap_or(self.result()) {
            Type::Truth => (value != 0).to_string(),
            Type::Direction => {
                [Word::Up, Word::Right, Word::Down, Word::Left, Word::NoDirection][value as usize].entry().name.into()
            }
            Type::Cell if value == NOWHERE => Word::Nowhere.entry().name.into(),
            Type::Cell => format!("{:?}", evaluator.plane.position(value)),
            _ => value.to_string(),
        };
        Ok(match value {
            Value::One(value) => spell(&value),
            Value::Set(set) => {
                let rest = set.get(MOST_MEMBERS..).filter(|rest| !rest.is_empty());
                let rest = rest.map(|rest| format!("and {} more", words::number(rest.len())));
                format!("[{}]", Vec::from_iter(set.iter().take(MOST_MEMBERS).map(spell).chain(rest)).join(", "))
            }
        })
    }
}
