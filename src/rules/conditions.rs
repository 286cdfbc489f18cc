//! An author's rules once they are checked: every name is found, and every part has its type.

use std::collections::BTreeSet;

use super::expression::{Connective, Operator, Relation};
use super::sheet::Sheet;
use super::vocabulary::{Moment, Type, Word};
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
