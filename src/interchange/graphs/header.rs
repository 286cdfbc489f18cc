//! Tells a first line that names the columns, or counts the nodes and edges, from a first edge.

use rustc_hash::FxHashSet;

use super::listing::refusal;
use super::record::{Record, Shape, is_name, is_number};
use crate::interchange::Malformed;
use crate::interchange::drawings::{Headers, Hints, Mark};
use crate::words;

const SOURCES: [&str; 7] = ["source", "from", "src", "origin", "start", "tail", "parent"];
const TARGETS: [&str; 8] = ["target", "to", "dst", "dest", "destination", "end", "head", "child"];
const WEIGHTS: [&str; 8] = ["weight", "cost", "length", "distance", "dist", "time", "seconds", "w"];
const INDEXES: [&str; 5] = ["", "id", "index", "key", "edge"];
const SAY_WHICH: &str = "say which with `--headers`, whose values include `none` and `row`";

/// Whether one of the `names` is the first word of a column's name, as in `source_id`.
fn is_called(field: &str, names: &[&str]) -> bool {
    let first = field.split(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
    names.iter().any(|name| first.eq_ignore_ascii_case(name))
}

/// The columns of an edge's two nodes and of its weight, if a header names them.
pub fn named_columns(top: &Record, next: &Record) -> Option<Vec<usize>> {
    // A header may leave out the corner above an index column.
    let shift = usize::from(next.fields.len() == top.fields.len() + 1 && top.fields.len() > 2);
    let find = |names: &[&str]| top.fields.iter().position(|field| is_called(field, names));
    let ends = [find(&SOURCES)?, find(&TARGETS)?];
    let is_measure = |column: &usize| {
        !ends.contains(column)
            && !is_called(&top.fields[*column], &INDEXES)
            && next.fields.get(column + shift).is_some_and(|field| is_number(field))
    };
    let measures: Vec<usize> = (0..top.fields.len()).filter(is_measure).collect();
    let weight = find(&WEIGHTS).or(measures.first().copied().filter(|_| measures.len() == 1));
    (top.shape == Shape::Columns).then(|| ends.into_iter().chain(weight).map(|column| column + shift).collect())
}

pub fn numbers(top: &Record) -> Option<Vec<usize>> {
    top.fields.iter().map(|field| field.parse().ok()).collect::<Option<_>>().filter(|_| top.shape == Shape::Columns)
}

fn nodes(records: &[Record]) -> FxHashSet<&str> {
    records.iter().flat_map(Record::nodes).map(String::as_str).collect()
}

pub fn is_header(top: &Record, rest: &[Record], hints: &Hints) -> Result<bool, Malformed> {
    let is_told = hints.headers.map(|headers| matches!(headers, Headers::Row | Headers::Both));
    match (is_told, numbers(top)) {
        (Some(false), _) => Ok(false),
        (_, Some(numbers)) => counts(top, &numbers, rest, is_told.is_some()),
        (Some(true), _) => Ok(true),
        _ if top.shape != Shape::Columns || rest.is_empty() => Ok(false),
        _ if top.fields.len() == 1 => Ok(top.fields[0].chars().count() > 2 && !nodes(rest).contains(&*top.fields[0])),
        _ => names_columns(top, rest, hints),
    }
}

/// A header's words are no nodes, so as an edge it would touch no other.
fn names_columns(top: &Record, rest: &[Record], hints: &Hints) -> Result<bool, Malformed> {
    let nodes = nodes(rest);
    let is_end =
        |name: &str| hints.start.iter().chain(&hints.doors).any(|it| matches!(it, Mark::Text(it) if it == name));
    let [one, other] = top.nodes() else { return Ok(false) };
    if [one, other].iter().any(|name| nodes.contains(name.as_str()) || is_end(name) || is_number(name)) {
        return Ok(false);
    }
    // Such as `id_` of `id_1` and `id_2`.
    let stem = one.strip_suffix(['1', 'a', 'A']).filter(|stem| other.strip_suffix(['2', 'b', 'B']) == Some(stem));
    let is_sure = named_columns(top, &rest[0]).is_some()
        || !top.is_edge() && top.fields.iter().all(|field| is_name(field))
        || nodes.iter().all(|node| is_number(node))
        || stem.is_some_and(|stem| !nodes.iter().any(|node| node.starts_with(stem)))
        || [one, other] == ["u", "v"];
    match is_sure {
        true => Ok(true),
        false => Err(refusal(top.span, "this line could be an edge that touches no other, or a header", SAY_WHICH)),
    }
}

/// Whether the first line counts the nodes and the edges, as a contest's input does.
fn counts(top: &Record, numbers: &[usize], rest: &[Record], is_told: bool) -> Result<bool, Malformed> {
    let (count, edges) = match *numbers {
        [count] => return Ok(is_told || count == rest.len() || count >= nodes(rest).len()),
        [count, edges, ..] => (count, edges),
        [] => return Ok(is_told),
    };
    let listed = &rest[..edges.min(rest.len())];
    let nodes = nodes(listed);
    if edges == rest.len() && count >= nodes.len() {
        let is_like_an_edge = rest.iter().all(|record| record.fields.len() == numbers.len());
        let touches = top.nodes().iter().all(|node| nodes.contains(node.as_str())) && count != edges;
        return match !is_told && is_like_an_edge && (touches || numbers.len() > 2) {
            true => Err(refusal(top.span, "this line could be an edge, or count the nodes and the edges", SAY_WHICH)),
            false => Ok(true),
        };
    }
    let is_counted = |node: &&str| node.parse().map_or(nodes.len() <= count, |number: usize| number <= count);
    let has_enough_edges = edges > 1 && edges.saturating_mul(2) >= count;
    let is_cut_short = edges > rest.len() && !nodes.contains(top.fields[1].as_str());
    if has_enough_edges && !rest.is_empty() && nodes.iter().all(is_counted) && (edges < rest.len() || is_cut_short) {
        let (edges, lines) = (words::count(edges, "edge"), words::count(rest.len(), "line"));
        let message = format!("this line could count the nodes and {edges}, but it is followed by {lines}");
        let help = "if it does, keep just the edges under it; if it is an edge, pass `--headers none`";
        return Err(refusal(top.span, message, help));
    }
    Ok(is_told)
}
