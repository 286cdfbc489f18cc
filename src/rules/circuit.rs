//! A Boolean circuit in which constants are folded and equal gates are made once (structural hashing).

use std::ops::Not;
use std::rc::Rc;

use rustc_hash::FxHashMap;

/// The output of a gate, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal(u32);

impl Literal {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    #[inline]
    pub fn of_variable(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    #[inline]
    pub fn from_code(code: u32) -> Self {
        Self(code)
    }

    /// Different for every literal, and less than twice the number of variables.
    #[inline]
    pub fn code(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn variable(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline]
    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub fn negated_if(self, negates: bool) -> Self {
        Self(self.0 ^ u32::from(negates))
    }

    pub fn constant(self) -> Option<bool> {
        (self.variable() == 0).then_some(self == Self::TRUE)
    }
}

impl From<bool> for Literal {
    fn from(truth: bool) -> Self {
        Self::TRUE.negated_if(!truth)
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.negated_if(true)
    }
}

/// A weight that counts where its literal is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Addend {
    pub weight: i128,
    pub literal: Literal,
    /// Its literal is true only if that of the addend before it is. Such a ladder is a number in unary (the order
    /// encoding), and its weights have one sign.
    pub is_higher_rung: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Gate {
    /// A variable that no other decides.
    Input,
    And(Rc<[Literal]>),
    Differ([Literal; 2]),
    /// Positive weights that must reach this bound.
    AtLeast(Rc<[Addend]>, i128),
}

pub struct Circuit {
    /// By variable. The first is the constant.
    gates: Vec<Gate>,
    known: FxHashMap<Gate, Literal>,
    bytes: usize,
}

impl Default for Circuit {
    fn default() -> Self {
        Self { gates: vec![Gate::Input], known: FxHashMap::default(), bytes: 0 }
    }
}

impl Circuit {
    pub fn variables(&self) -> usize {
        self.gates.len()
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn gate(&self, literal: Literal) -> &Gate {
        &self.gates[literal.variable()]
    }

    pub fn input(&mut self) -> Literal {
        self.bytes += 2 * size_of::<Gate>();
        self.gates.push(Gate::Input);
        Literal::of_variable(self.gates.len() - 1)
    }

    pub(super) fn make(&mut self, gate: Gate) -> Literal {
        *self.known.entry(gate).or_insert_with_key(|gate| {
            self.bytes += 6 * size_of::<Gate>()
                + match gate {
                    Gate::And(parts) => size_of_val(&**parts),
                    Gate::AtLeast(addends, _) => size_of_val(&**addends),
                    Gate::Input | Gate::Differ(_) => 0,
                };
            self.gates.push(gate.clone());
            Literal::of_variable(self.gates.len() - 1)
        })
    }

    pub fn all(&mut self, parts: impl IntoIterator<Item = Literal>) -> Literal {
        let mut parts = Vec::from_iter(parts.into_iter().filter(|&part| part != Literal::TRUE));
        parts.sort_unstable();
        parts.dedup();
        match parts[..] {
            [] => Literal::TRUE,
            [only] => only,
            [Literal::FALSE, ..] => Literal::FALSE,
            _ if parts.windows(2).any(|pair| pair[0] == !pair[1]) => Literal::FALSE,
            _ => self.make(Gate::And(parts.into())),
        }
    }

    pub fn any(&mut self, parts: impl IntoIterator<Item = Literal>) -> Literal {
        !self.all(parts.into_iter().map(Not::not))
    }

    pub fn and(&mut self, one: Literal, other: Literal) -> Literal {
        match (one.min(other), one.max(other)) {
            (Literal::TRUE, only) => only,
            (Literal::FALSE, _) => Literal::FALSE,
            _ => self.all([one, other]),
        }
    }

    pub fn or(&mut self, one: Literal, other: Literal) -> Literal {
        !self.and(!one, !other)
    }

    pub fn differ(&mut self, one: Literal, other: Literal) -> Literal {
        let is_negated = one.is_negated() != other.is_negated();
        let [low, high] = [one.min(other), one.max(other)].map(|it| Literal::of_variable(it.variable()));
        let plain = match low {
            _ if low == high => Literal::FALSE,
            Literal::TRUE => !high,
            _ => self.make(Gate::Differ([low, high])),
        };
        plain.negated_if(is_negated)
    }

    pub fn choose(&mut self, test: Literal, then: Literal, otherwise: Literal) -> Literal {
        let both = [self.or(!test, then), self.or(test, otherwise)];
        self.all(both)
    }
}
