//! The types that arithmetic, comparisons and `if` take.

use super::{Checker, Context, Reported, called};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::expression::{Expression, Operator, Relation};
use crate::rules::term::{Operation, Term};
use crate::rules::vocabulary::{Moment, Type};

impl<'a> Checker<'a> {
    pub(super) fn arithmetic(
        &mut self,
        operands: &'a [Expression],
        operators: &[Operator],
        context: &mut Context<'a>,
    ) -> Result<Term, Reported> {
        let first = self.term(&operands[0], context)?;
        let joins_sets = first.result.member().is_some() && matches!(operators[0], Operator::Add | Operator::Subtract);
        let mut result =
            self.expect(&operands[0], &first, if joins_sets { Type::AnySet } else { Type::Number }, context)?;
        let (mut is_drawn, mut parts) = (first.is_drawn, vec![first]);
        for (operator, operand) in operators.iter().zip(&operands[1..]) {
            let term = self.term(operand, context)?;
            result = self.expect(operand, &term, result, context)?;
            match operator {
                Operator::Multiply if is_drawn && term.is_drawn => {
                    let help = "one side may; try each value of the other, with `if`";
                    return Err(self.drawn_mistake(operand.span, "both sides of `*`", help, context));
                }
                Operator::Divide | Operator::Remainder
                    if term.is_drawn || term.uses_kept && context.moment == Moment::End =>
                {
                    return Err(self.drawn_mistake(
                        operand.span,
                        "a divisor",
                        "multiply the other side instead",
                        context,
                    ));
                }
                _ => is_drawn |= term.is_drawn,
            }
            parts.push(term);
        }
        Ok(Term::new(Operation::Arithmetic(operators.into()), parts, result))
    }

    pub(super) fn comparison(
        &mut self,
        operands: &'a [Expression],
        relations: &[Relation],
        context: &mut Context<'a>,
    ) -> Result<Term, Reported> {
        let mut parts = vec![self.term(&operands[0], context)?];
        for (nth, relation) in relations.iter().enumerate() {
            let (written, left) = (&operands[nth], &parts[nth]);
            let wanted = match relation {
                Relation::Equal | Relation::Unequal => left.result,
                Relation::In | Relation::NotIn => self.set_of(written, left.result, context)?,
                _ => self.expect(written, left, Type::Number, context)?,
            };
            let right = self.term(&operands[nth + 1], context)?;
            // In `turn == 1` the mistake is more likely the truth than the number.
            if let (Type::Truth, Type::Number) = (wanted, right.result) {
                self.expect(written, left, Type::Number, context)?;
            }
            self.expect(&operands[nth + 1], &right, wanted, context)?;
            parts.push(right);
        }
        Ok(Term::new(Operation::Comparison(relations.into()), parts, Type::Truth))
    }

    pub(super) fn choice(
        &mut self,
        [test, then, otherwise]: &'a [Expression; 3],
        context: &mut Context<'a>,
    ) -> Result<Term, Reported> {
        let parts =
            vec![self.typed(test, Type::Truth, context)?, self.term(then, context)?, self.term(otherwise, context)?];
        let Some(result) = parts[1].result.shared_with(parts[2].result) else {
            let [one, other] = [&parts[1], &parts[2]].map(|part| part.result.phrase());
            let message = format!("{} is {other}, but the other choice is {one}", called(otherwise));
            let diagnostic = Diagnostic::new(Code::WrongType, otherwise.span, message).also(then.span, one);
            return Err(self.report(context, diagnostic.label(other).help("both choices of an `if` have one type")));
        };
        if parts[0].is_drawn && !matches!(result, Type::Truth | Type::Number) {
            let what = format!("which {} is meant", result.phrase().trim_start_matches("a "));
            return Err(self.drawn_mistake(test.span, &what, "let the `if` choose between truths or numbers", context));
        }
        Ok(Term::new(Operation::Choice, parts, result))
    }
}
