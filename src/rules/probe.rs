//! One expression, checked apart from any rule, for an editor to show its type and its value at a cell.

use super::conditions::{Conditions, Halt};
use super::evaluation::{Drawing, Evaluator, Scope};
use super::sheet::Sheet;
use super::term::Term;
use super::vocabulary::{Need, Type};
use crate::budget::Budget;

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

    /// Whether its value changes along a route.
    pub fn is_about_moves(&self) -> bool {
        self.term.uses_kept || self.term.uses_walker && !self.needs.contains(&Need::End)
    }

    /// As an author would write it. It must not be about moves or have variables, and must have a drawing if it has any
    /// need.
    pub fn value_at(
        &self,
        cell: usize,
        sheet: &dyn Sheet,
        drawing: Option<&dyn Drawing>,
        budget: &Budget,
    ) -> Result<String, Halt> {
        let mut evaluator = Evaluator::new(&self.conditions, sheet, drawing, budget)?;
        let value = evaluator.value(&self.term, &mut Scope::of(cell as i64))?;
        Ok(value.spell(self.result(), sheet.size().1))
    }
}
