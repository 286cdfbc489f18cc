//! The declarations of one puzzle or genre, and what an editor asks of them: what a name means, and a part's type.

use std::sync::LazyLock;

use super::{Checked, Checker, Context, Signature, Stated, check};
use crate::rules::conditions::Subject;
use crate::rules::expression::{Comprehension, Declaration, Expression, LoopPart, Name, Node};
use crate::rules::probe::Probe;
use crate::rules::term::Term;
use crate::rules::vocabulary::{Moment, Owner, Type, Word};
use crate::source::Span;

/// Stands for a line that is being typed in the block itself.
static UNFINISHED_LINE: LazyLock<Declaration> =
    LazyLock::new(|| Declaration::Require(Expression { span: Span::at(0), node: Node::Number(0) }));

/// Declarations are given by their places, as in [`Checked`].
pub struct Glossary<'a> {
    /// And last of all, [`UNFINISHED_LINE`].
    stated: Vec<Stated<'a>>,
    uses: Box<dyn Fn(usize, usize) -> bool + 'a>,
}

/// A name in a declaration, where it is defined or used.
pub struct Mention {
    pub place: usize,
    pub name: Name,
    pub referent: Referent,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Referent {
    Definition(usize),
    /// Where it is introduced. Its type is that of each use.
    Parameter(Span),
    /// A loop's, where it is introduced, and its type if that is known.
    Variable(Span, Option<Type>),
    Word(Word),
    Unknown,
}

impl<'a> Glossary<'a> {
    /// `uses` says whether one block is another, or uses it however indirectly.
    pub fn new(mut stated: Vec<Stated<'a>>, uses: Box<dyn Fn(usize, usize) -> bool + 'a>) -> Self {
        stated.push(Stated { declaration: &UNFINISHED_LINE, block: 0 });
        Self { stated, uses }
    }

    pub fn check(&self) -> Checked {
        check(&self.stated[..self.stated.len() - 1], &self.uses)
    }

    fn checker(&self) -> Checker<'_> {
        Checker::new(&self.stated, &self.uses)
    }

    /// Checks an expression as if it were said of a cell, in the declaration at `place` or else on a new line.
    pub fn probe(&self, place: Option<usize>, expression: &Expression, variables: &[(&str, Type)]) -> Option<Probe> {
        let mut checker = self.checker();
        let term =
            checker.term_at_cell(place.unwrap_or(self.stated.len() - 1), expression, variables.iter().copied())?;
        Some(Probe::new(term, checker.found.conditions, checker.found.needs.into_iter().map(|it| it.0).collect()))
    }

    pub fn mentions(&self) -> Vec<Mention> {
        let mut finder = MentionFinder { checker: self.checker(), place: 0, bound: Vec::new(), mentions: Vec::new() };
        for (place, Stated { declaration, .. }) in self.stated.iter().enumerate() {
            (finder.place, finder.bound) = (place, Vec::new());
            declaration.name().into_iter().for_each(|name| finder.note(name, Referent::Definition(place)));
            match declaration {
                Declaration::Mark { .. } | Declaration::EachMove => {}
                Declaration::Set { name, body } => {
                    finder.note(name, finder.look_up(name, &[]));
                    finder.visit(body);
                }
                Declaration::Show { name, mark } => {
                    [name, mark].into_iter().for_each(|it| finder.note(it, finder.look_up(it, &[])))
                }
                Declaration::Keep { body, .. } | Declaration::Need(body) | Declaration::Cost(body) => {
                    finder.visit(body)
                }
                Declaration::Let { parameters, body, .. } => {
                    parameters.iter().for_each(|name| finder.bind(name, Referent::Parameter(name.span)));
                    finder.visit(body);
                }
                Declaration::EachCell { which, body } => which.iter().chain([body]).for_each(|it| finder.visit(it)),
                Declaration::EachRegion(body) | Declaration::Require(body) | Declaration::Shade(body) => {
                    finder.visit(body)
                }
            }
        }
        finder.mentions
    }
}

impl<'a> Checker<'a> {
    fn term_at_cell(
        &mut self,
        place: usize,
        expression: &'a Expression,
        variables: impl Iterator<Item = (&'a str, Type)>,
    ) -> Option<Term> {
        let variables = Vec::from_iter(variables.map(|(name, result)| (name, Signature::fixed(result))));
        // A `let`, or a line that is being typed, may be meant for any moment.
        [Moment::End, Moment::Move, Moment::Start].into_iter().find_map(|moment| {
            let mut context = Context { place, subject: Subject::Cell, moment, variables: variables.clone() };
            self.term(expression, &mut context).ok()
        })
    }
}

/// Unlike checking, it goes on past a mistake, and into a `let` that nothing uses.
struct MentionFinder<'a> {
    checker: Checker<'a>,
    place: usize,
    bound: Vec<(&'a str, Referent)>,
    mentions: Vec<Mention>,
}

impl<'a> MentionFinder<'a> {
    fn note(&mut self, name: &Name, referent: Referent) {
        self.mentions.push(Mention { place: self.place, name: name.clone(), referent });
    }

    fn bind(&mut self, name: &'a Name, referent: Referent) {
        self.note(name, referent);
        self.bound.push((&name.text, referent));
    }

    fn type_of(&mut self, expression: &'a Expression) -> Option<Type> {
        let typed = self.bound.iter().filter_map(|&(name, referent)| match referent {
            Referent::Variable(_, result) => Some((name, result?)),
            _ => None,
        });
        Some(self.checker.term_at_cell(self.place, expression, typed)?.result)
    }

    fn look_up(&self, name: &Name, owners: &[Owner]) -> Referent {
        let defined = self.checker.definitions.find(&name.text, self.place).filter(|_| owners != [Owner::OfDirection]);
        let word = || owners.iter().find_map(|&owner| Word::find(&name.text, owner)).map(Referent::Word);
        defined.map(Referent::Definition).or_else(word).unwrap_or(Referent::Unknown)
    }

    fn after_dot(&mut self, owner: &'a Expression, name: &Name) -> Referent {
        let readings = [Owner::OfCell, Owner::OfDirection].map(|owner| self.look_up(name, &[owner]));
        match readings {
            [only, Referent::Unknown] | [Referent::Unknown, only] => only,
            [of_cell, of_direction] => match self.type_of(owner) {
                Some(Type::Cell) => of_cell,
                Some(_) => of_direction,
                None => Referent::Unknown,
            },
        }
    }

    fn visit(&mut self, expression: &'a Expression) {
        match &expression.node {
            Node::Word { owner: Some(owner), name, .. } => {
                self.visit(owner);
                let referent = self.after_dot(owner, name);
                self.note(name, referent);
            }
            Node::Word { name, .. } => {
                let bound = self.bound.iter().rfind(|it| it.0 == name.text).map(|it| it.1);
                self.note(name, bound.unwrap_or_else(|| self.look_up(name, &[Owner::Alone, Owner::OfCell])));
            }
            Node::Gather(name, comprehension) => {
                self.note(name, self.look_up(name, &[Owner::OverLoop]));
                self.visit_loops(comprehension);
            }
            Node::Collect(comprehension) => self.visit_loops(comprehension),
            _ => {}
        }
        expression.operands().iter().for_each(|operand| self.visit(operand));
    }

    fn visit_loops(&mut self, comprehension: &'a Comprehension) {
        let outside = self.bound.len();
        for part in &comprehension.parts {
            let (LoopPart::For(_, inner) | LoopPart::If(inner)) = part;
            self.visit(inner);
            if let LoopPart::For(variable, _) = part {
                let member = self.type_of(inner).and_then(Type::member);
                self.bind(variable, Referent::Variable(variable.span, member));
            }
        }
        self.visit(&comprehension.item);
        self.bound.truncate(outside);
    }
}
