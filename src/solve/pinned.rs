//! Pins the engine's answers and step counts on the benchmark's mazes.
//!
//! Methods take turns by counted steps, so a table that is unchanged shows that the same work was done in the same
//! order. After a deliberate change of method, review the difference with `cargo insta review`.

use std::fmt::Write;

use serde::Deserialize;

use super::special::lattice::{Engine, PlainGrid};
use crate::budget::{Budget, Stop};
use crate::model::{Direction, Grid};

/// Enough for every maze, so that a change which loses a method fails rather than runs for ever.
const STEPS_TO_FIND: u64 = 100_000_000;
/// The allowance for each further question. The hardest are cut off, which keeps the test short.
const STEPS_FOR_OTHERS: u64 = 10_000_000;

#[derive(Deserialize)]
struct Benchmark {
    name: String,
    time: u64,
    answer: String,
    count: Option<String>,
    rows: Vec<String>,
}

fn cases() -> impl Iterator<Item = Benchmark> {
    include_str!("../../benches/doors.jsonl").lines().map(|line| serde_json::from_str(line).unwrap())
}

/// A route's length and an FNV-1a hash of its letters.
fn digest(route: Option<Vec<Direction>>) -> String {
    let mix = |hash: u32, direction: &Direction| (hash ^ u32::from(direction.letter())).wrapping_mul(0x0100_0193);
    route.map_or("none".into(), |route| format!("{}#{:08x}", route.len(), route.iter().fold(0x811c_9dc5, mix)))
}

/// Puts one question to a fresh engine. A question that is cut off shows how far the engine had come.
fn row(
    case: &Benchmark,
    question: &str,
    steps: u64,
    ask: impl FnOnce(&mut Engine<'_>) -> Result<String, Stop>,
) -> String {
    let (grid, budget) = (Grid::from_rows(&case.rows), Budget::unlimited());
    let mut engine = Engine::new(PlainGrid::new(&grid), &budget).unwrap();
    let answer = budget.within(steps, || ask(&mut engine)).unwrap().unwrap_or_else(|| {
        let (best, bounds) = engine.progress().unwrap();
        format!("open:{}..{}", digest(Some(best)), bounds.most)
    });
    format!("{:<24} {question:<8} {:>10} {answer}", case.name, budget.spent())
}

#[test]
fn routes_of_an_exact_time_take_the_pinned_steps() {
    let mut table = String::new();
    for case in cases() {
        let row = row(&case, "find", STEPS_TO_FIND, |engine| {
            let route = engine.find(case.time)?;
            assert_eq!(route.is_some(), case.answer == "yes", "{}", case.name);
            Ok(digest(route))
        });
        writeln!(table, "{row}").unwrap();
    }
    insta::assert_snapshot!("find", table);
}

#[test]
fn the_other_questions_take_the_pinned_steps() {
    let mut table = String::new();
    for case in cases().filter(|case| case.name.ends_with("-longest")) {
        let rows = [
            row(&case, "longest", STEPS_FOR_OTHERS, |engine| Ok(digest(engine.longest()?))),
            row(&case, "times", STEPS_FOR_OTHERS, |engine| {
                let times = engine.times()?;
                Ok(format!("{} that sum to {}", times.len(), times.iter().sum::<u64>()))
            }),
            row(&case, "another", STEPS_FOR_OTHERS, |engine| {
                let route = engine.find(case.time)?.unwrap();
                Ok(digest(engine.another(&route, true)?))
            }),
            row(&case, "count", STEPS_FOR_OTHERS, |engine| {
                let count = engine.count(Some(case.time))?.to_string();
                assert!(case.count.as_ref().is_none_or(|known| *known == count), "{}", case.name);
                Ok(count)
            }),
            row(&case, "all", STEPS_FOR_OTHERS, |engine| Ok(engine.count(None)?.to_string())),
        ];
        writeln!(table, "{}", rows.join("\n")).unwrap();
    }
    insta::assert_snapshot!("others", table);
}
