//! All that a solve finds out about a maze.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::cause::Cause;
use super::clash::Mend;
use super::unique::Uniqueness;
use super::{Maze, Time};
use crate::budget::Bounds;
use crate::kinds::Asks;
use crate::kinds::places::Change;
use crate::kinds::routes::Routes;
use crate::model::Place;
use crate::reasoning::{Lesson, Rating};
use crate::rules::Instance;
use crate::solve::{Clash, Stoppage};
use crate::words;

#[derive(Default)]
pub struct Evidence {
    pub routes: Routes,
    /// What is known of the longest time, where the answer is unknown.
    pub bounds: Option<Bounds>,
    pub is_shortest: bool,
    /// Why there is no route of any time.
    pub cause: Option<Cause>,
    pub clash: Option<Clash>,
    pub stoppage: Option<Stoppage>,
    /// For each of the author's own routes, the first of their rules that it breaks.
    pub broken_by_intended: Vec<Option<Instance>>,
    pub times: Option<Vec<u64>>,
    pub counts: Option<BTreeMap<u64, BigUint>>,
    pub rating: Option<Rating>,
    pub lesson: Option<Lesson>,
    pub remedies: TriedChanges,
    pub findings: Findings,
}

/// Changes that the solver has tried.
#[derive(Default)]
pub struct TriedChanges {
    /// The times that work on either side of one that does not.
    pub nearest_times: Vec<u64>,
    /// One removal that would give a route, where there is none.
    pub culprit: Option<Change>,
    /// The same, for clues that clash.
    pub mends: Vec<Mend>,
    /// `revisit yes` would give one.
    pub lacks_revisits: bool,
    /// If there should be one route, and there are more.
    pub uniqueness: Uniqueness,
}

/// What the lints that are on have had the solver find.
#[derive(Default)]
pub struct Findings {
    /// It is of a genre that should have one solution, and has more.
    pub is_not_unique: bool,
    pub spare_clues: Vec<Change>,
    pub needless_keys: Vec<Place>,
    /// A move, from one place to another, after which there is no way to finish.
    pub trap: Option<[Place; 2]>,
}

impl Evidence {
    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        /// For a time's count, or for a step with its words.
        const ENTRY: usize = 200;
        let entries =
            self.counts.as_ref().map_or(0, BTreeMap::len) + self.lesson.as_ref().map_or(0, |it| it.steps.len());
        self.routes.bytes() + self.times.as_deref().map_or(0, size_of_val) + ENTRY * entries
    }

    /// What the route is, if there is one.
    pub fn account(&self, maze: &Maze) -> Option<String> {
        let place = if maze.rules.graph().is_some() { "node" } else { "cell" };
        let which = match maze.time {
            None | Some(Time::Exactly(_)) if maze.rules.has_pairs() && !self.is_shortest => {
                "every pair is joined, in".into()
            }
            None if maze.rules.is_loop() && maze.rules.is_authored() && !self.is_shortest => "a loop of".into(),
            Some(Time::Exactly(_)) => "a route of".into(),
            Some(Time::Longest) => "the longest route takes".into(),
            None | Some(Time::Full) if maze.visits_all() && !maze.is_endless() => format!("every {place} in"),
            _ if self.is_shortest && !maze.rules.visit.edges => "the shortest route takes".into(),
            _ => "a route of".into(),
        };
        Some(format!("{which} {}", words::count(self.routes.route.as_ref()?.seconds(), "second")))
    }

    /// A line for each figure that was asked for.
    pub fn figures(&self, asks: Asks) -> Vec<String> {
        const MOST_COUNTS: usize = 60;
        let count = self.routes.count.as_ref().filter(|_| asks.count).map(|count| words::count(count, "route"));
        let endless = (asks.count && self.routes.are_endless)
            .then(|| "endlessly many routes, since some moves cost nothing".into());
        let mut lines = Vec::from_iter(count.or(endless));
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
