//! What is known of a value on every route at once: its range, and how it depends on one kept value, the subject.

use num_integer::Integer;

use crate::rules::expression::{Operator, Relation};

/// A longer period would save a search nothing.
const MOST_PERIOD: u64 = 1 << 24;
/// A divisor that varies gives a period only if it is at most this.
const MOST_VARYING_DIVISOR: i128 = 16;

/// Both ends are in it, and it is empty where nothing gets. That of a set is of its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: i128,
    pub high: i128,
}

impl Range {
    pub const ALL: Self = Self::new(i64::MIN as i128, i64::MAX as i128);
    pub const TRUTHS: Self = Self::new(0, 1);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub fn only(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn and(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    pub fn or(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn holds(self, other: Self) -> bool {
        self.or(other) == self
    }

    /// For an operation that takes its extremes at the extremes of its operands.
    fn with(self, other: Self, apply: impl Fn(i128, i128) -> i128) -> Self {
        let corners =
            [self.low, self.high].map(|one| [other.low, other.high].map(|other| Self::only(apply(one, other))));
        corners.into_iter().flatten().reduce(Self::or).expect("there are four")
    }

    /// The part of it that stands in this relation to something in `other`.
    pub fn related(self, relation: Relation, other: Self) -> Self {
        match relation {
            Relation::Equal => self.and(other),
            Relation::Less => self.and(Self::new(i128::MIN, other.high - 1)),
            Relation::AtMost => self.and(Self::new(i128::MIN, other.high)),
            Relation::Greater => self.and(Self::new(other.low + 1, i128::MAX)),
            Relation::AtLeast => self.and(Self::new(other.low, i128::MAX)),
            Relation::Unequal if other.low == other.high => {
                Self::new(self.low + i128::from(self.low == other.low), self.high - i128::from(self.high == other.low))
            }
            Relation::Unequal | Relation::In | Relation::NotIn => self,
        }
    }
}

/// What a value may do as the subject grows. A truth rises from false, and a set by gaining members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Trend {
    pub may_rise: bool,
    pub may_fall: bool,
}

impl Trend {
    pub fn or(self, other: Self) -> Self {
        Self { may_rise: self.may_rise || other.may_rise, may_fall: self.may_fall || other.may_fall }
    }

    pub fn reversed(self) -> Self {
        Self { may_rise: self.may_fall, may_fall: self.may_rise }
    }

    /// For what depends on this value in no known way.
    pub fn blurred(self) -> Self {
        self.or(self.reversed())
    }

    pub fn is_flat(self) -> bool {
        self == Self::default()
    }

    /// For its product with a value in this range.
    pub fn scaled(self, factor: Range) -> Self {
        let if_so = |is_so: bool, trend: Self| if is_so { trend } else { Self::default() };
        if_so(factor.high > 0, self).or(if_so(factor.low < 0, self.reversed()))
    }
}

/// How a value compares at two values of the subject that differ by a multiple of some period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Periodicity {
    /// It is the same.
    Repeats(u64),
    /// For any multiple `m` of `period`: a difference of `m * scale` there makes one of a multiple of `m` here. Where
    /// the two are not the same, both are `within` this range.
    Follows {
        period: u64,
        scale: u64,
        within: Range,
    },
    Unknown,
}

fn common(one: u64, other: u64) -> Option<u64> {
    Some(one.lcm(&other)).filter(|&period| period <= MOST_PERIOD)
}

impl Periodicity {
    /// For what depends on both in any way.
    pub fn with(self, other: Self) -> Self {
        match (self, other) {
            (Periodicity::Repeats(one), Periodicity::Repeats(other)) => {
                common(one, other).map_or(Periodicity::Unknown, Periodicity::Repeats)
            }
            _ => Periodicity::Unknown,
        }
    }

    /// For a choice between the two; or, with its range, for their sum or product.
    pub fn joined(self, other: Self, range: Option<Range>) -> Self {
        let follows = |periods: [u64; 2], scales: [u64; 2], within: Range| {
            let (period, scale) = (common(periods[0], periods[1])?, common(scales[0], scales[1])?);
            Some(Periodicity::Follows { period, scale, within: range.unwrap_or(within) })
        };
        let joined = match (self, other) {
            (Periodicity::Follows { period, scale, within }, Periodicity::Repeats(also))
            | (Periodicity::Repeats(also), Periodicity::Follows { period, scale, within }) => {
                follows([period, also], [scale, 1], within)
            }
            (
                Periodicity::Follows { period, scale, within },
                Periodicity::Follows { period: also, scale: more, within: other },
            ) => follows([period, also], [scale, more], within.or(other)),
            _ => Some(self.with(other)),
        };
        joined.unwrap_or(Periodicity::Unknown)
    }

    fn divided(self, operator: Operator, divisor: Facts, range: Range) -> Option<Self> {
        let (Periodicity::Follows { period, scale, .. }, Periodicity::Repeats(also)) = (self, divisor.periodicity)
        else {
            return Some(self.with(divisor.periodicity));
        };
        let Range { low, high } = divisor.range;
        let is_small = high <= if low == high { MOST_PERIOD.into() } else { MOST_VARYING_DIVISOR };
        let multiple = is_small.then(|| (low as u64..=high as u64).try_fold(1, common))??;
        let period = common(period, also)?;
        Some(match operator {
            Operator::Divide => Periodicity::Follows { period, scale: common(scale * multiple, 1)?, within: range },
            _ => Periodicity::Repeats(common(common(period, multiple)? * scale, 1)?),
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub range: Range,
    pub trend: Trend,
    pub periodicity: Periodicity,
    /// By how much it exceeds the subject, where that is known.
    pub excess: Option<Range>,
}

impl Facts {
    /// Of a value that does not depend on the subject.
    pub fn apart(range: Range) -> Self {
        Self { range, trend: Trend::default(), periodicity: Periodicity::Repeats(1), excess: None }
    }

    pub fn of_subject(range: Range) -> Self {
        let periodicity = Periodicity::Follows { period: 1, scale: 1, within: range };
        Self { range, trend: Trend { may_rise: true, may_fall: false }, periodicity, excess: Some(Range::only(0)) }
    }

    /// Of a value that depends on these in no known way.
    pub fn mixed(range: Range, parts: &[Facts]) -> Self {
        parts.iter().fold(Self::apart(range), |all, part| all.moved_by(part.trend.blurred(), part))
    }

    /// The same, once it also has this trend from `part`.
    pub fn moved_by(self, trend: Trend, part: &Facts) -> Self {
        Self { trend: self.trend.or(trend), periodicity: self.periodicity.with(part.periodicity), ..self }
    }

    pub fn negated(self) -> Self {
        Self::apart(Range::new(1 - self.range.high, 1 - self.range.low)).moved_by(self.trend.reversed(), &self)
    }

    /// Of two numbers. The range may pass 64 bits, and a divisor is taken to be positive.
    pub fn calculated(self, operator: Operator, other: Self) -> Self {
        let positive = Facts { range: Range::new(other.range.low.max(1), other.range.high.max(1)), ..other };
        let (range, trend) = match operator {
            Operator::Add => (self.range.with(other.range, |a, b| a + b), self.trend.or(other.trend)),
            Operator::Subtract => (self.range.with(other.range, |a, b| a - b), self.trend.or(other.trend.reversed())),
            Operator::Multiply => (
                self.range.with(other.range, |a, b| a * b),
                self.trend.scaled(other.range).or(other.trend.scaled(self.range)),
            ),
            Operator::Divide => {
                (self.range.with(positive.range, i128::div_euclid), self.trend.or(other.trend.blurred()))
            }
            Operator::Remainder => (Range::new(0, positive.range.high - 1), self.trend.or(other.trend).blurred()),
        };
        let periodicity = match operator {
            Operator::Divide | Operator::Remainder => {
                self.periodicity.divided(operator, positive, range).unwrap_or(Periodicity::Unknown)
            }
            _ => self.periodicity.joined(other.periodicity, Some(range)),
        };
        let excess = match (operator, self.excess, other.excess) {
            (Operator::Add, Some(excess), _) => Some(excess.with(other.range, |a, b| a + b)),
            (Operator::Add, _, Some(excess)) => Some(excess.with(self.range, |a, b| a + b)),
            (Operator::Subtract, Some(excess), _) => Some(excess.with(other.range, |a, b| a - b)),
            _ => None,
        };
        Self { range, trend, periodicity, excess }
    }

    /// Of two numbers, or two truths.
    pub fn compared(self, relation: Relation, other: Self) -> Self {
        let may = |relation: Relation| i128::from(!self.range.related(relation, other.range).is_empty());
        let rising = self.trend.or(other.trend.reversed());
        let equal = match () {
            _ if self.range.high <= other.range.low => rising,
            _ if self.range.low >= other.range.high => rising.reversed(),
            _ => rising.blurred(),
        };
        let trend = match relation {
            Relation::Greater | Relation::AtLeast => rising,
            Relation::Equal => equal,
            Relation::Unequal => equal.reversed(),
            _ => rising.reversed(),
        };
        let range = Range::new(1 - may(relation.denied()), may(relation));
        Self { range, trend, periodicity: self.periodicity.with(other.periodicity), excess: None }
    }
}

impl Relation {
    /// What holds where this does not.
    pub fn denied(self) -> Self {
        use Relation::*;
        let pairs = [(Equal, Unequal), (Less, AtLeast), (Greater, AtMost), (In, NotIn)];
        pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).find(|pair| pair.0 == self).map_or(self, |pair| pair.1)
    }

    /// The same with its sides changed over, for numbers.
    pub fn mirrored(self) -> Self {
        match self {
            Relation::Less => Relation::Greater,
            Relation::AtMost => Relation::AtLeast,
            Relation::Greater => Relation::Less,
            Relation::AtLeast => Relation::AtMost,
            same => same,
        }
    }
}
