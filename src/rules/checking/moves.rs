//! Checks the statements about moves: `keep`, the lines of `each move`, and `show`.

use super::{Checker, Context, Reported};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::conditions::{Condition, Kept, Purpose, Subject};
use crate::rules::expression::{Declaration, Name};
use crate::rules::term::{Operation, Term};
use crate::rules::vocabulary::{Moment, Type, Word};
use crate::words::{self, quote};

/// A search copies every kept value for each move that it tries.
const MOST_KEPT: usize = 100;

impl<'a> Checker<'a> {
    /// `type_of_empty` is asked of each kept value, by its number, that starts as `[]`.
    pub(super) fn check_keeps(&mut self, type_of_empty: &dyn Fn(usize) -> Type) {
        for (place, stated) in self.definitions.stated.iter().enumerate() {
            let Declaration::Keep { name, body } = stated.declaration else { continue };
            let mut context = Context::new(place, Subject::Whole, Moment::Start);
            let number = self.found.conditions.kept.len();
            let first = self.term(body, &mut context).and_then(|term| {
                if number == MOST_KEPT {
                    let message = format!("a walker keeps at most {MOST_KEPT} values");
                    let help = "keep a set of cells in place of a value for each";
                    return Err(self.report(&context, Diagnostic::new(Code::TooLarge, name.span, message).help(help)));
                }
                let result = if term.result == Type::AnySet { type_of_empty(number) } else { term.result };
                self.found.conditions.kept.push(Kept { name: name.text.clone(), result });
                Ok((number, term))
            });
            self.keeps.insert(place, first);
        }
    }

    /// The kept values that some `set` gives a set of directions.
    pub(super) fn given_directions(&mut self) -> Vec<usize> {
        let stated = self.definitions.stated;
        let sets = (0..stated.len()).filter(|&place| matches!(stated[place].declaration, Declaration::Set { .. }));
        let given = sets.filter_map(|place| match self.rule_of_moves(place).ok()? {
            Condition { purpose: Purpose::Set(kept), term, .. } if term.result == Type::Directions => Some(kept),
            _ => None,
        });
        given.collect()
    }

    pub(super) fn rule_of_moves(&mut self, place: usize) -> Result<Condition, Reported> {
        let context = &mut Context::new(place, Subject::Whole, Moment::Move);
        let (purpose, term) = match self.definitions.stated[place].declaration {
            Declaration::Keep { .. } => self.keeps[&place].clone().map(|(kept, term)| (Purpose::Keep(kept), term))?,
            Declaration::Need(body) => (Purpose::Need, self.typed(body, Type::Truth, context)?),
            Declaration::Cost(body) => (Purpose::Cost, self.typed(body, Type::Number, context)?),
            Declaration::Set { name, body } => {
                let (kept, result) = self.named_kept(name, context)?;
                (Purpose::Set(kept), self.typed(body, result, context)?)
            }
            Declaration::Show { name, mark } => {
                let (kept, result) = self.named_kept(name, context)?;
                if !matches!(result, Type::Cell | Type::Cells) {
                    let message = format!("{} is {}, which cannot be drawn", quote(&name.text), result.phrase());
                    let help = "`show` takes a kept cell, or a kept set of cells";
                    return Err(self.report(context, Diagnostic::new(Code::WrongType, name.span, message).help(help)));
                }
                let is_mark = |it: &Declaration| matches!(it, Declaration::Mark { .. });
                let mark = self.named(mark, is_mark, ("mark", "define it with `mark`, as in `mark box $`"), context)?;
                (
                    Purpose::Show(self.definitions.mark_number(mark)),
                    Term::new(Operation::Kept(kept), Vec::new(), result),
                )
            }
            _ => (Purpose::EachMove, Term::constant(1, Type::Truth)),
        };
        Ok(Condition { purpose, subject: Subject::Whole, term })
    }

    /// The number and type of the kept value that a statement names.
    fn named_kept(&mut self, name: &Name, context: &Context<'_>) -> Result<(usize, Type), Reported> {
        let help = format!("say what it is at the start, as in `keep {} = 0`", words::clip(&name.text, 40));
        let place = self.named(name, |it| matches!(it, Declaration::Keep { .. }), ("kept value", &help), context)?;
        let &(kept, _) = self.keeps[&place].as_ref().map_err(|_| Reported)?;
        Ok((kept, self.found.conditions.kept[kept].result))
    }

    /// The place of the definition that a statement names, which must be of one sort.
    fn named(
        &mut self,
        name: &Name,
        is_of_sort: impl Fn(&Declaration) -> bool,
        (sort, help): (&str, &str),
        context: &Context<'_>,
    ) -> Result<usize, Reported> {
        let (stated, message) = (self.definitions.stated, format!("{} is no {sort}", quote(&name.text)));
        let mistake = match self.definitions.find(&name.text, context.place) {
            Some(place) if self.definitions.is_spoilt[place] => return Err(Reported),
            Some(place) if is_of_sort(stated[place].declaration) => return Ok(place),
            Some(_) => Diagnostic::new(Code::WrongType, name.span, message).help(help),
            None => {
                let names =
                    stated.iter().filter(|it| is_of_sort(it.declaration)).filter_map(|it| it.declaration.name());
                let diagnostic = Diagnostic::new(Code::UnknownName, name.span, message);
                match words::closest(&name.text, names.map(|it| it.text.as_str())) {
                    Some(near) => diagnostic.suggest(near),
                    None => diagnostic.help(help),
                }
            }
        };
        Err(self.report(context, mistake))
    }

    /// A use of the `keep` at `place`.
    pub(super) fn kept(
        &mut self,
        place: usize,
        follows_dot: bool,
        name: &Name,
        context: &Context<'_>,
    ) -> Result<Term, Reported> {
        let (code, message, help) = match self.keeps.get(&place) {
            _ if follows_dot => (Code::WrongType, "cannot follow a dot", "the walker keeps it, and no cell does"),
            None => (Code::BadDefinition, "has no value yet", "a `keep` may use only those above it"),
            Some(Err(_)) => return Err(Reported),
            Some(&Ok((kept, _))) => {
                return Ok(Term::new(Operation::Kept(kept), Vec::new(), self.found.conditions.kept[kept].result));
            }
        };
        Err(self
            .report(context, Diagnostic::new(code, name.span, format!("{} {message}", quote(&name.text))).help(help)))
    }

    /// Reports a word that means nothing when this expression is worked out.
    pub(super) fn check_moment(&mut self, word: Word, name: &Name, context: &Context<'_>) -> Result<(), Reported> {
        let (message, help) = match (word.moment().filter(|&it| it != context.moment), context.moment) {
            (None, _) => return Ok(()),
            (Some(Moment::Start), _) => ("stands only in a `keep`", "keep it for later, as in `keep home = start`"),
            (Some(Moment::Move), Moment::Start) => ("stands only in `each move`", "the first cell is `start`"),
            (Some(Moment::Move), _) => ("stands only in `each move`", "the last cell is `here`; `keep` anything else"),
            (_, Moment::Start) if word == Word::Here => ("is where the route ends", "the first cell is `start`"),
            _ if word == Word::Here => ("is where the route ends", "a move goes from `from` to `to`"),
            _ => (
                "is about the whole solution, so it cannot stand in a rule about moves",
                "keep what matters, as in `keep seen = [start]` and `set seen = seen + [to]`",
            ),
        };
        let diagnostic = Diagnostic::new(Code::BadRule, name.span, format!("{} {message}", quote(&name.text)));
        Err(self.report(context, diagnostic.help(help)))
    }
}
