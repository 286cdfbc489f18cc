//! Plain edge lists: a line for each edge, with its two nodes and perhaps a weight.

use rustc_hash::FxHashSet;

use super::listing::Listing;
use crate::diagnostic::{Code, Diagnostic};
use crate::drawings::{Headers, Hints};
use crate::formats::Malformed;
use crate::source::{self, Span};

/// What a header calls an edge's first node, and its second.
const COLUMNS: [&[&str]; 2] =
    [&["source", "from", "src", "node1", "node_1"], &["target", "to", "dst", "node2", "node_2", "dest"]];

struct Record {
    fields: Vec<String>,
    is_one_way: bool,
    span: Span,
}

impl Record {
    fn of(text: &str, span: Span) -> Self {
        // NetworkX writes an edge's data after it.
        let line = text[span].trim_end_matches([';', ',']).replace("{}", "").replace("{'weight':", "").replace('}', "");
        let link = ["<->", "->", "--", " - "].into_iter().find(|link| line.contains(link));
        let fields = match (link, [b'\t', b';', b','].into_iter().find(|&it| line.contains(char::from(it)))) {
            (Some(link), _) => line
                .split(link)
                .flat_map(|part| part.split([':', ' ', '\t']))
                .filter(|it| !it.is_empty())
                .map(String::from)
                .collect(),
            (_, Some(delimiter)) => {
                let mut reader = csv::ReaderBuilder::new();
                let reader =
                    reader.delimiter(delimiter).has_headers(false).trim(csv::Trim::All).from_reader(line.as_bytes());
                reader.into_records().flatten().next().unwrap_or_default().iter().map(String::from).collect()
            }
            _ if line.contains(' ') => line.split_whitespace().map(String::from).collect(),
            _ => line.split('-').map(String::from).collect(),
        };
        Self { fields, is_one_way: link == Some("->"), span }
    }

    fn is_edge(&self) -> bool {
        let is_name =
            |field: &String| field.starts_with(char::is_alphanumeric) || field.starts_with('_') && field.len() > 2;
        match &self.fields[..] {
            [from, to] => is_name(from) && is_name(to),
            [from, to, weight] => is_name(from) && is_name(to) && weight.parse::<f64>().is_ok(),
            _ => false,
        }
    }

    fn names_columns(&self) -> bool {
        self.fields.len() > 1
            && self.fields.iter().zip(COLUMNS).all(|(field, names)| names.contains(&&*field.to_lowercase()))
    }
}

fn records(text: &str) -> impl Iterator<Item = Record> {
    // A comment has words in it, where a row of walls has none.
    let is_comment = |line: &str| {
        line.starts_with(['#', '%', '/']) && line.split(|it: char| !it.is_alphabetic()).any(|word| word.len() > 2)
    };
    let lines = source::lines(text).map(|line| line.trim(text));
    lines.filter(move |&line| !line.is_empty() && !is_comment(&text[line])).map(|line| Record::of(text, line))
}

/// Whether its first lines, after one that may be a header, are edges.
pub fn fits(text: &str) -> bool {
    let first: Vec<Record> = records(text).take(4).collect();
    let is_header =
        |record: &Record| record.names_columns() || record.fields.iter().all(|it| it.parse::<usize>().is_ok());
    first.split_first().is_some_and(|(top, rest)| {
        (top.is_edge() || is_header(top) && !rest.is_empty()) && rest.iter().all(Record::is_edge)
    })
}

/// Whether the first line only counts the nodes and the edges, as a contest's input does.
fn counts(top: &Record, rest: &[Record]) -> Result<bool, Malformed> {
    let Ok(numbers) = top.fields.iter().map(|field| field.parse()).collect::<Result<Vec<usize>, _>>() else {
        return Ok(false);
    };
    let nodes: FxHashSet<&String> = rest.iter().flat_map(|record| record.fields.iter().take(2)).collect();
    match numbers[..] {
        [count] => Ok(count == rest.len() || count >= nodes.len()),
        [count, edges] if edges == rest.len() && count >= nodes.len() => {
            let has_other_shape = rest.iter().any(|record| record.fields.len() > 2);
            if count != edges && !has_other_shape && top.fields.iter().all(|field| nodes.contains(field)) {
                let diagnostic = Diagnostic::new(
                    Code::UnclearDrawing,
                    top.span,
                    "this line could be an edge, or count the nodes and the edges",
                );
                return Err(diagnostic
                    .help("say which with `--headers`, whose values include `none` and `row`")
                    .into());
            }
            Ok(true)
        }
        _ => Ok(false),
    }
}

pub fn read(text: &str, hints: &Hints) -> Result<Listing, Malformed> {
    let all: Vec<Record> = records(text).collect();
    let mut listing = Listing::new("a list of edges", all.first().map_or(Span::at(0), |top| top.span));
    let has_header = match (hints.headers, all.split_first()) {
        (_, None) => false,
        (Some(headers), _) => matches!(headers, Headers::Row | Headers::Both),
        (None, Some((top, rest))) => top.names_columns() || counts(top, rest)?,
    };
    listing.passed_over = has_header.then_some("a header line");
    let edges = &all[usize::from(has_header)..];
    for record @ Record { fields, is_one_way, span } in edges {
        if !record.is_edge() || fields.len() != edges[0].fields.len() && !text[*span].contains(['-', '{']) {
            let diagnostic = Diagnostic::new(Code::Syntax, *span, "this line is not an edge like the others");
            return Err(diagnostic
                .help("each line has two nodes, and either every line has a weight or none does")
                .into());
        }
        let (from, to) = (listing.node(&fields[0], *span)?, listing.node(&fields[1], *span)?);
        listing.edge([from, to], *is_one_way, fields.get(2).map(String::as_str), *span)?;
    }
    Ok(listing)
}
