//! What an expression comes to, and what the operators do to numbers.

use super::conditions::Miscalculation;
use super::expression::Operator;
use super::plane::{NOWHERE, Set};
use super::vocabulary::{Type, Word};
use crate::graph::Numbering;
use crate::words;

/// Of a larger set, only so many members are named.
const MOST_MEMBERS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A number, a cell, a direction, or a truth as 0 or 1.
    One(i64),
    Set(Set),
}

impl Value {
    pub fn one(&self) -> i64 {
        if let Value::One(value) = self { *value } else { unreachable!("types are checked") }
    }

    pub fn set(&self) -> &Set {
        if let Value::Set(set) = self { set } else { unreachable!("types are checked") }
    }

    /// From one integer, which for a set is its number among `sets`.
    pub fn unpacked(packed: i64, result: Type, sets: &Numbering) -> Self {
        if result.member().is_some() { Value::Set(sets.list(packed as u32).into()) } else { Value::One(packed) }
    }

    /// As an author would write it, on a grid of this width.
    pub fn spell(&self, result: Type, width: usize) -> String {
        let one = |&value: &i64| match result.member().unwrap_or(result) {
            Type::Truth => (value != 0).to_string(),
            Type::Direction => {
                [Word::Up, Word::Right, Word::Down, Word::Left, Word::NoDirection][value as usize].entry().name.into()
            }
            Type::Cell if value == NOWHERE => Word::Nowhere.entry().name.into(),
            Type::Cell => format!("({}, {})", value as usize / width, value as usize % width),
            _ => value.to_string(),
        };
        let Value::Set(set) = self else { return one(&self.one()) };
        let rest = set.get(MOST_MEMBERS..).filter(|rest| !rest.is_empty());
        let rest = rest.map(|rest| format!("and {} more", words::number(rest.len())));
        format!("[{}]", Vec::from_iter(set.iter().take(MOST_MEMBERS).map(one).chain(rest)).join(", "))
    }

    pub fn of_members(members: impl IntoIterator<Item = i64>) -> Self {
        let mut members = Vec::from_iter(members);
        members.sort_unstable();
        members.dedup();
        Value::Set(members.into())
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Value::One(truth.into())
    }
}

impl Operator {
    #[inline(always)]
    pub fn apply(self, left: i64, right: i64) -> Result<i64, Miscalculation> {
        let result = match self {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            _ if right <= 0 => return Err(Miscalculation::Divisor(right)),
            Operator::Divide => Some(left.div_euclid(right)),
            Operator::Remainder => Some(left.rem_euclid(right)),
        };
        result.ok_or(Miscalculation::Overflow)
    }
}
