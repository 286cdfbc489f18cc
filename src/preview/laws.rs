//! What must hold of the preview, for any text and any request of a page.

use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};

use super::actions::{Done, History, act};
use super::messages::{Action, Command, Host, Look, Snapshot};
use super::studying::Studying;
use super::subject::{Subject, drawable, fix_id};
use super::view;
use crate::budget::{Budget, MemoryPool};
use crate::diagnostic::apply;
use crate::kinds::{Puzzle, Study};
use crate::model::Cell;
use crate::report::FileReport;
use crate::source::Source;

const REQUESTS: usize = 6;
const MOST_CELLS: usize = 400;
const STEPS: u64 = 100_000;

/// Each edit is made, so that the next request meets the new text. `solved` may leave a puzzle unsolved.
pub fn every_request_is_met_or_refused(mut source: Source, seed: u64, solved: impl Fn(Source) -> FileReport) {
    let (random, mut history, pool) = (&mut Rng::with_seed(seed), History::default(), MemoryPool::default());
    for _ in 0..REQUESTS {
        let (text, report) = (source.text().to_owned(), solved(source));
        let place = random.usize(..report.analysis.puzzles.len().max(1));
        if report.analysis.puzzles.iter().flatten().any(|it| it.cells > MOST_CELLS) {
            return;
        }
        let snapshot =
            Snapshot { file: "a".into(), report, focus: None, timeout: Duration::from_millis(20), files: Vec::new() };
        let mut subject = Subject::new(0, snapshot.into(), place);
        subject.scene = drawable(subject.analysis(), place);
        subject.studying = subject.puzzle().map(|puzzle| Studying::finished(study(puzzle.as_ref())));
        let look = [Look::Puzzle, Look::Solution, Look::Shared, Look::Pair][random.usize(..4)];
        assert_only_own_markup(&view::of(&mut subject, look, Host::Watcher)["pictures"]);
        let action = serde_json::from_value::<Action>(request(&subject, random)).ok();
        source = Source::verbatim(match action.map(|action| act(action, &subject, &mut history, &pool)) {
            Some(Ok(Done::Command(Command::Edit { edits, .. }))) => {
                assert!(edits.is_sorted_by(|one, next| one.span.end() <= next.span.start()), "{edits:?} in {text:?}");
                apply(&text, &edits)
            }
            Some(Ok(Done::Reply(reply))) => {
                assert_only_own_markup(&json!([reply["picture"]]));
                text
            }
            _ => text,
        });
    }
}

fn study(puzzle: &dyn Puzzle) -> Study {
    let (budget, latest) = (Budget::unlimited(), std::cell::RefCell::default());
    budget.extra(STEPS, || puzzle.study(&budget, &|study| *latest.borrow_mut() = study.clone()));
    latest.take()
}

/// A picture's shapes are the one thing that the page sets as markup.
fn assert_only_own_markup(pictures: &Value) {
    const TAGS: [&str; 6] = ["g", "path", "text", "circle", "rect", "ellipse"];
    for shapes in pictures.as_array().into_iter().flatten().filter_map(|picture| picture["shapes"].as_str()) {
        let mut tags = shapes.split('<').skip(1).filter_map(|tag| tag.trim_start_matches('/').split([' ', '>']).next());
        assert!(tags.all(|tag| TAGS.contains(&tag)) && !shapes.contains("NaN\""), "{shapes}");
    }
}

/// Mostly what a page would send, and sometimes far out of range.
fn request(subject: &Subject, random: &mut Rng) -> Value {
    let number = |random: &mut Rng, usual: u64| {
        [u64::MAX, 65_535].get(random.usize(..40)).copied().unwrap_or(random.u64(..usual))
    };
    let [row, column, place] = [5, 5, 20].map(|usual| number(random, usual));
    let names = subject.scene.as_ref().map_or(&[][..], |scene| scene.names());
    let words = ["", "1", "12", "a", "d", "@", "/", ">", "v", "<b>\"\\", "迷 路", "a\nb", "}", "all", "99999999999"];
    let [one, other] = [(); 2].map(|()| random.choice(names).map_or("", String::as_str));
    let (word, cell) = (words[random.usize(..words.len())], Cell::ALL[random.usize(..Cell::ALL.len())].row().name);
    let fix = random.choice(Vec::from_iter(subject.diagnostics().flat_map(|found| &found.fixes))).map(fix_id);
    let moves = (0..random.usize(..8)).map(|_| {
        random
            .choice("UDLRx".chars().collect::<Vec<_>>())
            .filter(|_| random.bool())
            .map_or_else(|| json!(number(random, 12)), |letter| json!(letter))
    });
    let moves: Vec<Value> = moves.collect();
    let reshaping = ["add-row", "add-column", "remove-row", "remove-column"][random.usize(..4)];
    let role = ["hole", "mouse", "cat", "start", "door", "visit"][random.usize(..6)];
    let edit = |gesture: Value| json!({ "action": "edit", "gesture": gesture });
    match random.u8(..16) {
        0..4 => edit(
            json!({ "gesture": "paint", "cells": [[row, column], [random.u8(..3), column]], "cell": cell, "value": word }),
        ),
        4 => edit(
            json!({ "gesture": "thin-walls", "sides": [[[row, column], [row.wrapping_add(1), column]], [[row, 1], [row, 0]]] }),
        ),
        5 | 6 => edit(json!({ "gesture": reshaping, "at": row })),
        7 => edit(json!({ "gesture": "add-node", "name": word })),
        8 => edit(json!({ "gesture": "join", "from": one, "to": other, "is_one_way": random.bool() })),
        9 => edit(json!({ "gesture": "role", "role": role, "node": one })),
        10 => json!({ "action": "undo" }),
        11 => json!({ "action": if random.bool() { "try-fix" } else { "take-fix" }, "id": fix }),
        12 => json!({ "action": if random.bool() { "reveal-diagnostic" } else { "show-step" }, "number": place }),
        13 => json!({ "action": "reveal-place", "place": place }),
        _ => json!({ "action": "play", "moves": moves, "is_cat": random.bool(), "keep": random.u8(..4) == 0 }),
    }
}
