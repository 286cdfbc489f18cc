//! An author's rules once they are checked: every name is found, and every part has its type.

use super::expression::{Connective, Operator, Relation};
use super::sheet::Sheet;
use super::vocabulary::{Type, Word};
use crate::budget::Stop;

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

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    pub operation: Operation,
    pub parts: Vec<Term>,
    pub result: Type,
    /// It depends on the drawing.
    pub is_drawn: bool,
    /// It depends on `here`.
    pub uses_end: bool,
    /// How deep it nests, through the `let`s that it uses.
    pub depth: usize,
}

impl Term {
    pub fn new(operation: Operation, parts: Vec<Term>, result: Type) -> Self {
        let word = if let Operation::Word(word) = operation { Some(word) } else { None };
        Self {
            is_drawn: word.is_some_and(Word::is_about_drawing) || parts.iter().any(|part| part.is_drawn),
            uses_end: word == Some(Word::Here) || parts.iter().any(|part| part.uses_end),
            depth: 1 + parts.iter().map(|part| part.depth).max().unwrap_or(0),
            operation,
            parts,
            result,
        }
    }

    pub fn constant(value: i64, result: Type) -> Self {
        Self::new(Operation::Constant(value), Vec::new(), result)
    }
}

/// What a rule, or a `let` where it is used, is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Cell,
    Region,
    Whole,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    pub subject: Subject,
    pub truth: Term,
    /// It is a `shade`, and asks nothing of a solution.
    pub is_shade: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conditions {
    /// The body of each `let`, once for each list of types that it is used with. Each uses only earlier ones.
    pub(super) functions: Vec<Term>,
    /// One for each `each`, `require` and `shade`, in the order that they were given.
    pub(super) rules: Vec<Condition>,
}

/// One rule, at one cell or for the region that begins there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instance {
    pub rule: usize,
    pub cell: Option<usize>,
}

/// A value that a rule cannot have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miscalculation {
    Overflow,
    Divisor(i64),
}

/// Why a rule was not worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Stop(Stop),
    Fault(Instance, Miscalculation),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Halt::Stop(stop)
    }
}

impl Halt {
    /// For a solver, which has no use for the place of a fault.
    pub fn stop(self) -> Stop {
        if let Halt::Stop(stop) = self { stop } else { Stop::FaultyRule }
    }
}

impl Conditions {
    fn demands(&self) -> impl Iterator<Item = &Condition> {
        self.rules.iter().filter(|rule| !rule.is_shade)
    }

    /// Whether any of these rules speaks of regions, itself or through a `let`.
    pub fn speak_of_regions(&self, mut rules: impl Iterator<Item = usize>) -> bool {
        fn speaks(term: &Term, functions: &[bool]) -> bool {
            match term.operation {
                Operation::Word(Word::Region) => true,
                Operation::Call(function) if functions[function] => true,
                _ => term.parts.iter().any(|part| speaks(part, functions)),
            }
        }
        let mut functions = Vec::new();
        for function in &self.functions {
            functions.push(speaks(function, &functions));
        }
        rules.any(|rule| self.rules[rule].subject == Subject::Region || speaks(&self.rules[rule].truth, &functions))
    }

    /// Whether any rule tells one drawing from another.
    pub fn is_about_drawing(&self) -> bool {
        self.demands().any(|rule| rule.truth.is_drawn)
    }

    /// Whether any rule tells one end of a route from another.
    pub fn is_about_end(&self) -> bool {
        self.demands().any(|rule| rule.truth.uses_end)
    }

    /// Whether this rule is about a cell, rather than a region or the whole.
    pub fn is_about_cell(&self, rule: usize) -> bool {
        self.rules[rule].subject == Subject::Cell
    }

    /// Each of the wanted rules, wherever it applies.
    pub(super) fn instances<'a>(
        &'a self,
        sheet: &'a dyn Sheet,
        is_wanted: impl Fn(&Condition) -> bool + 'a,
    ) -> impl Iterator<Item = Instance> + 'a {
        let (height, width) = sheet.size();
        self.rules.iter().enumerate().filter(move |(_, it)| is_wanted(it)).flat_map(move |(rule, it)| {
            let cells = 0..if it.subject == Subject::Whole { 1 } else { height * width };
            let subjects = cells.filter(move |&cell| it.subject != Subject::Region || sheet.region(cell) == cell);
            subjects.map(move |cell| Instance { rule, cell: (it.subject != Subject::Whole).then_some(cell) })
        })
    }
}
