//! A linear programme over variables between 0 and 1, solved approximately by the restarted primal-dual hybrid
//! gradient method (PDHG).
//!
//! The steps only suggest multipliers. [`Programme::bound`] is valid for any multipliers at all, so neither slow
//! convergence nor rounding in the steps can make a proof wrong.

use std::rc::Rc;

use super::adjacency::Adjacency;
use crate::budget::{Budget, Stop};

/// How much longer the primal steps are than the dual ones.
const BALANCE: f32 = 1.5;
/// Restarting from the last point this often keeps convergence linear.
const RESTARTS: usize = 2;
const STEPS_PER_RESTART: usize = 70;

/// What has been decided about a variable: nothing, that it is 1, or that it is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixing {
    Open,
    In,
    Out,
}

/// `terms · values` is equal to `limit`, or at most `limit`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constraint {
    pub terms: Vec<(u32, i8)>,
    pub limit: i32,
}

impl Constraint {
    pub fn excess(&self, values: &[f32]) -> f32 {
        self.terms.iter().map(|&(variable, factor)| f32::from(factor) * values[variable as usize]).sum::<f32>()
            - self.limit as f32
    }
}

/// For each row, its columns and their factors.
type Matrix = Adjacency<(u32, f32)>;

/// The step for each row that keeps the iteration stable.
fn stable_steps(matrix: &Matrix, scale: f32) -> Vec<f32> {
    matrix.lists().map(|terms| scale / terms.iter().map(|(_, factor)| factor.abs()).sum::<f32>().max(1.0)).collect()
}

#[derive(Clone)]
pub struct Programme {
    /// What the steps maximise, in multiples of `unit`. These are rounded, so no bound is taken from them.
    pub gains: Vec<f32>,
    /// The true gains, which every copy of the programme shares.
    exact_gains: Rc<[f64]>,
    unit: f64,
    /// The equalities come first.
    pub rows: Vec<Rc<Constraint>>,
    equalities: usize,
    pub values: Vec<f32>,
    multipliers: Vec<f32>,
}

impl Programme {
    /// Maximises `exact_gains · values`. The steps converge best when the gains are a few times `unit`.
    pub fn new(exact_gains: Rc<[f64]>, unit: f64, equalities: Vec<Constraint>) -> Self {
        let gains: Vec<f32> = exact_gains.iter().map(|gain| (gain / unit) as f32).collect();
        let (values, multipliers) = (vec![0.5; gains.len()], vec![0.0; equalities.len()]);
        Self {
            gains,
            exact_gains,
            unit,
            equalities: equalities.len(),
            rows: equalities.into_iter().map(Rc::new).collect(),
            values,
            multipliers,
        }
    }

    pub fn size(&self) -> usize {
        self.rows.iter().map(|row| row.terms.len() + 4).sum()
    }

    pub fn add(&mut self, mut cuts: Vec<Constraint>) {
        let known: rustc_hash::FxHashSet<&Constraint> = self.rows.iter().map(Rc::as_ref).collect();
        cuts.retain(|cut| !known.contains(cut));
        self.rows.extend(cuts.into_iter().map(Rc::new));
        self.multipliers.resize(self.rows.len(), 0.0);
    }

    /// Forgets the inequalities that are doing nothing.
    pub fn drop_idle_rows(&mut self) {
        let is_busy = |(number, row): (usize, &Rc<Constraint>)| {
            number < self.equalities || self.multipliers[number] > 1e-4 || row.excess(&self.values) > -0.1
        };
        let busy: Vec<bool> = self.rows.iter().enumerate().map(is_busy).collect();
        let (mut rows, mut multipliers) = (busy.iter(), busy.iter());
        self.rows.retain(|_| rows.next() == Some(&true));
        self.multipliers.retain(|_| multipliers.next() == Some(&true));
    }

    /// For each variable, the weight of the inequalities that it is in.
    pub fn pressure(&self) -> Vec<f32> {
        let mut pressure = vec![0.0; self.gains.len()];
        for (row, multiplier) in self.rows.iter().zip(&self.multipliers).skip(self.equalities) {
            row.terms.iter().for_each(|&(variable, _)| pressure[variable as usize] += multiplier);
        }
        pressure
    }

    /// The Lagrangian bound on every solution under `choices`, and each variable's reduced gain: moving an open
    /// variable off the side that its reduced gain favours lowers the bound by that much.
    pub fn bound(&self, choices: &[Fixing]) -> (f64, Vec<f64>) {
        let (mut bound, mut reduced) = (0.0, self.exact_gains.to_vec());
        let mut magnitude = 1.0;
        for (number, (row, &multiplier)) in self.rows.iter().zip(&self.multipliers).enumerate() {
            let multiplier =
                self.unit * f64::from(if number < self.equalities { multiplier } else { multiplier.max(0.0) });
            bound += multiplier * f64::from(row.limit);
            magnitude += multiplier.abs() * row.terms.len() as f64;
            row.terms
                .iter()
                .for_each(|&(variable, factor)| reduced[variable as usize] -= multiplier * f64::from(factor));
        }
        for (&gain, choice) in reduced.iter().zip(choices) {
            magnitude += gain.abs();
            bound += match choice {
                Fixing::Open => gain.max(0.0),
                Fixing::In => gain,
                Fixing::Out => 0.0,
            };
        }
        // The margin is far more than the sums above can lose to rounding.
        let bound = bound + magnitude * 1e-9;
        (if bound.is_finite() { bound } else { f64::INFINITY }, reduced)
    }

    /// Moves towards the optimum by Halpern's iteration on the reflected primal-dual step.
    pub fn improve(&mut self, choices: &[Fixing], budget: &Budget) -> Result<(), Stop> {
        let open: Vec<usize> = (0..choices.len()).filter(|&variable| choices[variable] == Fixing::Open).collect();
        let (matrix, limits, live) = self.restrict(choices, &open);
        let turned = matrix.pairs().map(|(row, (column, factor))| (column as usize, (row as u32, factor)));
        let columns = Matrix::from_pairs(open.len(), turned);
        budget.spend(3 * self.size())?;
        let (primal_steps, dual_steps) = (stable_steps(&columns, BALANCE), stable_steps(&matrix, 1.0 / BALANCE));
        let gains: Vec<f32> = open.iter().map(|&variable| self.gains[variable]).collect();
        let floors: Vec<f32> =
            live.iter().map(|&row| if row < self.equalities { f32::NEG_INFINITY } else { 0.0 }).collect();
        let mut values: Vec<f32> = open.iter().map(|&variable| self.values[variable]).collect();
        let mut multipliers: Vec<f32> = live.iter().map(|&row| self.multipliers[row]).collect();
        let dot = |terms: &[(u32, f32)], with: &[f32]| {
            terms.iter().map(|&(at, factor)| factor * with[at as usize]).sum::<f32>()
        };
        for _ in 0..RESTARTS {
            let (primal_anchor, dual_anchor) = (values.clone(), multipliers.clone());
            let (mut primal, mut dual, mut reflected) = (values.clone(), multipliers.clone(), values.clone());
            for step in 0..STEPS_PER_RESTART {
                budget.spend(matrix.total() / 2 + open.len() + live.len())?;
                let pull = 1.0 / (step as f32 + 2.0);
                for (at, terms) in columns.lists().enumerate() {
                    values[at] = (primal[at] + primal_steps[at] * (gains[at] - dot(terms, &dual))).clamp(0.0, 1.0);
                    reflected[at] = 2.0 * values[at] - primal[at];
                    primal[at] = reflected[at] + pull * (primal_anchor[at] - reflected[at]);
                }
                for (at, terms) in matrix.lists().enumerate() {
                    multipliers[at] =
                        (dual[at] + dual_steps[at] * (dot(terms, &reflected) - limits[at])).max(floors[at]);
                    let reflected = 2.0 * multipliers[at] - dual[at];
                    dual[at] = reflected + pull * (dual_anchor[at] - reflected);
                }
            }
        }
        // Numbers too small to matter would only slow the arithmetic.
        let tidy = |number: f32| if number.abs() < 1e-7 { 0.0 } else { number };
        self.values = choices.iter().map(|&choice| f32::from(choice == Fixing::In)).collect();
        open.iter().zip(values).for_each(|(&variable, value)| self.values[variable] = tidy(value));
        self.multipliers.fill(0.0);
        live.iter().zip(multipliers).for_each(|(&row, multiplier)| self.multipliers[row] = tidy(multiplier));
        Ok(())
    }

    /// The rows over the `open` variables alone, their limits, and which rows they are.
    fn restrict(&self, choices: &[Fixing], open: &[usize]) -> (Matrix, Vec<f32>, Vec<usize>) {
        let mut places = vec![0; choices.len()];
        open.iter().enumerate().for_each(|(place, &variable)| places[variable] = place as u32);
        let (mut matrix, mut limits, mut live) = (Matrix::default(), Vec::new(), Vec::new());
        let mut terms = Vec::new();
        for (number, row) in self.rows.iter().enumerate() {
            let mut limit = row.limit;
            for &(variable, factor) in &row.terms {
                match choices[variable as usize] {
                    Fixing::Open => terms.push((places[variable as usize], factor.into())),
                    Fixing::In => limit -= i32::from(factor),
                    Fixing::Out => {}
                }
            }
            if !terms.is_empty() || limit < 0 {
                matrix.push(terms.drain(..));
                limits.push(limit as f32);
                live.push(number);
            }
        }
        (matrix, limits, live)
    }
}
