//! What a name means where it stands: a variable, a definition or a built-in word.

use super::{Checker, Context, Reported, Signature, called, definitions};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::conditions::Subject;
use crate::rules::expression::{Comprehension, Declaration, Expression, Name};
use crate::rules::term::{Operation, Term};
use crate::rules::vocabulary::{Moment, Owner, Type, Word};
use crate::words::{self, quote};

/// Stands for a `let` while its body is being checked.
const UNFINISHED: usize = usize::MAX;

impl<'a> Checker<'a> {
    pub(super) fn word(
        &mut self,
        written_owner: Option<&'a Expression>,
        name: &'a Name,
        arguments: Option<&'a [Expression]>,
        context: &mut Context<'a>,
    ) -> Result<Term, Reported> {
        let owner = written_owner.map(|owner| self.term(owner, context)).transpose()?;
        let variable = context.variables.iter().rposition(|variable| variable.0 == name.text);
        let owners: &[Owner] = match (written_owner.zip(owner.as_ref().map(|owner| owner.result)), variable) {
            (None, Some(slot)) => {
                self.count_arguments(name, arguments, 0, context)?;
                let Signature { result, is_drawn, uses_kept } = context.variables[slot].1;
                return Ok(Term { is_drawn, uses_kept, ..Term::new(Operation::Variable(slot), Vec::new(), result) });
            }
            (None, None) => &[Owner::Alone, Owner::OfCell],
            (Some((_, Type::Cell)), _) => &[Owner::OfCell],
            (Some((_, Type::Direction)), _) => &[Owner::OfDirection],
            (Some((written, other)), _) => {
                let message = format!("{} is {}, which has no {}", called(written), other.phrase(), quote(&name.text));
                let help = match other.member() {
                    Some(_) => {
                        format!("ask it of each member, as in `any(c.{} for c in …)`", words::clip(&name.text, 40))
                    }
                    None => "only a cell or a direction stands before a dot".into(),
                };
                return Err(self.report(context, Diagnostic::new(Code::WrongType, name.span, message).help(help)));
            }
        };
        if let Some(place) = self.definitions.find(&name.text, context.place).filter(|_| owners != [Owner::OfDirection])
        {
            return self.defined(place, owner, name, arguments, context);
        }
        match owners.iter().find_map(|&owner| Word::find(&name.text, owner)) {
            Some(word) => self.built_in(word, owner, name, arguments, context),
            None => Err(self.report(context, self.unknown(name, owners, context))),
        }
    }

    fn unknown(&self, name: &Name, owners: &[Owner], context: &Context<'_>) -> Diagnostic {
        let quoted = quote(&name.text);
        if let Some(word) = Word::ALL.iter().find(|word| word.entry().name == name.text) {
            let (message, help) = match word.entry().owner {
                Owner::OverLoop => ("needs a loop", format!("write it like `{}(… for c in neighbours)`", name.text)),
                Owner::OfDirection => ("is said of a direction", format!("write it like `arrow.{}`", name.text)),
                Owner::OfCell => ("is said of a cell", format!("for the cell that way, write `next(…).{}`", name.text)),
                Owner::Alone if word.entry().result == Type::Direction => {
                    ("cannot follow this dot", format!("the cell that way is `next({})`", name.text))
                }
                Owner::Alone => ("cannot follow a dot", "it stands alone".into()),
            };
            return Diagnostic::new(Code::WrongType, name.span, format!("{quoted} {message}")).help(help);
        }
        let built_in =
            Word::ALL.iter().map(|word| word.entry()).filter(|it| owners.contains(&it.owner)).map(|it| it.name);
        let variables = context.variables.iter().map(|it| it.0).filter(|_| owners.contains(&Owner::Alone));
        let defined = self.definitions.names().filter(|_| owners.contains(&Owner::OfCell));
        let diagnostic = Diagnostic::new(Code::UnknownName, name.span, format!("{quoted} is not known"));
        match words::closest(&name.text, variables.chain(defined).chain(built_in)) {
            _ if ["time", "moves", "steps"].contains(&&*name.text) => diagnostic.help(format!(
                "keep count yourself: `keep {0} = 0`, and in `each move`, `set {0} = {0} + 1`",
                name.text
            )),
            Some(near) => diagnostic.suggest(near),
            None if owners == [Owner::OfDirection] => diagnostic.help("a direction has `back`, `left` and `right`"),
            None => diagnostic.help("define it with `mark`, `let` or `keep`"),
        }
    }

    fn count_arguments(
        &mut self,
        name: &Name,
        arguments: Option<&[Expression]>,
        wanted: usize,
        context: &Context<'_>,
    ) -> Result<(), Reported> {
        let (message, help): (String, String) = match (arguments.map(<[_]>::len), wanted) {
            (None, 0) => return Ok(()),
            (Some(given @ 1..), _) if given == wanted => return Ok(()),
            (Some(_), 0) => ("takes nothing in brackets".into(), "remove them".into()),
            (given, _) => (
                format!("takes {}, but is given {}", words::count(wanted, "value"), given.unwrap_or(0)),
                format!("write it like `{}({})`", words::clip(&name.text, 40), vec!["…"; wanted.min(10)].join(", ")),
            ),
        };
        let diagnostic = Diagnostic::new(Code::WrongType, name.span, format!("{} {message}", quote(&name.text)));
        Err(self.report(context, diagnostic.help(help)))
    }

    /// The cell that a name is said of: its owner, or else the rule's own.
    fn cell_of(
        &mut self,
        owner: Option<Term>,
        name: &Name,
        is_region_enough: bool,
        context: &Context<'_>,
    ) -> Result<Term, Reported> {
        match (owner, context.subject) {
            (Some(owner), _) => Ok(owner),
            (None, subject) if subject == Subject::Cell || subject == Subject::Region && is_region_enough => {
                Ok(own_subject())
            }
            (None, subject) => {
                let message = format!("{} needs a cell, and this rule is about none", quote(&name.text));
                let set = if subject == Subject::Region { "region" } else { "cells" };
                let help = match (context.moment, words::clip(&name.text, 40)) {
                    (Moment::Move, name) => {
                        format!("say which, as in `to.{name}` or `from.{name}`").replace(".cell`", "`")
                    }
                    (_, name) => format!("say which, as in `all(c.{name} for c in {set})`"),
                };
                Err(self.report(
                    context,
                    Diagnostic::new(Code::BadRule, name.span, message).help(help.replace("c.cell ", "… ")),
                ))
            }
        }
    }

    fn built_in(
        &mut self,
        word: Word,
        owner: Option<Term>,
        name: &Name,
        arguments: Option<&'a [Expression]>,
        context: &mut Context<'a>,
    ) -> Result<Term, Reported> {
        let entry = word.entry();
        self.check_moment(word, name, context)?;
        self.count_arguments(name, arguments, entry.parameters.len(), context)?;
        let mut parts = match entry.owner {
            _ if word == Word::OwnCell => return self.cell_of(None, name, false, context),
            Owner::OfCell => vec![self.cell_of(owner, name, word == Word::Region, context)?],
            _ => Vec::from_iter(owner),
        };
        for (argument, &wanted) in arguments.unwrap_or_default().iter().zip(entry.parameters) {
            let term = self.typed(argument, wanted, context)?;
            if term.is_drawn && matches!(word, Word::At | Word::First | Word::Distance) {
                let help = "try each cell in turn, as in `any(… for c in cells if …)`";
                return Err(self.drawn_mistake(
                    argument.span,
                    &format!("what `{}` is given", entry.name),
                    help,
                    context,
                ));
            }
            parts.push(term);
        }
        if let Some(need) = entry.need.filter(|&need| self.found.needs.iter().all(|known| known.0 != need)) {
            self.found.needs.push((need, context.place, name.clone()));
        }
        Ok(Term::new(Operation::Word(word), parts, entry.result))
    }

    fn defined(
        &mut self,
        place: usize,
        owner: Option<Term>,
        name: &Name,
        arguments: Option<&'a [Expression]>,
        context: &mut Context<'a>,
    ) -> Result<Term, Reported> {
        if self.definitions.is_spoilt[place] {
            return Err(Reported);
        }
        let Declaration::Let { parameters, body, .. } = self.definitions.stated[place].declaration else {
            self.count_arguments(name, arguments, 0, context)?;
            if matches!(self.definitions.stated[place].declaration, Declaration::Keep { .. }) {
                return self.kept(place, owner.is_some(), name, context);
            }
            let cell = self.cell_of(owner, name, false, context)?;
            return Ok(Term::new(Operation::HasMark(self.definitions.mark_number(place)), vec![cell], Type::Truth));
        };
        self.count_arguments(name, arguments, parameters.len(), context)?;
        let subject = if owner.is_some() { Subject::Cell } else { context.subject };
        let mut parts = vec![owner.unwrap_or_else(own_subject)];
        for argument in arguments.unwrap_or_default() {
            parts.push(self.term(argument, context)?);
        }
        let signature = |it: &Term| Signature { result: it.result, is_drawn: it.is_drawn, uses_kept: it.uses_kept };
        let key = (place, subject, context.moment, Vec::from_iter(parts[1..].iter().map(signature)));
        if !self.instances.contains_key(&key) {
            self.instances.insert(key.clone(), Ok(UNFINISHED));
            let variables = parameters.iter().map(|it| it.text.as_str()).zip(key.3.iter().copied()).collect();
            let function =
                self.term(body, &mut Context { place, subject, moment: context.moment, variables }).map(|body| {
                    self.found.conditions.functions.push(body);
                    self.found.conditions.functions.len() - 1
                });
            self.instances.insert(key.clone(), function);
        }
        let function = self.instances[&key]?;
        let Some(body) = self.found.conditions.functions.get(function) else {
            return Err(self.report(context, definitions::uses_itself(name, &[])));
        };
        // An argument that the body never uses must not make it depend on the drawing.
        parts
            .iter_mut()
            .filter(|it| it.is_drawn && !body.is_drawn)
            .for_each(|it| *it = Term::constant(0, Type::Number));
        let call = Term::new(Operation::Call(function), parts, body.result);
        let (uses_walker, depth) = (call.uses_walker || body.uses_walker, call.depth.max(1 + body.depth));
        Ok(Term { is_drawn: body.is_drawn, uses_kept: call.uses_kept || body.uses_kept, uses_walker, depth, ..call })
    }

    pub(super) fn gather(
        &mut self,
        name: &Name,
        comprehension: &'a Comprehension,
        context: &mut Context<'a>,
    ) -> Result<Term, Reported> {
        let is_hidden = self.definitions.find(&name.text, context.place).is_some();
        let Some(word) = Word::find(&name.text, Owner::OverLoop).filter(|_| !is_hidden) else {
            let takers =
                || Word::ALL.iter().map(|word| word.entry()).filter(|it| it.owner == Owner::OverLoop).map(|it| it.name);
            let diagnostic =
                Diagnostic::new(Code::WrongType, name.span, format!("{} takes no loop", quote(&name.text)));
            let diagnostic = match words::closest(&name.text, takers()) {
                _ if is_hidden => {
                    diagnostic.help("it is one of your definitions; give it a set, as in `[c for c in …]`")
                }
                Some(near) => diagnostic.suggest(near),
                None => diagnostic
                    .help(format!("{} do; a set is written `[c for c in …]`", words::list(takers().map(quote), "and"))),
            };
            return Err(self.report(context, diagnostic));
        };
        let items = self.items(comprehension, Some(word.entry().parameters[0]), context)?;
        Ok(Term::new(Operation::Gather(word), vec![items], word.entry().result))
    }
}

fn own_subject() -> Term {
    Term::new(Operation::Subject, Vec::new(), Type::Cell)
}
