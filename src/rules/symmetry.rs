//! Tells whether rules say the same once the grid is turned or mirrored.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::conditions::{Conditions, Purpose};
use super::expression::{Operator, Relation};
use super::sheet::{COMPASS, Offset};
use super::term::{Operation, Term};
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
        let functions = self.map_functions(|body, earlier| digest(body, images, earlier));
        let (mut in_any_order, mut in_order) = (Vec::new(), Vec::new());
        for rule in &self.rules {
            let digest = hash((rule.purpose, rule.subject, digest(&rule.term, images, &functions)));
            match rule.purpose {
                Purpose::Shade | Purpose::Show(_) => {}
                Purpose::Demand => in_any_order.push(digest),
                Purpose::Keep(_) | Purpose::EachMove | Purpose::Need | Purpose::Set(_) | Purpose::Cost => {
                    in_order.push(digest)
                }
            }
        }
        in_any_order.sort_unstable();
        hash((in_any_order, in_order, self.are_moves_leaps))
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
        Operation::Word(Word::ToLeft) if is_mirrored => Word::ToRight,
        Operation::Word(Word::ToRight) if is_mirrored => Word::ToLeft,
        Operation::Word(word) if turns_with_grid(word) => {
            WAYS.iter().position(|&way| way == word).map_or(word, |way| WAYS[images[way]])
        }
        Operation::Word(word) => return hash((word, images, parts)),
        _ => return hash((&term.operation, parts)),
    };
    hash((Operation::Word(word), parts))
}

/// The match is complete, so a new word does not compile until it is placed here.
fn turns_with_grid(word: Word) -> bool {
    use Word::*;
    match word {
        // Positions and the reading order stay as they were.
        Row | Column | At | First => false,
        True | False | Up | Right | Down | Left | NoDirection | Nowhere | Cells | Directions | OwnCell => true,
        Here | Start | From | To | Direction | Seconds | Abs | Lesser | Greater | Len | Distance => true,
        Any | All | Count | Total | Least | Greatest | Back | ToLeft | ToRight => true,
        Numbered | Number | Arrow | Empty | Wall | Door | Region | Neighbours | Around | Next | Ray | Open => true,
        Visited | Goes | Linked | Straight | Turn | Run | Inside | Side => true,
    }
}
