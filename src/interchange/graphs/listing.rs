//! Nodes and edges as another tool lists them, and the puzzle that they make.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Code, Diagnostic};
use crate::interchange::Malformed;
use crate::interchange::drawings::{Hints, Mark};
use crate::kinds::{graph, maze};
use crate::model::{Edge, MAX_NUMBER};
use crate::source::Span;
use crate::syntax::{Kind, MAX_EDGES, MAX_NODES, spell_node, too_many};
use crate::words;

pub struct Listing {
    /// What it was read as.
    form: &'static str,
    /// Where what concerns the whole is reported.
    span: Span,
    names: Vec<String>,
    numbers: FxHashMap<String, u32>,
    /// The seconds of each move that some edge allows, and the order in which the moves were first given.
    moves: FxHashMap<(u32, u32), u32>,
    order: Vec<(u32, u32)>,
    loops: usize,
    has_weights: bool,
    /// The first weight that a maze could not have. A chase has no use for any.
    bad_weight: Option<Diagnostic>,
    pub passed_over: Vec<String>,
}

pub struct Written {
    pub kind: &'static Kind,
    pub statements: Vec<String>,
    pub account: String,
    pub cautions: &'static [&'static str],
}

pub fn refusal(span: Span, message: impl Into<String>, help: impl Into<String>) -> Malformed {
    Diagnostic::new(Code::UnclearDrawing, span, message).help(help).into()
}

impl Listing {
    pub fn new(form: &'static str, span: Span) -> Self {
        let (names, numbers, moves, order) = Default::default();
        Self {
            form,
            span,
            names,
            numbers,
            moves,
            order,
            loops: 0,
            has_weights: false,
            bad_weight: None,
            passed_over: Vec::new(),
        }
    }

    pub fn node(&mut self, name: &str, span: Span) -> Result<u32, Malformed> {
        if let Some(&number) = self.numbers.get(name) {
            return Ok(number);
        } else if self.names.len() == MAX_NODES {
            return Err(too_many(span, MAX_NODES, "node").into());
        } else if name.is_empty() || name.contains(char::is_control) {
            return Err(refusal(span, "a node's name is empty, or has a control character in it", "rename it"));
        }
        self.numbers.insert(name.into(), self.names.len() as u32);
        self.names.push(name.into());
        Ok(self.names.len() as u32 - 1)
    }

    /// Many tools list an edge from both its ends, so one that is given again is taken once.
    pub fn edge(
        &mut self,
        [from, to]: [u32; 2],
        is_one_way: bool,
        weight: Option<&str>,
        span: Span,
    ) -> Result<(), Malformed> {
        let mut refuse = |message: &dyn Fn() -> String, help: &str| {
            self.bad_weight.get_or_insert_with(|| Diagnostic::new(Code::UnclearDrawing, span, message()).help(help));
        };
        let is_whole = |seconds: &f64| seconds.fract() == 0.0 && (1.0..=MAX_NUMBER.into()).contains(seconds);
        let seconds = weight.map_or(Some(1.0), |weight| weight.parse().ok().filter(is_whole)).unwrap_or_else(|| {
            let message = || format!("an edge cannot take {} seconds", words::quote(weight.unwrap_or_default()));
            refuse(&message, "seconds are whole numbers from 1 to 1,000,000,000; scale every weight alike");
            1.0
        }) as u32;
        self.has_weights |= weight.is_some();
        self.loops += usize::from(from == to);
        for way in [(from, to), (to, from)].into_iter().take(if is_one_way { 1 } else { 2 }).filter(|_| from != to) {
            match self.moves.insert(way, seconds) {
                None => self.order.push(way),
                Some(earlier) if earlier != seconds => {
                    let name = |end: u32| words::quote(&self.names[end as usize]);
                    refuse(
                        &|| format!("two edges of different weights lead from {} to {}", name(from), name(to)),
                        "a route is told by its nodes, so keep one, or put a node in the middle of one",
                    );
                }
                Some(_) => {}
            }
        }
        if self.order.len() > 2 * MAX_EDGES { Err(too_many(span, MAX_EDGES, "edge").into()) } else { Ok(()) }
    }

    /// Two moves that undo each other in the same seconds are one edge. Without `has_seconds`, so are any two.
    fn edges(&self, has_seconds: bool) -> Vec<Edge> {
        let mut written = FxHashSet::default();
        let edge = |&(from, to): &(u32, u32)| {
            let (seconds, back) = (self.moves[&(from, to)], self.moves.get(&(to, from)));
            let is_one_way = back.is_none_or(|&back| has_seconds && back != seconds);
            let is_new = is_one_way || written.insert((from.min(to), from.max(to)));
            is_new.then_some(Edge { from, to, seconds: if has_seconds { seconds } else { 1 }, is_one_way })
        };
        self.order.iter().filter_map(edge).collect()
    }

    fn end(&self, mark: &Mark) -> Result<String, Malformed> {
        match mark {
            Mark::Text(name) if self.numbers.contains_key(name) => Ok(spell_node(name)),
            Mark::Text(name) => {
                let near = words::closest(name, self.names.iter().map(String::as_str)).map(words::quote);
                let help = near.map_or("give a node's name".into(), |near| format!("did you mean {near}?"));
                Err(refusal(self.span, format!("there is no node {}", words::quote(name)), help))
            }
            Mark::At(pos) => Err(refusal(self.span, format!("a graph has no cell {pos}"), "give a node's name")),
        }
    }

    pub fn puzzle(&self, hints: &Hints) -> Result<Written, Malformed> {
        let is_maze = hints.start.is_some() || !hints.doors.is_empty();
        let edges = self.edges(is_maze);
        if edges.is_empty() {
            return Err(refusal(self.span, "this graph has no edges", "a puzzle needs at least one"));
        } else if edges.len() > MAX_EDGES {
            return Err(too_many(self.span, MAX_EDGES, "edge").into());
        }
        let (mut statements, roles, cautions) = if is_maze { self.ends(hints)? } else { self.roles(&edges)? };
        let mut is_joined = vec![false; self.names.len()];
        self.order.iter().for_each(|&(from, to)| [from, to].iter().for_each(|&end| is_joined[end as usize] = true));
        let alone = self.names.iter().zip(is_joined).filter(|(_, is_joined)| !is_joined);
        statements.extend(alone.map(|(name, _)| format!("node {}", spell_node(name))));
        statements.extend(edges.iter().map(|&Edge { from, to, seconds, is_one_way }| {
            let [from, to] = [from, to].map(|end| spell_node(&self.names[end as usize]));
            let seconds = if seconds > 1 { format!(" : {seconds}") } else { String::new() };
            format!("{from} {} {to}{seconds}", if is_one_way { "->" } else { "--" })
        }));
        let one_way = edges.iter().filter(|edge| edge.is_one_way).count();
        let passed_over = [
            (self.loops > 0).then(|| format!("{} from a node to itself", words::count(self.loops, "edge"))),
            (self.has_weights && !is_maze).then(|| "the weights, which a chase does not have".into()),
        ];
        let parts = [
            Some(format!("{} and {}", words::count(self.names.len(), "node"), words::count(edges.len(), "edge"))),
            (one_way > 0).then(|| format!("{} one way", words::number(one_way))),
            (self.has_weights && is_maze).then(|| "weights as seconds".into()),
            Some(roles),
            Some(words::list(self.passed_over.iter().chain(passed_over.iter().flatten()), "and"))
                .filter(|it| !it.is_empty())
                .map(|it| format!("passed over {it}")),
        ];
        let account = format!("{}: {}", self.form, parts.into_iter().flatten().collect::<Vec<_>>().join("; "));
        Ok(Written {
            kind: if is_maze { &maze::KIND.syntax } else { &graph::KIND.syntax },
            statements,
            account,
            cautions,
        })
    }

    fn ends(&self, hints: &Hints) -> Result<(Vec<String>, String, &'static [&'static str]), Malformed> {
        let Some(start) = hints.start.as_ref().filter(|_| !hints.doors.is_empty()) else {
            return Err(refusal(
                self.span,
                "a maze of edges needs both its ends",
                "name a node with each of `--start` and `--door`",
            ));
        };
        let (start, doors) =
            (self.end(start)?, hints.doors.iter().map(|door| self.end(door)).collect::<Result<Vec<_>, _>>()?);
        if doors.contains(&start) {
            return Err(refusal(
                self.span,
                "the start is also a door",
                "name another door; in the file, `end start` makes it a loop",
            ));
        } else if let Some(bad_weight) = &self.bad_weight {
            return Err(bad_weight.clone().into());
        }
        let said = format!(
            "start {}; door {}",
            words::quote(&start),
            words::list(doors.iter().map(|it| words::quote(it)), "and")
        );
        Ok((vec![format!("start {start}"), format!("door {}", doors.join(", "))], said, &[]))
    }

    fn roles(&self, edges: &[Edge]) -> Result<(Vec<String>, String, &'static [&'static str]), Malformed> {
        if edges.iter().any(|edge| edge.is_one_way) {
            let help = "name two nodes with `--start` and `--door`, for a maze of edges";
            Err(refusal(self.span, "some of these edges go one way, which those of a chase cannot", help))
        } else if ["0", "1", "2"].iter().all(|&node| self.numbers.contains_key(node)) {
            Ok((Vec::new(), "a chase, with the hole `0`, the mouse `1` and the cat `2`".into(), &[]))
        } else {
            let caution =
                &["add `hole`, `mouse` and `cat` to it; or for a maze, import it with `--start` and `--door`"];
            Ok((Vec::new(), "a chase that has no hole, mouse or cat yet".into(), caution))
        }
    }
}
