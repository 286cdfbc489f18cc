//! The revised dual simplex method, with steepest edges. Every variable is bounded on both sides, so any basis is a fit
//! start after a change of bounds or costs, and a search pays a few pivots for each node.
//!
//! It only suggests multipliers. Its caller checks them in whole numbers, so rounding cannot make a proof wrong.

use super::factors::{Factors, Matrix, ZERO};
use crate::budget::{Budget, Stop};

/// How far a value may lie outside its bounds, and a reduced cost on the wrong side of zero.
const FEASIBLE: f64 = 1e-6;
const OPTIMAL: f64 = 1e-9;
const LEAST_PIVOT: f64 = 1e-6;
/// Each cost is raised by up to this much, since on a grid nearly every pivot would otherwise be a tie.
pub const PERTURBATION: f64 = 4e-6;
const PIVOTS_BETWEEN_FACTORINGS: usize = 30;

#[derive(Clone, Copy, Default)]
struct Variable {
    bounds: [f64; 2],
    value: f64,
    cost: f64,
    /// Zero while it is basic.
    reduced_cost: f64,
    /// While it is basic, the squared length of its row of the inverse.
    norm: Option<f64>,
}

pub enum Termination {
    Optimal,
    /// The cost has passed the cutoff.
    TooDear,
    /// The multipliers, by row, of a sum that cannot hold.
    Infeasible(Vec<(usize, f64)>),
    /// Rounding has kept it from an end.
    Lost,
}

pub struct Simplex {
    /// One for each column, and then one for the value of each row.
    variables: Vec<Variable>,
    width: usize,
    rows: Vec<Vec<(u32, f64)>>,
    /// Those of every variable, so that each row comes to zero. Empty once the rows have changed.
    columns: Matrix,
    basis: Vec<usize>,
    factors: Factors,
    /// How many more pivots the factors may take.
    pivots_left: usize,
    /// It grows whenever the values change.
    pub changes: usize,
}

impl Simplex {
    pub fn new(width: usize) -> Self {
        let (rows, columns, basis, factors) = Default::default();
        Self {
            variables: vec![Variable::default(); width],
            width,
            rows,
            columns,
            basis,
            factors,
            pivots_left: 0,
            changes: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        4 * self.columns.bytes() + 64 * (self.factors.size() + self.variables.len())
    }

    #[inline]
    pub fn value(&self, column: usize) -> f64 {
        self.variables[column].value
    }

    #[inline]
    pub fn bound_column(&mut self, column: usize, bounds: [f64; 2]) {
        self.variables[column].bounds = bounds;
    }

    pub fn bound_row(&mut self, row: usize, bounds: [f64; 2]) {
        self.bound_column(self.width + row, bounds);
    }

    pub fn add_row(&mut self, terms: Vec<(u32, f64)>, bounds: [f64; 2]) {
        self.variables.push(Variable { bounds, norm: Some(1.0), ..Variable::default() });
        self.rows.push(terms);
        (self.columns, self.pivots_left) = Default::default();
    }

    /// Takes a row out if it has no multiplier, and returns whether it did. The last row takes its number.
    pub fn remove_if_idle(&mut self, row: usize) -> bool {
        let is_idle = self.variables[self.width + row].norm.is_some();
        if is_idle {
            self.variables.swap_remove(self.width + row);
            self.rows.swap_remove(row);
            (self.columns, self.pivots_left) = Default::default();
        }
        is_idle
    }

    /// From now on it minimises the first row's value times `sign`.
    pub fn aim(&mut self, sign: f64) {
        let mut random = fastrand::Rng::with_seed(0);
        self.variables[..self.width].iter_mut().for_each(|it| it.cost = PERTURBATION * random.f64());
        (self.variables[self.width].cost, self.pivots_left) = (sign, 0);
    }

    /// The dual values, by row.
    pub fn multipliers(&self) -> Vec<(usize, f64)> {
        self.variables[self.width..].iter().map(|it| it.reduced_cost).enumerate().filter(|it| it.1 != 0.0).collect()
    }

    /// Factors the basis, and works out the reduced costs afresh. Returns false if it is singular.
    fn factor(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let Self { variables, width, rows, columns, .. } = self;
        if columns.nodes() == 0 {
            let entries = rows.iter().enumerate().flat_map(|(row, terms)| {
                let terms = terms.iter().map(|&(column, entry)| (column as usize, entry));
                terms.chain([(*width + row, -1.0)]).map(move |(column, entry)| (column, (row as u32, entry)))
            });
            *columns = Matrix::from_pairs(variables.len(), entries);
        }
        let basic = Vec::from_iter((0..variables.len()).filter(|&it| variables[it].norm.is_some()));
        let (mut square, mut steps) = (Matrix::default(), 2 * columns.total());
        basic.iter().for_each(|&variable| _ = square.push(columns.of(variable).iter().copied()));
        let Some((factors, seats)) = Factors::of(&square, &mut steps) else { return Ok(false) };
        self.basis.resize(basic.len(), 0);
        basic.into_iter().zip(seats).for_each(|(variable, seat)| self.basis[seat] = variable);
        let mut duals = Vec::from_iter(self.basis.iter().map(|&variable| variables[variable].cost));
        factors.solve_transposed(&mut duals);
        for (variable, column) in variables.iter_mut().zip(columns.lists()).filter(|it| it.0.norm.is_none()) {
            variable.reduced_cost =
                variable.cost - column.iter().map(|&(row, it)| it * duals[row as usize]).sum::<f64>();
        }
        (self.factors, self.pivots_left) = (factors, PIVOTS_BETWEEN_FACTORINGS);
        budget.spend(steps / 2).map(|()| true)
    }

    /// Puts each nonbasic variable at the bound that its cost favours, and works out the others. Returns the whole cost.
    fn seat_at_bounds(&mut self) -> f64 {
        let (mut total, mut rest) = (0.0, vec![0.0; self.rows.len()]);
        for (variable, column) in self.variables.iter_mut().zip(self.columns.lists()).filter(|it| it.0.norm.is_none()) {
            let Variable { bounds, value, reduced_cost, .. } = *variable;
            let is_high = if reduced_cost.abs() < 10.0 * OPTIMAL { value >= bounds[1] } else { reduced_cost < 0.0 };
            variable.value = bounds[usize::from(is_high)];
            self.changes += usize::from(variable.value != value);
            if variable.value != 0.0 {
                total += reduced_cost * variable.value;
                column.iter().for_each(|&(row, entry)| rest[row as usize] -= entry * variable.value);
            }
        }
        self.factors.solve(&mut rest, drop);
        self.basis.iter().zip(rest).for_each(|(&variable, value)| self.variables[variable].value = value);
        total
    }

    pub fn solve(&mut self, cutoff: f64, budget: &Budget) -> Result<Termination, Stop> {
        let (mut cost, mut line) = (None, Vec::new());
        for _ in 0..20 * self.variables.len() {
            if self.pivots_left == 0 {
                if !self.factor(budget)? {
                    break;
                }
                cost = None;
            }
            budget.spend(self.factors.size() + self.variables.len())?;
            let cost = cost.get_or_insert_with(|| self.seat_at_bounds());
            let Some((seat, shortfall)) = self.most_violated() else { return Ok(Termination::Optimal) };
            if *cost > cutoff {
                return Ok(Termination::TooDear);
            }
            let mut inverse = vec![0.0; self.rows.len()];
            inverse[seat] = 1.0;
            self.factors.solve_transposed(&mut inverse);
            self.tableau_row(&inverse, &mut line);
            let Some((entering, factor)) = self.cheapest(&line, shortfall.signum()) else {
                let multipliers = inverse.iter().map(|it| -shortfall.signum() * it).enumerate();
                return Ok(Termination::Infeasible(multipliers.filter(|it| it.1.abs() > ZERO).collect()));
            };
            let rate = self.variables[entering].reduced_cost / factor;
            line.iter().for_each(|&(variable, factor)| self.variables[variable].reduced_cost -= rate * factor);
            (self.variables[entering].reduced_cost, self.variables[self.basis[seat]].reduced_cost) = (0.0, rate);
            *cost += rate * shortfall;
            self.pivot(seat, entering, shortfall, inverse);
            budget.spend(2 * line.len())?;
        }
        Ok(Termination::Lost)
    }

    /// A seat in the basis, and what must be added to its variable to bring that within its bounds.
    fn most_violated(&self) -> Option<(usize, f64)> {
        let (mut best, mut steepest) = (None, 0.0);
        for (seat, &variable) in self.basis.iter().enumerate() {
            let Variable { bounds: [lower, upper], value, norm, .. } = self.variables[variable];
            if value < lower - FEASIBLE || value > upper + FEASIBLE {
                let shortfall = if value < lower { lower - value } else { upper - value };
                let slope = shortfall * shortfall / norm.unwrap_or(1.0);
                (best, steepest) = if slope > steepest { (Some((seat, shortfall)), slope) } else { (best, steepest) };
            }
        }
        best
    }

    /// How a basic variable moves with each nonbasic one, from its row of the inverse.
    fn tableau_row(&self, inverse: &[f64], line: &mut Vec<(usize, f64)>) {
        let mut factors = vec![0.0; self.width];
        for (row, weight) in self.rows.iter().zip(inverse).filter(|it| it.1.abs() > ZERO) {
            row.iter().for_each(|&(column, entry)| factors[column as usize] -= weight * entry);
        }
        line.clear();
        let all = factors.iter().chain(inverse).copied().enumerate();
        line.extend(all.filter(|&(variable, factor)| factor.abs() > ZERO && self.variables[variable].norm.is_none()));
    }

    /// Harris's ratio test: of the variables that move the basic one this way at nearly the least cost, the steadiest.
    fn cheapest(&self, line: &[(usize, f64)], sign: f64) -> Option<(usize, f64)> {
        let candidates = line.iter().filter_map(|&(variable, factor)| {
            let Variable { bounds: [lower, upper], value, reduced_cost, .. } = self.variables[variable];
            let (has_room, cost) =
                if sign * factor > 0.0 { (value < upper, reduced_cost) } else { (value > lower, -reduced_cost) };
            (has_room && factor.abs() > LEAST_PIVOT).then_some((variable, factor, cost.max(0.0)))
        });
        let candidates = Vec::from_iter(candidates);
        let limit =
            candidates.iter().map(|&(_, factor, cost)| (cost + OPTIMAL) / factor.abs()).fold(f64::MAX, f64::min);
        let cheap = candidates.into_iter().filter(|&(_, factor, cost)| cost <= limit * factor.abs());
        cheap.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).map(|it| (it.0, it.1))
    }

    fn pivot(&mut self, seat: usize, entering: usize, shortfall: f64, mut inverse: Vec<f64>) {
        let (norm, mut column) = (inverse.iter().map(|it| it * it).sum::<f64>(), vec![0.0; self.rows.len()]);
        self.columns.of(entering).iter().for_each(|&(row, entry)| column[row as usize] += entry);
        self.factors.solve(&mut column, drop);
        self.factors.solve(&mut inverse, drop);
        let (pivot, shift) = (column[seat], -shortfall / column[seat]);
        let others = column.into_iter().enumerate().filter(|&(other, entry)| other != seat && entry.abs() > ZERO);
        let updated = others.map(|(other, entry)| {
            let (variable, ratio) = (&mut self.variables[self.basis[other]], entry / pivot);
            variable.value -= entry * shift;
            variable.norm = variable.norm.map(|old| (old + ratio * (ratio * norm - 2.0 * inverse[other])).max(1e-2));
            (other as u32, entry)
        });
        self.factors.push(seat, pivot, updated);
        let leaving = &mut self.variables[std::mem::replace(&mut self.basis[seat], entering)];
        (leaving.value, leaving.norm) = (leaving.bounds[usize::from(shortfall < 0.0)], None);
        let entering = &mut self.variables[entering];
        (entering.value, entering.norm) = (entering.value + shift, Some(norm / (pivot * pivot)));
        (self.changes, self.pivots_left) = (self.changes + 1, self.pivots_left - 1);
    }
}
