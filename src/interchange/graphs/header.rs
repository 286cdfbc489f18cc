//! What stands above a list's first edge: the counts of nodes and edges, or the names of the columns.

use rustc_hash::FxHashSet;

use super::notation::{FieldRow, is_name};
use super::weights::{INDEXES, is_among, is_number};
use crate::interchange::{Headers, Hints, Unreadable, unclear};
use crate::words;

const SOURCES: [&str; 8] = ["source", "from", "src", "origin", "start", "tail", "parent", "u"];
const TARGETS: [&str; 9] = ["target", "to", "dst", "dest", "destination", "end", "head", "child", "v"];
const SAY_WHICH: &str = "say which with `--headers`: `row` if it is a header, or `none` if it is an edge";

/// The pairs of columns whose names make them an edge's two ends. Only the plainest are given.
pub fn named_ends(top: &FieldRow) -> Vec<[usize; 2]> {
    let names: Vec<String> = top.fields().take(100).map(str::to_lowercase).collect();
    let plainness = |one: &str, other: &str| {
        let rest = |source: &&str| {
            one.strip_prefix(source).filter(|rest| TARGETS.iter().any(|it| other.strip_prefix(it) == Some(rest)))
        };
        // Such as `city1` and `city2`.
        let stem =
            one.strip_suffix(['1', 'a']).filter(|stem| stem.len() > 1 && other.strip_suffix(['2', 'b']) == Some(stem));
        match SOURCES.iter().find_map(rest) {
            Some("") => Some(0),
            Some(rest) if rest.ends_with("id") => Some(1),
            Some(rest) if rest.ends_with("time") || rest.ends_with("date") => None,
            Some(_) => Some(2),
            None => stem.map(|_| 3),
        }
    };
    let pairs = (0..names.len()).flat_map(|one| (0..names.len()).map(move |other| [one, other]));
    let pairs: Vec<_> = pairs.filter_map(|ends| Some((plainness(&names[ends[0]], &names[ends[1]])?, ends))).collect();
    let plainest = pairs.iter().map(|pair| pair.0).min();
    pairs.into_iter().filter(|pair| Some(pair.0) == plainest && top.arrow.is_none()).map(|pair| pair.1).collect()
}

/// The columns of an edge's two ends, under this header.
pub fn end_columns(top: &FieldRow, rest: &[FieldRow]) -> Result<[usize; 2], Unreadable> {
    let first = top.fields().take_while(|name| is_among(name, &INDEXES)).count();
    let has_more_names =
        || rest.iter().flat_map(|row| row.fields().skip(first + 2)).all(|it| !it.starts_with(char::is_numeric));
    match named_ends(top)[..] {
        [ends] => Ok(ends),
        [] if top.width() == first + 2 || top.width() > first + 2 && !has_more_names() => Ok([first, first + 1]),
        [] if top.width() <= 2 => Ok([0, 1]),
        _ => {
            let help = "call them `source` and `target`, and the others something else";
            Err(unclear(top.span, "this header does not show which two columns are an edge's ends", help))
        }
    }
}

fn nodes<'a>(rows: impl IntoIterator<Item = &'a FieldRow>) -> FxHashSet<&'a str> {
    rows.into_iter().flat_map(|row| row.fields().take(2)).collect()
}

/// Whether the first row names the columns. A header's words are no nodes, so as an edge it would touch no other.
pub fn names_columns(top: &FieldRow, rest: &[FieldRow], hints: &Hints) -> Result<bool, Unreadable> {
    if let Some(headers) = hints.headers {
        return Ok(matches!(headers, Headers::Row | Headers::Both));
    } else if top.arrow.is_some() || rest.is_empty() {
        return Ok(false);
    }
    let (nodes, [one, other]) =
        (nodes(rest.iter().filter(|row| row.fields().ne(top.fields()))), [top.field(0), top.field(1)]);
    let is_node = |name: &str| nodes.contains(name) || hints.written_ends().any(|end| end == name) || is_number(name);
    let has_weight = top.width() > 2 && top.fields().skip(2).all(is_number);
    let has_words_over_numbers = (2..top.width()).any(|it| !is_number(top.field(it)) && is_number(rest[0].field(it)));
    let is_named = !named_ends(top).is_empty();
    // `room1,room2` above `room3,room4` is an edge.
    let stem = one.strip_suffix(['1', 'a', 'A']).filter(|stem| nodes.iter().any(|node| node.starts_with(stem)));
    if has_weight || is_node(one) || is_node(other) {
        Ok(is_named && top.width() > 2 && !has_weight || has_words_over_numbers && !is_node(one) && !is_node(other))
    } else if is_named && stem.is_none()
        || has_words_over_numbers
        || !is_name(one)
        || nodes.iter().all(|it| is_number(it))
    {
        Ok(true)
    } else {
        Err(unclear(top.span, "this line could be an edge that touches no other, or a header", SAY_WHICH))
    }
}

/// How many of the first rows count the nodes and the edges, as a contest's input does.
pub fn counting_rows(rows: &[FieldRow], hints: &Hints) -> Result<usize, Unreadable> {
    let numbers = |row: &FieldRow| row.fields().map(|it| it.parse().ok()).collect::<Option<Vec<usize>>>();
    let singles = rows.iter().take(2).take_while(|row| row.width() == 1 && numbers(row).is_some()).count();
    let (top, rest) = rows.split_at(singles.max(1).min(rows.len()));
    let counts: Vec<usize> = top.iter().filter(|row| row.arrow.is_none()).filter_map(numbers).flatten().collect();
    let (Some(&count), Some(next)) = (counts.first(), rest.first()) else { return Ok(0) };
    let is_told = hints.headers.map(|headers| matches!(headers, Headers::Row | Headers::Both));
    let edges = counts.get(1).copied().unwrap_or(rest.len());
    let nodes = nodes(&rest[..edges.min(rest.len())]);
    let is_like_an_edge = next.arrow.is_none() && next.width() == top[0].width();
    let is_node = |field: &str| nodes.contains(field) || hints.written_ends().any(|end| end == field);
    let are_counted =
        nodes.iter().all(|node| node.parse().map_or(nodes.len() <= count, |number: usize| number <= count));
    let refuse_length = || {
        let (edges, lines) = (words::count(edges, "edge"), words::count(rest.len(), "line"));
        let message = format!("this header could count the nodes and {edges}, but it is followed by {lines}");
        let help = "if it does, keep just the edges under it; if it is an edge, pass `--headers none`";
        Err(unclear(top[top.len() - 1].span, message, help))
    };
    if is_told == Some(false) {
        Ok(0)
    } else if !is_like_an_edge || is_told.is_some() {
        // Some inputs count the edges first.
        if edges == rest.len() || count == rest.len() && counts.len() == 2 && edges == nodes.len() {
            Ok(top.len())
        } else {
            refuse_length()
        }
    } else if edges == rest.len() && count >= nodes.len() {
        let is_sure = counts.len() == 2 && are_counted && !is_node(top[0].field(0)) && count <= nodes.len() + 1
            || count == edges && counts.len() == 2;
        if is_sure {
            Ok(1)
        } else {
            Err(unclear(top[0].span, "this line could be an edge, or count the nodes and the edges", SAY_WHICH))
        }
    } else if edges > 1
        && edges.saturating_mul(2) >= count
        && are_counted
        && (edges < rest.len() || !is_node(top[0].field(1)))
    {
        refuse_length()
    } else {
        Ok(0)
    }
}
