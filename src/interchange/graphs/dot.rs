//! Graphviz's DOT language, by `grammar/dot.pest`. The edges are those that Graphviz itself makes of a file.

use std::collections::BTreeSet;
use std::rc::Rc;

use pest::Parser;
use pest::error::{Error, ErrorVariant, InputLocation};
use pest::iterators::Pair;
use rustc_hash::FxHashMap;

use super::edge_list::{Arrow, EdgeList, ListedEdge, MOST_LISTED, Values};
use crate::diagnostic::{Code, Diagnostic};
use crate::interchange::judges::scanner::Scanner;
use crate::interchange::{Unreadable, unclear};
use crate::source::Span;
use crate::syntax::{MAX_EDGES, too_many};
use crate::words;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/dot.pest"]
struct DotGrammar;

const FORM: &str = "a Graphviz graph";
const DEEPEST: usize = 50;
/// The parser keeps about a hundred bytes for each that it reads.
const MOST_BYTES: usize = 8 << 20;
/// The attributes that say whether an edge is there, and which way it goes. They are a list's first properties.
const STRUCTURE: [&str; 5] = ["key", "style", "dir", "arrowhead", "arrowtail"];
/// Graphviz's own attributes that hold numbers, and only say how an edge is drawn.
const LAYOUT: &str = "arrowsize color colorscheme constraint fillcolor fontcolor fontsize head_lp headport labelangle \
    labeldistance labelfontsize layer lhead lp ltail pos samehead sametail tail_lp tailport xlp";

/// Whether it starts as a DOT file does.
pub fn opens(text: &str) -> bool {
    DotGrammar::parse(Rule::opening, text).is_ok()
}

/// Graphviz gives 1 to an edge that has no `weight` or `len`.
pub fn default_weight(list: &EdgeList, property: usize) -> Option<u32> {
    (list.form == FORM && ["weight", "len"].contains(&&*list.properties[property])).then_some(1)
}

pub fn read(text: &str) -> Result<EdgeList, Unreadable> {
    if text.len() > MOST_BYTES {
        let diagnostic = Diagnostic::new(Code::TooLarge, Span::at(0), "this DOT file is larger than 8 MiB");
        return Err(diagnostic.help("write its edges one to a line, as a plain list").into());
    }
    let file = DotGrammar::parse(Rule::file, text).map_err(|error| mistake(text, &error))?;
    let mut graphs = file.flat_map(Pair::into_inner).filter(|part| part.as_rule() == Rule::graph);
    let parts: Vec<_> = graphs.next().into_iter().flat_map(Pair::into_inner).collect();
    if let Some(second) = graphs.next() {
        return Err(unclear(Span::at(span_of(&second).start()), "a second graph starts here", "import one at a time"));
    }
    let has = |rule: Rule| parts.iter().any(|part| part.as_rule() == rule);
    let mut reader = DotReader {
        list: EdgeList::new(FORM, span_of(&parts[0])),
        is_directed: has(Rule::directed),
        is_strict: has(Rule::strict),
        scopes: vec![Subgraph::default()],
        ..DotReader::default()
    };
    reader.list.properties = STRUCTURE.map(String::from).into();
    reader.body(parts[parts.len() - 1].clone(), &[0])?;
    Ok(reader.finish())
}

fn mistake(text: &str, error: &Error<Rule>) -> Unreadable {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    if matches!(error.variant, ErrorVariant::CustomError { .. }) {
        return too_deep(Span::at(at));
    }
    let (span, found) = match text[at..].chars().next() {
        Some(next) if next.is_alphanumeric() => {
            let word = Scanner { text, at }.word();
            (word, words::quote(&text[word]))
        }
        Some(next) => (Span::of_char(at, next), words::character(next)),
        None => (Span::at(text.trim_end().len()), "the end".into()),
    };
    let help = "close each bracket and quote, and put quotes around a name or a value that is a keyword, has punctuation \
                in it, or starts with a digit and is no number";
    Diagnostic::new(Code::Syntax, span, format!("in Graphviz DOT, {found} cannot come here")).help(help).into()
}

fn too_deep(span: Span) -> Unreadable {
    Diagnostic::new(Code::TooLarge, span, "this graph is nested too deeply").into()
}

fn span_of(pair: &Pair<'_, Rule>) -> Span {
    Span::new(pair.as_span().start(), pair.as_span().end())
}

/// In a string, a backslash goes only if it escapes a quote or a line break.
fn written(id: Pair<'_, Rule>) -> String {
    let unescaped = |part: &str| part.replace("\\\"", "\"").replace("\\\r\n", "").replace("\\\n", "");
    let piece = |piece: Pair<'_, Rule>| match (piece.as_rule(), piece.as_str()) {
        (Rule::quoted, text) => text[1..text.len() - 1].split("\\\\").map(unescaped).collect::<Vec<_>>().join("\\\\"),
        (Rule::html, text) => text[1..text.len() - 1].into(),
        (_, text) => text.into(),
    };
    id.into_inner().map(piece).collect()
}

/// One that is opened again still has all of this.
#[derive(Default)]
struct Subgraph {
    nodes: BTreeSet<u32>,
    defaults: Values,
    children: FxHashMap<String, usize>,
}

#[derive(Default)]
struct DotReader {
    list: EdgeList,
    is_directed: bool,
    is_strict: bool,
    /// The graph, and then its subgraphs.
    scopes: Vec<Subgraph>,
    /// The edges that a later one is merged into: all in a `strict` graph, and else those with a `key`.
    mergeable: FxHashMap<([u32; 2], Option<Rc<str>>), usize>,
    joins: usize,
    /// Some edge has a `len` that is no default.
    has_own_length: bool,
}

fn overwrite(values: &mut Values, newer: &Values) {
    values.retain(|old| newer.iter().all(|new| new.0 != old.0));
    values.extend_from_slice(newer);
}

impl DotReader {
    /// `open` is the graph, and each subgraph that this is in.
    fn body(&mut self, body: Pair<'_, Rule>, open: &[usize]) -> Result<(), Unreadable> {
        for statement in body.into_inner() {
            match statement.as_rule() {
                Rule::chain => self.chain(statement, open)?,
                Rule::edge_defaults => {
                    let mut values = self.values(&statement)?;
                    values.retain(|value| self.list.properties[value.0] != "key");
                    overwrite(&mut self.scopes[open[open.len() - 1]].defaults, &values);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn values(&mut self, statement: &Pair<'_, Rule>) -> Result<Values, Unreadable> {
        let mut values = Values::new();
        for attribute in statement.clone().into_inner().filter(|part| part.as_rule() == Rule::attribute) {
            let (span, mut ids) = (span_of(&attribute), attribute.into_inner().map(written));
            let [name, value] = [(); 2].map(|()| ids.next().unwrap_or_default());
            if !LAYOUT.split(' ').any(|it| it == name) {
                overwrite(&mut values, &vec![(self.list.property(&name, span)?, value.into())]);
            }
        }
        Ok(values)
    }

    /// Returns its place among the scopes.
    fn subgraph(&mut self, subgraph: Pair<'_, Rule>, open: &[usize]) -> Result<usize, Unreadable> {
        if open.len() > DEEPEST {
            return Err(too_deep(Span::at(span_of(&subgraph).start())));
        }
        let (mut parts, fresh) = (subgraph.into_inner(), self.scopes.len());
        let body = parts.next_back().expect("a subgraph ends in its body");
        let siblings = &mut self.scopes[open[open.len() - 1]].children;
        let scope = parts.nth(1).map_or(fresh, |name| *siblings.entry(written(name)).or_insert(fresh));
        self.scopes.extend((scope == fresh).then(Subgraph::default));
        self.body(body, &[open, &[scope]].concat())?;
        Ok(scope)
    }

    fn chain(&mut self, chain: Pair<'_, Rule>, open: &[usize]) -> Result<(), Unreadable> {
        let span = span_of(&chain);
        // Each end is some nodes, or a subgraph with whatever it holds when the statement is over.
        let mut ends: Vec<(Vec<u32>, Option<usize>)> = Vec::new();
        for part in chain.clone().into_inner() {
            match part.as_rule() {
                Rule::subgraph => ends.push((Vec::new(), Some(self.subgraph(part, open)?))),
                Rule::nodes => {
                    let ids = part.into_inner().filter(|id| id.as_rule() == Rule::id);
                    let nodes: Vec<u32> = ids.map(|id| self.list.node(&written(id), span)).collect::<Result<_, _>>()?;
                    open[1..].iter().for_each(|&scope| self.scopes[scope].nodes.extend(&nodes));
                    ends.push((nodes, None));
                }
                Rule::link if (part.as_str() == "->") != self.is_directed => {
                    let diagnostic = Diagnostic::new(Code::Syntax, span_of(&part), "this graph mixes up `--` and `->`");
                    return Err(diagnostic.help("in DOT, a `graph` has only `--`, and a `digraph` only `->`").into());
                }
                _ => {}
            }
        }
        if ends.len() < 2 {
            return Ok(());
        }
        let (own, mut all) = (self.values(&chain)?, Values::new());
        self.has_own_length |= own.iter().any(|value| self.list.properties[value.0] == "len");
        open.iter()
            .map(|&scope| &self.scopes[scope].defaults)
            .chain([&own])
            .for_each(|newer| overwrite(&mut all, newer));
        for pair in ends.windows(2) {
            let [tails, heads] = [&pair[0], &pair[1]].map(|(nodes, scope)| {
                nodes
                    .iter()
                    .chain(scope.iter().flat_map(|&scope| &self.scopes[scope].nodes))
                    .copied()
                    .collect::<Vec<_>>()
            });
            self.joins += tails.len().max(1) * heads.len().max(1);
            if self.joins > MOST_LISTED {
                return Err(too_many(span, MAX_EDGES, "edge").into());
            }
            for ends in tails.iter().flat_map(|&tail| heads.iter().map(move |&head| [tail, head])) {
                self.join(ListedEdge { ends, arrow: Arrow::Unshown, values: all.clone(), span }, &own)?;
            }
        }
        Ok(())
    }

    fn join(&mut self, edge: ListedEdge, own: &Values) -> Result<(), Unreadable> {
        let key = edge.value(0).filter(|_| !self.is_strict).map(Rc::from);
        if self.is_strict || key.is_some() {
            let ([tail, head], fresh) = (edge.ends, self.list.edges.len());
            let ends = if self.is_directed { [tail, head] } else { [tail.min(head), tail.max(head)] };
            if let Some(earlier) = self.list.edges.get_mut(*self.mergeable.entry((ends, key)).or_insert(fresh)) {
                overwrite(&mut earlier.values, own);
                return Ok(());
            }
        }
        self.list.push(edge)
    }

    fn finish(self) -> EdgeList {
        let (mut list, usual) = (self.list, if self.is_directed { "forward" } else { "none" });
        let all = list.edges.len();
        list.edges.retain_mut(|edge| {
            let [_, style, direction, head, tail] = [0, 1, 2, 3, 4].map(|property| edge.value(property));
            let direction = direction.filter(|it| ["forward", "back", "both", "none"].contains(it)).unwrap_or(usual);
            let has_head = matches!(direction, "forward" | "both") && head != Some("none");
            let has_tail = matches!(direction, "back" | "both") && tail != Some("none");
            let is_seen = !style.is_some_and(|style| style.contains("invis"));
            edge.arrow = match (has_head, has_tail) {
                (true, false) => Arrow::Forward,
                (false, true) => Arrow::Back,
                // It has a direction, but is drawn with no arrow.
                (false, false) if direction != "none" => Arrow::Unshown,
                _ => Arrow::Both,
            };
            edge.values.retain(|value| value.0 >= STRUCTURE.len());
            is_seen
        });
        let unseen = all - list.edges.len();
        // One length for all edges only spreads the picture out.
        if let Some(length) = list.properties.iter().position(|name| name == "len").filter(|_| !self.has_own_length)
            && list.edges.windows(2).all(|pair| pair[0].value(length) == pair[1].value(length))
        {
            list.edges.iter_mut().for_each(|edge| edge.values.retain(|value| value.0 != length));
            list.passed_over.push("the one `len` of all edges".into());
        }
        list.passed_over.extend((unseen > 0).then(|| words::count(unseen, "invisible edge")));
        list
    }
}
