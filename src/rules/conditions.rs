//! An author's rules once they are checked, and the ways in which working one out can fail.

use std::collections::BTreeSet;

use super::sheet::Sheet;
use super::term::{Operation, Term};
use super::vocabulary::{Moment, Type, Word};
use crate::budget::Stop;

/// What a rule, or a `let` where it is used, is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Cell,
    Region,
    Whole,
}

/// What a rule does with its value. A number is that of a kept value, or for `Show` of a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// It must hold of a solution.
    Demand,
    Shade,
    Show(usize),
    Keep(usize),
    /// The line that opens `each move`, which does nothing.
    EachMove,
    Need,
    Set(usize),
    Cost,
}

impl Purpose {
    pub fn moment(self) -> Moment {
        match self {
            Purpose::Keep(_) => Moment::Start,
            Purpose::EachMove | Purpose::Need | Purpose::Set(_) | Purpose::Cost => Moment::Move,
            Purpose::Demand | Purpose::Shade | Purpose::Show(_) => Moment::End,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    pub purpose: Purpose,
    pub subject: Subject,
    pub term: Term,
}

impl Condition {
    pub fn is_demand(&self) -> bool {
        self.purpose == Purpose::Demand
    }
}

/// A value that travels with the walker.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Kept {
    pub name: String,
    pub result: Type,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conditions {
    /// The body of each `let`, once for each list of types that it is used with. Each uses only earlier ones.
    pub(super) functions: Vec<Term>,
    /// One for each declaration but `mark` and `let`, in the order that they were given.
    pub(super) rules: Vec<Condition>,
    pub(super) kept: Vec<Kept>,
    /// The puzzle lists the shapes of its moves, so none has a `direction`.
    pub are_moves_leaps: bool,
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
    Cost(i64),
}

impl Miscalculation {
    /// A diagnostic's message, and its help.
    pub fn words(self) -> (String, &'static str) {
        match self {
            Miscalculation::Overflow => ("a number in this rule can pass 64 bits".into(), "keep its products smaller"),
            Miscalculation::Divisor(divisor) => {
                (format!("this rule divides by {divisor}"), "a divisor is positive; test it first, with `and` or `if`")
            }
            Miscalculation::Cost(seconds) => (
                format!("this makes a move take {seconds} seconds"),
                "a move takes from 0 to 1,000,000,000; keep it there with `max` and `min`, or refuse it with `need`",
            ),
        }
    }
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
        self.rules.iter().filter(|rule| rule.is_demand())
    }

    /// Whether there is a `keep` or an `each move`.
    pub fn is_about_moves(&self) -> bool {
        self.rules.iter().any(|rule| rule.purpose.moment() != Moment::End)
    }

    /// Whether a line may change the seconds of a move.
    pub fn has_costs(&self) -> bool {
        self.rules.iter().any(|rule| rule.purpose == Purpose::Cost)
    }

    /// The places of all that a rule uses of what is given of a walker, itself or through a `let`.
    pub(super) fn given_to(&self, rule: usize) -> BTreeSet<usize> {
        self.rules[rule].term.given(&self.given_to_functions())
    }

    pub(super) fn given_to_functions(&self) -> Vec<BTreeSet<usize>> {
        self.map_functions(Term::given)
    }

    /// Works something out for the body of each `let`, given the same for the earlier ones, which it may use.
    pub(super) fn map_functions<T>(&self, work: impl Fn(&Term, &[T]) -> T) -> Vec<T> {
        let mut results = Vec::new();
        for body in &self.functions {
            results.push(work(body, &results));
        }
        results
    }

    /// Whether this rule is one that a whole solution must keep, rather than a move.
    pub fn is_demand(&self, rule: usize) -> bool {
        self.rules[rule].is_demand()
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
        let functions = self.map_functions(speaks);
        rules.any(|rule| self.rules[rule].subject == Subject::Region || speaks(&self.rules[rule].term, &functions))
    }

    pub fn has_regional_demand(&self) -> bool {
        self.speak_of_regions((0..self.rules.len()).filter(|&rule| self.is_demand(rule)))
    }

    /// Whether any rule tells one drawing from another.
    pub fn is_about_drawing(&self) -> bool {
        self.demands().any(|rule| rule.term.is_drawn)
    }

    /// Whether any rule tells one end of a route from another.
    pub fn is_about_end(&self) -> bool {
        self.demands().any(|rule| rule.term.uses_walker)
    }

    /// Whether this rule is about a cell, rather than a region or the whole.
    pub fn is_about_cell(&self, rule: usize) -> bool {
        self.rules[rule].subject == Subject::Cell
    }

    pub fn kept_values(&self) -> &[Kept] {
        &self.kept
    }

    /// For each `show`, its kept value and its mark.
    pub fn shows(&self) -> impl Iterator<Item = (usize, usize)> {
        self.rules.iter().filter_map(|rule| match (rule.purpose, &rule.term.operation) {
            (Purpose::Show(mark), &Operation::Kept(kept)) => Some((kept, mark)),
            _ => None,
        })
    }

    pub fn has_shade(&self) -> bool {
        self.rules.iter().any(|rule| rule.purpose == Purpose::Shade)
    }

    pub fn has_show(&self) -> bool {
        self.shows().next().is_some()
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
