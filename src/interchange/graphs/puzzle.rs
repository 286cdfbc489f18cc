//! The puzzle that a list of edges makes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::edge_list::{Arrow, EdgeList, ListedEdge};
use super::{dot, weights};
use crate::interchange::{EdgeDirection, EndMark, Hints, Unreadable, unclear};
use crate::kinds::{graph, maze};
use crate::model::Edge;
use crate::syntax::{Kind, MAX_EDGES, spell_node, too_many};
use crate::words;

pub struct GraphPuzzle {
    pub kind: &'static Kind,
    pub statements: Vec<String>,
    pub account: String,
    pub cautions: &'static [&'static str],
}

pub fn of(list: &EdgeList, hints: &Hints) -> Result<GraphPuzzle, Unreadable> {
    let is_maze = hints.ends().next().is_some();
    check_names(list)?;
    let mut statements = if is_maze { ends(list, hints)? } else { Vec::new() };
    let weight = if is_maze { weights::choose(list, hints.weight.as_deref())? } else { None };
    let seconds = match weight {
        Some(weight) => weights::seconds(list, weight, dot::default_weight(list, weight))?,
        None => vec![1; list.edges.len()],
    };
    let edges = merged(list, &seconds, unshown_arrow(list, &seconds, hints, is_maze)?)?;
    let one_way = edges.iter().filter(|edge| edge.is_one_way).count();
    let (roles, cautions): (String, &[&str]) = if is_maze {
        (statements.join("; "), &[])
    } else if one_way > 0 {
        let help = "name two nodes with `--start` and `--door`, for a maze of edges";
        return Err(unclear(list.span, "some of these edges go one way, which those of a chase cannot", help));
    } else if ["0", "1", "2"].iter().all(|node| list.find(node).is_some()) {
        ("a chase, with the hole `0`, the mouse `1` and the cat `2`".into(), &[])
    } else {
        let caution = &["add `hole`, `mouse` and `cat` to it; or for a maze, import it with `--start` and `--door`"];
        ("a chase that has no hole, mouse or cat yet".into(), caution)
    };
    let name = |node: u32| spell_node(&list.names[node as usize]);
    let joined: FxHashSet<u32> = edges.iter().flat_map(|edge| [edge.from, edge.to]).collect();
    let alone = (0..list.names.len() as u32).filter(|node| !joined.contains(node));
    statements.extend(alone.map(|node| format!("node {}", name(node))));
    statements.extend(edges.iter().map(|&Edge { from, to, seconds, is_one_way }| {
        let seconds = if seconds > 1 { format!(" : {seconds}") } else { String::new() };
        format!("{} {} {}{seconds}", name(from), if is_one_way { "->" } else { "--" }, name(to))
    }));
    let sizes = format!("{} and {}", words::count(list.names.len(), "node"), words::count(edges.len(), "edge"));
    let parts = [
        Some(sizes),
        (one_way > 0).then(|| format!("{} one way", words::number(one_way))),
        weight.map(|weight| format!("{} as seconds", property_name(list, weight))),
        Some(roles),
        twins(list),
        passed_over(list, weight, edges.len()),
    ];
    let account = format!("{}: {}", list.form, parts.into_iter().flatten().collect::<Vec<_>>().join("; "));
    Ok(GraphPuzzle {
        kind: if is_maze { &maze::KIND.syntax } else { &graph::KIND.syntax },
        statements,
        account,
        cautions,
    })
}

fn property_name(list: &EdgeList, property: usize) -> String {
    match &list.properties[property][..] {
        "" => "a column with no name".into(),
        name if weights::is_number(name) => format!("column {name}"),
        name => format!("the edges' {}", words::quote(name)),
    }
}

fn passed_over(list: &EdgeList, weight: Option<usize>, kept: usize) -> Option<String> {
    let is_unused = |&it: &usize| Some(it) != weight && list.edges.iter().any(|edge| edge.value(it).is_some());
    let mut all = list.passed_over.clone();
    all.extend((0..list.properties.len()).filter(is_unused).map(|property| property_name(list, property)));
    let loops = list.edges.iter().filter(|edge| edge.ends[0] == edge.ends[1]).count();
    all.extend((loops > 0).then(|| format!("{} from a node to itself", words::count(loops, "edge"))));
    let repeats = (list.edges.len() - loops).saturating_sub(kept);
    all.extend((repeats > 0).then(|| format!("{} listed again, from either end", words::count(repeats, "edge"))));
    (!all.is_empty()).then(|| format!("passed over {}", words::list(all, "and")))
}

/// The first two names that differ only in their capitals, since one may be a slip.
fn twins(list: &EdgeList) -> Option<String> {
    let mut seen = FxHashMap::default();
    let (one, other) = list.names.iter().find_map(|name| Some((seen.insert(name.to_lowercase(), name)?, name)))?;
    Some(format!("{} and {} are two nodes", words::quote(one), words::quote(other)))
}

/// A program that keeps numbers as fractions writes `7.0` in one column, and `7` in the next.
fn check_names(list: &EdgeList) -> Result<(), Unreadable> {
    let twins = |name: &String| {
        Some((list.find(name)?, name.strip_suffix(".0").filter(|it| list.find(it).is_some())?.to_owned()))
    };
    let Some((node, whole)) = list.names.iter().find_map(twins) else { return Ok(()) };
    let span = list.edges.iter().find(|edge| edge.ends.contains(&node)).map_or(list.span, |edge| edge.span);
    let [one, other] = [&whole, &list.names[node as usize]].map(|name| words::quote(name));
    Err(unclear(span, format!("{one} and {other} could be one node, or two"), "spell them alike, or rename one"))
}

fn ends(list: &EdgeList, hints: &Hints) -> Result<Vec<String>, Unreadable> {
    let node = |mark: &EndMark| {
        let (name, found) = match mark {
            EndMark::Text(name) => (name.clone(), list.find(name).map(|node| &list.names[node as usize])),
            EndMark::At(pos) => (pos.to_string(), list.names.iter().find(|name| name.parse().as_ref() == Ok(mark))),
        };
        found.map(|name| spell_node(name)).ok_or_else(|| {
            let near = words::closest(&name, list.names.iter().map(String::as_str)).map(words::quote);
            let some = words::list(list.names.iter().take(3).map(|name| words::quote(name)), "or");
            let help = near.map_or(format!("give a node's name, such as {some}, and not its label"), |near| {
                format!("did you mean {near}?")
            });
            unclear(list.span, format!("there is no node {}", words::quote(&name)), help)
        })
    };
    let Some(start) = hints.start.as_ref().filter(|_| !hints.doors.is_empty()) else {
        let help = "name a node with each of `--start` and `--door`";
        return Err(unclear(list.span, "a maze of edges needs both its ends", help));
    };
    let (start, doors) = (node(start)?, hints.doors.iter().map(node).collect::<Result<Vec<_>, _>>()?);
    if doors.contains(&start) {
        let help = "name another door; in the file, `end start` makes it a loop";
        return Err(unclear(list.span, "the start is also a door", help));
    }
    Ok(vec![format!("start {start}"), format!("door {}", doors.join(", "))])
}

/// Which way the edges go that do not show it. If each is listed from both its ends, both readings are one.
fn unshown_arrow(list: &EdgeList, seconds: &[u32], hints: &Hints, is_maze: bool) -> Result<Arrow, Unreadable> {
    let unshown = || list.edges.iter().zip(seconds).filter(|(edge, _)| edge.arrow == Arrow::Unshown);
    let Some(direction) = hints.edges else {
        let listed: FxHashSet<_> = unshown().map(|(edge, seconds)| (edge.ends, seconds)).collect();
        let is_alone = |&(edge, seconds): &(&ListedEdge, _)| !listed.contains(&([edge.ends[1], edge.ends[0]], seconds));
        let Some((edge, _)) = unshown().find(is_alone).filter(|_| is_maze) else { return Ok(Arrow::Both) };
        let help = "say which with `--edges one-way` or `--edges two-way`";
        return Err(unclear(edge.span, "nothing shows whether this edge goes one way or both", help));
    };
    let is_two_way = direction == EdgeDirection::TwoWay;
    match list.edges.iter().find(|edge| (edge.arrow == Arrow::Both) != is_two_way) {
        Some(edge) if unshown().next().is_none() => {
            let help = "leave out `--edges`, which is for edges that do not show their direction";
            Err(unclear(edge.span, "the text shows this edge's direction, and `--edges` says otherwise", help))
        }
        _ => Ok(if is_two_way { Arrow::Both } else { Arrow::Forward }),
    }
}

/// Each edge once. Two moves that undo each other in the same seconds are one edge.
fn merged(list: &EdgeList, seconds: &[u32], unshown: Arrow) -> Result<Vec<Edge>, Unreadable> {
    let (mut moves, mut order) = (FxHashMap::default(), Vec::new());
    for (&ListedEdge { ends: [from, to], arrow, span, .. }, &seconds) in list.edges.iter().zip(seconds) {
        let arrow = if arrow == Arrow::Unshown { unshown } else { arrow };
        let ways = [(arrow != Arrow::Back).then_some((from, to)), (arrow != Arrow::Forward).then_some((to, from))];
        for way in ways.into_iter().flatten().filter(|_| from != to) {
            match moves.insert(way, seconds) {
                None => order.push(way),
                Some(earlier) if earlier == seconds => {}
                Some(_) => {
                    let [from, to] = [way.0, way.1].map(|node| words::quote(&list.names[node as usize]));
                    let help = "a route is told by its nodes, so keep one, or put a node in the middle of one";
                    return Err(unclear(
                        span,
                        format!("two edges of different weights lead from {from} to {to}"),
                        help,
                    ));
                }
            }
        }
    }
    let mut written = FxHashSet::default();
    let edge = |(from, to): (u32, u32)| {
        let seconds = moves[&(from, to)];
        let is_one_way = moves.get(&(to, from)) != Some(&seconds);
        (is_one_way || written.insert((from.min(to), from.max(to)))).then_some(Edge { from, to, seconds, is_one_way })
    };
    let edges: Vec<Edge> = order.into_iter().filter_map(edge).collect();
    match edges.len() {
        0 => Err(unclear(list.span, "this graph has no edges", "a puzzle needs at least one")),
        1..=MAX_EDGES => Ok(edges),
        _ => Err(too_many(list.span, MAX_EDGES, "edge").into()),
    }
}
