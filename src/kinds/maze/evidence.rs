//! All that a solve finds out about a maze.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::cause::Cause;
use super::difficulty::Difficulty;
use super::unique::Uniqueness;
use crate::budget::Bounds;
use crate::kinds::Asks;
use crate::kinds::grid_common::{Change, Routes};
use crate::model::Place;
use crate::words;

#[derive(Default)]
pub struct Evidence {
    pub routes: Routes,
    /// What is known of the longest time, where the answer is unknown.
    pub bounds: Option<Bounds>,
    pub is_shortest: bool,
    /// Why there is no route of any time.
    pub cause: Option<Cause>,
    pub times: Option<Vec<u64>>,
    pub counts: Option<BTreeMap<u64, BigUint>>,
    /// The measure of difficulty.
    pub wrong_turns: Option<usize>,
    pub remedies: Remedies,
    pub findings: Findings,
}

/// Changes that the solver has tried.
#[derive(Default)]
pub struct Remedies {
    /// The times that work on either side of one that does not.
    pub nearest_times: Vec<u64>,
    /// One removal that would give a route, where there is none.
    pub culprit: Option<Change>,
    /// `revisit yes` would give one.
    pub lacks_revisits: bool,
    /// If `expect unique` fails.
    pub uniqueness: Uniqueness,
}

/// What the advice that is on has had the solver find.
#[derive(Default)]
pub struct Findings {
    pub spare_clues: Vec<Change>,
    pub needless_keys: Vec<Place>,
    /// A move, from one place to another, after which there is no way to finish.
    pub trap: Option<[Place; 2]>,
}

impl Evidence {
    /// A line for each figure that was asked for.
    pub fn figures(&self, asks: Asks) -> Vec<String> {
        const MOST_COUNTS: usize = 60;
        let count = self.routes.count.as_ref().filter(|_| asks.count).map(|count| words::count(count, "route"));
        let rating =
            |turns| format!("{}: {}", Difficulty::of(turns).name(), words::count(turns, "tempting wrong turn"));
        let mut lines: Vec<String> = count.into_iter().chain(self.wrong_turns.map(rating)).collect();
        match (&self.counts, &self.times) {
            _ if !asks.times => {}
            (Some(counts), _) if asks.count && !counts.is_empty() => {
                let shown = counts.iter().take(MOST_COUNTS);
                lines.extend(shown.map(|(time, count)| format!("time {time}: {}", words::count(count, "route"))));
                if counts.len() > MOST_COUNTS {
                    lines.push(format!("… and {}", words::count(counts.len() - MOST_COUNTS, "more time")));
                }
            }
            (_, Some(times)) if times.is_empty() => lines.push("no time works".into()),
            (_, Some(times)) => lines.push(format!("times that work: {}", words::times(times))),
            (_, None) => {}
        }
        lines
    }

    /// The times that work, in Markdown.
    pub fn table_of_times(&self) -> Option<String> {
        const MOST_ROWS: usize = 40;
        Some(match &self.counts {
            Some(counts) if counts.is_empty() => "No time works.".into(),
            Some(counts) if counts.len() <= MOST_ROWS => {
                let rows = counts.iter().map(|(time, count)| format!("| {time} | {} |\n", words::number(count)));
                format!("| time | routes |\n|--:|--:|\n{}", rows.collect::<String>())
            }
            Some(counts) => format!("Times that work: {}.", words::times(&counts.keys().copied().collect::<Vec<_>>())),
            None => format!("Times that work: {}.", words::times(self.times.as_ref()?)),
        })
    }
}
