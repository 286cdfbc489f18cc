//! A knights puzzle and its answer, in words.

use super::evidence::{Evidence, Impossibility};
use super::{Knights, Number};
use crate::kinds::brief::KNIGHTS_MOVE;
use crate::kinds::{Asks, Brief, Summary};
use crate::model::{Cell, Pos};
use crate::solve::knights::KnightRule;
use crate::words::{self, those};

/// Cut short at about `most` characters.
pub fn spell(knights: &[Pos], most: usize) -> String {
    words::clip(&knights.iter().take(most).map(Pos::to_string).collect::<Vec<_>>().join(", "), most).into_owned()
}

/// What the knights must do, to follow "can".
fn task(rule: KnightRule) -> &'static str {
    match (rule.apart, rule.cover) {
        (true, true) => "keep apart and cover the board",
        (true, false) => "keep apart",
        _ => "cover the board",
    }
}

pub fn brief(puzzle: &Knights) -> Brief {
    let rules = those([
        (true, "Draw knights on the board, at most one in a square."),
        (true, KNIGHTS_MOVE),
        (true, "A knight attacks each square that it could jump to, whatever lies between."),
    ]);
    let has = |wanted: Cell| puzzle.grid.has_cell(|cell| cell == wanted);
    let knights = match puzzle.number {
        None if !puzzle.rule.cover => "any number of knights".into(),
        None => "knights".into(),
        Some(Number::Exactly(number)) => words::count(number, "knight"),
        Some(Number::Most) => "as many knights as you can,".into(),
        Some(Number::Fewest) => "as few knights as you can,".into(),
    };
    let apart = puzzle.rule.apart.then_some("none attacks another");
    let cover = puzzle.rule.cover.then_some("every square has a knight or is attacked by one");
    Brief {
        genre: "knights".into(),
        heading: "Knights".into(),
        rules: rules.into_iter().map(String::from).collect(),
        features: those([
            (has(Cell::Wall), "The darkest squares are holes. No knight goes there, and they need not be attacked."),
            (has(Cell::Knight), "Knights that are already there must stay, and they count."),
        ]),
        question: format!("Place {knights} so that {}.", words::list(apart.into_iter().chain(cover), "and")),
        blank: matches!(puzzle.number, Some(Number::Most | Number::Fewest)).then_some("Knights"),
    }
}

/// Why there is no placement.
pub fn because(puzzle: &Knights, reason: &Impossibility) -> String {
    let number = if let Some(Number::Exactly(number)) = puzzle.number { number } else { 0 };
    let (knights, task) = (words::count(number, "knight"), task(puzzle.rule));
    match reason {
        Impossibility::Attacking(pairs) => {
            format!("the given knights at {} and {} attack each other", pairs[0][0], pairs[0][1])
        }
        Impossibility::BelowGiven { given } => {
            format!("`place` allows {knights}, but the board already has {}", words::number(given))
        }
        Impossibility::TooFew { .. } => format!("{knights} cannot {task}"),
        Impossibility::TooMany { most } if !puzzle.rule.apart => {
            format!("there is no room for {knights} on {}", words::count(most, "cell"))
        }
        Impossibility::TooMany { .. } => format!("{knights} cannot keep apart"),
        Impossibility::Exhausted => format!("no placement of exactly {knights} keeps them apart and covers the board"),
    }
}

pub fn summary(puzzle: &Knights, evidence: &Evidence, asks: Asks) -> Summary {
    let Evidence { placement, count, reason, .. } = evidence;
    let knights = placement.as_ref().map(|placement| words::count(placement.len(), "knight"));
    let task = task(puzzle.rule);
    let found = knights.as_ref().map(|knights| match puzzle.number {
        Some(Number::Most) if puzzle.rule.apart => format!("at most {knights} can {task}"),
        Some(Number::Fewest) if puzzle.rule.cover => format!("it takes {knights} to {task}"),
        _ => format!("{knights} can {task}"),
    });
    let gist = [
        Some(evidence.verdict().name().into()),
        reason.as_ref().map(|reason| reason.name().replace('-', " ")),
        knights.filter(|_| matches!(puzzle.number, Some(Number::Most | Number::Fewest))),
        count.as_ref().filter(|_| reason.is_none()).map(|count| words::brief_count(count, "placement")),
    ];
    Summary {
        gist: gist.into_iter().flatten().collect::<Vec<String>>().join(" · "),
        account: found.or_else(|| reason.as_ref().map(|reason| because(puzzle, reason))),
        solution: placement.as_ref().filter(|it| !it.is_empty()).map(|placement| spell(placement, 48)),
        figures: count.iter().filter(|_| asks.count).map(|count| words::count(count, "placement")).collect(),
    }
}
