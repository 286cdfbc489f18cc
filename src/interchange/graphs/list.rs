//! Plain edge lists: a line for each edge, with its two nodes and perhaps a weight, or for each node's neighbours.

use rustc_hash::FxHashSet;

use super::header;
use super::listing::Listing;
use super::record::{Record, Shape, Way, is_name, records};
use crate::diagnostic::{Code, Diagnostic};
use crate::interchange::Malformed;
use crate::interchange::drawings::Hints;
use crate::source::Span;

/// So many lines show whether a text is a list of edges.
const SAMPLE_LINES: usize = 20;

/// Where a header names the columns, keeps the nodes and the weight, in that order. Returns whether any other was cut.
fn keep_named_columns(all: &mut [Record]) -> bool {
    let [top, next, ..] = all else { return false };
    let Some(columns) = header::named_columns(top, next) else { return false };
    let has_others = next.fields.len() > columns.len();
    for record in all.iter_mut().skip(1).filter(|record| record.shape == Shape::Columns) {
        // Gephi gives each edge's direction in a column.
        if record.fields.iter().any(|field| field.eq_ignore_ascii_case("directed")) {
            record.shape = Shape::Link(Way::Forward);
        }
        record.fields = columns.iter().map(|&it| record.fields.get(it).cloned().unwrap_or_default()).collect();
    }
    has_others
}

/// Whether its first lines, after one that may be a header, are edges. The rows of a grid repeat, and edges do not.
pub fn fits(text: &str) -> bool {
    let mut first: Vec<Record> = records(text).take(SAMPLE_LINES).collect();
    let is_named = matches!(&first[..], [top, next, ..] if header::named_columns(top, next).is_some());
    keep_named_columns(&mut first);
    let Some((top, rest)) = first.split_first() else { return false };
    if matches!(top.shape, Shape::Link(_)) && top.fields.len() > 1 && is_name(&top.fields[0]) {
        return true;
    }
    let is_header = is_named || top.fields.iter().all(|field| is_name(field));
    let edges: FxHashSet<&[String]> = rest.iter().map(Record::nodes).filter(|it| it.first() != it.get(1)).collect();
    let is_binary = rest.iter().flat_map(|record| &record.fields).all(|field| field == "0" || field == "1");
    let are_cells =
        top.shape == Shape::Columns && !is_named && rest.len() > 1 && (is_binary || 2 * edges.len() <= rest.len());
    (top.is_edge() || is_header && !rest.is_empty()) && rest.iter().take(3).all(Record::is_edge) && !are_cells
}

pub fn read(text: &str, hints: &Hints) -> Result<Listing, Malformed> {
    let mut all: Vec<Record> = records(text).collect();
    let mut listing = Listing::new("a list of edges", all.first().map_or(Span::at(0), |top| top.span));
    let has_header = match &all[..] {
        [] => false,
        [top, next, ..] if !top.is_edge() && header::named_columns(top, next).is_some() => true,
        [top, rest @ ..] => header::is_header(top, rest, hints)?,
    };
    listing.passed_over.extend(has_header.then(|| "a header line".into()));
    listing.passed_over.extend((has_header && keep_named_columns(&mut all)).then(|| "the other columns".into()));
    let edges = &all[usize::from(has_header)..];
    for record @ Record { fields, shape, span } in edges {
        let is_like_first = match shape {
            Shape::Neighbours => edges[0].shape == Shape::Neighbours,
            _ => fields.len() == edges[0].fields.len() || text[*span].contains(['-', '{']),
        };
        if !record.is_edge() || !is_like_first {
            let diagnostic = Diagnostic::new(Code::Syntax, *span, "this line is not an edge like the others");
            return Err(diagnostic
                .help("each line has two nodes, and either every line has a weight or none does")
                .into());
        }
        let from = listing.node(&fields[0], *span)?;
        let weight = fields.get(record.nodes().len()).map(String::as_str);
        for name in &record.nodes()[1..] {
            let to = listing.node(name, *span)?;
            let ends = if *shape == Shape::Link(Way::Back) { [to, from] } else { [from, to] };
            listing.edge(ends, !matches!(shape, Shape::Columns | Shape::Link(Way::Both)), weight, *span)?;
        }
    }
    Ok(listing)
}
