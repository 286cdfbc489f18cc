//! The linear relaxation of a route, as a guide for the search (branch and cut, with learning).
//!
//! The simplex method suggests a multiplier for each row. Their sum is worked out again in whole numbers, and is an
//! inequality that every route keeps, whatever the multipliers. It gives conflicts and forced literals, with reasons.

mod cuts;
mod factors;
mod simplex;

use std::ops::RangeInclusive;

use self::cuts::LEAST_VIOLATION;
pub use self::cuts::{Connections, OpenEdge};
use self::simplex::{PERTURBATION, Simplex, Termination};
use super::formula::Inequality;
use super::sat::{Advice, Guide, Sat};
use crate::budget::{Budget, Hold, Stop};
use crate::rules::Literal;

/// Multipliers are rounded to whole numbers of one over this.
const SCALE: f64 = (1u64 << 28) as f64;
/// Rounds of cuts before each decision, and those that the root has besides.
const ROUNDS: usize = 2;
const ROOT_ROUNDS: usize = 30;
/// A value so near to 0 or 1 is whole.
const WHOLE: f64 = 1e-4;
/// The first row is the route's time.
const TIME: usize = 0;

/// An [`Inequality`] over columns, with the constants moved into its bounds.
struct WholeRow {
    terms: Vec<(usize, i64)>,
    bounds: [i64; 2],
}

pub struct Bounding<'a> {
    /// The variable of each column, and the column of each variable that has one.
    literals: Vec<Literal>,
    columns: Vec<Option<u32>>,
    simplex: Simplex,
    /// As the simplex has them. The first so many stay.
    rows: Vec<WholeRow>,
    lasting: usize,
    /// Rows that are added when they are broken.
    spare: Vec<Inequality>,
    connections: Connections,
    /// The time's constant part, and its greatest weight, by which the simplex has it divided.
    fixed_time: i64,
    unit: f64,
    /// The literal that holds the time to its row's bounds.
    guard: Literal,
    /// Whether the time is pushed down (1), up (-1) or neither way (0).
    sign: f64,
    /// The count of the simplex's changes when its solution was last looked into.
    examined: Option<usize>,
    root_rounds: usize,
    memory: Hold<'a>,
}

impl<'a> Bounding<'a> {
    /// Every literal in `connections` is in one of the rows.
    pub fn new(
        time: &[(Literal, i64)],
        rows: Vec<Inequality>,
        spare: Vec<Inequality>,
        connections: Connections,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let terms =
            rows.iter().chain(&spare).flat_map(|row| &row.terms).chain(time).filter(|it| it.0.constant().is_none());
        let mut literals = Vec::from_iter(terms.map(|term| Literal::of_variable(term.0.variable())));
        literals.sort_unstable();
        literals.dedup();
        let mut columns = vec![None; literals.last().map_or(0, |it| it.variable() + 1)];
        literals.iter().zip(0..).for_each(|(literal, column)| columns[literal.variable()] = Some(column));
        let mut bounding = Self {
            simplex: Simplex::new(literals.len()),
            memory: budget.hold(0)?,
            literals,
            columns,
            rows: Vec::new(),
            lasting: 1 + rows.len(),
            spare,
            connections,
            fixed_time: 0,
            unit: 1.0,
            guard: Literal::TRUE,
            sign: 1.0,
            examined: None,
            root_rounds: ROOT_ROUNDS,
        };
        let time = Inequality { terms: time.to_vec(), bounds: [0; 2] };
        bounding.rows = [&time].into_iter().chain(&rows).map(|row| bounding.row(row)).collect();
        bounding.fixed_time = -bounding.rows[TIME].bounds[0];
        bounding.unit = bounding.rows[TIME].terms.iter().map(|term| term.1.abs()).fold(1, i64::max) as f64;
        bounding.start_afresh();
        Ok(bounding)
    }

    fn column(&self, literal: Literal) -> Option<usize> {
        literal.constant().is_none().then(|| self.columns[literal.variable()].expect("it is in a row") as usize)
    }

    fn row(&self, Inequality { terms, bounds }: &Inequality) -> WholeRow {
        let is_one = |literal: Literal| literal.constant().unwrap_or(literal.is_negated());
        let constant: i64 = terms.iter().filter(|term| is_one(term.0)).map(|term| term.1).sum();
        let open = terms
            .iter()
            .filter_map(|&(it, weight)| Some((self.column(it)?, if it.is_negated() { -weight } else { weight })));
        WholeRow { terms: open.collect(), bounds: bounds.map(|bound| bound - constant) }
    }

    fn value(&self, literal: Literal) -> f64 {
        let value = self.column(literal).map_or(1.0, |column| self.simplex.value(column));
        if literal.is_negated() { 1.0 - value } else { value }
    }

    /// A new tableau has no rounding errors.
    fn start_afresh(&mut self) {
        self.rows.truncate(self.lasting);
        self.simplex = Simplex::new(self.literals.len());
        (0..self.lasting).for_each(|row| self.give_row(row));
        self.aim_simplex();
    }

    fn give_row(&mut self, number: usize) {
        let (row, unit) = (&self.rows[number], if number == TIME { self.unit } else { 1.0 });
        let terms = row.terms.iter().map(|&(column, weight)| (column as u32, weight as f64 / unit)).collect();
        self.simplex.add_row(terms, row.bounds.map(|bound| bound as f64 / unit));
    }

    /// While `guard` holds, the time is in this range. `sign` says which way to push it.
    pub fn aim(&mut self, times: RangeInclusive<u64>, guard: Literal, sign: i8) {
        self.rows[TIME].bounds = [*times.start(), *times.end()].map(|time| time as i64 - self.fixed_time);
        self.root_rounds = if self.guard == guard { self.root_rounds } else { self.root_rounds.max(ROOT_ROUNDS / 3) };
        (self.guard, self.sign) = (guard, sign.into());
        self.aim_simplex();
    }

    /// A time that is pushed needs no bounds, since the cost passes the cutoff instead.
    fn aim_simplex(&mut self) {
        let (row, wide) = (&self.rows[TIME], self.rows[TIME].terms.len() as f64 + 1.0);
        let bounds = if self.sign == 0.0 { row.bounds.map(|it| it as f64 / self.unit) } else { [-wide, wide] };
        self.simplex.bound_row(TIME, bounds);
        self.simplex.aim(self.sign);
        self.examined = None;
    }

    /// What follows from the sum of the rows times these multipliers. `None` if nothing does.
    fn infer(&self, multipliers: &[(usize, f64)], sat: &Sat, budget: &Budget) -> Result<Option<Advice>, Stop> {
        // Every route has `weights · columns <= slack`.
        let (mut weights, mut slack, mut because) = (vec![0i128; self.literals.len()], 0i128, Vec::new());
        for &(number, multiplier) in multipliers {
            let unit = if number == TIME { 1.0 } else { self.unit };
            let (row, multiplier) = (&self.rows[number], i128::from((multiplier * unit * SCALE).round() as i64));
            slack -= multiplier * i128::from(row.bounds[usize::from(multiplier < 0)]);
            row.terms.iter().for_each(|&(column, weight)| weights[column] -= multiplier * i128::from(weight));
            because.extend((number == TIME && multiplier != 0).then_some(!self.guard));
            budget.spend(2 + row.terms.len())?;
        }
        budget.spend(2 * weights.len())?;
        // Each literal here takes its weight from the slack if it is false.
        let (mut fallen, mut open) = (Vec::new(), Vec::new());
        for (&literal, &weight) in self.literals.iter().zip(&weights).filter(|it| *it.1 != 0) {
            let cheap = literal.negated_if(weight > 0);
            slack -= weight.min(0);
            if sat.is_true(!cheap) {
                slack -= weight.abs();
                fallen.extend((!sat.is_settled(cheap)).then_some((weight.abs(), cheap)));
            } else if !sat.is_true(cheap) {
                open.push((weight.abs(), cheap));
            }
        }
        open.retain(|it| it.0 > slack.max(0) && slack >= 0);
        let least_excess = if slack < 0 { Some(-slack) } else { open.iter().map(|it| it.0 - slack).min() };
        let Some(mut excess) = least_excess else { return Ok(None) };
        fallen.sort_unstable();
        for (weight, literal) in fallen {
            if weight < excess { excess -= weight } else { because.push(literal) }
        }
        let open = open.into_iter().map(|it| it.1).collect();
        Ok(Some(if slack < 0 { Advice::Conflict(because) } else { Advice::Follows { open, because } }))
    }

    fn infer_from_cost(&self, sat: &Sat, budget: &Budget) -> Result<Option<Advice>, Stop> {
        let mut multipliers = self.simplex.multipliers();
        multipliers.push((TIME, -self.sign));
        self.infer(&multipliers, sat, budget)
    }

    /// Adds the rows that the solution breaks, in place of those that do nothing. Returns whether there were any.
    fn cut(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let sum = |row: &Inequality| row.terms.iter().map(|term| self.value(term.0) * term.1 as f64).sum::<f64>();
        let mut cuts = self.connections.broken(|literal| self.value(literal), budget)?;
        cuts.extend(self.spare.iter().filter(|row| sum(row) < row.bounds[0] as f64 - LEAST_VIOLATION).cloned());
        cuts.retain(|row| sum(row) < row.bounds[0] as f64 - LEAST_VIOLATION / 2.0);
        budget.spend(8 * self.spare.len())?;
        for number in (self.lasting..self.rows.len()).rev().filter(|_| !cuts.is_empty()) {
            let WholeRow { terms, bounds } = &self.rows[number];
            let sum: f64 = terms.iter().map(|&(column, weight)| self.simplex.value(column) * weight as f64).sum();
            if self.rows.len() > self.lasting * 3 / 2 + 30
                && sum > bounds[0] as f64 - WHOLE
                && self.simplex.remove_if_idle(number)
            {
                self.rows.swap_remove(number);
            }
        }
        for cut in &cuts {
            self.rows.push(self.row(cut));
            self.give_row(self.rows.len() - 1);
            self.examined = None;
            budget.spend(10 * cut.terms.len())?;
        }
        Ok(!cuts.is_empty())
    }

    /// The fraction that has most to do with conflicts, or else a column that the solution uses.
    fn choice(&self, sat: &Sat) -> Advice {
        let open = self.literals.iter().filter(|&&it| !sat.is_true(it) && !sat.is_true(!it));
        let scored = open.map(|&it| (it, self.value(it))).filter(|it| it.1 > WHOLE).map(|(literal, value)| {
            let doubt = value.min(1.0 - value).max(WHOLE / 10.0);
            (literal.negated_if(value < 0.4), doubt * (0.01 + f64::from(sat.activity(literal))))
        });
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Advice::Nothing, |it| Advice::Try(it.0))
    }
}

impl Guide for Bounding<'_> {
    fn advise(&mut self, sat: &Sat, budget: &Budget) -> Result<Advice, Stop> {
        for (column, &literal) in self.literals.iter().enumerate() {
            self.simplex.bound_column(column, [sat.is_true(literal), !sat.is_true(!literal)].map(f64::from));
        }
        budget.spend(2 * self.literals.len())?;
        self.memory.grow_to(2 * self.simplex.bytes())?;
        let limit = self.sign * self.rows[TIME].bounds[usize::from(self.sign > 0.0)] as f64 / self.unit;
        let margin = PERTURBATION * self.literals.len() as f64;
        let (mut cutoff, mut rounds) = (limit + margin, ROUNDS);
        loop {
            let solved = self.simplex.solve(if self.sign == 0.0 { f64::INFINITY } else { cutoff }, budget)?;
            let inferred = match &solved {
                Termination::Optimal if self.examined == Some(self.simplex.changes) => return Ok(self.choice(sat)),
                Termination::Optimal | Termination::TooDear if self.sign != 0.0 => self.infer_from_cost(sat, budget)?,
                Termination::Infeasible(multipliers) => self.infer(multipliers, sat, budget)?,
                _ => None,
            };
            match (solved, inferred) {
                (_, Some(advice)) => return Ok(advice),
                (Termination::TooDear, None) => cutoff = f64::INFINITY,
                (Termination::Infeasible(_) | Termination::Lost, None) => {
                    budget.spend(self.simplex.bytes() / 8)?;
                    self.start_afresh();
                    return Ok(Advice::Nothing);
                }
                (Termination::Optimal, None) => {
                    let is_whole = |column| (self.simplex.value(column) - 0.5).abs() > 0.5 - WHOLE;
                    if (rounds == 0 && !(0..self.literals.len()).all(is_whole)) || !self.cut(budget)? {
                        self.examined = Some(self.simplex.changes);
                        return Ok(self.choice(sat));
                    }
                    let left =
                        if sat.is_at_root() && self.root_rounds > 0 { &mut self.root_rounds } else { &mut rounds };
                    *left = left.saturating_sub(1);
                }
            }
        }
    }
}
