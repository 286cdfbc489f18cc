//! Gives each cycle in turn by conflict-driven clause learning, which does not repeat one mistake in many branches.
//!
//! The SAT solver is the `batsat` crate. `clauses` and `numbers` state the problem, in a `formula`. `connection` adds
//! clauses as they are broken, and `meter` holds the solver to the budget.

mod clauses;
mod connection;
mod formula;
mod meter;
mod numbers;

use batsat::{Solver, SolverInterface, SolverOpts, lbool};

use self::clauses::Literals;
use self::connection::Connection;
use self::formula::Cnf;
use self::meter::Spending;
use super::partial::Partial;
use super::problem::{Dart, Problem};
use crate::budget::{Budget, Stop};

/// The unit of Luby's sequence of restarts, in conflicts.
const CONFLICTS_PER_RESTART: i32 = 200;

/// By default the room for learnt clauses is a third of the given ones, which is too little where those are few.
const LEAST_ROOM_FOR_LEARNT_CLAUSES: i32 = 2000;

pub struct ClauseSearch<'a> {
    solver: Solver<Spending<'a>>,
    literals: Literals,
}

impl<'a> ClauseSearch<'a> {
    /// It gives the cycles that fit `partial`, in which `Lookahead::deduce` must have nothing left to find.
    pub fn new(partial: &Partial<'_>, budget: &'a Budget) -> Result<Self, Stop> {
        let options = SolverOpts {
            restart_first: CONFLICTS_PER_RESTART,
            min_learnts_lim: LEAST_ROOM_FOR_LEARNT_CLAUSES,
            ..SolverOpts::default()
        };
        let mut solver = Solver::new(options, Spending::new(budget, Connection::steps_per_check(partial.problem))?);
        let mut formula = Cnf::new(&mut solver);
        let literals = clauses::state(&mut formula, partial)?;
        numbers::state(&mut formula, partial, &literals)?;
        Ok(Self { solver, literals })
    }

    /// The next cycle. `None` is a proof that it has given them all. It keeps what it has learnt when it is stopped.
    pub fn next_cycle(&mut self, problem: &Problem<'_>) -> Result<Option<Vec<Dart>>, Stop> {
        let outcome = self.solver.solve_limited_th(&mut Connection::new(problem, &self.literals), &[]);
        let stop = self.solver.cb().take_stop();
        if outcome == lbool::FALSE {
            return Ok(None);
        } else if outcome != lbool::TRUE {
            return Err(stop.expect("only the meter stops the solver"));
        }
        let cycle = problem.cycle_along(|dart| self.solver.value_lit(self.literals.darts[dart]) == lbool::TRUE);
        let Literals { edges, darts, .. } = &self.literals;
        let literal = |dart: Dart| if problem.is_reversible { edges[dart / 2] } else { darts[dart] };
        self.solver.add_clause_reuse(&mut cycle.iter().map(|&dart| !literal(dart)).collect());
        Ok(Some(cycle))
    }
}
