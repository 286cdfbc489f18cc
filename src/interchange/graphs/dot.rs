//! Graphviz's DOT language.

use std::collections::BTreeSet;

use graphviz_rust::dot_structures::{Attribute, EdgeTy, Graph, GraphAttributes, Id, Stmt, Vertex};

use super::listing::Listing;
use crate::diagnostic::{Code, Diagnostic};
use crate::interchange::Malformed;
use crate::source::{self, Span};
use crate::syntax::unquote;
use crate::words;

/// The parser recurses, and on a mistake tries each level twice.
const DEEPEST: usize = 10;
/// It keeps a hundred bytes for each that it reads.
const MOST_BYTES: usize = 8 << 20;
/// No more attributes than this are named as passed over.
const MOST_UNUSED: usize = 6;

/// The words, strings and punctuation of a text, with its blanks and comments.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |it: char| it.is_alphanumeric() || it == '_' || it == '.';
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let through = |end: &str| text[1..].find(end).map_or(text.len(), |at| 1 + at + end.len());
        let mut is_escaped = false;
        let length = match first {
            '"' => {
                let closes = |it: char| {
                    let is_end = !is_escaped && it == '"';
                    is_escaped = it == '\\' && !is_escaped;
                    is_end
                };
                text[1..].find(closes).map_or(text.len(), |at| at + 2)
            }
            '<' if text[1..].contains(">>") => through(">>"),
            _ if text.starts_with("/*") => through("*/"),
            _ if first == '#' || text.starts_with("//") => through("\n"),
            _ if is_in_word(first) => text.find(|it| !is_in_word(it)).unwrap_or(text.len()),
            _ => first.len_utf8(),
        };
        let token;
        (token, text) = text.split_at(length);
        Some(token)
    })
}

fn is_code(token: &&str) -> bool {
    !token.starts_with(|first: char| first.is_whitespace() || first == '#' || first == '/')
}

/// Whether it starts as a DOT file does.
pub fn opens(text: &str) -> bool {
    let mut words = tokens(text).filter(is_code).skip_while(|word| word.eq_ignore_ascii_case("strict"));
    words.next().is_some_and(|word| ["graph", "digraph"].iter().any(|it| word.eq_ignore_ascii_case(it)))
        && words.take(2).any(|word| word == "{")
}

/// The same graph on the same lines, in the part of DOT that the parser reads rightly. It has no `{a b}` without
/// `subgraph`, no keywords in capitals and no letters but ASCII, and would take `01` for two nodes.
fn respelled(text: &str) -> Option<String> {
    let (mut out, mut depth, mut before) = (String::new(), 0usize, ["", ""]);
    for token in tokens(text) {
        let is_word = token.starts_with(|first: char| first.is_alphanumeric() || first == '_');
        let is_keyword =
            ["strict", "graph", "digraph", "subgraph", "node", "edge"].iter().any(|it| token.eq_ignore_ascii_case(it));
        match token {
            "{" if depth > 0 && !before.iter().any(|word| word.eq_ignore_ascii_case("subgraph")) => out += "subgraph {",
            "\r" => {}
            _ if is_keyword => out += &token.to_lowercase(),
            _ if is_word && !(before[1] == "-" && before[0] != "-") => out.extend(["\"", token, "\""]),
            _ => out += token,
        }
        depth = (depth + usize::from(token == "{")).saturating_sub(usize::from(token == "}"));
        before = if is_code(&token) { [before[1], token] } else { before };
        if depth > DEEPEST {
            return None;
        }
    }
    Some(out)
}

pub fn read(text: &str) -> Result<Listing, Malformed> {
    let line = |number: usize| source::lines(text).nth(number).map_or(Span::at(0), |line| line.trim(text));
    let header = source::lines(text).find(|&line| text[line].contains('{')).map_or(line(0), |line| line.trim(text));
    let too_large = |message: &str| {
        Diagnostic::new(Code::TooLarge, header, message).help("write its edges one to a line, as a plain list")
    };
    if text.len() > MOST_BYTES {
        return Err(too_large("this DOT file is larger than 8 MiB").into());
    }
    let graph = graphviz_rust::parse(
        &respelled(text).ok_or_else(|| too_large("this graph's subgraphs are nested too deeply"))?,
    );
    let graph = graph.map_err(|error| {
        // The parser gives only its message, which begins ` --> line:column`.
        let number = error.split(|it: char| !it.is_ascii_digit()).find_map(|digits| digits.parse::<usize>().ok());
        let diagnostic = Diagnostic::new(
            Code::Syntax,
            line(number.unwrap_or(1).saturating_sub(1)),
            "this line cannot be read as Graphviz DOT",
        );
        diagnostic.help("an edge starts from one node, as in `a -- b`, `a -> {b c}` or `a -- b [weight=3]`")
    })?;
    let (statements, is_directed) = match &graph {
        Graph::Graph { stmts, .. } => (stmts, false),
        Graph::DiGraph { stmts, .. } => (stmts, true),
    };
    // The parser does not keep which of the two each edge has.
    let code: Vec<&str> = tokens(text).collect();
    if code.windows(2).any(|pair| pair == ["-", if is_directed { "-" } else { ">" }]) {
        let diagnostic = Diagnostic::new(Code::Syntax, header, "this graph mixes up `--` and `->`");
        return Err(diagnostic.help("in DOT, a `graph` has only `--`, and a `digraph` only `->`").into());
    }
    let mut reader =
        Reader { listing: Listing::new("a Graphviz graph", header), is_directed, header, unused: BTreeSet::new() };
    reader.statements(statements, Vec::new())?;
    let unused = reader.unused.iter().take(MOST_UNUSED).map(|name| format!("the edges' {}", words::quote(name)));
    reader.listing.passed_over.extend(unused);
    Ok(reader.listing)
}

struct Reader {
    listing: Listing,
    is_directed: bool,
    /// The parser keeps no places, so this stands for every edge.
    header: Span,
    /// The attributes that have a number, and were not taken for an edge's weight.
    unused: BTreeSet<String>,
}

fn written(id: &Id) -> std::borrow::Cow<'_, str> {
    let (Id::Html(text) | Id::Escaped(text) | Id::Plain(text) | Id::Anonymous(text)) = id;
    unquote(text)
}

impl Reader {
    /// Returns the nodes that they name. `defaults` are the edges' attributes, of which a later one wins.
    fn statements<'a>(
        &mut self,
        statements: &'a [Stmt],
        mut defaults: Vec<&'a Attribute>,
    ) -> Result<Vec<u32>, Malformed> {
        let mut nodes = Vec::new();
        for statement in statements {
            match statement {
                Stmt::Node(node) => nodes.push(self.listing.node(&written(&node.id.0), self.header)?),
                Stmt::Subgraph(subgraph) => nodes.extend(self.statements(&subgraph.stmts, defaults.clone())?),
                Stmt::GAttribute(GraphAttributes::Edge(attributes)) => defaults.extend(attributes),
                Stmt::Attribute(_) | Stmt::GAttribute(_) => {}
                Stmt::Edge(edge) => {
                    let vertices = match &edge.ty {
                        EdgeTy::Pair(from, to) => vec![from, to],
                        EdgeTy::Chain(vertices) => vertices.iter().collect(),
                    };
                    let mut ends = Vec::new();
                    for vertex in vertices {
                        ends.push(match vertex {
                            Vertex::N(node) => vec![self.listing.node(&written(&node.0), self.header)?],
                            Vertex::S(subgraph) => self.statements(&subgraph.stmts, defaults.clone())?,
                        });
                    }
                    self.join(&ends, &defaults, &edge.attributes)?;
                    nodes.extend(ends.concat());
                }
            }
        }
        nodes.sort_unstable();
        nodes.dedup();
        Ok(nodes)
    }

    fn join(&mut self, ends: &[Vec<u32>], defaults: &[&Attribute], own: &[Attribute]) -> Result<(), Malformed> {
        let attributes = || defaults.iter().copied().chain(own);
        let value = |key: &str| attributes().rfind(|it| written(&it.0) == key).map(|it| written(&it.1));
        let is_number = |value: &str| value.trim().parse::<f64>().is_ok();
        // A number that is shown on an edge is what a reader would take it to cost. A `len` for all edges is layout.
        let gives_weight = |key: &&str| match *key {
            "label" => value(key).is_some_and(|label| is_number(&label)),
            "len" => own.iter().any(|it| written(&it.0) == *key),
            _ => value(key).is_some(),
        };
        let key = ["label", "weight", "len"].into_iter().find(gives_weight);
        let weight = key.and_then(value);
        let numeric = attributes().filter(|it| is_number(&written(&it.1))).map(|it| written(&it.0));
        self.unused.extend(numeric.filter(|name| Some(&**name) != key).map(String::from));
        let direction = value("dir");
        let direction = direction.as_deref().unwrap_or(if self.is_directed { "forward" } else { "none" });
        for pair in ends.windows(2) {
            for (&from, &to) in pair[0].iter().flat_map(|from| pair[1].iter().map(move |to| (from, to))) {
                let ends = if direction == "back" { [to, from] } else { [from, to] };
                self.listing.edge(
                    ends,
                    matches!(direction, "forward" | "back"),
                    weight.as_deref().map(str::trim),
                    self.header,
                )?;
            }
        }
        Ok(())
    }
}
