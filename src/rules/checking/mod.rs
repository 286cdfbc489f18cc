//! Finds what each name means and each part's type, before anything is solved. A mistake costs one diagnostic.

mod definitions;
mod glossary;
mod moves;
mod operators;
mod words;

use rustc_hash::FxHashMap;

use self::definitions::Definitions;
pub use self::glossary::{Glossary, Referent};
use super::conditions::{Condition, Conditions, Purpose, Subject};
use super::expression::{Comprehension, Connective, Declaration, Expression, LoopPart, Name, Node, Operator};
use super::term::{Operation, Term};
use super::vocabulary::{Moment, Need, Type};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;

/// How deep an expression may nest with its `let`s written out.
const MOST_DEPTH_IN_ALL: usize = 250;
/// A `let` is checked once for each list of types that it is used with.
const MOST_USES_OF_LETS: usize = 100_000;

/// A declaration, and the number of the puzzle or genre that it stands in.
#[derive(Clone, Copy)]
pub struct Stated<'a> {
    pub declaration: &'a Declaration,
    pub block: usize,
}

/// Declarations are given by their place in the list that was checked, and spans are in the text of that one.
#[derive(Default)]
pub struct Checked {
    /// Whole only if there is no mistake.
    pub conditions: Conditions,
    pub mistakes: Vec<(usize, Diagnostic)>,
    /// The first name that has each need.
    pub needs: Vec<(Need, usize, Name)>,
}

fn check(stated: &[Stated<'_>], uses: &dyn Fn(usize, usize) -> bool) -> Checked {
    let mut checker = Checker::new(stated, uses);
    for place in (0..stated.len()).filter(|&place| stated[place].declaration.is_rule()) {
        let rule = checker.rule(place);
        checker.found.conditions.rules.extend(rule);
    }
    checker.found
}

/// A mistake that is already among those found.
#[derive(Clone, Copy)]
struct Reported;

/// All that checking needs to know of a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Signature {
    result: Type,
    is_drawn: bool,
    uses_kept: bool,
}

impl Signature {
    fn fixed(result: Type) -> Self {
        Self { result, is_drawn: false, uses_kept: false }
    }
}

/// A `let`'s place, and how it is used.
type LetUse = (usize, Subject, Moment, Vec<Signature>);

struct Checker<'a> {
    definitions: Definitions<'a>,
    /// The function that each `let` has become, for each way that it is used.
    instances: FxHashMap<LetUse, Result<usize, Reported>>,
    /// By its place, each `keep` so far: its number, and its first value.
    keeps: FxHashMap<usize, Result<(usize, Term), Reported>>,
    depth: usize,
    found: Checked,
}

/// Where an expression stands.
struct Context<'a> {
    /// Of its declaration.
    place: usize,
    subject: Subject,
    moment: Moment,
    variables: Vec<(&'a str, Signature)>,
}

impl Context<'_> {
    fn new(place: usize, subject: Subject, moment: Moment) -> Self {
        Self { place, subject, moment, variables: Vec::new() }
    }
}

impl<'a> Checker<'a> {
    /// It has checked the `keep`s, since any other rule may use them.
    fn new(stated: &'a [Stated<'a>], uses: &'a dyn Fn(usize, usize) -> bool) -> Self {
        let with_keeps = |type_of_empty: &dyn Fn(usize) -> Type| {
            let mut found = Checked::default();
            let definitions = Definitions::new(stated, uses, &mut found.mistakes);
            let (instances, keeps) = Default::default();
            let mut checker = Self { definitions, instances, keeps, depth: 0, found };
            checker.check_keeps(type_of_empty);
            checker
        };
        let mut checker = with_keeps(&|_| Type::AnySet);
        if checker.found.conditions.kept.iter().all(|it| it.result != Type::AnySet) {
            return checker;
        }
        let of_directions = checker.given_directions();
        with_keeps(&|kept| if of_directions.contains(&kept) { Type::Directions } else { Type::Cells })
    }

    fn rule(&mut self, place: usize) -> Result<Condition, Reported> {
        let (purpose, subject, which, body) = match self.definitions.stated[place].declaration {
            Declaration::EachCell { which, body } => (Purpose::Demand, Subject::Cell, which.as_ref(), body),
            Declaration::Shade(body) => (Purpose::Shade, Subject::Cell, None, body),
            Declaration::EachRegion(body) => (Purpose::Demand, Subject::Region, None, body),
            Declaration::Require(body) => (Purpose::Demand, Subject::Whole, None, body),
            _ => return self.rule_of_moves(place),
        };
        let mut context = Context::new(place, subject, Moment::End);
        let which = which.map(|which| self.typed(which, Type::Truth, &mut context)).transpose();
        let mut term = self.typed(body, Type::Truth, &mut context)?;
        if let Some(which) = which? {
            let exempt = Term::new(Operation::Not, vec![which], Type::Truth);
            term = Term::new(Operation::Logic(Connective::Or), vec![exempt, term], Type::Truth);
        }
        Ok(Condition { purpose, subject, term })
    }

    fn report(&mut self, context: &Context<'_>, diagnostic: Diagnostic) -> Reported {
        // A `let` is checked again for each way that it is used.
        let is_known =
            |(place, known): &(usize, Diagnostic)| *place == context.place && known.span() == diagnostic.span();
        if !self.found.mistakes.iter().rev().take(100).any(is_known) {
            self.found.mistakes.push((context.place, diagnostic));
        }
        Reported
    }

    fn typed(&mut self, expression: &'a Expression, wanted: Type, context: &mut Context<'a>) -> Result<Term, Reported> {
        let term = self.term(expression, context)?;
        self.expect(expression, &term, wanted, context)?;
        Ok(term)
    }

    fn expect(
        &mut self,
        expression: &Expression,
        term: &Term,
        wanted: Type,
        context: &Context<'_>,
    ) -> Result<Type, Reported> {
        term.result.shared_with(wanted).ok_or_else(|| self.report(context, wrong_type(expression, term.result, wanted)))
    }

    fn term(&mut self, expression: &'a Expression, context: &mut Context<'a>) -> Result<Term, Reported> {
        self.depth += 1;
        let fits = self.depth <= MOST_DEPTH_IN_ALL && self.instances.len() <= MOST_USES_OF_LETS;
        let term = fits.then(|| self.node(expression, context));
        self.depth -= 1;
        match term {
            Some(Ok(Term { depth: ..=MOST_DEPTH_IN_ALL, .. }) | Err(_)) => term.unwrap_or(Err(Reported)),
            _ => {
                let diagnostic = Diagnostic::new(Code::TooLarge, expression.span, "this is too much to work out")
                    .help(format!("with its `let`s written out, an expression nests at most {MOST_DEPTH_IN_ALL} deep"));
                Err(self.report(context, diagnostic))
            }
        }
    }

    fn node(&mut self, expression: &'a Expression, context: &mut Context<'a>) -> Result<Term, Reported> {
        Ok(match &expression.node {
            Node::Number(number) => Term::constant(*number, Type::Number),
            Node::Word { owner, name, arguments } => {
                self.word(owner.as_deref(), name, arguments.as_deref(), context)?
            }
            Node::Gather(name, comprehension) => self.gather(name, comprehension, context)?,
            Node::Collect(comprehension) => {
                let items = self.items(comprehension, None, context)?;
                let result = self.set_of(&comprehension.item, items.result, context)?;
                Term::new(Operation::Collect, vec![items], result)
            }
            Node::List(members) => {
                let Some(first) = members.first() else {
                    return Ok(Term::new(Operation::List, Vec::new(), Type::AnySet));
                };
                let mut parts = vec![self.term(first, context)?];
                let result = self.set_of(first, parts[0].result, context)?;
                for member in &members[1..] {
                    parts.push(self.typed(member, parts[0].result, context)?);
                }
                Term::new(Operation::List, parts, result)
            }
            Node::Not(inner) => Term::new(Operation::Not, vec![self.typed(inner, Type::Truth, context)?], Type::Truth),
            Node::Negate(inner) => {
                let parts = vec![Term::constant(0, Type::Number), self.typed(inner, Type::Number, context)?];
                Term::new(Operation::Arithmetic(vec![Operator::Subtract]), parts, Type::Number)
            }
            Node::Logic(connective, operands) => {
                let parts = operands.iter().map(|it| self.typed(it, Type::Truth, context)).collect::<Result<_, _>>()?;
                Term::new(Operation::Logic(*connective), parts, Type::Truth)
            }
            Node::Arithmetic(operands, operators) => self.arithmetic(operands, operators, context)?,
            Node::Comparison(operands, relations) => self.comparison(operands, relations, context)?,
            Node::Choice(parts) => self.choice(parts, context)?,
        })
    }

    fn set_of(&mut self, member: &Expression, result: Type, context: &Context<'_>) -> Result<Type, Reported> {
        result.set().ok_or_else(|| {
            let message = format!("{} is {}, but a set holds cells or directions", called(member), result.phrase());
            let help = match result {
                Type::Truth => "to test each of a set, write `any(… for c in …)` or `all(… for c in …)`",
                _ => "to test a number, compare it, as in `number == 1 or number == 2`",
            };
            self.report(context, Diagnostic::new(Code::WrongType, member.span, message).help(help))
        })
    }

    /// The loops of a comprehension, with its item innermost. They have the item's type.
    fn items(
        &mut self,
        comprehension: &'a Comprehension,
        wanted: Option<Type>,
        context: &mut Context<'a>,
    ) -> Result<Term, Reported> {
        let outside = context.variables.len();
        let mut check_all = || {
            let mut heads = Vec::new();
            for part in &comprehension.parts {
                heads.push(match part {
                    LoopPart::If(test) => (Operation::Filter, self.typed(test, Type::Truth, context)?),
                    LoopPart::For(variable, set) => {
                        let set = self.typed(set, Type::AnySet, context)?;
                        if let Some(mistake) = definitions::misnamed_variable(variable) {
                            return Err(self.report(context, mistake));
                        }
                        context.variables.push((
                            &variable.text,
                            Signature {
                                uses_kept: set.uses_kept,
                                ..Signature::fixed(set.result.member().unwrap_or(Type::Cell))
                            },
                        ));
                        (Operation::For, set)
                    }
                });
            }
            let item = self.term(&comprehension.item, context)?;
            let result = self.expect(&comprehension.item, &item, wanted.unwrap_or(item.result), context)?;
            Ok(heads
                .into_iter()
                .rfold(item, |inner, (operation, head)| Term::new(operation, vec![head, inner], result)))
        };
        let items = check_all();
        context.variables.truncate(outside);
        items
    }

    fn drawn_mistake(&mut self, span: Span, what: &str, help: &str, context: &Context<'_>) -> Reported {
        let message = format!("{what} cannot depend on the solution");
        self.report(context, Diagnostic::new(Code::BadRule, span, message).label("this depends on it").help(help))
    }
}

/// How a message speaks of an expression.
fn called(expression: &Expression) -> String {
    match &expression.node {
        Node::Number(number) => format!("`{number}`"),
        Node::Word { name, arguments: None, .. } => crate::words::quote(&name.text),
        Node::Word { name, .. } | Node::Gather(name, _) => crate::words::quote(&format!("{}(…)", name.text)),
        _ => "this".into(),
    }
}

fn wrong_type(expression: &Expression, found: Type, wanted: Type) -> Diagnostic {
    let message = format!("{} is {}, but {} is needed here", called(expression), found.phrase(), wanted.phrase());
    let diagnostic = Diagnostic::new(Code::WrongType, expression.span, message).label(found.phrase());
    diagnostic.help(match (found, wanted) {
        (Type::Truth, Type::Number) => "to add truths, use `count`; for one, write `1 if … else 0`",
        (Type::Number, Type::Truth) => "compare it, as in `… > 0`; to add numbers, use `sum`",
        (Type::Direction, Type::Truth) => "compare it, as in `… != none`",
        (Type::Direction, Type::Cell) => "the cell that way is `next(…)`",
        (Type::Cell, Type::Truth) => "say what must hold of it, as in `….visited`",
        (Type::Cell, Type::Number) => "its number is `….number`",
        (Type::Cell | Type::Direction, _) if wanted.member().is_some() => "a set of one is written `[…]`",
        (_, Type::Number) if found.member().is_some() => "how many it holds is `len(…)`",
        (_, Type::Truth) => "test what it holds, with `any(… for c in …)` or `all(… for c in …)`",
        _ => "no value changes its type",
    })
}
