//! Tells whether rules say the same once the grid is turned or mirrored.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::conditions::{Conditions, Operation, Term};
use super::expression::{Operator, Relation};
use super::sheet::{COMPASS, Offset};
use super::vocabulary::Word;

const WAYS: [Word; 4] = [Word::Up, Word::Right, Word::Down, Word::Left];

impl Conditions {
    /// Equal for rules that differ only in their names, their order, or the order of operands that commute.
    pub fn digest(&self) -> u64 {
        self.digest_after(&|offset| offset)
    }

    /// Whether they are seen to stay the same when every direction is turned so. Rules may be symmetric and fail this.
    pub fn survives(&self, turning: &dyn Fn(Offset) -> Offset) -> bool {
        self.digest_after(turning) == self.digest()
    }

    fn digest_after(&self, turning: &dyn Fn(Offset) -> Offset) -> u64 {
        let images = COMPASS.map(|way| COMPASS.iter().position(|&it| it == turning(way)).expect("a side stays a side"));
        let mut functions = Vec::new();
        for body in &self.functions {
            functions.push(digest(body, images, &functions));
        }
        let rules = self.rules.iter().filter(|rule| !rule.is_shade);
        let mut rules = Vec::from_iter(rules.map(|it| hash((it.subject, digest(&it.truth, images, &functions)))));
        rules.sort_unstable();
        hash(rules)
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// `images` says which direction each becomes.
fn digest(term: &Term, images: [usize; 4], functions: &[u64]) -> u64 {
    let mut parts = Vec::from_iter(term.parts.iter().map(|part| digest(part, images, functions)));
    let commutes = match &term.operation {
        Operation::Logic(_) | Operation::List | Operation::Word(Word::Lesser | Word::Greater) => true,
        Operation::Arithmetic(operators) => {
            [Operator::Add, Operator::Multiply].iter().any(|one| operators.iter().all(|it| it == one))
        }
        Operation::Comparison(relations) => {
            relations == &[Relation::Unequal] || relations.iter().all(|&it| it == Relation::Equal)
        }
        _ => false,
    };
    if commutes {
        parts.sort_unstable();
    }
    let is_mirrored = images[1] != (images[0] + 1) % 4;
    let word = match term.operation {
        Operation::Call(function) => return hash((functions[function], parts)),
        // Positions and the reading order do not turn with the grid.
        Operation::Word(word @ (Word::Row | Word::Column | Word::At | Word::First)) => {
            return hash((word, images, parts));
        }
        Operation::Word(Word::ToLeft) if is_mirrored => Word::ToRight,
        Operation::Word(Word::ToRight) if is_mirrored => Word::ToLeft,
        Operation::Word(word) => WAYS.iter().position(|&way| way == word).map_or(word, |way| WAYS[images[way]]),
        _ => return hash((&term.operation, parts)),
    };
    hash((Operation::Word(word), parts))
}
