//! The rules about moves. One [`Machine`] runs their lines for a replay, for hover, for a player and for a search.
//!
//! To a machine every value is one integer: a set is its number among the sets that the machine has met.

mod compiling;
mod facts;
mod foresight;
mod history;
mod interpreter;
mod members;
#[cfg(test)]
mod plainly;
mod registers;

use std::rc::Rc;

use self::compiling::{CompiledTerm, Compiler};
pub use self::foresight::Foresight;
pub use self::history::History;
pub use self::members::{Members, MoveCase};
use self::registers::Registers;
use super::conditions::{Conditions, Halt, Instance, Miscalculation, Purpose};
use super::evaluation::Evaluator;
use super::plane::DistanceTable;
use super::sheet::Sheet;
use super::term::{DIRECTION, FIRST_KEPT, FROM, GIVEN_WORDS, HERE, SECONDS, START, TO};
use crate::budget::{Budget, Stop};
use crate::words;

pub const MOST_COST: i64 = 1_000_000_000;

/// A move as the lines see it.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub from: u32,
    pub to: u32,
    /// Its place in [`super::COMPASS`], or 4 for none.
    pub direction: u8,
    pub seconds: u32,
}

/// Why a move is not made, or a route may not end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The rule with this number is false.
    Rule(usize),
    Halt(Halt),
}

struct CompiledLine<'a> {
    rule: usize,
    purpose: Purpose,
    code: CompiledTerm<'a>,
}

pub struct Machine<'a> {
    conditions: &'a Conditions,
    registers: Registers<'a>,
    at_start: Vec<CompiledLine<'a>>,
    at_move: Vec<CompiledLine<'a>>,
    /// The demands that depend on the walker, but not on the drawing.
    at_end: Vec<CompiledLine<'a>>,
    /// The budget's steps for one run of the lines, besides those that slow parts charge themselves.
    pub steps: usize,
}

impl<'a> Machine<'a> {
    pub fn new(conditions: &'a Conditions, sheet: &'a dyn Sheet, budget: &'a Budget) -> Result<Self, Stop> {
        let mut compiler = Compiler::new(Registers::new(conditions, sheet, budget)?);
        let (mut at_start, mut at_move, mut at_end) = (Vec::new(), Vec::new(), Vec::new());
        for (rule, it) in conditions.rules.iter().enumerate() {
            let lines = match it.purpose {
                Purpose::Keep(_) => &mut at_start,
                Purpose::Need | Purpose::Set(_) | Purpose::Cost => &mut at_move,
                Purpose::Demand if it.term.uses_walker && !it.term.is_drawn => &mut at_end,
                Purpose::Demand | Purpose::Shade | Purpose::Show(_) | Purpose::EachMove => continue,
            };
            lines.push(CompiledLine { rule, purpose: it.purpose, code: compiler.rule(rule)? });
        }
        Ok(Self {
            conditions,
            steps: 2 + compiler.operations / 2,
            registers: compiler.registers,
            at_start,
            at_move,
            at_end,
        })
    }

    /// The kept values, as the last lines left them.
    #[inline]
    pub fn kept(&self) -> &[i64] {
        &self.registers.slots[FIRST_KEPT..FIRST_KEPT + self.conditions.kept.len()]
    }

    /// Works out the kept values of a route that starts here.
    pub fn start(&mut self, cell: usize) -> Result<(), Refusal> {
        self.registers.slots[START] = cell as i64;
        run(&self.at_start, &mut self.registers)
    }

    /// Runs the lines of `each move`, and gives the seconds that the move takes.
    #[inline]
    pub fn make(&mut self, kept: &[i64], motion: Motion) -> Result<u64, Refusal> {
        let slots = self.registers.holding(kept);
        (slots[FROM], slots[TO]) = (motion.from.into(), motion.to.into());
        (slots[DIRECTION], slots[SECONDS]) = (motion.direction.into(), motion.seconds.into());
        run(&self.at_move, &mut self.registers).map(|()| self.registers.slots[SECONDS] as u64)
    }

    /// Whether a route may end here, as far as rules that need no drawing go.
    #[inline]
    pub fn end(&mut self, kept: &[i64], here: usize) -> Result<(), Refusal> {
        self.registers.holding(kept)[HERE] = here as i64;
        run(&self.at_end, &mut self.registers)
    }

    /// The members of a kept set, ascending.
    #[inline]
    pub fn members(&self, set: i64) -> &[i64] {
        self.registers.sets.list(set as u32)
    }

    /// The same table as `distance` has for these cells, and for each cell a bit for each way that is `open`.
    pub fn map(&mut self, sources: &[usize]) -> Result<(DistanceTable, Rc<[u8]>), Stop> {
        let Evaluator { plane, budget, .. } = &mut self.registers.evaluator;
        Ok((plane.distances(&sources.iter().map(|&cell| cell as i64).collect(), budget)?, plane.exits().clone()))
    }

    /// The values that this rule has just seen, as in "`fuel` is 0 and `to` is (1, 2)".
    pub fn values_seen_by(&self, rule: usize) -> String {
        let said = self.conditions.given_to(rule).into_iter().map(|given| {
            let name = GIVEN_WORDS
                .get(given)
                .map_or_else(|| &*self.conditions.kept[given - FIRST_KEPT].name, |it| it.entry().name);
            let value = self.registers.value(given).spell(self.registers.types[given], self.registers.width());
            format!("{} is {value}", words::quote(name))
        });
        words::list(said, "and")
    }

    /// `kept` has the kept values at each stop of a route, and `elapsed` the seconds by then.
    pub fn history(&self, kept: &[i64], elapsed: &[u64]) -> History {
        History::new(self.conditions, self.registers.width(), &self.registers.sets, kept, elapsed)
    }
}

#[inline(always)]
fn run<'a>(lines: &[CompiledLine<'a>], registers: &mut Registers<'a>) -> Result<(), Refusal> {
    for CompiledLine { rule, purpose, code } in lines {
        let value = code.run(registers);
        if *purpose == Purpose::Cost && !(0..=MOST_COST).contains(&value) {
            registers.or_halt(Err(Miscalculation::Cost(value)));
        }
        if registers.halt.is_some() {
            return Err(halted(*rule, registers));
        }
        match *purpose {
            Purpose::Keep(kept) | Purpose::Set(kept) => registers.slots[FIRST_KEPT + kept] = value,
            Purpose::Cost => registers.slots[SECONDS] = value,
            _ if value == 0 => return Err(Refusal::Rule(*rule)),
            _ => {}
        }
    }
    Ok(())
}

#[cold]
fn halted(rule: usize, registers: &mut Registers<'_>) -> Refusal {
    let to = registers.slots[TO] as usize;
    let is_a_move = registers.evaluator.conditions.rules[rule].purpose.moment() == super::Moment::Move;
    Refusal::Halt(match registers.halt.take().expect("it has halted") {
        Halt::Fault(_, fault) => Halt::Fault(Instance { rule, cell: is_a_move.then_some(to) }, fault),
        stop => stop,
    })
}
