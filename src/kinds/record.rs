//! One puzzle in the JSON output and in the library. Each field is a promise.

use serde::{Serialize, Serializer};

use super::answer::Verdict;

/// One puzzle's answer and evidence. A field that does not apply is `None`, or empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// The file that holds it.
    pub file: String,
    /// Its header's line, from 1.
    pub line: usize,
    /// Its name, or one such as `maze-3`.
    pub name: String,
    /// `maze`, `board`, `graph` or `knights`.
    pub kind: &'static str,
    /// Who made it: its own `author`, or else the file's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
    /// Its own `tags`, or else the file's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// The outcome.
    pub answer: Verdict,
    /// In a maze, where the route starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Location>,
    /// The seconds that the route takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<usize>,
    /// One route, in the letters `U`, `D`, `L` and `R`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<String>,
    /// One route where letters cannot spell it: the start, then where each move ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Vec<Location>>,
    /// With `numbers pairs`, in place of `start` and `route`: the path of each pair, the least number first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub routes: Option<Vec<PairedRoute>>,
    /// One placement of knights, the given ones included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub knights: Option<Vec<Location>>,
    /// Why there is no solution: `walled-off`, `too-far`, `parity`, `too-long`, `exhausted`, or a value that says more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
    /// The number of routes or placements, in decimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<String>,
    /// Every time that works, ascending.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub times: Option<Vec<usize>>,
    /// Each time that works, with its number of routes in decimal.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_object")]
    pub counts: Option<Vec<(usize, String)>>,
    /// The single moves in a won game under best play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plies: Option<usize>,
    /// The node that each move of best play goes to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub play: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) wrong_turns: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) grade: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) steps: Option<Vec<StepRecord>>,
    /// What ran out of time or memory: `answer`, `expect`, `unique`, `count`, `times`, `counts` or `doors`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub undecided: Vec<&'static str>,
    /// For an unknown maze, the longest route found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_route: Option<String>,
    /// For an unknown maze, a time that no route exceeds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<usize>,
}

/// The path between one pair of numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PairedRoute {
    /// The first of its two numbers, in reading order.
    pub start: Location,
    /// Its moves, in the letters `U`, `D`, `L` and `R`.
    pub route: String,
}

/// A place on a route, or a knight's cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Location {
    /// A row and a column, from 0 at the top left.
    Cell(usize, usize),
    /// A node's name.
    Node(String),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct StepRecord {
    pub name: &'static str,
    pub text: String,
    pub clues: Vec<Location>,
    pub places: Vec<Location>,
    pub facts: Vec<Fact>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Fact {
    /// `link`, `end`, `number`, `visit` or `inside`.
    pub fact: &'static str,
    pub places: Vec<Location>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<usize>,
    pub holds: bool,
}

fn as_object<S: Serializer>(counts: &Option<Vec<(usize, String)>>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(counts.iter().flatten().map(|(time, count)| (time, count)))
}
