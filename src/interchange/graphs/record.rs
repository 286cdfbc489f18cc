//! One line of a plain edge list, cut into its fields.

use crate::source::{self, Span};

/// Each comes before any that is a part of it.
const LINKS: [(&str, Way); 12] = [
    ("<-->", Way::Both),
    ("<->", Way::Both),
    ("↔", Way::Both),
    ("-->", Way::Forward),
    ("->", Way::Forward),
    ("=>", Way::Forward),
    ("→", Way::Forward),
    ("<--", Way::Back),
    ("<-", Way::Back),
    ("←", Way::Back),
    ("--", Way::Both),
    (" - ", Way::Both),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Both,
    Forward,
    Back,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// Fields side by side, which may also be a header's.
    Columns,
    /// Such as `a -> b`.
    Link(Way),
    /// Such as `a: b, c`.
    Neighbours,
}

pub struct Record {
    pub fields: Vec<String>,
    pub shape: Shape,
    pub span: Span,
}

pub fn is_name(field: &str) -> bool {
    (field.starts_with(char::is_alphanumeric) || field.starts_with('_') && field.len() > 2)
        && !field.ends_with([':', ',', ';'])
}

pub fn is_number(field: &str) -> bool {
    field.ends_with(|last: char| last.is_ascii_digit() || last == '.') && field.parse::<f64>().is_ok()
}

fn words(text: &str, between: &[char]) -> impl Iterator<Item = String> {
    text.split(between).filter(|word| !word.is_empty()).map(String::from)
}

fn columns(line: &str) -> Vec<String> {
    let (pair, weight) = line.split_once(' ').unwrap_or((line, "1"));
    let is_hyphenated = pair.trim_matches('-').contains('-') && line.matches('-').count() == 1 && is_number(weight);
    match [b'\t', b';', b','].into_iter().find(|&it| line.contains(char::from(it))) {
        Some(delimiter) => {
            let mut reader = csv::ReaderBuilder::new();
            let reader =
                reader.delimiter(delimiter).has_headers(false).trim(csv::Trim::All).from_reader(line.as_bytes());
            reader.into_records().flatten().next().unwrap_or_default().iter().map(String::from).collect()
        }
        None if is_hyphenated => words(line, &['-', ' ']).collect(),
        None => line.split_whitespace().map(String::from).collect(),
    }
}

impl Record {
    fn of(text: &str, span: Span) -> Self {
        // NetworkX writes an edge's data after it.
        let line = text[span].trim_end_matches([';', ',']).replace("{}", "").replace("{'weight':", "").replace('}', "");
        let line = line.strip_prefix(['(', '[']).and_then(|tuple| tuple.strip_suffix([')', ']'])).unwrap_or(&line);
        let link = LINKS.into_iter().find_map(|(link, way)| Some((line.split_once(link)?, way)));
        let head = line.split_once(':').filter(|(head, _)| !head.trim_end().contains([' ', '\t', ',', ';']));
        let (fields, shape): (Vec<String>, _) = match (link, head) {
            // A blank before a link could part two nodes, or be in one's name.
            (Some(((from, _), way)), _) if from.trim().contains([' ', '\t', ',']) => (Vec::new(), Shape::Link(way)),
            (Some(((from, to), way)), _) => {
                let fields = std::iter::once(from.trim().into()).chain(words(to, &[':', ' ', '\t']));
                (fields.collect(), Shape::Link(way))
            }
            (_, Some((head, rest))) if !rest.contains(':') => {
                let neighbours = words(rest, &[',', ' ', '\t', '[', ']']);
                (std::iter::once(head.trim().into()).chain(neighbours).collect(), Shape::Neighbours)
            }
            _ => (columns(line), Shape::Columns),
        };
        Self { fields: fields.iter().map(|field| field.trim_matches(['\'', '"']).into()).collect(), shape, span }
    }

    pub fn is_edge(&self) -> bool {
        match &self.fields[..] {
            all if self.shape == Shape::Neighbours => all.iter().all(|field| is_name(field)),
            [from, to] => is_name(from) && is_name(to),
            [from, to, weight] => is_name(from) && is_name(to) && is_number(weight),
            _ => false,
        }
    }

    pub fn nodes(&self) -> &[String] {
        if self.shape == Shape::Neighbours { &self.fields } else { &self.fields[..self.fields.len().min(2)] }
    }
}

pub fn records(text: &str) -> impl Iterator<Item = Record> {
    // A comment has words in it, where a row of walls has none.
    let is_comment = |line: &str| {
        line.starts_with(['#', '%', '/']) && line.split(|it: char| !it.is_alphabetic()).any(|word| word.len() > 2)
    };
    let is_empty = |line: &str| line.trim_matches([',', ';']).is_empty() || line.starts_with("```");
    let lines = source::lines(text).map(|line| line.trim(text));
    let lines = lines.filter(move |&line| !is_empty(&text[line]) && !is_comment(&text[line]));
    lines.flat_map(|line| tuples(text, line)).map(|span| Record::of(text, span))
}

/// Each edge of a line such as `[(0, 1), (1, 2)]`. Any other line is one edge.
fn tuples(text: &str, line: Span) -> Vec<Span> {
    let Some(inside) = text[line].strip_prefix("[(").and_then(|it| it.strip_suffix(")]")) else { return vec![line] };
    let span = |tuple: &str| {
        let start = tuple.as_ptr().addr() - text.as_ptr().addr();
        Span::new(start, start + tuple.len())
    };
    inside.split(')').map(|tuple| span(tuple.trim_start_matches([',', ' ', '(']))).collect()
}
