//! For tests: the lines run by the plain evaluator, with nothing compiled or remembered from one move to the next.

use super::{MOST_COST, Motion};
use crate::budget::Budget;
use crate::rules::conditions::{Conditions, Halt, Miscalculation, Purpose};
use crate::rules::evaluation::Evaluator;
use crate::rules::sheet::Sheet;
use crate::rules::term::{DIRECTION, FIRST_KEPT, FROM, HERE, SECONDS, START, TO};
use crate::rules::value::Value;
use crate::rules::vocabulary::Moment;

impl Conditions {
    /// The kept values and the seconds after the rules of one moment, unless one is false. At the start and at the end,
    /// the walker is at `motion.to`.
    pub fn run_plainly(
        &self,
        moment: Moment,
        sheet: &dyn Sheet,
        kept: &[Value],
        motion: Motion,
    ) -> Result<Option<(Vec<Value>, u64)>, Halt> {
        let (budget, Motion { from, to, direction, seconds }) = (Budget::unlimited(), motion);
        let (mut evaluator, mut kept, mut seconds) =
            (Evaluator::new(self, sheet, None, &budget)?, kept.to_vec(), i64::from(seconds));
        for (given, value) in [(HERE, to), (START, to), (FROM, from), (TO, to), (DIRECTION, direction.into())] {
            evaluator.suppose(given, Value::One(value.into()));
        }
        let is_due =
            |purpose: Purpose| purpose.moment() == moment && !matches!(purpose, Purpose::Shade | Purpose::Show(_));
        for instance in self.instances(sheet, |rule| is_due(rule.purpose) && !rule.term.is_drawn) {
            kept.iter().zip(FIRST_KEPT..).for_each(|(value, given)| evaluator.suppose(given, value.clone()));
            evaluator.suppose(SECONDS, Value::One(seconds));
            let rule = &self.rules[instance.rule];
            match (rule.purpose, evaluator.value(&rule.term, &mut instance.scope())?) {
                (Purpose::Keep(_), value) => kept.push(value),
                (Purpose::Set(place), value) => kept[place] = value,
                (Purpose::Cost, Value::One(cost @ 0..=MOST_COST)) => seconds = cost,
                (Purpose::Cost, value) => return Err(Halt::Fault(instance, Miscalculation::Cost(value.one()))),
                (_, Value::One(0)) => return Ok(None),
                _ => {}
            }
        }
        Ok(Some((kept, seconds as u64)))
    }
}
