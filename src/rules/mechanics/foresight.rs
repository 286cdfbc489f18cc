//! What can be proved of the lines before any search: that they have no fault, what a move costs at least, of which
//! kept values more is never worse, and which come round again.

use super::facts::{Facts, Periodicity, Range, Trend};
use super::interpreter::{Interpreter, Situation};
use super::{MOST_COST, Machine};
use crate::budget::Stop;
use crate::rules::conditions::{Purpose, Subject};
use crate::rules::term::{FIRST_KEPT, GIVEN_WORDS, SECONDS};
use crate::rules::vocabulary::{Moment, Type};

/// No route that could be kept has more moves, so a value that only counts them is not held to overflow.
const MOST_MOVES: i128 = 1 << 32;
/// After so many rounds, a range that still grows is widened.
const ROUNDS_BEFORE_WIDENING: usize = 3;
/// A value with a smaller range is not worth folding, and no fold is sought further than this from its start.
const LEAST_FOLDED: i128 = 16;
const FARTHEST_FOLD: i128 = 1 << 20;

/// Values of one kept number that no line can tell from those a `period` away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fold {
    values: std::ops::RangeInclusive<i64>,
    /// The least of those that stand for the others.
    base: i64,
    period: i64,
}

impl Fold {
    /// The one value that stands for all those like this.
    #[inline]
    pub fn of(&self, value: i64) -> i64 {
        match value.wrapping_sub(self.base) {
            offset if (0..self.period).contains(&offset) || !self.values.contains(&value) => value,
            _ => self.base + (value.rem_euclid(self.period) - self.base).rem_euclid(self.period),
        }
    }
}

/// A kept number of which one extreme is never worse.
#[derive(Clone, Copy, Debug)]
pub struct Resource {
    pub kept: usize,
    pub is_more_better: bool,
    /// No move makes it better.
    pub only_dwindles: bool,
    /// A better value may make a move quicker, which is no gain where a route must take an exact time.
    pub saves_time: bool,
}

/// Its default lets a search leave nothing out.
#[derive(Clone, Debug, Default)]
pub struct Foresight {
    /// No route meets a bad divisor, cost or overflow. Otherwise all must be tried, and nothing else here is known.
    pub is_faultless: bool,
    pub least_cost: u64,
    pub resources: Vec<Resource>,
    pub folds: Vec<(usize, Fold)>,
}

/// What one move and the rules about the end come to.
struct Round {
    /// The kept values after the move.
    kept: Vec<Facts>,
    seconds: Facts,
    /// All that must hold, together.
    tests: Facts,
}

struct Forecaster<'e, 'a> {
    interpreter: Interpreter<'e, 'a>,
    /// What a move takes before the lines run.
    seconds: Range,
}

impl Machine<'_> {
    /// Before the lines, a move takes from 1 to `most_seconds`.
    pub fn foresee(&mut self, most_seconds: u32) -> Result<Foresight, Stop> {
        let interpreter = Interpreter::new(&mut self.registers.evaluator);
        let mut forecaster = Forecaster { interpreter, seconds: Range::new(1, most_seconds.into()) };
        let ranges = forecaster.ranges(MOST_MOVES)?;
        forecaster.interpreter.may_fault = false;
        forecaster.first_values()?;
        forecaster.round(&apart(&ranges))?;
        if forecaster.interpreter.may_fault {
            return Ok(Foresight::default());
        }
        let ranges = forecaster.ranges(1 << u64::BITS)?;
        let least_cost = forecaster.round(&apart(&ranges))?.seconds.range.low.max(0) as u64;
        let mut foresight = Foresight { is_faultless: true, least_cost, ..Foresight::default() };
        for (kept, it) in self.conditions.kept.iter().enumerate() {
            if it.result == Type::Number {
                foresight.resources.extend(forecaster.resource(&ranges, kept)?);
                foresight.folds.extend(forecaster.fold(&ranges, kept)?.map(|fold| (kept, fold)));
            }
        }
        Ok(foresight)
    }
}

fn apart(ranges: &[Range]) -> Vec<Facts> {
    ranges.iter().copied().map(Facts::apart).collect()
}

impl Interpreter<'_, '_> {
    /// With these kept values, and nothing known of where the walker is.
    pub(super) fn situation(&self, kept: &[Facts]) -> Situation {
        let words = GIVEN_WORDS.iter().map(|word| Facts::apart(self.any_of(word.entry().result)));
        Situation::new(words.chain(kept.iter().copied()).collect())
    }
}

impl Forecaster<'_, '_> {
    fn first_values(&mut self) -> Result<Vec<Range>, Stop> {
        let mut kept = Vec::new();
        for rule in self.interpreter.evaluator.conditions.rules.iter().filter(|it| it.purpose.moment() == Moment::Start)
        {
            kept.push(self.interpreter.of_rule(&rule.term, &self.interpreter.situation(&kept))?);
        }
        Ok(kept.iter().map(|facts| facts.range).collect())
    }

    fn round(&mut self, kept: &[Facts]) -> Result<Round, Stop> {
        let interpreter = &mut self.interpreter;
        let (at_end, mut at) = (interpreter.situation(kept), interpreter.situation(kept));
        let mut tests = Facts::apart(Range::TRUTHS);
        at.set(SECONDS, Facts::apart(self.seconds));
        for rule in &interpreter.evaluator.conditions.rules {
            let facts = match (rule.purpose, rule.subject) {
                (Purpose::Need | Purpose::Set(_) | Purpose::Cost, _) => interpreter.of_rule(&rule.term, &at)?,
                (Purpose::Demand, _) if !rule.term.uses_walker && !rule.term.is_drawn => continue,
                (Purpose::Demand, Subject::Whole) => interpreter.of_rule(&rule.term, &at_end)?,
                (Purpose::Demand, _) => interpreter.of_rule(&rule.term, &at_end.at_any_cell())?,
                (Purpose::Keep(_) | Purpose::EachMove | Purpose::Shade | Purpose::Show(_), _) => continue,
            };
            match rule.purpose {
                Purpose::Set(kept) => at.set(FIRST_KEPT + kept, facts),
                Purpose::Cost => {
                    interpreter.may_fault |= !Range::new(0, MOST_COST.into()).holds(facts.range);
                    at.set(SECONDS, facts);
                }
                _ => tests = tests.moved_by(facts.trend, &facts),
            }
            if rule.purpose == Purpose::Need {
                interpreter.assume(&rule.term, true, &mut at)?;
            }
        }
        Ok(Round { seconds: at.given[SECONDS], kept: at.given.split_off(FIRST_KEPT), tests })
    }

    /// Of each kept value, on any route of at most so many moves.
    fn ranges(&mut self, moves: i128) -> Result<Vec<Range>, Stop> {
        let first = self.first_values()?;
        // For each end of each range, how far a move pushed it when it was widened to allow for all of them.
        let (mut ranges, mut strides) = (first.clone(), vec![[0; 2]; first.len()]);
        for round in 0.. {
            let (after, before) = (self.round(&apart(&ranges))?.kept, ranges.clone());
            for ((range, after), strides) in ranges.iter_mut().zip(after).zip(&mut strides) {
                let excesses = [range.low - after.range.low, after.range.high - range.high];
                let [down, up] = [0, 1].map(|end| match (excesses[end], strides[end]) {
                    (excess, stride) if excess <= stride => 0,
                    (excess, _) if round < ROUNDS_BEFORE_WIDENING => excess,
                    (excess, 0) => {
                        strides[end] = excess;
                        excess.min(1 << 62) * moves
                    }
                    _ => 1 << u64::BITS,
                });
                *range = Range::new(range.low - down, range.high + up).and(Range::ALL);
            }
            if ranges == before {
                break;
            }
        }
        // Widening may have gone past a limit that the lines themselves keep.
        let after = self.round(&apart(&ranges))?.kept;
        Ok(ranges
            .iter()
            .zip(after)
            .zip(first)
            .map(|((range, after), first)| range.and(after.range.or(first)))
            .collect())
    }

    /// With one kept value as the subject, in this range. It is taken out of the round's `kept`, and given beside it.
    fn round_about(&mut self, ranges: &[Range], subject: usize, range: Range) -> Result<(Facts, Round), Stop> {
        let mut kept = apart(ranges);
        kept[subject] = Facts::of_subject(range);
        let mut round = self.round(&kept)?;
        Ok((round.kept.remove(subject), round))
    }

    /// A better value must pass every test that a worse one does, stay no worse, cost no more and change nothing else.
    fn resource(&mut self, ranges: &[Range], subject: usize) -> Result<Option<Resource>, Stop> {
        let (after, Round { kept, seconds, tests }) = self.round_about(ranges, subject, ranges[subject])?;
        let is_orderly = !after.trend.may_fall && kept.iter().all(|it| it.trend.is_flat());
        let (Trend { may_rise, may_fall }, saves_time) =
            (tests.trend.or(seconds.trend.reversed()), !seconds.trend.is_flat());
        let only_dwindles = after.excess.is_some_and(|it| if may_rise { it.high <= 0 } else { it.low >= 0 });
        Ok((is_orderly && !(may_rise && may_fall)).then_some(Resource {
            kept: subject,
            is_more_better: may_rise,
            only_dwindles,
            saves_time,
        }))
    }

    /// The period after which nothing can tell values in this range apart, if the lines keep them in it.
    fn period(&mut self, ranges: &[Range], subject: usize, range: Range) -> Result<Option<i128>, Stop> {
        let (after, Round { kept, seconds, tests }) = self.round_about(ranges, subject, range)?;
        let own = match after.periodicity {
            Periodicity::Follows { period, scale: 1, within } if range.holds(within.and(ranges[subject])) => {
                Periodicity::Repeats(period)
            }
            other => other,
        };
        Ok(match kept.iter().chain([&seconds, &tests]).fold(own, |all, it| all.with(it.periodicity)) {
            Periodicity::Repeats(period) if i128::from(period) <= range.high - range.low => Some(period.into()),
            _ => None,
        })
    }

    /// Of all the values; or else of those past the nearest point, up or down, from which they repeat.
    fn fold(&mut self, ranges: &[Range], subject: usize) -> Result<Option<Fold>, Stop> {
        let whole = ranges[subject];
        let fold = |values: Range, period: i128| {
            let base = 0.clamp(values.low, values.high - period + 1) as i64;
            Fold { values: values.low as i64..=values.high as i64, base, period: period as i64 }
        };
        if whole.high - whole.low < LEAST_FOLDED {
            return Ok(None);
        } else if let Some(period) = self.period(ranges, subject, whole)? {
            return Ok(Some(fold(whole, period)));
        }
        let is_rising = whole.high > -whole.low;
        let past = |distance: i128| match is_rising {
            true => Range::new(whole.low + distance, whole.high),
            false => Range::new(whole.low, whole.high - distance),
        };
        let (mut too_near, mut far_enough) = (0, FARTHEST_FOLD.min((whole.high - whole.low) / 2));
        let Some(mut period) = self.period(ranges, subject, past(far_enough))? else { return Ok(None) };
        while too_near + 1 < far_enough {
            let middle = (too_near + far_enough) / 2;
            match self.period(ranges, subject, past(middle))? {
                Some(found) => (far_enough, period) = (middle, found),
                None => too_near = middle,
            }
        }
        Ok(Some(fold(past(far_enough), period)))
    }
}
