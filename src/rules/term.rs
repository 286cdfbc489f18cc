//! An expression once it is checked: every name is found, and every part has its type.

use std::collections::BTreeSet;

use super::expression::{Connective, Operator, Relation};
use super::vocabulary::{Type, Word};

/// What a term does with its parts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Constant(i64),
    /// A parameter or a loop variable, counted from the first parameter.
    Variable(usize),
    /// The rule's cell or, in a rule about a region, the first cell of that.
    Subject,
    /// Its owner comes before its arguments.
    Word(Word),
    HasMark(usize),
    /// One of [`Conditions::kept`].
    Kept(usize),
    /// A `let`, for a subject and then its arguments.
    Call(usize),
    /// Its one part is a `For`, whose items it gathers as this word says.
    Gather(Word),
    /// The same, into a set.
    Collect,
    /// For each member of its first part, its second: another `For`, a `Filter` or the item.
    For,
    Filter,
    List,
    Not,
    Logic(Connective),
    Arithmetic(Vec<Operator>),
    Comparison(Vec<Relation>),
    Choice,
}

/// What is given of a walker is a list of values: these, and then the kept ones.
pub const HERE: usize = 0;
pub const START: usize = 1;
pub const FROM: usize = 2;
pub const TO: usize = 3;
pub const DIRECTION: usize = 4;
pub const SECONDS: usize = 5;
pub const FIRST_KEPT: usize = 6;
pub const GIVEN_WORDS: [Word; FIRST_KEPT] =
    [Word::Here, Word::Start, Word::From, Word::To, Word::Direction, Word::Seconds];

impl Operation {
    /// Its place among what is given of a walker.
    pub fn given(&self) -> Option<usize> {
        match self {
            Operation::Word(word) => GIVEN_WORDS.iter().position(|given| given == word),
            Operation::Kept(kept) => Some(FIRST_KEPT + kept),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    pub operation: Operation,
    pub parts: Vec<Term>,
    pub result: Type,
    /// It depends on the drawing.
    pub is_drawn: bool,
    /// It depends on the walker: on `here`, a kept value or the move that is being made.
    pub uses_walker: bool,
    pub uses_kept: bool,
    /// How deep it nests, through the `let`s that it uses.
    pub depth: usize,
}

impl Term {
    pub fn new(operation: Operation, parts: Vec<Term>, result: Type) -> Self {
        let word = if let Operation::Word(word) = operation { Some(word) } else { None };
        Self {
            is_drawn: word.is_some_and(Word::is_about_drawing) || parts.iter().any(|part| part.is_drawn),
            uses_walker: operation.given().is_some() || parts.iter().any(|part| part.uses_walker),
            uses_kept: matches!(operation, Operation::Kept(_)) || parts.iter().any(|part| part.uses_kept),
            depth: 1 + parts.iter().map(|part| part.depth).max().unwrap_or(0),
            operation,
            parts,
            result,
        }
    }

    pub fn constant(value: i64, result: Type) -> Self {
        Self::new(Operation::Constant(value), Vec::new(), result)
    }

    /// The places of all that it uses of what is given of a walker. `functions` has the same for each `let`.
    pub fn given(&self, functions: &[BTreeSet<usize>]) -> BTreeSet<usize> {
        let mut given = BTreeSet::from_iter(self.operation.given());
        if let Operation::Call(function) = self.operation {
            given.extend(&functions[function]);
        }
        given.extend(self.parts.iter().filter(|part| part.uses_walker).flat_map(|part| part.given(functions)));
        given
    }

    /// The mark, if this is a loop `for c in cells if c.mark` whose variable has this number.
    pub fn sought_mark(&self, variable: usize) -> Option<usize> {
        let [set, Term { operation: Operation::Filter, parts, .. }] = &self.parts[..] else { return None };
        let Operation::HasMark(mark) = parts[0].operation else { return None };
        (set.operation == Operation::Word(Word::Cells) && parts[0].parts[0].operation == Operation::Variable(variable))
            .then_some(mark)
    }
}
