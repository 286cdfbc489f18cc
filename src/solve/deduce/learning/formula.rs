//! Writes variables and clauses to the SAT solver. Knows nothing of cycles.

use batsat::{Lit, Solver, SolverInterface, lbool};

use super::meter::Spending;
use crate::budget::Stop;

/// A clause for each pair would be too many in a longer list, such as the edges of the hub.
const MOST_TO_PAIR: usize = 12;

/// Whether the solver may branch on a variable. The guessed ones must settle the others by unit propagation.
#[derive(Clone, Copy, PartialEq)]
pub enum Branching {
    Guessed,
    Derived,
}

pub struct Cnf<'a, 'b> {
    solver: &'a mut Solver<Spending<'b>>,
    /// It stands for all that is known to be false, and its negation for all that is known to be true.
    pub never: Lit,
    clause: Vec<Lit>,
}

impl<'a, 'b> Cnf<'a, 'b> {
    pub fn new(solver: &'a mut Solver<Spending<'b>>) -> Self {
        let never = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![!never]);
        Self { solver, never, clause: Vec::new() }
    }

    pub fn variable(&mut self, role: Branching) -> Result<Lit, Stop> {
        self.solver.cb_mut().add_variable()?;
        Ok(Lit::new(self.solver.new_var(lbool::UNDEF, role == Branching::Guessed), true))
    }

    /// A new variable, unless its value is known.
    pub fn literal(&mut self, role: Branching, may_hold: bool, must_hold: bool) -> Result<Lit, Stop> {
        if may_hold && !must_hold { self.variable(role) } else { Ok(self.constant(may_hold)) }
    }

    pub fn constant(&self, holds: bool) -> Lit {
        if holds { !self.never } else { self.never }
    }

    pub fn any_of(&mut self, literals: impl IntoIterator<Item = Lit>) -> Result<(), Stop> {
        self.clause.clear();
        self.clause.extend(literals.into_iter().filter(|&literal| literal != self.never));
        if self.clause.contains(&!self.never) {
            return self.solver.cb().skip_clause(self.clause.len());
        }
        self.solver.cb_mut().add_clause(self.clause.len())?;
        self.solver.add_clause_reuse(&mut self.clause);
        Ok(())
    }

    pub fn exactly_one(&mut self, literals: impl IntoIterator<Item = Lit>) -> Result<(), Stop> {
        let mut literals: Vec<Lit> = literals.into_iter().filter(|&literal| literal != self.never).collect();
        self.any_of(literals.iter().copied())?;
        // A long list is cut into groups, each of which a new variable stands for (the commander encoding).
        while literals.len() > MOST_TO_PAIR {
            let mut commanders = Vec::new();
            for group in literals.chunks(MOST_TO_PAIR / 2) {
                let commander = self.variable(Branching::Derived)?;
                self.no_two(group)?;
                self.any_of(group.iter().copied().chain([!commander]))?;
                group.iter().try_for_each(|&member| self.any_of([!member, commander]))?;
                commanders.push(commander);
            }
            literals = commanders;
        }
        self.no_two(&literals)
    }

    /// It takes a clause for every three, so the list must be short.
    pub fn exactly_two(&mut self, literals: &[Lit]) -> Result<(), Stop> {
        self.any_of(literals.iter().copied())?;
        for (index, &first) in literals.iter().enumerate() {
            self.any_of(literals[..index].iter().chain(&literals[index + 1..]).copied())?;
            for (index, &second) in literals[..index].iter().enumerate() {
                literals[..index].iter().try_for_each(|&third| self.any_of([!first, !second, !third]))?;
            }
        }
        Ok(())
    }

    fn no_two(&mut self, literals: &[Lit]) -> Result<(), Stop> {
        for (index, &first) in literals.iter().enumerate() {
            literals[..index].iter().try_for_each(|&second| self.any_of([!first, !second]))?;
        }
        Ok(())
    }
}
