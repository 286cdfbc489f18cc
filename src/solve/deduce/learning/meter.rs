//! Charges the SAT solver's work and memory to a budget, and stops it when that says so.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit};

use crate::budget::{Budget, Hold, Stop};

/// Each allows for the spare room of a growing list.
const BYTES_PER_VARIABLE: usize = 200;
const BYTES_PER_CLAUSE: usize = 48;
const BYTES_PER_LITERAL: usize = 8;

/// These were set by measuring, so that a step takes about as long as one of the explorer's.
const STEPS_TO_ADD: usize = 20;
const STEPS_PER_LEARNT_LITERAL: usize = 60;

/// The solver does not report its propagations as it goes, so they are reckoned from the number of variables.
const STEPS_PER_VARIABLE_AT_A_CONFLICT: usize = 2;
const VARIABLES_PER_STEP_AT_A_DECISION: usize = 8;

pub struct Spending<'a> {
    budget: &'a Budget,
    memory: Hold<'a>,
    bytes: usize,
    variables: usize,
    steps_per_check: usize,
    stop: Cell<Option<Stop>>,
}

impl<'a> Spending<'a> {
    /// The theory takes `steps_per_check` before each decision.
    pub fn new(budget: &'a Budget, steps_per_check: usize) -> Result<Self, Stop> {
        Ok(Self { budget, memory: budget.hold(0)?, bytes: 0, variables: 0, steps_per_check, stop: Cell::new(None) })
    }

    pub fn add_variable(&mut self) -> Result<(), Stop> {
        self.variables += 1;
        self.charge(STEPS_TO_ADD, BYTES_PER_VARIABLE)
    }

    pub fn add_clause(&mut self, literals: usize) -> Result<(), Stop> {
        self.charge(STEPS_TO_ADD + literals, bytes_of_clause(literals))
    }

    pub fn skip_clause(&self, literals: usize) -> Result<(), Stop> {
        self.budget.spend(1 + literals)
    }

    /// Why the solver was stopped, if it was. After this it may go on.
    pub fn take_stop(&self) -> Option<Stop> {
        self.stop.take()
    }

    fn charge(&mut self, steps: usize, bytes: usize) -> Result<(), Stop> {
        self.bytes += bytes;
        self.memory.grow_to(self.bytes)?;
        self.budget.spend(steps)
    }

    fn note(&self, outcome: Result<(), Stop>) {
        self.stop.set(self.stop.get().or(outcome.err()));
    }
}

fn bytes_of_clause(literals: usize) -> usize {
    BYTES_PER_CLAUSE + BYTES_PER_LITERAL * literals
}

impl Callbacks for Spending<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        let steps = STEPS_PER_VARIABLE_AT_A_CONFLICT * self.variables + STEPS_PER_LEARNT_LITERAL * clause.len();
        let outcome = self.charge(steps, bytes_of_clause(clause.len()));
        self.note(outcome);
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.bytes = self.bytes.saturating_sub(bytes_of_clause(clause.len()));
    }

    /// The solver asks before each decision.
    fn stop(&self) -> bool {
        self.note(self.budget.spend(1 + self.steps_per_check + self.variables / VARIABLES_PER_STEP_AT_A_DECISION));
        self.stop.get().is_some()
    }
}
