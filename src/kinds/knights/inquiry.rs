//! Puts a knights puzzle's questions to the solver, and checks each placement that comes back.

use num_bigint::BigUint;

use super::evidence::{Evidence, Impossibility};
use super::{Demand, Knights, Number, attacks};
use crate::budget::{Budget, EXTRA, Stop};
use crate::kinds::{Answer, Asks, Question, Undecided};
use crate::model::{Cell, Pos};
use crate::solve::knights::{Placement, Placer};

const MOST_CLASHES: usize = 5;
/// Steps for the nearest number that works, which is about as hard to find as the fewest.
const NEAREST: u64 = 30 * EXTRA;

pub fn solve(puzzle: &Knights, asks: Asks, budget: &Budget) -> Answer {
    let clashes = clashes(puzzle);
    if !clashes.is_empty() {
        let (count, reason) = (Some(BigUint::ZERO), Some(Impossibility::Attacking(clashes)));
        let found = Evidence { count, reason, ..Evidence::default() };
        return Answer::new(found.verdict(), found, None);
    }
    let mut inquiry = match Placer::new(&puzzle.grid, puzzle.rule, budget) {
        Ok(placer) => Inquiry { puzzle, placer, budget, found: Evidence::default(), undecided: None },
        Err(stop) => return Answer::unknown(stop),
    };
    if let Err(stop) = inquiry.run(asks) {
        let open = [Question::Answer, Question::Count].into_iter().take(1 + usize::from(asks.count));
        inquiry.undecided = Some(Undecided { questions: open.collect(), stop });
        inquiry.found.progress = inquiry.placer.progress();
    }
    let bytes = inquiry.found.bytes();
    Answer::new(inquiry.found.verdict(), inquiry.found, inquiry.undecided).kept(bytes, budget)
}

pub fn clashes(Knights { grid, rule, .. }: &Knights) -> Vec<[Pos; 2]> {
    let earlier = |knight| attacks(knight).filter(move |&other| other < knight && grid.has_knight(other));
    let pairs = grid.find(Cell::Knight).flat_map(|knight| earlier(knight).map(move |other| [other, knight]));
    pairs.take(if rule.apart { MOST_CLASHES } else { 0 }).collect()
}

struct Inquiry<'a> {
    puzzle: &'a Knights,
    placer: Placer<'a>,
    budget: &'a Budget,
    found: Evidence,
    undecided: Option<Undecided>,
}

impl Inquiry<'_> {
    /// Fails only if the verdict is unknown.
    fn run(&mut self, asks: Asks) -> Result<(), Stop> {
        let Some(placement) = find(self.puzzle, &mut self.placer)? else {
            let Some(Number::Exactly(number)) = self.puzzle.number else { unreachable!("some number always works") };
            return self.explain_no(number);
        };
        self.follow_up(&placement, asks);
        self.found.placement = Some(placement);
        Ok(())
    }

    fn explain_no(&mut self, number: usize) -> Result<(), Stop> {
        let (placer, budget) = (&mut self.placer, self.budget);
        let given = self.puzzle.grid.places_of(Cell::Knight).count();
        self.found.reason = Some(if number < given {
            Impossibility::BelowGiven { given }
        } else if placer.progress().is_some_and(|(_, least)| number < least) {
            let lonely = budget.extra(4 * EXTRA, || placer.lonely_cells()).unwrap_or_default();
            let spare = number - given;
            Impossibility::TooFew { lonely: lonely.get(..=spare).unwrap_or_default().to_vec(), spare }
        } else {
            let most = placer.most_knights()?;
            if number > most { Impossibility::TooMany { most } } else { Impossibility::Exhausted }
        });
        self.found.count = Some(BigUint::ZERO);
        if self.puzzle.demand != Demand::NoPlacement {
            let before = budget.extra(NEAREST, || placer.nearest_below(number)).flatten();
            self.found.nearest = [before, budget.extra(NEAREST, || placer.nearest_above(number)).flatten()];
        }
        Ok(())
    }

    fn follow_up(&mut self, placement: &[Pos], asks: Asks) {
        let Self { puzzle, placer, budget, found, undecided } = self;
        let like = puzzle.number.map(|_| placement);
        let rival = match puzzle.demand {
            Demand::Uniqueness => Question::Expect.settle(rival(puzzle, placer, placement), undecided),
            Demand::Nothing if asks.rival || asks.grade || asks.difficulty => {
                budget.extra(10 * EXTRA, || rival(puzzle, placer, placement))
            }
            _ => None,
        };
        found.count = (rival == Some(None)).then(|| 1u8.into());
        found.rival = rival.flatten();
        let is_refuted = puzzle.demand == Demand::Uniqueness && found.rival.is_some();
        if let Some(rival) = found.rival.as_ref().filter(|_| is_refuted) {
            found.clues = budget.extra(10 * EXTRA, || clues(puzzle, placement, rival, budget)).unwrap_or_default();
        }
        if found.count.is_none() && (asks.count || puzzle.demand == Demand::Count) {
            let count = placer.count(like);
            let questions = [(puzzle.demand == Demand::Count, Question::Expect), (asks.count, Question::Count)];
            for (_, question) in questions.into_iter().filter(|&(is_asked, _)| is_asked) {
                found.count = question.settle(count.clone(), undecided);
            }
        } else if found.count.is_none() && is_refuted {
            found.count = budget.extra(EXTRA, || placer.count(like));
        } else if found.count.is_none() && (asks.details || asks.quick_count) {
            found.count = budget.detail(|| placer.count(like));
        }
    }
}

pub fn find(puzzle: &Knights, placer: &mut Placer<'_>) -> Result<Option<Placement>, Stop> {
    let placement = match puzzle.number {
        None => Some(placer.any()?),
        Some(Number::Most) => Some(placer.most()?),
        Some(Number::Fewest) => Some(placer.fewest()?),
        Some(Number::Exactly(number)) => placer.exactly(number)?,
    };
    Ok(placement.inspect(|placement| assert!(puzzle.allows(placement), "a placement breaks the rules")))
}

pub fn rival(puzzle: &Knights, placer: &mut Placer<'_>, placement: &[Pos]) -> Result<Option<Placement>, Stop> {
    let is_of_one_number = puzzle.number.is_some();
    let is_rival = |other: &Placement| {
        other != placement && puzzle.allows(other) && (!is_of_one_number || other.len() == placement.len())
    };
    Ok(placer
        .another(placement, is_of_one_number)?
        .inspect(|other| assert!(is_rival(other), "a rival breaks the rules")))
}

/// Knights of `placement` to give, so that it is the only one. Empty if only giving them all would do, or nothing.
pub fn clues(puzzle: &Knights, placement: &[Pos], first_rival: &Placement, budget: &Budget) -> Result<Vec<Pos>, Stop> {
    let rival_given = |clues: &[Pos]| {
        let variant = puzzle.giving(clues.iter().copied());
        rival(&variant, &mut Placer::new(&variant.grid, puzzle.rule, budget)?, placement)
    };
    let (mut clues, mut next) = (Vec::new(), Some(first_rival.clone()));
    while let Some(other) = next {
        let Some(&clue) = placement.iter().find(|knight| other.binary_search(knight).is_err()) else {
            return Ok(Vec::new());
        };
        clues.push(clue);
        next = rival_given(&clues)?;
    }
    // A later clue may do the work of an earlier one.
    for place in (0..clues.len() - 1).rev() {
        let without = [&clues[..place], &clues[place + 1..]].concat();
        if rival_given(&without)?.is_none() {
            clues = without;
        }
    }
    clues.sort_unstable();
    let is_given_away = clues.len() + puzzle.grid.places_of(Cell::Knight).count() == placement.len();
    Ok(if is_given_away { Vec::new() } else { clues })
}
