//! A number that depends on a circuit's inputs, as a weighted sum of literals.

use super::circuit::{Addend, Circuit, Gate, Literal};
use crate::budget::{Budget, Stop};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sum {
    constant: i128,
    addends: Vec<Addend>,
    /// No value is outside these.
    least: i128,
    most: i128,
}

impl From<i128> for Sum {
    fn from(constant: i128) -> Self {
        Self { constant, addends: Vec::new(), least: constant, most: constant }
    }
}

impl Sum {
    pub fn is_within_64_bits(&self) -> bool {
        i64::try_from(self.least).is_ok() && i64::try_from(self.most).is_ok()
    }

    pub fn constant(&self) -> Option<i128> {
        (self.least == self.most).then_some(self.least)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.addends[..])
    }

    /// Adds `weight` where `literal` is true.
    pub fn add_if(&mut self, literal: Literal, weight: i128) {
        self.push(Addend { weight, literal, is_higher_rung: false });
    }

    fn push(&mut self, addend @ Addend { weight, literal, .. }: Addend) -> bool {
        let is_open = literal.constant().is_none() && weight != 0;
        let sure = if literal == Literal::TRUE { weight } else { 0 };
        self.constant += sure;
        self.least += if is_open { weight.min(0) } else { sure };
        self.most += if is_open { weight.max(0) } else { sure };
        self.addends.extend(is_open.then_some(addend));
        is_open
    }

    /// Adds rungs of one sign, each of whose literals implies the one before it.
    pub fn add_ladder(&mut self, rungs: impl IntoIterator<Item = (Literal, i128)>) {
        let mut is_higher_rung = false;
        for (literal, weight) in rungs {
            is_higher_rung |= self.push(Addend { weight, literal, is_higher_rung });
        }
    }

    fn ladders(&self) -> impl Iterator<Item = &[Addend]> {
        self.addends.chunk_by(|_, next| next.is_higher_rung)
    }

    pub fn plus(mut self, other: &Sum) -> Self {
        self.addends.extend(&other.addends);
        Self {
            constant: self.constant + other.constant,
            least: self.least + other.least,
            most: self.most + other.most,
            ..self
        }
    }

    pub fn times(mut self, factor: i128) -> Self {
        if let Some(constant) = self.constant().or((factor == 0).then_some(0)) {
            return (constant * factor).into();
        }
        // A product past 64 bits is refused by its bounds, so it is enough that the rest does not overflow.
        self.addends.iter_mut().for_each(|addend| addend.weight = addend.weight.saturating_mul(factor));
        let [one, other] = [self.least * factor, self.most * factor];
        Self { constant: self.constant.saturating_mul(factor), least: one.min(other), most: one.max(other), ..self }
    }

    /// Ascending values, among which is every one that it can have.
    fn values(&self, budget: &Budget) -> Result<Vec<i128>, Stop> {
        let (mut values, mut memory) = (vec![self.constant], budget.hold(0)?);
        for ladder in self.ladders() {
            let size = values.len() * (1 + ladder.len());
            memory.grow_to(3 * size * size_of::<i128>())?;
            budget.spend(4 * size)?;
            let (before, mut height) = (values.len(), 0);
            for rung in ladder {
                height += rung.weight;
                values.extend_from_within(..before);
                values.iter_mut().rev().take(before).for_each(|value| *value += height);
            }
            values.sort();
            values.dedup();
        }
        values.retain(|value| (self.least..=self.most).contains(value));
        Ok(values)
    }
}

impl Circuit {
    pub fn at_least(&mut self, sum: &Sum, bound: i128) -> Literal {
        if bound <= sum.least || bound > sum.most {
            return (bound <= sum.least).into();
        }
        let (addends, bound) = positive(sum, bound);
        if bound <= 0 || bound > weight_of(&addends) {
            return (bound <= 0).into();
        }
        let (mut addends, bound) = shortened(addends, bound);
        let total = weight_of(&addends);
        let (literals, lightest) =
            (addends.iter().map(|it| it.literal), addends.iter().map(|it| it.weight).min().unwrap_or(0));
        if addends[1..].iter().all(|addend| addend.is_higher_rung) {
            let mut height = 0;
            let reaches = |rung: &&Addend| {
                height += rung.weight;
                height >= bound
            };
            return addends.iter().find(reaches).map_or(Literal::FALSE, |rung| rung.literal);
        } else if lightest >= bound {
            return self.any(addends.iter().filter(|it| !it.is_higher_rung).map(|it| it.literal));
        } else if total - lightest < bound {
            return self.all(literals);
        }
        let divisor = addends
            .iter()
            .fold(0, |divisor, addend| if divisor == 1 { 1 } else { num_integer::gcd(addend.weight, divisor) });
        addends.iter_mut().for_each(|addend| addend.weight /= divisor);
        self.make(Gate::AtLeast(addends.into(), (bound + divisor - 1) / divisor))
    }

    pub fn equals(&mut self, sum: &Sum, value: i128) -> Literal {
        let both = [self.at_least(sum, value), !self.at_least(sum, value + 1)];
        self.all(both)
    }

    pub fn choose_sum(&mut self, test: Literal, then: &Sum, otherwise: &Sum) -> Sum {
        if let Some(holds) = test.constant() {
            return if holds { then } else { otherwise }.clone();
        }
        let mut chosen = Sum::from(otherwise.constant);
        chosen.add_if(test, then.constant - otherwise.constant);
        for (guard, sum) in [(test, then), (!test, otherwise)] {
            for ladder in sum.ladders() {
                chosen.add_ladder(ladder.iter().map(|rung| (self.and(guard, rung.literal), rung.weight)));
            }
        }
        Sum { least: then.least.min(otherwise.least), most: then.most.max(otherwise.most), ..chosen }
    }

    /// Any function of a sum, by a step at each of its values.
    pub fn map(&mut self, sum: &Sum, function: impl Fn(i128) -> i128, budget: &Budget) -> Result<Sum, Stop> {
        let values = sum.values(budget)?;
        let images = || values.iter().map(|&value| function(value));
        let (mut steps, mut memory) = (Vec::new(), budget.hold(0)?);
        for pair in values.windows(2).filter(|pair| function(pair[0]) != function(pair[1])) {
            budget.spend(10 * sum.addends.len())?;
            memory.grow_to(steps.len() * sum.bytes())?;
            steps.push((self.at_least(sum, pair[1]), function(pair[1]) - function(pair[0])));
        }
        let mut mapped = Sum::from(images().next().unwrap_or(0));
        steps
            .chunk_by(|one, other| one.1.signum() == other.1.signum())
            .for_each(|it| mapped.add_ladder(it.iter().copied()));
        Ok(Sum { least: images().min().unwrap_or(0), most: images().max().unwrap_or(0), ..mapped })
    }

    /// A sum modulo 2. A chain of exclusive ors tells a solver far more than a step at each value would.
    pub fn parity(&mut self, sum: &Sum) -> Sum {
        let odd = sum.addends.iter().filter(|addend| addend.weight % 2 != 0);
        let is_odd = odd.fold((sum.constant % 2 != 0).into(), |so_far, addend| self.differ(so_far, addend.literal));
        let mut parity = Sum::default();
        parity.add_if(is_odd, 1);
        parity
    }

    /// The greatest of the sums whose literals are true, or 0 if none is.
    pub fn greatest(&mut self, items: &[(Literal, Sum)], budget: &Budget) -> Result<Sum, Stop> {
        let has_none = !self.any(items.iter().map(|item| item.0));
        let zero = (has_none, Sum::default());
        let items = || items.iter().chain([&zero]).filter(|item| item.0 != Literal::FALSE);
        let mut values = items().map(|item| item.1.values(budget)).collect::<Result<Vec<_>, _>>()?.concat();
        values.sort_unstable();
        values.dedup();
        let (mut steps, before, mut memory) = (Vec::new(), self.bytes(), budget.hold(0)?);
        for pair in values.windows(2) {
            budget.spend(items().map(|item| item.1.bytes()).sum())?;
            memory.grow_to(self.bytes() - before)?;
            let mut reaches = |(guard, sum): &(Literal, Sum)| {
                let is_enough = self.at_least(sum, pair[1]);
                self.and(*guard, is_enough)
            };
            let reaching = Vec::from_iter(items().map(&mut reaches));
            steps.push((self.any(reaching), pair[1] - pair[0]));
        }
        let mut greatest = Sum::from(values.first().copied().unwrap_or(0));
        greatest.add_ladder(steps);
        Ok(greatest)
    }
}

/// The same inequality with positive weights, and with each variable that stands alone taken once.
fn positive(sum: &Sum, bound: i128) -> (Vec<Addend>, i128) {
    let (mut addends, mut bound) = (Vec::with_capacity(sum.addends.len()), bound - sum.constant);
    let mut singles = Vec::with_capacity(sum.addends.len());
    for ladder in sum.ladders() {
        match ladder {
            [single] if single.literal.is_negated() => {
                bound -= single.weight;
                singles.push((!single.literal, -single.weight));
            }
            [single] => singles.push((single.literal, single.weight)),
            _ if ladder[0].weight > 0 => addends.extend(ladder),
            _ => {
                for (nth, rung) in ladder.iter().rev().enumerate() {
                    bound -= rung.weight;
                    addends.push(Addend { weight: -rung.weight, literal: !rung.literal, is_higher_rung: nth > 0 });
                }
            }
        }
    }
    singles.sort_unstable();
    for same in singles.chunk_by(|one, other| one.0 == other.0) {
        let weight: i128 = same.iter().map(|single| single.1).sum();
        bound -= weight.min(0);
        let addend = Addend { weight: weight.abs(), literal: same[0].0.negated_if(weight < 0), is_higher_rung: false };
        addends.extend((weight != 0).then_some(addend));
    }
    (addends, bound)
}

fn weight_of(addends: &[Addend]) -> i128 {
    addends.iter().map(|addend| addend.weight).sum()
}

/// Drops the rungs below one that is needed, and those above one that is enough. So a run that is held against a
/// number is followed only that far.
fn shortened(mut addends: Vec<Addend>, mut bound: i128) -> (Vec<Addend>, i128) {
    let slack = weight_of(&addends) - bound;
    for ladder in addends.chunk_by_mut(|_, next| next.is_higher_rung) {
        let mut above = weight_of(ladder);
        for rung in ladder {
            above -= rung.weight;
            if above > slack {
                bound -= std::mem::take(&mut rung.weight);
            }
        }
    }
    for ladder in addends.chunk_by_mut(|_, next| next.is_higher_rung) {
        let mut lacking = bound;
        for rung in ladder {
            (rung.is_higher_rung, rung.weight) = (lacking < bound, rung.weight.min(lacking));
            lacking -= rung.weight;
        }
    }
    addends.retain(|addend| addend.weight > 0);
    (addends, bound)
}
